#include <retick/transport.h>

#include "base/check.h"
#include "base/memory.h"
#include "net/link/lane.h"
#include "net/link/problems.h"

typedef enum parcel_kind { KNOCK, WELCOME, FULL, MESSAGE, PING, GOODBYE, GIVEN_UP } parcel_kind;
typedef enum end_state { OPENING, OPEN, CLOSING, GONE } end_state;

typedef struct station {
    rk_network network; ///< First, so that it can find the rest.
    rk_simulated_network *owner;
    rk_net_conditions conditions;
} station;

/// One side of a connection. The two are made and released together.
typedef struct end {
    struct end *other;
    struct connection *connection;
    const station *machine; ///< NULL on the listener's side, until one is found.
    end_state state;
    uint32_t peer; ///< 0 while its transport has told nobody of it.
    uint64_t heard_ns, ping_ns, closes_ns;
    rk_lane out;
} end;

typedef struct connection {
    end caller, listener;
} connection;

typedef struct endpoint {
    rk_transport transport; ///< First, likewise.
    station *machine;
    char *address;
    bool listens, has_announced;
    uint32_t most_peers, last_peer;
    uint64_t timeout_ns;
    RK_ARRAY(end *) ends;
    size_t turn;
    rk_traffic past_traffic; ///< Of ends that are gone.
    rk_parcel *lent;
    rk_error problem;
} endpoint;

struct rk_simulated_network {
    uint64_t now_ns;
    uint32_t lanes_made;
    RK_ARRAY(station *) machines;
    RK_ARRAY(endpoint *) listeners;
    RK_ARRAY(connection *) connections;
};

static float either(float a, float b) {
    return 1 - (1 - a) * (1 - b);
}

/// A message meets its sender's conditions and then its receiver's.
static rk_net_conditions conditions_from(const end *from) {
    if (from->machine == NULL || from->other->machine == NULL || from->other->state == GONE) {
        return (rk_net_conditions){.loss = 1};
    }
    const rk_net_conditions *a = &from->machine->conditions;
    const rk_net_conditions *b = &from->other->machine->conditions;
    return (rk_net_conditions){.delay_ms = a->delay_ms + b->delay_ms,
                               .jitter_ms = a->jitter_ms + b->jitter_ms,
                               .loss = either(a->loss, b->loss),
                               .duplication = either(a->duplication, b->duplication),
                               .reordering = either(a->reordering, b->reordering),
                               .seed = a->seed * 31 + b->seed};
}

static void post(end *from, parcel_kind kind, const uint8_t *bytes, size_t size, bool is_reliable) {
    const rk_net_conditions conditions = conditions_from(from);
    rk_lane_send(&from->out, &conditions, from->machine->owner->now_ns, (int)kind, bytes, size, is_reliable);
}

static void add_traffic(rk_traffic *total, const end *own) {
    total->bytes_sent += own->out.sender.bytes_sent + own->other->out.receiver.bytes_sent;
    total->bytes_received += own->out.sender.bytes_received + own->other->out.receiver.bytes_received;
}

static void release_connection(rk_simulated_network *network, connection *both) {
    size_t at = 0;
    while (network->connections.items[at] != both) {
        at++;
    }
    rk_array_remove(&network->connections, at, 1);
    rk_lane_free(&both->caller.out);
    rk_lane_free(&both->listener.out);
    free(both);
}

/// The last word is sent only once.
static void leave(endpoint *self, size_t at, parcel_kind last_word) {
    end *own = self->ends.items[at];
    rk_array_remove(&self->ends, at, 1);
    rk_lane_abandon(&own->out);
    post(own, last_word, NULL, 0, true);
    rk_lane_abandon(&own->out);
    add_traffic(&self->past_traffic, own);
    own->state = GONE;
    if (own->other->state == GONE || own->other->machine == NULL) {
        release_connection(self->machine->owner, own->connection);
    }
}

/// Returns whether that is news.
static bool finish(endpoint *self, size_t at, parcel_kind last_word, const rk_error *problem,
                   rk_transport_event *event) {
    const end *own = self->ends.items[at];
    *event = (rk_transport_event){
        .news = RK_TRANSPORT_CLOSED, .peer = own->peer, .problem = own->state == CLOSING ? NULL : problem};
    leave(self, at, last_word);
    return event->peer != 0;
}

static endpoint *find_listener(const rk_simulated_network *network, const char *address) {
    for (size_t i = 0; i < network->listeners.count; i++) {
        if (strcmp(network->listeners.items[i]->address, address) == 0) {
            return network->listeners.items[i];
        }
    }
    return NULL;
}

static void knock(const endpoint *self, end *own) {
    endpoint *listener = find_listener(self->machine->owner, self->address);
    if (listener != NULL) {
        own->other->machine = listener->machine;
        own->other->heard_ns = self->machine->owner->now_ns;
        rk_array_push(&listener->ends, own->other);
        post(own, KNOCK, NULL, 0, true);
    }
}

