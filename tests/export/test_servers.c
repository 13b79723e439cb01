// A dedicated server's life, as real processes on loopback.
#include "base/os/clock.h"
#include "cli/cli.h"
#include "sidecar.h"
#include <curl/curl.h>
#include <jansson.h>
#include <signal.h>

#define LAUNCH(...) test_background_start((const char *const[]){"/usr/bin/env", __VA_ARGS__, NULL})
#define LOOPBACK "--listen=127.0.0.1:0", "--set=net.lan="
#define AS_BOT "--headless", "--bots=1", "--hash"

enum { NAP_NS = 20000000, MOST_NAPS = 1500 };

static const char *make_game(test_space *space) {
    write_game(space, DICE_SCRIPT, DICE_ENTITY);
    assert_status(RETICK(space, "run", "game", "--headless", "--ticks", "0"), 0);
    return test_path(space, "game");
}

static const char *variable_for(test_space *space, const sidecar *agones) {
    return rk_arena_format(&space->arena, "AGONES_SDK_HTTP_PORT=%u", sidecar_port(agones));
}

static size_t keep(char *bytes, size_t size, size_t count, void *text) {
    rk_text_append_bytes(text, bytes, size * count);
    return size * count;
}

static const char *fetch(test_space *space, const char *url, long expected_status) {
    rk_text body = {0};
    long status = 0;
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 30L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
    curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(curl);
    const char *page = rk_arena_string(&space->arena, rk_text_string(&body));
    rk_array_free(&body);
    assert_int_equal(status, expected_status);
    return page;
}

/// Returns the first page in which `name` is at least `least`.
static const char *await_metric(test_space *space, const char *url, const char *name, uint64_t least) {
    const char *start = rk_arena_format(&space->arena, "\nretick_%s ", name);
    for (int naps = 0;; naps++) {
        const char *page = fetch(space, url, 200);
        assert_contains(page, start);
        if (strtoull(strstr(page, start) + strlen(start), NULL, 10) >= least) {
            return page;
        }
        assert_true(naps < MOST_NAPS);
        rk_sleep_ns(NAP_NS);
    }
}

static void a_draining_server_refuses_newcomers_then_ends_the_match_for_all(void **state) {
    test_space *space = *state;
    const char *game = make_game(space);
    const char *recording = test_path(space, "match.replay");
    test_background server =
        BESIDE("serve", game, LOOPBACK, "--drain=1000", "--metrics=127.0.0.1:0", "--record", recording);
    const char *url = await(space, &server, "metrics are at ");
    const char *address = await(space, &server, "listening on ");
    assert_contains(fetch(space, url, 200), "retick_players 0\n");
    fetch(space, rk_arena_format(&space->arena, "%s/other", url), 404);

    test_background player = BESIDE("run", game, AS_BOT, "--join", address);
    const char *page = await_metric(space, url, "ticks_total", 200);
    assert_contains(page, "retick_players 1\n");
    assert_contains(page, "# TYPE retick_sent_bytes_total counter\n");
    assert_contains(page, "retick_server_info{game=\"game\",");

    assert_int_equal(kill(server.id, SIGTERM), 0);
    await_metric(space, url, "draining", 1);
    const outcome late = RETICK(space, "run", "game", AS_BOT, "--join", address);
    assert_status(late, 1);
    assert_contains(late.err, "shutting down");
    assert_contains(await_metric(space, url, "ticks_total", 400), "retick_players 1\n");

    finish(space, &player, SIGTERM, 0);
    assert_contains(finish(space, &server, 0, 0), "it has no players");
    assert_status(RETICK(space, "replay", recording, "--project", game, "--verify"), 0);
}

static void check_json_lines(const char *said) {
    for (const char *line = said; *line != '\0'; line += strcspn(line, "\n") + 1) {
        json_t *entry = json_loadb(line, strcspn(line, "\n"), 0, NULL);
        const bool is_whole =
            json_unpack(entry, "{s:s, s:s, s:s, s:s}", "time", &(const char *){0}, "level", &(const char *){0},
                        "category", &(const char *){0}, "message", &(const char *){0}) == 0;
        json_decref(entry);
        if (!is_whole) {
            fail_msg("not a line of the log: %s", line);
        }
    }
}

