#include "sim/views.h"

#include "sim/sim.h"
#include <retick/others.h>

/// Most hooks have a few views, which are found faster by looking at each.
enum { UNINDEXED_VIEWS = 8 };

static rk_open_view *find(rk_views *views, uint64_t key) {
    for (size_t i = 0; i < views->open.count && i < UNINDEXED_VIEWS; i++) {
        if (views->open.items[i].key == key) {
            return &views->open.items[i];
        }
    }
    uint64_t at = 0;
    return views->open.count > UNINDEXED_VIEWS && rk_map_get(&views->by_key, key, &at) ? &views->open.items[at] : NULL;
}

void *rk_views_open(rk_views *views, rk_table *table, uint32_t row, const rk_layout *layout, bool writes) {
    if (layout->column_count == 0) {
        return (void *)layout->defaults;
    }
    // The live world keeps its memory when a page is unshared, so a whole struct can be used where it lies.
    rk_strip *strips = rk_table_strips_of(table, layout);
    if (layout->column_count == 1 && strips->row_size == layout->type->size) {
        return writes ? rk_strip_write(strips, row) : (void *)rk_strip_read(strips, row);
    }
    const uint64_t key = (uint64_t)layout->index << 32 | rk_strip_get_uint32(&table->strips[RK_STRIP_INDEX], row);
    rk_open_view *view = find(views, key);
    if (view != NULL) {
        view->writes |= writes;
        return view->copy;
    }
    if (views->open.count >= UNINDEXED_VIEWS) {
        rk_map_put(&views->by_key, key, views->open.count);
    }
    uint8_t *copy = rk_arena_alloc(&views->copies, 1, layout->type->size);
    rk_table_get(table, row, layout, copy);
    rk_array_push(&views->open, (rk_open_view){layout, table, row, writes, key, copy});
    return copy;
}

// A write would copy the page for the history, so a column that is as it was is left alone.
static void store(const rk_open_view *view) {
    rk_strip *strips = rk_table_strips_of(view->table, view->layout);
    for (uint32_t i = 0; i < view->layout->column_count; i++) {
        const uint8_t *value = view->copy + view->layout->columns[i].offset;
        const uint8_t *stored = rk_strip_read(&strips[i], view->row);
        const uint32_t size = strips[i].row_size;
        if ((size == 4 ? memcmp(stored, value, 4) : memcmp(stored, value, size)) != 0) {
            rk_copy_row(rk_strip_write(&strips[i], view->row), value, size);
        }
    }
}

void rk_views_close(rk_views *views) {
    for (size_t i = 0; i < views->open.count; i++) {
        if (views->open.items[i].writes) {
            store(&views->open.items[i]);
        }
        if (i >= UNINDEXED_VIEWS) {
            rk_map_remove(&views->by_key, views->open.items[i].key);
        }
    }
    views->open.count = 0;
    rk_arena_reset(&views->copies);
}

void rk_views_free(rk_views *views) {
    rk_array_free(&views->open);
    rk_map_free(&views->by_key);
    rk_arena_free(&views->copies);
}

static void *stand_in(rk_arena *arena, const rk_type *type) {
    void *copy = rk_arena_alloc(arena, 1, type->size);
    return type->defaults != NULL ? memcpy(copy, type->defaults, type->size) : copy;
}

static bool is_for_hooks(const rk_outbox *outbox) {
    return outbox->reserves_in != NULL;
}

static void *look_up(rk_outbox *outbox, const rk_world *world, rk_entity sender, rk_entity entity, const rk_type *type,
                     rk_reach_ reach) {
    if (!rk_entity_equal(outbox->looker, sender)) {
        outbox->looker = sender;
        rk_arena_reset(&outbox->looked_up);
    }
    if (reach == RK_REACH_STAND_IN_) {
        return stand_in(&outbox->looked_up, type);
    }
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    return layout != NULL ? rk_lookups_get(world, entity, layout, &outbox->looked_up) : NULL;
}

void *rk_outbox_reach_(rk_outbox *outbox, rk_world *world, rk_entity sender, rk_entity entity, const rk_type *type,
                       rk_reach_ reach) {
    if (!is_for_hooks(outbox)) {
        return look_up(outbox, world, sender, entity, type, reach);
    }
    rk_hook_call *call = &world->sim->hooks.call;
    call->commands.wanted = true;
    if (reach == RK_REACH_STAND_IN_) {
        return stand_in(&call->views.copies, type);
    }
    uint32_t row = 0;
    rk_table *table = rk_world_table_of(world, entity, &row);
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    if (table == NULL || layout == NULL || !rk_table_has(table, layout)) {
        return NULL;
    }
    return rk_views_open(&call->views, table, row, layout, reach == RK_REACH_WRITE_);
}

bool rk_outbox_has_(const rk_outbox *outbox, const rk_world *world, rk_entity entity, const rk_type *type) {
    uint32_t row = 0;
    const rk_table *table =
        is_for_hooks(outbox) ? rk_world_table_of(world, entity, &row) : rk_lookups_table_of(world, entity);
    if (table == NULL || type == NULL) {
        return table != NULL;
    }
    const rk_layout *layout = rk_registry_find_component(&world->registry, type);
    return layout != NULL && rk_table_has_enabled(table, layout);
}
