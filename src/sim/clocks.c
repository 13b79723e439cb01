#include "sim/clocks.h"

#include "ecs/clock_steps.h"
#include "sim/spot.h"

/// One clock among a type's fields.
typedef struct clock_field {
    rk_spot value, carry;
    bool counts_up;
    // In a bounded list it runs only while the list has more than `item` items, so that unused ones stay zero.
    bool is_in_list;
    rk_spot list_count;
    uint32_t item;
} clock_field;

typedef RK_ARRAY(clock_field) clock_fields;

typedef struct clocked_type {
    const rk_layout *layout;
    clock_fields fields;
    rk_carriers tables;
} clocked_type;

struct rk_clocks {
    RK_ARRAY(clocked_type) resources, components;
};

/// Some rows of one type, and how fast their time runs.
typedef struct clocked_rows {
    rk_strip *strips;
    rk_clock_pace pace;
} clocked_rows;

static bool is_named(const rk_type *type, const char *name) {
    return type->kind == RK_KIND_STRUCT && type->name != NULL && strcmp(type->name, name) == 0;
}

/// `around` tells of the list that `type` lies in.
static void find_clocks(clocked_type *found, const rk_type *type, uint32_t offset, clock_field around) {
    const bool counts_up = is_named(type, "rk_stopwatch");
    if (counts_up || is_named(type, "rk_cooldown")) {
        const size_t carry = counts_up ? offsetof(rk_stopwatch, carry) : offsetof(rk_cooldown, carry);
        around.value = rk_spot_of(found->layout, offset);
        around.carry = rk_spot_of(found->layout, offset + (uint32_t)carry);
        around.counts_up = counts_up;
        rk_array_push(&found->fields, around);
        return;
    }
    const bool is_list = type->bound == RK_BOUND_LIST;
    if (is_list) {
        around.is_in_list = true;
        around.list_count = rk_spot_of(found->layout, offset + type->fields[1].offset);
        type = type->fields[0].type;
    }
    for (uint32_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        find_clocks(found, type->fields[i].type, offset + type->fields[i].offset, around);
    }
    for (uint32_t i = 0; type->kind == RK_KIND_ARRAY && i < type->count; i++) {
        around.item = is_list ? i : around.item;
        find_clocks(found, type->element, offset + i * type->element->size, around);
    }
}

// An event or a command may carry a clock's value, and is not where it runs.
static bool may_hold_running_clocks(const rk_type *type) {
    const bool lasts = type->purpose == RK_PURPOSE_PLAIN || type->purpose == RK_PURPOSE_BEHAVIOUR ||
                       type->purpose == RK_PURPOSE_JOIN_DATA;
    return type->role == RK_ROLE_RESOURCE ||
           (type->role == RK_ROLE_COMPONENT && type->tier == RK_TIER_TEMPORAL && lasts);
}

rk_clocks *rk_clocks_create(const rk_world *world) {
    rk_clocks *clocks = RK_NEW(rk_clocks, 1);
    for (uint32_t i = 0; i < world->registry.count; i++) {
        clocked_type found = {.layout = &world->registry.layouts[i]};
        if (may_hold_running_clocks(found.layout->type)) {
            find_clocks(&found, found.layout->type, 0, (clock_field){0});
        }
        if (found.fields.count > 0 && found.layout->type->role == RK_ROLE_RESOURCE) {
            rk_array_push(&clocks->resources, found);
        } else if (found.fields.count > 0) {
            rk_array_push(&clocks->components, found);
        }
    }
    if (clocks->resources.count + clocks->components.count == 0) {
        free(clocks);
        return NULL;
    }
    return clocks;
}

void rk_clocks_destroy(rk_clocks *clocks) {
    if (clocks == NULL) {
        return;
    }
    for (size_t i = 0; i < clocks->resources.count; i++) {
        rk_array_free(&clocks->resources.items[i].fields);
    }
    for (size_t i = 0; i < clocks->components.count; i++) {
        rk_array_free(&clocks->components.items[i].fields);
        rk_array_free(&clocks->components.items[i].tables.tables);
    }
    rk_array_free(&clocks->resources);
    rk_array_free(&clocks->components);
    free(clocks);
}

static const void *read_at(const clocked_rows *rows, rk_spot spot, uint32_t row) {
    return rk_strip_read(&rows->strips[spot.column], row) + spot.offset;
}

static float *write_at(const clocked_rows *rows, rk_spot spot, uint32_t row) {
    return (float *)(rk_strip_write(&rows->strips[spot.column], row) + spot.offset);
}

static void step_row(const clocked_rows *rows, const clock_field *field, uint32_t row) {
    const rk_strip *own = rows->pace.own;
    const float pace = rows->pace.shared * (own != NULL ? *(const float *)rk_strip_read(own, row) : 1);
    if (rk_clock_moves(*(const float *)read_at(rows, field->value, row), pace, field->counts_up) &&
        (!field->is_in_list || field->item < *(const uint32_t *)read_at(rows, field->list_count, row))) {
        float *value = write_at(rows, field->value, row);
        rk_clock_step(value, write_at(rows, field->carry, row), pace, rows->pace.rate, field->counts_up);
    }
}

static void step_rows(const clocked_rows *rows, const clock_fields *fields) {
    for (size_t i = 0; rows->pace.shared > 0 && i < fields->count; i++) {
        const clock_field *field = &fields->items[i];
        if (field->value.column != field->carry.column) {
            rk_clock_columns_step(&rows->strips[field->value.column], &rows->strips[field->carry.column], rows->pace,
                                  field->counts_up);
            continue;
        }
        for (uint32_t row = 0; row < rows->strips->count; row++) {
            step_row(rows, field, row);
        }
    }
}

static bool holds_running(const rk_world *world, const rk_table *table, const rk_layout *layout) {
    return rk_table_has_enabled(table, layout) && rk_table_is_active(world, table);
}

static void step_component(clocked_type *clocked, const rk_world *world, uint32_t rate) {
    const rk_type *type = clocked->layout->type;
    const rk_tables *tables = rk_world_tables_where(world, &clocked->tables, holds_running, clocked->layout);
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        if (rk_table_count(table) == 0) {
            continue;
        }
        clocked_rows rows = {.strips = rk_table_strips_of(table, clocked->layout), .pace = {.shared = 1, .rate = rate}};
        if (!rk_type_is_in_real_time(type)) {
            rows.pace.shared = rk_pace_of_table(world, table);
            rows.pace.own = rk_own_paces_of(world, table);
        }
        step_rows(&rows, &clocked->fields);
    }
}

void rk_clocks_step(rk_clocks *clocks, rk_world *world, uint32_t rate) {
    for (size_t i = 0; i < clocks->resources.count; i++) {
        const clocked_type *clocked = &clocks->resources.items[i];
        rk_strip *strip = &world->state->resources[clocked->layout->index]->strip;
        step_rows(&(clocked_rows){strip, {.shared = rk_pace_of_world(world), .rate = rate}}, &clocked->fields);
    }
    for (size_t i = 0; i < clocks->components.count; i++) {
        step_component(&clocks->components.items[i], world, rate);
    }
}
