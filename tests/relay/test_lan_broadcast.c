// Real broadcast, between machines that are network namespaces of this process. A socket stays in the namespace that
// it was opened in.
#include "base/os/clock.h"
#include "base/os/process.h"
#include "net/link/lan.h"
#include "support.h"
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

static const rk_lan_desc everywhere = {.address = "255.255.255.255:7776", .game = 42};

// As root of a user namespace, anyone may make networks.
static bool become_root(void) {
    const unsigned user = getuid();
    if (unshare(CLONE_NEWUSER) != 0) {
        return false;
    }
    FILE *map = fopen("/proc/self/uid_map", "w");
    if (map == NULL) {
        return false;
    }
    (void)fprintf(map, "0 %u 1\n", user);
    return fclose(map) == 0;
}

static bool run_ip(test_space *space, const char *commands) {
    const char *const arguments[] = {"env",    "PATH=/usr/sbin:/usr/bin:/sbin:/bin",    "ip",
                                     "-batch", test_write(space, "commands", commands), NULL};
    rk_text output = {0};
    int status = 1;
    const bool has_run = rk_process_run(arguments, &output, &status, NULL);
    (void)fputs(rk_text_string(&output), stderr);
    rk_array_free(&output);
    return has_run && status == 0;
}

// Moves this process to a new machine, with no network but loopback.
static int add_machine(test_space *space) {
    if (unshare(CLONE_NEWNET) != 0 || !run_ip(space, "link set lo up\n")) {
        skip();
    }
    const int machine = open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC);
    assert_true(machine >= 0);
    return machine;
}

static void move_to(int machine) {
    assert_int_equal(setns(machine, CLONE_NEWNET), 0);
}

// The two become 10.0.NETWORK.1 and 10.0.NETWORK.2. Neither has a default route.
static void add_cable(test_space *space, int network, int first, int second) {
    move_to(first);
    if (!run_ip(space, rk_arena_format(&space->arena, "link add net%d type veth peer name net%d netns /proc/%d/fd/%d\n",
                                       network, network, getpid(), second))) {
        skip();
    }
    for (int end = 1; end <= 2; end++) {
        move_to(end == 1 ? first : second);
        assert_true(
            run_ip(space, rk_arena_format(&space->arena, "addr add 10.0.%d.%d/24 dev net%d\nlink set net%d up\n",
                                          network, end, network, network)));
    }
}

static void each_host_on_any_network_of_the_machine_is_listed_once(void **state) {
    test_space *space = *state;
    if (!become_root()) {
        skip();
    }
    const int player = add_machine(space);
    const int left = add_machine(space);
    const int right = add_machine(space);
    const int far = add_machine(space);
    add_cable(space, 1, player, left);
    add_cable(space, 2, player, right);
    add_cable(space, 3, right, far);

    enum { HOSTS = 5 };
    const int machines[HOSTS] = {left, left, right, player, far};
    const rk_lan_game hosts[HOSTS] = {{.name = "a", .address = "0.0.0.0:7001"},
                                      {.name = "b", .address = "0.0.0.0:7002"},
                                      {.name = "c", .address = "0.0.0.0:7001"},
                                      {.name = "d", .address = "0.0.0.0:7004"},
                                      {.name = "e", .address = "0.0.0.0:7001"}};
    rk_lan_beacon *beacons[HOSTS];
    for (size_t i = 0; i < HOSTS; i++) {
        move_to(machines[i]);
        beacons[i] = rk_lan_beacon_open(&everywhere, NULL);
        assert_non_null(beacons[i]);
    }
    move_to(player);
    rk_lan_search *search = rk_lan_search_open(&everywhere, NULL);
    assert_non_null(search);

    const rk_lan_game *found = NULL;
    size_t count = 0;
    // A new cable takes a moment to carry anything.
    for (uint64_t step = 0; step < 50 || (count < 4 && step < 2000); step++) {
        const uint64_t now_ns = step * 100000000;
        found = rk_lan_search_update(search, now_ns, &count);
        for (size_t i = 0; i < HOSTS; i++) {
            rk_lan_beacon_answer(beacons[i], &hosts[i], now_ns);
        }
        rk_sleep_ns(5000000);
    }

    assert_int_equal(count, 4);
    assert_string_equal(found[0].address, "10.0.1.2:7001");
    assert_string_equal(found[1].address, "10.0.1.2:7002");
    assert_string_equal(found[2].address, "10.0.2.2:7001");
    assert_contains(found[3].address, ".1:7004");
    for (size_t i = 0; i < HOSTS; i++) {
        rk_lan_beacon_close(beacons[i]);
    }
    rk_lan_search_close(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(each_host_on_any_network_of_the_machine_is_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