static void an_exported_server_lives_its_life_under_agones_with_an_exported_game(void **state) {
    test_space *space = *state;
    const char *game = make_game(space);
    const char *const sound = TEST_SOURCE_DIR "/examples/arena/assets/sounds/beep.wav";
    TOOL(space, "cp", sound, test_path(space, "game/assets"));
    test_write(space, "game/scripts/sound.c", "const char *const sound = \"beep.wav\";\n");
    assert_status(RETICK(space, "export", "game", "--server", "-o", "server"), 0);
    assert_status(RETICK(space, "export", "game", "-o", "client"), 0);
    assert_string_equal(test_read(space, "server/game-data/game.pack/project/assets/beep.wav"), "");
    assert_false(test_exists(space, "server/game-data/lib/librk_backend_sdl.so"));

    sidecar *agones = sidecar_start(3);
    const char *recording = test_path(space, "match.replay");
    test_background server =
        LAUNCH("-i", variable_for(space, agones), "http_proxy=http://127.0.0.1:9", test_path(space, "server/game"),
               LOOPBACK, "--players=2", "--log-format=json", "--metrics=127.0.0.1:0", "--record", recording);
    const char *url = await(space, &server, "metrics are at ");
    url = rk_arena_format(&space->arena, "%.*s", (int)strcspn(url, "\""), url);
    const char *address = await(space, &server, "listening on ");
    sidecar_await(agones, "/ready", 1);
    sidecar_await(agones, "/gameserver", 1);
    assert_int_equal(sidecar_count(agones, "/allocate"), 0);

    test_background players[] = {LAUNCH("-i", test_path(space, "client/game"), AS_BOT, "--join", address),
                                 BESIDE("run", game, AS_BOT, "--join", address, "--set=net.name=\"Quoted\"")};
    sidecar_await(agones, "/allocate", 1);
    await_metric(space, url, "ticks_total", 300);
    sidecar_await(agones, "/health", sidecar_count(agones, "/health") + 1);
    assert_int_equal(sidecar_count(agones, "/shutdown"), 0);

    const char *said = finish(space, &server, SIGTERM, 0);
    assert_contains(said, "the server has shut down");
    check_json_lines(said);
    const char *hash =
        hash_line(space, RETICK(space, "replay", recording, "--project", game, "--verify", "--hash").out);
    for (size_t i = 0; i < RK_COUNT(players); i++) {
        assert_contains(finish(space, &players[i], 0, 0), hash);
    }
    assert_int_equal(sidecar_count(agones, "/ready"), 1);
    assert_int_equal(sidecar_count(agones, "/shutdown"), 1);
    sidecar_stop(agones);
}

static void an_allocated_server_that_nobody_joins_shuts_down(void **state) {
    test_space *space = *state;
    sidecar *agones = sidecar_start(0);
    test_background server =
        LAUNCH(variable_for(space, agones), RETICK_PROGRAM, "serve", make_game(space), LOOPBACK, "--idle=0");
    sidecar_await(agones, "/gameserver", 1);
    assert_int_equal(sidecar_count(agones, "/shutdown"), 0);
    sidecar_allocate(agones);
    assert_contains(finish(space, &server, 0, 0), "left without players");
    assert_int_equal(sidecar_count(agones, "/allocate"), 0);
    assert_int_equal(sidecar_count(agones, "/shutdown"), 1);
    sidecar_stop(agones);
}

static void a_server_that_cannot_start_says_why(void **state) {
    test_space *space = *state;
    const char *game = make_game(space);
    test_background server =
        LAUNCH("AGONES_SDK_HTTP_PORT=soon", RETICK_PROGRAM, "serve", game, LOOPBACK, "--log-format=json");
    const char *said = finish(space, &server, 0, 1);
    check_json_lines(said);
    assert_contains(said, "\"code\":\"RK2550\"");

    sidecar *squatter = sidecar_start(0);
    const char *taken = rk_arena_format(&space->arena, "--metrics=127.0.0.1:%u", sidecar_port(squatter));
    assert_contains(RETICK(space, "serve", game, LOOPBACK, taken).err, "RK2551");
    sidecar_stop(squatter);
    assert_status(RETICK(space, "serve", game, LOOPBACK, "--metrics=9100"), 2);
    assert_status(RETICK(space, "serve", game, LOOPBACK, "--log-format=xml"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_draining_server_refuses_newcomers_then_ends_the_match_for_all),
        TEST_IN_SPACE(an_exported_server_lives_its_life_under_agones_with_an_exported_game),
        TEST_IN_SPACE(an_allocated_server_that_nobody_joins_shuts_down),
        TEST_IN_SPACE(a_server_that_cannot_start_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
