#include <retick/test.h>

// `retick test` runs this.
RK_TEST(the_player_moves_at_its_speed) {
    const rk_entity player = RK_TEST_FIND(test, "player");
    rk_test_axis(test, 0, ACTION_MOVE_X, 1);
    rk_test_run_seconds(test, 0.5f);
    RK_EXPECT_NEAR(test, RK_TEST_GET(test, player, rk_transform).position.x, 120, 0.1);
}
