#include "backends/enet/address.h"
#include "backends/enet/peer.h"
#include "backends/enet/vetting.h"
#include "base/memory.h"
#include "net/link/backend.h"
#include "net/link/problems.h"

#define IP_AND_UDP 28
/// ENet ignores a caller when it has no slot, so these are kept to say that it is full.
#define SPARE_SLOTS 8
/// With so many peers, the packets that come between two polls can overflow the usual buffer.
#define MANY_SLOTS 32
#define BUSY_RECEIVE_BUFFER (4 << 20)
/// A sleep is cut to these, since ENet pings and sends again only when it is called.
#define LONGEST_BUSY_SLEEP_NS (5 * RK_NS_PER_MS)
#define LONGEST_SLEEP_NS (50 * RK_NS_PER_MS)
/// For the answer to a disconnection, which is not repeated if it is lost.
#define LONGEST_PARTING_NS (2000 * RK_NS_PER_MS)

typedef struct udp_transport {
    rk_transport transport; ///< First, so that it can find the rest.
    ENetHost *host;
    rk_enet_peer *peers; ///< One for each of the host's.
    char *address;
    rk_lookup *lookup; ///< Until it has an answer.
    bool listens, has_polled, must_announce;
    uint32_t most_peers, last_id;
    uint64_t timeout_ns, now_ns, started_ns;
    rk_traffic traffic;
    ENetPacket *lent;
    char announced[RK_UDP_ADDRESS_SIZE];
    rk_error problem;
} udp_transport;

/// Sees each packet before ENet does. 1 drops it.
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    if (!rk_enet_packet_is_sound(host->receivedData, host->receivedDataLength)) {
        return 1;
    }
    const size_t slot = rk_enet_packet_slot(host->receivedData);
    if (slot < host->peerCount && host->peers[slot].address.host == host->receivedAddress.host &&
        host->peers[slot].address.port == host->receivedAddress.port) {
        ((rk_enet_peer *)host->peers[slot].data)->was_heard = true;
    }
    return 0;
}

static bool start(udp_transport *self, ENetAddress address, rk_error *err) {
    if (!self->listens) {
        return enet_host_connect(self->host, &address, RK_CHANNEL_COUNT, 0) != NULL ||
               rk_fail(err, RK_CODE_NO_NETWORK, (rk_place){0}, "there is no memory to connect; close other programs");
    }
    if (enet_socket_bind(self->host->socket, &address) != 0 ||
        enet_socket_get_address(self->host->socket, &address) != 0) {
        const rk_udp_failure failure = rk_udp_last_failure();
        const char *cause = failure.is_port_taken ? "its port is in use; stop what is using it, or choose another"
                            : failure.is_foreign_address
                                ? "it is not this machine's; use 0.0.0.0 for all of its addresses"
                                : "the system does not allow it; choose a port above 1023";
        return rk_fail(err, RK_CODE_CANNOT_LISTEN, (rk_place){0}, "cannot listen on %s, as %s", self->address, cause);
    }
    rk_describe_listener(address, self->announced);
    self->must_announce = true;
    return true;
}

/// Starts once the address is known. Returns false if that has failed.
static bool follow_lookup(udp_transport *self, rk_error *err) {
    ENetAddress address;
    const rk_lookup_state state = rk_lookup_check(self->lookup, &address, err);
    if (state == RK_LOOKUP_BUSY && self->now_ns - self->started_ns < self->timeout_ns) {
        return true;
    }
    rk_lookup_release(self->lookup);
    self->lookup = NULL;
    if (state == RK_LOOKUP_BUSY) {
        rk_fail(err, RK_CODE_NO_SUCH_HOST, (rk_place){0}, "looking up %s took too long; check your connection",
                self->address);
    }
    return state == RK_LOOKUP_FOUND && start(self, address, err);
}

// Those that take an event return whether there is news.

