// What a relay, and those who use it, put up with.
#include "relay_rig.h"

static const rk_link_desc plain = {0};
static const uint8_t zeros[RK_MAX_PIECE_SIZE];

static size_t bytes_heard(const node *n, bool is_reliable) {
    size_t total = 0;
    for (size_t i = 0; i < n->log.count; i++) {
        total += n->log.items[i].is_reliable == is_reliable ? n->log.items[i].size : 0;
    }
    return total;
}

static void a_flood_of_datagrams_is_cut_to_the_rate_and_costs_others_nothing(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){.bytes_per_second = 100000});
    node *host = host_room(r, plain);
    const node *flooded = join_room(r, host, plain);
    const node *other = join_room(r, host, plain);
    for (int millisecond = 0; millisecond < 4000; millisecond++) {
        send_pattern(host, 1, 1000, false);
        send_pattern(flooded, 1, 1000, false);
        send_pattern(host, 2, 10, false);
        rig_step(r);
    }
    rig_run(r, 10);
    assert_in_range(bytes_heard(flooded, false), 400000, 450000);
    assert_in_range(bytes_heard(host, false), 400000, 450000);
    assert_int_equal(count_heard(other, RK_TRANSPORT_MESSAGE), 4000);
}

static void a_snapshot_slows_to_the_rate_and_leaves_room_for_datagrams(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){.bytes_per_second = 100000});
    node *host = host_room(r, plain);
    const node *joiner = join_room(r, host, plain);
    for (int i = 0; i < 100; i++) {
        send_pattern(host, 1, 10000, true);
    }
    // In bunches, as jitter brings them.
    for (int i = 1; i <= 100; i++) {
        send_pattern(host, 1, 1000, false);
        rig_run(r, i % 4 == 0 ? 200 : 0);
    }
    assert_int_equal(bytes_heard(joiner, false), 100 * 1000);
    // Five seconds of what the datagrams leave, and at first a window and what was saved up.
    assert_in_range(bytes_heard(joiner, true), 400000, 510000);
    assert_pattern(rig_await(r, joiner, RK_TRANSPORT_MESSAGE, 200), 10000);
}

static void a_joiner_that_passes_its_window_is_closed(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const node *rogue = knock_bare(r, host);
    host->is_frozen = true;
    for (int i = 0; i <= RK_PIECE_WINDOW; i++) {
        rig_run(r, 5);
        assert_int_equal(relay_status(r).peers, 2);
        rk_frame_send(rogue->transport, 1, &(rk_frame){RK_FRAME_PIECE, RK_HOST_PEER, .bytes = zeros, .size = 1});
    }
    assert_int_equal(await_close_reason(r, rogue), RK_CLOSE_MISUNDERSTOOD);
    assert_int_equal(relay_status(r).rooms, 1);
}

static void a_joiner_that_breaks_the_rules_is_closed_and_the_host_plays_on(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const node *honest = join_room(r, host, plain);
    const rk_frame offences[] = {
        {RK_FRAME_RECEIPT, RK_HOST_PEER, .pieces = 1},
        {RK_FRAME_DATAGRAM, .peer = 2},
        {RK_FRAME_JOINED, .peer = RK_HOST_PEER},
        {RK_FRAME_ROOM, RK_HOST_PEER, .code = 1},
        {RK_FRAME_HELLO, .peer = RK_RELAY_VERSION},
        {RK_FRAME_CLOSE, .peer = 0},
        {RK_FRAME_PIECE, RK_HOST_PEER, .size = 0},
        {RK_FRAME_PIECE, RK_HOST_PEER, .bytes = (const uint8_t[]){1, 0, 16, 0}, .size = 4}, // One byte too long.
    };
    for (size_t i = 0; i < RK_COUNT(offences); i++) {
        const node *rogue = knock_bare(r, host);
        rk_frame_send(rogue->transport, 1, &offences[i]);
        assert_int_equal(await_close_reason(r, rogue), RK_CLOSE_MISUNDERSTOOD);
        assert_int_equal(rig_await(r, host, RK_TRANSPORT_CLOSED, i + 1).peer, i + 2);
    }
    send_text(honest, 1, "still here", true);
    assert_string_equal(rig_await(r, host, RK_TRANSPORT_MESSAGE, 1).bytes, "still here");
}

