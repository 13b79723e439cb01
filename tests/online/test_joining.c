// Who gets into a match, in which seat, and what they are told.
#include "party.h"

#include "net/codes.h"
#include "net/link/problems.h"
#include "runtime/game.h"

#define LOG(own) rk_text_string(&(own)->log)

static const char *scene_of(const machine *own) {
    return rk_scene_name(rk_game_scene(own->game));
}

static void a_match_waits_for_its_starting_players_who_all_join_in_the_first_tick(void **state) {
    party *self = *state;
    machine *server = party_host(self, (rk_online_desc){.spectates = true, .starting_players = 3});
    machine *pair = ADD_MACHINE(self);
    assert_true(rk_game_set_join_data(pair->game, 0, RK_VALUE(Colours, .shirt = 5)));
    machine *quitter = ADD_MACHINE(self);
    rk_game_join_online(quitter->game, &(rk_online_desc){.address = "host"});
    party_run(self, 500);
    rk_game_join_online(pair->game, &(rk_online_desc){.address = "host", .local_players = 1});
    party_run(self, 2000);
    rk_game_leave_online(quitter->game);
    party_run(self, 500);
    assert_true(machine_status(pair).state == RK_ONLINE_WAITING && machine_now(pair) == 0 && machine_now(server) == 0);

    machine *last = party_join(self, 200, (rk_online_desc){.local_players = 2});
    party_check_agreement(self);
    assert_true(rk_game_player_is_local(last->game, 0) && rk_game_player_is_local(last->game, 2));
    assert_false(rk_game_player_is_local(last->game, 1) || rk_game_player_is_local(server->game, 0));
    for (uint32_t player = 0; player < 3; player++) {
        Colours colours;
        assert_true(rk_world_get(rk_sim_world(rk_game_sim(server->game)), rk_game_player_soul(server->game, player),
                                 RK_TYPE(Colours), &colours));
        assert_int_equal(colours.shirt, player == 1 ? 5 : 0);
        assert_int_equal(machine_record(server, player).joined_at, 0);
    }
    assert_int_equal(machine_crowd(server).leaves, 0);
}

static void a_late_joiner_and_a_spectator_catch_up_with_a_large_world_and_stall_nobody(void **state) {
    party *self = *state;
    machine *host = ADD_MACHINE(self);
    machine *guests[] = {ADD_MACHINE(self), ADD_MACHINE(self)};
    host->crowd_size = guests[0]->crowd_size = guests[1]->crowd_size = 50000;
    rk_game_host_online(host->game, &(rk_online_desc){.address = "host"});
    party_run(self, 1000);
    for (size_t i = 0; i < RK_COUNT(guests); i++) {
        machine_set_line(guests[i], 50, 10, 0.05f);
        rk_game_join_online(guests[i]->game, &(rk_online_desc){.address = "host", .spectates = i == 1});
    }
    bool has_shown_progress = false;
    while (guests[0]->starts == 0 || guests[1]->starts == 0) {
        const uint64_t before = machine_now(host);
        machine_tap(host, 8);
        assert_in_range(machine_now(host) - before, 7, 10);
        assert_true(self->now < 20000 * MS);
        const rk_online_status status = machine_status(guests[0]);
        has_shown_progress |= status.state == RK_ONLINE_LOADING && status.progress > 0.6f && status.progress < 1;
    }
    assert_true(has_shown_progress);
    party_check_agreement(self);
    assert_int_equal(machine_record(guests[1], 1).joined_at, machine_record(host, 1).joined_at);
    assert_int_equal(machine_record(guests[1], 0).presses, host->presses_sampled);
    assert_int_equal(machine_status(host).spectators, 1);
    machine_tap(host, 500);
    assert_int_equal(machine_status(guests[1]).rollbacks_per_second, 0);
    assert_in_range(machine_now(host) - machine_now(guests[1]), 25, 100);
}

static void a_player_appears_only_once_their_machine_has_caught_up(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    rk_game_join_online(guest->game, &(rk_online_desc){.address = "host"});
    RUN_UNTIL(self, machine_status(guest).state == RK_ONLINE_LOADING);
    guest->is_frozen = true;
    party_run(self, 8000);
    guest->is_frozen = false;
    RUN_UNTIL(self, rk_game_player_is_present(host->game, 1));
    assert_true(machine_now(guest) >= machine_record(host, 1).joined_at);
}

static void one_who_leaves_does_so_in_one_tick_for_all_and_is_back_in_the_menu(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *leaver = party_join(self, 80, (rk_online_desc){0});
    machine *other = party_join(self, 200, (rk_online_desc){0});
    rk_game_leave_online(leaver->game);
    party_check_agreement(self);
    assert_int_equal(machine_crowd(host).leaves, 1);
    assert_int_equal(machine_crowd(other).last_left_at, machine_crowd(host).last_left_at);
    assert_true(leaver->ends == 1 && leaver->end_code == 0 && machine_status(leaver).state == RK_OFFLINE);
    assert_string_equal(scene_of(leaver), "menu");
    assert_true(rk_game_seat_count(leaver->game) == 1 && rk_game_player_is_present(leaver->game, 0));

    machine_join(leaver, (rk_online_desc){0});
    machine_tap(leaver, 100);
    party_check_agreement(self);
    assert_int_equal(machine_record(other, 1).presses, 1);
}

