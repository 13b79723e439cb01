#include "net/relay/relay.h"
#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "commands.h"
#include "host/network.h"
#include "net/link/allowance.h"
#include <inttypes.h>
#include <stdio.h>

#define LOG_INTERVAL_NS (10 * RK_SECOND_NS)
#define KIB 1024

static bool read_options(const char *const *arguments, rk_relay_desc *desc, rk_report *report) {
    uint64_t rooms = 0;
    uint64_t peers = 0;
    uint64_t joiners = 0;
    uint64_t rate = 0;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--listen", .text = &desc->address});
    rk_array_push(&options, (rk_flag){"--max-rooms", .number = &rooms, .least = 1, .most = RK_RELAY_MOST_PEERS});
    rk_array_push(&options, (rk_flag){"--max-peers", .number = &peers, .least = 2, .most = RK_RELAY_MOST_PEERS});
    rk_array_push(&options, (rk_flag){"--max-joiners", .number = &joiners, .least = 1, .most = RK_RELAY_MOST_PEERS});
    rk_array_push(&options,
                  (rk_flag){"--max-rate", .number = &rate, .least = RK_RELAY_LEAST_RATE / KIB, .most = 1000000});
    const char *operand = NULL;
    rk_error err;
    const bool is_read = rk_parse_arguments(arguments, &options, &operand, &err);
    rk_array_free(&options);
    if (!is_read) {
        return rk_report_add(report, &err);
    }
    if (operand != NULL || desc->address == NULL) {
        return rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                               "a relay needs an address, and no project; write `retick relay --listen HOST:PORT`, "
                               "such as 0.0.0.0:7778");
    }
    desc->most_rooms = (uint32_t)rooms;
    desc->most_peers = (uint32_t)peers;
    desc->most_joiners = (uint32_t)joiners;
    desc->bytes_per_second = (uint32_t)rate * KIB;
    return true;
}

static void log_status(const rk_relay_status *status) {
    (void)fprintf(stderr, "rooms %u, peers %u, %" PRIu64 " KiB received, %" PRIu64 " KiB sent\n", status->rooms,
                  status->peers, status->traffic.bytes_received / KIB, status->traffic.bytes_sent / KIB);
}

static bool serve(rk_relay *relay, rk_error *err) {
    const volatile sig_atomic_t *interrupted = rk_catch_interrupts(1);
    rk_relay_status logged = {0};
    uint64_t log_due_ns = 0;
    for (; !*interrupted; rk_relay_wait(relay)) {
        const uint64_t now_ns = rk_clock_ns();
        if (!rk_relay_update(relay, now_ns, err)) {
            return false;
        }
        if (logged.address != NULL && now_ns < log_due_ns) {
            continue;
        }
        const rk_relay_status status = rk_relay_get_status(relay);
        if (status.address != logged.address) {
            (void)printf("listening on %s\n", status.address);
            (void)fflush(stdout);
        } else if (status.rooms != logged.rooms || status.peers != logged.peers) {
            log_status(&status);
        }
        logged = status;
        log_due_ns = now_ns + LOG_INTERVAL_NS;
    }
    logged = rk_relay_get_status(relay);
    log_status(&logged);
    return true;
}

rk_status command_relay(const char *const *arguments, rk_report *report) {
    rk_relay_desc desc = {0};
    if (!read_options(arguments, &desc, report)) {
        return RK_STATUS_BAD_USAGE;
    }
    rk_error err;
    rk_network network = rk_udp_network();
    rk_relay *relay = rk_relay_open(&network, &desc, &err);
    const bool has_served = relay != NULL && serve(relay, &err);
    rk_relay_close(relay);
    if (!has_served) {
        rk_report_add(report, &err);
    }
    return has_served ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
