#include "witness.h"

#include "churn_game.h"

static rk_sim *create_crowd(void) {
    return churn_create_crowd((rk_sim_desc){.thread_count = 2, .always_parallel = true, .chunk_rows = 256}, 700);
}

static void a_traced_crowd_keeps_its_bits(void **state) {
    (void)state;
    witness seen = check_against_plain_ticks(create_crowd, 150);
    assert_true(seen.changes[RK_TRACE_SYSTEM] > 100 && seen.changes[RK_TRACE_COMMANDS] > 10);
    assert_true(seen.system_entities > 10000);
    assert_contains(seen.changers.items, "the engine (inputs);");
    assert_contains(seen.changers.items, "the commands of system ");
    rk_array_free(&seen.changers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_traced_crowd_keeps_its_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
