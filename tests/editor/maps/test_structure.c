// Layers, tilesets, objects and properties.
#include "map_desk.h"

#include "editor/assets/assets.h"
#include "editor/assets/operations.h"
#include "editor/core/editor.h"
#include "editor/core/extensions.h"
#include "editor/core/history.h"
#include <math.h>

#define AT(x, y) ((rk_coords){(x), (y)})
#define WORLD(x, y) ((rk_vec2){100 + (x), 50 + (y)})

static void run(desk *d, const char *command) {
    assert_true(rk_editor_run_command(d->editor, command));
}

/// From the back, with a slash for each group above.
static const char *layer_names(desk *d) {
    const rk_open_map *map = rk_edited_map(rk_map_editing_of(d->editor));
    const char *names = "";
    for (size_t i = 0; rk_layer_at(map, i) != NULL; i++) {
        names = rk_arena_format(&d->space->arena, "%s%s%s ", names, rk_layer_at(map, i)->group != NULL ? "/" : "",
                                rk_layer_at(map, i)->name);
    }
    return names;
}

static void layers_are_added_moved_through_groups_and_removed(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    run(d, "map.layer.group");
    run(d, "map.layer.tiles");
    assert_string_equal(layer_names(d), "ground Group /Tiles things ");
    rk_map_editing_choose_layer(map, 0);
    static const char *const orders[] = {"Group /ground /Tiles things ", "Group /Tiles /ground things ",
                                         "Group /Tiles ground things ", "Group /Tiles things ground "};
    for (size_t i = 0; i < RK_COUNT(orders); i++) {
        run(d, "map.layer.raise");
        assert_string_equal(layer_names(d), orders[i]);
    }
    for (size_t i = 0; i < RK_COUNT(orders); i++) {
        assert_string_equal(layer_names(d), orders[RK_COUNT(orders) - 1 - i]);
        run(d, "map.layer.lower");
    }
    rk_map_editing_choose_layer(map, 1);
    run(d, "map.layer.duplicate");
    rk_map_editing_choose_layer(map, 1);
    run(d, "map.layer.delete");
    assert_string_equal(layer_names(d), "ground Group copy /Tiles things ");
    assert_contains(desk_text(d, map->document), "<layer id='6' name='Tiles' width='8' height='6'>");
}

static void the_tools_follow_the_kind_of_layer_and_end_with_the_map(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    assert_false(rk_editor_run_command(d->editor, "tool.map.object.point"));
    map_key(map, "bracketright");
    assert_true(rk_map_uses_tool(map, "map.object.select"));
    assert_false(rk_editor_run_command(d->editor, "tool.map.brush"));
    rk_document_close(map->document);
    assert_true(map->document == NULL && rk_map_uses_tool(map, "move"));
    free(rk_viewport_render(rk_viewport_of(d->editor)).pixels);
}

static void a_change_of_size_loses_only_what_it_says(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 1, 1});
    map_drag(map, AT(0, 0), AT(7, 0), 0);
    assert_true(rk_map_resize(rk_edited_map(map), 3, 2));
    assert_string_equal(map_rows(d, 1), "aaa.....");
    assert_false(rk_map_resize(rk_edited_map(map), 0, 2));
    assert_false(rk_map_resize(rk_edited_map(map), 100000, 100000));
    assert_contains(desk_console(d), "RK2402");

    assert_true(rk_map_set_infinite(rk_edited_map(map), true));
    map_drag(map, AT(-1, 0), AT(-1, 0), 0);
    assert_false(rk_map_set_infinite(rk_edited_map(map), false));
    assert_true(rk_editor_undo(d->editor));
    map_drag(map, AT(6, 0), AT(6, 0), 0);
    assert_true(rk_map_set_infinite(rk_edited_map(map), false));
    assert_contains(desk_text(d, map->document), "1,1,1,0,0,0,1,\n0,0,0,0,0,0,0\n");
}

