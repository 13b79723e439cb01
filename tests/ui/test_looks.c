#include "ui/booth.h"

#include "base/hash.h"

static const rk_color RED = {255, 0, 0, 255};
static const rk_color GREEN = {0, 255, 0, 255};

static rk_ui *ui_of(const rk_frame *frame) {
    return RK_SERVICE(frame->services, rk_ui, NULL);
}

/// With square corners and no edges, so that a box's colour shows its bounds.
static void start_plain(booth *self, void (*show)(booth *self, const rk_frame *frame), const char *setting) {
    test_write_quoted(self->space, "assets/plain.theme",
                      "{'radius': 0, 'border': 0, 'panel': '#ff0000', 'accent': [0, 255, 0], 'shadow': '#00000000'}");
    self->show = show;
    booth_start(self, RK_STRINGS("ui.theme=plain.theme", "view.width=400", "view.height=300", setting));
}

static void assert_rect(rk_rect rect, float left, float top, float right, float bottom) {
    assert_float_equal(rect.min.x, left, 0);
    assert_float_equal(rect.min.y, top, 0);
    assert_float_equal(rect.max.x, right, 0);
    assert_float_equal(rect.max.y, bottom, 0);
}

static void show_corner(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui *ui = ui_of(frame);
    rk_ui_panel(ui, .anchor = RK_ANCHOR_BOTTOM_RIGHT);
    rk_ui_row(ui);
    rk_ui_space(ui, .size = {50, 30});
    rk_ui_bar(ui, 0.25f, .size = {100, 10});
    rk_ui_end(ui);
    rk_ui_end(ui);
}

static void a_panel_fits_its_content_in_its_first_frame_and_follows_the_window(void **state) {
    booth *self = *state;
    start_plain(self, show_corner, NULL);
    assert_rect(color_bounds(booth_picture(self), RED), 190, 220, 390, 290);
    assert_rect(color_bounds(booth_picture(self), GREEN), 270, 250, 295, 260);
    booth_resize(self, 500, 200);
    assert_rect(color_bounds(booth_picture(self), RED), 290, 120, 490, 190);
    self->show = NULL;
    booth_frame(self);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
}

static void show_long_list(booth *self, const rk_frame *frame) {
    rk_ui *ui = ui_of(frame);
    rk_ui_list(ui, .size = {114, 50});
    rk_ui_bar(ui, 1, .size.y = 20);
    rk_text_append(&self->notes, rk_ui_button(ui, "Half hidden") ? "pressed" : "");
    rk_ui_bar(ui, 1, .size.y = 200);
    rk_ui_end(ui);
}

static void a_list_clips_and_the_mouse_aims_true_when_letterboxed(void **state) {
    booth *self = *state;
    start_plain(self, show_long_list, "view.scaling=letterbox");
    booth_resize(self, 1000, 600);
    booth_frame(self);
    assert_rect(ink_bounds(booth_picture(self)), 120, 20, 348, 120);
    booth_drag(self, (rk_vec2){200, 125}, (rk_vec2){200, 125});
    assert_string_equal(booth_take_notes(self), "");
    booth_drag(self, (rk_vec2){200, 115}, (rk_vec2){200, 115});
    assert_string_equal(booth_take_notes(self), "pressed");
}

static void show_paragraph(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui *ui = ui_of(frame);
    rk_ui_panel(ui);
    rk_ui_label(ui, "A line that is a good deal too long for a picture as narrow as this one is");
    rk_ui_row(ui);
    rk_ui_space(ui, .grow = 1);
    rk_ui_button(ui, "OK", .tooltip = "Tip");
    rk_ui_end(ui);
    rk_ui_end(ui);
}

static void text_wraps_to_the_screen_and_spare_room_goes_to_what_grows(void **state) {
    booth *self = *state;
    start_plain(self, show_paragraph, NULL);
    assert_rect(color_bounds(booth_picture(self), RED), 10, 10, 390, booth_find(self, "OK").max.y + 20);
    assert_float_equal(booth_find(self, "OK").max.x, 370, 0);
    assert_true(booth_find(self, "OK").min.y >= 30 + 2 * 22.5f + 10);
}

static void a_tooltip_comes_after_the_mouse_has_rested(void **state) {
    booth *self = *state;
    start_plain(self, show_paragraph, NULL);
    rk_game_send_mouse_move(self->game, (rk_vec2){1, 1}, self->now);
    rk_game_send_mouse_move(self->game, rk_rect_center(booth_find(self, "OK")), self->now);
    for (int i = 0; i < 60; i++) {
        booth_frame(self);
        assert_true(i > 45 || rk_rect_is_empty(booth_find(self, "Tip")));
    }
    assert_true(booth_find(self, "Tip").min.y > booth_find(self, "OK").max.y);
    rk_game_send_mouse_move(self->game, (rk_vec2){1, 1}, self->now);
    booth_frame(self);
    assert_true(rk_rect_is_empty(booth_find(self, "Tip")));
}

