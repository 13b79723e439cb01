// What systems see of time, inputs, randomness and the log.
#include "support.h"

#include "probes.h"
#include "sim/codes.h"
#include <fenv.h>
#include <probes_module.h>
#include <retick/sim.h>

enum { FIRE, STEER };

typedef struct game {
    rk_sim *sim;
    rk_world *world;
    rk_text said;
} game;

static void write_down(void *user, const rk_message *message) {
    game *g = user;
    rk_text_printf(&g->said, "[%d t%llu %s e%u] %s\n", message->kind, (unsigned long long)message->tick,
                   message->system, message->entity.index, message->text);
    assert_contains(message->place.file, "probes.c");
}

static void start(game *g, rk_sim_desc desc) {
    desc.modules = (const rk_module *const[]){&probes_module, NULL};
    desc.actions = (const rk_action_desc[]){{"fire"}, {"steer", 4}};
    desc.action_count = 2;
    desc.player_count = 1;
    desc.on_message = write_down;
    desc.user = g;
    *g = (game){.sim = rk_sim_create(&desc, NULL)};
    assert_non_null(g->sim);
    g->world = rk_sim_world(g->sim);
}

static void stop(game *g) {
    rk_sim_destroy(g->sim);
    rk_array_free(&g->said);
}

static void run_to(const game *g, uint64_t tick) {
    while (rk_sim_now(g->sim) < tick) {
        rk_sim_tick(g->sim);
    }
}

static void press(const game *g, uint64_t tick, uint8_t action, int16_t level) {
    assert_true(rk_sim_set_input(g->sim, (rk_input_change){tick, 0, action, level}, NULL));
}

static rk_entity spawn(const game *g, rk_value value) {
    return rk_world_spawn(g->world, &value, 1, NULL);
}

static void a_system_that_skips_ticks_gets_a_longer_dt_and_misses_no_press(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){.tick_rate = 64});
    const rk_entity quick = spawn(&g, RK_VALUE(Witness));
    const rk_entity slow = spawn(&g, RK_VALUE(SlowWitness));
    press(&g, 1, FIRE, 1);
    press(&g, 3, FIRE, 0);
    press(&g, 16, FIRE, 1);
    press(&g, 5, STEER, -3);

    run_to(&g, 25);

    Witness seen;
    SlowWitness seen_slowly;
    assert_true(rk_world_get(g.world, quick, RK_TYPE(Witness), &seen));
    assert_true(rk_world_get(g.world, slow, RK_TYPE(SlowWitness), &seen_slowly));
    assert_true(seen.runs == 25 && seen.last_tick == 24 && seen.dt == 1.0f / 64);
    assert_true(seen.presses == 2 && seen.releases == 1 && seen.held_ticks == 11 && seen.axis == -0.75f);
    assert_true(seen_slowly.runs == 4 && seen_slowly.dt == 0.125f && seen_slowly.presses == 2);
    stop(&g);
}

static void a_late_input_counts_after_a_rollback_and_a_rewind_forgets_it(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){0});
    const rk_entity entity = spawn(&g, RK_VALUE(Witness));
    run_to(&g, 40);
    const uint64_t without_press = rk_sim_hash(g.sim);

    press(&g, 30, FIRE, 1);
    assert_true(rk_sim_rollback(g.sim, 30, NULL));
    run_to(&g, 40);
    Witness seen;
    assert_true(rk_world_get(g.world, entity, RK_TYPE(Witness), &seen));
    assert_true(seen.runs == 40 && seen.held_ticks == 10);

    assert_true(rk_sim_rewind(g.sim, 30, NULL));
    run_to(&g, 40);
    assert_int_equal(rk_sim_hash(g.sim), without_press);
    stop(&g);
}

static void an_input_that_cannot_be_is_refused(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){.history.rollback_ticks = 8});
    run_to(&g, 100);
    const rk_input_change wrong[] = {{100, 1, FIRE, 1}, {100, 0, 2, 1}, {100, 0, FIRE, 2}, {100, 0, STEER, -5}};
    rk_error err;

    for (size_t i = 0; i < RK_COUNT(wrong); i++) {
        assert_false(rk_sim_set_input(g.sim, wrong[i], &err));
        assert_int_equal(err.code, RK_CODE_BAD_INPUT);
    }
    assert_false(rk_sim_set_input(g.sim, (rk_input_change){10, 0, FIRE, 1}, &err));
    assert_int_equal(err.code, RK_CODE_OUTSIDE_HISTORY);
    stop(&g);
}

