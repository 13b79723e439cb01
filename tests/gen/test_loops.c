#include "base/os/cpu.h"
#include "fixture_module.h"
#include "fixtures/kinds.h"
#include "outbox.h"
#include "support.h"
#include <math.h>

/// More than two blocks of probed rows, and no multiple of a vector.
enum { ROWS = 613 };

static const rk_system *find(const char *name) {
    const rk_system *const *system = fixture_module.systems;
    while (*system && strcmp((*system)->name, name) != 0) {
        system++;
    }
    assert_non_null(*system);
    return *system;
}

/// `*state` is NULL for the baseline loops. Row n is the entity with index n.
static void run(void **state, const char *name, rk_batch batch, const char *expected_commands) {
    uint32_t indices[ROWS];
    uint32_t generations[ROWS];
    for (uint32_t i = 0; i < ROWS; i++) {
        indices[i] = i;
        generations[i] = 1;
    }
    rk_outbox outbox = {0};
    const rk_tick tick = {.dt = 0.5f};
    batch.indices = indices;
    batch.generations = generations;
    batch.tick = &tick;
    batch.outbox = &outbox;
    const rk_system *system = find(name);
    (*state && rk_cpu_has_avx2() ? system->avx2 : system->baseline)(&batch);
    assert_string_equal(rk_text_string(&outbox.received), expected_commands);
    rk_array_free(&outbox.received);
}

static void check_columns(const char *name, const char *expected) {
    const rk_system *system = find(name);
    rk_text columns = {0};
    for (uint32_t i = 0; i < system->column_count; i++) {
        const rk_column_use *use = &system->columns[i];
        rk_text_printf(&columns, "%s%u%s ", use->component == RK_TYPE(Sample) ? "" : use->component->name, use->column,
                       use->writes ? "w" : "");
    }
    assert_string_equal(rk_text_string(&columns), expected);
    rk_array_free(&columns);
}

static void a_system_lists_only_the_columns_that_it_can_touch(void **state) {
    (void)state;
    check_columns("fall", "Drift1w ");
    check_columns("bounce", "rk_transform1 Drift1w ");
    check_columns("glide", "rk_transform0w rk_transform1w Drift0 Drift1 ");
    check_columns("brake hard", "Speed0 Drift0w ");
    check_columns("stock", "Kinds6 Kinds9w ");
    check_columns("by_return", "0w 3 ");
    check_columns("by_alias", "0w 2 4 ");
    check_columns("by_memcpy", "0w 4 ");
    check_columns("by_struct", "0w 1w 2w 3w 4w 5w ");
    check_columns("by_bytes", "0w 1w 2w 3w 4w 5w ");
    check_columns("by_builtin", "0w 1w 2w 3w 4w 5w ");
    check_columns("by_long_memset", "Queue0w Queue1w ");
    check_columns("by_first_member", "Queue0w Queue1w ");
}

static void a_system_carries_its_options(void **state) {
    (void)state;
    const rk_system *brake = find("brake hard");
    assert_int_equal(brake->order, 42);
    assert_int_equal(brake->every, 4);
    assert_ptr_equal(brake->with[2], RK_TYPE(Ghost));
    assert_null(brake->with[3]);
    assert_null(brake->without);
    assert_string_equal(brake->after[0], "fall");
    assert_string_equal(brake->after[1], "move");
    assert_string_equal(brake->before[0], "burn");
    assert_true(find("burn")->has_commands && !brake->has_commands);
    assert_true(find("tally")->shared[0].writes && !find("count")->shared[0].writes);
}

static void each_row_draws_from_its_own_stream_and_rows_past_the_count_are_left_alone(void **state) {
    float x[ROWS] = {0};
    x[ROWS - 1] = 7;
    run(state, "wander", (rk_batch){.count = ROWS - 1, .columns = (void *[]){x}, .rng_key = 99}, "");
    for (uint32_t i = 0; i < ROWS - 1; i++) {
        rk_rng rng = rk_rng_for(99, (rk_entity){i, 1});
        assert_true(x[i] == (rk_rng_chance(&rng, 0.02f) ? rk_rng_range(&rng, -50, 50) : 0));
    }
    assert_true(x[ROWS - 1] == 7);
}

static void a_row_that_sends_a_command_runs_once_and_in_order(void **state) {
    int32_t left[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        left[i] = i == 0 || i == 15 || i == 16 || i == 255 || i == 256 || i == 300 || i == ROWS - 1 ? 1 : 9;
    }
    run(state, "burn", (rk_batch){.count = ROWS, .columns = (void *[]){left}},
        "despawn 0; despawn 15; despawn 16; despawn 255; despawn 256; despawn 300; despawn 612; ");
    for (size_t i = 0; i < ROWS; i++) {
        assert_true(left[i] == 0 || left[i] == 8);
    }
    float x[] = {0, 0};
    float y[] = {0, 0};
    int32_t fuses[] = {2, 1};
    run(state, "shoot", (rk_batch){.count = 2, .columns = (void *[]){x, y, fuses}}, "spawn 1.1 Ghost; ");
    assert_int_equal(fuses[1], 100);
}

