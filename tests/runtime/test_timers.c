#include "runtime/timers.h"
#include "support.h"
#include <math.h>

static void count_call(void *count) {
    ++*(int *)count;
}

static void advance(rk_timers *timers, int frames, float dt) {
    for (int i = 0; i < frames; i++) {
        rk_timers_advance(timers, dt, dt);
    }
}

static void a_delay_runs_once_and_a_repeat_does_not_drift(void **state) {
    (void)state;
    rk_timers *timers = rk_timers_create();
    int delays = 0;
    int repeats = 0;
    const rk_timer delay = rk_timers_start(timers, &(rk_timer_desc){0.1f, .run = count_call, .user = &delays});
    rk_timers_start(timers, &(rk_timer_desc){0.04f, .repeats = true, .run = count_call, .user = &repeats});
    advance(timers, 9, 0.01f);
    assert_true(delays == 0 && rk_timers_is_running(timers, delay));
    advance(timers, 1, 0.01f);
    assert_true(delays == 1 && !rk_timers_is_running(timers, delay));
    rk_timers_cancel(timers, delay);
    advance(timers, 595, 1.0f / 60);
    assert_true(delays == 1 && repeats == 250);
    advance(timers, 1, 100);
    advance(timers, 3, 0);
    assert_int_equal(repeats, 251);
    rk_timers_destroy(timers);
}

static void a_pause_stops_only_scaled_time(void **state) {
    (void)state;
    rk_timers *timers = rk_timers_create();
    int counts[3] = {0};
    rk_timers_begin_frame(timers);
    rk_timers_start(timers, &(rk_timer_desc){1, .run = count_call, .user = &counts[0]});
    rk_timers_start(timers, &(rk_timer_desc){1, .unscaled = true, .run = count_call, .user = &counts[1]});
    rk_timers_next_frame(timers, count_call, &counts[2], NULL);
    rk_timers_advance(timers, 5, 5);
    assert_int_equal(counts[0] + counts[1] + counts[2], 0);
    rk_timers_begin_frame(timers);
    rk_timers_advance(timers, 0, 1);
    assert_true(counts[0] == 0 && counts[1] == 1 && counts[2] == 1);
    rk_timers_destroy(timers);
}

typedef struct meddler {
    rk_timers *timers;
    int calls;
} meddler;

static void meddle(void *user, float value) {
    (void)value;
    meddler *self = user;
    rk_timers_drop_owner(self->timers, self);
    for (int i = 0; i < 100; i++) {
        rk_timers_next_frame(self->timers, count_call, &self->calls, NULL);
    }
}

static void must_not_run(void *user) {
    (void)user;
    fail();
}

static void a_callback_may_cancel_and_start_timers(void **state) {
    (void)state;
    meddler self = {rk_timers_create()};
    rk_timers_tween_float(self.timers, 0, 1, NULL, meddle,
                          &(rk_tween_desc){.done = must_not_run, .user = &self, .owner = &self});
    rk_timers_next_frame(self.timers, must_not_run, NULL, &self);
    advance(self.timers, 1, 1);
    assert_int_equal(self.calls, 0);
    advance(self.timers, 2, 1);
    assert_int_equal(self.calls, 100);
    rk_timers_destroy(self.timers);
}

static void a_tween_waits_then_goes_there_and_back(void **state) {
    (void)state;
    rk_timers *timers = rk_timers_create();
    float value = -1;
    int endings = 0;
    rk_timers_tween_float(timers, 10, 20, &value, NULL,
                          &(rk_tween_desc){.seconds = 2,
                                           .delay = 2,
                                           .easing = RK_EASE_QUAD_IN,
                                           .loops = 3,
                                           .ping_pong = true,
                                           .done = count_call,
                                           .user = &endings});
    const float expected[] = {-1, 10, 12.5f, 20, 12.5f, 10, 12.5f, 20, 20};
    for (size_t i = 0; i < RK_COUNT(expected); i++) {
        advance(timers, 1, 1);
        assert_float_equal(value, expected[i], 0);
        assert_int_equal(endings, i >= 7);
    }
    rk_timers_destroy(timers);
}

static void vectors_end_exactly_and_colours_do_not_wrap(void **state) {
    (void)state;
    rk_timers *timers = rk_timers_create();
    rk_vec2 at = {0};
    rk_color color = {0};
    rk_timers_tween_vec2(timers, (rk_vec2){1e9f, 0}, (rk_vec2){0.1f, 4}, &at, NULL, &(rk_tween_desc){1});
    const rk_timer glow =
        rk_timers_tween_color(timers, (rk_color){0, 255, 0, 7}, (rk_color){255, 0, 100, 7}, &color, NULL,
                              &(rk_tween_desc){1, .easing = RK_EASE_BACK_OUT, .loops = RK_LOOP_FOREVER});
    advance(timers, 1, 0.5f);
    assert_true(at.y == 2 && color.r == 255 && color.g == 0 && color.b == 109 && color.a == 7);
    advance(timers, 1, 99);
    assert_true(at.x == 0.1f && rk_timers_is_running(timers, glow));
    rk_timers_destroy(timers);
}

static void every_easing_runs_from_0_to_1_without_a_jump(void **state) {
    (void)state;
    for (rk_easing easing = RK_EASE_LINEAR; easing <= RK_EASE_BOUNCE_IN_OUT; easing++) {
        assert_true(rk_ease(easing, 0) == 0 && rk_ease(easing, 1) == 1 && rk_ease(easing, NAN) == 0);
        for (int i = 0; i < 10000; i++) {
            assert_float_equal(rk_ease(easing, (float)i / 10000), rk_ease(easing, (float)(i + 1) / 10000), 0.02);
        }
    }
    const float halfway_in[] = {0.25f,    0.125f,   0.0625f,  0.03125f,   0.29289f,
                                0.03125f, 0.13397f, -0.0877f, -0.015625f, 0.234375f};
    for (unsigned family = 0; family < RK_COUNT(halfway_in); family++) {
        const rk_easing in = RK_EASE_QUAD_IN + 3 * family;
        assert_float_equal(rk_ease(in, 0.5f), halfway_in[family], 1e-5);
        assert_float_equal(rk_ease(in + 1, 0.5f), (1 - halfway_in[family]), 1e-5);
        assert_float_equal(rk_ease(in + 2, 0.25f), (halfway_in[family] / 2), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delay_runs_once_and_a_repeat_does_not_drift),
        cmocka_unit_test(a_pause_stops_only_scaled_time),
        cmocka_unit_test(a_callback_may_cancel_and_start_timers),
        cmocka_unit_test(a_tween_waits_then_goes_there_and_back),
        cmocka_unit_test(vectors_end_exactly_and_colours_do_not_wrap),
        cmocka_unit_test(every_easing_runs_from_0_to_1_without_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
