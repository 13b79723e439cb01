// Scene changes and edits in recordings.
#include "base/os/clock.h"
#include "rig.h"
#include "runtime/game.h"

static void start_session(rig *r, rk_session_desc session, const char *const *settings) {
    r->game = rk_builder_assemble(r->builder, &(rk_game_desc){.ignores_user = true, .settings = settings}, &session);
    rig_attach(r);
    assert_true(rk_game_start(r->game, &(rk_scene_request){"room", RK_STRINGS("id=first")}));
    rig_frame(r, 0);
}

static void note_start(void *user, rk_scene *scene) {
    rk_sim *sim = rk_game_sim(RK_SERVICE(rk_scene_services(scene), rk_game, NULL));
    rk_text_printf(user, "%s at %llu: %llx\n", rk_scene_parameter(scene, "id"), (unsigned long long)rk_sim_now(sim),
                   (unsigned long long)rk_sim_hash(sim));
}

/// Where each scene started, and how the game ended.
typedef struct course {
    rk_text starts;
    uint64_t hash;
} course;

static void follow(rig *r, course *c) {
    rk_builder_add_scene_listener(r->builder, &(rk_scene_listener){.start = note_start, .user = &c->starts});
}

static void finish(rig *r, course *c) {
    c->hash = rk_sim_hash(rk_game_sim(r->game));
    assert_int_equal(rig_stop(r), 0);
    rig_begin(r);
}

static void record(rig *r, course *c, const char *const *settings) {
    follow(r, c);
    start_session(r, (rk_session_desc){.record = test_path(r->space, "a.replay")}, settings);
}

static void open_gate_late(void *argument) {
    rk_sleep_ns(20 * MS);
    ((rig *)argument)->gate_is_open = true;
}

/// Once with scenes that load at once, and once with scenes that are not there when their tick comes.
static void assert_replays(rig *r, course *recorded) {
    finish(r, recorded);
    rk_tape replay;
    assert_true(rk_tape_load(&replay, RK_TAPE_RECORDING, test_path(r->space, "a.replay"), NULL));
    for (int is_late = 0; is_late < 2; is_late++) {
        course played = {0};
        follow(r, &played);
        r->gate_is_open = !is_late;
        rk_thread *keeper = rk_thread_start("keeper", open_gate_late, r);
        start_session(r, (rk_session_desc){.replay = &replay, .verify = true},
                      RK_STRINGS("tick_rate=333", "resources.Plan.bonus=77"));
        for (int frame = 0; frame < 1000 && !rk_game_is_over(r->game); frame++) {
            LOAD_ROOM(r, "id=ignored");
            rig_frame(r, 37 * MS);
        }
        assert_true(rk_game_is_over(r->game));
        finish(r, &played);
        rk_thread_join(keeper);
        assert_string_equal(played.starts.items, recorded->starts.items);
        assert_int_equal(played.hash, recorded->hash);
        assert_string_equal(rig_problems(r), "");
        rk_array_free(&played.starts);
    }
    rk_tape_free(&replay);
    rk_array_free(&recorded->starts);
}

static void play(rig *r, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        rk_game_send_key(r->game, RK_KEY_SPACE, i % 3 != 2, r->now);
        rig_frame(r, 20 * MS);
    }
}

static void a_replay_changes_scene_in_the_same_tick_however_long_loading_takes(void **state) {
    rig *r = *state;
    course c = {0};
    record(
        r, &c,
        RK_STRINGS("tick_rate=60", "resources.Plan.bonus=3", "resources.Plan.slow_room_at=4", "scenes.fade_seconds=0"));
    for (uint32_t frames = 5; frames < 200; frames *= 3) {
        r->gate_is_open = false;
        play(r, frames);
        r->gate_is_open = true;
        rig_finish_loading(r);
    }
    play(r, 2);
    assert_int_equal(rig_occurrences(c.starts.items, "slow at"), 4);
    assert_replays(r, &c);
}

static void change_twice(rig *r) {
    r->gate_is_open = true;
    for (int i = 0; i < 2; i++) {
        LOAD_ROOM(r, i == 0 ? "id=a" : "id=b", "gate=shut");
        rig_finish_loading(r);
    }
}

static void several_changes_in_one_tick_replay_in_the_first_the_last_and_one_that_is_hashed(void **state) {
    rig *r = *state;
    course c = {0};
    record(r, &c, NULL);
    change_twice(r);
    play(r, 32);
    change_twice(r);
    play(r, 18);
    change_twice(r);
    assert_contains(c.starts.items, "b at 0:");
    assert_contains(c.starts.items, "b at 64:");
    assert_contains(c.starts.items, "b at 100:");
    assert_replays(r, &c);
}

static void loads_that_failed_or_were_cancelled_leave_no_trace_and_rewinds_play_again(void **state) {
    rig *r = *state;
    course c = {0};
    record(r, &c, NULL);
    play(r, 31);
    LOAD_ROOM(r, "id=broken", "fail=load");
    rig_finish_loading(r);
    rk_array_free(&r->problems.lines);
    LOAD_ROOM(r, "id=dropped", "gate=shut");
    play(r, 1);
    change_twice(r);
    play(r, 40);
    rk_game_send_key(r->game, RK_KEY_R, true, r->now);
    rig_frames(r, 20, 40 * MS);
    rk_game_send_key(r->game, RK_KEY_R, false, r->now);
    rig_frame(r, 0);
    assert_int_equal(rk_sim_now(rk_game_sim(r->game)), 64);
    play(r, 5);
    assert_replays(r, &c);
}

static void assert_an_edit_is_recorded(rig *r, uint32_t frames_before) {
    course c = {0};
    record(r, &c, NULL);
    play(r, frames_before);
    rig_plan(r, (Plan){.bonus = 9});
    play(r, 40);
    assert_replays(r, &c);
}

static void a_recording_goes_on_past_a_hosts_edit_between_ticks(void **state) {
    assert_an_edit_is_recorded(*state, 5);
}

static void so_it_does_past_an_edit_before_the_first_tick(void **state) {
    assert_an_edit_is_recorded(*state, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_replay_changes_scene_in_the_same_tick_however_long_loading_takes),
        TEST_IN_RIG(several_changes_in_one_tick_replay_in_the_first_the_last_and_one_that_is_hashed),
        TEST_IN_RIG(loads_that_failed_or_were_cancelled_leave_no_trace_and_rewinds_play_again),
        TEST_IN_RIG(a_recording_goes_on_past_a_hosts_edit_between_ticks),
        TEST_IN_RIG(so_it_does_past_an_edit_before_the_first_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
