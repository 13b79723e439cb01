// The game's own bots think inside the tick, so every machine has the same ones and nothing is sent for them.
#include "arena.h"

#define DASH_RANGE 120

static rk_entity find_nearest_rival(const rk_tick *tick, rk_entity self, rk_vec2 position) {
    rk_entity nearest = self;
    float least = RK_INFINITY;
    RK_EACH(tick, other, Penguin) {
        const float distance = rk_vec2_distance(RK_MUST_GET(tick, other, rk_transform)->position, position);
        if (other.index != self.index && distance < least) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

/// With a margin, since the rim may be about to break.
static bool is_safe(const rk_colliders *colliders, rk_vec2 position) {
    return is_over_ice(colliders, rk_vec2_add(position, rk_vec2_scale(rk_vec2_normalize(position), 45)));
}

// Eight times a second, which is about as quick as a player.
RK_ON(tick, every = 64, stagger = true, before = act)
void think(Penguin *self, Intent *intent, const rk_transform *transform, const rk_body *body, const Match *match,
           const rk_colliders *colliders, rk_entity entity, const rk_tick *tick, rk_rng *rng) {
    if (!match->is_exhibition && rk_player_is_present(tick, self->place)) {
        return;
    }
    const rk_vec2 here = transform->position;
    const rk_vec2 soon = rk_vec2_add(here, rk_vec2_scale(body->velocity, 0.3f));
    if (!is_safe(colliders, soon)) {
        *intent = (Intent){.stick = rk_vec2_normalize(rk_vec2_negate(soon))};
        return;
    }
    const rk_entity rival = find_nearest_rival(tick, entity, here);
    const rk_vec2 offset = rk_vec2_sub(RK_MUST_GET(tick, rival, rk_transform)->position, here);
    const bool is_near = rk_vec2_length(offset) < DASH_RANGE;
    intent->stick = rk_vec2_rotate(rk_vec2_normalize(offset), rk_rng_range(rng, -0.4f, 0.4f));
    intent->dashes = is_near && rk_rng_chance(rng, 0.25f) &&
                     is_over_ice(colliders, rk_vec2_add(here, rk_vec2_scale(intent->stick, DASH_RANGE)));
    intent->braces = is_near && RK_MUST_GET(tick, rival, Penguin)->stance.state == DASHING && rk_rng_chance(rng, 0.5f);
}
