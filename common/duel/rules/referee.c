#include "common/duel/rules/referee.h"

#include <string.h>

bool duel_referee_take(struct duel_referee *referee, const struct duel_event *move)
{
    bool is_opening = ask_is_opening(duel_event_answers(move));
    if (is_opening) {
        referee->secrets.openings[move->seat] = move->secret;
    }
    duel_apply(&referee->game, move);
    return !is_opening;
}

bool duel_referee_next(struct duel_referee *referee, const struct chance *chance,
                       struct duel_event *event)
{
    struct duel_game *game = &referee->game;
    if (!duel_due(game, event)) {
        return false;
    }
    duel_rules_of(game)->decide(game, &referee->secrets, chance, event);
    duel_apply(game, event);
    return true;
}

void duel_referee_write_private(const struct duel_referee *referee, char text[REFEREE_PRIVATE_SIZE])
{
    text = stpcpy(text, referee->secrets.own.hex);
    for (int seat = 0; seat < SEATS; seat++) {
        *text++ = ':';
        text = stpcpy(text, referee->secrets.openings[seat].hex);
    }
}

const char *duel_referee_read_private(struct duel_referee *referee, const char *text)
{
    struct duel_game *game = &referee->game;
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
    struct duel_event overdue;
    return fits && !duel_due(game, &overdue) ? text : NULL;
}
