// Whole games on the simulated network, one of which sends what no game would.
#include "compose.h"
#include "net/codes.h"
#include "net/peers.h"
#include "party.h"
#include "runtime/online/online.h"
#include "scripts.h"
#include "sim/snapshot.h"

static rk_match *match_of(const machine *own) {
    return own->game->online->match;
}

static rk_peer *last_guest_of(const machine *host) {
    const rk_authority *authority = &match_of(host)->authority;
    return &authority->peers.items[authority->peers.count - 1];
}

static void tell_last_guest(const machine *host, const rk_net_message *message) {
    rk_outlet_say(&match_of(host)->authority.outlet, last_guest_of(host)->id, message);
}

/// Escapes, line ends, marks that turn text around and back, and bytes that are not UTF-8.
#define UNRULY "a\x1b[2J\r\n\xc2\x9b\xe2\x80\xae\xe2\x80\xac\xff%s\"z"
#define TAMED "a[2J\xef\xbf\xbd%s\"z"

static void assert_plain_lines(const rk_text *log) {
    assert_null(strpbrk(rk_text_string(log), "\x1b\r\xff\x9b\xae"));
}

static void a_guests_name_and_chat_stay_text(void **state) {
    party *self = *state;
    machine *host = party_host(self, (rk_online_desc){0});
    host->game->online->is_dedicated = true;
    machine *rogue = ADD_MACHINE(self);
    rk_game_join_online(rogue->game, &(rk_online_desc){.address = "host"});
    RUN_UNTIL(self, rogue->game->online != NULL);
    memcpy(match_of(rogue)->client.hello.name, UNRULY, sizeof UNRULY);
    RUN_UNTIL(self, rogue->starts > 0);
    rk_client_say(&match_of(rogue)->client, &(rk_net_message){RK_SAY_CHAT, .chat = {0, "the host", UNRULY}});
    party_run(self, 100);

    assert_string_equal(rk_game_player_name(host->game, 1), TAMED);
    assert_contains(host->log.items, "\n1 <" TAMED "> " TAMED "\n");
    assert_contains(host->log.items, "\nchat: " TAMED ": " TAMED "\n");
    assert_contains(host->log.items, "%s\\\"z\" (player 1) has come");
    assert_plain_lines(&host->log);
}

