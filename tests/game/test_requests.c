// What ticks ask of the game: scenes, and the end.
#include "rig.h"

static void a_tick_quits_with_its_status_and_no_tick_follows(void **state) {
    rig *r = *state;
    START(r);
    rig_plan(r, (Plan){.quit_at = 3});
    rig_frames(r, 2, 80 * MS);
    assert_true(rk_game_is_over(r->game));
    assert_int_equal(rig_tally(r).ticks, 3);
    assert_int_equal(rig_stop(r), 7);
}

static void quit_thrice(void *user, const rk_frame *frame) {
    (void)user;
    if (frame->number == 2) {
        rk_game_quit(frame->game, 0);
        rk_game_quit(frame->game, 5);
        rk_game_quit(frame->game, 6);
    }
}

static void note_end_of_frame(void *user, const rk_frame *frame) {
    rig_note(user, "frame%d", (int)frame->number);
}

static void a_frame_that_quits_ends_as_usual_without_its_ticks(void **state) {
    rig *r = *state;
    rk_builder_add_hook(r->builder, &(rk_hook_desc){"quit", RK_PHASE_PRE_UPDATE, .run = quit_thrice});
    rk_builder_add_hook(r->builder, &(rk_hook_desc){"end", RK_PHASE_PUBLISH, .run = note_end_of_frame, .user = r});
    START(r);
    rig_frames(r, 2, 20 * MS);
    LOAD_ROOM(r, "id=late");
    assert_notes(r, "initialise:first frame0 frame1 frame2 ");
    assert_int_equal(rig_tally(r).ticks, 2);
    assert_int_equal(rig_stop(r), 5);
}

static void a_game_that_waits_switches_right_after_the_tick_that_asked(void **state) {
    rig *r = *state;
    START(r, .waits_for_scenes = true);
    rig_plan(r, (Plan){.document_at = 3});
    rig_frame(r, 80 * MS);
    assert_string_equal(rk_scene_parameter(rk_game_scene(r->game), "path"), "main.scene");
    assert_int_equal(rig_tally(r).ticks, 5);
    assert_true(rk_game_fade(r->game) == 0);
}

static void asking_in_every_tick_starts_one_load(void **state) {
    rig *r = *state;
    START(r, .settings = RK_STRINGS("scenes.fade_seconds=0"));
    rig_plan(r, (Plan){.always_asks_for_slow_room = true});
    rig_frames(r, 20, 50 * MS);
    r->gate_is_open = true;
    rig_finish_loading(r);
    assert_notes(r, "initialise:first initialise:slow unload:first ");
}

static void asking_in_every_tick_for_a_broken_scene_tries_once_a_second(void **state) {
    rig *r = *state;
    START(r, .waits_for_scenes = true);
    rig_plan(r, (Plan){.always_asks_for_broken_room = true});
    rig_frames(r, 50, 50 * MS);
    assert_int_equal(rig_tally(r).ticks, 250);
    assert_int_equal(rig_occurrences(rig_problems(r), "no floor"), 3);
}

static void rewind_to(rig *r, uint32_t ticks) {
    rk_game_send_key(r->game, RK_KEY_R, true, r->now);
    rig_frame(r, 0);
    for (int i = 0; i < 100 && rig_tally(r).ticks > ticks; i++) {
        rig_frame(r, 5 * MS + 1);
    }
    rk_game_send_key(r->game, RK_KEY_R, false, r->now);
    rig_frame(r, 0);
    assert_int_equal(rig_tally(r).ticks, ticks);
}

static void a_rewind_over_a_request_takes_it_back_until_it_is_made_again(void **state) {
    rig *r = *state;
    START(r, .settings = RK_STRINGS("resources.Plan.slow_room_at=5"));
    rig_note_scene_events(r);
    rig_frame(r, 90 * MS);
    rewind_to(r, 5);
    assert_notes(r, "loading:id=slow initialise:slow ");
    rewind_to(r, 4);
    assert_false(rk_game_is_loading(r->game, NULL));
    assert_contains(rig_take_notes(r), "cancelled:id=slow ");
    rig_frame(r, 10 * MS);
    assert_true(rk_game_is_loading(r->game, NULL));
}

static void a_rewind_to_between_two_requests_brings_the_first_back(void **state) {
    rig *r = *state;
    START(r, .settings = RK_STRINGS("resources.Plan.slow_room_at=3", "resources.Plan.other_room_at=7",
                                    "scenes.fade_seconds=0"));
    rig_frame(r, 90 * MS);
    rewind_to(r, 5);
    r->gate_is_open = true;
    rig_finish_loading(r);
    assert_string_equal(rig_room(r), "slow");
}

static void a_rewind_leaves_a_frames_request_alone_and_stops_at_the_start_of_the_scene(void **state) {
    rig *r = *state;
    START(r);
    rig_frame(r, 90 * MS);
    LOAD_ROOM(r, "id=b", "gate=shut");
    rewind_to(r, 2);
    r->gate_is_open = true;
    rig_finish_loading(r);
    rig_frame(r, 50 * MS);
    rk_game_send_key(r->game, RK_KEY_R, true, r->now);
    rig_frames(r, 5, 50 * MS);
    assert_string_equal(rig_room(r), "b");
    assert_int_equal(rig_tally(r).ticks, 0);
    assert_int_equal(rk_sim_now(rk_game_sim(r->game)), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_tick_quits_with_its_status_and_no_tick_follows),
        TEST_IN_RIG(a_frame_that_quits_ends_as_usual_without_its_ticks),
        TEST_IN_RIG(a_game_that_waits_switches_right_after_the_tick_that_asked),
        TEST_IN_RIG(asking_in_every_tick_starts_one_load),
        TEST_IN_RIG(asking_in_every_tick_for_a_broken_scene_tries_once_a_second),
        TEST_IN_RIG(a_rewind_over_a_request_takes_it_back_until_it_is_made_again),
        TEST_IN_RIG(a_rewind_to_between_two_requests_brings_the_first_back),
        TEST_IN_RIG(a_rewind_leaves_a_frames_request_alone_and_stops_at_the_start_of_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
