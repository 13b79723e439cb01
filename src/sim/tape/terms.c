#include "sim/tape/terms.h"

#include "sim/sim.h"

enum { SMALLEST_STRING = 4, SMALLEST_ACTION = 6, SMALLEST_SCHEMA = 8 };

static void put_strings(rk_text *out, const char *const *strings) {
    size_t count = 0;
    while (strings != NULL && strings[count] != NULL) {
        count++;
    }
    rk_put_uint(out, count, 4);
    for (size_t i = 0; i < count; i++) {
        rk_put_string(out, strings[i]);
    }
}

static const char *const *take_strings(rk_reader *reader, rk_arena *arena) {
    const uint32_t count = rk_take_count(reader, SMALLEST_STRING);
    const char **strings = RK_ARENA_NEW(arena, const char *, (size_t)count + 1);
    for (uint32_t i = 0; i < count && !reader->is_spoilt; i++) {
        strings[i] = rk_take_string(reader, arena);
    }
    return strings;
}

static void put_schemas(rk_text *out, const rk_registry *registry) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < registry->count; i++) {
        count += rk_type_is_sendable(registry->types[i]);
    }
    rk_put_uint(out, count, 4);
    for (uint32_t i = 0; i < registry->count; i++) {
        if (rk_type_is_sendable(registry->types[i])) {
            rk_schema_write(registry->types[i]->name, &registry->layouts[i], out);
        }
    }
}

size_t rk_schema_packed_size(const rk_schema *schema) {
    size_t size = 0;
    for (uint32_t i = 0; i < schema->leaf_count; i++) {
        size += (size_t)schema->leaves[i].count * schema->leaves[i].type.size;
    }
    return size;
}

static void take_schemas(rk_terms *terms, rk_reader *reader, rk_arena *arena) {
    terms->schema_count = rk_take_count(reader, SMALLEST_SCHEMA);
    rk_schema *schemas = RK_ARENA_NEW(arena, rk_schema, terms->schema_count);
    for (uint32_t i = 0; i < terms->schema_count && !reader->is_spoilt; i++) {
        schemas[i] = rk_schema_read(reader, arena);
        rk_reader_expect(reader, rk_schema_packed_size(&schemas[i]) <= RK_MAX_COMMAND_SIZE);
    }
    terms->schemas = schemas;
}

static void take_actions(rk_terms *terms, rk_reader *reader, rk_arena *arena) {
    const uint32_t count = rk_take_count(reader, SMALLEST_ACTION);
    terms->action_count = rk_reader_expect(reader, count <= RK_MAX_ACTIONS) ? count : 0;
    rk_action_desc *actions = RK_ARENA_NEW(arena, rk_action_desc, terms->action_count);
    for (uint32_t i = 0; i < terms->action_count; i++) {
        actions[i].name = rk_take_string(reader, arena);
        actions[i].axis_steps = (uint16_t)rk_take_uint(reader, 2);
        rk_reader_expect(reader, actions[i].axis_steps <= INT16_MAX);
    }
    terms->actions = actions;
}

rk_terms rk_terms_read(rk_reader *reader, rk_arena *arena) {
    const rk_reader start = *reader;
    rk_terms terms = {.revision = (uint32_t)rk_take_uint(reader, 4)};
    terms.seed = rk_take_uint(reader, 8);
    terms.tick_rate = (uint32_t)rk_take_uint(reader, 4);
    terms.player_count = (uint32_t)rk_take_uint(reader, 4);
    terms.empty_seats = (uint32_t)rk_take_uint(reader, 4);
    rk_reader_expect(reader, terms.tick_rate >= 1 && terms.tick_rate <= RK_MAX_TICK_RATE &&
                                 terms.player_count <= RK_MAX_PLAYERS && terms.empty_seats <= terms.player_count);
    take_actions(&terms, reader, arena);
    take_schemas(&terms, reader, arena);
    terms.billing.scene = rk_take_string(reader, arena);
    terms.billing.parameters = take_strings(reader, arena);
    terms.billing.settings = take_strings(reader, arena);
    terms.billing.content_hash = rk_take_uint(reader, 8);
    if (!reader->is_spoilt) {
        terms.size = start.left - reader->left;
        terms.bytes = memcpy(rk_arena_alloc(arena, 1, terms.size), start.at, terms.size);
    }
    return terms;
}

// By way of its bytes, so that a tape in memory and one from a file cannot differ.
rk_terms rk_terms_of(const rk_sim *sim, const rk_billing *billing, rk_arena *arena) {
    const rk_sim_desc *desc = &sim->desc;
    rk_text out = {0};
    rk_put_uint(&out, RK_SIMULATION_REVISION, 4);
    rk_put_uint(&out, desc->seed, 8);
    rk_put_uint(&out, desc->tick_rate, 4);
    rk_put_uint(&out, desc->player_count, 4);
    rk_put_uint(&out, desc->empty_seats, 4);
    rk_put_uint(&out, desc->action_count, 4);
    for (size_t i = 0; i < desc->action_count; i++) {
        rk_put_string(&out, desc->actions[i].name);
        rk_put_uint(&out, desc->actions[i].axis_steps, 2);
    }
    put_schemas(&out, &sim->world->registry);
    rk_put_string(&out, billing->scene);
    put_strings(&out, billing->parameters);
    put_strings(&out, billing->settings);
    rk_put_uint(&out, billing->content_hash, 8);

    const rk_terms terms = rk_terms_read(&(rk_reader){(const uint8_t *)out.items, out.count}, arena);
    rk_array_free(&out);
    return terms;
}
