#include "timed_game.h"

#define GLOW(game, entity) GET(game, entity, Walker).glow
#define IS_RUNNING(game, order) rk_world_is_alive((game)->world, GET(game, order, Order).tween)

static void a_tween_goes_from_the_present_value_and_ends_exactly_on_time(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(rk_transform, .position = {1000, 7}));
    const rk_entity order =
        ORDER(game, DEED_TWEEN_POSITION, .target = entity, .number = 0.1f, .seconds = 0.5f, .easing = RK_EASE_QUAD_IN);
    timed_run(game, 0.25);
    assert_float_equal(GET(game, entity, rk_transform).position.x, 750.025f, 1e-3f);
    assert_string_equal(GET(game, GET(game, order, Order).tween, rk_tween).field.text, "rk_transform.position");
    timed_tick(game, timed_ticks(game, 0.25) - 1);
    assert_true(IS_RUNNING(game, order));
    timed_tick(game, 1);
    assert_false(IS_RUNNING(game, order));
    const rk_vec2 position = GET(game, entity, rk_transform).position;
    assert_true(position.x == 0.1f && position.y == -0.1f);
}

static void colours_keep_in_range_and_an_index_picks_one_item(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Paint, .color = {0, 255, 100, 0}));
    ORDER(game, DEED_TWEEN_COLOR, .target = entity, .seconds = 1, .easing = RK_EASE_BACK_OUT);
    const rk_entity order = ORDER(game, DEED_TWEEN_LAMP, .target = entity, .index = 2, .number = 4, .seconds = 1);
    timed_run(game, 0.75);
    const Paint paint = GET(game, entity, Paint);
    assert_memory_equal(&paint.color, &((rk_color){255, 0, 100, 255}), sizeof paint.color);
    assert_true(paint.lamps[2].glow == 3 && paint.lamps[1].glow == 0);
    assert_string_equal(GET(game, GET(game, order, Order).tween, rk_tween).field.text, "Paint.lamps[2].glow");
}

static void a_tween_waits_out_its_delay_and_loops(void **state) {
    timed_game *game = *state;
    const rk_entity pong = SPAWN(game, RK_VALUE(Walker, .glow = 2));
    const rk_entity endless = SPAWN(game, RK_VALUE(Walker));
    const rk_entity instant = SPAWN(game, RK_VALUE(Walker));
    const rk_entity order =
        ORDER(game, DEED_TWEEN_GLOW, .target = pong, .number = 6, .seconds = 1, .delay = 0.5f, .ping_pong = true);
    ORDER(game, DEED_TWEEN_GLOW, .target = endless, .number = 4, .seconds = 1, .loops = RK_LOOP_FOREVER);
    ORDER(game, DEED_TWEEN_GLOW, .target = instant, .number = 4);
    timed_run(game, 0.25);
    assert_true(GLOW(game, pong) == 2 && GLOW(game, instant) == 4);
    timed_run(game, 1.5);
    assert_float_equal(GLOW(game, pong), 5, 1e-5f);
    timed_run(game, 9.5);
    assert_true(GLOW(game, pong) == 2 && !IS_RUNNING(game, order));
    assert_float_equal(GLOW(game, endless), 1, 1e-5f);
}

static void the_last_tween_of_a_field_replaces_the_others(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(rk_transform), RK_VALUE(Walker));
    const rk_entity first = ORDER(game, DEED_TWEEN_POSITION, .target = entity, .number = 100, .seconds = 1);
    const rk_entity beside = ORDER(game, DEED_TWEEN_GLOW, .target = entity, .number = 1, .seconds = 1);
    timed_run(game, 0.5);
    const rk_entity second = ORDER(game, DEED_TWEEN_X, .target = entity, .number = 999, .seconds = 2);
    ORDER(game, DEED_TWEEN_X, .target = entity, .number = 10, .seconds = 0.5f);
    timed_run(game, 0.25);
    assert_true(!IS_RUNNING(game, first) && !IS_RUNNING(game, second) && IS_RUNNING(game, beside));
    assert_float_equal(GET(game, entity, rk_transform).position.x, 30, 1e-4f);
}

