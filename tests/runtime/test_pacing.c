#include "base/hash.h"
#include "runtime/pacing.h"
#include "support.h"

#define MS UINT64_C(1000000)
#define SECOND (1000 * MS)

/// A display and a game loop on simulated time.
typedef struct rig {
    rk_pacing pacing;
    uint64_t now, next_refresh;
    uint64_t last_report, last_frame, shortest_gap, longest_gap;
    uint64_t frames_on_reports;
} rig;

static rig rig_of(uint32_t hertz, bool vsync, uint32_t max_fps) {
    return (rig){{.vsync = vsync, .max_fps = max_fps, .refresh_ns = SECOND / hertz}, 7 * SECOND, 7 * SECOND};
}

/// Returns how many frames ran. Each takes 1 ms, reports come up to 1 ms late, and sleeps 0.1 ms.
static uint32_t run(rig *test, uint64_t duration, bool reports) {
    const uint64_t end = test->now + duration;
    uint32_t frames = 0;
    test->shortest_gap = UINT64_MAX;
    test->longest_gap = 0;
    test->frames_on_reports = 0;
    while (test->now < end) {
        const uint64_t due = rk_pacing_due(&test->pacing);
        const uint64_t wake = due <= test->now ? test->now : due + MS / 10;
        const uint64_t report = test->next_refresh + rk_hash_combine(1, test->next_refresh) % MS;
        if (report <= wake) {
            test->now = report > test->now ? report : test->now;
            test->next_refresh += test->pacing.refresh_ns;
            if (reports) {
                rk_pacing_report_refresh(&test->pacing, test->now);
                test->last_report = test->now;
            }
            continue;
        }
        const uint64_t gap = test->last_frame > 0 ? wake - test->last_frame : test->pacing.refresh_ns;
        test->shortest_gap = gap < test->shortest_gap ? gap : test->shortest_gap;
        test->longest_gap = gap > test->longest_gap ? gap : test->longest_gap;
        test->frames_on_reports += wake == test->last_report;
        rk_pacing_frame_ran(&test->pacing, wake);
        test->last_frame = wake;
        test->now = wake + MS;
        frames++;
    }
    return frames;
}

static void with_vsync_frames_run_on_the_refreshes_that_the_cap_allows(void **state) {
    (void)state;
    static const uint32_t cases[][3] = {{60, 0, 60},  {144, 0, 144}, {60, 60, 60},  {60, 61, 60}, {60, 30, 30},
                                        {60, 45, 45}, {144, 60, 60}, {60, 240, 60}, {60, 1, 1}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rig test = rig_of(cases[i][0], true, cases[i][1]);
        run(&test, SECOND, true);
        const uint32_t frames = run(&test, 10 * SECOND, true);
        assert_in_range(frames, 10 * cases[i][2] - 1, 10 * cases[i][2] + 1);
        assert_int_equal(test.frames_on_reports, frames);
        if (cases[i][0] % cases[i][2] == 0) {
            assert_true(test.longest_gap - test.shortest_gap <= 2 * MS);
        }
    }
}

static void without_reports_the_clock_takes_over_and_then_slows_down(void **state) {
    (void)state;
    for (uint32_t cap = 0; cap <= 30; cap += 30) {
        const uint32_t rate = cap > 0 ? cap : 60;
        rig test = rig_of(60, true, cap);
        run(&test, SECOND, true);
        assert_in_range(run(&test, SECOND * 9 / 10, false), rate * 9 / 10 - 1, rate * 9 / 10 + 1);
        assert_true(test.longest_gap < SECOND / rate + 10 * MS);
        run(&test, SECOND / 5, false);
        assert_in_range(run(&test, 5 * SECOND, false), 99, 101);
        assert_in_range(run(&test, SECOND, true), rate - 2, rate + 1);
        assert_true(test.shortest_gap >= 8 * MS);
    }
}

static void a_late_report_does_not_double_the_frame_that_stood_in_for_it(void **state) {
    (void)state;
    rk_pacing pacing = {.vsync = true, .refresh_ns = 10 * MS};
    rk_pacing_frame_ran(&pacing, 0);
    assert_int_equal(rk_pacing_due(&pacing), 15 * MS);
    rk_pacing_frame_ran(&pacing, 15 * MS);
    rk_pacing_report_refresh(&pacing, 16 * MS);
    assert_true(rk_pacing_due(&pacing) > 20 * MS);
    rk_pacing_report_refresh(&pacing, 20 * MS);
    assert_int_equal(rk_pacing_due(&pacing), 20 * MS);
}

static void a_hidden_window_runs_20_frames_a_second(void **state) {
    (void)state;
    for (int vsync = 0; vsync <= 1; vsync++) {
        rig test = rig_of(60, vsync, 0);
        test.pacing.is_hidden = true;
        assert_in_range(run(&test, 5 * SECOND, true), 99, 101);
        test.pacing.is_hidden = false;
        assert_true(run(&test, SECOND, true) >= 59);
    }
}

static void without_vsync_only_the_cap_counts_and_a_stall_causes_no_burst(void **state) {
    (void)state;
    rig test = rig_of(60, false, 0);
    assert_int_equal(run(&test, SECOND, true), 1000);
    test.pacing.max_fps = 250;
    assert_in_range(run(&test, 4 * SECOND, false), 999, 1001);
    test.now += SECOND;
    assert_in_range(run(&test, SECOND, false), 249, 251);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_vsync_frames_run_on_the_refreshes_that_the_cap_allows),
        cmocka_unit_test(without_reports_the_clock_takes_over_and_then_slows_down),
        cmocka_unit_test(a_late_report_does_not_double_the_frame_that_stood_in_for_it),
        cmocka_unit_test(a_hidden_window_runs_20_frames_a_second),
        cmocka_unit_test(without_vsync_only_the_cap_counts_and_a_stall_causes_no_burst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
