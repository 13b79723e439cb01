#include "sprite/theatre.h"

#include "base/hash.h"
#include "vulkan/card.h"

#define DARKNESS RK_VALUE(rk_ambient, .color = {0, 0, 0, 255})
#define TURNED(x, y, angle) RK_VALUE(rk_transform, .position = {x, y}, .rotation = (angle))
/// Fully bright almost to its radius, and with hard edges unless it says otherwise.
#define LIGHT(...) RK_VALUE(rk_light, .falloff = RK_FALLOFF_FLAT, .softness = 0, __VA_ARGS__)
#define SOLID "<properties><property name='solid' type='bool' value='true'/></properties>"

/// The picture's pixels are the world's, and a white floor fills them.
static void open_room(theatre *self) {
    SPAWN_LOCAL(self, AT(32, 32), RK_VALUE(rk_camera));
    SPAWN(self, AT(32, 32), RK_VALUE(rk_sprite, .size = {64, 64}));
    assert_true(theatre_open(self, false));
}

static const rk_render_frame *frame_at(theatre *self, rk_light_quality quality, double seconds) {
    const rk_stage_shot shot = {64, 64, 1, .seconds = seconds, .light_quality = quality};
    rk_stage_build_frame(self->stage, self->world, &shot, &self->frame);
    return &self->frame;
}

static rk_image picture(theatre *self) {
    return test_draw(self->space, frame_at(self, RK_LIGHTING_HIGH, 0));
}

#define assert_lit(image, x, y) assert_pixel_near(image, x, y, 255, 255, 255, 255)
#define assert_dark(image, x, y) assert_pixel_near(image, x, y, 0, 0, 0, 255)

static void lights_add_to_the_ambient_and_fall_off(void **state) {
    theatre *self = *state;
    SPAWN(self, RK_VALUE(rk_ambient, .color = {10, 20, 30, 255}));
    SPAWN(self, AT(10.5f, 10.5f),
          RK_VALUE(rk_light, .radius = 20, .falloff = RK_FALLOFF_LINEAR, .color = {200, 0, 0, 255}));
    SPAWN_LOCAL(self, AT(40.5f, 50.5f),
                RK_VALUE(rk_light, .radius = 10, .offset = {10, 0}, .intensity = 2, .color = {0, 100, 0, 255}));
    open_room(self);
    const rk_image image = picture(self);
    assert_pixel_near(image, 20, 10, 110, 20, 30, 255);
    assert_pixel(image, 31, 10, 10, 20, 30, 255);
    assert_pixel_near(image, 50, 50, 10, 220, 30, 255);
    assert_lit(test_draw(self->space, frame_at(self, RK_LIGHTING_OFF, 0)), 31, 10);
}

static void without_an_ambient_nothing_is_dimmed_but_a_glow_shows(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(10.5f, 10.5f), RK_VALUE(rk_sprite, .color = {0, 0, 0, 255}, .layer = 1));
    SPAWN(self, AT(10.5f, 10.5f), RK_VALUE(rk_light, .glow = 0.5f, .color = {200, 0, 0, 255}));
    open_room(self);
    assert_pixel_near(picture(self), 10, 10, 100, 0, 0, 255);
    assert_lit(picture(self), 60, 60);
}

static void a_caster_is_lit_and_shades_a_widening_wedge(void **state) {
    theatre *self = *state;
    SPAWN(self, DARKNESS);
    SPAWN(self, AT(0, 32), LIGHT(.radius = 100), RK_VALUE(rk_shadow_caster));
    SPAWN(self, AT(20, 32), RK_VALUE(rk_shadow_caster, .size = {8, 8}));
    open_room(self);
    const rk_image image = picture(self);
    assert_lit(image, 22, 32);
    // The shadow's edges pass through (16, 28) and (16, 36).
    for (uint32_t x = 24; x < 64; x++) {
        for (uint32_t y = 0; y < 64; y++) {
            const float beyond = rk_abs((float)y + 0.5f - 32) - ((float)x + 0.5f) / 4;
            assert_true(rk_abs(beyond) < 0.5f || (test_pixel(image, x, y).r > 250) == (beyond > 0));
        }
    }
}

