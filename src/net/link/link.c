#include "net/link/link.h"

#include "base/array.h"
#include "base/check.h"
#include "base/memory.h"
#include "net/link/handshake.h"
#include "net/link/problems.h"
#include "net/link/worsen.h"
#include "net/relay/relayed.h"
#include "net/relay/wire.h"
#include <sodium.h>

/// Handshakes beyond the free places. One more puts an end to the oldest, so idlers cannot keep anyone out.
#define SPARE_HANDSHAKES 16
/// For those that are being told why they cannot stay.
#define SPARE_SLOTS 16
#define MOST_PEERS 4000

_Static_assert(RK_MAX_LINK_DATAGRAM + RK_DATAGRAM_OVERHEAD <= RK_MAX_RELAYED_DATAGRAM,
               "a datagram fits, even through a relay");

typedef enum peer_state {
    SHAKING_HANDS,
    TRUSTED,
    LEAVING,   ///< Closed from above, which has yet to hear the end of it.
    DISMISSED, ///< There is no more news of it.
} peer_state;

typedef struct link_peer {
    uint32_t id;
    peer_state state;
    uint64_t deadline_ns;
    rk_handshake handshake;
    rk_cipher cipher;
} link_peer;

typedef struct secure_link {
    rk_transport transport; ///< First, so that it can find the rest.
    rk_transport *inner;
    bool listens;
    uint32_t most_peers;
    uint64_t timeout_ns;
    rk_credentials credentials;
    /// Oldest first. Each has a block of its own, so that growing leaves no keys behind.
    RK_ARRAY(link_peer *) peers;
    RK_ARRAY(uint8_t) opened, sealed;
    rk_error problem;
} secure_link;

static size_t find_index(const secure_link *self, uint32_t id) {
    size_t at = 0;
    while (at < self->peers.count && self->peers.items[at]->id != id) {
        at++;
    }
    return at;
}

static link_peer *find_peer(const secure_link *self, uint32_t id) {
    const size_t at = find_index(self, id);
    return at < self->peers.count ? self->peers.items[at] : NULL;
}

static uint32_t count_peers(const secure_link *self, peer_state state) {
    uint32_t count = 0;
    for (size_t i = 0; i < self->peers.count; i++) {
        count += self->peers.items[i]->state == state;
    }
    return count;
}

static uint32_t count_places_taken(const secure_link *self) {
    return count_peers(self, TRUSTED) + count_peers(self, LEAVING);
}

static void forget(secure_link *self, size_t at) {
    sodium_memzero(self->peers.items[at], sizeof(link_peer));
    free(self->peers.items[at]);
    rk_array_remove(&self->peers, at, 1);
}

static void say(const secure_link *self, const link_peer *peer, const rk_handshake_message *message) {
    if (message->size > 0) {
        self->inner->send(self->inner, peer->id, message->bytes, message->size, true);
    }
}

/// Closes for `self->problem`. Returns whether that is news: a host has none of those that it never let in.
static bool dismiss(secure_link *self, link_peer *peer, rk_transport_event *event) {
    const bool is_news = !self->listens || peer->state == TRUSTED;
    peer->state = DISMISSED;
    self->inner->close(self->inner, peer->id);
    *event = (rk_transport_event){.news = RK_TRANSPORT_CLOSED, .peer = peer->id, .problem = &self->problem};
    return is_news;
}

static bool give_up_on(secure_link *self, link_peer *peer, rk_transport_event *event) {
    if (self->listens) {
        const rk_handshake_message refusal = rk_handshake_refusal(RK_REFUSAL_TOO_SLOW);
        say(self, peer, &refusal);
    }
    rk_problem_unfinished(&self->problem);
    return dismiss(self, peer, event);
}

static void meet(secure_link *self, uint64_t now_ns, rk_transport_event *event) {
    link_peer *peer = RK_NEW(link_peer, 1);
    peer->id = event->peer;
    peer->deadline_ns = now_ns + self->timeout_ns;
    rk_array_push(&self->peers, peer);
    if (!self->listens) {
        const rk_handshake_message hello = rk_handshake_hello(&peer->handshake);
        say(self, peer, &hello);
    } else if (count_places_taken(self) + count_peers(self, SHAKING_HANDS) > self->most_peers + SPARE_HANDSHAKES) {
        size_t oldest = 0;
        while (self->peers.items[oldest]->state != SHAKING_HANDS) {
            oldest++;
        }
        give_up_on(self, self->peers.items[oldest], event);
    }
}

