#pragma once
#include "base/bytes.h"
#include "net/ledger.h"

// A span is the turns of some ticks, as the wire has them. docs/online-protocol.md gives the layout.

/// The most that one holds. A single tick never has more.
#define RK_MAX_SPAN_TICKS (UINT64_C(1) << 30)
#define RK_MAX_SPAN_CHANGES 16384
#define RK_MAX_SPAN_ENTRIES 8192

/// Appends the ticks from `first` up to `end`. `scratch` is memory to use again.
void rk_span_write(rk_text *out, const rk_rules *rules, const rk_ledger *ledger, uint64_t first, uint64_t end,
                   rk_input_log *scratch);
/// Replaces what `span` holds, with every value sanitised. Spoils `in` unless all is in order and of `players`, a mask.
void rk_span_read(rk_reader *in, const rk_rules *rules, uint64_t players, rk_ledger *span);
/// The latest end, up to the ledger's own, of a span from `first` that is of a handy size. It is one tick at least.
uint64_t rk_span_reach(const rk_ledger *ledger, uint64_t first);
