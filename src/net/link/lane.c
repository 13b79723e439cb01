#include "net/link/lane.h"

#include "base/memory.h"
#include "net/link/problems.h"

// What IPv4, UDP and ENet put around the bytes, if each message has a packet to itself.
#define IP_AND_UDP 28
#define DATAGRAM_HEADER (IP_AND_UDP + 2 + 8)
#define RELIABLE_HEADER (IP_AND_UDP + 4 + 6)
#define FRAGMENT_HEADER (IP_AND_UDP + 4 + 24)
#define ACKNOWLEDGEMENT (IP_AND_UDP + 2 + 8)

#define PIECE_SIZE 1372
#define WINDOW_SIZE 65536
/// More are dropped, as by a socket that nobody reads.
#define MOST_DATAGRAMS 4096
/// A reordered datagram is held back by up to so much: longer than the gap to the next few.
#define LONGEST_HOLD_MS 50.0f
/// Allowed for the receiver to answer.
#define RESEND_SLACK_MS 10.0f

static uint64_t to_ns(float ms) {
    return ms > 0 ? (uint64_t)((double)ms * (double)RK_NS_PER_MS) : 0;
}

static void seed_luck(rk_lane *lane, uint64_t seed) {
    if (lane->is_seeded && lane->seed == seed) {
        return;
    }
    lane->is_seeded = true;
    lane->seed = seed;
    // Two streams, so that a chat line does not change which inputs are lost.
    lane->datagram_luck = rk_rng_for(seed * 0x9e3779b97f4a7c15u, (rk_entity){.index = lane->number, .generation = 1});
    lane->reliable_luck = rk_rng_for(seed * 0x9e3779b97f4a7c15u, (rk_entity){.index = lane->number, .generation = 2});
}

static uint64_t draw_journey(rk_rng *luck, const rk_net_conditions *conditions) {
    const uint64_t usual = to_ns(conditions->delay_ms) + to_ns(conditions->jitter_ms * rk_rng_float(luck));
    return rk_rng_chance(luck, conditions->reordering) ? usual + to_ns(LONGEST_HOLD_MS * rk_rng_float(luck)) : usual;
}

static rk_parcel *wrap(int kind, const uint8_t *bytes, size_t size) {
    rk_parcel *parcel = rk_realloc(NULL, 1, sizeof(rk_parcel) + size);
    *parcel = (rk_parcel){.kind = kind, .size = size};
    if (size > 0) {
        memcpy(parcel->bytes, bytes, size);
    }
    return parcel;
}

static void send_datagram(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns, int kind,
                          const uint8_t *bytes, size_t size) {
    lane->sender.bytes_sent += DATAGRAM_HEADER + size;
    if (rk_rng_chance(&lane->datagram_luck, conditions->loss)) {
        return;
    }
    const int copies = rk_rng_chance(&lane->datagram_luck, conditions->duplication) ? 2 : 1;
    for (int copy = 0; copy < copies && lane->datagrams.count < MOST_DATAGRAMS; copy++) {
        rk_parcel *parcel = wrap(kind, bytes, size);
        parcel->arrives_ns = now_ns + draw_journey(&lane->datagram_luck, conditions);
        size_t at = lane->datagrams.count;
        while (at > 0 && lane->datagrams.items[at - 1]->arrives_ns > parcel->arrives_ns) {
            at--;
        }
        rk_array_insert(&lane->datagrams, at, parcel);
        lane->receiver.bytes_received += DATAGRAM_HEADER + size;
    }
}

static uint64_t resend_wait(const rk_net_conditions *conditions, uint32_t tries) {
    const uint64_t first = to_ns(2 * conditions->delay_ms + 2 * conditions->jitter_ms + RESEND_SLACK_MS);
    const uint64_t longest = RK_LONGEST_RESEND_MS * RK_NS_PER_MS;
    const uint64_t doubled = first << (tries < 8 ? tries : 8);
    if (first >= longest) {
        return first;
    }
    return doubled < longest ? doubled : longest;
}

static void try_piece(rk_lane *lane, const rk_net_conditions *conditions, rk_flight flight) {
    const uint64_t sent_ns = flight.due_ns;
    flight.due_ns += resend_wait(conditions, flight.tries++);
    lane->sender.bytes_sent += flight.header_size + flight.size;
    if (!rk_rng_chance(&lane->reliable_luck, conditions->loss)) {
        const uint64_t arrives_ns = sent_ns + draw_journey(&lane->reliable_luck, conditions);
        lane->receiver.bytes_received += flight.header_size + flight.size;
        lane->receiver.bytes_sent += ACKNOWLEDGEMENT;
        if (flight.parcel != NULL) {
            flight.parcel->pieces_missing--;
            if (arrives_ns > flight.parcel->arrives_ns) {
                flight.parcel->arrives_ns = arrives_ns;
            }
            flight.parcel = NULL;
        }
        if (!rk_rng_chance(&lane->reliable_luck, conditions->loss)) {
            lane->sender.bytes_received += ACKNOWLEDGEMENT;
            flight.is_acknowledged = true;
            flight.due_ns = arrives_ns + draw_journey(&lane->reliable_luck, conditions);
        }
    }
    size_t at = lane->flights.count;
    while (at > 0 && lane->flights.items[at - 1].due_ns > flight.due_ns) {
        at--;
    }
    rk_array_insert(&lane->flights, at, flight);
}

