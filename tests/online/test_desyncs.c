#include "party.h"

#include "sim/tape/tape.h"

static rk_entity banner_of(const machine *own) {
    return rk_world_find(rk_sim_world(rk_game_sim(own->game)), "banner");
}

/// As code that is not deterministic would. It lasts while no rollback goes back past it.
static void repaint(machine *own, uint32_t colour) {
    assert_true(
        rk_world_set(rk_sim_world(rk_game_sim(own->game)), banner_of(own), RK_VALUE(Banner, .colour = colour), NULL));
}

static uint32_t colour_of(const machine *own) {
    Banner banner = {0};
    assert_true(rk_world_get(rk_sim_world(rk_game_sim(own->game)), banner_of(own), RK_TYPE(Banner), &banner));
    return banner.colour;
}

static void a_desync_is_repaired_and_reported_by_field_beside_a_replay(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 200, (rk_online_desc){0});
    machine *other = party_join(self, 50, (rk_online_desc){0});
    party_run(self, 1000);
    repaint(guest, 77);
    const uint64_t first_wrong_mark = (machine_now(guest) / 64 + 1) * 64;
    for (int i = 0; i < 50; i++) {
        const uint64_t before = machine_now(guest);
        machine_tap(guest, 16);
        assert_in_range(machine_now(guest) - before, 14, 19);
    }
    party_run(self, 3000);
    assert_int_equal(colour_of(guest), 0);
    assert_true(machine_status(guest).repairs == 1 && machine_status(other).repairs == 0);
    assert_true(machine_record(host, 1).presses == 50 && guest->thumps == 50);
    assert_int_equal(machine_record(guest, 1).pressed_at, machine_record(host, 1).pressed_at);

    const char *warning = rk_text_string(&guest->problems.lines);
    const char *finding = rk_arena_format(&self->space->arena,
                                          "at tick %llu this machine's state was not the host's: entity 1 \"banner\": "
                                          "Banner.colour was 77 here and 0 on the host;",
                                          (unsigned long long)first_wrong_mark);
    assert_contains(warning, finding);
    const char *stem = rk_arena_format(&self->space->arena, "%.*s", (int)(strstr(warning, ".txt") - warning), warning);
    assert_contains(test_read(self->space, rk_arena_format(&self->space->arena, "%s.txt", stem)), finding);
    rk_tape replay;
    assert_true(
        rk_tape_load(&replay, RK_TAPE_RECORDING, rk_arena_format(&self->space->arena, "%s.replay", stem), NULL));
    assert_true(rk_tape_start(&replay).position == first_wrong_mark - 64 &&
                rk_tape_end(&replay).position == first_wrong_mark);
    rk_tape_free(&replay);
}

static void when_the_host_goes_astray_its_state_counts(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 100, (rk_online_desc){0});
    machine *watcher = party_join(self, 100, (rk_online_desc){.spectates = true});
    party_run(self, 1000);
    repaint(host, 5);
    party_run(self, 2000);
    assert_true(colour_of(guest) == 5 && colour_of(watcher) == 5);
}

static void a_machine_that_keeps_going_astray_plays_on_and_leaves_few_reports(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 100, (rk_online_desc){0});
    for (uint32_t i = 1; i <= 100; i++) {
        repaint(guest, i);
        machine_tap(guest, 50);
    }
    party_run(self, 3000);
    assert_in_range(machine_status(guest).repairs, 5, 12);
    assert_int_equal(guest->problems.report.warning_count, 3);
    assert_true(colour_of(guest) == 0 && machine_record(host, 1).presses == 100);
}

static void a_desync_just_before_a_change_of_scene_is_still_repaired(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 200, (rk_online_desc){0});
    for (uint64_t wait = 100; wait < 700; wait += 50) {
        party_run(self, 1000);
        const rk_entity soul = rk_game_player_soul(guest->game, 0);
        assert_true(rk_world_set(rk_sim_world(rk_game_sim(guest->game)), soul, RK_VALUE(Record, .presses = 9), NULL));
        party_run(self, wait);
        rk_game_load_scene(host->game, &(rk_scene_request){"ring"});
        party_run(self, 3000);
        assert_int_equal(machine_record(guest, 0).presses, 0);
        assert_int_equal(guest->ends, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(a_desync_is_repaired_and_reported_by_field_beside_a_replay),
        TEST_AT_PARTY(when_the_host_goes_astray_its_state_counts),
        TEST_AT_PARTY(a_machine_that_keeps_going_astray_plays_on_and_leaves_few_reports),
        TEST_AT_PARTY(a_desync_just_before_a_change_of_scene_is_still_repaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