static void another_protocol_revision_game_or_set_of_actions_is_refused_by_name(void **state) {
    party *self = *state;
    party_host(self, (rk_online_desc){0});
    rk_arena *arena = &self->space->arena;
    const struct {
        rk_hello difference;
        int code;
        const char *words;
    } cases[] = {
        {{.protocol = 1},
         RK_CODE_OTHER_MATCH_PROTOCOL,
         rk_arena_format(arena, "protocol %d and this one has %d", RK_PROTOCOL_VERSION, RK_PROTOCOL_VERSION + 1)},
        {{.revision = 1},
         RK_CODE_OTHER_REVISION,
         rk_arena_format(arena, "revision %d and this one has %d", RK_SIMULATION_REVISION, RK_SIMULATION_REVISION + 1)},
        {{.fingerprint.name = 1}, RK_CODE_OTHER_GAME, "another game"},
        {{.fingerprint.actions = 1}, RK_CODE_OTHER_CONTENT, "input actions"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        machine *guest = ADD_MACHINE(self);
        rk_game_join_online(guest->game, &(rk_online_desc){.address = "host"});
        RUN_UNTIL(self, guest->game->online != NULL);
        rk_hello *hello = &match_of(guest)->client.hello;
        hello->protocol += cases[i].difference.protocol;
        hello->revision += cases[i].difference.revision;
        hello->fingerprint.name += cases[i].difference.fingerprint.name;
        hello->fingerprint.actions += cases[i].difference.fingerprint.actions;
        party_run(self, 200);
        assert_int_equal(guest->end_code, cases[i].code);
        assert_contains(rk_text_string(&guest->log), cases[i].words);
    }
}

static void a_hosts_names_and_chat_stay_text(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    const machine *guest = party_join(self, 20, (rk_online_desc){0});
    tell_last_guest(host, &(rk_net_message){RK_SAY_ROSTER, .roster = {{UNRULY}}});
    tell_last_guest(host, &(rk_net_message){RK_SAY_CHAT, .chat = {0, UNRULY, UNRULY}});
    party_run(self, 100);

    assert_string_equal(rk_game_player_name(guest->game, 0), TAMED);
    assert_contains(guest->log.items, "\n0 <" TAMED "> " TAMED "\n");
    assert_plain_lines(&guest->log);
}

static void order_scene(party *self, machine *guest, const rk_scene_request *request) {
    const machine *host = &self->machines[0];
    const uint32_t ends = guest->ends;
    machine_join(guest, (rk_online_desc){0});
    rk_net_message message = {RK_SAY_SCENE_SWITCH, .scene = {1, machine_now(host) + 100}};
    assert_true(rk_scene_order_set(&message.scene, request));
    tell_last_guest(host, &message);
    RUN_UNTIL(self, guest->ends > ends);
    assert_int_equal(guest->end_code, RK_CODE_MATCH_SCENE);
}

static void a_scenes_name_stays_text(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    order_scene(self, guest, &(rk_scene_request){"two\r\nlines"});
    assert_contains(guest->problems.lines.items, "two\\r\\nlines");

    machine_join(guest, (rk_online_desc){0});
    rk_net_message message = {RK_SAY_SCENE_COMING, .scene = {0}};
    assert_false(rk_scene_order_set(&message.scene, &(rk_scene_request){UNRULY}));
    tell_last_guest(host, &message);
    RUN_UNTIL(self, guest->ends == 2);
    assert_int_equal(guest->end_code, RK_CODE_PEER_MISBEHAVED);
    assert_plain_lines(&guest->log);
    assert_plain_lines(&guest->problems.lines);
}

static void a_host_cannot_have_a_guest_read_outside_the_project(void **state) {
    party *self = *state;
    static const char *const parameters[] = {"path=/a",      "path=\\a",  "path=C:\\a", "path=../a",
                                             "path=.\\../a", "path=a/..", "../a"};
    party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    for (size_t i = 0; i < RK_COUNT(parameters); i++) {
        guest->log.count = 0;
        order_scene(self, guest, &(rk_scene_request){"ring", RK_STRINGS(parameters[i])});
        assert_contains(guest->log.items, "outside the project");
    }
}

typedef enum flaw { CUT_SHORT, ONE_BIT, OTHER_TICK, OTHER_HASH, NO_SNAPSHOT, FLAW_COUNT } flaw;

static void give_flawed_state(const machine *host, flaw kind) {
    const rk_sim *sim = rk_game_sim(host->game);
    rk_shared_state *given = RK_NEW(rk_shared_state, 1);
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &given->bytes);
    given->bytes.count -= kind == CUT_SHORT ? 9 : 0;
    given->bytes.items[given->bytes.count / 2] ^= (char)(kind == ONE_BIT);
    memset(given->bytes.items, 0, kind == NO_SNAPSHOT ? given->bytes.count : 0);
    const rk_mark mark = {sim->now - (kind == OTHER_TICK), rk_sim_hash(rk_game_sim(host->game)) + (kind == OTHER_HASH)};
    given->header = (rk_state_header){host->game->online->scene, mark, given->bytes.count};
    given->references = 1;
    last_guest_of(host)->wants_state = true;
    rk_authority_give_state(&match_of(host)->authority, last_guest_of(host)->id, given);
    rk_shared_state_release(given);
}

static void a_damaged_state_ends_the_match_with_a_reason(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    for (uint32_t kind = 0; kind < FLAW_COUNT; kind++) {
        machine_join(guest, (rk_online_desc){0});
        give_flawed_state(host, (flaw)kind);
        RUN_UNTIL(self, guest->ends > kind);
        assert_int_equal(guest->end_code, RK_CODE_MATCH_STATE);
        assert_false(rk_game_is_over(guest->game));
    }
    machine_join(guest, (rk_online_desc){0});
    party_check_agreement(self);
}

static void a_last_tick_of_long_ago_ends_the_match(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    party_run(self, 500);
    const machine *guest = party_join(self, 20, (rk_online_desc){0});
    tell_last_guest(host, &(rk_net_message){RK_SAY_FAREWELL, .farewell = {RK_FAREWELL_MATCH_OVER, 1}});
    RUN_UNTIL(self, guest->ends > 0);
}

