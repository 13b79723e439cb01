#include "runtime/events.h"

#include "base/array.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/os/thread.h"
#include <stdatomic.h>
#include <stdio.h>

typedef struct subscriber {
    uint64_t id;
    rk_handler_caller *call;
    rk_any_handler *handler;
    rk_subscription_desc desc;
} subscriber;

/// The subscribers of one type, in the order in which they run.
typedef struct channel {
    char *name;
    size_t event_size;
    RK_ARRAY(subscriber) subscribers;
} channel;

/// An event whose publisher waits for its completion.
typedef struct flow {
    uint64_t id;
    rk_completion completion;
    uint32_t unfinished; ///< Deferrals, and one more until every handler has run.
    bool is_cancelled;
} flow;

typedef struct promise {
    uint64_t id, flow_id;
    const void *owner;
} promise;

/// The queue is made of these: a header, then as many as the event fills.
typedef union queue_unit {
    struct {
        uint64_t name_hash;
        size_t size;
    } header;
    max_align_t alignment;
} queue_unit;

typedef RK_ARRAY(queue_unit) event_queue;

struct rk_events {
    atomic_bool is_attached;
    const rk_tasks *tasks; ///< NULL outside a game, where threads are not checked.
    uint64_t first_games_id;
    RK_ARRAY(channel) channels;
    rk_map by_name_hash;
    uint64_t last_id;
    event_queue spare_queue;

    rk_mutex *mutex; ///< For the rest, which other threads reach.
    event_queue queue;
    RK_ARRAY(flow) flows;
    RK_ARRAY(promise) promises;
};

struct rk_delivery {
    rk_events *events;
    uint64_t flow_id;  ///< 0 without a completion.
    const void *owner; ///< Of the handler that is running.
    bool is_cancelled;
};

rk_events *rk_events_create(void) {
    rk_events *events = RK_NEW(rk_events, 1);
    events->mutex = rk_mutex_create();
    return events;
}

static void check_size(const channel *listeners, size_t size) {
    if (listeners->subscribers.count > 0 && listeners->event_size != size) {
        char reason[256];
        snprintf(reason, sizeof reason, "two events are named '%s', of %zu and %zu bytes; rename one", listeners->name,
                 listeners->event_size, size);
        rk_abort(__FILE__, __LINE__, reason);
    }
}

static size_t position_after(const channel *listeners, const subscriber *other) {
    size_t low = 0;
    size_t high = listeners->subscribers.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const subscriber *there = &listeners->subscribers.items[middle];
        if (there->desc.priority == other->desc.priority ? there->id <= other->id
                                                         : there->desc.priority > other->desc.priority) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

rk_subscription rk_events_subscribe(rk_events *events, rk_event_type type, rk_handler_caller *call,
                                    rk_any_handler *handler, const rk_subscription_desc *desc) {
    RK_CHECK_GAME_THREAD(events->tasks);
    const uint64_t name_hash = rk_hash_name(type.name);
    uint64_t index = events->channels.count;
    if (!rk_map_get(&events->by_name_hash, name_hash, &index)) {
        rk_map_put(&events->by_name_hash, name_hash, index);
        rk_array_push(&events->channels, (channel){.name = rk_copy_string(type.name)});
    }
    channel *listeners = &events->channels.items[index];
    check_size(listeners, type.size);
    listeners->event_size = type.size;
    const subscriber added = {++events->last_id, call, handler, *desc};
    const size_t position = position_after(listeners, &added);
    rk_array_insert(&listeners->subscribers, position, added);
    return (rk_subscription){added.id};
}

/// Removes the subscriber with that id, and those of that owner unless it is NULL.
static void remove_subscribers(rk_events *events, uint64_t id, const void *owner) {
    for (size_t i = 0; i < events->channels.count; i++) {
        channel *listeners = &events->channels.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < listeners->subscribers.count; j++) {
            const subscriber *one = &listeners->subscribers.items[j];
            if (one->id != id && (!owner || one->desc.owner != owner)) {
                listeners->subscribers.items[kept++] = *one;
            }
        }
        listeners->subscribers.count = kept;
    }
}

void rk_events_unsubscribe(rk_events *events, rk_subscription subscription) {
    RK_CHECK_GAME_THREAD(events->tasks);
    remove_subscribers(events, subscription.id, NULL);
}

bool rk_events_has_listeners(const rk_events *events, rk_event_type type) {
    RK_CHECK_GAME_THREAD(events->tasks);
    uint64_t index = 0;
    return rk_map_get(&events->by_name_hash, rk_hash_name(type.name), &index) &&
           events->channels.items[index].subscribers.count > 0;
}

