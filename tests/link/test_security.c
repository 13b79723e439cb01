#include "meddler.h"
#include "net/link/handshake.h"
#include "rig.h"
#include "tap.h"
#include <retick/rng.h>
#include <sys/stat.h>

/// What a guest has put on the wire.
typedef struct recording {
    tap tap;
    bool withholds;
    size_t count;
    struct {
        uint8_t bytes[128];
        size_t size;
    } messages[RK_REPLAY_WINDOW + 16];
} recording;

static void record(tap *wire, const uint8_t *bytes, size_t size, bool is_reliable) {
    recording *seen = wire->user;
    memcpy(seen->messages[seen->count].bytes, bytes, size);
    seen->messages[seen->count++].size = size;
    if (!seen->withholds) {
        tap_send(wire, bytes, size, is_reliable);
    }
}

static node *join_tapped(rig *r, node *host, rk_link_desc desc, recording **seen) {
    node *guest = rig_add(r);
    *seen = RK_ARENA_NEW(&r->space->arena, recording, 1);
    tap_start(&(*seen)->tap, guest->network);
    (*seen)->tap.meddle = record;
    (*seen)->tap.user = *seen;
    guest->network = &(*seen)->tap.network;
    desc.address = rig_address(host);
    assert_true(rig_open_link(r, guest, desc));
    rig_await(r, guest, RK_TRANSPORT_CONNECTED, 1);
    return guest;
}

static void replay(const recording *seen, size_t at, bool is_reliable) {
    tap_send(&seen->tap, seen->messages[at].bytes, seen->messages[at].size, is_reliable);
}

/// One that speaks without a link.
static node *connect_bare(rig *r, const node *host) {
    node *stranger = rig_add(r);
    assert_true(rig_open_bare(r, stranger, (rk_link_desc){rig_address(host)}));
    rig_await(r, stranger, RK_TRANSPORT_CONNECTED, 1);
    return stranger;
}

static uint32_t refusal_of(rig *r, const node *host, rk_link_desc desc) {
    const node *guest = rig_call(r, host, desc);
    const heard end = rig_await(r, guest, RK_TRANSPORT_CLOSED, 1);
    assert_contains(end.text, "; ");
    rig_run(r, 20);
    assert_int_equal(guest->log.count, 1);
    return end.code;
}

static void only_the_right_password_gets_in(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.password = "sésame"});
    const node *open_host = rig_listen(r, (rk_link_desc){.password = ""});

    assert_int_equal(refusal_of(r, host, (rk_link_desc){.password = "sesame"}), RK_CODE_WRONG_PASSWORD);
    assert_int_equal(refusal_of(r, host, (rk_link_desc){0}), RK_CODE_PASSWORD_NEEDED);
    assert_int_equal(refusal_of(r, open_host, (rk_link_desc){.password = "sésame"}), RK_CODE_PASSWORD_UNWANTED);

    assert_int_equal(host->log.count, 1);
    send_text(rig_join(r, host, (rk_link_desc){.password = "sésame"}), 1, "in", true);
    assert_string_equal((const char *)rig_await(r, host, RK_TRANSPORT_MESSAGE, 1).bytes, "in");
}