static size_t count_pieces(size_t size) {
    return size == 0 ? 1 : (size + PIECE_SIZE - 1) / PIECE_SIZE;
}

static void fill_window(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns) {
    while (lane->unsent != NULL && lane->bytes_in_flight + PIECE_SIZE <= WINDOW_SIZE) {
        rk_parcel *parcel = lane->unsent;
        const size_t pieces = count_pieces(parcel->size);
        const bool is_last = --parcel->pieces_unsent == 0;
        const rk_flight flight = {.due_ns = now_ns,
                                  .size = is_last ? parcel->size - (pieces - 1) * PIECE_SIZE : PIECE_SIZE,
                                  .header_size = pieces > 1 ? FRAGMENT_HEADER : RELIABLE_HEADER,
                                  .parcel = parcel};
        lane->bytes_in_flight += flight.size;
        lane->unsent = is_last ? parcel->next : parcel;
        try_piece(lane, conditions, flight);
    }
}

void rk_lane_send(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns, int kind, const uint8_t *bytes,
                  size_t size, bool is_reliable) {
    seed_luck(lane, conditions->seed);
    if (!is_reliable) {
        send_datagram(lane, conditions, now_ns, kind, bytes, size);
        return;
    }
    rk_parcel *parcel = wrap(kind, bytes, size);
    parcel->is_reliable = true;
    parcel->pieces_unsent = parcel->pieces_missing = count_pieces(size);
    *(lane->last != NULL ? &lane->last->next : &lane->first) = parcel;
    lane->last = parcel;
    if (lane->unsent == NULL) {
        lane->unsent = parcel;
    }
    lane->backlog += size;
    fill_window(lane, conditions, now_ns);
    rk_lane_advance(lane, conditions, now_ns);
}

void rk_lane_advance(rk_lane *lane, const rk_net_conditions *conditions, uint64_t now_ns) {
    while (lane->flights.count > 0 && lane->flights.items[0].due_ns <= now_ns) {
        const rk_flight flight = lane->flights.items[0];
        rk_array_remove(&lane->flights, 0, 1);
        seed_luck(lane, conditions->seed);
        if (flight.is_acknowledged) {
            lane->bytes_in_flight -= flight.size;
            lane->backlog -= flight.size;
            fill_window(lane, conditions, flight.due_ns);
        } else {
            try_piece(lane, conditions, flight);
        }
    }
}

static uint64_t next_datagram_ns(const rk_lane *lane) {
    return lane->datagrams.count > 0 ? lane->datagrams.items[0]->arrives_ns : UINT64_MAX;
}

static uint64_t next_reliable_ns(const rk_lane *lane) {
    return lane->first != NULL && lane->first->pieces_missing == 0 ? lane->first->arrives_ns : UINT64_MAX;
}

rk_parcel *rk_lane_receive(rk_lane *lane, uint64_t now_ns) {
    const uint64_t datagram_ns = next_datagram_ns(lane);
    const uint64_t reliable_ns = next_reliable_ns(lane);
    rk_parcel *parcel = NULL;
    if (lane->first != NULL && reliable_ns <= now_ns && reliable_ns <= datagram_ns) {
        parcel = lane->first;
        lane->first = parcel->next;
        lane->last = lane->first != NULL ? lane->last : NULL;
    } else if (lane->datagrams.count > 0 && datagram_ns <= now_ns) {
        parcel = lane->datagrams.items[0];
        rk_array_remove(&lane->datagrams, 0, 1);
    }
    return parcel;
}

uint64_t rk_lane_next_ns(const rk_lane *lane) {
    const uint64_t datagram_ns = next_datagram_ns(lane);
    const uint64_t reliable_ns = next_reliable_ns(lane);
    const uint64_t arrival_ns = datagram_ns < reliable_ns ? datagram_ns : reliable_ns;
    const uint64_t flight_ns = lane->flights.count > 0 ? lane->flights.items[0].due_ns : UINT64_MAX;
    return arrival_ns < flight_ns ? arrival_ns : flight_ns;
}

static void free_parcels(rk_parcel *parcel) {
    while (parcel != NULL) {
        rk_parcel *next = parcel->next;
        free(parcel);
        parcel = next;
    }
}

void rk_lane_abandon(rk_lane *lane) {
    rk_parcel **link = &lane->first;
    lane->last = NULL;
    while (*link != NULL && (*link)->pieces_missing == 0) {
        lane->last = *link;
        link = &(*link)->next;
    }
    free_parcels(*link);
    *link = NULL;
    lane->unsent = NULL;
    lane->flights.count = 0;
    lane->bytes_in_flight = 0;
    lane->backlog = 0;
}

void rk_lane_free(rk_lane *lane) {
    free_parcels(lane->first);
    for (size_t i = 0; i < lane->datagrams.count; i++) {
        free(lane->datagrams.items[i]);
    }
    rk_array_free(&lane->datagrams);
    rk_array_free(&lane->flights);
}