static void a_soft_shadow_fades_over_a_fringe_that_grows(void **state) {
    theatre *self = *state;
    SPAWN(self, DARKNESS);
    SPAWN(self, AT(0, 32), RK_VALUE(rk_light, .falloff = RK_FALLOFF_FLAT, .softness = 1, .radius = 100));
    SPAWN(self, AT(16, 32), RK_VALUE(rk_shadow_caster, .size = {4, 4}, .is_round = true));
    open_room(self);
    uint32_t greys[2][2] = {0};
    for (size_t is_low = 0; is_low < 2; is_low++) {
        const rk_image image = test_draw(self->space, frame_at(self, is_low ? RK_LIGHTING_LOW : RK_LIGHTING_HIGH, 0));
        for (uint32_t y = 0; y < 64; y++) {
            greys[is_low][0] += test_pixel(image, 28, y).r > 10 && test_pixel(image, 28, y).r < 245;
            greys[is_low][1] += test_pixel(image, 60, y).r > 10 && test_pixel(image, 60, y).r < 245;
        }
    }
    assert_true(greys[0][0] >= 4 && greys[0][1] > 2 * greys[0][0]);
    assert_true(greys[1][1] <= 8);
}

static void a_spot_lights_its_cone_and_the_sun_casts_shadows_of_one_length(void **state) {
    theatre *self = *state;
    SPAWN(self, DARKNESS);
    const rk_entity light = SPAWN(self, TURNED(32, 32, RK_PI / 2), LIGHT(.kind = RK_LIGHT_SPOT, .cone = RK_PI / 4));
    SPAWN(self, AT(10, 10), RK_VALUE(rk_shadow_caster, .size = {8, 8}));
    open_room(self);
    rk_image image = picture(self);
    for (uint32_t i = 0; i < 64 * 64; i++) {
        const int inside = (int)(i / 64) - 32 - abs((int)(i % 64) - 32);
        assert_true(abs(inside) <= 1 || (test_pixel(image, i % 64, i / 64).r > 250) == (inside > 0));
    }
    assert_true(rk_world_set(self->world, light, LIGHT(.kind = RK_LIGHT_DIRECTIONAL, .radius = 20), NULL));
    image = picture(self);
    assert_lit(image, 10, 13);
    assert_dark(image, 6, 14);
    assert_dark(image, 13, 33);
    assert_lit(image, 10, 34);
    assert_lit(image, 14, 20);
}

static void a_room_of_tiles_keeps_its_light_in(theatre *self, const char *shape, rk_vec2 middle) {
    test_write_quoted(
        self->space, "a.tmx",
        rk_arena_format(&self->space->arena,
                        "<map tilewidth='8' tileheight='8' width='7' height='7' %s>" SHEET
                        "<layer visible='0'>" SOLID CSV("1,1,1,1,1,1,1, 1,1,1,1,1,1,1, 1,1,0,0,0,1,1, 1,1,0,0,0,1,1, "
                                                        "1,1,0,0,0,1,1, 1,1,1,1,1,1,1, 1,1,1,1,1,1,1") "</layer></map>",
                        shape));
    SPAWN(self, RK_VALUE(rk_tilemap, .map = {rk_hash_name("a.tmx")}));
    SPAWN(self, DARKNESS);
    SPAWN(self, AT(middle.x, middle.y), LIGHT(.radius = 200));
    open_room(self);
    const rk_image image = picture(self);
    const rk_tiles *tiles = rk_stage_tiles(self->stage);
    uint32_t dark_count = 0;
    for (uint32_t y = 0; y < 64; y++) {
        for (uint32_t x = 0; x < 64; x++) {
            // A pixel is dark if the ray to it comes out of a wall. Those near an edge are not judged.
            uint32_t exits = 0;
            for (int corner = 0; corner < 9; corner++) {
                const int row = corner / 3;
                const rk_vec2 to = {(float)x - 0.5f + (float)(corner % 3), (float)y - 0.5f + (float)row};
                bool has_entered = false;
                bool has_left = false;
                for (int step = 0; step <= 200; step++) {
                    const bool is_solid = rk_tiles_solid_at(tiles, rk_vec2_lerp(middle, to, (float)step / 200));
                    has_left |= has_entered && !is_solid;
                    has_entered |= is_solid;
                }
                exits += has_left;
            }
            assert_true(exits % 9 != 0 || (test_pixel(image, x, y).r < 128) == (exits == 9));
            dark_count += exits == 9;
        }
    }
    assert_in_range(dark_count, 500, 3500);
}

static void square_tiles_cast_shadows(void **state) {
    a_room_of_tiles_keeps_its_light_in(*state, "", (rk_vec2){27, 29});
}

static void diamonds_do(void **state) {
    a_room_of_tiles_keeps_its_light_in(*state, "orientation='isometric'", (rk_vec2){27, 29});
}

static void hexagons_in_columns_do(void **state) {
    a_room_of_tiles_keeps_its_light_in(
        *state, "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='odd'", (rk_vec2){22, 31});
}

