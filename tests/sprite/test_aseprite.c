#include "render/pictures.h"

#include "assets/aseprite/aseprite.h"
#include "base/hash.h"
#include "modules/sprite/sheet_file.h"
#include "sprite/aseprite_writer.h"

static const rk_color red = {200, 0, 0, 255}, green = {0, 200, 0, 255}, blue = {0, 0, 200, 255};

static rk_aseprite read_file(const char *path) {
    rk_text bytes = {0};
    rk_aseprite sprite;
    assert_true(rk_read_file(path, &bytes, NULL));
    assert_true(rk_aseprite_read(&sprite, path, (const uint8_t *)bytes.items, bytes.count, NULL));
    rk_array_free(&bytes);
    return sprite;
}

/// Its pixels belong to the space.
static rk_image frame_of(test_space *space, const char *path, uint32_t frame) {
    rk_aseprite sprite = read_file(path);
    rk_image image;
    assert_true(rk_aseprite_draw(&sprite, frame, NULL, &image, NULL));
    rk_image kept = {image.width, image.height, rk_arena_alloc(&space->arena, (size_t)image.width * image.height, 4)};
    memcpy(kept.pixels, image.pixels, (size_t)image.width * image.height * 4);
    rk_image_free(&image);
    rk_aseprite_free(&sprite);
    return kept;
}

static void real_files_match_their_pictures(void **state) {
    test_space *space = *state;
    static const struct {
        const char *name;
        uint32_t frame_count;
    } files[] = {{"256_color_old_palette_chunk", 1},
                 {"background", 1},
                 {"basic-16x16", 1},
                 {"grayscale", 1},
                 {"indexed", 1},
                 {"layers_and_tags", 4},
                 {"linked_cels", 3},
                 {"tilemap", 1},
                 {"transparency", 2}};
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        const char *path = test_shared_path(
            space, rk_arena_format(&space->arena, "corpus/aseprite/asefile/%s.aseprite", files[i].name));
        for (uint32_t frame = 0; frame < files[i].frame_count; frame++) {
            const rk_image expected =
                test_load_image(space, rk_arena_format(&space->arena, "%s.frame%u.png", path, frame));
            for (rk_color *pixel = (rk_color *)expected.pixels;
                 pixel < (rk_color *)expected.pixels + (size_t)expected.width * expected.height; pixel++) {
                *pixel = pixel->a != 0 ? *pixel : (rk_color){0};
            }
            assert_images_equal(frame_of(space, path, frame), expected);
        }
    }
}

static void the_transparent_index_is_clear_on_all_but_a_background(void **state) {
    ase_file file = ase_begin(3, 1, 8, 1, 100);
    ase_add_palette(&file, (const rk_color[]){red, green, blue}, 3);
    ase_add_layer(&file, (ase_layer){"back", ASE_VISIBLE | ASE_BACKGROUND});
    ase_add_layer(&file, (ase_layer){"front", ASE_VISIBLE});
    ase_add_cel(&file, (ase_cel){0, .width = 2, .height = 1, .pixels = (const uint8_t[]){1, 2}});
    ase_add_cel(&file, (ase_cel){1, .x = 1, .width = 2, .height = 1, .pixels = (const uint8_t[]){1, 1}});
    const rk_image image = test_load_image(*state, ase_save(&file, *state, "a.ase"));
    assert_pixel(image, 0, 0, 0, 200, 0, 255);
    assert_pixel(image, 1, 0, 0, 0, 200, 255);
    assert_clear(image, 2, 0);
}

