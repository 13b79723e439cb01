// What `retick render` draws, pixel by pixel.
#include "tilemap/maps.h"

/// One tile of 4 by 8, numbered 9, with the mark 2.
#define TALL "<tileset firstgid='9' name='tall' tilewidth='4' tileheight='8'><image source='tall.png'/></tileset>"

static void the_axes_swap_before_either_is_mirrored(void **state) {
    // The bits are, from the highest: mirror x, mirror y, swap.
    const rk_image image = test_render(
        *state, MAP("width='8' height='1'",
                    SHEET LAYER("1,536870913,1073741825,1610612737,2147483649,2684354561,3221225473,3758096385")));
    const int sources_of_1_0[8][2] = {{1, 0}, {0, 1}, {1, 3}, {3, 1}, {2, 0}, {0, 2}, {2, 3}, {3, 2}};
    for (uint32_t i = 0; i < 8; i++) {
        assert_texel(image, i * 4 + 1, 0, sources_of_1_0[i][0], sources_of_1_0[i][1], 1);
    }
}

static void a_tall_tile_stays_anchored_bottom_left_when_it_is_turned(void **state) {
    test_write_sheet(*state, "tall.png", 4, 8, 2);
    const rk_image image = test_render(*state, MAP("width='3' height='2'", TALL LAYER("0,0,0, 9,536870921,0")));
    assert_texel(image, 0, 0, 0, 0, 2);
    assert_texel(image, 4, 4, 0, 0, 2);
    assert_texel(image, 11, 7, 3, 7, 2);
    assert_clear(image, 4, 3);
}

static void margin_and_spacing_place_the_tiles_and_spare_pixels_make_none(void **state) {
    test_write_sheet(*state, "spaced.png", 16, 14, 3);
    const rk_image image = test_render(*state, MAP("width='2' height='1'",
                                                   "<tileset firstgid='1' tilewidth='4' tileheight='4' margin='1' "
                                                   "spacing='2'><image source='spaced.png'/></tileset>" LAYER("2,3")));
    assert_texel(image, 0, 0, 7, 1, 3);
    assert_texel(image, 4, 0, 1, 7, 3);
}

static void a_colour_key_is_transparent(void **state) {
    const rk_image image =
        test_render(*state, MAP("width='1' height='1'", "<tileset firstgid='1' tilewidth='4' tileheight='4'><image "
                                                        "source='sheet.png' trans='020301'/></tileset>" LAYER("1")));
    assert_clear(image, 2, 3);
    assert_texel(image, 3, 3, 3, 3, 1);
}

static void a_collection_finds_its_tiles_by_id_across_gaps(void **state) {
    test_write_sheet(*state, "a.png", 4, 4, 5);
    test_write_sheet(*state, "b.png", 8, 8, 6);
    const rk_image image = test_render(
        *state, MAP("width='3' height='1'",
                    "<tileset firstgid='20' tilewidth='4' tileheight='4'><image source='sheet.png'/></tileset>"
                    "<tileset firstgid='1' tilecount='2'><tile id='11' x='3' y='2' width='4' height='4'><image "
                    "source='b.png'/></tile>"
                    "<tile id='2'><image source='a.png'/></tile></tileset>" LAYER("3,12,21")));
    assert_texel(image, 0, 0, 0, 0, 5);
    assert_texel(image, 4, 0, 3, 2, 6);
    assert_texel(image, 8, 0, 4, 0, 1);
}

static void a_large_tile_is_cut_by_its_own_size_and_moved_by_the_tile_offset(void **state) {
    const rk_image image =
        test_render(*state, MAP("width='4' height='3'",
                                "<tileset firstgid='1' tilewidth='8' tileheight='8'><tileoffset x='-1' y='2'/><image "
                                "source='sheet.png'/></tileset>" LAYER("0,0,0,0, 0,2,0,0, 0,0,0,0")));
    assert_texel(image, 3, 2, 8, 0, 1);
    assert_texel(image, 10, 9, 15, 7, 1);
    assert_clear(image, 2, 2);
    assert_clear(image, 3, 1);
}

static void a_tile_can_be_fitted_to_the_grid(void **state) {
    const rk_image image =
        test_render(*state, MAP("width='1' height='1'",
                                "<tileset firstgid='1' tilewidth='2' tileheight='1' tilerendersize='grid' "
                                "fillmode='preserve-aspect-fit'><image source='sheet.png'/></tileset>" LAYER("1")));
    assert_clear(image, 0, 0);
    assert_texel(image, 0, 1, 0, 0, 1);
    assert_texel(image, 3, 2, 1, 0, 1);
    assert_clear(image, 3, 3);
}

