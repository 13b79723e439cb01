// From a host's calls to the actions that ticks see, and the events that frames hear.
#include "desk.h"

static void tilt(desk *d, uint32_t gamepad, rk_gamepad_axis axis, float value) {
    rk_game_send_gamepad_axis(d->game, gamepad, axis, value, d->now);
}

static void clicks_notches_and_flicks_shorter_than_a_tick_are_kept(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_mouse_button(d->game, RK_MOUSE_LEFT, true, d->now);
    rk_game_send_mouse_button(d->game, RK_MOUSE_LEFT, false, d->now);
    desk_expect(d, 0, FIRE, "100");
    rk_game_send_mouse_scroll(d->game, (rk_vec2){0, -2.5f}, d->now);
    desk_expect(d, 0, ZOOM, "10100");
    rk_game_send_mouse_scroll(d->game, (rk_vec2){0, -0.5f}, d->now);
    desk_expect(d, 0, ZOOM, "10");
    rk_game_send_gamepad(d->game, 0, true, d->now);
    tilt(d, 0, RK_PAD_AXIS_RIGHT_TRIGGER, 1);
    tilt(d, 0, RK_PAD_AXIS_RIGHT_TRIGGER, 0);
    desk_expect(d, 0, FIRE, "100");
}

static void a_stick_has_a_round_dead_zone_and_does_not_chatter(void **state) {
    desk *d = *state;
    desk_start(d, RK_STRINGS("input.stick_dead_zone=0.27"));
    rk_game_send_gamepad(d->game, 0, true, d->now);
    tilt(d, 0, RK_PAD_AXIS_LEFT_X, 0.26f);
    desk_expect(d, 0, MOVE, "0");
    tilt(d, 0, RK_PAD_AXIS_LEFT_X, 0.69f);
    desk_tick(d);
    assert_int_equal(desk_level(d, 0, MOVE), 60);
    tilt(d, 0, RK_PAD_AXIS_LEFT_X, 0.585f);
    desk_tick(d);
    assert_int_equal(desk_level(d, 0, MOVE), 45);
    assert_notes(d, "+pad0:0 +PadLeftStickRight:0 ");
    tilt(d, 0, RK_PAD_AXIS_LEFT_X, -0.2f);
    tilt(d, 0, RK_PAD_AXIS_LEFT_Y, 0.98f);
    desk_tick(d);
    assert_true(desk_level(d, 0, MOVE) == -20);
    assert_float_equal(rk_game_gamepad_axis(d->game, 0, RK_PAD_AXIS_LEFT_Y), 0.98f, 0.001f);
}

static void gamepads_can_change_hands_and_a_lone_player_has_them_all(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_gamepad(d->game, 1, true, d->now);
    rk_game_send_gamepad_button(d->game, 1, RK_PAD_SOUTH, true, d->now);
    desk_expect(d, 1, FIRE, "1");
    assert_int_equal(desk_level(d, 0, FIRE), 0);
    rk_game_assign_gamepad(d->game, 1, 0);
    desk_expect(d, 0, FIRE, "1");
    assert_int_equal(desk_level(d, 1, FIRE), 0);
    assert_false(rk_game_has_gamepad(d->game, 1));

    desk_start(d, RK_STRINGS("players.local=1"));
    rk_game_send_gamepad(d->game, 3, true, d->now);
    rk_game_send_gamepad_button(d->game, 3, RK_PAD_SOUTH, true, d->now);
    desk_expect(d, 0, FIRE, "1");
}

static void losing_the_focus_releases_every_device(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_gamepad(d->game, 1, true, d->now);
    rk_game_send_gamepad_button(d->game, 1, RK_PAD_SOUTH, true, d->now);
    tilt(d, 1, RK_PAD_AXIS_LEFT_X, 1);
    rk_game_send_mouse_button(d->game, RK_MOUSE_LEFT, true, d->now);
    desk_tick(d);
    assert_int_equal(desk_level(d, 0, FIRE) + desk_level(d, 1, FIRE) + desk_level(d, 1, MOVE), 102);
    assert_true(rk_game_mouse_is_down(d->game, RK_MOUSE_LEFT));
    desk_take_notes(d);
    rk_game_send_focus_lost(d->game, d->now);
    desk_tick(d);
    assert_int_equal(desk_level(d, 0, FIRE) + desk_level(d, 1, FIRE) + desk_level(d, 1, MOVE), 0);
    assert_false(rk_game_mouse_is_down(d->game, RK_MOUSE_LEFT));
    assert_notes(d, "-PadSouth:1 -PadLeftStickRight:1 ");
}

static void a_menu_takes_one_players_input_and_keeps_the_press_that_closes_it(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_key(d->game, RK_KEY_D, true, d->now);
    rk_game_send_key(d->game, RK_KEY_ENTER, true, d->now);
    rk_game_take_input(d->game, 0);
    rk_game_take_input(d->game, 0);
    desk_expect(d, 0, MOVE, "0");
    assert_int_equal(desk_level(d, 1, FIRE), 1);
    rk_game_return_input(d->game, 0);
    desk_expect(d, 0, MOVE, "00");

    // A frame hears of this press two ticks before any tick does.
    rk_game_send_key(d->game, RK_KEY_SPACE, true, d->now + 25000000);
    desk_tick(d);
    rk_game_return_input(d->game, 0);
    desk_expect(d, 0, FIRE, "0000");
    assert_int_equal(desk_level(d, 0, MOVE), 100);
    rk_game_send_key(d->game, RK_KEY_SPACE, false, d->now);
    rk_game_send_key(d->game, RK_KEY_SPACE, true, d->now);
    desk_expect(d, 0, FIRE, "01");
}

static void text_comes_in_whole_characters_and_held_keys_repeat(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_text(d->game, "a\n\xc3\xa9\xe2\x82\xf0\x9f\x90\x9d\x80", d->now);
    rk_game_send_key(d->game, RK_KEY_BACKSPACE, true, d->now);
    desk_tap(d, RK_KEY_BACKSPACE);
    desk_tick(d);
    assert_notes(d, "'a' '\xc3\xa9' '\xf0\x9f\x90\x9d' +Backspace *Backspace -Backspace ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(clicks_notches_and_flicks_shorter_than_a_tick_are_kept),
        TEST_AT_DESK(a_stick_has_a_round_dead_zone_and_does_not_chatter),
        TEST_AT_DESK(gamepads_can_change_hands_and_a_lone_player_has_them_all),
        TEST_AT_DESK(losing_the_focus_releases_every_device),
        TEST_AT_DESK(a_menu_takes_one_players_input_and_keeps_the_press_that_closes_it),
        TEST_AT_DESK(text_comes_in_whole_characters_and_held_keys_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
