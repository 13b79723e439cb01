#include "ecs/prefab.h"

#include "base/hash.h"
#include "base/os/cpu.h"
#include "ecs/codes.h"
#include "ecs/world.h"
#include <retick/data.h>

const rk_prefab *rk_prefab_find(const rk_world *world, rk_prefab_ref reference) {
    const rk_resident_asset *asset = rk_resident_find_(world->resident, reference.id);
    return asset->id != 0 && asset->type == NULL && world->hierarchy.parent != NULL ? asset->value : NULL;
}

rk_entity rk_prefab_reserve(const rk_prefab *prefab, rk_store *store, rk_entities *ids) {
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        rk_array_push(ids, rk_store_reserve(store));
    }
    return ids->items[ids->count - prefab->part_count];
}

void rk_prefab_bind(const rk_layout *layout, uint8_t *value, const rk_entity *ids) {
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        rk_entity *entities = (rk_entity *)(value + leaf->offset);
        for (uint32_t i = 0; leaf->type->kind == RK_KIND_ENTITY && i < leaf->count; i++) {
            entities[i] = rk_entity_is_none(entities[i]) ? (rk_entity){0} : ids[entities[i].index];
        }
    }
}

static size_t words_of(const rk_type *type) {
    return (type->size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

/// Lists a part's values with its references bound. Those that go to an overlay come first; returns how many they are.
static size_t gather_values(rk_world *world, const rk_prefab_part *part, const rk_entity *ids) {
    rk_instancing *work = &world->instancing;
    size_t word_count = 0;
    for (uint32_t i = 0; i < part->value_count; i++) {
        word_count += words_of(part->values[i].type);
    }
    rk_array_reserve(&work->words, word_count);
    work->words.count = 0;
    work->values.count = 0;
    size_t overlaid_count = 0;
    for (uint32_t i = 0; i < part->value_count; i++) {
        rk_value value = part->values[i];
        const rk_layout *layout = rk_registry_find_component(&world->registry, value.type);
        if (layout != NULL && layout->has_entities && value.data != NULL) {
            uint8_t *copy = memcpy(work->words.items + work->words.count, value.data, value.type->size);
            work->words.count += words_of(value.type);
            rk_prefab_bind(layout, copy, ids);
            value.data = copy;
        }
        if (layout != NULL && world->is_ticking && world->overlays[layout->index] != NULL) {
            rk_array_insert(&work->values, 0, value);
            overlaid_count++;
        } else {
            rk_array_push(&work->values, value);
        }
    }
    return overlaid_count;
}

/// Returns the value that counts, or NULL if there is none of that type.
static const void *last_value(const rk_instancing *work, const rk_layout *layout) {
    for (size_t i = work->values.count; i-- > 0;) {
        if (work->values.items[i].type->id == layout->type->id) {
            return work->values.items[i].data != NULL ? work->values.items[i].data : layout->defaults;
        }
    }
    return NULL;
}

/// Room for the root's values that hold its position.
typedef struct root_place {
    rk_transform transform;
    rk_parent parent;
} root_place;

static void add_root_values(rk_world *world, const rk_instance_desc *desc, root_place *place) {
    rk_instancing *work = &world->instancing;
    const rk_hierarchy *hierarchy = &world->hierarchy;
    for (size_t i = 0; i < desc->value_count; i++) {
        rk_array_push(&work->values, desc->values[i]);
    }
    const rk_transform *transform = last_value(work, hierarchy->transform);
    place->transform = transform != NULL ? *transform : (rk_transform){.scale = {1, 1}};
    place->transform.position = desc->position;
    rk_array_push(&work->values, (rk_value){hierarchy->transform->type, &place->transform});
    const rk_parent *parent = last_value(work, hierarchy->parent);
    if (parent != NULL) {
        place->parent = *parent;
        place->parent.position = desc->position;
        rk_array_push(&work->values, (rk_value){hierarchy->parent->type, &place->parent});
    }
}

/// `desc` is NULL for all but the root.
static bool spawn_part(rk_world *world, const rk_prefab_part *part, const rk_instance_desc *desc, rk_entity entity,
                       const rk_entity *ids, uint64_t spawner, rk_error *err) {
    const size_t overlaid_count = gather_values(world, part, ids);
    root_place place;
    if (desc != NULL) {
        add_root_values(world, desc, &place);
    }
    const rk_value *values = world->instancing.values.items;
    if (!rk_world_spawn_reserved(world, entity, spawner, values + overlaid_count,
                                 world->instancing.values.count - overlaid_count, err)) {
        return false;
    }
    const rk_store *store = rk_world_store_of(world, entity);
    // A tick may not change volatile data, but a prefab's is where it starts. A re-run leaves what frames made of it.
    for (size_t i = 0; i < overlaid_count; i++) {
        rk_overlay *overlay = world->overlays[rk_registry_find_component(&world->registry, values[i].type)->index];
        if (!rk_overlay_has_row(overlay, store, entity)) {
            rk_overlay_set(overlay, store, entity, values[i].data);
        }
    }
    if (part->name != NULL) {
        rk_names_offer(rk_world_names_of(world, entity), store, entity, part->name);
    }
    return true;
}

/// Undoes an instance whose part `failed` could not be made, and has given back its own id.
static void abandon(rk_world *world, const rk_prefab *prefab, const rk_entity *ids, uint32_t failed) {
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        if (i < failed) {
            rk_world_despawn(world, ids[i], NULL);
        } else if (i > failed && !rk_entity_is_none(ids[i])) {
            rk_store_release(rk_world_writable_store_of(world, ids[i]), ids[i]);
        }
    }
}

bool rk_prefab_spawn(rk_world *world, const rk_prefab *prefab, const rk_instance_desc *desc, const rk_entity *ids,
                     uint64_t spawner, rk_error *err) {
    if (prefab == NULL) {
        return rk_fail(err, RK_CODE_PREFAB_UNKNOWN, (rk_place){0},
                       "the reference to instantiate %s; use an ASSET_ constant, or a field that names a .prefab file",
                       desc->prefab.id == 0 ? "is empty" : "names none of the game's prefabs");
    }
    spawner = rk_hash_combine(spawner, desc->prefab.id);
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        if (!spawn_part(world, &prefab->parts[i], i == 0 ? desc : NULL, ids[i], ids, spawner + i, err)) {
            abandon(world, prefab, ids, i);
            return false;
        }
    }
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        rk_hierarchy_settle(world, ids[i]);
    }
    return true;
}

