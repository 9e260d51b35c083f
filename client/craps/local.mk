libclient_a_SOURCES += \
	client/craps/analysis.c client/craps/analysis.h \
	client/craps/report_command.c client/craps/report_command.h \
	client/craps/rolls_command.c \
	client/craps/table/felt_view.c client/craps/table/felt_view.h \
	client/craps/table/logbook.c client/craps/table/logbook.h \
	client/craps/table/record.c client/craps/table/record.h \
	client/craps/table/screen.c client/craps/table/screen.h \
	client/craps/table/side.c client/craps/table/side.h \
	client/craps/table/stickman.c client/craps/table/stickman.h \
	client/craps/table/craps.c client/craps/table/craps.h \
	client/craps/table/typed.c client/craps/table/typed.h
