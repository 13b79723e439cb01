#include "prefab/project.h"

#include "heap_watch.h"

static void ticks_that_make_and_drop_named_instances_allocate_nothing_once_warm(void **state) {
    project *self = *state;
    project_write_prefab(self, "bat.prefab", BAT_ROOT);
    project_open(self, "");
    for (int i = 0; i < 20; i++) {
        const rk_value values[] = {RK_VALUE(rk_transform), RK_VALUE(Nest, .prefab = prefab_at("bat.prefab"))};
        rk_world_spawn(self->world, values, RK_COUNT(values), NULL);
    }
    project_tick(self, 3000);
    const uint64_t when_warm = heap_allocation_count();

    project_tick(self, 3000);

    assert_int_equal(heap_allocation_count(), when_warm);
    assert_int_equal(rk_world_count(self->world), 80);
}

static void children_that_stand_still_cost_the_history_nothing(void **state) {
    project *self = *state;
    project_write_prefab(self, "pair.prefab", "{'children': [{'components': {'rk_transform': {'rotation': 1}}}]}");
    project_open(self, "");
    const size_t when_empty = heap_bytes_in_use();
    for (int i = 0; i < 10000; i++) {
        rk_world_instantiate(self->world, &(rk_instance_desc){prefab_at("pair.prefab"), {(float)i, 0}}, NULL);
    }
    const size_t when_filled = heap_bytes_in_use();

    project_tick(self, 300);

    assert_true(heap_bytes_in_use() < when_filled + (when_filled - when_empty) / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(ticks_that_make_and_drop_named_instances_allocate_nothing_once_warm),
        TEST_IN_PROJECT(children_that_stand_still_cost_the_history_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
