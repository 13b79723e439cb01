#include "base/hash.h"
#include "ecs/bounded.h"
#include "sim/codes.h"
#include "sim/schema.h"
#include "sim/snapshot.h"
#include <retick/world.h>

// A few bytes can describe a million rows of a type that has since grown large, so the world that a snapshot may
// build is bounded by its own size.
#define MOST_GROWTH 64
#define MEMORY_ALWAYS_ALLOWED ((uint64_t)256 << 20)

typedef struct loading {
    rk_reader reader;
    rk_state *state;
    rk_arena arena;
    uint8_t *is_accounted_for; ///< By entity index: it is in a table or on the free list.
    uint32_t accounted_count;
    uint64_t memory_left;
    rk_map dropped; ///< What has been warned of already.
    rk_place place;
    rk_report *report;
} loading;

static void warn_dropped(loading *load, const char *type, const char *path) {
    const uint64_t key = rk_hash_combine(rk_hash_name(type), rk_hash_name(path));
    if (load->reader.is_spoilt || rk_map_get(&load->dropped, key, NULL)) {
        return;
    }
    rk_map_put(&load->dropped, key, 0);
    rk_report_warning(
        load->report, RK_CODE_SNAPSHOT_DATA_DROPPED, load->place,
        "the game can no longer hold all of the stored %s%s%s; put it back as it was if the values matter", type,
        path[0] != '\0' ? "." : "", path);
}

// Game code trusts a list's count and a string's NUL, and the struct may have shrunk since it was saved.
static void mend_bounded(loading *load, uint32_t row_count, const rk_schema_target *target) {
    const rk_layout *layout = target->layout;
    uint8_t *value = rk_arena_alloc(&load->arena, 1, layout->type->size);
    const uint32_t end = target->first_row + row_count;
    for (uint32_t row = target->first_row; row < end && row < target->strips->count; row++) {
        for (uint32_t i = 0; i < layout->column_count; i++) {
            memcpy(value + layout->columns[i].offset, rk_strip_read(&target->strips[i], row), layout->columns[i].size);
        }
        if (!rk_bounded_mend(layout->type, value)) {
            continue;
        }
        warn_dropped(load, layout->type->name, "");
        for (uint32_t i = 0; i < layout->column_count; i++) {
            memcpy(rk_strip_write(&target->strips[i], row), value + layout->columns[i].offset, layout->columns[i].size);
        }
    }
}

static void read_rows(loading *load, const rk_schema *schema, uint32_t row_count, const rk_schema_target *target) {
    if (target->layout == NULL) {
        warn_dropped(load, schema->name, "");
    }
    for (uint32_t i = 0; i < schema->leaf_count; i++) {
        if (!rk_schema_read_leaf(&load->reader, &schema->leaves[i], row_count, target) && target->layout != NULL) {
            warn_dropped(load, schema->name, schema->leaves[i].path);
        }
    }
    if (target->layout != NULL && row_count > 0 && rk_holds_bounded(target->layout->type)) {
        mend_bounded(load, row_count, target);
    }
}

/// Reads the index of an entity, which must not have come up before.
static bool take_new_index(loading *load, uint32_t *index) {
    *index = (uint32_t)rk_take_uint(&load->reader, 4);
    if (!rk_reader_expect(&load->reader, *index < load->state->store.slots.count && !load->is_accounted_for[*index])) {
        return false;
    }
    load->is_accounted_for[*index] = true;
    load->accounted_count++;
    return true;
}

static void read_ids(loading *load) {
    rk_store *store = &load->state->store;
    const uint32_t slot_count = rk_take_count(&load->reader, 8);
    for (uint32_t i = 0; i < slot_count && rk_reader_expect(&load->reader, slot_count <= RK_MAX_ENTITIES); i++) {
        rk_slot slot = {.table = RK_NO_TABLE};
        slot.generation = (uint32_t)rk_take_uint(&load->reader, 4);
        slot.stamp = (uint32_t)rk_take_uint(&load->reader, 4);
        rk_reader_expect(&load->reader, slot.generation != 0);
        *(rk_slot *)rk_strip_push(&store->slots) = slot;
    }
    load->is_accounted_for = RK_ARENA_NEW(&load->arena, uint8_t, store->slots.count);
    uint32_t index = 0;
    for (uint32_t left = rk_take_count(&load->reader, 4); left > 0 && take_new_index(load, &index); left--) {
        rk_strip_push_uint32(&store->free_indices, index);
    }
}

