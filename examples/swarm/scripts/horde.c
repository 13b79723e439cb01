// The rules: who is there, what comes when, and how it ends.
#include "swarm.h"

RK_ON(joined)
void welcome(Horde *self, rk_player player, rk_commands *commands) {
    rk_add(commands, player.soul, RK_VALUE(Talents));
}

RK_ON(spawn)
void give_a_hero(Horde *self, const rk_transform *transform, rk_player player, rk_commands *commands) {
    const rk_entity hero = rk_instantiate(commands, ASSET_HERO_PREFAB, transform->position);
    // Each hero has a flow field, which leads their hunters round walls.
    rk_add(commands, hero, RK_VALUE(rk_goal, .field = player.index % LOOKS, .range = 36, .every = 256));
    rk_possess(commands, player.index, hero);
}

/// Somewhere between two corners that is not solid, or else halfway.
static rk_vec2 find_open_ground(const rk_tiles *tiles, rk_vec2 from, rk_vec2 to, rk_rng *rng) {
    for (int tries = 0; tries < 32; tries++) {
        rk_vec2 place;
        place.x = rk_rng_range(rng, from.x, to.x - 1);
        place.y = rk_rng_range(rng, from.y, to.y - 1);
        if (!rk_tiles_solid_at(tiles, place)) {
            return place;
        }
    }
    return rk_vec2_lerp(from, to, 0.5f);
}

RK_ON(added)
void wake_the_level(Horde *self, const rk_tiles *tiles, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    const Level *level = RK_READ(tick, Level, self->level);
    for (const Herd *herd = level->herds.items; herd != level->herds.items + level->herds.count; herd++) {
        for (int32_t i = 0; i < herd->count; i++) {
            const rk_vec2 position = find_open_ground(tiles, rk_tiles_min(tiles), rk_tiles_max(tiles), rng);
            rk_instantiate(commands, herd->creature, position);
        }
    }
}

/// Just out of a hero's sight, and if possible with a way to them.
static rk_vec2 find_lair(const rk_flow_fields *fields, uint32_t player, rk_vec2 hero, rk_rng *rng) {
    rk_vec2 lair = hero;
    for (int tries = 0; tries < 32; tries++) {
        lair = rk_vec2_add(hero, rk_vec2_scale(rk_vec2_from_angle(rk_rng_range(rng, 0, 2 * RK_PI)), 300));
        if (rk_flow_field_at(fields, player % LOOKS, lair).distance < RK_INFINITY) {
            break;
        }
    }
    return lair;
}

/// Each hero gets a pack of their own.
static void release(Herd wave, const rk_tiles *tiles, const rk_flow_fields *fields, const rk_tick *tick,
                    rk_commands *commands, rk_rng *rng) {
    const rk_vec2 spread = {70, 70};
    RK_EACH(tick, hero, Hero, rk_possessed) {
        const uint32_t player = RK_MUST_GET(tick, hero, rk_possessed)->player;
        const rk_vec2 lair = find_lair(fields, player, RK_MUST_GET(tick, hero, rk_transform)->position, rng);
        for (int32_t i = 0; i < wave.count; i++) {
            const rk_vec2 position = find_open_ground(tiles, rk_vec2_sub(lair, spread), rk_vec2_add(lair, spread), rng);
            rk_instantiate(commands, wave.creature, position, RK_VALUE(Hunter, .player = player),
                           RK_VALUE(Health, .left = 2), RK_VALUE(rk_neighbour, .radius = HUNTER_RADIUS));
        }
    }
}

RK_ON(tick)
void send_waves(Horde *self, const rk_tiles *tiles, const rk_flow_fields *fields, const rk_tick *tick,
                rk_commands *commands, rk_rng *rng) {
    RK_SEQUENCE(&self->script) {
        RK_WAIT(6);
        for (self->wave = 0; self->wave < RK_READ(tick, Level, self->level)->waves.count; self->wave++) {
            release(RK_READ(tick, Level, self->level)->waves.items[self->wave], tiles, fields, tick, commands, rng);
            RK_WAIT(15);
        }
        RK_WAIT_UNTIL(RK_COUNT_OF(tick, Hunter) == 0);
        rk_slow_world(commands, 0.2f, 3);
        RK_WAIT(0.6f);
        rk_request_scene(commands, ASSET_MENU_SCENE);
    }
}

RK_ON(event)
void gain_experience(Horde *self, const Slain *slain, rk_commands *commands) {
    if (++self->experience == self->next_level_at) {
        self->experience = 0;
        self->next_level_at += self->next_level_at / 2;
        rk_flow_push(commands, RK_VALUE(LevelUp));
    }
}
