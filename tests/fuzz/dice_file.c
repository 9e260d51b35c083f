/* Any bytes as a dice file: either whole rolls of real faces, or a refusal that says why. */
#include "common/base/text.h"
#include "common/craps/log/log.h"
#include "common/craps/report/rounds.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_sound(const struct dice_list *dice)
{
    for (size_t index = 0; index < dice->count; index++) {
        if (dice->faces[index] < 1 || dice->faces[index] > CRAPS_FACES) {
            return false;
        }
    }
    return dice->count > 0 && dice->count % 2 == 0 &&
           craps_rounds_count(dice).rolls <= dice_list_rolls(dice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    buffer_append(&text, data, size);
    if (text_normalize(&text)) {
        struct dice_list dice;
        struct refusal why = {0};
        struct log_reading reading;
        bool parsed =
            log_parse(buffer_string(&text), (struct log_options){0}, &dice, &reading, &why);
        if (parsed ? !is_sound(&dice) : why.message[0] == '\0') {
            abort();
        }
        dice_list_free(&dice);
    }
    buffer_free(&text);
    return 0;
}
