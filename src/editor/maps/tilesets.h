#pragma once
#include "editor/maps/nodes.h"
#include "editor/maps/open_maps.h"

// Tilesets, in files of their own or inside a map. Paths start from the project.

/// A tileset's tiles as a palette shows them.
typedef struct rk_tile_sheet {
    const rk_map_tileset *tileset; ///< NULL for none. It lasts until the next edit.
    uint32_t count, columns;
} rk_tile_sheet;

rk_tile_sheet rk_tile_sheet_of(const rk_editor *editor, const rk_map_tileset *tileset);
/// The id of the tile at a place below `count`. A collection may have gaps in its ids.
uint32_t rk_tile_sheet_id(const rk_tile_sheet *sheet, uint32_t place);
/// `count` if it has no such tile.
uint32_t rk_tile_sheet_place(const rk_tile_sheet *sheet, uint32_t id);
/// NULL unless it is open and sound.
const rk_map_tileset *rk_tileset_model(const rk_node_ref *tileset);
/// How `document` names a file.
const char *rk_path_from_document(const rk_document *document, const char *path, rk_arena *arena);

// A sound map's tilesets, by their place in its file.

/// Opens those that are files of the project, so that they can be read and edited.
void rk_map_open_tilesets(const rk_open_map *map);
/// Names nothing for one that is not open.
rk_node_ref rk_map_tileset_ref(const rk_open_map *map, size_t index);
uint32_t rk_map_first_gid(const rk_open_map *map, size_t index);
/// SIZE_MAX if it belongs to none.
size_t rk_map_tileset_of_gid(const rk_open_map *map, uint32_t gid);
/// For an image, a tileset is first written beside it, unless there is one. Returns its place, or SIZE_MAX.
size_t rk_map_add_tileset(rk_open_map *map, const char *path);
/// With all its tiles and tile objects.
bool rk_map_remove_tileset(rk_open_map *map, size_t index);
/// For a tileset that has grown into the next one's ids: renumbers the tiles of those that follow it.
bool rk_map_make_room(rk_open_map *map, size_t index);

// Edits of a tileset.

/// The XML of a new one with no image. The caller frees it.
char *rk_tileset_text(const char *name, int32_t tile_width, int32_t tile_height);
/// Takes `value`, and counts the tiles anew.
bool rk_tileset_set_cut(const rk_node_ref *tileset, const char *key, json_t *value);
/// For an image layer, or a tileset, which is then a sheet that is cut from it.
bool rk_node_set_image(const rk_node_ref *owner, const char *path);
/// Adds a tile to a collection.
bool rk_tileset_add_image(const rk_node_ref *tileset, const char *path);
bool rk_tileset_remove_image(const rk_node_ref *tileset, uint32_t tile_id);
/// Adds or removes the property "solid".
bool rk_tile_set_solid(const rk_node_ref *tile, bool is_solid);
bool rk_tile_add_frame(const rk_node_ref *tile, uint32_t frame_tile_id);

/// `type` is "corner", "edge" or "mixed". It has one colour to start with.
bool rk_wang_set_add(const rk_node_ref *tileset, const char *type);
bool rk_wang_color_add(const rk_node_ref *set);
/// Colours count from 1.
bool rk_wang_color_remove(const rk_node_ref *set, uint8_t color);
/// `points` has a bit for each, and 0 for `color` clears them.
bool rk_wang_mark(const rk_node_ref *set, uint32_t tile_id, uint32_t points, uint8_t color);
