#include "sim/flow.h"

#include "sim/sim.h"
#include <retick/flow.h>

typedef struct top_state {
    rk_entity entity;
    uint32_t height;
} top_state;

/// The zero id if the stack is empty.
static top_state find_top(rk_sim *sim) {
    const rk_tables *tables = rk_world_carriers(sim->world, &sim->flow.carriers, sim->flow.layout);
    top_state top = {0};
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        for (uint32_t row = 0; row < rk_table_count(table); row++) {
            const top_state state = {rk_table_entity(table, row),
                                     rk_strip_get_uint32(rk_table_strips_of(table, sim->flow.layout), row)};
            const bool is_higher =
                state.height != top.height ? state.height > top.height : state.entity.index >= top.entity.index;
            top = is_higher ? state : top;
        }
    }
    return top;
}

void rk_flow_settle(rk_sim *sim) {
    rk_world *world = sim->world;
    rk_flow *flow = &sim->flow;
    const rk_entity top = find_top(sim).entity;
    flow->to_toggle.count = 0;
    for (size_t i = 0; i < flow->carriers.tables.count; i++) {
        const rk_table *table = flow->carriers.tables.items[i];
        for (uint32_t row = 0; row < rk_table_count(table); row++) {
            if (rk_table_has(table, world->hierarchy.inactive) == rk_entity_equal(rk_table_entity(table, row), top)) {
                rk_array_push(&flow->to_toggle, rk_table_entity(table, row));
            }
        }
    }
    for (size_t i = 0; i < flow->to_toggle.count; i++) {
        if (rk_entity_equal(flow->to_toggle.items[i], top)) {
            rk_world_remove(world, top, RK_TYPE(rk_inactive), NULL);
        } else {
            rk_world_add(world, flow->to_toggle.items[i], (rk_value){RK_TYPE(rk_inactive)}, NULL);
        }
    }
}

void rk_flow_free(rk_flow *flow) {
    rk_array_free(&flow->carriers.tables);
    rk_array_free(&flow->to_toggle);
}

static bool put_on_top(rk_world *world, const rk_errand *errand, rk_error *err) {
    const rk_flow_state state = {find_top(world->sim).height + 1};
    return !rk_world_is_alive(world, errand->entity) ||
           rk_world_add(world, errand->entity, RK_VALUE_OF(rk_flow_state, state), err);
}

static bool take_off_top(rk_world *world, const rk_errand *errand, rk_error *err) {
    (void)errand;
    return rk_world_despawn(world, find_top(world->sim).entity, err);
}

rk_entity rk_outbox_push_state_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, rk_value state) {
    const rk_entity entity = rk_outbox_spawn_(outbox, sender, ordinal, &state, 1);
    rk_outbox_errand(outbox, put_on_top, &(rk_errand){.entity = entity}, 0);
    return entity;
}

void rk_outbox_pop_state_(rk_outbox *outbox) {
    rk_outbox_errand(outbox, take_off_top, &(rk_errand){0}, 0);
}
