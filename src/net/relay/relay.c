#include "net/relay/relay.h"

#include "base/array.h"
#include "base/check.h"
#include "base/map.h"
#include "base/memory.h"
#include "net/link/allowance.h"
#include "net/relay/codes.h"
#include "net/relay/wire.h"

enum {
    MOST_HANDSHAKES = 128,
    SPARE_CONNECTIONS = 128, // For those that are being turned away, who should still be told why.
    TIMEOUT_MS = 60000,      // The longest silence that a peer can ask to have put up with.
    MOST_NEWS_IN_UPDATE = 4096,
    PACKET_COST = 40, // What a frame costs beside its bytes, in headers.
    // The window keeps peers that give honest receipts far from these.
    MOST_JOINER_BACKLOG = 4 * RK_PIECE_WINDOW * RK_MAX_PIECE_SIZE,
    MOST_HOST_BACKLOG = 4 * 1024 * 1024,
};
#define HANDSHAKE_NS (10 * RK_SECOND_NS)
#define SWEEP_NS (RK_SECOND_NS / 100)

static const rk_rate wrong_guess_rate = {.per_second = 50, .burst = 50};

// One way between a host and a joiner.
typedef struct lane {
    rk_allowance allowance;
    uint32_t pieces_under_way;
    uint32_t receipts_held; // Reliable messages cannot be dropped, so it is their receipts that wait for the rate.
} lane;

typedef enum role { VACANT, STRANGER, KNOCKER, HOST, JOINER } role;

typedef struct member {
    role role;
    uint32_t connection;
    uint64_t arrived_ns, heard_ns;
    uint64_t timeout_ns;    // How long it lets the far end be silent.
    bool backlog_has_grown; // Since the last sweep, which asks about no others: it can cost the transport a search.
    uint64_t code;          // A host's room, or the one that is knocked at.

    // A host's.
    uint32_t joiner_count, most_joiners, last_number;

    // A joiner's.
    struct member *host;
    uint32_t number; // What its host calls it.
    lane up, down;
} member;

struct rk_relay {
    rk_transport *transport;
    rk_relay_desc limits;
    char *address;
    uint64_t now_ns, sweep_due_ns;
    member *members;
    size_t capacity;
    uint32_t room_count, peer_count;
    RK_ARRAY(member *) handshakes; // Strangers and knockers, as they came.
    rk_map by_connection, by_code, by_number;
    rk_allowance wrong_guesses;
};

static member *find(const rk_relay *relay, const rk_map *map, uint64_t key) {
    uint64_t index;
    return rk_map_get(map, key, &index) ? &relay->members[index] : NULL;
}

static void enter(const rk_relay *relay, rk_map *map, uint64_t key, const member *who) {
    rk_map_put(map, key, (uint64_t)(who - relay->members));
}

static uint64_t number_key(const member *host, uint32_t number) {
    return (uint64_t)host->connection << 32 | number;
}

static void send_to(rk_relay *relay, member *who, const rk_frame *frame) {
    who->backlog_has_grown |= frame->kind != RK_FRAME_DATAGRAM;
    rk_frame_send(relay->transport, who->connection, frame);
}

static void vacate(rk_relay *relay, member *who) {
    relay->transport->close(relay->transport, who->connection);
    rk_map_remove(&relay->by_connection, who->connection);
    *who = (member){0};
}

static void end_handshake(rk_relay *relay, const member *who) {
    size_t index = 0;
    while (relay->handshakes.items[index] != who) {
        index++;
    }
    rk_array_remove(&relay->handshakes, index, 1);
}

static void turn_away(rk_relay *relay, member *who, rk_close_reason reason) {
    send_to(relay, who, &(rk_frame){RK_FRAME_CLOSE, .reason = reason});
    end_handshake(relay, who);
    vacate(relay, who);
}

static void remove_joiner(rk_relay *relay, member *joiner, rk_close_reason reason) {
    send_to(relay, joiner, &(rk_frame){RK_FRAME_CLOSE, RK_HOST_PEER, .reason = reason});
    send_to(relay, joiner->host, &(rk_frame){RK_FRAME_CLOSE, joiner->number, .reason = reason});
    rk_map_remove(&relay->by_number, number_key(joiner->host, joiner->number));
    joiner->host->joiner_count--;
    relay->peer_count--;
    vacate(relay, joiner);
}

static void remove_host(rk_relay *relay, member *host, rk_close_reason reason) {
    send_to(relay, host, &(rk_frame){RK_FRAME_CLOSE, .reason = reason});
    for (size_t i = 0; host->joiner_count > 0; i++) {
        if (relay->members[i].host == host) {
            remove_joiner(relay, &relay->members[i], reason == RK_CLOSE_LEFT ? RK_CLOSE_HOST_LEFT : reason);
        }
    }
    rk_map_remove(&relay->by_code, host->code);
    relay->room_count--;
    relay->peer_count--;
    vacate(relay, host);
}

