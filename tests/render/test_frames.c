#include "render/pictures.h"

#include "render/small_tiles.h"
#include <math.h>
#include <retick/rng.h>

/// Shows the world from (0, 0) to (32, 32).
static const rk_viewport square = {{16, 16}, 1, 32, 32};

static rk_quad box(float x, float y, uint8_t red) {
    return (rk_quad){{x, y}, {4, 0}, {0, 4}, 0, 0, 4, 4, {red, 0, 0, 255}};
}

static rk_texture *sheet_texture(test_space *space) {
    const rk_image sheet = test_sheet(space, 16, 16, 1);
    return rk_texture_create(&sheet, NULL);
}

static void sprites_sort_by_layer_then_y_then_the_order_of_adding(void **state) {
    (void)state;
    const struct {
        rk_depth depth;
        uint8_t place;
    } added[] = {{{INT32_MAX}, 7},  {{0, true, 5}, 5}, {{0, false, 9}, 1},      {{0, true, 0.0f}, 4},
                 {{0, true, 5}, 6}, {{-3}, 0},         {{0, true, -300.5f}, 3}, {{0, false, 1}, 2}};
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, RK_WHITE, 0);
    for (size_t i = 0; i < RK_COUNT(added); i++) {
        const rk_quad quad = box(0, 0, added[i].place);
        rk_render_frame_add_sprite(&frame, NULL, &quad, added[i].depth);
    }
    rk_render_frame_end(&frame);
    assert_int_equal(frame.sprites.count, RK_COUNT(added));
    for (size_t i = 0; i < frame.sprites.count; i++) {
        assert_int_equal(frame.sprites.items[i].color.r, i);
    }
    rk_render_frame_free(&frame);
}

static void any_keys_sort_and_equal_ones_keep_their_order(void **state) {
    (void)state;
    rk_sorter sorter = {0};
    rk_rng rng = rk_rng_for(1, (rk_entity){0});
    for (int round = 0; round < 200; round++) {
        // Each half of the keys gets a range of its own, from a single value to all 32 bits.
        const int high_bits = rk_rng_int(&rng, 0, round % 2 == 0 ? 2 : 32);
        const int low_bits = rk_rng_int(&rng, 0, 32);
        const uint64_t least = (uint64_t)rk_rng_bits(&rng) << 32;
        const uint32_t count = (uint32_t)rk_rng_int(&rng, 0, 2 << round % 13);
        sorter.entries.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t high = (uint64_t)rk_rng_bits(&rng) >> (32 - high_bits);
            const uint64_t low = (uint64_t)rk_rng_bits(&rng) >> (32 - low_bits);
            rk_array_push(&sorter.entries, (rk_sort_entry){least + (high << 32 | low), i});
        }
        rk_sorter_sort(&sorter);
        for (uint32_t i = 1; i < count; i++) {
            const rk_sort_entry before = sorter.entries.items[i - 1];
            const rk_sort_entry after = sorter.entries.items[i];
            assert_true(before.key < after.key || (before.key == after.key && before.value < after.value));
        }
    }
    rk_sorter_free(&sorter);
}

static void neighbours_that_share_a_texture_share_a_batch(void **state) {
    rk_texture *texture = sheet_texture(*state);
    const rk_quad quad = box(0, 0, 255);
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, RK_WHITE, 0);
    for (int i = 0; i < 6; i++) {
        rk_render_frame_add_sprite(&frame, i % 2 ? texture : NULL, &quad, (rk_depth){.layer = i % 2 * 2});
    }
    rk_render_frame_add_chunk(&frame, &(rk_tile_chunk){0}, (rk_depth){1});
    rk_render_frame_end(&frame);
    assert_int_equal(frame.batches.count, 3);
    assert_int_equal(frame.batches.items[0].count, 3);
    assert_true(frame.batches.items[1].is_tiles);
    assert_ptr_equal(frame.batches.items[2].texture, texture);
    assert_int_equal(frame.batches.items[2].first, 3);
    rk_render_frame_free(&frame);
    free(texture);
}

static void what_is_off_screen_or_not_finite_is_dropped(void **state) {
    (void)state;
    const rk_quad quads[] = {box(-4, 0, 1),
                             box(0, 32, 1),
                             box(NAN, 0, 1),
                             box(0, INFINITY, 1),
                             {.across = {INFINITY, 0}, .down = {0, 4}, .color = RK_WHITE},
                             box(-3.5f, 31.5f, 2)};
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, RK_WHITE, NAN);
    for (size_t i = 0; i < RK_COUNT(quads); i++) {
        rk_render_frame_add_sprite(&frame, NULL, &quads[i], (rk_depth){0});
    }
    rk_render_frame_end(&frame);
    assert_int_equal(frame.sprites.count, 1);
    assert_int_equal(frame.sprites.items[0].color.r, 2);
    rk_render_frame_free(&frame);
}

static rk_image draw_one(test_space *space, const rk_texture *texture, rk_quad quad, rk_color clear_color) {
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, clear_color, 0);
    rk_render_frame_add_sprite(&frame, texture, &quad, (rk_depth){0});
    rk_render_frame_end(&frame);
    const rk_image image = test_draw(space, &frame);
    rk_render_frame_free(&frame);
    return image;
}

