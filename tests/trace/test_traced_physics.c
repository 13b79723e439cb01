#include "witness.h"

#include "yard_scenes.h"

static rk_sim *create_playground(void) {
    rk_sim *sim = yard_create_sim((rk_sim_desc){0});
    yard_add_playground(rk_sim_world(sim), 0.3f);
    return sim;
}

static void traced_physics_keeps_its_bits(void **state) {
    (void)state;
    witness seen = check_against_plain_ticks(create_playground, 600);
    assert_contains(seen.changers.items, "the engine (physics);");
    rk_array_free(&seen.changers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(traced_physics_keeps_its_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
