#include "backends/enet/peer.h"

#include "base/check.h"
#include "net/link/problems.h"
#include <enet/time.h>

void rk_enet_peer_start(rk_enet_peer *peer, uint64_t now_ns) {
    peer->is_in_use = true;
    peer->heard_ns = now_ns;
    // ENet counts from an unanswered message rather than from silence, so the transport keeps the time itself.
    enet_peer_timeout(peer->enet, ENET_PEER_TIMEOUT_LIMIT, UINT32_MAX, UINT32_MAX);
}

void rk_enet_peer_connected(rk_enet_peer *peer, uint64_t timeout_ns) {
    peer->has_connected = true;
    // With no deceleration, the throttle never drops datagrams when the round trip rises.
    enet_peer_throttle_configure(peer->enet, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION,
                                 0);
    peer->enet->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    enet_peer_ping_interval(peer->enet, (uint32_t)(rk_ping_interval_ns(timeout_ns) / RK_NS_PER_MS) + 1);
}

static void send_datagram(ENetPeer *enet, uint8_t channel, const uint8_t *bytes, size_t size) {
    // ENet would make a larger one reliable, as it would every 65,536th if they were sequenced.
    if (size > enet->mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment) ||
        channel >= enet->channelCount) {
        return;
    }
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != NULL && enet_peer_send(enet, channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void rk_enet_peer_send(rk_enet_peer *peer, const uint8_t *bytes, size_t size, bool is_reliable) {
    RK_ASSERT(size <= RK_MAX_MESSAGE_SIZE);
    if (!is_reliable) {
        if (size <= RK_MAX_DATAGRAM_SIZE) {
            send_datagram(peer->enet, RK_CHANNEL_DATAGRAMS, bytes, size);
        }
        return;
    }
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_RELIABLE);
    RK_ASSERT(packet != NULL);
    // The outbox's own reference. When it is the only one again, every piece has arrived.
    packet->referenceCount = 1;
    rk_array_push(&peer->outbox, packet);
    peer->backlog += size;
    rk_enet_peer_feed(peer);
}

void rk_enet_peer_feed(rk_enet_peer *peer) {
    if (peer->enet->state != ENET_PEER_STATE_CONNECTED) {
        return;
    }
    size_t arrived = 0;
    for (; arrived < peer->handed && peer->outbox.items[arrived]->referenceCount == 1; arrived++) {
        peer->bytes_handed -= peer->outbox.items[arrived]->dataLength;
        peer->backlog -= peer->outbox.items[arrived]->dataLength;
        enet_packet_destroy(peer->outbox.items[arrived]);
    }
    rk_array_remove(&peer->outbox, 0, arrived);
    peer->handed -= arrived;
    while (peer->handed < peer->outbox.count && peer->bytes_handed < RK_MOST_BYTES_HANDED &&
           enet_peer_send(peer->enet, RK_CHANNEL_RELIABLE, peer->outbox.items[peer->handed]) == 0) {
        peer->bytes_handed += peer->outbox.items[peer->handed++]->dataLength;
    }
    if (peer->is_closing && peer->outbox.count == 0) {
        enet_peer_disconnect(peer->enet, RK_FAREWELL_LEFT);
    }
}

void rk_enet_peer_hasten(const rk_enet_peer *peer) {
    ENetPeer *enet = peer->enet;
    const uint32_t usual = enet->roundTripTime + 4 * enet->roundTripTimeVariance;
    const uint32_t longest = usual > RK_LONGEST_RESEND_MS ? usual : RK_LONGEST_RESEND_MS;
    ENetList *sent = &enet->sentReliableCommands;
    for (ENetListIterator each = enet_list_begin(sent); each != enet_list_end(sent); each = enet_list_next(each)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)each;
        if (command->roundTripTimeout > longest) {
            command->roundTripTimeout = longest;
        }
        const uint32_t due = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due, enet->nextTimeout)) {
            enet->nextTimeout = due;
        }
    }
}

void rk_enet_peer_say_farewell(const rk_enet_peer *peer, rk_farewell farewell) {
    const uint8_t byte = (uint8_t)farewell;
    send_datagram(peer->enet, RK_CHANNEL_FAREWELL, &byte, 1);
    enet_host_flush(peer->enet->host);
}

void rk_enet_peer_reset(rk_enet_peer *peer) {
    enet_peer_reset(peer->enet);
    for (size_t i = 0; i < peer->outbox.count; i++) {
        enet_packet_destroy(peer->outbox.items[i]);
    }
    rk_array_free(&peer->outbox);
    *peer = (rk_enet_peer){.enet = peer->enet};
}
