#pragma once
#include "assets/manager.h"
#include "modules/sprite/materials.h"
#include "modules/sprite/sheets.h"
#include "render/texture.h"
#include <retick/assets.h>

typedef struct rk_sprite_image {
    const rk_texture *texture;
    const char *file; ///< NULL if `texture` is a placeholder.
    bool has_warned;  ///< Of a source rectangle that does not fit.
} rk_sprite_image;

/// The images that sprites refer to. Start with `assets` and `report`, which must outlive it, and zero the rest.
typedef struct rk_sprite_images {
    rk_assets *assets;
    rk_report *report;
    RK_ARRAY(rk_sprite_image) images;
    rk_map index_by_id;
    rk_drawn_sheets sheets;
    rk_shaders shaders;
    RK_ARRAY(const rk_loaded_asset *) held; ///< Every version that has been used: older frames may still be drawn.
    rk_texture *placeholder, *disc, *glow;
} rk_sprite_images;

/// Loads the image on first use. If that fails it is reported, once, and a placeholder stands in. Returns NULL for the
/// zero reference. The result lasts until the next call, and its texture until `images` is freed.
rk_sprite_image *rk_sprite_images_find(rk_sprite_images *images, rk_image_ref reference);
const rk_texture *rk_sprite_images_placeholder(rk_sprite_images *images);
/// A white dot, with a hard edge or fading out.
const rk_texture *rk_sprite_images_dot(rk_sprite_images *images, bool is_soft);
/// Takes up the new version of an image, if it is one that sprites have used.
void rk_sprite_images_reload(rk_sprite_images *images, uint64_t id);
void rk_sprite_images_free(rk_sprite_images *images);
