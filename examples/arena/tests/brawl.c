#include "arena.h"
#include <retick/test.h>

/// Two players face each other across the ice, and the countdown has just ended.
static void start_brawl(rk_test *test) {
    rk_test_start(test, &(rk_test_desc){.players = 2});
    rk_test_run(test, 8);
    rk_game_send_command(rk_test_game(test), 0, RK_VALUE(Begin));
    rk_test_run_seconds(test, COUNTDOWN_SECONDS + 0.1f);
    RK_EXPECT_THAT(test, RK_TEST_RESOURCE(test, Match).phase.state, ==, BRAWL);
}

static rk_entity penguin_of(rk_test *test, uint32_t place) {
    return RK_TEST_RESOURCE(test, Match).contenders[place].penguin;
}

static void move_to(rk_test *test, uint32_t place, rk_vec2 position) {
    rk_transform transform = RK_TEST_GET(test, penguin_of(test, place), rk_transform);
    transform.position = position;
    RK_EXPECT(test,
              rk_world_set(rk_test_world(test), penguin_of(test, place), RK_VALUE_OF(rk_transform, transform), NULL));
}

/// Player 0 dashes into player 1.
static void clash(rk_test *test, bool is_braced) {
    start_brawl(test);
    const rk_vec2 start = RK_TEST_GET(test, penguin_of(test, 0), rk_transform).position;
    move_to(test, 1, (rk_vec2){start.x + 60, start.y});
    rk_test_button(test, 1, ACTION_BRACE, is_braced);
    rk_test_button(test, 0, ACTION_DASH, true);
    rk_test_run_seconds(test, 0.2f);
}

RK_TEST(a_dash_beats_a_slide) {
    clash(test, false);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, penguin_of(test, 0), Penguin).bruises, ==, 0);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, penguin_of(test, 1), Penguin).bruises, ==, 1);
}

RK_TEST(a_brace_beats_a_dash) {
    clash(test, true);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, penguin_of(test, 0), Penguin).bruises, ==, 1);
    RK_EXPECT_THAT(test, RK_TEST_GET(test, penguin_of(test, 1), Penguin).bruises, ==, 0);
}

RK_TEST(whoever_slides_off_the_ice_loses_the_round) {
    start_brawl(test);
    rk_test_axis(test, 0, ACTION_MOVE_X, -1);
    rk_test_run_seconds(test, 2);

    const Match match = RK_TEST_RESOURCE(test, Match);
    RK_EXPECT_THAT(test, match.phase.state, ==, ROUND_OVER);
    RK_EXPECT_THAT(test, match.contenders[0].score, ==, 0);
    RK_EXPECT_THAT(test, match.contenders[1].score, ==, 1);
}
