// What an export does to the folder that it is given, and above all what it leaves alone.
#include "cli/cli.h"
#include <signal.h>

/// Servers are the quicker to export.
#define EXPORT(space, folder) RETICK((space), "export", "game", "--server", "-o", (folder))

static void check_unchanged(test_space *space) {
    TOOL(space, "diff", "-r", test_path(space, "out"), test_path(space, "before"));
}

static void a_failed_or_cancelled_export_leaves_the_last_one_whole(void **state) {
    test_space *space = *state;
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    assert_status(EXPORT(space, "out"), 0);
    TOOL(space, "cp", "-r", test_path(space, "out"), test_path(space, "before"));

    write_game(space, DICE_SCRIPT "RK_SYSTEM() void count(Dice *dice) { static int calls; dice->total += ++calls; }\n",
               DICE_ENTITY);
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks=1"), 0);
    const outcome careless = EXPORT(space, "out");
    assert_status(careless, 1);
    assert_contains(careless.err, "error RK06");
    check_unchanged(space);

    // Only the trial of the finished pack finds this.
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    test_write_quoted(space, "game/outside.tsx",
                      "<tileset name='o' tilewidth='8' tileheight='8' tilecount='0' columns='0'/>");
    test_write_quoted(space, "game/assets/level.tmx",
                      "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
                      "<tileset firstgid='1' source='../outside.tsx'/></map>");
    test_write(space, "game/scripts/level.c", "const char *const level = \"level.tmx\";\n");
    const outcome straying = EXPORT(space, "out");
    assert_status(straying, 1);
    assert_contains(straying.err, "outside.tsx");
    check_unchanged(space);
    assert_status(EXPORT(space, "new/and/deep/"), 1);
    assert_false(test_exists(space, "new"));

    test_write(space, "game/scripts/level.c", "#include <retick/test.h>\nRK_TEST(stray) { rk_test_run(test, 1); }\n");
    assert_contains(EXPORT(space, "out").err, "RK2512");

    // The script's build takes long enough for a signal to arrive in.
    test_write(space, "game/scripts/level.c", "const int level = 2;\n");
    test_background cancelled = BESIDE("export", test_path(space, "game"), "-o", test_path(space, "out"), "--progress");
    await(space, &cancelled, "Building");
    assert_contains(finish(space, &cancelled, SIGTERM, 1), "RK2510");
    check_unchanged(space);

    test_background killed = BESIDE("export", test_path(space, "game"), "-o", test_path(space, "out"), "--progress");
    await(space, &killed, "Gathering the libraries");
    finish(space, &killed, SIGKILL, 128 + SIGKILL);
    TOOL(space, "diff", "-r", "--exclude=.retick-staging", test_path(space, "out"), test_path(space, "before"));
    assert_status(EXPORT(space, "out"), 0);
    assert_false(test_exists(space, "out/.retick-staging"));
}

static void only_what_an_export_made_is_replaced(void **state) {
    test_space *space = *state;
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    test_write(space, "theirs/game-data/thesis.txt", "years of work");
    assert_contains(EXPORT(space, "theirs").err, "theirs/game-data: error RK2500");
    assert_string_equal(test_read(space, "theirs/game-data/thesis.txt"), "years of work");
    assert_contains(EXPORT(space, ".").err, "game: error RK2500");
    assert_contains(EXPORT(space, "game/assets/out").err, "RK2501");
    assert_contains(EXPORT(space, "game/licences").err, "RK2501");
    assert_status(RETICK(space, "export", "game"), 2);

    test_write(space, "out/notes.txt", "mine");
    assert_status(EXPORT(space, "out"), 0);
    assert_contains(test_read(space, "out/Dockerfile"), "ENTRYPOINT [\"/game/game\"]");
    assert_contains(test_read(space, "out/fleet.yaml"), "kind: Fleet");
    test_write(space, "out/fleet.yaml", "tuned");
    test_write_quoted(space, "game/game.json",
                      "{'name': '../Up/ 2', 'start_scene': 'main.scene', 'actions': {'jump': {'type': 'button'}}}");
    const outcome renamed = EXPORT(space, "out");
    assert_status(renamed, 0);
    assert_contains(renamed.err, "fleet.yaml: warning RK2511");
    assert_contains(test_read(space, "out/Dockerfile"), "\"/game/_._Up_ 2\"");
    assert_true(test_exists(space, "out/_._Up_ 2"));
    assert_false(test_exists(space, "out/game"));
    assert_string_equal(test_read(space, "out/fleet.yaml"), "tuned");
    assert_string_equal(test_read(space, "out/notes.txt"), "mine");
}

static void a_zip_file_holds_the_same_and_replaces_only_an_exports(void **state) {
    test_space *space = *state;
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    test_write(space, "theirs.zip", "letters");
    assert_contains(EXPORT(space, "theirs.zip").err, "RK2500");
    assert_status(EXPORT(space, "zips/game.zip"), 0);
    TOOL(space, "cp", "-r", test_path(space, "zips"), test_path(space, "before"));
    assert_status(EXPORT(space, "zips/game.zip"), 0);
    TOOL(space, "diff", "-r", test_path(space, "zips"), test_path(space, "before"));
    TOOL(space, "unzip", "-q", test_path(space, "zips/game.zip"), "-d", test_path(space, "unpacked"));
    assert_contains(BARE(space, "unpacked/game", "--version").out, "game, made with Retick");
    assert_status(RETICK(space, "export", "game", "-o", "out", "--target=amiga"), 2);
    assert_status(RETICK(space, "export", "game", "-o", "out", "--target=windows", "--server"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_failed_or_cancelled_export_leaves_the_last_one_whole),
        TEST_IN_SPACE(only_what_an_export_made_is_replaced),
        TEST_IN_SPACE(a_zip_file_holds_the_same_and_replaces_only_an_exports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