static void a_game_whose_every_action_flickers_keeps_to_its_ration(void **state) {
    party *self = *state;
    party_host(self, (rk_online_desc){0});
    machine *guest = party_join(self, 20, (rk_online_desc){0});
    // With the two actions that this game has, the ration is never reached. So it is used up.
    for (int i = 0; i < 200; i++) {
        rk_allowance *changes = &guest->game->online->own.changes[1];
        while (rk_allowance_take(changes, RK_CHANGE_RATION, 1, guest->clock_ns + 2 * MS)) {
        }
        guest->levels[JUMP] = (int16_t)(i % 2);
        party_run(self, 2);
    }
    assert_int_equal(machine_record(guest, 1).presses, 0);
    party_check_agreement(self);
    assert_int_equal(machine_record(&self->machines[0], 1).presses, 1);
}

// Any player may end this game with an Appeal, so these two send none.

static void whatever_a_guest_sends_the_others_play_on_and_agree(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    const machine *honest = party_join(self, 40, (rk_online_desc){0});
    machine *rogue = ADD_MACHINE(self);
    rk_text message = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        if (rogue->game->online == NULL) {
            rk_game_join_online(rogue->game, &(rk_online_desc){.address = "host", .local_players = 2});
            RUN_UNTIL(self, rk_online_is_in_match(rogue->game) || rogue->game->online == NULL);
        }
        uint8_t script[600];
        make_script(seed, script, sizeof script);
        if (rogue->game->online != NULL) {
            rk_match *match = match_of(rogue);
            const composer forger = {&(rk_reader){script, sizeof script}, &match->rules, last_guest_of(host)->received,
                                     match->client.welcome.seats, RK_TYPE(Appeal)};
            compose_message(&forger, seed % 8 < 4 ? RK_SAY_SPAN : (rk_message_tag)(seed % 8 - 3), &message);
            match->client.outlet.send(match, 1, &message, true);
        }
        party_run(self, 8);
    }
    rk_array_free(&message);
    assert_true(rogue->ends > 10);
    machine_switch_off(rogue);
    assert_int_equal(honest->ends + host->ends, 0);
    party_check_agreement(self);
}

static void whatever_a_host_sends_a_guest_plays_on_or_leaves(void **state) {
    party *self = *state;
    const machine *host = party_host(self, (rk_online_desc){0});
    machine *guest = ADD_MACHINE(self);
    rk_text message = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        if (guest->game->online == NULL || seed % 10 == 0) {
            rk_game_leave_online(guest->game);
            party_run(self, 32);
            machine_join(guest, (rk_online_desc){.spectates = seed % 3 == 0});
        }
        uint8_t script[600];
        make_script(seed, script, sizeof script);
        rk_match *match = match_of(host);
        const composer forger = {&(rk_reader){script, sizeof script}, &match->rules,
                                 match_of(guest)->client.confirmed.end, 3, RK_TYPE(Appeal)};
        compose_message(&forger, (rk_message_tag)(RK_SAY_SPAN + script[599] % 10), &message);
        match->authority.outlet.send(match, last_guest_of(host)->id, &message, true);
        party_run(self, 48);
        assert_false(rk_game_is_over(guest->game));
    }
    rk_array_free(&message);
    assert_true(guest->ends > 60);
    assert_plain_lines(&guest->log);
    assert_int_equal(host->ends, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_PARTY(a_guests_name_and_chat_stay_text),
        TEST_AT_PARTY(another_protocol_revision_game_or_set_of_actions_is_refused_by_name),
        TEST_AT_PARTY(a_hosts_names_and_chat_stay_text),
        TEST_AT_PARTY(a_scenes_name_stays_text),
        TEST_AT_PARTY(a_host_cannot_have_a_guest_read_outside_the_project),
        TEST_AT_PARTY(a_damaged_state_ends_the_match_with_a_reason),
        TEST_AT_PARTY(a_last_tick_of_long_ago_ends_the_match),
        TEST_AT_PARTY(a_game_whose_every_action_flickers_keeps_to_its_ration),
        TEST_AT_PARTY(whatever_a_guest_sends_the_others_play_on_and_agree),
        TEST_AT_PARTY(whatever_a_host_sends_a_guest_plays_on_or_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
