// `retick test` runs each of these in a game of its own. Ticks are the same online, so the tests need no network.
#include "game.h"
#include <retick/test.h>

static void start(rk_test *test, uint32_t players) {
    rk_test_start(test, &(rk_test_desc){.players = players});
    rk_test_run(test, 1);
}

static rk_entity body_of(rk_test *test, uint32_t player) {
    return rk_game_player_body(rk_test_game(test), player);
}

static rk_vec2 position_of(rk_test *test, uint32_t player) {
    return RK_TEST_GET(test, body_of(test, player), rk_transform).position;
}

static Match match(rk_test *test) {
    return RK_TEST_GET(test, RK_TEST_FIND(test, "match"), Match);
}

RK_TEST(each_of_eight_players_steers_only_their_own_runner) {
    start(test, 8);
    const rk_vec2 first = position_of(test, 0);
    const rk_vec2 last = position_of(test, 7);
    rk_test_axis(test, 7, ACTION_MOVE_X, 1);
    rk_test_run_seconds(test, 0.5f);
    RK_EXPECT_THAT(test, position_of(test, 7).x, >, last.x + 20);
    RK_EXPECT_NEAR(test, position_of(test, 0).x, first.x, 0.01);
}

RK_TEST(a_runner_comes_and_goes_with_its_player) {
    start(test, 1);
    rk_game_join(rk_test_game(test), 1);
    rk_test_run(test, 8);
    const rk_entity body = body_of(test, 1);
    RK_EXPECT(test, rk_world_is_alive(rk_test_world(test), body));
    rk_game_leave(rk_test_game(test), 1);
    rk_test_run(test, 8);
    RK_EXPECT(test, !rk_world_is_alive(rk_test_world(test), body));
}

RK_TEST(enough_coins_win_the_round_and_another_begins) {
    start(test, 2);
    const rk_instance_desc coin = {.prefab = ASSET_COIN_PREFAB, .position = position_of(test, 1)};
    for (uint32_t given = 0; given < match(test).coins_to_win; given++) {
        RK_EXPECT(test, !match(test).has_winner);
        rk_world_instantiate(rk_test_world(test), &coin, NULL);
        rk_test_run(test, 16);
    }
    RK_EXPECT(test, match(test).has_winner);
    RK_EXPECT_THAT(test, match(test).winner, ==, 1);

    rk_test_run_seconds(test, 3);
    RK_EXPECT(test, !match(test).has_winner);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, body_of(test, 1), Runner).coins, ==, 0);
}
