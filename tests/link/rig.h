#pragma once
#include "net/link/link.h"
#include "net/link/problems.h"
#include "support.h"

// Machines that talk, over the simulated network or over loopback, and keep all that they hear.

#define MOST_NODES 64
#define SECOND_NS (1000 * RK_NS_PER_MS)

typedef struct heard {
    rk_transport_news news;
    uint32_t peer;
    uint64_t at_ns;
    const uint8_t *bytes;
    size_t size;
    bool is_reliable;
    const char *text; ///< An address, or a problem's message.
    uint32_t code;
} heard;

typedef struct node {
    rk_network *network;
    rk_transport *transport;
    bool is_frozen;
    RK_ARRAY(heard) log;
} node;

/// Which transport the tests of the contract get.
typedef struct rig_kind {
    bool is_real, is_linked;
    rk_net_conditions conditions; ///< For a link.
} rig_kind;

typedef struct rig {
    rig_kind kind;
    test_space *space;
    rk_simulated_network *simulated;
    rk_network real;
    uint64_t now_ns;
    node nodes[MOST_NODES];
    size_t node_count;
    rk_error err;
} rig;

/// cmocka set-up and tear-down. `*state` starts as a `rig_kind`, or NULL for the bare simulated network.
int rig_create(void **state);
int rig_destroy(void **state);
#define TEST_ON_RIG(test, kind) cmocka_unit_test_prestate_setup_teardown(test, rig_create, rig_destroy, kind)

/// A machine that has no transport yet.
node *rig_add(rig *r);
/// Each returns false, with `r->err`, if it does not open.
bool rig_open_bare(rig *r, node *n, rk_link_desc desc);
bool rig_open_link(rig *r, node *n, rk_link_desc desc);
/// Of the rig's kind.
bool rig_open(rig *r, node *n, rk_link_desc desc);
/// Returns once it listens, on an address of its own.
node *rig_listen(rig *r, rk_link_desc desc);
const char *rig_address(const node *host);
node *rig_call(rig *r, const node *host, rk_link_desc desc);
/// The same, but returns once both are connected.
node *rig_join(rig *r, node *host, rk_link_desc desc);
void rig_stop(node *n);

/// Lets a millisecond pass.
void rig_step(rig *r);
void rig_run(rig *r, uint64_t duration_ms);
/// Runs until the node has had so many of that news, and returns the last. Fails after half a minute.
heard rig_await(rig *r, const node *n, rk_transport_news news, size_t count);
size_t count_heard(const node *n, rk_transport_news news);
void send_text(const node *n, uint32_t peer, const char *text, bool is_reliable);
void send_number(const node *n, uint32_t peer, uint32_t number, bool is_reliable);
uint32_t number_in(const heard *message);
