#pragma once
#include "modules/lighting/lighting.h"

// What the files of this folder share.

/// The most sides that cast shadows from one light.
#define RK_MAX_OCCLUDERS 65536
/// The most cells along each side of the block in which a light looks for walls.
#define RK_MAX_CELLS_ACROSS 512
/// Far beyond any view, and small enough that a shadow's quads stay exact to a pixel.
#define RK_MAX_LIGHT_RADIUS 16384

typedef struct rk_quality_level {
    uint32_t pixels_per_texel;
    uint32_t shadowed_lights; ///< Those nearest the middle of the view.
    bool has_soft_shadows;
} rk_quality_level;

extern const rk_quality_level rk_quality_levels[RK_LIGHTING_HIGH + 1];

/// A target, and the part of the world that it covers.
typedef struct rk_light_map {
    rk_texture *target;
    rk_viewport viewport;
} rk_light_map;

/// White, with an alpha that falls from the middle to the sides.
const rk_texture *rk_falloff_texture(rk_lighting *lighting, rk_falloff falloff);
/// Black. It is opaque along its top edge, clear along its left one, and the same along any ray from their corner.
const rk_texture *rk_fringe_texture(rk_lighting *lighting);

/// Fills `lighting->occluders` with those that can shade `area` from the light. `tiles` may be NULL.
void rk_find_occluders(rk_lighting *lighting, const rk_placed_light *light, const rk_tiles *tiles, rk_rect area);
/// Blacks out what lies behind those.
void rk_draw_shadows(rk_lighting *lighting, const rk_placed_light *light, bool are_soft, rk_render_frame *frame);
/// Blacks out what lies beside a spot's cone.
void rk_draw_cone(rk_lighting *lighting, const rk_placed_light *light, rk_render_frame *frame);

/// Draws the ambient light and every light that reaches into a view.
rk_light_map rk_draw_light_map(rk_lighting *lighting, const rk_painting *painting, rk_viewport view,
                               rk_light_quality quality);
/// Adds the light's shape, that bright, to the view that is being added to.
void rk_draw_light(rk_lighting *lighting, const rk_placed_light *light, float brightness, rk_render_frame *frame);

/// Of each limit in the tally that has had no warning yet.
void rk_warn_of_limits(rk_lighting *lighting, rk_light_quality quality, rk_report *report);

RK_INLINE rk_quad rk_quad_of_area(rk_area area, const rk_texture *texture, rk_color color) {
    return (rk_quad){{(float)area.min.x, (float)area.min.y},
                     {(float)(area.max.x - area.min.x), 0},
                     {0, (float)(area.max.y - area.min.y)},
                     .source_width = (uint16_t)(texture != NULL ? texture->width : 1),
                     .source_height = (uint16_t)(texture != NULL ? texture->height : 1),
                     .color = color};
}
