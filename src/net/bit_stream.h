#pragma once
#include "base/bytes.h"
#include "base/check.h"

// Numbers that are packed without regard to bytes, lowest bit first.

typedef struct rk_bit_writer {
    rk_text *out;
    uint64_t waiting;
    uint32_t count;
} rk_bit_writer;

/// `count` is 32 at most, here and for reading.
RK_INLINE void rk_put_bits(rk_bit_writer *writer, uint64_t value, uint32_t count) {
    writer->waiting |= (value & ((UINT64_C(1) << count) - 1)) << writer->count;
    writer->count += count;
    if (writer->count >= 32) {
        rk_put_uint(writer->out, writer->waiting, 4);
        writer->waiting >>= 32;
        writer->count -= 32;
    }
}

/// Fills the last byte with zeros.
RK_INLINE void rk_end_bits(rk_bit_writer *writer) {
    rk_put_uint(writer->out, writer->waiting, (writer->count + 7) / 8);
}

/// An exponential Golomb code: a number below 2^`order` takes `order` + 1 bits, and each doubling two more. `value`
/// must be below 2^31.
RK_INLINE void rk_put_small(rk_bit_writer *writer, uint64_t value, uint32_t order) {
    const uint64_t raised = value + (UINT64_C(1) << order);
    const uint32_t width = 63 - (uint32_t)__builtin_clzll(raised);
    rk_put_bits(writer, UINT64_C(1) << (width - order), width - order + 1);
    rk_put_bits(writer, raised, width);
}

RK_INLINE void rk_put_signed(rk_bit_writer *writer, int32_t value, uint32_t order) {
    rk_put_small(writer, (uint64_t)(value >= 0 ? 2 * (int64_t)value : -2 * (int64_t)value - 1), order);
}

/// It spoils its reader as that would itself.
typedef struct rk_bit_reader {
    rk_reader *in;
    uint64_t waiting;
    uint32_t count;
} rk_bit_reader;

RK_INLINE uint32_t rk_take_bits(rk_bit_reader *reader, uint32_t count) {
    for (; reader->count < count; reader->count += 8) {
        reader->waiting |= rk_take_uint(reader->in, 1) << reader->count;
    }
    const uint64_t value = reader->waiting & ((UINT64_C(1) << count) - 1);
    reader->waiting >>= count;
    reader->count -= count;
    return (uint32_t)value;
}

/// Refuses one that is not below `limit`, and then gives 0.
RK_INLINE uint32_t rk_take_small(rk_bit_reader *reader, uint32_t order, uint64_t limit) {
    RK_ASSERT(order < 31);
    uint32_t width = order;
    while (rk_take_bits(reader, 1) == 0 && rk_reader_expect(reader->in, width < 31)) {
        width++;
    }
    const uint64_t value = (UINT64_C(1) << width | rk_take_bits(reader, width)) - (UINT64_C(1) << order);
    return rk_reader_expect(reader->in, value < limit) ? (uint32_t)value : 0;
}

RK_INLINE int32_t rk_take_signed(rk_bit_reader *reader, uint32_t order) {
    const uint32_t folded = rk_take_small(reader, order, UINT32_C(1) << 24);
    return folded % 2 == 0 ? (int32_t)(folded / 2) : -(int32_t)(folded / 2) - 1;
}
