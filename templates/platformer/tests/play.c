// `retick test` runs each of these in a game of its own. The places are those of level.tmx.
#include "game.h"
#include <retick/test.h>

enum { GROUND_Y = 217, PLATFORM_Y = 185, HILLTOP_Y = 137 };

static rk_vec2 hero_position(rk_test *test) {
    return RK_TEST_GET(test, RK_TEST_FIND(test, "hero"), rk_transform).position;
}

/// Gives the hero a moment to land there.
static void put_hero(rk_test *test, rk_vec2 position) {
    const rk_entity hero = RK_TEST_FIND(test, "hero");
    rk_test_run(test, 1);
    RK_EXPECT(test, rk_world_set(rk_test_world(test), hero, RK_VALUE(rk_transform, .position = position), NULL));
    rk_test_run_seconds(test, 0.2f);
}

static void hold(rk_test *test, rk_button button, float seconds) {
    rk_test_button(test, 0, button, true);
    rk_test_run_seconds(test, seconds);
    rk_test_button(test, 0, button, false);
}

RK_TEST(the_hero_jumps_up_through_a_platform_and_drops_back) {
    put_hero(test, (rk_vec2){104, GROUND_Y});
    hold(test, ACTION_JUMP, 1);
    RK_EXPECT_NEAR(test, hero_position(test).y, PLATFORM_Y, 1);
    hold(test, ACTION_DROP, 1);
    RK_EXPECT_NEAR(test, hero_position(test).y, GROUND_Y, 1);
}

RK_TEST(the_hero_walks_up_a_slope) {
    put_hero(test, (rk_vec2){240, GROUND_Y});
    rk_test_axis(test, 0, ACTION_MOVE_X, 1);
    rk_test_run_seconds(test, 1.5f);
    RK_EXPECT_NEAR(test, hero_position(test).y, HILLTOP_Y, 1);
}

RK_TEST(a_coin_counts_once) {
    put_hero(test, (rk_vec2){232, GROUND_Y});
    hold(test, ACTION_JUMP, 1);
    RK_EXPECT_THAT(test, RK_TEST_RESOURCE(test, Coins).collected, ==, 1);
}

RK_TEST(a_pit_leads_back_to_the_start) {
    const rk_vec2 start = hero_position(test);
    put_hero(test, (rk_vec2){536, GROUND_Y});
    rk_test_run_seconds(test, 1);
    RK_EXPECT_NEAR(test, hero_position(test).x, start.x, 1);
}
