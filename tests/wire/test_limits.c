// What the authority and a client do with messages that break the rules.
#include "hall.h"
#include "mischief.h"
#include "net/codes.h"
#include "net/spans.h"
#include "scripts.h"
#include "support.h"

/// Seat 0 is the honest guest's, and seat 1 the rogue's. The rogue says only what a test forges.
typedef struct scene {
    hall *hall;
    guest *honest, *rogue;
    rk_ledger turns;
    rk_input_log scratch;
    rk_text bytes;
} scene;

static int scene_create(void **state) {
    scene *self = RK_NEW(scene, 1);
    self->hall = hall_open();
    self->honest = &self->hall->guests[0];
    self->rogue = &self->hall->guests[1];
    guest_connect(self->honest, 1, "honest");
    guest_connect(self->rogue, 1, "rogue");
    hall_run(self->hall, 200);
    self->rogue->is_mute = true;
    *state = self;
    return 0;
}

static int scene_destroy(void **state) {
    scene *self = *state;
    hall_close(self->hall);
    rk_ledger_free(&self->turns);
    rk_array_free(&self->scratch);
    rk_array_free(&self->bytes);
    free(self);
    return 0;
}

static const rk_text *bytes_of(scene *self, const rk_net_message *message) {
    rk_net_message_write(&self->bytes, message);
    return &self->bytes;
}

static const rk_text *span_of_turns(scene *self) {
    bytes_of(self, &(rk_net_message){RK_SAY_SPAN});
    rk_span_write(&self->bytes, &self->hall->rules, &self->turns, self->turns.first, self->turns.end, &self->scratch);
    return &self->bytes;
}

/// Starts where the rogue left off, and changes every action of `player` in each tick.
static const rk_text *span_of_changes(scene *self, uint32_t player, uint64_t ticks) {
    rk_ledger *turns = &self->turns;
    rk_ledger_restart(turns, guest_peer(self->rogue)->received);
    for (; turns->end < turns->first + ticks; turns->end++) {
        for (uint32_t action = 0; action < self->hall->rules.action_count; action++) {
            rk_input_log_put(&turns->inputs, (rk_input_change){turns->end, (uint8_t)player, (uint8_t)action,
                                                               (int16_t)(turns->end % 2)});
        }
    }
    return span_of_turns(self);
}

static bool is_in(const guest *own) {
    return guest_peer(own) != NULL && !guest_peer(own)->is_dismissed;
}

static void assert_only_the_rogue_is_dismissed(scene *self) {
    assert_false(is_in(self->rogue));
    assert_int_equal(self->rogue->client.problem.code, RK_CODE_PEER_MISBEHAVED);
    const uint64_t before = self->honest->client.confirmed.end;
    hall_run(self->hall, 200);
    assert_null(guest_peer(self->rogue));
    assert_false(self->honest->client.is_over);
    assert_true(self->honest->client.confirmed.end > before + 64);
}

static void rejoin(scene *self) {
    self->rogue->is_mute = false;
    guest_connect(self->rogue, 1, "rogue");
    hall_run(self->hall, 32);
    self->rogue->is_mute = true;
    assert_true(is_in(self->rogue) && self->rogue->client.is_fed);
}

static void a_guest_cannot_speak_for_another_seat(void **state) {
    scene *self = *state;
    guest_forge(self->rogue, span_of_changes(self, 1, 1), true);
    assert_true(is_in(self->rogue));
    guest_forge(self->rogue, span_of_changes(self, 0, 1), true);
    assert_only_the_rogue_is_dismissed(self);

    rejoin(self);
    rk_ledger_restart(&self->turns, guest_peer(self->rogue)->received);
    rk_command_log_add(&self->turns.entries, (rk_log_entry){self->turns.end++, 0, RK_ENTRY_LEAVE});
    guest_forge(self->rogue, span_of_turns(self), true);
    assert_only_the_rogue_is_dismissed(self);

    uint32_t turns[2] = {0};
    for (rk_turn turn = {0}; rk_ledger_next_turn(&self->honest->client.confirmed, &turn);) {
        turns[turn.player]++;
    }
    assert_true(turns[0] == 0 && turns[1] == 1);
}

static void a_spectator_cannot_speak_for_any(void **state) {
    scene *self = *state;
    self->rogue->is_mute = false;
    guest_connect(self->rogue, 0, "rogue");
    guest_forge(self->rogue, span_of_changes(self, 1, 1), false);
    assert_only_the_rogue_is_dismissed(self);
}

static void turns_that_come_again_count_once(void **state) {
    scene *self = *state;
    const rk_text *span = span_of_changes(self, 1, 4);
    for (int i = 0; i < 20; i++) {
        guest_forge(self->rogue, span, i % 2 == 0);
        hall_run(self->hall, 8);
    }
    assert_int_equal(self->honest->client.confirmed.inputs.count, self->turns.inputs.count);
}