static bool finish(rk_enet_peer *peer, const rk_error *problem, rk_transport_event *event) {
    *event = (rk_transport_event){
        .news = RK_TRANSPORT_CLOSED, .peer = peer->id, .problem = peer->is_closing ? NULL : problem};
    rk_enet_peer_reset(peer);
    return event->peer != 0;
}

static bool hear_farewell(udp_transport *self, rk_enet_peer *peer, uint32_t farewell, rk_transport_event *event) {
    if (farewell == RK_FAREWELL_FULL) {
        return finish(peer, rk_problem_full(&self->problem), event);
    }
    if (!peer->has_connected) {
        return finish(peer, rk_problem_nobody_there(&self->problem, self->address), event);
    }
    return finish(peer, farewell == RK_FAREWELL_GAVE_UP ? rk_problem_dropped(&self->problem) : NULL, event);
}

static bool admit(udp_transport *self, rk_enet_peer *peer, rk_transport_event *event) {
    rk_enet_peer_start(peer, self->now_ns);
    uint32_t others = 0;
    for (size_t i = 0; i < self->host->peerCount; i++) {
        others += self->peers[i].id != 0;
    }
    if (self->listens && others >= self->most_peers) {
        peer->is_closing = true;
        peer->closes_ns = self->now_ns + LONGEST_PARTING_NS;
        enet_peer_disconnect(peer->enet, RK_FAREWELL_FULL);
        return false;
    }
    rk_enet_peer_connected(peer, self->timeout_ns);
    peer->id = self->listens ? ++self->last_id : peer->id;
    *event = (rk_transport_event){.news = RK_TRANSPORT_CONNECTED, .peer = peer->id};
    return !peer->is_closing;
}

static bool translate(udp_transport *self, const ENetEvent *raw, rk_transport_event *event) {
    rk_enet_peer *peer = raw->peer->data;
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        return admit(self, peer, event);
    }
    if (raw->type == ENET_EVENT_TYPE_DISCONNECT) {
        return hear_farewell(self, peer, raw->data, event);
    }
    enet_packet_destroy(self->lent);
    self->lent = raw->packet;
    if (raw->channelID == RK_CHANNEL_FAREWELL) {
        return raw->packet->dataLength == 1 && hear_farewell(self, peer, raw->packet->data[0], event);
    }
    const bool is_reliable = (raw->packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0;
    *event = (rk_transport_event){.news = RK_TRANSPORT_MESSAGE,
                                  .peer = peer->id,
                                  .bytes = raw->packet->data,
                                  .size = raw->packet->dataLength,
                                  .is_reliable = is_reliable};
    return !peer->is_closing && raw->channelID == (is_reliable ? RK_CHANNEL_RELIABLE : RK_CHANNEL_DATAGRAMS) &&
           (is_reliable || event->size <= RK_MAX_DATAGRAM_SIZE);
}

static bool tend(udp_transport *self, rk_enet_peer *peer, rk_transport_event *event) {
    if (peer->enet->state == ENET_PEER_STATE_DISCONNECTED) {
        // ENet drops a half-open one without a word.
        return peer->is_in_use && finish(peer, NULL, event);
    }
    if (!peer->is_in_use) {
        rk_enet_peer_start(peer, self->now_ns);
    }
    if (peer->was_heard && peer->has_connected) {
        peer->heard_ns = self->now_ns;
    }
    peer->was_heard = false;
    rk_enet_peer_feed(peer);
    rk_enet_peer_hasten(peer);
    if (peer->enet->state == ENET_PEER_STATE_DISCONNECTING && peer->closes_ns > self->now_ns + LONGEST_PARTING_NS) {
        peer->closes_ns = self->now_ns + LONGEST_PARTING_NS;
    }
    if (peer->is_closing ? self->now_ns < peer->closes_ns : self->now_ns - peer->heard_ns < self->timeout_ns) {
        return false;
    }
    rk_enet_peer_say_farewell(peer, peer->is_closing ? RK_FAREWELL_LEFT : RK_FAREWELL_GAVE_UP);
    return finish(peer,
                  peer->has_connected ? rk_problem_silence(&self->problem, self->listens, self->timeout_ns)
                                      : rk_problem_nobody_there(&self->problem, self->address),
                  event);
}

