noinst_LIBRARIES += libserver.a
libserver_a_SOURCES = \
	server/committer.c server/committer.h \
	server/config.c server/config.h \
	server/deadline.c server/deadline.h \
	server/house/audience.c server/house/audience.h \
	server/house/feed.c server/house/feed.h \
	server/house/handlers.c server/house/handlers.h \
	server/house/house.c server/house/house.h \
	server/house/journal.c server/house/journal.h \
	server/house/lobby.c server/house/lobby.h \
	server/house/notices.c server/house/notices.h \
	server/house/outbox.c server/house/outbox.h \
	server/house/recovery.c server/house/recovery.h \
	server/house/session.c server/house/session.h \
	server/house/settings.h \
	server/house/simulations.c server/house/simulations.h \
	server/house/table.c server/house/table.h \
	server/jobs/jobs.c server/jobs/jobs.h \
	server/log.c server/log.h \
	server/metrics.c server/metrics.h \
	server/net/admission.c server/net/admission.h \
	server/net/connection.c server/net/connection.h \
	server/net/listener.c server/net/listener.h \
	server/server.c server/server.h \
	server/store/batch.c server/store/batch.h \
	server/store/database.c server/store/database.h \
	server/store/read.c \
	server/store/statements.c server/store/statements.h \
	server/store/store.h \
	server/store/write.c \
	server/transport.h

server_libs = libserver.a libos.a $(LDADD) $(UV_LIBS) $(SQLITE_LIBS)

bin_PROGRAMS += dice-server
dice_server_SOURCES = server/main.c
dice_server_LDADD = $(server_libs)
