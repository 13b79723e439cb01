#include "support.h"

#include "base/os/process.h"
#include "later_types.h"
#include <later_module.h>
#include <retick/sim.h>

static void a_snapshot_loads_by_field_name_after_the_structs_have_changed(void **state) {
    const char *path = test_path(*state, "old.state");
    rk_text bytes = {0};
    int status = -1;
    assert_true(rk_process_run((const char *const[]){WRITE_OLD_SNAPSHOT, path, NULL}, &bytes, &status, NULL));
    assert_true(status == 0 && rk_read_file(path, &bytes, NULL));
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = (const rk_module *const[]){&later_module, NULL}}, NULL);
    const rk_world *world = rk_sim_world(sim);
    test_report problems;
    test_report_start(&problems);

    assert_true(rk_sim_load(sim, (const uint8_t *)bytes.items, bytes.count, path, &problems.report));

    Age age;
    Drift drift;
    Heritage heritage;
    Census census;
    assert_true(rk_world_get(world, (rk_entity){2, 1}, RK_TYPE(Heritage), &heritage));
    assert_true(heritage.line == 200 && heritage.weights[1] == -2 && heritage.weights[4] == 9);
    assert_string_equal(rk_world_name(world, heritage.parent), "elder");
    assert_true(rk_world_get(world, heritage.parent, RK_TYPE(Age), &age));
    assert_true(age.mood == MOOD_WILD && age.added == 2.5f && age.left == INT8_MAX);
    assert_true(rk_world_get(world, heritage.parent, RK_TYPE(Drift), &drift) && drift.position.y == 2);
    assert_true(rk_world_get(world, (rk_entity){1, 1}, RK_TYPE(Age), &age) && age.left == -7 && age.mood == MOOD_CALM);
    assert_true(rk_world_get_resource(world, RK_TYPE(Census), &census) && census.count == 12);

    assert_contains(problems.lines.items, "stored Age.left");
    assert_contains(problems.lines.items, "stored Drift.speed.x");
    assert_contains(problems.lines.items, "stored Marked");
    assert_lacks(problems.lines.items, "Heritage");
    rk_array_free(&problems.lines);
    rk_array_free(&bytes);
    rk_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_SPACE(a_snapshot_loads_by_field_name_after_the_structs_have_changed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
