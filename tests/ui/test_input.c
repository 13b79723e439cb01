#include "ui/booth.h"

#include <retick/sim.h>
#include <stdio.h>

#define assert_notes(self, expected) assert_string_equal(booth_take_notes(self), (expected))
#define NOTED_BUTTON(self, ui, name, ...) note_if((self), rk_ui_button_((ui), RK_UI_DESC_((name), __VA_ARGS__)), (name))

static struct form {
    float volume;
    bool is_on, has_second_menu, is_secret;
    char name[8];
} form;

static void note_if(booth *self, bool has_happened, const char *what) {
    if (has_happened) {
        rk_text_printf(&self->notes, "%s ", what);
    }
}

static rk_ui *ui_of(const rk_frame *frame) {
    return RK_SERVICE(frame->services, rk_ui, NULL);
}

static void start(booth *self, void (*show)(booth *self, const rk_frame *frame)) {
    form = (struct form){.volume = 5};
    self->show = show;
    booth_start(self, NULL);
    rk_game_send_gamepad(self->game, 0, true, self->now);
    rk_game_send_gamepad(self->game, 1, true, self->now);
    booth_frame(self);
}

static void show_grid(booth *self, const rk_frame *frame) {
    rk_ui *ui = ui_of(frame);
    rk_ui_menu(ui);
    rk_ui_grid(ui, .columns = 3);
    NOTED_BUTTON(self, ui, "a", );
    NOTED_BUTTON(self, ui, "b", .is_disabled = true, .key = RK_KEY_2);
    NOTED_BUTTON(self, ui, "c", .key = RK_KEY_3);
    NOTED_BUTTON(self, ui, "d", );
    NOTED_BUTTON(self, ui, "e", .is_default = true);
    NOTED_BUTTON(self, ui, form.is_on ? "g" : "f", );
    rk_ui_end(ui);
    note_if(self, rk_ui_wants_back(ui), "back");
    rk_ui_end(ui);
    if (form.has_second_menu) {
        rk_ui_menu(ui, .anchor = RK_ANCHOR_TOP);
        NOTED_BUTTON(self, ui, "over", );
        rk_ui_end(ui);
    }
}

static void keys_move_the_focus_by_direction_past_what_is_disabled(void **state) {
    booth *self = *state;
    start(self, show_grid);
    TAP(self, RK_KEY_ENTER);
    TAP(self, RK_KEY_LEFT, RK_KEY_SPACE);
    TAP(self, RK_KEY_W, RK_KEY_ENTER);
    TAP(self, RK_KEY_RIGHT, RK_KEY_ENTER);
    TAP(self, RK_KEY_RIGHT, RK_KEY_ENTER);
    TAP(self, RK_KEY_TAB, RK_KEY_TAB, RK_KEY_ENTER);
    TAP(self, RK_KEY_2, RK_KEY_3, RK_KEY_ESCAPE);
    booth_frame(self);
    assert_notes(self, "e d a c a d c back ");
}

static void a_menu_works_by_keys_with_no_picture(void **state) {
    booth *self = *state;
    self->has_no_picture = true;
    start(self, show_grid);
    TAP(self, RK_KEY_LEFT, RK_KEY_UP, RK_KEY_ENTER);
    assert_notes(self, "a ");
}

static void the_focus_stays_in_place_when_a_caption_changes(void **state) {
    booth *self = *state;
    start(self, show_grid);
    TAP(self, RK_KEY_RIGHT);
    form.is_on = true;
    booth_frame(self);
    TAP(self, RK_KEY_ENTER);
    assert_notes(self, "g ");
}

static void a_click_is_a_press_and_a_release_on_one_widget(void **state) {
    booth *self = *state;
    start(self, show_grid);
    booth_click(self, "c");
    booth_click(self, "b");
    booth_drag(self, rk_rect_center(booth_find(self, "a")), rk_rect_center(booth_find(self, "d")));
    assert_notes(self, "c ");
    rk_game_send_mouse_move(self->game, rk_rect_center(booth_find(self, "f")), self->now);
    TAP(self, RK_KEY_ENTER);
    assert_notes(self, "f ");
}

