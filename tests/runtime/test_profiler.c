#include "base/json.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "runtime/profiler.h"
#include "support.h"

static rk_json_document parse(rk_profiler *profiler, rk_profile_format format) {
    rk_text text = {0};
    rk_profiler_write(profiler, format, &text);
    rk_json_document document;
    assert_true(rk_json_parse(&document, "profile", text.items, text.count, NULL));
    rk_array_free(&text);
    return document;
}

static void percentiles_cover_the_recent_frames_in_which_a_marker_ran(void **state) {
    test_space *space = *state;
    rk_profiler *profiler = rk_profiler_create(&(rk_profiler_desc){.enabled = true, .frames = 100});
    const rk_marker step = rk_profiler_marker(profiler, "step \"1\"");
    const rk_marker rare = rk_profiler_marker(profiler, "rare");
    assert_int_equal(rk_profiler_marker(profiler, "rare").id, rare.id);
    for (uint64_t frame = 150; frame > 0; frame--) {
        rk_profiler_record(profiler, step, 5, 5 + 600 * frame);
        rk_profiler_add(profiler, step, 400 * frame);
        if (frame % 50 == 0) {
            rk_profiler_add(profiler, rare, frame);
        }
        rk_profiler_end_frame(profiler);
    }
    const rk_marker_times times = rk_profiler_times(profiler, step);
    assert_true(times.p50_ns == 50000 && times.p95_ns == 95000 && times.p99_ns == 99000 && times.max_ns == 100000);
    assert_true(rk_profiler_times(profiler, rare).frames == 2 && rk_profiler_times(profiler, rare).max_ns == 100);

    assert_true(rk_profiler_save(profiler, RK_PROFILE_TEXT, test_path(space, "times.txt"), NULL));
    assert_contains(test_read(space, "times.txt"), "50.0       95.0       99.0      100.0     100  step \"1\"\n");
    rk_json_document report = parse(profiler, RK_PROFILE_JSON);
    const json_t *first = json_array_get(json_object_get(report.root, "markers"), 0);
    assert_string_equal(json_string_value(json_object_get(first, "name")), "step \"1\"");
    assert_int_equal(json_integer_value(json_object_get(first, "p95_ns")), 95000);
    rk_json_free(&report);
    rk_profiler_destroy(profiler);
}

static void only_what_runs_while_it_is_on_is_recorded(void **state) {
    (void)state;
    rk_profiler *profiler = rk_profiler_create(&(rk_profiler_desc){0});
    const rk_marker nap = rk_profiler_marker(profiler, "nap");
    for (int frame = 0; frame < 3; frame++) {
        rk_profiler_set_enabled(profiler, frame == 1);
        const rk_marker_span span = rk_profiler_begin(profiler, nap);
        rk_sleep_ns(100000);
        rk_profiler_end(profiler, span);
        rk_profiler_end_frame(profiler);
    }
    assert_true(rk_profiler_times(profiler, nap).frames == 1 && rk_profiler_times(profiler, nap).max_ns >= 100000);
    rk_profiler_end(NULL, rk_profiler_begin(NULL, nap));
    rk_profiler_destroy(profiler);
}

static void names_beyond_the_limit_get_the_zero_marker(void **state) {
    test_space *space = *state;
    rk_profiler *profiler = rk_profiler_create(&(rk_profiler_desc){.enabled = true});
    for (uint32_t i = 1; i <= RK_MAX_MARKERS + 1; i++) {
        const rk_marker marker = rk_profiler_marker(profiler, rk_arena_format(&space->arena, "%u", i));
        assert_int_equal(marker.id, i <= RK_MAX_MARKERS ? i : 0);
        rk_profiler_add(profiler, marker, 1);
    }
    rk_profiler_destroy(profiler);
}

enum { SPANS = 5000, KEPT_SPANS = 64 };

static void record_spans(void *profiler) {
    rk_profiler_name_thread(profiler, "worker");
    const rk_marker marker = rk_profiler_marker(profiler, "span");
    for (int i = 0; i < SPANS; i++) {
        const uint64_t now = rk_clock_ns();
        rk_profiler_record(profiler, marker, now, now + 1500);
    }
}

static size_t count_events(const json_t *trace, const char *phase) {
    const json_t *events = json_object_get(trace, "traceEvents");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *its_phase = json_string_value(json_object_get(event, "ph"));
        count += strcmp(its_phase, phase) == 0;
        assert_true(*its_phase != 'X' || json_real_value(json_object_get(event, "dur")) == 1.5);
    }
    return count;
}

static void threads_lose_no_time_and_a_trace_keeps_the_newest_spans(void **state) {
    (void)state;
    rk_profiler *profiler = rk_profiler_create(&(rk_profiler_desc){.enabled = true, .spans = KEPT_SPANS});
    rk_thread *other = rk_thread_start("other", record_spans, profiler);
    rk_json_document trace = parse(profiler, RK_PROFILE_TRACE);
    assert_true(count_events(trace.root, "X") <= KEPT_SPANS);
    rk_json_free(&trace);
    record_spans(profiler);
    rk_thread_join(other);
    record_spans(profiler);
    rk_profiler_add(profiler, rk_profiler_marker(profiler, "sum"), 9);
    rk_profiler_end_frame(profiler);
    assert_int_equal(rk_profiler_times(profiler, rk_profiler_marker(profiler, "span")).max_ns, 3 * SPANS * 1500);

    trace = parse(profiler, RK_PROFILE_TRACE);
    assert_int_equal(count_events(trace.root, "X"), KEPT_SPANS - 1);
    assert_int_equal(count_events(trace.root, "C"), 1);
    assert_contains(trace.source.items, "\"tid\":2,\"name\":\"thread_name\",\"args\":{\"name\":\"worker\"}");
    rk_json_free(&trace);
    rk_profiler_destroy(profiler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(percentiles_cover_the_recent_frames_in_which_a_marker_ran),
        cmocka_unit_test(only_what_runs_while_it_is_on_is_recorded),
        TEST_IN_SPACE(names_beyond_the_limit_get_the_zero_marker),
        cmocka_unit_test(threads_lose_no_time_and_a_trace_keeps_the_newest_spans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
