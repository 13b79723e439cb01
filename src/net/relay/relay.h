#pragma once
#include <retick/transport.h>

// The server behind `retick relay`. docs/relay.md has its rules.

/// With the handshakes, this stays within what ENet can hold.
#define RK_RELAY_MOST_PEERS 3800
#define RK_RELAY_LEAST_RATE (16 * 1024)

/// Nothing of it is kept. 0 means the default.
typedef struct rk_relay_desc {
    const char *address;
    uint32_t most_rooms;       ///< 256.
    uint32_t most_peers;       ///< 1,024 hosts and joiners.
    uint32_t most_joiners;     ///< 256 in a room. Its host may ask for fewer.
    uint32_t bytes_per_second; ///< 1 MiB, each way between a host and one joiner.
} rk_relay_desc;

typedef struct rk_relay rk_relay;

rk_relay *rk_relay_open(rk_network *network, const rk_relay_desc *desc, rk_error *err);
/// Passes on what has come, without waiting. Returns false if its transport has failed.
bool rk_relay_update(rk_relay *relay, uint64_t now_ns, rk_error *err);
/// Sleeps until the next update may have something to do.
void rk_relay_wait(rk_relay *relay);

typedef struct rk_relay_status {
    const char *address; ///< That it listens on. NULL until that is known.
    uint32_t rooms, peers, handshakes;
    size_t backlog; ///< Bytes that it holds for its peers.
    rk_traffic traffic;
} rk_relay_status;

rk_relay_status rk_relay_get_status(rk_relay *relay);
/// NULL is fine.
void rk_relay_close(rk_relay *relay);
