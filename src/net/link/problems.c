#include "net/link/problems.h"

#include <inttypes.h>

#define LONGEST_PING_INTERVAL_NS (500 * RK_NS_PER_MS)

uint64_t rk_timeout_ns(uint32_t timeout_ms) {
    return (timeout_ms > 0 ? timeout_ms : RK_DEFAULT_TIMEOUT_MS) * RK_NS_PER_MS;
}

uint64_t rk_ping_interval_ns(uint64_t timeout_ns) {
    return timeout_ns / 8 < LONGEST_PING_INTERVAL_NS ? timeout_ns / 8 : LONGEST_PING_INTERVAL_NS;
}

const rk_error *rk_problem_nobody_there(rk_error *err, const char *address) {
    rk_fail(err, RK_CODE_NOBODY_THERE, (rk_place){0},
            "nobody answers at %s; check the address, that the game is running there, and that its firewall lets UDP "
            "through",
            address);
    return err;
}

const rk_error *rk_problem_silence(rk_error *err, bool is_host, uint64_t timeout_ns) {
    const uint64_t tenths = timeout_ns / (100 * RK_NS_PER_MS);
    rk_fail(
        err, RK_CODE_CONNECTION_LOST, (rk_place){0}, "%s has not been heard for %" PRIu64 ".%" PRIu64 " seconds; %s",
        is_host ? "the other machine" : "the host", tenths / 10, tenths % 10,
        is_host ? "it can join again" : "check your connection and that the host is still running, then join again");
    return err;
}

const rk_error *rk_problem_dropped(rk_error *err) {
    rk_fail(err, RK_CODE_CONNECTION_LOST, (rk_place){0},
            "the other side did not hear this machine for too long; check your connection, then join again");
    return err;
}

const rk_error *rk_problem_full(rk_error *err) {
    rk_fail(err, RK_CODE_SERVER_FULL, (rk_place){0}, "the server is full; try again when somebody has left");
    return err;
}