static void alpha_blends_over_a_colour_and_stays_straight_over_nothing(void **state) {
    const rk_quad quad = {{0, 0}, {7, 0}, {0, 1}, .color = {200, 100, 0, 128}};
    const rk_image over_blue = draw_one(*state, NULL, quad, (rk_color){0, 0, 200, 255});
    assert_pixel(over_blue, 0, 0, 100, 50, 100, 255);
    assert_pixel(over_blue, 6, 0, 100, 50, 100, 255);
    assert_pixel(over_blue, 7, 0, 0, 0, 200, 255);
    assert_pixel_near(draw_one(*state, NULL, quad, (rk_color){0}), 0, 0, 200, 100, 0, 128);
}

static void a_turned_quad_shows_the_texel_under_each_pixel(void **state) {
    rk_texture *texture = sheet_texture(*state);
    // A diamond whose top corner is the source's top-left, with each texel 2 pixels along the diagonals.
    const rk_image image =
        draw_one(*state, texture, (rk_quad){{16.5f, 0}, {8, 8}, {-8, 8}, 2, 3, 4, 4, RK_WHITE}, (rk_color){0});
    assert_texel(image, 16, 1, 2, 3, 1);
    assert_texel(image, 22, 7, 5, 3, 1);
    assert_texel(image, 10, 7, 2, 6, 1);
    assert_texel(image, 16, 14, 5, 6, 1);
    assert_clear(image, 10, 1);
    assert_clear(image, 22, 14);
    free(texture);
}

static void no_quad_however_wild_draws_a_texel_from_outside_its_source(void **state) {
    static const float lengths[] = {0, 1e-30f, -1e-5f, 0.5f, 1, -7, 16.25f, -31, 1e4f, -1e12f, 3e38f};
    rk_texture *texture = sheet_texture(*state);
    uint32_t seed = 1;
    size_t drawn = 0;
    for (int round = 0; round < 1500; round++) {
        float numbers[6];
        for (size_t i = 0; i < RK_COUNT(numbers); i++) {
            seed = seed * 1664525u + 1013904223u;
            numbers[i] = seed >> 30 == 0 ? 0 : lengths[(seed >> 8) % RK_COUNT(lengths)];
        }
        const rk_quad quad = {
            {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}, 4, 8, 3, 5, RK_WHITE};
        const rk_image image = draw_one(*state, texture, quad, (rk_color){0});
        for (const uint8_t *pixel = image.pixels; pixel < image.pixels + 32 * 32 * 4; pixel += 4) {
            if (pixel[3] != 0) {
                assert_true(pixel[0] >= 4 && pixel[0] < 7 && pixel[1] >= 8 && pixel[1] < 13);
                drawn++;
            }
        }
    }
    assert_true(drawn > 10000);
    free(texture);
}

static void each_blend_mode_meets_what_is_behind_in_its_own_way(void **state) {
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, (rk_color){200, 100, 0, 255}, 0);
    for (rk_blend mode = RK_BLEND_NORMAL; mode <= RK_BLEND_SCREEN; mode++) {
        const rk_quad quad = {{8 * (float)mode, 0}, {5, 0}, {0, 4}, .color = {128, 128, 128, 255}};
        rk_render_frame_add_sprite(&frame, NULL, &quad, (rk_depth){.finish.blend = mode});
    }
    rk_render_frame_end(&frame);

    const rk_image image = test_draw(*state, &frame);
    assert_pixel(image, 1, 1, 128, 128, 128, 255);
    assert_pixel(image, 9, 1, 255, 228, 128, 255);
    assert_pixel_near(image, 17, 1, 100, 50, 0, 255);
    assert_pixel_near(image, 28, 1, 228, 178, 128, 255);
    rk_render_frame_free(&frame);
}

static void a_smooth_sprite_mixes_texels_but_none_from_outside_its_source(void **state) {
    rk_texture *texture = sheet_texture(*state);
    texture->pixels[4] = 0xff000000u;
    texture->pixels[5] = 0xffc80000u;
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, RK_WHITE, 0);
    const rk_quad quad = {{0, 0}, {8, 0}, {0, 4}, 4, 0, 2, 1, RK_WHITE};
    rk_render_frame_add_sprite(&frame, texture, &quad, (rk_depth){.finish.is_smooth = true});
    rk_render_frame_end(&frame);

    const rk_image image = test_draw(*state, &frame);
    assert_pixel(image, 0, 0, 0, 0, 0, 255);
    assert_pixel(image, 3, 3, 75, 0, 0, 255);
    assert_pixel(image, 7, 3, 200, 0, 0, 255);
    rk_render_frame_free(&frame);
    free(texture);
}

