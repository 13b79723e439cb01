#include "tilemap/maps.h"

#include "modules/tilemap/solid.h"
#include <math.h>

#define IS_SOLID(value) "<properties><property name='solid' type='bool' value='" value "'/></properties>"
/// Tile 2 is marked solid, 3 has a collision shape, and 4 is marked as not solid. Its image is never read.
#define WALLS                                                                                                          \
    "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='unread.png'/><tile id='1'>" IS_SOLID(           \
        "true") "</tile>"                                                                                              \
                "<tile id='2'><objectgroup><object width='1' height='1'/></objectgroup></tile><tile id='3'>" IS_SOLID( \
                    "false") "</tile></tileset>"

static bool solid(const rk_tiles *tiles, float x, float y) {
    return rk_tiles_solid_at(tiles, (rk_vec2){x, y});
}

static rk_tiles tiles_of(test_space *space, const char *text, rk_point origin, rk_report *report) {
    rk_map_model *model = test_load_map(space, text);
    rk_tiles tiles;
    assert_true(rk_tiles_build(&tiles, &(rk_placed_map){model, origin}, 1, report));
    rk_map_model_destroy(model);
    return tiles;
}

static void a_cell_is_solid_by_its_tile_its_shapes_or_its_layer(void **state) {
    rk_report report = {0};
    rk_tiles tiles = tiles_of(*state,
                              MAP("width='7' height='1'",
                                  WALLS LAYER("1,2,3,4,2147483650,0,0") "<group visible='0'>" IS_SOLID("true")
                                      LAYER("0,0,0,0,0,0,1") "</group>"),
                              (rk_point){0}, &report);
    const bool expected[] = {false, true, true, false, true, false, true};
    for (size_t i = 0; i < RK_COUNT(expected); i++) {
        assert_int_equal(solid(&tiles, (float)i * 4 + 2, 2), expected[i]);
    }
    assert_int_equal(report.warning_count, 0);
    rk_tiles_free(&tiles);
}

static void a_cell_holds_its_top_and_left_edges_and_nothing_outside_is_solid(void **state) {
    rk_tiles tiles =
        tiles_of(*state, MAP("width='2' height='2'", WALLS LAYER("2,0,0,2")), (rk_point){-4, 0}, &(rk_report){0});
    assert_true(solid(&tiles, -4, 0) && solid(&tiles, -0.001f, 3.999f) && solid(&tiles, 0, 4));
    assert_false(solid(&tiles, 0, 0) || solid(&tiles, -4.001f, 0) || solid(&tiles, -4, -0.001f) || solid(&tiles, 4, 4));
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 2147483648.0f};
    for (size_t i = 0; i < RK_COUNT(wild); i++) {
        assert_false(solid(&tiles, wild[i], 1) || solid(&tiles, -3, wild[i]));
        assert_false(solid(&(rk_tiles){0}, wild[i], 0));
    }
    assert_false(solid(&(rk_tiles){0}, 0, 0));
    assert_true(rk_tiles_min(&tiles).x == -4 && rk_tiles_max(&tiles).x == 4 && rk_tiles_max(&tiles).y == 8);
    rk_tiles_free(&tiles);
}

static void maps_with_other_cells_and_offsets_share_one_exact_grid(void **state) {
    rk_map_model *small = test_load_map(
        *state, MAP("width='1' height='1' infinite='1'", WALLS
                    "<layer offsety='1'>" CSV("<chunk x='-20' y='-1' width='1' height='1'>2</chunk>") "</layer>"));
    rk_map_model *large =
        test_load_map(*state, "<map width='2' height='1' tilewidth='6' tileheight='10'>" WALLS LAYER("0,2") "</map>");
    rk_report report = {0};
    rk_tiles tiles;
    assert_true(rk_tiles_build(&tiles, (const rk_placed_map[]){{small, {0, 0}}, {large, {-3, 20}}}, 2, &report));
    for (int y = -10; y < 40; y++) {
        for (int x = -90; x < 20; x++) {
            const bool expected = (x >= -80 && x < -76 && y >= -3 && y < 1) || (x >= 3 && x < 9 && y >= 20 && y < 30);
            assert_int_equal(solid(&tiles, (float)x, (float)y), expected);
        }
    }
    rk_tiles_free(&tiles);

    assert_true(rk_tiles_build(&tiles, (const rk_placed_map[]){{small, {0, 0}}, {large, {0.5, 0}}}, 2, &report));
    assert_int_equal(report.warning_count, 1);
    rk_tiles_free(&tiles);
    assert_false(rk_tiles_build(&tiles, (const rk_placed_map[]){{small, {0, 0}}, {large, {1e6, 1e6}}}, 2, &report));
    assert_int_equal(report.error_count, 1);
    rk_map_model_destroy(small);
    rk_map_model_destroy(large);
}

static void solid_cells_of_two_shapes_are_only_roughly_placed_and_say_so(void **state) {
    rk_map_model *square = test_load_map(*state, MAP("width='1' height='1'", WALLS LAYER("2")));
    rk_map_model *diamond =
        test_load_map(*state, MAP("width='1' height='1' orientation='isometric'", WALLS LAYER("2")));
    test_report problems;
    test_report_start(&problems);
    rk_tiles tiles;
    assert_true(
        rk_tiles_build(&tiles, (const rk_placed_map[]){{diamond, {0, 0}}, {square, {8, 0}}}, 2, &problems.report));
    assert_contains(rk_text_string(&problems.lines), "warning RK0330");
    assert_true(solid(&tiles, 2, 2) && solid(&tiles, 10, 2));
    assert_false(solid(&tiles, 0.5f, 0.5f));
    rk_array_free(&problems.lines);
    rk_tiles_free(&tiles);
    rk_map_model_destroy(square);
    rk_map_model_destroy(diamond);
}

static uint64_t hash_of(test_space *space, const char *text, double x) {
    rk_tiles tiles = tiles_of(space, text, (rk_point){x, 0}, &(rk_report){0});
    const uint64_t hash = rk_tiles_hash(&tiles);
    rk_tiles_free(&tiles);
    return hash;
}

static void the_hash_follows_what_ticks_can_read_and_not_the_art(void **state) {
    const uint64_t hash = hash_of(*state, MAP("width='3' height='1'", WALLS LAYER("2,1,2")), 0);
    assert_int_equal(hash_of(*state, MAP("width='3' height='1' backgroundcolor='#123456'", WALLS LAYER("2,1,2")), 0),
                     hash);
    assert_int_not_equal(hash_of(*state, MAP("width='3' height='1'", WALLS LAYER("3,0,2")), 0), hash);
    assert_int_not_equal(hash_of(*state, MAP("width='3' height='1'", WALLS LAYER("2,2,2")), 0), hash);
    assert_int_not_equal(hash_of(*state, MAP("width='4' height='1'", WALLS LAYER("2,1,2,0")), 0), hash);
    assert_int_not_equal(hash_of(*state, MAP("width='3' height='1'", WALLS LAYER("2,1,2")), 1), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(a_cell_is_solid_by_its_tile_its_shapes_or_its_layer),
        TEST_WITH_SHEET(a_cell_holds_its_top_and_left_edges_and_nothing_outside_is_solid),
        TEST_WITH_SHEET(maps_with_other_cells_and_offsets_share_one_exact_grid),
        TEST_WITH_SHEET(solid_cells_of_two_shapes_are_only_roughly_placed_and_say_so),
        TEST_WITH_SHEET(the_hash_follows_what_ticks_can_read_and_not_the_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
