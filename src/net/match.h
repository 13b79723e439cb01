#pragma once
#include "base/os/thread.h"
#include "net/authority.h"
#include "net/client.h"
#include "net/link/lan.h"
#include <stdatomic.h>

// One machine's part in a match: its link, its client, and on the host the authority. A thread of its own serves them,
// so that a slow frame never delays a packet.

typedef struct rk_match_desc {
    rk_network *network;
    rk_link_desc link; ///< The host's listens.
    rk_authority_desc authority;
    uint32_t players;
    const char *name, *identity;
    const char *lan_address; ///< Where a host can be found. NULL if it cannot.
} rk_match_desc;

typedef struct rk_match {
    rk_rules rules;
    bool is_host;
    bool is_simulated; ///< It has no thread: call `rk_match_step`.

    rk_mutex *lock; ///< Over this paragraph.
    rk_client client;
    rk_authority authority;
    char address[RK_ADDRESS_SIZE], host_key[RK_KEY_TEXT_SIZE];
    rk_traffic traffic;
    /// What waits to be sent: the game's thread says things too, but only the match's own may use the link.
    rk_text outgoing;

    // The thread's own.
    rk_transport *link;
    rk_text sending, identity;
    rk_lan_beacon *beacon;
    rk_lan_game listing;
    bool is_closed;

    rk_thread *thread;
    atomic_bool must_stop;
} rk_match;

/// Takes `rules`, on failure too.
rk_match *rk_match_open(const rk_match_desc *desc, rk_rules rules, uint64_t now_ns, rk_error *err);
/// Does all that is due.
void rk_match_step(rk_match *match, uint64_t now_ns);
/// Says goodbye, and unless it is simulated, waits a moment for that to be heard. NULL is fine.
void rk_match_close(rk_match *match, uint64_t now_ns);
