#include "sim/time.h"

#include "sim/sim.h"

void rk_time_start(rk_sim *sim) {
    rk_state_add_bank(sim->world->state, RK_PACES_BANK, RK_TYPE(rk_pace_row), RK_SHARED_PACE_COUNT);
    rk_state_add_bank(sim->world->state, RK_TWEENS_BANK, RK_TYPE(rk_tweens_row), 1);
    rk_paces_attach(sim->world);
    sim->time.tweens.layout = rk_registry_find_component(&sim->world->registry, RK_TYPE(rk_tween));
    sim->time.clocks = rk_clocks_create(sim->world);
    rk_animations_start(sim);
}

void rk_time_free(rk_time *time) {
    rk_clocks_destroy(time->clocks);
    rk_tweens_free(&time->tweens);
    rk_array_free(&time->animations.tables.tables);
}

void rk_time_advance(rk_sim *sim) {
    if (sim->time.clocks != NULL) {
        rk_sim_begin_step(sim, "clocks");
        rk_clocks_step(sim->time.clocks, sim->world, sim->desc.tick_rate);
    }
    rk_sim_begin_step(sim, "tweens");
    rk_error err;
    if (!rk_tweens_step(&sim->time.tweens, sim->world, sim->desc.tick_rate, &err)) {
        rk_sim_say_of_step(sim, RK_TYPE(rk_tween), RK_MESSAGE_WARNING, err.message);
    }
    rk_sim_begin_step(sim, "animations");
    rk_animations_advance(sim);
}
