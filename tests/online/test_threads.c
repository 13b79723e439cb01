// Games on real time and real sockets, whose matches have threads of their own.
#include "party.h"

#include "base/os/clock.h"
#include "host/network.h"

static void run_frames(party *self) {
    for (machine *own = self->machines; own < self->machines + self->count; own++) {
        if (!own->is_frozen) {
            rk_game_frame(own->game, rk_clock_ns());
        }
    }
    rk_sleep_ns(4 * MS);
}

#define PLAY_UNTIL(self, condition)                                                                                    \
    for (const uint64_t deadline = rk_clock_ns() + 60000 * MS; !(condition); run_frames(self)) {                       \
        assert_true(rk_clock_ns() < deadline);                                                                         \
    }

static uint32_t presses_of(const machine *own, uint32_t player) {
    return rk_game_player_is_present(own->game, player) ? machine_record(own, player).presses : 0;
}

static void guests_play_on_while_the_hosts_frame_hangs(void **state) {
    party *self = *state;
    rk_network network = rk_udp_network();
    machine *host = party_add_on(self, &network, NULL);
    machine *guests[] = {party_add_on(self, &network, NULL), party_add_on(self, &network, NULL)};
    rk_game_host_online(host->game, &(rk_online_desc){.address = "127.0.0.1:0"});
    PLAY_UNTIL(self, host->starts > 0);
    for (size_t i = 0; i < RK_COUNT(guests); i++) {
        rk_game_join_online(guests[i]->game, &(rk_online_desc){.address = machine_status(host).address});
        PLAY_UNTIL(self, rk_game_player_is_present(host->game, (uint32_t)i + 1));
    }
    host->is_frozen = true;
    guests[0]->levels[JUMP] = 1;
    assert_true(rk_game_send_chat(guests[0]->game, "still there?"));
    PLAY_UNTIL(self, guests[1]->thumps == 1 && strstr(rk_text_string(&guests[1]->log), "still there?") != NULL);
    assert_int_equal(presses_of(host, 1), 0);
    host->is_frozen = false;
    PLAY_UNTIL(self, presses_of(host, 1) == 1);

    rk_game_leave_online(host->game);
    PLAY_UNTIL(self, guests[0]->ends > 0 && guests[1]->ends > 0);
    assert_contains(rk_text_string(&guests[1]->log), "the host has left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(guests_play_on_while_the_hosts_frame_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
