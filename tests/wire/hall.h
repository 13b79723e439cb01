#pragma once
#include "fair.h"
#include "net/authority.h"
#include "net/client.h"
#include <fair_module.h>

// An authority and its clients with no game and no line between them, so that a test can put words in any mouth.

enum { HALL_SEATS = 8, MOST_GUESTS = 4, HALL_STATE_SIZE = 300 };
/// The actions.
enum { BUTTON, AXIS, FINE_AXIS };

typedef struct guest {
    struct hall *hall;
    uint32_t peer; ///< 0 while it is not connected.
    bool is_closing;
    bool is_deaf, is_mute; ///< Only forged messages reach it, or come from it.
    rk_client client;
} guest;

typedef struct hall {
    rk_rules rules;
    rk_simulated_network *network;
    rk_transport *link;
    rk_authority authority;
    guest guests[MOST_GUESTS];
    uint32_t last_peer;
    uint64_t now_ns;
} hall;

/// Free its `sendable`.
rk_rules hall_rules(void);
hall *hall_open(void);
void hall_close(hall *self);
/// Plays the part of the host's game too. Steps are of 8 ms.
void hall_run(hall *self, uint64_t ms);

/// Starts afresh, and says hello unless it is mute.
void guest_connect(guest *own, uint32_t players, const char *name);
void guest_disconnect(guest *own, bool vanishes);
/// Hands the authority a message as if the guest had sent it, and the reverse.
void guest_forge(guest *own, const rk_text *message, bool is_reliable);
void guest_deceive(guest *own, const rk_text *message);
/// Has its first player set the button, in the next tick that is free.
void guest_press(guest *own, int16_t level);
/// The authority's view of it. NULL if it is not connected.
const rk_peer *guest_peer(const guest *own);