static void a_guest_cannot_say_what_only_the_authority_may_or_greet_twice(void **state) {
    scene *self = *state;
    for (uint32_t tag = 0; tag <= RK_SAY_BEAT + 1; tag = tag == RK_SAY_HELLO ? RK_SAY_FAREWELL : tag + 1) {
        guest_forge(self->rogue, bytes_of(self, &(rk_net_message){(rk_message_tag)tag}), true);
        assert_only_the_rogue_is_dismissed(self);
        rejoin(self);
    }
}

static void a_guest_must_greet_first_and_soon(void **state) {
    scene *self = *state;
    guest_connect(self->rogue, 1, "rogue");
    guest_forge(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_STATE_WANTED}), true);
    assert_only_the_rogue_is_dismissed(self);

    guest_connect(self->rogue, 1, "rogue");
    hall_run(self->hall, 4900);
    assert_true(is_in(self->rogue));
    hall_run(self->hall, 200);
    assert_null(guest_peer(self->rogue));
}

static void an_empty_or_huge_message_dismisses_its_sender(void **state) {
    scene *self = *state;
    guest_forge(self->rogue, &(rk_text){"", 0}, true);
    assert_only_the_rogue_is_dismissed(self);

    rejoin(self);
    span_of_changes(self, 1, 1);
    rk_text_printf(&self->bytes, "%*s", RK_MAX_LINK_MESSAGE - 100, "");
    guest_forge(self->rogue, &self->bytes, true);
    assert_only_the_rogue_is_dismissed(self);
}

static void a_guest_cannot_run_far_ahead_or_have_had_what_was_not_sent(void **state) {
    scene *self = *state;
    rk_ledger_restart(&self->turns, guest_peer(self->rogue)->received);
    self->turns.end = self->hall->authority.sequencer.ledger.end + rk_ticks_in_ms(&self->hall->rules, RK_MOST_LEAD_MS);
    guest_forge(self->rogue, span_of_turns(self), true);
    assert_true(is_in(self->rogue));
    self->turns.end++;
    guest_forge(self->rogue, span_of_turns(self), true);
    assert_only_the_rogue_is_dismissed(self);

    rejoin(self);
    bytes_of(self, &(rk_net_message){RK_SAY_INPUT, .input = {self->hall->authority.sequencer.ledger.end + 1}});
    rk_span_write(&self->bytes, &self->hall->rules, &self->turns, 0, 0, &self->scratch);
    guest_forge(self->rogue, &self->bytes, false);
    assert_only_the_rogue_is_dismissed(self);
}

static void a_flood_of_changes_dismisses_its_sender(void **state) {
    scene *self = *state;
    self->hall->rules.action_count = RK_MAX_ACTIONS;
    for (int i = 0; i < 4; i++) {
        assert_true(is_in(self->rogue));
        guest_forge(self->rogue, span_of_changes(self, 1, 64 + (i == 3)), true);
    }
    assert_only_the_rogue_is_dismissed(self);
}

static void a_flood_of_commands_dismisses_its_sender(void **state) {
    scene *self = *state;
    uint32_t cost = 0;
    while (is_in(self->rogue)) {
        rk_ledger_restart(&self->turns, guest_peer(self->rogue)->received);
        for (uint32_t i = 0; i < 10 * RK_MAX_COMMANDS_PER_TICK; i++) {
            self->turns.end += i % RK_MAX_COMMANDS_PER_TICK == 0;
            memset(rk_command_log_add(&self->turns.entries,
                                      (rk_log_entry){self->turns.end - 1, 1, RK_ENTRY_COMMAND, RK_TYPE(Heckle)}),
                   0, sizeof(Heckle));
            cost += rk_entry_cost(RK_TYPE(Heckle));
        }
        guest_forge(self->rogue, span_of_turns(self), true);
    }
    assert_in_range(cost, 8 * RK_COMMAND_RATION.burst, 9 * RK_COMMAND_RATION.burst);
    assert_only_the_rogue_is_dismissed(self);
}

static void a_flood_of_reliable_repeats_dismisses_its_sender(void **state) {
    scene *self = *state;
    const rk_text *span = span_of_changes(self, 1, 1000);
    for (int i = 0; i < 200; i++) {
        guest_forge(self->rogue, span, true);
    }
    assert_only_the_rogue_is_dismissed(self);
}

static void a_flood_of_datagrams_goes_unread(void **state) {
    scene *self = *state;
    const uint64_t before = guest_peer(self->rogue)->received;
    for (int i = 0; i < 3000; i++) {
        guest_forge(self->rogue, span_of_changes(self, 1, 1), false);
    }
    assert_in_range(guest_peer(self->rogue)->received - before, 1000, 1024);
}