static void a_new_map_gets_a_tileset_from_an_image(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_text image = {0};
    assert_true(rk_read_file(test_path(d->space, "assets/tiles.png"), &image, NULL) &&
                rk_write_file(test_path(d->space, "assets/cave.png"), image.items, image.count, NULL));
    rk_array_free(&image);
    assert_true(
        rk_asset_create(d->editor, RK_FIND_EXTENSION(d->editor, rk_asset_factory_desc, "map"), "maps/cave", NULL));
    assert_true(rk_map_editing_is_alone(map));

    assert_int_equal(rk_map_add_tileset(rk_edited_map(map), "assets/cave.png"), 0);
    assert_int_equal(rk_map_add_tileset(rk_edited_map(map), "assets/tiles.tsx"), 1);
    assert_int_equal(rk_map_add_tileset(rk_edited_map(map), "assets/cave.tsx"), 0);
    assert_int_equal(rk_map_add_tileset(rk_edited_map(map), MAP_PATH), SIZE_MAX);
    assert_contains(test_read(d->space, "assets/cave.tsx"),
                    "tilecount=\"16\" columns=\"4\">\n <image source=\"cave.png\"");
    assert_contains(desk_text(d, map->document), "<tileset firstgid='17' source='../tiles.tsx'/>");
}

static void a_map_that_is_alone_gives_way_to_what_is_selected_or_placed(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_document *scene = rk_editor_active_document(d->editor);
    const rk_handle entity = rk_outline_child_at(scene, 0, 0);
    rk_map_editing_show_alone(map, true);
    rk_select_entities(scene, &entity, 1);
    assert_false(rk_map_editing_is_alone(map));

    rk_map_editing_show_alone(map, true);
    assert_true(rk_viewport_place_assets(d->editor, "tiles.png", NULL));
    assert_false(rk_map_editing_is_alone(map));
    assert_contains(desk_text(d, scene), "'image': 'tiles.png'");
}

static void edits_can_be_redone_after_undoing_the_creation_of_their_file(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    assert_true(rk_asset_create(d->editor, RK_FIND_EXTENSION(d->editor, rk_asset_factory_desc, "map"), "cave", NULL));
    rk_map_add_tileset(rk_edited_map(map), "assets/tiles.tsx");
    rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 1, 1});
    map_drag(map, AT(0, 0), AT(2, 0), 0);
    const char *painted = desk_text(d, map->document);
    const size_t count = map_step_count(d);

    rk_history_go_to(d->editor, 0);
    DESK_AWAIT(d, map->document == NULL);
    RK_PUBLISH(d->editor->events, rk_project_file_changed, &(rk_project_file_changed){"assets/cave.tmx"});
    assert_lacks(desk_console(d), "no such file");
    rk_history_go_to(d->editor, count);
    assert_non_null(rk_edited_map(map));
    assert_string_equal(desk_text(d, map->document), painted);
    assert_true(rk_document_save(map->document, NULL));
    assert_true(rk_editor_undo(d->editor) && rk_editor_undo(d->editor) && rk_document_save(map->document, NULL));

    assert_true(rk_editor_undo(d->editor));
    assert_true(rk_document_set(rk_editor_active_document(d->editor), "entities", json_array(), NULL));
    DESK_AWAIT(d, rk_editor_find_document(d->editor, "assets/cave.tmx") == NULL);
}

static void a_tileset_that_grows_or_goes_leaves_the_others_tiles_alone(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_open_map *open = rk_edited_map(map);
    test_write(d->space, "assets/second.tsx", test_read(d->space, "assets/tiles.tsx"));
    map->tileset = rk_map_add_tileset(open, "assets/second.tsx");
    rk_map_editing_pick_tiles(map, (rk_cell_range){1, 0, 2, 1});
    map_drag(map, AT(0, 0), AT(0, 0), 0);
    const rk_node_ref first = rk_map_tileset_ref(open, 0);
    assert_true(rk_tileset_set_cut(&first, "tileheight", json_integer(8)));

    map->tileset = 0;
    rk_map_editing_pick_tiles(map, (rk_cell_range){3, 7, 4, 8});
    map_drag(map, AT(1, 0), AT(1, 0), 0);
    assert_contains(desk_text(d, map->document), "\n34,32,0,");
    run(d, "map.tileset.remove");
    assert_contains(desk_text(d, map->document), "\n34,0,0,");
    assert_int_equal(map->stamp.count, 0);
}

static const rk_map_object *object_at(const rk_map_editing *map, size_t index) {
    assert_true(index < rk_edited_board(map).objects.count);
    return &rk_edited_board(map).objects.items[index];
}

