#include "cli.h"

static void assert_refused(outcome result, int status, const char *part) {
    assert_status(result, status);
    assert_contains(result.err, part);
    assert_string_equal(result.out, "");
}

static void a_wrong_command_line_ends_with_status_two(void **state) {
    assert_refused(run_retick(*state, (const char *const[]){NULL}), 2, "Usage:");
    assert_refused(RETICK(*state, "rnu", "game"), 2, "did you mean \"run\"?");
    assert_refused(RETICK(*state, "run"), 2, "retick run PROJECT");
    assert_refused(RETICK(*state, "run", "my", "game"), 2, "one argument too many");
    assert_refused(RETICK(*state, "run", "game", "--headles"), 2, "did you mean --headless?");
    assert_refused(RETICK(*state, "run", "game", "--ticks"), 2, "--ticks has no value");
    assert_refused(RETICK(*state, "run", "game", "--dump", "--hash"), 2, "--dump has no value");
    assert_refused(RETICK(*state, "run", "game", "--ticks", "-1"), 2, "whole number");
    assert_refused(RETICK(*state, "run", "game", "--ticks", "10x"), 2, "whole number");
    assert_refused(RETICK(*state, "run", "game", "--threads", "0"), 2, "from 1 to 256");
    assert_refused(RETICK(*state, "run", "game", "--hash=yes"), 2, "takes no value");
    assert_refused(RETICK(*state, "run", "game", "--chaos"), 2, "--sync-test");
    assert_refused(RETICK(*state, "replay", "a.replay"), 2, "--project");
    assert_refused(RETICK(*state, "render", "a.tmx"), 2, "-o OUT.png");
    assert_contains(RETICK(*state, "run", "--help").out, "--sync-test D");
}

static void a_missing_file_is_named(void **state) {
    write_game(*state, DICE_SCRIPT, DICE_ENTITY);

    assert_refused(RETICK(*state, "run", "nowhere", "--headless"), 1, "nowhere");
    assert_refused(RETICK(*state, "run", "nowhere.tmx", "--headless"), 1, "nowhere.tmx: error RK");
    assert_refused(RETICK(*state, "run", "game", "--headless", "--scene", "mian.scene"), 1, "main.scene");
    assert_refused(RETICK(*state, "replay", "none.replay", "--project", "game"), 1, "none.replay: error RK");
    assert_refused(RETICK(*state, "run", "game", "--headless", "--ticks", "1", "--dump", "no/d.scene"), 1,
                   "no/d.scene: error RK");
    assert_refused(RETICK(*state, "run", "game", "--headless", "--ticks", "1", "--record", "/dev/full"), 1,
                   "/dev/full: error RK");
}

static void check_reports_every_problem_with_its_position(void **state) {
    write_game(*state, DICE_SCRIPT, "{\"components\": {\"Dice\": {\"total\": \"six\", \"jums\": 1}}}");
    test_write(*state, "game/assets/other.scene", "{\n  \"entities\": [,]\n}");
    test_write(*state, "game/assets/map.tmx", "<map>\n<layer></map>");
    test_write(*state, "game/assets/picture.png", "not a picture");

    const outcome result = RETICK(*state, "check", "game");

    assert_refused(result, 1, "game/assets/main.scene:2:35: error RK");
    assert_contains(result.err, "game/assets/main.scene:2:42: warning RK");
    assert_contains(result.err, "jumps");
    assert_contains(result.err, "game/assets/other.scene:2:");
    assert_contains(result.err, "game/assets/map.tmx:2:");
    assert_contains(result.err, "game/assets/picture.png: error RK");
}

static void a_script_that_does_not_compile_is_shown_at_its_own_line(void **state) {
    write_game(*state, DICE_SCRIPT "RK_SYSTEM() void slip(Dice *dice) { dice->totl = 1; }\n", DICE_ENTITY);

    assert_refused(RETICK(*state, "run", "game", "--headless"), 1, "game/scripts/game.c:7:43: error RK");
}

