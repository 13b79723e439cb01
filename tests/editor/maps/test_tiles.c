// The tile tools, through the viewport.
#include "map_desk.h"

#include "modules/tilemap/placement.h"
#include <math.h>

#define AT(x, y) ((rk_coords){(x), (y)})

static rk_map_editing *open_with_tiles(desk *d, rk_cell_range tiles) {
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_map_editing_pick_tiles(map, tiles);
    return map;
}

static uint32_t pixel_at(desk *d, rk_vec2 at) {
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    rk_viewport_leave(viewport);
    const rk_canvas canvas = rk_viewport_render(viewport);
    const rk_vec2 place = rk_panel_point(&viewport->camera, at);
    const uint32_t pixel = canvas.pixels[(size_t)place.y * canvas.stride + (size_t)place.x];
    free(canvas.pixels);
    return pixel;
}

static void a_stroke_is_one_step_and_shows_in_the_next_picture(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){3, 3, 4, 4});
    const rk_vec2 at = {100 + 2.5f * 16, 50 + 1.5f * 16};
    const uint32_t before = pixel_at(d, at);

    map_drag(map, AT(1, 1), AT(11, 1), 0);
    assert_string_equal(map_rows(d, 2), "........ .ppppppp");
    assert_int_equal(pixel_at(d, at), rk_pixel_of((rk_color){60, 120, 215, 255}));
    assert_int_equal(map_step_count(d), 1);
    assert_true(rk_editor_run_command(d->editor, "map.alone"));
    assert_int_equal(pixel_at(d, (rk_vec2){2.5f * 16, 1.5f * 16}), rk_pixel_of((rk_color){60, 120, 215, 255}));
    assert_true(rk_editor_run_command(d->editor, "map.alone"));

    assert_true(rk_editor_undo(d->editor));
    assert_int_equal(pixel_at(d, at), before);
    assert_false(rk_document_has_unsaved_edits(map->document));
    assert_string_equal(desk_console(d), "");
}

static void shapes_repeat_the_stamp_and_shift_erases(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){0, 0, 2, 2});
    map_use(map, "rectangle");
    map_drag(map, AT(1, 0), AT(5, 2), 0);
    assert_string_equal(map_rows(d, 4), ".ababa.. .efefe.. .ababa.. ........");
    rk_map_editing_pick_tiles(map, (rk_cell_range){2, 0, 3, 1});
    map_use(map, "line");
    map_drag(map, AT(0, 0), AT(3, 3), 0);
    assert_string_equal(map_rows(d, 4), "cababa.. .cfefe.. .acaba.. ...c....");
    map_drag(map, AT(4, 0), AT(4, 2), SHIFT);
    map_use(map, "eraser");
    map_drag(map, AT(5, 0), AT(5, 1), 0);
    assert_string_equal(map_rows(d, 4), "caba.... .cfe.... .aca.a.. ...c....");
    map_use(map, "fill");
    map_drag(map, AT(0, 3), AT(0, 3), 0);
    assert_string_equal(map_rows(d, 4), "cabacccc ccfecccc cacacacc cccccccc");
}

static void escape_takes_a_drag_back_and_a_locked_layer_refuses(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){0, 0, 1, 1});
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    rk_viewport_press(viewport, (rk_viewport_input){rk_panel_point(&viewport->camera, map_cell_center(map, AT(0, 0)))});
    assert_string_equal(map_rows(d, 1), "a.......");
    assert_true(rk_viewport_cancel(viewport));
    assert_false(rk_document_has_unsaved_edits(map->document));

    const rk_node_ref layer = rk_layer_ref(rk_edited_map(map), 0);
    assert_true(rk_node_set(&layer, "locked", json_true(), "Lock"));
    map_drag(map, AT(0, 0), AT(3, 0), 0);
    assert_string_equal(map_rows(d, 1), "........");
    assert_contains(desk_console(d), "the layer is locked");
}

