#include "modules/sprite/body_glides.h"

#include "modules/physics/space.h"

rk_body_glides rk_body_glides_at(const rk_world *world, float blend) {
    const rk_space *space = world->sim != NULL ? rk_space_of(world->sim) : NULL;
    if (space == NULL || !rk_space_is_used(space) || space->banks[RK_BANK_AWAKE]->count == 0) {
        return (rk_body_glides){0};
    }
    const uint64_t ticks_done = world->sim->now - 1 - rk_space_state(space)->stepped_at;
    if (ticks_done >= space->settings.every) {
        return (rk_body_glides){0};
    }
    return (rk_body_glides){space, ((float)ticks_done + rk_clamp(blend, 0, 1)) / (float)space->settings.every};
}

static bool is_same_place(rk_vec2 a, rk_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

bool rk_body_glides_apply(rk_body_glides glides, rk_entity entity, const rk_transform *now, rk_transform *drawn) {
    const uint32_t member = glides.space != NULL ? rk_member_of(glides.space, entity) : 0;
    if (member == 0) {
        return false;
    }
    // Physics hears only in the next tick of what a hook writes after its step.
    const rk_stance *stance = rk_stance_at(glides.space, member);
    const bool moves =
        is_same_place(now->position, stance->now.position) && !is_same_place(now->position, stance->from.position);
    const bool turns = now->rotation == stance->now.rotation && now->rotation != stance->from.rotation;
    if (moves) {
        drawn->position = rk_vec2_lerp(stance->from.position, now->position, glides.share);
    }
    if (turns) {
        drawn->rotation = stance->from.rotation + rk_wrap_angle(now->rotation - stance->from.rotation) * glides.share;
    }
    return moves || turns;
}

bool rk_body_glides_are_in(rk_body_glides glides, const rk_rows *rows) {
    return glides.space != NULL && rk_table_has(rows->table, glides.space->layouts.body);
}

uint32_t rk_body_glides_pick(rk_body_glides glides, const uint32_t *indices, uint32_t count, uint32_t *places) {
    // A copy, which the stores in the loop cannot be taken to change.
    const rk_strip member_of = *glides.space->banks[RK_BANK_MEMBER_OF];
    uint32_t word = UINT32_MAX;
    uint64_t awake = 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        // For what is no member this wraps round, to a word that is empty.
        const uint32_t bit = (indices[i] < member_of.count ? rk_strip_get_uint32(&member_of, indices[i]) : 0) - 1;
        if (bit / 64 != word) {
            word = bit / 64;
            awake = rk_bits_word(glides.space->banks[RK_BANK_AWAKE], word);
        }
        places[found] = i;
        found += (uint32_t)(awake >> bit % 64 & 1);
    }
    return found;
}