static void objects_are_drawn_moved_resized_turned_and_deleted(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_map_editing_choose_layer(map, 1);
    map_use(map, "object.ellipse");
    map_drag_points(map, WORLD(10, 20), WORLD(50, 40), 0);
    map_use(map, "object.select");
    map_drag_points(map, WORLD(30, 30), WORLD(35, 40), 0);
    map_drag_points(map, WORLD(15, 30), WORLD(5, 26), 0);
    assert_contains(desk_text(d, map->document), "<object id='1' x='5' y='26' width='50' height='24'>\n   <ellipse/>");
    map_drag_points(map, WORLD(30, 15), WORLD(60, 38), 0);
    assert_true(object_at(map, 0)->degrees == 90 && object_at(map, 0)->position.x == 42 &&
                object_at(map, 0)->position.y == 13);
    assert_int_equal(map_step_count(d), 4);

    map_use(map, "object.polygon");
    static const rk_vec2 points[] = {{70, 10}, {110, 10}, {110, 50}, {70, 10}};
    for (size_t i = 0; i < RK_COUNT(points); i++) {
        map_drag_points(map, WORLD(points[i].x, points[i].y), WORLD(points[i].x, points[i].y), 0);
    }
    map_use(map, "object.select");
    map_drag_points(map, WORLD(90, 30), WORLD(70, 50), 0);
    assert_contains(desk_text(d, map->document), "<polygon points='0,0 40,0 40,40 0,40'/>");
    map_key(map, "Ctrl+D");
    map_drag_points(map, WORLD(-20, -20), WORLD(92, 90), 0);
    map_key(map, "Delete");
    assert_true(rk_edited_board(map).objects.count == 1 && object_at(map, 0)->id == 3);
    assert_contains(desk_text(d, map->document), "nextobjectid='4'");

    run(d, "map.layer.objects");
    map_drag_points(map, WORLD(100, 40), WORLD(100, 40), 0);
    assert_true(map->layer == 1 && map->objects.selected.count == 1);
}

static void an_object_lands_under_the_pointer_in_any_orientation(void **state) {
    desk *d = *state;
    for (const char *const *shape = map_shapes; *shape != NULL; shape++) {
        rk_map_editing *map = map_open(d, *shape, false);
        rk_map_editing_choose_layer(map, 1);
        rk_map_editing_pick_tiles(map, (rk_cell_range){1, 0, 2, 1});
        map_drag_points(map, WORLD(40, 30), WORLD(40, 30), 0);
        const rk_object_board board = rk_edited_board(map);
        const rk_point at = rk_layout_object_point(&board.layout, object_at(map, 0)->position);
        assert_true(hypot(at.x - 40, at.y - 30) < 1 && object_at(map, 0)->brush != 0);
        assert_int_equal(rk_board_pick(&board, WORLD(43, 22), 2), 0);
    }
}

static void properties_keep_their_types_and_a_class_its_members(void **state) {
    desk *d = *state;
    rk_document *document =
        desk_document(d, "assets/a.tmx",
                      "<map width='1' height='1' tilewidth='4' tileheight='4'><properties><property name='door' "
                      "type='class' propertytype='Door'>"
                      "<properties><property name='tint' type='color' "
                      "value='#ff000000'/></properties></property></properties></map>");
    const rk_node_ref map = {document};
    assert_true(rk_custom_property_set(&map, 0, "tint", json_string("#ff102030")));
    assert_true(rk_custom_property_add(&map, "a <b>", "float") &&
                rk_custom_property_set(&map, 1, NULL, json_real(0.25)));
    assert_false(rk_custom_property_add(&map, "door", "int"));
    assert_false(rk_custom_property_set(&map, 1, NULL, json_string("much")));
    assert_contains(desk_text(d, document), "<property name='tint' type='color' value='#ff102030'/>");
    assert_contains(desk_text(d, document), "<property name='a &lt;b&gt;' type='float' value='0.25'/>");
}

