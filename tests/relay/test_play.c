// What hosts and joiners see of a relay.
#include "net/relay/relayed.h"
#include "relay_rig.h"

static const rk_link_desc plain = {0};

static void worsen(const node *n, rk_net_conditions conditions) {
    rk_simulated_network_set_conditions(n->network, conditions);
}

static void messages_reach_only_whom_they_are_for(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    node *other_host = host_room(r, plain);
    node *first = join_room(r, host, plain);
    node *second = join_room(r, host, plain);
    node *outsider = join_room(r, other_host, plain);

    send_text(host, 2, "for the second", true);
    send_text(first, 1, "from the first", false);
    send_text(first, 2, "a joiner has no second peer", true);
    send_text(other_host, 2, "nor has this host", true);
    rig_run(r, 100);

    const heard down = rig_await(r, second, RK_TRANSPORT_MESSAGE, 1);
    assert_string_equal(down.bytes, "for the second");
    assert_true(down.is_reliable && down.peer == 1);
    const heard up = rig_await(r, host, RK_TRANSPORT_MESSAGE, 1);
    assert_string_equal(up.bytes, "from the first");
    assert_true(!up.is_reliable && up.peer == 1);
    assert_int_equal(host->log.count, 4);
    assert_int_equal(other_host->log.count, 2);
    assert_int_equal(first->log.count, 1);
    assert_int_equal(second->log.count, 2);
    assert_int_equal(outsider->log.count, 1);
}

static void the_largest_and_the_smallest_messages_fit(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    node *joiner = join_room(r, host, plain);
    const size_t datagram = r->kind.is_linked ? RK_MAX_LINK_DATAGRAM : RK_MAX_RELAYED_DATAGRAM;
    const size_t message = r->kind.is_linked ? RK_MAX_LINK_MESSAGE : RK_MAX_MESSAGE_SIZE;
    const size_t sizes[] = {0, 0, datagram, message};
    for (size_t i = 0; i < RK_COUNT(sizes); i++) {
        send_pattern(host, 1, sizes[i], i % 2 == 1);
        send_pattern(joiner, 1, sizes[i], i % 2 == 1);
        assert_pattern(rig_await(r, joiner, RK_TRANSPORT_MESSAGE, i + 1), sizes[i]);
        assert_pattern(rig_await(r, host, RK_TRANSPORT_MESSAGE, i + 1), sizes[i]);
    }
}

static void reliable_messages_keep_their_order_on_a_bad_network(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    node *joiner = join_room(r, host, plain);
    worsen(host, (rk_net_conditions){30, 20, .loss = 0.2f, .duplication = 0.1f, .reordering = 0.1f, .seed = 1});
    worsen(joiner, (rk_net_conditions){30, 20, .loss = 0.2f, .duplication = 0.1f, .reordering = 0.1f, .seed = 2});
    enum { COUNT = 300 };
    for (size_t i = 0; i < COUNT; i++) {
        send_pattern(host, 1, i * i % 4001, true);
        send_pattern(joiner, 1, i, true);
        rig_run(r, i % 7);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_pattern(rig_await(r, joiner, RK_TRANSPORT_MESSAGE, i + 1), i * i % 4001);
        assert_pattern(rig_await(r, host, RK_TRANSPORT_MESSAGE, i + 1), i);
    }
    rig_run(r, 5000);
    assert_int_equal(joiner->log.count, 1 + COUNT);
    assert_int_equal(host->transport->backlog(host->transport, 1), 0);
}

static void a_code_is_taken_in_any_case_and_with_a_hyphen(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const char *address = rig_address(host);
    assert_int_equal(strspn(address, "BCDFGHJKLMNPQRSTVWXZ"), 8);
    assert_string_equal(address + 8, "@" RELAY_ADDRESS);
    assert_string_not_equal(address, rig_address(host_room(r, plain)));

    char *typed = rk_arena_format(&r->space->arena, " %.4s-%s", address, address + 4);
    for (char *letter = typed; *letter != '\0'; letter++) {
        *letter = rk_ascii_lower(*letter);
    }
    join_room(r, host, (rk_link_desc){.address = typed});
}