static void a_selection_confines_moves_turns_and_is_copied(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){0, 0, 2, 2});
    map_use(map, "select");
    map_drag(map, AT(0, 0), AT(2, 1), 0);
    map_use(map, "fill");
    map_drag(map, AT(0, 0), AT(0, 0), 0);
    assert_string_equal(map_rows(d, 3), "aba..... efe..... ........");

    map_use(map, "select");
    map_drag(map, AT(1, 1), AT(3, 1), 0);
    map_key(map, "Z");
    assert_string_equal(map_rows(d, 3), "..ea.... ..fb.... ..ea....");
    assert_int_equal(rk_gids_at(rk_edited_gids(map), AT(3, 0)) >> RK_TILED_FLIP_SHIFT, RK_FLIP_X | RK_FLIP_DIAGONAL);
    map_key(map, "Left");
    map_drag(map, AT(1, 0), AT(6, 0), CTRL);
    assert_string_equal(map_rows(d, 3), ".ea...ea .fb...fb .ea...ea");
    map_key(map, "Ctrl+X");
    map_key(map, "Ctrl+V");
    map_drag(map, AT(4, 1), AT(4, 1), 0);
    assert_string_equal(map_rows(d, 3), ".ea.ea.. .fb.fb.. .ea.ea..");
}

static void the_edit_menu_means_tiles_until_an_entity_is_selected(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){0, 0, 1, 1});
    rk_document *scene = rk_editor_active_document(d->editor);
    const rk_handle entity = rk_outline_child_at(scene, 0, 0);
    rk_select_entities(scene, &entity, 1);
    map_drag(map, AT(0, 0), AT(2, 0), 0);
    assert_string_equal(map_rows(d, 1), "aaa.....");
    assert_true(rk_editor_run_command(d->editor, "edit.select_all"));
    assert_true(rk_editor_run_command(d->editor, "edit.delete"));
    assert_non_null(rk_outline_find(scene, entity));
    assert_string_equal(map_rows(d, 1), "........");

    rk_select_entities(scene, NULL, 0);
    rk_select_entities(scene, &entity, 1);
    assert_true(rk_editor_run_command(d->editor, "edit.delete"));
    assert_null(rk_outline_find(scene, entity));
}

static void the_picker_takes_a_tile_or_a_stamp(void **state) {
    desk *d = *state;
    rk_map_editing *map = open_with_tiles(d, (rk_cell_range){1, 1, 4, 2});
    map_drag(map, AT(1, 0), AT(1, 0), 0);
    map_drag(map, AT(2, 0), AT(2, 0), CTRL);
    assert_true(map->picked.left == 3 && map->picked.top == 1 && map->stamp.count == 1);
    map_use(map, "picker");
    map_drag(map, AT(0, 0), AT(1, 0), 0);
    map_key(map, "X");
    map_drag(map, AT(5, 0), AT(5, 0), 0);
    assert_string_equal(map_rows(d, 1), "fgh..gf.");
}

static void the_random_brush_follows_the_probabilities(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], true);
    const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
    const rk_node_ref often = rk_node_child(&tileset, "tiles", 1);
    const rk_node_ref never = rk_node_child(&tileset, "tiles", 2);
    assert_true(rk_node_set(&often, "probability", json_integer(3), "Set") &&
                rk_node_set(&never, "probability", json_integer(0), "Set"));
    rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 3, 1});
    map->seed = 1;
    map_key(map, "Shift+B");
    map_use(map, "rectangle");
    map_drag(map, AT(-50, -50), AT(49, 49), 0);
    int counts[4] = {0};
    for (int i = 0; i < 100 * 100; i++) {
        counts[rk_gids_at(rk_edited_gids(map), AT(i % 100 - 50, i / 100 - 50))]++;
    }
    assert_in_range(counts[1], 2300, 2700);
    assert_int_equal(counts[1] + counts[2], 100 * 100);
}

static void an_infinite_fill_stops_and_too_much_is_refused(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], true);
    rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 1, 1});
    map_use(map, "fill");
    map_drag(map, AT(-3, -3), AT(-3, -3), 0);
    const rk_cell_range filled = rk_gids_range(rk_edited_gids(map));
    assert_memory_equal(&filled, (&(rk_cell_range){-16, -16, 0, 0}), sizeof filled);
    map_use(map, "rectangle");
    map_drag(map, AT(-3, -3), AT(5000, 5000), 0);
    assert_contains(desk_console(d), "RK2402");
    assert_int_equal(map_step_count(d), 1);
}

/// Wherever two tiles meet on the screen, they must agree.
static void assert_seamless(const rk_map_editing *map) {
    const rk_map_layout layout = rk_map_layout_of(rk_edited_map(map)->mirror->model);
    rk_map colors = {0};
    for (int32_t i = 0; i < MAP_WIDTH * MAP_HEIGHT * 4; i++) {
        const rk_coords cell = AT(i / 4 % MAP_WIDTH, i / 4 / MAP_WIDTH);
        const uint32_t gid = rk_gids_at(rk_edited_gids(map), cell);
        const rk_point center = rk_layout_cell_center(&layout, cell.x, cell.y);
        const rk_point way = rk_step_in_pixels(&layout, rk_wang_directions[i % 4 * 2 + 1]);
        const uint64_t key =
            (uint64_t)lround(2 * center.x + way.x + 1000) << 32 | (uint64_t)lround(2 * center.y + way.y + 1000);
        uint64_t color = (gid - 1) >> i % 4 & 1;
        rk_map_get(&colors, key, &color);
        assert_true(gid != 0 && color == ((gid - 1) >> i % 4 & 1));
        rk_map_put(&colors, key, color);
    }
    rk_map_free(&colors);
}

