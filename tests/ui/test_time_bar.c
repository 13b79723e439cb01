#include "booth.h"

#include "base/os/path.h"
#include <retick/sim.h>

static void run(booth *self, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        booth_frame(self);
    }
}

/// An order that a frame gives counts from the next.
static uint64_t position(booth *self) {
    booth_frame(self);
    return rk_game_timeline(self->game).position;
}

static uint64_t open_after_a_while(booth *self) {
    booth_start(self, NULL);
    booth_resize(self, 800, 600);
    run(self, 300);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
    TAP(self, RK_KEY_F5);
    assert_true(rk_game_is_paused(self->game));
    return position(self);
}

static void keys_step_either_way_and_past_the_end(void **state) {
    booth *self = *state;
    const uint64_t end = open_after_a_while(self);

    TAP(self, RK_KEY_COMMA);
    assert_int_equal(position(self), end - 1);
    TAP(self, RK_KEY_HOME);
    assert_int_equal(position(self), 0);
    TAP(self, RK_KEY_PERIOD);
    assert_int_equal(position(self), 1);
    TAP(self, RK_KEY_END);
    assert_int_equal(position(self), end);
    TAP(self, RK_KEY_PERIOD);
    assert_int_equal(position(self), end + 1);

    rk_game_send_key(self->game, RK_KEY_COMMA, true, self->now);
    run(self, 250);
    assert_true(position(self) < end - 20);
}

static void closing_it_plays_the_tape_until_the_player_takes_control(void **state) {
    booth *self = *state;
    open_after_a_while(self);
    TAP(self, RK_KEY_HOME);
    TAP(self, RK_KEY_F5);
    run(self, 10);
    booth_find(self, "Playing back");

    TAP(self, RK_KEY_F7);

    assert_in_range(position(self), 10, 20);
    assert_true(rk_game_timeline(self->game).end <= 20 && !rk_game_timeline(self->game).is_playing_back);
    booth_frame(self);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
}

static void a_loop_s_ends_are_moved_by_the_brackets(void **state) {
    booth *self = *state;
    open_after_a_while(self);
    TAP(self, RK_KEY_F8);
    run(self, 50);
    TAP(self, RK_KEY_LEFT_BRACKET);
    run(self, 30);
    TAP(self, RK_KEY_RIGHT_BRACKET);
    run(self, 200);

    const rk_timeline line = rk_game_timeline(self->game);
    assert_in_range(line.loop_first, 48, 54);
    assert_in_range(line.loop_end - line.loop_first, 28, 34);
    assert_in_range(line.position, line.loop_first, line.loop_end);
}

static void a_button_writes_the_tape(void **state) {
    booth *self = *state;
    const char *name = rk_arena_format(&self->space->arena, ".retick/tape-%d.replay", (int)open_after_a_while(self));
    booth_click(self, "Write replay");
    assert_int_equal(rk_path_kind_of(test_path(self->space, name)), RK_PATH_FILE);
}

static void never_pause(booth *self, const rk_frame *frame) {
    (void)self;
    rk_game_set_paused(frame->game, false);
}

static void the_game_s_own_code_does_not_end_its_pause(void **state) {
    booth *self = *state;
    self->show = never_pause;
    const uint64_t end = open_after_a_while(self);
    run(self, 5);
    assert_int_equal(position(self), end);
    assert_true(rk_game_is_held(self->game));
    TAP(self, RK_KEY_F6);
    assert_true(position(self) > end);
    assert_false(rk_game_is_held(self->game));
}

static void a_game_can_do_without_it(void **state) {
    booth *self = *state;
    booth_start(self, RK_STRINGS("debug.time_key="));
    TAP(self, RK_KEY_F5);
    assert_false(rk_game_is_paused(self->game));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_BOOTH(keys_step_either_way_and_past_the_end),
        TEST_IN_BOOTH(closing_it_plays_the_tape_until_the_player_takes_control),
        TEST_IN_BOOTH(a_loop_s_ends_are_moved_by_the_brackets),
        TEST_IN_BOOTH(a_button_writes_the_tape),
        TEST_IN_BOOTH(the_game_s_own_code_does_not_end_its_pause),
        TEST_IN_BOOTH(a_game_can_do_without_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
