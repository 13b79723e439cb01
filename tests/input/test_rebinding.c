#include "desk.h"

static const rk_binding_slot fire = {"fire"};
static const rk_binding_slot left = {"move", .is_negative = true};

static const char *controls_of(desk *d, rk_binding_slot slot) {
    const char *all = "";
    for (uint32_t i = 0; rk_game_binding(d->game, slot, i) != NULL; i++) {
        all = rk_arena_format(&d->space->arena, "%s%s ", all, rk_game_binding(d->game, slot, i));
    }
    return all;
}

static void a_captured_key_reaches_nothing_else_and_lasts_into_the_next_run(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    assert_true(rk_game_capture_binding(d->game, fire));
    desk_tap(d, RK_KEY_J);
    desk_expect(d, 0, FIRE, "000");
    assert_notes(d, "fire=J ");
    assert_string_equal(controls_of(d, fire), "J PadSouth PadRightTrigger ");

    desk_start(d, NULL);
    desk_tap(d, RK_KEY_SPACE);
    desk_expect(d, 0, FIRE, "00");
    desk_tap(d, RK_KEY_J);
    desk_expect(d, 0, FIRE, "10");
    rk_game_reset_bindings(d->game);
    desk_start(d, NULL);
    assert_string_equal(controls_of(d, fire), "Space MouseLeft PadSouth PadRightTrigger ");
    assert_string_equal(rk_text_string(&d->problems.lines), "");
}

static void a_capture_takes_only_its_players_gamepad_and_escape_cancels(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    rk_game_send_gamepad(d->game, 0, true, d->now);
    rk_game_send_gamepad(d->game, 1, true, d->now);
    rk_game_capture_binding(d->game, left);
    rk_game_send_gamepad_button(d->game, 1, RK_PAD_WEST, true, d->now);
    rk_game_send_gamepad_axis(d->game, 0, RK_PAD_AXIS_RIGHT_Y, -1, d->now);
    desk_tick(d);
    rk_game_capture_binding(d->game, left);
    desk_tap(d, RK_KEY_ESCAPE);
    desk_tick(d);
    assert_notes(d, "+pad0:0 +pad1:1 +PadWest:1 move=PadRightStickUp move=cancelled ");
    assert_string_equal(controls_of(d, left), "A PadRightStickUp ");
    desk_tick(d);
    assert_true(desk_level(d, 0, MOVE) == -100);
}

static void mistakes_change_nothing(void **state) {
    desk *d = *state;
    desk_start(d, NULL);
    assert_false(rk_game_bind(d->game, left, RK_STRINGS("Q", "PadSuth")));
    assert_false(rk_game_bind(d->game, (rk_binding_slot){"aim"}, RK_STRINGS("Q")));
    assert_false(rk_game_capture_binding(d->game, (rk_binding_slot){"fire", .is_negative = true}));
    assert_contains(d->problems.lines.items, "did you mean 'PadSouth'");
    assert_contains(d->problems.lines.items, "RK1740: player 0 has no axis called 'fire'");
    assert_string_equal(controls_of(d, left), "A PadLeftStickLeft ");
}

static void a_faulty_file_is_a_warning_and_nothing_in_it_is_lost(void **state) {
    desk *d = *state;
    test_write_quoted(
        d->space, SAVED_BINDINGS,
        "{'players': {'0': {'gone': {'keys': 'G'}, 'fire': {'keys': 'Spac'}, 'move': {'negative': []}}}}");
    desk_start(d, NULL);
    assert_contains(d->problems.lines.items, "bindings.json:1:60: warning");
    assert_contains(controls_of(d, fire), "Space");
    assert_string_equal(controls_of(d, left), "");
    assert_true(rk_game_bind(d->game, left, RK_STRINGS("q")));
    assert_contains(test_read(d->space, SAVED_BINDINGS), "\"gone\"");

    test_write(d->space, SAVED_BINDINGS, "{\"players\": {");
    desk_start(d, NULL);
    assert_true(rk_game_bind(d->game, left, RK_STRINGS("q")));
    assert_string_equal(test_read(d->space, SAVED_BINDINGS ".old"), "{\"players\": {");
    assert_int_equal(d->problems.report.error_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_captured_key_reaches_nothing_else_and_lasts_into_the_next_run),
        TEST_AT_DESK(a_capture_takes_only_its_players_gamepad_and_escape_cancels),
        TEST_AT_DESK(mistakes_change_nothing),
        TEST_AT_DESK(a_faulty_file_is_a_warning_and_nothing_in_it_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
