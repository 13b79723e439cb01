// Every packet repeats all that is unacknowledged, so a change is sent several times and each of its bits counts.
// Changes are grouped by player, since a player's axes move together, at even intervals, and much as they moved before.
#include "net/changes.h"

#include "base/sort.h"
#include "net/spans.h"
#include "sim/players.h"

/// The orders of the codes, by what is usual for each number.
enum { STEP_ORDER = 1, TURNS_ORDER = 2, GAP_ORDER = 3 };

RK_DEFINE_SORT(sort_by_tick, rk_input_change, rk_input_change_is_before)

/// What both ends know of one player's axis from its changes so far in the span.
typedef struct course {
    uint32_t count;
    int32_t level, slope;
    uint32_t error; ///< About how far off the guesses are.
} course;

static uint32_t width_of(uint32_t number) {
    return number > 0 ? 32 - (uint32_t)__builtin_clz(number) : 0;
}

static int32_t guess(const course *axis, int32_t steps) {
    const int32_t level = axis->level + axis->slope;
    return level > steps ? steps : level < -steps ? -steps : level;
}

static uint32_t order_of(const course *axis) {
    return width_of(axis->error / 2);
}

static void follow(course *axis, int32_t level, int32_t steps) {
    const uint32_t error = 2 * (uint32_t)abs(level - guess(axis, steps));
    // The second level is guessed without a slope, so its error says little of the third's.
    axis->error = axis->count == 0   ? (uint32_t)steps / 8
                  : axis->count == 1 ? (axis->error + error) / 4
                                     : (3 * axis->error + error + 2) / 4;
    axis->slope = axis->count > 0 ? level - axis->level : 0;
    axis->level = level;
    axis->count++;
}

static void put_level(rk_bit_writer *bits, course *axis, int32_t steps, int32_t level) {
    if (steps == 0) {
        rk_put_bits(bits, (uint64_t)level, 1);
        return;
    }
    if (axis->count == 0) {
        rk_put_bits(bits, (uint32_t)(level + steps), width_of(2 * (uint32_t)steps));
    } else {
        rk_put_signed(bits, level - guess(axis, steps), order_of(axis));
    }
    follow(axis, level, steps);
}

static int32_t take_level(rk_bit_reader *bits, course *axis, int32_t steps) {
    if (steps == 0) {
        return (int32_t)rk_take_bits(bits, 1);
    }
    const int32_t level = axis->count == 0 ? (int32_t)rk_take_bits(bits, width_of(2 * (uint32_t)steps)) - steps
                                           : guess(axis, steps) + rk_take_signed(bits, order_of(axis));
    if (rk_reader_expect(bits->in, abs(level) <= steps)) {
        follow(axis, level, steps);
    }
    return axis->level;
}

/// A set of players or actions: the step to each from the one before, and then 0.
static void put_set(rk_bit_writer *bits, uint64_t set) {
    for (uint32_t next = 0; set != 0; set &= set - 1) {
        const uint32_t member = (uint32_t)__builtin_ctzll(set);
        rk_put_small(bits, 1 + member - next, STEP_ORDER);
        next = member + 1;
    }
    rk_put_small(bits, 0, STEP_ORDER);
}

static uint64_t take_set(rk_bit_reader *bits, uint32_t limit) {
    uint64_t set = 0;
    for (uint32_t next = 0, step = 0; (step = rk_take_small(bits, STEP_ORDER, 1 + limit - next)) != 0;) {
        next += step;
        set |= UINT64_C(1) << (next - 1);
    }
    return set;
}

static uint64_t lowest_of(uint64_t set) {
    return set & (0 - set);
}

/// A span's changes, on their way in either direction.
typedef struct passage {
    const rk_rules *rules;
    uint64_t first;
    uint64_t actions; ///< That the player at hand changes at all.
    uint64_t gap;     ///< Between the last two turns, of any player.
    course axes[RK_MAX_ACTIONS];
} passage;

/// Returns where the next turn starts.
static const rk_input_change *put_turn(rk_bit_writer *bits, passage *work, const rk_input_change *at,
                                       const rk_input_change *end) {
    uint64_t changed = 0;
    for (const rk_input_change *change = at; change < end && change->tick == at->tick; change++) {
        changed |= UINT64_C(1) << change->action;
    }
    rk_put_bits(bits, changed == work->actions, 1);
    for (uint64_t left = changed != work->actions ? work->actions : 0; left != 0; left &= left - 1) {
        rk_put_bits(bits, (changed & lowest_of(left)) != 0, 1);
    }
    for (; changed != 0; changed &= changed - 1, at++) {
        put_level(bits, &work->axes[at->action], work->rules->actions[at->action].axis_steps, at->level);
    }
    return at;
}

