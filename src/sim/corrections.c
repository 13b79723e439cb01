#include "sim/corrections.h"

#include "base/numbers.h"

/// The first tick from `first` on in which they differ, or UINT64_MAX. So for the next.
static uint64_t where_inputs_part(const rk_input_log *a, const rk_input_log *b, uint64_t first) {
    size_t j = rk_input_log_find(b, first);
    for (size_t i = rk_input_log_find(a, first); i < a->count || j < b->count; i++, j++) {
        const rk_input_change ours = i < a->count ? a->items[i] : (rk_input_change){UINT64_MAX};
        const rk_input_change theirs = j < b->count ? b->items[j] : (rk_input_change){UINT64_MAX};
        if (ours.tick != theirs.tick || ours.player != theirs.player || ours.action != theirs.action ||
            ours.level != theirs.level) {
            return rk_earlier(ours.tick, theirs.tick);
        }
    }
    return UINT64_MAX;
}

/// A join or a leave has no type.
static bool hold_the_same(const rk_command_log *a, const rk_log_entry *ours, const rk_command_log *b,
                          const rk_log_entry *theirs) {
    if (ours->type == NULL || theirs->type == NULL) {
        return ours->type == theirs->type;
    }
    return ours->type->id == theirs->type->id &&
           memcmp(rk_command_log_value(a, ours).data, rk_command_log_value(b, theirs).data, ours->type->size) == 0;
}

static uint64_t where_commands_part(const rk_command_log *a, const rk_command_log *b, uint64_t first) {
    size_t j = rk_command_log_find(b, first, 0);
    for (size_t i = rk_command_log_find(a, first, 0); i < a->entries.count || j < b->entries.count; i++, j++) {
        const rk_log_entry ours = i < a->entries.count ? a->entries.items[i] : (rk_log_entry){UINT64_MAX};
        const rk_log_entry theirs = j < b->entries.count ? b->entries.items[j] : (rk_log_entry){UINT64_MAX};
        if (ours.tick != theirs.tick || ours.player != theirs.player || ours.kind != theirs.kind ||
            !hold_the_same(a, &ours, b, &theirs)) {
            return rk_earlier(ours.tick, theirs.tick);
        }
    }
    return UINT64_MAX;
}

void rk_sim_correct(rk_sim *sim, uint64_t first, const rk_input_log *inputs, const rk_command_log *commands) {
    const uint64_t parting = rk_earlier(where_inputs_part(&sim->inputs, inputs, first),
                                        where_commands_part(&sim->commands, commands, first));
    if (parting == UINT64_MAX) {
        return;
    }
    sim->inputs.count = rk_input_log_find(&sim->inputs, parting);
    rk_input_log_copy_ticks(&sim->inputs, inputs, parting, UINT64_MAX);
    rk_command_log_forget_from(&sim->commands, parting);
    rk_command_log_copy_ticks(&sim->commands, commands, parting, UINT64_MAX);
    if (parting < sim->now) {
        sim->earliest_late_input = rk_earlier(sim->earliest_late_input, parting);
    }
}

bool rk_sim_look_back(rk_sim *sim, uint64_t tick) {
    if (tick == sim->now) {
        return true;
    }
    const rk_checkpoint *past = rk_history_find(&sim->history, tick);
    if (past != NULL) {
        rk_checkpoint_take(&sim->present, sim->world->state);
        rk_checkpoint_restore(past, sim->world->state);
        sim->now = tick;
    }
    return past != NULL;
}

void rk_sim_look_ahead(rk_sim *sim, uint64_t now) {
    if (now != sim->now) {
        rk_checkpoint_restore(&sim->present, sim->world->state);
        rk_checkpoint_release(&sim->present, sim->world->state);
        sim->now = now;
    }
}

void rk_sim_repair(rk_sim *sim, rk_state *state, uint64_t tick) {
    rk_state_destroy(rk_sim_exchange_state(sim, state, tick));
    sim->inputs.count = 0;
    rk_command_log_forget_from(&sim->commands, 0);
    rk_effects_roll_back(sim);
    rk_debug_shapes_free(&sim->debug_shapes);
    if (tick > sim->messages.first_new_tick) {
        rk_messages_keep(&sim->messages, tick, tick);
    }
}
