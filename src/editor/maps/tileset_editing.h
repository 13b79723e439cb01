#pragma once
#include "editor/maps/object_tools.h"
#include "editor/maps/tilesets.h"

#define RK_TILESET_PANEL "tileset"

/// A service: what the Tileset panel shows.
typedef struct rk_tileset_editing {
    rk_editor *editor;
    rk_node_ref tileset;
    uint32_t tile_id;
    size_t set;    ///< Of the Wang sets.
    uint8_t color; ///< From 1.
    rk_object_hand shapes;
} rk_tileset_editing;

void rk_editor_add_tileset_editing(rk_editor *editor);
rk_tileset_editing *rk_tileset_editing_of(const rk_editor *editor);
/// Shows the panel. One that is broken is told.
void rk_tileset_editing_start(rk_tileset_editing *self, const rk_node_ref *tileset, uint32_t tile_id);
void rk_tileset_editing_choose_tile(rk_tileset_editing *self, uint32_t tile_id);
/// Call after changing a member.
void rk_tileset_editing_announce(rk_tileset_editing *self);

// Each names nothing, or has no `model`, if there is no such thing.

rk_node_ref rk_edited_tile(const rk_tileset_editing *self);
rk_node_ref rk_edited_wang_set(const rk_tileset_editing *self);
/// The tile's collision shapes, in its own pixels.
rk_object_board rk_edited_shapes(const rk_tileset_editing *self);

RK_EVENT(rk_tileset_editing_changed, { char unused; });
