#include "sim/souls.h"

#include "sim/codes.h"
#include "sim/sim.h"
#include <retick/hierarchy.h>

static rk_entity if_alive(const rk_world *world, rk_entity entity) {
    return !rk_entity_is_local(entity) && rk_world_is_alive(world, entity) ? entity : (rk_entity){0};
}

rk_entity rk_soul_of(const rk_sim *sim, uint32_t player) {
    return player < RK_MAX_PLAYERS ? if_alive(sim->world, rk_players_read(&sim->players)->souls[player])
                                   : (rk_entity){0};
}

rk_entity rk_body_of(const rk_sim *sim, uint32_t player) {
    rk_soul soul = {0};
    rk_world_get(sim->world, rk_soul_of(sim, player), RK_TYPE(rk_soul), &soul);
    return if_alive(sim->world, soul.body);
}

rk_entity rk_player_soul(const rk_tick *tick, uint32_t player) {
    return rk_soul_of(tick->engine.world->sim, player);
}

rk_entity rk_player_body(const rk_tick *tick, uint32_t player) {
    return rk_body_of(tick->engine.world->sim, player);
}

/// Leaves every soul of those players in `players.found`.
static void find_souls(rk_sim *sim, uint64_t players) {
    rk_entities *found = &sim->players.found;
    found->count = 0;
    rk_query_gather(sim->world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_soul)), .includes_inactive = true}, found);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        rk_soul soul = {0};
        rk_world_get(sim->world, found->items[i], RK_TYPE(rk_soul), &soul);
        if ((players & rk_player_bit(soul.player)) != 0) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
}

static void add_if_lacking(rk_world *world, rk_entity entity, const rk_type *type) {
    if (!rk_world_has(world, entity, type)) {
        rk_world_add(world, entity, (rk_value){type, NULL}, NULL);
    }
}

rk_entity rk_soul_provide(rk_sim *sim, uint32_t player) {
    rk_world *world = sim->world;
    find_souls(sim, rk_player_bit(player));
    rk_entity soul = sim->players.found.count > 0 ? sim->players.found.items[0] : (rk_entity){0};
    if (rk_entity_is_none(soul)) {
        soul = rk_store_reserve(&world->state->store);
        rk_world_spawn_reserved(world, soul, rk_hash_combine(sim->now, player), &RK_VALUE_OF(rk_soul, {player}), 1,
                                NULL);
    }
    add_if_lacking(world, soul, RK_TYPE(rk_persistent));
    for (size_t i = 0; i < sim->players.join_data.count; i++) {
        add_if_lacking(world, soul, sim->players.join_data.items[i]);
    }
    rk_players_write(&sim->players)->souls[player] = soul;
    return soul;
}

static void let_go(rk_sim *sim, uint32_t player) {
    const rk_entity body = rk_body_of(sim, player);
    if (!rk_entity_is_none(body)) {
        rk_world_remove(sim->world, body, RK_TYPE(rk_possessed), NULL);
    }
    rk_world_add(sim->world, rk_soul_of(sim, player), RK_VALUE_OF(rk_soul, {player}), NULL);
}

void rk_soul_end(rk_sim *sim, uint32_t player) {
    const rk_entity soul = rk_soul_of(sim, player);
    const rk_entity body = rk_body_of(sim, player);
    rk_owner owner = {0};
    // The body first, so that its `removed` hooks can still reach the soul.
    if (rk_world_get(sim->world, body, RK_TYPE(rk_owner), &owner) && rk_entity_equal(owner.entity, soul)) {
        rk_world_despawn(sim->world, body, NULL);
        rk_hooks_play_commands(sim);
    }
    let_go(sim, player);
    rk_world_despawn(sim->world, soul, NULL);
    rk_players_write(&sim->players)->souls[player] = (rk_entity){0};
    // Now rather than at the tick's end, so that no hook meets them with their soul gone.
    do {
        rk_hooks_play_commands(sim);
    } while (rk_owners_step(sim->world));
}

void rk_souls_remove(rk_sim *sim, uint64_t players) {
    find_souls(sim, players);
    for (size_t i = 0; i < sim->players.found.count; i++) {
        rk_world_despawn(sim->world, sim->players.found.items[i], NULL);
    }
    for (bool has_more = sim->players.found.count > 0; has_more;) {
        has_more = rk_owners_step(sim->world);
    }
}

static bool possess(rk_world *world, const rk_errand *errand, rk_error *err) {
    rk_sim *sim = world->sim;
    const uint32_t player = *(const uint32_t *)errand->body;
    const rk_entity soul = rk_soul_of(sim, player);
    const rk_entity body = if_alive(world, errand->entity);
    if (!sim->players.has_souls) {
        return rk_fail(err, RK_CODE_NO_SOULS, (rk_place){0},
                       "players have no souls in this game, so they can possess nothing; give it a `joined` or a "
                       "`spawn` hook");
    }
    if (rk_entity_is_none(soul)) {
        return true;
    }
    let_go(sim, player);
    rk_possessed taken;
    if (rk_world_get(world, body, RK_TYPE(rk_possessed), &taken) &&
        rk_entity_equal(rk_body_of(sim, taken.player), body)) {
        let_go(sim, taken.player);
    }
    return rk_entity_is_none(body) || (rk_world_add(world, body, RK_VALUE_OF(rk_possessed, {player, soul}), err) &&
                                       rk_world_add(world, body, RK_VALUE_OF(rk_owner, {soul}), err) &&
                                       rk_world_add(world, soul, RK_VALUE_OF(rk_soul, {player, body}), err));
}

void rk_outbox_possess_(rk_outbox *outbox, uint32_t player, rk_entity body) {
    rk_outbox_errand(outbox, possess, &(rk_errand){.entity = body, .body = &player}, sizeof player);
}