static void only_a_pointer_that_moves_takes_the_focus(void **state) {
    booth *self = *state;
    start(self, show_grid);
    const rk_vec2 resting = rk_rect_center(booth_find(self, "a"));
    rk_game_send_mouse_move(self->game, resting, self->now);
    TAP(self, RK_KEY_ENTER);
    rk_game_send_mouse_move(self->game, resting, self->now);
    TAP(self, RK_KEY_ENTER);
    rk_game_send_mouse_move(self->game, (rk_vec2){resting.x + 1, resting.y}, self->now);
    TAP(self, RK_KEY_ENTER);
    assert_notes(self, "e e a ");
}

static void a_menu_over_another_has_all_its_input_until_it_goes(void **state) {
    booth *self = *state;
    start(self, show_grid);
    TAP(self, RK_KEY_LEFT);
    form.has_second_menu = true;
    booth_frame(self);
    booth_click(self, "f");
    TAP(self, RK_KEY_3, RK_KEY_UP, RK_KEY_ENTER);
    form.has_second_menu = false;
    booth_frame(self);
    TAP(self, RK_KEY_ENTER);
    assert_notes(self, "over d ");
}

static void show_to_the_second_player(booth *self, const rk_frame *frame) {
    rk_ui *ui = ui_of(frame);
    form.is_on = form.is_on || rk_ui_wants_menu(ui, 1);
    if (form.is_on) {
        rk_ui_menu(ui, .player = 1);
        NOTED_BUTTON(self, ui, "stay", );
        form.is_on = !rk_ui_button(ui, "close");
        rk_ui_end(ui);
    }
}

static void a_menu_takes_only_its_own_players_input(void **state) {
    booth *self = *state;
    start(self, show_to_the_second_player);
    const rk_sim *sim = rk_game_sim(self->game);
    booth_push(self, 0, RK_PAD_START);
    assert_false(form.is_on);
    booth_push(self, 1, RK_PAD_START);
    booth_push(self, 0, RK_PAD_SOUTH);
    assert_int_equal(rk_sim_input(sim, 0, 0), 1);
    TAP(self, RK_KEY_ENTER);
    assert_notes(self, "");
    booth_push(self, 1, RK_PAD_SOUTH);
    assert_int_equal(rk_sim_input(sim, 1, 0), 0);
    assert_notes(self, "stay ");

    booth_push(self, 1, RK_PAD_DOWN);
    rk_game_send_gamepad_button(self->game, 1, RK_PAD_SOUTH, true, self->now);
    for (int i = 0; i < 4; i++) {
        booth_frame(self);
        assert_int_equal(rk_sim_input(sim, 1, 0), 0);
    }
    assert_false(form.is_on);
    rk_game_send_gamepad_button(self->game, 1, RK_PAD_SOUTH, false, self->now);
    booth_frame(self);
    booth_push(self, 1, RK_PAD_SOUTH);
    assert_int_equal(rk_sim_input(sim, 1, 0), 1);
}

static void show_form(booth *self, const rk_frame *frame) {
    rk_ui *ui = ui_of(frame);
    rk_ui_menu(ui);
    note_if(self, rk_ui_slider(ui, &form.volume, "Volume", .max = 10, .step = 1), "slid");
    note_if(self, rk_ui_toggle(ui, &form.is_on, "Rain"), "flipped");
    note_if(self, rk_ui_entry(ui, form.name, sizeof form.name, "Name", .is_secret = form.is_secret), "confirmed");
    rk_ui_end(ui);
}

