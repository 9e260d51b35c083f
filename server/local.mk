noinst_LIBRARIES += libserver.a
libserver_a_SOURCES = \
	server/committer.c server/committer.h \
	server/config.c server/config.h \
	server/deadline.c server/deadline.h \
	server/games.c server/games.h \
	server/heap.c server/heap.h \
	server/core/arrival.c \
	server/core/attendance.c server/core/attendance.h \
	server/core/audience.c server/core/audience.h \
	server/core/chat.c server/core/chat.h \
	server/core/company.c server/core/company.h \
	server/core/conversation.c server/core/conversation.h \
	server/core/feed.c server/core/feed.h \
	server/core/handlers.c server/core/handlers.h \
	server/core/core.c server/core/core.h \
	server/core/journal.c server/core/journal.h \
	server/core/lobby.c server/core/lobby.h \
	server/core/outbox.c server/core/outbox.h \
	server/core/seating.c server/core/seating.h \
	server/core/session.c server/core/session.h \
	server/core/settings.h \
	server/core/simulations.c \
	server/core/table.c server/core/table.h \
	server/core/table_game.c server/core/table_game.h \
	server/jobs/bulk_parser.c server/jobs/bulk_parser.h \
	server/jobs/jobs.c server/jobs/jobs.h \
	server/server_log.c server/server_log.h \
	server/metrics.c server/metrics.h \
	server/net/connection.c server/net/connection.h \
	server/net/listener.c server/net/listener.h \
	server/peers/chores.c server/peers/chores.h \
	server/peers/drop_log.c server/peers/drop_log.h \
	server/peers/quota.c server/peers/quota.h \
	server/peers/registry.c server/peers/registry.h \
	server/ports.c server/ports.h \
	server/server.c server/server.h \
	server/store/batch.c server/store/batch.h \
	server/store/check.c server/store/check.h \
	server/store/checksum.c server/store/checksum.h \
	server/store/database.c server/store/database.h \
	server/store/expiry.c \
	server/store/files.c server/store/files.h \
	server/store/format.c server/store/format.h \
	server/store/read.c server/store/read.h \
	server/store/rebuild.c server/store/rebuild.h \
	server/store/statements.c server/store/statements.h \
	server/store/store.c server/store/store.h \
	server/store/table_rows.c server/store/table_rows.h \
	server/store/wal.c server/store/wal.h \
	server/store/write.c \
	server/transport.h

include server/web/local.mk

server_libs = libserver.a libos.a $(LDADD) $(UV_LIBS) $(SQLITE_LIBS) $(WEB_LIBS)

bin_PROGRAMS += dice-server
dice_server_SOURCES = server/main.c
dice_server_LDADD = $(server_libs)
