libclient_a_SOURCES += \
	client/craps/report_command.c client/craps/report_command.h \
	client/craps/rolls_command.c \
	client/craps/game/felt_view.c client/craps/game/felt_view.h \
	client/craps/game/logbook.c client/craps/game/logbook.h \
	client/craps/game/screen.c client/craps/game/screen.h \
	client/craps/game/side.c client/craps/game/side.h \
	client/craps/game/stickman.c client/craps/game/stickman.h \
	client/craps/game/terms.c client/craps/game/terms.h \
	client/craps/game/craps.c client/craps/game/craps.h \
	client/craps/game/typed.c client/craps/game/typed.h
