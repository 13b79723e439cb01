#include "relay_rig.h"

#include "net/relay/relayed.h"

// A rig runs transports, so the relay poses as one that never has news.
typedef struct posing_relay {
    rk_transport transport;
    rk_relay *relay;
} posing_relay;

static bool poll_relay(rk_transport *self, uint64_t now_ns, rk_transport_event *event) {
    (void)event;
    assert_true(rk_relay_update(((posing_relay *)self)->relay, now_ns, NULL));
    return false;
}

static void wait_relay(rk_transport *self, uint64_t most_ns) {
    (void)most_ns;
    rk_relay_wait(((posing_relay *)self)->relay);
}

static void destroy_relay(rk_transport *self) {
    rk_relay_close(((posing_relay *)self)->relay);
    free(self);
}

node *start_relay(rig *r, rk_relay_desc desc) {
    assert_int_equal(r->node_count, 0);
    node *machine = rig_add(r);
    desc.address = RELAY_ADDRESS;
    posing_relay *posing = RK_NEW(posing_relay, 1);
    posing->transport = (rk_transport){.poll = poll_relay, .wait = wait_relay, .destroy = destroy_relay};
    posing->relay = rk_relay_open(machine->network, &desc, &r->err);
    machine->transport = &posing->transport;
    assert_non_null(posing->relay);
    return machine;
}

rk_relay_status relay_status(const rig *r) {
    return rk_relay_get_status(((posing_relay *)r->nodes[0].transport)->relay);
}

node *open_relayed(rig *r, rk_link_desc desc) {
    node *n = rig_add(r);
    desc.most_peers = desc.most_peers > 0 ? desc.most_peers : 8;
    const rk_transport_desc bare = {desc.address, desc.listens, desc.most_peers, desc.timeout_ms};
    n->transport =
        r->kind.is_linked ? rk_link_open(n->network, &desc, &r->err) : rk_relayed_open(n->network, &bare, &r->err);
    assert_non_null(n->transport);
    return n;
}

node *host_room(rig *r, rk_link_desc desc) {
    desc.address = desc.address != NULL ? desc.address : "@" RELAY_ADDRESS;
    desc.listens = true;
    node *host = open_relayed(r, desc);
    rig_await(r, host, RK_TRANSPORT_LISTENING, 1);
    return host;
}

node *join_room(rig *r, node *host, rk_link_desc desc) {
    const size_t before = count_heard(host, RK_TRANSPORT_CONNECTED);
    desc.address = desc.address != NULL ? desc.address : rig_address(host);
    node *joiner = open_relayed(r, desc);
    assert_int_equal(rig_await(r, joiner, RK_TRANSPORT_CONNECTED, 1).peer, 1);
    rig_await(r, host, RK_TRANSPORT_CONNECTED, before + 1);
    return joiner;
}

node *connect_bare(rig *r) {
    node *bare = rig_add(r);
    assert_true(rig_open_bare(r, bare, (rk_link_desc){.address = RELAY_ADDRESS, .timeout_ms = 60000}));
    rig_await(r, bare, RK_TRANSPORT_CONNECTED, 1);
    return bare;
}

node *knock_bare(rig *r, const node *host) {
    node *bare = connect_bare(r);
    const uint64_t code = rk_join_code_parse(rig_address(host), RK_JOIN_CODE_LENGTH);
    rk_frame_send(bare->transport, 1, &(rk_frame){RK_FRAME_HELLO, RK_RELAY_VERSION, .code = code, .timeout_ms = 60000});
    rig_await(r, bare, RK_TRANSPORT_MESSAGE, 1);
    return bare;
}

rk_close_reason await_close_reason(rig *r, const node *bare) {
    rig_await(r, bare, RK_TRANSPORT_CLOSED, 1);
    const heard last = bare->log.items[bare->log.count - 2];
    rk_frame frame;
    assert_true(
        rk_frame_read(&(rk_transport_event){.bytes = last.bytes, .size = last.size, .is_reliable = true}, &frame));
    assert_int_equal(frame.kind, RK_FRAME_CLOSE);
    return frame.reason;
}

heard await_problem(rig *r, const node *n, uint32_t code) {
    const heard closed = rig_await(r, n, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(closed.code, code);
    assert_contains(closed.text, code != 0 ? "; " : "");
    return closed;
}

static uint8_t pattern_at(size_t at, size_t size) {
    return (uint8_t)(at + at / 251 + size);
}

void send_pattern(const node *n, uint32_t peer, size_t size, bool is_reliable) {
    uint8_t *bytes = RK_NEW(uint8_t, size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = pattern_at(i, size);
    }
    n->transport->send(n->transport, peer, bytes, size, is_reliable);
    free(bytes);
}

void assert_pattern(heard message, size_t size) {
    assert_int_equal(message.size, size);
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(message.bytes[i], pattern_at(i, size));
    }
}
