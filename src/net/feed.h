#pragma once
#include "net/ledger.h"
#include "net/messages.h"

// Sends a ledger to a peer. Each datagram has all that the peer has not acknowledged, so none needs sending again. What
// outgrows a datagram goes reliably, once, and the datagrams then start after it.

/// Datagrams go at the first of these intervals, or as soon as the second allows if something is urgent.
#define RK_FEED_INTERVAL_NS (RK_SECOND_NS / 64)
#define RK_URGENT_FEED_INTERVAL_NS (RK_SECOND_NS / 128)

/// One ledger on its way out, to any number of peers.
typedef struct rk_feed {
    const rk_rules *rules;
    const rk_ledger *ledger;
    rk_outlet *outlet;
    uint64_t sent_at_ns, sent_up_to;
    /// The span that was written last. Peers often need the same.
    rk_text span;
    uint64_t span_first, span_end;
    rk_input_log scratch;
} rk_feed;

/// Whether it is time for datagrams. If so, they count as sent.
bool rk_feed_is_due(rk_feed *feed, uint64_t now_ns);
/// Sends `head` and the ticks from `*from` on. `*from` goes up by what is sent reliably.
void rk_feed_send(rk_feed *feed, uint32_t peer, const rk_net_message *head, uint64_t *from);
/// Sends the ticks from `*from` on reliably.
void rk_feed_send_reliably(rk_feed *feed, uint32_t peer, uint64_t *from);
void rk_feed_free(rk_feed *feed);
