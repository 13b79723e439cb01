#pragma once
#include "assets/manager.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/solid.h"
#include <retick/world.h>

/// What the editor shows in place of a map that is open in it. A zeroed one leaves the map as it is.
typedef struct rk_map_stand_in {
    const rk_map_model *model;
    void (*draw)(void *user, rk_render_frame *frame, rk_point origin);
    void *user;
} rk_map_stand_in;

/// One level of a map file, however many entities show it.
typedef struct rk_scene_map_file {
    uint64_t id;
    const rk_loaded_asset *asset; ///< NULL if it failed to load. Then `model` is the placeholder.
    const rk_map_model *model;
    rk_map_art *art;        ///< NULL until `rk_scene_maps_load_art`.
    uint32_t reload_errors; ///< How many came of making `art` anew.
    rk_map_stand_in stand_in;
} rk_scene_map_file;

typedef struct rk_scene_map {
    size_t file;
    rk_point origin;
    rk_entity entity;
} rk_scene_map;

/// The maps of a scene's `rk_tilemap` entities, as they were placed when it loaded. A zeroed one has none.
typedef struct rk_scene_maps {
    rk_assets *assets;
    RK_ARRAY(rk_scene_map_file) files;
    /// Earlier versions: older frames may still be drawn, and ticks go on reading the first.
    RK_ARRAY(rk_scene_map_file) outdated;
    RK_ARRAY(rk_scene_map) maps; ///< From back to front: simulated entities in id order, then local ones.
    rk_tiles tiles;              ///< Of the simulated entities' maps only, in their first versions.
    rk_map_model *placeholder;   ///< NULL until a map fails to load.
    rk_area bounds;
    rk_color background; ///< The first that a map asks for.
} rk_scene_maps;

/// Reads no image. A file that cannot be loaded is reported, and a placeholder takes its place.
/// Free `maps` whether or not this fails.
bool rk_scene_maps_load(rk_scene_maps *maps, rk_world *world, rk_assets *assets, rk_report *report);
/// `report` must outlive `maps`.
void rk_scene_maps_load_art(rk_scene_maps *maps, rk_report *report);
/// Draws with the new version of a map or an image from now on. The art must have been loaded, as for the next.
/// `report` is the same each time: the errors of one reload are taken off its count at the next, which may mend them.
void rk_scene_maps_reload(rk_scene_maps *maps, uint64_t id, rk_report *report);
/// Call after changing a `stand_in`.
void rk_scene_maps_measure(rk_scene_maps *maps);
/// The model that is drawn for a map.
const rk_map_model *rk_scene_maps_shown(const rk_scene_maps *maps, const rk_scene_map *map);
void rk_scene_maps_draw(rk_scene_maps *maps, rk_render_frame *frame);
void rk_scene_maps_free(rk_scene_maps *maps);
