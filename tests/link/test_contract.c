// What include/retick/transport.h promises, of each transport that the engine has.
#include "rig.h"

static const uint8_t *make_pattern(rig *r, size_t size) {
    uint8_t *bytes = rk_arena_alloc(&r->space->arena, size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(i * 7 + i / 251);
    }
    return bytes;
}

static void peers_are_numbered_from_one_and_never_twice(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    node *first = rig_join(r, host, (rk_link_desc){0});
    first->transport->close(first->transport, 1);
    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CLOSED, 1).peer, 1);

    const node *second = rig_join(r, host, (rk_link_desc){0});

    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CONNECTED, 1).peer, 1);
    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CONNECTED, 2).peer, 2);
    assert_int_equal(second->log.items[0].peer, 1);
    assert_int_equal(count_heard(host, RK_TRANSPORT_LISTENING), 1);
}

static void reliable_messages_arrive_once_and_in_order(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});

    for (uint32_t i = 0; i < 500; i++) {
        send_number(guest, 1, i, true);
        send_number(host, 1, i, true);
    }

    for (uint32_t i = 0; i < 500; i++) {
        const heard up = rig_await(r, host, RK_TRANSPORT_MESSAGE, i + 1);
        const heard down = rig_await(r, guest, RK_TRANSPORT_MESSAGE, i + 1);
        assert_true(up.is_reliable && down.is_reliable);
        assert_int_equal(number_in(&up), i);
        assert_int_equal(number_in(&down), i);
    }
    rig_run(r, 100);
    assert_int_equal(count_heard(host, RK_TRANSPORT_MESSAGE), 500);
}

static void messages_of_every_size_arrive_whole(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    const size_t most = r->kind.is_linked ? RK_MAX_LINK_MESSAGE : RK_MAX_MESSAGE_SIZE;
    const size_t sizes[] = {0, 1, 1372, 1373, most, most, most, 2};
    const uint8_t *pattern = make_pattern(r, most);

    for (size_t i = 0; i < RK_COUNT(sizes); i++) {
        host->transport->send(host->transport, 1, pattern, sizes[i], true);
    }

    for (size_t i = 0; i < RK_COUNT(sizes); i++) {
        const heard message = rig_await(r, guest, RK_TRANSPORT_MESSAGE, i + 1);
        assert_int_equal(message.size, sizes[i]);
        assert_memory_equal(message.bytes, pattern, sizes[i]);
    }
}

static void the_largest_datagram_is_still_a_datagram(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    const size_t most = r->kind.is_linked ? RK_MAX_LINK_DATAGRAM : RK_MAX_DATAGRAM_SIZE;
    const uint8_t *pattern = make_pattern(r, most);

    for (int i = 0; i < 10; i++) {
        guest->transport->send(guest->transport, 1, pattern, most, false);
    }

    assert_true(guest->transport->backlog(guest->transport, 1) < most);
    const heard message = rig_await(r, host, RK_TRANSPORT_MESSAGE, 1);
    assert_false(message.is_reliable);
    assert_int_equal(message.size, most);
    assert_memory_equal(message.bytes, pattern, most);
}

static void the_backlog_is_what_is_not_known_to_have_arrived(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    if (r->simulated != NULL) {
        rk_simulated_network_set_conditions(host->network, (rk_net_conditions){.delay_ms = 20});
    }

    host->transport->send(host->transport, 1, make_pattern(r, 500000), 500000, true);
    for (int i = 0; i < 10; i++) {
        send_text(host, 1, "overtakes", false);
    }

    assert_in_range(host->transport->backlog(host->transport, 1), 500000, 500200);
    assert_false(rig_await(r, guest, RK_TRANSPORT_MESSAGE, 1).is_reliable);
    for (int i = 0; i < 30000 && host->transport->backlog(host->transport, 1) > 0; i++) {
        rig_step(r);
    }
    assert_int_equal(host->transport->backlog(host->transport, 1), 0);
    assert_int_equal(host->transport->backlog(host->transport, 77), 0);
}

