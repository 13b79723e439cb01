#include "cli.h"

#include "assets/image.h"
#include "base/os/process.h"
#include <stdlib.h>

static const char *copy_project(test_space *space, const char *folder) {
    const char *const command[] = {"cp", "-r", "--no-preserve=mode", folder, test_path(space, "copy"), NULL};
    rk_text output = {0};
    int status = -1;
    assert_true(rk_process_run(command, &output, &status, NULL) && status == 0);
    rk_array_free(&output);
    return "copy";
}

static const char *after(const char *text, const char *part) {
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

static void assert_pair(const char *dump, const char *entity, const char *field, float x, float y) {
    char *rest = NULL;
    assert_true((float)strtod(after(after(dump, entity), field), &rest) == x);
    assert_true((float)strtod(rest + 1, NULL) == y);
}

static void the_contracts_bounce_gives_its_known_values(void **state) {
    const char *project = copy_project(*state, test_shared_path(*state, "contract/bounce"));

    assert_status(RETICK(*state, "run", project, "--headless", "--ticks", "1024", "--dump", "end.scene"), 0);

    const char *dump = test_read(*state, "end.scene");
    assert_pair(dump, "\"ball\"", "\"position\": [", 71, 146.343506f);
    assert_pair(dump, "\"ball\"", "\"linear\": [", 30.5f, 319.839844f);
    assert_pair(dump, "\"ghost\"", "\"position\": [", -0.199998066f, 1561.90991f);
    assert_lacks(dump, "spark");
    assert_contains(after(dump, "\"ember\""), "\"ticks_left\": 476}");
}

static void the_hash_line_is_all_of_standard_output_and_follows_seed_and_bots(void **state) {
    write_game(*state, DICE_SCRIPT, DICE_ENTITY);

    const outcome plain = RETICK(*state, "run", "game", "--headless", "--ticks", "600", "--hash");

    assert_status(plain, 0);
    assert_string_equal(plain.err, "");
    assert_string_equal(after(plain.out, "tick 600 hash ") + 16, "\n");
    assert_int_equal(strspn(after(plain.out, "hash "), "0123456789abcdef"), 16);
    assert_string_equal(RETICK(*state, "run", "--hash", "--seed=0", "--ticks=600", "--headless", "game").out,
                        plain.out);
    assert_string_not_equal(RETICK(*state, "run", "game", "--headless", "--ticks", "600", "--hash", "--seed", "1").out,
                            plain.out);
    assert_string_not_equal(RETICK(*state, "run", "game", "--headless", "--ticks", "600", "--hash", "--bots", "1").out,
                            plain.out);
}

static void a_dump_of_tick_zero_is_the_scene_and_can_be_started_from(void **state) {
    write_game(*state, DICE_SCRIPT, DICE_ENTITY);

    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "0", "--dump", "start.scene"), 0);

    assert_contains(test_read(*state, "start.scene"), "{\"total\": 0, \"jumps\": 0}");
    assert_string_equal(
        RETICK(*state, "run", "game", "--headless", "--ticks", "9", "--hash", "--scene", "start.scene").out,
        RETICK(*state, "run", "game", "--headless", "--ticks", "9", "--hash").out);
}

static void bots_point_near_the_origin(void **state) {
    write_game(*state,
               "RK_COMPONENT(Watch) { bool has_moved, was_far; };\n"
               "RK_SYSTEM() void watch(Watch *seen, const rk_tick *tick) {\n"
               "    const rk_vec2 at = rk_pointer_position(tick, 0, ACTION_AIM);\n"
               "    seen->has_moved |= at.x != 0 && at.y != 0;\n"
               "    seen->was_far |= rk_max(rk_abs(at.x), rk_abs(at.y)) > 4096;\n"
               "}\n",
               "{\"components\": {\"Watch\": {}}}");
    test_write_quoted(*state, "game/game.json",
                      "{'name': 'game', 'start_scene': 'main.scene', 'actions': {'aim': {'type': 'pointer'}}}");

    assert_contains(
        RETICK(*state, "run", "game", "--headless", "--ticks", "2000", "--bots", "1", "--dump", "/dev/stdout").out,
        "{\"has_moved\": true, \"was_far\": false}");
}

static void a_missing_clip_is_said_once_for_a_crowd_and_names_an_entity(void **state) {
#define WALKER "'components': {'rk_animation': {'sheet': 'a.sheet', 'clip': 'wlak'}}"
    write_game(*state, "", "");
    test_write(*state, "game/assets/a.png", "");
    test_write_quoted(*state, "game/assets/a.sheet",
                      "{'image': 'a.png', 'grid': {'size': [4, 4]}, 'clips': {'walk': {'frames': [0]}}}");
    test_write_quoted(*state, "game/assets/main.scene", "{'entities': [{'name': 'ant', " WALKER "}, {" WALKER "}]}");

    const outcome run = RETICK(*state, "run", "game", "--headless", "--ticks", "9");

    assert_contains(run.err, "] warning: tick 0, system rk_animation, entity");
    assert_contains(after(run.err, "ant"), "a.sheet has no clip 'wlak'");
    assert_string_equal(after(run.err, "such as"), " 'walk'\n");
}

