libclient_a_SOURCES += \
	client/craps/analysis.c client/craps/analysis.h \
	client/craps/command.c client/craps/command.h \
	client/craps/rolls_command.c
