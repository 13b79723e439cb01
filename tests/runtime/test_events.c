#include "base/os/thread.h"
#include "runtime/events.h"
#include "support.h"

RK_EVENT(knock, { int door, times; });
RK_EVENT(letter, { char text[41]; });

/// Writes its name to the diary when it hears a knock, and then does what its other fields say.
typedef struct listener {
    char name;
    rk_text *diary;
    rk_events *events;
    bool cancels, defers, queues_again;
    struct listener *removes, *adds;
    int32_t priority;
    rk_subscription subscription;
    rk_deferral deferral;
} listener;

static void enrol(listener *one);

static void hear(void *user, const knock *event, rk_delivery *delivery) {
    listener *self = user;
    rk_text_append_bytes(self->diary, &self->name, 1);
    if (self->cancels) {
        rk_delivery_cancel(delivery);
    }
    if (self->defers) {
        self->deferral = rk_delivery_defer(delivery);
    }
    if (self->queues_again) {
        RK_QUEUE(self->events, knock, event);
    }
    if (self->removes) {
        rk_events_unsubscribe(self->events, self->removes->subscription);
    }
    if (self->adds) {
        enrol(self->adds);
        self->adds = NULL;
    }
}

static void enrol(listener *one) {
    one->subscription = RK_SUBSCRIBE(one->events, knock, hear, .user = one, .priority = one->priority, .owner = one);
}

typedef struct house {
    rk_events *events;
    rk_text diary;
    listener a, b, c, d;
} house;

/// `a`, `b` and `c` listen, in that order.
static void build(house *home) {
    *home = (house){rk_events_create()};
    listener *all[] = {&home->a, &home->b, &home->c, &home->d};
    for (size_t i = 0; i < RK_COUNT(all); i++) {
        *all[i] = (listener){(char)('a' + i), &home->diary, home->events};
        if (all[i] != &home->d) {
            enrol(all[i]);
        }
    }
}

static void leave(house *home, const char *expected) {
    rk_events_destroy(home->events);
    assert_string_equal(rk_text_string(&home->diary), expected);
    rk_array_free(&home->diary);
}

static bool knock_on(house *home) {
    rk_text_append(&home->diary, "|");
    return RK_PUBLISH(home->events, knock, &(knock){1, 2});
}

static void handlers_run_by_priority_until_one_cancels(void **state) {
    (void)state;
    house home;
    build(&home);
    home.d.priority = 1;
    enrol(&home.d);
    assert_true(knock_on(&home));
    home.a.cancels = true;
    assert_false(knock_on(&home));
    rk_events_drop_owner(home.events, &home.a);
    rk_events_drop_owner(home.events, NULL);
    rk_events_unsubscribe(home.events, home.a.subscription);
    assert_true(knock_on(&home));
    assert_true(RK_HAS_LISTENERS(home.events, knock) && !RK_HAS_LISTENERS(home.events, letter));
    leave(&home, "|dabc|da|dbc");
}

static void handlers_come_and_go_during_a_delivery(void **state) {
    (void)state;
    for (int32_t priority = -1; priority <= 1; priority += 2) {
        house home;
        build(&home);
        home.a.removes = &home.a;
        home.b.adds = &home.d;
        home.d.priority = priority;
        knock_on(&home);
        home.b.removes = &home.c;
        knock_on(&home);
        leave(&home, priority > 0 ? "|abc|db" : "|abc|bd");
    }
}

static void what_a_handler_queues_waits_for_the_next_delivery(void **state) {
    (void)state;
    house home;
    build(&home);
    home.a.queues_again = true;
    RK_QUEUE(home.events, knock, &(knock){0});
    assert_int_equal(home.diary.count, 0);
    rk_events_deliver(home.events);
    assert_string_equal(home.diary.items, "abc");
    rk_events_deliver(home.events);
    leave(&home, "abcabc");
}

static void note_end(void *diary, bool cancelled) {
    rk_text_append(diary, cancelled ? "!" : ".");
}

static void knock_then_note(house *home) {
    RK_PUBLISH_THEN(home->events, knock, &(knock){0}, &(rk_completion){note_end, &home->diary, home});
}

static void finish_deferral(void *one) {
    rk_deferral_finish(((listener *)one)->deferral, true);
}

static void a_completion_waits_for_every_deferral(void **state) {
    (void)state;
    house home;
    build(&home);
    knock_then_note(&home);
    home.a.defers = true;
    home.c.defers = true;
    knock_then_note(&home);
    finish_deferral(&home.a);
    finish_deferral(&home.a);
    rk_events_deliver(home.events);
    rk_thread_join(rk_thread_start("saver", finish_deferral, &home.c));
    assert_string_equal(home.diary.items, "abc.abc");
    rk_events_deliver(home.events);
    assert_string_equal(home.diary.items, "abc.abc.");
    leave(&home, "abc.abc.");
}

static void a_completion_runs_once_however_it_is_cancelled(void **state) {
    (void)state;
    house home;
    build(&home);
    home.a.defers = true;
    home.b.defers = true;
    knock_then_note(&home);
    rk_deferral_finish(home.a.deferral, false);
    finish_deferral(&home.b);
    rk_events_deliver(home.events);

    knock_then_note(&home);
    rk_events_drop_owner(home.events, &home);
    finish_deferral(&home.a);

    knock_then_note(&home);
    finish_deferral(&home.b);
    rk_events_drop_owner(home.events, &home.a);
    rk_events_deliver(home.events);

    knock_then_note(&home);
    leave(&home, "abc!abc!abc!bc!");
}

enum { KNOCKS = 2000 };

static void knock_many_times(void *events) {
    for (int i = 0; i < KNOCKS; i++) {
        RK_QUEUE(events, letter, &(letter){"of another size"});
        RK_QUEUE(events, knock, &(knock){.times = i});
    }
}

static void count_in_order(void *user, const knock *event, rk_delivery *delivery) {
    (void)delivery;
    int *count = user;
    assert_int_equal(event->times, *count);
    ++*count;
}

static void events_from_another_thread_arrive_in_order(void **state) {
    (void)state;
    rk_events *events = rk_events_create();
    int count = 0;
    RK_SUBSCRIBE(events, knock, count_in_order, .user = &count);
    rk_thread *visitor = rk_thread_start("visitor", knock_many_times, events);
    while (count < KNOCKS) {
        rk_events_deliver(events);
        rk_thread_yield();
    }
    rk_thread_join(visitor);
    rk_events_destroy(events);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handlers_run_by_priority_until_one_cancels),
        cmocka_unit_test(handlers_come_and_go_during_a_delivery),
        cmocka_unit_test(what_a_handler_queues_waits_for_the_next_delivery),
        cmocka_unit_test(a_completion_waits_for_every_deferral),
        cmocka_unit_test(a_completion_runs_once_however_it_is_cancelled),
        cmocka_unit_test(events_from_another_thread_arrive_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
