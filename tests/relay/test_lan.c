#include "base/os/clock.h"
#include "base/os/udp.h"
#include "net/link/allowance.h"
#include "net/link/lan.h"
#include "net/relay/codes.h"
#include "support.h"
#include <stdio.h>

enum { GAME = 42, MOST_HOSTS = 70 };
#define LOOPBACK_BROADCAST 0x7fffffffu

// Hosts and a search on loopback, by a clock of the test's own.
typedef struct lan {
    uint16_t port;
    char address[RK_UDP_ADDRESS_SIZE];
    uint64_t now_ns;
    size_t host_count;
    rk_lan_beacon *beacons[MOST_HOSTS];
    rk_lan_game hosts[MOST_HOSTS];
    rk_lan_search *search;
    const rk_lan_game *found;
    size_t found_count;
} lan;

static rk_udp open_udp(uint32_t host, uint16_t port, bool shares_port) {
    rk_udp udp;
    assert_null(rk_udp_open(&udp, (rk_udp_address){host, port}, shares_port));
    return udp;
}

static int create_lan(void **state) {
    lan *net = RK_NEW(lan, 1);
    rk_udp free_port = open_udp(LOOPBACK_BROADCAST, 0, false);
    net->port = free_port.port;
    rk_udp_format_address((rk_udp_address){RK_UDP_LOOPBACK, net->port}, net->address);
    net->search = rk_lan_search_open(&(rk_lan_desc){net->address, GAME}, NULL);
    rk_udp_close(&free_port);
    *state = net;
    return 0;
}

static int destroy_lan(void **state) {
    lan *net = *state;
    for (size_t i = 0; i < net->host_count; i++) {
        rk_lan_beacon_close(net->beacons[i]);
    }
    rk_lan_search_close(net->search);
    free(net);
    return 0;
}

static void add_host(lan *net, uint64_t game, rk_lan_game own) {
    net->hosts[net->host_count] = own;
    net->beacons[net->host_count] = rk_lan_beacon_open(&(rk_lan_desc){net->address, game}, NULL);
    assert_non_null(net->beacons[net->host_count++]);
}

// Loopback delivers within the call that sends, unless the system is very busy.
static void let_datagrams_arrive(void) {
    rk_sleep_ns(2000000);
}

static void run_for(lan *net, int milliseconds) {
    for (int passed = 0; passed < milliseconds; passed += 100) {
        net->now_ns += RK_SECOND_NS / 10;
        net->found = rk_lan_search_update(net->search, net->now_ns, &net->found_count);
        for (size_t i = 0; i < net->host_count; i++) {
            rk_lan_beacon_answer(net->beacons[i], &net->hosts[i], net->now_ns);
        }
        let_datagrams_arrive();
    }
}

typedef struct datagram {
    uint8_t bytes[256];
    size_t size;
    rk_udp_address from;
} datagram;

static bool receive(const rk_udp *udp, datagram *got) {
    return rk_udp_receive(udp, got->bytes, sizeof got->bytes, &got->size, &got->from);
}

static datagram overhear_question(lan *net) {
    rk_udp ear = open_udp(LOOPBACK_BROADCAST, net->port, true);
    run_for(net, 600);
    datagram question;
    assert_true(receive(&ear, &question));
    rk_udp_close(&ear);
    return question;
}

// Returns how many answers came, and the last.
static int ask(lan *net, uint32_t from_host, const datagram *question, int times, datagram *answer) {
    rk_udp asker = open_udp(from_host, 0, false);
    for (int i = 0; i < times; i++) {
        rk_udp_send(&asker, (rk_udp_address){LOOPBACK_BROADCAST, net->port}, question->bytes, question->size);
    }
    let_datagrams_arrive();
    rk_lan_beacon_answer(net->beacons[0], &net->hosts[0], net->now_ns);
    let_datagrams_arrive();
    int count = 0;
    while (receive(&asker, answer)) {
        count++;
    }
    rk_udp_close(&asker);
    return count;
}

static void every_host_of_the_game_on_a_machine_is_listed_by_name(void **state) {
    lan *net = *state;
    add_host(net, GAME, (rk_lan_game){"Zoë's game, with a longest name", "0.0.0.0:7001", 3, 8, true});
    add_host(net, GAME + 1, (rk_lan_game){.name = "another game", .address = "0.0.0.0:7002"});
    add_host(net, GAME, (rk_lan_game){"Ada\n\x1b[2J\xff", "elsewhere.example:7003", 64, 64, false});
    add_host(net, GAME, (rk_lan_game){.name = "not listening yet"});
    run_for(net, 1000);

    assert_int_equal(net->found_count, 2);
    assert_string_equal(net->found[0].name, "Ada[2J\xef\xbf\xbd");
    assert_string_equal(net->found[0].address, "127.0.0.1:7003");
    assert_false(net->found[0].has_password);
    assert_string_equal(net->found[1].name, "Zoë's game, with a longest name");
    assert_string_equal(net->found[1].address, "127.0.0.1:7001");
    assert_int_equal(net->found[1].players, 3);
    assert_int_equal(net->found[1].seats, 8);
    assert_true(net->found[1].has_password);
}

