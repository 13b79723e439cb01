#include "sim/events.h"

#include "sim/codes.h"
#include "sim/sim.h"
#include <retick/tick_events.h>

static size_t size_in_queue(const rk_layout *layout) {
    const size_t alignment = _Alignof(rk_letter);
    return sizeof(rk_letter) + ((layout->type->size + alignment - 1) & ~(alignment - 1));
}

bool rk_tick_events_post(rk_sim *sim, rk_letter letter, const void *data, rk_error *err) {
    rk_tick_events *events = &sim->events;
    const rk_type *type = letter.layout->type;
    if (sim->hooks.by_message[letter.layout->index].count == 0) {
        return true;
    }
    if (events->sent_count == RK_MAX_EVENTS_PER_TICK || events->chain_length >= RK_MAX_EVENT_CHAIN) {
        return rk_fail(
            err, RK_CODE_EVENT_FLOOD, (rk_place){0},
            "this %s is dropped, as a tick takes at most %u events, in chains of at most %d; look for hooks that keep "
            "answering each other, or use rk_send_after",
            type->name, RK_MAX_EVENTS_PER_TICK, RK_MAX_EVENT_CHAIN);
    }
    events->sent_count++;
    const size_t at = events->waiting.count;
    events->waiting.count += size_in_queue(letter.layout);
    rk_array_reserve(&events->waiting, events->waiting.count);
    memcpy(events->waiting.items + at, &letter, sizeof letter);
    memcpy(events->waiting.items + at + sizeof letter, data != NULL ? data : letter.layout->defaults, type->size);
    return true;
}

static bool post_errand(rk_world *world, const rk_errand *errand, bool is_for_all, rk_error *err) {
    const rk_layout *layout = rk_registry_find_component(&world->registry, errand->value.type);
    if (layout == NULL || layout->type->purpose != RK_PURPOSE_EVENT) {
        return rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0},
                       "%s is not an event of this world; mark it RK_TICK_EVENT", errand->value.type->name);
    }
    return rk_tick_events_post(world->sim,
                               (rk_letter){.layout = layout, .target = errand->entity, .is_for_all = is_for_all},
                               errand->value.data, err);
}

static bool post_to_one(rk_world *world, const rk_errand *errand, rk_error *err) {
    return post_errand(world, errand, false, err);
}

static bool post_to_all(rk_world *world, const rk_errand *errand, rk_error *err) {
    return post_errand(world, errand, true, err);
}

void rk_outbox_send_(rk_outbox *outbox, rk_entity target, bool is_for_all, rk_value event) {
    rk_outbox_errand(outbox, is_for_all ? post_to_all : post_to_one, &(rk_errand){.entity = target, .value = event}, 0);
}

static void deliver(rk_sim *sim, const rk_letter *letter) {
    const rk_bound_hooks *hooks = &sim->hooks.by_message[letter->layout->index];
    sim->hooks.serial++;
    for (size_t i = 0; i < hooks->count; i++) {
        rk_bound_hook *bound = hooks->items[i];
        if (letter->only_hook != 0 && letter->only_hook != bound->name_hash) {
            continue;
        }
        if (bound->every != 1 && sim->now % bound->every != 0) {
            rk_delays_hold(sim, letter, letter + 1, bound->name_hash);
        } else if (letter->is_for_all) {
            rk_hook_run_on_all(sim, bound, letter + 1);
        } else {
            rk_hook_run_on(sim, bound, letter->target, letter + 1);
        }
        rk_lifecycle_settle(sim);
    }
}

void rk_tick_events_deliver(rk_sim *sim) {
    rk_tick_events *events = &sim->events;
    while (events->waiting.count > 0) {
        const rk_letters letters = events->waiting;
        events->waiting = events->being_delivered;
        events->waiting.count = 0;
        events->being_delivered = letters;
        events->chain_length++;
        for (size_t at = 0; at < letters.count;) {
            const rk_letter *letter = (const rk_letter *)(letters.items + at);
            deliver(sim, letter);
            at += size_in_queue(letter->layout);
        }
    }
    events->chain_length = 0;
}

void rk_tick_events_free(rk_tick_events *events) {
    rk_array_free(&events->waiting);
    rk_array_free(&events->being_delivered);
    rk_array_free(&events->timers.tables);
    rk_array_free(&events->due);
}