static Dice roll(uint64_t seed, uint64_t ticks, uint32_t index, uint32_t entity_count) {
    game g;
    start(&g, (rk_sim_desc){.seed = seed});
    for (uint32_t i = 0; i < entity_count; i++) {
        spawn(&g, RK_VALUE(Dice));
    }
    run_to(&g, ticks);
    Dice dice;
    assert_true(rk_world_get(g.world, (rk_entity){index, 1}, RK_TYPE(Dice), &dice));
    stop(&g);
    return dice;
}

static void a_random_stream_depends_on_seed_tick_system_and_entity_and_on_nothing_else(void **state) {
    (void)state;
    const Dice dice = roll(1, 1, 0, 2);

    assert_int_not_equal(dice.first, dice.second);
    assert_int_not_equal(dice.first, roll(2, 1, 0, 2).first);
    assert_int_not_equal(dice.first, roll(1, 2, 0, 2).first);
    assert_int_not_equal(dice.first, roll(1, 1, 1, 2).first);
    assert_int_equal(dice.first, roll(1, 1, 0, 500).first);
}

static void first_draws_are_even_and_neighbouring_entities_are_unrelated(void **state) {
    (void)state;
    enum { DRAWS = 1 << 16, BINS = 64 };
    for (uint64_t key = 0; key < 4; key++) {
        uint32_t pairs[BINS] = {0};
        for (uint32_t index = 0; index < 2 * DRAWS; index += 2) {
            rk_rng first = rk_rng_for(key * 0x123456789abcdefu, (rk_entity){index, 1});
            rk_rng second = rk_rng_for(key * 0x123456789abcdefu, (rk_entity){index + 1, 1});
            const int32_t row = rk_rng_int(&first, 0, 7);
            pairs[row * 8 + rk_rng_int(&second, 0, 7)]++;
        }
        double chi_squared = 0;
        for (int bin = 0; bin < BINS; bin++) {
            const double surplus = pairs[bin] - (double)DRAWS / BINS;
            chi_squared += surplus * surplus / ((double)DRAWS / BINS);
        }
        // With 63 degrees of freedom, a fair source lands outside these bounds about once in 5,000 tries.
        assert_true(chi_squared > 28 && chi_squared < 113);
    }
}

static void a_message_is_tagged_and_a_rerun_says_only_what_is_new(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){0});
    spawn(&g, RK_VALUE(Talker));
    spawn(&g, RK_VALUE(Talker, .health = -2));
    run_to(&g, 10);
    assert_string_equal(g.said.items, "[0 t3 talk e0] health 1\n"
                                      "[0 t3 talk e1] health -2\n"
                                      "[2 t5 talk e1] tick->number != 5 || talker->health > 0 is false: it is -2\n");

    g.said.count = 0;
    press(&g, 7, FIRE, 1);
    for (int i = 0; i < 2; i++) {
        assert_true(rk_sim_rollback(g.sim, 0, NULL));
        run_to(&g, 10);
    }

    assert_string_equal(g.said.items, "[0 t7 talk e0] health 1\n[0 t7 talk e1] health -2\n");
    stop(&g);
}

static void a_command_that_fails_is_reported_and_the_rest_are_made(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){0});
    const rk_entity entity = spawn(&g, RK_VALUE(Vandal, .victim = 1));

    rk_sim_tick(g.sim);

    assert_contains(g.said.items, "[5 t0 vandalise e0] Totals is not a component");
    assert_true(rk_world_has(g.world, entity, RK_TYPE(Dice)));
    stop(&g);
}

static uint32_t runs_of(const game *g, rk_entity entity) {
    Fragile fragile;
    assert_true(rk_world_get(g->world, entity, RK_TYPE(Fragile), &fragile));
    return fragile.runs;
}

static void three_failures_running_disable_a_system_and_a_rollback_undoes_that(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){0});
    const rk_entity entity = spawn(&g, RK_VALUE(Fragile));
    const int16_t held[] = {1, 1, 0, 1, 1, 1, 0};
    for (uint64_t tick = 0; tick < RK_COUNT(held); tick++) {
        press(&g, tick, FIRE, held[tick]);
    }

    run_to(&g, 20);
    assert_int_equal(runs_of(&g, entity), 6);
    assert_contains(g.said.items, "[4 t5 crack e0] it has failed three times running");

    press(&g, 5, FIRE, 0);
    assert_true(rk_sim_rollback(g.sim, 20, NULL));
    assert_int_equal(runs_of(&g, entity), 20);
    stop(&g);
}

