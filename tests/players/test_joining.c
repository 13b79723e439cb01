#include "party_couch.h"

static void start_quietly(couch *c, rk_session_desc session) {
    party_start(c, session);
    couch_run(c, 10);
    couch_take_notes(c);
}

static void those_there_from_the_start_join_in_the_first_tick_with_their_data(void **state) {
    couch *c = *state;
    party_start(c, (rk_session_desc){0});
    assert_int_equal(rk_game_seat_count(c->game), 3);
    assert_true(rk_game_player_is_local(c->game, 1) && !rk_game_player_is_local(c->game, 2));
    assert_false(rk_game_player_is_present(c->game, 1));
    assert_true(rk_game_set_join_data(c->game, 1, RK_VALUE(Loadout, .level = 2)));
    assert_true(rk_game_set_join_data(c->game, 1, RK_VALUE(Loadout, .style = STYLE_BOW, .level = 70)));
    couch_run(c, 1);
    assert_notes(c, "joined0/level1 joined1/level9 spawn0@0 spawn1@0 ");

    const rk_entity soul = rk_game_player_soul(c->game, 1);
    const rk_entity body = rk_game_player_body(c->game, 1);
    assert_int_equal(GET(c, soul, Loadout).style, STYLE_BOW);
    assert_int_equal(GET(c, soul, rk_soul).player, 1);
    assert_same_entity(GET(c, soul, rk_soul).body, body);
    assert_same_entity(GET(c, body, rk_possessed).soul, soul);
    assert_same_entity(GET(c, body, rk_owner).entity, soul);
    assert_int_equal(party_board(c).present, 21);
    assert_same_entity(party_board(c).soul_of_1, soul);
    assert_same_entity(party_board(c).body_of_1, body);
}

static void leaving_runs_the_hook_releases_inputs_and_ends_the_soul(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){.sync_test = {8, true}});
    couch_key(c, RK_KEY_ENTER, true);
    couch_run(c, 3);
    assert_int_equal(GET(c, rk_game_player_body(c->game, 1), Body).ticks_firing, 3);
    assert_true(rk_game_send_command(c->game, 1, RK_VALUE(Wave)));
    assert_true(rk_game_leave(c->game, 1));
    assert_false(rk_game_leave(c->game, 1));
    assert_false(rk_game_send_command(c->game, 1, RK_VALUE(Wave)));
    couch_run(c, 20);
    assert_notes(c, "wave1 left1 ");
    assert_int_equal(rk_sim_input(c->sim, 1, 0), 0);
    assert_int_equal(party_board(c).present, 10);
    assert_true(rk_entity_is_none(party_board(c).soul_of_1) && rk_entity_is_none(rk_game_player_body(c->game, 1)));
    assert_int_equal(couch_count(c, RK_TYPE(rk_soul)), 1);
    assert_int_equal(couch_count(c, RK_TYPE(Body)), 1);
    assert_int_equal(couch_stop(c), 0);
}

static void a_player_drops_in_and_may_come_again_as_another(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){0});
    assert_false(rk_game_join(c->game, 1));
    assert_false(rk_game_join(c->game, 3));
    assert_true(rk_game_join(c->game, 2));
    assert_true(rk_game_send_command(c->game, 2, RK_VALUE(Pick, .card = 1)));
    couch_run(c, 1);
    assert_notes(c, "joined2/level1 spawn2@10 ");
    assert_int_equal(party_hero(c, 2).picks, 1);

    assert_true(rk_game_leave(c->game, 2) && rk_game_join(c->game, 2));
    assert_true(rk_game_set_join_data(c->game, 2, RK_VALUE(Loadout, .level = 4)));
    couch_run(c, 3);
    assert_notes(c, "left2 joined2/level4 spawn2@12 ");
    assert_int_equal(party_hero(c, 2).picks, 0);
}

