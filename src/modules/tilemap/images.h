#pragma once
#include "assets/manager.h"
#include "modules/tilemap/model.h"
#include "render/texture.h"

/// The textures of one map, each loaded when it is first asked for. Start with `report` and `assets`.
typedef struct rk_map_images {
    rk_report *report;
    rk_assets *assets;                     ///< Has the images that lie in the assets folder. May be NULL.
    RK_ARRAY(const rk_texture *) textures; ///< NULL where loading failed.
    RK_ARRAY(rk_texture *) own_textures;
    RK_ARRAY(const rk_loaded_asset *) held;
    rk_map asked; ///< The ids of the assets that it has asked for.
    rk_map index;
    rk_map checked; ///< The tilesets and tiles whose problems have been reported.
    uint32_t bad_tile_count;
    rk_texture *placeholder;
} rk_map_images;

/// A part of a texture.
typedef struct rk_map_cutout {
    const rk_texture *texture;
    uint32_t x, y, width, height;
} rk_map_cutout;

void rk_map_images_free(rk_map_images *images);
/// How many tiles of that size a sheet has along a side of its image.
uint32_t rk_tiles_along(const rk_map_tileset *tileset, uint32_t image_size, uint32_t tile_size);

// What cannot be found or loaded is reported once, and gives the placeholder.

rk_map_cutout rk_map_images_whole(rk_map_images *images, const rk_map_image *image);
/// `place` is where the tile is used.
rk_map_cutout rk_map_images_tile(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id,
                                 rk_place place);

/// Warns of each image of the map's tilesets that has not been asked for and cannot be loaded.
void rk_map_images_check_unused(rk_map_images *images, const rk_map_model *model);
