#include "tests/unit/craps_host.h"

#include "common/base/memory.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

struct craps_host craps_host;

static bool may_store(const struct game_call *call, struct refusal *why)
{
    (void)call;
    return !craps_host.disk_is_full || REFUSE(why, REFUSAL_BUSY, "full");
}

static const struct game_call call = {&craps_host.chance, &craps_host.events, may_store};

void craps_host_requote(char *text)
{
    while ((text = strchr(text, '\''))) {
        *text = '"';
    }
}

static cJSON *parse(const char *quoted)
{
    struct refusal why;
    char *text = memory_copy_string(quoted);
    craps_host_requote(text);
    cJSON *message = json_parse(text, strlen(text), &why);
    ck_assert_msg(message, "%s: %s", text, why.message);
    free(text);
    return message;
}

void craps_host_open(const char *terms, const char *faces)
{
    static uint8_t script[32];
    char text[256];
    snprintf(text, sizeof text, "{%s}", terms);
    cJSON *object = parse(text);
    craps_host =
        (struct craps_host){craps_game_type.open(RULES_CRAPS, object),
                            .chance = {randombytes_buf, script, faces ? strlen(faces) : 0}};
    for (size_t i = 0; i < craps_host.chance.script_length; i++) {
        script[i] = (uint8_t)(faces[i] - '0');
    }
    cJSON_Delete(object);
}

void craps_host_close(void)
{
    craps_game_type.close(craps_host.game);
    buffer_free(&craps_host.events);
}

struct game_view craps_host_view(void)
{
    struct game_view view = {0};
    craps_game_type.describe(craps_host.game, &view);
    return view;
}

int craps_host_seat(enum presence presence)
{
    int seat = craps_host_view().vacancy;
    craps_game_type.seat(craps_host.game, "", NULL, &call);
    craps_host_set_presence(seat, presence);
    craps_host_move(seat, "{'type':'bring','cents':50000}");
    return seat;
}

void craps_host_set_presence(int seat, enum presence presence)
{
    craps_game_type.set_presence(craps_host.game, seat, presence, &call);
}

void craps_host_leave(int seat)
{
    craps_game_type.leave(craps_host.game, seat, false, &call);
}

void craps_host_run_out(enum craps_clock clock)
{
    ck_assert_int_ne(craps_host_view().clocks[clock], 0);
    craps_game_type.clock_ran_out(craps_host.game, (int)clock, &call);
}

bool craps_host_try(int seat, const char *request, struct refusal *why)
{
    cJSON *message = parse(request);
    bool taken = craps_game_type.move(craps_host.game, seat, message, &call, why);
    cJSON_Delete(message);
    return taken;
}

void craps_host_move(int seat, const char *format, ...)
{
    struct buffer request = {0};
    struct refusal why;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&request, format, arguments);
    va_end(arguments);
    ck_assert_msg(craps_host_try(seat, request.bytes, &why), "%s: %s", request.bytes, why.message);
    buffer_free(&request);
}

void craps_host_ready(int seat)
{
    craps_host_move(seat, "{'type':'ready','roll':%" PRId64 "}", craps_host_view().round);
}

static struct fair_value share_of(int seat)
{
    char text[32];
    snprintf(text, sizeof text, "%d %" PRId64, seat, craps_host_view().round);
    return fair_hash(text);
}

void craps_host_commit(int seat)
{
    craps_host_move(seat, "{'type':'commit','roll':%" PRId64 ",'commit':'%s'}",
                    craps_host_view().round, fair_hash(share_of(seat).hex).hex);
}

void craps_host_reveal(int seat)
{
    craps_host_move(seat, "{'type':'reveal','roll':%" PRId64 ",'share':'%s'}",
                    craps_host_view().round, share_of(seat).hex);
}

bool craps_host_last_has(const char *sought, const char *text)
{
    char *texts[] = {memory_copy_string(sought), memory_copy_string(text)};
    struct lines lines = {0};
    bool has = false;
    craps_host_requote(texts[0]);
    craps_host_requote(texts[1]);
    lines_feed(&lines, craps_host.events.bytes, craps_host.events.length);
    for (struct line line; lines_take(&lines, &line);) {
        has = strstr(line.text, texts[0]) ? strstr(line.text, texts[1]) != NULL : has;
    }
    lines_free(&lines);
    free(texts[0]);
    free(texts[1]);
    return has;
}
