#include "sprite/theatre.h"

#include "render/pictures.h"

#define BLOCK(x, y, side, red) AT(x, y), RK_VALUE(rk_sprite, .size = {side, side}, .color = {red, 0, 0, 255})

static void open_with(theatre *self, rk_cameras *cameras) {
    assert_true(rk_catalog_scan(&self->catalog, self->space->folder, NULL));
    self->assets = rk_stage_create_assets(&self->catalog);
    self->stage =
        rk_stage_create(self->world, &(rk_stage_desc){self->assets, &self->problems.report, .cameras = cameras});
}

static rk_image shoot(theatre *self, rk_stage_shot shot) {
    shot.blend = 1;
    shot.width = shot.width != 0 ? shot.width : 64;
    shot.height = shot.height != 0 ? shot.height : 64;
    shot.background = (rk_color){0, 0, 9, 255};
    rk_stage_build_frame(self->stage, self->world, &shot, &self->frame);
    return test_draw(self->space, &self->frame);
}

static rk_camera_view view_after(theatre *self, const rk_cameras *cameras, float dt) {
    shoot(self, (rk_stage_shot){.dt = dt});
    return rk_cameras_view(cameras, 0);
}

static void move(theatre *self, rk_entity entity, float x) {
    assert_true(rk_world_set(self->world, entity, AT(x, 0), NULL));
}

static void the_view_moves_only_when_its_subject_leaves_the_dead_zone_and_stops_at_its_bounds(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    const rk_entity hero = SPAWN(self, AT(0, 0));
    SPAWN_LOCAL(self, RK_VALUE(rk_camera, .follow = hero, .dead_zone = {20, 20}, .bounds_min = {-100, -100},
                               .bounds_max = {100, 100}));
    open_with(self, &cameras);
    view_after(self, &cameras, 0);

    const float places[][2] = {{9, 0}, {25, 15}, {10, 15}, {0, 10}, {500, 68}};
    for (size_t i = 0; i < RK_COUNT(places); i++) {
        move(self, hero, places[i][0]);
        assert_float_equal(view_after(self, &cameras, 0.1f).center.x, places[i][1], 0);
    }
}

static void a_lagging_camera_catches_up_alike_at_any_frame_rate(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    const rk_entity hero = SPAWN(self, AT(40, 0));
    SPAWN_LOCAL(self, RK_VALUE(rk_camera, .follow = hero, .lag = 0.5f, .offset = {-40, 0}));
    open_with(self, &cameras);
    assert_float_equal(view_after(self, &cameras, 0).center.x, 0, 0);
    move(self, hero, 140);

    for (int frame = 0; frame < 9; frame++) {
        view_after(self, &cameras, 0.025f);
    }

    assert_float_equal(view_after(self, &cameras, 0.275f).center.x, 63.212, 0.01);
}

static void a_higher_priority_takes_over_by_gliding_and_gives_back_by_cutting(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_camera));
    open_with(self, &cameras);
    view_after(self, &cameras, 0);
    const rk_entity close_up =
        SPAWN_LOCAL(self, AT(100, 0), RK_VALUE(rk_camera, .zoom = 4, .priority = 1, .blend_seconds = 1));

    const rk_camera_view halfway = view_after(self, &cameras, 0.5f);
    assert_float_equal(halfway.center.x, 50, 1e-3);
    assert_float_equal(halfway.zoom, 2, 1e-3);
    assert_float_equal(view_after(self, &cameras, 0.6f).center.x, 100, 0);
    assert_true(rk_world_set_enabled(self->world, close_up, RK_TYPE(rk_camera), false, NULL));
    assert_float_equal(view_after(self, &cameras, 0.01f).center.x, 0, 0);
}

static void a_shake_stays_within_its_reach_and_dies_away(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_camera));
    open_with(self, &cameras);
    rk_cameras_shake(&cameras, RK_ALL_SCREENS, 8, 0.5f);
    rk_cameras_shake(&cameras, 0, 1, 9);

    float farthest = 0;
    for (int frame = 0; frame < 31; frame++) {
        farthest = rk_max(farthest, rk_abs(view_after(self, &cameras, 1 / 60.0f).center.x));
    }

    assert_in_range(farthest, 3, 8);
    assert_float_equal(view_after(self, &cameras, 0.01f).center.x, 0, 0);
}

