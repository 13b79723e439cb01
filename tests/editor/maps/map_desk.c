#include "map_desk.h"

#include "editor/commands/commands.h"
#include "editor/core/history.h"

enum { SIDE = 16, COLUMNS = 4 };

const char *const map_shapes[] = {"orientation='orthogonal'",
                                  "orientation='isometric'",
                                  "orientation='staggered' staggeraxis='y' staggerindex='odd'",
                                  "orientation='staggered' staggeraxis='x' staggerindex='even'",
                                  "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='even'",
                                  "orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='odd'",
                                  NULL};

static void write_tileset(desk *d) {
    rk_image image = rk_image_create(SIDE * COLUMNS, SIDE * COLUMNS);
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint32_t x = i % image.width;
        const uint32_t y = i / image.width;
        const uint32_t id = y / SIDE * COLUMNS + x / SIDE;
        const uint32_t corner = x % SIDE >= SIDE / 2 ? y % SIDE >= SIDE / 2 : 3 - (y % SIDE >= SIDE / 2);
        ((rk_color *)image.pixels)[i] = id >> corner & 1 ? (rk_color){60, 120, (uint8_t)(200 + id), 255}
                                                         : (rk_color){90, 160, (uint8_t)(70 + id), 255};
    }
    assert_true(rk_image_save_png(&image, test_path(d->space, "assets/tiles.png"), NULL));
    rk_image_free(&image);
    rk_text text = {0};
    rk_text_append(
        &text,
        "<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='16' columns='4'>\n"
        "<image source='tiles.png' width='64' height='64'/>\n<wangsets><wangset name='land' type='corner' tile='-1'>\n"
        "<wangcolor name='Grass' color='#00ff00' tile='-1' probability='1'/>\n"
        "<wangcolor name='Water' color='#0000ff' tile='-1' probability='1'/>\n");
    for (int id = 0; id < COLUMNS * COLUMNS; id++) {
        rk_text_printf(&text, "<wangtile tileid='%d' wangid='0,%d,0,%d,0,%d,0,%d'/>\n", id, 1 + (id & 1),
                       1 + (id >> 1 & 1), 1 + (id >> 2 & 1), 1 + (id >> 3));
    }
    rk_text_append(&text, "</wangset></wangsets></tileset>\n");
    test_write_quoted(d->space, "assets/tiles.tsx", text.items);
    rk_array_free(&text);
}

void map_write_project(desk *d, const char *shape, bool is_infinite) {
    write_tileset(d);
    rk_text text = {0};
    rk_text_printf(
        &text,
        "<map version='1.8' %s width='%d' height='%d' tilewidth='16' tileheight='16' infinite='%d' mood='calm'>\n"
        "<!-- mine -->\n<tileset firstgid='1' source='tiles.tsx'/>\n<layer id='1' name='ground' width='%d' "
        "height='%d'><data encoding='csv'>",
        shape, MAP_WIDTH, MAP_HEIGHT, is_infinite, MAP_WIDTH, MAP_HEIGHT);
    for (int i = 0; !is_infinite && i < MAP_WIDTH * MAP_HEIGHT; i++) {
        rk_text_append(&text, i > 0 ? ",0" : "0");
    }
    rk_text_append(&text, "</data></layer>\n<objectgroup id='2' name='things'/>\n</map>\n");
    test_write_quoted(d->space, MAP_PATH, text.items);
    rk_array_free(&text);
    test_write_quoted(d->space, "assets/main.scene",
                      "{'entities': [{'name': 'level', 'components': {'rk_transform': {'position': [100, 50]}, "
                      "'rk_tilemap': {'map': 'level.tmx'}}}]}");
}

rk_map_editing *map_open(desk *d, const char *shape, bool is_infinite) {
    map_write_project(d, shape, is_infinite);
    desk_open(d, false);
    rk_document_activate(rk_editor_open_document(d->editor, "assets/main.scene", NULL));
    rk_viewport_resize(rk_viewport_of(d->editor), 640, 480, 1);
    rk_viewport_zoom(rk_viewport_of(d->editor), 2 / rk_viewport_of(d->editor)->camera.zoom, (rk_vec2){320, 240});
    assert_true(rk_editor_run_command(d->editor, "map.edit"));
    assert_non_null(rk_edited_map(rk_map_editing_of(d->editor)));
    return rk_map_editing_of(d->editor);
}

rk_vec2 map_cell_center(const rk_map_editing *map, rk_coords cell) {
    const rk_map_layout layout = rk_map_layout_of(rk_edited_map(map)->mirror->model);
    const rk_point origin = rk_edited_origin(map, rk_layer_at(rk_edited_map(map), map->layer));
    const rk_point center = rk_layout_cell_center(&layout, cell.x, cell.y);
    return (rk_vec2){(float)(origin.x + center.x), (float)(origin.y + center.y)};
}

void map_use(rk_map_editing *map, const char *tool) {
    char id[64];
    (void)snprintf(id, sizeof id, "tool.map.%s", tool);
    assert_true(rk_editor_run_command(map->editor, id));
}

void map_drag_points(rk_map_editing *map, rk_vec2 from, rk_vec2 to, int held) {
    rk_viewport_model *viewport = rk_viewport_of(map->editor);
    rk_viewport_press(viewport,
                      (rk_viewport_input){rk_panel_point(&viewport->camera, from), held & SHIFT, held & CTRL});
    rk_viewport_release(viewport,
                        (rk_viewport_input){rk_panel_point(&viewport->camera, to), held & SHIFT, held & CTRL});
}

void map_drag(rk_map_editing *map, rk_coords from, rk_coords to, int held) {
    map_drag_points(map, map_cell_center(map, from), map_cell_center(map, to), held);
}

void map_key(rk_map_editing *map, const char *shortcut) {
    assert_true(rk_viewport_press_key(rk_viewport_of(map->editor), shortcut) ||
                rk_editor_press_shortcut(map->editor, shortcut, false));
}

const char *map_rows(desk *d, int32_t count) {
    const json_t *gids = rk_edited_gids(rk_map_editing_of(d->editor));
    char *text = RK_ARENA_NEW(&d->space->arena, char, (size_t)count *(MAP_WIDTH + 1));
    for (int32_t i = 0; i + 1 < count * (MAP_WIDTH + 1); i++) {
        const rk_coords cell = {i % (MAP_WIDTH + 1), i / (MAP_WIDTH + 1)};
        const uint32_t id = rk_gids_at(gids, cell) & RK_TILED_MAX_ID;
        text[i] = (char)(cell.x == MAP_WIDTH ? ' ' : id == 0 ? '.' : 'a' + id - 1);
    }
    return text;
}

size_t map_step_count(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_undo_history)->done_count;
}
