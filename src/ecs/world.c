#include "ecs/world.h"

#include "base/check.h"
#include "ecs/codes.h"
#include <retick/data.h>

enum { MAX_CHUNK_ROWS = 16384 };

static const rk_resident nothing_resident = {.slots = (const rk_resident_asset[1]){{0}}};

static void house_frame_side_types(rk_world *world) {
    const rk_registry *registry = &world->registry;
    world->views = RK_ARENA_NEW(&world->arena, const void *, registry->count);
    world->overlays = RK_ARENA_NEW(&world->arena, rk_overlay *, registry->count);
    for (uint32_t i = 0; i < registry->count; i++) {
        const rk_type *type = registry->types[i];
        if (type->role == RK_ROLE_VIEW) {
            world->views[i] = registry->layouts[i].defaults;
        } else if (type->role == RK_ROLE_COMPONENT && type->tier == RK_TIER_VOLATILE) {
            const rk_layout *from = type->from != NULL ? rk_registry_find_component(registry, type->from) : NULL;
            world->overlays[i] = RK_ARENA_NEW(&world->arena, rk_overlay, 1);
            rk_overlay_init(world->overlays[i], &registry->layouts[i], from, world->local.table_desc);
        }
    }
}

rk_world *rk_world_create(const rk_world_desc *desc, rk_error *err) {
    const uint32_t chunk_rows = desc->chunk_rows != 0 ? desc->chunk_rows : RK_DEFAULT_CHUNK_ROWS;
    if (chunk_rows < RK_BLOCK_ROWS || chunk_rows > MAX_CHUNK_ROWS || (chunk_rows & (chunk_rows - 1)) != 0) {
        rk_fail(err, RK_CODE_BAD_SETTING, (rk_place){0},
                "a chunk cannot have %u rows; use a power of two from %d to %d", chunk_rows, RK_BLOCK_ROWS,
                MAX_CHUNK_ROWS);
        return NULL;
    }
    rk_world *world = RK_NEW(rk_world, 1);
    if (!rk_registry_build(&world->registry, desc->modules, err)) {
        free(world);
        return NULL;
    }
    const uint8_t chunk_shift = (uint8_t)__builtin_ctz(chunk_rows);
    world->state = rk_state_create(&world->registry, chunk_shift);
    rk_store_init(&world->local, &world->frame_pool, world->registry.count, chunk_shift, RK_ENTITY_LOCAL);
    house_frame_side_types(world);
    rk_hierarchy_init(world);
    world->owners.layout = rk_registry_find_name(&world->registry, "rk_owner");
    world->resident = &nothing_resident;
    world->commands.outbox = &world->outbox;
    return world;
}

void rk_world_destroy(rk_world *world) {
    if (world == NULL) {
        return;
    }
    rk_world_forget_queries(world);
    rk_array_free(&world->queries);
    rk_map_free(&world->query_by_description);
    rk_playback_free(&world->playback);
    rk_hierarchy_free(&world->hierarchy);
    rk_owners_free(&world->owners);
    rk_lookups_free(&world->lookups);
    rk_paces_free(&world->paces);
    rk_instancing_free(&world->instancing);
    rk_array_free(&world->first_name);
    rk_outbox_free(&world->outbox);
    rk_array_free(&world->watchers);
    for (uint32_t i = 0; i < world->registry.count; i++) {
        if (world->overlays[i] != NULL) {
            rk_overlay_free(world->overlays[i]);
        }
    }
    rk_names_free(&world->local_names);
    rk_store_free(&world->local);
    rk_pool_free(&world->frame_pool);
    rk_state_destroy(world->state);
    rk_registry_free(&world->registry);
    rk_arena_free(&world->arena);
    free(world);
}

const rk_type *const *rk_world_types(const rk_world *world, size_t *count) {
    *count = world->registry.count;
    return world->registry.types;
}

const rk_type *rk_world_find_type(const rk_world *world, const char *name) {
    const rk_layout *layout = rk_registry_find_name(&world->registry, name);
    return layout != NULL ? layout->type : NULL;
}

static const rk_layout *find_with_role(const rk_world *world, const rk_type *type, rk_role role) {
    return type->role == role ? rk_registry_find_id(&world->registry, type->id) : NULL;
}

bool rk_world_get_resource(const rk_world *world, const rk_type *type, void *out) {
    const rk_layout *layout = find_with_role(world, type, RK_ROLE_RESOURCE);
    if (layout == NULL) {
        return false;
    }
    memcpy(out, rk_strip_read(&world->state->resources[layout->index]->strip, 0), layout->type->size);
    return true;
}