static bool afford(loading *load, uint64_t bytes) {
    const bool can = rk_reader_expect(&load->reader, bytes <= load->memory_left);
    load->memory_left -= can ? bytes : 0;
    return can;
}

static void grow_bank(loading *load, rk_bank *bank, uint32_t row_count) {
    const uint32_t row_size = bank->strip.row_size;
    if (afford(load, (uint64_t)row_count * row_size)) {
        while (bank->strip.count < row_count) {
            memcpy(rk_strip_push(&bank->strip), bank->layout.defaults, row_size);
        }
    }
}

static void read_bank(loading *load) {
    const rk_schema schema = rk_schema_read(&load->reader, &load->arena);
    const uint32_t row_count = (uint32_t)rk_take_uint(&load->reader, 4);
    if (rk_reader_expect(&load->reader, row_count <= RK_BLOCK_ROWS || row_count <= load->reader.left)) {
        rk_bank *bank = rk_state_find_bank(load->state, schema.name);
        bank = bank != NULL && bank->kind != RK_BANK_DERIVED ? bank : NULL;
        if (bank != NULL && bank->kind == RK_BANK_GROWING) {
            grow_bank(load, bank, row_count);
        }
        const rk_schema_target target = {bank != NULL ? &bank->layout : NULL, bank != NULL ? &bank->strip : NULL, 0};
        read_rows(load, &schema, row_count, &target);
    }
}

static const rk_layout *simulated_component(const rk_registry *registry, const char *name) {
    const rk_layout *layout = rk_registry_find_name(registry, name);
    const bool is_simulated = layout != NULL && layout->type->tier != RK_TIER_VOLATILE;
    return is_simulated ? rk_registry_find_component(registry, layout->type) : NULL;
}

static void add_rows_of_defaults(loading *load, rk_table *table, uint32_t row_count) {
    uint64_t row_size = 0;
    for (uint32_t i = 0; i < table->strip_count; i++) {
        row_size += table->strips[i].row_size;
    }
    const uint64_t table_size = table->strip_count * (uint64_t)512 + load->state->registry->count * (uint64_t)4;
    if (!afford(load, row_size * row_count + table_size)) {
        return;
    }
    uint32_t index = 0;
    for (uint32_t row = 0; row < row_count && take_new_index(load, &index); row++) {
        const rk_slot slot = *rk_store_slot(&load->state->store, index);
        rk_store_place(&load->state->store, (rk_entity){index, slot.generation}, table, slot.stamp);
        for (uint32_t i = 0; i < table->layout_count; i++) {
            rk_table_push_value(table, table->layouts[i], NULL);
        }
    }
}

static void read_table(loading *load) {
    rk_schema schemas[RK_MAX_COMPONENTS_PER_ENTITY];
    const rk_layout *layouts[RK_MAX_COMPONENTS_PER_ENTITY];
    uint32_t layout_count = 0;
    const uint32_t schema_count = rk_take_count(&load->reader, 8);
    if (!rk_reader_expect(&load->reader, schema_count <= RK_MAX_COMPONENTS_PER_ENTITY)) {
        return;
    }
    for (uint32_t i = 0; i < schema_count; i++) {
        schemas[i] = rk_schema_read(&load->reader, &load->arena);
        rk_reader_expect(&load->reader, i == 0 || strcmp(schemas[i - 1].name, schemas[i].name) < 0);
        layouts[layout_count] = simulated_component(load->state->registry, schemas[i].name);
        layout_count += layouts[layout_count] != NULL;
    }
    const uint32_t row_count = rk_take_count(&load->reader, 4);
    if (load->reader.is_spoilt) {
        return;
    }
    // Not always empty: two stored tables become one when the game has lost the type that told them apart.
    rk_table *table = rk_store_table(&load->state->store, layouts, layout_count);
    const uint32_t first_row = rk_table_count(table);
    add_rows_of_defaults(load, table, row_count);
    for (uint32_t i = 0; i < schema_count && !load->reader.is_spoilt; i++) {
        const rk_layout *layout = simulated_component(load->state->registry, schemas[i].name);
        const rk_schema_target target = {layout, layout != NULL ? rk_table_strips_of(table, layout) : NULL, first_row};
        read_rows(load, &schemas[i], row_count, &target);
    }
}

