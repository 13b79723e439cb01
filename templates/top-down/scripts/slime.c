#include "game.h"

enum { POUNCE_RANGE = 20, BITE_RANGE = 14 };

// A system runs on each entity that has its components, here in every 8th tick. The hero's rk_goal spreads flow field
// 0 round the walls, and all slimes share it. One that is beyond its `range` gets no direction, and waits.
RK_SYSTEM(every = 8)
void chase(rk_character *character, const Slime *slime, const rk_transform *transform, const rk_flow_fields *fields) {
    const rk_heading heading = rk_flow_field_at(fields, 0, transform->position);
    character->velocity = rk_vec2_scale(heading.direction, slime->speed);
}

// The field leads only into the hero's cell, so the last step is straight. Hooks run after systems.
RK_ON(tick, every = 8)
void pounce(Slime *self, rk_character *character, const rk_transform *transform, const rk_tick *tick,
            rk_commands *commands) {
    RK_EACH(tick, hero, Hero) {
        const rk_vec2 offset = rk_vec2_sub(RK_MUST_GET(tick, hero, rk_transform)->position, transform->position);
        if (rk_vec2_length(offset) < POUNCE_RANGE) {
            character->velocity = rk_vec2_scale(rk_vec2_normalize(offset), self->speed);
        }
        if (rk_vec2_length(offset) < BITE_RANGE && rk_cooldown_try(&self->bite, 1)) {
            rk_send(commands, hero, RK_VALUE(Hit));
        }
    }
}