static void remove_member(rk_relay *relay, member *who, rk_close_reason reason) {
    if (who->role == HOST) {
        remove_host(relay, who, reason);
    } else if (who->role == JOINER) {
        remove_joiner(relay, who, reason);
    } else {
        turn_away(relay, who, reason);
    }
}

// Connections that say nothing must not keep others out, so the oldest of them gives way.
static bool make_way_for_handshake(rk_relay *relay) {
    for (size_t i = 0; i < relay->handshakes.count && relay->handshakes.count == MOST_HANDSHAKES; i++) {
        if (relay->handshakes.items[i]->role == STRANGER) {
            turn_away(relay, relay->handshakes.items[i], RK_CLOSE_RELAY_FULL);
        }
    }
    return relay->handshakes.count < MOST_HANDSHAKES;
}

static void take_connection(rk_relay *relay, uint32_t connection) {
    if (!make_way_for_handshake(relay)) {
        rk_frame_send(relay->transport, connection, &(rk_frame){RK_FRAME_CLOSE, .reason = RK_CLOSE_RELAY_FULL});
        relay->transport->close(relay->transport, connection);
        return;
    }
    member *who = relay->members;
    while (who->role != VACANT) {
        who++;
    }
    *who = (member){.role = STRANGER, .connection = connection, .arrived_ns = relay->now_ns};
    enter(relay, &relay->by_connection, connection, who);
    rk_array_push(&relay->handshakes, who);
}

static void open_room(rk_relay *relay, member *host, uint32_t most_joiners) {
    if (relay->room_count == relay->limits.most_rooms || relay->peer_count == relay->limits.most_peers) {
        turn_away(relay, host, RK_CLOSE_RELAY_FULL);
        return;
    }
    end_handshake(relay, host);
    do {
        host->code = rk_join_code_draw();
    } while (find(relay, &relay->by_code, host->code) != NULL);
    host->role = HOST;
    host->most_joiners = most_joiners < relay->limits.most_joiners ? most_joiners : relay->limits.most_joiners;
    enter(relay, &relay->by_code, host->code, host);
    relay->room_count++;
    relay->peer_count++;
    send_to(relay, host, &(rk_frame){RK_FRAME_ROOM, .code = host->code});
}

static void let_in(rk_relay *relay, member *joiner, member *host) {
    if (host->joiner_count == host->most_joiners || host->last_number == UINT32_MAX) {
        turn_away(relay, joiner, RK_CLOSE_ROOM_FULL);
        return;
    }
    if (relay->peer_count == relay->limits.most_peers) {
        turn_away(relay, joiner, RK_CLOSE_RELAY_FULL);
        return;
    }
    end_handshake(relay, joiner);
    joiner->role = JOINER;
    joiner->host = host;
    joiner->number = ++host->last_number;
    joiner->heard_ns = relay->now_ns;
    enter(relay, &relay->by_number, number_key(host, joiner->number), joiner);
    host->joiner_count++;
    relay->peer_count++;
    send_to(relay, host, &(rk_frame){RK_FRAME_JOINED, .peer = joiner->number});
    send_to(relay, joiner, &(rk_frame){RK_FRAME_JOINED, .peer = RK_HOST_PEER});
}

// Once wrong guesses have used up their rate, right ones wait their turn too. Otherwise the wait would give the answer.
static void answer_knocks(rk_relay *relay) {
    for (size_t i = 0; i < relay->handshakes.count;) {
        member *who = relay->handshakes.items[i];
        rk_allowance after_a_wrong_guess = relay->wrong_guesses;
        if (who->role != KNOCKER || !rk_allowance_take(&after_a_wrong_guess, wrong_guess_rate, 1, relay->now_ns)) {
            i++;
            continue;
        }
        member *host = find(relay, &relay->by_code, who->code);
        if (host != NULL) {
            let_in(relay, who, host);
        } else {
            relay->wrong_guesses = after_a_wrong_guess;
            turn_away(relay, who, RK_CLOSE_UNKNOWN_CODE);
        }
    }
}

static void take_hello(rk_relay *relay, member *who, const rk_frame *hello) {
    who->timeout_ns = hello->timeout_ms * (RK_SECOND_NS / 1000);
    if (hello->code == 0) {
        open_room(relay, who, hello->most_joiners);
    } else {
        who->role = KNOCKER;
        who->code = hello->code;
        answer_knocks(relay);
    }
}

