#pragma once
#include "assets/manager.h"
#include "render/frame.h"
#include <retick/query.h>

/// The shaders that materials refer to. A zeroed one is empty.
typedef struct rk_shaders {
    RK_ARRAY(const rk_loaded_asset *) held; ///< Every version that has been used: older frames may still be drawn.
    rk_map index_by_id;                     ///< Of the newest in `held`, which is NULL if it failed.
} rk_shaders;

typedef struct rk_sprite_images rk_sprite_images;

// Each takes the shaders, the assets and the report from `images`. A shader loads on first use. If that fails it is
// reported, once, and things are drawn without it.

/// Loads those of the world's entities.
void rk_materials_load(rk_sprite_images *images, rk_world *world);
/// Takes up the new version of a shader, if it is one that has been used.
void rk_materials_reload(rk_sprite_images *images, uint64_t id);
void rk_shaders_free(rk_shaders *shaders);

/// Whether these rows have an `rk_material`.
bool rk_materials_are_in(const rk_rows *rows);
/// For such rows: the number for a finish's `shading`.
uint32_t rk_material_add(rk_sprite_images *images, const rk_rows *rows, uint32_t row, rk_render_frame *frame);
/// Passes what the frame has so far through the world's `rk_post_process` shaders.
void rk_materials_post_process(rk_sprite_images *images, rk_world *world, rk_render_frame *frame);
