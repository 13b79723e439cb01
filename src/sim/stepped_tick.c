#include "sim/stepped_tick.h"

#include "sim/sim.h"

/// Each holds the pages that it changed. Only hooks that take turns, as in a flood of events, get this far.
enum { MOST_STEPS = 8192 };

bool rk_steps_match(const rk_trace_step *a, const rk_trace_step *b) {
    const bool are_hooks = a->hook != NULL && b->hook != NULL;
    return (are_hooks || a->kind == b->kind) && strcmp(a->name, b->name) == 0;
}

static void keep_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    rk_stepped_tick *tick = user;
    (void)sim;
    const uint64_t hash = rk_state_hash(tick->state);
    const bool has_changed = hash != tick->steps.items[tick->steps.count - 1].hash;
    if (step->is_resumed && !has_changed) {
        return;
    }
    const bool is_new = !rk_steps_match(&tick->steps.items[tick->steps.count - 1].step, step);
    if (tick->steps.count < MOST_STEPS && is_new) {
        rk_array_push(&tick->steps, (rk_kept_step){.step = *step, .hash = hash});
    } else if (is_new) {
        tick->steps.items[MOST_STEPS - 1].step = (rk_trace_step){.tick = step->tick, .name = "the rest of a long tick"};
    }
    rk_kept_step *kept = &tick->steps.items[tick->steps.count - 1];
    if (!rk_entity_equal(kept->step.entity, step->entity)) {
        kept->step.entity = (rk_entity){0};
    }
    if (has_changed) {
        kept->has_changed = true;
        kept->hash = hash;
        rk_checkpoint_release(&kept->after, tick->state);
        rk_checkpoint_take(&kept->after, tick->state);
    }
}

void rk_stepped_tick_run(rk_stepped_tick *tick, rk_sim *sim) {
    *tick = (rk_stepped_tick){.state = sim->world->state};
    rk_kept_step start = {
        .step = {.tick = sim->now, .name = "before the tick"}, .has_changed = true, .hash = rk_state_hash(tick->state)};
    rk_checkpoint_take(&start.after, tick->state);
    rk_array_push(&tick->steps, start);

    const rk_trace own = sim->trace;
    rk_sim_trace(sim, &(rk_tracer){.after = keep_step, .user = tick});
    rk_sim_tick(sim);
    rk_sim_trace(sim, own.is_on ? &own.tracer : NULL);

    // A derived bank can have changed since the last step that the hash tells of.
    rk_kept_step end = {.step = {.tick = start.step.tick, .name = "after the tick"},
                        .has_changed = true,
                        .hash = rk_state_hash(tick->state)};
    rk_checkpoint_take(&end.after, tick->state);
    rk_array_push(&tick->steps, end);
}

void rk_stepped_tick_show(const rk_stepped_tick *tick, size_t step) {
    while (!tick->steps.items[step].has_changed) {
        step--;
    }
    rk_checkpoint_restore(&tick->steps.items[step].after, tick->state);
}

void rk_stepped_tick_free(rk_stepped_tick *tick) {
    for (size_t i = 0; i < tick->steps.count; i++) {
        rk_checkpoint_release(&tick->steps.items[i].after, tick->state);
        rk_array_free(&tick->steps.items[i].after);
    }
    rk_array_free(&tick->steps);
}

static void copy_strip(rk_strip *to, const rk_strip *from) {
    rk_strip_renew(to, from->count);
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(from); leaf++) {
        memcpy(rk_strip_write(to, leaf << from->shift), from->leaves[leaf]->bytes,
               (size_t)rk_strip_rows_in_leaf(from, leaf) * from->row_size);
    }
}

rk_state *rk_state_copy(const rk_state *state) {
    rk_state *copy = rk_state_create_like(state);
    copy_strip(&copy->store.slots, &state->store.slots);
    copy_strip(&copy->store.free_indices, &state->store.free_indices);
    for (size_t i = 0; i < state->banks.count; i++) {
        copy_strip(&copy->banks.items[i]->strip, &state->banks.items[i]->strip);
    }
    // In the order of their ids, which the slots hold.
    for (size_t i = 0; i < state->store.tables.count; i++) {
        const rk_table *table = state->store.tables.items[i];
        rk_table *twin = rk_store_table(&copy->store, table->layouts, table->layout_count);
        for (uint32_t strip = 0; strip < table->strip_count; strip++) {
            copy_strip(&twin->strips[strip], &table->strips[strip]);
        }
    }
    for (size_t i = 0; i < state->names.entries.count; i++) {
        const rk_name *name = &state->names.entries.items[i];
        if (name->text != NULL && rk_store_find(&state->store, name->entity) != NULL &&
            rk_store_stamp(&state->store, name->entity) == name->stamp) {
            rk_names_set(&copy->names, &copy->store, name->entity, name->text);
        }
    }
    return copy;
}
