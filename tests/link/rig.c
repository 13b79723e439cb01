#include "rig.h"

#include "base/os/clock.h"
#include "host/network.h"

int rig_create(void **state) {
    rig *r = RK_NEW(rig, 1);
    if (*state != NULL) {
        r->kind = *(const rig_kind *)*state;
    }
    test_space_create(state);
    r->space = *state;
    if (r->kind.is_real) {
        r->real = rk_udp_network();
        r->now_ns = rk_clock_ns();
    } else {
        r->simulated = rk_simulated_network_create();
    }
    *state = r;
    return 0;
}

int rig_destroy(void **state) {
    rig *r = *state;
    for (size_t i = 0; i < r->node_count; i++) {
        rig_stop(&r->nodes[i]);
        rk_array_free(&r->nodes[i].log);
    }
    rk_simulated_network_destroy(r->simulated);
    *state = r->space;
    free(r);
    return test_space_destroy(state);
}

node *rig_add(rig *r) {
    assert_true(r->node_count < MOST_NODES);
    node *added = &r->nodes[r->node_count++];
    added->network = r->kind.is_real ? &r->real : rk_simulated_network_add_machine(r->simulated);
    return added;
}

bool rig_open_bare(rig *r, node *n, rk_link_desc desc) {
    const rk_transport_desc bare = {desc.address, desc.listens, desc.most_peers, desc.timeout_ms};
    n->transport = n->network->open(n->network, &bare, &r->err);
    return n->transport != NULL;
}

bool rig_open_link(rig *r, node *n, rk_link_desc desc) {
    n->transport = rk_link_open(n->network, &desc, &r->err);
    return n->transport != NULL;
}

bool rig_open(rig *r, node *n, rk_link_desc desc) {
    if (!desc.listens && r->kind.conditions.seed != 0) {
        desc.conditions = r->kind.conditions;
    }
    return r->kind.is_linked ? rig_open_link(r, n, desc) : rig_open_bare(r, n, desc);
}

node *rig_listen(rig *r, rk_link_desc desc) {
    node *host = rig_add(r);
    desc.address = r->kind.is_real ? "127.0.0.1:0" : rk_arena_format(&r->space->arena, "host %zu", r->node_count);
    desc.listens = true;
    desc.most_peers = desc.most_peers > 0 ? desc.most_peers : 8;
    assert_true(rig_open(r, host, desc));
    rig_await(r, host, RK_TRANSPORT_LISTENING, 1);
    return host;
}

const char *rig_address(const node *host) {
    assert_int_equal(host->log.items[0].news, RK_TRANSPORT_LISTENING);
    return host->log.items[0].text;
}

node *rig_call(rig *r, const node *host, rk_link_desc desc) {
    node *guest = rig_add(r);
    desc.address = rig_address(host);
    assert_true(rig_open(r, guest, desc));
    return guest;
}

node *rig_join(rig *r, node *host, rk_link_desc desc) {
    const size_t before = count_heard(host, RK_TRANSPORT_CONNECTED);
    node *guest = rig_call(r, host, desc);
    rig_await(r, guest, RK_TRANSPORT_CONNECTED, 1);
    rig_await(r, host, RK_TRANSPORT_CONNECTED, before + 1);
    return guest;
}

void rig_stop(node *n) {
    if (n->transport != NULL) {
        n->transport->destroy(n->transport);
        n->transport = NULL;
    }
}

static void note(rig *r, node *n, const rk_transport_event *event) {
    uint8_t *bytes = rk_arena_alloc(&r->space->arena, event->size + 1, 1);
    if (event->size > 0) {
        memcpy(bytes, event->bytes, event->size);
    }
    const char *text = event->problem != NULL ? event->problem->message : event->text;
    rk_array_push(&n->log, (heard){.news = event->news,
                                   .peer = event->peer,
                                   .at_ns = r->now_ns,
                                   .bytes = bytes,
                                   .size = event->size,
                                   .is_reliable = event->is_reliable,
                                   .text = rk_arena_string(&r->space->arena, text != NULL ? text : ""),
                                   .code = event->problem != NULL ? event->problem->code : 0});
}

void rig_step(rig *r) {
    if (r->kind.is_real) {
        rk_sleep_ns(RK_NS_PER_MS);
        r->now_ns = rk_clock_ns();
    } else {
        r->now_ns += RK_NS_PER_MS;
        rk_simulated_network_set_time(r->simulated, r->now_ns);
    }
    for (size_t i = 0; i < r->node_count; i++) {
        node *n = &r->nodes[i];
        if (n->transport == NULL || n->is_frozen) {
            continue;
        }
        for (rk_transport_event event; n->transport->poll(n->transport, r->now_ns, &event);) {
            note(r, n, &event);
        }
        n->transport->wait(n->transport, 0);
    }
}

void rig_run(rig *r, uint64_t duration_ms) {
    const uint64_t end_ns = r->now_ns + duration_ms * RK_NS_PER_MS;
    while (r->now_ns < end_ns) {
        rig_step(r);
    }
}

heard rig_await(rig *r, const node *n, rk_transport_news news, size_t count) {
    const uint64_t end_ns = r->now_ns + 30 * SECOND_NS;
    for (size_t at = 0;; at++) {
        while (at == n->log.count) {
            if (r->now_ns > end_ns) {
                fail_msg("%zu more of news %d never came; last: %s", count, news, at ? n->log.items[at - 1].text : "");
            }
            rig_step(r);
        }
        if (n->log.items[at].news == news && --count == 0) {
            return n->log.items[at];
        }
    }
}

size_t count_heard(const node *n, rk_transport_news news) {
    size_t count = 0;
    for (size_t i = 0; i < n->log.count; i++) {
        count += n->log.items[i].news == news;
    }
    return count;
}

void send_text(const node *n, uint32_t peer, const char *text, bool is_reliable) {
    n->transport->send(n->transport, peer, (const uint8_t *)text, strlen(text), is_reliable);
}

void send_number(const node *n, uint32_t peer, uint32_t number, bool is_reliable) {
    n->transport->send(n->transport, peer, (const uint8_t *)&number, sizeof number, is_reliable);
}

uint32_t number_in(const heard *message) {
    uint32_t number = 0;
    assert_true(message->size >= sizeof number);
    memcpy(&number, message->bytes, sizeof number);
    return number;
}
