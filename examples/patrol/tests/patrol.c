#include <patrol/patrol.h>
#include <retick/test.h>

RK_TEST(the_guard_turns_at_each_stop_and_comes_round_again) {
    const rk_entity guard = RK_TEST_FIND(test, "guard");
    rk_test_run_seconds(test, 3);
    RK_EXPECT_NEAR(test, RK_TEST_GET(test, guard, rk_transform).position.y, 20, 1);
    rk_test_run_seconds(test, 5);
    RK_EXPECT_NEAR(test, RK_TEST_GET(test, guard, rk_transform).position.x, -80, 2);
    RK_EXPECT_NEAR(test, RK_TEST_GET(test, guard, Patrol).next, 1, 0);
}
