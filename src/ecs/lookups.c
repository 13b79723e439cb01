#include "ecs/lookups.h"

#include "ecs/codes.h"
#include "ecs/order.h"
#include "ecs/world.h"

static bool declare_for(rk_world *world, const rk_system *system, rk_error *err) {
    for (const rk_type *const *type = system->lookups; type != NULL && *type != NULL; type++) {
        const rk_layout *layout = rk_registry_find_component(&world->registry, *type);
        if (layout == NULL) {
            return rk_fail(
                err, RK_CODE_TYPE_UNKNOWN, rk_system_place(system),
                "system %s looks up %s, which this world does not have; give the world the module that declares it",
                system->name, (*type)->name);
        }
        rk_array_push(&world->lookups.declared,
                      (rk_declared_lookup){layout, system->is_staggered ? 1 : (uint32_t)system->every});
    }
    return true;
}

bool rk_lookups_declare(rk_world *world, const rk_module *const *modules, rk_error *err) {
    for (uint32_t i = 0; i < world->registry.count; i++) {
        rk_array_push(&world->lookups.kept_at, 0);
    }
    for (; *modules != NULL; modules++) {
        for (const rk_system *const *system = (*modules)->systems; system != NULL && *system != NULL; system++) {
            if (!declare_for(world, *system, err)) {
                return false;
            }
        }
    }
    return true;
}

static void keep_strip(rk_lookups *lookups, rk_strip *strip) {
    rk_strip_share(strip);
    strip->is_looked_up = true;
    rk_array_push(&lookups->kept, (rk_kept_strip){*strip, strip});
}

static void keep_type(rk_lookups *lookups, rk_store *store, const rk_layout *layout) {
    if (lookups->kept.count == 0) {
        keep_strip(lookups, &store->slots);
    }
    lookups->kept_at.items[layout->index] = (uint32_t)lookups->first_kept.count + 1;
    for (size_t id = 0; id < store->tables.count; id++) {
        const rk_table *table = store->tables.items[id];
        const bool is_there = rk_table_has(table, layout) && rk_table_count(table) > 0;
        rk_array_push(&lookups->first_kept, is_there ? (uint32_t)lookups->kept.count : 0);
        for (uint32_t column = 0; is_there && column < layout->column_count; column++) {
            keep_strip(lookups, &rk_table_strips_of(table, layout)[column]);
        }
    }
}

void rk_lookups_keep(rk_world *world, uint64_t tick) {
    rk_lookups *lookups = &world->lookups;
    for (size_t i = 0; i < lookups->declared.count; i++) {
        const rk_declared_lookup *lookup = &lookups->declared.items[i];
        if (tick % lookup->every == 0 && lookups->kept_at.items[lookup->layout->index] == 0) {
            keep_type(lookups, &world->state->store, lookup->layout);
        }
    }
}

void rk_lookups_release(rk_world *world) {
    rk_lookups *lookups = &world->lookups;
    for (size_t i = 0; i < lookups->kept.count; i++) {
        const rk_kept_strip *kept = &lookups->kept.items[i];
        kept->live->is_looked_up = false;
        rk_page_release(kept->live->pool, kept->as_it_was.root);
    }
    for (size_t i = 0; i < lookups->declared.count; i++) {
        lookups->kept_at.items[lookups->declared.items[i].layout->index] = 0;
    }
    lookups->kept.count = 0;
    lookups->first_kept.count = 0;
}

void rk_lookups_free(rk_lookups *lookups) {
    rk_array_free(&lookups->declared);
    rk_array_free(&lookups->kept);
    rk_array_free(&lookups->first_kept);
    rk_array_free(&lookups->kept_at);
}

static const rk_slot *slot_of(const rk_lookups *lookups, rk_entity entity) {
    if (lookups->kept.count == 0 || entity.index >= lookups->kept.items[0].as_it_was.count) {
        return NULL;
    }
    const rk_slot *slot = (const rk_slot *)rk_strip_read(&lookups->kept.items[0].as_it_was, entity.index);
    return slot->generation == entity.generation && slot->table != RK_NO_TABLE ? slot : NULL;
}

const rk_table *rk_lookups_table_of(const rk_world *world, rk_entity entity) {
    const rk_slot *slot = slot_of(&world->lookups, entity);
    return slot != NULL ? world->state->store.tables.items[slot->table] : NULL;
}

void *rk_lookups_get(const rk_world *world, rk_entity entity, const rk_layout *layout, rk_arena *arena) {
    const rk_lookups *lookups = &world->lookups;
    const rk_slot *slot = slot_of(lookups, entity);
    const uint32_t run = lookups->kept_at.items[layout->index];
    const uint32_t first = slot != NULL && run != 0 ? lookups->first_kept.items[run - 1 + slot->table] : 0;
    if (first == 0) {
        return NULL;
    }
    uint8_t *value = rk_arena_alloc(arena, 1, layout->type->size);
    for (uint32_t i = 0; i < layout->column_count; i++) {
        const rk_strip *strip = &lookups->kept.items[first + i].as_it_was;
        rk_copy_row(value + layout->columns[i].offset, rk_strip_read(strip, slot->row), strip->row_size);
    }
    return value;
}