static void the_render_order_decides_which_large_tile_is_in_front(void **state) {
    const char *orders[] = {"right-down", "right-up", "left-down", "left-up"};
    // All four tiles cover the pixel (4, 0), each with another of its corners.
    const int in_front[][2] = {{0, 0}, {0, 4}, {4, 0}, {4, 4}};
    for (size_t i = 0; i < RK_COUNT(orders); i++) {
        const char *text = rk_arena_format(
            &((test_space *)*state)->arena,
            MAP("width='2' height='2' renderorder='%s'",
                "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>" LAYER(
                    "1,1,1,1")),
            orders[i]);
        assert_texel(test_render(*state, text), 4, 0, in_front[i][0], in_front[i][1], 1);
    }
}

static void groups_pass_on_offset_opacity_tint_and_visibility(void **state) {
    test_write_sheet(*state, "blue.png", 1, 1, 200);
    const rk_image image =
        test_render(*state, MAP("width='1' height='1'", SHEET
                                "<group offsetx='3' opacity='0.5' tintcolor='#ffff80'><group offsetx='2' offsety='-1'>"
                                "<imagelayer offsety='-1' opacity='0.8' tintcolor='#ffffff80'><image "
                                "source='blue.png'/></imagelayer></group></group>"
                                "<group visible='0'><group>" LAYER("1") "</group></group>"));
    assert_int_equal(image.width, 4 + 5);
    assert_int_equal(image.height, 4 + 2);
    assert_pixel_near(image, 5, 0, 0, 0, 50, 102);
    assert_clear(image, 1, 3);
}

static void an_image_layer_repeats_to_both_sides(void **state) {
    const rk_image image =
        test_render(*state, MAP("width='10' height='3'",
                                "<imagelayer offsetx='3' repeatx='1'><image source='sheet.png'/></imagelayer>"));
    assert_texel(image, 0, 0, 13, 0, 1);
    assert_texel(image, 42, 7, 7, 7, 1);
    assert_clear(image, 0, 8);
}

static void staggered_maps_shift_the_rows_or_columns_that_tiled_does(void **state) {
    const struct {
        const char *axis, *index;
        uint32_t width, height, first[2], last[2];
    } cases[] = {{"y", "odd", 10, 6, {0, 0}, {6, 2}},
                 {"y", "even", 10, 6, {2, 0}, {4, 2}},
                 {"x", "odd", 6, 10, {0, 0}, {2, 6}},
                 {"x", "even", 6, 10, {0, 2}, {2, 4}}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const rk_image image = test_render(
            *state,
            rk_arena_format(&((test_space *)*state)->arena,
                            MAP("width='2' height='2' orientation='staggered' staggeraxis='%s' staggerindex='%s'",
                                SHEET LAYER("1,0,0,2")),
                            cases[i].axis, cases[i].index));
        assert_int_equal(image.width, cases[i].width);
        assert_int_equal(image.height, cases[i].height);
        assert_texel(image, cases[i].first[0], cases[i].first[1], 0, 0, 1);
        assert_texel(image, cases[i].last[0] + 3, cases[i].last[1] + 3, 7, 3, 1);
    }
}

#define CHUNK(position, ids) "<chunk " position " width='1' height='1'>" ids "</chunk>"

static void negative_chunks_and_layer_offsets_both_apply(void **state) {
    const rk_image square =
        test_render(*state, JSON_MAP("'width': 9, 'height': 9, 'infinite': true, 'tilesets': [" JSON_SHEET
                                     "], 'layers': [{'type': 'tilelayer', 'offsetx': 3,"
                                     "'chunks': [{'x': -1, 'y': -17, 'width': 2, 'height': 1, 'data': [2, 3]}]}, "
                                     "{'type': 'tilelayer', 'chunks': []}]"));
    assert_int_equal(square.width, 32 * 4 + 3);
    assert_int_equal(square.height, 16 * 4);
    assert_texel(square, 63, 60, 4, 0, 1);
    assert_texel(square, 67, 60, 8, 0, 1);

    // Row -1 is odd, and so shifted. The picture starts at block (-16, -16), and rows are 3 pixels apart.
    const rk_image hexagonal =
        test_render(*state, MAP("width='1' height='1' infinite='1' orientation='hexagonal' hexsidelength='2'", SHEET
                                "<layer>" CSV(CHUNK("x='-1' y='-1'", "2") CHUNK("x='-3' y='-2'", "3")) "</layer>"));
    assert_texel(hexagonal, 15 * 4 + 2, 15 * 3, 4, 0, 1);
    assert_texel(hexagonal, 13 * 4, 14 * 3, 8, 0, 1);
}

