#pragma once
#include "editor/documents/documents.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/tree/mirror.h"
#include <retick/editor/scenes.h>

/// The engine's model of an open map or tileset, which follows each edit at once. A scene draws it in place of the
/// file.
typedef struct rk_open_map {
    rk_document *document;
    /// A tileset's is of a map that holds nothing else. While `is_broken` it is the last sound one, or NULL.
    rk_tiled_mirror *mirror;
    bool is_map, is_broken;
    rk_error problem;
    rk_map_art *art; ///< Made when it is drawn.
    bool has_reported;
    rk_tiled_mirror *next; ///< Of a tree that has just been accepted.
} rk_open_map;

void rk_editor_add_open_maps(rk_editor *editor);
/// NULL unless it is a Tiled map or tileset.
rk_open_map *rk_open_map_of(const rk_document *document);
/// The same, but also NULL while it is broken. `document` may be NULL.
rk_open_map *rk_sound_map_of(const rk_document *document);
/// Whether the engine could load `root` in place of the document's. `open` may be NULL.
bool rk_open_map_accepts(rk_open_map *open, json_t *root, rk_error *err);
void rk_open_map_draw(rk_open_map *open, rk_render_frame *frame, rk_point origin, bool with_parallax);
/// For showing tiles apart from any map. Their problems are not reported. Its textures last until
/// `rk_open_map_changed`.
rk_map_images *rk_open_maps_images(const rk_editor *editor);

/// The path from the project of the map that the active document shows at `index`, or NULL after the last.
const char *rk_scene_map_path(const rk_editor *editor, size_t index, rk_arena *arena);
/// Where the active document shows it: for `preferred` if that does, or else for the first. False if it does not.
bool rk_open_map_find_in_scene(const rk_open_map *open, rk_handle preferred, rk_point *origin);

/// Its model has changed, or the images have. Then `open` is NULL. It comes before views hear of the document's change.
RK_EVENT(rk_open_map_changed, {
    rk_open_map *open;
    bool is_new_model;
});
/// It has just been added to the frame.
RK_EVENT(rk_open_map_drawn, {
    rk_open_map *open;
    rk_render_frame *frame;
    rk_point origin;
});
