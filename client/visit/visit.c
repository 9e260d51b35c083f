#include "client/visit/visit.h"

#include "client/loop.h"
#include "client/terminal/console.h"

enum { LEAVE_TIMEOUT_MS = 3000, CALL_AFTER_MS = 3000 };

bool visit_is_personal(const struct visit *visit)
{
    return console_is_personal() && visit->seats[0].setup.opponent != OPPONENT_KEYBOARD;
}

struct client_seat *visit_speaker(struct visit *visit)
{
    return visit->asking ? visit->asking : visit->seats;
}

void visit_call(const struct visit *visit)
{
    if (visit_is_personal(visit) && !visit->is_muted && visit->typed_at &&
        loop_now() - visit->typed_at >= CALL_AFTER_MS) {
        console_call("Your turn - dice");
    }
}

void visit_leave(struct visit *visit)
{
    if (!visit->leave_by) {
        visit->leave_by = loop_now() + LEAVE_TIMEOUT_MS;
        client_seat_leave(visit_speaker(visit));
    }
}

const struct player *visit_failure(const struct visit *visit)
{
    for (int i = 0; i < visit->seat_count; i++) {
        if (player_has_failed(&visit->seats[i].player)) {
            return &visit->seats[i].player;
        }
    }
    return NULL;
}

bool visit_is_over(const struct visit *visit)
{
    bool cut_off =
        visit->hung_up || ferror(stdout) || (loop_stop_signal() && loop_stop_signal() != SIGINT);
    bool all_done = player_is_done(&visit->seats[0].player) &&
                    player_is_done(&visit->seats[visit->seat_count - 1].player);
    return cut_off || all_done || visit_failure(visit) ||
           (visit->leave_by && loop_now() >= visit->leave_by);
}
