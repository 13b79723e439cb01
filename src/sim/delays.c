// Events that wait. Each is an entity, so it is hashed, saved, dumped and rolled back like any other.
#include "ecs/clock_steps.h"
#include "sim/sim.h"
#include <retick/tick_events.h>

enum { COLUMN_TARGET, COLUMN_IS_FOR_ALL, COLUMN_SECONDS, COLUMN_ORDER, COLUMN_HOOK, COLUMN_CARRY };
/// An `order` is the tick that started the timer, and then a count within that tick.
enum { COUNT_BITS = 22 };

static uint64_t next_order(rk_sim *sim) {
    return (sim->now + 1) << COUNT_BITS | (sim->events.timer_count++ & ((1u << COUNT_BITS) - 1));
}

static bool number_timer(rk_world *world, const rk_errand *errand, rk_error *err) {
    (void)err;
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(world, errand->entity, &row);
    if (table != NULL) {
        rk_strip *orders = &rk_table_strips_of(table, world->sim->events.delay)[COLUMN_ORDER];
        *(uint64_t *)rk_strip_write(orders, row) = next_order(world->sim);
    }
    return true;
}

rk_entity rk_outbox_send_later_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_delay *delay,
                                rk_value event) {
    const rk_value values[] = {{RK_TYPE(rk_delay), delay}, event};
    const rk_entity timer = rk_outbox_spawn_(outbox, sender, ordinal, values, RK_COUNT(values));
    rk_outbox_errand(outbox, number_timer, &(rk_errand){.entity = timer}, 0);
    return timer;
}

void rk_delays_hold(rk_sim *sim, const rk_letter *letter, const void *data, uint64_t hook) {
    const rk_delay delay = {
        .target = letter->target, .is_for_all = letter->is_for_all, .order = next_order(sim), .hook = hook};
    const rk_value values[] = {{RK_TYPE(rk_delay), &delay}, {letter->layout->type, data}};
    rk_world_spawn(sim->world, values, RK_COUNT(values), NULL);
}

static bool goes_first(rk_due_timer a, rk_due_timer b) {
    return a.order != b.order ? a.order < b.order : a.entity.index < b.entity.index;
}

// Shell's sort: `qsort` would allocate.
static void sort_timers(rk_due_timer *timers, size_t count) {
    for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (size_t i = gap; i < count; i++) {
            const rk_due_timer timer = timers[i];
            size_t at = i;
            for (; at >= gap && goes_first(timer, timers[at - gap]); at -= gap) {
                timers[at] = timers[at - gap];
            }
            timers[at] = timer;
        }
    }
}

static void fire(rk_sim *sim, rk_entity timer) {
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(sim->world, timer, &row);
    rk_delay delay;
    rk_table_get(table, row, sim->events.delay, (uint8_t *)&delay);
    for (uint32_t i = 0; i < table->layout_count; i++) {
        const rk_layout *layout = table->layouts[i];
        if (layout->type->purpose == RK_PURPOSE_EVENT) {
            const rk_letter letter = {layout, delay.target, delay.hook, delay.is_for_all};
            const void *data = layout->column_count > 0 ? rk_strip_read(rk_table_strips_of(table, layout), row) : NULL;
            rk_error err;
            if (!rk_tick_events_post(sim, &letter, data, &err)) {
                rk_sim_say_of_step(sim, RK_TYPE(rk_delay), RK_MESSAGE_FAILED_COMMAND, err.message);
            }
        }
    }
    rk_world_despawn(sim->world, timer, NULL);
}

typedef bool timer_test(rk_sim *sim, rk_strip *columns, uint32_t row);

static void fire_those_due(rk_sim *sim, timer_test *is_due) {
    rk_tick_events *events = &sim->events;
    const rk_tables *tables = rk_world_carriers(sim->world, &events->timers, events->delay);
    events->due.count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        rk_strip *columns = rk_table_strips_of(table, events->delay);
        for (uint32_t row = 0; row < rk_table_count(table); row++) {
            if (is_due(sim, columns, row)) {
                const uint64_t order = *(const uint64_t *)rk_strip_read(&columns[COLUMN_ORDER], row);
                rk_array_push(&events->due, (rk_due_timer){order, rk_table_entity(table, row)});
            }
        }
    }
    sort_timers(events->due.items, events->due.count);
    for (size_t i = 0; i < events->due.count; i++) {
        fire(sim, events->due.items[i].entity);
    }
    rk_hooks_play_commands(sim);
}

static uint64_t hook_awaited(const rk_strip *columns, uint32_t row) {
    return *(const uint64_t *)rk_strip_read(&columns[COLUMN_HOOK], row);
}

static bool has_its_turn(rk_sim *sim, rk_strip *columns, uint32_t row) {
    const uint64_t awaited = hook_awaited(columns, row);
    const rk_bound_hooks *hooks = &sim->hooks.by_kind[RK_HOOK_EVENT];
    for (size_t i = 0; awaited != 0 && i < hooks->count; i++) {
        if (hooks->items[i]->name_hash == awaited) {
            return sim->now % hooks->items[i]->every == 0;
        }
    }
    // One whose hook has left the game is fired at nobody.
    return awaited != 0;
}

/// `target` NULL means the world. A menu that pauses would otherwise wait for ever for what it sends itself.
static float pace_of_target(const rk_world *world, const rk_table *target, uint32_t row) {
    for (uint32_t i = 0; target != NULL && target->has_behaviours && i < target->layout_count; i++) {
        if (rk_type_is_in_real_time(target->layouts[i]->type) && rk_table_has_enabled(target, target->layouts[i])) {
            return 1;
        }
    }
    return target != NULL ? rk_pace_of_row(world, target, row) : rk_pace_of_world(world);
}

static bool runs_out(rk_sim *sim, rk_strip *columns, uint32_t row) {
    const uint64_t order = *(const uint64_t *)rk_strip_read(&columns[COLUMN_ORDER], row);
    if (hook_awaited(columns, row) != 0 || order >> COUNT_BITS == sim->now + 1) {
        return false;
    }
    uint32_t targets_row = 0;
    const rk_table *target =
        rk_world_table_of(sim->world, *(const rk_entity *)rk_strip_read(&columns[COLUMN_TARGET], row), &targets_row);
    if (target == NULL && *rk_strip_read(&columns[COLUMN_IS_FOR_ALL], row) == 0) {
        return true;
    }
    const float step = sim->hooks.tick->dt * pace_of_target(sim->world, target, targets_row);
    if (!(step > 0)) {
        return false;
    }
    float *seconds = (float *)rk_strip_write(&columns[COLUMN_SECONDS], row);
    rk_count_down(seconds, (float *)rk_strip_write(&columns[COLUMN_CARRY], row), step);
    return *seconds == 0;
}

void rk_delays_release_held(rk_sim *sim) {
    fire_those_due(sim, has_its_turn);
}

void rk_delays_advance(rk_sim *sim) {
    fire_those_due(sim, runs_out);
}
