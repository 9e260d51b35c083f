libcommon_a_SOURCES += \
	common/lab/seat/game_type.c common/lab/seat/game_type.h \
	common/lab/seat/system.c common/lab/seat/system.h
