/* Why a line of a strategy did not do quite what it says. */
#pragma once

#include "common/craps/table/dealer.h"

enum note {
    NOTE_ACTED, /* no complaint: the line did something */
    NOTE_NO_CASH = OBJECTION_NO_CASH,
    NOTE_TABLE_MAXIMUM = OBJECTION_TABLE_MAXIMUM,
    NOTE_ODDS_LIMIT = OBJECTION_ODDS_LIMIT,
    NOTE_BET_LIMIT = OBJECTION_BET_LIMIT,
    NOTE_TABLE_MINIMUM = OBJECTION_TABLE_MINIMUM,
    NOTE_NO_AMOUNT = OBJECTION_NO_AMOUNT,
    NOTE_WRONG_MOMENT = OBJECTION_WRONG_MOMENT,
    NOTE_CONTRACT = OBJECTION_CONTRACT,
    NOTE_PUT_BACK,
    NOTE_VALUE_LIMIT,
    NOTE_LIST_LIMIT,
    NOTE_CANNOT_MOVE,
    NOTE_SEEN_COUNT, /* these are inferred after play, for a line that never acted */
    NOTE_NOT_OFFERED = NOTE_SEEN_COUNT,
    NOTE_NEVER_REACHED,
    NOTE_ALREADY_UP,
    NOTE_NO_FLAT_BET,
    NOTE_NEVER_ALLOWED,
    NOTE_UNDID,
    NOTE_NEVER_UP,
    NOTE_REPEATS, /* these are advice, from the text alone */
    NOTE_ONLY_ONCE,
    NOTE_STAYS_AS_IT_IS,
    NOTE_CAME_DOWN,
    NOTE_AND_MEANS_OR,
    NOTE_CUT_FRACTION,
    NOTE_UNEVEN_AMOUNT,
    NOTE_OTHER_READING,
    NOTE_COUNT
};

/* Sets of notes are unsigned, with a bit for each. */
#define NOTED(note) (1U << (note))

static inline unsigned note_objection(enum objection objection)
{
    return NOTED(objection) & ~NOTED(NOTE_ACTED);
}
