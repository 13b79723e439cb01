#include "ecs/pace.h"

#include "ecs/clock_steps.h"
#include "ecs/world.h"

// `rk_pace` is all floats, each in a column of its own.
enum { PACE_COLUMNS = sizeof(rk_pace) / sizeof(float), NOW_COLUMN = offsetof(rk_pace, now) / sizeof(float) };

/// What an entity and its ancestors come to.
typedef struct lineage {
    float pace;
    bool is_running; ///< One of them is frozen or slowed.
} lineage;

void rk_paces_attach(rk_world *world) {
    world->paces.bank = rk_state_find_bank(world->state, RK_PACES_BANK);
    world->paces.own = rk_registry_find_name(&world->registry, "rk_pace");
    world->paces.flow_state = rk_registry_find_name(&world->registry, "rk_flow_state");
}

void rk_paces_free(rk_paces *paces) {
    rk_array_free(&paces->paced.tables);
    rk_array_free(&paces->pausing.tables);
    rk_array_free(&paces->children.tables);
    rk_array_free(&paces->to_toggle);
}

float rk_pace_of_world(const rk_world *world) {
    return world->paces.bank != NULL ? rk_shared_paces(&world->paces)->pace.now : 1;
}

float rk_pace_of_table(const rk_world *world, const rk_table *table) {
    if (world->paces.bank == NULL) {
        return 1;
    }
    const rk_shared_pace *shared = rk_shared_paces(&world->paces);
    float pace = shared[0].pace.now;
    for (size_t i = 1; i < RK_SHARED_PACE_COUNT && shared[i].group != 0; i++) {
        const rk_layout *group = rk_registry_find_id(&world->registry, shared[i].group);
        pace *= group != NULL && rk_table_has_enabled(table, group) ? shared[i].pace.now : 1;
    }
    return pace;
}

bool rk_table_has_own_paces(const rk_world *world, const rk_table *table) {
    return world->paces.own != NULL && rk_table_has(table, world->paces.own);
}

const rk_strip *rk_own_paces_of(const rk_world *world, const rk_table *table) {
    return rk_table_has_own_paces(world, table) ? &rk_table_strips_of(table, world->paces.own)[NOW_COLUMN] : NULL;
}

float rk_pace_of_row(const rk_world *world, const rk_table *table, uint32_t row) {
    const rk_strip *own = rk_own_paces_of(world, table);
    return rk_pace_of_table(world, table) * (own != NULL ? *(const float *)rk_strip_read(own, row) : 1);
}

float rk_world_pace(const rk_world *world, rk_entity entity) {
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(world, entity, &row);
    return table != NULL ? rk_pace_of_row(world, table, row) : rk_pace_of_world(world);
}

static bool is_running(const rk_pace *pace) {
    return !rk_cooldown_is_ready(&pace->freeze) || !rk_cooldown_is_ready(&pace->slow);
}

static float factor_of(const rk_pace *pace) {
    if (!rk_cooldown_is_ready(&pace->freeze)) {
        return 0;
    }
    return rk_cooldown_is_ready(&pace->slow) ? 1 : pace->scale;
}

static void count_off(rk_pace *pace, float step) {
    if (step > 0) {
        rk_count_down(&pace->freeze.left, &pace->freeze.carry, step);
        rk_count_down(&pace->slow.left, &pace->slow.carry, step);
    }
}

static bool holds_a_pause(const rk_world *world, const rk_table *table, const rk_layout *flow_state) {
    // A flow state that another covers is inactive, and still keeps the world from moving.
    const bool is_flow_state = flow_state != NULL && rk_table_has(table, flow_state);
    bool pauses = false;
    for (uint32_t i = 0; i < table->layout_count; i++) {
        pauses |= table->layouts[i]->type->pauses && rk_table_has_enabled(table, table->layouts[i]);
    }
    return pauses && (is_flow_state || rk_table_is_active(world, table));
}

/// A write would copy the page for the history, so a row that is already right is left alone.
static void put_shared(rk_paces *paces, size_t row, const rk_shared_pace *value) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the bits are what is stored.
    if (memcmp(&rk_shared_paces(paces)[row], value, sizeof *value) != 0) {
        rk_shared_paces_to_write(paces)[row] = *value;
    }
}

static void fix_world(rk_world *world, float dt) {
    rk_paces *paces = &world->paces;
    const bool is_paused =
        rk_tables_have_rows(rk_world_tables_where(world, &paces->pausing, holds_a_pause, paces->flow_state));
    const rk_pace *before = &rk_shared_paces(paces)->pace;
    if (is_paused || is_running(before) || before->now != 1) {
        rk_shared_pace row = {.pace = *before};
        row.pace.now = is_paused ? 0 : factor_of(before);
        count_off(&row.pace, dt);
        put_shared(paces, 0, &row);
    }
}