static void terrain_leaves_no_seam_in_any_orientation(void **state) {
    desk *d = *state;
    for (const char *const *shape = map_shapes; *shape != NULL; shape++) {
        rk_map_editing *map = map_open(d, *shape, false);
        rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 1, 1});
        map_use(map, "fill");
        map_drag(map, AT(2, 2), AT(2, 2), 0);
        rk_map_editing_choose_terrain(map, (rk_terrain_choice){.color = 2});
        map_drag(map, AT(2, 2), AT(2, 2), CTRL);
        assert_int_equal(rk_gids_at(rk_edited_gids(map), AT(2, 2)), 16);
        if (shape == map_shapes) {
            assert_string_equal(map_rows(d, 4), "aaaaaaaa acgeaaaa adpmaaaa abjiaaaa");
        }
        map_drag(map, AT(0, 5), AT(7, 1), 0);
        assert_seamless(map);
    }
}

static void terrain_goes_by_way_of_the_colours_between(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    // A third colour, which meets only the second: tiles 16 to 31 stand for those pairs.
    const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
    const rk_node_ref set = rk_node_child(&tileset, "wangsets", 0);
    assert_true(rk_tileset_set_cut(&tileset, "tileheight", json_integer(8)) && rk_wang_color_add(&set));
    for (uint32_t i = 0; i < 16 * 4; i++) {
        assert_true(rk_wang_mark(&set, 16 + i / 4, 2U << i % 4 * 2, (uint8_t)(2 + (i / 4 >> i % 4 & 1))));
    }
    rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 1, 1});
    map_use(map, "fill");
    map_drag(map, AT(0, 0), AT(0, 0), 0);
    rk_map_editing_choose_terrain(map, (rk_terrain_choice){.color = 3});
    map_drag(map, AT(3, 2), AT(3, 2), CTRL);
    const uint32_t wanted[] = {1, 1 + 3, 17 + 3, 17 + 15, 17 + 12, 1 + 12, 1};
    for (int32_t x = 0; x < (int32_t)RK_COUNT(wanted); x++) {
        assert_int_equal(rk_gids_at(rk_edited_gids(map), AT(x, 2)), wanted[x]);
    }
}

static void a_terrain_of_edges_follows_the_drag(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
    const rk_node_ref set = rk_node_child(&tileset, "wangsets", 1);
    assert_true(rk_wang_set_add(&tileset, "edge"));
    for (uint32_t i = 0; i < 16 * 4; i++) {
        assert_true(rk_wang_mark(&set, i / 4, 1U << i % 4 * 2, i / 4 >> i % 4 & 1));
    }
    rk_map_editing_choose_terrain(map, (rk_terrain_choice){.set = 1, .color = 1});
    map_drag(map, AT(1, 1), AT(4, 1), 0);
    assert_string_equal(map_rows(d, 3), "........ .ckki... ........");
    const rk_vec2 edge = rk_vec2_add(map_cell_center(map, AT(2, 1)), (rk_vec2){0, 6});
    map_drag_points(map, edge, edge, 0);
    assert_string_equal(map_rows(d, 3), "........ .coki... ..b.....");
    map_drag(map, AT(4, 1), AT(3, 1), SHIFT);
    assert_string_equal(map_rows(d, 3), "........ .coi.... ..b.....");
}

static rk_point turned(rk_point way, rk_tile_turn turn, double degrees) {
    const double radians = (turn == RK_TURN_RIGHT ? degrees : -degrees) / 180 * (double)RK_PI;
    return turn == RK_TURN_FLIP_X ? (rk_point){-way.x, way.y}
           : turn == RK_TURN_FLIP_Y
               ? (rk_point){way.x, -way.y}
               : (rk_point){way.x * cos(radians) - way.y * sin(radians), way.x * sin(radians) + way.y * cos(radians)};
}

static void assert_near(rk_point a, rk_point b, double slack) {
    assert_true(hypot(a.x - b.x, a.y - b.y) <= slack);
}

