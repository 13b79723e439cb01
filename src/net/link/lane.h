#pragma once
#include "base/array.h"
#include <retick/rng.h>
#include <retick/transport.h>

// One direction of a bad connection. It behaves as ENet does: a reliable message travels in pieces, no more than a
// window of them at once, and each is sent again until word comes back that it has arrived.

typedef struct rk_parcel {
    struct rk_parcel *next;
    uint64_t arrives_ns;
    size_t pieces_unsent, pieces_missing;
    int kind; ///< Its sender's business.
    bool is_reliable;
    size_t size;
    uint8_t bytes[];
} rk_parcel;

/// A piece that is not yet known to have arrived.
typedef struct rk_flight {
    uint64_t due_ns; ///< Of the next try, or of the acknowledgement.
    bool is_acknowledged;
    uint32_t tries;
    size_t size, header_size;
    rk_parcel *parcel; ///< NULL once a copy has got through.
} rk_flight;

/// Zero it, and set `number`.
typedef struct rk_lane {
    uint32_t number; ///< Lanes with the same seed and number have the same luck.
    bool is_seeded;
    uint64_t seed;
    rk_rng datagram_luck, reliable_luck;

    RK_ARRAY(rk_parcel *) datagrams;  ///< By time of arrival.
    rk_parcel *first, *unsent, *last; ///< The reliable ones.
    RK_ARRAY(rk_flight) flights;      ///< By `due_ns`.
    size_t bytes_in_flight;
    size_t backlog; ///< Bytes of reliable messages that the sender does not know to have arrived.
    rk_traffic sender, receiver;
} rk_lane;

void rk_lane_send(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns, int kind, const uint8_t *bytes,
                  size_t size, bool is_reliable);
/// Sends again what is due. `conditions` are those that have held since the last call.
void rk_lane_advance(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns);
/// The next that has arrived, to release with `free`, or NULL.
rk_parcel *rk_lane_receive(rk_lane *lane, uint64_t now_ns);
/// When it next has something to do, or UINT64_MAX.
uint64_t rk_lane_next_ns(const rk_lane *lane);
/// The sender stops trying. Only what is on its way, with nothing missing before it, still arrives.
void rk_lane_abandon(rk_lane *lane);
void rk_lane_free(rk_lane *lane);
