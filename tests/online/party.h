#pragma once
#include "bout.h"
#include "support.h"
#include <bout_module.h>
#include <retick/sim.h>
#include <retick/transport.h>

// Whole games on one simulated network. Each starts offline in the scene "menu", and a match is in the scene "ring".

#define MS ((uint64_t)1000000)
#define MOST_MACHINES 16

/// Places in `levels`.
enum { JUMP, STICK };

typedef struct machine {
    rk_input_source source; ///< First, so that it can find the rest. It gives `levels`.
    int16_t levels[RK_MAX_ACTIONS];
    uint32_t presses_sampled;

    struct party *party;
    rk_game *game; ///< NULL once it is switched off.
    rk_network *network;
    uint64_t clock_ns, next_frame_ns;
    double clock_speed;
    bool is_frozen;
    uint32_t banner_colour, crowd_size; ///< For the scenes that it loads.

    test_report problems;
    rk_text log; ///< With chat, and the starts and ends of matches.
    uint32_t thumps, starts, ends;
    int end_code;
} machine;

typedef struct party {
    test_space *space;
    rk_simulated_network *network;
    uint64_t now;
    machine machines[MOST_MACHINES];
    size_t count;
    /// Called before each step of time. May be NULL.
    void (*meanwhile)(struct party *self);
} party;

int party_create(void **state);
int party_destroy(void **state);
#define TEST_AT_PARTY(test) cmocka_unit_test_setup_teardown(test, party_create, party_destroy)

/// `settings` end with NULL, and may be NULL. Without a `network` it is on the simulated one.
machine *party_add_on(party *self, rk_network *network, const char *const *settings);
#define ADD_MACHINE(self, ...) party_add_on((self), NULL, (const char *const[]){__VA_ARGS__ NULL})
/// Makes its game again, as a player who starts it anew would.
void machine_switch_on(machine *own, const char *const *settings);
/// Returns the exit status.
int machine_switch_off(machine *own);
/// Each way.
void machine_set_line(machine *own, float delay_ms, float jitter_ms, float loss);

/// Hosts at the address "host", and runs until it is in the match's scene.
machine *party_host(party *self, rk_online_desc desc);
/// Joins that with a ping of `ping_ms`, and runs until it is playing or has failed.
machine *party_join(party *self, float ping_ms, rk_online_desc desc);
void machine_join(machine *own, rk_online_desc desc);

/// Runs every machine, with frames at 62.5 Hz and ticks between them.
void party_run(party *self, uint64_t ms);
#define RUN_UNTIL(self, condition)                                                                                     \
    for (int waited = 0; !(condition); waited++) {                                                                     \
        assert_true(waited < 15000);                                                                                   \
        party_run((self), 2);                                                                                          \
    }

rk_online_status machine_status(const machine *own);
uint64_t machine_now(const machine *own);
/// Its first.
uint32_t machine_seat(const machine *own);
/// As `own` has it. The player must be present.
Record machine_record(const machine *own, uint32_t player);
Crowd machine_crowd(const machine *own);
/// Holds the button for that long, and then lets go for as long.
void machine_tap(machine *own, uint64_t ms);
/// Lets all input be confirmed, and fails unless every machine in the match has the host's hash and no repair.
void party_check_agreement(party *self);
