// Tapes and their files, without a game around them.
#include "support.h"

#include "churn_game.h"
#include "sim/bots.h"
#include "sim/codes.h"
#include "sim/tape/budget.h"
#include "sim/tape/recorder.h"
#include "sim/turning.h"

static const rk_sim_desc session = {.seed = 9, .tick_rate = 10, .history.rewind_ticks = 400};

/// A sim, its tape, and the file that follows that.
typedef struct take {
    rk_sim *sim;
    rk_tape tape;
    rk_segment *segment;
    rk_recorder recorder;
    rk_text file;
} take;

static void begin_segment(take *t, rk_origin origin) {
    const rk_billing billing = {"scene", RK_STRINGS("path=main.scene"), RK_STRINGS("tick_rate=10"), 42};
    rk_sim_accept_state(t->sim);
    t->segment = rk_tape_begin_segment(&t->tape, t->sim, origin, &billing);
    rk_segment_take_keyframe(t->segment, t->segment->first, t->sim, true);
}

static void start(take *t, uint32_t crowd) {
    *t = (take){.sim = churn_create_crowd(session, crowd)};
    begin_segment(t, RK_ORIGIN_SCENE);
    assert_true(rk_recorder_begin(&t->recorder, &t->tape, RK_TAPE_RECORDING, rk_tape_start(&t->tape), &t->file, NULL));
}

static void write_what_is_new(take *t) {
    assert_true(rk_recorder_follow(&t->recorder, &t->tape, rk_tape_end(&t->tape), &t->file, NULL));
}

/// With a hash for each step, a keyframe for every 20th and a milestone for every 100th.
static void play(take *t, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        rk_bot_play(t->sim, 0, t->segment->end);
        rk_segment_add_ticks(t->segment, t->sim, rk_sim_now(t->sim) + 1);
        if (t->segment->end % 7 == 0) {
            write_what_is_new(t);
        }
        rk_sim_tick(t->sim);
        rk_segment_add_hash(t->segment, rk_sim_hash(t->sim));
        if (t->segment->end % 20 == 0) {
            rk_segment_take_keyframe(t->segment, t->segment->end, t->sim, t->segment->end % 100 == 0);
        }
    }
}

static void rewind_to(take *t, uint64_t tick) {
    rk_segment_add_rewind(t->segment, tick, 3);
    rk_sim_turn_back(t->sim, tick);
}

static void finish(take *t) {
    write_what_is_new(t);
    rk_recorder_end(&t->file);
}

static void drop(take *t) {
    rk_sim_destroy(t->sim);
    rk_tape_free(&t->tape);
    rk_array_free(&t->file);
}

static bool read_bytes(rk_tape *tape, const rk_text *file, size_t size, rk_error *err) {
    return rk_tape_read(tape, RK_TAPE_RECORDING, (rk_reader){(const uint8_t *)file->items, size}, "a.replay", err);
}

/// Plays from a keyframe to the end of its segment, holding it to every hash. Returns the last.
static uint64_t play_from(const rk_segment *segment, const rk_keyframe *keyframe) {
    rk_sim *sim = churn_create_crowd(session, 0);
    assert_true(rk_sim_load(sim, keyframe->snapshot, keyframe->size, NULL, &(rk_report){0}));
    for (uint64_t position = keyframe->position; position < segment->end; position++) {
        const rk_detour *detour = rk_segment_detour_at(segment, position);
        if (detour != NULL) {
            rk_sim_turn_back(sim, detour->tick);
            continue;
        }
        rk_segment_feed(segment, position, sim);
        rk_sim_tick(sim);
        assert_int_equal(rk_sim_now(sim), rk_segment_tick_at(segment, position + 1));
        assert_int_equal(rk_sim_hash(sim), rk_segment_hash_at(segment, position + 1)->hash);
    }
    const uint64_t hash = rk_sim_hash(sim);
    rk_sim_destroy(sim);
    return hash;
}

static void a_recording_has_every_step_and_only_the_milestones(void **state) {
    (void)state;
    take t;
    start(&t, 20);
    play(&t, 255);
    rewind_to(&t, 252);
    rewind_to(&t, 110);
    play(&t, 76);
    finish(&t);

    rk_tape read;
    assert_true(read_bytes(&read, &t.file, t.file.count, NULL));
    const rk_segment *segment = read.segments.items[0];
    assert_int_equal(play_from(segment, &segment->keyframes.items[0]), rk_sim_hash(t.sim));
    assert_true(segment->end == 333 && segment->keyframes.count == 4 && !read.is_cut_off);
    assert_true(segment->deepest_rewind == 145 && rk_segment_highest_tick_at(segment, 333) == 255);
    assert_true(segment->terms.seed == 9 && segment->terms.billing.content_hash == 42);
    assert_string_equal(segment->terms.billing.settings[0], "tick_rate=10");
    rk_tape_free(&read);
    drop(&t);
}

static void a_start_is_never_one_that_a_later_rewind_goes_behind(void **state) {
    (void)state;
    take t;
    start(&t, 5);
    play(&t, 150);
    rewind_to(&t, 70);
    play(&t, 25);

    assert_int_equal(rk_segment_find_start(t.segment, 150, UINT64_MAX)->position, 140);
    assert_int_equal(rk_segment_find_start(t.segment, 159, UINT64_MAX)->position, 60);
    assert_int_equal(rk_segment_find_start(t.segment, 176, UINT64_MAX)->position, 160);
    const rk_keyframe *with_history = rk_segment_find_start(t.segment, 176, 45);
    assert_int_equal(with_history->position, 40);
    assert_int_equal(play_from(t.segment, with_history), rk_sim_hash(t.sim));
    drop(&t);
}

