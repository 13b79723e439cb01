#pragma once
#include "assets/catalog.h"
#include "render/texture.h"
#include <retick/assets.h>

typedef struct rk_sprite_image {
    rk_texture *texture;
    const char *file; ///< NULL if `texture` is a placeholder.
    bool has_warned;  ///< Of a source rectangle that does not fit.
} rk_sprite_image;

/// The images that sprites refer to. Start with `catalog` and `report`, which must outlive it, and zero the rest.
typedef struct rk_sprite_images {
    const rk_catalog *catalog;
    rk_report *report;
    RK_ARRAY(rk_sprite_image) images;
    rk_map index_by_id;
} rk_sprite_images;

/// Loads the image on first use. If that fails it is reported, once, and a placeholder stands in. Returns NULL for the
/// zero reference. The result lasts until the next call, and its texture until `images` is freed.
rk_sprite_image *rk_sprite_images_find(rk_sprite_images *images, rk_image_ref reference);
void rk_sprite_images_free(rk_sprite_images *images);
