#pragma once
#include "runtime/online/online.h"
#include <stdio.h>

// The parts of retick-bench-net. docs/performance.md gives the method.

#define FRAME_NS (RK_SECOND_NS / 60)

/// One game of pilots. Fill in the second paragraph, and zero the rest.
typedef struct machine {
    rk_input_source source; ///< First, so that it can find the rest.
    rk_game *game;
    uint64_t next_frame_ns;

    rk_network *network;
    uint32_t sticks;  ///< That each of its players moves.
    uint32_t roamers; ///< In the scene "field".
} machine;

/// It starts in an empty scene. Exits if it cannot.
void machine_start(machine *own, const char *const *settings);
/// Runs a frame if one is due, and otherwise the ticks that are. Returns when it next has something to do.
uint64_t machine_step(machine *own, uint64_t now_ns);
/// Runs those that have a game, on real time, until they have had to wait once.
void machines_run(machine *machines, size_t count);
/// As `retick serve` does.
void machine_serve(machine *own, const char *address, uint32_t seats);
/// Whether its first player has joined the match.
bool machine_plays(const machine *own);

/// Of a thumb that never rests: it goes round about once a second, at a changing speed and reach, and trembles.
int16_t stick_level(uint64_t tick, uint32_t player, uint32_t action, int32_t steps);
/// Exits unless the measurement is of what it claims to be.
RK_INLINE void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "net: it is not so that %s\n", what);
        exit(1);
    }
}

void measure_bandwidth(void);
void measure_server(void);
void measure_joining(void);
