#include "ecs/reduce.h"

#include "ecs/scalar.h"

RK_INLINE rk_partial widen(rk_kind kind, uint32_t size, const uint8_t *number) {
    return kind == RK_KIND_FLOAT ? (rk_partial){.as_float = rk_scalar_float(number)}
                                 : (rk_partial){.as_uint = rk_scalar_bits(kind, size, number)};
}

RK_INLINE bool is_less(rk_kind kind, rk_partial a, rk_partial b) {
    if (kind == RK_KIND_FLOAT) {
        return a.as_float < b.as_float;
    }
    return kind == RK_KIND_INT ? a.as_int < b.as_int : a.as_uint < b.as_uint;
}

RK_INLINE rk_partial fold(rk_kind kind, rk_reduce_op op, rk_partial earlier, rk_partial later) {
    if (op == RK_REDUCE_SUM) {
        return kind == RK_KIND_FLOAT ? (rk_partial){.as_float = earlier.as_float + later.as_float}
                                     : (rk_partial){.as_uint = earlier.as_uint + later.as_uint};
    }
    // A NaN loses to every number, so one bad entity does not hide the rest.
    const bool earlier_is_nan = kind == RK_KIND_FLOAT && __builtin_isnan(earlier.as_float);
    const bool later_wins = op == RK_REDUCE_MIN ? is_less(kind, later, earlier) : is_less(kind, earlier, later);
    return later_wins || earlier_is_nan ? later : earlier;
}

RK_INLINE rk_partial fold_all(rk_kind kind, uint32_t size, rk_reduce_op op, const uint8_t *shares, uint32_t count) {
    rk_partial result = widen(kind, size, shares);
    for (size_t row = 1; row < count; row++) {
        result = fold(kind, op, result, widen(kind, size, shares + row * size));
    }
    return result;
}

rk_partial rk_reduce_shares(const rk_reduction *reduction, const uint8_t *shares, uint32_t count) {
    // The usual types get a loop of their own, with the kind and the size folded away.
    if (reduction->kind == RK_KIND_FLOAT) {
        return fold_all(RK_KIND_FLOAT, sizeof(float), reduction->op, shares, count);
    }
    if (reduction->kind == RK_KIND_INT && reduction->size == sizeof(int32_t)) {
        return fold_all(RK_KIND_INT, sizeof(int32_t), reduction->op, shares, count);
    }
    if (reduction->kind == RK_KIND_UINT && reduction->size == sizeof(uint32_t)) {
        return fold_all(RK_KIND_UINT, sizeof(uint32_t), reduction->op, shares, count);
    }
    return fold_all(reduction->kind, reduction->size, reduction->op, shares, count);
}

rk_partial rk_reduce_pair(const rk_reduction *reduction, rk_partial earlier, rk_partial later) {
    return fold(reduction->kind, reduction->op, earlier, later);
}

void rk_reduce_into(const rk_reduction *reduction, uint8_t *resource, rk_partial total) {
    uint8_t *number = resource + reduction->offset;
    const rk_partial result = rk_reduce_pair(reduction, widen(reduction->kind, reduction->size, number), total);
    if (reduction->kind == RK_KIND_FLOAT) {
        const float value = (float)result.as_float;
        memcpy(number, &value, sizeof value);
    } else {
        memcpy(number, &result.as_uint, reduction->size);
    }
}