// The two are in league: one sends pieces, and the other gives receipts for them while it takes nothing.
static void receipts_for_what_has_not_arrived_fill_no_relay(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){.bytes_per_second = 100000000});
    node *host = host_room(r, plain);
    const node *rogue = knock_bare(r, host);
    rk_simulated_network_set_conditions(rogue->network, (rk_net_conditions){.delay_ms = 500});
    for (int i = 0; i < 8; i++) {
        send_pattern(host, 1, 1000000, true);
    }
    size_t most_held = 0;
    for (int i = 0; i < 3000 && count_heard(host, RK_TRANSPORT_CLOSED) == 0; i++) {
        rk_frame_send(rogue->transport, 1, &(rk_frame){RK_FRAME_RECEIPT, RK_HOST_PEER, .pieces = 4});
        rig_step(r);
        const size_t held = relay_status(r).backlog;
        most_held = held > most_held ? held : most_held;
    }
    await_problem(r, host, RK_CODE_RELAY_TOO_SLOW);
    assert_in_range(most_held, 200000, 400000);
}

static void a_relay_holds_only_so_much_for_a_host(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, (rk_link_desc){.most_peers = 60});
    const node *joiners[60];
    for (size_t i = 0; i < RK_COUNT(joiners); i++) {
        joiners[i] = join_room(r, host, plain);
    }
    rk_simulated_network_set_conditions(host->network, (rk_net_conditions){.loss = 1});
    for (size_t i = 0; i < RK_COUNT(joiners); i++) {
        send_pattern(joiners[i], 1, 100000, true);
        rig_run(r, 20);
        assert_true(relay_status(r).backlog <= (size_t)4 * 1024 * 1024);
    }
    await_problem(r, joiners[0], RK_CODE_RELAY_TOO_SLOW);
}

static void a_sender_holds_only_so_much_for_a_peer(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    node *host = host_room(r, plain);
    const node *joiner = join_room(r, host, plain);
    for (int i = 0; i < 20; i++) {
        send_pattern(host, 1, RK_MAX_MESSAGE_SIZE, true);
    }
    assert_true(host->transport->backlog(host->transport, 1) <= (size_t)16 * RK_MAX_MESSAGE_SIZE);
    assert_int_equal(await_problem(r, host, RK_CODE_RELAY_TOO_SLOW).peer, 1);
    await_problem(r, joiner, RK_CODE_RELAY_TOO_SLOW);
}

static void a_hello_of_another_version_is_told_so(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    const node *newer = connect_bare(r);
    rk_frame_send(newer->transport, 1, &(rk_frame){RK_FRAME_HELLO, .peer = RK_RELAY_VERSION + 1});
    assert_int_equal(await_close_reason(r, newer), RK_CLOSE_MISUNDERSTOOD);
}

// More connections than a rig has nodes. Each says `hello`, if there is one, and connects again whenever it is closed.
typedef struct crowd {
    rk_network *network;
    const rk_frame *hello;
    size_t count, wrong_guesses;
    rk_transport *connections[200];
} crowd;