static void closing_delivers_the_backlog_and_hears_no_more(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});

    host->transport->send(host->transport, 1, make_pattern(r, 300000), 300000, true);
    send_text(host, 1, "farewell", true);
    host->transport->close(host->transport, 1);
    host->transport->close(host->transport, 1);
    send_text(host, 1, "too late", true);
    send_text(guest, 1, "unheard", true);

    assert_int_equal(rig_await(r, guest, RK_TRANSPORT_CLOSED, 1).code, 0);
    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CLOSED, 1).code, 0);
    rig_run(r, 50);
    assert_int_equal(guest->log.count, 4);
    assert_string_equal((const char *)guest->log.items[2].bytes, "farewell");
    assert_int_equal(host->log.count, 3);
}

static void closing_on_a_peer_that_is_gone_takes_no_longer_than_the_timeout(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.timeout_ms = 1000});
    rig_join(r, host, (rk_link_desc){0})->is_frozen = true;
    if (r->simulated != NULL) {
        rk_simulated_network_set_conditions(host->network, (rk_net_conditions){.loss = 1});
    }

    send_text(host, 1, "never read", true);
    host->transport->close(host->transport, 1);

    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CLOSED, 1).peer, 1);
}

static void closing_before_there_is_an_answer_is_no_problem(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    host->is_frozen = true;
    const node *guest = rig_call(r, host, (rk_link_desc){.timeout_ms = 1000});

    guest->transport->close(guest->transport, 1);

    assert_int_equal(rig_await(r, guest, RK_TRANSPORT_CLOSED, 1).code, 0);
    assert_int_equal(guest->log.count, 1);
}

static void a_destroyed_transport_gets_its_last_words_out(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});

    send_text(host, 1, "the match is over", true);
    rig_stop(host);

    assert_int_equal(rig_await(r, guest, RK_TRANSPORT_CLOSED, 1).code, 0);
    assert_int_equal(guest->log.count, 3);
    assert_string_equal((const char *)guest->log.items[1].bytes, "the match is over");
}

static void unknown_peers_are_ignored(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});

    for (uint32_t peer = 0; peer < 6; peer += 2) {
        send_text(host, peer, "astray", true);
        host->transport->close(host->transport, peer);
    }
    send_text(host, 1, "meant", true);

    assert_string_equal((const char *)rig_await(r, guest, RK_TRANSPORT_MESSAGE, 1).bytes, "meant");
    assert_int_equal(count_heard(host, RK_TRANSPORT_CLOSED), 0);
}

static void calling_nobody_fails_with_the_address(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    // A real one keeps its port, so that no other program gets the call.
    host->is_frozen = true;
    if (r->simulated != NULL) {
        rig_stop(host);
    }

    const node *guest = rig_call(r, host, (rk_link_desc){.timeout_ms = 300});

    const heard end = rig_await(r, guest, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(end.peer, 1);
    assert_int_equal(end.code, RK_CODE_NOBODY_THERE);
    assert_contains(end.text, rig_address(host));
}

static void an_address_in_use_is_refused(void **state) {
    rig *r = *state;
    const node *host = rig_listen(r, (rk_link_desc){0});

    assert_false(rig_open(r, rig_add(r), (rk_link_desc){rig_address(host), .listens = true, .most_peers = 1}));

    assert_int_equal(r->err.code, RK_CODE_CANNOT_LISTEN);
    assert_contains(r->err.message, "in use");
}

static void one_too_many_is_told_that_it_is_full_until_another_leaves(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.most_peers = 2});
    const node *first = rig_join(r, host, (rk_link_desc){0});
    rig_join(r, host, (rk_link_desc){0});

    const node *third = rig_call(r, host, (rk_link_desc){0});

    assert_int_equal(rig_await(r, third, RK_TRANSPORT_CLOSED, 1).code, RK_CODE_SERVER_FULL);
    assert_int_equal(host->log.count, 3);
    first->transport->close(first->transport, 1);
    rig_await(r, host, RK_TRANSPORT_CLOSED, 1);
    rig_join(r, host, (rk_link_desc){0});
}

