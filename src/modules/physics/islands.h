#pragma once
#include "modules/physics/step.h"

// Bodies that press on each other, or are joined, fall asleep and wake as one. No outcome depends on the order in which
// they are woken.

/// Wakes a body and its island, and starts its wait for sleep again. Harmless for one that is static.
void rk_wake(rk_space *space, uint32_t member);
/// Wakes each dynamic body whose envelope meets `area`.
void rk_wake_area(rk_space *space, rk_rect area);
/// The same, and the kinematic ones too, whose pairs with the terrain are otherwise not looked at.
void rk_wake_area_for_tiles(rk_space *space, rk_rect area);
/// Has two actors sleep together.
void rk_islands_tie(rk_step *step, uint32_t actor_a, uint32_t actor_b);
/// Puts the islands that have been still for long enough to sleep, with their pairs.
void rk_islands_settle(rk_step *step);

/// Adds a member to the list of its `island`.
void rk_island_link_member(rk_space *space, uint32_t member);
/// Adds a rest to its island's, or to those that have been woken.
void rk_island_link_rest(rk_space *space, uint32_t rest);
