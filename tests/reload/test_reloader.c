// The reloader as an editor would drive it: on request, and with the outcome as data.
#include "support.h"

#include "base/bytes.h"
#include "base/os/clock.h"
#include "host/reload/reloader.h"
#include "host/screen.h"
#include "modules/sound/service.h"
#include "runtime/game.h"
#include "toolchain/workshop.h"

#define FRAME_NS 10000000u

typedef struct bench {
    test_space *space;
    test_report problems;
    rk_reloader *reloader;
    rk_game *game;
    uint64_t now;
    uint32_t successions;
} bench;

static void write_script(bench *b, const char *step) {
    test_write(b->space, "game/scripts/game.c",
               rk_arena_format(&b->space->arena,
                               "#include <retick/retick.h>\nRK_COMPONENT(Purse) { int32_t coins; };\n"
                               "RK_SYSTEM() void earn(Purse *purse, const rk_tick *tick) {\n"
                               "    purse->coins += %s;\n}\n",
                               step));
}

/// Ten seconds of silence.
static void write_song(bench *b) {
    enum { RATE = 8000, SIZE = RATE * 10 };
    rk_text wav = {0};
    rk_text_append(&wav, "RIFF");
    rk_put_uint(&wav, 36 + SIZE, 4);
    rk_text_append(&wav, "WAVEfmt ");
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, RATE, 1 | 8 << 16};
    for (size_t i = 0; i < RK_COUNT(format); i++) {
        rk_put_uint(&wav, format[i], 4);
    }
    rk_text_append(&wav, "data");
    rk_put_uint(&wav, SIZE, 4);
    for (size_t i = 0; i < SIZE; i++) {
        rk_put_uint(&wav, 128, 1);
    }
    assert_true(rk_write_file(test_path(b->space, "game/assets/song.wav"), wav.items, wav.count, NULL));
    rk_array_free(&wav);
}

static rk_game *assemble(void *user, rk_builder *builder, rk_tape *replay) {
    (void)user;
    const rk_game_desc desc = {.ignores_user = true, .waits_for_scenes = true};
    return rk_builder_assemble(builder, &desc, &(rk_session_desc){.replay = replay});
}

static void count_succession(void *user, rk_game *next, rk_game *previous) {
    bench *b = user;
    b->successions += previous == b->game && next != previous;
}

static void run_frame(bench *b, uint64_t duration) {
    b->now += duration;
    rk_game_frame(b->game, b->now);
    if (rk_reloader_poll(b->reloader)) {
        b->game = rk_reloader_hand_over(b->reloader);
    }
}

static void run_frames(bench *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        run_frame(b, FRAME_NS);
    }
}

static void start(bench *b, test_space *space) {
    *b = (bench){.space = space};
    test_report_start(&b->problems);
    test_write_quoted(space, "game/game.json", "{'format': 1, 'start_scene': 'main.scene', 'tick_rate': 100}");
    test_write_quoted(space, "game/assets/main.scene",
                      "{'format': 1, 'entities': [{'name': 'purse', 'components': {'Purse': {}}},"
                      " {'components': {'rk_music': {'sound': 'song.wav'}}}]}");
    write_song(b);
    write_script(b, "1");
    b->reloader =
        rk_reloader_create(&(rk_reloader_desc){test_path(space, "game"), &rk_source_workshop, &b->problems.report});
    rk_builder *builder = rk_reloader_build_first(b->reloader, false);
    assert_non_null(builder);
    b->game = assemble(NULL, builder, NULL);
    rk_reloader_adopt(b->reloader, b->game, assemble, NULL);
    rk_reloader_listen(b->reloader, &(rk_reload_listener_desc){.succeeded = count_succession, .user = b});
    assert_true(rk_audio_open(RK_SERVICE(b->game->services, rk_audio, NULL), &rk_silent_output, false, NULL));
    assert_true(rk_game_start(b->game, &(rk_scene_request){0}));
    run_frames(b, 101);
}

/// Returns how many errors count.
static uint32_t stop(bench *b) {
    rk_reloader_stop(b->reloader);
    assert_int_equal(rk_game_destroy(b->game), 0);
    rk_reloader_destroy(b->reloader);
    rk_array_free(&b->problems.lines);
    return b->problems.report.error_count;
}