static void stir(rig *r, crowd *all) {
    for (size_t i = 0; i < all->count; i++) {
        rk_transport **connection = &all->connections[i];
        if (*connection == NULL) {
            *connection = all->network->open(all->network, &(rk_transport_desc){.address = RELAY_ADDRESS}, NULL);
        }
        rk_transport_event event;
        while (*connection != NULL && (*connection)->poll(*connection, r->now_ns, &event)) {
            rk_frame frame;
            if (event.news == RK_TRANSPORT_CONNECTED && all->hello != NULL) {
                rk_frame_send(*connection, 1, all->hello);
            } else if (event.news == RK_TRANSPORT_MESSAGE && rk_frame_read(&event, &frame)) {
                all->wrong_guesses += frame.reason == RK_CLOSE_UNKNOWN_CODE;
            } else if (event.news == RK_TRANSPORT_CLOSED) {
                (*connection)->destroy(*connection);
                *connection = NULL;
            }
        }
    }
    rig_step(r);
    assert_true(relay_status(r).handshakes <= 128);
}

static void disperse(crowd *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->connections[i] != NULL) {
            all->connections[i]->destroy(all->connections[i]);
        }
    }
}

static void wrong_guesses_are_paced_and_a_right_one_waits_its_turn(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    const node *host = host_room(r, plain);
    // There is no such code.
    const rk_frame guess = {RK_FRAME_HELLO, RK_RELAY_VERSION, .code = UINT64_MAX};
    crowd guessers = {rig_add(r)->network, &guess, .count = 100};
    for (int i = 0; i < 1000; i++) {
        stir(r, &guessers);
    }
    const uint64_t knocked_ns = r->now_ns;
    const node *joiner = open_relayed(r, (rk_link_desc){.address = rig_address(host)});
    for (int i = 0; i < 3000; i++) {
        stir(r, &guessers);
    }
    disperse(&guessers);
    assert_in_range(guessers.wrong_guesses, 240, 250);
    assert_in_range((rig_await(r, joiner, RK_TRANSPORT_CONNECTED, 1).at_ns - knocked_ns) / RK_NS_PER_MS, 1800, 2200);
}

static void a_crowd_of_guessers_is_capped(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    const rk_frame guess = {RK_FRAME_HELLO, RK_RELAY_VERSION, .code = UINT64_MAX};
    crowd guessers = {.network = rig_add(r)->network, .hello = &guess};
    for (int i = 0; i < 500; i++) {
        guessers.count += guessers.count < RK_COUNT(guessers.connections);
        stir(r, &guessers);
    }
    const uint32_t handshakes = relay_status(r).handshakes;
    disperse(&guessers);
    assert_in_range(handshakes, 126, 128);
}

static void idle_connections_keep_nobody_out_and_do_not_last(void **state) {
    rig *r = *state;
    start_relay(r, (rk_relay_desc){0});
    crowd idlers = {rig_add(r)->network, .count = 128};
    for (int i = 0; i < 20; i++) {
        stir(r, &idlers);
    }
    assert_int_equal(relay_status(r).handshakes, 128);
    join_room(r, host_room(r, plain), plain);
    rig_run(r, 10100);
    const uint32_t handshakes = relay_status(r).handshakes;
    disperse(&idlers);
    assert_int_equal(handshakes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(a_flood_of_datagrams_is_cut_to_the_rate_and_costs_others_nothing, NULL),
        TEST_ON_RIG(a_snapshot_slows_to_the_rate_and_leaves_room_for_datagrams, NULL),
        TEST_ON_RIG(a_joiner_that_passes_its_window_is_closed, NULL),
        TEST_ON_RIG(a_joiner_that_breaks_the_rules_is_closed_and_the_host_plays_on, NULL),
        TEST_ON_RIG(receipts_for_what_has_not_arrived_fill_no_relay, NULL),
        TEST_ON_RIG(a_relay_holds_only_so_much_for_a_host, NULL),
        TEST_ON_RIG(a_sender_holds_only_so_much_for_a_peer, NULL),
        TEST_ON_RIG(a_hello_of_another_version_is_told_so, NULL),
        TEST_ON_RIG(wrong_guesses_are_paced_and_a_right_one_waits_its_turn, NULL),
        TEST_ON_RIG(a_crowd_of_guessers_is_capped, NULL),
        TEST_ON_RIG(idle_connections_keep_nobody_out_and_do_not_last, NULL),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