// Each of these turns the inner transport's news into the link's, and returns whether there is any.

static bool shake_hands(secure_link *self, link_peer *peer, rk_transport_event *event) {
    rk_handshake_turn turn = {.bytes = event->bytes, .size = event->size, .cipher = &peer->cipher};
    const bool has_room = count_places_taken(self) < self->most_peers;
    const rk_handshake_result result =
        self->listens ? rk_handshake_as_host(&peer->handshake, &self->credentials, has_room, &turn)
                      : rk_handshake_as_guest(&peer->handshake, &self->credentials, &turn, &self->problem);
    say(self, peer, &turn.reply);
    if (result == RK_HANDSHAKE_GOES_ON) {
        return false;
    }
    sodium_memzero(&peer->handshake, sizeof peer->handshake);
    if (result == RK_HANDSHAKE_FAILED) {
        return dismiss(self, peer, event);
    }
    peer->state = TRUSTED;
    *event = (rk_transport_event){.news = RK_TRANSPORT_CONNECTED, .peer = peer->id};
    return true;
}

static bool open_message(secure_link *self, link_peer *peer, rk_transport_event *event) {
    const size_t most =
        event->is_reliable ? RK_MAX_LINK_MESSAGE + RK_RELIABLE_OVERHEAD : RK_MAX_LINK_DATAGRAM + RK_DATAGRAM_OVERHEAD;
    if (event->size <= most) {
        rk_array_reserve(&self->opened, event->size + 1);
        if (rk_cipher_open(&peer->cipher, event->bytes, &event->size, event->is_reliable, self->opened.items)) {
            event->bytes = self->opened.items;
            return true;
        }
    }
    // A datagram can be done without. After a gap, the reliable messages would make no sense.
    if (!event->is_reliable) {
        return false;
    }
    rk_problem_garbled(&self->problem);
    return dismiss(self, peer, event);
}

static bool part(secure_link *self, rk_transport_event *event) {
    const size_t at = find_index(self, event->peer);
    if (at == self->peers.count) {
        return !self->listens || event->peer == 0;
    }
    const peer_state state = self->peers.items[at]->state;
    forget(self, at);
    if (state == SHAKING_HANDS && event->problem == NULL) {
        rk_problem_unfinished(&self->problem);
        event->problem = &self->problem;
    }
    return state == SHAKING_HANDS ? !self->listens : state != DISMISSED;
}

static bool translate(secure_link *self, uint64_t now_ns, rk_transport_event *event) {
    if (event->news == RK_TRANSPORT_LISTENING) {
        return true;
    }
    if (event->news == RK_TRANSPORT_CLOSED) {
        return part(self, event);
    }
    if (event->news == RK_TRANSPORT_CONNECTED) {
        meet(self, now_ns, event);
        return false;
    }
    link_peer *peer = find_peer(self, event->peer);
    if (peer != NULL && peer->state == TRUSTED) {
        return open_message(self, peer, event);
    }
    return peer != NULL && peer->state == SHAKING_HANDS && event->is_reliable && shake_hands(self, peer, event);
}

static bool poll_link(rk_transport *transport, uint64_t now_ns, rk_transport_event *event) {
    secure_link *self = (secure_link *)transport;
    // Bounded, so that a flood of what is refused cannot keep the caller here.
    for (int left = 1 << 16; left > 0 && self->inner->poll(self->inner, now_ns, event); left--) {
        if (translate(self, now_ns, event)) {
            return true;
        }
    }
    for (size_t i = 0; i < self->peers.count; i++) {
        link_peer *peer = self->peers.items[i];
        if (peer->state == SHAKING_HANDS && now_ns >= peer->deadline_ns && give_up_on(self, peer, event)) {
            return true;
        }
    }
    return false;
}

