// How maps and tilesets are made and opened.
#include "editor/maps/maps.h"

#include "base/os/file.h"
#include "editor/core/editor.h"
#include "editor/maps/editing.h"
#include "editor/maps/tileset_editing.h"
#include <retick/editor/assets.h>

enum { USUAL_TILE_SIDE = 16 };

static bool is_tiled_on_disk(const rk_editor *editor, const char *path) {
    rk_arena arena = {0};
    rk_text text = {0};
    if (rk_ends_with_ignoring_case(path, ".json")) {
        rk_read_text_file(rk_editor_file(editor, &arena, path), &text, NULL);
    }
    const bool is_tiled = rk_is_tiled_file(path, rk_text_string(&text));
    rk_array_free(&text);
    rk_arena_free(&arena);
    return is_tiled;
}

/// A place with a line comes of a problem, which is better seen in the text.
static bool open_tiled(rk_editor *editor, void *user, rk_place place) {
    (void)user;
    if (place.line > 0 || place.file[0] == '/' || !is_tiled_on_disk(editor, place.file)) {
        return false;
    }
    rk_error err = {0};
    rk_document *document = rk_editor_open_document(editor, place.file, &err);
    const rk_open_map *open = document != NULL ? rk_open_map_of(document) : NULL;
    if (document == NULL) {
        rk_editor_tell(editor, &err);
    } else if (open != NULL && open->is_map) {
        rk_map_editing_start(rk_map_editing_of(editor), place.file);
    } else if (open != NULL) {
        rk_tileset_editing_start(rk_tileset_editing_of(editor), &(rk_node_ref){document}, 0);
    }
    return document == NULL || open != NULL;
}

static char *create_map(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)editor;
    (void)user;
    (void)name;
    (void)err;
    enum { WIDTH = 40, HEIGHT = 24 };
    json_t *layer = json_pack("{si ss ss si si sn}", "id", 1, "name", "Ground", "type", "tilelayer", "width", WIDTH,
                              "height", HEIGHT, RK_TILED_CELLS);
    json_t *map = json_pack("{ss ss ss ss si si si si sb si si s[] s[o] sb}", "type", "map", "version", "1.8",
                            "orientation", "orthogonal", "renderorder", "right-down", "width", WIDTH, "height", HEIGHT,
                            "tilewidth", USUAL_TILE_SIDE, "tileheight", USUAL_TILE_SIDE, "infinite", false,
                            "nextlayerid", 2, "nextobjectid", 1, "tilesets", "layers", layer, RK_TILED_IS_XML, true);
    rk_text text = {0};
    rk_tiled_tree_write(map, &text);
    json_decref(map);
    return text.items;
}

static char *create_tileset(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)user;
    (void)err;
    const rk_open_map *map = rk_edited_map(rk_map_editing_of(editor));
    return rk_tileset_text(name, map != NULL ? map->mirror->model->cell_width : USUAL_TILE_SIDE,
                           map != NULL ? map->mirror->model->cell_height : USUAL_TILE_SIDE);
}

void rk_editor_add_map_editing(rk_editor *editor) {
    rk_editor_add_open_maps(editor);
    rk_editor_add_map_session(editor);
    rk_editor_add_tileset_editing(editor);
    rk_editor_add_stamp_ghost(editor);
    rk_editor_add_map_tools(editor);
    rk_editor_add_map_commands(editor);
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"tiled", .open = open_tiled});
    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){"map", NULL, "Tile Map", ".tmx", create_map});
    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){"tileset", NULL, "Tileset", ".tsx", create_tileset});
}
