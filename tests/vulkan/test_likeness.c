// The Vulkan renderer against the software one, which is the reference for what a frame means.
#include "vulkan/card.h"

#include "base/hash.h"
#include "render/codes.h"
#include <math.h>

enum { WIDTH = 200, HEIGHT = 151, SHEET_SIDE = 64, TILE = 8, MARK = 77, OUTSIDE = 200, ROUNDING = 2 };

typedef struct studio {
    test_card card;
    rk_render_frame frame;
    rk_texture *sheet; ///< Red is x, and green is y. Blue is MARK in the tile at (16, 16), and OUTSIDE elsewhere.
    rk_texture *glass; ///< Random colours and opacities.
    uint64_t random;
} studio;

static uint32_t below(studio *s, uint32_t end) {
    s->random = rk_hash_combine(s->random, 1);
    return (uint32_t)(s->random % end);
}

static double between(studio *s, double least, double most) {
    return least + (most - least) * below(s, 1u << 30) / (1u << 30);
}

static rk_color any_color(studio *s) {
    return (rk_color){(uint8_t)below(s, 256), (uint8_t)below(s, 256), (uint8_t)below(s, 256), (uint8_t)below(s, 256)};
}

static int open_studio(void **state) {
    studio *s = RK_NEW(studio, 1);
    test_card_open(&s->card, (rk_gpu_desc){0});
    s->sheet = rk_texture_create_blank(SHEET_SIDE, SHEET_SIDE);
    s->glass = rk_texture_create_blank(SHEET_SIDE, SHEET_SIDE);
    for (uint32_t i = 0; i < SHEET_SIDE * SHEET_SIDE; i++) {
        const uint8_t x = i % SHEET_SIDE;
        const uint8_t y = (uint8_t)(i / SHEET_SIDE);
        s->sheet->pixels[i] = rk_pixel_of((rk_color){x, y, x / TILE == 2 && y / TILE == 2 ? MARK : OUTSIDE, 255});
        s->glass->pixels[i] = rk_pixel_of(any_color(s));
    }
    rk_texture_seal(s->sheet);
    rk_texture_seal(s->glass);
    *state = s;
    return 0;
}

static int close_studio(void **state) {
    studio *s = *state;
    test_card_close(&s->card);
    rk_render_frame_free(&s->frame);
    free(s->sheet);
    free(s->glass);
    free(s);
    return 0;
}

static void begin(studio *s, rk_point center, double zoom) {
    rk_render_frame_begin(&s->frame, (rk_viewport){center, zoom, WIDTH, HEIGHT}, (rk_color){40, 90, 160, 255}, 0);
}

static size_t differences(studio *s, int tolerance) {
    rk_render_frame_end(&s->frame);
    return test_card_differences(&s->card, &s->frame, tolerance);
}

/// In one of the eight upright orientations, on a whole or half pixel in view.
static rk_quad upright_quad(studio *s) {
    const rk_area view = s->frame.visible;
    const uint16_t width = (uint16_t)(1 + below(s, 24));
    const uint16_t height = (uint16_t)(1 + below(s, 24));
    const float across = below(s, 2) ? (float)width : -(float)width;
    const float down = below(s, 2) ? (float)height : -(float)height;
    const bool is_swapped = below(s, 2);
    return (rk_quad){{(float)(floor(between(s, view.min.x, view.max.x) * 2) / 2),
                      (float)(floor(between(s, view.min.y, view.max.y) * 2) / 2)},
                     is_swapped ? (rk_vec2){0, across} : (rk_vec2){across, 0},
                     is_swapped ? (rk_vec2){down, 0} : (rk_vec2){0, down},
                     (uint16_t)below(s, 40),
                     (uint16_t)below(s, 40),
                     width,
                     height,
                     RK_WHITE};
}

static void scatter(studio *s, const rk_texture *texture, uint32_t count, rk_finish finish) {
    for (uint32_t i = 0; i < count; i++) {
        const rk_quad quad = upright_quad(s);
        rk_render_frame_add_sprite(&s->frame, texture, &quad, (rk_depth){.finish = finish});
    }
}

static void plain_sprites_match_exactly_even_on_ties_and_far_out(void **state) {
    studio *s = *state;
    const double zooms[] = {1, 2, 3, 0.5, 1.5, 0.25, 7, 256, 1.0 / 64};
    const rk_point centers[] = {{0, 0}, {0.5, -0.25}, {4000000.5, -3000000}, {1e9 + 3, 1e9 + 5}};
    for (size_t i = 0; i < RK_COUNT(zooms) * RK_COUNT(centers); i++) {
        begin(s, centers[i % RK_COUNT(centers)], zooms[i / RK_COUNT(centers)]);
        scatter(s, s->sheet, 60, (rk_finish){0});
        scatter(s, NULL, 5, (rk_finish){0});
        assert_int_equal(differences(s, 0), 0);
    }
}

