noinst_LIBRARIES += libos.a
libos_a_SOURCES = \
	os/address.c os/address.h \
	os/endpoint.c os/endpoint.h \
	os/standard_streams.c os/standard_streams.h \
	os/ip.c os/ip.h \
	os/state_folder.c os/state_folder.h \
	os/tls.c os/tls.h \
	os/url.c os/url.h \
	os/web_flags.c os/web_flags.h
