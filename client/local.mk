libclient_a_SOURCES += \
	client/command.h \
	client/complain.c client/complain.h \
	client/input_file.c client/input_file.h \
	client/query.h \
	client/style.c client/style.h
