// `retick serve`, `--host` and `--join`, as real processes on loopback.
#include "base/os/file.h"
#include "cli/cli.h"
#include <signal.h>

#define SWARM TEST_SOURCE_DIR "/examples/swarm"
#define ENDLESS "1000000"

/// Every player's input counts.
#define SCRIPT                                                                                                         \
    "RK_COMPONENT(Dice) { uint32_t total, jumps; };\n"                                                                 \
    "RK_SYSTEM() void roll(Dice *dice, rk_rng *rng, const rk_tick *tick) {\n"                                          \
    "    for (uint32_t i = 0; i < tick->player_count; i++) {\n"                                                        \
    "        dice->jumps += rk_button_pressed(tick, i, ACTION_JUMP);\n"                                                \
    "    }\n"                                                                                                          \
    "    dice->total += rk_rng_bits(rng) % 6 * dice->jumps;\n"                                                         \
    "}\n"

/// Builds its scripts too, so that no process waits for that.
static const char *make_game(test_space *space) {
    write_game(space, SCRIPT, DICE_ENTITY);
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", "0"), 0);
    return test_path(space, "game");
}

static void check_match_through_proxy(test_space *space, const char *game) {
    const char *recording = test_path(space, "match.replay");
    test_background server = BESIDE("serve", game, "--listen", "127.0.0.1:0", "--players", "2", "--ticks", "1500",
                                    "--hash", "--seed", "3", "--record", recording);
    const char *port = strchr(await(space, &server, "listening on "), ':') + 1;
    test_background proxy = test_background_start(
        (const char *const[]){UDP_PROXY, "--target", port, "--delay", "45", "--jitter", "10", "--loss", "0.05", NULL});
    const char *address =
        rk_arena_format(&space->arena, "127.0.0.1:%s", test_background_read_line(&proxy, &space->arena));
    test_background clients[] = {
        BESIDE("run", game, "--headless", "--join", address, "--bots", "1", "--ticks", "1500", "--hash"),
        BESIDE("run", game, "--headless", "--join", address, "--bots", "1", "--hash")};
    const char *hash = hash_line(space, finish(space, &server, 0, 0));
    for (size_t i = 0; i < RK_COUNT(clients); i++) {
        const char *said = finish(space, &clients[i], 0, 0);
        assert_contains(said, rk_arena_format(&space->arena, "tick 1500%s\n", hash));
        assert_lacks(said, "warning");
    }
    test_background_stop(&proxy, SIGKILL, NULL);
    const outcome replayed = RETICK(space, "replay", recording, "--project", game, "--verify", "--hash");
    assert_status(replayed, 0);
    assert_contains(replayed.out, hash);
}

static void clients_on_a_bad_line_end_with_the_servers_hash_and_so_does_its_recording(void **state) {
    check_match_through_proxy(*state, make_game(*state));
}

static void the_swarm_plays_online_as_it_is(void **state) {
    test_space *space = *state;
    // A copy, so that no other test builds its scripts at the same time.
    const char *copy = test_path(space, "swarm");
    assert_true(rk_make_folder(copy, NULL));
    const char *const command[] = {"/bin/cp", "-r", SWARM "/game.json", SWARM "/assets", SWARM "/scripts", copy, NULL};
    test_background copying = test_background_start(command);
    finish(space, &copying, 0, 0);
    assert_status(RETICK(space, "run", "swarm", "--headless", "--ticks", "0"), 0);
    check_match_through_proxy(space, copy);
}

static void a_player_hosts_through_a_relay_and_a_late_spectator_records(void **state) {
    test_space *space = *state;
    const char *game = make_game(space);
    test_background relay = BESIDE("relay", "--listen", "127.0.0.1:0");
    const char *via = rk_arena_format(&space->arena, "@%s", await(space, &relay, "listening on "));
    test_background host = BESIDE("run", game, "--headless", "--host", via, "--bots", "2", "--ticks", ENDLESS, "--set",
                                  "net.password=sesame");
    const char *code = await(space, &host, "listening on ");
    const outcome stranger = RETICK(space, "run", "game", "--headless", "--join", code, "--set", "net.password=barley");
    assert_status(stranger, 1);
    assert_contains(stranger.err, "password");

    test_background watcher =
        BESIDE("run", game, "--headless", "--join", code, "--spectate", "--set", "net.password=sesame", "--net-delay",
               "30", "--net-loss", "0.1", "--hash", "--record", test_path(space, "late.replay"));
    assert_string_not_equal(await(space, &watcher, "in the match from tick "), "0");
    test_background guest =
        BESIDE("run", game, "--headless", "--join", code, "--bots", "1", "--set", "net.password=sesame");
    await(space, &guest, "in the match from tick ");
    finish(space, &guest, SIGINT, 0);
    await(space, &host, "(player 2) has left");
    finish(space, &host, SIGINT, 0);
    const char *said = finish(space, &watcher, 0, 1);
    assert_contains(said, "RK2047: the host has left");
    finish(space, &relay, SIGINT, 0);
    const outcome replayed = RETICK(space, "replay", "late.replay", "--project", "game", "--verify", "--hash");
    assert_status(replayed, 0);
    assert_contains(replayed.out, hash_line(space, said));
}

