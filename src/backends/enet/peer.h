#pragma once
#include "base/array.h"
#include <enet/enet.h>
#include <retick/transport.h>

// One of ENet's peers, with its habits corrected.

/// A farewell is a last word that needs no answer. ENet's own would make the receiver drop what came just before it.
enum { RK_CHANNEL_RELIABLE, RK_CHANNEL_DATAGRAMS, RK_CHANNEL_FAREWELL, RK_CHANNEL_COUNT };
typedef enum rk_farewell { RK_FAREWELL_LEFT, RK_FAREWELL_FULL, RK_FAREWELL_GAVE_UP } rk_farewell;

/// ENet has no more than so many bytes at once, and one message, counted from the oldest that has not arrived.
#define RK_MOST_BYTES_HANDED ((size_t)256 * 1024)
/// More than a sender can be ahead. At this limit ENet refuses even the message that the others wait for, for ever.
#define RK_MOST_BYTES_WAITING (RK_MAX_MESSAGE_SIZE + 2 * RK_MOST_BYTES_HANDED)

typedef struct rk_enet_peer {
    ENetPeer *enet;
    uint32_t id; ///< 0 if nobody has been told of it.
    bool is_in_use, has_connected, is_closing, was_heard;
    uint64_t heard_ns, closes_ns;
    RK_ARRAY(ENetPacket *) outbox; ///< Reliable messages, from the oldest that has not arrived.
    size_t handed, bytes_handed;   ///< The first of them, which ENet has.
    size_t backlog;
} rk_enet_peer;

void rk_enet_peer_start(rk_enet_peer *peer, uint64_t now_ns);
void rk_enet_peer_connected(rk_enet_peer *peer, uint64_t timeout_ns);
void rk_enet_peer_send(rk_enet_peer *peer, const uint8_t *bytes, size_t size, bool is_reliable);
/// Forgets what has arrived, hands ENet more, and disconnects a closing peer that has had it all.
void rk_enet_peer_feed(rk_enet_peer *peer);
/// Undoes ENet's endless doubling of the wait before it sends again.
void rk_enet_peer_hasten(const rk_enet_peer *peer);
void rk_enet_peer_say_farewell(const rk_enet_peer *peer, rk_farewell farewell);
/// Frees its slot at once.
void rk_enet_peer_reset(rk_enet_peer *peer);