static void start_closing(const endpoint *self, end *own, parcel_kind last_word) {
    own->state = CLOSING;
    own->closes_ns = self->machine->owner->now_ns + self->timeout_ns;
    post(own, last_word, NULL, 0, true);
}

static bool admit(endpoint *self, end *own) {
    uint32_t peers = 0;
    for (size_t i = 0; i < self->ends.count; i++) {
        peers += self->ends.items[i]->peer != 0;
    }
    if (peers >= self->most_peers) {
        start_closing(self, own, FULL);
        return false;
    }
    own->peer = ++self->last_peer;
    post(own, WELCOME, NULL, 0, true);
    return true;
}

/// These return whether there is news.
static bool take_parcel(endpoint *self, end *own, const rk_parcel *parcel, rk_transport_event *event) {
    if (own->state == OPENING && (parcel->kind == WELCOME || (parcel->kind == KNOCK && admit(self, own)))) {
        own->state = OPEN;
        *event = (rk_transport_event){.news = RK_TRANSPORT_CONNECTED, .peer = own->peer};
        return true;
    }
    if (own->state == OPEN && parcel->kind == MESSAGE) {
        *event = (rk_transport_event){.news = RK_TRANSPORT_MESSAGE,
                                      .peer = own->peer,
                                      .bytes = parcel->bytes,
                                      .size = parcel->size,
                                      .is_reliable = parcel->is_reliable};
        return true;
    }
    return false;
}

static bool poll_end(endpoint *self, size_t at, rk_transport_event *event) {
    end *own = self->ends.items[at];
    const uint64_t now_ns = self->machine->owner->now_ns;
    if (own->state == OPENING && own->other->machine == NULL) {
        knock(self, own);
    }
    for (rk_parcel *parcel; (parcel = rk_lane_receive(&own->other->out, now_ns)) != NULL;) {
        free(self->lent);
        self->lent = parcel;
        own->heard_ns = parcel->arrives_ns > own->heard_ns ? parcel->arrives_ns : own->heard_ns;
        if (parcel->kind == FULL) {
            return finish(self, at, GOODBYE, rk_problem_full(&self->problem), event);
        }
        if (parcel->kind == GIVEN_UP) {
            return finish(self, at, GOODBYE, rk_problem_dropped(&self->problem), event);
        }
        if (parcel->kind == GOODBYE) {
            const bool was_answered = own->state != OPENING;
            return finish(self, at, GOODBYE,
                          was_answered ? NULL : rk_problem_nobody_there(&self->problem, self->address), event);
        }
        if (take_parcel(self, own, parcel, event)) {
            return true;
        }
    }
    if (own->state == CLOSING) {
        const bool is_unheard = own->other->state == GONE || own->other->machine == NULL;
        const bool is_over = own->out.flights.count == 0 || is_unheard || now_ns >= own->closes_ns;
        return is_over && finish(self, at, GOODBYE, NULL, event);
    }
    if (now_ns - own->heard_ns >= self->timeout_ns) {
        const rk_error *problem = own->state == OPENING
                                      ? rk_problem_nobody_there(&self->problem, self->address)
                                      : rk_problem_silence(&self->problem, self->listens, self->timeout_ns);
        return finish(self, at, GIVEN_UP, problem, event);
    }
    if (own->state == OPEN && now_ns >= own->ping_ns) {
        own->ping_ns = now_ns + rk_ping_interval_ns(self->timeout_ns);
        // Stands for a ping and the answer to the other side's.
        post(own, PING, NULL, 0, false);
        post(own, PING, NULL, 0, false);
    }
    return false;
}

static bool poll_endpoint(rk_transport *transport, uint64_t now_ns, rk_transport_event *event) {
    (void)now_ns;
    endpoint *self = (endpoint *)transport;
    if (self->listens && !self->has_announced) {
        self->has_announced = true;
        *event = (rk_transport_event){.news = RK_TRANSPORT_LISTENING, .text = self->address};
        return true;
    }
    // It goes on from the peer that last had news, so that draining many costs one pass and a last look.
    for (size_t left = self->ends.count; left > 0 && self->ends.count > 0; left--) {
        const size_t count = self->ends.count;
        self->turn = self->turn < count ? self->turn : 0;
        if (poll_end(self, self->turn, event)) {
            return true;
        }
        self->turn += self->ends.count == count;
    }
    return false;
}

static end *find_end(const endpoint *self, uint32_t peer) {
    for (size_t i = 0; i < self->ends.count && peer != 0; i++) {
        if (self->ends.items[i]->peer == peer) {
            return self->ends.items[i];
        }
    }
    return NULL;
}

static void send_message(rk_transport *transport, uint32_t peer, const uint8_t *bytes, size_t size, bool is_reliable) {
    RK_ASSERT(size <= RK_MAX_MESSAGE_SIZE);
    end *own = find_end((endpoint *)transport, peer);
    if (own != NULL && own->state == OPEN && (is_reliable || size <= RK_MAX_DATAGRAM_SIZE)) {
        post(own, MESSAGE, bytes, size, is_reliable);
    }
}

