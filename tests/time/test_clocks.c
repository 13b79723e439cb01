#include "timed_game.h"

static void a_cooldown_lasts_the_nearest_whole_number_of_ticks(void **state) {
    timed_game *game = *state;
    const float lengths[] = {0.5f, 0.1f, 0.333f, 1.004f, 120};
    rk_entity guns[RK_COUNT(lengths)];
    for (size_t i = 0; i < RK_COUNT(lengths); i++) {
        guns[i] = SPAWN(game, RK_VALUE(Gun, .seconds = lengths[i]));
    }
    timed_run(game, 121);
    for (size_t i = 0; i < RK_COUNT(lengths); i++) {
        const Gun gun = GET(game, guns[i], Gun);
        assert_true(gun.shots > 1);
        assert_int_equal(gun.last_shot, (gun.shots - 1) * timed_ticks(game, lengths[i]));
    }
}

static void a_cooldown_tells_its_progress_and_ends_on_zero(void **state) {
    timed_game *game = *state;
    Fuse fuse = {0};
    assert_true(rk_cooldown_is_ready(&fuse.burning) && rk_cooldown_progress(&fuse.burning) == 1);
    rk_cooldown_start(&fuse.burning, 1);
    assert_true(rk_cooldown_progress(&fuse.burning) == 0 && !rk_cooldown_try(&fuse.burning, 9));
    const rk_entity entity = SPAWN(game, RK_VALUE_OF(Fuse, fuse));
    const rk_entity endless = SPAWN(game, RK_VALUE(Fuse, .burning = {RK_FOREVER, RK_FOREVER}));

    timed_run(game, 0.25);
    assert_float_equal(rk_cooldown_progress(&GET(game, entity, Fuse).burning), 0.25f, 1e-6f);
    timed_run(game, 0.75);
    assert_true(GET(game, entity, Fuse).burning.left == 0);
    assert_true(GET(game, endless, Fuse).burning.left == RK_FOREVER);
    assert_true(rk_cooldown_progress(&GET(game, endless, Fuse).burning) == 0);
}

static void a_stopwatch_does_not_drift_or_stall_after_a_day(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Walker, .lived = {86400}));
    timed_run(game, 100);
    assert_true(GET(game, entity, Walker).lived.seconds == 86500);
    assert_true(ROUND(game).played.seconds == 100);
}

static void clocks_run_wherever_they_lie_but_not_in_static_data_or_unused_items(void **state) {
    timed_game *game = *state;
    const Slot slot = {.cooldown = {2, 2}};
    const rk_entity entity =
        SPAWN(game, RK_VALUE(Belt, .hand = slot, .slots = {{0}, slot}, .spares = {{slot}, 1}), RK_VALUE(Label));
    timed_run(game, 0.5);
    const Belt belt = GET(game, entity, Belt);
    const Slot running[] = {belt.hand, belt.slots[1], belt.spares.items[0]};
    for (size_t i = 0; i < RK_COUNT(running); i++) {
        assert_float_equal(running[i].cooldown.left, 1.5f, 1e-6f);
        assert_true(running[i].held.seconds == 0.5f && running[i].charges == 0);
    }
    assert_true(belt.slots[0].cooldown.left == 0 && belt.spares.items[1].held.seconds == 0);
    assert_true(GET(game, entity, Label).age.seconds == 0);
}

static void clocks_stand_still_while_inactive_or_disabled(void **state) {
    timed_game *game = *state;
    const rk_entity inactive = SPAWN(game, RK_VALUE(Belt), RK_VALUE(rk_inactive));
    const rk_value disabled_belt = {&RK_TYPE(Belt)->badges[RK_BADGE_DISABLED]};
    const rk_entity disabled = SPAWN(game, RK_VALUE(Belt), RK_VALUE(Walker), disabled_belt);
    timed_run(game, 0.5);
    assert_true(rk_world_remove(game->world, inactive, RK_TYPE(rk_inactive), NULL));
    timed_run(game, 0.25);
    assert_true(GET(game, inactive, Belt).hand.held.seconds == 0.25f);
    assert_true(GET(game, disabled, Belt).hand.held.seconds == 0 && GET(game, disabled, Walker).lived.seconds == 0.75f);
}

static void only_pages_with_a_running_clock_are_written(void **state) {
    timed_game *game = *state;
    for (int i = 0; i < 1000; i++) {
        SPAWN(game, RK_VALUE(Fuse, .burning.left = i == 600 ? 0.25f : 0));
    }
    assert_int_equal(timed_pages_written_by_a_tick(game, RK_TYPE(Fuse)), 2);
    timed_run(game, 0.25);
    assert_int_equal(timed_pages_written_by_a_tick(game, RK_TYPE(Fuse)), 0);
}

static void clocks_roll_back(void **state) {
    timed_game *game = *state;
    SPAWN(game, RK_VALUE(Gun, .seconds = 0.07f), RK_VALUE(Belt, .spares = {{{.cooldown = {0.3f}}}, 2}));
    timed_check_rollback(game, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(a_cooldown_lasts_the_nearest_whole_number_of_ticks),
        TEST_AT_EACH_RATE(a_cooldown_tells_its_progress_and_ends_on_zero),
        TEST_AT_EACH_RATE(a_stopwatch_does_not_drift_or_stall_after_a_day),
        TEST_AT_EACH_RATE(clocks_run_wherever_they_lie_but_not_in_static_data_or_unused_items),
        TEST_AT_EACH_RATE(clocks_stand_still_while_inactive_or_disabled),
        TEST_AT_EACH_RATE(only_pages_with_a_running_clock_are_written),
        TEST_AT_EACH_RATE(clocks_roll_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
