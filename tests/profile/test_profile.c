#include "rig.h"

#include "career.h"
#include "cli.h"
#include "runtime/game.h"
#include <career_module.h>

static void keep_home_in(test_space *space) {
    setenv("XDG_DATA_HOME", test_path(space, "data"), 1);
    setenv("XDG_CONFIG_HOME", test_path(space, "config"), 1);
}

#define PROFILE "data/retick/career/profile.json"

static Career *start(rig *r, Athlete athlete) {
    rk_builder_destroy(r->builder);
    test_write_quoted(r->space, "game.json",
                      "{'name': 'career', 'start_scene': 'main.scene', 'tick_rate': 100, 'threads': 1,\n"
                      " 'assets.watch': false, 'actions': {'jump': {'type': 'button', 'keys': ['Space']}}}");
    keep_home_in(r->space);
    rig_begin(r);
    assert_true(rk_builder_add_module(r->builder, &career_module));
    rig_start(r, (rk_game_desc){0});
    rk_world_spawn(rk_sim_world(rk_game_sim(r->game)), &RK_VALUE_OF(Athlete, athlete), 1, NULL);
    return RK_SERVICE(rk_game_services(r->game), Career, NULL);
}

static void set_jump(const rig *r, uint64_t tick, int16_t level) {
    assert_true(rk_sim_set_input(rk_game_sim(r->game), (rk_input_change){tick, 0, 0, level}, NULL));
}

/// Corrects the past, as a match would.
static void press_at(const rig *r, uint64_t tick, bool presses) {
    set_jump(r, tick, presses);
    set_jump(r, tick + 1, 0);
    assert_true(rk_sim_rollback(rk_game_sim(r->game), rk_sim_now(rk_game_sim(r->game)), NULL));
}

static void only_confirmed_ticks_change_it_and_each_only_once(void **state) {
    rig *r = *state;
    const Career *career = start(r, (Athlete){.star = 2});
    r->game->session.desc.confirmation_lag = 30;
    rig_frames(r, 20, 10 * MS);
    press_at(r, 3, true);
    press_at(r, 9, true);
    rig_frames(r, 5, 10 * MS);
    assert_int_equal(career->jumps, 0);

    press_at(r, 3, false);
    press_at(r, 12, true);
    rig_frames(r, 30, 10 * MS);
    assert_true(rk_sim_rollback(rk_game_sim(r->game), 8, NULL));
    rig_frames(r, 100, 10 * MS);

    assert_int_equal(career->jumps, 2);
    assert_int_equal(career->earliest, 9);
    assert_int_equal(career->latest, 12);
    assert_int_equal(career->stamina, UINT8_MAX);
    assert_true(career->stars[2] && !career->stars[0]);
    assert_contains(test_read(r->space, PROFILE), "\"jumps\": 2");
}

static void another_machines_player_and_an_index_out_of_range_change_nothing(void **state) {
    rig *r = *state;
    const Career *career = start(r, (Athlete){.star = 4});
    set_jump(r, 2, 1);
    rig_frames(r, 10, 10 * MS);
    assert_int_equal(career->jumps, 1);
    assert_true(career->volume == 0.5f);
    assert_contains(rk_text_string(&r->log), "Career.stars[athlete->star] is no number, bool or enum of the profile");

    r->game->session.seating.own_seats = 2;
    set_jump(r, 12, 1);
    rig_frames(r, 10, 10 * MS);
    assert_int_equal(career->jumps, 1);
}

static void what_frames_write_is_there_in_the_next_session(void **state) {
    rig *r = *state;
    Career *career = start(r, (Athlete){0});
    career->volume = 0.123456789f;
    career->latest = INT64_MAX;
    RK_STRING_SET(&career->name, "Zoë \"");
    rig_stop(r);

    career = start(r, (Athlete){0});

    assert_true(career->volume == 0.123456789f && career->latest == INT64_MAX);
    assert_string_equal(career->name.text, "Zoë \"");
    assert_int_equal(career->sessions, 2);
    assert_string_equal(rk_text_string(&r->problems.lines), "");
}

