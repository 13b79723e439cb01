#include "ui/booth.h"

#include "heap_watch.h"

static void show_everything(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    rk_draw_text(RK_SERVICE(frame->services, rk_draw, NULL), "Drawn", (rk_vec2){0}, (rk_pen){RK_WHITE}, NULL);
    rk_ui_menu(ui, "Menu");
    rk_ui_slider(ui, &(float){0.5f}, "Slider", .tooltip = "Tip");
    rk_ui_toggle(ui, &(bool){true}, "Toggle");
    rk_ui_entry(ui, (char[]){"Text"}, 5, "Entry");
    rk_ui_list(ui);
    for (int i = 0; i < 100; i++) {
        rk_ui_button(ui, "Row {0}", .values = RK_STRINGS(rk_ui_format(ui, "%d", i)));
    }
    rk_ui_end(ui);
    rk_ui_end(ui);
}

static void a_steady_frame_of_text_and_widgets_allocates_nothing(void **state) {
    booth *self = *state;
    self->show = show_everything;
    booth_start(self, NULL);
    for (int i = 0; i < 100; i++) {
        booth_frame(self);
    }
    assert_false(rk_rect_is_empty(booth_find(self, "Tip")));
    const uint64_t before = heap_allocation_count();
    for (int i = 0; i < 50; i++) {
        booth_frame(self);
    }
    assert_int_equal(heap_allocation_count(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_BOOTH(a_steady_frame_of_text_and_widgets_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
