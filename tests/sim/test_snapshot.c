#include "support.h"

#include "base/hash.h"
#include "churn_game.h"

static void loading_and_running_on_gives_the_same_hash_as_never_stopping(void **state) {
    (void)state;
    rk_sim *first = churn_create_crowd((rk_sim_desc){.seed = 5}, 700);
    rk_sim *second = churn_create((rk_sim_desc){.seed = 6, .chunk_rows = 256});
    churn_play(first, 77);
    size_t sizes[2];
    uint8_t *saved = rk_sim_save(first, &sizes[0]);
    rk_report report = {0};

    assert_true(rk_sim_load(second, saved, sizes[0], NULL, &report));

    uint8_t *saved_again = rk_sim_save(second, &sizes[1]);
    assert_int_equal(report.warning_count, 0);
    assert_int_equal(sizes[1], sizes[0]);
    assert_memory_equal(saved_again, saved, sizes[0]);
    assert_int_equal(rk_sim_oldest(second), 77);
    churn_play(first, 100);
    churn_play(second, 100);
    assert_int_equal(rk_sim_hash(second), rk_sim_hash(first));
    free(saved);
    free(saved_again);
    rk_sim_destroy(first);
    rk_sim_destroy(second);
}

static void a_cut_or_damaged_snapshot_is_refused_and_changes_nothing(void **state) {
    (void)state;
    rk_sim *sim = churn_create_crowd((rk_sim_desc){0}, 5);
    size_t size = 0;
    uint8_t *saved = rk_sim_save(sim, &size);
    churn_play(sim, 3);
    const uint64_t hash = rk_sim_hash(sim);
    test_report problems;
    test_report_start(&problems);

    for (size_t at = 0; at < size; at++) {
        assert_false(rk_sim_load(sim, saved, at, "cut.state", &problems.report));
        saved[at] ^= 0x10;
        assert_false(rk_sim_load(sim, saved, size, "damaged.state", &problems.report));
        saved[at] ^= 0x10;
    }

    assert_int_equal(rk_sim_hash(sim), hash);
    assert_contains(problems.lines.items, "cut.state: error RK0840: the snapshot is cut short");
    assert_contains(problems.lines.items, "damaged.state: error RK0841");
    rk_array_free(&problems.lines);
    free(saved);
    rk_sim_destroy(sim);
}

// A checksum only stops accidents. With it put right, the decoder's own checks are all that is left.
static void no_snapshot_with_a_good_checksum_gives_a_world_that_cannot_tick(void **state) {
    (void)state;
    rk_sim *sim = churn_create_crowd((rk_sim_desc){0}, 40);
    churn_play(sim, 90);
    size_t size = 0;
    uint8_t *saved = rk_sim_save(sim, &size);
    uint8_t *changed = malloc(size);
    rk_rng rng = rk_rng_for(1, (rk_entity){0});
    rk_report report = {0};
    const uint32_t tries = 3000;

    for (uint32_t i = 0; i < tries; i++) {
        memcpy(changed, saved, size);
        const size_t at = rk_rng_bits(&rng) % size;
        changed[at] = i % 2 == 0 ? (uint8_t)rk_rng_bits(&rng) : (uint8_t)(changed[at] + 1);
        const uint64_t checksum = rk_hash_bytes(changed, size - sizeof checksum);
        memcpy(changed + size - sizeof checksum, &checksum, sizeof checksum);
        if (rk_sim_load(sim, changed, size, NULL, &report)) {
            rk_sim_tick(sim);
            rk_sim_hash(sim);
        }
    }

    assert_in_range(report.error_count, tries / 20, tries - tries / 20);
    free(changed);
    free(saved);
    rk_sim_destroy(sim);
}

static void loading_forgets_the_inputs_of_the_play_that_it_replaces(void **state) {
    (void)state;
    rk_sim *played = churn_create_crowd((rk_sim_desc){0}, 20);
    rk_sim *fresh = churn_create((rk_sim_desc){0});
    size_t size = 0;
    uint8_t *saved = rk_sim_save(played, &size);
    rk_report report = {0};
    assert_true(rk_sim_set_input(played, (rk_input_change){.tick = 2, .level = 1}, NULL));
    churn_play(played, 10);

    assert_true(rk_sim_load(played, saved, size, NULL, &report));
    assert_true(rk_sim_load(fresh, saved, size, NULL, &report));
    for (int i = 0; i < 10; i++) {
        rk_sim_tick(played);
        rk_sim_tick(fresh);
    }

    assert_int_equal(rk_sim_hash(played), rk_sim_hash(fresh));
    free(saved);
    rk_sim_destroy(played);
    rk_sim_destroy(fresh);
}

static void the_order_of_naming_does_not_show_in_a_snapshot(void **state) {
    (void)state;
    uint8_t *saved[2];
    size_t sizes[2];
    for (uint32_t way = 0; way < 2; way++) {
        rk_sim *sim = churn_create_crowd((rk_sim_desc){0}, 2);
        rk_world_set_name(rk_sim_world(sim), (rk_entity){way, 1}, "twin");
        rk_world_set_name(rk_sim_world(sim), (rk_entity){1 - way, 1}, "twin");
        saved[way] = rk_sim_save(sim, &sizes[way]);
        rk_sim_destroy(sim);
    }

    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(saved[0], saved[1], sizes[0]);
    free(saved[0]);
    free(saved[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_and_running_on_gives_the_same_hash_as_never_stopping),
        cmocka_unit_test(a_cut_or_damaged_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(no_snapshot_with_a_good_checksum_gives_a_world_that_cannot_tick),
        cmocka_unit_test(loading_forgets_the_inputs_of_the_play_that_it_replaces),
        cmocka_unit_test(the_order_of_naming_does_not_show_in_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
