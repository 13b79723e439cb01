#pragma once
#include "base/map.h"
#include "editor/scenes/outline.h"
#include "render/view.h"

// Where the active document's entities show, and which of them lie at a place.

/// From back to front, as far as picking goes. A label counts as a sprite.
typedef enum rk_visual_kind { RK_VISUAL_MAP, RK_VISUAL_SPRITE, RK_VISUAL_ICON } rk_visual_kind;

/// A parallelogram of the world, or for an icon the point `corner`.
typedef struct rk_visual {
    rk_handle entity;
    rk_visual_kind kind;
    rk_vec2 corner, across, down;
    int32_t layer;
    float sorted_y;   ///< Minus infinity for what is not sorted.
    const char *icon; ///< Of an icon.
} rk_visual;

typedef struct rk_visuals {
    rk_document *document; ///< NULL if none is active.
    RK_ARRAY(rk_visual) all;
    rk_map index_of; ///< By handle, of each entity's first.
} rk_visuals;

void rk_visuals_collect(rk_visuals *visuals, rk_editor *editor, bool with_icons);
void rk_visuals_free(rk_visuals *visuals);
/// NULL if it shows nothing itself.
const rk_visual *rk_visual_of(const rk_visuals *visuals, rk_handle entity);
void rk_visual_corners(const rk_visual *visual, rk_vec2 corners[4]);
/// Of an entity and all below it, or for 0 of everything. It is empty if none of that shows.
rk_area rk_visuals_bounds(const rk_visuals *visuals, rk_handle entity);

// Both append entities, each once, and pass over those that are locked.

/// The topmost first. An instance comes before its parts.
void rk_visuals_pick(const rk_visuals *visuals, rk_vec2 at, float zoom, rk_handles *found);
/// Sprites and icons that touch the box, and maps that lie inside it. An instance stands for its parts.
void rk_visuals_pick_box(const rk_visuals *visuals, rk_vec2 from, rk_vec2 to, rk_handles *found);