static void a_connection_has_one_guess(void **state) {
    rig *r = *state;
    const node *host = rig_listen(r, (rk_link_desc){.password = "right"});
    const node *guesser = connect_bare(r, host);
    rk_handshake handshake;
    const rk_handshake_message hello = rk_handshake_hello(&handshake);
    guesser->transport->send(guesser->transport, 1, hello.bytes, hello.size, true);
    const heard offer = rig_await(r, guesser, RK_TRANSPORT_MESSAGE, 1);

    const char *const guesses[] = {"wrong", "right"};
    for (size_t i = 0; i < RK_COUNT(guesses); i++) {
        rk_credentials credentials;
        assert_true(rk_credentials_make(&credentials, &(rk_link_desc){.password = guesses[i]}, NULL));
        rk_handshake copy = handshake;
        rk_handshake_turn turn = {offer.bytes, offer.size};
        assert_int_equal(rk_handshake_as_guest(&copy, &credentials, &turn, NULL), RK_HANDSHAKE_GOES_ON);
        guesser->transport->send(guesser->transport, 1, turn.reply.bytes, turn.reply.size, true);
        rk_credentials_wipe(&credentials);
    }

    rig_await(r, guesser, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(count_heard(guesser, RK_TRANSPORT_MESSAGE), 2);
    assert_int_equal(host->log.count, 1);
}

static void a_key_file_is_private_and_keeps_the_key_that_is_pinned(void **state) {
    rig *r = *state;
    const char *path = test_path(r->space, "host.key");
    node *first = rig_listen(r, (rk_link_desc){.key_file = path});
    char key[RK_KEY_TEXT_SIZE];
    rk_link_host_key(first->transport, key);
    node *again = rig_listen(r, (rk_link_desc){.key_file = path});
    const node *impostor = rig_listen(r, (rk_link_desc){0});

    rig_join(r, again, (rk_link_desc){.pinned_key = key});

    assert_int_equal(refusal_of(r, impostor, (rk_link_desc){.pinned_key = key}), RK_CODE_OTHER_HOST_KEY);
    char learnt[RK_KEY_TEXT_SIZE];
    rk_link_host_key(rig_join(r, first, (rk_link_desc){0})->transport, learnt);
    assert_string_equal(learnt, key);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_host_cannot_claim_a_key_that_it_lacks(void **state) {
    (void)state;
    rk_credentials real;
    rk_credentials impostor;
    rk_credentials guest;
    assert_true(rk_credentials_make(&real, &(rk_link_desc){.listens = true}, NULL));
    assert_true(rk_credentials_make(&impostor, &(rk_link_desc){.listens = true}, NULL));
    assert_true(rk_credentials_make(&guest, &(rk_link_desc){0}, NULL));
    memcpy(impostor.host_key, real.host_key, RK_KEY_SIZE);
    rk_handshake handshake;
    const rk_handshake_message hello = rk_handshake_hello(&handshake);
    rk_handshake_turn answer = {hello.bytes, hello.size};

    assert_int_equal(rk_handshake_as_host(&(rk_handshake){0}, &impostor, true, &answer), RK_HANDSHAKE_GOES_ON);

    rk_handshake_turn turn = {answer.reply.bytes, answer.reply.size};
    assert_int_equal(rk_handshake_as_guest(&handshake, &guest, &turn, NULL), RK_HANDSHAKE_FAILED);
}

static void bad_keys_are_refused_and_left_alone(void **state) {
    rig *r = *state;
    const char *path = test_write(r->space, "notes.txt", "my notes");

    assert_false(rig_open_link(r, rig_add(r), (rk_link_desc){"a", .listens = true, .key_file = path}));
    assert_int_equal(r->err.code, RK_CODE_BAD_KEY);
    assert_string_equal(test_read(r->space, path), "my notes");
    assert_false(rig_open_link(r, rig_add(r), (rk_link_desc){"a", .pinned_key = "abcd"}));
    assert_int_equal(r->err.code, RK_CODE_BAD_KEY);
    const char *astray = test_path(r->space, "no/host.key");
    assert_false(rig_open_link(r, rig_add(r), (rk_link_desc){"a", .listens = true, .key_file = astray}));
    assert_contains(r->err.message, "make its folder");
}

static void a_ticket_is_for_one_host_and_one_identity(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    uint8_t tickets[4][RK_TICKET_SIZE];

    rk_link_ticket(rig_join(r, host, (rk_link_desc){0})->transport, "me", tickets[0]);
    rk_link_ticket(rig_join(r, host, (rk_link_desc){0})->transport, "me", tickets[1]);
    rk_link_ticket(rig_join(r, host, (rk_link_desc){0})->transport, "you", tickets[2]);
    rk_link_ticket(rig_join(r, rig_listen(r, (rk_link_desc){0}), (rk_link_desc){0})->transport, "me", tickets[3]);

    assert_memory_equal(tickets[0], tickets[1], RK_TICKET_SIZE);
    assert_memory_not_equal(tickets[0], tickets[2], RK_TICKET_SIZE);
    assert_memory_not_equal(tickets[0], tickets[3], RK_TICKET_SIZE);
}

static void another_version_is_named_on_either_side(void **state) {
    rig *r = *state;
    node *newer = rig_add(r);
    assert_true(rig_open_bare(r, newer, (rk_link_desc){"newer", .listens = true, .most_peers = 1}));
    rig_step(r);
    const node *guest = rig_call(r, newer, (rk_link_desc){0});
    rig_await(r, newer, RK_TRANSPORT_MESSAGE, 1);
    const node *stranger = connect_bare(r, rig_listen(r, (rk_link_desc){0}));

    send_text(newer, 1, "RTKL\2\5\1", true);
    send_text(stranger, 1, "RTKL\2\1 whatever version 2 says", true);

    const heard end = rig_await(r, guest, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(end.code, RK_CODE_OTHER_PROTOCOL);
    assert_contains(end.text, "version 2 of the network protocol, and this game version 1; update your game");
    assert_string_equal((const char *)rig_await(r, stranger, RK_TRANSPORT_MESSAGE, 1).bytes, "RTKL\1\5\1");
}

static void idlers_neither_keep_a_guest_out_nor_stay(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.most_peers = 1, .timeout_ms = 2000});
    for (int i = 0; i < 50; i++) {
        connect_bare(r, host);
    }
    assert_int_equal(count_heard(&r->nodes[1], RK_TRANSPORT_CLOSED), 1);
    assert_int_equal(count_heard(&r->nodes[50], RK_TRANSPORT_CLOSED), 0);

    rig_join(r, host, (rk_link_desc){0});

    rig_run(r, 2100);
    assert_int_equal(count_heard(&r->nodes[50], RK_TRANSPORT_CLOSED), 1);
    assert_int_equal(host->log.count, 2);
}

static void a_host_that_says_nothing_is_given_up(void **state) {
    rig *r = *state;
    node *mute = rig_add(r);
    assert_true(rig_open_bare(r, mute, (rk_link_desc){"mute", .listens = true, .most_peers = 1}));
    rig_step(r);

    assert_int_equal(refusal_of(r, mute, (rk_link_desc){0}), RK_CODE_HANDSHAKE_UNFINISHED);
}

static void the_wire_shows_no_plain_text_and_a_recording_gets_nobody_in(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){.password = "secret"});
    recording *seen = NULL;
    const node *guest = join_tapped(r, host, (rk_link_desc){.password = "secret"}, &seen);
    for (int i = 0; i < 4; i++) {
        send_text(guest, 1, "a secret plan", i < 2);
    }
    rig_await(r, host, RK_TRANSPORT_MESSAGE, 4);

    const node *stranger = connect_bare(r, host);
    assert_int_equal(seen->count, 6);
    for (size_t i = 0; i < seen->count; i++) {
        assert_null(memmem(seen->messages[i].bytes, seen->messages[i].size, "secret", 6));
        assert_true(i < 3 || memcmp(seen->messages[i].bytes + 3, seen->messages[i - 1].bytes + 3, 10) != 0);
        stranger->transport->send(stranger->transport, 1, seen->messages[i].bytes, seen->messages[i].size, true);
    }

    rig_await(r, stranger, RK_TRANSPORT_CLOSED, 1);
    assert_int_equal(host->log.count, 6);
}