static void sliders_and_toggles_follow_keys_gamepads_and_the_mouse(void **state) {
    booth *self = *state;
    start(self, show_form);
    TAP(self, RK_KEY_RIGHT, RK_KEY_RIGHT);
    booth_push(self, 0, RK_PAD_LEFT);
    assert_float_equal(form.volume, 6, 0);
    const rk_rect slider = booth_find(self, "Volume");
    booth_drag(self, (rk_vec2){slider.max.x - 30, rk_rect_center(slider).y}, (rk_vec2){-50, 0});
    assert_float_equal(form.volume, 0, 0);
    TAP(self, RK_KEY_LEFT);
    assert_notes(self, "slid slid slid ");

    rk_game_send_gamepad_axis(self->game, 0, RK_PAD_AXIS_LEFT_X, 1, self->now);
    for (int i = 0; i < 150; i++) {
        booth_frame(self);
        assert_true(i > 35 || form.volume == 1);
    }
    assert_float_equal(form.volume, 10, 0);
    booth_click(self, "Rain");
    assert_true(form.is_on);
    booth_push(self, 0, RK_PAD_SOUTH);
    assert_false(form.is_on);
}

static void an_entry_edits_whole_characters_within_its_buffer(void **state) {
    booth *self = *state;
    start(self, show_form);
    TAP(self, RK_KEY_UP);
    rk_game_send_text(self->game, "Zo\u00eb w", self->now);
    TAP(self, RK_KEY_W, RK_KEY_SPACE, RK_KEY_LEFT, RK_KEY_LEFT, RK_KEY_BACKSPACE, RK_KEY_HOME, RK_KEY_DELETE);
    assert_string_equal(form.name, "o w");
    rk_game_send_text(self->game, "a\u00e9\u00e9", self->now);
    TAP(self, RK_KEY_ENTER);
    assert_string_equal(form.name, "a\u00e9o w");
    assert_notes(self, "confirmed ");
    const rk_rect entry = booth_find(self, "Name");
    const rk_vec2 end = {entry.max.x - 30, rk_rect_center(entry).y};
    booth_drag(self, end, end);
    TAP(self, RK_KEY_BACKSPACE);
    assert_string_equal(form.name, "a\u00e9o ");
}

static void a_gamepad_spells_in_an_entry(void **state) {
    booth *self = *state;
    start(self, show_form);
    const rk_gamepad_button buttons[] = {RK_PAD_UP,    RK_PAD_SOUTH, RK_PAD_RIGHT, RK_PAD_DOWN,
                                         RK_PAD_RIGHT, RK_PAD_RIGHT, RK_PAD_LEFT,  RK_PAD_SOUTH};
    for (size_t i = 0; i < RK_COUNT(buttons); i++) {
        booth_push(self, 0, buttons[i]);
    }
    assert_string_equal(form.name, "BA");
    assert_notes(self, "confirmed ");
}

/// Whether the entry looks as a plain one does that holds `text`.
static bool entry_looks_like(booth *self, const char *text) {
    const struct form before = form;
    const rk_image shown = booth_picture(self);
    form.is_secret = false;
    snprintf(form.name, sizeof form.name, "%s", text);
    booth_frame(self);
    const bool is_alike = images_are_equal(shown, booth_picture(self));
    form = before;
    booth_frame(self);
    return is_alike;
}

static void a_secret_entry_shows_a_star_for_each_character(void **state) {
    booth *self = *state;
    start(self, show_form);
    form.is_secret = true;
    memcpy(form.name, "\u00e9\u00e9a", sizeof "\u00e9\u00e9a");
    booth_frame(self);
    assert_true(entry_looks_like(self, "***"));
    assert_false(entry_looks_like(self, "*****"));

    const rk_rect entry = booth_find(self, "Name");
    const rk_vec2 end = {entry.max.x - 30, rk_rect_center(entry).y};
    booth_drag(self, end, end);
    TAP(self, RK_KEY_BACKSPACE);
    assert_string_equal(form.name, "\u00e9\u00e9");
}

static void a_secret_entry_shows_only_the_letter_that_a_gamepad_is_turning(void **state) {
    booth *self = *state;
    start(self, show_form);
    form.is_secret = true;
    const rk_gamepad_button buttons[] = {RK_PAD_UP, RK_PAD_SOUTH, RK_PAD_RIGHT, RK_PAD_DOWN, RK_PAD_RIGHT};
    for (size_t i = 0; i < RK_COUNT(buttons); i++) {
        booth_push(self, 0, buttons[i]);
    }
    assert_string_equal(form.name, "BA");
    assert_true(entry_looks_like(self, "*A"));
}