static void each_blend_mode_matches_within_rounding(void **state) {
    studio *s = *state;
    for (uint32_t i = 0; i < 16; i++) {
        begin(s, (rk_point){0}, 2);
        s->frame.clear_color = any_color(s);
        const rk_quad quad = {{-32, -32}, {64, 0}, {0, 64}, 0, 0, 64, 64, i < 8 ? RK_WHITE : any_color(s)};
        const rk_finish finish = {(rk_blend)(i % 4), .is_smooth = i / 4 % 2};
        rk_render_frame_add_sprite(&s->frame, s->glass, &quad, (rk_depth){.finish = finish});
        assert_int_equal(differences(s, ROUNDING), 0);
    }
}

static void turned_and_stretched_sprites_match_but_for_a_few_ties(void **state) {
    studio *s = *state;
    size_t count = 0;
    for (uint32_t round = 0; round < 10; round++) {
        begin(s, (rk_point){between(s, -1e5, 1e5), between(s, -1e5, 1e5)}, between(s, 0.3, 4));
        for (uint32_t i = 0; i < 30; i++) {
            rk_quad quad = upright_quad(s);
            quad.across = (rk_vec2){(float)between(s, -30, 30), (float)between(s, -30, 30)};
            quad.down = (rk_vec2){i % 5 == 0 ? 0 : (float)between(s, -30, 30), (float)between(s, -30, 30)};
            rk_render_frame_add_sprite(&s->frame, i % 7 == 0 ? NULL : s->sheet, &quad,
                                       (rk_depth){.finish.is_smooth = round % 2});
        }
        count += differences(s, round % 2 == 0 ? 0 : ROUNDING);
    }
    assert_in_range(count, 0, 10 * WIDTH * HEIGHT / 5000);
}

static void add_floor(studio *s, const rk_tile_look *look, rk_point origin, uint64_t edition, rk_finish finish) {
    static const uint32_t cells[16 * 16];
    const rk_area view = rk_area_moved(s->frame.visible, (rk_point){-origin.x, -origin.y});
    const double side = 16 * TILE;
    for (int64_t row = (int64_t)floor(view.min.y / side) - 1; (double)row * side < view.max.y + side; row++) {
        for (int64_t column = (int64_t)floor(view.min.x / side) - 1; (double)column * side < view.max.x + side;
             column++) {
            const rk_tile_chunk chunk = {
                look,         cells,  16,       16,     1, 16, {(double)column * side, (double)row * side},
                {TILE, TILE}, origin, RK_WHITE, edition};
            rk_render_frame_add_chunk(&s->frame, &chunk, (rk_depth){.finish = finish});
        }
    }
}

static void tiles_have_no_seam_overlap_or_stray_texel_anywhere(void **state) {
    studio *s = *state;
    const rk_tile_still still = {s->sheet, {{TILE + 0.3f, 0.1f}, {-TILE, 0}, {0, TILE}, 16, 16, TILE, TILE, RK_WHITE}};
    const rk_tile_look look = {&still, 1};
    for (uint32_t round = 0; round < 80; round++) {
        const double reach = round % 3 == 0 ? 1e3 : 1e10;
        begin(s, (rk_point){between(s, -reach, reach), between(s, -reach, reach)}, exp2(between(s, -1.5, 8)));
        s->frame.clear_color = (rk_color){0};
        // Adding shows a pixel that two tiles cover, as well as one that none does.
        add_floor(s, &look, (rk_point){between(s, -9, 9), between(s, -9, 9)}, round % 2,
                  (rk_finish){RK_BLEND_ADD, .is_smooth = round % 5 == 0});
        rk_render_frame_end(&s->frame);
        rk_image image = test_card_draw(&s->card, &s->frame);
        for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
            assert_int_equal(image.pixels[i * 4 + 2], MARK);
        }
        rk_image_free(&image);
    }
}

static void an_endless_image_matches_even_when_its_copies_are_smaller_than_pixels(void **state) {
    studio *s = *state;
    const rk_tile_still still = {s->sheet, {{0, 0}, {3, 0}, {0, 3}, 5, 6, 3, 3, RK_WHITE}};
    for (uint32_t shrink = 1; shrink <= 64; shrink *= 8) {
        begin(s, (rk_point){0}, 1.0 / shrink);
        const rk_tile_chunk chunk = {&(rk_tile_look){&still, 1},
                                     &(uint32_t){0},
                                     .columns = 60 * shrink,
                                     .rows = 40 * shrink,
                                     .first = {-90.0 * shrink, -60.0 * shrink},
                                     .step = {3, 3},
                                     .color = RK_WHITE};
        rk_render_frame_add_chunk(&s->frame, &chunk, (rk_depth){0});
        assert_int_equal(differences(s, 0), 0);
    }
}

