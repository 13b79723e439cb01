#include "cli.h"

#include <math.h>
#include <stdlib.h>

#define GROUND                                                                                                         \
    "{'name': 'ground', 'components': {'rk_transform': {'position': [0, 16]}, 'rk_collider': {'box': [8000, 32]}}}"

/// `entities` come after the ground.
static void write_scene(test_space *space, const char *entities) {
    test_write_quoted(space, "game/game.json", "{'format': 1, 'name': 'game', 'start_scene': 'main.scene'}");
    test_write_quoted(space, "game/assets/main.scene",
                      rk_arena_format(&space->arena,
                                      "{'format': 1, 'resources': {'rk_physics': {'gravity': [0, 320], "
                                      "'pixels_per_metre': 32, 'sleep': false}}, 'entities': [" GROUND "%s]}",
                                      entities));
}

static void add_box(rk_text *entities, int x, int y) {
    rk_text_printf(entities,
                   ",\n{'name': 'box', 'components': {'rk_transform': {'position': [%d, %d]}, "
                   "'rk_body': {'velocity': [0, 0]}, "
                   "'rk_collider': {'box': [32, 32], 'friction': 0.6, 'restitution': 0}}}",
                   x, y);
}

/// Runs a scene of `entities`, which it frees, and returns the dump.
static const char *run_scene(test_space *space, rk_text *entities, const char *ticks) {
    write_scene(space, rk_text_string(entities));
    rk_array_free(entities);
    const outcome result = RETICK(space, "run", "game", "--headless", "--ticks", ticks, "--dump", "end.scene");
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    return test_read(space, "end.scene");
}

typedef struct place {
    double x, y;
} place;

/// Moves `dump` on past the next box's position.
static place next_box(const char **dump) {
    const char *const marks[] = {"\"name\": \"box\"", "\"position\": ["};
    for (size_t i = 0; i < RK_COUNT(marks); i++) {
        *dump = strstr(*dump, marks[i]);
        assert_non_null(*dump);
        *dump += strlen(marks[i]);
    }
    char *rest = NULL;
    const double x = strtod(*dump, &rest);
    return (place){x, strtod(rest + 1, NULL)};
}

static void in_the_contracts_scene_one_box_rests_and_another_falls(void **state) {
    rk_text entities = {0};
    add_box(&entities, 0, -16);
    add_box(&entities, 100, -1000);

    const char *dump = run_scene(*state, &entities, "512");

    assert_float_equal(next_box(&dump).y, -16, 0.1);
    assert_float_equal(next_box(&dump).y, -1000 + 320 / 2.0, 1);
    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "64", "--sync-test", "9", "--chaos"), 0);
    assert_string_equal(RETICK(*state, "check", "game").err, "Errors: 0. Warnings: 0.\n");
}

static void a_pyramid_of_5050_boxes_stands_for_ten_seconds(void **state) {
#ifndef __OPTIMIZE__
    skip();
#endif
    enum { BASE = 100 };
    rk_text entities = {0};
    for (int row = 0; row < BASE; row++) {
        for (int i = 0; i < BASE - row; i++) {
            add_box(&entities, 32 * i + 16 * row - 16 * BASE, -16 - 32 * row);
        }
    }

    const char *dump = run_scene(*state, &entities, "5120");

    double most_shift = 0;
    place box = {0};
    for (int row = 0; row < BASE; row++) {
        for (int i = 0; i < BASE - row; i++) {
            box = next_box(&dump);
            assert_true(isfinite(box.x));
            most_shift = fmax(most_shift, fabs(box.x - (32 * i + 16 * row - 16 * BASE)));
        }
    }
    const double sinking = box.y - (16 - 32 * BASE);
    print_message("No box shifted more than %.2f px, and the top sank %.2f px.\n", most_shift, sinking);
    assert_true(most_shift < 16 && fabs(sinking) < 32);
}

static void check_names_the_file_and_the_entity_of_what_physics_cannot_use(void **state) {
    write_scene(*state, ", {'name': 'speck', 'components': {'rk_collider': {}}}"
                        ", {'name': 'bow', 'components': {'rk_collider': {},"
                        "   'rk_polygon': {'points': [[0, 0], [9, 9], [9, 0], [0, 9]]}}}"
                        ", {'name': 'feather', 'components': {'rk_transform': {}, 'rk_body': {},"
                        "   'rk_collider': {'radius': 4, 'density': 0}, 'rk_joint': {'other': 'feather'}}}");
    test_write_quoted(*state, "game/assets/other.scene",
                      "{'entities': [{'components': {'rk_collider': {'box': [4, 0]}}}]}");

    const outcome result = RETICK(*state, "check", "game");

    assert_contains(result.err, "game/assets/main.scene: warning RK1942: entity 1 \"speck\": its collider has no area");
    assert_contains(result.err, "main.scene: warning RK1942: entity 2 \"bow\": its rk_polygon crosses itself");
    assert_contains(result.err, "\"feather\": its mass is zero");
    assert_contains(result.err, "\"feather\": its joint ties a body to itself");
    assert_contains(result.err, "game/assets/other.scene: warning RK1942: entity 0: its collider has no area");
    assert_contains(result.err, "Errors: 0. Warnings: 5.");
    const outcome run = RETICK(*state, "run", "game", "--headless", "--ticks", "16");
    assert_status(run, 0);
    assert_contains(run.err, "\"bow\": its rk_polygon crosses itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(in_the_contracts_scene_one_box_rests_and_another_falls),
        TEST_IN_SPACE(a_pyramid_of_5050_boxes_stands_for_ten_seconds),
        TEST_IN_SPACE(check_names_the_file_and_the_entity_of_what_physics_cannot_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