static void the_list_follows_a_host_and_forgets_it(void **state) {
    lan *net = *state;
    add_host(net, GAME, (rk_lan_game){"Ada", ":7001", 1, 8, false});
    run_for(net, 1000);
    net->hosts[0].players = 2;
    run_for(net, 5000);
    assert_int_equal(net->found_count, 1);
    assert_int_equal(net->found[0].players, 2);

    rk_lan_beacon_close(net->beacons[--net->host_count]);
    run_for(net, 2000);
    assert_int_equal(net->found_count, 1);
    run_for(net, 1200);
    assert_int_equal(net->found_count, 0);
}

static void the_list_is_capped(void **state) {
    lan *net = *state;
    for (int i = 0; i < MOST_HOSTS; i++) {
        rk_lan_game own = {0};
        (void)snprintf(own.address, sizeof own.address, ":%d", 7000 + i);
        add_host(net, GAME, own);
    }
    run_for(net, 1000);
    assert_int_equal(net->found_count, 64);
}

static void an_answer_is_no_larger_than_its_question(void **state) {
    lan *net = *state;
    datagram question = overhear_question(net);
    add_host(net, GAME, (rk_lan_game){.name = "a name that is as long as may be", .address = ":7001"});
    datagram answer;
    assert_int_equal(ask(net, RK_UDP_LOOPBACK, &question, 1, &answer), 1);
    assert_true(answer.size <= question.size);

    datagram other;
    assert_int_equal(ask(net, RK_UDP_LOOPBACK, &answer, 1, &other), 0);
    while (question.size-- > 0) {
        assert_int_equal(ask(net, RK_UDP_LOOPBACK, &question, 1, &other), 0);
    }
}

static void a_flood_of_questions_gets_few_answers_and_others_still_get_theirs(void **state) {
    lan *net = *state;
    const datagram question = overhear_question(net);
    add_host(net, GAME, (rk_lan_game){.address = ":7001"});
    datagram answer;
    assert_int_equal(ask(net, RK_UDP_LOOPBACK, &question, 100, &answer), 32);
    net->now_ns += RK_SECOND_NS / 4;
    assert_int_equal(ask(net, RK_UDP_LOOPBACK, &question, 100, &answer), 8);

    // Askers fall into groups at random, so a few may share the flooder's.
    int answered = 0;
    for (uint32_t i = 1; i <= 20; i++) {
        answered += ask(net, RK_UDP_LOOPBACK + i, &question, 1, &answer);
    }
    assert_in_range(answered, 10, 20);
}

static void a_damaged_answer_lists_only_its_sender_and_only_plain_text(void **state) {
    lan *net = *state;
    const datagram question = overhear_question(net);
    add_host(net, GAME, (rk_lan_game){.name = "a name that is as long as may be", .address = ":7001"});
    datagram answer;
    assert_int_equal(ask(net, RK_UDP_LOOPBACK, &question, 1, &answer), 1);
    rk_lan_beacon_close(net->beacons[--net->host_count]);

    rk_udp sender = open_udp(RK_UDP_LOOPBACK + 8, 0, false);
    size_t listed = 0;
    for (size_t bit = 0; bit < answer.size * 8; bit++) {
        datagram damaged = answer;
        damaged.bytes[bit / 8] ^= (uint8_t)(1u << bit % 8);
        rk_udp_send(&sender, question.from, damaged.bytes, damaged.size);
        rk_udp_send(&sender, question.from, answer.bytes, bit / 8);
        net->now_ns += 10 * RK_SECOND_NS;
        net->found = rk_lan_search_update(net->search, net->now_ns, &net->found_count);
        // The first 20 bytes are the mark, the game and the search's token.
        assert_true(bit / 8 >= 20 || net->found_count == 0);
        for (size_t i = 0; i < net->found_count; i++, listed++) {
            assert_true(rk_starts_with(net->found[i].address, "127.0.0.9:"));
            for (const char *letter = net->found[i].name; *letter != '\0'; letter++) {
                assert_true((unsigned char)*letter >= ' ');
            }
        }
    }
    assert_true(listed > 0);
    rk_udp_close(&sender);
}

static void a_bad_address_and_a_taken_port_are_explained(void **state) {
    lan *net = *state;
    static const char *const addresses[] = {"", "7776", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", "a.example:1"};
    rk_error err;
    for (size_t i = 0; i < RK_COUNT(addresses); i++) {
        assert_null(rk_lan_beacon_open(&(rk_lan_desc){addresses[i], GAME}, &err));
        assert_null(rk_lan_search_open(&(rk_lan_desc){addresses[i], GAME}, &err));
        assert_int_equal(err.code, RK_CODE_LAN_ADDRESS);
    }
    rk_udp other_program = open_udp(LOOPBACK_BROADCAST, net->port, false);
    assert_null(rk_lan_beacon_open(&(rk_lan_desc){net->address, GAME}, &err));
    assert_int_equal(err.code, RK_CODE_LAN_PORT);
    rk_udp_close(&other_program);
}

#define TEST_ON_LAN(test) cmocka_unit_test_setup_teardown(test, create_lan, destroy_lan)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_LAN(every_host_of_the_game_on_a_machine_is_listed_by_name),
        TEST_ON_LAN(the_list_follows_a_host_and_forgets_it),
        TEST_ON_LAN(the_list_is_capped),
        TEST_ON_LAN(an_answer_is_no_larger_than_its_question),
        TEST_ON_LAN(a_flood_of_questions_gets_few_answers_and_others_still_get_theirs),
        TEST_ON_LAN(a_damaged_answer_lists_only_its_sender_and_only_plain_text),
        TEST_ON_LAN(a_bad_address_and_a_taken_port_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
