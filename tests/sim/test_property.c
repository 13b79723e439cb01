// Random edits, inputs and mispredictions, checked after every tick against the model and the reference runner.
#include "support.h"

#include "churn_game.h"
#include "reference.h"
#include <retick/query.h>
#include <rk_core_module.h>

enum { FIRST_CROWD = 620, DEEPEST = 18 };

/// The model, and the sims that must follow it.
typedef struct timeline {
    model *expected;
    rk_sim *sims[2];
    size_t sim_count;
} timeline;

typedef struct trial {
    uint64_t seed;
    rk_rng rng;
    int16_t levels[MODEL_ACTIONS][MODEL_PLAYERS];
} trial;

static void assert_same_value(const rk_type *type, const uint8_t *actual, const uint8_t *expected) {
    if (type->kind == RK_KIND_STRUCT) {
        for (const rk_field *field = type->fields; field != type->fields + type->count; field++) {
            assert_same_value(field->type, actual + field->offset, expected + field->offset);
        }
    } else if (type->kind == RK_KIND_ARRAY) {
        for (size_t at = 0; at < type->size; at += type->element->size) {
            assert_same_value(type->element, actual + at, expected + at);
        }
    } else if (memcmp(actual, expected, type->size) != 0) {
        assert_memory_equal(actual, expected, type->size);
    }
}

static void assert_same_entity(const rk_world *world, rk_entity entity, const model_entity *expected) {
    for (size_t i = 0; i < MODEL_TYPES; i++) {
        const rk_type *type = model_types[i].type;
        uint8_t actual[sizeof(model_entity)];
        const bool has = rk_world_get(world, entity, type, actual);
        assert_int_equal(has, expected->types >> i & 1);
        if (has && type->role != RK_ROLE_TAG) {
            assert_same_value(type, actual, (const uint8_t *)expected + model_types[i].offset);
        }
    }
}

static void assert_matches_model(rk_sim *sim, model *expected) {
    rk_world *world = rk_sim_world(sim);
    rk_entity order[MODEL_CAPACITY];
    const uint32_t count = model_list(expected, order);
    assert_int_equal(rk_sim_now(sim), expected->now);
    assert_int_equal(rk_world_count(world), count);
    uint32_t seen = 0;
    for (rk_rows rows = rk_query_begin(world, &(rk_query_desc){0}); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++, seen++) {
            assert_true(rk_entity_equal(rk_rows_entity(&rows, row), order[seen]));
            assert_same_entity(world, order[seen], model_find(expected, order[seen]));
        }
    }
    assert_int_equal(seen, count);

    Census census;
    Ledger ledger;
    Spells spells;
    assert_true(rk_world_get_resource(world, RK_TYPE(Spells), &spells));
    assert_true(rk_world_get_resource(world, RK_TYPE(Census), &census));
    assert_true(rk_world_get_resource(world, RK_TYPE(Ledger), &ledger));
    assert_same_value(RK_TYPE(Census), (const uint8_t *)&census, (const uint8_t *)&expected->census);
    assert_same_value(RK_TYPE(Ledger), (const uint8_t *)&ledger, (const uint8_t *)&expected->ledger);
    assert_same_value(RK_TYPE(Spells), (const uint8_t *)&spells, (const uint8_t *)&expected->spells);
}

/// Sometimes stale, as a game's stored ids are.
static rk_entity any_entity(trial *t, const model *world) {
    const uint32_t index = (uint32_t)rk_rng_int(&t->rng, 0, (int32_t)world->index_count - 1);
    return (rk_entity){index, world->entities[index].generation - rk_rng_chance(&t->rng, 0.1f)};
}

static void spawn(const timeline *line, const rk_value *values, size_t count) {
    const rk_entity entity = model_reserve(line->expected);
    model_place(line->expected, entity, values, count);
    for (size_t i = 0; i < line->sim_count; i++) {
        assert_true(rk_entity_equal(rk_world_spawn(rk_sim_world(line->sims[i]), values, count, NULL), entity));
    }
}