static void it_outlives_changes_to_the_struct_and_keeps_what_it_does_not_know(void **state) {
    rig *r = *state;
    test_write_quoted(
        r->space, PROFILE,
        "{'format': 1, 'Other': {'x': 1}, 'Career': {'hats': [7], 'jumps': 2.6, 'stamina': 900, 'volume': 'loud',\n"
        " 'stars': [1, false, true, true], 'window': {'width': 4, 'height': 5}, 'name': 'Bartholomew'}}");
    Career *career = start(r, (Athlete){0});
    assert_true(career->jumps == 3 && career->stamina == 255 && career->volume == 0.5f && career->earliest == 1000);
    assert_true(career->stars[0] && career->stars[2]);
    assert_string_equal(career->name.text, "Barthol");
    assert_contains(r->problems.lines.items, "warning RK2212: 'Career.volume' no longer fits");

    career->window.width = 6;
    career->stars[1] = true;
    rig_stop(r);

    const char *saved = test_read(r->space, PROFILE);
    const char *const kept[] = {"Other", "hats", "\"height\": 5", "\"width\": 6", "loud", "Bartholomew"};
    for (size_t i = 0; i < RK_COUNT(kept); i++) {
        assert_contains(saved, kept[i]);
    }
    assert_contains(test_read(r->space, PROFILE ".old"), "true,\n      true");
}

static void a_damaged_or_newer_file_is_set_aside_and_never_written_over(void **state) {
    rig *r = *state;
    const char *const damaged[] = {"{\"Career\": {\"jumps\": 4", "{\"format\": 99}"};
    for (size_t i = 0; i < RK_COUNT(damaged); i++) {
        test_write(r->space, PROFILE, damaged[i]);
        assert_int_equal(start(r, (Athlete){0})->jumps, 0);
        assert_int_equal(rig_stop(r), 0);
    }
    assert_contains(r->problems.lines.items, "profile.json:1:");
    assert_string_equal(test_read(r->space, PROFILE ".old"), damaged[0]);
    assert_string_equal(test_read(r->space, PROFILE ".old2"), damaged[1]);
    assert_contains(test_read(r->space, PROFILE), "\"sessions\": 1");
}

static void the_command_counts_a_tick_once_under_chaos_and_never_for_replays_or_bots(void **state) {
    keep_home_in(*state);
    write_game(*state,
               "RK_PROFILE(Tally) { uint32_t ticks; };\n"
               "RK_COMPONENT(Dice) { uint32_t total; };\n"
               "RK_SYSTEM() void count(const Dice *dice, rk_commands *commands) {\n"
               "    RK_PROFILE_ADD(commands, 0, Tally, ticks, 1);\n"
               "}\n",
               DICE_ENTITY);
    const char *const file = "data/retick/game/profile.json";

    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "90", "--sync-test", "8", "--chaos"), 0);
    assert_contains(test_read(*state, file), "\"ticks\": 90\n");
    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "10", "--record", "a.replay"), 0);
    assert_status(RETICK(*state, "replay", "a.replay", "--project", "game", "--headless"), 0);
    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "10", "--bots", "1"), 0);
    assert_contains(test_read(*state, file), "\"ticks\": 100\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(only_confirmed_ticks_change_it_and_each_only_once),
        TEST_IN_RIG(another_machines_player_and_an_index_out_of_range_change_nothing),
        TEST_IN_RIG(what_frames_write_is_there_in_the_next_session),
        TEST_IN_RIG(it_outlives_changes_to_the_struct_and_keeps_what_it_does_not_know),
        TEST_IN_RIG(a_damaged_or_newer_file_is_set_aside_and_never_written_over),
        TEST_IN_SPACE(the_command_counts_a_tick_once_under_chaos_and_never_for_replays_or_bots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