static void changed_cut_and_replayed_datagrams_are_dropped(void **state) {
    rig *r = *state;
    node *host = rig_listen(r, (rk_link_desc){0});
    recording *seen = NULL;
    const node *guest = join_tapped(r, host, (rk_link_desc){0}, &seen);
    seen->withholds = true;
    seen->count = 0;
    for (uint32_t i = 0; i <= RK_REPLAY_WINDOW; i++) {
        send_number(guest, 1, i, false);
    }

    for (size_t at = 0; at < seen->messages[0].size; at++) {
        tap_send(&seen->tap, seen->messages[0].bytes, at, false);
        seen->messages[0].bytes[at] ^= 1;
        replay(seen, 0, false);
        seen->messages[0].bytes[at] ^= 1;
    }
    const size_t order[] = {2, 2, RK_REPLAY_WINDOW, 0, 1, 1, 2, RK_REPLAY_WINDOW};
    for (size_t i = 0; i < RK_COUNT(order); i++) {
        replay(seen, order[i], false);
    }

    rig_run(r, 10);
    assert_int_equal(host->log.count, 5);
    assert_int_equal(number_in(&host->log.items[2]), 2);
    assert_int_equal(number_in(&host->log.items[3]), RK_REPLAY_WINDOW);
    assert_int_equal(number_in(&host->log.items[4]), 1);
}