static void a_flood_of_chat_is_cut_short(void **state) {
    scene *self = *state;
    guest_forge(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_CHAT, .chat = {.text = "\n"}}), true);
    assert_int_equal(self->honest->client.chats.count, 0);
    for (int i = 0; i < 3000; i++) {
        guest_forge(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_CHAT, .chat = {.text = "hi"}}), true);
    }
    assert_int_equal(self->honest->client.chats.count, 40);
    assert_only_the_rogue_is_dismissed(self);
}

static void a_guest_gets_one_state_a_second_at_most(void **state) {
    scene *self = *state;
    for (int i = 0; i < 300; i++) {
        guest_forge(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_STATE_WANTED}), true);
        hall_run(self->hall, 8);
    }
    assert_in_range(self->rogue->client.state_count, 3, 4);
}

static void the_ledger_does_not_wait_for_a_guest_that_acknowledges_nothing(void **state) {
    scene *self = *state;
    for (int i = 0; i < 2500; i++) {
        guest_press(self->honest, (int16_t)(i % 2));
        hall_run(self->hall, 8);
        assert_true(self->hall->authority.sequencer.ledger.inputs.count < 600);
    }
    assert_true(self->rogue->client.confirmed.inputs.count > 2400);
}

static void comers_without_end_leave_nothing_behind(void **state) {
    scene *self = *state;
    self->rogue->is_mute = false;
    for (int i = 0; i < 1000; i++) {
        guest_connect(self->rogue, (uint32_t)i % (HALL_SEATS + 1), "rogue");
        hall_run(self->hall, 8);
    }
    const rk_authority *authority = &self->hall->authority;
    assert_true(authority->peers.count <= 2 && authority->notes.count <= 256);
    guest_disconnect(self->rogue, false);
    assert_int_equal(rk_seats_count_free(&authority->seats), HALL_SEATS - 1);
}

static void assert_host_is_refused(scene *self) {
    assert_true(self->rogue->client.is_over);
    assert_contains(self->rogue->client.problem.message, "makes no sense");
    rejoin(self);
}

static void a_client_refuses_what_is_out_of_turn_or_too_large(void **state) {
    scene *self = *state;
    static const rk_net_message messages[] = {
        {RK_SAY_HELLO},
        {RK_SAY_STATE_WANTED},
        {RK_SAY_WELCOME, .welcome = {0, HALL_SEATS, 1}},
        {RK_SAY_STATE_PART},
        {RK_SAY_STATE},
        {RK_SAY_STATE, .state.size = RK_MAX_STATE_SIZE + 1},
        {RK_SAY_SCENE_SWITCH, .scene = {1, RK_LAST_TICK}},
        {RK_SAY_SCENE_SWITCH, .scene = {1, 0, .size = 2, .text = "a"}},
        {RK_SAY_SCENE_COMING, .scene = {.size = 2, .text = "no end"}},
        {RK_SAY_FAREWELL, .farewell = {RK_FAREWELL_MATCH_OVER + 1}},
    };
    for (size_t i = 0; i < RK_COUNT(messages); i++) {
        guest_deceive(self->rogue, bytes_of(self, &messages[i]));
        assert_host_is_refused(self);
    }
    guest_deceive(self->rogue, span_of_changes(self, HALL_SEATS, 1));
    assert_host_is_refused(self);
}

static void a_client_refuses_seats_that_it_did_not_ask_for(void **state) {
    scene *self = *state;
    static const rk_welcome welcomes[] = {{0, 0, 1}, {0, 8, 0}, {0, 8, 3}, {0, 8, 256}, {0, RK_MAX_PLAYERS + 1, 1}};
    for (size_t i = 0; i < RK_COUNT(welcomes); i++) {
        guest_connect(self->rogue, 1, "dupe");
        guest_deceive(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_WELCOME, .welcome = welcomes[i]}));
        assert_host_is_refused(self);
    }
}

static void a_promised_state_takes_no_memory_until_it_comes(void **state) {
    scene *self = *state;
    guest_deceive(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_STATE, .state.size = RK_MAX_STATE_SIZE}));
    assert_true(self->rogue->client.state_is_arriving && self->rogue->client.state.capacity < 4096);
}

