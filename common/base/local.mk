libcommon_a_SOURCES += \
	common/base/budget.c common/base/budget.h \
	common/base/buffer.c common/base/buffer.h \
	common/base/count.c common/base/count.h \
	common/base/fair.c common/base/fair.h \
	common/base/game_type.h \
	common/base/json_reader.c common/base/json_reader.h \
	common/base/json_writer.c common/base/json_writer.h \
	common/base/memory.c common/base/memory.h \
	common/base/money.c common/base/money.h \
	common/base/options.c common/base/options.h \
	common/base/parameters.c common/base/parameters.h \
	common/base/refusal.c common/base/refusal.h \
	common/base/simulation.h \
	common/base/spelling.c common/base/spelling.h \
	common/base/text.c common/base/text.h \
	common/base/web/http_head.c common/base/web/http_head.h \
	common/base/web/qr.c common/base/web/qr.h \
	common/base/web/websocket.c common/base/web/websocket.h \
	common/base/wire/fields.c common/base/wire/fields.h \
	common/base/wire/lines.c common/base/wire/lines.h \
	common/base/wire/requests.c common/base/wire/requests.h \
	common/base/wire/server_messages.c common/base/wire/server_messages.h \
	common/base/wire/vocabulary.c common/base/wire/vocabulary.h \
	common/base/wire/request_table.h
