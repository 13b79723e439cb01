// Each map tool and page, by real clicks and keys.
#include "map_desk.h"
#include "screen.h"

#define AT(x, y) ((rk_coords){(x), (y)})
#define AWAIT_ROWS(s, count, rows) SCREEN_AWAIT(s, strcmp(map_rows((s)->desk, count), rows) == 0 && is_at_rest(s))
#define AWAIT_TEXT(s, document, part)                                                                                  \
    SCREEN_AWAIT(s, strstr(desk_text((s)->desk, document), part) != NULL && is_at_rest(s))

static bool is_at_rest(const screen *s) {
    return rk_viewport_of(s->app->editor)->gesture == RK_GESTURE_NONE;
}

static rk_map_editing *open_map(screen *s) {
    map_write_project(s->desk, map_shapes[0], false);
    rk_editor *editor = screen_open(s, false);
    SCREEN_AWAIT(s, rk_viewport_of(editor)->picture_count > 0);
    screen_keys(s, "shift+m");
    screen_find(s, "layer:ground");
    screen_keys(s, "ctrl+equal");
    SCREEN_AWAIT(s, rk_viewport_of(editor)->camera.zoom == 2);
    return rk_map_editing_of(editor);
}

static screen_point on_cell(screen *s, rk_coords cell) {
    const screen_point corner = screen_place(s, "scene-canvas", 0, 0);
    const rk_vec2 place = rk_panel_point(&rk_viewport_of(s->app->editor)->camera,
                                         map_cell_center(rk_map_editing_of(s->app->editor), cell));
    return (screen_point){corner.x + (int)place.x, corner.y + (int)place.y};
}

static void click_at(screen *s, screen_point at) {
    screen_xdotool(s, "mousemove %d %d click 1", at.x, at.y);
}

static void drag_cells(screen *s, const char *tool, rk_coords from, rk_coords to) {
    screen_click(s, tool);
    screen_drag(s, on_cell(s, from), on_cell(s, to));
}

/// `within` is a share of the tile, along both axes.
static screen_point on_tile(screen *s, const char *grid, int id, double within) {
    const int row = id / 4;
    return screen_place(s, grid, (id % 4 + within) / 4, (row + within) / 4);
}

static void enter(screen *s, const char *field, const char *text) {
    screen_click(s, field);
    screen_keys(s, "ctrl+a");
    screen_type(s, text);
    screen_keys(s, "Return");
}

static void each_tile_tool_paints(void **state) {
    screen *s = *state;
    const rk_map_editing *map = open_map(s);
    screen_keys(s, "ctrl+a");
    SCREEN_AWAIT(s, json_is_array(map->selection));
    screen_keys(s, "Escape");
    click_at(s, on_tile(s, "palette", 1, 0.5));
    drag_cells(s, "tool.map.brush", AT(0, 0), AT(2, 0));
    AWAIT_ROWS(s, 1, "bbb.....");
    screen_drag(s, on_tile(s, "palette", 4, 0.5), on_tile(s, "palette", 5, 0.5));
    drag_cells(s, "tool.map.rectangle", AT(0, 1), AT(3, 2));
    AWAIT_ROWS(s, 3, "bbb..... efef.... efef....");
    click_at(s, on_tile(s, "palette", 3, 0.5));
    screen_keys(s, "Left");
    drag_cells(s, "tool.map.line", AT(5, 0), AT(7, 2));
    drag_cells(s, "tool.map.eraser", AT(3, 1), AT(3, 2));
    AWAIT_ROWS(s, 3, "bbb..c.. efe...c. efe....c");
    drag_cells(s, "tool.map.picker", AT(0, 0), AT(0, 0));
    drag_cells(s, "tool.map.fill", AT(7, 0), AT(7, 0));
    AWAIT_ROWS(s, 3, "bbb..cbb efe...cb efe....c");

    drag_cells(s, "tool.map.select", AT(0, 1), AT(1, 2));
    screen_drag(s, on_cell(s, AT(0, 1)), on_cell(s, AT(3, 1)));
    AWAIT_ROWS(s, 3, "bbb..cbb ..eef.cb ..eef..c");
    screen_click(s, "map.flip_x");
    AWAIT_ROWS(s, 3, "bbb..cbb ..efe.cb ..efe..c");
    screen_click(s, "map.rotate_right");
    AWAIT_ROWS(s, 3, "bbb..cbb ..eff.cb ..eee..c");
    screen_keys(s, "Delete");
    AWAIT_ROWS(s, 3, "bbb..cbb ..e...cb ..e....c");
    screen_keys(s, "ctrl+z ctrl+s");
    SCREEN_AWAIT(s, strstr(test_read(s->desk->space, MAP_PATH), "2,2,2,0,0,3,2,2") != NULL);
    assert_true(rk_outline_child_at(rk_editor_active_document(map->editor), 0, 0) != 0);
}

