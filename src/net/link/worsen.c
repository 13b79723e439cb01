#include "net/link/worsen.h"

#include "base/memory.h"
#include "net/link/lane.h"
#include "net/link/problems.h"

#define LONGEST_DELAY_MS 60000
/// A peer is closed if it gets so far ahead of what the conditions let through.
#define MOST_BYTES_HELD ((size_t)64 << 20)

typedef struct detour {
    uint32_t peer;
    rk_lane out, in;
    bool is_closing, has_passed_close; ///< By this side.
    bool has_ended;                    ///< The inner transport has said so.
    uint64_t closes_ns;
    rk_error *problem;
} detour;

typedef struct worsened {
    rk_transport transport; ///< First, so that it can find the rest.
    rk_transport *inner;
    rk_net_conditions conditions;
    uint64_t timeout_ns, now_ns;
    RK_ARRAY(detour) detours;
    rk_parcel *lent;
    rk_error problem;
} worsened;

static bool is_within(float value, float most) {
    return value >= 0 && value <= most;
}

bool rk_net_conditions_check(const rk_net_conditions *conditions, rk_error *err) {
    if (!is_within(conditions->delay_ms, LONGEST_DELAY_MS) || !is_within(conditions->jitter_ms, LONGEST_DELAY_MS)) {
        return rk_fail(err, RK_CODE_BAD_CONDITIONS, (rk_place){0},
                       "the simulated delay or jitter is out of range; give each from 0 to %d milliseconds",
                       LONGEST_DELAY_MS);
    }
    if (!is_within(conditions->loss, 1) || !is_within(conditions->duplication, 1) ||
        !is_within(conditions->reordering, 1)) {
        return rk_fail(
            err, RK_CODE_BAD_CONDITIONS, (rk_place){0},
            "the simulated loss, duplication or reordering is out of range; give each as a chance from 0 to 1");
    }
    return true;
}

static detour *find_detour(const worsened *self, uint32_t peer) {
    for (size_t i = 0; i < self->detours.count; i++) {
        if (self->detours.items[i].peer == peer) {
            return &self->detours.items[i];
        }
    }
    return NULL;
}

static void free_detour(detour *way) {
    rk_lane_free(&way->out);
    rk_lane_free(&way->in);
    free(way->problem);
}

static void pass_on(const worsened *self, detour *way, uint64_t until_ns) {
    for (rk_parcel *parcel; (parcel = rk_lane_receive(&way->out, until_ns)) != NULL;) {
        self->inner->send(self->inner, way->peer, parcel->bytes, parcel->size, parcel->is_reliable);
        free(parcel);
    }
}

static void send_what_is_due(worsened *self) {
    for (size_t i = 0; i < self->detours.count; i++) {
        detour *way = &self->detours.items[i];
        rk_lane_advance(&way->out, &self->conditions, self->now_ns);
        rk_lane_advance(&way->in, &self->conditions, self->now_ns);
        pass_on(self, way, self->now_ns);
        if (way->is_closing && !way->has_passed_close && (way->out.first == NULL || self->now_ns >= way->closes_ns)) {
            way->has_passed_close = true;
            self->inner->close(self->inner, way->peer);
        }
    }
}

static void close_peer(rk_transport *transport, uint32_t peer) {
    worsened *self = (worsened *)transport;
    detour *way = find_detour(self, peer);
    if (way == NULL) {
        self->inner->close(self->inner, peer);
    } else if (!way->is_closing) {
        way->is_closing = true;
        way->closes_ns = self->now_ns + self->timeout_ns;
    }
}

/// Returns false if the news must be given at once.
static bool hold_back(worsened *self, const rk_transport_event *event) {
    if (event->news == RK_TRANSPORT_CONNECTED) {
        rk_array_push(&self->detours,
                      (detour){.peer = event->peer, .out.number = event->peer * 2, .in.number = event->peer * 2 + 1});
        return false;
    }
    detour *way = find_detour(self, event->peer);
    if (way == NULL) {
        return false;
    }
    if (event->news == RK_TRANSPORT_CLOSED) {
        way->has_ended = true;
        way->closes_ns = self->now_ns + self->timeout_ns;
        if (event->problem != NULL) {
            way->problem = RK_NEW(rk_error, 1);
            *way->problem = *event->problem;
        }
    } else if (way->in.backlog > MOST_BYTES_HELD) {
        close_peer(&self->transport, way->peer);
    } else if (!way->is_closing) {
        rk_lane_send(&way->in, &self->conditions, self->now_ns, 0, event->bytes, event->size, event->is_reliable);
    }
    return true;
}

