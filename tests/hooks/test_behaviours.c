#include "stage.h"

static void a_behaviour_hears_of_each_step_of_its_life_once(void **state) {
    stage *on = *state;
    const rk_entity diarist = SPAWN(on, RK_VALUE(Diarist, .number = 1, .logs_ticks = true));

    assert_string_equal(stage_run(on, 2), "added 1;enabled 1;tick 1;late 1;tick 1;late 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_DISABLE_DIARIST, diarist}, NULL), "disabled 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_DISABLE_DIARIST, diarist}, NULL), "");
    assert_string_equal(stage_do(on, (Doer){DEED_ENABLE_DIARIST, diarist}, NULL), "enabled 1;tick 1;late 1;");
    assert_string_equal(stage_do(on, (Doer){DEED_REMOVE_DIARIST, diarist}, NULL), "disabled 1;removed 1;");

    assert_true(rk_world_add(on->world, diarist, RK_VALUE(Diarist, .number = 2), NULL));
    assert_string_equal(stage_run(on, 1), "added 2;enabled 2;");
}

static void an_inactive_entity_is_added_but_not_enabled(void **state) {
    stage *on = *state;
    const rk_entity diarist = SPAWN(on, RK_VALUE(Diarist, .logs_ticks = true), RK_VALUE(rk_inactive));

    assert_string_equal(stage_run(on, 2), "added 0;");
    assert_string_equal(stage_do(on, (Doer){DEED_DESPAWN, diarist}, NULL), "removed 0;");
}

static void hooks_run_by_order_and_what_one_spawns_starts_in_the_same_tick(void **state) {
    stage *on = *state;
    SPAWN(on, RK_VALUE(Stateless));
    rk_entity made;

    assert_string_equal(stage_do(on, (Doer){DEED_SPAWN_DIARIST, .amount = 7}, &made),
                        "added 7;enabled 7;hello;tick 7;late 7;");
    assert_int_equal(READ(on, made, Diarist).number, 7);
}

static void a_removed_hook_still_sees_its_entity_and_can_leave_something_behind(void **state) {
    stage *on = *state;
    const rk_entity diarist = SPAWN(on, RK_VALUE(Diarist, .leaves_a_shield = true), RK_VALUE(Health, .left = 6));
    stage_run(on, 1);

    assert_string_equal(stage_do(on, (Doer){DEED_DESPAWN, diarist}, NULL), "disabled 0;removed 0;");

    assert_false(rk_world_is_alive(on->world, diarist));
    rk_rows shields = rk_query_begin(on->world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(Shield))});
    assert_true(rk_query_next(&shields));
    assert_int_equal(RK_READ_COLUMN(&shields, Shield, strength)[0], 6);
    rk_query_end(&shields);
}

static void a_hook_meets_each_entity_once_although_its_commands_move_rows(void **state) {
    stage *on = *state;
    const rk_entity patient = SPAWN(on, RK_VALUE(Health, .left = 0));
    const rk_entity first = SPAWN(on, RK_VALUE(Doer));
    const rk_entity doomed = SPAWN(on, RK_VALUE(Doer, .deed = DEED_HEAL, .target = patient, .amount = 1));
    SPAWN(on, RK_VALUE(Doer, .deed = DEED_DESPAWN, .target = first));
    SPAWN(on, RK_VALUE(Doer, .deed = DEED_HEAL, .target = patient, .amount = 10));
    SPAWN(on, RK_VALUE(Doer, .deed = DEED_HEAL, .target = patient, .amount = 100));
    assert_true(rk_world_set(on->world, first, RK_VALUE(Doer, .deed = DEED_DESPAWN, .target = doomed), NULL));

    stage_run(on, 1);

    assert_int_equal(READ(on, patient, Health).left, 110);
}

static void a_parameter_and_a_view_of_one_component_are_the_same_struct(void **state) {
    stage *on = *state;
    const rk_entity bare = SPAWN(on, RK_VALUE(Walker), RK_VALUE(rk_transform));
    const rk_entity shielded = SPAWN(on, RK_VALUE(Walker), RK_VALUE(rk_transform), RK_VALUE(Shield, .strength = 4));

    assert_string_equal(stage_run(on, 3), "");

    assert_float_equal(READ(on, bare, rk_transform).position.x, 6, 0);
    assert_int_equal(READ(on, bare, Walker).shielding, -1);
    assert_int_equal(READ(on, shielded, Walker).shielding, 4);
}

static void an_optional_view_may_be_missing_and_a_required_one_says_so(void **state) {
    stage *on = *state;
    const rk_entity stone = SPAWN(on, RK_VALUE(Age));

    assert_string_equal(stage_do(on, (Doer){DEED_HEAL, stone, .amount = 1}, NULL), "");
    assert_contains(stage_do(on, (Doer){DEED_MUST_HEAL, stone, .amount = 1}, NULL),
                    "entity 0 is gone or has no Health");
}