static void send_sealed(rk_transport *transport, uint32_t id, const uint8_t *bytes, size_t size, bool is_reliable) {
    RK_ASSERT(size <= (is_reliable ? RK_MAX_LINK_MESSAGE : RK_MAX_LINK_DATAGRAM));
    secure_link *self = (secure_link *)transport;
    link_peer *peer = find_peer(self, id);
    if (peer != NULL && peer->state == TRUSTED) {
        rk_array_reserve(&self->sealed, size + RK_DATAGRAM_OVERHEAD);
        const size_t sealed_size = rk_cipher_seal(&peer->cipher, bytes, size, is_reliable, self->sealed.items);
        self->inner->send(self->inner, id, self->sealed.items, sealed_size, is_reliable);
    }
}

static void wait_for_news(rk_transport *transport, uint64_t most_ns) {
    rk_transport *inner = ((secure_link *)transport)->inner;
    inner->wait(inner, most_ns);
}

static size_t measure_backlog(rk_transport *transport, uint32_t id) {
    rk_transport *inner = ((secure_link *)transport)->inner;
    return inner->backlog(inner, id);
}

static void close_peer(rk_transport *transport, uint32_t id) {
    const secure_link *self = (secure_link *)transport;
    link_peer *peer = find_peer(self, id);
    if (self->listens && (peer == NULL || peer->state != TRUSTED)) {
        return;
    }
    if (peer != NULL && peer->state != DISMISSED) {
        peer->state = LEAVING;
    }
    self->inner->close(self->inner, id);
}

static rk_traffic measure_traffic(rk_transport *transport) {
    rk_transport *inner = ((secure_link *)transport)->inner;
    return inner->traffic(inner);
}

static void destroy_link(rk_transport *transport) {
    secure_link *self = (secure_link *)transport;
    if (self->inner != NULL) {
        self->inner->destroy(self->inner);
    }
    while (self->peers.count > 0) {
        forget(self, self->peers.count - 1);
    }
    rk_credentials_wipe(&self->credentials);
    rk_array_free(&self->peers);
    rk_array_free(&self->opened);
    rk_array_free(&self->sealed);
    free(self);
}

static rk_transport *open_inner(rk_network *network, const rk_link_desc *desc, uint32_t most_peers, rk_error *err) {
    const rk_transport_desc inner_desc = {.address = desc->address != NULL ? desc->address : "",
                                          .listens = desc->listens,
                                          .most_peers = most_peers + SPARE_HANDSHAKES + SPARE_SLOTS,
                                          .timeout_ms =
                                              desc->timeout_ms > 0 ? desc->timeout_ms : RK_DEFAULT_TIMEOUT_MS};
    rk_transport *inner = rk_is_relayed(inner_desc.address) ? rk_relayed_open(network, &inner_desc, err)
                                                            : network->open(network, &inner_desc, err);
    return inner != NULL ? rk_transport_worsen(inner, &desc->conditions, inner_desc.timeout_ms) : NULL;
}

rk_transport *rk_link_open(rk_network *network, const rk_link_desc *desc, rk_error *err) {
    secure_link *self = RK_NEW(secure_link, 1);
    self->transport = (rk_transport){poll_link,  send_sealed,     wait_for_news, measure_backlog,
                                     close_peer, measure_traffic, destroy_link};
    self->listens = desc->listens;
    self->most_peers = desc->most_peers < MOST_PEERS ? desc->most_peers : MOST_PEERS;
    self->timeout_ns = rk_timeout_ns(desc->timeout_ms);
    if (rk_net_conditions_check(&desc->conditions, err) && rk_credentials_make(&self->credentials, desc, err)) {
        self->inner = open_inner(network, desc, self->most_peers, err);
    }
    if (self->inner == NULL) {
        destroy_link(&self->transport);
        return NULL;
    }
    return &self->transport;
}

void rk_link_host_key(const rk_transport *link, char text[RK_KEY_TEXT_SIZE]) {
    RK_ASSERT(link->poll == poll_link);
    rk_key_to_text(((const secure_link *)link)->credentials.host_key, text);
}

void rk_link_ticket(const rk_transport *link, const char *identity, uint8_t ticket[RK_TICKET_SIZE]) {
    RK_ASSERT(link->poll == poll_link);
    crypto_generichash(ticket, RK_TICKET_SIZE, (const uint8_t *)identity, strlen(identity),
                       ((const secure_link *)link)->credentials.host_key, RK_KEY_SIZE);
}