static void a_late_input_counts_wherever_the_checkpoints_are(void **state) {
    (void)state;
    for (uint32_t interval = 1; interval <= 8; interval += 7) {
        game g;
        start(&g, (rk_sim_desc){.history.checkpoint_interval = interval});
        run_to(&g, 40);
        press(&g, 30, FIRE, 1);

        assert_true(rk_sim_rollback(g.sim, 35, NULL));

        assert_int_equal(rk_sim_input(g.sim, 0, FIRE), 1);
        stop(&g);
    }
}

static void reductions_fold_into_what_the_resource_held(void **state) {
    (void)state;
    game g;
    start(&g, (rk_sim_desc){.thread_count = 4, .always_parallel = true, .chunk_rows = 256});
    for (int i = 1; i <= 3000; i++) {
        spawn(&g, RK_VALUE(Weight, .grams = (int64_t)i << 32, .height = i == 1777 ? -5.0f : -10.0f));
    }

    run_to(&g, 2);

    Totals totals;
    assert_true(rk_world_get_resource(g.world, RK_TYPE(Totals), &totals));
    assert_int_equal(totals.grams, (int64_t)3000 * 3001 << 32);
    assert_true(totals.tallest == -5);
    stop(&g);
}

static void ticks_round_to_nearest_whatever_mode_the_host_is_in(void **state) {
    (void)state;
    game g;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    start(&g, (rk_sim_desc){.thread_count = 3, .always_parallel = true, .chunk_rows = 256});
    for (int i = 0; i < 5000; i++) {
        spawn(&g, RK_VALUE(Arithmetic));
    }

    run_to(&g, 3);

    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    for (uint32_t i = 0; i < 5000; i++) {
        Arithmetic numbers;
        assert_true(rk_world_get(g.world, (rk_entity){i, 1}, RK_TYPE(Arithmetic), &numbers));
        assert_true(numbers.sum == 1 && numbers.denormal > 0);
    }
    stop(&g);
}

static void serial_and_parallel_systems_hand_over_columns_and_resources_in_order(void **state) {
    (void)state;
    game g;
    // One thread, on which a missing barrier always shows. Several may hide it by luck.
    start(&g, (rk_sim_desc){.thread_count = 1});
    const rk_entity entity = spawn(&g, RK_VALUE(Spectator));
    for (int i = 0; i < 1000; i++) {
        spawn(&g, RK_VALUE(Runner));
    }

    for (uint32_t tick = 1; tick <= 3; tick++) {
        run_to(&g, tick);
        Spectator spectator;
        assert_true(rk_world_get(g.world, entity, RK_TYPE(Spectator), &spectator));
        assert_int_equal(spectator.steps_seen, 1000 * tick);
    }
    stop(&g);
}

static void the_hash_covers_resources_and_held_inputs(void **state) {
    (void)state;
    uint64_t hashes[3];
    for (size_t way = 0; way < RK_COUNT(hashes); way++) {
        game g;
        start(&g, (rk_sim_desc){0});
        assert_true(rk_world_set_resource(g.world, RK_VALUE(Totals, .grams = way == 1), NULL));
        press(&g, 0, FIRE, way == 2);
        run_to(&g, 1);
        hashes[way] = rk_sim_hash(g.sim);
        stop(&g);
    }

    assert_int_not_equal(hashes[1], hashes[0]);
    assert_int_not_equal(hashes[2], hashes[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_system_that_skips_ticks_gets_a_longer_dt_and_misses_no_press),
        cmocka_unit_test(a_late_input_counts_after_a_rollback_and_a_rewind_forgets_it),
        cmocka_unit_test(an_input_that_cannot_be_is_refused),
        cmocka_unit_test(a_random_stream_depends_on_seed_tick_system_and_entity_and_on_nothing_else),
        cmocka_unit_test(first_draws_are_even_and_neighbouring_entities_are_unrelated),
        cmocka_unit_test(a_message_is_tagged_and_a_rerun_says_only_what_is_new),
        cmocka_unit_test(a_command_that_fails_is_reported_and_the_rest_are_made),
        cmocka_unit_test(three_failures_running_disable_a_system_and_a_rollback_undoes_that),
        cmocka_unit_test(a_late_input_counts_wherever_the_checkpoints_are),
        cmocka_unit_test(reductions_fold_into_what_the_resource_held),
        cmocka_unit_test(ticks_round_to_nearest_whatever_mode_the_host_is_in),
        cmocka_unit_test(serial_and_parallel_systems_hand_over_columns_and_resources_in_order),
        cmocka_unit_test(the_hash_covers_resources_and_held_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
