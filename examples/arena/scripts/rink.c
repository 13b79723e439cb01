// The ice, which breaks up from its rim inwards, and what stands on it.
#include "arena.h"

enum { RINGS = 5, ICE_LAYER = 1, SECONDS_FOR_A_RING = 6 };
/// The first row of props.png has so many.
enum { FLOE_LOOKS = 4 };
#define SECONDS_OF_WARNING 1.5f
#define SECONDS_TO_SINK 0.6f

bool is_over_ice(const rk_colliders *colliders, rk_vec2 position) {
    const rk_collider_filter ice = {.layers = 1u << ICE_LAYER, .finds_triggers = true};
    return rk_colliders_nearest(colliders, position, 2, ice).is_hit;
}

/// The floes are hexagons, and each row lies half a floe to the right of the one above.
static void lay_out_ice(rk_commands *commands, rk_rng *rng) {
    for (int row = -RINGS; row <= RINGS; row++) {
        for (int column = -RINGS; column <= RINGS; column++) {
            const int ring = rk_max_int(rk_max_int(row, -row), rk_max_int(column, -column));
            const int rings_outside = RINGS - rk_max_int(ring, rk_max_int(row + column, -row - column));
            if (rings_outside >= 0) {
                const rk_vec2 position = {62 * ((float)column + (float)row / 2), 54 * (float)row};
                const float breaks_at = (float)((rings_outside + 1) * SECONDS_FOR_A_RING) + rk_rng_range(rng, -1, 1);
                const rk_region look = {(uint16_t)(rk_rng_int(rng, 0, FLOE_LOOKS - 1) * 128), 0, 128, 160};
                rk_spawn(commands, RK_VALUE(rk_transform, .position = position), RK_VALUE(Floe, .breaks_at = breaks_at),
                         RK_VALUE(Piece), RK_VALUE(rk_collider, .radius = 36, .is_trigger = true, .layer = ICE_LAYER),
                         RK_VALUE(rk_sprite, .image = ASSET_PROPS_PNG, .source = look, .size = {64, 80}, .smooth = true,
                                  .y_sort = true, .layer = -2));
            }
        }
    }
}

static void lay_out_circle(rk_commands *commands, rk_prefab_ref prefab, int count, float radius) {
    for (int i = 0; i < count; i++) {
        const rk_vec2 direction = rk_vec2_from_angle(2 * RK_PI * ((float)i + 0.5f) / (float)count);
        rk_instantiate(commands, prefab, rk_vec2_scale(direction, radius));
    }
}

void lay_out_rink(uint32_t round, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    RK_EACH(tick, piece, Piece) {
        rk_despawn(commands, piece);
    }
    lay_out_ice(commands, rng);
    if (round % 3 == 0) {
        lay_out_circle(commands, ASSET_CRATE_PREFAB, 6, 110);
    } else if (round % 3 == 1) {
        lay_out_circle(commands, ASSET_BUOY_PREFAB, 4, 120);
    } else {
        lay_out_circle(commands, ASSET_SWEEPER_PREFAB, 1, 0);
        lay_out_circle(commands, ASSET_CRATE_PREFAB, 4, 150);
    }
}

RK_BEHAVIOUR(Sinking) {
    rk_stopwatch clock;
};

RK_ON(added)
void go_under(Sinking *self, rk_sprite *sprite, const rk_transform *transform, rk_entity entity, const rk_tick *tick,
              rk_commands *commands) {
    rk_emit(commands, RK_VALUE(Splash, .at = transform->position, .is_penguin = RK_HAS(tick, entity, Penguin)));
    rk_remove(commands, entity, RK_TYPE(Penguin));
    rk_remove(commands, entity, RK_TYPE(rk_collider));
    sprite->layer = -3;
    RK_TWEEN(commands, entity, rk_sprite, size, rk_vec2_scale(sprite->size, 0.5f), .seconds = SECONDS_TO_SINK);
    RK_TWEEN(commands, entity, rk_sprite, color, {40, 110, 170, 0}, .seconds = SECONDS_TO_SINK);
}

RK_ON(tick, every = 8)
void vanish(Sinking *self, RK_OPTIONAL rk_body *body, rk_entity entity, rk_commands *commands) {
    if (body != NULL) {
        body->damping = 10;
    }
    if (self->clock.seconds >= SECONDS_TO_SINK) {
        rk_despawn(commands, entity);
    }
}

RK_SYSTEM(every = 8, with = Afoot, without = Sinking)
void fall_in(const rk_transform *transform, const Match *match, const rk_colliders *colliders, rk_entity entity,
             rk_commands *commands) {
    if (match->phase.state == BRAWL && !is_over_ice(colliders, transform->position)) {
        rk_add(commands, entity, RK_VALUE(Sinking));
    }
}

RK_SYSTEM(every = 16, without = Sinking)
void break_up(Floe *floe, rk_sprite *sprite, const rk_transform *transform, const Match *match, rk_entity entity,
              rk_commands *commands, rk_rng *rng) {
    const float left = floe->breaks_at - RK_SECONDS_IN_STATE(&match->phase);
    if (match->phase.state != BRAWL || left > SECONDS_OF_WARNING) {
        return;
    }
    if (!floe->has_cracked && rk_rng_chance(rng, 0.25f)) {
        rk_play_sound(commands, ASSET_SOUNDS_CRACK_WAV, transform->position);
    }
    floe->has_cracked = true;
    sprite->color = (rk_color){170, 205, 240, 255};
    sprite->pivot.x = rk_rng_range(rng, 0.475f, 0.525f);
    if (left <= 0) {
        rk_add(commands, entity, RK_VALUE(Sinking));
    }
}
