libclient_a_SOURCES += \
	client/craps/analysis.c client/craps/analysis.h \
	client/craps/command.c client/craps/command.h \
	client/craps/rolls_command.c \
	client/craps/table/felt_view.c client/craps/table/felt_view.h \
	client/craps/table/logbook.c client/craps/table/logbook.h \
	client/craps/table/record.c client/craps/table/record.h \
	client/craps/table/screen.c client/craps/table/screen.h \
	client/craps/table/side.c client/craps/table/side.h \
	client/craps/table/stickman.c client/craps/table/stickman.h \
	client/craps/table/table_game.c client/craps/table/table_game.h \
	client/craps/table/turn.c client/craps/table/turn.h
