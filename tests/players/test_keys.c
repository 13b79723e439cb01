#include "couch.h"

#include "runtime/project.h"

enum { FIRE, MOVE };

static void write_actions(couch *c, const char *actions) {
    couch_write(c, "game.json",
                rk_arena_format(&c->space->arena,
                                "{'start_scene': 'main.scene', 'tick_rate': 100, 'players': {'local': 3},\n"
                                "'actions': {%s}}",
                                actions));
}

static void each_player_has_their_own_keys_and_no_tap_is_lost(void **state) {
    couch *c = *state;
    write_actions(c, "'move': {'type': 'axis', 'steps': 5, 'players': [{'negative': 'A', 'positive': 'D'},"
                     " {'negative': ['Left'], 'positive': 'Right'}]},"
                     "'fire': {'type': 'button', 'players': [{'keys': 'Space'}, null, {'keys': ['Enter', 'M']}]}");
    couch_start(c, NULL, NULL, (rk_session_desc){.sync_test = {4, true}});
    assert_string_equal(couch_problems(c), "");
    couch_key(c, RK_KEY_D, true);
    couch_key(c, RK_KEY_LEFT, true);
    couch_key(c, RK_KEY_M, true);
    couch_key(c, RK_KEY_M, false);
    couch_run(c, 1);
    assert_int_equal(rk_sim_input(c->sim, 0, MOVE), 5);
    assert_int_equal(rk_sim_input(c->sim, 1, MOVE), -5);
    assert_int_equal(rk_sim_input(c->sim, 2, MOVE), 0);
    assert_int_equal(rk_sim_input(c->sim, 0, FIRE) + rk_sim_input(c->sim, 1, FIRE), 0);
    assert_int_equal(rk_sim_input(c->sim, 2, FIRE), 1);
    assert_true(rk_game_leave(c->game, 0));
    couch_run(c, 1);
    assert_int_equal(rk_sim_input(c->sim, 2, FIRE), 0);
}

static void assert_problem(couch *c, const char *fire, const char *expected) {
    write_actions(c, rk_arena_format(&c->space->arena, "'fire': {%s}", fire));
    rk_array_free(&c->problems.lines);
    rk_project project;
    rk_project_load(&project, c->space->folder, &c->problems.report);
    rk_project_free(&project);
    assert_contains(couch_problems(c), "game.json:2:");
    assert_contains(couch_problems(c), expected);
}

static void mistakes_in_players_keys_are_explained(void **state) {
    couch *c = *state;
    assert_problem(c, "'type': 'button', 'keys': 'A', 'players': [{'keys': 'B'}]", "move \"keys\" into the first item");
    assert_problem(c, "'type': 'button', 'players': ['A', 'B']", "an object, such as {\"keys\": \"Space\"}");
    assert_problem(c, "'type': 'axis', 'players': [['A', 'D']]", "such as {\"negative\": \"A\"");
    assert_problem(c, "'type': 'button', 'players': 2", "a list");
    assert_problem(c, "'type': 'button', 'players': [{}, {'key': 'B'}]", "did you mean 'keys'");
    assert_problem(c, "'type': 'button', 'players': [{}, {'keys': 'Entr'}]", "there is no key called 'Entr'");
    assert_problem(c, "'type': 'button', 'players': [{}, {}, {}, {}, {}, {}, {}, {}, {}]", "the limit is 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(each_player_has_their_own_keys_and_no_tap_is_lost),
        TEST_ON_COUCH(mistakes_in_players_keys_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
