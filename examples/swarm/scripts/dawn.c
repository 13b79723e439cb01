#include "swarm.h"

typedef struct Herd {
    rk_prefab_ref creature;
    RK_FIELD(min = 0) int32_t count;
} Herd;

/// Who lives in a level.
RK_DATA(Level) {
    RK_LIST(Herd) herds;
};

/// Fills a level in its first tick, and is gone.
RK_COMPONENT(Dawn) {
    Level_ref level;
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

RK_SYSTEM(order = -10)
void wake_the_level(const Dawn *dawn, const rk_transform *transform, rk_entity entity, const rk_tiles *tiles,
                    const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    // The scene has the first player, so that its camera can follow it.
    for (uint32_t index = 1; index < tick->player_count; index++) {
        rk_instantiate(commands, ASSET_PLAYER_PREFAB, transform->position, RK_VALUE(Player, .index = index));
    }
    const Level *level = RK_READ(tick, Level, dawn->level);
    for (const Herd *herd = level->herds.items; herd != level->herds.items + level->herds.count; herd++) {
        for (int32_t i = 0; i < herd->count; i++) {
            const rk_vec2 position = find_open_ground(tiles, rng, transform->position);
            rk_instantiate(commands, herd->creature, position);
        }
    }
    rk_despawn(commands, entity);
}
