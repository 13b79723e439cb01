#pragma once
#include <retick/math/convert.h>
#include <retick/module.h>
#include <retick/players.h>

// What generated code is built from. Nothing here is for games to use, and any of it may change.

// The twins of rk_to_int32 and its kin, for the conversions from `double` that the generator rewrites.
#define RK_DEFINE_CONVERSION_(name, least, most)                                                                       \
    RK_INLINE name##_t rk_double_to_##name##_(double x) {                                                              \
        const bool fits = x > (double)(least) && x < (double)(most);                                                   \
        const name##_t limit = (name##_t)(x > 0 ? (most) : x < 0 ? (least) : 0);                                       \
        return (name##_t)((name##_t)(fits ? x : 0) | (fits ? 0 : limit));                                              \
    }
RK_DEFINE_CONVERSION_(int8, INT8_MIN, INT8_MAX)
RK_DEFINE_CONVERSION_(int16, INT16_MIN, INT16_MAX)
RK_DEFINE_CONVERSION_(int32, INT32_MIN, INT32_MAX)
RK_DEFINE_CONVERSION_(int64, INT64_MIN, INT64_MAX)
RK_DEFINE_CONVERSION_(uint8, 0u, UINT8_MAX)
RK_DEFINE_CONVERSION_(uint16, 0u, UINT16_MAX)
RK_DEFINE_CONVERSION_(uint32, 0u, UINT32_MAX)
RK_DEFINE_CONVERSION_(uint64, 0u, UINT64_MAX)