// Pieces may use only half of what a lane can save up, so that a snapshot leaves room for the inputs beside it.
static bool fits_rate(const rk_relay *relay, lane *way, size_t size, bool is_piece) {
    const uint32_t per_second = relay->limits.bytes_per_second;
    const rk_rate rate = {per_second, is_piece ? per_second / 4 : per_second / 2};
    return rk_allowance_take(&way->allowance, rate, (uint32_t)size + PACKET_COST, relay->now_ns);
}

static void pass_on(rk_relay *relay, member *joiner, bool is_to_host, rk_frame frame) {
    frame.peer = is_to_host ? joiner->number : RK_HOST_PEER;
    send_to(relay, is_to_host ? joiner->host : joiner, &frame);
}

static void release_receipts(rk_relay *relay, member *joiner, lane *way) {
    rk_frame receipt = {.kind = RK_FRAME_RECEIPT};
    while (way->receipts_held > 0 && fits_rate(relay, way, RK_MAX_PIECE_SIZE, true)) {
        way->receipts_held--;
        receipt.pieces++;
    }
    if (receipt.pieces > 0) {
        pass_on(relay, joiner, way == &joiner->down, receipt);
    }
}

// Returns false if the frame breaks the rules.
static bool carry(rk_relay *relay, member *joiner, bool is_from_joiner, const rk_frame *frame) {
    lane *way = is_from_joiner ? &joiner->up : &joiner->down;
    lane *way_back = is_from_joiner ? &joiner->down : &joiner->up;
    switch (frame->kind) {
    case RK_FRAME_DATAGRAM:
        if (fits_rate(relay, way, frame->size, false)) {
            pass_on(relay, joiner, is_from_joiner, *frame);
        }
        return true;
    case RK_FRAME_PIECE:
        if (way->pieces_under_way + way->receipts_held == RK_PIECE_WINDOW) {
            return false;
        }
        way->pieces_under_way++;
        pass_on(relay, joiner, is_from_joiner, *frame);
        return true;
    case RK_FRAME_RECEIPT:
        if (frame->pieces > way_back->pieces_under_way) {
            return false;
        }
        way_back->pieces_under_way -= frame->pieces;
        way_back->receipts_held += frame->pieces;
        release_receipts(relay, joiner, way_back);
        return true;
    case RK_FRAME_CLOSE:
        remove_joiner(relay, joiner, frame->reason);
        return true;
    default:
        return false;
    }
}

// Likewise.
static bool take_frame(rk_relay *relay, member *who, const rk_frame *frame) {
    if (frame->kind == RK_FRAME_HEARTBEAT) {
        return true;
    }
    if (who->role == HOST && frame->kind != RK_FRAME_HELLO) {
        // The host may not have heard yet that the joiner has gone.
        member *joiner = find(relay, &relay->by_number, number_key(who, frame->peer));
        return joiner == NULL || carry(relay, joiner, false, frame);
    }
    if (who->role == JOINER) {
        return frame->peer == RK_HOST_PEER && carry(relay, who, true, frame);
    }
    if (who->role == STRANGER && frame->kind == RK_FRAME_HELLO) {
        take_hello(relay, who, frame);
        return true;
    }
    return false;
}

static void take_news(rk_relay *relay, const rk_transport_event *news) {
    member *who = find(relay, &relay->by_connection, news->peer);
    if (news->news == RK_TRANSPORT_LISTENING && relay->address == NULL) {
        relay->address = rk_copy_string(news->text);
    } else if (news->news == RK_TRANSPORT_CONNECTED) {
        take_connection(relay, news->peer);
    } else if (news->news == RK_TRANSPORT_CLOSED && who != NULL) {
        const rk_close_reason silence = who->role == HOST ? RK_CLOSE_HOST_SILENT : RK_CLOSE_JOINER_SILENT;
        remove_member(relay, who, news->problem != NULL ? silence : RK_CLOSE_LEFT);
    } else if (news->news == RK_TRANSPORT_MESSAGE && who != NULL) {
        who->heard_ns = relay->now_ns;
        rk_frame frame;
        if (!rk_frame_read(news, &frame) || !take_frame(relay, who, &frame)) {
            remove_member(relay, who, RK_CLOSE_MISUNDERSTOOD);
        }
    }
}

static void look_after_joiner(rk_relay *relay, member *joiner) {
    if (relay->now_ns - joiner->heard_ns > joiner->host->timeout_ns) {
        remove_joiner(relay, joiner, RK_CLOSE_JOINER_SILENT);
    } else if (relay->now_ns - joiner->host->heard_ns > joiner->timeout_ns) {
        remove_joiner(relay, joiner, RK_CLOSE_HOST_SILENT);
    } else {
        release_receipts(relay, joiner, &joiner->up);
        release_receipts(relay, joiner, &joiner->down);
    }
}