static rk_entity instantiate_in(rk_world *world, rk_store *store, const rk_instance_desc *desc, rk_error *err) {
    if (!rk_world_may_restructure(world, store, err)) {
        return (rk_entity){0};
    }
    const rk_prefab *prefab = rk_prefab_find(world, desc->prefab);
    rk_entities *ids = &world->instancing.ids;
    ids->count = 0;
    const rk_entity root = prefab != NULL ? rk_prefab_reserve(prefab, store, ids) : (rk_entity){0};
    world->is_edited |= prefab != NULL && store != &world->local;
    const rk_fpu_modes hosts_modes = rk_fpu_enter();
    const bool ok = rk_prefab_spawn(world, prefab, desc, ids->items, 0, err);
    rk_fpu_leave(hosts_modes);
    return ok ? root : (rk_entity){0};
}

rk_entity rk_world_instantiate(rk_world *world, const rk_instance_desc *desc, rk_error *err) {
    return instantiate_in(world, &world->state->store, desc, err);
}

rk_entity rk_world_instantiate_local(rk_world *world, const rk_instance_desc *desc, rk_error *err) {
    return instantiate_in(world, &world->local, desc, err);
}

void rk_instancing_free(rk_instancing *instancing) {
    rk_array_free(&instancing->ids);
    rk_array_free(&instancing->values);
    rk_array_free(&instancing->words);
}