static void unlit_layers_keep_their_colours_and_emissive_ones_give_them_off(void **state) {
    theatre *self = *state;
    SPAWN(self, RK_VALUE(rk_ambient, .color = {0, 0, 0, 255}, .first_lit_layer = 1, .last_lit_layer = 3,
                         .first_emissive_layer = 2, .last_emissive_layer = 2));
    for (int32_t layer = 1; layer <= 4; layer++) {
        SPAWN(self, AT(12.0f * (float)layer, 10), RK_VALUE(rk_sprite, .color = {200, 0, 0, 255}, .layer = layer));
    }
    open_room(self);
    const rk_image image = picture(self);
    assert_lit(image, 12, 40);
    assert_dark(image, 12, 10);
    assert_pixel(image, 24, 10, 200, 0, 0, 255);
    assert_dark(image, 36, 10);
    assert_pixel(image, 48, 10, 200, 0, 0, 255);
}

static void emissive_colours_are_exact_and_what_covers_them_stays_dark(void **state) {
    theatre *self = *state;
    const rk_entity ambient = SPAWN(self, DARKNESS);
    SPAWN(self, AT(21, 21), RK_VALUE(rk_sprite, .color = {255, 90, 20, 255}, .layer = 2));
    SPAWN(self, AT(30, 21), RK_VALUE(rk_sprite, .size = {8, 8}, .layer = 3));
    SPAWN(self, AT(21, 50), RK_VALUE(rk_sprite, .color = {40, 0, 0, 255}, .layer = 2, .blend = RK_BLEND_ADD));
    SPAWN(self, AT(60, 60), RK_VALUE(rk_sprite, .layer = -1));
    open_room(self);
    // The second time, an unlit layer lies behind.
    for (int32_t first = -1; first <= 0; first++) {
        assert_true(rk_world_set(self->world, ambient,
                                 RK_VALUE(rk_ambient, .color = {51, 51, 51, 255}, .first_lit_layer = first,
                                          .first_emissive_layer = 2, .last_emissive_layer = 2),
                                 NULL));
        const rk_image image = test_draw(self->space, frame_at(self, RK_LIGHTING_LOW, 0));
        assert_pixel_near(image, 12, 21, 51, 51, 51, 255);
        assert_pixel(image, 13, 21, 255, 90, 20, 255);
        assert_pixel_near(image, 27, 21, 51, 51, 51, 255);
        assert_pixel_near(image, 21, 50, 91, 51, 51, 255);
    }
}

static void a_sun_needs_no_transform_and_long_shadows_start_in_view(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      "<map tilewidth='8' tileheight='8' width='2' height='2'>" SHEET
                      "<layer visible='0'>" SOLID CSV("0,0,0,1") "</layer></map>");
    SPAWN(self, RK_VALUE(rk_tilemap, .map = {rk_hash_name("a.tmx")}));
    SPAWN(self, DARKNESS);
    SPAWN(self, LIGHT(.kind = RK_LIGHT_DIRECTIONAL, .radius = 16000));
    open_room(self);
    assert_lit(picture(self), 60, 20);
    assert_dark(picture(self), 60, 12);
}

static void the_last_of_thousands_of_casters_has_its_shadow(void **state) {
    theatre *self = *state;
    SPAWN(self, DARKNESS);
    SPAWN(self, TURNED(0, 0, 0), LIGHT(.kind = RK_LIGHT_DIRECTIONAL, .radius = 10));
    for (int i = 0; i < 5000; i++) {
        SPAWN(self, AT(10, 10), RK_VALUE(rk_shadow_caster, .size = {2, 2}));
    }
    SPAWN(self, AT(10, 40), RK_VALUE(rk_shadow_caster));
    open_room(self);
    assert_dark(picture(self), 22, 40);
}

static void a_torch_flickers_by_the_clock(void **state) {
    theatre *self = *state;
    SPAWN(self, RK_VALUE(rk_ambient, .preset = RK_AMBIENT_CAVE));
    SPAWN(self, AT(32, 32), RK_VALUE(rk_light, .preset = RK_LIGHT_TORCH));
    open_room(self);
    uint8_t least = 255;
    uint8_t most = 0;
    for (int i = 0; i < 30; i++) {
        const uint8_t blue = test_pixel(test_draw(self->space, frame_at(self, RK_LIGHTING_MEDIUM, i * 0.05)), 32, 32).b;
        least = blue < least ? blue : least;
        most = blue > most ? blue : most;
    }
    assert_true(least >= 105 && most > least + 10 && most < 160);
}