typedef enum edit { EDIT_SPAWN, EDIT_DESPAWN, EDIT_ADD, EDIT_REMOVE, EDIT_SET } edit;

static void edit_sim(rk_world *world, edit kind, rk_entity entity, rk_value value, const model_entity *target) {
    const bool is_writable = target != NULL && model_has(target, value.type) && value.type->tier == RK_TIER_TEMPORAL;
    if (kind == EDIT_DESPAWN) {
        assert_true(rk_world_despawn(world, entity, NULL));
    } else if (kind == EDIT_ADD) {
        assert_int_equal(rk_world_add(world, entity, value, NULL), target != NULL);
    } else if (kind == EDIT_REMOVE) {
        assert_int_equal(rk_world_remove(world, entity, value.type, NULL), target != NULL);
    } else {
        assert_int_equal(rk_world_set(world, entity, value, NULL), is_writable);
    }
}

static void edit_at_random(trial *t, const timeline *line) {
    const float number = rk_rng_range(&t->rng, -50, 50);
    const int32_t whole = rk_rng_int(&t->rng, 1, 90);
    const rk_entity other = any_entity(t, line->expected);
    const rk_value values[] = {
        RK_VALUE(Age, .left = whole),
        RK_VALUE(Bag, .pockets = {{1, whole}, {2, -whole}}, .child = other),
        RK_VALUE(Drift, .position = {number, -number}),
        RK_VALUE(Heritage, .weights = {0, number, 1}, .parent = other),
        RK_VALUE(Kind, .drag = number),
        RK_VALUE(Marked),
        RK_VALUE(rk_pace, .slow.left = (float)whole / 1000, .scale = 0.75f),
    };
    const int32_t first = rk_rng_int(&t->rng, 0, MODEL_TYPES - 1);
    const edit kind = (edit)rk_rng_int(&t->rng, EDIT_SPAWN, EDIT_SET);
    if (kind == EDIT_SPAWN) {
        spawn(line, values + first, (size_t)rk_rng_int(&t->rng, 0, MODEL_TYPES - first));
        return;
    }
    const rk_entity entity = any_entity(t, line->expected);
    for (size_t i = 0; i < line->sim_count; i++) {
        edit_sim(rk_sim_world(line->sims[i]), kind, entity, values[first], model_find(line->expected, entity));
    }
    if (kind == EDIT_DESPAWN) {
        model_despawn(line->expected, entity);
    } else if (kind == EDIT_ADD) {
        model_add(line->expected, entity, values[first]);
    } else if (kind == EDIT_REMOVE) {
        model_remove(line->expected, entity, values[first].type);
    } else if (values[first].type->tier == RK_TIER_TEMPORAL) {
        model_set(line->expected, entity, values[first]);
    }
}

static void tick_at_random(trial *t, const timeline *line) {
    const uint32_t player = rk_rng_bits(&t->rng) % MODEL_PLAYERS;
    t->levels[0][player] = rk_rng_chance(&t->rng, 0.4f);
    t->levels[1][player] = (int16_t)rk_rng_int(&t->rng, -MODEL_STEER_STEPS, MODEL_STEER_STEPS);
    for (size_t i = 0; i < line->sim_count; i++) {
        // Every input, every tick: that replaces whatever a mispredicted timeline logged.
        for (uint32_t slot = 0; slot < MODEL_ACTIONS * MODEL_PLAYERS; slot++) {
            rk_input_change change = {line->expected->now, slot % MODEL_PLAYERS, (uint8_t)(slot / MODEL_PLAYERS)};
            change.level = t->levels[change.action][change.player];
            assert_true(rk_sim_set_input(line->sims[i], change, NULL));
        }
        rk_sim_tick(line->sims[i]);
    }
    reference_tick(line->expected, t->seed, (const int16_t(*)[MODEL_PLAYERS])t->levels);
    for (int edits = rk_rng_chance(&t->rng, 0.1f) ? 20 : 0; edits > 0; edits--) {
        edit_at_random(t, line);
    }
}