/// Against where the renderer puts them. Hexagons of 97 by 112 are very nearly regular.
static void tiles_and_stamps_turn_as_they_look(void **state) {
    (void)state;
    const rk_map_model models[] = {
        {.cell_width = 16, .cell_height = 16},
        {.orientation = RK_ORIENTATION_HEXAGONAL, .cell_width = 194, .cell_height = 224, .hex_side = 112},
        {.orientation = RK_ORIENTATION_HEXAGONAL,
         .cell_width = 224,
         .cell_height = 194,
         .hex_side = 112,
         .stagger_x = true,
         .stagger_even = true}};
    const rk_map_tileset tileset = {0};
    for (uint32_t i = 0; i < RK_COUNT(models) * 16 * 4; i++) {
        const rk_map_layout layout = rk_map_layout_of(&models[i / 64]);
        const double degrees = i < 64 ? 90 : 60;
        const uint32_t flips = i / 4 % 16;
        const rk_tile_turn turn = i % 4;
        const uint32_t after = rk_turn_gid(&layout, 1 | flips << RK_TILED_FLIP_SHIFT, turn) >> RK_TILED_FLIP_SHIFT;
        const rk_tile_box box = {.size = {16, 16}};
        const rk_placement from = rk_place_tile(&layout, &(rk_map_brush){&tileset, 0, flips}, box.size, box);
        const rk_placement to = rk_place_tile(&layout, &(rk_map_brush){&tileset, 0, after}, box.size, box);
        assert_near(turned(from.across, turn, degrees), to.across, 1e-3);
        assert_near(turned(from.down, turn, degrees), to.down, 1e-3);
        const rk_coords step = {(int32_t)flips % 4 - 2, (int32_t)flips / 4 - 1};
        assert_near(turned(rk_step_in_pixels(&layout, step), turn, degrees),
                    rk_step_in_pixels(&layout, rk_turn_step(&layout, step, turn)), 1);
    }
}

static void a_line_has_no_gap_and_a_stamp_keeps_its_form_in_any_orientation(void **state) {
    desk *d = *state;
    for (const char *const *shape = map_shapes; *shape != NULL; shape++) {
        const rk_map_layout layout = rk_map_layout_of(rk_edited_map(map_open(d, *shape, true))->mirror->model);
        for (int32_t i = 0; i < 15 * 15; i++) {
            const rk_coords cell = AT(i % 15 - 7, i / 15 - 7);
            const rk_coords far = rk_cell_stepped(&layout, cell, AT(2, -1));
            const rk_point a = rk_layout_cell_center(&layout, cell.x, cell.y);
            const rk_point b = rk_layout_cell_center(&layout, far.x, far.y);
            assert_near((rk_point){b.x - a.x, b.y - a.y}, rk_step_in_pixels(&layout, AT(2, -1)), 0);
            rk_coords_list line = {0};
            rk_cells_of_line(&layout, AT(1, 0), cell, &line);
            assert_memory_equal(&line.items[line.count - 1], &cell, sizeof cell);
            for (size_t j = 1; j < line.count; j++) {
                const rk_point way =
                    rk_step_in_pixels(&layout, rk_step_between(&layout, line.items[j - 1], line.items[j]));
                assert_true(fmax(fabs(way.x), fabs(way.y)) <= 16);
            }
            rk_array_free(&line);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_stroke_is_one_step_and_shows_in_the_next_picture),
        TEST_AT_DESK(shapes_repeat_the_stamp_and_shift_erases),
        TEST_AT_DESK(escape_takes_a_drag_back_and_a_locked_layer_refuses),
        TEST_AT_DESK(a_selection_confines_moves_turns_and_is_copied),
        TEST_AT_DESK(the_edit_menu_means_tiles_until_an_entity_is_selected),
        TEST_AT_DESK(the_picker_takes_a_tile_or_a_stamp),
        TEST_AT_DESK(the_random_brush_follows_the_probabilities),
        TEST_AT_DESK(an_infinite_fill_stops_and_too_much_is_refused),
        TEST_AT_DESK(terrain_leaves_no_seam_in_any_orientation),
        TEST_AT_DESK(terrain_goes_by_way_of_the_colours_between),
        TEST_AT_DESK(a_terrain_of_edges_follows_the_drag),
        cmocka_unit_test(tiles_and_stamps_turn_as_they_look),
        TEST_AT_DESK(a_line_has_no_gap_and_a_stamp_keeps_its_form_in_any_orientation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
