#include "party_couch.h"

#include "din.h"
#include "heap_watch.h"
#include <din_module.h>

static void count_news(void *user, rk_effect_news news, rk_value value, const rk_effect *effect) {
    (void)value;
    (void)effect;
    *(uint32_t *)user += news == RK_EFFECT_CONFIRMED;
}

/// Returns how many effects were confirmed.
static uint32_t play_a_round(couch *c, bool sends_commands) {
    uint32_t confirmed = 0;
    for (int frame = 0; frame < 64; frame++) {
        couch_run(c, 4);
        const uint64_t now = rk_sim_now(c->sim);
        assert_true(!sends_commands || rk_sim_send_command(c->sim, now - 3, 1, RK_VALUE(Pick), NULL));
        couch_redo(c, now - 4);
        rk_sim_confirm(c->sim, now - 4);
        rk_sim_collect_effects(c->sim, count_news, &confirmed);
    }
    return confirmed;
}

static void commands_and_effects_allocate_nothing_once_warm(void **state) {
    couch *c = *state;
    for (int sends_commands = 0; sends_commands <= 1; sends_commands++) {
        if (sends_commands) {
            party_start_sim(c, 2, 0);
        } else {
            couch_start_sim(c, &din_module, (rk_sim_desc){0});
            rk_world_spawn(c->world, &RK_VALUE(Clock), 1, NULL);
        }
        play_a_round(c, sends_commands);
        play_a_round(c, sends_commands);
        const uint64_t when_warm = heap_allocation_count();
        assert_int_equal(play_a_round(c, sends_commands), sends_commands ? 0 : 256);
        assert_int_equal(heap_allocation_count(), when_warm);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_COUCH(commands_and_effects_allocate_nothing_once_warm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