static void a_view_draws_only_in_its_part_and_a_later_one_can_show_a_target(void **state) {
    const rk_quad everywhere = {{-99, -99}, {200, 0}, {0, 200}, .color = {9, 0, 0, 255}};
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, square, RK_WHITE, 0);
    rk_texture *target = rk_render_frame_add_target(&frame, 4, 4);
    rk_render_frame_begin_view(&frame, (rk_render_view){{{0, 0}, 1, 2, 4}, .target = target});
    rk_render_frame_add_sprite(&frame, NULL, &everywhere, (rk_depth){0});
    rk_render_frame_begin_view(
        &frame, (rk_render_view){{{4, 4}, 4, 32, 32}, 16, 16, .clears = true, .clear_color = {0, 0, 7, 255}});
    rk_render_frame_add_sprite(&frame, target, &(rk_quad){{0, 0}, {4, 0}, {0, 4}, 0, 0, 4, 4, RK_WHITE}, (rk_depth){0});
    rk_render_frame_end(&frame);

    const rk_image image = test_draw(*state, &frame);
    assert_pixel(image, 15, 15, 255, 255, 255, 255);
    assert_pixel(image, 16, 16, 9, 0, 0, 255);
    assert_pixel(image, 23, 31, 9, 0, 0, 255);
    assert_pixel(image, 24, 31, 0, 0, 7, 255);
    rk_render_frame_free(&frame);
}

static void small_tiles_give_the_same_pixels_as_single_quads(void **state) {
    enum { SIDE = 48, CELLS = 16, LOOKS = 40, ROUNDS = 400 };
    rk_texture *texture = sheet_texture(*state);
    rk_tile_still stills[LOOKS];
    rk_tile_look looks[LOOKS] = {0};
    for (uint16_t i = 1; i < (uint16_t)LOOKS; i++) {
        stills[i] = (rk_tile_still){texture, {{0, 0}, {8, 0}, {0, 8}, i % 8, i / 8, 8, 8}};
        looks[i] = (rk_tile_look){&stills[i], 1};
    }
    stills[1].quad = (rk_quad){{8, 0}, {-8, 0}, {0, 8}, 0, 0, 8, 8};
    stills[2].quad = (rk_quad){{0, 0}, {0, 8}, {8, 0}, 0, 0, 8, 8};
    stills[3].quad = (rk_quad){{-4, -4}, {16, 0}, {0, 16}, 0, 0, 16, 16};
    uint32_t taken = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        rk_rng rng = rk_rng_for(7, (rk_entity){round, 1});
        uint32_t cells[CELLS * CELLS];
        for (size_t i = 0; i < RK_COUNT(cells); i++) {
            cells[i] = rk_rng_bits(&rng) % LOOKS;
        }
        const rk_tile_chunk chunk = {looks, cells, CELLS,          CELLS,
                                     1,     CELLS, .step = {8, 8}, .color = {250, 200, 90, 140}};
        const rk_finish finish = {(rk_blend)(round % 4)};
        rk_projection projection = {.zoom = round % 5 == 0 ? 0.125 : rk_rng_range(&rng, 0.01f, 0.8f),
                                    .shift = {rk_rng_int(&rng, -40, 40) / 2.0, rk_rng_range(&rng, -20, 20)}};
        uint32_t quick[SIDE * SIDE];
        uint32_t plain[SIDE * SIDE];
        memset(quick, 0x80, sizeof quick);
        memset(plain, 0x80, sizeof plain);
        if (!rk_raster_small_tiles(&(rk_canvas){quick, SIDE, SIDE, SIDE}, projection, &chunk, 0, finish)) {
            continue;
        }
        taken++;
        for (uint32_t i = 0; i < RK_COUNT(cells); i++) {
            const uint32_t row = i / CELLS;
            projection.offset = (rk_point){i % CELLS * 8.0, row * 8.0};
            if (cells[i] != 0) {
                rk_raster_quad(&(rk_canvas){plain, SIDE, SIDE, SIDE}, &projection, texture, &stills[cells[i]].quad,
                               rk_pixel_of(chunk.color), finish);
            }
        }
        assert_memory_equal(quick, plain, sizeof quick);
    }
    assert_in_range(taken, ROUNDS * 9 / 10, ROUNDS);
    free(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_sort_by_layer_then_y_then_the_order_of_adding),
        cmocka_unit_test(any_keys_sort_and_equal_ones_keep_their_order),
        TEST_IN_SPACE(neighbours_that_share_a_texture_share_a_batch),
        cmocka_unit_test(what_is_off_screen_or_not_finite_is_dropped),
        TEST_IN_SPACE(alpha_blends_over_a_colour_and_stays_straight_over_nothing),
        TEST_IN_SPACE(a_turned_quad_shows_the_texel_under_each_pixel),
        TEST_IN_SPACE(no_quad_however_wild_draws_a_texel_from_outside_its_source),
        TEST_IN_SPACE(small_tiles_give_the_same_pixels_as_single_quads),
        TEST_IN_SPACE(each_blend_mode_meets_what_is_behind_in_its_own_way),
        TEST_IN_SPACE(a_smooth_sprite_mixes_texels_but_none_from_outside_its_source),
        TEST_IN_SPACE(a_view_draws_only_in_its_part_and_a_later_one_can_show_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
