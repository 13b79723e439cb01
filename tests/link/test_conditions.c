#include "rig.h"

#include <math.h>

#define SENT 5000

typedef struct tally {
    uint32_t arrived, doubled, overtaken;
    uint64_t least_ns, most_ns, digest;
} tally;

/// Sends a datagram each millisecond.
static tally try_conditions(rig *r, rk_net_conditions conditions, bool is_wrapped) {
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest =
        rig_join(r, host, (rk_link_desc){.conditions = is_wrapped ? conditions : (rk_net_conditions){0}});
    rk_simulated_network_set_conditions(guest->network, is_wrapped ? (rk_net_conditions){0} : conditions);
    const uint64_t start_ns = r->now_ns;
    for (uint32_t i = 0; i < SENT; i++) {
        send_number(guest, 1, i, false);
        rig_step(r);
    }
    rig_run(r, 500);
    tally sum = {.least_ns = UINT64_MAX};
    bool seen[SENT] = {0};
    uint32_t highest = 0;
    for (size_t i = 2; i < host->log.count; i++) {
        const uint32_t number = number_in(&host->log.items[i]);
        const uint64_t took_ns = host->log.items[i].at_ns - start_ns - number * RK_NS_PER_MS;
        sum.arrived += !seen[number];
        sum.doubled += seen[number];
        sum.overtaken += number < highest;
        sum.least_ns = took_ns < sum.least_ns ? took_ns : sum.least_ns;
        sum.most_ns = took_ns > sum.most_ns ? took_ns : sum.most_ns;
        sum.digest = sum.digest * 31 + number + took_ns;
        seen[number] = true;
        highest = number > highest ? number : highest;
    }
    return sum;
}

static void each_condition_does_what_it_says(void **state) {
    rig *r = *state;
    const bool is_wrapped = r->kind.is_linked;

    const tally slow = try_conditions(r, (rk_net_conditions){.delay_ms = 50, .jitter_ms = 20}, is_wrapped);
    const tally lossy = try_conditions(r, (rk_net_conditions){.loss = 0.2f, .duplication = 0.1f}, is_wrapped);
    const tally shuffled = try_conditions(r, (rk_net_conditions){.reordering = 0.1f}, is_wrapped);

    assert_int_equal(slow.arrived, SENT);
    assert_in_range(slow.least_ns / RK_NS_PER_MS, 50, 52);
    assert_in_range(slow.most_ns / RK_NS_PER_MS, 69, 71);
    assert_in_range(lossy.arrived, 3900, 4100);
    assert_in_range(lossy.doubled, is_wrapped ? 0 : 330, is_wrapped ? 0 : 470);
    assert_int_equal(lossy.overtaken, 0);
    assert_in_range(shuffled.overtaken, 400, 580);
}

static uint64_t digest_for(uint64_t seed) {
    void *state = NULL;
    rig_create(&state);
    const tally sum = try_conditions(state, (rk_net_conditions){30, 20, 0.2f, 0.1f, 0.1f, seed}, false);
    rig_destroy(&state);
    return sum.digest;
}

static void a_seed_decides_everything(void **state) {
    (void)state;
    assert_int_equal(digest_for(1), digest_for(1));
    assert_int_not_equal(digest_for(1), digest_for(2));
}

static void reliable_messages_resume_soon_after_an_outage(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    rk_simulated_network_set_conditions(guest->network, (rk_net_conditions){.delay_ms = 50, .loss = 1});
    for (uint32_t i = 0; i < 30; i++) {
        send_number(host, 1, i, true);
        rig_run(r, 100);
    }
    assert_int_equal(guest->log.count, 1);

    rk_simulated_network_set_conditions(guest->network, (rk_net_conditions){.delay_ms = 50});
    rig_run(r, 301);

    assert_int_equal(guest->log.count, 31);
    for (uint32_t i = 0; i < 30; i++) {
        assert_int_equal(number_in(&guest->log.items[1 + i]), i);
    }
}

static void a_large_message_takes_a_round_trip_for_each_window(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    rk_simulated_network_set_conditions(guest->network, (rk_net_conditions){.delay_ms = 50});
    const uint64_t start_ns = r->now_ns;

    host->transport->send(host->transport, 1, rk_arena_alloc(&r->space->arena, 640000, 1), 640000, true);

    assert_int_equal(rig_await(r, guest, RK_TRANSPORT_MESSAGE, 1).at_ns - start_ns, 950 * RK_NS_PER_MS);
}

static void a_machines_own_clock_moves_nothing(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    const node *guest = rig_join(r, host, (rk_link_desc){0});
    rk_simulated_network_set_conditions(guest->network, (rk_net_conditions){.delay_ms = 50});
    send_text(host, 1, "on its way", true);

    rk_transport_event event;
    assert_false(guest->transport->poll(guest->transport, 3600 * SECOND_NS, &event));
}

static void impossible_conditions_are_refused(void **state) {
    rig *r = *state;
    const rk_net_conditions impossible[] = {{.loss = 5}, {.delay_ms = -1}, {.jitter_ms = NAN}};
    for (size_t i = 0; i < RK_COUNT(impossible); i++) {
        assert_false(rig_open_link(r, rig_add(r), (rk_link_desc){"host", .conditions = impossible[i]}));
        assert_int_equal(r->err.code, RK_CODE_BAD_CONDITIONS);
    }
}

int main(void) {
    rig_kind linked = {.is_linked = true};
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(each_condition_does_what_it_says, NULL),
        TEST_ON_RIG(each_condition_does_what_it_says, &linked),
        cmocka_unit_test(a_seed_decides_everything),
        TEST_ON_RIG(reliable_messages_resume_soon_after_an_outage, NULL),
        TEST_ON_RIG(a_large_message_takes_a_round_trip_for_each_window, NULL),
        TEST_ON_RIG(a_machines_own_clock_moves_nothing, NULL),
        TEST_ON_RIG(impossible_conditions_are_refused, NULL),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
