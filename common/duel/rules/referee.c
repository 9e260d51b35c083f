#include "common/duel/rules/referee.h"

#include <string.h>

bool referee_take(struct referee *referee, const struct event *move)
{
    bool is_opening = ask_is_opening(event_answers(move));
    if (is_opening) {
        referee->secrets.openings[move->seat] = move->secret;
    }
    game_apply(&referee->game, move);
    return !is_opening;
}

bool referee_next(struct referee *referee, const struct chance *chance, struct event *event)
{
    struct game *game = &referee->game;
    if (!game_due(game, event)) {
        return false;
    }
    game_rules(game)->decide(game, &referee->secrets, chance, event);
    game_apply(game, event);
    return true;
}

void referee_write_private(const struct referee *referee, char text[REFEREE_PRIVATE_SIZE])
{
    text = stpcpy(text, referee->secrets.own.hex);
    for (int seat = 0; seat < SEATS; seat++) {
        *text++ = ':';
        text = stpcpy(text, referee->secrets.openings[seat].hex);
    }
}

const char *referee_read_private(struct referee *referee, const char *text)
{
    struct game *game = &referee->game;
    text = fair_read(text, &referee->secrets.own);
    bool fits = fair_opens(&referee->secrets.own, &game->commit);
    for (int seat = 0; fits && seat < SEATS; seat++) {
        struct fair_value *opening = &referee->secrets.openings[seat];
        if (*text != ':') {
            return NULL;
        }
        text = fair_read(text + 1, opening);
        game->seats[seat].opened = fair_present(opening);
        fits = !fair_present(opening) || fair_opens(opening, &game->seats[seat].commit);
    }
    struct event overdue;
    return fits && !game_due(game, &overdue) ? text : NULL;
}