static void a_tween_stops_when_despawned_and_goes_with_its_target(void **state) {
    timed_game *game = *state;
    rk_entity targets[3];
    rk_entity orders[3];
    for (size_t i = 0; i < 3; i++) {
        targets[i] = SPAWN(game, RK_VALUE(Walker));
        orders[i] = ORDER(game, DEED_TWEEN_GLOW, .target = targets[i], .number = 4, .seconds = 1);
    }
    timed_run(game, 0.25);
    assert_true(rk_world_despawn(game->world, GET(game, orders[0], Order).tween, NULL));
    assert_true(rk_world_despawn(game->world, targets[1], NULL));
    assert_true(rk_world_remove(game->world, targets[2], RK_TYPE(Walker), NULL));
    timed_tick(game, 1);
    assert_true(GLOW(game, targets[0]) == 1 && !IS_RUNNING(game, orders[1]) && !IS_RUNNING(game, orders[2]));
    assert_int_equal(game->said.count, 0);
}

static void a_tween_follows_its_targets_pace_unless_it_runs_in_real_time(void **state) {
    timed_game *game = *state;
    const rk_entity slowed = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Clerk));
    const rk_entity frozen = SPAWN(game, RK_VALUE(Walker), RK_VALUE(rk_transform));
    ORDER(game, DEED_SLOW, .target = slowed, .number = 0.25f, .seconds = RK_FOREVER);
    ORDER(game, DEED_FREEZE, .target = frozen, .seconds = RK_FOREVER);
    timed_tick(game, 1);
    ORDER(game, DEED_TWEEN_GLOW, .target = slowed, .number = 8, .seconds = 1);
    ORDER(game, DEED_TWEEN_CLERK, .target = slowed, .number = 8, .seconds = 1);
    ORDER(game, DEED_TWEEN_GLOW, .target = frozen, .number = 8, .seconds = 1);
    ORDER(game, DEED_TWEEN_X, .target = frozen, .number = 8, .seconds = 1, .in_real_time = true);
    timed_run(game, 0.5);
    assert_true(GLOW(game, slowed) == 1 && GET(game, slowed, Clerk).glow == 4);
    assert_true(GLOW(game, frozen) == 0 && GET(game, frozen, rk_transform).position.x == 4);
}

static void what_cannot_be_tweened_is_reported(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Paint), RK_VALUE(Label), RK_VALUE(Walker));
    ORDER(game, DEED_TWEEN_STATIC, .target = entity);
    ORDER(game, DEED_TWEEN_LAMP, .target = entity, .index = 3);
    ORDER(game, DEED_TWEEN_GLOW, .target = entity, .seconds = -1);
    const rk_entity stale = SPAWN(game, RK_VALUE(rk_tween, .target = entity, .field = {"Walker.runs"}));
    timed_tick(game, 1);
    assert_contains(game->said.items, "Label cannot be tweened, as it is no temporal component");
    assert_contains(game->said.items, "index is out of range");
    assert_contains(game->said.items, "is no length of time");
    assert_contains(game->said.items, "'Walker.runs' is no float");
    assert_false(rk_world_is_alive(game->world, stale));
}

static void tweens_roll_back(void **state) {
    timed_game *game = *state;
    const rk_entity entity = SPAWN(game, RK_VALUE(Walker), RK_VALUE(Paint));
    ORDER(game, DEED_TWEEN_COLOR, .target = entity, .seconds = 0.2f, .easing = RK_EASE_SINE_IN_OUT);
    ORDER(game, DEED_TWEEN_GLOW, .target = entity, .number = 3, .seconds = 0.15f, .loops = 4, .delay = 0.1f);
    timed_check_rollback(game, 0.5);
    assert_true(GLOW(game, entity) == 3 && GET(game, entity, Paint).color.r == 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_EACH_RATE(a_tween_goes_from_the_present_value_and_ends_exactly_on_time),
        TEST_AT_EACH_RATE(colours_keep_in_range_and_an_index_picks_one_item),
        TEST_AT_EACH_RATE(a_tween_waits_out_its_delay_and_loops),
        TEST_AT_EACH_RATE(the_last_tween_of_a_field_replaces_the_others),
        TEST_AT_EACH_RATE(a_tween_stops_when_despawned_and_goes_with_its_target),
        TEST_AT_EACH_RATE(a_tween_follows_its_targets_pace_unless_it_runs_in_real_time),
        TEST_AT_EACH_RATE(what_cannot_be_tweened_is_reported),
        TEST_AT_EACH_RATE(tweens_roll_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
