// Eight bots on a bad line, with all that can go wrong going wrong in each minute.
// It runs for one minute, or for SOAK_MINUTES.
#include "party.h"

#include "base/hash.h"

enum { BOT_COUNT = 8, MINUTE_MS = 60000 };

static void play(party *self) {
    for (size_t i = 1; i < self->count; i++) {
        machine *bot = &self->machines[i];
        const uint64_t bits = rk_hash_combine(self->now, i);
        if (bits % 100 == 0) {
            bot->levels[JUMP] = !bot->levels[JUMP];
        } else if (bits % 100 == 1) {
            bot->levels[STICK] = (int16_t)((int)(bits >> 32 & 0xff) % 255 - 127);
        } else if (bits % 1000 == 2 && machine_status(bot).state == RK_ONLINE_PLAYING) {
            rk_game_send_command(bot->game, machine_seat(bot), RK_VALUE(Shout, .number = (uint32_t)(self->now / MS)));
        }
    }
}

static void set_bad_line(machine *bot, float loss) {
    machine_set_line(bot, 115, 20, loss);
}

/// Fails if any bot but `troubled` runs slow or out of prediction.
static void run_unhindered(party *self, uint64_t ms, const machine *troubled) {
    for (uint64_t passed = 0; passed < ms; passed += 100) {
        uint64_t before[MOST_MACHINES] = {0};
        for (size_t i = 1; i < self->count; i++) {
            before[i] = machine_now(&self->machines[i]);
        }
        party_run(self, 100);
        for (size_t i = 1; i < self->count; i++) {
            const machine *bot = &self->machines[i];
            const uint64_t ticks = machine_now(bot) - before[i];
            if (bot != troubled && (ticks < 44 || ticks > 59)) {
                fail_msg("at %.1f s bot %zu ran %d ticks in 100 ms, and predicts %.0f ms", (double)self->now * 1e-9, i,
                         (int)ticks, (double)machine_status(bot).prediction);
            }
        }
    }
}

static void check_presses(party *self) {
    self->meanwhile = NULL;
    party_check_agreement(self);
    for (size_t i = 1; i < self->count; i++) {
        const Record record = machine_record(&self->machines[0], machine_seat(&self->machines[i]));
        assert_int_equal(record.presses, self->machines[i].presses_sampled);
        assert_int_equal(record.shouts_out_of_order, 0);
        assert_int_equal(self->machines[i].end_code, 0);
    }
    self->meanwhile = play;
}

static void count_from_its_start(void *user, const rk_online_started *event, rk_delivery *delivery) {
    machine *bot = user;
    (void)event;
    (void)delivery;
    // If its goodbye was lost, it has its old soul.
    const machine *server = &bot->party->machines[0];
    const uint32_t seat = machine_seat(bot);
    bot->presses_sampled = rk_game_player_is_present(server->game, seat) ? machine_record(server, seat).presses : 0;
}

static void run_minute(party *self, size_t minute) {
    const uint64_t end = self->now + MINUTE_MS * MS;
    machine *cut_off = &self->machines[1 + minute % BOT_COUNT];
    set_bad_line(cut_off, 1);
    run_unhindered(self, 3000, cut_off);
    set_bad_line(cut_off, 0.2f);
    run_unhindered(self, 7000, cut_off);

    machine *frozen = &self->machines[1 + (minute + 3) % BOT_COUNT];
    frozen->is_frozen = true;
    run_unhindered(self, 6000, frozen);
    frozen->is_frozen = false;
    run_unhindered(self, 7000, frozen);

    machine *leaver = &self->machines[1 + (minute + 5) % BOT_COUNT];
    rk_game_leave_online(leaver->game);
    run_unhindered(self, 12000, leaver);
    rk_game_join_online(leaver->game, &(rk_online_desc){.address = "host"});
    run_unhindered(self, 15000, leaver);
    assert_int_equal(machine_status(leaver).state, RK_ONLINE_PLAYING);

    check_presses(self);
    run_unhindered(self, (end - self->now) / MS, NULL);
}

static size_t minutes_to_run(void) {
    uint64_t minutes = 1;
    const char *wish = getenv("SOAK_MINUTES");
    assert_true(wish == NULL || rk_parse_uint(wish, &minutes));
    return minutes;
}

static void nobody_desyncs_loses_a_press_or_is_stalled_by_another(void **state) {
    party *self = *state;
    machine *server = party_host(self, (rk_online_desc){.spectates = true});
    for (int i = 0; i < BOT_COUNT; i++) {
        machine *bot = ADD_MACHINE(self);
        RK_SUBSCRIBE(RK_SERVICE(rk_game_services(bot->game), rk_events, NULL), rk_online_started, count_from_its_start,
                     .user = bot);
        bot->clock_speed = 1 + 0.01 * (i % 3 - 1);
        set_bad_line(bot, 0.2f);
        machine_join(bot, (rk_online_desc){0});
    }
    party_run(self, 3000);
    self->meanwhile = play;
    const size_t minutes = minutes_to_run();
    for (size_t minute = 0; minute < minutes; minute++) {
        run_minute(self, minute);
    }
    assert_in_range(machine_crowd(server).leaves, (minutes + 1) / 2, minutes);
    assert_in_range(machine_status(&self->machines[1]).ping, 240, 270);
    print_message("%llu ticks, %u leaves\n", (unsigned long long)machine_now(server), machine_crowd(server).leaves);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(nobody_desyncs_loses_a_press_or_is_stalled_by_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
