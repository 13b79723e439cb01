#pragma once
#include "modules/camera/painters.h"
#include <retick/particles.h>

// The engine's side of <retick/particles.h>.

/// The most emitters and bursts that have particles in the air.
#define RK_MAX_CLOUDS 16384

typedef struct rk_particles_desc {
    rk_assets *assets;
    rk_report *report;
    uint32_t budget; ///< The most that are alive. With 0 nothing is ever done.
    float density;   ///< Multiplies how many come.
} rk_particles_desc;

typedef struct rk_particles_step {
    rk_world *world;
    float seconds;
    const rk_tiles *tiles;
    /// Where an entity is drawn.
    rk_transform (*pose_of)(void *user, rk_entity entity);
    void *user;
    /// For an editor: no time passes, and each emitter shows one typical moment, which goes wherever it does.
    bool is_still;
} rk_particles_step;

rk_particles *rk_particles_create(const rk_particles_desc *desc);
void rk_particles_destroy(rk_particles *particles);
/// Once a frame: moves what is in the air, and lets the world's emitters add to it.
void rk_particles_advance(rk_particles *particles, const rk_particles_step *step);
/// For `rk_painter`. `user` is the particles.
void rk_particles_paint(void *user, const rk_painting *painting);

/// Uses `style` in place of a file's, or for the zero reference of the first preset, until it is called with NULL.
/// `style` must last that long.
void rk_particles_stand_in(rk_particles *particles, rk_particle_style_ref file, const rk_particle_style *style);

/// `effect` is the id by which `rk_particles_fade` knows it, or 0.
void rk_particles_add_burst(rk_particles *particles, const rk_burst *burst, uint64_t effect);
void rk_particles_fade(rk_particles *particles, uint64_t effect);
