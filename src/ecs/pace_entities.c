// Entities' own paces, and those that they take from their ancestors.
#include "ecs/clock_steps.h"
#include "ecs/world.h"

/// What some entities' freezes and slows come to.
typedef struct lineage {
    float pace;
    bool is_running; ///< One of them is frozen or slowed.
} lineage;

/// A pass over one table.
typedef struct reading {
    const rk_world *world;
    const rk_strip *paces, *parents; ///< NULL where the table has none.
    rk_entity last_parent;           ///< Siblings are mostly neighbours.
    lineage last_lineage;
} reading;

static const lineage unpaced = {.pace = 1};

static reading start_reading(const rk_world *world, const rk_table *table) {
    const rk_layout *parent = world->hierarchy.parent;
    return (reading){.world = world,
                     .paces =
                         rk_table_has(table, world->paces.own) ? rk_table_strips_of(table, world->paces.own) : NULL,
                     .parents = rk_table_has_enabled(table, parent) ? rk_table_strips_of(table, parent) : NULL,
                     .last_lineage = unpaced};
}

RK_INLINE float float_at(const rk_strip *strip, uint32_t row) {
    return *(const float *)rk_strip_read(strip, row);
}

RK_INLINE lineage own_at(const reading *table, uint32_t row) {
    if (table->paces == NULL) {
        return unpaced;
    }
    if (float_at(&table->paces[RK_PACE_COLUMN(freeze.left)], row) > 0) {
        return (lineage){0, true};
    }
    const bool is_slowed = float_at(&table->paces[RK_PACE_COLUMN(slow.left)], row) > 0;
    return is_slowed ? (lineage){float_at(&table->paces[RK_PACE_COLUMN(scale)], row), true} : unpaced;
}

RK_INLINE rk_entity parent_at(const reading *table, uint32_t row) {
    return table->parents != NULL ? *(const rk_entity *)rk_strip_read(table->parents, row) : (rk_entity){0};
}

RK_INLINE lineage joined(lineage a, lineage b) {
    return (lineage){a.pace * b.pace, a.is_running || b.is_running};
}

static lineage lineage_of(const rk_world *world, rk_entity entity) {
    lineage found = unpaced;
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(world, entity, &row);
    for (size_t depth = 0; table != NULL && depth < RK_MAX_HIERARCHY_DEPTH; depth++) {
        const reading ancestor = start_reading(world, table);
        found = joined(found, own_at(&ancestor, row));
        table = rk_world_table_of(world, parent_at(&ancestor, row), &row);
    }
    return found;
}

RK_INLINE lineage lineage_at(reading *table, uint32_t row) {
    const rk_entity parent = parent_at(table, row);
    if (!rk_entity_equal(parent, table->last_parent)) {
        table->last_parent = parent;
        table->last_lineage = lineage_of(table->world, parent);
    }
    return joined(own_at(table, row), table->last_lineage);
}

/// Fixes the pace of each row that has one, and lists those that must gain or lose theirs.
static void fix_rows(rk_world *world, const rk_table *table) {
    reading rows = start_reading(world, table);
    const uint32_t count = rk_table_count(table);
    rk_strip *now = rows.paces != NULL ? &rk_table_strips_of(table, world->paces.own)[RK_PACE_COLUMN(now)] : NULL;
    for (uint32_t row = 0; row < count; row++) {
        const lineage found = lineage_at(&rows, row);
        if (found.is_running != (now != NULL)) {
            rk_array_push(&world->paces.to_toggle, rk_table_entity(table, row));
        } else if (now != NULL && rk_strip_get_uint32(now, row) != rk_float_bits_(found.pace)) {
            *(float *)rk_strip_write(now, row) = found.pace;
        }
    }
}

static void toggle_listed(rk_world *world) {
    rk_entities *listed = &world->paces.to_toggle;
    const rk_type *type = world->paces.own->type;
    rk_entities_sort(listed);
    for (size_t i = 0; i < listed->count; i++) {
        if (rk_world_has(world, listed->items[i], type)) {
            rk_world_remove(world, listed->items[i], type, NULL);
        } else {
            rk_pace inherited = RK_NORMAL_PACE;
            inherited.now = lineage_of(world, listed->items[i]).pace;
            rk_world_add(world, listed->items[i], (rk_value){type, &inherited}, NULL);
        }
    }
    listed->count = 0;
}

static bool holds_unpaced_children(const rk_world *world, const rk_table *table, const rk_layout *parent) {
    return rk_table_has_enabled(table, parent) && !rk_table_has_own_paces(world, table);
}

void rk_own_paces_fix(rk_world *world, uint32_t rate) {
    rk_paces *paces = &world->paces;
    const rk_tables *children =
        rk_world_tables_where(world, &paces->children, holds_unpaced_children, world->hierarchy.parent);
    for (size_t i = 0; i < paces->paced.tables.count; i++) {
        fix_rows(world, paces->paced.tables.items[i]);
    }
    for (size_t i = 0; i < children->count; i++) {
        fix_rows(world, children->items[i]);
    }
    toggle_listed(world);

    // Last, since a child reads its ancestors' time.
    const rk_clock_pace pace = {.shared = rk_pace_of_world(world), .rate = rate};
    for (size_t i = 0; i < paces->paced.tables.count; i++) {
        rk_strip *strips = rk_table_strips_of(paces->paced.tables.items[i], paces->own);
        rk_clock_columns_step(&strips[RK_PACE_COLUMN(freeze.left)], &strips[RK_PACE_COLUMN(freeze.carry)], pace, false);
        rk_clock_columns_step(&strips[RK_PACE_COLUMN(slow.left)], &strips[RK_PACE_COLUMN(slow.carry)], pace, false);
    }
}
