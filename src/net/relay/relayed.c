#include "net/relay/relayed.h"

#include "base/check.h"
#include "base/memory.h"
#include "net/link/problems.h"
#include "net/relay/codes.h"
#include "net/relay/conduit.h"
#include "net/relay/problems.h"

enum {
    RELAY = 1, // The one peer of the connection.
    MOST_BACKLOG = 16 * 1024 * 1024,
    // All conduits share the connection. Once it has this much waiting, each may have only a few pieces under way, so
    // that a line of chat does not queue behind everyone's snapshots.
    BUSY_BACKLOG = 64 * 1024,
    BUSY_WINDOW = 4,
};
#define HEARTBEAT_NS (100 * RK_NS_PER_MS)
// A knock may wait its turn behind wrong guesses, which a short timeout does not allow for.
#define LEAST_ANSWER_NS (10000 * RK_NS_PER_MS)

typedef struct far_end {
    uint32_t peer;
    rk_conduit conduit;
    bool is_closing;
    uint64_t closes_by_ns;
    rk_close_reason reason;
} far_end;

// A joiner that is closed before it is in is ABANDONED until it has had the news of that.
typedef enum stage { CONNECTING, GREETING, OPEN, ABANDONED, ENDED } stage;

typedef struct relayed {
    rk_transport base;
    rk_transport *connection;
    char *relay_address;
    rk_frame hello;
    bool is_host;
    stage stage;
    uint64_t now_ns, answer_due_ns, heartbeat_due_ns;
    RK_ARRAY(far_end) ends;
    uint32_t last_peer;
    uint32_t reading; // The peer whose last piece may hold more messages.
    rk_text own_address;
    rk_error problem;
} relayed;

static far_end *find_end(relayed *self, uint32_t peer) {
    for (size_t i = 0; i < self->ends.count && self->stage == OPEN; i++) {
        if (self->ends.items[i].peer == peer) {
            return &self->ends.items[i];
        }
    }
    return NULL;
}

static void send_frame(relayed *self, const rk_frame *frame) {
    rk_frame_send(self->connection, RELAY, frame);
    // A reliable frame may be held up by a loss, and so is no sign of life.
    if (frame->kind == RK_FRAME_DATAGRAM || frame->kind == RK_FRAME_HEARTBEAT) {
        self->heartbeat_due_ns = self->now_ns + HEARTBEAT_NS;
    }
}

static void send_pieces(relayed *self) {
    for (bool has_sent = true; has_sent;) {
        has_sent = false;
        const bool is_busy = self->connection->backlog(self->connection, RELAY) >= BUSY_BACKLOG;
        for (size_t i = 0; i < self->ends.count; i++) {
            far_end *end = &self->ends.items[i];
            rk_frame piece;
            if (rk_conduit_next_piece(&end->conduit, is_busy ? BUSY_WINDOW : RK_PIECE_WINDOW, &piece)) {
                piece.peer = end->peer;
                send_frame(self, &piece);
                has_sent = true;
            }
        }
    }
}

static void send_receipt(relayed *self, far_end *end) {
    if (end->conduit.receipts_owed > 0) {
        send_frame(self, &(rk_frame){RK_FRAME_RECEIPT, end->peer, .pieces = end->conduit.receipts_owed});
        end->conduit.receipts_owed = 0;
    }
}

static void close_now(far_end *end, rk_close_reason reason) {
    end->is_closing = true;
    end->closes_by_ns = 0;
    end->reason = reason;
}

// Each function that takes an `event` returns whether it has filled it with news.

static bool end_everything(relayed *self, const rk_error *problem, rk_transport_event *event) {
    self->stage = ENDED;
    self->connection->close(self->connection, RELAY);
    *event = (rk_transport_event){RK_TRANSPORT_CLOSED, self->is_host ? 0 : RK_HOST_PEER, .problem = problem};
    return true;
}