static void a_linked_cel_shows_that_of_its_own_layer_and_a_z_index_moves_it(void **state) {
    ase_file file = ase_begin(1, 1, 32, 1, 100);
    ase_add_layer(&file, (ase_layer){"under", ASE_VISIBLE});
    ase_add_layer(&file, (ase_layer){"over", ASE_VISIBLE});
    ase_add_cel(&file, (ase_cel){0, .z_index = 1, .width = 1, .height = 1, .pixels = &red});
    ase_add_cel(&file, (ase_cel){1, .width = 1, .height = 1, .pixels = &green});
    ase_next_frame(&file, 100);
    ase_add_link(&file, 1, 0);
    const char *path = ase_save(&file, *state, "a.ase");
    assert_pixel(frame_of(*state, path, 0), 0, 0, 200, 0, 0, 255);
    assert_pixel(frame_of(*state, path, 1), 0, 0, 0, 200, 0, 255);
}

static rk_image draw_groups(test_space *space, uint32_t flags) {
    ase_file file = ase_begin(1, 1, 32, flags, 100);
    ase_add_layer(&file, (ase_layer){"faded", ASE_VISIBLE, .type = 1, .fade = 127});
    ase_add_layer(&file, (ase_layer){"red", ASE_VISIBLE, .depth = 1});
    ase_add_layer(&file, (ase_layer){"added", ASE_VISIBLE, .depth = 1, .blend_mode = 16});
    ase_add_layer(&file, (ase_layer){"hidden", .type = 1});
    ase_add_layer(&file, (ase_layer){"in it", ASE_VISIBLE, .depth = 1});
    ase_add_layer(&file, (ase_layer){"sketch", ASE_VISIBLE | ASE_REFERENCE});
    ase_add_cel(&file, (ase_cel){1, .width = 1, .height = 1, .pixels = &red});
    ase_add_cel(&file, (ase_cel){2, .width = 1, .height = 1, .pixels = &green});
    ase_add_cel(&file, (ase_cel){4, .width = 1, .height = 1, .pixels = &blue});
    ase_add_cel(&file, (ase_cel){5, .width = 1, .height = 1, .pixels = &blue});
    return frame_of(space, ase_save(&file, space, "a.ase"), 0);
}

static void groups_hide_their_layers_and_fade_them_only_if_the_file_says_so(void **state) {
    assert_pixel(draw_groups(*state, 1), 0, 0, 200, 200, 0, 255);
    assert_pixel(draw_groups(*state, 3), 0, 0, 200, 200, 0, 128);
}

static ase_file tiled_file(void) {
    ase_file file = ase_begin(8, 2, 32, 1, 100);
    ase_add_tileset(&file, 2, 2, (const rk_color[]){blue, blue, blue, blue, red, green, blue, {0}});
    ase_add_layer(&file, (ase_layer){"tiles", ASE_VISIBLE, .type = 2});
    ase_add_tilemap(&file, (ase_cel){0, .width = 4, .height = 1,
                                     .pixels = (const uint32_t[]){0, 0x80000001, 0x40000001, 0x20000001}});
    return file;
}

static void tiles_flip(void **state) {
    ase_file file = tiled_file();
    const rk_image image = frame_of(*state, ase_save(&file, *state, "a.ase"), 0);
    assert_clear(image, 0, 0);
    assert_pixel(image, 2, 0, 0, 200, 0, 255);
    assert_pixel(image, 4, 0, 0, 0, 200, 255);
    assert_pixel(image, 6, 1, 0, 200, 0, 255);
}

static void assert_frames(const rk_clip *clip, const char *name, bool loops, const char *frames) {
    assert_string_equal(clip->name.text, name);
    assert_int_equal(clip->loops, loops);
    assert_int_equal(clip->step_count, strlen(frames));
    for (uint32_t i = 0; i < clip->step_count; i++) {
        assert_int_equal(clip->steps[i].frame, frames[i] - '0');
    }
}

