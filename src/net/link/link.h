#pragma once
#include <retick/transport.h>

// The transport that a match runs on: the network's own, through a relay or not, made worse if asked, and encrypted.

/// What is left of the transport's limits for a match's messages.
#define RK_MAX_LINK_DATAGRAM 1240
#define RK_MAX_LINK_MESSAGE (RK_MAX_MESSAGE_SIZE - 256)

/// A host's public key as people pass it on, with its terminator.
#define RK_KEY_TEXT_SIZE 65
#define RK_TICKET_SIZE 16

/// Nothing of it is kept. NULL and "" both mean not given.
typedef struct rk_link_desc {
    /// HOST:PORT. Through a relay, `@HOST:PORT` listens and `CODE@HOST:PORT` connects.
    const char *address;
    bool listens;
    uint32_t most_peers, timeout_ms;
    const char *password;
    const char *key_file;   ///< For one that listens: its secret key, made if it is missing. Without, it has a new one.
    const char *pinned_key; ///< For one that connects: the public key that the host must have.
    rk_net_conditions conditions;
} rk_link_desc;

/// A peer is RK_TRANSPORT_CONNECTED once it has proved itself, and one that listens hears nothing of those that do not.
/// No message is then forged, changed or doubled. For a password, this and the first polls may each take some time.
rk_transport *rk_link_open(rk_network *network, const rk_link_desc *desc, rk_error *err);
/// The host's public key. One that connects has it once connected.
void rk_link_host_key(const rk_transport *link, char text[RK_KEY_TEXT_SIZE]);
/// Once connected: what proves to this host, and to no other, that a machine is the one that had `identity` before.
void rk_link_ticket(const rk_transport *link, const char *identity, uint8_t ticket[RK_TICKET_SIZE]);