static void cameras_of_different_screens_split_the_window_and_an_inset_lies_over_them(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    for (uint8_t screen = 0; screen < 3; screen++) {
        SPAWN(self, BLOCK(1000 * (float)screen, 0, 100, (uint8_t)(screen + 1)));
        SPAWN_LOCAL(self, AT(1000 * (float)screen, 0),
                    RK_VALUE(rk_camera, .screen = screen, .inset_corner = {0.75f, 0},
                             .inset_size = {screen == 2 ? 0.25f : 0, 0.25f}));
    }
    open_with(self, &cameras);

    const rk_image image = shoot(self, (rk_stage_shot){0});

    assert_pixel(image, 31, 63, 1, 0, 0, 255);
    assert_pixel(image, 32, 63, 2, 0, 0, 255);
    assert_pixel(image, 48, 15, 3, 0, 0, 255);
    assert_float_equal(rk_cameras_to_world(&cameras, (rk_vec2){50, 40}).x, 1002, 0);
    assert_float_equal(rk_cameras_to_world(&cameras, (rk_vec2){50, 4}).x, 1994, 0);
    assert_float_equal(rk_cameras_to_screen(&cameras, 1, (rk_vec2){1002, 0}).x, 50, 0);
}

static void a_letterboxed_picture_keeps_its_shape_between_bars(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    SPAWN(self, BLOCK(0, 0, 8, 200));
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_camera));
    open_with(self, &cameras);

    const rk_image image = shoot(self, (rk_stage_shot){100, 40, .framing = {RK_SCALING_LETTERBOX, 16, 16}});

    assert_pixel(image, 29, 20, 0, 0, 0, 255);
    assert_pixel(image, 30, 20, 0, 0, 9, 255);
    assert_pixel(image, 40, 10, 200, 0, 0, 255);
    assert_pixel(image, 60, 20, 0, 0, 9, 255);
    assert_float_equal(rk_cameras_from_window(&cameras, (rk_vec2){70, 0}).x, 16, 0);
}

static void pixel_scaling_makes_every_pixel_a_whole_square_however_things_turn(void **state) {
    theatre *self = *state;
    rk_cameras cameras = {0};
    SPAWN(self, RK_VALUE(rk_transform, .rotation = 0.5f), RK_VALUE(rk_sprite, .size = {9, 9}));
    SPAWN_LOCAL(self, AT(0.3f, 0.4f), RK_VALUE(rk_camera));
    open_with(self, &cameras);

    const rk_image image = shoot(self, (rk_stage_shot){60, 54, .framing = {RK_SCALING_PIXEL, 16, 16}});

    assert_pixel(image, 5, 20, 0, 0, 0, 255);
    assert_pixel(image, 30, 27, 255, 255, 255, 255);
    for (uint32_t y = 0; y < 48; y++) {
        for (uint32_t x = 0; x < 48; x++) {
            assert_int_equal(test_pixel(image, 6 + x, 3 + y).r, test_pixel(image, 6 + x / 3 * 3, 3 + y / 3 * 3).r);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(the_view_moves_only_when_its_subject_leaves_the_dead_zone_and_stops_at_its_bounds),
        TEST_IN_THEATRE(a_lagging_camera_catches_up_alike_at_any_frame_rate),
        TEST_IN_THEATRE(a_higher_priority_takes_over_by_gliding_and_gives_back_by_cutting),
        TEST_IN_THEATRE(a_shake_stays_within_its_reach_and_dies_away),
        TEST_IN_THEATRE(cameras_of_different_screens_split_the_window_and_an_inset_lies_over_them),
        TEST_IN_THEATRE(a_letterboxed_picture_keeps_its_shape_between_bars),
        TEST_IN_THEATRE(pixel_scaling_makes_every_pixel_a_whole_square_however_things_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