static void a_client_keeps_only_so_many_chats_scenes_and_turns(void **state) {
    scene *self = *state;
    const rk_client *client = &self->rogue->client;
    for (uint32_t i = 1; i < 1000; i++) {
        guest_deceive(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_CHAT, .chat = {0}}));
        guest_deceive(self->rogue,
                      bytes_of(self, &(rk_net_message){RK_SAY_SCENE_SWITCH,
                                                       .scene = {i, client->confirmed.end, .size = 2, .text = "a"}}));
        rk_ledger_restart(&self->turns, client->confirmed.end);
        self->turns.end++;
        guest_deceive(self->rogue, span_of_turns(self));
    }
    assert_true(!client->is_over && client->chats.count == 256 && client->switches.count == 64);

    // A command of zeros takes two bytes on the wire, whatever its size.
    const rk_type large = {.kind = RK_KIND_STRUCT, .size = RK_MAX_COMMAND_SIZE, .purpose = RK_PURPOSE_COMMAND, .id = 1};
    rk_array_push(&self->hall->rules.sendable, &large);
    for (int i = 0; i < 10; i++) {
        rk_ledger_restart(&self->turns, client->confirmed.end);
        while (self->turns.entries.entries.count < RK_MAX_SPAN_ENTRIES) {
            memset(rk_command_log_add(&self->turns.entries,
                                      (rk_log_entry){self->turns.end++, 0, RK_ENTRY_COMMAND, &large}),
                   0, large.size);
        }
        guest_deceive(self->rogue, span_of_turns(self));
        assert_true(!client->is_over && rk_ledger_size(&client->confirmed) <= 64u << 20);
    }
}

static void a_client_leaves_a_host_that_never_confirms_its_turns(void **state) {
    scene *self = *state;
    const rk_client *client = &self->rogue->client;
    while (!client->is_over) {
        assert_true(client->pending.inputs.count < 10000);
        for (int i = 0; i < 1000; i++) {
            guest_press(self->rogue, (int16_t)(i % 2));
        }
        hall_run(self->hall, 16);
    }
    assert_host_is_refused(self);
}

static void a_client_does_not_wait_for_a_last_tick_that_it_was_not_sent(void **state) {
    scene *self = *state;
    for (uint64_t beyond = 0; beyond < 2; beyond++) {
        rejoin(self);
        const rk_farewell farewell = {RK_FAREWELL_MATCH_OVER, self->rogue->client.confirmed.end + beyond};
        guest_deceive(self->rogue, bytes_of(self, &(rk_net_message){RK_SAY_FAREWELL, .farewell = farewell}));
        assert_int_equal(self->rogue->client.has_run_its_course, beyond == 0);
    }
}

static void check_mischief(mischief_tally (*mislead)(const uint8_t *script, size_t size)) {
    mischief_tally total = {0};
    for (uint64_t seed = 0; seed < 150; seed++) {
        uint8_t script[2000];
        make_script(seed, script, sizeof script);
        const mischief_tally tally = mislead(script, sizeof script);
        total.taken += tally.taken;
        total.refused += tally.refused;
    }
    assert_true(total.taken > 1000 && total.refused > 500);
}

static void random_forgeries_harm_no_honest_guest(void **state) {
    (void)state;
    check_mischief(mislead_authority);
    check_mischief(mislead_clients);
}

#define TEST_IN_HALL(test) cmocka_unit_test_setup_teardown(test, scene_create, scene_destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_HALL(a_guest_cannot_speak_for_another_seat),
        TEST_IN_HALL(a_spectator_cannot_speak_for_any),
        TEST_IN_HALL(turns_that_come_again_count_once),
        TEST_IN_HALL(a_guest_cannot_say_what_only_the_authority_may_or_greet_twice),
        TEST_IN_HALL(a_guest_must_greet_first_and_soon),
        TEST_IN_HALL(an_empty_or_huge_message_dismisses_its_sender),
        TEST_IN_HALL(a_guest_cannot_run_far_ahead_or_have_had_what_was_not_sent),
        TEST_IN_HALL(a_flood_of_changes_dismisses_its_sender),
        TEST_IN_HALL(a_flood_of_commands_dismisses_its_sender),
        TEST_IN_HALL(a_flood_of_reliable_repeats_dismisses_its_sender),
        TEST_IN_HALL(a_flood_of_datagrams_goes_unread),
        TEST_IN_HALL(a_flood_of_chat_is_cut_short),
        TEST_IN_HALL(a_guest_gets_one_state_a_second_at_most),
        TEST_IN_HALL(the_ledger_does_not_wait_for_a_guest_that_acknowledges_nothing),
        TEST_IN_HALL(comers_without_end_leave_nothing_behind),
        TEST_IN_HALL(a_client_refuses_what_is_out_of_turn_or_too_large),
        TEST_IN_HALL(a_client_refuses_seats_that_it_did_not_ask_for),
        TEST_IN_HALL(a_promised_state_takes_no_memory_until_it_comes),
        TEST_IN_HALL(a_client_keeps_only_so_many_chats_scenes_and_turns),
        TEST_IN_HALL(a_client_leaves_a_host_that_never_confirms_its_turns),
        TEST_IN_HALL(a_client_does_not_wait_for_a_last_tick_that_it_was_not_sent),
        cmocka_unit_test(random_forgeries_harm_no_honest_guest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
