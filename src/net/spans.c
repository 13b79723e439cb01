#include "net/spans.h"

#include "net/changes.h"
#include "sim/players.h"
#include "sim/sanitise.h"

/// The orders of the codes, by what is usual for each number.
enum { COUNT_ORDER = 1, GAP_ORDER = 3, SIZE_ORDER = 3 };
enum { PLAYER_BITS = 6, KIND_BITS = 2 };
enum { HANDY_CHANGES = 4096, HANDY_ENTRY_BYTES = 32768 };

static void put_value(rk_bit_writer *bits, const rk_rules *rules, rk_value value) {
    size_t number = 0;
    while (rules->sendable.items[number]->id != value.type->id) {
        number++;
    }
    const uint8_t *bytes = value.data;
    size_t size = value.type->size;
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    rk_put_small(bits, number, COUNT_ORDER);
    rk_put_small(bits, size, SIZE_ORDER);
    for (size_t i = 0; i < size; i++) {
        rk_put_bits(bits, bytes[i], 8);
    }
}

static void put_entries(rk_bit_writer *bits, const rk_rules *rules, const rk_command_log *log, uint64_t first,
                        uint64_t end) {
    const size_t from = rk_command_log_find(log, first, 0);
    const size_t to = rk_command_log_find(log, end, 0);
    rk_put_small(bits, to - from, 0);
    for (size_t i = from; i < to; i++) {
        const rk_log_entry *entry = &log->entries.items[i];
        rk_put_small(bits, entry->tick - (i > from ? entry[-1].tick : first), GAP_ORDER);
        rk_put_bits(bits, entry->player, PLAYER_BITS);
        rk_put_bits(bits, entry->kind - RK_ENTRY_COMMAND, KIND_BITS);
        if (rk_entry_has_value(entry->kind)) {
            put_value(bits, rules, rk_command_log_value(log, entry));
        }
    }
}

void rk_span_write(rk_text *out, const rk_rules *rules, const rk_ledger *ledger, uint64_t first, uint64_t end,
                   rk_input_log *scratch) {
    rk_put_varint(out, first);
    rk_put_varint(out, end - first);
    rk_bit_writer bits = {out};
    rk_changes_write(&bits, rules, &ledger->inputs, first, end, scratch);
    put_entries(&bits, rules, &ledger->entries, first, end);
    rk_end_bits(&bits);
}

uint64_t rk_span_reach(const rk_ledger *ledger, uint64_t first) {
    uint64_t end = rk_earlier(ledger->end, first + RK_MAX_SPAN_TICKS);
    const size_t last_change = rk_input_log_find(&ledger->inputs, first) + HANDY_CHANGES;
    if (last_change < ledger->inputs.count) {
        end = rk_earlier(end, ledger->inputs.items[last_change].tick);
    }
    const rk_command_log *log = &ledger->entries;
    size_t cost = 0;
    for (size_t i = rk_command_log_find(log, first, 0); i < log->entries.count && log->entries.items[i].tick < end;
         i++) {
        cost += rk_entry_cost(log->entries.items[i].type);
        end = cost > HANDY_ENTRY_BYTES ? log->entries.items[i].tick : end;
    }
    return rk_later(end, rk_earlier(first + 1, ledger->end));
}

/// A span, as it is being read.
typedef struct reading {
    rk_bit_reader bits;
    const rk_rules *rules;
    uint64_t players;
    rk_ledger *span;
} reading;

static bool expect(reading *work, bool condition) {
    return rk_reader_expect(work->bits.in, condition);
}

/// Returns its type, or NULL.
static const rk_type *take_value(reading *work, rk_entry_kind kind, uint8_t *bytes) {
    const uint32_t number = rk_take_small(&work->bits, COUNT_ORDER, work->rules->sendable.count);
    if (work->bits.in->is_spoilt) {
        return NULL;
    }
    const rk_type *type = work->rules->sendable.items[number];
    const uint32_t size = rk_take_small(&work->bits, SIZE_ORDER, (uint64_t)type->size + 1);
    for (uint32_t i = 0; i < type->size; i++) {
        bytes[i] = i < size ? (uint8_t)rk_take_bits(&work->bits, 8) : 0;
    }
    expect(work, type->purpose == (kind == RK_ENTRY_COMMAND ? RK_PURPOSE_COMMAND : RK_PURPOSE_JOIN_DATA));
    return type;
}

static void take_entries(reading *work) {
    rk_entry_tally so_far = {.most_join_data = (uint32_t)work->rules->sendable.count};
    uint64_t tick = work->span->first;
    for (uint32_t left = rk_take_small(&work->bits, 0, RK_MAX_SPAN_ENTRIES + 1); left > 0; left--) {
        tick += rk_take_small(&work->bits, GAP_ORDER, RK_MAX_SPAN_TICKS);
        rk_log_entry entry = {tick, rk_take_bits(&work->bits, PLAYER_BITS)};
        entry.kind = (rk_entry_kind)(RK_ENTRY_COMMAND + rk_take_bits(&work->bits, KIND_BITS));
        _Alignas(8) uint8_t bytes[RK_MAX_COMMAND_SIZE];
        entry.type = rk_entry_has_value(entry.kind) ? take_value(work, entry.kind, bytes) : NULL;
        if (!expect(work, tick < work->span->end && (work->players & rk_player_bit(entry.player)) != 0 &&
                              rk_entry_may_follow(&so_far, entry))) {
            return;
        }
        uint8_t *value = rk_command_log_add(&work->span->entries, entry);
        if (entry.type != NULL) {
            rk_sanitise((rk_value){entry.type, bytes}, value);
        }
    }
}

void rk_span_read(rk_reader *in, const rk_rules *rules, uint64_t players, rk_ledger *span) {
    rk_ledger_restart(span, rk_take_varint(in, RK_LAST_TICK));
    span->end += rk_take_varint(in, RK_MAX_SPAN_TICKS);
    reading work = {{in}, rules, players, span};
    rk_changes_read(&work.bits, rules, players, span);
    take_entries(&work);
    rk_reader_expect(in, in->left == 0);
}