static void show_chat(booth *self, const rk_frame *frame) {
    note_if(self, rk_ui_entry(ui_of(frame), form.name, sizeof form.name, "Say"), "said");
}

static void an_entry_outside_a_menu_borrows_the_keyboard_when_clicked(void **state) {
    booth *self = *state;
    start(self, show_chat);
    booth_click(self, "Say");
    rk_game_send_text(self->game, "hi", self->now);
    TAP(self, RK_KEY_SPACE);
    assert_int_equal(rk_sim_input(rk_game_sim(self->game), 0, 0), 0);
    TAP(self, RK_KEY_ENTER);
    booth_frame(self);
    rk_game_send_text(self->game, "no", self->now);
    TAP(self, RK_KEY_SPACE);
    assert_int_equal(rk_sim_input(rk_game_sim(self->game), 0, 0), 1);
    assert_string_equal(form.name, "hi");
    assert_notes(self, "said ");
}

static void show_list(booth *self, const rk_frame *frame) {
    rk_ui *ui = ui_of(frame);
    rk_ui_menu(ui);
    rk_ui_list(ui);
    for (int i = 0; i < 30; i++) {
        const char *name = rk_ui_format(ui, "%d", i);
        NOTED_BUTTON(self, ui, name, );
    }
    rk_ui_end(ui);
    NOTED_BUTTON(self, ui, "done", );
    rk_ui_end(ui);
}

static void a_list_fits_the_screen_and_scrolls_by_focus_wheel_and_bar(void **state) {
    booth *self = *state;
    start(self, show_list);
    const rk_rect first = booth_find(self, "0");
    const rk_rect done = booth_find(self, "done");
    assert_true(first.min.y > 0 && done.max.y < 300);
    booth_click(self, "done");
    booth_click(self, "0");
    for (int i = 0; i < 29; i++) {
        TAP(self, RK_KEY_DOWN);
    }
    assert_float_equal(booth_find(self, "29").max.y, done.min.y - 10, 1);
    TAP(self, RK_KEY_ENTER, RK_KEY_DOWN, RK_KEY_ENTER);
    assert_notes(self, "done 0 29 done ");

    const float bar = done.max.x - 3;
    booth_drag(self, (rk_vec2){bar, done.min.y - 15}, (rk_vec2){bar, 0});
    assert_float_equal(booth_find(self, "0").min.y, first.min.y, 0);
    rk_game_send_mouse_move(self->game, rk_rect_center(first), self->now);
    rk_game_send_mouse_scroll(self->game, (rk_vec2){0, 1}, self->now);
    booth_frame(self);
    assert_float_equal(booth_find(self, "0").min.y, first.min.y - 54, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_BOOTH(keys_move_the_focus_by_direction_past_what_is_disabled),
        TEST_IN_BOOTH(a_menu_works_by_keys_with_no_picture),
        TEST_IN_BOOTH(the_focus_stays_in_place_when_a_caption_changes),
        TEST_IN_BOOTH(a_click_is_a_press_and_a_release_on_one_widget),
        TEST_IN_BOOTH(only_a_pointer_that_moves_takes_the_focus),
        TEST_IN_BOOTH(a_menu_over_another_has_all_its_input_until_it_goes),
        TEST_IN_BOOTH(a_menu_takes_only_its_own_players_input),
        TEST_IN_BOOTH(sliders_and_toggles_follow_keys_gamepads_and_the_mouse),
        TEST_IN_BOOTH(an_entry_edits_whole_characters_within_its_buffer),
        TEST_IN_BOOTH(a_gamepad_spells_in_an_entry),
        TEST_IN_BOOTH(a_secret_entry_shows_a_star_for_each_character),
        TEST_IN_BOOTH(a_secret_entry_shows_only_the_letter_that_a_gamepad_is_turning),
        TEST_IN_BOOTH(an_entry_outside_a_menu_borrows_the_keyboard_when_clicked),
        TEST_IN_BOOTH(a_list_fits_the_screen_and_scrolls_by_focus_wheel_and_bar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
