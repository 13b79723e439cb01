#include "ecs/clock_steps.h"

#include "base/os/cpu.h"

/// One page of each of a clock's two columns.
typedef struct clock_page {
    float *values, *carries;
    const float *own_paces; ///< May be NULL.
    uint32_t count;
} clock_page;

RK_INLINE float pace_at(const rk_clock_pace *pace, const float *own, size_t row) {
    return own != NULL ? pace->shared * own[row] : pace->shared;
}

// Whether a row that stands still is written depends on its page's other rows, so it must come out as it was.
RK_INLINE void count_rows(float *restrict values, float *restrict carries, const float *restrict own, size_t count,
                          rk_clock_pace pace, bool counts_up) {
    for (size_t i = 0; i < count; i++) {
        const float old_value = values[i];
        const float old_carry = carries[i];
        float value = old_value;
        float carry = old_carry;
        const bool moves = rk_clock_moves(value, pace_at(&pace, own, i), counts_up);
        rk_clock_step(&value, &carry, pace_at(&pace, own, i), pace.rate, counts_up);
        values[i] = moves ? value : old_value;
        carries[i] = moves ? carry : old_carry;
    }
}

// Each of the four gets a loop of its own.
RK_INLINE void count_page(clock_page page, rk_clock_pace pace, bool counts_up) {
    if (page.own_paces == NULL && counts_up) {
        count_rows(page.values, page.carries, NULL, page.count, pace, true);
    } else if (page.own_paces == NULL) {
        count_rows(page.values, page.carries, NULL, page.count, pace, false);
    } else if (counts_up) {
        count_rows(page.values, page.carries, page.own_paces, page.count, pace, true);
    } else {
        count_rows(page.values, page.carries, page.own_paces, page.count, pace, false);
    }
}

RK_WIDE static void count_page_widely(clock_page page, rk_clock_pace pace, bool counts_up) {
    count_page(page, pace, counts_up);
}

static bool any_moves(const float *values, const float *own, size_t count, rk_clock_pace pace, bool counts_up) {
    enum { AT_ONCE = 64 };
    uint32_t any = 0;
    for (size_t first = 0; any == 0 && first < count; first += AT_ONCE) {
        const size_t end = count - first < AT_ONCE ? count : first + AT_ONCE;
        for (size_t i = first; i < end; i++) {
            any |= rk_clock_moves(values[i], pace_at(&pace, own, i), counts_up);
        }
    }
    return any != 0;
}

void rk_clock_columns_step(rk_strip *values, rk_strip *carries, rk_clock_pace pace, bool counts_up) {
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(values); leaf++) {
        const uint32_t first = leaf << values->shift;
        clock_page page = {.own_paces = pace.own != NULL ? (const float *)rk_strip_read(pace.own, first) : NULL,
                           .count = rk_strip_rows_in_leaf(values, leaf)};
        if (!any_moves((const float *)rk_strip_read(values, first), page.own_paces, page.count, pace, counts_up)) {
            continue;
        }
        page.values = (float *)rk_strip_write(values, first);
        page.carries = (float *)rk_strip_write(carries, first);
        if (rk_cpu_has_avx2()) {
            count_page_widely(page, pace, counts_up);
        } else {
            count_page(page, pace, counts_up);
        }
    }
}
