#pragma once
#include "base/hash.h"
#include "sim/tape/tape.h"

// What the reader and the writer of tapes must agree on.

#define RK_TAPE_FORMAT 1
#define RK_TAPE_MAGIC_SIZE 8

typedef enum rk_block_kind {
    RK_BLOCK_SEGMENT = 1,
    RK_BLOCK_STEPS = 2,
    RK_BLOCK_KEYFRAME = 3,
    RK_BLOCK_END = 4,
    RK_BLOCK_CUT = 5,
} rk_block_kind;

RK_INLINE const char *rk_tape_magic(rk_tape_kind kind) {
    return kind == RK_TAPE_SAVE ? "RKSAVED\n" : "RKREPLAY";
}

/// Guards a block's kind and size, so that a damaged size is not taken for a file cut short.
RK_INLINE uint32_t rk_block_header_check(uint32_t kind, uint32_t size) {
    return (uint32_t)rk_hash_combine(kind, size);
}
