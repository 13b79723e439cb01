#include "swarm.h"

/// Fills the meadow in the first tick, and is gone.
RK_COMPONENT(Dawn) {
    RK_FIELD(min = 0, default = 1000) int32_t creatures;
};

static rk_vec2 find_open_ground(const rk_tiles *tiles, rk_rng *rng, rk_vec2 fallback) {
    for (int tries = 0; tries < 32; tries++) {
        rk_vec2 place;
        place.x = rk_rng_range(rng, rk_tiles_min(tiles).x, rk_tiles_max(tiles).x - 1);
        place.y = rk_rng_range(rng, rk_tiles_min(tiles).y, rk_tiles_max(tiles).y - 1);
        if (!rk_tiles_solid_at(tiles, place)) {
            return place;
        }
    }
    return fallback;
}

static void spawn_creature(rk_commands *commands, rk_vec2 position, rk_rng *rng) {
    const uint32_t kind = rk_rng_bits(rng) % LOOKS;
    const float speed = rk_rng_range(rng, 25, 60);
    const rk_region source = {(uint16_t)(kind * SHEET_CELL), SHEET_CELL, CREATURE_SIZE, CREATURE_SIZE};
    rk_spawn(commands, RK_VALUE(rk_transform, .position = position), RK_VALUE(Motion),
             RK_VALUE(Creature, .speed = speed, .kind = kind),
             RK_VALUE(rk_sprite, .image = ASSET_SPRITES_PNG, .source = source));
}

static void spawn_player(rk_commands *commands, rk_vec2 position, uint32_t index) {
    const rk_region source = {(uint16_t)(index % LOOKS * SHEET_CELL), 0, SHEET_CELL, SHEET_CELL};
    rk_spawn(commands, RK_VALUE(rk_transform, .position = position), RK_VALUE(Motion), RK_VALUE(Player, .index = index),
             RK_VALUE(rk_sprite, .image = ASSET_SPRITES_PNG, .source = source, .pivot = {0.5f, 0.9f}, .layer = 1));
}

RK_SYSTEM(order = -10)
void wake_the_meadow(const Dawn *dawn, const rk_transform *transform, rk_entity entity, const rk_tiles *tiles,
                     const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    // The scene has the first player, so that its camera can follow it.
    for (uint32_t index = 1; index < tick->player_count; index++) {
        spawn_player(commands, transform->position, index);
    }
    for (int32_t i = 0; i < dawn->creatures; i++) {
        const rk_vec2 position = find_open_ground(tiles, rng, transform->position);
        spawn_creature(commands, position, rng);
    }
    rk_despawn(commands, entity);
}