static void a_rewind_past_a_join_seats_the_player_again(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){0});
    assert_true(rk_game_join(c->game, 2));
    couch_run(c, 2);
    couch_take_notes(c);
    couch_key(c, RK_KEY_R, true);
    couch_run(c, 10);
    assert_int_equal(rk_sim_now(c->sim), 0);
    assert_int_equal(couch_count(c, RK_TYPE(rk_soul)), 0);
    couch_key(c, RK_KEY_R, false);
    couch_run(c, 2);
    assert_notes(c, "joined0/level1 joined1/level1 joined2/level1 spawn0@0 spawn1@0 spawn2@0 ");
}

static void log_comings_and_goings(couch *c) {
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){3, 2, 0, 1}, NULL));
    assert_true(rk_sim_leave(c->sim, 5, 2, NULL));
    assert_true(rk_sim_join(c->sim, 5, 2, &RK_VALUE(Loadout, .level = 3), 1, NULL));
    assert_true(rk_sim_join(c->sim, 6, 0, &RK_VALUE(Loadout, .level = 8), 1, NULL));
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){9, 1, 0, 1}, NULL));
    assert_true(rk_sim_leave(c->sim, 11, 1, NULL));
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){14, 1, 0, 1}, NULL));
}

static void late_joins_and_leaves_give_the_state_of_timely_ones(void **state) {
    couch *c = *state;
    party_start_sim(c, 3, 1);
    log_comings_and_goings(c);
    couch_run(c, 30);
    assert_notes(c, "joined0/level1 joined1/level1 spawn0@0 spawn1@0 joined2/level3 spawn2@5 left1 ");
    assert_int_equal(rk_sim_input(c->sim, 1, 0) + rk_sim_input(c->sim, 2, 0), 0);
    const uint64_t timely = rk_sim_hash(c->sim);

    party_start_sim(c, 3, 1);
    couch_run(c, 30);
    log_comings_and_goings(c);
    assert_true(rk_sim_player_is_present(c->sim, 1));
    assert_true(rk_sim_rollback(c->sim, 30, NULL));
    assert_true(rk_sim_hash(c->sim) == timely);
}

static void a_respawn_comes_after_its_seconds_through_rollbacks(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){.sync_test = {8, true}});
    rk_game_send_command(c->game, 0, RK_VALUE(Fall, .seconds = 0.3f));
    rk_game_send_command(c->game, 1, RK_VALUE(Fall, .seconds = 0));
    couch_run(c, 30);
    assert_notes(c, "spawn1@11 ");
    assert_true(rk_entity_is_none(rk_game_player_body(c->game, 0)));
    couch_run(c, 30);
    assert_notes(c, "spawn0@40 ");
    assert_int_equal(couch_count(c, RK_TYPE(Body)), 2);
    assert_int_equal(couch_stop(c), 0);
}

static void a_respawn_counts_the_worlds_time_while_commands_keep_coming(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){.sync_test = {8, true}});
    rk_game_send_command(c->game, 0, RK_VALUE(Dawdle, .scale = 0));
    rk_game_send_command(c->game, 0, RK_VALUE(Fall, .seconds = 0.1f));
    couch_run(c, 20);
    rk_game_send_command(c->game, 1, RK_VALUE(Say));
    couch_run(c, 60);
    assert_notes(c, "1/0@30 spawn0@70 ");
    rk_game_send_command(c->game, 0, RK_VALUE(Dawdle, .scale = 0.25f));
    rk_game_send_command(c->game, 0, RK_VALUE(Fall, .seconds = 0.1f));
    couch_run(c, 60);
    assert_notes(c, "spawn0@130 ");
}

