#include "witness.h"

#include "sim/bots.h"
#include "sim/parting.h"
#include "sim/sim.h"

static void begin_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    witness *seen = user;
    assert_false(seen->is_in_step);
    seen->is_in_step = true;
    assert_int_equal(step->tick, rk_sim_now(sim));
    assert_int_equal(rk_state_hash(sim->world->state), seen->hash);
}

static void end_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    witness *seen = user;
    assert_true(seen->is_in_step);
    seen->is_in_step = false;
    const uint64_t hash = rk_state_hash(sim->world->state);
    rk_text name = {0};
    rk_trace_step_describe(&name, step);
    rk_text_append(&name, ";");
    if (hash != seen->hash && strstr(rk_text_string(&seen->changers), name.items) == NULL) {
        rk_text_append(&seen->changers, name.items);
    }
    rk_array_free(&name);
    seen->changes[step->kind] += hash != seen->hash;
    seen->hash = hash;
    rk_checkpoint_release(&seen->checkpoint, sim->world->state);
    rk_checkpoint_take(&seen->checkpoint, sim->world->state);
}

static void meet_entity(void *user, const rk_trace_step *step, rk_entity entity) {
    witness *seen = user;
    assert_false(rk_entity_is_none(entity));
    seen->system_entities += step->kind == RK_TRACE_SYSTEM;
    seen->hook_entities += step->kind == RK_TRACE_HOOK && rk_entity_equal(entity, step->entity);
}

static void tick_with_bots(rk_sim *sim) {
    for (uint32_t player = 0; player < sim->desc.player_count; player++) {
        rk_bot_play(sim, player, rk_sim_now(sim));
    }
    rk_sim_tick(sim);
}

witness check_against_plain_ticks(rk_sim *(*create)(void), uint32_t ticks) {
    rk_sim *plain = create();
    rk_sim *traced = create();
    witness seen = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const uint32_t turn = tick / 9 % 3;
        const rk_tracer tracer = {begin_step, end_step, turn == 1 ? meet_entity : NULL, &seen};
        rk_sim_trace(traced, turn == 2 ? NULL : &tracer);
        seen.hash = rk_state_hash(traced->world->state);
        tick_with_bots(plain);
        tick_with_bots(traced);
        assert_false(seen.is_in_step);
        assert_int_equal(rk_sim_hash(traced), rk_sim_hash(plain));
        assert_true(turn == 2 || seen.hash == rk_state_hash(traced->world->state));
    }
    rk_checkpoint_release(&seen.checkpoint, traced->world->state);
    rk_array_free(&seen.checkpoint);
    rk_sim_trace(traced, NULL);

    // Neither looking for a parting nor rolling back over traced ticks leaves a mark.
    for (uint32_t tick = 0; tick < 20; tick++) {
        assert_false(rk_sims_find_parting(plain, traced, &(rk_parting){0}));
    }
    const uint64_t hash = rk_sim_hash(plain);
    assert_true(rk_sim_rollback(traced, ticks - 10, NULL));
    while (rk_sim_now(traced) < rk_sim_now(plain)) {
        rk_sim_tick(traced);
    }
    assert_int_equal(rk_sim_hash(traced), hash);
    rk_sim_destroy(plain);
    rk_sim_destroy(traced);
    return seen;
}
