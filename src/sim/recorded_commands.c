#include "sim/recorded_commands.h"

#include "ecs/canonical.h"
#include "sim/player_commands.h"
#include "sim/sim.h"

enum { SMALLEST_SCHEMA = 8, SMALLEST_ENTRY = 6 };

static uint32_t count_sendable_before(const rk_registry *registry, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < end; i++) {
        count += rk_type_is_sendable(registry->types[i]);
    }
    return count;
}

void rk_recorded_commands_write_schemas(const rk_registry *registry, rk_text *out) {
    rk_put_uint(out, count_sendable_before(registry, registry->count), 4);
    for (uint32_t i = 0; i < registry->count; i++) {
        if (rk_type_is_sendable(registry->types[i])) {
            rk_schema_write(registry->types[i]->name, &registry->layouts[i], out);
        }
    }
}

static void write_value(const rk_layout *layout, const uint8_t *value, rk_text *out) {
    uint8_t packed[RK_MAX_COMMAND_SIZE];
    uint8_t *end = packed;
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        end = rk_leaf_copy_canonical(end, value + leaf->offset, leaf);
    }
    rk_text_append_bytes(out, packed, (size_t)(end - packed));
}

void rk_recorded_commands_write(const rk_command_log *log, const rk_registry *registry, uint64_t first, rk_text *out) {
    rk_put_uint(out, log->entries.count, 4);
    for (size_t i = 0; i < log->entries.count; i++) {
        const rk_log_entry *entry = &log->entries.items[i];
        rk_put_uint(out, entry->tick - first, 4);
        rk_put_uint(out, entry->player, 1);
        rk_put_uint(out, entry->kind, 1);
        if (rk_entry_has_value(entry->kind)) {
            const rk_layout *layout = rk_registry_find_id(registry, entry->type->id);
            rk_put_uint(out, count_sendable_before(registry, layout->index), 4);
            write_value(layout, rk_command_log_value(log, entry).data, out);
        }
    }
}

static size_t packed_size(const rk_schema *schema) {
    size_t size = 0;
    for (uint32_t i = 0; i < schema->leaf_count; i++) {
        size += (size_t)schema->leaves[i].count * schema->leaves[i].type.size;
    }
    return size;
}

void rk_recorded_commands_read_schemas(rk_recorded_commands *recorded, rk_reader *reader, rk_arena *arena) {
    const uint32_t count = rk_take_count(reader, SMALLEST_SCHEMA);
    rk_schema *schemas = RK_ARENA_NEW(arena, rk_schema, count);
    for (uint32_t i = 0; i < count && !reader->is_spoilt; i++) {
        schemas[i] = rk_schema_read(reader, arena);
        rk_reader_expect(reader, packed_size(&schemas[i]) <= RK_MAX_COMMAND_SIZE);
    }
    recorded->schemas = schemas;
    recorded->schema_count = count;
}

void rk_recorded_commands_read(rk_recorded_commands *recorded, rk_reader *reader, rk_entry_bounds bounds) {
    rk_entry_tally so_far = {.most_join_data = recorded->schema_count};
    for (uint32_t left = rk_take_count(reader, SMALLEST_ENTRY); left > 0; left--) {
        rk_recorded_entry entry = {.tick = bounds.first + rk_take_uint(reader, 4)};
        entry.player = (uint32_t)rk_take_uint(reader, 1);
        entry.kind = (rk_entry_kind)rk_take_uint(reader, 1);
        const uint64_t schema = rk_entry_has_value(entry.kind) ? rk_take_uint(reader, 4) : 0;
        if (rk_entry_has_value(entry.kind) && rk_reader_expect(reader, schema < recorded->schema_count)) {
            entry.schema = &recorded->schemas[schema];
            entry.data = rk_take_bytes(reader, packed_size(entry.schema));
        }
        if (!rk_reader_expect(reader,
                              entry.tick < bounds.end && entry.player < bounds.player_count &&
                                  rk_entry_may_follow(&so_far, (rk_log_entry){entry.tick, entry.player, entry.kind}))) {
            return;
        }
        rk_array_push(&recorded->entries, entry);
    }
}

size_t rk_recorded_commands_find(const rk_recorded_commands *recorded, uint64_t tick) {
    size_t low = 0;
    size_t high = recorded->entries.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (recorded->entries.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// Has no type if the game has none of that name and purpose now. `value` has room for any that it can have.
static rk_value convert(const rk_sim *sim, const rk_recorded_entry *entry, rk_purpose purpose, uint8_t *value) {
    const rk_layout *layout = rk_registry_find_name(&sim->world->registry, entry->schema->name);
    if (layout == NULL || layout->type->purpose != purpose) {
        return (rk_value){0};
    }
    rk_schema_convert(entry->schema, entry->data, layout, value);
    return (rk_value){layout->type, value};
}

void rk_recorded_commands_feed(const rk_recorded_commands *recorded, rk_sim *sim) {
    _Alignas(8) uint8_t bytes[RK_MAX_COMMAND_SIZE];
    const size_t end = rk_recorded_commands_find(recorded, sim->now + 1);
    for (size_t i = rk_recorded_commands_find(recorded, sim->now); i < end; i++) {
        const rk_recorded_entry *entry = &recorded->entries.items[i];
        const rk_purpose purpose = entry->kind == RK_ENTRY_COMMAND ? RK_PURPOSE_COMMAND : RK_PURPOSE_JOIN_DATA;
        const rk_value value = rk_entry_has_value(entry->kind) ? convert(sim, entry, purpose, bytes) : (rk_value){0};
        if (entry->player < sim->desc.player_count && (value.type != NULL || !rk_entry_has_value(entry->kind))) {
            rk_sim_log_entry(sim, (rk_log_entry){entry->tick, entry->player, entry->kind, value.type}, value.data);
        }
    }
}
