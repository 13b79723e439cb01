// What only the real network can do wrong.
#include "backends/enet/vetting.h"
#include "base/os/udp.h"
#include "rig.h"

/// A cable between one guest and a host, that can be pulled or slowed.
typedef struct cable {
    rk_udp socket;
    rk_udp_address host, guest;
    bool is_pulled;
    uint32_t steps, steps_per_delivery;
} cable;

static void run_cable(rig *r, cable *c, uint64_t duration_ms) {
    for (const uint64_t end_ns = r->now_ns + duration_ms * RK_NS_PER_MS; r->now_ns < end_ns; c->steps++) {
        rig_step(r);
        uint8_t bytes[1500];
        size_t size = 0;
        rk_udp_address from;
        while (c->steps % c->steps_per_delivery == 0 && rk_udp_receive(&c->socket, bytes, sizeof bytes, &size, &from)) {
            const bool is_up = from.port != c->host.port;
            c->guest = is_up ? from : c->guest;
            if (!c->is_pulled) {
                rk_udp_send(&c->socket, is_up ? c->host : c->guest, bytes, size);
            }
        }
    }
}

static node *join_by_cable(rig *r, const node *host, cable *c) {
    assert_true(rk_udp_parse_address(rig_address(host), &c->host));
    assert_null(rk_udp_open(&c->socket, (rk_udp_address){RK_UDP_LOOPBACK, 0}, false));
    node *guest = rig_add(r);
    assert_true(rig_open(r, guest, (rk_link_desc){rk_arena_format(&r->space->arena, "127.0.0.1:%u", c->socket.port)}));
    for (int i = 0; i < 1000 && host->log.count < 2; i++) {
        run_cable(r, c, 10);
    }
    run_cable(r, c, 100);
    return guest;
}

static void an_outage_is_survived_without_a_long_wait_after_it(void **state) {
    rig *r = *state;
    const node *host = rig_listen(r, (rk_link_desc){0});
    cable c = {.steps_per_delivery = 1};
    const node *guest = join_by_cable(r, host, &c);
    c.is_pulled = true;
    send_text(host, 1, "held up", true);
    run_cable(r, &c, 2000);
    const uint64_t sent = host->transport->traffic(host->transport).bytes_sent;

    run_cable(r, &c, 1500);

    // A wait that kept doubling would allow one try in this time, and one that is capped about six.
    assert_true(host->transport->traffic(host->transport).bytes_sent - sent >= 3 * (28 + 10 + 7));
    assert_int_equal(guest->log.count, 1);
    c.is_pulled = false;
    for (int i = 0; i < 500 && guest->log.count == 1; i++) {
        run_cable(r, &c, 10);
    }
    assert_string_equal((const char *)rig_await(r, guest, RK_TRANSPORT_MESSAGE, 1).bytes, "held up");
    assert_int_equal(count_heard(host, RK_TRANSPORT_CLOSED) + count_heard(guest, RK_TRANSPORT_CLOSED), 0);
    rk_udp_close(&c.socket);
}

static void no_datagram_is_dropped_when_the_round_trip_rises(void **state) {
    rig *r = *state;
    const node *host = rig_listen(r, (rk_link_desc){0});
    // ENet never throttles a round trip as short as loopback's.
    cable c = {.steps_per_delivery = 10};
    const node *guest = join_by_cable(r, host, &c);
    const size_t before = host->log.count;

    c.steps_per_delivery = 80;
    for (uint32_t i = 0; i < 100; i++) {
        send_number(guest, 1, i, true);
        send_number(guest, 1, i, false);
        run_cable(r, &c, 8);
    }

    c.steps_per_delivery = 1;
    for (int i = 0; i < 300 && host->log.count - before < 200; i++) {
        run_cable(r, &c, 10);
    }
    assert_true(host->log.count - before >= 200);
    rk_udp_close(&c.socket);
}

static void bad_addresses_say_what_is_wrong(void **state) {
    rig *r = *state;
    const char *const cases[][2] = {
        {"", "no port"},
        {"127.0.0.1", "no port"},
        {"127.0.0.1:0", "1 to 65535"},
        {"127.0.0.1:65536", "1 to 65535"},
        {"127.0.0.1:seven", "1 to 65535"},
        {":7777", "no host"},
        {"127.1:7777", "four numbers"},
        {"[::1]:7777", "IPv6"},
        {"::1", "IPv6"},
        {"udp://127.0.0.1:7777", "web address"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_false(rig_open(r, rig_add(r), (rk_link_desc){cases[i][0]}));
        assert_int_equal(r->err.code, RK_CODE_BAD_ADDRESS);
        assert_contains(r->err.message, cases[i][1]);
    }
}

static void names_are_looked_up_on_both_sides(void **state) {
    rig *r = *state;
    node *host = rig_add(r);
    assert_true(rig_open(r, host, (rk_link_desc){"localhost:0", .listens = true, .most_peers = 1}));
    const char *address = rig_await(r, host, RK_TRANSPORT_LISTENING, 1).text;
    const char *named = rk_arena_format(&r->space->arena, "localhost%s", strchr(address, ':'));
    node *guest = rig_add(r);
    node *rival = rig_add(r);

    assert_true(rig_open(r, guest, (rk_link_desc){named}));
    assert_true(rig_open(r, rival, (rk_link_desc){named, .listens = true}));

    rig_await(r, guest, RK_TRANSPORT_CONNECTED, 1);
    const heard end = rig_await(r, rival, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(end.peer, 0);
    assert_int_equal(end.code, RK_CODE_CANNOT_LISTEN);
}

static void stray_and_oversized_packets_disturb_nobody(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    rk_udp stray;
    rk_udp_address to;
    assert_true(rk_udp_parse_address(rig_address(host), &to));
    assert_null(rk_udp_open(&stray, (rk_udp_address){RK_UDP_LOOPBACK, 0}, false));
    const uint8_t junk[5000] = {0, 0, 6};

    for (size_t size = 1; size <= sizeof junk; size = size * 3 + 1) {
        rk_udp_send(&stray, to, junk, size);
    }
    rk_udp_send(&stray, to, junk, sizeof junk);
    send_text(guest, 1, "still here", true);

    assert_string_equal((const char *)rig_await(r, host, RK_TRANSPORT_MESSAGE, 1).bytes, "still here");
    assert_int_equal(host->log.count, 3);
    rk_udp_close(&stray);
}

static void commands_that_would_fill_the_memory_are_refused(void **state) {
    (void)state;
    const uint8_t sequenced[] = {0, 0, 7, 1, 0, 9, 0, 1, 0, 0};
    // One byte, as the first fragment of one.
    uint8_t fragment[] = {0, 0, 8, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 'x'};

    assert_false(rk_enet_packet_is_sound(sequenced, sizeof sequenced));
    for (size_t size = 0; size <= sizeof fragment; size++) {
        assert_int_equal(rk_enet_packet_is_sound(fragment, size), size == sizeof fragment);
    }
    fragment[11] = 15;
    assert_false(rk_enet_packet_is_sound(fragment, sizeof fragment));
}

int main(void) {
    rig_kind real = {.is_real = true};
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(an_outage_is_survived_without_a_long_wait_after_it, &real),
        TEST_ON_RIG(no_datagram_is_dropped_when_the_round_trip_rises, &real),
        TEST_ON_RIG(bad_addresses_say_what_is_wrong, &real),
        TEST_ON_RIG(names_are_looked_up_on_both_sides, &real),
        TEST_ON_RIG(stray_and_oversized_packets_disturb_nobody, &real),
        cmocka_unit_test(commands_that_would_fill_the_memory_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
