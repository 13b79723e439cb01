// Input, rollback and the clock, in a match whose players stay.
#include "party.h"

#define TICKS_PER_MS 0.512

static machine *add_host(party *self) {
    return party_host(self, (rk_online_desc){0});
}

static void a_press_is_felt_in_the_next_tick_and_stays_there_for_everyone(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 100, (rk_online_desc){0});
    party_run(self, 2000);
    const uint64_t next_tick = machine_now(guest);
    guest->levels[JUMP] = 1;
    RUN_UNTIL(self, machine_now(guest) > next_tick);
    assert_int_equal(machine_record(guest, 1).pressed_at, next_tick);
    assert_int_equal(machine_record(host, 1).presses, 0);
    party_check_agreement(self);
    assert_int_equal(machine_record(host, 1).pressed_at, next_tick);
    assert_true(host->thumps == 1 && guest->thumps == 1);
}

static void only_a_real_misprediction_rolls_back_and_at_most_once_a_frame(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 100, (rk_online_desc){0});
    party_run(self, 2000);
    for (int i = 0; i < 50; i++) {
        machine_tap(guest, 20);
    }
    assert_int_equal(machine_status(guest).rollbacks_per_second, 0);
    assert_true(machine_status(host).rollbacks_per_second > 0);
    for (int i = 0; i < 500; i++) {
        machine_tap(host, 2);
    }
    const rk_online_status status = machine_status(guest);
    assert_in_range(status.rollbacks_per_second, 50, 63);
    assert_in_range(status.ping, 98, 108);
    assert_in_range(status.rollback_depth, 100, 160);
    party_check_agreement(self);
}

// Row 26 of the known faults: a hash that was sent before its tick had been run again showed a desync that was not
// there.
static void hashes_of_mispredicted_ticks_are_never_compared(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 400, (rk_online_desc){0});
    uint32_t wrong_frames = 0;
    for (int i = 0; i < 100; i++) {
        machine_tap(host, 16);
        machine_tap(guest, 16);
        wrong_frames += machine_record(guest, 0).presses != machine_record(host, 0).presses;
    }
    assert_true(wrong_frames > 90);
    party_check_agreement(self);
}

static void presses_and_commands_that_come_late_are_neither_lost_nor_doubled(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 60, (rk_online_desc){0});
    party_run(self, 1000);
    machine_set_line(guest, 30, 0, 1);
    const uint64_t outage_from = machine_now(host);
    for (uint32_t i = 1; i <= 30; i++) {
        machine_tap(guest, 4);
        assert_true(rk_game_send_command(guest->game, 1, RK_VALUE(Shout, .number = i, .padding[199] = 1)));
    }
    party_run(self, 2760);
    assert_in_range(machine_now(host) - outage_from, 2990 * TICKS_PER_MS, 3010 * TICKS_PER_MS);
    assert_in_range(machine_status(guest).prediction, 499, 501);
    machine_set_line(guest, 30, 0, 0);
    party_check_agreement(self);
    const Record record = machine_record(host, 1);
    assert_true(record.presses == 30 && record.releases == 30);
    assert_true(record.shouts == 30 && record.shouts_out_of_order == 0);
    assert_true(record.pressed_at > outage_from + 1500);
    assert_int_equal(host->thumps, 30);
    assert_int_equal(guest->thumps, 30);
    assert_in_range(machine_status(guest).prediction, 60, 120);
}

static void held_input_is_repeated_for_one_who_is_silent(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 40, (rk_online_desc){0});
    guest->levels[JUMP] = 1;
    party_run(self, 500);
    guest->is_frozen = true;
    for (int i = 0; i < 200; i++) {
        party_run(self, 16);
        assert_true(machine_status(host).prediction < 80);
    }
    assert_true(machine_record(host, 1).presses == 1 && machine_record(host, 1).releases == 0);
    guest->is_frozen = false;
    party_check_agreement(self);
}

static void a_flood_of_commands_waits_for_its_ration(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 40, (rk_online_desc){0});
    for (uint32_t i = 1; i <= RK_MAX_WAITING_COMMANDS; i++) {
        assert_true(rk_game_send_command(guest->game, 1, RK_VALUE(Shout, .number = i, .padding[199] = 1)));
    }
    assert_false(rk_game_send_command(guest->game, 0, RK_VALUE(Shout)));
    party_run(self, 7000);
    party_check_agreement(self);
    assert_int_equal(machine_record(host, 1).shouts, RK_MAX_WAITING_COMMANDS);
    assert_int_equal(machine_record(host, 1).shouts_out_of_order, 0);
}

static void a_stick_that_keeps_moving_is_sent_64_times_a_second(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 40, (rk_online_desc){0});
    for (int i = 0; i < 500; i++) {
        guest->levels[STICK] = (int16_t)(1 + i % 100);
        party_run(self, 2);
    }
    party_check_agreement(self);
    assert_in_range(machine_record(host, 1).stick_moves, 60, 70);
    assert_int_equal(machine_record(host, 1).stick, 100 * 1000 / 127);
}