static void fix_groups(rk_paces *paces, float step) {
    size_t kept = 1;
    size_t end = 1;
    for (; end < RK_SHARED_PACE_COUNT && rk_shared_paces(paces)[end].group != 0; end++) {
        rk_shared_pace row = rk_shared_paces(paces)[end];
        if (is_running(&row.pace)) {
            row.pace.now = factor_of(&row.pace);
            count_off(&row.pace, step);
            put_shared(paces, kept++, &row);
        }
    }
    for (; kept < end; kept++) {
        put_shared(paces, kept, &(rk_shared_pace){.pace = RK_NORMAL_PACE});
    }
}

static rk_pace own_pace_at(const rk_world *world, const rk_table *table, uint32_t row) {
    rk_pace pace;
    rk_table_get(table, row, world->paces.own, (uint8_t *)&pace);
    return pace;
}

static void put_own(const rk_world *world, const rk_table *table, uint32_t row, rk_pace pace) {
    uint32_t columns[PACE_COLUMNS];
    memcpy(columns, &pace, sizeof columns);
    rk_strip *strips = rk_table_strips_of(table, world->paces.own);
    for (size_t i = 0; i < PACE_COLUMNS; i++) {
        if (rk_strip_get_uint32(&strips[i], row) != columns[i]) {
            *(uint32_t *)rk_strip_write(&strips[i], row) = columns[i];
        }
    }
}

static lineage lineage_of(const rk_world *world, rk_entity entity) {
    const rk_store *store = &world->state->store;
    lineage found = {.pace = 1};
    const rk_slot *slot = rk_store_find(store, entity);
    for (size_t depth = 0; slot != NULL && depth <= RK_MAX_HIERARCHY_DEPTH; depth++) {
        const rk_table *table = store->tables.items[slot->table];
        if (rk_table_has_own_paces(world, table)) {
            const rk_pace own = own_pace_at(world, table, slot->row);
            found.pace *= factor_of(&own);
            found.is_running |= is_running(&own);
        }
        entity = rk_hierarchy_parent_of(world, entity);
        slot = rk_store_find(store, entity);
    }
    return found;
}

static bool holds_unpaced_children(const rk_world *world, const rk_table *table, const rk_layout *parent) {
    return rk_table_has(table, parent) && !rk_table_has_own_paces(world, table);
}

static void list_toggles(rk_world *world, const rk_tables *tables, bool have_paces) {
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t row = 0; row < rk_table_count(tables->items[i]); row++) {
            const rk_entity entity = rk_table_entity(tables->items[i], row);
            if (lineage_of(world, entity).is_running != have_paces) {
                rk_array_push(&world->paces.to_toggle, entity);
            }
        }
    }
}

/// Takes `rk_pace` from the entities whose time has run out, and gives it to the descendants of the others.
static void hand_out_own_paces(rk_world *world) {
    rk_paces *paces = &world->paces;
    paces->to_toggle.count = 0;
    list_toggles(world, &paces->paced.tables, true);
    list_toggles(world, rk_world_tables_where(world, &paces->children, holds_unpaced_children, world->hierarchy.parent),
                 false);
    rk_entities_sort(&paces->to_toggle);
    const rk_type *type = paces->own->type;
    for (size_t i = 0; i < paces->to_toggle.count; i++) {
        const rk_entity entity = paces->to_toggle.items[i];
        if (rk_world_has(world, entity, type)) {
            rk_world_remove(world, entity, type, NULL);
        } else {
            rk_world_add(world, entity, (rk_value){.type = type}, NULL);
        }
    }
}

static void fix_own_paces(rk_world *world, float step) {
    const rk_tables *tables = rk_world_carriers(world, &world->paces.paced, world->paces.own);
    // All are fixed before any is counted off, since a child reads its ancestors' time.
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t row = 0; row < rk_table_count(tables->items[i]); row++) {
            rk_pace pace = own_pace_at(world, tables->items[i], row);
            pace.now = lineage_of(world, rk_table_entity(tables->items[i], row)).pace;
            put_own(world, tables->items[i], row, pace);
        }
    }
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t row = 0; row < rk_table_count(tables->items[i]); row++) {
            rk_pace pace = own_pace_at(world, tables->items[i], row);
            count_off(&pace, step);
            put_own(world, tables->items[i], row, pace);
        }
    }
}

void rk_paces_fix(rk_world *world, float dt) {
    fix_world(world, dt);
    const float step = dt * rk_pace_of_world(world);
    fix_groups(&world->paces, step);
    if (rk_tables_have_rows(rk_world_carriers(world, &world->paces.paced, world->paces.own))) {
        hand_out_own_paces(world);
        fix_own_paces(world, step);
    }
}