static const rk_error *explain(relayed *self, rk_close_reason reason) {
    if (reason == RK_CLOSE_LEFT) {
        return NULL;
    }
    rk_explain_close(&self->problem, self->relay_address, reason, self->is_host);
    return &self->problem;
}

static bool give_up_on_relay(relayed *self, rk_transport_event *event) {
    return end_everything(self, explain(self, RK_CLOSE_MISUNDERSTOOD), event);
}

static bool remove_end(relayed *self, far_end *end, rk_close_reason reason, rk_transport_event *event) {
    if (!self->is_host) {
        return end_everything(self, explain(self, reason), event);
    }
    *event = (rk_transport_event){RK_TRANSPORT_CLOSED, end->peer, .problem = explain(self, reason)};
    rk_conduit_free(&end->conduit);
    const size_t index = (size_t)(end - self->ends.items);
    rk_array_remove(&self->ends, index, 1);
    return true;
}

static bool take_room(relayed *self, const rk_frame *frame, rk_transport_event *event) {
    if (!self->is_host || self->stage != GREETING) {
        return give_up_on_relay(self, event);
    }
    char code[RK_JOIN_CODE_LENGTH + 1];
    rk_join_code_format(frame->code, code);
    rk_text_printf(&self->own_address, "%s@%s", code, self->relay_address);
    self->stage = OPEN;
    *event = (rk_transport_event){RK_TRANSPORT_LISTENING, .text = self->own_address.items};
    return true;
}

static bool take_joined(relayed *self, const rk_frame *frame, rk_transport_event *event) {
    const bool is_expected = self->is_host ? self->stage == OPEN && frame->peer > self->last_peer &&
                                                 self->ends.count < self->hello.most_joiners
                                           : self->stage == GREETING && frame->peer == RK_HOST_PEER;
    if (!is_expected) {
        return give_up_on_relay(self, event);
    }
    self->stage = OPEN;
    self->last_peer = frame->peer;
    rk_array_push(&self->ends, (far_end){.peer = frame->peer});
    *event = (rk_transport_event){RK_TRANSPORT_CONNECTED, .peer = frame->peer};
    return true;
}

static bool take_from_end(relayed *self, far_end *end, const rk_frame *frame, rk_transport_event *event) {
    switch (frame->kind) {
    case RK_FRAME_CLOSE:
        return remove_end(self, end, end->is_closing ? end->reason : frame->reason, event);
    case RK_FRAME_RECEIPT:
        return !rk_conduit_take_receipt(&end->conduit, frame->pieces) && give_up_on_relay(self, event);
    case RK_FRAME_PIECE:
        // One that is closing still gives receipts, as the far end may be waiting for them to close too.
        if (end->is_closing) {
            end->conduit.receipts_owed++;
        } else {
            rk_conduit_take_piece(&end->conduit, frame);
            self->reading = end->peer;
        }
        if (end->conduit.receipts_owed >= RK_PIECE_WINDOW / 4) {
            send_receipt(self, end);
        }
        return false;
    case RK_FRAME_DATAGRAM:
        *event = (rk_transport_event){RK_TRANSPORT_MESSAGE, end->peer, .bytes = frame->bytes, .size = frame->size};
        return !end->is_closing;
    default:
        return give_up_on_relay(self, event);
    }
}

static bool take_message(relayed *self, const rk_transport_event *message, rk_transport_event *event) {
    rk_frame frame;
    if (!rk_frame_read(message, &frame)) {
        return give_up_on_relay(self, event);
    }
    if (frame.kind == RK_FRAME_ROOM) {
        return take_room(self, &frame, event);
    }
    if (frame.kind == RK_FRAME_JOINED) {
        return take_joined(self, &frame, event);
    }
    if (frame.kind == RK_FRAME_CLOSE && frame.peer == 0) {
        return frame.reason == RK_CLOSE_LEFT ? give_up_on_relay(self, event)
                                             : end_everything(self, explain(self, frame.reason), event);
    }
    // A datagram can overtake the news of its sender, and anything can cross a close.
    far_end *end = find_end(self, frame.peer);
    return end != NULL && take_from_end(self, end, &frame, event);
}

