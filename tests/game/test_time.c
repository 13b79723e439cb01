// From a host's clock to ticks, and which of them sees a key.
#include "rig.h"

static void keep_frame(void *user, const rk_frame *frame) {
    *(rk_frame *)user = *frame;
}

static const rk_frame *watch_frames(rig *r) {
    rk_frame *last = RK_ARENA_NEW(&r->space->arena, rk_frame, 1);
    rk_builder_add_hook(r->builder,
                        &(rk_hook_desc){.name = "watch", .phase = RK_PHASE_PUBLISH, .run = keep_frame, .user = last});
    return last;
}

#define assert_near(a, b) assert_float_equal((float)(a), (float)(b), 1e-5f)

static void each_second_has_exactly_the_tick_rate_at_any_frame_rate(void **state) {
    rig *r = *state;
    static const uint32_t tick_rates[] = {60, 480, 512};
    static const uint32_t frame_rates[] = {10, 24, 60, 144, 997};
    for (size_t i = 0; i < RK_COUNT(tick_rates); i++) {
        START(r, .settings = RK_STRINGS(rk_arena_format(&r->space->arena, "tick_rate=%u", tick_rates[i])));
        for (size_t second = 0; second < 4 * RK_COUNT(frame_rates); second++) {
            const uint64_t start = r->now;
            const uint32_t frames = frame_rates[second % RK_COUNT(frame_rates)];
            for (uint64_t frame = 1; frame <= frames; frame++) {
                rig_frame(r, start + frame * SECOND / frames - r->now);
            }
            assert_int_equal(rig_tally(r).ticks, (second + 1) * tick_rates[i]);
        }
        assert_true(rig_tally(r).dt == 1.0f / (float)tick_rates[i]);
        rig_stop(r);
        rig_begin(r);
    }
}

static void the_time_scale_changes_how_many_ticks_run_but_not_their_length(void **state) {
    rig *r = *state;
    const rk_frame *frame = watch_frames(r);
    START(r);
    rig_frame(r, 25 * MS);
    assert_int_equal(frame->number, 1);
    assert_near(frame->blend, 0.5);

    rk_game_set_time_scale(r->game, 0.5f);
    rig_frame(r, 35 * MS);
    assert_int_equal(rig_tally(r).ticks, 4);
    assert_near(rig_tally(r).dt, 0.01);
    assert_near(frame->blend, 0.25);
    assert_near(frame->dt, 0.0175);
    assert_near(frame->unscaled_dt, 0.035);
    assert_near(frame->time, 0.0425);
    assert_near(frame->unscaled_time, 0.06);

    rk_game_set_time_scale(r->game, 1000);
    rig_frame(r, 10 * MS);
    assert_int_equal(rig_tally(r).ticks, 4 + 64);
    rk_game_set_time_scale(r->game, -1);
    rig_frame(r, 10 * MS);
    assert_int_equal(rig_tally(r).ticks, 4 + 64);
    assert_true(rk_game_time_scale(r->game) == 0);
}

static void note_pause(void *user, const rk_pause_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%s", event->is_paused ? "paused" : "resumed");
}

static void note_mode(void *user, const rk_mode_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%d>%d", event->from, event->to);
}

static void a_paused_game_ticks_only_by_steps_and_owes_nothing_afterwards(void **state) {
    rig *r = *state;
    const rk_frame *frame = watch_frames(r);
    START(r);
    RK_SUBSCRIBE(r->events, rk_pause_changed, note_pause, .user = r);
    rk_game_set_paused(r->game, true);
    rig_frames(r, 5, 20 * MS);
    assert_int_equal(rig_tally(r).ticks, 0);
    assert_true(frame->dt == 0 && frame->time == 0);
    assert_near(frame->unscaled_time, 0.1);

    rk_game_step(r->game, 3);
    rig_frames(r, 2, 20 * MS);
    assert_int_equal(rig_tally(r).ticks, 3);
    assert_true(rk_game_is_paused(r->game));

    rk_game_set_paused(r->game, false);
    rig_frame(r, 20 * MS);
    assert_int_equal(rig_tally(r).ticks, 5);
    assert_notes(r, "initialise:first paused resumed ");
}

static void ticks_stand_still_outside_play_mode(void **state) {
    rig *r = *state;
    START(r, .mode = RK_MODE_EDIT);
    RK_SUBSCRIBE(r->events, rk_mode_changed, note_mode, .user = r);
    rk_game_set_mode(r->game, RK_MODE_EDIT);
    rig_frame(r, 50 * MS);
    rk_game_set_mode(r->game, RK_MODE_PLAY);
    rig_frame(r, 20 * MS);
    assert_int_equal(rig_tally(r).ticks, 2);
    assert_notes(r, "initialise:first 4>1 ");
}