static void a_tile_gets_shapes_and_frames_which_its_maps_have_at_once(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    run(d, "map.tileset.edit");
    rk_tileset_editing *editing = rk_tileset_editing_of(d->editor);
    rk_tileset_editing_choose_tile(editing, 5);
    const rk_node_ref tile = rk_edited_tile(editing);
    assert_true(rk_tile_add_frame(&tile, 5) && rk_tile_add_frame(&tile, 6) && rk_tile_set_solid(&tile, true));
    editing->shapes.tool = RK_OBJECT_RECTANGLE;
    rk_object_board board = rk_edited_shapes(editing);
    const rk_viewport_pointer click = {{3, 3}, {3, 3}, .zoom = 8};
    rk_object_hand_press(&editing->shapes, &board, &click);
    rk_object_hand_end(&editing->shapes, &board, &click);
    const rk_map_tile *seen = rk_tileset_find_tile(rk_tiled_mirror_tileset(rk_edited_map(map)->mirror, 0), 5);
    assert_true(seen->frame_count == 2 && seen->shapes.count == 1 && seen->shapes.items[0].size.x == 16);

    board = rk_edited_shapes(editing);
    assert_true(rk_object_hand_key(&editing->shapes, &board, "Delete"));
    assert_true(rk_tile_set_solid(&tile, false) && rk_node_set(&tile, "animation", NULL, "Clear"));
    assert_false(rk_document_has_unsaved_edits(tile.document));

    assert_true(rk_tile_set_solid(&tile, true));
    rk_document_close(tile.document);
    assert_null(rk_tileset_find_tile(rk_tiled_mirror_tileset(rk_edited_map(map)->mirror, 0), 5));
}

static void a_map_that_is_broken_on_disk_is_held_until_it_is_mended(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    test_write_quoted(
        d->space, MAP_PATH,
        "<map width='1' height='1' tilewidth='4' tileheight='4'><tileset firstgid='1' source='gone.tsx'/></map>");
    assert_true(rk_document_reload(map->document, NULL));
    assert_null(rk_edited_map(map));
    map_drag_points(map, WORLD(8, 8), WORLD(30, 8), 0);
    rk_viewport_draw(rk_viewport_of(d->editor));
    free(rk_viewport_render(rk_viewport_of(d->editor)).pixels);
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(layer_names(d), "ground things ");
}

static void painting_goes_on_while_its_files_are_moved_and_deleted(void **state) {
    desk *d = *state;
    rk_map_editing *map = map_open(d, map_shapes[0], false);
    rk_map_editing_pick_tiles(map, (rk_cell_range){1, 0, 2, 1});
    map_drag(map, AT(0, 0), AT(1, 0), 0);
    assert_true(rk_asset_rename(d->editor, "tiles.tsx", "land.tsx", NULL));
    assert_true(rk_asset_rename(d->editor, "level.tmx", "first.tmx", NULL));
    rk_editor_pump(d->editor);
    assert_non_null(rk_edited_map(map));
    map_drag(map, AT(3, 0), AT(3, 0), 0);
    assert_string_equal(map_rows(d, 1), "bb.b....");
    assert_contains(desk_text(d, map->document), "source='land.tsx'");

    run(d, "file.save_all");
    assert_true(rk_assets_delete(d->editor, (rk_path_list){RK_STRINGS("first.tmx"), 1}, true, NULL));
    rk_editor_pump(d->editor);
    free(rk_viewport_render(rk_viewport_of(d->editor)).pixels);
    rk_history_go_to(d->editor, 0);
    rk_editor_pump(d->editor);
    assert_true(rk_map_editing_start(map, MAP_PATH));
    assert_string_equal(map_rows(d, 1), "bb.b....");
    assert_contains(desk_text(d, map->document), "source='tiles.tsx'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(layers_are_added_moved_through_groups_and_removed),
        TEST_AT_DESK(the_tools_follow_the_kind_of_layer_and_end_with_the_map),
        TEST_AT_DESK(a_change_of_size_loses_only_what_it_says),
        TEST_AT_DESK(a_new_map_gets_a_tileset_from_an_image),
        TEST_AT_DESK(a_map_that_is_alone_gives_way_to_what_is_selected_or_placed),
        TEST_AT_DESK(edits_can_be_redone_after_undoing_the_creation_of_their_file),
        TEST_AT_DESK(a_tileset_that_grows_or_goes_leaves_the_others_tiles_alone),
        TEST_AT_DESK(objects_are_drawn_moved_resized_turned_and_deleted),
        TEST_AT_DESK(an_object_lands_under_the_pointer_in_any_orientation),
        TEST_AT_DESK(properties_keep_their_types_and_a_class_its_members),
        TEST_AT_DESK(a_tile_gets_shapes_and_frames_which_its_maps_have_at_once),
        TEST_AT_DESK(a_map_that_is_broken_on_disk_is_held_until_it_is_mended),
        TEST_AT_DESK(painting_goes_on_while_its_files_are_moved_and_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
