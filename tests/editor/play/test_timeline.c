#include "play_desk.h"

static rk_editor_timeline *play_and_pause(desk *d) {
    play_until_running(d, "play.start");
    rk_editor_timeline *timeline = timeline_at(d);
    DESK_AWAIT(d, timeline->status.end > 300);
    assert_true(rk_editor_run_command(d->editor, "play.pause"));
    DESK_AWAIT(d, timeline->status.is_paused);
    return timeline;
}

static void the_tape_is_scrubbed_both_ways_looped_and_taken_over(void **state) {
    desk *d = *state;
    rk_editor_timeline *timeline = play_and_pause(d);
    const uint64_t end = timeline->status.end;
    rk_editor_timeline_seek(timeline, 10);
    rk_editor_timeline_seek(timeline, 250);
    rk_editor_timeline_seek(timeline, 100);
    DESK_AWAIT(d, play_clock_field(d, "ticks") == 100);
    rk_editor_run_command(d->editor, "play.step");
    DESK_AWAIT(d, timeline->status.tick == 101);
    rk_editor_run_command(d->editor, "timeline.step_back");
    rk_editor_run_command(d->editor, "timeline.step_back");
    DESK_AWAIT(d, play_clock_field(d, "ticks") == 99);

    rk_editor_timeline_loop(timeline, 20, 90);
    DESK_AWAIT(d, !timeline->status.is_paused && timeline->status.loop_end == 90);
    assert_in_range(timeline->status.position, 20, 90);
    assert_int_equal(timeline->status.end, end);

    rk_editor_timeline_seek(timeline, 50);
    assert_true(rk_editor_run_command(d->editor, "timeline.take_control"));
    DESK_AWAIT(d, !timeline->status.is_playing_back && timeline->status.end > end);
    assert_int_equal(timeline->status.loop_end, timeline->status.loop_first);
}

static void a_plot_has_the_past_and_follows_an_edit_of_it(void **state) {
    desk *d = *state;
    rk_editor_timeline *timeline = play_and_pause(d);
    rk_editor_timeline_plot(timeline, "hero.Clock.tocks");
    rk_editor_timeline_plot(timeline, "hero.Clock");
    rk_live_plot(live_at(d), 0, "Clock.ticks");
    DESK_AWAIT(d, timeline->plots.count == 1 && timeline->plots.items[0].exact_to == timeline->status.end);
    assert_contains(desk_console(d), "hero.Clock cannot be plotted");
    const rk_plot *plot = &timeline->plots.items[0];
    assert_true(plot->samples.count >= 300);
    for (size_t i = 0; i < plot->samples.count; i++) {
        assert_int_equal((uint64_t)plot->samples.items[i].value, plot->samples.items[i].position);
    }

    rk_editor_timeline_seek(timeline, 100);
    DESK_AWAIT(d, timeline->status.position == 100);
    rk_live_edit(live_at(d), &(uint32_t){0}, 1, "Clock", desk_json(d, "{'ticks': 5000}"));
    DESK_AWAIT(d, rk_plot_value_at(plot, 300) == 5000);
    assert_int_equal((int)rk_plot_value_at(plot, 100), 100);
}

static void who_changed_this_names_the_tick_and_the_line(void **state) {
    desk *d = *state;
    rk_editor_timeline *timeline = play_and_pause(d);
    rk_editor_timeline_seek(timeline, 200);
    rk_live_ask_why(live_at(d), 0, "Clock.ticks");
    DESK_AWAIT(d, !timeline->is_asking_why);
    const rk_timeline_change *latest = &timeline->changes.items[0];
    assert_int_equal(latest->position, 200);
    assert_string_equal(latest->after, "200");
    assert_string_equal(latest->who, "system count");
    assert_contains(latest->source.file, "scripts/game.c");
    assert_int_equal(latest->source.line, 6);
}

static void skip_where_faults_are_left_to_a_sanitizer(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip();
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    skip();
#endif
#endif
}

static void a_crash_waits_at_the_tick_before_it_until_a_fix_is_saved(void **state) {
    desk *d = *state;
    skip_where_faults_are_left_to_a_sanitizer();
    rk_editor_timeline *timeline = play_and_pause(d);
    const uint64_t tick = timeline->status.tick;
    play_cause(d, TROUBLE_CRASH);
    rk_editor_run_command(d->editor, "play.pause");
    DESK_AWAIT(d, timeline->status.has_crashed);
    assert_int_equal(timeline->status.tick, tick);
    assert_int_equal(rk_editor_running_client(d->editor)->crash.line, 11);
    DESK_AWAIT(d, play_find_entry(d, "RK2240") != NULL);
    assert_int_equal(play_find_entry(d, "RK2240")->level, RK_LOG_ERROR);
    assert_string_equal(play_find_entry(d, "RK2240")->entity, "0");

    rk_editor_timeline_seek(timeline, 100);
    DESK_AWAIT(d, timeline->status.tick == 100);
    assert_true(timeline->status.has_crashed);
    rk_editor_run_command(d->editor, "timeline.end");
    DESK_AWAIT(d, timeline->status.tick == tick);
    play_write_script(d, "clock->step = 3;");
    DESK_AWAIT(d, play_clock_field(d, "step") == 3 && !timeline->status.has_crashed);
}

static void a_tick_that_never_ends_is_reported_as_a_crash(void **state) {
    desk *d = *state;
    skip_where_faults_are_left_to_a_sanitizer();
    play_until_running(d, "play.start");
    play_cause(d, TROUBLE_LOOP);
    DESK_AWAIT(d, play_find_entry(d, "is stuck") != NULL || !rk_editor_is_playing(d->editor));
    // On a machine that is very busy, the editor's patience may end first.
    assert_contains(desk_console(d), rk_editor_is_playing(d->editor) ? "is stuck" : "RK2372");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(the_tape_is_scrubbed_both_ways_looped_and_taken_over),
        TEST_AT_DESK(a_plot_has_the_past_and_follows_an_edit_of_it),
        TEST_AT_DESK(who_changed_this_names_the_tick_and_the_line),
        TEST_AT_DESK(a_crash_waits_at_the_tick_before_it_until_a_fix_is_saved),
        TEST_AT_DESK(a_tick_that_never_ends_is_reported_as_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
