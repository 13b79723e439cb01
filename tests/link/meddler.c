#include "meddler.h"

#include "base/bytes.h"
#include "base/check.h"
#include "net/link/link.h"
#include "tap.h"

#define ROUNDS 8
#define MOST_BYTES 256

typedef enum misdeed { PASS, FLIP, CUT, EXTEND, DOUBLE, DROP, SWITCH_KIND, REPLAY, REPLACE, INSERT, MISDEEDS } misdeed;

typedef struct message {
    uint8_t bytes[2 * MOST_BYTES];
    size_t size;
} message;

/// Shared by both sides, so that a message can also be reflected.
typedef struct meddler {
    rk_reader script;
    message past[4 * ROUNDS + 8];
    size_t past_count;
} meddler;

typedef struct side {
    tap tap;
    rk_transport *link;
    uint8_t name, sent, reliable_seen;
    bool datagram_seen[ROUNDS];
} side;

static size_t draw(meddler *m) {
    return (size_t)rk_take_uint(&m->script, 1);
}

static void append_from_script(meddler *m, message *to) {
    for (size_t left = draw(m); left > 0; left--) {
        to->bytes[to->size++] = (uint8_t)draw(m);
    }
}

static void meddle(tap *wire, const uint8_t *bytes, size_t size, bool is_reliable) {
    meddler *m = wire->user;
    RK_ASSERT(size > 0 && size <= MOST_BYTES && m->past_count < RK_COUNT(m->past));
    message changed = {.size = size};
    memcpy(changed.bytes, bytes, size);
    m->past[m->past_count++] = changed;
    const misdeed deed = (misdeed)(draw(m) % MISDEEDS);
    if (deed == FLIP) {
        const size_t at = draw(m) % size;
        changed.bytes[at] ^= (uint8_t)draw(m);
    } else if (deed == CUT) {
        changed.size = draw(m) % size;
    } else if (deed == REPLAY) {
        changed = m->past[draw(m) % m->past_count];
    } else if (deed == EXTEND || deed == REPLACE || deed == INSERT) {
        changed.size = deed == EXTEND ? size : 0;
        append_from_script(m, &changed);
    }
    if (deed != DROP) {
        tap_send(wire, changed.bytes, changed.size, is_reliable != (deed == SWITCH_KIND));
    }
    if (deed == DOUBLE || deed == INSERT) {
        tap_send(wire, bytes, size, is_reliable);
    }
}

static void check(side *own, const rk_transport_event *event) {
    RK_ASSERT(event->size == 3 && event->bytes[0] == !own->name && event->bytes[1] == event->is_reliable);
    const uint8_t number = event->bytes[2];
    RK_ASSERT(number < ROUNDS);
    if (event->is_reliable) {
        RK_ASSERT(number == own->reliable_seen);
        own->reliable_seen++;
    } else {
        RK_ASSERT(!own->datagram_seen[number]);
        own->datagram_seen[number] = true;
    }
}

static void take_turn(side *own, uint64_t now_ns, meddling_outcome *outcome) {
    for (rk_transport_event event; own->link->poll(own->link, now_ns, &event);) {
        outcome->problems += event.problem != NULL;
        if (event.news == RK_TRANSPORT_MESSAGE) {
            outcome->messages++;
            check(own, &event);
        }
        outcome->connected += event.news == RK_TRANSPORT_CONNECTED;
        for (; event.news == RK_TRANSPORT_CONNECTED && own->sent < ROUNDS; own->sent++) {
            own->link->send(own->link, 1, (const uint8_t[]){own->name, false, own->sent}, 3, false);
            own->link->send(own->link, 1, (const uint8_t[]){own->name, true, own->sent}, 3, true);
        }
    }
}

meddling_outcome meddle_with_link(const uint8_t *script, size_t size) {
    meddler m = {.script = {.at = script, .left = size}};
    rk_simulated_network *network = rk_simulated_network_create();
    side sides[2] = {{.name = 0}, {.name = 1}};
    for (size_t i = 0; i < RK_COUNT(sides); i++) {
        tap_start(&sides[i].tap, rk_simulated_network_add_machine(network));
        sides[i].tap.meddle = meddle;
        sides[i].tap.user = &m;
        const rk_link_desc desc = {"host", .listens = i == 0, .most_peers = 1, .timeout_ms = 4000};
        sides[i].link = rk_link_open(&sides[i].tap.network, &desc, NULL);
    }
    meddling_outcome outcome = {0};
    for (uint64_t step = 0; step < 16; step++) {
        const uint64_t now_ns = step * 500000000;
        rk_simulated_network_set_time(network, now_ns);
        take_turn(&sides[0], now_ns, &outcome);
        take_turn(&sides[1], now_ns, &outcome);
    }
    sides[0].link->destroy(sides[0].link);
    sides[1].link->destroy(sides[1].link);
    rk_simulated_network_destroy(network);
    return outcome;
}
