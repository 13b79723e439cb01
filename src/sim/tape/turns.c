// What players did, on its way from a sim's logs to a segment and back.
#include "sim/tape/segment.h"

#include "ecs/canonical.h"
#include "sim/player_commands.h"
#include "sim/sim.h"

static uint32_t find_schema(const rk_terms *terms, const char *name) {
    uint32_t index = 0;
    while (strcmp(terms->schemas[index].name, name) != 0) {
        index++;
    }
    return index;
}

static void add_value(rk_segment *segment, const rk_layout *layout, const uint8_t *value) {
    rk_array_reserve(&segment->values, segment->values.count + RK_MAX_COMMAND_SIZE);
    uint8_t *end = segment->values.items + segment->values.count;
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        end = rk_leaf_copy_canonical(end, value + leaf->offset, leaf);
    }
    segment->values.count = (size_t)(end - segment->values.items);
}

static void add_entries(rk_segment *segment, const rk_sim *sim, uint64_t first_tick, uint64_t end_tick) {
    const rk_command_log *log = &sim->commands;
    const size_t end = rk_command_log_find(log, end_tick, 0);
    for (size_t i = rk_command_log_find(log, first_tick, 0); i < end; i++) {
        const rk_log_entry *logged = &log->entries.items[i];
        rk_taped_entry entry = {segment->end + (logged->tick - first_tick), logged->player, logged->kind,
                                .offset = segment->values.count};
        if (rk_entry_has_value(logged->kind)) {
            entry.schema = find_schema(&segment->terms, logged->type->name);
            add_value(segment, rk_registry_find_id(&sim->world->registry, logged->type->id),
                      rk_command_log_value(log, logged).data);
        }
        rk_array_push(&segment->entries, entry);
    }
}

void rk_segment_add_ticks(rk_segment *segment, const rk_sim *sim, uint64_t end_tick) {
    const uint64_t first_tick = rk_segment_tick_at(segment, segment->end);
    const rk_input_log *log = &sim->inputs;
    size_t first = log->count;
    // From the back, since they are nearly always the last, and most ticks have none.
    while (first > 0 && log->items[first - 1].tick >= first_tick) {
        first--;
    }
    for (size_t i = first; i < log->count && log->items[i].tick < end_tick; i++) {
        rk_input_change change = log->items[i];
        change.tick = segment->end + (change.tick - first_tick);
        rk_array_push(&segment->inputs, change);
    }
    if (rk_command_log_reaches(&sim->commands, first_tick)) {
        add_entries(segment, sim, first_tick, end_tick);
    }
    segment->end += end_tick - first_tick;
}

/// Has no type if the game has none of that name and purpose now. `value` has room for any that it can have.
static rk_value convert(const rk_segment *segment, const rk_taped_entry *entry, const rk_sim *sim, uint8_t *value) {
    const rk_schema *schema = &segment->terms.schemas[entry->schema];
    const rk_layout *layout = rk_registry_find_name(&sim->world->registry, schema->name);
    const rk_purpose purpose = entry->kind == RK_ENTRY_COMMAND ? RK_PURPOSE_COMMAND : RK_PURPOSE_JOIN_DATA;
    if (layout == NULL || layout->type->purpose != purpose) {
        return (rk_value){0};
    }
    rk_schema_convert(schema, segment->values.items + entry->offset, layout, value);
    return (rk_value){layout->type, value};
}

static void feed_entries(const rk_segment *segment, uint64_t position, rk_sim *sim) {
    _Alignas(8) uint8_t bytes[RK_MAX_COMMAND_SIZE];
    for (size_t i = RK_INDEX_AT(&segment->entries, position);
         i < segment->entries.count && segment->entries.items[i].position == position; i++) {
        const rk_taped_entry *entry = &segment->entries.items[i];
        const rk_value value = rk_entry_has_value(entry->kind) ? convert(segment, entry, sim, bytes) : (rk_value){0};
        if (entry->player < sim->desc.player_count && (value.type != NULL || !rk_entry_has_value(entry->kind))) {
            rk_sim_log_entry(sim, (rk_log_entry){sim->now, entry->player, entry->kind, value.type}, value.data);
        }
    }
}

/// The level nearest to the recorded one, should the game have changed an axis's steps since.
static int16_t rescale(int16_t level, rk_action_desc from, rk_action_desc to) {
    if (from.axis_steps == 0 || to.axis_steps == 0) {
        return (int16_t)(to.axis_steps == 0 ? level != 0 : level * to.axis_steps);
    }
    return (int16_t)(level * to.axis_steps / from.axis_steps);
}

void rk_segment_feed(const rk_segment *segment, uint64_t position, rk_sim *sim) {
    feed_entries(segment, position, sim);
    const rk_input_log *log = &segment->inputs;
    for (size_t i = rk_input_log_find(log, position); i < log->count && log->items[i].tick == position; i++) {
        const rk_input_change recorded = log->items[i];
        const rk_action_desc action = segment->terms.actions[recorded.action];
        for (size_t match = 0; match < sim->desc.action_count; match++) {
            if (strcmp(sim->desc.actions[match].name, action.name) == 0) {
                const int16_t level = rescale(recorded.level, action, sim->desc.actions[match]);
                rk_sim_set_input(sim, (rk_input_change){sim->now, recorded.player, (uint8_t)match, level}, NULL);
            }
        }
    }
}
