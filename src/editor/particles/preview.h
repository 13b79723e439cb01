#pragma once
#include "modules/particles/looks.h"
#include "modules/particles/particles.h"

/// One emitter in a world of its own, run by the engine's particles. It does nothing between calls. Start with `assets`
/// and `style`, and zero the rest.
typedef struct rk_particle_preview {
    rk_assets *assets;
    const rk_particle_style *style;
    double zoom;   ///< Multiplies the one at which the effect fits.
    bool is_light; ///< Of the backdrop.
    bool is_held;  ///< The maker has the emitter, at `position`.
    rk_vec2 position;

    rk_particles *particles; ///< NULL until it runs.
    rk_world *world;
    rk_sprite_images images;
    rk_report quiet;
    rk_render_frame frame;
    rk_area reach; ///< Of the effect, as it was when last framed. Empty until then.
    float seconds, idle_seconds;
} rk_particle_preview;

/// What is in the air takes it up. `style` must last until the next call.
void rk_particle_preview_set_style(rk_particle_preview *preview, const rk_particle_style *style);
/// Has the next step start the effect afresh. With `is_framed` it also fits it into the picture again.
void rk_particle_preview_restart(rk_particle_preview *preview, bool is_framed);
/// An effect that has ended starts again, and one that needs its emitter to move is led round a circle.
void rk_particle_preview_advance(rk_particle_preview *preview, float seconds);
/// Runs it from its start to a typical moment.
void rk_particle_preview_warm_up(rk_particle_preview *preview);
uint32_t rk_particle_preview_count(const rk_particle_preview *preview);
rk_viewport rk_particle_preview_camera(const rk_particle_preview *preview, uint32_t width, uint32_t height);
/// The picture lasts until the next call here.
const rk_render_frame *rk_particle_preview_draw(rk_particle_preview *preview, uint32_t width, uint32_t height);
/// Lets go of all that it has from `assets`. It can be used again.
void rk_particle_preview_free(rk_particle_preview *preview);

/// A square picture of a typical moment. The caller frees its pixels.
rk_image rk_particle_preset_picture(rk_particle_preset preset, uint32_t side);