static bool take_loss(relayed *self, const rk_error *cause, rk_transport_event *event) {
    if (self->stage == CONNECTING) {
        rk_explain_absent_relay(&self->problem, self->relay_address, cause);
    } else if (self->stage == GREETING && cause == NULL) {
        return give_up_on_relay(self, event);
    } else {
        rk_explain_lost_relay(&self->problem, self->relay_address);
    }
    return end_everything(self, &self->problem, event);
}

static bool take_news(relayed *self, const rk_transport_event *news, rk_transport_event *event) {
    if (news->news == RK_TRANSPORT_CONNECTED) {
        const uint64_t timeout_ns = self->hello.timeout_ms * RK_NS_PER_MS;
        self->stage = GREETING;
        self->answer_due_ns = self->now_ns + (timeout_ns > LEAST_ANSWER_NS ? timeout_ns : LEAST_ANSWER_NS);
        send_frame(self, &self->hello);
        return false;
    }
    if (news->news == RK_TRANSPORT_CLOSED) {
        return take_loss(self, news->problem, event);
    }
    return news->news == RK_TRANSPORT_MESSAGE && take_message(self, news, event);
}

static bool read_message(relayed *self, rk_transport_event *event) {
    far_end *end = self->reading != 0 ? find_end(self, self->reading) : NULL;
    if (end != NULL && !end->is_closing) {
        *event = (rk_transport_event){RK_TRANSPORT_MESSAGE, end->peer, .is_reliable = true};
        const rk_conduit_reading reading = rk_conduit_read(&end->conduit, &event->bytes, &event->size);
        if (reading == RK_CONDUIT_MESSAGE) {
            return true;
        }
        if (reading == RK_CONDUIT_SPOILT) {
            close_now(end, RK_CLOSE_MISUNDERSTOOD);
        }
    }
    self->reading = 0;
    return false;
}

static bool do_what_is_due(relayed *self, rk_transport_event *event) {
    if (self->stage != OPEN) {
        return self->stage == GREETING && self->now_ns > self->answer_due_ns && give_up_on_relay(self, event);
    }
    for (size_t i = 0; i < self->ends.count; i++) {
        far_end *end = &self->ends.items[i];
        send_receipt(self, end);
        if (end->is_closing && (end->conduit.backlog == 0 || self->now_ns >= end->closes_by_ns)) {
            send_frame(self, &(rk_frame){RK_FRAME_CLOSE, end->peer, .reason = end->reason});
            return remove_end(self, end, end->reason, event);
        }
    }
    send_pieces(self);
    if (self->now_ns >= self->heartbeat_due_ns) {
        send_frame(self, &(rk_frame){.kind = RK_FRAME_HEARTBEAT});
    }
    return false;
}

static bool poll_relayed(rk_transport *base, uint64_t now_ns, rk_transport_event *event) {
    relayed *self = (relayed *)base;
    self->now_ns = now_ns;
    if (self->stage == ABANDONED) {
        return end_everything(self, NULL, event);
    }
    while (!read_message(self, event)) {
        rk_transport_event news;
        if (!self->connection->poll(self->connection, now_ns, &news)) {
            return do_what_is_due(self, event);
        }
        if (self->stage != ENDED && take_news(self, &news, event)) {
            break;
        }
    }
    return true;
}

static void send_relayed(rk_transport *base, uint32_t peer, const uint8_t *bytes, size_t size, bool is_reliable) {
    relayed *self = (relayed *)base;
    RK_ASSERT(size <= RK_MAX_MESSAGE_SIZE);
    far_end *end = find_end(self, peer);
    if (end == NULL || end->is_closing) {
        return;
    }
    if (!is_reliable) {
        if (size <= RK_MAX_RELAYED_DATAGRAM) {
            send_frame(self, &(rk_frame){RK_FRAME_DATAGRAM, peer, .bytes = bytes, .size = size});
        }
    } else if (end->conduit.backlog + size > MOST_BACKLOG) {
        close_now(end, RK_CLOSE_TOO_SLOW);
    } else {
        rk_conduit_write(&end->conduit, bytes, size);
        send_pieces(self);
    }
}

