#pragma once
#include "churn_types.h"
#include <churn_module.h>
#include <retick/sim.h>

/// An empty churn game for two players. `desc` gives whatever else should differ from the defaults.
rk_sim *churn_create(rk_sim_desc desc);
/// As `churn_create`, with `count` entities that breed and die.
rk_sim *churn_create_crowd(rk_sim_desc desc, uint32_t count);
/// Runs ticks with a bot for each player.
void churn_play(rk_sim *sim, uint64_t ticks);