static void what_is_cut_from_a_tape_is_cut_from_its_file(void **state) {
    (void)state;
    take t;
    start(&t, 5);
    play(&t, 130);
    begin_segment(&t, RK_ORIGIN_RELOAD);
    play(&t, 30);
    t.segment = t.tape.segments.items[0];
    rk_tape_cut(&t.tape, (rk_tape_place){0, 90});
    assert_true(rk_sim_rewind(t.sim, 90, NULL));
    assert_true(rk_sim_set_input(t.sim, (rk_input_change){90, 0, 1, 37}, NULL));
    play(&t, 25);
    finish(&t);

    rk_tape read;
    assert_true(read_bytes(&read, &t.file, t.file.count, NULL));
    const rk_segment *segment = read.segments.items[0];
    assert_true(read.segments.count == 1 && segment->end == 115);
    assert_int_equal(play_from(segment, &segment->keyframes.items[0]), rk_sim_hash(t.sim));
    assert_int_equal(play_from(segment, rk_segment_keyframe_at(segment, 100)), rk_sim_hash(t.sim));
    rk_tape_free(&read);
    drop(&t);
}

static void a_tape_thins_out_and_then_forgets_to_keep_to_its_budget(void **state) {
    (void)state;
    take t;
    start(&t, 20);
    play(&t, 100);
    const size_t bytes = 10 * t.segment->keyframes.items[5].size;
    bool has_thinned = false;
    for (int round = 0; round < 120; round++) {
        play(&t, 60);
        rewind_to(&t, rk_sim_now(t.sim) - 15);
        write_what_is_new(&t);
        const uint64_t end = t.segment->end;
        rk_tape_fit(&t.tape, &(rk_tape_budget){bytes, end, end, {0, end - 100}});
        assert_true(rk_tape_bytes(&t.tape) <= bytes);
        has_thinned |= t.segment->first == 0 && t.segment->keyframes.count < end / 40;
    }

    assert_true(has_thinned && t.segment->first > 0 && t.segment->origin == RK_ORIGIN_STATE);
    assert_int_equal(play_from(t.segment, &t.segment->keyframes.items[0]), rk_sim_hash(t.sim));
    drop(&t);
}

static void a_tape_forgets_only_up_to_a_keyframe_that_no_rewind_goes_behind(void **state) {
    (void)state;
    take t;
    start(&t, 5);
    play(&t, 90);
    rewind_to(&t, 50);
    play(&t, 5);

    rk_tape_fit(&t.tape, &(rk_tape_budget){0, t.segment->end, t.segment->end, rk_tape_end(&t.tape)});

    assert_int_equal(t.segment->first, 40);
    assert_int_equal(play_from(t.segment, &t.segment->keyframes.items[0]), rk_sim_hash(t.sim));
    drop(&t);
}

static void record_briefly(take *t) {
    start(t, 1);
    play(t, 20);
    rewind_to(t, 12);
    play(t, 4);
    finish(t);
}

static void a_recording_cut_anywhere_opens_up_to_its_last_whole_block(void **state) {
    (void)state;
    take t;
    record_briefly(&t);
    uint64_t furthest = 0;

    for (size_t size = 0; size < t.file.count; size++) {
        rk_tape read;
        rk_error err;
        if (read_bytes(&read, &t.file, size, &err)) {
            assert_true(read.is_cut_off && rk_tape_end(&read).position >= furthest);
            furthest = rk_tape_end(&read).position;
            rk_tape_free(&read);
        } else {
            assert_true(furthest == 0 && (err.code == RK_CODE_TAPE_CUT_OFF || err.code == RK_CODE_TAPE_FOREIGN));
        }
    }

    assert_int_equal(furthest, 25);
    drop(&t);
}

static void a_recording_damaged_anywhere_is_refused(void **state) {
    (void)state;
    take t;
    record_briefly(&t);

    for (size_t at = 0; at < t.file.count; at++) {
        rk_tape read;
        rk_error err;
        t.file.items[at] ^= 0x20;
        assert_false(read_bytes(&read, &t.file, t.file.count, &err));
        assert_int_equal(err.code, at < 8 ? RK_CODE_TAPE_FOREIGN : at < 12 ? RK_CODE_TAPE_NEWER : RK_CODE_TAPE_DAMAGED);
        t.file.items[at] ^= 0x20;
    }
    drop(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_has_every_step_and_only_the_milestones),
        cmocka_unit_test(a_start_is_never_one_that_a_later_rewind_goes_behind),
        cmocka_unit_test(what_is_cut_from_a_tape_is_cut_from_its_file),
        cmocka_unit_test(a_tape_thins_out_and_then_forgets_to_keep_to_its_budget),
        cmocka_unit_test(a_tape_forgets_only_up_to_a_keyframe_that_no_rewind_goes_behind),
        cmocka_unit_test(a_recording_cut_anywhere_opens_up_to_its_last_whole_block),
        cmocka_unit_test(a_recording_damaged_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