static void the_random_brush_and_terrains_paint(void **state) {
    screen *s = *state;
    rk_map_editing *map = open_map(s);
    map->seed = 1;
    screen_drag(s, on_tile(s, "palette", 0, 0.5), on_tile(s, "palette", 3, 0.5));
    screen_click(s, "map.random");
    drag_cells(s, "tool.map.brush", AT(0, 0), AT(7, 0));
    SCREEN_AWAIT(s, strspn(map_rows(s->desk, 2), "abcd") == MAP_WIDTH && is_at_rest(s));
    assert_true(strspn(map_rows(s->desk, 1), (char[]){map_rows(s->desk, 1)[0], 0}) < MAP_WIDTH);
    screen_keys(s, "ctrl+z");

    click_at(s, on_tile(s, "palette", 0, 0.5));
    drag_cells(s, "tool.map.fill", AT(0, 0), AT(0, 0));
    screen_click(s, "page:Terrains");
    screen_click(s, "Water");
    const screen_point cell = on_cell(s, AT(1, 0));
    click_at(s, (screen_point){cell.x + 10, cell.y + 10});
    AWAIT_ROWS(s, 2, "aceaaaaa abiaaaaa");
}

static void each_object_tool_makes_one_and_its_properties_are_typed(void **state) {
    screen *s = *state;
    const rk_map_editing *map = open_map(s);
    screen_click(s, "layer:things");
    click_at(s, on_tile(s, "palette", 2, 0.5));
    click_at(s, on_cell(s, AT(6, 4)));
    AWAIT_TEXT(s, map->document, "gid='3'");
    drag_cells(s, "tool.map.object.ellipse", AT(3, 0), AT(5, 1));
    drag_cells(s, "tool.map.object.point", AT(7, 0), AT(7, 0));
    drag_cells(s, "tool.map.object.polygon", AT(0, 4), AT(0, 4));
    click_at(s, on_cell(s, AT(2, 4)));
    click_at(s, on_cell(s, AT(2, 5)));
    screen_keys(s, "Return");
    AWAIT_TEXT(s, map->document, "<polygon points='0,0 32,0 32,16'/>");
    drag_cells(s, "tool.map.object.rectangle", AT(0, 0), AT(2, 2));
    drag_cells(s, "tool.map.object.select", AT(1, 1), AT(2, 2));
    SCREEN_AWAIT(s, rk_edited_board(map).objects.count == 5 && rk_edited_board(map).objects.items[4].position.x > 20 &&
                        is_at_rest(s));
    assert_contains(desk_text(s->desk, map->document), "<ellipse/>");
    assert_contains(desk_text(s->desk, map->document), "<point/>");

    enter(s, "object.name", "gate");
    enter(s, "object.new", "leads");
    enter(s, "property:leads", "<cave>");
    AWAIT_TEXT(s, map->document, "<property name='leads' value='&lt;cave&gt;'/>");
    assert_contains(desk_text(s->desk, map->document), "name='gate'");
    screen_click(s, "remove:leads");
    SCREEN_AWAIT(s, screen_peek("property:leads") == NULL);
}

