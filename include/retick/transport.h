#pragma once
#include <retick/error.h>

// What carries an online game's messages. The engine's own is UDP, through ENet. A plugin can replace the service
// `rk_network` with another, such as a shop's relay. The engine encrypts above this, so a transport need not.

/// The most bytes in a message that need not arrive, and in one that must.
#define RK_MAX_DATAGRAM_SIZE 1300
#define RK_MAX_MESSAGE_SIZE (1024 * 1024)

typedef enum rk_transport_news {
    RK_TRANSPORT_LISTENING, ///< Once, first of all. `text` is the address that others can connect to.
    RK_TRANSPORT_CONNECTED,
    RK_TRANSPORT_MESSAGE,
    /// The last news of a peer, also if it never connected. For peer 0, the whole transport has failed.
    RK_TRANSPORT_CLOSED,
} rk_transport_news;

/// Its pointers last until the next `poll`.
typedef struct rk_transport_event {
    rk_transport_news news;
    uint32_t peer; ///< From 1, and never used again. To one that connects, the listener is 1.
    const uint8_t *bytes;
    size_t size;
    bool is_reliable;
    const char *text;
    const rk_error *problem; ///< Why it closed, for the player to read. NULL if the other side simply left.
} rk_transport_event;

typedef struct rk_traffic {
    uint64_t bytes_sent, bytes_received; ///< So far, for all peers, with every header down to IP's.
} rk_traffic;

/// One thread at a time uses it. A peer that is unknown or closed is ignored.
typedef struct rk_transport rk_transport;
struct rk_transport {
    /// Does what is due and gives the next news, without waiting. Returns false if there is none.
    bool (*poll)(rk_transport *self, uint64_t now_ns, rk_transport_event *event);
    /// Reliable messages arrive once each and in order. The others may be lost, doubled or overtaken, and never wait
    /// for a reliable one.
    void (*send)(rk_transport *self, uint32_t peer, const uint8_t *bytes, size_t size, bool is_reliable);
    /// Puts what has been sent on the wire, and then sleeps until there may be news, for `most_ns` at most.
    void (*wait)(rk_transport *self, uint64_t most_ns);
    /// How many bytes of reliable messages the peer is not yet known to have.
    size_t (*backlog)(rk_transport *self, uint32_t peer);
    /// Closes once the backlog has gone, or has had its time. RK_TRANSPORT_CLOSED follows, and no other news of it.
    void (*close)(rk_transport *self, uint32_t peer);
    rk_traffic (*traffic)(rk_transport *self);
    /// Tells the peers that are left, if it can do so without waiting.
    void (*destroy)(rk_transport *self);
};

typedef struct rk_transport_desc {
    const char *address; ///< HOST:PORT, for the engine's own. It is not kept.
    bool listens;
    uint32_t most_peers; ///< For one that listens.
    uint32_t timeout_ms; ///< A peer that has been silent for so long is closed, and not sooner.
} rk_transport_desc;

typedef struct rk_network rk_network;
struct rk_network {
    /// Must not wait for the network, even to look up a name: a later failure is news.
    rk_transport *(*open)(rk_network *self, const rk_transport_desc *desc, rk_error *err);
    /// Has a game use its transport inside frames and by their clock, rather than on a thread of its own.
    bool is_simulated;
};

/// What a bad connection does, each way. The same seed does the same to the same messages.
typedef struct rk_net_conditions {
    float delay_ms;
    float jitter_ms; ///< Up to so much more, evenly.
    /// Chances from 0 to 1. A reliable message is not lost, but comes as late as sending it again would make it.
    float loss, duplication, reordering;
    uint64_t seed;
} rk_net_conditions;

/// A network inside one process, for tests. Use it and all its transports from one thread. Any text is an address.
typedef struct rk_simulated_network rk_simulated_network;

RK_API rk_simulated_network *rk_simulated_network_create(void);
/// After all its transports.
RK_API void rk_simulated_network_destroy(rk_simulated_network *network);
/// Its time, by which messages travel and peers time out. Each machine's own clock may say something else.
RK_API void rk_simulated_network_set_time(rk_simulated_network *network, uint64_t now_ns);
/// Adds a machine, and returns its way onto the network, which lasts as long as that.
RK_API rk_network *rk_simulated_network_add_machine(rk_simulated_network *network);
/// For all that a machine sends and receives from now on. A `loss` of 1 is an outage.
RK_API void rk_simulated_network_set_conditions(rk_network *machine, rk_net_conditions conditions);
