// The ring as a peer would see it, whose opponent's inputs come late.
#include "support.h"

#include "base/hash.h"
#include "base/map.h"
#include "ring/scripts/ring.h"
#include <retick/sim.h>
#include <ring_module.h>
#include <rk_sprite_module.h>

enum { BLOCK, MOVE, PUNCH, ACTIONS };
enum { TICKS = 12000, TICKS_PER_DECISION = 64, TICKS_PER_FRAME = 8 };

typedef struct peer {
    rk_sim *sim;
    rk_entity match;
    uint32_t thuds[RK_EFFECT_CANCELLED + 1], wins[RK_EFFECT_CANCELLED + 1];
    rk_map heard;
} peer;

static void start(peer *self) {
    const rk_sim_desc desc = {.modules = (const rk_module *const[]){&rk_sprite_module, &ring_module, NULL},
                              .player_count = CORNERS,
                              .actions = (const rk_action_desc[]){{"block"}, {"move", 1}, {"punch"}},
                              .action_count = ACTIONS};
    *self = (peer){.sim = rk_sim_create(&desc, NULL)};
    assert_non_null(self->sim);
    self->match = rk_world_spawn(rk_sim_world(self->sim), &RK_VALUE(Match), 1, NULL);
}

static void stop(peer *self) {
    rk_sim_destroy(self->sim);
    rk_map_free(&self->heard);
}

static void hear(void *user, rk_effect_news news, rk_value value, const rk_effect *effect) {
    peer *self = user;
    const uint64_t key = rk_hash_combine(effect->id, news == RK_EFFECT_DELIVERED);
    assert_false(rk_map_get(&self->heard, key, NULL));
    rk_map_put(&self->heard, key, 0);
    (value.type == RK_TYPE(Thud) ? self->thuds : self->wins)[news]++;
}

/// Each closes in, and punches or blocks as chance has it.
static void decide(const peer *self, uint64_t tick, uint8_t player) {
    const uint64_t bits = rk_hash_combine(tick, player);
    const int16_t levels[ACTIONS] = {
        [BLOCK] = bits % 4 == 0, [MOVE] = player == 0 ? 1 : -1, [PUNCH] = bits / 4 % 2 == 0};
    for (uint8_t action = 0; tick % TICKS_PER_DECISION == 0 && action < ACTIONS; action++) {
        assert_true(rk_sim_set_input(self->sim, (rk_input_change){tick, player, action, levels[action]}, NULL));
    }
}

static void play(peer *self, uint64_t delay) {
    for (uint64_t tick = 0; tick < TICKS + delay; tick++) {
        if (tick < TICKS) {
            decide(self, tick, 0);
        }
        if (tick >= delay) {
            decide(self, tick - delay, 1);
        }
        if (tick < TICKS) {
            rk_sim_tick(self->sim);
        }
        if ((tick + 1) % TICKS_PER_FRAME == 0) {
            assert_true(rk_sim_rollback(self->sim, rk_sim_now(self->sim), NULL));
            rk_sim_confirm(self->sim, tick + 1 > delay ? tick + 1 - delay : 0);
            rk_sim_collect_effects(self->sim, hear, self);
        }
    }
}

static void each_blow_is_confirmed_once_however_it_was_mispredicted(void **state) {
    (void)state;
    peer timely;
    peer late;
    start(&timely);
    start(&late);

    play(&timely, 0);
    play(&late, 104);

    Match match;
    assert_true(rk_world_get(rk_sim_world(late.sim), late.match, RK_TYPE(Match), &match));
    assert_int_equal(rk_sim_hash(late.sim), rk_sim_hash(timely.sim));
    assert_true(match.blows > 15);
    assert_int_equal(timely.thuds[RK_EFFECT_DELIVERED], match.blows);
    assert_int_equal(late.thuds[RK_EFFECT_CONFIRMED], match.blows);
    assert_true(late.thuds[RK_EFFECT_CANCELLED] > 0);
    assert_int_equal(late.thuds[RK_EFFECT_DELIVERED], match.blows + late.thuds[RK_EFFECT_CANCELLED]);
    assert_true(timely.wins[RK_EFFECT_DELIVERED] > 0);
    assert_int_equal(late.wins[RK_EFFECT_DELIVERED], timely.wins[RK_EFFECT_DELIVERED]);
    assert_int_equal(late.wins[RK_EFFECT_CANCELLED], 0);
    stop(&timely);
    stop(&late);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_blow_is_confirmed_once_however_it_was_mispredicted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
