#pragma once
#include "modules/tilemap/images.h"
#include "modules/tilemap/live.h"
#include "render/frame.h"

/// A map's images, and all that drawing it takes.
typedef struct rk_map_art rk_map_art;

/// The frame's layer for a map layer that has no int property `layer`.
#define RK_MAP_DEFAULT_LAYER (-1)

/// Loads the images that the map shows. A missing or broken image or tile is reported once, as an error, and drawn as
/// a placeholder. `model` and `report` must outlive the result.
rk_map_art *rk_map_art_create(const rk_map_model *model, rk_report *report);
/// The same, with the images that are assets shared through `assets`, which must outlive the result. Tile
/// objects that stand for its prefabs are not drawn.
rk_map_art *rk_map_art_create_shared(const rk_map_model *model, rk_assets *assets, rk_report *report);
/// As the last, for a model that is being edited. All its tile objects are drawn.
rk_map_art *rk_map_art_create_edited(const rk_map_model *model, rk_assets *assets, rk_report *report);
/// Call when that model's cells have changed. It must never be drawn with cells that ticks have set.
void rk_map_art_follow_cells(rk_map_art *art);
/// Whether it has asked the manager for that image, with or without success.
bool rk_map_art_uses(const rk_map_art *art, uint64_t id);
/// The frames that it was drawn in must not be drawn afterwards.
void rk_map_art_destroy(rk_map_art *art);
/// Loads the rest of the tilesets' images, and warns of those that are missing or broken.
void rk_map_art_check_unused(rk_map_art *art);

/// Adds what can be seen of the map to a frame that has begun, with the map's point (0, 0) at `origin`.
void rk_map_art_draw(rk_map_art *art, rk_render_frame *frame, rk_point origin, bool with_parallax);
/// The same, with parallax and with the cells that ticks have set. `live` may be NULL.
void rk_map_art_draw_live(rk_map_art *art, rk_render_frame *frame, rk_point origin, const rk_live_map *live);
