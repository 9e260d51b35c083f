#include "common/lab/engine/lane_kernel.h"

#include "common/lab/play/interpreter.h"

#include <string.h>

static void draw_portably(struct lane_generators *generators, const uint8_t class_of[ROLL_COUNT],
                          struct lane_stretch *stretch)
{
    for (int lane = 0; lane < LANES; lane++) {
        struct craps_generator dice = lane_generator(generators, lane);
        for (size_t time = 0; time < STRETCH_ROLLS; time++) {
            stretch->classes[time][lane] = class_of[evening_draw(&dice)];
        }
        lane_set_generator(generators, lane, dice);
    }
}

static unsigned walk_portably(const struct machine *machine, struct lane_stretch *stretch)
{
    unsigned stuck = 0;
    for (; stuck == 0 && stretch->time < STRETCH_ROLLS; stretch->time++) {
        for (int lane = 0; lane < LANES; lane++) {
            int32_t cash = stretch->cash[lane];
            const struct shortcut *shortcut = machine_shortcut(
                machine, stretch->rows[lane] + stretch->classes[stretch->time][lane], cash);
            if (!shortcut) {
                stuck |= 1U << lane;
                continue;
            }
            cash += shortcut->change;
            stretch->rows[lane] = shortcut->row;
            stretch->cash[lane] = stretch->cash_after[stretch->time][lane] = cash;
            stretch->lowest[lane] = cash < stretch->lowest[lane] ? cash : stretch->lowest[lane];
            stretch->wagered[lane] += shortcut->wagered;
        }
    }
    return stuck;
}

const struct lane_kernel lane_kernel_portable = {draw_portably, walk_portably};

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) inline

enum { GROUP = 8 }; /* lanes to a vector */

AVX2_INLINE static __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

AVX2_INLINE static void store(void *to, __m256i vector)
{
    _mm256_storeu_si256(to, vector);
}

struct four_generators {
    __m256i a, b, c, counter;
};

AVX2_INLINE static struct four_generators load_four(const struct lane_generators *all, int lane)
{
    return (struct four_generators){load(&all->a[lane]), load(&all->b[lane]), load(&all->c[lane]),
                                    load(&all->counter[lane])};
}

AVX2_INLINE static void store_four(struct lane_generators *all, int lane,
                                   struct four_generators four)
{
    store(&all->a[lane], four.a);
    store(&all->b[lane], four.b);
    store(&all->c[lane], four.c);
    store(&all->counter[lane], four.counter);
}

/* craps_generator_next, scaled as evening_draw scales it: the upper halves are the rolls. */
AVX2_INLINE static __m256 draw_four(struct four_generators *four)
{
    __m256i b = four->b;
    __m256i c = four->c;
    __m256i drawn = _mm256_add_epi64(_mm256_add_epi64(four->a, four->counter), b);
    four->counter = _mm256_add_epi64(four->counter, _mm256_set1_epi64x(1));
    four->a = _mm256_xor_si256(b, _mm256_srli_epi64(b, 11));
    four->b = _mm256_add_epi64(c, _mm256_slli_epi64(c, 3));
    four->c = _mm256_add_epi64(_mm256_or_si256(_mm256_slli_epi64(c, 24), _mm256_srli_epi64(c, 40)),
                               drawn);
    return _mm256_castsi256_ps(
        _mm256_mul_epu32(_mm256_srli_epi64(drawn, 32), _mm256_set1_epi64x(ROLL_COUNT)));
}

/* A byte shuffle looks up 16 entries, and gives 0 for a negative index. So each later table holds
 * its difference from the one before. */
AVX2_INLINE static __m256i classes_of(const __m256i tables[3], __m256i rolls)
{
    __m256i classes = _mm256_shuffle_epi8(tables[0], rolls);
    for (int i = 1; i < 3; i++) {
        rolls = _mm256_sub_epi8(rolls, _mm256_set1_epi8(16));
        classes = _mm256_xor_si256(classes, _mm256_shuffle_epi8(tables[i], rolls));
    }
    return classes;
}

