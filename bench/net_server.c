// The processor time of a server with 64 players, on real sockets and real time.
#include "net.h"

#include "base/os/clock.h"
#include "host/network.h"
#include "median.h"
#include "net/peers.h"
#include <stdio.h>
#include <time.h>

enum { PLAYERS = RK_MAX_PLAYERS, ROAMERS = 10000, ROUNDS = 7, TICKS_PER_SAMPLE = 8 };

/// Clients without games, which all share one thread, so that they leave the server a core.
typedef struct crowd {
    rk_match *matches[PLAYERS];
    rk_ledger turns, placed;
    atomic_bool must_stop;
    atomic_uint_least64_t cpu_ns;
} crowd;

static uint64_t cpu_ns_of(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * RK_SECOND_NS + (uint64_t)time.tv_nsec;
}

/// Moves a stick 64 times a second, and keeps ahead of the clock as a game would.
static void take_turns(crowd *self, rk_client *client, uint64_t now_ns) {
    const double target = rk_clock_sync_target(&client->sync, now_ns) * client->rules->tick_rate + 1;
    const uint32_t player = rk_lowest_player(client->welcome.seats);
    for (uint64_t tick = client->outbox.end; (double)tick < target; tick++) {
        rk_ledger_restart(&self->turns, tick);
        rk_ledger_restart(&self->placed, tick);
        if (tick == client->welcome.own_from) {
            rk_command_log_add(&self->turns.entries, (rk_log_entry){tick, player, RK_ENTRY_JOIN});
        }
        for (uint32_t action = 0;
             action < 2 && (tick + player) % TICKS_PER_SAMPLE == 0 && tick >= client->confirmed.end; action++) {
            const int16_t level = stick_level(tick, player, action, client->rules->actions[action].axis_steps);
            rk_input_log_put(&self->turns.inputs, (rk_input_change){tick, (uint8_t)player, (uint8_t)action, level});
        }
        rk_client_take_turns(client, &self->turns, &self->placed);
    }
    rk_client_forget_before(client, client->confirmed.end);
}

static void play_crowd(void *argument) {
    crowd *self = argument;
    while (!atomic_load(&self->must_stop)) {
        for (size_t i = 0; i < PLAYERS; i++) {
            rk_client *client = &self->matches[i]->client;
            if (rk_clock_sync_is_known(&client->sync)) {
                take_turns(self, client, rk_clock_ns());
            }
            rk_match_step(self->matches[i], rk_clock_ns());
        }
        atomic_store(&self->cpu_ns, cpu_ns_of(CLOCK_THREAD_CPUTIME_ID));
        rk_sleep_ns(RK_MILLISECOND_NS / 2);
    }
}

static void connect_crowd(crowd *self, const machine *server, rk_network *network) {
    const rk_online_status status = rk_game_online_status(server->game);
    for (size_t i = 0; i < PLAYERS; i++) {
        rk_rules rules = server->game->online->match->rules;
        memset(&rules.sendable, 0, sizeof rules.sendable);
        const char identity[] = {(char)('0' + i), '\0'};
        const rk_link_desc link = {status.address, .conditions = {.delay_ms = 50, .jitter_ms = 10, .seed = i}};
        self->matches[i] =
            rk_match_open(&(rk_match_desc){network, link, .players = 1, .name = "Pilot", .identity = identity}, rules,
                          rk_clock_ns(), NULL);
        require(self->matches[i] != NULL, "a client can be opened");
    }
}

/// The share of a core that all but the crowd's thread take, for a second.
static double load_of(machine *own, const crowd *others) {
    const uint64_t start = rk_clock_ns();
    const uint64_t before = cpu_ns_of(CLOCK_PROCESS_CPUTIME_ID) - atomic_load(&others->cpu_ns);
    while (rk_clock_ns() < start + RK_SECOND_NS) {
        machines_run(own, 1);
    }
    const uint64_t after = cpu_ns_of(CLOCK_PROCESS_CPUTIME_ID) - atomic_load(&others->cpu_ns);
    return (double)(after - before) / (double)(rk_clock_ns() - start);
}

static double median_load_of(machine *own, const crowd *others) {
    double loads[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        loads[i] = load_of(own, others);
    }
    return median(loads, ROUNDS);
}

static void wait_for_players(machine *own, const crowd *others) {
    for (uint32_t player = 0, waited = 0; player < PLAYERS; player++) {
        for (; !rk_game_player_is_present(own->game, player); waited++) {
            require(waited < 30, "64 players join");
            load_of(own, others);
        }
    }
    load_of(own, others);
}

static double measure_offline(rk_network *network) {
    const crowd nobody = {0};
    machine own = {.network = network, .sticks = 1, .roamers = ROAMERS};
    machine_start(&own, RK_STRINGS("players.seats=64", "players.local=64"));
    rk_game_load_scene(own.game, &(rk_scene_request){"field"});
    wait_for_players(&own, &nobody);
    const double load = median_load_of(&own, &nobody);
    rk_game_destroy(own.game);
    return load;
}

void measure_server(void) {
    rk_network network = rk_udp_network();
    rk_network stepped_network = rk_udp_network();
    stepped_network.is_simulated = true;
    machine server = {.network = &network, .roamers = ROAMERS};
    machine_start(&server, NULL);
    machine_serve(&server, "127.0.0.1:0", PLAYERS);
    while (!rk_online_is_in_match(server.game)) {
        machines_run(&server, 1);
        require(server.game->online != NULL, "the server listens");
    }
    crowd others = {0};
    connect_crowd(&others, &server, &stepped_network);
    rk_thread *thread = rk_thread_start("crowd", play_crowd, &others);
    require(thread != NULL, "a thread starts");
    wait_for_players(&server, &others);
    const double load = median_load_of(&server, &others);
    const rk_online_status status = rk_game_online_status(server.game);

    atomic_store(&others.must_stop, true);
    rk_thread_join(thread);
    for (size_t i = 0; i < PLAYERS; i++) {
        require(!others.matches[i]->client.is_over, "every client stays");
        rk_match_close(others.matches[i], rk_clock_ns());
    }
    rk_ledger_free(&others.turns);
    rk_ledger_free(&others.placed);
    rk_game_destroy(server.game);

    const double offline = measure_offline(&network);
    printf("\nnet: a server with %d players on sticks and %d entities takes %.1f%% of a core: %.1f times the same game "
           "offline (%.1f%%).\n",
           PLAYERS, ROAMERS, 100 * load, load / offline, 100 * offline);
    printf("  It sends %.0f KB a second and receives %.0f.\n", status.bytes_sent_per_second / 1000.0,
           status.bytes_received_per_second / 1000.0);
}
