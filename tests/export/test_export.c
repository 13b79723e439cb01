// What `retick export` makes, played as a player would.
#include "base/os/path.h"
#include "cli/cli.h"
#include "crash/wreck.h"

#define GUID "0123456789abcdef0123456789abcdef"
#define PACKED(name) "out/game-data/game.pack/project/" name
#define RUN "--headless", "--ticks=300", "--bots=1", "--hash"

static void write_settings(test_space *space, const char *more) {
    test_write_quoted(space, "game/game.json",
                      rk_arena_format(&space->arena,
                                      "{'name': 'Bow & \\'Arrow\\' $HOME', 'start_scene': 'main.scene',\n"
                                      " 'actions': {'jump': {'type': 'button', 'keys': ['Space']}}%s}",
                                      more));
}
#define PROGRAM "Bow & \"Arrow\" $HOME"

static void write_armed_game(test_space *space) {
    write_game(
        space,
        "RK_DATA(Weapon) { int32_t damage; Weapon_ref next; };\n"
        "RK_COMPONENT(Gun) { Weapon_ref weapon; int32_t dealt; };\n"
        "RK_SYSTEM() void shoot(Gun *gun, const rk_tick *tick) {\n"
        "    const Weapon *weapon = RK_READ(tick, Weapon, gun->weapon);\n"
        "    gun->dealt += weapon->damage + rk_button_pressed(tick, 0, ACTION_JUMP) + __FILE__[tick->number % 4];\n"
        "    gun->weapon = weapon->next.id != 0 ? weapon->next : ASSET_SLING_DATA;\n"
        "}\n",
        "{\"components\": {\"Gun\": {\"weapon\": \"guid://" GUID "\"}}}");
    write_settings(space, "");
    test_write_quoted(space, "game/assets/bow.data", "{'type': 'Weapon', 'fields': {'damage': 1}}");
    test_write_quoted(space, "game/assets/bow.data.meta", "{'guid': '" GUID "'}");
    test_write_quoted(space, "game/assets/sling.data", "{'type': 'Weapon', 'fields': {'next': 'stone.data'}}");
    test_write_quoted(space, "game/assets/stone.data", "{'type': 'Weapon', 'fields': {'damage': 7}}");
    test_write_quoted(space, "game/assets/unused.data", "{'type': 'Weapon', 'fields': {'damage': 9}}");
    test_write(space, "game/assets/sketch.png", "not even a picture");
    test_write(space, "game/assets/notes/one.txt", "1");
    assert_status(RETICK(space, "assets", "game"), 0);
}

static void an_export_has_what_is_reached_and_plays_as_its_project_does(void **state) {
    test_space *space = *state;
    write_armed_game(space);
    const outcome exported = RETICK(space, "export", "game", "-o", "out");
    assert_status(exported, 0);
    assert_contains(exported.out, "Assets: 4. Left out: 3.");
    assert_string_equal(exported.err, "");
    assert_true(test_exists(space, PACKED("assets/stone.data")));
    assert_false(test_exists(space, PACKED("assets/unused.data")));
    assert_false(test_exists(space, PACKED("assets/bow.data.meta")));
    assert_false(test_exists(space, PACKED("scripts")));
    assert_false(test_exists(space, "out/game-data/lib/libopenal.so.1"));
    assert_contains(test_read(space, "out/game-data/licences/README.txt"), "DejaVuSans.ttf: ");
    assert_contains(test_read(space, "out/game-data/licences/engine/retick.txt"), "Permission");

    const outcome from_sources = RETICK(space, "run", "game", RUN);
    assert_true(rk_rename(test_path(space, "out"), test_path(space, "moved: here"), NULL));
    assert_true(rk_rename(test_path(space, "game"), test_path(space, "hidden"), NULL));
    const outcome alone = BARE(space, "moved: here/" PROGRAM, RUN, "--record=alone.replay");
    assert_status(alone, 0);
    assert_string_equal(alone.err, "");
    assert_string_equal(alone.out, from_sources.out);

    // So the content hash is the project's, though an asset that ticks could read is left out.
    const outcome replayed = RETICK(space, "replay", "alone.replay", "--project", "hidden", "--verify", "--hash");
    assert_status(replayed, 0);
    assert_lacks(replayed.err, "warning");
    assert_string_equal(replayed.out, alone.out);

    assert_contains(BARE(space, "moved: here/" PROGRAM, "--help").out, "--join HOST:PORT");
    assert_status(BARE(space, "moved: here/" PROGRAM, "--tocks"), 2);
    test_write(space, "moved: here/game-data/game.pack", "cut short");
    const outcome damaged = BARE(space, "moved: here/" PROGRAM, RUN);
    assert_status(damaged, 1);
    assert_contains(damaged.err, "game.pack: error RK0008");
}

