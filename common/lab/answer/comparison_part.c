#include "common/lab/answer/comparison_part.h"

#include "common/base/memory.h"

#include <stdlib.h>

static size_t part_size(const struct strategy_request *request)
{
    return sizeof(struct comparison_part) +
           (size_t)comparison_pair(request->count, 0) * sizeof(struct moments);
}

struct comparison_part *comparison_part_new(const struct strategy_request *request)
{
    struct comparison_part *part = memory_zeroed(1, part_size(request));
    for (int i = 0; i < request->count; i++) {
        part->findings[i] = findings_new(request->programs[i]);
    }
    return part;
}

size_t comparison_part_bytes(const struct strategy_request *request, uint64_t trials)
{
    size_t bytes = part_size(request);
    for (int i = 0; i < request->count; i++) {
        bytes += summary_bytes(&request->terms, trials) +
                 (size_t)request->programs[i]->statement_count * sizeof(struct finding);
    }
    return bytes;
}

void comparison_part_free(struct comparison_part *part)
{
    for (int i = 0; i < STRATEGY_MAX_COMPARED; i++) {
        summary_free(&part->summaries[i]);
        free(part->findings[i]);
    }
    free(part);
}

void comparison_part_merge(const struct strategy_request *request, struct comparison_part *whole,
                           const struct comparison_part *part)
{
    for (int i = 0; i < request->count; i++) {
        summary_merge(&whole->summaries[i], &part->summaries[i]);
        scores_merge(&whole->scores[i], &part->scores[i]);
        findings_merge(request->programs[i], whole->findings[i], part->findings[i]);
    }
    for (int i = 0; i < comparison_pair(request->count, 0); i++) {
        moments_merge(&whole->leads[i], &part->leads[i]);
    }
}

static void pack_findings(const struct program *program, struct finding *findings,
                          struct packing *packing)
{
    packing_constant(packing, (uint64_t)program->statement_count);
    packing_constant(packing, NOTE_SEEN_COUNT);
    for (int i = 0; i < program->statement_count; i++) {
        struct activity *seen = &findings[i].seen;
        uint64_t notes = seen->notes;
        packing_limited(packing, &notes, UINT32_MAX);
        seen->notes = (unsigned)notes;
        packing_flag(packing, &seen->reached);
        packing_flag(packing, &seen->reached_late);
        packing_flag(packing, &seen->was_open);
        packing_flag(packing, &seen->undid);
        packing_flag(packing, &seen->quit_at_once);
        packing_numbers(packing, findings[i].evenings, NOTE_SEEN_COUNT);
    }
}

void comparison_part_pack(const struct strategy_request *request, struct comparison_part *part,
                          uint64_t trials, struct packing *packing)
{
    for (int i = 0; trials > 0 && i < request->count; i++) {
        summary_pack(&part->summaries[i], packing);
        packing->failed |= part->summaries[i].results.count != trials;
        pack_findings(request->programs[i], part->findings[i], packing);
        packing_numbers(packing, part->scores[i].groups,
                        request->figure != RANK_NONE ? SCORE_GROUPS : 0);
        for (int earlier = 0; earlier < i; earlier++) {
            moments_pack(&part->leads[comparison_pair(i, earlier)], packing);
        }
    }
}