static void look_after(rk_relay *relay, member *who) {
    if (who->role == STRANGER || who->role == KNOCKER) {
        if (relay->now_ns - who->arrived_ns > HANDSHAKE_NS) {
            turn_away(relay, who, RK_CLOSE_TOO_SLOW);
        }
        return;
    }
    const size_t most_backlog = who->role == HOST ? MOST_HOST_BACKLOG : MOST_JOINER_BACKLOG;
    const size_t backlog = who->backlog_has_grown ? relay->transport->backlog(relay->transport, who->connection) : 0;
    who->backlog_has_grown = false;
    if (backlog > most_backlog) {
        remove_member(relay, who, RK_CLOSE_TOO_SLOW);
    } else if (who->role == JOINER) {
        look_after_joiner(relay, who);
    }
}

static void sweep(rk_relay *relay) {
    relay->sweep_due_ns = relay->now_ns + SWEEP_NS;
    answer_knocks(relay);
    for (size_t i = 0; i < relay->capacity; i++) {
        if (relay->members[i].role != VACANT) {
            look_after(relay, &relay->members[i]);
        }
    }
}

bool rk_relay_update(rk_relay *relay, uint64_t now_ns, rk_error *err) {
    relay->now_ns = now_ns;
    rk_transport_event news;
    for (int i = 0; i < MOST_NEWS_IN_UPDATE && relay->transport->poll(relay->transport, now_ns, &news); i++) {
        if (news.news == RK_TRANSPORT_CLOSED && news.peer == 0) {
            rk_fail(err, RK_CODE_RELAY_LOST, (rk_place){0}, "the relay's transport has closed; start the relay again");
            if (news.problem != NULL && err != NULL) {
                *err = *news.problem;
            }
            return false;
        }
        take_news(relay, &news);
    }
    if (now_ns >= relay->sweep_due_ns) {
        sweep(relay);
    }
    return true;
}

void rk_relay_wait(rk_relay *relay) {
    const bool is_idle = relay->by_connection.count == 0;
    relay->transport->wait(relay->transport, is_idle ? 10 * SWEEP_NS : SWEEP_NS);
}

rk_relay_status rk_relay_get_status(rk_relay *relay) {
    rk_relay_status status = {.address = relay->address,
                              .rooms = relay->room_count,
                              .peers = relay->peer_count,
                              .handshakes = (uint32_t)relay->handshakes.count,
                              .traffic = relay->transport->traffic(relay->transport)};
    for (size_t i = 0; i < relay->capacity; i++) {
        if (relay->members[i].role != VACANT) {
            status.backlog += relay->transport->backlog(relay->transport, relay->members[i].connection);
        }
    }
    return status;
}

static uint32_t given_or(uint32_t given, uint32_t otherwise) {
    return given != 0 ? given : otherwise;
}

rk_relay *rk_relay_open(rk_network *network, const rk_relay_desc *desc, rk_error *err) {
    const rk_relay_desc limits = {.most_rooms = given_or(desc->most_rooms, 256),
                                  .most_peers = given_or(desc->most_peers, 1024),
                                  .most_joiners = given_or(desc->most_joiners, 256),
                                  .bytes_per_second = given_or(desc->bytes_per_second, 1024 * 1024)};
    RK_ASSERT(limits.most_peers <= RK_RELAY_MOST_PEERS && limits.bytes_per_second >= RK_RELAY_LEAST_RATE);
    const uint32_t capacity = limits.most_peers + MOST_HANDSHAKES;
    const rk_transport_desc listener = {.address = desc->address,
                                        .listens = true,
                                        .most_peers = capacity + SPARE_CONNECTIONS,
                                        .timeout_ms = TIMEOUT_MS};
    rk_transport *transport = network->open(network, &listener, err);
    if (transport == NULL) {
        return NULL;
    }
    rk_relay *relay = RK_NEW(rk_relay, 1);
    *relay =
        (rk_relay){.transport = transport, .limits = limits, .members = RK_NEW(member, capacity), .capacity = capacity};
    return relay;
}

void rk_relay_close(rk_relay *relay) {
    if (relay == NULL) {
        return;
    }
    relay->transport->destroy(relay->transport);
    rk_array_free(&relay->handshakes);
    rk_map_free(&relay->by_connection);
    rk_map_free(&relay->by_code);
    rk_map_free(&relay->by_number);
    free(relay->members);
    free(relay->address);
    free(relay);
}
