#include "ecs/pace.h"

#include "ecs/clock_steps.h"
#include "ecs/world.h"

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
    return rk_table_has_own_paces(world, table) ? &rk_table_strips_of(table, world->paces.own)[RK_PACE_COLUMN(now)]
                                                : NULL;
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

void rk_paces_fix(rk_world *world, uint32_t rate) {
    rk_paces *paces = &world->paces;
    const float dt = 1.0f / (float)rate;
    fix_world(world, dt);
    if (rk_shared_paces(paces)[1].group != 0) {
        fix_groups(paces, dt * rk_pace_of_world(world));
    }
    if (rk_tables_have_rows(rk_world_carriers(world, &paces->paced, paces->own))) {
        rk_own_paces_fix(world, rate);
    }
}
