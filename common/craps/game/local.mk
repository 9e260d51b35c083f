libcommon_a_SOURCES += \
	common/craps/game/audit.c common/craps/game/audit.h \
	common/craps/game/game.c common/craps/game/game.h \
	common/craps/game/referee.c common/craps/game/referee.h \
	common/craps/game/stakes.c common/craps/game/stakes.h \
	common/craps/game/terms.c common/craps/game/terms.h \
	common/craps/game/wire.c common/craps/game/wire.h \
	common/craps/game/witness.c common/craps/game/witness.h \
	common/craps/game/event.h
