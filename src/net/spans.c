// Every packet repeats all that is unacknowledged, so a change is sent several times and each of its bits counts.
// Changes are grouped by player and action, since a stick moves by little and at even intervals.
#include "net/spans.h"

#include "base/sort.h"
#include "net/bit_stream.h"
#include "sim/players.h"
#include "sim/sanitise.h"

/// The orders of the codes, by what is usual for each number.
enum { COUNT_ORDER = 1, TRACK_ORDER = 1, GAP_ORDER = 3, FIRST_LEVEL_ORDER = 6, LEVEL_ORDER = 3, SIZE_ORDER = 3 };
enum { PLAYER_BITS = 6, KIND_BITS = 2 };
enum { HANDY_CHANGES = 4096, HANDY_ENTRY_BYTES = 32768 };

static bool is_before_by_track(const rk_input_change *a, const rk_input_change *b) {
    return a->player != b->player   ? a->player < b->player
           : a->action != b->action ? a->action < b->action
                                    : a->tick < b->tick;
}

RK_DEFINE_SORT(sort_by_track, rk_input_change, is_before_by_track)
RK_DEFINE_SORT(sort_by_tick, rk_input_change, rk_input_change_is_before)

static uint32_t track_of(const rk_rules *rules, const rk_input_change *change) {
    return change->player * rules->action_count + change->action;
}

static void put_track(rk_bit_writer *bits, rk_action_desc action, const rk_input_change *changes, size_t count,
                      uint64_t first) {
    rk_put_small(bits, count - 1, COUNT_ORDER);
    uint64_t last_gap = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t gap = changes[i].tick - (i > 0 ? changes[i - 1].tick + 1 : first);
        rk_put_bits(bits, gap == last_gap, 1);
        if (gap != last_gap) {
            rk_put_small(bits, gap, GAP_ORDER);
        }
        last_gap = gap;
        if (action.axis_steps == 0) {
            rk_put_bits(bits, (uint64_t)changes[i].level, 1);
        } else {
            rk_put_signed(bits, changes[i].level - (i > 0 ? changes[i - 1].level : 0),
                          i > 0 ? LEVEL_ORDER : FIRST_LEVEL_ORDER);
        }
    }
}

static void put_inputs(rk_bit_writer *bits, const rk_rules *rules, rk_input_log *changes, uint64_t first) {
    sort_by_track(changes->items, changes->count);
    uint32_t next_track = 0;
    for (size_t at = 0, end = 0; at < changes->count; at = end) {
        const uint32_t track = track_of(rules, &changes->items[at]);
        while (end < changes->count && track_of(rules, &changes->items[end]) == track) {
            end++;
        }
        rk_put_small(bits, 1 + track - next_track, TRACK_ORDER);
        put_track(bits, rules->actions[changes->items[at].action], &changes->items[at], end - at, first);
        next_track = track + 1;
    }
    rk_put_small(bits, 0, TRACK_ORDER);
}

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
    scratch->count = 0;
    rk_input_log_copy_ticks(scratch, &ledger->inputs, first, end);
    rk_bit_writer bits = {out};
    put_inputs(&bits, rules, scratch, first);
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

static void take_track(reading *work, uint32_t player, uint32_t number) {
    rk_bit_reader *bits = &work->bits;
    const rk_action_desc action = work->rules->actions[number];
    const uint32_t count = 1 + rk_take_small(bits, COUNT_ORDER, RK_MAX_SPAN_CHANGES - work->span->inputs.count);
    uint64_t tick = work->span->first;
    uint64_t gap = 0;
    int32_t level = 0;
    for (uint32_t i = 0; i < count; i++) {
        gap = rk_take_bits(bits, 1) != 0 ? gap : rk_take_small(bits, GAP_ORDER, RK_MAX_SPAN_TICKS);
        tick += gap;
        level = action.axis_steps == 0 ? (int32_t)rk_take_bits(bits, 1)
                                       : level + rk_take_signed(bits, i > 0 ? LEVEL_ORDER : FIRST_LEVEL_ORDER);
        if (!expect(work, tick < work->span->end && rk_action_accepts(action, level))) {
            return;
        }
        rk_array_push(&work->span->inputs, (rk_input_change){tick, (uint8_t)player, (uint8_t)number, (int16_t)level});
        tick++;
    }
}

static void take_inputs(reading *work) {
    const uint32_t action_count = work->rules->action_count;
    const uint32_t track_count = RK_MAX_PLAYERS * action_count;
    for (uint32_t next_track = 0;;) {
        const uint32_t step = rk_take_small(&work->bits, TRACK_ORDER, 1 + track_count - next_track);
        if (step == 0 || action_count == 0) {
            break;
        }
        next_track += step;
        const uint32_t player = (next_track - 1) / action_count;
        if (expect(work, (work->players & rk_player_bit(player)) != 0)) {
            take_track(work, player, (next_track - 1) % action_count);
        }
    }
    sort_by_tick(work->span->inputs.items, work->span->inputs.count);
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
    take_inputs(&work);
    take_entries(&work);
    rk_reader_expect(in, in->left == 0);
}