bool rk_world_set_resource(rk_world *world, rk_value value, rk_error *err) {
    const rk_layout *layout = find_with_role(world, value.type, RK_ROLE_RESOURCE);
    if (layout == NULL) {
        return rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0},
                       "%s is not a resource of this world; mark it RK_RESOURCE and give the world its module",
                       value.type->name);
    }
    if (!rk_world_check_not_in_frame(world, err)) {
        return false;
    }
    world->is_edited = true;
    uint8_t *resource = rk_strip_write(&world->state->resources[layout->index]->strip, 0);
    memcpy(resource, value.data != NULL ? value.data : layout->defaults, layout->type->size);
    return true;
}

bool rk_world_lend(rk_world *world, rk_value value, rk_error *err) {
    const rk_layout *layout = find_with_role(world, value.type, RK_ROLE_VIEW);
    if (layout == NULL) {
        return rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0},
                       "%s is not a view of this world; mark it RK_VIEW and give the world its module",
                       value.type->name);
    }
    world->views[layout->index] = value.data != NULL ? value.data : layout->defaults;
    return true;
}

const void *rk_world_shared(const rk_world *world, const rk_type *type, rk_error *err) {
    const rk_layout *layout = rk_registry_find_id(&world->registry, type->id);
    if (layout == NULL) {
        rk_fail(err, RK_CODE_TYPE_UNKNOWN, (rk_place){0}, "this world has no %s; give it the module that declares it",
                type->name);
        return NULL;
    }
    const rk_bank *resource = world->state->resources[layout->index];
    return resource != NULL ? rk_strip_read(&resource->strip, 0) : world->views[layout->index];
}

uint32_t rk_world_count(const rk_world *world) {
    return rk_store_count(&world->state->store);
}

rk_entity rk_world_next(const rk_world *world, rk_entity previous) {
    const rk_store *store = &world->state->store;
    for (uint32_t index = rk_entity_is_none(previous) ? 0 : previous.index + 1; index < store->slots.count; index++) {
        const rk_slot *slot = rk_store_slot(store, index);
        if (slot->table != RK_NO_TABLE) {
            return (rk_entity){.index = index, .generation = slot->generation};
        }
    }
    return (rk_entity){0};
}

void rk_world_set_name(rk_world *world, rk_entity entity, const char *name) {
    rk_names_set(rk_world_names_of(world, entity), rk_world_store_of(world, entity), entity, name);
}

const char *rk_world_name(const rk_world *world, rk_entity entity) {
    const rk_names *names = rk_entity_is_local(entity) ? &world->local_names : &world->state->names;
    return rk_names_get(names, rk_world_store_of(world, entity), entity);
}

uint64_t rk_world_hash(rk_world *world) {
    const uint64_t hash = rk_state_hash(world->state);
    // A loop or a tick in progress holds pointers into pages, and may yet write through them.
    if (world->state->store.iterations > 0 || world->is_ticking) {
        rk_state_forget_hashes(world->state);
    }
    return hash;
}

void rk_world_observe(rk_world *world, rk_observer *observer, void *user) {
    rk_array_push(&world->watchers, (rk_watcher){.observer = observer, .user = user});
}

void rk_world_unobserve(rk_world *world, rk_observer *observer, const void *user) {
    for (size_t i = world->watchers.count; i-- > 0;) {
        if (world->watchers.items[i].observer == observer && world->watchers.items[i].user == user) {
            rk_array_remove(&world->watchers, i, (size_t)1);
        }
    }
}

void rk_world_notify(rk_world *world, rk_change_kind kind, rk_entity entity, const rk_type *type) {
    const rk_change change = {.kind = kind, .entity = entity, .type = type};
    world->hierarchy.has_links &= kind != RK_CHANGE_RESTORED;
    // An observer is called in the middle of a change, so it must not start another.
    world->state->store.iterations++;
    world->local.iterations++;
    for (size_t i = 0; i < world->watchers.count; i++) {
        world->watchers.items[i].observer(world->watchers.items[i].user, world, &change);
    }
    world->local.iterations--;
    world->state->store.iterations--;
}

rk_state *rk_world_exchange_state(rk_world *world, rk_state *state) {
    rk_state *old = world->state;
    RK_ASSERT(old->store.iterations == 0 && state->registry == &world->registry);
    world->state = state;
    rk_paces_attach(world);
    world->cache_epoch++;
    return old;
}

void rk_world_drop_caches(rk_world *world) {
    rk_state_drop_caches(world->state);
    world->cache_epoch++;
}

void rk_world_sweep_volatile(rk_world *world, uint64_t tick, uint64_t oldest_tick) {
    rk_names_sweep(&world->state->names, &world->state->store, tick, oldest_tick);
    rk_names_sweep(&world->local_names, &world->local, tick, UINT64_MAX);
    for (uint32_t i = 0; i < world->registry.count; i++) {
        if (world->overlays[i] != NULL && world->overlays[i]->iterations == 0) {
            rk_overlay_sweep(world->overlays[i], &world->state->store, tick, oldest_tick);
        }
    }
}