static void mispredict(trial *t, const timeline *truth, uint32_t depth, model *scratch) {
    *scratch = *truth->expected;
    const timeline wrong = {.expected = scratch, .sims = {truth->sims[0]}, .sim_count = 1};
    for (uint32_t i = 0; i < depth; i++) {
        tick_at_random(t, &wrong);
    }
    assert_matches_model(wrong.sims[0], scratch);
    if (depth % 2 == 0) {
        // Leaves hashes of the wrong timeline in pages, where a faulty cache would find them.
        assert_int_not_equal(rk_sim_hash(wrong.sims[0]), rk_sim_hash(truth->sims[1]));
    }
    assert_true(rk_sim_rollback(wrong.sims[0], truth->expected->now, NULL));
}

static void run_trial(uint64_t seed, rk_sim_desc desc) {
    trial t = {.seed = seed, .rng = rk_rng_for(seed, (rk_entity){1, 1})};
    desc.seed = seed;
    desc.history.rollback_ticks = DEEPEST;
    model *models = RK_NEW(model, 2);
    // The second sim keeps no history and never sees a wrong timeline.
    const rk_sim_desc plain = {.seed = seed, .history.off = true, .chunk_rows = 1024, .no_simd = !desc.no_simd};
    const timeline truth = {&models[0], {churn_create(desc), churn_create(plain)}, 2};
    for (int i = 0; i < FIRST_CROWD; i++) {
        spawn(&truth, (const rk_value[]){RK_VALUE(Drift, .position = {(float)i / 7, 1}), RK_VALUE(Bag)}, 2);
    }
    models[0].spells.chance = 0.015f;
    for (size_t i = 0; i < truth.sim_count; i++) {
        assert_true(rk_world_set_resource(rk_sim_world(truth.sims[i]), RK_VALUE_OF(Spells, models[0].spells), NULL));
    }

    for (uint32_t depth = 1; depth <= DEEPEST; depth++) {
        // One true tick between mispredictions, so that they start from every phase of the checkpoints.
        for (uint32_t phase = 0; phase < desc.history.checkpoint_interval; phase++) {
            mispredict(&t, &truth, depth, &models[1]);
            assert_matches_model(truth.sims[0], truth.expected);
            tick_at_random(&t, &truth);
            assert_int_equal(rk_sim_hash(truth.sims[0]), rk_sim_hash(truth.sims[1]));
        }
        assert_matches_model(truth.sims[1], truth.expected);
    }
    assert_true(models[0].index_count > FIRST_CROWD + 50);
    assert_true(models[0].free_count > 0);
    rk_sim_destroy(truth.sims[0]);
    rk_sim_destroy(truth.sims[1]);
    free(models);
}

static void rollbacks_of_every_depth_and_phase_match_the_model(void **state) {
    (void)state;
    run_trial(1, (rk_sim_desc){.history.checkpoint_interval = 8, .chunk_rows = 256});
}

static void so_do_they_on_threads(void **state) {
    (void)state;
    run_trial(2, (rk_sim_desc){
                     .history.checkpoint_interval = 5, .chunk_rows = 256, .thread_count = 3, .always_parallel = true});
}

static void so_do_they_with_baseline_loops_and_close_checkpoints(void **state) {
    (void)state;
    for (uint64_t seed = 3; seed < 6; seed++) {
        run_trial(seed,
                  (rk_sim_desc){.history.checkpoint_interval = (uint32_t)seed - 2, .chunk_rows = 512, .no_simd = true});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rollbacks_of_every_depth_and_phase_match_the_model),
        cmocka_unit_test(so_do_they_on_threads),
        cmocka_unit_test(so_do_they_with_baseline_loops_and_close_checkpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