static void show_in_world(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui_bar(ui_of(frame), 1, .size = {40, 6}, .is_in_world = true, .position = {30, -20});
    rk_ui_image(ui_of(frame), (rk_image_ref){rk_hash_name("sheet.png")}, .source = {4, 2, 4, 2}, .size.x = 40);
}

static void a_widget_stands_on_its_place_in_the_world_and_an_image_keeps_its_shape(void **state) {
    booth *self = *state;
    test_write_sheet(self->space, "assets/sheet.png", 8, 8, 77);
    start_plain(self, show_in_world, NULL);
    const rk_image picture = booth_picture(self);
    assert_rect(color_bounds(picture, GREEN), 240, 104, 280, 110);
    assert_texel(picture, 10, 10, 4, 2, 77);
    assert_texel(picture, 49, 29, 7, 3, 77);
    assert_pixel(picture, 49, 30, 0, 0, 0, 255);
}

static void a_theme_is_followed_as_it_is_edited_and_a_bad_one_is_explained(void **state) {
    booth *self = *state;
    test_write_sheet(self->space, "assets/sheet.png", 12, 12, 77);
    test_write_quoted(self->space, "assets/bad.theme", "{'pannel': 1, 'text': '#12345', 'gap': -1, 'font': 'no.ttf'}");
    start_plain(self, show_corner, NULL);
    test_write_quoted(self->space, "assets/plain.theme",
                      "{'panel': '#ffffff', 'panel_image': 'sheet.png', 'image_scale': 2}");
    booth_reload(self, "plain.theme");
    assert_texel(booth_picture(self), 193, 227, 1, 3, 77);
    assert_string_equal(booth_problems(self), "");

    rk_ui_set_theme(RK_SERVICE(rk_game_services(self->game), rk_ui, NULL), (rk_theme_ref){rk_hash_name("bad.theme")});
    booth_frame(self);
    assert_pixel_near(booth_picture(self), 200, 255, 25, 29, 41, 255);
    assert_contains(booth_problems(self), "bad.theme:1:23: error RK1801: 'text' is a string; make it a colour");
    assert_contains(booth_problems(self), "did you mean");
    assert_int_equal(self->problems.report.error_count, 3);
}

static void show_overlay(booth *self, const rk_frame *frame) {
    (void)self;
    if (rk_ui_overlay(ui_of(frame), "Weather", .anchor = RK_ANCHOR_TOP_RIGHT)) {
        rk_ui_end(ui_of(frame));
    }
}

static void overlays_stack_and_a_key_shows_the_profiler(void **state) {
    booth *self = *state;
    start_plain(self, show_overlay, "debug.overlay_key=F5");
    const rk_profiler *profiler = RK_SERVICE(rk_game_services(self->game), rk_profiler, NULL);
    assert_true(rk_rect_is_empty(booth_find(self, "Performance")));
    TAP(self, RK_KEY_F5);
    for (int i = 0; i < 60; i++) {
        booth_frame(self);
    }
    assert_float_equal(booth_find(self, "Performance").min.y, booth_find(self, "Weather").max.y + 10, 1);
    assert_false(rk_rect_is_empty(booth_find(self, "frame")));
    rk_ui_show_overlay(RK_SERVICE(rk_game_services(self->game), rk_ui, NULL), "Weather", false);
    booth_frame(self);
    assert_float_equal(booth_find(self, "Performance").min.y, 10, 0);
    TAP(self, RK_KEY_F5);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
    assert_false(rk_profiler_is_enabled(profiler));
}

static void show_unended(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui_panel(ui_of(frame), .size = {50, 50});
}

static void a_container_left_open_is_reported_once_and_still_shown(void **state) {
    booth *self = *state;
    start_plain(self, show_unended, NULL);
    booth_frame(self);
    assert_rect(color_bounds(booth_picture(self), RED), 10, 10, 60, 60);
    assert_contains(booth_problems(self), "RK1810");
    assert_int_equal(self->problems.report.error_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_BOOTH(a_panel_fits_its_content_in_its_first_frame_and_follows_the_window),
        TEST_IN_BOOTH(a_list_clips_and_the_mouse_aims_true_when_letterboxed),
        TEST_IN_BOOTH(text_wraps_to_the_screen_and_spare_room_goes_to_what_grows),
        TEST_IN_BOOTH(a_tooltip_comes_after_the_mouse_has_rested),
        TEST_IN_BOOTH(a_widget_stands_on_its_place_in_the_world_and_an_image_keeps_its_shape),
        TEST_IN_BOOTH(a_theme_is_followed_as_it_is_edited_and_a_bad_one_is_explained),
        TEST_IN_BOOTH(overlays_stack_and_a_key_shows_the_profiler),
        TEST_IN_BOOTH(a_container_left_open_is_reported_once_and_still_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
