#pragma once
#include "modules/physics/space.h"

// Keeps the members in step with the components. The outcome is as if every row were compared with its member: pages
// that have not changed are passed over only because that would find nothing.

/// The tables whose entities are members.
const rk_tables *rk_space_tables(rk_space *space);
/// Whether an entity is in one of those.
bool rk_space_admits(const rk_space *space, rk_entity entity);

/// Takes in all but velocities and pushes. `round` is as for ecs/watch.h.
void rk_follow_components(rk_space *space, uint64_t round, bool compares_all);
/// Wakes the bodies that have been given a velocity or a push. Call it once in each step.
void rk_follow_pushes(rk_space *space);
/// Call when a step has written what it moved back to the components.
void rk_follow_own_writes(rk_space *space, uint64_t round);