static void wait_for_nothing(rk_transport *transport, uint64_t most_ns) {
    (void)transport;
    (void)most_ns;
}

static size_t measure_backlog(rk_transport *transport, uint32_t peer) {
    const end *own = find_end((endpoint *)transport, peer);
    return own != NULL ? own->out.backlog : 0;
}

static void close_peer(rk_transport *transport, uint32_t peer) {
    const endpoint *self = (endpoint *)transport;
    end *own = find_end(self, peer);
    if (own != NULL && own->state != CLOSING) {
        start_closing(self, own, GOODBYE);
    }
}

static rk_traffic measure_traffic(rk_transport *transport) {
    const endpoint *self = (endpoint *)transport;
    rk_traffic total = self->past_traffic;
    for (size_t i = 0; i < self->ends.count; i++) {
        add_traffic(&total, self->ends.items[i]);
    }
    return total;
}

static void destroy_endpoint(rk_transport *transport) {
    endpoint *self = (endpoint *)transport;
    rk_simulated_network *network = self->machine->owner;
    while (self->ends.count > 0) {
        leave(self, self->ends.count - 1, GOODBYE);
    }
    for (size_t i = 0; i < network->listeners.count; i++) {
        if (network->listeners.items[i] == self) {
            rk_array_remove(&network->listeners, i, 1);
        }
    }
    rk_array_free(&self->ends);
    free(self->lent);
    free(self->address);
    free(self);
}

static void call(endpoint *self) {
    rk_simulated_network *network = self->machine->owner;
    connection *both = RK_NEW(connection, 1);
    both->caller = (end){
        .other = &both->listener, .connection = both, .machine = self->machine, .peer = 1, .heard_ns = network->now_ns};
    both->listener = (end){.other = &both->caller, .connection = both};
    both->caller.out.number = network->lanes_made++;
    both->listener.out.number = network->lanes_made++;
    rk_array_push(&network->connections, both);
    rk_array_push(&self->ends, &both->caller);
    knock(self, &both->caller);
}

static rk_transport *open_endpoint(rk_network *way, const rk_transport_desc *desc, rk_error *err) {
    station *own = (station *)way;
    const char *address = desc->address != NULL ? desc->address : "";
    if (desc->listens && find_listener(own->owner, address) != NULL) {
        rk_fail(err, RK_CODE_CANNOT_LISTEN, (rk_place){0}, "%s is in use; stop what is using it, or choose another",
                address);
        return NULL;
    }
    endpoint *self = RK_NEW(endpoint, 1);
    self->transport = (rk_transport){poll_endpoint, send_message,    wait_for_nothing, measure_backlog,
                                     close_peer,    measure_traffic, destroy_endpoint};
    self->machine = own;
    self->address = rk_copy_string(address);
    self->listens = desc->listens;
    self->most_peers = desc->most_peers;
    self->timeout_ns = rk_timeout_ns(desc->timeout_ms);
    if (desc->listens) {
        rk_array_push(&own->owner->listeners, self);
    } else {
        call(self);
    }
    return &self->transport;
}

rk_simulated_network *rk_simulated_network_create(void) {
    return RK_NEW(rk_simulated_network, 1);
}

void rk_simulated_network_destroy(rk_simulated_network *network) {
    if (network == NULL) {
        return;
    }
    RK_ASSERT(network->listeners.count == 0 && network->connections.count == 0);
    for (size_t i = 0; i < network->machines.count; i++) {
        free(network->machines.items[i]);
    }
    rk_array_free(&network->machines);
    rk_array_free(&network->listeners);
    rk_array_free(&network->connections);
    free(network);
}

static void advance(end *from, uint64_t now_ns) {
    if (from->out.flights.count > 0) {
        const rk_net_conditions conditions = conditions_from(from);
        rk_lane_advance(&from->out, &conditions, now_ns);
    }
}

void rk_simulated_network_set_time(rk_simulated_network *network, uint64_t now_ns) {
    RK_ASSERT(now_ns >= network->now_ns);
    network->now_ns = now_ns;
    for (size_t i = 0; i < network->connections.count; i++) {
        advance(&network->connections.items[i]->caller, now_ns);
        advance(&network->connections.items[i]->listener, now_ns);
    }
}

rk_network *rk_simulated_network_add_machine(rk_simulated_network *network) {
    station *added = RK_NEW(station, 1);
    *added = (station){.network = {.open = open_endpoint, .is_simulated = true}, .owner = network};
    rk_array_push(&network->machines, added);
    return &added->network;
}

void rk_simulated_network_set_conditions(rk_network *machine, rk_net_conditions conditions) {
    RK_ASSERT(machine->open == open_endpoint);
    ((station *)machine)->conditions = conditions;
}
