#include "ecs/playback.h"

#include "base/hash.h"
#include "ecs/codes.h"
#include "ecs/world.h"

rk_entity rk_playback_reserve_root(rk_world *world, rk_record *record) {
    const bool is_known =
        record->kind == RK_RECORD_SPAWN || rk_prefab_find(world, rk_record_instance(record)->prefab) != NULL;
    return is_known ? rk_store_reserve(&world->state->store) : (rk_entity){0};
}

static void reserve_parts(rk_playback *playback, rk_world *world, rk_record *record) {
    rk_instance_body *body = rk_record_instance(record);
    const rk_prefab *prefab = rk_prefab_find(world, body->prefab);
    body->first_id = playback->part_ids.count;
    for (uint32_t i = 0; prefab != NULL && i < prefab->part_count; i++) {
        rk_array_push(&playback->part_ids, i == 0 ? record->reserved : rk_store_reserve(&world->state->store));
    }
}

void rk_playback_reserve(rk_playback *playback, rk_world *world) {
    playback->part_ids.count = 0;
    for (size_t i = 0; playback->spawn_count > 0 && i < playback->records.count; i++) {
        rk_record *record = playback->records.items[i];
        if (rk_record_is_spawn(record) && rk_entity_is_none(record->reserved)) {
            record->reserved = rk_playback_reserve_root(world, record);
        }
        if (record->kind == RK_RECORD_INSTANCE) {
            reserve_parts(playback, world, record);
        }
    }
}

static rk_entity resolve(rk_playback *playback, rk_entity entity) {
    if ((entity.index & RK_ENTITY_PENDING) == 0 || playback->spawn_count == 0) {
        return entity;
    }
    if (playback->final_ids.count == 0) {
        for (size_t i = 0; i < playback->records.count; i++) {
            const rk_record *record = playback->records.items[i];
            if (rk_record_is_spawn(record)) {
                rk_map_put(&playback->final_ids, rk_entity_bits(record->entity), rk_entity_bits(record->reserved));
            }
        }
    }
    // Only chunks that sent a command are searched, so changing any other id would let chunk size reach a result.
    uint64_t bits = 0;
    if (!rk_map_get(&playback->final_ids, rk_entity_bits(entity), &bits)) {
        return entity;
    }
    return (rk_entity){.index = (uint32_t)bits, .generation = (uint32_t)(bits >> 32)};
}

void rk_playback_resolve_rows(rk_playback *playback, const rk_column *column, uint8_t *rows, uint32_t count) {
    for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        if (leaf->type->kind != RK_KIND_ENTITY) {
            continue;
        }
        for (size_t row = 0; row < count; row++) {
            rk_entity *entities = (rk_entity *)(rows + row * column->size + rk_leaf_offset_in(column, leaf));
            for (uint32_t i = 0; i < leaf->count; i++) {
                entities[i] = resolve(playback, entities[i]);
            }
        }
    }
}

static rk_value unpack(rk_playback *playback, const rk_world *world, rk_packed_value *packed) {
    if (packed->size == 0) {
        return (rk_value){.type = packed->type};
    }
    const rk_layout *layout = rk_registry_find_component(&world->registry, packed->type);
    if (layout != NULL && layout->has_entities) {
        for (uint32_t i = 0; i < layout->column_count; i++) {
            rk_playback_resolve_rows(playback, &layout->columns[i], packed->data + layout->columns[i].offset, 1);
        }
    }
    return (rk_value){.type = packed->type, .data = packed->data};
}

static bool spawn(rk_playback *playback, rk_world *world, rk_record *record, uint64_t origin, rk_error *err) {
    playback->values.count = 0;
    rk_packed_value *packed = rk_record_first_value(record);
    for (size_t i = 0; i < record->value_count; i++) {
        const rk_value value = unpack(playback, world, packed);
        rk_array_push(&playback->values, value);
        packed = rk_packed_value_next(packed);
    }
    const uint64_t spawner = rk_hash_combine(origin, rk_entity_bits(record->entity));
    if (record->kind == RK_RECORD_INSTANCE) {
        const rk_instance_body *body = rk_record_instance(record);
        const rk_instance_desc desc = {body->prefab, body->position, playback->values.items, playback->values.count};
        const rk_prefab *prefab = rk_prefab_find(world, body->prefab);
        return rk_prefab_spawn(world, prefab, &desc, prefab != NULL ? &playback->part_ids.items[body->first_id] : NULL,
                               spawner, err);
    }
    return rk_world_spawn_reserved(world, record->reserved, spawner, playback->values.items, playback->values.count,
                                   err);
}