static ase_file tagged_file(void) {
    ase_file file = ase_begin(8, 4, 32, 1, 100);
    ase_add_layer(&file, (ase_layer){"body", ASE_VISIBLE});
    const ase_tag tags[] = {{"on", 0, 2},         {"back", 0, 2, 1, 2}, {"pong", 0, 2, 2},
                            {"gnop", 0, 2, 3, 3}, {"past", 2, 9, 2},    {"on", 1, 1}};
    ase_add_tags(&file, tags, RK_COUNT(tags));
    ase_add_slice(&file, "hit", (const int32_t[][7]){{1, 4, 1, 3, 2, 1, 1}, {2}}, 2);
    ase_add_slice(&file, "pivot", (const int32_t[][7]){{0, 1, 3, 1, 1, 1, 1}}, 1);
    ase_next_frame(&file, 250);
    ase_add_cel(&file, (ase_cel){0, .width = 1, .height = 1, .pixels = &red, .text = "step"});
    ase_next_frame(&file, 100);
    ase_add_link(&file, 0, 1);
    return file;
}

static void tags_become_clips_slices_boxes_and_user_data_events(void **state) {
    test_space *space = *state;
    ase_file file = tagged_file();
    rk_aseprite sprite = read_file(ase_save(&file, space, "a.ase"));
    rk_sheet_file made = {.aseprite = &sprite};
    test_report problems;
    test_report_start(&problems);
    assert_true(rk_sheet_from_aseprite(&made, &space->arena, &problems.report));
    assert_contains(rk_text_string(&problems.lines), "tag 6, 'on', is left out");
    const rk_sheet *sheet = &made.sheet;
    assert_int_equal(sheet->clip_count, 5);
    assert_frames(&sheet->clips[0], "on", true, "012");
    assert_frames(&sheet->clips[1], "back", false, "210210");
    assert_frames(&sheet->clips[2], "pong", true, "0121");
    assert_frames(&sheet->clips[3], "gnop", false, "2101210");
    assert_frames(&sheet->clips[4], "past", true, "2");
    assert_true(sheet->clips[0].steps[1].seconds == 0.25f);
    assert_string_equal(sheet->clips[0].steps[1].events[0].text, "step");
    assert_true(sheet->frames[0].pivot.x == 0.25f && sheet->frames[0].pivot.y == 1);
    assert_true(sheet->frames[0].mark_count == 2 && sheet->frames[1].mark_count == 4 &&
                sheet->frames[2].mark_count == 2);
    assert_memory_equal(&sheet->frames[1].marks[0].area, &((rk_rect){{4, 1}, {7, 3}}), sizeof(rk_rect));
    assert_memory_equal(&sheet->frames[1].marks[1].area.min, &((rk_vec2){5, 2}), sizeof(rk_vec2));
    rk_array_free(&problems.lines);
    rk_aseprite_free(&sprite);
}

/// Reads, converts and draws whatever it can.
static bool survives(const uint8_t *bytes, size_t size, rk_error *err) {
    rk_aseprite sprite;
    rk_arena arena = {0};
    bool is_read = rk_aseprite_read(&sprite, "a.ase", bytes, size, err);
    if (is_read) {
        rk_sheet_from_aseprite(&(rk_sheet_file){.aseprite = &sprite}, &arena, &(rk_report){0});
    }
    for (uint32_t i = 0; is_read && i < sprite.frames.count && sprite.width * sprite.height < 4096; i++) {
        rk_image image;
        is_read = rk_aseprite_draw(&sprite, i, NULL, &image, err);
        rk_image_free(&image);
    }
    rk_arena_free(&arena);
    rk_aseprite_free(&sprite);
    return is_read;
}

static void damage_is_named_and_never_crashes(void **state) {
    (void)state;
    ase_file files[] = {tagged_file(), tiled_file()};
    for (ase_file *file = files; file < files + RK_COUNT(files); file++) {
        uint8_t *bytes = (uint8_t *)file->bytes.items;
        rk_error err;
        for (size_t size = 0; size < file->bytes.count; size++) {
            assert_false(survives(bytes, size, &err));
            assert_int_equal(err.code, 1750);
        }
        for (uint64_t seed = 0; seed < 3000; seed++) {
            const uint64_t dice = rk_hash_combine(1, seed);
            uint8_t *byte = &bytes[(dice >> 32) * file->bytes.count >> 32];
            const uint8_t before = *byte;
            *byte = seed % 2 == 0 ? 255 : (uint8_t)dice;
            assert_true(survives(bytes, file->bytes.count, &err) || err.code != 0);
            *byte = before;
        }
        rk_array_free(&file->bytes);
    }
}

