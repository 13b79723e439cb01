#pragma once
#include "editor/maps/layers.h"
#include "editor/maps/object_tools.h"
#include "editor/maps/terrain.h"
#include "editor/maps/tilesets.h"
#include "editor/viewport/viewport.h"

// The map that the Scene panel's tools work on, and what they paint with.

#define RK_MAP_PANEL "tilemap"

typedef enum rk_tile_tool {
    RK_TILE_BRUSH,
    RK_TILE_LINE,
    RK_TILE_RECTANGLE,
    RK_TILE_FILL,
    RK_TILE_TERRAIN,
    RK_TILE_ERASER,
    RK_TILE_PICKER,
    RK_TILE_SELECT,
    RK_TILE_MOVE, ///< What selecting does from inside the selection.
} rk_tile_tool;

/// A drag of a tile tool.
typedef struct rk_tile_stroke {
    bool is_under_way, erases, is_too_large;
    /// A terrain of edges, such as a road, follows the drag from cell to cell. Only a click paints the nearest edge.
    bool lays_path, has_left_cell;
    rk_tile_tool tool;
    rk_coords from, last;
    uint32_t last_points;
    json_t *base;      ///< The cells that each shape is laid on.
    json_t *selection; ///< As it was at the press.
    rk_stamp lifted;   ///< The tiles that are being moved.
    rk_pattern pattern;
    rk_terrain_set terrain;
} rk_tile_stroke;

typedef struct rk_terrain_choice {
    size_t tileset, set;
    uint8_t color; ///< From 1. 0 while none is chosen.
} rk_terrain_choice;

/// A service.
typedef struct rk_map_editing {
    rk_editor *editor;
    rk_document *document; ///< NULL while no map is being edited.
    rk_handle entity;      ///< Which of the entities that show it is painted on.
    rk_viewport_guest alone;
    size_t layer, tileset;
    size_t numbered_count;
    uint64_t numbering; ///< A hash of what the ids of that many tilesets mean.

    rk_stamp stamp, clipboard;
    rk_cell_range picked; ///< The part of the palette that the stamp is, if it is one.
    rk_terrain_choice terrain;
    bool is_random, shows_collision;
    uint64_t seed;
    json_t *selection; ///< See painting.h. May be NULL.
    rk_cell_range selected_range;
    rk_tile_stroke stroke;
    rk_object_hand objects;

    rk_vec2 ghost_at; ///< Where the picture shows the stamp, if it `has_ghost`.
    bool has_ghost;
} rk_map_editing;

void rk_editor_add_map_session(rk_editor *editor);
rk_map_editing *rk_map_editing_of(const rk_editor *editor);
/// NULL while there is none, or it is broken.
rk_open_map *rk_edited_map(const rk_map_editing *self);
/// NULL if there is none, or it is of another kind.
const rk_map_layer *rk_edited_layer(const rk_map_editing *self, rk_layer_kind kind);
/// The cells of the layer.
json_t *rk_edited_gids(const rk_map_editing *self);
/// Where a layer's point (0, 0) is in the world. For NULL, the map's.
rk_point rk_edited_origin(const rk_map_editing *self, const rk_map_layer *layer);
/// Of the layer.
rk_coords rk_edited_cell_at(const rk_map_editing *self, rk_vec2 at);
/// The layer's objects. It has no `model` unless that is an object layer.
rk_object_board rk_edited_board(const rk_map_editing *self);
/// Whether the layer is of that kind, shown and not locked. If not, that is told.
bool rk_map_editing_may_change(const rk_map_editing *self, rk_layer_kind kind);

/// Opens it in the active scene if that shows it, and otherwise alone. A failure is told.
bool rk_map_editing_start(rk_map_editing *self, const char *path);
/// The map stays open, with its edits.
void rk_map_editing_stop(rk_map_editing *self);
bool rk_map_editing_is_alone(const rk_map_editing *self);
/// One that the scene does not show stays alone.
void rk_map_editing_show_alone(rk_map_editing *self, bool is_alone);
/// Call after changing a member.
void rk_map_editing_announce(rk_map_editing *self);
void rk_map_editing_choose_layer(rk_map_editing *self, size_t layer);
/// Makes a stamp of a part of the palette.
void rk_map_editing_pick_tiles(rk_map_editing *self, rk_cell_range range);
void rk_map_editing_choose_terrain(rk_map_editing *self, rk_terrain_choice terrain);

// map_tools.c

void rk_editor_add_map_tools(rk_editor *editor);
/// By its id, such as "map.brush".
void rk_map_use_tool(rk_map_editing *self, const char *id);
/// Whether the tool's id starts with that.
bool rk_map_uses_tool(const rk_map_editing *self, const char *id);
/// One that lays the stamp, unless such a one is in use.
void rk_map_use_stamp_tool(rk_map_editing *self);

// tile_tools.c

bool rk_tile_stroke_begin(rk_map_editing *self, rk_tile_tool tool, const rk_viewport_pointer *pointer);
void rk_tile_stroke_drag(rk_map_editing *self, const rk_viewport_pointer *pointer);
/// `pointer` is NULL for one that is cancelled.
void rk_tile_stroke_end(rk_map_editing *self, const rk_viewport_pointer *pointer);
/// The corners and edges of the cell under the pointer that the terrain brush would paint. 0 if no terrain is chosen.
uint32_t rk_terrain_points_under(const rk_map_editing *self, const rk_viewport_pointer *pointer);

// tile_selection.c

/// On the layer, within the selection if `is_confined`.
rk_cell_painting rk_map_painting(const rk_map_editing *self, json_t *base, bool is_confined);
/// Finishes it, as an edit of the layer.
void rk_map_commit_painting(rk_map_editing *self, rk_cell_painting *painting, const char *label);
/// Tells that an edit covers too many cells.
void rk_map_tell_too_large(const rk_map_editing *self);
/// Takes `selection`.
void rk_map_set_selection(rk_map_editing *self, json_t *selection);
/// Adds a range to `base`, or takes it away, and selects the result.
void rk_map_select_range(rk_map_editing *self, json_t *base, rk_cell_range range, bool adds);
/// The cells of a finite map, or those around the tiles of an infinite one.
rk_cell_range rk_map_whole_range(const rk_map_editing *self);
/// Turns the selected tiles or objects while they are being selected, and otherwise the stamp.
void rk_map_turn(rk_map_editing *self, rk_tile_turn turn);
/// True if it takes the key.
bool rk_tile_selection_key(rk_map_editing *self, const char *shortcut);

// map_drawing.c

/// The grid, the map's edge, the selection and the note of what is being edited.
void rk_map_draw_guides(const rk_map_editing *self, rk_sketch *sketch, const rk_viewport_pointer *pointer);
void rk_map_draw_tile_tool(const rk_map_editing *self, rk_tile_tool tool, rk_sketch *sketch,
                           const rk_viewport_pointer *pointer);
/// Has the picture show the stamp under the pointer.
void rk_editor_add_stamp_ghost(rk_editor *editor);

/// Anything that the Tile Map panel shows may be otherwise.
RK_EVENT(rk_map_editing_changed, { char unused; });
