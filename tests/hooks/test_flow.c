#include "stage.h"

static void only_the_top_state_runs(void **state) {
    stage *on = *state;
    assert_string_equal(stage_do(on, (Doer){DEED_PUSH, .amount = 1}, NULL), "added 1;enabled 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_PUSH, .amount = 2}, NULL), "disabled 1;added 2;enabled 2;");
    assert_string_equal(stage_do(on, (Doer){DEED_ALARM}, NULL), "alarm 2;");
    assert_string_equal(stage_do(on, (Doer){DEED_REPLACE, .amount = 3}, NULL),
                        "disabled 2;removed 2;added 3;enabled 3;");
    assert_string_equal(stage_do(on, (Doer){DEED_POP}, NULL), "disabled 3;removed 3;enabled 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_POP}, NULL), "disabled 1;removed 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_POP}, NULL), "");
}

static void a_scene_can_hold_the_stack_and_a_state_can_be_despawned(void **state) {
    stage *on = *state;
    const rk_entity top = SPAWN(on, RK_VALUE(Diarist, .number = 2), RK_VALUE(rk_flow_state, .height = 1));
    SPAWN(on, RK_VALUE(Diarist, .number = 1), RK_VALUE(rk_flow_state));
    stage_run(on, 1);

    assert_string_equal(stage_do(on, (Doer){DEED_ALARM}, NULL), "alarm 2;");
    assert_string_equal(stage_do(on, (Doer){DEED_DESPAWN, top}, NULL), "disabled 2;removed 2;enabled 1;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_STAGE(only_the_top_state_runs),
        TEST_ON_STAGE(a_scene_can_hold_the_stack_and_a_state_can_be_despawned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