static void other_scripts_a_full_server_and_a_vanished_one_each_give_their_reason(void **state) {
    test_space *space = *state;
    const char *game = make_game(space);
    test_background server =
        BESIDE("serve", game, "--listen", "127.0.0.1:0", "--players", "1", "--set", "players.seats=1");
    const char *address = await(space, &server, "listening on ");
    test_background guest = BESIDE("run", game, "--headless", "--join", address, "--set", "net.timeout_ms=3000");
    await(space, &guest, "in the match");
    outcome refused = RETICK(space, "run", "game", "--headless", "--join", address);
    assert_status(refused, 1);
    assert_contains(refused.err, "RK2044: the match is full");

    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    refused = RETICK(space, "run", "game", "--headless", "--join", address, "--spectate");
    assert_status(refused, 1);
    assert_contains(refused.err, "RK2043: the host's scripts or plugins differ");

    finish(space, &server, SIGKILL, 128 + SIGKILL);
    assert_contains(finish(space, &guest, 0, 1), "error RK20");
}

// The two are built with other macros, which no hash of their sources shows.
static void a_repaired_desync_makes_the_status_3_and_its_replay_shows_it(void **state) {
    test_space *space = *state;
    write_game(space,
               "RK_COMPONENT(Dice) { uint32_t total; };\n"
               "RK_SYSTEM() void roll(Dice *dice, const rk_tick *tick) {\n"
               "    dice->total += tick->number == 300 ? BIAS : 1;\n"
               "}\n",
               DICE_ENTITY);
    const char *game = test_path(space, "game");
    setenv("CFLAGS", "-DBIAS=2", true);
    test_background server =
        BESIDE("serve", game, "--listen", "127.0.0.1:0", "--players", "1", "--ticks", "1000", "--hash");
    const char *address = await(space, &server, "listening on ");
    setenv("CFLAGS", "-DBIAS=5", true);
    const outcome guest = RETICK(space, "run", "game", "--headless", "--join", address, "--ticks", "1000", "--hash");
    assert_status(guest, 3);
    assert_contains(guest.err, "at tick 320 this machine's state was not the host's: entity 0 \"die\": Dice.total was "
                               "324 here and 321 on the host");
    assert_contains(guest.out, hash_line(space, finish(space, &server, 0, 0)));

    const char *named = strstr(guest.err, "the replay ") + strlen("the replay ");
    const char *replay = rk_arena_format(&space->arena, "%.*s", (int)strcspn(named, "\n"), named);
    assert_status(RETICK(space, "replay", replay, "--project", "game", "--verify"), 0);
    setenv("CFLAGS", "-DBIAS=2", true);
    assert_status(RETICK(space, "replay", replay, "--project", "game", "--verify"), 3);
    unsetenv("CFLAGS");
}

static void code_that_breaks_determinism_plays_only_offline(void **state) {
    test_space *space = *state;
    write_game(
        space,
        "RK_COMPONENT(Dice) { uint32_t total; };\n"
        "static uint32_t rolls;\n"
        "RK_SYSTEM() void roll(Dice *dice) { dice->total = rolls++; }\n"
        "static void ended(void *game, const rk_online_ended *event, rk_delivery *delivery) {\n"
        "    rk_game_quit(game, event->code % 100);\n"
        "}\n"
        "RK_FRAME_SYSTEM(phase = game_start) void host(const rk_frame *frame) {\n"
        "    RK_SUBSCRIBE(RK_SERVICE(frame->services, rk_events, NULL), rk_online_ended, ended, .user = frame->game);\n"
        "    rk_game_host_online(frame->game, &(rk_online_desc){.address = \"127.0.0.1:0\"});\n"
        "}\n",
        DICE_ENTITY);
    const outcome served = RETICK(space, "serve", "game", "--listen", "127.0.0.1:0");
    assert_status(served, 1);
    assert_contains(served.err, "error RK06");
    const outcome from_menu = RETICK(space, "run", "game", "--headless", "--ticks", "100");
    assert_status(from_menu, 53);
    assert_contains(from_menu.err, "would not run alike");
}

static void flags_that_contradict_each_other_are_refused(void **state) {
    test_space *space = *state;
    make_game(space);
    assert_status(RETICK(space, "serve", "game", "--players", "2"), 2);
    assert_status(RETICK(space, "serve", "game", "--listen", "127.0.0.1:0", "--bots", "1"), 2);
    assert_status(RETICK(space, "run", "game", "--host", "127.0.0.1:0", "--join", "127.0.0.1:1"), 2);
    assert_status(RETICK(space, "run", "game", "--join", "127.0.0.1:1", "--sync-test", "4"), 2);
    assert_status(RETICK(space, "run", "game", "--spectate"), 2);
    const outcome no_port = RETICK(space, "run", "game", "--headless", "--join", "127.0.0.1");
    assert_status(no_port, 1);
    assert_contains(no_port.err, "HOST:PORT");
    const outcome no_ticks = RETICK(space, "serve", "game", "--listen", "127.0.0.1:0", "--ticks", "0", "--hash");
    assert_status(no_ticks, 0);
    assert_contains(no_ticks.out, "tick 0 hash");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(clients_on_a_bad_line_end_with_the_servers_hash_and_so_does_its_recording),
        TEST_IN_SPACE(the_swarm_plays_online_as_it_is),
        TEST_IN_SPACE(a_player_hosts_through_a_relay_and_a_late_spectator_records),
        TEST_IN_SPACE(other_scripts_a_full_server_and_a_vanished_one_each_give_their_reason),
        TEST_IN_SPACE(a_repaired_desync_makes_the_status_3_and_its_replay_shows_it),
        TEST_IN_SPACE(code_that_breaks_determinism_plays_only_offline),
        TEST_IN_SPACE(flags_that_contradict_each_other_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
