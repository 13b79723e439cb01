#include "ui/booth.h"

#include "base/hash.h"
#include "host/screen.h"
#include "modules/text/font_file.h"
#include "modules/text/typesetter.h"
#include <stdio.h>

#define SHALOM "\u05e9\u05dc\u05d5\u05dd"

static struct {
    const char *text;
    rk_text_style style;
    rk_vec2 measured;
} drawn;

static void draw_text(booth *self, const rk_frame *frame) {
    (void)self;
    rk_draw *draw = RK_SERVICE(frame->services, rk_draw, NULL);
    rk_draw_text(draw, drawn.text, (rk_vec2){20, 20}, (rk_pen){RK_WHITE, .on_screen = true}, &drawn.style);
    drawn.measured = rk_draw_measure_text(draw, drawn.text, &drawn.style);
}

static rk_image picture_of(booth *self, const char *text, rk_text_style style) {
    drawn.text = text;
    drawn.style = style;
    self->show = draw_text;
    if (self->game == NULL) {
        booth_start(self, NULL);
    }
    booth_frame(self);
    return booth_picture(self);
}
#define PICTURE(self, text, ...) picture_of((self), (text), (rk_text_style){.size = 20, __VA_ARGS__})

static rk_typesetter *typesetter_of(booth *self) {
    return RK_SERVICE(rk_game_services(self->game), rk_typesetter, NULL);
}

/// The byte at which each glyph's cluster starts, from the left, with a bar between lines.
static const char *offsets_of(booth *self, const char *text, float width) {
    const rk_text_layout *layout = rk_typesetter_lay_out(typesetter_of(self), text, &(rk_text_style){16, width});
    for (uint32_t i = 0; i < layout->count; i++) {
        const bool starts_line = i > 0 && layout->glyphs[i].origin.y > layout->glyphs[i - 1].origin.y + 1;
        rk_text_printf(&self->notes, "%s%u ", starts_line ? "| " : "", layout->glyphs[i].offset);
    }
    return booth_take_notes(self);
}

/// Copies the default bold font into the project, cut to `most` bytes and with one byte changed unless that is 0.
static rk_font_ref write_font(booth *self, const char *name, size_t most, size_t changed) {
    rk_text bytes = {0};
    assert_true(rk_read_file(RETICK_DEFAULT_BOLD_FONT, &bytes, NULL));
    bytes.items[changed] = (char)(bytes.items[changed] ^ (changed != 0));
    const char *path = test_path(self->space, rk_arena_format(&self->space->arena, "assets/%s", name));
    assert_true(rk_write_file(path, bytes.items, most < bytes.count ? most : bytes.count, NULL));
    rk_array_free(&bytes);
    return (rk_font_ref){rk_hash_name(name)};
}

static void text_fills_the_box_that_it_measures_and_shows_for_one_frame(void **state) {
    booth *self = *state;
    const rk_rect ink = ink_bounds(PICTURE(self, "Hg\nWide line", ));
    assert_float_equal(drawn.measured.y, 50, 0.01f);
    assert_float_equal(ink.min.x, 21, 2);
    assert_float_equal(ink.max.x, 20 + drawn.measured.x, 2);
    assert_true(ink.min.y >= 20 && ink.max.y <= 70 && ink.max.y > 60);
    self->show = NULL;
    booth_frame(self);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
}

static void accents_combine_pairs_kern_and_bad_bytes_show_as_such(void **state) {
    booth *self = *state;
    assert_true(images_are_equal(PICTURE(self, "e\u0301", ), PICTURE(self, "\u00e9", )));
    assert_false(images_are_equal(PICTURE(self, "e", ), PICTURE(self, "\u00e9", )));
    assert_true(images_are_equal(PICTURE(self, "a\xff\xe2\x82", ), PICTURE(self, "a\ufffd\ufffd", )));
    PICTURE(self, "AAVV", );
    const float apart = drawn.measured.x;
    PICTURE(self, "AVAV", );
    assert_true(drawn.measured.x < apart - 1);
}

static void right_to_left_text_is_reordered_joined_and_starts_at_the_right(void **state) {
    booth *self = *state;
    booth_start(self, NULL);
    assert_string_equal(offsets_of(self, "a " SHALOM " b", 0), "0 1 8 6 4 2 10 11 ");
    assert_string_equal(offsets_of(self, SHALOM " 12", 0), "9 10 8 6 4 2 0 ");
    assert_string_equal(offsets_of(self, SHALOM " " SHALOM, 50), "6 4 2 0 | 15 13 11 9 ");
    // Lam and alef become one glyph.
    assert_string_equal(offsets_of(self, "\u0644\u0627", 0), "0 ");
    const rk_text_layout *layout = rk_typesetter_lay_out(typesetter_of(self), "\u05d0\n" SHALOM, &(rk_text_style){0});
    assert_float_equal(layout->glyphs[0].origin.x + layout->glyphs[0].advance, layout->size.x, 0.001f);
}

