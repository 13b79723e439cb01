#include "background.h"
#include "base/os/clock.h"
#include "base/os/udp.h"
#include <poll.h>
#include <signal.h>

enum { SENT = 100 };

static rk_udp open_udp(void) {
    rk_udp udp;
    assert_null(rk_udp_open(&udp, (rk_udp_address){RK_UDP_LOOPBACK, 0}, false));
    return udp;
}

static bool receive_within(const rk_udp *udp, int milliseconds, uint8_t *byte, rk_udp_address *from) {
    size_t size;
    return poll(&(struct pollfd){.fd = (int)udp->descriptor, .events = POLLIN}, 1, milliseconds) == 1 &&
           rk_udp_receive(udp, byte, 1, &size, from);
}

static rk_udp_address address_of(test_space *space, const test_background *proxy) {
    uint64_t port = 0;
    assert_true(rk_parse_uint(test_background_read_line(proxy, &space->arena), &port));
    return (rk_udp_address){RK_UDP_LOOPBACK, (uint16_t)port};
}

static void each_client_gets_its_own_answers_after_the_delay_both_ways(void **state) {
    test_space *space = *state;
    rk_udp target = open_udp();
    test_background proxy = test_background_start((const char *const[]){
        UDP_PROXY_PROGRAM, "--target", rk_arena_format(&space->arena, "%u", target.port), "--delay", "30", NULL});
    const rk_udp_address entrance = address_of(space, &proxy);
    rk_udp clients[2] = {open_udp(), open_udp()};
    const uint64_t start_ns = rk_clock_ns();
    uint8_t byte = 0;
    rk_udp_address from = {0};
    for (uint8_t i = 0; i < 2; i++) {
        rk_udp_send(&clients[i], entrance, &i, 1);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(receive_within(&target, 30000, &byte, &from));
        rk_udp_send(&target, from, &byte, 1);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(receive_within(&clients[i], 30000, &byte, &from));
        assert_true(rk_clock_ns() - start_ns >= 60000000);
        assert_int_equal(byte, i);
        assert_int_equal(from.port, entrance.port);
        rk_udp_close(&clients[i]);
    }
    assert_int_equal(test_background_stop(&proxy, SIGINT, NULL), 0);
    rk_udp_close(&target);
}

// Counts how often each of the numbers below SENT arrives.
static void send_through_losses(test_space *space, const char *seed, uint8_t arrivals[SENT]) {
    rk_udp target = open_udp();
    rk_udp client = open_udp();
    test_background proxy = test_background_start(
        (const char *const[]){UDP_PROXY_PROGRAM, "--target", rk_arena_format(&space->arena, "%u", target.port),
                              "--loss", "0.3", "--duplication", "0.3", "--seed", seed, NULL});
    const rk_udp_address entrance = address_of(space, &proxy);
    // Without jitter the order is kept, so the first of the 20 extra to arrive shows that the others are through.
    for (int i = 0; i < SENT + 20; i++) {
        rk_udp_send(&client, entrance, &(uint8_t){(uint8_t)i}, 1);
    }
    uint8_t byte = 0;
    rk_udp_address from;
    while (receive_within(&target, 30000, &byte, &from) && byte < SENT) {
        arrivals[byte]++;
    }
    assert_int_equal(test_background_stop(&proxy, SIGTERM, NULL), 0);
    rk_udp_close(&client);
    rk_udp_close(&target);
}

static void the_seed_decides_what_is_lost_and_doubled(void **state) {
    uint8_t arrivals[3][SENT] = {{0}};
    send_through_losses(*state, "1", arrivals[0]);
    send_through_losses(*state, "1", arrivals[1]);
    send_through_losses(*state, "2", arrivals[2]);
    assert_memory_equal(arrivals[0], arrivals[1], SENT);
    assert_memory_not_equal(arrivals[0], arrivals[2], SENT);
    int lost = 0;
    int doubled = 0;
    for (size_t i = 0; i < SENT; i++) {
        lost += arrivals[0][i] == 0;
        doubled += arrivals[0][i] == 2;
    }
    assert_in_range(lost, 18, 42);
    assert_in_range(doubled, 11, 31);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(each_client_gets_its_own_answers_after_the_delay_both_ways),
        TEST_IN_SPACE(the_seed_decides_what_is_lost_and_doubled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
