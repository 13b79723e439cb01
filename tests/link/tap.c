#include "tap.h"

static tap *tap_of(rk_transport *outer) {
    return (tap *)((char *)outer - offsetof(tap, outer));
}

void tap_send(const tap *self, const uint8_t *bytes, size_t size, bool is_reliable) {
    self->inner->send(self->inner, self->peer, bytes, size, is_reliable);
}

static bool poll_tapped(rk_transport *outer, uint64_t now_ns, rk_transport_event *event) {
    return tap_of(outer)->inner->poll(tap_of(outer)->inner, now_ns, event);
}

static void send_tapped(rk_transport *outer, uint32_t peer, const uint8_t *bytes, size_t size, bool is_reliable) {
    tap *self = tap_of(outer);
    self->peer = peer;
    if (self->meddle != NULL) {
        self->meddle(self, bytes, size, is_reliable);
    } else {
        tap_send(self, bytes, size, is_reliable);
    }
}

static void wait_tapped(rk_transport *outer, uint64_t most_ns) {
    tap_of(outer)->inner->wait(tap_of(outer)->inner, most_ns);
}

static size_t backlog_tapped(rk_transport *outer, uint32_t peer) {
    return tap_of(outer)->inner->backlog(tap_of(outer)->inner, peer);
}

static void close_tapped(rk_transport *outer, uint32_t peer) {
    tap_of(outer)->inner->close(tap_of(outer)->inner, peer);
}

static rk_traffic traffic_tapped(rk_transport *outer) {
    return tap_of(outer)->inner->traffic(tap_of(outer)->inner);
}

static void destroy_tapped(rk_transport *outer) {
    tap_of(outer)->inner->destroy(tap_of(outer)->inner);
}

static rk_transport *open_tapped(rk_network *network, const rk_transport_desc *desc, rk_error *err) {
    tap *self = (tap *)network;
    self->inner = self->real->open(self->real, desc, err);
    return self->inner != NULL ? &self->outer : NULL;
}

void tap_start(tap *self, rk_network *real) {
    *self = (tap){
        .network = {open_tapped, real->is_simulated},
        .real = real,
        .outer = {poll_tapped, send_tapped, wait_tapped, backlog_tapped, close_tapped, traffic_tapped, destroy_tapped}};
}