static void a_vanished_host_is_given_up_after_the_timeout_and_no_sooner(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){.timeout_ms = 1500});
    const uint64_t last_word_ns = r->now_ns;
    send_text(host, 1, "last", true);
    rig_await(r, guest, RK_TRANSPORT_MESSAGE, 1);

    host->is_frozen = true;

    const heard end = rig_await(r, guest, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(end.code, RK_CODE_CONNECTION_LOST);
    assert_contains(end.text, "the host has not been heard for 1.5 seconds");
    assert_true(end.at_ns - last_word_ns >= 1500 * RK_NS_PER_MS);
    assert_true(r->kind.is_real || end.at_ns - last_word_ns < 2000 * RK_NS_PER_MS);
}

static void a_quiet_peer_is_not_a_silent_one(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.timeout_ms = 1000});
    const node *guest = rig_join(r, host, (rk_link_desc){.timeout_ms = 1000});
    const rk_traffic before = guest->transport->traffic(guest->transport);

    rig_run(r, 1500);

    assert_int_equal(count_heard(host, RK_TRANSPORT_CLOSED) + count_heard(guest, RK_TRANSPORT_CLOSED), 0);
    assert_true(guest->transport->traffic(guest->transport).bytes_sent > before.bytes_sent);
}

static void traffic_counts_every_header(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    rig_run(r, 20);
    const uint64_t sent = guest->transport->traffic(guest->transport).bytes_sent;
    const uint64_t received = host->transport->traffic(host->transport).bytes_received;

    for (uint32_t i = 0; i < 100; i++) {
        send_number(guest, 1, i, false);
        rig_await(r, host, RK_TRANSPORT_MESSAGE, i + 1);
    }

    // IP, UDP, ENet and the number. The rest allows for pings.
    const uint64_t least = 100 * (uint64_t)(20 + 8 + 10 + 4 + (r->kind.is_linked ? 19 : 0));
    assert_in_range(guest->transport->traffic(guest->transport).bytes_sent - sent, least, least + 390);
    assert_in_range(host->transport->traffic(host->transport).bytes_received - received, least, least + 390);
}

static int run_suite(const char *name, rig_kind kind) {
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(peers_are_numbered_from_one_and_never_twice, &kind),
        TEST_ON_RIG(reliable_messages_arrive_once_and_in_order, &kind),
        TEST_ON_RIG(messages_of_every_size_arrive_whole, &kind),
        TEST_ON_RIG(the_largest_datagram_is_still_a_datagram, &kind),
        TEST_ON_RIG(the_backlog_is_what_is_not_known_to_have_arrived, &kind),
        TEST_ON_RIG(closing_delivers_the_backlog_and_hears_no_more, &kind),
        TEST_ON_RIG(closing_on_a_peer_that_is_gone_takes_no_longer_than_the_timeout, &kind),
        TEST_ON_RIG(closing_before_there_is_an_answer_is_no_problem, &kind),
        TEST_ON_RIG(a_destroyed_transport_gets_its_last_words_out, &kind),
        TEST_ON_RIG(unknown_peers_are_ignored, &kind),
        TEST_ON_RIG(calling_nobody_fails_with_the_address, &kind),
        TEST_ON_RIG(an_address_in_use_is_refused, &kind),
        TEST_ON_RIG(one_too_many_is_told_that_it_is_full_until_another_leaves, &kind),
        TEST_ON_RIG(a_vanished_host_is_given_up_after_the_timeout_and_no_sooner, &kind),
        TEST_ON_RIG(a_quiet_peer_is_not_a_silent_one, &kind),
        TEST_ON_RIG(traffic_counts_every_header, &kind),
    };
    // The last counts bytes, and bad conditions lose some.
    const size_t count = RK_COUNT(tests) - (kind.conditions.loss > 0);
    print_message("%s\n", name);
    return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}

int main(void) {
    const rk_net_conditions bad = {
        .delay_ms = 2, .jitter_ms = 2, .loss = 0.1f, .duplication = 0.1f, .reordering = 0.1f, .seed = 7};
    int failures = run_suite("simulated", (rig_kind){0});
    failures += run_suite("a link, simulated", (rig_kind){.is_linked = true});
    failures += run_suite("a bad link, simulated", (rig_kind){.is_linked = true, .conditions = bad});
    failures += run_suite("ENet", (rig_kind){.is_real = true});
    failures += run_suite("a link over ENet", (rig_kind){.is_real = true, .is_linked = true});
    return failures;
}
