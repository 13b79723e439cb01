#pragma once
#include "sim/tape/tape.h"

/// Changes a byte of a recording or a save for each four of `orders`, and mends the checksums, so that the reader gets
/// beyond them.
void tamper(rk_text *file, const uint8_t *orders, size_t size);
/// Tampers with a copy of the file, and aborts unless that is refused, or gives a tape that can be written and read
/// again. Returns whether it opened.
bool tamper_and_read(const rk_text *file, rk_tape_kind kind, const uint8_t *orders, size_t size);
