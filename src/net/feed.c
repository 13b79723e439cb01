#include "net/feed.h"

#include "net/spans.h"

/// A peer that lacks more than this gets it reliably, so that the ledger need not keep it.
#define LONGEST_REPEAT_MS 2000
#define MOST_HEAD_SIZE 48

/// Sticks move all the time, but a press is worth a packet of its own.
static bool is_urgent(const rk_feed *feed) {
    const rk_ledger *ledger = feed->ledger;
    for (rk_turn turn = rk_ledger_seek(ledger, feed->sent_up_to);
         rk_ledger_next_turn(ledger, &turn) && turn.tick < ledger->end;) {
        bool has_press = turn.first_entry < turn.entry_end;
        for (size_t i = turn.first_input; i < turn.input_end; i++) {
            has_press |= feed->rules->actions[ledger->inputs.items[i].action].axis_steps == 0;
        }
        if (has_press) {
            return true;
        }
    }
    return false;
}

bool rk_feed_is_due(rk_feed *feed, uint64_t now_ns) {
    const uint64_t waited = rk_since(now_ns, feed->sent_at_ns);
    if (waited < RK_URGENT_FEED_INTERVAL_NS || (waited < RK_FEED_INTERVAL_NS && !is_urgent(feed))) {
        return false;
    }
    // One that is a little late keeps the beat.
    const bool is_on_the_beat =
        waited >= RK_FEED_INTERVAL_NS && waited < RK_FEED_INTERVAL_NS + RK_URGENT_FEED_INTERVAL_NS;
    feed->sent_at_ns = is_on_the_beat ? feed->sent_at_ns + RK_FEED_INTERVAL_NS : now_ns;
    feed->sent_up_to = feed->ledger->end;
    return true;
}

static const rk_text *span_of(rk_feed *feed, uint64_t first, uint64_t end) {
    if (feed->span.count == 0 || first != feed->span_first || end != feed->span_end) {
        feed->span.count = 0;
        feed->span_first = first;
        feed->span_end = end;
        rk_span_write(&feed->span, feed->rules, feed->ledger, first, end, &feed->scratch);
    }
    return &feed->span;
}

static void send(rk_feed *feed, uint32_t peer, const rk_net_message *head, const rk_text *span) {
    rk_outlet *outlet = feed->outlet;
    rk_net_message_write(&outlet->message, head);
    rk_text_append_bytes(&outlet->message, span->items, span->count);
    outlet->send(outlet->user, peer, &outlet->message, head->tag == RK_SAY_SPAN);
}

void rk_feed_send_reliably(rk_feed *feed, uint32_t peer, uint64_t *from) {
    while (*from < feed->ledger->end) {
        const uint64_t first = *from;
        *from = rk_span_reach(feed->ledger, first);
        send(feed, peer, &(rk_net_message){RK_SAY_SPAN}, span_of(feed, first, *from));
    }
}

void rk_feed_send(rk_feed *feed, uint32_t peer, const rk_net_message *head, uint64_t *from) {
    const uint64_t end = feed->ledger->end;
    if (end - *from > rk_ticks_in_ms(feed->rules, LONGEST_REPEAT_MS) || rk_span_reach(feed->ledger, *from) < end ||
        span_of(feed, *from, end)->count > RK_MAX_LINK_DATAGRAM - MOST_HEAD_SIZE) {
        rk_feed_send_reliably(feed, peer, from);
    }
    send(feed, peer, head, span_of(feed, *from, end));
}

void rk_feed_free(rk_feed *feed) {
    rk_array_free(&feed->span);
    rk_array_free(&feed->scratch);
}
