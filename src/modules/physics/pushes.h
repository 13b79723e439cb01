#pragma once
#include "modules/physics/space.h"

// Pushes on a dynamic body, which are spread over its next step. `point` is in the world.

void rk_push_steadily(const rk_space *space, uint32_t body, rk_vec2 point, rk_vec2 impulse);
/// Pushes, by `most` at most, until the point would go at `speed` in `direction`.
void rk_push_up_to(const rk_space *space, uint32_t body, rk_vec2 point, rk_vec2 direction, float speed, float most);
