#pragma once
#include "yard_scripts.h"
#include <retick/hierarchy.h>
#include <retick/sim.h>
#include <rk_core_module.h>
#include <rk_physics_module.h>
#include <yard_module.h>

#define SPAWN_IN(world, ...)                                                                                           \
    rk_world_spawn((world), (const rk_value[]){__VA_ARGS__}, RK_COUNT(((const rk_value[]){__VA_ARGS__})), NULL)
#define AT(x, y) RK_VALUE(rk_transform, .position = {(x), (y)})

/// With physics and the yard's scripts.
rk_sim *yard_create_sim(rk_sim_desc desc);
/// A wide static box whose top is at y = 0.
rk_entity yard_add_ground(rk_world *world);
/// Of 32 px boxes, standing on y = 0 about `x`. Returns the top one.
rk_entity yard_add_pyramid(rk_world *world, float x, uint32_t base);
/// A pen of toys with a meddler, walkers, a sensor and a lift: a little of everything, that falls asleep and is woken
/// in turns.
void yard_add_playground(rk_world *world, float eagerness);
