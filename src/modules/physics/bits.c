#include "modules/physics/bits.h"

/// The first row is no part of the set. It counts the words from the start on that are known to be full.
enum { FULL_WORDS_ROW, FIRST_WORD_ROW, WORD_BITS = 64 };

static uint64_t row_at(const rk_strip *bits, uint32_t row) {
    return row < bits->count ? *(const uint64_t *)rk_strip_read(bits, row) : 0;
}

static void set_row(rk_strip *bits, uint32_t row, uint64_t value) {
    if (row_at(bits, row) != value) {
        *(uint64_t *)rk_strip_reach(bits, row) = value;
    }
}

void rk_bits_add(rk_strip *bits, uint32_t number) {
    const uint32_t row = FIRST_WORD_ROW + (number - 1) / WORD_BITS;
    set_row(bits, row, row_at(bits, row) | (uint64_t)1 << (number - 1) % WORD_BITS);
}

void rk_bits_remove(rk_strip *bits, uint32_t number) {
    const uint32_t word = (number - 1) / WORD_BITS;
    const uint32_t row = FIRST_WORD_ROW + word;
    set_row(bits, row, row_at(bits, row) & ~((uint64_t)1 << (number - 1) % WORD_BITS));
    if (word < row_at(bits, FULL_WORDS_ROW)) {
        set_row(bits, FULL_WORDS_ROW, word);
    }
}

uint64_t rk_bits_word(const rk_strip *bits, uint32_t word) {
    return row_at(bits, FIRST_WORD_ROW + word);
}

uint32_t rk_bits_next(const rk_strip *bits, uint32_t number) {
    uint64_t wanted = UINT64_MAX << number % WORD_BITS;
    for (uint32_t row = FIRST_WORD_ROW + number / WORD_BITS; row < bits->count; row++) {
        const uint64_t found = row_at(bits, row) & wanted;
        if (found != 0) {
            return (row - FIRST_WORD_ROW) * WORD_BITS + (uint32_t)__builtin_ctzll(found) + 1;
        }
        wanted = UINT64_MAX;
    }
    return 0;
}

uint32_t rk_bits_take(rk_strip *bits) {
    uint32_t word = (uint32_t)row_at(bits, FULL_WORDS_ROW);
    while (row_at(bits, FIRST_WORD_ROW + word) == UINT64_MAX) {
        word++;
    }
    set_row(bits, FULL_WORDS_ROW, word);
    const uint32_t number = word * WORD_BITS + (uint32_t)__builtin_ctzll(~row_at(bits, FIRST_WORD_ROW + word)) + 1;
    rk_bits_add(bits, number);
    return number;
}