static void presses_double_the_rate_of_packets_and_no_more(void **state) {
    party *self = *state;
    add_host(self);
    machine *guest = party_join(self, 20, (rk_online_desc){0});
    party_run(self, 2500);
    const uint32_t at_rest = machine_status(guest).bytes_sent_per_second;
    for (int i = 0; i < 600; i++) {
        machine_tap(guest, 2);
    }
    // Packets are mostly overhead, so their bytes follow their number.
    assert_in_range(machine_status(guest).bytes_sent_per_second, at_rest * 7 / 4, at_rest * 5 / 2);
}

static void a_clock_that_is_off_is_kept_in_step_by_its_speed_alone(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    for (int side = -1; side <= 1; side += 2) {
        machine *guest = party_join(self, 100, (rk_online_desc){0});
        guest->clock_speed = 1 + 0.01 * side;
        party_run(self, 3000);
        double speeds = 0;
        for (int i = 0; i < 1000; i++) {
            const uint64_t before = machine_now(guest);
            party_run(self, 16);
            assert_in_range(machine_now(guest) - before, 7, 10);
            speeds += machine_status(guest).speed;
        }
        assert_in_range(speeds * guest->clock_speed, 999, 1000);
        const uint64_t next_tick = machine_now(guest);
        machine_tap(guest, 200);
        assert_int_equal(machine_record(host, machine_seat(guest)).pressed_at, next_tick);
    }
}

static void a_ping_that_rises_is_followed_gently(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *guest = party_join(self, 40, (rk_online_desc){0});
    party_run(self, 2000);
    machine_set_line(guest, 100, 0, 0);
    for (int i = 0; i < 250; i++) {
        const uint64_t before = machine_now(guest);
        party_run(self, 16);
        assert_in_range(machine_now(guest) - before, 6, 10);
        assert_float_equal(machine_status(guest).speed, 1, 0.101);
    }
    assert_in_range(machine_now(guest) - machine_now(host), 95 * TICKS_PER_MS, 115 * TICKS_PER_MS);
}

static void input_delay_is_fixed_or_follows_the_ping(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    machine *fixed = ADD_MACHINE(self, "net.input_delay_ms=30", );
    machine *adaptive = ADD_MACHINE(self, "net.delay_above_ms=100", );
    machine_set_line(adaptive, 20, 0, 0);
    machine_join(fixed, (rk_online_desc){0});
    machine_join(adaptive, (rk_online_desc){0});
    party_run(self, 1000);
    const uint64_t next_tick = machine_now(fixed);
    machine_tap(fixed, 100);
    assert_int_equal(machine_record(host, 1).pressed_at, next_tick + 16);
    assert_true(machine_status(adaptive).input_delay == 0);

    machine_set_line(adaptive, 80, 0, 0);
    for (int i = 0; i < 100; i++) {
        machine_tap(adaptive, 20);
    }
    assert_in_range(machine_status(adaptive).input_delay, 58, 68);
    machine_set_line(adaptive, 20, 0, 0);
    for (int i = 0; i < 100; i++) {
        machine_tap(adaptive, 20);
    }
    assert_true(machine_status(adaptive).input_delay == 0);
    party_check_agreement(self);
    assert_int_equal(machine_record(host, 2).presses, 200);
}

static void the_time_of_a_match_cannot_be_paused_or_scaled(void **state) {
    party *self = *state;
    machine *host = add_host(self);
    party_run(self, 200);
    rk_game_set_paused(host->game, true);
    rk_game_set_time_scale(host->game, 4);
    rk_game_step(host->game, 100);
    const uint64_t before = machine_now(host);
    party_run(self, 1000);
    assert_in_range(machine_now(host) - before, 508, 516);
    assert_false(rk_game_is_paused(host->game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(a_press_is_felt_in_the_next_tick_and_stays_there_for_everyone),
        TEST_AT_PARTY(only_a_real_misprediction_rolls_back_and_at_most_once_a_frame),
        TEST_AT_PARTY(hashes_of_mispredicted_ticks_are_never_compared),
        TEST_AT_PARTY(presses_and_commands_that_come_late_are_neither_lost_nor_doubled),
        TEST_AT_PARTY(held_input_is_repeated_for_one_who_is_silent),
        TEST_AT_PARTY(a_flood_of_commands_waits_for_its_ration),
        TEST_AT_PARTY(a_stick_that_keeps_moving_is_sent_64_times_a_second),
        TEST_AT_PARTY(presses_double_the_rate_of_packets_and_no_more),
        TEST_AT_PARTY(a_clock_that_is_off_is_kept_in_step_by_its_speed_alone),
        TEST_AT_PARTY(a_ping_that_rises_is_followed_gently),
        TEST_AT_PARTY(input_delay_is_fixed_or_follows_the_ping),
        TEST_AT_PARTY(the_time_of_a_match_cannot_be_paused_or_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