static void the_same_project_gives_the_same_bytes_wherever_it_lies(void **state) {
    test_space *space = *state;
    write_armed_game(space);
    TOOL(space, "cp", "-r", test_path(space, "game"), test_path(space, "a longer name"));
    assert_status(RETICK(space, "export", "game", "-o", "one"), 0);
    assert_status(RETICK(space, "export", test_path(space, "a longer name"), "-o", "deeper/two"), 0);
    TOOL(space, "diff", "-r", test_path(space, "one"), test_path(space, "deeper/two"));
}

static void game_json_adds_assets_and_folders(void **state) {
    test_space *space = *state;
    write_armed_game(space);
    test_write(space, "game/extras/deep/readme.txt", "more");
    test_write(space, "game/licences/music.txt", "thanks");
    write_settings(space, ", 'export': {'include': ['notes/', 'unused.data'], 'folders': ['extras']}");
    assert_status(RETICK(space, "export", "game", "-o", "out"), 0);
    assert_string_equal(test_read(space, PACKED("assets/notes/one.txt")), "1");
    assert_true(test_exists(space, PACKED("assets/unused.data")));
    assert_string_equal(test_read(space, PACKED("extras/deep/readme.txt")), "more");
    assert_string_equal(test_read(space, "out/game-data/licences/game/music.txt"), "thanks");

    write_settings(space, ", 'export': {'include': ['unusd.data']}");
    const outcome misspelt = RETICK(space, "export", "game", "-o", "out");
    assert_status(misspelt, 1);
    assert_contains(misspelt.err, "game.json:2:");
    assert_contains(misspelt.err, "did you mean 'unused.data'?");
    write_settings(space, ", 'export': {'include': ['sketch.png']}");
    assert_contains(RETICK(space, "export", "game", "-o", "out").err, "game/assets/sketch.png: error");
    write_settings(space, ", 'export': {'folders': ['../out']}");
    assert_status(RETICK(space, "export", "game", "-o", "other"), 1);
}

static void all_code_that_is_built_names_assets_and_tests_do_not(void **state) {
    test_space *space = *state;
    write_game(space, "#include \"levels.inc\"\n", "");
    write_settings(space, ", 'sources': ['../common']");
    test_write(space, "game/scripts/levels.inc", "const char *const parameter = \"map=maps/cave.txt\";\n");
    test_write(space, "common/shared.c", "const char *const greeting = \"hello.txt\";\n");
    test_write(space, "game/tests/solve.c", "const char *const solution = \"spoilers.txt\";\n");
    test_write(space, "game/assets/maps/cave.txt", "1");
    test_write(space, "game/assets/hello.txt", "2");
    test_write(space, "game/assets/spoilers.txt", "3");
    // The second finds its scripts built.
    for (int i = 0; i < 2; i++) {
        assert_contains(RETICK(space, "export", "game", "--server", "-o", "out").out, "Assets: 3. Left out: 1.");
    }
    assert_false(test_exists(space, PACKED("assets/spoilers.txt")));
}

