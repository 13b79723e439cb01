#pragma once
#include "net/bit_stream.h"
#include "net/ledger.h"

// The changes of input in a span, as bits. docs/online-protocol.md gives the layout.

/// Writes those of the ticks from `first` up to `end`. `scratch` is memory to use again.
void rk_changes_write(rk_bit_writer *bits, const rk_rules *rules, const rk_input_log *log, uint64_t first, uint64_t end,
                      rk_input_log *scratch);
/// Adds them to `span`, which has none and whose ticks are set. Spoils the reader unless all are of `players`, a mask.
void rk_changes_read(rk_bit_reader *bits, const rk_rules *rules, uint64_t players, rk_ledger *span);
