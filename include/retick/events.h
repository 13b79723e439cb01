#pragma once
#include <retick/base.h>

/// The frame side's event bus. Use it on the game thread, except where a function says otherwise. Ticks never see it.
typedef struct rk_events rk_events;
/// One event on its way through the handlers. It lasts for the call of a handler.
typedef struct rk_delivery rk_delivery;

/// For replacing a game's own, as a host does to hear a game from its very start. A bus serves one game at a time. When
/// that ends, so do the subscriptions and completions that were added meanwhile, and the queue is dropped.
RK_API rk_events *rk_events_create(void);
/// Drops the queue, and runs the completions that still wait, as cancelled unless all had finished. NULL is fine.
RK_API void rk_events_destroy(rk_events *events);

/// Declares the struct `type` as an event: `RK_EVENT(door_opened, { int door; });`. Its name is its identity, also
/// between libraries. Its handlers are `void handler(void *user, const door_opened *event, rk_delivery *delivery)`.
#define RK_EVENT(type, ...)                                                                                            \
    typedef struct type __VA_ARGS__ type;                                                                              \
    typedef void type##_handler(void *user, const type *event, rk_delivery *delivery);                                 \
    static inline __attribute__((unused)) void type##_call(rk_any_handler *handler, void *user, const void *event,     \
                                                           rk_delivery *delivery) {                                    \
        ((type##_handler *)handler)(user, event, delivery);                                                            \
    }                                                                                                                  \
    _Static_assert(_Alignof(type) <= _Alignof(max_align_t), "the queue cannot align this event")

/// Names one subscription. A stale or zero one is harmless.
typedef struct rk_subscription {
    uint64_t id;
} rk_subscription;

typedef struct rk_subscription_desc {
    void *user;
    int32_t priority;  ///< Higher runs first. Equal ones run in the order of subscription.
    const void *owner; ///< For `rk_events_drop_owner`. The engine drops a scene when it ends. May be NULL.
} rk_subscription_desc;

/// What the publisher does once every handler has finished.
typedef struct rk_completion {
    void (*done)(void *user, bool cancelled); ///< Runs exactly once, on the game thread.
    void *user;
    const void *owner; ///< Dropping it runs `done` at once, as cancelled. May be NULL.
} rk_completion;

/// `RK_SUBSCRIBE(events, door_opened, on_door, .user = house, .owner = scene)`: the rest fills an
/// `rk_subscription_desc`. An event that is being delivered does not reach the new handler.
#define RK_SUBSCRIBE(events, type, handler, ...)                                                                       \
    rk_events_subscribe((events), RK_EVENT_TYPE(type), type##_call,                                                    \
                        (rk_any_handler *)_Generic((handler), type##_handler *                                         \
                                                   : (handler)),                                                       \
                        &(rk_subscription_desc){.user = NULL, __VA_ARGS__})
/// `RK_PUBLISH(events, door_opened, &event)` runs the handlers now. Returns false if one cancelled the event.
#define RK_PUBLISH(events, type, ...)                                                                                  \
    rk_events_publish((events), RK_EVENT_TYPE(type), RK_EVENT_POINTER(type, __VA_ARGS__), NULL)
/// As RK_PUBLISH, with a pointer to an `rk_completion` after the event. If no handler defers, that runs at once.
#define RK_PUBLISH_THEN(events, type, event, ...)                                                                      \
    rk_events_publish((events), RK_EVENT_TYPE(type), RK_EVENT_POINTER(type, event), (__VA_ARGS__))
/// Any thread. Copies the event, but not what it points to, for delivery in order at the start of the next frame.
#define RK_QUEUE(events, type, ...) rk_events_queue((events), RK_EVENT_TYPE(type), RK_EVENT_POINTER(type, __VA_ARGS__))
/// Whether the event has a handler, for when it is costly to put together.
#define RK_HAS_LISTENERS(events, type) rk_events_has_listeners((events), RK_EVENT_TYPE(type))

/// The handler is not called again, even for an event that is being delivered.
RK_API void rk_events_unsubscribe(rk_events *events, rk_subscription subscription);
/// Ends the subscriptions of `owner`, and cancels its completions and what its handlers have deferred.
RK_API void rk_events_drop_owner(rk_events *events, const void *owner);

/// Keeps the event from later handlers, and tells the publisher.
RK_API void rk_delivery_cancel(rk_delivery *delivery);

/// A handler's promise to finish later. Copy it freely while the game lasts. A finished or zero one is harmless.
typedef struct rk_deferral {
    rk_events *events;
    uint64_t id;
} rk_deferral;

/// Holds the publisher's completion back, but not later handlers. Returns the zero one if there is no completion.
RK_API rk_deferral rk_delivery_defer(rk_delivery *delivery);
/// Any thread. Without `succeeded`, the completion is told of a cancellation. It runs by the frame after the last one.
RK_API void rk_deferral_finish(rk_deferral deferral, bool succeeded);

// What the macros above are made of.

typedef struct rk_event_type {
    const char *name;
    size_t size;
} rk_event_type;

typedef void rk_any_handler(void);
typedef void rk_handler_caller(rk_any_handler *handler, void *user, const void *event, rk_delivery *delivery);

#define RK_EVENT_TYPE(type) ((rk_event_type){#type, sizeof(type)})
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define RK_EVENT_POINTER(type, ...) _Generic((__VA_ARGS__), type * : (__VA_ARGS__), const type * : (__VA_ARGS__))

RK_API rk_subscription rk_events_subscribe(rk_events *events, rk_event_type type, rk_handler_caller *call,
                                           rk_any_handler *handler, const rk_subscription_desc *desc);
RK_API bool rk_events_publish(rk_events *events, rk_event_type type, const void *event,
                              const rk_completion *completion);
RK_API void rk_events_queue(rk_events *events, rk_event_type type, const void *event);
RK_API bool rk_events_has_listeners(const rk_events *events, rk_event_type type);
