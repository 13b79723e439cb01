// A map seen through a camera that moves.
#include "tilemap/maps.h"

#include "base/hash.h"
#include "modules/tilemap/art.h"
#include "vulkan/card.h"

typedef struct shown_map {
    rk_map_model *model;
    rk_map_art *art;
    rk_report report;
    rk_render_frame frame;
} shown_map;

static void show(shown_map *map, test_space *space, const char *text) {
    *map = (shown_map){.model = test_load_map(space, text), .report = rk_report_to_stderr()};
    map->art = rk_map_art_create(map->model, &map->report);
    assert_int_equal(map->report.error_count, 0);
}

static void put_away(shown_map *map) {
    rk_render_frame_free(&map->frame);
    rk_map_art_destroy(map->art);
    rk_map_model_destroy(map->model);
}

static const rk_render_frame *look(shown_map *map, rk_viewport viewport, rk_point origin, double seconds) {
    rk_render_frame_begin(&map->frame, viewport, (rk_color){0}, seconds);
    rk_map_art_draw(map->art, &map->frame, origin, true);
    rk_render_frame_end(&map->frame);
    return &map->frame;
}

/// A square map whose cells take `ids` in turn.
static const char *filled_map(test_space *space, const char *attributes, const char *tileset, int side,
                              const uint32_t *ids, int id_count) {
    rk_text text = {0};
    rk_text_printf(&text, "<map tilewidth='4' tileheight='4' width='%d' height='%d' %s>%s<layer><data encoding='csv'>",
                   side, side, attributes, tileset);
    for (int i = 0; i < side * side; i++) {
        rk_text_printf(&text, "%u,", ids[i % id_count]);
    }
    const char *map = rk_arena_format(&space->arena, "%s</data></layer></map>", text.items);
    rk_array_free(&text);
    return map;
}

static void no_gap_and_no_neighbouring_texel_shows_at_any_position_or_zoom(void **state) {
    shown_map map;
    show(&map, *state, filled_map(*state, "", SHEET, 64, (const uint32_t[]){2, 0x20000002, 0xc0000002}, 3));
    for (int i = 0; i < 300; i++) {
        // Multiples of an eighth put pixel centres exactly on the edges of tiles.
        const double step = i % 2 ? 0.125 : 0.0137;
        const rk_viewport viewport = {{1e6 + 120 + i * step, 128 - i * step / 2}, 0.25 + i % 37 * step, 40, 31};
        const rk_image image = test_draw(*state, look(&map, viewport, (rk_point){1e6 + (i % 3) * 0.1, 0}, 0));
        for (const uint8_t *pixel = image.pixels; pixel < image.pixels + 40 * 31 * 4; pixel += 4) {
            assert_true(pixel[3] == 255 && pixel[0] >= 4 && pixel[0] < 8 && pixel[1] < 4);
        }
    }
    put_away(&map);
}

