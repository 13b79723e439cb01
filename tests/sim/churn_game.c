#include "churn_game.h"

#include "base/check.h"
#include "model.h"
#include "sim/bots.h"

rk_sim *churn_create(rk_sim_desc desc) {
    desc.modules = (const rk_module *const[]){&churn_module, NULL};
    desc.actions = (const rk_action_desc[]){{.name = "fire"}, {.name = "steer", .axis_steps = MODEL_STEER_STEPS}};
    desc.action_count = MODEL_ACTIONS;
    desc.player_count = MODEL_PLAYERS;
    desc.thread_count = desc.thread_count != 0 ? desc.thread_count : 1;
    rk_sim *sim = rk_sim_create(&desc, NULL);
    RK_ASSERT(sim != NULL);
    return sim;
}

rk_sim *churn_create_crowd(rk_sim_desc desc, uint32_t count) {
    rk_sim *sim = churn_create(desc);
    for (uint32_t i = 0; i < count; i++) {
        const rk_value values[] = {RK_VALUE(Bag), RK_VALUE(Drift, .position = {(float)i, 0}), RK_VALUE(Kind)};
        const rk_entity entity = rk_world_spawn(rk_sim_world(sim), values, i % 8 == 0 ? 3 : 2, NULL);
        RK_ASSERT(!rk_entity_is_none(entity));
    }
    return sim;
}

void churn_play(rk_sim *sim, uint64_t ticks) {
    for (uint64_t i = 0; i < ticks; i++) {
        for (uint32_t player = 0; player < MODEL_PLAYERS; player++) {
            rk_bot_play(sim, player, rk_sim_now(sim));
        }
        rk_sim_tick(sim);
    }
}