AVX2 static void draw_with_avx2(struct lane_generators *generators,
                                const uint8_t class_of[ROLL_COUNT], struct lane_stretch *stretch)
{
    const int uneven = (int)((UINT64_C(1) << 32) % ROLL_COUNT);
    const struct lane_generators before = *generators;
    __m128i entries[3] = {0};
    memcpy(entries, class_of, ROLL_COUNT); /* roll 0 is of class 0, as the upper bytes must be */
    const __m256i tables[] = {_mm256_broadcastsi128_si256(entries[0]),
                              _mm256_broadcastsi128_si256(_mm_xor_si128(entries[0], entries[1])),
                              _mm256_broadcastsi128_si256(_mm_xor_si128(entries[1], entries[2]))};
    __m256i least = _mm256_set1_epi32(uneven);
    for (int lane = 0; lane < LANES; lane += GROUP) {
        struct four_generators first = load_four(generators, lane);
        struct four_generators second = load_four(generators, lane + 4);
        for (size_t time = 0; time < STRETCH_ROLLS; time++) {
            __m256 x = draw_four(&first);
            __m256 y = draw_four(&second);
            __m256i lower = _mm256_castps_si256(_mm256_shuffle_ps(x, y, _MM_SHUFFLE(2, 0, 2, 0)));
            __m256i upper = _mm256_castps_si256(_mm256_shuffle_ps(x, y, _MM_SHUFFLE(3, 1, 3, 1)));
            least = _mm256_min_epu32(least, lower);
            store(&stretch->classes[time][lane],
                  classes_of(tables, _mm256_permute4x64_epi64(upper, _MM_SHUFFLE(3, 1, 2, 0))));
        }
        store_four(generators, lane, first);
        store_four(generators, lane + 4, second);
    }
    if (_mm256_movemask_epi8(_mm256_cmpgt_epi32(_mm256_set1_epi32(uneven), least)) != 0) {
        *generators = before; /* one draw in a billion must be thrown away */
        draw_portably(generators, class_of, stretch);
    }
}

AVX2_INLINE static __m256i load_two(const char *base, const uint32_t *offsets, int lane)
{
    return _mm256_loadu2_m128i((const __m128i *)(base + offsets[lane + 4]),
                               (const __m128i *)(base + offsets[lane]));
}

/* Loading whole shortcuts and turning them on their side is quicker than gathering each field. */
AVX2_INLINE static unsigned step_group(const struct machine *machine, const char *shortcuts,
                                       bool has_ceilings, struct lane_stretch *stretch, size_t time,
                                       int lane)
{
    _Static_assert(sizeof(struct shortcut) == 1 << 4, "a shortcut is half a vector");
    __m256i places =
        _mm256_add_epi32(load(&stretch->rows[lane]), load(&stretch->classes[time][lane]));
    __m256i cash = load(&stretch->cash[lane]);
    uint32_t offsets[GROUP];
    store(offsets, _mm256_slli_epi32(places, 4));
    __asm__("" : "+m"(offsets)); /* reading them back is cheaper than extracting them */
    __m256i pairs[] = {load_two(shortcuts, offsets, 0), load_two(shortcuts, offsets, 1),
                       load_two(shortcuts, offsets, 2), load_two(shortcuts, offsets, 3)};
    __m256i fronts[] = {_mm256_unpacklo_epi32(pairs[0], pairs[1]),
                        _mm256_unpacklo_epi32(pairs[2], pairs[3])};
    __m256i backs[] = {_mm256_unpackhi_epi32(pairs[0], pairs[1]),
                       _mm256_unpackhi_epi32(pairs[2], pairs[3])};
    __m256i rows = _mm256_unpacklo_epi64(fronts[0], fronts[1]);
    __m256i change = _mm256_unpackhi_epi64(fronts[0], fronts[1]);
    __m256i wagered = _mm256_unpacklo_epi64(backs[0], backs[1]);
    __m256i stuck = _mm256_cmpgt_epi32(_mm256_unpackhi_epi64(backs[0], backs[1]), cash);
    if (has_ceilings) {
        __m256i ceilings =
            _mm256_i32gather_epi32(machine->extras.items, places, sizeof(struct shortcut_extra));
        stuck = _mm256_or_si256(stuck, _mm256_cmpgt_epi32(cash, ceilings));
    }
    unsigned stuck_bits = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(stuck));
    if (__builtin_expect(stuck_bits != 0, 0)) {
        rows = _mm256_blendv_epi8(rows, load(&stretch->rows[lane]), stuck);
        change = _mm256_andnot_si256(stuck, change);
        wagered = _mm256_andnot_si256(stuck, wagered);
    }
    cash = _mm256_add_epi32(cash, change);
    store(&stretch->rows[lane], rows);
    store(&stretch->cash[lane], cash);
    store(&stretch->cash_after[time][lane], cash);
    store(&stretch->lowest[lane], _mm256_min_epi32(load(&stretch->lowest[lane]), cash));
    store(&stretch->wagered[lane], _mm256_add_epi32(load(&stretch->wagered[lane]), wagered));
    return stuck_bits;
}

/* The groups hide each other's waits for memory. */
AVX2 static unsigned walk_with_avx2(const struct machine *machine, struct lane_stretch *stretch)
{
    const char *shortcuts = machine->shortcuts.items;
    bool has_ceilings = machine->has_ceilings;
    unsigned stuck = 0;
    size_t time = stretch->time;
    for (; stuck == 0 && time < STRETCH_ROLLS; time++) {
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane += GROUP) {
            stuck |= step_group(machine, shortcuts, has_ceilings, stretch, time, lane) << lane;
        }
    }
    stretch->time = time;
    return stuck;
}
#endif

const struct lane_kernel *lane_kernel_best(void)
{
#ifdef __x86_64__
    static const struct lane_kernel avx2 = {draw_with_avx2, walk_with_avx2};
    if (__builtin_cpu_supports("avx2")) {
        return &avx2;
    }
#endif
    return &lane_kernel_portable;
}