static void views_and_targets_match_as_their_sizes_change(void **state) {
    studio *s = *state;
    for (uint16_t side = 30; side < 90; side += 20) {
        begin(s, (rk_point){0}, 1);
        scatter(s, s->sheet, 20, (rk_finish){0});
        rk_texture *target = rk_render_frame_add_target(&s->frame, side, 40);
        const rk_texture *untouched = rk_render_frame_add_target(&s->frame, 8, 8);
        for (uint32_t visit = 0; visit < 2; visit++) {
            rk_render_frame_begin_view(&s->frame, (rk_render_view){{{5, 5}, 2, 60, 30}, 4, 3 + visit * 9, target});
            scatter(s, s->sheet, 3, (rk_finish){0});
            rk_render_frame_begin_view(
                &s->frame,
                (rk_render_view){{{0, 0}, 1, 120, 120}, visit * 101, 50, .clears = visit == 1, {9, 8, 7, 255}});
            rk_render_frame_add_sprite(&s->frame, target,
                                       &(rk_quad){{-70, -40}, {(float)side * 2, 0}, {0, 80}, 0, 0, side, 40, RK_WHITE},
                                       (rk_depth){0});
            rk_render_frame_add_sprite(&s->frame, untouched, &(rk_quad){{0, 0}, {8, 0}, {0, 8}, 0, 0, 8, 8, RK_WHITE},
                                       (rk_depth){0});
        }
        assert_int_equal(differences(s, 0), 0);
    }
}

static void a_picture_longer_than_the_device_takes_is_drawn_in_pieces(void **state) {
    studio *s = *state;
    rk_render_frame_begin(&s->frame, (rk_viewport){{0, 0}, 1, RK_MAX_IMAGE_SIDE - 5, 9}, (rk_color){0}, 0);
    scatter(s, s->sheet, 6000, (rk_finish){0});
    assert_int_equal(differences(s, 0), 0);
}

static void an_image_longer_than_the_device_takes_is_refused_with_the_limit(void **state) {
    studio *s = *state;
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    rk_texture *strip = rk_texture_seal(rk_texture_create_blank(rk_vk_longest_side(&card.gpu->device) + 1, 1));
    begin(s, (rk_point){0}, 1);
    rk_render_frame_add_sprite(&s->frame, strip, &(rk_quad){{0, 0}, {8, 0}, {0, 8}, 0, 0, 1, 1, RK_WHITE},
                               (rk_depth){0});
    rk_render_frame_end(&s->frame);
    rk_error err = {0};
    assert_false(rk_vk_draw(card.gpu, &s->frame, &err));
    assert_int_equal(err.code, RK_CODE_GPU_LIMIT);
    assert_contains(err.message, "on a side; split the image");
    test_card_close(&card);
    free(strip);
}

static void the_processor_is_taken_for_a_device_only_if_that_is_allowed(void **state) {
    const studio *s = *state;
    rk_error err = {0};
    rk_gpu *gpu = rk_vk_open(&(rk_gpu_desc){0}, &err);
    assert_true((gpu == NULL) == rk_vk_facts(s->card.gpu).is_emulated);
    if (gpu == NULL) {
        assert_contains(err.message, "runs on the processor");
    } else {
        rk_vk_close(gpu);
    }
}

static void the_validation_layer_is_listening(void **state) {
    (void)state;
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    rk_vk_device *device = &card.gpu->device;
    rk_vk_stream *stream = &card.gpu->streams[0];
    rk_vk_buffer buffer;
    assert_true(rk_vk_buffer_create(device, &buffer, 64, RK_VK_ON_DEVICE) && rk_vk_stream_begin(device, stream));
    print_message("A hazard follows, on purpose.\n");
    vkCmdFillBuffer(stream->draws, buffer.handle, 0, 64, 0);
    vkCmdFillBuffer(stream->draws, buffer.handle, 0, 64, 1);
    assert_int_equal(card.complaints, 1);
    card.complaints = 0;
    rk_vk_buffer_destroy(device, &buffer);
    test_card_close(&card);
}

/// cmocka lets a failure in a group's tear-down pass, so this is a test, and the last.
static void the_validation_layer_has_said_nothing(void **state) {
    close_studio(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_sprites_match_exactly_even_on_ties_and_far_out),
        cmocka_unit_test(each_blend_mode_matches_within_rounding),
        cmocka_unit_test(turned_and_stretched_sprites_match_but_for_a_few_ties),
        cmocka_unit_test(tiles_have_no_seam_overlap_or_stray_texel_anywhere),
        cmocka_unit_test(an_endless_image_matches_even_when_its_copies_are_smaller_than_pixels),
        cmocka_unit_test(views_and_targets_match_as_their_sizes_change),
        cmocka_unit_test(a_picture_longer_than_the_device_takes_is_drawn_in_pieces),
        cmocka_unit_test(an_image_longer_than_the_device_takes_is_refused_with_the_limit),
        cmocka_unit_test(the_processor_is_taken_for_a_device_only_if_that_is_allowed),
        cmocka_unit_test(the_validation_layer_is_listening),
        cmocka_unit_test(the_validation_layer_has_said_nothing),
    };
    return cmocka_run_group_tests(tests, open_studio, NULL);
}
