noinst_LIBRARIES += libos.a
libos_a_SOURCES = \
	os/address.c os/address.h \
	os/state_folder.c os/state_folder.h