static void a_loop_edits_every_entity_that_matches(void **state) {
    stage *on = *state;
    rk_entity patients[300];
    for (size_t i = 0; i < RK_COUNT(patients); i++) {
        patients[i] = SPAWN(on, RK_VALUE(Health), RK_VALUE(Age));
    }
    assert_true(rk_world_set_enabled(on->world, patients[299], RK_TYPE(Age), false, NULL));
    rk_entity first;

    assert_string_equal(stage_do(on, (Doer){DEED_HEAL_EVERYONE, .amount = 2}, &first), "healed 299;");

    assert_true(rk_entity_equal(first, patients[0]));
    for (size_t i = 0; i < RK_COUNT(patients); i++) {
        assert_int_equal(READ(on, patients[i], Health).left, i < 299 ? 14 : 10);
    }
}

static void a_disabled_component_keeps_its_value_and_is_passed_over(void **state) {
    stage *on = *state;
    const rk_entity entity = SPAWN(on, RK_VALUE(Age));
    stage_run(on, 2);
    assert_true(rk_world_set_enabled(on->world, entity, RK_TYPE(Age), false, NULL));
    stage_run(on, 5);
    assert_int_equal(READ(on, entity, Age).ticks, 2);
    assert_false(rk_world_has_enabled(on->world, entity, RK_TYPE(Age)));

    assert_true(rk_world_remove(on->world, entity, RK_TYPE(Age), NULL));
    assert_true(rk_world_set_enabled(on->world, entity, RK_TYPE(Age), false, NULL));
    assert_true(rk_world_add(on->world, entity, RK_VALUE(Age), NULL));
    stage_run(on, 3);
    assert_int_equal(READ(on, entity, Age).ticks, 3);
}

static void three_failures_running_disable_that_one_behaviour(void **state) {
    stage *on = *state;
    const rk_entity sound = SPAWN(on, RK_VALUE(Walker), RK_VALUE(rk_transform));
    const rk_entity clumsy = SPAWN(on, RK_VALUE(Walker, .fails = true), RK_VALUE(rk_transform));
    assert_string_equal(stage_run(on, 2), "stumbled;stumbled;");
    assert_true(rk_world_set(on->world, clumsy, RK_VALUE(Walker), NULL));
    stage_run(on, 1);
    assert_true(rk_world_set(on->world, clumsy, RK_VALUE(Walker, .fails = true), NULL));

    assert_string_equal(stage_run(on, 2), "stumbled;stumbled;");
    assert_contains(stage_run(on, 1), "failed three times running");
    assert_string_equal(stage_run(on, 4), "");

    assert_false(rk_world_has_enabled(on->world, clumsy, RK_TYPE(Walker)));
    assert_float_equal(READ(on, sound, rk_transform).position.x, 20, 0);
}

static void a_hook_that_is_switched_off_part_way_through_its_entities_stays_off(void **state) {
    stage *on = *state;
    for (int i = 0; i < 3; i++) {
        SPAWN(on, RK_VALUE(Cog, .cracked = true));
    }
    const rk_entity sound = SPAWN(on, RK_VALUE(Cog));

    assert_contains(stage_do(on, (Doer){DEED_ALARM}, NULL), "stays off");
    assert_string_equal(stage_do(on, (Doer){DEED_ALARM}, NULL), "");
    assert_int_equal(READ(on, sound, Cog).hook_runs, 0);
}

static void a_staggered_system_that_keeps_failing_on_one_entity_is_disabled(void **state) {
    stage *on = *state;
    SPAWN(on, RK_VALUE(Cog, .bent = true));
    const rk_entity sound = SPAWN(on, RK_VALUE(Cog));

    assert_string_equal(stage_run(on, 8), "bent;bent;");
    assert_contains(stage_run(on, 1), "failed three times running");
    assert_string_equal(stage_run(on, 12), "");
    assert_int_equal(READ(on, sound, Cog).system_runs, 2);
}

static void a_child_whose_parent_component_is_disabled_is_on_its_own(void **state) {
    stage *on = *state;
    const rk_entity parent = SPAWN(on, RK_VALUE(Walker), RK_VALUE(rk_transform));
    const rk_entity child = SPAWN(on, RK_VALUE(rk_transform), RK_VALUE(rk_parent, .entity = parent, .scale = {1, 1}));
    stage_run(on, 1);
    const float stride = READ(on, child, rk_transform).position.x;
    assert_true(stride > 0);

    assert_true(rk_world_set_enabled(on->world, child, RK_TYPE(rk_parent), false, NULL));
    stage_run(on, 2);
    assert_float_equal(READ(on, child, rk_transform).position.x, stride, 0);
    assert_int_equal(rk_world_children(on->world, parent, NULL, 0), 0);

    assert_true(rk_world_set_enabled(on->world, child, RK_TYPE(rk_parent), true, NULL));
    assert_int_equal(rk_world_children(on->world, parent, NULL, 0), 1);
    stage_run(on, 1);
    assert_float_equal(READ(on, child, rk_transform).position.x, 4 * stride, 0);
}

