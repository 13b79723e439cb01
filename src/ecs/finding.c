// Finding entities by name and by parent.
#include "ecs/world.h"

/// Also from a disabled `rk_parent`, so that enabling it needs no new link.
static rk_entity parent_named_by(const rk_world *world, rk_entity child) {
    const rk_store *store = rk_world_store_of(world, child);
    const rk_slot *slot = rk_store_find(store, child);
    const rk_table *table = slot != NULL ? store->tables.items[slot->table] : NULL;
    if (table == NULL || !rk_table_has(table, world->hierarchy.parent)) {
        return (rk_entity){0};
    }
    return *(const rk_entity *)rk_strip_read(rk_table_strips_of(table, world->hierarchy.parent), slot->row);
}

void rk_hierarchy_link(rk_world *world, rk_entity child) {
    rk_hierarchy *hierarchy = &world->hierarchy;
    const uint64_t key = rk_entity_bits(parent_named_by(world, child));
    uint64_t next = 0;
    rk_map_get(&hierarchy->first_link, key, &next);
    rk_array_push(&hierarchy->links, (rk_child_link){child, (uint32_t)next});
    rk_map_put(&hierarchy->first_link, key, hierarchy->links.count);
    // A world that never ticks would otherwise gather stale links for ever.
    const size_t entity_count = (size_t)rk_store_count(&world->state->store) + rk_store_count(&world->local);
    hierarchy->has_links &= hierarchy->links.count <= 2 * entity_count;
}

static void link_store(rk_world *world, const rk_store *store) {
    for (size_t i = 0; world->hierarchy.parent != NULL && i < store->tables.count; i++) {
        const rk_table *table = store->tables.items[i];
        for (uint32_t row = 0; rk_table_has(table, world->hierarchy.parent) && row < rk_table_count(table); row++) {
            rk_hierarchy_link(world, rk_table_entity(table, row));
        }
    }
}

/// The result lasts until the next call.
static const rk_entities *list_children(rk_world *world, rk_entity parent) {
    rk_hierarchy *hierarchy = &world->hierarchy;
    if (!hierarchy->has_links) {
        hierarchy->links.count = 0;
        rk_map_clear(&hierarchy->first_link);
        link_store(world, &world->state->store);
        link_store(world, &world->local);
        // A tick or a loop in progress may yet write through the pointers that it holds.
        hierarchy->is_lent &= world->state->store.iterations + world->local.iterations > 0;
        hierarchy->has_links = !world->is_ticking && !hierarchy->is_lent;
    }
    rk_entities *children = &hierarchy->children;
    children->count = 0;
    uint64_t link = 0;
    if (rk_world_is_alive(world, parent)) {
        rk_map_get(&hierarchy->first_link, rk_entity_bits(parent), &link);
    }
    for (; link != 0; link = hierarchy->links.items[link - 1].next) {
        const rk_entity child = hierarchy->links.items[link - 1].child;
        if (rk_entity_equal(rk_hierarchy_parent_of(world, child), parent)) {
            rk_array_push(children, child);
        }
    }
    rk_entities_sort(children);
    size_t kept = 0;
    for (size_t i = 0; i < children->count; i++) {
        if (kept == 0 || !rk_entity_equal(children->items[i], children->items[kept - 1])) {
            children->items[kept++] = children->items[i];
        }
    }
    children->count = kept;
    return children;
}

size_t rk_world_children(rk_world *world, rk_entity parent, rk_entity *children, size_t capacity) {
    const rk_entities *all = list_children(world, parent);
    for (size_t i = 0; i < all->count && i < capacity; i++) {
        children[i] = all->items[i];
    }
    return all->count;
}

static rk_entity child_named(rk_world *world, rk_entity parent, const char *name, size_t length) {
    const rk_entities *children = list_children(world, parent);
    for (size_t i = 0; i < children->count; i++) {
        const char *text = rk_world_name(world, children->items[i]);
        if (text != NULL && strncmp(text, name, length) == 0 && text[length] == '\0') {
            return children->items[i];
        }
    }
    return (rk_entity){0};
}

rk_entity rk_world_find_child(rk_world *world, rk_entity parent, const char *path) {
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(path, '/')) {
        parent = child_named(world, parent, path, (size_t)(slash - path));
        path = slash + 1;
    }
    return child_named(world, parent, path, strlen(path));
}

/// `rest` is the path down from an entity called `name`, or NULL.
static rk_entity find_in(rk_world *world, const rk_store *store, const char *name, const char *rest) {
    rk_names *names = store == &world->local ? &world->local_names : &world->state->names;
    for (const rk_name *entry = rk_names_next(names, store, name, NULL); entry != NULL;
         entry = rk_names_next(names, store, name, entry)) {
        const rk_entity found = rest != NULL ? rk_world_find_child(world, entry->entity, rest) : entry->entity;
        if (!rk_entity_is_none(found)) {
            return found;
        }
    }
    return (rk_entity){0};
}

static rk_entity find_anywhere(rk_world *world, const char *name, const char *rest) {
    const rk_entity simulated = find_in(world, &world->state->store, name, rest);
    return rk_entity_is_none(simulated) ? find_in(world, &world->local, name, rest) : simulated;
}

rk_entity rk_world_find(rk_world *world, const char *path) {
    // A name may itself have a slash, as a map's path does.
    const rk_entity whole = find_anywhere(world, path, NULL);
    const char *slash = strchr(path, '/');
    if (!rk_entity_is_none(whole) || slash == NULL) {
        return whole;
    }
    world->first_name.count = 0;
    rk_text_append_bytes(&world->first_name, path, (size_t)(slash - path));
    return find_anywhere(world, rk_text_string(&world->first_name), slash + 1);
}