static void a_new_map_gets_layers_a_size_and_a_tileset(void **state) {
    screen *s = *state;
    const rk_map_editing *map = open_map(s);
    screen_click(s, "map-done");
    screen_click(s, "New Map\u2026");
    screen_find(s, "OK");
    screen_type(s, "cave");
    screen_keys(s, "Return");
    screen_find(s, "layer:Ground");
    screen_click(s, "add-tileset");
    screen_click(s, "picker > tiles.tsx");
    SCREEN_AWAIT(s, map->stamp.count == 1);
    click_at(s, on_cell(s, AT(1, 0)));
    AWAIT_ROWS(s, 1, ".a......");
    screen_click(s, "map.layer.tiles");
    screen_click(s, "layer:Tiles > eye");
    screen_click(s, "map.layer.lower");
    AWAIT_TEXT(s, map->document, "<layer id='2' name='Tiles' visible='0'");
    screen_click(s, "page:Properties");
    enter(s, "map.width", "12");
    AWAIT_TEXT(s, map->document, "width='12' height='24'");
}

static void a_tile_gets_collision_an_animation_and_a_terrain(void **state) {
    screen *s = *state;
    open_map(s);
    screen_click(s, "map.tileset.edit");
    click_at(s, on_tile(s, "tileset-grid", 5, 0.5));
    const rk_document *tileset = rk_tileset_editing_of(s->app->editor)->tileset.document;
    screen_click(s, "solid");
    AWAIT_TEXT(s, tileset, "<tile id='5'>\n  <properties>\n   <property name='solid'");

    screen_click(s, "page:Collision");
    screen_click(s, "shape.rectangle");
    const screen_point middle = screen_place(s, "shapes", 0.5, 0.5);
    screen_drag(s, middle, (screen_point){middle.x + 48, middle.y + 24});
    AWAIT_TEXT(s, tileset, "x='8' y='8' width='4' height='2'");

    screen_click(s, "page:Animation");
    screen_click(s, "add-frames");
    click_at(s, on_tile(s, "tileset-grid", 5, 0.5));
    click_at(s, on_tile(s, "tileset-grid", 6, 0.5));
    AWAIT_TEXT(s, tileset, "<frame tileid='6' duration='100'/>");

    screen_click(s, "page:Terrain");
    screen_click(s, "add-set");
    screen_click(s, "add-terrain");
    click_at(s, on_tile(s, "tileset-grid", 9, 0.8));
    AWAIT_TEXT(s, tileset, "<wangtile tileid='9' wangid='0,0,0,2,0,0,0,0'/>");
    screen_click(s, "page:Set");
    enter(s, "tileset.tilewidth", "8");
    AWAIT_TEXT(s, tileset, "tilecount='32' columns='8'");
}

/// The example's paths and ponds each have a tile for every set of corners, in the order of these bits, after a
/// second full one.
static void mark_example(rk_map_editing *map) {
    static const uint32_t corners[] = {1 << 7, 1 << 1, 1 << 5, 1 << 3};
    const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
    const rk_node_ref set = rk_node_child(&tileset, "wangsets", 0);
    assert_true(rk_wang_set_add(&tileset, "corner") && rk_wang_color_add(&set) &&
                rk_node_set(&set, "name", json_string("Ground"), "Name"));
    for (uint32_t color = 1; color <= 2; color++) {
        const rk_node_ref node = rk_node_child(&set, "colors", color - 1);
        rk_node_set(&node, "name", json_string(color == 1 ? "Path" : "Water"), "Name");
        rk_node_set(&node, "color", json_string(color == 1 ? "#e5484d" : "#f5d90a"), "Colour");
        for (uint32_t i = 0; i < 16 * 4; i++) {
            rk_wang_mark(&set, 16 * color + i / 4, (i < 4 || (i / 4 >> i % 4 & 1) != 0) * corners[i % 4],
                         (uint8_t)color);
        }
    }
}