static void run_handlers(rk_delivery *delivery, uint64_t name_hash, const void *event, size_t size) {
    rk_events *events = delivery->events;
    uint64_t index = 0;
    if (!rk_map_get(&events->by_name_hash, name_hash, &index)) {
        return;
    }
    check_size(&events->channels.items[index], size);
    const uint64_t newest = events->last_id;
    size_t position = 0;
    while (!delivery->is_cancelled && position < events->channels.items[index].subscribers.count) {
        const subscriber one = events->channels.items[index].subscribers.items[position];
        if (one.id <= newest) {
            delivery->owner = one.desc.owner;
            one.call(one.handler, one.desc.user, event, delivery);
        }
        // The handler may have changed the subscribers, and moved the channels.
        const channel *now = &events->channels.items[index];
        const bool is_in_place = position < now->subscribers.count && now->subscribers.items[position].id == one.id;
        position = is_in_place ? position + 1 : position_after(now, &one);
    }
}

/// Needs the lock, as does the next.
static flow *find_flow(const rk_events *events, uint64_t id) {
    for (size_t i = 0; i < events->flows.count; i++) {
        if (events->flows.items[i].id == id) {
            return &events->flows.items[i];
        }
    }
    return NULL;
}

static void finish_part(rk_events *events, uint64_t flow_id, bool succeeded) {
    flow *whole = find_flow(events, flow_id);
    if (whole) {
        whole->unfinished--;
        whole->is_cancelled |= !succeeded;
    }
}

/// Which flows to complete. With an `owner`, only its own, and as cancelled.
typedef struct flow_choice {
    uint64_t first_id, last_id;
    const void *owner;
    bool takes_unfinished;
} flow_choice;

static bool take_flow(rk_events *events, const flow_choice *choice, flow *taken) {
    bool found = false;
    rk_mutex_lock(events->mutex);
    for (size_t i = 0; i < events->flows.count && !found; i++) {
        *taken = events->flows.items[i];
        found = taken->id >= choice->first_id && taken->id <= choice->last_id &&
                (!choice->owner || taken->completion.owner == choice->owner) &&
                (choice->takes_unfinished || taken->unfinished == 0);
        if (found) {
            rk_array_remove(&events->flows, i, 1);
        }
    }
    rk_mutex_unlock(events->mutex);
    return found;
}

static void complete_flows(rk_events *events, flow_choice choice) {
    for (flow taken; take_flow(events, &choice, &taken);) {
        taken.completion.done(taken.completion.user, taken.is_cancelled || taken.unfinished > 0 || choice.owner);
    }
}

bool rk_events_publish(rk_events *events, rk_event_type type, const void *event, const rk_completion *completion) {
    RK_CHECK_GAME_THREAD(events->tasks);
    const uint64_t flow_id = completion && completion->done ? ++events->last_id : 0;
    if (flow_id != 0) {
        rk_mutex_lock(events->mutex);
        rk_array_push(&events->flows, (flow){.id = flow_id, .completion = *completion, .unfinished = 1});
        rk_mutex_unlock(events->mutex);
    }
    rk_delivery delivery = {.events = events, .flow_id = flow_id};
    run_handlers(&delivery, rk_hash_name(type.name), event, type.size);
    if (flow_id != 0) {
        rk_mutex_lock(events->mutex);
        finish_part(events, flow_id, !delivery.is_cancelled);
        rk_mutex_unlock(events->mutex);
        complete_flows(events, (flow_choice){.first_id = flow_id, .last_id = flow_id});
    }
    return !delivery.is_cancelled;
}

void rk_delivery_cancel(rk_delivery *delivery) {
    delivery->is_cancelled = true;
}

rk_deferral rk_delivery_defer(rk_delivery *delivery) {
    rk_events *events = delivery->events;
    rk_deferral deferral = {0};
    rk_mutex_lock(events->mutex);
    flow *whole = find_flow(events, delivery->flow_id);
    if (whole) {
        whole->unfinished++;
        deferral = (rk_deferral){events, ++events->last_id};
        rk_array_push(&events->promises, (promise){deferral.id, whole->id, delivery->owner});
    }
    rk_mutex_unlock(events->mutex);
    return deferral;
}