static rk_traffic measure_traffic(rk_transport *transport) {
    udp_transport *self = (udp_transport *)transport;
    ENetHost *host = self->host;
    // ENet's own counts have only 32 bits.
    self->traffic.bytes_sent += host->totalSentData + (uint64_t)host->totalSentPackets * IP_AND_UDP;
    self->traffic.bytes_received += host->totalReceivedData + (uint64_t)host->totalReceivedPackets * IP_AND_UDP;
    host->totalSentData = host->totalSentPackets = host->totalReceivedData = host->totalReceivedPackets = 0;
    return self->traffic;
}

static bool poll_transport(rk_transport *transport, uint64_t now_ns, rk_transport_event *event) {
    udp_transport *self = (udp_transport *)transport;
    self->now_ns = now_ns > self->now_ns ? now_ns : self->now_ns;
    self->started_ns = self->has_polled ? self->started_ns : now_ns;
    self->has_polled = true;
    if (self->lookup != NULL && !follow_lookup(self, &self->problem)) {
        return finish(&self->peers[0], &self->problem, event) || self->listens;
    }
    if (self->must_announce) {
        self->must_announce = false;
        *event = (rk_transport_event){.news = RK_TRANSPORT_LISTENING, .text = self->announced};
        return true;
    }
    if (self->lookup != NULL) {
        return false;
    }
    measure_traffic(transport);
    // A failure is only a packet lost: one too large to receive, or one sent while the cable is out.
    for (size_t left = 1024; left > 0; left--) {
        ENetEvent raw;
        const int result = enet_host_service(self->host, &raw, 0);
        if (result == 0) {
            break;
        }
        if (result > 0 && translate(self, &raw, event)) {
            return true;
        }
    }
    for (size_t i = 0; i < self->host->peerCount; i++) {
        if (tend(self, &self->peers[i], event)) {
            return true;
        }
    }
    return false;
}

static rk_enet_peer *find_peer(const udp_transport *self, uint32_t id) {
    for (size_t i = 0; i < self->host->peerCount && id != 0; i++) {
        if (self->peers[i].id == id) {
            return &self->peers[i];
        }
    }
    return NULL;
}

static void send_message(rk_transport *transport, uint32_t id, const uint8_t *bytes, size_t size, bool is_reliable) {
    rk_enet_peer *peer = find_peer((udp_transport *)transport, id);
    if (peer != NULL && peer->has_connected && !peer->is_closing) {
        rk_enet_peer_send(peer, bytes, size, is_reliable);
    }
}

static void wait_for_news(rk_transport *transport, uint64_t most_ns) {
    const udp_transport *self = (udp_transport *)transport;
    enet_host_flush(self->host);
    if (most_ns == 0 || self->must_announce || !enet_list_empty(&self->host->dispatchQueue)) {
        return;
    }
    bool is_busy = self->lookup != NULL;
    for (size_t i = 0; i < self->host->peerCount; i++) {
        is_busy = is_busy || !enet_list_empty(&self->host->peers[i].sentReliableCommands);
    }
    const uint64_t longest_ns = is_busy ? LONGEST_BUSY_SLEEP_NS : LONGEST_SLEEP_NS;
    // ENet's own wait counts in whole milliseconds, and a tick can be two.
    rk_udp_wait((intptr_t)self->host->socket, most_ns < longest_ns ? most_ns : longest_ns);
}

static size_t measure_backlog(rk_transport *transport, uint32_t id) {
    const rk_enet_peer *peer = find_peer((udp_transport *)transport, id);
    return peer != NULL ? peer->backlog : 0;
}