static void a_local_player_can_sit_out_but_not_take_another_machines_seat(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){.local_players = 2});
    assert_false(rk_game_leave(guest->game, 0) || rk_game_join(guest->game, 3));
    assert_true(rk_game_leave(guest->game, 2));
    party_run(self, 300);
    assert_false(rk_game_player_is_present(host->game, 2));
    assert_true(rk_game_join(guest->game, 2));
    party_check_agreement(self);
    assert_true(rk_game_player_is_present(host->game, 2));
}

static void one_who_has_lost_the_connection_lets_go_and_gets_the_same_seat_back(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *first = party_join(self, 20, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    rk_game_leave_online(first->game);
    guest->levels[JUMP] = 1;
    party_run(self, 500);
    machine_set_line(guest, 40, 0, 1);
    party_run(self, 12000);
    assert_int_equal(guest->end_code, RK_CODE_CONNECTION_LOST);
    assert_int_equal(machine_record(host, 2).releases, 1);

    machine_set_line(guest, 40, 0, 0);
    machine_join(guest, (rk_online_desc){0});
    party_check_agreement(self);
    assert_int_equal(machine_seat(guest), 2);
    assert_int_equal(machine_record(host, 2).presses, 2);

    machine_set_line(guest, 40, 0, 1);
    party_run(self, 69000);
    assert_true(rk_game_player_is_present(host->game, 2));
    party_run(self, 3000);
    assert_false(rk_game_player_is_present(host->game, 2));
}

static void one_who_starts_the_game_again_takes_over_from_the_dead_connection(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.seats = 2});
    machine *crashed = ADD_MACHINE(self, "net.identity=ada", );
    machine_join(crashed, (rk_online_desc){0});
    machine_tap(crashed, 100);
    crashed->is_frozen = true;
    party_run(self, 1500);
    assert_int_equal(party_join(self, 20, (rk_online_desc){0})->end_code, RK_CODE_NO_ROOM);
    machine *again = ADD_MACHINE(self, "net.identity=ada", );
    machine_join(again, (rk_online_desc){0});
    machine_tap(again, 100);
    crashed->is_frozen = false;
    party_check_agreement(self);
    assert_int_equal(machine_record(host, 1).presses, 2);
    assert_int_equal(crashed->end_code, RK_CODE_SEAT_TAKEN_OVER);
}

static void a_kept_seat_goes_to_no_stranger(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.seats = 2});
    machine *lost = party_join(self, 20, (rk_online_desc){0});
    machine_set_line(lost, 10, 0, 1);
    party_run(self, 12000);
    assert_contains(LOG(host), "has lost the connection");
    assert_int_equal(party_join(self, 20, (rk_online_desc){0})->end_code, RK_CODE_NO_ROOM);
}

static void two_games_with_one_identity_play_side_by_side(void **state) {
    party *self = *state;
    party_host(self, (rk_online_desc){0});
    machine *twins[] = {ADD_MACHINE(self, "net.identity=ada", ), ADD_MACHINE(self, "net.identity=ada", )};
    machine_join(twins[0], (rk_online_desc){0});
    machine_join(twins[1], (rk_online_desc){0});
    party_check_agreement(self);
    assert_int_equal(twins[0]->ends, 0);
    assert_int_equal(machine_seat(twins[1]), 2);
}

static void each_refusal_says_why_and_leaves_the_menu_running(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.seats = 2, .password = "open sesame"});
    const struct {
        const char *setting;
        rk_online_desc desc;
        uint32_t banner_colour;
        int code;
        const char *words;
    } cases[] = {
        {NULL, {.password = "open barley"}, 0, RK_CODE_WRONG_PASSWORD, "password"},
        {NULL, {.address = "nobody"}, 0, RK_CODE_NOBODY_THERE, "nobody"},
        {NULL, {.password = "open sesame", .local_players = 2}, 0, RK_CODE_NO_ROOM, "room for 1 of this machine's 2"},
        {"tick_rate=256", {.password = "open sesame"}, 0, RK_CODE_OTHER_CONTENT, "options that affect the simulation"},
        {NULL, {.password = "open sesame"}, 1, RK_CODE_OTHER_CONTENT, "scenes, maps, prefabs or data"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        machine *guest = party_add_on(self, NULL, (const char *const[]){cases[i].setting, NULL});
        const rk_scene *menu = rk_game_scene(guest->game);
        guest->banner_colour = cases[i].banner_colour;
        machine_join(guest, cases[i].desc);
        assert_int_equal(guest->end_code, cases[i].code);
        assert_contains(LOG(guest), cases[i].words);
        const uint64_t before = machine_now(guest);
        party_run(self, 100);
        assert_true(rk_game_scene(guest->game) == menu && machine_now(guest) > before);
    }
    assert_contains(LOG(host), "\"Player\" is refused: its options for the simulation differ");
    assert_int_equal(party_join(self, 20, (rk_online_desc){.password = "open sesame"})->ends, 0);
    assert_contains(LOG(party_join(self, 20, (rk_online_desc){.password = "open sesame"})), "the match is full");
    assert_int_equal(machine_crowd(host).leaves, 0);
}

