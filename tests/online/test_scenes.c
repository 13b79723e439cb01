// Changes of scene, and the end of a match.
#include "party.h"

#include "net/codes.h"
#include "sim/sim.h"
#include "sim/tape/tape.h"

static uint64_t scene_start(const machine *own) {
    return rk_sim_scene_row(rk_game_sim(own->game))->start;
}

static void appeal(machine *own, Ruling ruling) {
    assert_true(rk_game_send_command(own->game, machine_seat(own), RK_VALUE(Appeal, .ruling = ruling)));
}

static void everyone_changes_scene_in_one_tick_and_no_press_is_lost_on_the_way(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 250, (rk_online_desc){0});
    machine *watcher = party_join(self, 50, (rk_online_desc){.spectates = true});
    machine_set_line(guest, 125, 20, 0.2f);
    for (int round = 0; round < 5; round++) {
        const uint64_t asked_at = machine_now(guest);
        appeal(guest, RULING_NEXT_RING);
        for (int i = 0; i < 50; i++) {
            machine_tap(guest, 20);
        }
        party_check_agreement(self);
        assert_true(scene_start(host) > asked_at);
        assert_true(scene_start(guest) == scene_start(host) && scene_start(watcher) == scene_start(host));
        assert_int_equal(machine_record(host, 1).presses, guest->presses_sampled);
    }
    assert_string_equal(rk_scene_parameter(rk_game_scene(guest->game), "round"), "2");
}

static void no_datagram_overtakes_a_change_whose_message_is_lost(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 40, (rk_online_desc){0});
    for (int round = 0; round < 12; round++) {
        machine_set_line(guest, 20, 0, 0.5f);
        rk_game_load_scene(host->game, &(rk_scene_request){"ring"});
        party_run(self, 200);
        machine_set_line(guest, 20, 0, 0);
        party_run(self, 500);
        assert_int_equal(guest->end_code, 0);
        assert_int_equal(scene_start(guest), scene_start(host));
    }
    party_check_agreement(self);
}

static void a_client_that_misses_two_changes_goes_through_both(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    guest->is_frozen = true;
    for (int i = 0; i < 2; i++) {
        appeal(host, RULING_NEXT_RING);
        machine_tap(host, 1000);
    }
    guest->is_frozen = false;
    party_check_agreement(self);
    assert_int_equal(scene_start(guest), scene_start(host));
}

static void one_can_join_at_any_moment_around_a_change(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    machine_set_line(guest, 20, 0, 0);
    for (uint64_t wait = 0; wait < 200; wait += 14) {
        rk_game_join_online(guest->game, &(rk_online_desc){.address = "host"});
        party_run(self, wait);
        rk_game_load_scene(host->game, &(rk_scene_request){"ring"});
        party_check_agreement(self);
        assert_int_equal(scene_start(guest), scene_start(host));
        assert_int_equal(guest->end_code, 0);
    }
}

static void only_the_host_chooses_and_a_scene_that_fails_changes_nothing(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    rk_game_load_scene(guest->game, &(rk_scene_request){"menu"});
    appeal(guest, RULING_MISSING_RING);
    party_run(self, 1000);
    assert_contains(rk_text_string(&host->problems.lines), "nowhere");
    assert_true(scene_start(host) == 0 && scene_start(guest) == 0 && guest->ends == 0);
    assert_string_equal(rk_scene_name(rk_game_scene(guest->game)), "ring");
}

static void a_host_cannot_have_a_client_load_a_file_outside_the_project(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    rk_game_load_scene(host->game, &(rk_scene_request){"ring", RK_STRINGS("path=a/../../secret")});
    party_run(self, 1000);
    assert_int_equal(guest->end_code, RK_CODE_MATCH_SCENE);
}

static void a_tick_that_quits_ends_every_game_in_one_state(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 200, (rk_online_desc){0});
    appeal(guest, RULING_QUIT);
    machine_tap(host, 100);
    RUN_UNTIL(self, rk_game_is_over(host->game) && rk_game_is_over(guest->game));
    assert_int_equal(rk_sim_hash(rk_game_sim(guest->game)), rk_sim_hash(rk_game_sim(host->game)));
    assert_true(machine_switch_off(host) == 7 && machine_switch_off(guest) == 7);
}

static void a_game_that_has_stood_still_for_long_goes_on_from_a_new_state(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 80, (rk_online_desc){0});
    for (int changes = 0; changes < 2; changes++) {
        rk_game_set_mode(guest->game, RK_MODE_EDIT);
        for (int i = 0; i < changes * 2; i++) {
            appeal(host, RULING_NEXT_RING);
            machine_tap(host, 500);
        }
        machine_tap(host, 15000);
        assert_in_range(machine_now(host) - machine_now(guest), 512 * 5, 512 * 15);
        rk_game_set_mode(guest->game, RK_MODE_PLAY);
        party_check_agreement(self);
    }
}

static void a_host_records_each_match_in_a_file_of_its_own(void **state) {
    party *self = *state;
    machine *host = ADD_MACHINE(
        self, rk_arena_format(&self->space->arena, "net.record_folder=%s", test_path(self->space, "a/b")), );
    machine *guest = ADD_MACHINE(self);
    for (uint32_t match = 1; match <= 2; match++) {
        host->log.count = 0;
        rk_game_host_online(host->game, &(rk_online_desc){.address = "host"});
        RUN_UNTIL(self, host->starts == match);
        machine_join(guest, (rk_online_desc){0});
        appeal(guest, RULING_NEXT_RING);
        machine_tap(guest, 500);
        const uint64_t last_scene_start = scene_start(host);
        rk_game_leave_online(host->game);
        party_run(self, 500);

        const char *path = strstr(rk_text_string(&host->log), "recording into ") + strlen("recording into ");
        rk_tape replay;
        assert_true(rk_tape_load(&replay, RK_TAPE_RECORDING,
                                 rk_arena_format(&self->space->arena, "%.*s", (int)strcspn(path, "\n"), path), NULL));
        assert_int_equal(replay.segments.count, 2);
        assert_true(replay.segments.items[1]->first_tick == last_scene_start &&
                    rk_tape_end(&replay).position > last_scene_start + 256);
        rk_tape_free(&replay);
    }
    assert_string_equal(rk_text_string(&host->problems.lines), "");

    machine *hindered = ADD_MACHINE(
        self, rk_arena_format(&self->space->arena, "net.record_folder=%s", test_path(self->space, "game.json")), );
    rk_game_host_online(hindered->game, &(rk_online_desc){.address = "host"});
    RUN_UNTIL(self, hindered->ends > 0);
    assert_int_equal(hindered->end_code, RK_CODE_CANNOT_GO_ONLINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(everyone_changes_scene_in_one_tick_and_no_press_is_lost_on_the_way),
        TEST_AT_PARTY(no_datagram_overtakes_a_change_whose_message_is_lost),
        TEST_AT_PARTY(a_client_that_misses_two_changes_goes_through_both),
        TEST_AT_PARTY(one_can_join_at_any_moment_around_a_change),
        TEST_AT_PARTY(only_the_host_chooses_and_a_scene_that_fails_changes_nothing),
        TEST_AT_PARTY(a_host_cannot_have_a_client_load_a_file_outside_the_project),
        TEST_AT_PARTY(a_tick_that_quits_ends_every_game_in_one_state),
        TEST_AT_PARTY(a_host_records_each_match_in_a_file_of_its_own),
        TEST_AT_PARTY(a_game_that_has_stood_still_for_long_goes_on_from_a_new_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