static void a_changed_cut_replayed_or_skipped_reliable_message_closes(void **state) {
    rig *r = *state;
    for (int misdeed = 0; misdeed < 4; misdeed++) {
        node *host = rig_listen(r, (rk_link_desc){0});
        recording *seen = NULL;
        const node *guest = join_tapped(r, host, (rk_link_desc){0}, &seen);
        seen->withholds = true;
        seen->count = 0;
        for (uint32_t i = 0; i < 3; i++) {
            send_number(guest, 1, i, true);
        }

        replay(seen, 0, true);
        seen->messages[1].bytes[0] ^= misdeed == 0;
        seen->messages[1].size -= misdeed == 1;
        replay(seen, (const size_t[]){1, 1, 0, 2}[misdeed], true);

        assert_int_equal(rig_await(r, host, RK_TRANSPORT_CLOSED, 1).code, RK_CODE_GARBLED);
        rig_await(r, guest, RK_TRANSPORT_CLOSED, 1);
        assert_int_equal(host->log.count, 4);
    }
}

static void datagrams_outlast_the_bytes_of_their_number(void **state) {
    (void)state;
    rk_cipher cipher = {.datagrams_sent = (1 << 24) - 2, .next_datagram = (1 << 24) - 5000};
    for (int i = 0; i < 4; i++) {
        uint8_t sealed[1 + RK_DATAGRAM_OVERHEAD];
        uint8_t plain[sizeof sealed];
        size_t size = rk_cipher_seal(&cipher, (const uint8_t *)"x", 1, false, sealed);
        assert_true(rk_cipher_open(&cipher, sealed, &size, false, plain));
    }
}

static void no_meddling_gets_a_false_message_through(void **state) {
    (void)state;
    assert_int_equal(meddle_with_link(NULL, 0).messages, 32);
    rk_rng luck = {.key = 7};
    uint32_t refused = 0;
    uint32_t broken_later = 0;
    for (int run = 0; run < 1000; run++) {
        uint8_t script[96] = {0};
        for (int at = rk_rng_int(&luck, 0, 12); at < (int)sizeof script; at++) {
            script[at] = (uint8_t)rk_rng_bits(&luck);
        }
        const meddling_outcome outcome = meddle_with_link(script, sizeof script);
        assert_true(outcome.connected == 2 || outcome.problems > 0);
        refused += outcome.connected < 2;
        broken_later += outcome.connected == 2 && outcome.problems > 0;
    }
    assert_true(refused > 100 && broken_later > 100);
}

int main(void) {
    rig_kind kind = {.is_linked = true};
    const struct CMUnitTest tests[] = {
        TEST_ON_RIG(only_the_right_password_gets_in, &kind),
        TEST_ON_RIG(a_connection_has_one_guess, &kind),
        TEST_ON_RIG(a_key_file_is_private_and_keeps_the_key_that_is_pinned, &kind),
        cmocka_unit_test(a_host_cannot_claim_a_key_that_it_lacks),
        TEST_ON_RIG(bad_keys_are_refused_and_left_alone, &kind),
        TEST_ON_RIG(a_ticket_is_for_one_host_and_one_identity, &kind),
        TEST_ON_RIG(another_version_is_named_on_either_side, &kind),
        TEST_ON_RIG(idlers_neither_keep_a_guest_out_nor_stay, &kind),
        TEST_ON_RIG(a_host_that_says_nothing_is_given_up, &kind),
        TEST_ON_RIG(the_wire_shows_no_plain_text_and_a_recording_gets_nobody_in, &kind),
        TEST_ON_RIG(changed_cut_and_replayed_datagrams_are_dropped, &kind),
        TEST_ON_RIG(a_changed_cut_replayed_or_skipped_reliable_message_closes, &kind),
        cmocka_unit_test(datagrams_outlast_the_bytes_of_their_number),
        cmocka_unit_test(no_meddling_gets_a_false_message_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