static void close_peer(rk_transport *transport, uint32_t id) {
    udp_transport *self = (udp_transport *)transport;
    rk_enet_peer *peer = find_peer(self, id);
    if (peer == NULL || peer->is_closing) {
        return;
    }
    rk_lookup_release(self->lookup);
    self->lookup = NULL;
    peer->is_in_use = true;
    peer->is_closing = true;
    peer->closes_ns = peer->has_connected ? self->now_ns + self->timeout_ns : 0;
}

static void destroy_transport(rk_transport *transport) {
    udp_transport *self = (udp_transport *)transport;
    for (size_t i = 0; i < self->host->peerCount; i++) {
        if (self->peers[i].has_connected) {
            rk_enet_peer_say_farewell(&self->peers[i], RK_FAREWELL_LEFT);
        }
        rk_enet_peer_reset(&self->peers[i]);
    }
    enet_packet_destroy(self->lent);
    enet_host_destroy(self->host);
    enet_deinitialize();
    rk_lookup_release(self->lookup);
    free(self->peers);
    free(self->address);
    free(self);
}

static ENetHost *create_host(const rk_transport_desc *desc, rk_error *err) {
    const size_t wanted = desc->listens ? (size_t)desc->most_peers + SPARE_SLOTS : 1;
    const size_t slots = wanted < ENET_PROTOCOL_MAXIMUM_PEER_ID ? wanted : ENET_PROTOCOL_MAXIMUM_PEER_ID;
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(NULL, slots, RK_CHANNEL_COUNT, 0, 0) : NULL;
    if (host == NULL) {
        rk_fail(err, RK_CODE_NO_NETWORK, (rk_place){0},
                "the system gives no socket (%s); close other programs, and check that this one may use the network",
                rk_udp_last_failure().words);
        return NULL;
    }
    // Or a compiler that the game starts would keep its port.
    rk_udp_keep_from_children((intptr_t)host->socket);
    if (slots >= MANY_SLOTS) {
        enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, BUSY_RECEIVE_BUFFER);
    }
    host->maximumPacketSize = RK_MAX_MESSAGE_SIZE;
    host->maximumWaitingData = RK_MOST_BYTES_WAITING;
    host->intercept = intercept;
    // 0 refuses every caller.
    host->duplicatePeers = desc->listens ? slots : 0;
    return host;
}

static rk_transport *open_transport(const rk_transport_desc *desc, rk_error *err) {
    const char *address = desc->address != NULL ? desc->address : "";
    rk_lookup *lookup = rk_lookup_start(address, desc->listens, err);
    ENetHost *host = lookup != NULL ? create_host(desc, err) : NULL;
    if (host == NULL) {
        rk_lookup_release(lookup);
        return NULL;
    }
    udp_transport *self = RK_NEW(udp_transport, 1);
    *self = (udp_transport){.transport = {poll_transport, send_message, wait_for_news, measure_backlog, close_peer,
                                          measure_traffic, destroy_transport},
                            .host = host,
                            .peers = RK_NEW(rk_enet_peer, host->peerCount),
                            .address = rk_copy_string(address),
                            .lookup = lookup,
                            .listens = desc->listens,
                            .most_peers = desc->most_peers,
                            .timeout_ns = rk_timeout_ns(desc->timeout_ms)};
    for (size_t i = 0; i < host->peerCount; i++) {
        self->peers[i].enet = &host->peers[i];
        host->peers[i].data = &self->peers[i];
    }
    self->peers[0].id = desc->listens ? 0 : 1;
    if (rk_lookup_is_of_numbers(lookup) && !follow_lookup(self, err)) {
        destroy_transport(&self->transport);
        return NULL;
    }
    return &self->transport;
}

RK_API const rk_network_backend rk_network_backend_table = {RK_NETWORK_BACKEND_FORMAT, open_transport};
