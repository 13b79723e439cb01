// The bytes of one client among eight, on simulated time, so that every run counts the same.
#include "net.h"

#include <stdio.h>

enum { PLAYERS = 8, WARM_UP_MS = 8000, MEASURED_MS = 20000 };
/// IP, UDP, ENet and the cipher.
enum { DATAGRAM_OVERHEAD = 57 };
/// The peer samples input at 64 Hz, and has a tick, an acknowledgement and a time in each packet.
enum { TICKS_PER_SAMPLE = 8, PEERS_HEAD = 12 };

/// Counts what the peer would send in place of each message of input.
typedef struct tap {
    void (*send)(void *user, uint32_t peer, const rk_text *message, bool is_reliable);
    void *user;
    uint32_t bytes_per_sample;
    uint64_t datagrams, peers_bytes;
} tap;

static void count(void *user, uint32_t peer, const rk_text *message, bool is_reliable) {
    tap *self = user;
    rk_reader in = {(const uint8_t *)message->items, message->count};
    rk_net_message head;
    if (peer != RK_OWN_PEER && rk_net_message_read(&in, &head) &&
        (head.tag == RK_SAY_INPUT || head.tag == RK_SAY_BEAT || head.tag == RK_SAY_SPAN)) {
        rk_take_varint(&in, RK_LAST_TICK);
        const uint64_t samples = (rk_take_varint(&in, RK_LAST_TICK) + TICKS_PER_SAMPLE / 2) / TICKS_PER_SAMPLE;
        self->datagrams++;
        self->peers_bytes += DATAGRAM_OVERHEAD + PEERS_HEAD + samples * self->bytes_per_sample;
    }
    self->send(self->user, peer, message, is_reliable);
}

static void attach(tap *self, rk_outlet *outlet, uint32_t bytes_per_sample) {
    *self = (tap){outlet->send, outlet->user, bytes_per_sample};
    outlet->send = count;
    outlet->user = self;
}

typedef struct session {
    rk_simulated_network *network;
    uint64_t now_ns;
    machine machines[1 + PLAYERS]; ///< The server is first.
} session;

static void run(session *self, uint32_t ms) {
    for (uint32_t i = 0; i < ms; i++) {
        self->now_ns += RK_MILLISECOND_NS;
        rk_simulated_network_set_time(self->network, self->now_ns);
        for (size_t j = 0; j < RK_COUNT(self->machines); j++) {
            if (self->machines[j].game != NULL) {
                machine_step(&self->machines[j], self->now_ns);
            }
        }
    }
}

static void gather(session *self, uint32_t sticks, rk_net_conditions line) {
    for (size_t i = 0; i <= PLAYERS; i++) {
        machine *own = &self->machines[i];
        *own = (machine){.network = rk_simulated_network_add_machine(self->network), .sticks = sticks};
        machine_start(own, NULL);
        if (i == 0) {
            machine_serve(own, "server", PLAYERS);
        } else {
            line.seed = i;
            rk_simulated_network_set_conditions(own->network, line);
            rk_game_join_online(own->game, &(rk_online_desc){.address = "server"});
        }
        run(self, 53);
    }
    run(self, WARM_UP_MS);
}

/// By the server, and by all the clients. What is lost on the way counts.
static void count_sent(const session *self, double *down, double *up) {
    *down = 0;
    *up = 0;
    for (size_t i = 0; i <= PLAYERS; i++) {
        const machine *own = &self->machines[i];
        require(i == 0 || (machine_plays(own) && own->game->lobby.desyncs == 0), "all eight play in step");
        *(i == 0 ? down : up) += (double)own->game->online->match->traffic.bytes_sent;
    }
}

static void measure(uint32_t sticks, rk_net_conditions line) {
    session self = {rk_simulated_network_create()};
    gather(&self, sticks, line);
    double down[2];
    double up[2];
    count_sent(&self, &down[0], &up[0]);
    tap taps[1 + PLAYERS];
    attach(&taps[0], &self.machines[0].game->online->match->authority.outlet, PLAYERS * 2 * sticks);
    for (size_t i = 1; i <= PLAYERS; i++) {
        attach(&taps[i], &self.machines[i].game->online->match->client.outlet, 2 * sticks);
    }
    run(&self, MEASURED_MS);
    count_sent(&self, &down[1], &up[1]);

    double peers_up = 0;
    for (size_t i = 1; i <= PLAYERS; i++) {
        peers_up += (double)taps[i].peers_bytes;
    }
    const double client_seconds = PLAYERS * MEASURED_MS / 1000.0;
    printf("  %6u %5.0f ms %4.0f%% %9.1f (%.2f) %9.1f (%.2f) %9.0f\n", sticks, 2 * (double)line.delay_ms,
           100 * (double)line.loss, (up[1] - up[0]) / client_seconds / 1000, (up[1] - up[0]) / peers_up,
           (down[1] - down[0]) / client_seconds / 1000, (down[1] - down[0]) / (double)taps[0].peers_bytes,
           (double)taps[0].datagrams / client_seconds);
    for (size_t i = 0; i <= PLAYERS; i++) {
        rk_game_destroy(self.machines[i].game);
    }
    rk_simulated_network_destroy(self.network);
}

void measure_bandwidth(void) {
    printf("\nnet: KB a second for a client among %d, and in brackets that over sending whole inputs at 64 Hz.\n",
           PLAYERS);
    printf("  %6s %8s %5s %16s %16s %9s\n", "sticks", "ping", "loss", "up, under 8", "down, under 24", "packets");
    for (uint32_t sticks = 1; sticks <= 2; sticks++) {
        measure(sticks, (rk_net_conditions){.delay_ms = 10});
        measure(sticks, (rk_net_conditions){.delay_ms = 50, .jitter_ms = 10, .loss = 0.05f});
        measure(sticks, (rk_net_conditions){.delay_ms = 125, .jitter_ms = 10, .loss = 0.2f});
    }
}
