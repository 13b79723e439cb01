#pragma once
#include "link/rig.h"
#include "net/relay/codes.h"
#include "net/relay/relay.h"
#include "net/relay/wire.h"

// A relay among the machines of a rig, and those who use it.

#define RELAY_ADDRESS "relay"

/// On the simulated network. It is the rig's first node, and can be frozen and stopped as any other.
node *start_relay(rig *r, rk_relay_desc desc);
rk_relay_status relay_status(const rig *r);

/// Opens a transport through a relay, encrypted if the rig's kind is linked. It is not waited for.
node *open_relayed(rig *r, rk_link_desc desc);
/// Each of these two returns once it is in.
node *host_room(rig *r, rk_link_desc desc);
node *join_room(rig *r, node *host, rk_link_desc desc);

/// A connection to the relay over which the test sends frames of its own. Returns once it is connected.
node *connect_bare(rig *r);
/// The same, having said hello with the code of `host`.
node *knock_bare(rig *r, const node *host);
/// Waits for the relay to close a bare connection, and returns the reason that it gave.
rk_close_reason await_close_reason(rig *r, const node *bare);

/// Waits for the node's first close, which must have that code and a cause and a remedy. 0 stands for no problem.
heard await_problem(rig *r, const node *n, uint32_t code);
void send_pattern(const node *n, uint32_t peer, size_t size, bool is_reliable);
void assert_pattern(heard message, size_t size);