static void an_isometric_map_is_a_diamond_with_objects_hung_from_their_bottom_centre(void **state) {
    const rk_image image = test_render(
        *state,
        MAP("width='4' height='4' orientation='isometric'",
            SHEET LAYER(
                "1,0,0,2, 0,0,0,0, 0,0,0,0, 3,0,0,0") "<objectgroup><object gid='5' x='16' y='16'/></objectgroup>"));
    assert_texel(image, 6, 0, 0, 0, 1);
    assert_texel(image, 12, 6, 4, 0, 1);
    assert_texel(image, 0, 6, 8, 0, 1);
    assert_texel(image, 6, 12, 0, 4, 1);
}

static void tile_objects_scale_and_turn_about_their_anchor_and_sort_by_y(void **state) {
    const rk_image image = test_render(
        *state, MAP("width='8' height='4'",
                    SHEET "<tileset firstgid='9' tilewidth='4' tileheight='4' objectalignment='center'><image "
                          "source='sheet.png'/></tileset>"
                          "<objectgroup><object gid='1' x='0' y='8' width='8' height='8'/><object gid='2' x='0' y='4'/>"
                          "<object gid='1' x='10' y='8' rotation='90'/><object gid='9' x='20' y='4'/><object gid='1' "
                          "x='24' y='4' visible='0'/></objectgroup>"));
    assert_texel(image, 3, 3, 1, 1, 1);
    assert_texel(image, 10, 8, 0, 3, 1);
    assert_texel(image, 13, 11, 3, 0, 1);
    assert_texel(image, 18, 2, 0, 0, 1);
    assert_clear(image, 24, 0);
}

static void an_instance_overrides_its_template_piece_by_piece(void **state) {
    test_write_sheet(*state, "art/other.png", 8, 4, 4);
    test_write_quoted(*state, "art/other.tsx",
                      "<tileset tilewidth='4' tileheight='4'><image source='other.png'/></tileset>");
    test_write_quoted(
        *state, "kinds/crate.tj",
        "{'tileset': {'firstgid': 5, 'source': '../art/other.tsx'}, 'object': {'gid': 6, 'name': 'crate', 'width': 8, "
        "'height': 4,"
        "'properties': [{'name': 'mass', 'type': 'int', 'value': 1}, {'name': 'hp', 'type': 'int', 'value': 2}]}}");
    const char *text = MAP("width='6' height='1'",
                           SHEET "<objectgroup><object template='kinds/crate.tj' x='0' y='4'/>"
                                 "<object template='kinds/crate.tj' gid='2147483654' x='8' y='4'/>"
                                 "<object template='kinds/crate.tj' x='16' y='4' width='4'><properties><property "
                                 "name='hp' type='int' value='9'/></properties></object></objectgroup>");
    const rk_image image = test_render(*state, text);
    assert_texel(image, 7, 0, 7, 0, 4);
    assert_texel(image, 15, 0, 4, 4, 1);
    assert_texel(image, 19, 3, 7, 3, 4);
    assert_clear(image, 20, 0);

    rk_map_model *model = test_load_map(*state, text);
    const rk_map_object *last = &model->layers.items[0]->objects.items[2];
    assert_string_equal(last->name, "crate");
    assert_int_equal(rk_properties_find(last->properties, "mass")->integer, 1);
    assert_int_equal(rk_properties_find(last->properties, "hp")->integer, 9);
    rk_map_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(the_axes_swap_before_either_is_mirrored),
        TEST_WITH_SHEET(a_tall_tile_stays_anchored_bottom_left_when_it_is_turned),
        TEST_WITH_SHEET(margin_and_spacing_place_the_tiles_and_spare_pixels_make_none),
        TEST_WITH_SHEET(a_colour_key_is_transparent),
        TEST_WITH_SHEET(a_collection_finds_its_tiles_by_id_across_gaps),
        TEST_WITH_SHEET(a_large_tile_is_cut_by_its_own_size_and_moved_by_the_tile_offset),
        TEST_WITH_SHEET(a_tile_can_be_fitted_to_the_grid),
        TEST_WITH_SHEET(the_render_order_decides_which_large_tile_is_in_front),
        TEST_WITH_SHEET(groups_pass_on_offset_opacity_tint_and_visibility),
        TEST_WITH_SHEET(an_image_layer_repeats_to_both_sides),
        TEST_WITH_SHEET(staggered_maps_shift_the_rows_or_columns_that_tiled_does),
        TEST_WITH_SHEET(negative_chunks_and_layer_offsets_both_apply),
        TEST_WITH_SHEET(an_isometric_map_is_a_diamond_with_objects_hung_from_their_bottom_centre),
        TEST_WITH_SHEET(tile_objects_scale_and_turn_about_their_anchor_and_sort_by_y),
        TEST_WITH_SHEET(an_instance_overrides_its_template_piece_by_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
