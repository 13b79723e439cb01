// `retick test` runs each of these in a game of its own. In level.tmx a short wall stands to the hero's right.
#include "game.h"
#include <retick/test.h>

enum { WALL_X = 128 };

static Rules rules(rk_test *test) {
    return RK_TEST_GET(test, RK_TEST_FIND(test, "rules"), Rules);
}

static void add_slime(rk_test *test, float x) {
    const rk_instance_desc slime = {.prefab = ASSET_SLIME_PREFAB, .position = {x, 88}};
    RK_EXPECT(test, !rk_entity_is_none(rk_world_instantiate(rk_test_world(test), &slime, NULL)));
    rk_test_run(test, 1);
}

RK_TEST(a_wall_stops_the_hero) {
    rk_test_axis(test, 0, ACTION_MOVE_X, 1);
    rk_test_run_seconds(test, 1);
    RK_EXPECT_NEAR(test, RK_TEST_GET(test, RK_TEST_FIND(test, "hero"), rk_transform).position.x, WALL_X - 6, 1);
}

RK_TEST(a_slime_finds_its_way_round_the_wall_and_bites) {
    const rk_entity hero = RK_TEST_FIND(test, "hero");
    const int32_t at_first = RK_TEST_GET(test, hero, Health).left;
    add_slime(test, WALL_X + 24);
    rk_test_run_seconds(test, 4);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, hero, Health).left, <, at_first);
}

RK_TEST(two_bolts_pop_a_slime) {
    add_slime(test, WALL_X - 16);
    const uint32_t at_first = rules(test).slimes;
    rk_test_button(test, 0, ACTION_SHOOT, true);
    rk_test_run_seconds(test, 0.25f);
    RK_EXPECT_THAT(test, rules(test).slimes, ==, at_first);
    rk_test_run_seconds(test, 0.25f);
    RK_EXPECT_THAT(test, rules(test).slimes, ==, at_first - 1);
}

RK_TEST(a_hero_who_does_not_fight_back_loses) {
    add_slime(test, 72);
    rk_test_run_seconds(test, 5);
    RK_EXPECT(test, rules(test).is_lost);
}
