#pragma once
#include "modules/sprite/images.h"
#include <retick/particles.h>

/// How many steps a particle's life is looked up in.
#define RK_LIFE_STEPS 128

/// A style, with what it says about each step of a life worked out.
typedef struct rk_particle_look {
    const rk_loaded_asset *asset; ///< NULL for a preset, and for a style that could not be loaded.
    const rk_particle_style *style;
    bool has_stand_in; ///< `style` is not the asset's, but one that is being edited.
    uint32_t edition;  ///< Counts the changes of `style`.
    rk_color colors[RK_LIFE_STEPS];
    float sizes[RK_LIFE_STEPS], spins[RK_LIFE_STEPS];
    bool has_warned; ///< Of a clip that is not there.
} rk_particle_look;

/// A zeroed one is empty.
typedef struct rk_particle_looks {
    RK_ARRAY(rk_particle_look *) all;
    rk_map index_by_id;
} rk_particle_looks;

/// The pixels of a look, as they are in this frame.
typedef struct rk_particle_art {
    const rk_texture *texture;
    rk_region sources[RK_LIFE_STEPS];
    float aspect; ///< Height over width.
    bool is_smooth;
} rk_particle_art;

/// The result lasts as long as `looks`. The preset stands in for a style that cannot be loaded.
rk_particle_look *rk_particle_looks_find(rk_particle_looks *looks, rk_assets *assets, rk_particle_style_ref style,
                                         rk_particle_preset preset, rk_report *report);
/// NULL gives it its own style back.
void rk_particle_look_stand_in(rk_particle_look *look, const rk_particle_style *style);
/// Takes up the styles that have been edited.
void rk_particle_looks_refresh(rk_particle_looks *looks);
void rk_particle_looks_free(rk_particle_looks *looks);
void rk_particle_art_of(rk_particle_look *look, rk_sprite_images *images, rk_particle_art *art);

/// Any number gives one.
const rk_particle_style *rk_particle_preset_style(rk_particle_preset preset);