static void a_host_that_leaves_and_one_that_vanishes_are_told_apart(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    rk_game_leave_online(host->game);
    party_run(self, 300);
    assert_int_equal(guest->end_code, RK_CODE_HOST_LEFT);
    assert_string_equal(scene_of(guest), "menu");

    rk_game_host_online(host->game, &(rk_online_desc){.address = "host"});
    party_run(self, 100);
    machine_join(guest, (rk_online_desc){0});
    host->is_frozen = true;
    party_run(self, 11000);
    assert_int_equal(guest->end_code, RK_CODE_CONNECTION_LOST);
    assert_string_equal(scene_of(guest), "menu");
}

static void names_and_chat_reach_everyone_as_plain_text(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.name = "Zoë"});
    machine *guest = party_join(self, 80, (rk_online_desc){.name = "\"%s\"\n[error] \x1b[2J"});
    machine *watcher = party_join(self, 80, (rk_online_desc){.name = "Watcher", .spectates = true});
    assert_true(rk_game_send_chat(guest->game, "one\r\ntwo %n \xff"));
    assert_true(rk_game_send_chat(watcher->game, "hello"));
    party_run(self, 300);
    assert_string_equal(rk_game_player_name(watcher->game, 0), "Zoë");
    assert_string_equal(rk_game_player_name(host->game, 1), "\"%s\"[error] [2J");
    assert_string_equal(rk_game_player_name(host->game, 2), "");
    assert_contains(LOG(host), "net: \"\\\"%s\\\"[error] [2J\" (player 1) has come\n");
    assert_contains(LOG(watcher), "1 <\"%s\"[error] [2J> onetwo %n \xef\xbf\xbd\n");
    assert_contains(LOG(guest), "64 <Watcher> hello\n");
    uint32_t sent = 0;
    for (int i = 0; i < 100; i++) {
        sent += rk_game_send_chat(host->game, "again");
    }
    assert_int_equal(sent, 5);
}

static void sixty_four_players_fit_on_a_few_machines(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.seats = 64, .local_players = 16});
    for (int i = 0; i < 3; i++) {
        party_join(self, 60, (rk_online_desc){.local_players = 16});
    }
    machine_tap(&self->machines[3], 100);
    party_check_agreement(self);
    assert_true(machine_record(host, 63).presses == 1 && machine_record(host, 47).presses == 0);
}

static void the_first_keys_steer_a_machines_first_player_whatever_the_seat(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){.local_players = 9, .seats = 10});
    machine *guest = party_join(self, 60, (rk_online_desc){0});
    guest->game->input_source = &guest->game->input.source;
    rk_game_send_key(guest->game, RK_KEY_SPACE, true, guest->clock_ns);
    party_run(self, 200);
    assert_int_equal(machine_record(host, 9).presses, 1);
    rk_game_take_input(guest->game, 9);
    party_run(self, 200);
    assert_int_equal(machine_record(host, 9).releases, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(a_match_waits_for_its_starting_players_who_all_join_in_the_first_tick),
        TEST_AT_PARTY(a_late_joiner_and_a_spectator_catch_up_with_a_large_world_and_stall_nobody),
        TEST_AT_PARTY(a_player_appears_only_once_their_machine_has_caught_up),
        TEST_AT_PARTY(one_who_leaves_does_so_in_one_tick_for_all_and_is_back_in_the_menu),
        TEST_AT_PARTY(a_local_player_can_sit_out_but_not_take_another_machines_seat),
        TEST_AT_PARTY(one_who_has_lost_the_connection_lets_go_and_gets_the_same_seat_back),
        TEST_AT_PARTY(one_who_starts_the_game_again_takes_over_from_the_dead_connection),
        TEST_AT_PARTY(a_kept_seat_goes_to_no_stranger),
        TEST_AT_PARTY(two_games_with_one_identity_play_side_by_side),
        TEST_AT_PARTY(each_refusal_says_why_and_leaves_the_menu_running),
        TEST_AT_PARTY(a_host_that_leaves_and_one_that_vanishes_are_told_apart),
        TEST_AT_PARTY(names_and_chat_reach_everyone_as_plain_text),
        TEST_AT_PARTY(sixty_four_players_fit_on_a_few_machines),
        TEST_AT_PARTY(the_first_keys_steer_a_machines_first_player_whatever_the_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