static void a_malformed_address_is_refused_at_once(void **state) {
    rig *r = *state;
    rk_network *network = rig_add(r)->network;
    const rk_transport_desc descs[] = {{"@relay"},         {"BCDFGHJ@relay"},  {"BCDFGHJKL@relay"},
                                       {"BCDFGHJ0@relay"}, {"BCDFGHJA@relay"}, {"BCDFGHJK@relay", .listens = true}};
    for (size_t i = 0; i < RK_COUNT(descs); i++) {
        assert_null(rk_relayed_open(network, &descs[i], &r->err));
        assert_int_equal(r->err.code, RK_CODE_RELAY_ADDRESS);
    }
}

static void a_slow_joiner_holds_up_nobody_and_its_backlog_stays_with_the_host(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    node *slow = join_room(r, host, plain);
    node *quick = join_room(r, host, plain);
    worsen(host, (rk_net_conditions){.delay_ms = 20});
    worsen(slow, (rk_net_conditions){.loss = 1});
    enum { SIZE = 900000 };
    for (int i = 0; i < 4; i++) {
        send_pattern(host, 1, SIZE, true);
    }
    const uint64_t sent_ns = r->now_ns;
    send_text(host, 2, "chat", true);
    assert_true(rig_await(r, quick, RK_TRANSPORT_MESSAGE, 1).at_ns - sent_ns < 100 * RK_NS_PER_MS);
    send_pattern(host, 2, SIZE, true);
    rig_run(r, 3000);

    assert_int_equal(count_heard(quick, RK_TRANSPORT_MESSAGE), 2);
    assert_int_equal(host->transport->backlog(host->transport, 2), 0);
    assert_in_range(host->transport->backlog(host->transport, 1), 4 * SIZE, 4 * SIZE + 200);
    assert_in_range(relay_status(r).backlog, 1, 80000);

    worsen(slow, (rk_net_conditions){0});
    assert_pattern(rig_await(r, slow, RK_TRANSPORT_MESSAGE, 4), SIZE);
    rig_run(r, 1000);
    assert_int_equal(host->transport->backlog(host->transport, 1), 0);
}

static void chat_does_not_wait_for_everyones_snapshots(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.most_peers = 9});
    const node *chatter = join_room(r, host, plain);
    for (int i = 0; i < 8; i++) {
        join_room(r, host, plain);
    }
    worsen(host, (rk_net_conditions){.delay_ms = 50});
    for (uint32_t peer = 2; peer <= 9; peer++) {
        send_pattern(host, peer, 500000, true);
    }
    rig_run(r, 1000);
    const uint64_t sent_ns = r->now_ns;
    send_text(host, 1, "chat", true);
    assert_true(rig_await(r, chatter, RK_TRANSPORT_MESSAGE, 1).at_ns - sent_ns < 260 * RK_NS_PER_MS);
}

static void a_close_delivers_what_was_sent_before_it(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    node *dismissed = join_room(r, host, plain);
    node *leaver = join_room(r, host, plain);
    worsen(host, (rk_net_conditions){.delay_ms = 20, .loss = 0.1f, .seed = 3});

    send_pattern(host, 1, 200000, true);
    host->transport->close(host->transport, 1);
    send_text(dismissed, 1, "too late", true);
    assert_int_equal(await_problem(r, host, 0).peer, 1);
    await_problem(r, dismissed, 0);
    assert_pattern(dismissed->log.items[1], 200000);
    assert_int_equal(count_heard(host, RK_TRANSPORT_MESSAGE), 0);

    send_pattern(leaver, 1, 200000, true);
    leaver->transport->close(leaver->transport, 1);
    await_problem(r, leaver, 0);
    rig_stop(leaver);
    const heard closed = rig_await(r, host, RK_TRANSPORT_CLOSED, 2);
    assert_true(closed.peer == 2 && closed.code == 0);
    assert_pattern(rig_await(r, host, RK_TRANSPORT_MESSAGE, 1), 200000);

    join_room(r, host, plain);
    assert_int_equal(rig_await(r, host, RK_TRANSPORT_CONNECTED, 3).peer, 3);
    assert_int_equal(relay_status(r).peers, 2);
}