// For a cast in a macro's body. Its other uses may pass an integer, or need a constant expression.
#define RK_SATURATED_(name, ...) RK_SATURATED_VALUE_(name, (__VA_ARGS__))
#define RK_SATURATED_VALUE_(name, x)                                                                                   \
    __builtin_choose_expr(RK_IS_A_(x, float) || RK_IS_A_(x, double), RK_SATURATED_REAL_(name, x), (name##_t)x)
#define RK_SATURATED_REAL_(name, x)                                                                                    \
    (__builtin_constant_p(x) && (double)x >= RK_LEAST_(name##_t) && (double)x < RK_BEYOND_(name##_t) ? (name##_t)x     \
     : RK_IS_A_(x, float) ? rk_to_##name((float)x)                                                                     \
                          : rk_double_to_##name##_((double)x))
#define RK_IS_A_(x, type) __builtin_types_compatible_p(__typeof__(x), type)
#define RK_BEYOND_(type) ((double)((uint64_t)1 << (sizeof(type) * 8 - 1)) * ((type)-1 > 0 ? 2 : 1))
#define RK_LEAST_(type) ((type)-1 > 0 ? 0 : -RK_BEYOND_(type))

// The same where each use of the macro may cast to another type, which need not be an integer.
#define RK_SATURATED_AS_(type, ...) RK_SATURATED_AS_VALUE_(type, (__VA_ARGS__))
#define RK_SATURATED_AS_VALUE_(type, x)                                                                                \
    __builtin_choose_expr(RK_IS_REAL_(x) && RK_IS_INTEGER_(type),                                                      \
                          RK_SATURATED_DOUBLE_(__typeof__(__builtin_choose_expr(RK_IS_INTEGER_(type), (type)0, 0)),    \
                                               (double)__builtin_choose_expr(RK_IS_REAL_(x), x, 0)),                   \
                          x)
#define RK_SATURATED_DOUBLE_(type, x)                                                                                  \
    (__builtin_constant_p(x) && x >= RK_LEAST_(type) && x < RK_BEYOND_(type)                                           \
         ? (type)x                                                                                                     \
         : (type)rk_double_to_bits_(x, sizeof(type), (type)-1 > 0))
#define RK_IS_REAL_(x) (__builtin_classify_type(x) == __builtin_classify_type(1.0))
#define RK_IS_INTEGER_(type)                                                                                           \
    _Generic((type)0, char : 1, signed char : 1, unsigned char : 1, short : 1, unsigned short : 1, int : 1,            \
             unsigned : 1, long : 1, unsigned long : 1, long long : 1, unsigned long long : 1, default : 0)

RK_INLINE uint64_t rk_double_to_bits_(double x, size_t size, bool is_unsigned) {
    switch (size) {
    case 1:
        return is_unsigned ? rk_double_to_uint8_(x) : (uint64_t)rk_double_to_int8_(x);
    case 2:
        return is_unsigned ? rk_double_to_uint16_(x) : (uint64_t)rk_double_to_int16_(x);
    case 4:
        return is_unsigned ? rk_double_to_uint32_(x) : (uint64_t)rk_double_to_int32_(x);
    default:
        return is_unsigned ? rk_double_to_uint64_(x) : (uint64_t)rk_double_to_int64_(x);
    }
}

#if defined(__x86_64__)
#define RK_HAS_AVX2_ 1
#define RK_IF_AVX2_(loop) loop
#else
#define RK_HAS_AVX2_ 0
#define RK_IF_AVX2_(loop) NULL
#endif

// A kernel that is inlined into its caller can lose what `restrict` says about its columns.
#define RK_KERNEL_ __attribute__((noinline))
// Never FMA: gcc would fuse multiplies and adds despite -ffp-contract=off.
#define RK_AVX2_KERNEL_ __attribute__((noinline, target("avx2")))
#define RK_FLATTENED_ __attribute__((flatten))

#if __has_attribute(uninitialized)
#define RK_UNZEROED_ __attribute__((uninitialized))
#else
#define RK_UNZEROED_
#endif

// Without braces, a default of one number would quietly fill only the first part of a struct.
#define RK_GENERATED_CODE_FOLLOWS_                                                                                     \
    _Pragma("GCC diagnostic ignored \"-Wunused-parameter\"") _Pragma("GCC diagnostic ignored \"-Wunused-variable\"")   \
        _Pragma("GCC diagnostic error \"-Wmissing-braces\"")

// Lets a static assertion compare floats. What is not constant passes here, and fails as an initialiser.
#define RK_FOLDED_(...) (__builtin_constant_p(__VA_ARGS__) ? (__VA_ARGS__) : 1)
#define RK_MEMBER_TYPE_(type, member) __typeof__(((type *)0)->member)
#define RK_COPY_(to, from) __builtin_memcpy(&(to), &(from), sizeof(to))

#define RK_BADGE_(text, hash, of)                                                                                      \
    {                                                                                                                  \
        .name = (text), .id = (hash), .kind = RK_KIND_STRUCT, .role = RK_ROLE_TAG, .size = 1,                          \
        .purpose = RK_PURPOSE_BADGE, .subject = (of)                                                                   \
    }

#define RK_SPAN_PARAMETERS_ const rk_batch *rk_batch_, size_t rk_first_, size_t rk_count_, uint32_t *rk_flags_
#define RK_KERNEL_ARGUMENTS_                                                                                           \
    rk_batch_, rk_count_, rk_flags_, rk_batch_->indices + rk_first_, rk_batch_->generations + rk_first_
#define RK_KERNEL_PARAMETERS_                                                                                          \
    const rk_batch *rk_batch_, size_t rk_count_, uint32_t *restrict rk_flags_, const uint32_t *restrict rk_indices_,   \
        const uint32_t *restrict rk_generations_

#define RK_START_ROW_(probes)                                                                                          \
    const rk_entity rk_entity_ = {rk_indices_[rk_row_], rk_generations_[rk_row_]};                                     \
    rk_commands rk_commands_ = {rk_outbox_, {rk_indices_[rk_row_], rk_generations_[rk_row_]}, 0, (probes), false}

// Both values are loaded first. Otherwise clang chooses between their addresses, and the loop stays scalar.
#define RK_STORE_UNLESS_WANTED_(cell, value)                                                                           \
    do {                                                                                                               \
        const __typeof__(cell) rk_old_ = (cell);                                                                       \
        const __typeof__(cell) rk_new_ = (value);                                                                      \
        (cell) = rk_commands_.wanted ? rk_old_ : rk_new_;                                                              \
    } while (0)

#define RK_FLAG_ROW_()                                                                                                 \
    rk_flags_[rk_row_] = rk_commands_.wanted;                                                                          \
    rk_any_ |= rk_flags_[rk_row_]

/// Runs some rows of a batch. One that probes sets a flag for each row, and returns whether any is not 0.
typedef uint32_t rk_span_(RK_SPAN_PARAMETERS_);

enum { RK_PROBE_ROWS_ = 256, RK_FLAG_GROUP_ = 16 };

RK_INLINE void rk_run_plainly_(const rk_batch *batch, rk_span_ *span) {
    (void)span(batch, 0, batch->count, NULL);
}

RK_INLINE bool rk_group_has_flag_(const uint32_t *flags) {
    uint32_t any = 0;
    for (size_t i = 0; i < RK_FLAG_GROUP_; i++) {
        any |= flags[i];
    }
    return any != 0;
}

RK_INLINE void rk_run_flagged_(const rk_batch *batch, size_t first, size_t count, const uint32_t *flags,
                               rk_span_ *exact) {
    for (size_t row = 0; row < count;) {
        if (row % RK_FLAG_GROUP_ == 0 && row + RK_FLAG_GROUP_ <= count && !rk_group_has_flag_(flags + row)) {
            row += RK_FLAG_GROUP_;
            continue;
        }
        size_t end = row;
        while (end < count && flags[end] != 0) {
            end++;
        }
        if (end > row) {
            (void)exact(batch, first + row, end - row, NULL);
        }
        row = end + 1;
    }
}

/// Runs each block of rows wide with commands switched off, then runs for real the rows that wanted to send one.
RK_INLINE void rk_run_probing_(const rk_batch *batch, rk_span_ *probe, rk_span_ *exact) {
    RK_UNZEROED_ _Alignas(32) uint32_t flags[RK_PROBE_ROWS_];
    for (size_t first = 0; first < batch->count; first += RK_PROBE_ROWS_) {
        const size_t count = batch->count - first < RK_PROBE_ROWS_ ? batch->count - first : RK_PROBE_ROWS_;
        if (probe(batch, first, count, flags) != 0) {
            rk_run_flagged_(batch, first, count, flags, exact);
        }
    }
}
