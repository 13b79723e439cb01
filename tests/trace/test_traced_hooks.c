#include "witness.h"

#include "actors.h"
#include <actors_module.h>

static void ignore_message(void *user, const rk_message *message) {
    (void)user;
    (void)message;
}

static rk_sim *create_brawl(void) {
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = (const rk_module *const[]){&actors_module, NULL},
                                               .seed = 11,
                                               .tick_rate = 64,
                                               .player_count = 1,
                                               .actions = &(rk_action_desc){"fire"},
                                               .action_count = 1,
                                               .on_message = ignore_message},
                                NULL);
    rk_world_spawn(rk_sim_world(sim), &RK_VALUE(Brawler), 1, NULL);
    rk_world_spawn(rk_sim_world(sim), &RK_VALUE(Brawler), 1, NULL);
    return sim;
}

static void traced_behaviours_keep_their_bits(void **state) {
    (void)state;
    witness seen = check_against_plain_ticks(create_brawl, 400);
    assert_true(seen.changes[RK_TRACE_HOOK] > 100 && seen.hook_entities > 100);
    assert_contains(seen.changers.items, " of behaviour Brawler;");
    assert_contains(seen.changers.items, "the commands of hook ");
    assert_contains(seen.changers.items, "the engine (timers);");
    rk_array_free(&seen.changers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(traced_behaviours_keep_their_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
