#include "couch.h"

#include "host/screen.h"
#include "render/pictures.h"
#include "runtime/game.h"
#include "sim/sim.h"
#include "sketch.h"
#include <math.h>
#include <sketch_module.h>

#define RED ((rk_color){255, 0, 0, 255})
#define BLUE ((rk_color){0, 0, 255, 255})
#define assert_backdrop(image, x, y) assert_pixel(image, x, y, 24, 26, 32, 255)

/// The screen is 64 by 48, with the world's origin in its middle.
static rk_draw *start(couch *c, const char *zoom, const char *components, const char *const *settings) {
    couch_write(c, "assets/main.scene",
                rk_arena_format(&c->space->arena,
                                "{'entities': [{'components': {'rk_camera': {'zoom': %s}, 'rk_transform': {}}},"
                                " {'components': {'rk_transform': {} %s}}]}",
                                zoom, components));
    couch_start(c, &sketch_module, settings, (rk_session_desc){0});
    rk_screen *screen = RK_SERVICE(c->game->services, rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
    couch_load(c, "main.scene");
    return RK_SERVICE(c->game->frame.services, rk_draw, NULL);
}

static rk_image look(couch *c) {
    return test_draw(c->space, rk_screen_draw(RK_SERVICE(c->game->services, rk_screen, NULL), c->game, 1));
}

/// How many pixels are not the backdrop. They must all be alike.
static uint32_t count_painted(couch *c) {
    couch_frame(c, 0);
    const rk_image image = look(c);
    uint32_t count = 0;
    uint8_t red = 0;
    for (uint32_t at = 0; at < image.width * image.height; at++) {
        const rk_color pixel = test_pixel(image, at % image.width, at / image.width);
        if (pixel.r != 24) {
            assert_true(count++ == 0 || pixel.r == red);
            red = pixel.r;
        }
    }
    return count;
}

static void each_shape_covers_its_area_once_and_for_one_frame(void **state) {
    couch *c = *state;
    rk_draw *draw = start(c, "2", "", NULL);
    const rk_color veil = {255, 0, 0, 128};
    rk_draw_box(draw, (rk_vec2){0, 0}, (rk_vec2){10, 6}, (rk_pen){veil});
    assert_int_equal(count_painted(c), 20 * 12);
    assert_int_equal(count_painted(c), 0);
    rk_draw_box(draw, (rk_vec2){0, 0}, (rk_vec2){10, 6}, (rk_pen){veil, .width = 1});
    assert_int_equal(count_painted(c), 20 * 12 - 16 * 8);
    rk_draw_circle(draw, (rk_vec2){1, 0}, 10, (rk_pen){veil});
    assert_in_range(count_painted(c), 1257 - 12, 1257 + 12);
    rk_draw_circle(draw, (rk_vec2){1, 0}, 10, (rk_pen){veil, .width = 5});
    assert_in_range(count_painted(c), 942 - 12, 942 + 12);
    rk_draw_line(draw, (rk_vec2){-8, 6}, (rk_vec2){8, -6}, (rk_pen){veil, .width = 3});
    assert_in_range(count_painted(c), 240 - 6, 240 + 6);
    rk_draw_line(draw, (rk_vec2){-1e9f, 0.25f}, (rk_vec2){1e9f, 0.25f}, (rk_pen){veil});
    assert_int_equal(count_painted(c), 64);
    rk_draw_circle(draw, (rk_vec2){0, 0}, 1e30f, (rk_pen){veil});
    assert_int_equal(count_painted(c), 64 * 48);
}

static void a_shape_that_makes_no_sense_draws_nothing(void **state) {
    couch *c = *state;
    rk_draw *draw = start(c, "1", "", NULL);
    rk_draw_circle(draw, (rk_vec2){0, 0}, -4, (rk_pen){RED});
    rk_draw_circle(draw, (rk_vec2){0, 0}, NAN, (rk_pen){RED});
    rk_draw_box(draw, (rk_vec2){0, 0}, (rk_vec2){-4, 4}, (rk_pen){RED, .width = 1});
    rk_draw_line(draw, (rk_vec2){0, 0}, (rk_vec2){INFINITY, 3}, (rk_pen){RED});
    rk_draw_line(draw, (rk_vec2){2, 2}, (rk_vec2){2, 2}, (rk_pen){RED});
    assert_int_equal(count_painted(c), 0);
}

static void layers_order_shapes_and_the_screen_is_in_front(void **state) {
    couch *c = *state;
    rk_draw *draw = start(c, "2", ", 'rk_sprite': {'size': [4, 4]}", NULL);
    assert_true(rk_draw_screen_size(draw).x == 64 && rk_draw_screen_size(draw).y == 48);
    rk_draw_box_from(draw, (rk_vec2){1, 2}, (rk_vec2){3, 4}, (rk_pen){RED, .layer = -5, .on_screen = true});
    rk_draw_box_from(draw, (rk_vec2){0, 0}, (rk_vec2){2, 3}, (rk_pen){BLUE, .layer = -6, .on_screen = true});
    rk_draw_box(draw, (rk_vec2){-16, -12}, (rk_vec2){9, 9}, (rk_pen){{0, 255, 0, 255}, .layer = 1000});
    rk_draw_box(draw, (rk_vec2){0, 0}, (rk_vec2){8, 8}, (rk_pen){BLUE, .layer = -1});
    couch_frame(c, 0);
    const rk_image image = look(c);
    assert_pixel(image, 1, 2, 255, 0, 0, 255);
    assert_pixel(image, 3, 5, 255, 0, 0, 255);
    assert_pixel(image, 0, 2, 0, 0, 255, 255);
    assert_pixel(image, 4, 5, 0, 255, 0, 255);
    assert_pixel(image, 32, 24, 255, 255, 255, 255);
    assert_pixel(image, 38, 24, 0, 0, 255, 255);
}

static void a_pose_lies_between_the_last_two_ticks(void **state) {
    couch *c = *state;
    start(c, "1", ", 'Runner': {}", NULL);
    couch_run(c, 2);
    couch_frame(c, 5000000);
    const rk_image image = look(c);
    assert_pixel(image, 32 + 15, 24, 255, 0, 0, 255);
    assert_backdrop(image, 32 + 20, 24);
}

static void debug_shapes_show_until_their_caller_is_next_due(void **state) {
    couch *c = *state;
    start(c, "1", ", 'Slow': {}, 'Quick': {}", NULL);
    couch_run(c, 20);
    rk_image image = look(c);
    assert_pixel(image, 32 + 1, 24, 0, 255, 0, 255);
    assert_pixel(image, 32 + 19, 24, 0, 0, 255, 255);
    assert_backdrop(image, 32 + 18, 24);
    couch_run(c, 1);
    image = look(c);
    assert_pixel(image, 32 + 3, 24, 0, 255, 0, 255);
    assert_backdrop(image, 32 + 1, 24);
    const uint64_t hash = rk_sim_hash(c->sim);

    start(c, "1", ", 'Slow': {}, 'Quick': {}", RK_STRINGS("debug.draw=false"));
    couch_run(c, 21);
    assert_int_equal(count_painted(c), 0);
    assert_true(rk_sim_hash(c->sim) == hash);
}

static void debug_shapes_follow_a_rollback(void **state) {
    couch *c = *state;
    start(c, "1", ", 'Slow': {}, 'Quick': {}", NULL);
    rk_image seen[32];
    for (size_t tick = 0; tick < RK_COUNT(seen); tick++) {
        seen[tick] = look(c);
        couch_run(c, 1);
    }
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){19, 0, 0, 1}, NULL));
    couch_redo(c, 30);
    assert_pixel(look(c), 32 + 13, 24, 0, 255, 0, 255);
    assert_backdrop(look(c), 32 + 3, 24);
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){19, 0, 0, 0}, NULL));
    for (size_t tick = RK_COUNT(seen); tick-- > 0;) {
        assert_true(rk_sim_rollback(c->sim, tick, NULL));
        assert_images_equal(look(c), seen[tick]);
    }
}

static void debug_shapes_are_bounded(void **state) {
    couch *c = *state;
    couch_start_sim(c, &sketch_module, (rk_sim_desc){.draws_debug = true, .history.checkpoint_interval = 1});
    rk_world_spawn(c->world, &RK_VALUE(Quick, .lines = RK_MAX_SHAPES + 10), 1, NULL);
    couch_run(c, 12);
    assert_int_equal(c->sim->debug_shapes.shown.count, RK_MAX_SHAPES);
    assert_true(c->sim->debug_shapes.saved.count <= 4 * RK_MAX_SHAPES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(each_shape_covers_its_area_once_and_for_one_frame),
        TEST_ON_COUCH(a_shape_that_makes_no_sense_draws_nothing),
        TEST_ON_COUCH(layers_order_shapes_and_the_screen_is_in_front),
        TEST_ON_COUCH(a_pose_lies_between_the_last_two_ticks),
        TEST_ON_COUCH(debug_shapes_show_until_their_caller_is_next_due),
        TEST_ON_COUCH(debug_shapes_follow_a_rollback),
        TEST_ON_COUCH(debug_shapes_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
