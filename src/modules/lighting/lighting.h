#pragma once
#include "modules/camera/painters.h"
#include <retick/lighting.h>

// Lighting is made of quads, targets and blend modes alone, so every renderer draws it alike. Lights are added up in a
// light map, which then multiplies the lit layers.

typedef enum rk_light_quality {
    RK_LIGHTING_MEDIUM,
    RK_LIGHTING_OFF,
    RK_LIGHTING_LOW,
    RK_LIGHTING_HIGH
} rk_light_quality;

/// What an editor can show in place of the lit picture. Neither does anything without an ambient.
typedef enum rk_light_preview {
    RK_PREVIEW_NOTHING,
    RK_PREVIEW_LIGHT_MAP,
    /// Each light that casts them is plain white, or red if it has lost them. What casts them is outlined.
    RK_PREVIEW_SHADOWS,
} rk_light_preview;

typedef enum rk_light_limit {
    RK_LIMIT_SHADOWED_LIGHTS,
    RK_LIMIT_OCCLUDERS,
    RK_LIMIT_CELLS,
    RK_LIMIT_RADIUS,
    RK_LIGHT_LIMIT_COUNT
} rk_light_limit;

/// Counts of one frame's lights, summed over its views.
typedef struct rk_light_tally {
    uint32_t in_view, with_shadows;
    uint32_t over[RK_LIGHT_LIMIT_COUNT];
} rk_light_tally;

/// A light as it is drawn, with its preset and flicker worked in.
typedef struct rk_placed_light {
    rk_light light;
    rk_vec2 position, heading;
} rk_placed_light;

/// An ellipse or a box, with half of each of its axes.
typedef struct rk_placed_caster {
    rk_vec2 center, across, down;
    float reach;
    bool is_round;
} rk_placed_caster;

/// A side of something solid, which faces away from a light. It runs clockwise round the solid.
typedef struct rk_occluder {
    rk_vec2 from, to;
} rk_occluder;

/// What a stage keeps for lighting. A zeroed one is ready. It must outlive the frames that it has drawn into.
typedef struct rk_lighting {
    rk_light_preview preview;
    rk_light_tally tally;
    bool has_warned[RK_LIGHT_LIMIT_COUNT];
    bool has_ambient;
    rk_ambient ambient;
    RK_ARRAY(rk_placed_light) lights;
    RK_ARRAY(rk_placed_caster) casters;
    RK_ARRAY(rk_occluder) occluders; ///< Of the light that is being drawn.
    RK_ARRAY(rk_occluder) outlines;  ///< Of all, for RK_PREVIEW_SHADOWS.
    rk_sorter order;
    RK_ARRAY(rk_quad) copies; ///< From the scratch target to the light map.
    rk_texture *falloffs[RK_FALLOFF_FLAT + 1], *fringe;
} rk_lighting;

/// Notes where lights and casters are, before the last tick of a frame.
void rk_lighting_capture(rk_motion *motion, rk_world *world);
/// Once a frame: finds the world's lights. `seconds` is the clock for flicker.
void rk_lighting_gather(rk_lighting *lighting, const rk_painting *painting, double seconds);
/// Lights the view that is being added to, and ends it. Begin another before adding more. The first time
/// that a limit is passed, that is a warning in the report of the painting's images.
void rk_lighting_apply(rk_lighting *lighting, const rk_painting *painting, rk_light_quality quality);
void rk_lighting_free(rk_lighting *lighting);

/// The light that is everywhere, with its preset worked in.
rk_color rk_ambient_color(const rk_ambient *ambient);
/// Says what passing a limit does, and what to do about it.
rk_error rk_light_limit_warning(rk_light_limit limit, rk_light_quality quality);