static void lines_wrap_at_spaces_and_hyphens_and_a_long_word_is_split(void **state) {
    booth *self = *state;
    booth_start(self, NULL);
    assert_string_equal(offsets_of(self, "oo o ooo", 40), "0 1 2 3 | 5 6 7 ");
    assert_string_equal(offsets_of(self, "oo-ooo", 40), "0 1 2 | 3 4 5 ");
    assert_string_equal(offsets_of(self, "oooooo", 40), "0 1 2 3 | 4 5 ");
    assert_string_equal(offsets_of(self, "o\r\noo", 1), "0 | 3 | 4 ");
    assert_true(ink_bounds(PICTURE(self, "Some words that go on for a while", .width = 100)).max.x <= 121);
}

static void a_letterboxed_picture_has_its_text_rasterised_at_the_real_scale(void **state) {
    booth *self = *state;
    booth_start(self, RK_STRINGS("view.scaling=letterbox", "view.width=200", "view.height=150"));
    const rk_image enlarged = PICTURE(self, "Sharp", );
    booth_start(self, NULL);
    const rk_image plain = picture_of(self, "Sharp", (rk_text_style){40});
    assert_false(rk_rect_is_empty(ink_bounds(plain)));
    for (uint32_t i = 0; i < 200 * 100; i++) {
        assert_int_equal(test_pixel(enlarged, i % 200 + 20, i / 200 + 20).r, test_pixel(plain, i % 200, i / 200).r);
    }
}

static void a_frame_is_not_changed_by_the_glyphs_of_later_ones(void **state) {
    booth *self = *state;
    const rk_image first = PICTURE(self, "First", );
    rk_render_frame old = {0};
    rk_render_frame_begin(&old, (rk_viewport){{200, 150}, 1, 400, 300}, (rk_color){0, 0, 0, 255}, 0);
    rk_atlas_begin(&typesetter_of(self)->atlas, &old);
    rk_typesetter_paint(typesetter_of(self), "First", &drawn.style, (rk_transform){{20, 20}, 0, {1, 1}}, RK_WHITE,
                        (rk_depth){0});
    rk_render_frame_end(&old);
    const uint64_t id = old.batches.items[0].texture->id;
    for (int size = 100; size < 256; size += 2) {
        drawn.text = "MW\n@";
        drawn.style = (rk_text_style){(float)size, .outline = RK_WHITE};
        booth_frame(self);
    }
    assert_int_equal(old.batches.items[0].texture->id, id);
    assert_images_equal(test_draw(self->space, &old), first);
    assert_images_equal(PICTURE(self, "First", ), first);
    rk_render_frame_free(&old);
}

static void a_label_is_drawn_at_its_entity_turned_and_outlined(void **state) {
    booth *self = *state;
    test_write_quoted(self->space, "assets/main.scene",
                      "{'entities': [{'local': true, 'components': {'rk_transform': {}, 'rk_camera': {'zoom': 2}}},"
                      "{'components': {'rk_transform': {'position': [50, 0], 'rotation': 1.5708},"
                      " 'rk_label': {'text': 'HHHH', 'color': [255, 0, 0, 255], 'outline': [0, 0, 255, 255]}}}]}");
    booth_start(self, NULL);
    const rk_image picture = booth_picture(self);
    const rk_rect red = color_bounds(picture, (rk_color){255, 0, 0});
    assert_float_equal(rk_rect_center(red).x, 300, 3);
    assert_float_equal(rk_rect_center(red).y, 150, 3);
    assert_true(rk_rect_size(red).y > 80 && rk_rect_size(red).x < 30);
    assert_true(color_bounds(picture, (rk_color){0, 0, 255}).min.y < red.min.y);
}

static void a_project_font_is_used_and_followed_when_it_is_mended(void **state) {
    booth *self = *state;
    const rk_font_ref font = write_font(self, "own.ttf", 5000, 0);
    assert_true(images_are_equal(PICTURE(self, "Text", .font = font), PICTURE(self, "Text", )));
    assert_contains(booth_problems(self), "own.ttf: error RK1780: the font is cut short");
    assert_int_equal(self->problems.report.error_count, 1);
    write_font(self, "own.ttf", SIZE_MAX, 0);
    booth_reload(self, "own.ttf");
    assert_true(images_are_equal(PICTURE(self, "Text", .font = font), PICTURE(self, "Text", .bold = true)));
    assert_false(images_are_equal(PICTURE(self, "Text", .font = font), PICTURE(self, "Text", )));
}