static void check_names_a_service_that_a_frame_system_lacks(void **state) {
    write_game(*state, "typedef struct rk_loger rk_loger;\nRK_FRAME_SYSTEM() void chat(rk_loger *log) { (void)log; }\n",
               "");

    const outcome result = RETICK(*state, "check", "game");

    assert_refused(result, 1, "game/scripts/game.c:3:24: error RK1100: there is no service 'rk_loger'");
    assert_contains(result.err, "rk_logger");
}

static void assert_unschedulable(test_space *space, const char *systems, const char *message) {
    write_game(space, rk_arena_format(&space->arena, "RK_COMPONENT(Dice) { int n; };\n%s", systems), DICE_ENTITY);
    assert_refused(RETICK(space, "run", "game", "--headless"), 1, message);
    assert_refused(RETICK(space, "check", "game"), 1, message);
}

static void systems_that_cannot_be_put_in_order_are_named(void **state) {
    assert_unschedulable(*state,
                         "RK_SYSTEM(after = b) void a(Dice *dice) { dice->n++; }\n"
                         "RK_SYSTEM(after = c, before = d) void b(Dice *dice) { dice->n++; }\n"
                         "RK_SYSTEM() void c(Dice *dice) { dice->n++; }\n"
                         "RK_SYSTEM(before = c) void d(Dice *dice) { dice->n++; }\n",
                         "game.c:4:39: error RK0550: before and after form a cycle: b runs after c, which runs after "
                         "d, which runs after b;");
    assert_unschedulable(*state,
                         "RK_SYSTEM(after = tumbel) void a(Dice *dice) { dice->n++; }\n"
                         "RK_SYSTEM() void tumble(Dice *dice) { dice->n++; }\n",
                         "RK0551: system a is ordered against \"tumbel\", and no system has that name; did you mean");
    assert_unschedulable(*state,
                         "RK_SYSTEM(name = \"b\") void a(Dice *dice) { dice->n++; }\n"
                         "RK_SYSTEM() void b(Dice *dice) { dice->n++; }\n",
                         "RK0552: there is already a system named b");
    assert_unschedulable(*state, "RK_SYSTEM(every = 0) void a(Dice *dice) { dice->n++; }\n", "RK0553");
}

static void systems_run_by_order_then_name_unless_held_back(void **state) {
    write_game(*state,
               "RK_COMPONENT(Dice) { int n; };\n"
               "RK_SYSTEM(order = -9, after = b) void z(Dice *dice) { dice->n = dice->n * 10 + 4; }\n"
               "RK_SYSTEM() void c(Dice *dice) { dice->n = dice->n * 10 + 5; }\n"
               "RK_SYSTEM() void b(Dice *dice) { dice->n = dice->n * 10 + 3; }\n"
               "RK_SYSTEM(name = \"Z\") void y(Dice *dice) { dice->n = dice->n * 10 + 2; }\n"
               "RK_SYSTEM(order = -1) void x(Dice *dice) { dice->n = dice->n * 10 + 1; }\n"
               "RK_SYSTEM(order = 2, before = v) void w(Dice *dice) { dice->n = dice->n * 10 + 6; }\n"
               "RK_SYSTEM(order = 1) void v(Dice *dice) { dice->n = dice->n * 10 + 7; }\n",
               DICE_ENTITY);

    assert_contains(RETICK(*state, "run", "game", "--headless", "--ticks", "1", "--dump", "/dev/stdout").out,
                    "1234567");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_wrong_command_line_ends_with_status_two),
        TEST_IN_SPACE(a_missing_file_is_named),
        TEST_IN_SPACE(check_reports_every_problem_with_its_position),
        TEST_IN_SPACE(a_script_that_does_not_compile_is_shown_at_its_own_line),
        TEST_IN_SPACE(check_names_a_service_that_a_frame_system_lacks),
        TEST_IN_SPACE(systems_that_cannot_be_put_in_order_are_named),
        TEST_IN_SPACE(systems_run_by_order_then_name_unless_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