static void a_sheet_and_an_image_in_each_others_place_are_told_what_to_do(void **state) {
    write_game(*state, "", "");
    test_write(*state, "game/assets/a.png", "");
    test_write(*state, "game/assets/a.aseprite", "");
    test_write_quoted(
        *state, "game/assets/main.scene",
        "{'entities': [{'components': {'rk_sprite': {'image': 'a.aseprite'}, 'rk_animation': {'sheet': 'a.png'}}}]}");

    const outcome check = RETICK(*state, "check", "game");

    assert_contains(check.err, "'a.aseprite' is a sheet, not an image; give it to an rk_animation");
    assert_contains(check.err, "'a.png' is an image, not a sheet; name a .sheet file");
}

static void bots_start_in_the_play_scene(void **state) {
    write_game(*state, DICE_SCRIPT, "{\"name\": \"menu\"}");
    test_write(*state, "game/assets/level.scene", "{\"entities\": [" DICE_ENTITY "]}");
    test_write(*state, "game/game.json",
               "{\"name\": \"game\", \"start_scene\": \"main.scene\", \"play_scene\": \"level.scene\",\n"
               " \"actions\": {\"jump\": {\"type\": \"button\"}}}");

    assert_contains(RETICK(*state, "run", "game", "--headless", "--ticks", "1", "--dump", "/dev/stdout").out, "menu");
    assert_contains(
        RETICK(*state, "run", "game", "--headless", "--ticks", "1", "--dump", "/dev/stdout", "--bots", "2").out, "die");
}

static void a_failed_assertion_is_logged_once_and_fails_the_run(void **state) {
    write_game(*state,
               "RK_COMPONENT(Dice) { uint32_t total; };\n"
               "RK_SYSTEM() void watch(const Dice *dice, const rk_tick *tick) {\n"
               "    rk_assert(tick, tick->number != 4, \"total %u\", dice->total);\n"
               "}\n",
               DICE_ENTITY);

    const outcome result = RETICK(*state, "run", "game", "--headless", "--ticks", "20", "--sync-test", "8", "--chaos");

    assert_status(result, 1);
    assert_contains(result.err, "game.c:4: assertion failed: tick 4, system watch, entity 0 \"die\": ");
    assert_lacks(after(result.err, "total 0"), "total 0");
}

static void with_no_display_the_swarm_plays_with_a_bot_and_leaves_a_screenshot(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/examples/swarm");

    const outcome result = RETICK(*state, "run", project);

    assert_status(result, 0);
    assert_contains(result.err, "no display");
    assert_contains(result.out, "2560 ticks of ");
    assert_contains(result.out, "screenshot: copy/.retick/screenshot.png");
    rk_image image;
    assert_true(rk_image_load(&image, test_path(*state, "copy/.retick/screenshot.png"), NULL));
    assert_true(image.width == 1280 && image.height == 720);
    rk_image_free(&image);
    assert_contains(RETICK(*state, "check", project).err, "Errors: 0. Warnings: 0.");
}

static void bots_take_the_swarm_from_its_menu_to_a_level_under_a_chaotic_sync_test(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/examples/swarm");

    const outcome played =
        RETICK(*state, "run", project, "--headless", "--scene", "menu.scene", "--bots", "2", "--seed", "8", "--ticks",
               "45", "--sync-test", "9", "--chaos", "--record", "a.replay", "--hash", "--dump", "end.scene");

    assert_status(played, 0);
    assert_contains(test_read(*state, "end.scene"), "\"Creature\"");
    assert_string_equal(RETICK(*state, "replay", "a.replay", "--project", project, "--verify", "--hash").out,
                        played.out);
}

static void bots_fight_and_level_up_in_the_swarm_under_a_chaotic_sync_test(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/examples/swarm");
    test_write_quoted(*state, "copy/assets/few.data",
                      "{'type': 'Level', 'fields': {'waves': [{'creature': 'creatures/bee.prefab', 'count': 60}]}}");
    test_write_quoted(
        *state, "copy/assets/few.scene",
        "{'entities': [{'components': {'rk_transform': {}, 'Horde': {'level': 'few.data', 'next_level_at': 3}}}]}");

    const outcome played = RETICK(*state, "run", project, "--headless", "--scene", "few.scene", "--set", "tick_rate=60",
                                  "--bots", "2", "--ticks", "1300", "--sync-test", "9", "--chaos", "--record",
                                  "a.replay", "--hash", "--dump", "end.scene");

    assert_status(played, 0);
    const char *talents = after(test_read(*state, "end.scene"), "\"Talents\"");
    assert_false(strstr(talents, "\"speed\": 130") && strstr(talents, "\"reach\": 52") &&
                 strstr(talents, "\"vigour\": 10") && strstr(talents, "\"pulse_seconds\": 1.2"));
    assert_string_equal(RETICK(*state, "replay", "a.replay", "--project", project, "--verify", "--hash").out,
                        played.out);
}

