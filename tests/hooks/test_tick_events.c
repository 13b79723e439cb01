#include "stage.h"

static void two_bullets_that_hit_at_once_both_count_in_the_order_of_sending(void **state) {
    stage *on = *state;
    const rk_entity victim = SPAWN(on, RK_VALUE(Health));
    SPAWN(on, RK_VALUE(Bullet, .target = victim, .damage = 3));
    SPAWN(on, RK_VALUE(Bullet, .target = victim, .damage = 2));

    stage_do(on, (Doer){DEED_HIT, victim, .amount = 1}, NULL);

    assert_int_equal(READ(on, victim, Health).left, 4);
    assert_int_equal(READ(on, victim, Health).hits, 321);
}

static void an_entity_dies_once_however_many_hit_it(void **state) {
    stage *on = *state;
    const rk_entity victim = SPAWN(on, RK_VALUE(Health));
    for (int i = 0; i < 3; i++) {
        SPAWN(on, RK_VALUE(Bullet, .target = victim, .damage = 10));
    }

    stage_run(on, 1);

    assert_int_equal(stage_tally(on).deaths, 1);
    assert_int_equal(rk_world_count(on->world), 0);
}

static void a_disabled_component_handles_nothing(void **state) {
    stage *on = *state;
    const rk_entity victim = SPAWN(on, RK_VALUE(Health));
    assert_true(rk_world_set_enabled(on->world, victim, RK_TYPE(Health), false, NULL));

    stage_do(on, (Doer){DEED_HIT, victim, .amount = 1}, NULL);

    assert_int_equal(READ(on, victim, Health).left, 10);
}

static void a_broadcast_reaches_each_entity_that_listens_and_a_hook_without_one_once(void **state) {
    stage *on = *state;
    SPAWN(on, RK_VALUE(Diarist, .number = 1));
    SPAWN(on, RK_VALUE(Diarist, .number = 2), RK_VALUE(Shield));
    SPAWN(on, RK_VALUE(Diarist, .number = 3));
    stage_run(on, 1);

    assert_string_equal(stage_do(on, (Doer){DEED_ALARM}, NULL), "alarm 1;alarm 3;");
    assert_int_equal(stage_tally(on).alarms, 1);
}

static void answers_come_in_the_same_tick_but_not_for_ever(void **state) {
    stage *on = *state;
    assert_string_equal(stage_do(on, (Doer){DEED_ECHO, .amount = 50}, NULL), "");
    assert_int_equal(stage_tally(on).echoes, 50);

    assert_contains(stage_do(on, (Doer){DEED_ECHO, .amount = INT32_MAX}, NULL), "this Echo is dropped");
    stage_run(on, 1);
    assert_int_equal(stage_tally(on).echoes, 50 + RK_MAX_EVENT_CHAIN);
}

static void a_hook_that_skips_ticks_sees_every_event_since_its_last_turn(void **state) {
    stage *on = *state;
    const rk_entity clerk = SPAWN(on, RK_VALUE(Ledger));
    stage_run(on, 1);
    for (int32_t damage = 1; damage <= 3; damage++) {
        stage_do(on, (Doer){DEED_HIT, clerk, .amount = damage}, NULL);
    }
    assert_int_equal(READ(on, clerk, Ledger).total, 0);

    stage_do(on, (Doer){DEED_HIT, clerk, .amount = 4}, NULL);

    const Ledger ledger = READ(on, clerk, Ledger);
    assert_int_equal(ledger.total, 1234);
    assert_int_not_equal(ledger.draws[0], ledger.draws[1]);
}

static void timers_run_out_after_their_seconds_in_the_order_of_starting(void **state) {
    stage *on = *state;
    const rk_entity victim = SPAWN(on, RK_VALUE(Health, .left = 100));
    rk_entity doers[4];
    for (int32_t i = 0; i < 4; i++) {
        doers[i] = SPAWN(on, RK_VALUE(Doer, .deed = DEED_HIT_LATER, .target = victim, .amount = i + 1));
    }
    stage_run(on, 1);
    stage_do(on, (Doer){DEED_DESPAWN, READ(on, doers[0], Doer).made}, NULL);

    stage_run(on, 30);
    assert_int_equal(READ(on, victim, Health).hits, 0);
    stage_run(on, 1);
    assert_int_equal(READ(on, victim, Health).hits, 234);
}

static void a_timer_goes_with_its_target(void **state) {
    stage *on = *state;
    const rk_entity victim = SPAWN(on, RK_VALUE(Health));
    rk_entity timer;
    stage_do(on, (Doer){DEED_HIT_LATER, victim}, &timer);
    assert_true(rk_world_is_alive(on->world, timer));

    stage_do(on, (Doer){DEED_DESPAWN, victim}, NULL);

    assert_false(rk_world_is_alive(on->world, timer));
}

static void a_lookup_shows_the_start_of_the_systems_on_any_number_of_threads(void **state) {
    stage *on = *state;
    stage_stop(on);
    stage_start(on, (rk_sim_desc){.thread_count = 3, .always_parallel = true, .chunk_rows = 256});
    rk_entity entities[1500];
    for (uint32_t i = 0; i < RK_COUNT(entities); i++) {
        entities[i] =
            SPAWN(on, RK_VALUE(Age, .ticks = i), RK_VALUE(Watcher), RK_VALUE(rk_transform, .position = {(float)i, 0}));
    }
    for (size_t i = 0; i < RK_COUNT(entities); i++) {
        assert_true(rk_world_set(on->world, entities[i], RK_VALUE(Watcher, .target = entities[1499 - i]), NULL));
    }
    assert_true(rk_world_despawn(on->world, entities[1499], NULL));

    stage_run(on, 10);

    assert_false(READ(on, entities[0], Watcher).sees);
    assert_float_equal(READ(on, entities[0], Watcher).x, -1, 0);
    for (uint32_t i = 1; i < 1499; i++) {
        const Watcher watcher = READ(on, entities[i], Watcher);
        assert_true(watcher.sees);
        assert_int_equal(watcher.age, 1499 - i + 9);
        assert_float_equal(watcher.x, (float)(1499 - i), 0);
    }
}

static void events_cannot_be_sent_from_outside_a_tick(void **state) {
    stage *on = *state;
    rk_broadcast(rk_world_commands(on->world), RK_VALUE(Alarm));
    rk_error err;

    assert_false(rk_world_flush(on->world, &err));
    assert_contains(err.message, "for ticks alone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_STAGE(two_bullets_that_hit_at_once_both_count_in_the_order_of_sending),
        TEST_ON_STAGE(an_entity_dies_once_however_many_hit_it),
        TEST_ON_STAGE(a_disabled_component_handles_nothing),
        TEST_ON_STAGE(a_broadcast_reaches_each_entity_that_listens_and_a_hook_without_one_once),
        TEST_ON_STAGE(answers_come_in_the_same_tick_but_not_for_ever),
        TEST_ON_STAGE(a_hook_that_skips_ticks_sees_every_event_since_its_last_turn),
        TEST_ON_STAGE(timers_run_out_after_their_seconds_in_the_order_of_starting),
        TEST_ON_STAGE(a_timer_goes_with_its_target),
        TEST_ON_STAGE(a_lookup_shows_the_start_of_the_systems_on_any_number_of_threads),
        TEST_ON_STAGE(events_cannot_be_sent_from_outside_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
