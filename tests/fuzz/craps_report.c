/* Any bytes as a server's craps report: counts that are possible and whole rolls of real faces, or
 * a refusal that says why. */
#include "common/base/json_reader.h"
#include "common/craps/report/report.h"
#include "tests/fuzz/property.h"

static void check_report(const struct craps_report *report)
{
    const struct craps_sums *sums = &report->sums;
    HOLDS(sums->wins <= sums->rounds && (!report->stats || sums->rounds > 0));
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        HOLDS(sums->wins_by_total[total] <= sums->rounds_by_total[total] &&
              sums->rounds_by_total[total] <= sums->rounds);
    }
    HOLDS(report->shown.count % 2 == 0);
    for (size_t i = 0; i < report->shown.count; i++) {
        HOLDS(report->shown.faces[i] >= 1 && report->shown.faces[i] <= CRAPS_FACES);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct craps_report report;
    struct refusal why = {0};
    cJSON *message = json_parse((const char *)data, size, &why);
    if (message && craps_report_read(message, &report, &why)) {
        check_report(&report);
        dice_list_free(&report.shown);
    } else {
        HOLDS(explains(&why));
    }
    cJSON_Delete(message);
    return 0;
}