static bool release(worsened *self, size_t at, rk_transport_event *event) {
    detour *way = &self->detours.items[at];
    self->lent = way->is_closing ? NULL : rk_lane_receive(&way->in, self->now_ns);
    if (self->lent != NULL) {
        *event = (rk_transport_event){.news = RK_TRANSPORT_MESSAGE,
                                      .peer = way->peer,
                                      .bytes = self->lent->bytes,
                                      .size = self->lent->size,
                                      .is_reliable = self->lent->is_reliable};
        return true;
    }
    if (!way->has_ended || !(way->is_closing || way->in.first == NULL || self->now_ns >= way->closes_ns)) {
        return false;
    }
    *event = (rk_transport_event){.news = RK_TRANSPORT_CLOSED, .peer = way->peer};
    if (way->problem != NULL) {
        self->problem = *way->problem;
        event->problem = &self->problem;
    }
    free_detour(way);
    rk_array_remove(&self->detours, at, 1);
    return true;
}

static bool poll_worsened(rk_transport *transport, uint64_t now_ns, rk_transport_event *event) {
    worsened *self = (worsened *)transport;
    free(self->lent);
    self->lent = NULL;
    self->now_ns = now_ns;
    send_what_is_due(self);
    // What is held comes first, so that a flood cannot keep it waiting.
    do {
        for (size_t i = 0; i < self->detours.count; i++) {
            if (release(self, i, event)) {
                return true;
            }
        }
        if (!self->inner->poll(self->inner, now_ns, event)) {
            return false;
        }
    } while (hold_back(self, event));
    return true;
}

static void send_message(rk_transport *transport, uint32_t peer, const uint8_t *bytes, size_t size, bool is_reliable) {
    worsened *self = (worsened *)transport;
    detour *way = find_detour(self, peer);
    if (way != NULL && !way->is_closing && !way->has_ended) {
        rk_lane_send(&way->out, &self->conditions, self->now_ns, 0, bytes, size, is_reliable);
    }
}

static uint64_t shorten(uint64_t most_ns, uint64_t now_ns, const rk_lane *lane) {
    const uint64_t next_ns = rk_lane_next_ns(lane);
    const uint64_t left_ns = next_ns > now_ns ? next_ns - now_ns : 0;
    return left_ns < most_ns ? left_ns : most_ns;
}

static void wait_for_news(rk_transport *transport, uint64_t most_ns) {
    worsened *self = (worsened *)transport;
    send_what_is_due(self);
    for (size_t i = 0; i < self->detours.count; i++) {
        const detour *way = &self->detours.items[i];
        most_ns = shorten(most_ns, self->now_ns, &way->out);
        most_ns = way->is_closing ? most_ns : shorten(most_ns, self->now_ns, &way->in);
    }
    self->inner->wait(self->inner, most_ns);
}

static size_t measure_backlog(rk_transport *transport, uint32_t peer) {
    const worsened *self = (worsened *)transport;
    const detour *way = find_detour(self, peer);
    const size_t held = way != NULL ? way->out.backlog : 0;
    // Bytes that have been passed on are in both for a while, so a sum would count them twice.
    const size_t passed_on = self->inner->backlog(self->inner, peer);
    return held > passed_on ? held : passed_on;
}

static rk_traffic measure_traffic(rk_transport *transport) {
    rk_transport *inner = ((worsened *)transport)->inner;
    return inner->traffic(inner);
}

static void destroy_worsened(rk_transport *transport) {
    worsened *self = (worsened *)transport;
    for (size_t i = 0; i < self->detours.count; i++) {
        // On a real wire, what is on its way would still arrive.
        pass_on(self, &self->detours.items[i], UINT64_MAX - 1);
        free_detour(&self->detours.items[i]);
    }
    self->inner->destroy(self->inner);
    rk_array_free(&self->detours);
    free(self->lent);
    free(self);
}

rk_transport *rk_transport_worsen(rk_transport *inner, const rk_net_conditions *conditions, uint32_t timeout_ms) {
    if (conditions->delay_ms == 0 && conditions->jitter_ms == 0 && conditions->loss == 0 &&
        conditions->duplication == 0 && conditions->reordering == 0) {
        return inner;
    }
    worsened *self = RK_NEW(worsened, 1);
    self->transport = (rk_transport){poll_worsened, send_message,    wait_for_news,   measure_backlog,
                                     close_peer,    measure_traffic, destroy_worsened};
    self->inner = inner;
    self->conditions = *conditions;
    self->timeout_ns = rk_timeout_ns(timeout_ms);
    return &self->transport;
}