static void logs_and_assertions_name_the_entity_and_the_makers_file(void **state) {
    float x[ROWS] = {[40] = 999};
    float y[ROWS] = {[20] = -1};
    run(state, "watch", (rk_batch){.count = ROWS, .columns = (void *[]){x, y}},
        "say 20 horde.c rising; say 40 horde.c drift->linear.x < 1000.0f; ");
    assert_true(x[19] == 1 && x[20] == 1 && x[40] == 1000);
}

static void a_reduction_starts_each_row_from_the_neutral_value(void **state) {
    float y[] = {5, 3, INFINITY};
    Census census = {.total = 100, .lowest = -100, .bonus = 2};
    int32_t totals[3];
    float lows[3];
    run(state, "count",
        (rk_batch){
            .count = 3, .columns = (void *[]){y}, .shared = (void *[]){&census}, .shares = (void *[]){totals, lows}},
        "");
    assert_true(totals[0] == 3 && totals[2] == 3 && census.total == 100);
    assert_memory_equal(lows, y, sizeof y);
    assert_int_equal(find("count")->reductions[1].offset, offsetof(Census, lowest));
}

static void a_written_resource_passes_from_row_to_row(void **state) {
    int32_t left[3] = {0};
    Census census = {0};
    run(state, "tally", (rk_batch){.count = 3, .columns = (void *[]){left}, .shared = (void *[]){&census}},
        "despawn 1; ");
    assert_true(census.total == 3 && left[2] == 2);
}

static void cold_components_views_and_arrays_reach_the_system(void **state) {
    Table *tables = RK_NEW(Table, 2);
    tables[1].values[3999] = 41;
    int32_t steps[2][4] = {{0}, {3999, 0, 8}};
    Terrain terrain = {.heights = &(float){0}};
    run(state, "look_up", (rk_batch){.count = 2, .columns = (void *[]){tables, steps}, .shared = (void *[]){&terrain}},
        "");
    free(tables);
    assert_true(steps[1][1] == 42 && steps[1][2] == 8);

    uint8_t hands[] = {1, 2};
    slot pockets[2][2] = {[1][1] = {.count = 5, .at.y = 3}};
    run(state, "stock", (rk_batch){.count = 2, .columns = (void *[]){hands, pockets}}, "");
    assert_true(pockets[0][1].count == 1 && pockets[1][1].count == 7 && pockets[1][1].at.y == 3);
}

static void conversions_saturate_and_shift_counts_wrap(void **state) {
    float real[] = {NAN, 1e30f, -1e30f, 300.9f};
    uint32_t count[] = {33, 32, 31, 65};
    int32_t whole[4];
    uint8_t byte[4];
    uint32_t bits[4];
    int64_t wide[4] = {0, 0, 0, 10};
    const rk_batch batch = {.count = 4, .columns = (void *[]){real, count, whole, byte, bits, wide}};

    run(state, "convert", batch, "");
    assert_memory_equal(whole, ((int32_t[]){0, INT32_MAX, INT32_MIN, 300}), sizeof whole);
    assert_memory_equal(byte, ((uint8_t[]){0, 255, 0, 255}), sizeof byte);
    assert_memory_equal(bits, ((uint32_t[]){2, 1, 0x80000000u, 2}), sizeof bits);
    assert_memory_equal(wide, ((int64_t[]){0, INT64_MAX, INT64_MIN, 310}), sizeof wide);

    run(state, "convert_in_macros", batch, "");
    assert_memory_equal(whole, ((int32_t[]){0, INT32_MAX, INT32_MIN, 18}), sizeof whole);
    assert_memory_equal(byte, ((uint8_t[]){0, 255, 0, 255}), sizeof byte);
    assert_memory_equal(bits, ((uint32_t[]){68, 33, 0, 132}), sizeof bits);
    assert_memory_equal(wide, ((int64_t[]){1LL << 33, 1LL << 32, 1LL << 31, 2}), sizeof wide);
}

#define ON_BOTH_LOOPS(test) cmocka_unit_test(test), cmocka_unit_test_prestate(test, "avx2")

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_system_lists_only_the_columns_that_it_can_touch),
        cmocka_unit_test(a_system_carries_its_options),
        ON_BOTH_LOOPS(each_row_draws_from_its_own_stream_and_rows_past_the_count_are_left_alone),
        ON_BOTH_LOOPS(a_row_that_sends_a_command_runs_once_and_in_order),
        ON_BOTH_LOOPS(logs_and_assertions_name_the_entity_and_the_makers_file),
        ON_BOTH_LOOPS(a_reduction_starts_each_row_from_the_neutral_value),
        ON_BOTH_LOOPS(a_written_resource_passes_from_row_to_row),
        ON_BOTH_LOOPS(cold_components_views_and_arrays_reach_the_system),
        ON_BOTH_LOOPS(conversions_saturate_and_shift_counts_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