/// Ends the promise with that id, and those of that owner unless it is NULL.
static void end_promises(rk_events *events, uint64_t id, const void *owner, bool succeeded) {
    rk_mutex_lock(events->mutex);
    for (size_t i = events->promises.count; i-- > 0;) {
        const promise one = events->promises.items[i];
        if (one.id == id || (owner && one.owner == owner)) {
            rk_array_remove(&events->promises, i, 1);
            finish_part(events, one.flow_id, succeeded);
        }
    }
    rk_mutex_unlock(events->mutex);
}

void rk_deferral_finish(rk_deferral deferral, bool succeeded) {
    if (deferral.events) {
        end_promises(deferral.events, deferral.id, NULL, succeeded);
    }
}

void rk_events_drop_owner(rk_events *events, const void *owner) {
    RK_CHECK_GAME_THREAD(events->tasks);
    if (owner) {
        remove_subscribers(events, 0, owner);
        complete_flows(events, (flow_choice){.last_id = UINT64_MAX, .owner = owner, .takes_unfinished = true});
        // Again, for what those completions subscribed.
        remove_subscribers(events, 0, owner);
        end_promises(events, 0, owner, false);
    }
}

static size_t units_for(size_t event_size) {
    return 1 + (event_size + sizeof(queue_unit) - 1) / sizeof(queue_unit);
}

void rk_events_queue(rk_events *events, rk_event_type type, const void *event) {
    const uint64_t name_hash = rk_hash_name(type.name);
    const size_t units = units_for(type.size);
    rk_mutex_lock(events->mutex);
    rk_array_reserve(&events->queue, events->queue.count + units);
    queue_unit *first = &events->queue.items[events->queue.count];
    *first = (queue_unit){.header = {name_hash, type.size}};
    memcpy(first + 1, event, type.size);
    events->queue.count += units;
    rk_mutex_unlock(events->mutex);
}

void rk_events_deliver(rk_events *events) {
    RK_CHECK_GAME_THREAD(events->tasks);
    rk_mutex_lock(events->mutex);
    const event_queue due = events->queue;
    events->queue = events->spare_queue;
    rk_mutex_unlock(events->mutex);
    events->spare_queue = (event_queue){0};
    for (size_t at = 0; at < due.count; at += units_for(due.items[at].header.size)) {
        const queue_unit *first = &due.items[at];
        run_handlers(&(rk_delivery){.events = events}, first->header.name_hash, first + 1, first->header.size);
    }
    rk_array_free(&events->spare_queue);
    events->spare_queue = (event_queue){.items = due.items, .capacity = due.capacity};
    complete_flows(events, (flow_choice){.last_id = events->last_id});
}

bool rk_events_attach(rk_events *events, const rk_tasks *tasks) {
    if (atomic_exchange(&events->is_attached, true)) {
        return false;
    }
    events->tasks = tasks;
    events->first_games_id = events->last_id + 1;
    return true;
}

void rk_events_end_completions(rk_events *events) {
    complete_flows(events,
                   (flow_choice){.first_id = events->first_games_id, .last_id = UINT64_MAX, .takes_unfinished = true});
}

void rk_events_detach(rk_events *events) {
    events->tasks = NULL;
    rk_events_end_completions(events);
    for (size_t i = 0; i < events->channels.count; i++) {
        channel *listeners = &events->channels.items[i];
        for (size_t j = listeners->subscribers.count; j-- > 0;) {
            if (listeners->subscribers.items[j].id >= events->first_games_id) {
                rk_array_remove(&listeners->subscribers, j, 1);
            }
        }
    }
    rk_mutex_lock(events->mutex);
    events->queue.count = 0;
    // They are in the order of their ids.
    while (events->promises.count > 0 &&
           events->promises.items[events->promises.count - 1].id >= events->first_games_id) {
        events->promises.count--;
    }
    rk_mutex_unlock(events->mutex);
    atomic_store(&events->is_attached, false);
}

void rk_events_destroy(rk_events *events) {
    if (!events) {
        return;
    }
    complete_flows(events, (flow_choice){.last_id = UINT64_MAX, .takes_unfinished = true});
    for (size_t i = 0; i < events->channels.count; i++) {
        free(events->channels.items[i].name);
        rk_array_free(&events->channels.items[i].subscribers);
    }
    rk_array_free(&events->channels);
    rk_map_free(&events->by_name_hash);
    rk_array_free(&events->spare_queue);
    rk_array_free(&events->queue);
    rk_array_free(&events->flows);
    rk_array_free(&events->promises);
    rk_mutex_destroy(events->mutex);
    free(events);
}
