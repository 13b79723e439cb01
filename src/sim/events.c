#include "sim/events.h"

#include "sim/codes.h"
#include "sim/sim.h"
#include <retick/tick_events.h>

/// How many events have their targets fetched from memory together.
enum { BATCH = 32 };

/// What stands before an event's struct in the queue: a letter, made small so that many stay in the cache.
typedef struct envelope {
    _Alignas(16) rk_entity target;
    uint32_t layout;         ///< Its index.
    uint32_t only_hook : 31; ///< Counts the event's hooks from 1. 0 means all of them.
    uint32_t is_for_all : 1;
} envelope;

RK_INLINE size_t size_in_queue(const rk_layout *layout) {
    const size_t alignment = _Alignof(envelope);
    return sizeof(envelope) + ((layout->type->size + alignment - 1) & ~(alignment - 1));
}

/// Past the last if there is no hook with that hash.
static uint32_t number_of_hook(const rk_bound_hooks *hooks, uint64_t name_hash) {
    uint32_t index = 0;
    while (index < hooks->count && hooks->items[index]->name_hash != name_hash) {
        index++;
    }
    return index + 1;
}

RK_INLINE bool post(rk_sim *sim, const rk_letter *letter, const void *data, rk_error *err) {
    rk_tick_events *events = &sim->events;
    const rk_type *type = letter->layout->type;
    const rk_bound_hooks *hooks = &sim->hooks.by_message[letter->layout->index];
    if (hooks->count == 0) {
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
    events->waiting.count += size_in_queue(letter->layout);
    rk_array_reserve(&events->waiting, events->waiting.count);
    envelope *queued = (envelope *)(events->waiting.items + at);
    rk_prefetch_after(queued);
    *queued = (envelope){letter->target, letter->layout->index,
                         (letter->only_hook != 0 ? number_of_hook(hooks, letter->only_hook) : 0) & INT32_MAX,
                         letter->is_for_all};
    rk_copy_row((uint8_t *)(queued + 1), data != NULL ? data : letter->layout->defaults, type->size);
    return true;
}

bool rk_tick_events_post(rk_sim *sim, const rk_letter *letter, const void *data, rk_error *err) {
    return post(sim, letter, data, err);
}

RK_INLINE bool post_errand(rk_world *world, const rk_errand *errand, bool is_for_all, rk_error *err) {
    const rk_layout *layout = rk_registry_find_component(&world->registry, errand->value.type);
    if (layout == NULL || layout->type->purpose != RK_PURPOSE_EVENT) {
        return rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0},
                       "%s is not an event of this world; mark it RK_TICK_EVENT", errand->value.type->name);
    }
    return post(world->sim, &(rk_letter){.layout = layout, .target = errand->entity, .is_for_all = is_for_all},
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

static void deliver(rk_sim *sim, const envelope *queued) {
    const rk_bound_hooks *hooks = &sim->hooks.by_message[queued->layout];
    sim->hooks.serial++;
    for (size_t i = 0; i < hooks->count; i++) {
        rk_bound_hook *bound = hooks->items[i];
        if (queued->only_hook != 0 && queued->only_hook != i + 1) {
            continue;
        }
        if (bound->every != 1 && sim->now % bound->every != 0) {
            const rk_letter letter = {&sim->world->registry.layouts[queued->layout], queued->target,
                                      .is_for_all = queued->is_for_all};
            rk_delays_hold(sim, &letter, queued + 1, bound->name_hash);
        } else if (queued->is_for_all) {
            rk_hook_run_on_all(sim, bound, queued + 1);
        } else {
            rk_hook_run_on(sim, bound, queued->target, queued + 1);
        }
        if (sim->hooks.is_unsettled) {
            rk_lifecycle_settle(sim);
        }
    }
}

/// Events of one type that follow each other in the queue.
typedef struct batch {
    const envelope *events[BATCH];
    size_t count;
} batch;

/// Takes a batch from `next` on, and returns where it ends. Its targets' slots are then on their way to the cache.
static const uint8_t *take_batch(const rk_sim *sim, const uint8_t *next, const uint8_t *end, batch *taken) {
    const rk_strip slots = sim->world->state->store.slots;
    const uint32_t layout = next < end ? ((const envelope *)next)->layout : 0;
    const size_t size = size_in_queue(&sim->world->registry.layouts[layout]);
    size_t count = 0;
    for (; count < BATCH && next < end && ((const envelope *)next)->layout == layout; next += size) {
        const envelope *queued = (const envelope *)next;
        rk_prefetch_after(queued);
        if (queued->target.index < slots.count) {
            __builtin_prefetch(rk_strip_read(&slots, queued->target.index));
        }
        taken->events[count++] = queued;
    }
    taken->count = count;
    return next;
}

/// The first column that a hook takes of that table, or NULL.
static const rk_strip *first_column_taken(const rk_bound_hook *bound, const rk_table *table) {
    for (uint32_t i = 0; i < bound->hook->parameter_count; i++) {
        const rk_layout *layout = bound->layouts[i];
        if (bound->hook->parameters[i].kind == RK_PARAMETER_COMPONENT && layout->column_count > 0 &&
            rk_table_has(table, layout)) {
            return rk_table_strips_of(table, layout);
        }
    }
    return NULL;
}

static void fetch_rows(const rk_sim *sim, const batch *taken) {
    const rk_store *store = &sim->world->state->store;
    const rk_bound_hook *bound = sim->hooks.by_message[taken->events[0]->layout].items[0];
    uint32_t table = RK_NO_TABLE;
    const rk_strip *column = NULL;
    for (size_t i = 0; i < taken->count; i++) {
        const rk_slot *slot = rk_store_find(store, taken->events[i]->target);
        if (slot != NULL && slot->table != table) {
            table = slot->table;
            column = first_column_taken(bound, store->tables.items[table]);
        }
        if (slot != NULL && column != NULL) {
            __builtin_prefetch(rk_strip_read(column, slot->row));
        }
    }
}

/// Targets come in no order, so in a large world each would wait for memory in its turn. They are fetched ahead.
static void deliver_all(rk_sim *sim, const uint8_t *next, const uint8_t *end) {
    batch batches[2];
    next = take_batch(sim, next, end, &batches[0]);
    for (size_t turn = 0; batches[turn].count > 0; turn ^= 1) {
        const batch *due = &batches[turn];
        if (due->count > 1) {
            fetch_rows(sim, due);
        }
        next = take_batch(sim, next, end, &batches[turn ^ 1]);
        for (size_t i = 0; i < due->count; i++) {
            deliver(sim, due->events[i]);
        }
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
        deliver_all(sim, letters.items, letters.items + letters.count);
    }
    events->chain_length = 0;
}

void rk_tick_events_free(rk_tick_events *events) {
    rk_array_free(&events->waiting);
    rk_array_free(&events->being_delivered);
    rk_array_free(&events->timers.tables);
    rk_array_free(&events->due);
}