static void each_kind_of_bad_font_is_named_with_its_cause(void **state) {
    booth *self = *state;
    const char *path = test_path(self->space, "assets/a.ttf");
    const struct {
        size_t most, changed;
        const char *cause;
    } faults[] = {{0, 0, "cut short"},
                  {100, 0, "inside the list of tables"},
                  {400000, 0, "its table 'glyf' ends at byte"},
                  {SIZE_MAX, 300000, "'glyf', from byte"},
                  {SIZE_MAX, 1, "does not start as"}};
    rk_text bytes = {0};
    rk_error err;
    for (size_t i = 0; i < RK_COUNT(faults); i++) {
        write_font(self, "a.ttf", faults[i].most, faults[i].changed);
        assert_false(rk_font_file_read(path, &bytes, &err));
        assert_contains(err.message, faults[i].cause);
        assert_string_equal(err.file, path);
    }
    rk_array_free(&bytes);
    FILE *huge = fopen(path, "wb");
    assert_true(huge != NULL && fseek(huge, RK_MAX_FONT_BYTES, SEEK_SET) == 0 && fputc(0, huge) == 0);
    fclose(huge);
    assert_false(rk_font_file_read(path, &bytes, &err));
    assert_contains(err.message, "the limit is 128 MiB");
    assert_int_equal(bytes.capacity, 0);
}

static void a_run_without_a_picture_opens_no_font(void **state) {
    booth *self = *state;
    self->has_no_picture = true;
    PICTURE(self, "Text", .font = write_font(self, "own.ttf", 5000, 0));
    assert_true(drawn.measured.x > 0);
    assert_null(typesetter_of(self)->fonts.library);
    assert_string_equal(booth_problems(self), "");
}

static void text_is_looked_up_in_a_string_table_that_can_change(void **state) {
    booth *self = *state;
    test_write_quoted(self->space, "assets/fr.strings", "{'strings': {'{0} of {1}': '{1} : {0}', 'Yes': 'Oui'}}");
    test_write_quoted(self->space, "assets/bad.strings", "{'strings': {'Yes': 3}}");
    booth_start(self, RK_STRINGS("text.strings=fr.strings"));
    assert_true(images_are_equal(PICTURE(self, "{0} of {1}", .values = RK_STRINGS("Yes", "{0}")),
                                 PICTURE(self, "{0} : Yes", )));
    assert_true(images_are_equal(PICTURE(self, "Yes", ), PICTURE(self, "Oui", )));
    const rk_image untranslated = PICTURE(self, "Yes", .literal = true);
    test_write_quoted(self->space, "assets/fr.strings", "{'strings': {'Yes': 'Si'}}");
    booth_reload(self, "fr.strings");
    assert_true(images_are_equal(PICTURE(self, "Yes", ), PICTURE(self, "Si", )));
    rk_game_set_strings(self->game, (rk_strings_ref){rk_hash_name("bad.strings")});
    assert_true(images_are_equal(PICTURE(self, "Yes", ), untranslated));
    assert_contains(booth_problems(self), "bad.strings:1:21: error RK1791");
    booth_start(self, RK_STRINGS("text.strings=fx.strings"));
    assert_contains(booth_problems(self), "did you mean");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_BOOTH(text_fills_the_box_that_it_measures_and_shows_for_one_frame),
        TEST_IN_BOOTH(accents_combine_pairs_kern_and_bad_bytes_show_as_such),
        TEST_IN_BOOTH(right_to_left_text_is_reordered_joined_and_starts_at_the_right),
        TEST_IN_BOOTH(lines_wrap_at_spaces_and_hyphens_and_a_long_word_is_split),
        TEST_IN_BOOTH(a_letterboxed_picture_has_its_text_rasterised_at_the_real_scale),
        TEST_IN_BOOTH(a_frame_is_not_changed_by_the_glyphs_of_later_ones),
        TEST_IN_BOOTH(a_label_is_drawn_at_its_entity_turned_and_outlined),
        TEST_IN_BOOTH(a_project_font_is_used_and_followed_when_it_is_mended),
        TEST_IN_BOOTH(each_kind_of_bad_font_is_named_with_its_cause),
        TEST_IN_BOOTH(a_run_without_a_picture_opens_no_font),
        TEST_IN_BOOTH(text_is_looked_up_in_a_string_table_that_can_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