static void a_cel_that_promises_more_than_it_could_hold_is_refused_unopened(void **state) {
    (void)state;
    ase_file file = ase_begin(1, 1, 32, 1, 100);
    ase_add_layer(&file, (ase_layer){"a", ASE_VISIBLE});
    ase_add_cel(&file, (ase_cel){0, .width = 1, .height = 1, .pixels = &red});
    memset(file.bytes.items + file.chunk_start + 22, 0x30, 4);
    rk_error err;
    assert_false(survives((const uint8_t *)file.bytes.items, file.bytes.count, &err));
    assert_contains(err.message, "too few bytes");
    memset(file.bytes.items + file.chunk_start + 22, 0xff, 4);
    assert_false(survives((const uint8_t *)file.bytes.items, file.bytes.count, &err));
    assert_int_equal(err.code, 1751);
    rk_array_free(&file.bytes);
}

static void assert_too_large(ase_file *file, const char *cause) {
    rk_error err;
    assert_false(survives((const uint8_t *)file->bytes.items, file->bytes.count, &err));
    assert_int_equal(err.code, 1751);
    assert_contains(err.message, cause);
    rk_array_free(&file->bytes);
}

static void a_small_file_cannot_ask_for_endless_work(void **state) {
    test_space *space = *state;
    ase_file file = ase_begin(16384, 16384, 32, 3, 100);
    for (uint16_t group = 0; group < 9; group++) {
        ase_add_layer(&file, (ase_layer){"group", ASE_VISIBLE, .type = 1, .depth = group});
    }
    ase_add_layer(&file, (ase_layer){"dot", ASE_VISIBLE, .depth = 9});
    ase_add_cel(&file, (ase_cel){9, .width = 1, .height = 1, .pixels = &red});
    assert_too_large(&file, "groups have over 2147483648 pixels");

    file = ase_begin(1, 1, 32, 1, 100);
    for (size_t i = 0; i <= RK_MAX_ASEPRITE_LAYERS; i++) {
        ase_add_layer(&file, (ase_layer){"a", ASE_VISIBLE});
    }
    assert_too_large(&file, "over 4096 layers");

    file = ase_begin(1, 1, 32, 1, 100);
    for (uint16_t layer = 0; layer < 17; layer++) {
        ase_add_layer(&file, (ase_layer){"a", ASE_VISIBLE});
        ase_add_cel(&file, (ase_cel){layer, .width = 1, .height = 1, .pixels = &red, .text = "step"});
    }
    ase_add_tags(&file, &(ase_tag){"long", .passes = 65535}, 1);
    rk_aseprite sprite = read_file(ase_save(&file, space, "a.ase"));
    assert_false(rk_sheet_from_aseprite(&(rk_sheet_file){.aseprite = &sprite}, &space->arena, &(rk_report){0}));
    rk_aseprite_free(&sprite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(real_files_match_their_pictures),
        TEST_IN_SPACE(the_transparent_index_is_clear_on_all_but_a_background),
        TEST_IN_SPACE(a_linked_cel_shows_that_of_its_own_layer_and_a_z_index_moves_it),
        TEST_IN_SPACE(groups_hide_their_layers_and_fade_them_only_if_the_file_says_so),
        TEST_IN_SPACE(tiles_flip),
        TEST_IN_SPACE(tags_become_clips_slices_boxes_and_user_data_events),
        cmocka_unit_test(damage_is_named_and_never_crashes),
        cmocka_unit_test(a_cel_that_promises_more_than_it_could_hold_is_refused_unopened),
        TEST_IN_SPACE(a_small_file_cannot_ask_for_endless_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