static void a_crowd_that_failed_to_start_keeps_no_other_from_being_disabled(void **state) {
    stage *on = *state;
    for (int i = 0; i < 200; i++) {
        SPAWN(on, RK_VALUE(Squire));
    }
    assert_contains(stage_run(on, 1), "it takes Shield");
    const rk_entity lost = SPAWN(on, RK_VALUE(Walker));

    stage_run(on, 3);

    assert_false(rk_world_has_enabled(on->world, lost, RK_TYPE(Walker)));
}

static void a_missing_required_component_is_a_failure_that_names_it(void **state) {
    stage *on = *state;
    const rk_entity lost = SPAWN(on, RK_VALUE(Walker));

    assert_contains(stage_run(on, 1), "it takes rk_transform, which this entity lacks");
    stage_run(on, 2);
    assert_false(rk_world_has_enabled(on->world, lost, RK_TYPE(Walker)));
}

static void hooks_can_skip_ticks_or_take_turns(void **state) {
    stage *on = *state;
    rk_entity plodders[4];
    for (size_t i = 0; i < RK_COUNT(plodders); i++) {
        plodders[i] = SPAWN(on, RK_VALUE(Plodder));
    }
    stage_run(on, 1);
    for (size_t i = 0; i < RK_COUNT(plodders); i++) {
        assert_int_equal(READ(on, plodders[i], Plodder).staggered_runs, i == 0);
    }

    stage_run(on, 15);

    const Plodder last = READ(on, plodders[3], Plodder);
    assert_int_equal(last.slow_runs, 4);
    assert_int_equal(last.staggered_runs, 4);
    assert_int_equal(last.physics_steps, 2);
    assert_float_equal(last.slow_dt, 4 / 64.0f, 0);
    assert_float_equal(last.physics_dt, 8 / 64.0f, 0);
    assert_int_not_equal(last.draw, READ(on, plodders[2], Plodder).draw);
}

static void what_is_owned_goes_with_its_owner_in_the_same_tick(void **state) {
    stage *on = *state;
    const rk_entity owner = SPAWN(on, RK_VALUE(rk_transform));
    const rk_entity child = SPAWN(on, RK_VALUE(rk_parent, .entity = owner));
    rk_entity pet;
    rk_entity flea;
    stage_do(on, (Doer){DEED_OWN_A_DIARIST, child, .amount = 1}, &pet);
    stage_do(on, (Doer){DEED_OWN_A_DIARIST, pet, .amount = 2}, &flea);
    assert_string_equal(stage_run(on, 2), "");

    assert_string_equal(stage_do(on, (Doer){DEED_DESPAWN, owner}, NULL), "disabled 1;removed 1;disabled 2;removed 2;");
    assert_false(rk_world_is_alive(on->world, flea));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_STAGE(a_behaviour_hears_of_each_step_of_its_life_once),
        TEST_ON_STAGE(an_inactive_entity_is_added_but_not_enabled),
        TEST_ON_STAGE(hooks_run_by_order_and_what_one_spawns_starts_in_the_same_tick),
        TEST_ON_STAGE(a_removed_hook_still_sees_its_entity_and_can_leave_something_behind),
        TEST_ON_STAGE(a_hook_meets_each_entity_once_although_its_commands_move_rows),
        TEST_ON_STAGE(a_parameter_and_a_view_of_one_component_are_the_same_struct),
        TEST_ON_STAGE(an_optional_view_may_be_missing_and_a_required_one_says_so),
        TEST_ON_STAGE(a_loop_edits_every_entity_that_matches),
        TEST_ON_STAGE(a_disabled_component_keeps_its_value_and_is_passed_over),
        TEST_ON_STAGE(three_failures_running_disable_that_one_behaviour),
        TEST_ON_STAGE(a_hook_that_is_switched_off_part_way_through_its_entities_stays_off),
        TEST_ON_STAGE(a_staggered_system_that_keeps_failing_on_one_entity_is_disabled),
        TEST_ON_STAGE(a_child_whose_parent_component_is_disabled_is_on_its_own),
        TEST_ON_STAGE(a_crowd_that_failed_to_start_keeps_no_other_from_being_disabled),
        TEST_ON_STAGE(a_missing_required_component_is_a_failure_that_names_it),
        TEST_ON_STAGE(hooks_can_skip_ticks_or_take_turns),
        TEST_ON_STAGE(what_is_owned_goes_with_its_owner_in_the_same_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