static void each_limit_that_is_passed_is_counted_and_said_once(void **state) {
    theatre *self = *state;
    SPAWN(self, DARKNESS);
    for (uint32_t i = 0; i < 8; i++) {
        SPAWN(self, AT((float)i, 0), LIGHT(.radius = 8));
    }
    SPAWN(self, AT(900, 0), LIGHT(.radius = 8));
    SPAWN(self, AT(0, 0), LIGHT(.radius = 16384, .casts_shadows = false));
    open_room(self);
    const rk_light_tally *tally = &rk_stage_lighting(self->stage)->tally;
    frame_at(self, RK_LIGHTING_LOW, 0);
    assert_int_equal(tally->in_view, 9);
    assert_int_equal(tally->with_shadows, 8);
    assert_int_equal(self->problems.report.warning_count, 0);

    SPAWN(self, AT(32, 32), LIGHT(.radius = 20000));
    for (uint32_t i = 0; i < 10000; i++) {
        SPAWN(self, AT(60, 60), RK_VALUE(rk_shadow_caster, .size = {2, 2}, .is_round = true));
        SPAWN(self, AT(4, 60), RK_VALUE(rk_shadow_caster, .size = {2, 2}, .is_round = true));
    }
    frame_at(self, RK_LIGHTING_LOW, 0);
    frame_at(self, RK_LIGHTING_LOW, 0);
    assert_int_equal(tally->over[RK_LIMIT_SHADOWED_LIGHTS], 1);
    assert_int_equal(tally->over[RK_LIMIT_OCCLUDERS], 1);
    assert_int_equal(self->problems.report.warning_count, 3);
    assert_contains(self->problems.lines.items, "RK2470: only the 8 lights");
    assert_contains(self->problems.lines.items, "RK2471");
    assert_contains(self->problems.lines.items, "RK2473");
}

static void vulkan_lights_a_crowded_split_screen_as_the_software_renderer_does(void **state) {
    theatre *self = *state;
    SPAWN(self, RK_VALUE(rk_ambient, .preset = RK_AMBIENT_CAVE, .first_lit_layer = 0, .first_emissive_layer = 1,
                         .last_emissive_layer = 1));
    SPAWN_LOCAL(self, AT(20, 20), RK_VALUE(rk_camera, .screen = 1, .zoom = 2));
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .size = {200, 200}, .layer = -1));
    for (uint32_t i = 0; i < 20; i++) {
        SPAWN(self, TURNED((float)(i * 37 % 64) + 0.3f, (float)(i * 23 % 64) + 0.2f, (float)i),
              RK_VALUE(rk_light, .preset = (rk_light_preset)(i % 7), .radius = 40, .intensity = 0.2f));
        SPAWN(self, TURNED((float)(i * 29 % 64), (float)(i * 41 % 64), (float)i),
              RK_VALUE(rk_shadow_caster, .size = {3, 4}), RK_VALUE(rk_sprite, .size = {3, 4}, .layer = (int32_t)i % 2));
    }
    SPAWN(self, TURNED(RK_INFINITY, 0, 0), RK_VALUE(rk_light), RK_VALUE(rk_shadow_caster));
    SPAWN(self, AT(0, 0),
          RK_VALUE(rk_light, .radius = RK_INFINITY, .intensity = 0.1f, .falloff = (rk_falloff)9,
                   .preset = (rk_light_preset)99));
    open_room(self);
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    for (rk_light_quality quality = RK_LIGHTING_MEDIUM; quality <= RK_LIGHTING_HIGH; quality++) {
        assert_in_range(test_card_differences(&card, frame_at(self, quality, 0), 8), 0, 40);
    }
    test_card_close(&card);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(lights_add_to_the_ambient_and_fall_off),
        TEST_IN_THEATRE(without_an_ambient_nothing_is_dimmed_but_a_glow_shows),
        TEST_IN_THEATRE(a_caster_is_lit_and_shades_a_widening_wedge),
        TEST_IN_THEATRE(a_soft_shadow_fades_over_a_fringe_that_grows),
        TEST_IN_THEATRE(a_spot_lights_its_cone_and_the_sun_casts_shadows_of_one_length),
        TEST_IN_THEATRE(square_tiles_cast_shadows),
        TEST_IN_THEATRE(diamonds_do),
        TEST_IN_THEATRE(hexagons_in_columns_do),
        TEST_IN_THEATRE(unlit_layers_keep_their_colours_and_emissive_ones_give_them_off),
        TEST_IN_THEATRE(emissive_colours_are_exact_and_what_covers_them_stays_dark),
        TEST_IN_THEATRE(a_sun_needs_no_transform_and_long_shadows_start_in_view),
        TEST_IN_THEATRE(the_last_of_thousands_of_casters_has_its_shadow),
        TEST_IN_THEATRE(a_torch_flickers_by_the_clock),
        TEST_IN_THEATRE(each_limit_that_is_passed_is_counted_and_said_once),
        TEST_IN_THEATRE(vulkan_lights_a_crowded_split_screen_as_the_software_renderer_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
