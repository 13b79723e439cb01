#pragma once
#include "ecs/strip.h"

// A set of numbers from 1 on, in a strip of 64-bit words. An empty strip is an empty set.

void rk_bits_add(rk_strip *bits, uint32_t number);
void rk_bits_remove(rk_strip *bits, uint32_t number);
/// A bit for each of the 64 numbers from `64 * word + 1` on.
uint64_t rk_bits_word(const rk_strip *bits, uint32_t word);
/// The least member above `number`, or 0.
uint32_t rk_bits_next(const rk_strip *bits, uint32_t number);
/// Adds the least number that is not in the set, and returns it.
uint32_t rk_bits_take(rk_strip *bits);

/// The set may change on the way.
#define RK_EACH_BIT(number, bits)                                                                                      \
    for (uint32_t number = rk_bits_next((bits), 0); (number) != 0; (number) = rk_bits_next((bits), (number)))