static void a_body_has_one_player_and_a_player_one_body(void **state) {
    couch *c = *state;
    start_quietly(c, (rk_session_desc){0});
    const rk_entity own = rk_game_player_body(c->game, 0);
    const rk_entity other = rk_game_player_body(c->game, 1);
    rk_game_send_command(c->game, 0, RK_VALUE(Seize, .body = other));
    couch_run(c, 1);
    assert_same_entity(rk_game_player_body(c->game, 0), other);
    assert_true(rk_entity_is_none(rk_game_player_body(c->game, 1)));
    assert_int_equal(GET(c, other, rk_possessed).player, 0);
    assert_false(rk_world_has(c->world, own, RK_TYPE(rk_possessed)));

    rk_game_send_command(c->game, 0, RK_VALUE(Seize));
    couch_run(c, 1);
    assert_int_equal(couch_count(c, RK_TYPE(rk_possessed)), 0);
    rk_game_leave(c->game, 0);
    couch_run(c, 1);
    assert_int_equal(couch_count(c, RK_TYPE(Body)), 0);
}

static void a_mode_that_comes_later_still_meets_everyone(void **state) {
    couch *c = *state;
    couch_start_sim(c, &party_module, (rk_sim_desc){.player_count = 2});
    couch_run(c, 7);
    assert_notes(c, "");
    rk_world_spawn(c->world, &RK_VALUE(Quest), 1, NULL);
    couch_run(c, 7);
    assert_notes(c, "joined0/level1 joined1/level1 spawn0@7 spawn1@7 ");
}

static void a_covered_mode_hears_who_leaves_unless_it_is_disabled(void **state) {
    couch *c = *state;
    couch_start_sim(c, &party_module, (rk_sim_desc){.player_count = 2});
    const rk_entity mode = rk_world_spawn(c->world, (rk_value[]){RK_VALUE(Siege), RK_VALUE(rk_flow_state)}, 2, NULL);
    couch_run(c, 1);
    rk_world_spawn(c->world, &RK_VALUE(rk_flow_state, .height = 1), 1, NULL);
    assert_true(rk_sim_leave(c->sim, 2, 1, NULL) && rk_sim_leave(c->sim, 3, 0, NULL));
    couch_run(c, 2);
    assert_notes(c, "covered deserted1 left1 ");

    assert_true(rk_world_set_enabled(c->world, mode, RK_TYPE(Siege), false, NULL));
    couch_run(c, 1);
    assert_notes(c, "left0 ");
}

static void all_of_64_seats_can_be_taken(void **state) {
    couch *c = *state;
    party_start_sim(c, RK_MAX_PLAYERS, 0);
    assert_true(rk_sim_leave(c->sim, 1, 63, NULL));
    couch_run(c, 1);
    assert_int_equal(party_board(c).present, 641);
    couch_run(c, 1);
    assert_int_equal(couch_count(c, RK_TYPE(Body)), 63);
}

static void a_game_without_such_hooks_has_players_but_no_souls(void **state) {
    couch *c = *state;
    couch_start(c, NULL, NULL, (rk_session_desc){0});
    couch_run(c, 3);
    assert_true(rk_game_player_is_present(c->game, 0));
    assert_int_equal(rk_world_count(c->world), 0);
    assert_int_equal(rk_world_spawn(c->world, NULL, 0, NULL).index, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(those_there_from_the_start_join_in_the_first_tick_with_their_data),
        TEST_ON_COUCH(leaving_runs_the_hook_releases_inputs_and_ends_the_soul),
        TEST_ON_COUCH(a_player_drops_in_and_may_come_again_as_another),
        TEST_ON_COUCH(a_rewind_past_a_join_seats_the_player_again),
        TEST_ON_COUCH(late_joins_and_leaves_give_the_state_of_timely_ones),
        TEST_ON_COUCH(a_respawn_comes_after_its_seconds_through_rollbacks),
        TEST_ON_COUCH(a_respawn_counts_the_worlds_time_while_commands_keep_coming),
        TEST_ON_COUCH(a_body_has_one_player_and_a_player_one_body),
        TEST_ON_COUCH(a_mode_that_comes_later_still_meets_everyone),
        TEST_ON_COUCH(a_covered_mode_hears_who_leaves_unless_it_is_disabled),
        TEST_ON_COUCH(all_of_64_seats_can_be_taken),
        TEST_ON_COUCH(a_game_without_such_hooks_has_players_but_no_souls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