static void plugins_and_the_projects_own_libraries_come_along(void **state) {
    test_space *space = *state;
    write_game(space,
               "#include <wind/wind.h>\n"
               "RK_TRUSTED int gust(int);\n"
               "RK_SYSTEM() void strengthen(Wind *wind) { wind->force = gust(wind->force); }\n",
               "{\"components\": {\"Wind\": {}}}");
    write_settings(space, ", 'libraries': ['lib/libgust.so']");
    test_write_quoted(space, "game/plugins/base/plugin.json", "{'id': 'base', 'version': '1.0.0', 'engine': '0.1'}");
    test_write_quoted(space, "game/plugins/wind/plugin.json",
                      "{'id': 'wind', 'version': '1.0.0', 'engine': '0.1', 'dependencies': {'base': '1'}}");
    test_write(space, "game/plugins/wind/include/wind/wind.h",
               "#pragma once\n#include <retick/retick.h>\nRK_COMPONENT(Wind) { int32_t force; };\n");
    test_write(space, "game/plugins/wind/src/wind.c",
               "#include <wind/wind.h>\nRK_SYSTEM() void blow(Wind *wind) { wind->force += 3; }\n");
    TOOL(space, "cc", "-shared", "-fPIC",
         test_write(space, "game/lib/gust.c", "int gust(int x) { return x * 3 % 101; }"), "-o",
         test_path(space, "game/lib/libgust.so"));
    const outcome exported = RETICK(space, "export", "game", "-o", "out");
    assert_status(exported, 0);
    assert_string_equal(exported.err, "");
    const outcome from_sources = RETICK(space, "run", "game", RUN);
    assert_true(rk_remove_tree(test_path(space, "game"), NULL));
    const outcome alone = BARE(space, "out/" PROGRAM, RUN);
    assert_status(alone, 0);
    assert_string_equal(alone.out, from_sources.out);
}

static void a_shader_needs_no_compiler_and_a_picture_is_the_projects(void **state) {
    test_space *space = *state;
    const char *swarm = TEST_SOURCE_DIR "/examples/swarm";
    TOOL(space, "cp", "-r", swarm, test_path(space, "game"));
    assert_true(rk_remove_tree(test_path(space, "game/.retick"), NULL));
    test_write(space, "game/assets/grey.frag", "vec4 shade(vec4 color) { return color.ggga; }\n");
    test_write(space, "game/scripts/shader.c", "const char *const shader_path = \"grey.frag\";\n");
    const outcome exported = RETICK(space, "export", "game", "-o", "out");
    assert_status(exported, 0);
    assert_true(rk_starts_with(test_read(space, PACKED("assets/grey.frag")), "\x03\x02\x23\x07"));

    const char *program = strchr(exported.out, '\n') + 1;
    program = rk_arena_format(&space->arena, "%.*s", (int)strcspn(program, "\n"), program);
    const outcome from_sources = RETICK(space, "run", "game", RUN, "--renderer=software", "--screenshot=one.png");
    const outcome alone = BARE(space, program, RUN, "--renderer=software", "--screenshot=two.png");
    assert_status(alone, 0);
    assert_string_equal(alone.out, from_sources.out);
    TOOL(space, "cmp", test_path(space, "one.png"), test_path(space, "two.png"));
}

static void a_crash_leaves_a_replay_that_shows_its_maker_the_line(void **state) {
    test_space *space = *state;
    need_supervisor();
    write_game(space,
               "RK_COMPONENT(Dice) { int32_t left; };\n"
               "RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick) {\n"
               "    dice->left = 1000 / (int32_t)(tick->number - 50);\n"
               "}\n",
               DICE_ENTITY);
    assert_status(RETICK(space, "export", "game", "-o", "out"), 0);
    const outcome crashed = BARE(space, "out/game", RUN);
    assert_status(crashed, 1);
    assert_contains(crashed.err, "at tick 50");
    assert_contains(crashed.err, "game code divided");
    assert_lacks(crashed.err, "warning");
    const char *replay = strstr(crashed.err, "Replay: ");
    assert_non_null(replay);
    replay += strlen("Replay: ");
    replay = rk_arena_format(&space->arena, "%.*s", (int)strcspn(replay, "\n"), replay);
    assert_contains(RETICK(space, "replay", replay, "--project", "game", "--headless").err, "scripts/game.c:4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(an_export_has_what_is_reached_and_plays_as_its_project_does),
        TEST_IN_SPACE(the_same_project_gives_the_same_bytes_wherever_it_lies),
        TEST_IN_SPACE(game_json_adds_assets_and_folders),
        TEST_IN_SPACE(all_code_that_is_built_names_assets_and_tests_do_not),
        TEST_IN_SPACE(plugins_and_the_projects_own_libraries_come_along),
        TEST_IN_SPACE(a_shader_needs_no_compiler_and_a_picture_is_the_projects),
        TEST_IN_SPACE(a_crash_leaves_a_replay_that_shows_its_maker_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