/// Its screenshots are the manual's.
static void the_example_gets_a_tree_and_a_pond(void **state) {
    screen *s = *state;
    test_space *space = s->desk->space;
    for (const char *const *name = RK_STRINGS("lakes.tmx", "tiles.tsx", "tiles.png"); *name != NULL; name++) {
        rk_text bytes = {0};
        assert_true(rk_read_file(rk_arena_format(&space->arena, TEST_SOURCE_DIR "/examples/swarm/assets/%s", *name),
                                 &bytes, NULL));
        assert_true(rk_write_file(test_path(space, rk_arena_format(&space->arena, "assets/%s", *name)), bytes.items,
                                  bytes.count, NULL));
        rk_array_free(&bytes);
    }
    test_write_quoted(space, "assets/main.scene",
                      "{'entities': [{'name': 'lakes', 'components': {'rk_tilemap': {'map': 'lakes.tmx'}}}]}");
    rk_editor *editor = screen_open(s, false);
    rk_map_editing *map = rk_map_editing_of(editor);
    rk_viewport_model *viewport = rk_viewport_of(editor);
    SCREEN_AWAIT(s, viewport->picture_count > 0);
    screen_keys(s, "shift+m");
    screen_click(s, "layer:walls and trees");
    viewport->camera.center = (rk_point){1360, 930};
    rk_editor_run_command(editor, "viewport.zoom_reset");
    rk_editor_run_command(editor, "viewport.zoom_in");
    screen_drag(s, screen_place(s, "palette", 2.5 / 16, 7.5 / 9), screen_place(s, "palette", 3.5 / 16, 8.5 / 9));
    click_at(s, on_cell(s, AT(86, 55)));
    SCREEN_AWAIT(s, rk_gids_at(rk_edited_gids(map), AT(87, 56)) == 8 * 16 + 4);
    screen_xdotool(s, "mousemove %d %d", on_cell(s, AT(91, 55)).x, on_cell(s, AT(91, 55)).y);
    screen_shoot(s, "editor-maps");

    mark_example(map);
    screen_click(s, "layer:paths and ponds");
    screen_click(s, "page:Terrains");
    screen_click(s, "Water");
    screen_xdotool(s, "keydown ctrl");
    screen_drag(s, on_cell(s, AT(90, 63)), on_cell(s, AT(94, 62)));
    screen_xdotool(s, "keyup ctrl");
    SCREEN_AWAIT(s, rk_gids_at(rk_edited_gids(map), AT(90, 63)) > 2 * 16 && is_at_rest(s));
    screen_shoot(s, "editor-maps-terrain");

    screen_click(s, "layer:gates");
    drag_cells(s, "tool.map.object.rectangle", AT(90, 57), AT(94, 59));
    drag_cells(s, "tool.map.object.select", AT(91, 58), AT(91, 58));
    enter(s, "object.name", "ambush");
    enter(s, "object.new", "wave");
    enter(s, "property:wave", "wolves");
    screen_shoot(s, "editor-maps-objects");

    rk_editor_run_command(editor, "map.tileset.edit");
    screen_click(s, "page:Collision");
    rk_tileset_editing_choose_tile(rk_tileset_editing_of(editor), 7 * 16 + 8);
    screen_click(s, "shape.ellipse");
    screen_drag(s, screen_place(s, "shapes", 0.3, 0.35), screen_place(s, "shapes", 0.7, 0.8));
    screen_click(s, "shape.select");
    screen_shoot(s, "editor-maps-collision");
    screen_click(s, "page:Animation");
    click_at(s, screen_place(s, "tileset-grid", 6.5 / 16, 2.5 / 9));
    screen_find(s, "Tile 86");
    screen_shoot(s, "editor-maps-animation");
    screen_click(s, "page:Terrain");
    screen_shoot(s, "editor-maps-marks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(each_tile_tool_paints),
        TEST_ON_SCREEN(the_random_brush_and_terrains_paint),
        TEST_ON_SCREEN(each_object_tool_makes_one_and_its_properties_are_typed),
        TEST_ON_SCREEN(a_new_map_gets_layers_a_size_and_a_tileset),
        TEST_ON_SCREEN(a_tile_gets_collision_an_animation_and_a_terrain),
        TEST_ON_SCREEN(the_example_gets_a_tree_and_a_pond),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