static double random_between(uint64_t *seed, double low, double high) {
    *seed = rk_hash_combine(*seed, 1);
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

static void random_views_show_no_seam_on_either_renderer(void **state) {
    shown_map map;
    show(&map, *state, filled_map(*state, "", SHEET, 128, (const uint32_t[]){2, 0x20000002, 0xc0000002}, 3));
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    uint64_t seed = 19;
    for (int i = 0; i < 200; i++) {
        rk_viewport viewport = {.width = 41, .height = 30};
        const double origin = random_between(&seed, -1e5, 1e5);
        viewport.center.x = origin + random_between(&seed, 200, 300);
        viewport.center.y = random_between(&seed, 200, 300);
        viewport.zoom = random_between(&seed, 0.11, i % 4 < 2 ? 1.5 : 12);
        const rk_render_frame *frame = look(&map, viewport, (rk_point){origin, 0}, 0);
        rk_image image = i % 2 == 0 ? rk_render_frame_to_image(frame) : test_card_draw(&card, frame);
        for (const uint8_t *pixel = image.pixels; pixel < image.pixels + 41 * 30 * 4; pixel += 4) {
            assert_true(pixel[3] == 255 && pixel[0] >= 4 && pixel[0] < 8 && pixel[1] < 4);
        }
        rk_image_free(&image);
    }
    test_card_close(&card);
    put_away(&map);
}

static void a_small_view_shows_just_what_the_whole_picture_has_there(void **state) {
    const char *layouts[] = {"", "renderorder='left-up'", "orientation='isometric'",
                             "orientation='staggered' staggeraxis='x'",
                             "orientation='hexagonal' hexsidelength='2' staggerindex='even'"};
    const char *large = "<tileset firstgid='1' tilewidth='16' tileheight='8'><tileoffset x='-5' y='3'/><image "
                        "source='sheet.png'/></tileset>";
    for (size_t i = 0; i < RK_COUNT(layouts); i++) {
        shown_map map;
        show(&map, *state,
             filled_map(*state, layouts[i], large, 20, (const uint32_t[]){1, 0, 0, 0x20000001, 0, 0, 0}, 7));
        const rk_image whole = test_draw(*state, look(&map, (rk_viewport){{40, 40}, 1, 160, 160}, (rk_point){0}, 0));
        for (uint32_t spot = 0; spot < 40 * 40; spot++) {
            const uint32_t x = 20 + spot % 40 * 3;
            const uint32_t y = 20 + spot / 40 * 3;
            const rk_image part =
                test_draw(*state, look(&map, (rk_viewport){{x - 39.5, y - 39.5}, 1, 1, 1}, (rk_point){0}, 0));
            const rk_color expected = test_pixel(whole, x, y);
            assert_pixel(part, 0, 0, expected.r, expected.g, expected.b, expected.a);
        }
        put_away(&map);
    }
}

static size_t cells_in(const rk_render_frame *frame) {
    size_t cells = 0;
    for (size_t i = 0; i < frame->chunks.count; i++) {
        cells += (size_t)frame->chunks.items[i].columns * frame->chunks.items[i].rows;
    }
    return cells;
}

static void a_frame_holds_only_the_cells_in_view_however_large_the_map(void **state) {
    const char *layouts[] = {"", "orientation='isometric'", "orientation='staggered'"};
    for (size_t i = 0; i < RK_COUNT(layouts); i++) {
        shown_map map;
        show(&map, *state, filled_map(*state, layouts[i], SHEET, 200, (const uint32_t[]){1}, 1));
        assert_in_range(cells_in(look(&map, (rk_viewport){{400, 300}, 1, 40, 40}, (rk_point){0}, 0)), 100, 1024);
        assert_int_equal(cells_in(look(&map, (rk_viewport){{-3e38, 300}, 1, 40, 40}, (rk_point){0}, 0)), 0);
        put_away(&map);
    }
}

static void scattered_objects_are_found_near_the_view_and_keep_their_order(void **state) {
    rk_text text = {0};
    rk_text_append(&text,
                   "<map width='1' height='1' tilewidth='4' tileheight='4'>" SHEET "<objectgroup draworder='index'>"
                   "<object gid='3' x='-5000' y='0' width='9000' height='1'/><object gid='1' x='0' y='0'/><object "
                   "gid='2' x='-2' y='-2'/>");
    for (int i = 1; i < 100; i++) {
        rk_text_printf(&text, "<object gid='1' x='%d' y='0'/>", i * 700);
    }
    rk_text_append(&text, "</objectgroup></map>");
    shown_map map;
    show(&map, *state, text.items);
    const rk_image image = test_draw(*state, look(&map, (rk_viewport){{0, 0}, 1, 16, 16}, (rk_point){0}, 0));
    assert_int_equal(map.frame.chunks.count, 3);
    assert_texel(image, 8, 5, 6, 3, 1);
    assert_texel(image, 8, 7, 0, 3, 1);
    assert_int_equal(test_pixel(image, 0, 7).r, 10);
    put_away(&map);
    rk_array_free(&text);
}

static void frames_of_an_animation_are_local_to_their_tileset_and_have_their_own_lengths(void **state) {
    test_write_sheet(*state, "second.png", 12, 4, 2);
    shown_map map;
    show(&map, *state,
         MAP("width='1' height='1'", SHEET
             "<tileset firstgid='9' tilewidth='4' tileheight='4'><image source='second.png'/><tile id='0'><animation>"
             "<frame tileid='2' duration='125'/><frame tileid='1' duration='375'/></animation></tile></tileset>" LAYER(
                 "9")));
    const struct {
        double seconds;
        int source_x;
    } moments[] = {{0, 8}, {0.124, 8}, {0.125, 4}, {0.499, 4}, {0.5, 8}, {1000.25, 4}};
    for (size_t i = 0; i < RK_COUNT(moments); i++) {
        const rk_render_frame *frame = look(&map, (rk_viewport){{2, 2}, 1, 4, 4}, (rk_point){0}, moments[i].seconds);
        assert_texel(test_draw(*state, frame), 0, 0, moments[i].source_x, 0, 2);
    }
    put_away(&map);
}

static void a_tiny_repeating_image_fills_the_view_at_any_zoom(void **state) {
    test_write_sheet(*state, "dot.png", 1, 1, 8);
    shown_map map;
    show(&map, *state,
         MAP("width='1' height='1'", "<imagelayer repeatx='1' repeaty='1'><image source='dot.png'/></imagelayer>"));
    const double zooms[] = {RK_MIN_ZOOM, 0.1, 1.0 / 3, 0.5, 0.99, 1.5};
    for (size_t i = 0; i < RK_COUNT(zooms); i++) {
        const rk_image image =
            test_draw(*state, look(&map, (rk_viewport){{-77, 5.3}, zooms[i], 50, 49}, (rk_point){0}, 0));
        for (uint32_t pixel = 0; pixel < 50 * 49; pixel++) {
            assert_texel(image, pixel % 50, pixel / 50, 0, 0, 8);
        }
    }
    put_away(&map);
}

static void a_parallax_layer_moves_by_its_share_of_the_camera(void **state) {
    shown_map map;
    show(&map, *state,
         MAP("width='1' height='1'", "<group parallaxx='0.5'><imagelayer parallaxx='0.5' parallaxy='0'><image "
                                     "source='sheet.png'/></imagelayer></group>"));
    assert_texel(test_draw(*state, look(&map, (rk_viewport){{0, 0}, 1, 2, 2}, (rk_point){0}, 0)), 1, 1, 0, 0, 1);
    assert_texel(test_draw(*state, look(&map, (rk_viewport){{140, 900}, 1, 2, 2}, (rk_point){100, 0}, 0)), 1, 1, 10, 0,
                 1);
    put_away(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(no_gap_and_no_neighbouring_texel_shows_at_any_position_or_zoom),
        TEST_WITH_SHEET(random_views_show_no_seam_on_either_renderer),
        TEST_WITH_SHEET(a_small_view_shows_just_what_the_whole_picture_has_there),
        TEST_WITH_SHEET(a_frame_holds_only_the_cells_in_view_however_large_the_map),
        TEST_WITH_SHEET(scattered_objects_are_found_near_the_view_and_keep_their_order),
        TEST_WITH_SHEET(frames_of_an_animation_are_local_to_their_tileset_and_have_their_own_lengths),
        TEST_WITH_SHEET(a_tiny_repeating_image_fills_the_view_at_any_zoom),
        TEST_WITH_SHEET(a_parallax_layer_moves_by_its_share_of_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
