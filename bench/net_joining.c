// The time from asking to join a large world to having a player in it, on real sockets and real time.
#include "net.h"

#include "base/os/clock.h"
#include "host/network.h"
#include "median.h"
#include <stdio.h>
#include <zstd.h>

enum { ROAMERS = 100000, ROUNDS = 5 };

typedef struct trials {
    double ms[ROUNDS];
    double bytes;
} trials;

static double ms_since(uint64_t start_ns) {
    return (double)(rk_clock_ns() - start_ns) / 1e6;
}

/// `pair` is the server, and room for the guest.
static void join(machine *pair, const char *delay, trials *results, int round) {
    machine *guest = &pair[1];
    *guest = (machine){.network = pair[0].network, .sticks = 1, .roamers = ROAMERS};
    machine_start(guest, RK_STRINGS(delay, "net.identity=bench"));
    const uint64_t start = rk_clock_ns();
    const rk_online_status server = rk_game_online_status(pair[0].game);
    rk_game_join_online(guest->game, &(rk_online_desc){.address = server.address});
    while (!machine_plays(guest)) {
        machines_run(pair, 2);
        require(guest->game->online != NULL, "the guest is let in");
    }
    results->ms[round] = ms_since(start);
    results->bytes = (double)guest->game->online->news.traffic.bytes_received;
    require(rk_world_count(guest->game->frame.world) > ROAMERS, "the guest has the world");
    rk_game_destroy(guest->game);
    guest->game = NULL;
    for (const uint64_t left_at = rk_clock_ns(); ms_since(left_at) < 300;) {
        machines_run(pair, 2);
    }
}

/// The least that any join must do: save, compress, decompress and load, with no line, no scene and no catching up.
static void copy(rk_sim *sim, trials *results, int round) {
    const uint64_t start = rk_clock_ns();
    rk_text saved = {0};
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &saved);
    const size_t room = ZSTD_compressBound(saved.count);
    char *packed = RK_NEW(char, room);
    const size_t size = ZSTD_compress(packed, room, saved.items, saved.count, 1);
    require(ZSTD_decompress(saved.items, saved.count, packed, size) == saved.count, "the copy is whole");
    rk_state *state = rk_snapshot_read(sim->world->state, (rk_reader){(const uint8_t *)saved.items, saved.count}, NULL,
                                       &(rk_snapshot_header){0}, &(rk_report){0});
    results->ms[round] = ms_since(start);
    results->bytes = (double)size;
    require(state != NULL, "the copy loads");
    rk_state_destroy(state);
    free(packed);
    rk_array_free(&saved);
}

void measure_joining(void) {
    rk_network network = rk_udp_network();
    machine pair[2] = {{.network = &network, .roamers = ROAMERS}};
    machine_start(&pair[0], NULL);
    machine_serve(&pair[0], "127.0.0.1:0", 8);
    while (rk_game_online_status(pair[0].game).state != RK_ONLINE_PLAYING) {
        machines_run(pair, 2);
        require(pair[0].game->online != NULL, "the server listens");
    }
    trials near = {0};
    trials far = {0};
    trials copies = {0};
    for (int round = 0; round < ROUNDS; round++) {
        join(pair, "net.simulate.delay_ms=0", &near, round);
        join(pair, "net.simulate.delay_ms=50", &far, round);
        copy(rk_game_sim(pair[0].game), &copies, round);
    }
    rk_game_destroy(pair[0].game);
    const double near_ms = median(near.ms, ROUNDS);
    const double copy_ms = median(copies.ms, ROUNDS);
    printf("\nnet: joining a world of %d moving entities takes %.0f ms on loopback: %.1f times a copy through zstd "
           "(%.0f ms).\n",
           ROAMERS, near_ms, near_ms / copy_ms, copy_ms);
    printf("  At a ping of 100 ms it takes %.0f ms. The guest receives %.2f MB: %.2f times the size of that copy.\n",
           median(far.ms, ROUNDS), near.bytes / 1e6, near.bytes / copies.bytes);
}