static bool run_errand(rk_playback *playback, rk_world *world, rk_record *record, rk_error *err) {
    if (!world->is_ticking || world->sim == NULL) {
        return rk_fail(err, RK_CODE_ERRAND_OUTSIDE_TICK, (rk_place){0},
                       "events, effects, paces and the flow are for ticks alone; ask from a system or a hook");
    }
    const rk_errand_tail *tail = rk_record_errand(record);
    const rk_errand errand = {
        .entity = resolve(playback, record->entity),
        .sender = record->reserved,
        .value = record->value_count > 0 ? unpack(playback, world, rk_record_first_value(record)) : (rk_value){0},
        .body = (const uint8_t *)tail - tail->padded_body_size,
        .system = record->system,
    };
    return tail->run(world, &errand, err);
}

static bool apply(rk_playback *playback, rk_world *world, rk_record *record, uint64_t origin, rk_error *err) {
    if (rk_record_is_spawn(record)) {
        return spawn(playback, world, record, origin, err);
    }
    if (record->kind == RK_RECORD_ERRAND) {
        return run_errand(playback, world, record, err);
    }
    const rk_entity target = resolve(playback, record->entity);
    // Local entities differ from machine to machine, so to a tick they do not exist.
    if (!rk_world_is_alive(world, target) || (world->is_ticking && rk_entity_is_local(target))) {
        return true;
    }
    if (record->kind == RK_RECORD_DESPAWN) {
        return rk_world_despawn(world, target, err);
    }
    const rk_value value = unpack(playback, world, rk_record_first_value(record));
    if (record->kind == RK_RECORD_ADD) {
        return rk_world_add(world, target, value, err);
    }
    if (record->kind == RK_RECORD_REMOVE) {
        return rk_world_remove(world, target, value.type, err);
    }
    return !rk_world_has(world, target, value.type) || rk_world_set(world, target, value, err);
}

bool rk_playback_apply(rk_playback *playback, rk_world *world, uint64_t origin, rk_error *err) {
    bool ok = true;
    for (size_t i = 0; i < playback->records.count; i++) {
        rk_prefetch_after(playback->records.items[i]);
        ok &= apply(playback, world, playback->records.items[i], origin, ok ? err : NULL);
    }
    // One by one: clearing would cost as much as the largest burst of spawns ever seen.
    for (size_t i = 0; playback->final_ids.count > 0 && i < playback->records.count; i++) {
        rk_map_remove(&playback->final_ids, rk_entity_bits(playback->records.items[i]->entity));
    }
    playback->records.count = 0;
    playback->spawn_count = 0;
    return ok;
}

void rk_playback_free(rk_playback *playback) {
    rk_array_free(&playback->records);
    rk_array_free(&playback->values);
    rk_array_free(&playback->part_ids);
    rk_map_free(&playback->final_ids);
}

rk_commands *rk_world_commands(rk_world *world) {
    return &world->commands;
}

bool rk_world_flush(rk_world *world, rk_error *err) {
    if (!rk_world_check_not_iterating(world->state->store.iterations + world->local.iterations, err)) {
        return false;
    }
    rk_outbox *outbox = &world->outbox;
    bool ok = true;
    for (size_t offset = 0; offset < outbox->bytes.count; offset += rk_outbox_record_at(outbox, offset)->size) {
        rk_record *record = rk_outbox_record_at(outbox, offset);
        // Reserving a spawn's id already changes the simulation. The other commands check their own entity.
        if (rk_record_is_spawn(record) && !rk_world_check_not_in_frame(world, ok ? err : NULL)) {
            ok = false;
        } else if (record->kind != RK_RECORD_REQUEST && record->kind != RK_RECORD_MESSAGE) {
            rk_playback_add(&world->playback, record);
        }
    }
    rk_playback_reserve(&world->playback, world);
    ok &= rk_playback_apply(&world->playback, world, 0, ok ? err : NULL);
    outbox->bytes.count = 0;
    world->commands.spawn_count = 0;
    return ok;
}
