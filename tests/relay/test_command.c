// The real `retick relay`, on loopback.
#include "background.h"
#include "cli/cli.h"
#include "relay_rig.h"
#include <signal.h>

static const char *start_command(rig *r, test_background *program, const char *option) {
    *program =
        test_background_start((const char *const[]){RETICK_PROGRAM, "relay", "--listen", "127.0.0.1:0", option, NULL});
    const char *line = test_background_read_line(program, &r->space->arena);
    assert_contains(line, "listening on 127.0.0.1:");
    return line + strlen("listening on ");
}

static void it_carries_a_match_over_a_bad_network_until_it_is_interrupted(void **state) {
    rig *r = *state;
    rk_arena *arena = &r->space->arena;
    test_background relay;
    const char *address = start_command(r, &relay, NULL);
    test_background proxy =
        test_background_start((const char *const[]){UDP_PROXY_PROGRAM, "--target", strchr(address, ':') + 1, "--delay",
                                                    "10", "--jitter", "5", "--loss", "0.05", NULL});
    const char *proxy_port = test_background_read_line(&proxy, arena);

    node *host = host_room(r, (rk_link_desc){.address = rk_arena_format(arena, "@%s", address)});
    assert_string_equal(rig_address(host) + RK_JOIN_CODE_LENGTH + 1, address);
    const node *near = join_room(r, host, (rk_link_desc){0});
    const node *far = join_room(
        r, host, (rk_link_desc){.address = rk_arena_format(arena, "%.8s@127.0.0.1:%s", rig_address(host), proxy_port)});

    send_pattern(host, 2, 300000, true);
    send_pattern(far, 1, 5000, true);
    assert_pattern(rig_await(r, far, RK_TRANSPORT_MESSAGE, 1), 300000);
    assert_pattern(rig_await(r, host, RK_TRANSPORT_MESSAGE, 1), 5000);
    send_pattern(host, 1, RK_MAX_LINK_DATAGRAM, false);
    const heard datagram = rig_await(r, near, RK_TRANSPORT_MESSAGE, 1);
    assert_pattern(datagram, RK_MAX_LINK_DATAGRAM);
    assert_false(datagram.is_reliable);

    rk_text output = {0};
    assert_int_equal(test_background_stop(&relay, SIGINT, &output), 0);
    assert_contains(rk_text_string(&output), "rooms 1, peers 3");
    assert_lacks(rk_text_string(&output), rk_arena_format(arena, "%.8s", rig_address(host)));
    rk_array_free(&output);
    await_problem(r, near, RK_CODE_RELAY_LOST);
    await_problem(r, host, RK_CODE_RELAY_LOST);
    assert_int_equal(test_background_stop(&proxy, SIGINT, NULL), 0);
}

static void players_are_told_why_they_cannot_play(void **state) {
    rig *r = *state;
    test_background relay;
    const char *address = rk_arena_format(&r->space->arena, "@%s", start_command(r, &relay, "--max-rooms=1"));
    node *host = host_room(r, (rk_link_desc){.address = address});
    await_problem(r, open_relayed(r, (rk_link_desc){.address = address, .listens = true}), RK_CODE_RELAY_FULL);

    const node *joiner = join_room(r, host, (rk_link_desc){0});
    rig_stop(host);
    await_problem(r, joiner, RK_CODE_RELAY_HOST_LEFT);
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host)}), RK_CODE_RELAY_UNKNOWN_CODE);

    assert_int_equal(test_background_stop(&relay, SIGTERM, NULL), 0);
    await_problem(r, open_relayed(r, (rk_link_desc){.address = rig_address(host), .timeout_ms = 300}),
                  RK_CODE_RELAY_ABSENT);
}

static void mistakes_on_the_command_line_are_explained(void **state) {
    rig *r = *state;
    outcome result = RETICK(r->space, "relay");
    assert_status(result, 2);
    assert_contains(result.err, "--listen HOST:PORT");
    assert_status(RETICK(r->space, "relay", "game", "--listen", "127.0.0.1:0"), 2);
    assert_status(RETICK(r->space, "relay", "--listen", "127.0.0.1:0", "--max-peers", "3801"), 2);
    assert_status(RETICK(r->space, "relay", "--listen", "127.0.0.1:0", "--max-rate", "15"), 2);
    result = RETICK(r->space, "relay", "--listen", "127.0.0.1:port");
    assert_status(result, 1);
    assert_contains(result.err, "RK2000");

    test_background relay;
    result = RETICK(r->space, "relay", "--listen", start_command(r, &relay, "--max-peers=3800"));
    assert_status(result, 1);
    assert_contains(result.err, "RK2002");
    assert_int_equal(test_background_stop(&relay, SIGINT, NULL), 0);
}

int main(void) {
    rig_kind real = {.is_real = true, .is_linked = true};
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(it_carries_a_match_over_a_bad_network_until_it_is_interrupted, &real),
        TEST_ON_RIG(players_are_told_why_they_cannot_play, &real),
        TEST_ON_RIG(mistakes_on_the_command_line_are_explained, &real),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