static void wait_relayed(rk_transport *base, uint64_t most_ns) {
    rk_transport *connection = ((relayed *)base)->connection;
    connection->wait(connection, most_ns < HEARTBEAT_NS ? most_ns : HEARTBEAT_NS);
}

static size_t backlog_of(rk_transport *base, uint32_t peer) {
    const far_end *end = find_end((relayed *)base, peer);
    return end != NULL ? end->conduit.backlog : 0;
}

static void close_peer(rk_transport *base, uint32_t peer) {
    relayed *self = (relayed *)base;
    if (!self->is_host && peer == RK_HOST_PEER && self->stage < OPEN) {
        self->stage = ABANDONED;
    }
    far_end *end = find_end(self, peer);
    if (end != NULL && !end->is_closing) {
        end->is_closing = true;
        end->closes_by_ns = self->now_ns + self->hello.timeout_ms * RK_NS_PER_MS;
    }
}

static rk_traffic traffic_of(rk_transport *base) {
    rk_transport *connection = ((relayed *)base)->connection;
    return connection->traffic(connection);
}

static void destroy_relayed(rk_transport *base) {
    relayed *self = (relayed *)base;
    self->connection->destroy(self->connection);
    for (size_t i = 0; i < self->ends.count; i++) {
        rk_conduit_free(&self->ends.items[i].conduit);
    }
    rk_array_free(&self->ends);
    rk_array_free(&self->own_address);
    free(self->relay_address);
    free(self);
}

bool rk_is_relayed(const char *address) {
    return strchr(address, '@') != NULL;
}

static bool read_code(const rk_transport_desc *desc, const char *at_sign, uint64_t *code, rk_error *err) {
    const size_t size = (size_t)(at_sign - desc->address);
    if (desc->listens && size > 0) {
        return rk_fail(err, RK_CODE_RELAY_ADDRESS, (rk_place){0},
                       "\"%s\" has a code, but it is the relay that gives a host one; write \"%s\"", desc->address,
                       at_sign);
    }
    *code = rk_join_code_parse(desc->address, size);
    if (!desc->listens && *code == 0) {
        return rk_fail(err, RK_CODE_RELAY_ADDRESS, (rk_place){0},
                       "\"%s\" does not start with a join code, which is %d consonants; ask the host for theirs, and "
                       "write it like BCDFGHJK%s",
                       desc->address, RK_JOIN_CODE_LENGTH, at_sign);
    }
    return true;
}

rk_transport *rk_relayed_open(rk_network *network, const rk_transport_desc *desc, rk_error *err) {
    const char *at_sign = strchr(desc->address, '@');
    RK_ASSERT(at_sign != NULL);
    uint64_t code = 0;
    if (!read_code(desc, at_sign, &code, err)) {
        return NULL;
    }
    rk_transport *connection =
        network->open(network, &(rk_transport_desc){.address = at_sign + 1, .timeout_ms = desc->timeout_ms}, err);
    if (connection == NULL) {
        return NULL;
    }
    relayed *self = RK_NEW(relayed, 1);
    self->base =
        (rk_transport){poll_relayed, send_relayed, wait_relayed, backlog_of, close_peer, traffic_of, destroy_relayed};
    self->connection = connection;
    self->relay_address = rk_copy_string(at_sign + 1);
    self->is_host = desc->listens;
    self->hello = (rk_frame){RK_FRAME_HELLO, RK_RELAY_VERSION, .code = code, .most_joiners = desc->most_peers,
                             .timeout_ms = desc->timeout_ms > 0 ? desc->timeout_ms : RK_DEFAULT_TIMEOUT_MS};
    return &self->base;
}