static void a_joiner_can_give_up_before_it_is_in(void **state) {
    rig *r = *state;
    node *joiner = open_relayed(r, (rk_link_desc){.address = "BCDFGHJK@" RELAY_ADDRESS});
    joiner->transport->close(joiner->transport, 1);
    rig_run(r, 15000);
    assert_int_equal(joiner->log.count, 1);
    await_problem(r, joiner, 0);
}

static void a_quiet_pair_stays_and_rides_out_an_outage(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.timeout_ms = 4000});
    node *joiner = join_room(r, host, (rk_link_desc){.timeout_ms = 4000});
    rig_run(r, 70000);
    worsen(joiner, (rk_net_conditions){.loss = 1});
    send_text(joiner, 1, "still here", true);
    rig_run(r, 3000);
    worsen(joiner, (rk_net_conditions){0});
    assert_string_equal(rig_await(r, host, RK_TRANSPORT_MESSAGE, 1).bytes, "still here");
    assert_int_equal(count_heard(host, RK_TRANSPORT_CLOSED) + count_heard(joiner, RK_TRANSPORT_CLOSED), 0);
}

static void an_unknown_code_says_so_and_a_code_ends_with_its_host(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const node *joiner = join_room(r, host, plain);
    send_text(host, 1, "goodbye", true);
    rig_stop(host);

    await_problem(r, joiner, RK_CODE_RELAY_HOST_LEFT);
    assert_string_equal(joiner->log.items[1].bytes, "goodbye");
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host)}), RK_CODE_RELAY_UNKNOWN_CODE);
    const rk_relay_status status = relay_status(r);
    assert_int_equal(status.rooms + status.peers + status.handshakes, 0);
}

static void a_full_relay_and_a_full_room_say_so(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){.most_rooms = 2, .most_peers = 5, .most_joiners = 2});
    node *host = host_room(r, plain);
    node *other_host = host_room(r, plain);
    const node *third_host = open_relayed(r, (rk_link_desc){.address = "@" RELAY_ADDRESS, .listens = true});
    assert_int_equal(await_problem(r, third_host, RK_CODE_RELAY_FULL).peer, 0);

    node *first = join_room(r, host, plain);
    join_room(r, host, plain);
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host)}), RK_CODE_RELAY_ROOM_FULL);
    join_room(r, other_host, plain);
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(other_host)}), RK_CODE_RELAY_FULL);

    rig_stop(first);
    await_problem(r, host, 0);
    join_room(r, other_host, plain);
}

static void a_host_may_ask_for_a_smaller_room(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.most_peers = 1});
    join_room(r, host, plain);
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host)}),
                  r->kind.is_linked ? RK_CODE_SERVER_FULL : RK_CODE_RELAY_ROOM_FULL);
}

static void a_relay_that_is_not_there_says_so(void **state) {
    rig *r = *state;
    const node *host = open_relayed(r, (rk_link_desc){.address = "@nowhere", .listens = true});
    const node *joiner = open_relayed(r, (rk_link_desc){.address = "BCDFGHJK@nowhere"});
    assert_int_equal(await_problem(r, host, RK_CODE_RELAY_ABSENT).peer, 0);
    assert_contains(await_problem(r, joiner, RK_CODE_RELAY_ABSENT).text, "nowhere");
}

static void a_game_is_not_taken_for_a_relay(void **state) {
    rig *r = *state;
    const node *game = rig_listen(r, plain);
    const char *address = rk_arena_format(&r->space->arena, "BCDFGHJK@%s", rig_address(game));
    await_problem(r, open_relayed(r, (rk_link_desc){.address = address}), RK_CODE_RELAY_MISUNDERSTOOD);
}

