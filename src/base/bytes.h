#pragma once
#include "base/memory.h"
#include "base/text.h"

// Little-endian binary data, as in snapshots and replays.

/// Appends the low `size` bytes of `value`.
void rk_put_uint(rk_text *out, uint64_t value, size_t size);
/// Seven bits to a byte, the lowest first. All but the last byte have their top bit set.
void rk_put_varint(rk_text *out, uint64_t value);
/// A 32-bit length, then the bytes.
void rk_put_string(rk_text *out, const char *text);

/// Reads without ever passing its end. After the first read that would, `is_spoilt` is set and every read gives zero,
/// so a decoder need only check once, and before it allocates or loops by a number that it read.
typedef struct rk_reader {
    const uint8_t *at;
    size_t left;
    bool is_spoilt;
} rk_reader;

/// Returns NULL if there are not that many.
const uint8_t *rk_take_bytes(rk_reader *reader, size_t size);
uint64_t rk_take_uint(rk_reader *reader, size_t size);
/// Refuses one above `most`.
uint64_t rk_take_varint(rk_reader *reader, uint64_t most);
/// Reads a 32-bit count of items that each take at least `item_size` bytes, and refuses more than could follow.
uint32_t rk_take_count(rk_reader *reader, size_t item_size);
const char *rk_take_string(rk_reader *reader, rk_arena *arena);
/// Spoils the reader unless `condition` holds. Returns whether it is still good.
bool rk_reader_expect(rk_reader *reader, bool condition);