static void put_player(rk_bit_writer *bits, passage *work, const rk_input_change *start, const rk_input_change *end) {
    uint64_t actions = 0;
    uint32_t turns = 0;
    for (const rk_input_change *at = start; at < end; at++) {
        actions |= UINT64_C(1) << at->action;
        turns += at == start || at->tick != at[-1].tick;
    }
    rk_put_bits(bits, actions == work->actions, 1);
    if (actions != work->actions) {
        put_set(bits, actions);
        work->actions = actions;
    }
    memset(work->axes, 0, work->rules->action_count * sizeof(course));
    rk_put_small(bits, turns - 1, TURNS_ORDER);
    rk_put_small(bits, start->tick - work->first, GAP_ORDER);
    for (const rk_input_change *at = put_turn(bits, work, start, end); at < end; at = put_turn(bits, work, at, end)) {
        const uint64_t gap = at->tick - at[-1].tick - 1;
        rk_put_bits(bits, gap == work->gap, 1);
        if (gap != work->gap) {
            rk_put_small(bits, gap, GAP_ORDER);
            work->gap = gap;
        }
    }
}

void rk_changes_write(rk_bit_writer *bits, const rk_rules *rules, const rk_input_log *log, uint64_t first, uint64_t end,
                      rk_input_log *scratch) {
    const size_t from = rk_input_log_find(log, first);
    const size_t to = rk_input_log_find(log, end);
    uint64_t players = 0;
    // Each player's count, then where their next change goes, and so at last where their changes end.
    size_t places[RK_MAX_PLAYERS] = {0};
    for (size_t i = from; i < to; i++) {
        players |= rk_player_bit(log->items[i].player);
        places[log->items[i].player]++;
    }
    size_t total = 0;
    RK_EACH_PLAYER_IN(player, players) {
        total += places[player];
        places[player] = total - places[player];
    }
    rk_array_reserve(scratch, total);
    for (size_t i = from; i < to; i++) {
        scratch->items[places[log->items[i].player]++] = log->items[i];
    }

    put_set(bits, players);
    passage work = {rules, first};
    size_t start = 0;
    RK_EACH_PLAYER_IN(player, players) {
        put_player(bits, &work, scratch->items + start, scratch->items + places[player]);
        start = places[player];
    }
}

static void take_turn(rk_bit_reader *bits, passage *work, rk_input_change change, rk_ledger *span) {
    uint64_t changed = work->actions;
    for (uint64_t left = rk_take_bits(bits, 1) == 0 ? work->actions : 0; left != 0; left &= left - 1) {
        changed ^= rk_take_bits(bits, 1) == 0 ? lowest_of(left) : 0;
    }
    rk_reader_expect(bits->in, changed != 0 && change.tick < span->end);
    for (; changed != 0 && rk_reader_expect(bits->in, span->inputs.count < RK_MAX_SPAN_CHANGES);
         changed &= changed - 1) {
        change.action = (uint8_t)__builtin_ctzll(changed);
        change.level =
            (int16_t)take_level(bits, &work->axes[change.action], work->rules->actions[change.action].axis_steps);
        rk_array_push(&span->inputs, change);
    }
}

static void take_player(rk_bit_reader *bits, passage *work, uint32_t player, rk_ledger *span) {
    if (rk_take_bits(bits, 1) == 0) {
        work->actions = take_set(bits, work->rules->action_count);
    }
    memset(work->axes, 0, work->rules->action_count * sizeof(course));
    uint32_t turns_left = rk_take_small(bits, TURNS_ORDER, RK_MAX_SPAN_CHANGES);
    rk_input_change change = {work->first + rk_take_small(bits, GAP_ORDER, RK_MAX_SPAN_TICKS), (uint8_t)player};
    take_turn(bits, work, change, span);
    for (; turns_left > 0 && !bits->in->is_spoilt; turns_left--) {
        if (rk_take_bits(bits, 1) == 0) {
            work->gap = rk_take_small(bits, GAP_ORDER, RK_MAX_SPAN_TICKS);
        }
        change.tick += work->gap + 1;
        take_turn(bits, work, change, span);
    }
}

void rk_changes_read(rk_bit_reader *bits, const rk_rules *rules, uint64_t players, rk_ledger *span) {
    const uint64_t named = take_set(bits, RK_MAX_PLAYERS);
    if (!rk_reader_expect(bits->in, (named & ~players) == 0)) {
        return;
    }
    passage work = {rules, span->first};
    RK_EACH_PLAYER_IN(player, named) {
        take_player(bits, &work, player, span);
    }
    sort_by_tick(span->inputs.items, span->inputs.count);
}
