#include "client/duel/shared_solver.h"

struct solver_cache *shared_solver_cache(void)
{
    static struct solver_cache cache;
    return &cache;
}