static void a_relay_that_vanishes_or_ends_says_so(void **state) {
    rig *r = *state;
    node *relay = start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const node *joiner = join_room(r, host, plain);
    relay->is_frozen = true;
    assert_int_equal(await_problem(r, host, RK_CODE_RELAY_LOST).peer, 0);
    await_problem(r, joiner, RK_CODE_RELAY_LOST);

    relay->is_frozen = false;
    host = host_room(r, plain);
    joiner = join_room(r, host, plain);
    rig_stop(relay);
    await_problem(r, host, RK_CODE_RELAY_LOST);
    await_problem(r, joiner, RK_CODE_RELAY_LOST);
}

static void each_side_gives_up_on_a_silent_one_by_its_own_timeout(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.timeout_ms = 5000});
    node *frozen = join_room(r, host, plain);
    const node *impatient = join_room(r, host, (rk_link_desc){.timeout_ms = 2000});

    uint64_t frozen_ns = r->now_ns;
    frozen->is_frozen = true;
    heard closed = await_problem(r, host, RK_CODE_RELAY_PEER_SILENT);
    assert_in_range((closed.at_ns - frozen_ns) / RK_NS_PER_MS, 4900, 5100);
    frozen->is_frozen = false;
    assert_contains(await_problem(r, frozen, RK_CODE_RELAY_LOST).text, "this machine");

    frozen_ns = r->now_ns;
    host->is_frozen = true;
    closed = await_problem(r, impatient, RK_CODE_RELAY_PEER_SILENT);
    assert_contains(closed.text, "the host");
    assert_in_range((closed.at_ns - frozen_ns) / RK_NS_PER_MS, 1900, 2100);
    rig_run(r, 60000);
    assert_int_equal(relay_status(r).rooms, 0);
}

static void a_password_and_a_pinned_key_hold_through_a_relay(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.password = "open sesame"});
    char key[RK_KEY_TEXT_SIZE];
    rk_link_host_key(host->transport, key);
    join_room(r, host, (rk_link_desc){.password = "open sesame", .pinned_key = key});
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host), .password = "open barley"}),
                  RK_CODE_WRONG_PASSWORD);
}

#define BARE_AND_LINKED(test) TEST_ON_RIG(test, NULL), TEST_ON_RIG(test, &linked)

int main(void) {
    rig_kind linked = {.is_linked = true};
    const struct CMUnitTest tests[] = {
        BARE_AND_LINKED(messages_reach_only_whom_they_are_for),
        BARE_AND_LINKED(the_largest_and_the_smallest_messages_fit),
        BARE_AND_LINKED(reliable_messages_keep_their_order_on_a_bad_network),
        BARE_AND_LINKED(a_code_is_taken_in_any_case_and_with_a_hyphen),
        TEST_ON_RIG(a_malformed_address_is_refused_at_once, NULL),
        BARE_AND_LINKED(a_slow_joiner_holds_up_nobody_and_its_backlog_stays_with_the_host),
        TEST_ON_RIG(chat_does_not_wait_for_everyones_snapshots, NULL),
        BARE_AND_LINKED(a_close_delivers_what_was_sent_before_it),
        BARE_AND_LINKED(a_joiner_can_give_up_before_it_is_in),
        BARE_AND_LINKED(a_quiet_pair_stays_and_rides_out_an_outage),
        BARE_AND_LINKED(an_unknown_code_says_so_and_a_code_ends_with_its_host),
        BARE_AND_LINKED(a_full_relay_and_a_full_room_say_so),
        BARE_AND_LINKED(a_host_may_ask_for_a_smaller_room),
        BARE_AND_LINKED(a_relay_that_is_not_there_says_so),
        BARE_AND_LINKED(a_game_is_not_taken_for_a_relay),
        BARE_AND_LINKED(a_relay_that_vanishes_or_ends_says_so),
        BARE_AND_LINKED(each_side_gives_up_on_a_silent_one_by_its_own_timeout),
        TEST_ON_RIG(a_password_and_a_pinned_key_hold_through_a_relay, &linked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
