/* The questions of a game for two, and who answers them: the keyboard, or the bot. */
#pragma once

#include "client/visit/visit.h"

/* For struct client_game. */
bool questions_ask(struct visit *visit);
void questions_answer_unattended(struct visit *visit);