/// The game's time stands still meanwhile.
static const rk_reload_outcome *reload(bench *b) {
    const rk_reload_outcome *outcome = rk_reloader_outcome(b->reloader);
    const uint64_t ticket = rk_reloader_ask(b->reloader);
    while (outcome->ticket < ticket || outcome->finding.kind == RK_FINDING_PENDING) {
        run_frame(b, 0);
        rk_sleep_ns(1000000);
    }
    return outcome;
}

static void a_request_is_answered_with_problems_or_with_what_changed(void **state) {
    bench b;
    start(&b, *state);
    const uint64_t hash = rk_sim_hash(rk_game_sim(b.game));

    write_script(&b, "one");
    const rk_reload_outcome *outcome = reload(&b);
    assert_int_equal(outcome->state, RK_RELOAD_FAILED);
    assert_contains(outcome->problems.kept.items[0].file, "scripts/game.c");
    assert_int_equal(outcome->problems.kept.items[0].line, 4);
    assert_int_equal(b.successions, 0);

    write_script(&b, "1 + (tick->number == 70)");
    outcome = reload(&b);
    assert_int_equal(outcome->state, RK_RELOAD_DONE);
    assert_int_equal(outcome->problems.kept.count, 0);
    assert_int_equal(outcome->finding.kind, RK_FINDING_DIFFERENT);
    assert_int_equal(outcome->finding.tick, 70);
    assert_string_equal(outcome->finding.step, "system earn");
    assert_string_equal(outcome->finding.difference.entity_name, "purse");
    assert_string_equal(outcome->finding.difference.field, "coins");
    assert_int_equal(b.successions, 1);
    assert_int_equal(rk_sim_hash(rk_game_sim(b.game)), hash);
    assert_int_equal(stop(&b), 0);
}

static void the_comparison_takes_live_edits_and_starts_after_the_last_rewind(void **state) {
    bench b;
    start(&b, *state);
    b.game->settings.history.rewind_seconds = 1;
    rk_game_rewind(b.game, 10);
    run_frames(&b, 20);
    const char *edit = "{\"entities\": [{\"id\": 0, \"components\": {\"Purse\": {\"coins\": 1000}}}]}";
    assert_true(rk_timeline_edit(b.game, edit, &b.problems.report));
    run_frames(&b, 20);

    write_script(&b, "1 + (tick->number == 70) + (purse->coins == 1005)");
    const rk_finding *finding = &reload(&b)->finding;
    assert_int_equal(finding->first_tick, 90);
    assert_int_equal(finding->tick, 115);
    assert_string_equal(finding->difference.second, "1007");
    assert_int_equal(stop(&b), 0);
}

static void a_game_that_waits_for_a_reload_goes_on_with_its_keys_view_and_music(void **state) {
    bench b;
    start(&b, *state);
    rk_game_send_key(b.game, RK_KEY_SPACE, true, b.now);
    rk_game_send_gamepad(b.game, 0, true, b.now);
    RK_SERVICE(b.game->frame.services, rk_cameras, NULL)->screens[0].anchor.x = 77;
    const rk_sound_ref song = RK_SERVICE(b.game->services, rk_audio, NULL)->follower.track;
    const double played = rk_mixer_find(&RK_SERVICE(b.game->services, rk_audio, NULL)->mixer, song.id)->seconds;
    assert_true(played > 0.5);
    rk_game_set_paused(b.game, true);
    b.game->clock.waits_for_reload = true;

    assert_int_equal(reload(&b)->finding.kind, RK_FINDING_SAME);
    run_frames(&b, 10);

    assert_false(b.game->clock.waits_for_reload);
    assert_int_equal(rk_sim_now(rk_game_sim(b.game)), 110);
    assert_true(rk_game_key_is_down(b.game, RK_KEY_SPACE));
    assert_true(rk_game_has_gamepad(b.game, 0));
    assert_true(RK_SERVICE(b.game->frame.services, rk_cameras, NULL)->screens[0].anchor.x == 77);
    const rk_mixer_voice *voice = rk_mixer_find(&RK_SERVICE(b.game->services, rk_audio, NULL)->mixer, song.id);
    assert_non_null(voice->clip);
    assert_true(voice->seconds > played);
    assert_int_equal(stop(&b), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_request_is_answered_with_problems_or_with_what_changed),
        TEST_IN_SPACE(the_comparison_takes_live_edits_and_starts_after_the_last_rewind),
        TEST_IN_SPACE(a_game_that_waits_for_a_reload_goes_on_with_its_keys_view_and_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