static void bots_fight_a_match_in_the_ring_under_a_chaotic_sync_test_and_each_blow_is_heard_once(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/tests/fighter/ring");

    const outcome played = RETICK(*state, "run", project, "--headless", "--set", "tick_rate=60", "--bots", "2",
                                  "--seed", "1", "--ticks", "6000", "--sync-test", "9", "--chaos");

    assert_status(played, 0);
    assert_contains(played.err, "wins the match");
    const char *summary = after(played.err, "in all, ");
    const long blows = strtol(summary, NULL, 10);
    assert_true(blows >= 8);
    assert_contains(summary, rk_arena_format(&((test_space *)*state)->arena,
                                             "%ld thuds delivered, %ld confirmed, 0 cancelled", blows, blows));
}

static void bots_brawl_in_the_arena_under_a_chaotic_sync_test(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/examples/arena");

    const outcome played =
        RETICK(*state, "run", project, "--headless", "--set", "tick_rate=128", "--bots", "3", "--ticks", "2000",
               "--sync-test", "9", "--chaos", "--record", "a.replay", "--hash", "--dump", "end.scene");

    assert_status(played, 0);
    assert_lacks(played.err, "warning");
    assert_contains(test_read(*state, "end.scene"), "\"score\": 1");
    assert_string_equal(RETICK(*state, "replay", "a.replay", "--project", project, "--verify", "--hash").out,
                        played.out);
}

static void a_gate_that_the_map_places_leads_to_the_other_level(void **state) {
    const char *project = copy_project(*state, TEST_SOURCE_DIR "/examples/swarm");
    test_write(*state, "copy/assets/at the gate.scene",
               "{\"entities\": [{\"components\": {\"rk_tilemap\": {\"map\": \"meadow.tmx\"}}},\n"
               "{\"components\": {\"Horde\": {}, \"rk_transform\": {\"position\": [1552, 805]}}}]}");

    assert_status(RETICK(*state, "run", project, "--headless", "--scene", "at the gate.scene", "--ticks", "10",
                         "--dump", "end.scene"),
                  0);

    assert_contains(test_read(*state, "end.scene"), "\"map\": \"lakes.tmx\"");
}

static void a_new_project_runs_and_a_used_folder_is_left_alone(void **state) {
    assert_status(RETICK(*state, "new", "my \"first\" game"), 0);

    const outcome checked = RETICK(*state, "check", "my \"first\" game");
    assert_status(checked, 0);
    assert_contains(checked.err, "Warnings: 0.");
    assert_status(RETICK(*state, "run", "my \"first\" game", "--headless", "--ticks", "99", "--bots", "1"), 0);
    test_write(*state, "used/game.json", "mine");
    assert_status(RETICK(*state, "new", "used"), 1);
    assert_string_equal(test_read(*state, "used/game.json"), "mine");
}

static void a_map_can_be_rendered_and_shown(void **state) {
    const char *map = TEST_SOURCE_DIR "/examples/swarm/assets/meadow.tmx";

    assert_status(RETICK(*state, "render", map, "-o", "whole.png"), 0);
    assert_status(RETICK(*state, "run", map, "--headless", "--ticks", "1", "--screenshot", "shown.png"), 0);

    rk_image image;
    assert_true(rk_image_load(&image, test_path(*state, "whole.png"), NULL));
    assert_true(image.width == 2560 && image.height == 1920);
    rk_image_free(&image);
    assert_int_equal(rk_path_kind_of(test_path(*state, "shown.png")), RK_PATH_FILE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(the_contracts_bounce_gives_its_known_values),
        TEST_IN_SPACE(the_hash_line_is_all_of_standard_output_and_follows_seed_and_bots),
        TEST_IN_SPACE(a_dump_of_tick_zero_is_the_scene_and_can_be_started_from),
        TEST_IN_SPACE(bots_point_near_the_origin),
        TEST_IN_SPACE(a_missing_clip_is_said_once_for_a_crowd_and_names_an_entity),
        TEST_IN_SPACE(a_sheet_and_an_image_in_each_others_place_are_told_what_to_do),
        TEST_IN_SPACE(bots_start_in_the_play_scene),
        TEST_IN_SPACE(a_failed_assertion_is_logged_once_and_fails_the_run),
        TEST_IN_SPACE(with_no_display_the_swarm_plays_with_a_bot_and_leaves_a_screenshot),
        TEST_IN_SPACE(bots_take_the_swarm_from_its_menu_to_a_level_under_a_chaotic_sync_test),
        TEST_IN_SPACE(bots_fight_and_level_up_in_the_swarm_under_a_chaotic_sync_test),
        TEST_IN_SPACE(bots_fight_a_match_in_the_ring_under_a_chaotic_sync_test_and_each_blow_is_heard_once),
        TEST_IN_SPACE(bots_brawl_in_the_arena_under_a_chaotic_sync_test),
        TEST_IN_SPACE(a_gate_that_the_map_places_leads_to_the_other_level),
        TEST_IN_SPACE(a_new_project_runs_and_a_used_folder_is_left_alone),
        TEST_IN_SPACE(a_map_can_be_rendered_and_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
