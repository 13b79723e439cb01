#include "input/bindings.h"
#include "input/keyboard.h"
#include "support.h"

enum { JUMP, MOVE };

/// Space jumps. A and Left move one way and D the other.
static int sample(rk_keyboard *keyboard, size_t action) {
    static const rk_action_desc actions[] = {[JUMP] = {"jump", 0}, [MOVE] = {"move", 100}};
    rk_binding bindings[2] = {0};
    rk_key_set_add(&bindings[JUMP].positive, RK_KEY_SPACE);
    rk_key_set_add(&bindings[MOVE].negative, RK_KEY_A);
    rk_key_set_add(&bindings[MOVE].negative, RK_KEY_LEFT);
    rk_key_set_add(&bindings[MOVE].positive, RK_KEY_D);
    int16_t values[2];
    rk_bindings_read(&(rk_controls){.down = rk_keyboard_sample(keyboard)}, actions, bindings, 2, values);
    return values[action];
}

static void check_jumps(rk_keyboard *keyboard, const char *expected) {
    for (; *expected; expected++) {
        assert_int_equal(sample(keyboard, JUMP), *expected - '0');
    }
}

static void tap(rk_keyboard *keyboard, int times) {
    for (int i = 0; i < times; i++) {
        rk_keyboard_press(keyboard, RK_KEY_SPACE);
        rk_keyboard_release(keyboard, RK_KEY_SPACE);
    }
}

static void taps_and_gaps_shorter_than_a_tick_are_not_lost(void **state) {
    (void)state;
    rk_keyboard keyboard = {0};
    tap(&keyboard, 1);
    check_jumps(&keyboard, "100");
    rk_keyboard_press(&keyboard, RK_KEY_SPACE);
    rk_keyboard_press(&keyboard, RK_KEY_SPACE);
    check_jumps(&keyboard, "111");
    rk_keyboard_release(&keyboard, RK_KEY_SPACE);
    rk_keyboard_press(&keyboard, RK_KEY_SPACE);
    check_jumps(&keyboard, "011");
}

static void taps_do_not_pile_up_while_nothing_ticks(void **state) {
    (void)state;
    rk_keyboard keyboard = {0};
    tap(&keyboard, 500);
    check_jumps(&keyboard, "1010000");
    tap(&keyboard, 1);
    rk_keyboard_drop_taps(&keyboard);
    check_jumps(&keyboard, "00");
}

static void an_axis_follows_its_keys_and_rests_when_they_oppose(void **state) {
    (void)state;
    rk_keyboard keyboard = {0};
    rk_keyboard_press(&keyboard, RK_KEY_A);
    rk_keyboard_press(&keyboard, RK_KEY_LEFT);
    assert_true(sample(&keyboard, MOVE) == -100);
    rk_keyboard_release(&keyboard, RK_KEY_A);
    rk_keyboard_press(&keyboard, RK_KEY_D);
    assert_int_equal(sample(&keyboard, MOVE), 0);
    rk_keyboard_release(&keyboard, RK_KEY_LEFT);
    assert_int_equal(sample(&keyboard, MOVE), 100);
    rk_keyboard_release_all(&keyboard);
    assert_int_equal(sample(&keyboard, MOVE), 0);
}

static void every_key_is_found_by_its_name_and_is_in_the_manual(void **state) {
    const char *manual = test_read(*state, TEST_SOURCE_DIR "/docs/input.md");
    for (rk_control key = RK_KEY_NONE + 1; key < RK_CONTROL_COUNT; key++) {
        rk_key_set keys = {0};
        rk_keyboard keyboard = {0};
        assert_true(rk_key_set_add_named(&keys, rk_key_name(key)));
        rk_keyboard_press(&keyboard, key - 1);
        assert_false(rk_keyboard_holds(&keyboard, keys));
        rk_keyboard_press(&keyboard, key);
        assert_true(rk_keyboard_holds(&keyboard, keys));
        // The manual gives letters and numbered keys as ranges.
        if (rk_key_name(key)[1] && !strpbrk(rk_key_name(key), "0123456789")) {
            assert_contains(manual, rk_key_name(key));
        }
    }
}

static void shift_means_either_shift_in_any_case(void **state) {
    (void)state;
    rk_key_set keys = {0};
    assert_true(rk_key_set_add_named(&keys, "shift"));
    assert_true(rk_key_set_has(keys, RK_KEY_LEFT_SHIFT) && rk_key_set_has(keys, RK_KEY_RIGHT_SHIFT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_and_gaps_shorter_than_a_tick_are_not_lost),
        cmocka_unit_test(taps_do_not_pile_up_while_nothing_ticks),
        cmocka_unit_test(an_axis_follows_its_keys_and_rests_when_they_oppose),
        TEST_IN_SPACE(every_key_is_found_by_its_name_and_is_in_the_manual),
        cmocka_unit_test(shift_means_either_shift_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