static void read_name(loading *load) {
    const rk_store *store = &load->state->store;
    const uint32_t index = (uint32_t)rk_take_uint(&load->reader, 4);
    const char *name = rk_take_string(&load->reader, &load->arena);
    if (rk_reader_expect(&load->reader, index < store->slots.count)) {
        rk_names_set(&load->state->names, store, (rk_entity){index, rk_store_slot(store, index)->generation}, name);
    }
}

static void read_each(loading *load, void (*read_one)(loading *load)) {
    for (uint32_t left = rk_take_count(&load->reader, 8); left > 0 && !load->reader.is_spoilt; left--) {
        read_one(load);
    }
}

static bool check_envelope(rk_reader *reader, rk_place place, rk_report *report) {
    const rk_reader whole = *reader;
    const size_t magic_size = strlen(RK_SNAPSHOT_MAGIC);
    const uint8_t *magic = rk_take_bytes(reader, magic_size);
    if (magic == NULL || memcmp(magic, RK_SNAPSHOT_MAGIC, magic_size) != 0) {
        return rk_report_error(report, RK_CODE_SNAPSHOT_DAMAGED, place,
                               "this is not a Retick snapshot; load what rk_sim_save wrote");
    }
    const uint64_t format = rk_take_uint(reader, 4);
    if (format > RK_SNAPSHOT_FORMAT) {
        return rk_report_error(report, RK_CODE_SNAPSHOT_NEWER, place,
                               "the snapshot is in format %llu, and this engine reads up to %d; update Retick",
                               (unsigned long long)format, RK_SNAPSHOT_FORMAT);
    }
    uint64_t checksum = 0;
    if (rk_reader_expect(reader, reader->left >= sizeof checksum)) {
        reader->left -= sizeof checksum;
        memcpy(&checksum, reader->at + reader->left, sizeof checksum);
    }
    return (!reader->is_spoilt && checksum == rk_hash_bytes(whole.at, whole.left - sizeof checksum)) ||
           rk_report_error(report, RK_CODE_SNAPSHOT_DAMAGED, place,
                           "the snapshot is cut short or damaged: its checksum does not match; use another copy");
}

uint64_t rk_snapshot_tick(rk_reader bytes) {
    rk_take_bytes(&bytes, strlen(RK_SNAPSHOT_MAGIC) + sizeof(uint32_t));
    const uint64_t tick = rk_take_uint(&bytes, 8);
    return bytes.is_spoilt ? UINT64_MAX : tick;
}

rk_state *rk_snapshot_read(const rk_state *model, rk_reader bytes, const char *file, rk_snapshot_header *header,
                           rk_report *report) {
    loading load = {.reader = bytes,
                    .memory_left = MEMORY_ALWAYS_ALLOWED + (uint64_t)bytes.left * MOST_GROWTH,
                    .place = {.file = file},
                    .report = report};
    if (!check_envelope(&load.reader, load.place, report)) {
        return NULL;
    }
    load.state = rk_state_create_like(model);
    header->tick = rk_take_uint(&load.reader, 8);
    header->seed = rk_take_uint(&load.reader, 8);
    header->tick_rate = (uint32_t)rk_take_uint(&load.reader, 4);
    read_ids(&load);
    read_each(&load, read_bank);
    read_each(&load, read_table);
    read_each(&load, read_name);
    const bool is_whole = load.reader.left == 0 && load.accounted_count == load.state->store.slots.count;
    if (!rk_reader_expect(&load.reader, is_whole && header->tick <= INT64_MAX)) {
        rk_report_error(report, RK_CODE_SNAPSHOT_DAMAGED, load.place,
                        "the snapshot breaks its format or a limit near byte %zu; use one that Retick wrote",
                        (size_t)(load.reader.at - bytes.at));
        rk_state_destroy(load.state);
        load.state = NULL;
    }
    rk_map_free(&load.dropped);
    rk_arena_free(&load.arena);
    return load.state;
}