static void after_a_stall_the_game_catches_up_only_to_the_cap(void **state) {
    rig *r = *state;
    const rk_frame *frame = watch_frames(r);
    START(r);
    rig_frame(r, 60 * SECOND);
    assert_int_equal(rig_tally(r).ticks, 10);
    assert_near(frame->dt, 0.25);
    rig_frame(r, 10 * MS);
    assert_int_equal(rig_tally(r).ticks, 11);

    rig_stop(r);
    rig_begin(r);
    START(r, .settings = RK_STRINGS("frame.max_catch_up_ticks=3"));
    rig_frames(r, 2, 50 * MS);
    assert_int_equal(rig_tally(r).ticks, 6);
}

static void a_clock_that_steps_back_runs_no_tick_twice(void **state) {
    rig *r = *state;
    const rk_frame *frame = watch_frames(r);
    START(r);
    rig_frame(r, 50 * MS);
    rk_game_frame(r->game, r->now - 30 * MS);
    assert_true(frame->dt == 0);
    rig_frame(r, 10 * MS);
    assert_int_equal(rig_tally(r).ticks, 6);
}

static void a_key_reaches_the_first_tick_that_comes_due_after_it(void **state) {
    rig *r = *state;
    START(r);
    rk_game_send_key(r->game, RK_KEY_SPACE, true, r->now + 25 * MS);
    rk_game_send_key(r->game, RK_KEY_SPACE, false, r->now + 61 * MS);
    rig_frame(r, 85 * MS);
    assert_int_equal(rig_tally(r).pressed_at, 2);
    assert_int_equal(rig_tally(r).released_at, 6);
    assert_int_equal(rig_tally(r).held_ticks, 4);
}

static void a_tap_shorter_than_a_tick_lasts_one_unless_the_game_is_paused(void **state) {
    rig *r = *state;
    START(r);
    for (int round = 0; round < 2; round++) {
        rk_game_set_paused(r->game, round == 1);
        rk_game_send_key(r->game, RK_KEY_SPACE, true, r->now + 11 * MS);
        rk_game_send_key(r->game, RK_KEY_SPACE, false, r->now + 12 * MS);
        rig_frames(r, 10, 4 * MS);
        rk_game_set_paused(r->game, false);
        rig_frame(r, 40 * MS);
        assert_int_equal(rig_tally(r).pressed_at, 1);
        assert_int_equal(rig_tally(r).held_ticks, 1);
    }
}

static void a_key_that_is_held_across_a_scene_change_is_not_pressed_again(void **state) {
    rig *r = *state;
    START(r, .waits_for_scenes = true);
    rk_game_send_key(r->game, RK_KEY_SPACE, true, r->now);
    rig_frame(r, 20 * MS);
    LOAD_ROOM(r, "id=b");
    rig_frame(r, 30 * MS);
    assert_int_equal(rig_tally(r).held_ticks, 3);
    assert_int_equal(rig_tally(r).presses, 0);
}

static void jump_every_tenth_tick(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    (void)self;
    levels[0] = (int16_t)(player == 0 && tick % 10 == 5);
}

static void a_scene_is_tested_with_mock_input(void **state) {
    rig *r = *state;
    rk_input_source mock = {jump_every_tenth_tick};
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "rk_input_source", .instance = &mock});
    START(r, .scene = {"scene", RK_STRINGS("path=main.scene")}, .player_count = 2);
    rk_game_send_key(r->game, RK_KEY_SPACE, true, r->now);
    rig_frames(r, 50, 20 * MS);
    assert_int_equal(rig_tally(r).presses, 10);
    assert_int_equal(rig_tally(r).held_ticks, 10);
    assert_int_equal(rig_tally(r).pressed_at, 95);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(each_second_has_exactly_the_tick_rate_at_any_frame_rate),
        TEST_IN_RIG(the_time_scale_changes_how_many_ticks_run_but_not_their_length),
        TEST_IN_RIG(a_paused_game_ticks_only_by_steps_and_owes_nothing_afterwards),
        TEST_IN_RIG(ticks_stand_still_outside_play_mode),
        TEST_IN_RIG(after_a_stall_the_game_catches_up_only_to_the_cap),
        TEST_IN_RIG(a_clock_that_steps_back_runs_no_tick_twice),
        TEST_IN_RIG(a_key_reaches_the_first_tick_that_comes_due_after_it),
        TEST_IN_RIG(a_tap_shorter_than_a_tick_lasts_one_unless_the_game_is_paused),
        TEST_IN_RIG(a_key_that_is_held_across_a_scene_change_is_not_pressed_again),
        TEST_IN_RIG(a_scene_is_tested_with_mock_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
