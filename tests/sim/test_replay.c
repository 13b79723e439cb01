#include "support.h"

#include "churn_game.h"
#include "sim/codes.h"
#include "sim/recorder.h"
#include "sim/replay.h"

// Slow, so that a short run has several blocks and keyframes.
static const rk_sim_desc session = {.seed = 9, .tick_rate = 10, .history.rewind_ticks = 400};

static rk_recorder *start_recording(const char *path, rk_sim *sim) {
    rk_recorder *recorder = rk_recorder_start(path, sim, RK_STRINGS("tick_rate=10"), NULL);
    assert_true(rk_recorder_start_scene(recorder, sim, "scene", RK_STRINGS("path=main.scene"), 42, NULL));
    return recorder;
}

static void record_to(rk_recorder *recorder, rk_sim *sim, uint64_t tick) {
    while (rk_sim_now(sim) < tick) {
        churn_play(sim, 1);
        assert_true(rk_recorder_follow(recorder, NULL));
    }
}

// The course after the rewind differs from the one before it, so a recording that kept the old one would show.
static void rewind_to(rk_recorder *recorder, rk_sim *sim, uint64_t tick) {
    assert_true(rk_sim_rewind(sim, tick, NULL));
    assert_true(rk_recorder_follow(recorder, NULL));
    assert_true(rk_sim_set_input(sim, (rk_input_change){tick, 0, 1, 37}, NULL));
    rk_sim_tick(sim);
    assert_true(rk_recorder_follow(recorder, NULL));
}

static void a_recording_with_rewinds_plays_the_course_that_was_kept(void **state) {
    const char *path = test_path(*state, "game.replay");
    rk_sim *played = churn_create_crowd(session, 20);
    rk_recorder *recorder = start_recording(path, played);
    record_to(recorder, played, 355);
    rewind_to(recorder, played, 352);
    rewind_to(recorder, played, 200);
    record_to(recorder, played, 333);
    assert_true(rk_recorder_finish(recorder, NULL));

    rk_replay replay;
    assert_true(rk_replay_load(&replay, path, NULL));
    rk_sim *sim = churn_create_crowd(session, 20);
    uint32_t compared = 0;
    while (rk_sim_now(sim) < replay.end) {
        rk_replay_feed(&replay, sim);
        rk_sim_tick(sim);
        const rk_hash_mark *mark = rk_replay_hash_at(&replay, rk_sim_now(sim));
        assert_true(mark == NULL || mark->hash == rk_sim_hash(sim));
        compared += mark != NULL;
    }

    assert_int_equal(rk_sim_hash(sim), rk_sim_hash(played));
    assert_true(replay.end == 333 && compared == 7 && !replay.is_cut_off);
    assert_true(replay.session.seed == 9 && replay.scenes.items[0].content_hash == 42 && replay.keyframes.count == 1);
    assert_string_equal(replay.session.settings[0], "tick_rate=10");
    const rk_keyframe *keyframe = rk_replay_keyframe_at(&replay, 300);
    assert_true(rk_sim_load(sim, keyframe->snapshot, keyframe->size, path, &(rk_report){0}));
    assert_int_equal(rk_sim_hash(sim), rk_replay_hash_at(&replay, 300)->hash);
    rk_replay_free(&replay);
    rk_sim_destroy(sim);
    rk_sim_destroy(played);
}

static rk_text record_briefly(const char *path) {
    rk_sim *sim = churn_create_crowd(session, 1);
    rk_recorder *recorder = start_recording(path, sim);
    record_to(recorder, sim, 25);
    assert_true(rk_recorder_finish(recorder, NULL));
    rk_sim_destroy(sim);
    rk_text bytes = {0};
    assert_true(rk_read_file(path, &bytes, NULL));
    return bytes;
}

// Not `rk_write_file`, which waits for the disk each time.
static bool load_bytes(rk_replay *replay, const char *path, const char *bytes, size_t size, rk_error *err) {
    rk_stream *stream = rk_stream_create(path, NULL);
    assert_true(rk_stream_write(stream, bytes, size, NULL) && rk_stream_close(stream, NULL));
    return rk_replay_load(replay, path, err);
}

static void a_recording_cut_anywhere_opens_up_to_its_last_whole_block(void **state) {
    const char *path = test_path(*state, "cut.replay");
    rk_text bytes = record_briefly(path);
    uint64_t furthest = 0;

    for (size_t size = 0; size < bytes.count; size++) {
        rk_replay replay;
        rk_error err;
        if (load_bytes(&replay, path, bytes.items, size, &err)) {
            assert_true(replay.is_cut_off && replay.end >= furthest);
            furthest = replay.end;
            rk_replay_free(&replay);
        } else {
            assert_true(furthest == 0 && (err.code == RK_CODE_REPLAY_CUT_OFF || err.code == RK_CODE_REPLAY_FOREIGN));
        }
    }

    assert_int_equal(furthest, 25);
    rk_array_free(&bytes);
}

static void a_recording_damaged_anywhere_is_refused(void **state) {
    const char *path = test_path(*state, "damaged.replay");
    rk_text bytes = record_briefly(path);

    for (size_t at = 0; at < bytes.count; at++) {
        rk_replay replay;
        rk_error err;
        bytes.items[at] ^= 0x20;
        assert_false(load_bytes(&replay, path, bytes.items, bytes.count, &err));
        assert_int_equal(err.code, at < 8    ? RK_CODE_REPLAY_FOREIGN
                                   : at < 12 ? RK_CODE_REPLAY_NEWER
                                             : RK_CODE_REPLAY_DAMAGED);
        bytes.items[at] ^= 0x20;
    }
    rk_array_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_recording_with_rewinds_plays_the_course_that_was_kept),
        TEST_IN_SPACE(a_recording_cut_anywhere_opens_up_to_its_last_whole_block),
        TEST_IN_SPACE(a_recording_damaged_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
