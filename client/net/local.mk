libclient_a_SOURCES += \
	client/net/channel.c client/net/channel.h \
	client/net/hosting.c client/net/hosting.h \
	client/net/launcher.c client/net/launcher.h \
	client/net/server_choice.c client/net/server_choice.h \
	client/net/socket.c client/net/socket.h \
	client/net/web_stream.c client/net/web_stream.h
