// A light with shadows or a cone is drawn by itself in a part of a scratch target, and added to the light map from
// there.
#include "modules/lighting/parts.h"

#include <math.h>

const rk_quality_level rk_quality_levels[] = {
    [RK_LIGHTING_LOW] = {4, 8, false}, [RK_LIGHTING_MEDIUM] = {2, 32, true}, [RK_LIGHTING_HIGH] = {1, 128, true}};

/// Every card takes a texture this wide.
enum { MAX_SCRATCH_SIDE = 4096 };

typedef struct mapping {
    rk_lighting *lighting;
    const rk_painting *painting;
    rk_light_map map;
    rk_area area; ///< That the map covers.
    rk_quality_level level;
    rk_texture *scratch; ///< NULL until a light needs it.
    uint32_t shelf_left, shelf_top, shelf_height;
} mapping;

void rk_draw_light(rk_lighting *lighting, const rk_placed_light *light, float brightness, rk_render_frame *frame) {
    const bool is_everywhere = light->light.kind == RK_LIGHT_DIRECTIONAL;
    const rk_texture *texture = is_everywhere ? NULL : rk_falloff_texture(lighting, light->light.falloff);
    const double radius = light->light.radius;
    const rk_area reach = rk_area_moved((rk_area){{-radius, -radius}, {radius, radius}},
                                        (rk_point){light->position.x, light->position.y});
    rk_quad quad = rk_quad_of_area(is_everywhere ? frame->visible : reach, texture, light->light.color);
    // A colour cannot pass white, so a bright light is added several times.
    const uint32_t passes = (uint32_t)ceilf(brightness);
    for (uint32_t pass = 0; pass < passes; pass++) {
        quad.color.a = rk_to_uint8(brightness / (float)passes * 255 + 0.5f);
        rk_render_frame_add_sprite(frame, texture, &quad, (rk_depth){.finish.blend = RK_BLEND_ADD});
    }
}

/// The texels of the map that a light reaches.
static rk_area texels_of(const mapping *whole, const rk_placed_light *light) {
    const rk_viewport *map = &whole->map.viewport;
    if (light->light.kind == RK_LIGHT_DIRECTIONAL) {
        return (rk_area){.max = {map->width, map->height}};
    }
    const double radius = light->light.radius * map->zoom;
    const rk_point at = {(light->position.x - whole->area.min.x) * map->zoom,
                         (light->position.y - whole->area.min.y) * map->zoom};
    return (rk_area){{fmax(floor(at.x - radius), 0), fmax(floor(at.y - radius), 0)},
                     {fmin(ceil(at.x + radius), map->width), fmin(ceil(at.y + radius), map->height)}};
}

static rk_area world_of(const mapping *whole, rk_area texels) {
    const double zoom = whole->map.viewport.zoom;
    return rk_area_moved(
        (rk_area){{texels.min.x / zoom, texels.min.y / zoom}, {texels.max.x / zoom, texels.max.y / zoom}},
        whole->area.min);
}

/// Adds the finished lights to the map, and frees the scratch target for more.
static void copy_to_map(mapping *whole) {
    rk_lighting *lighting = whole->lighting;
    rk_render_frame *frame = whole->painting->frame;
    if (lighting->copies.count > 0) {
        const rk_viewport *map = &whole->map.viewport;
        const rk_viewport in_texels = {{map->width / 2.0, map->height / 2.0}, 1, map->width, map->height};
        rk_render_frame_begin_view(frame, (rk_render_view){in_texels, .target = whole->map.target});
    }
    for (size_t i = 0; i < lighting->copies.count; i++) {
        rk_render_frame_add_sprite(frame, whole->scratch, &lighting->copies.items[i],
                                   (rk_depth){.finish.blend = RK_BLEND_ADD});
    }
    lighting->copies.count = 0;
    whole->shelf_left = whole->shelf_top = whole->shelf_height = 0;
}

static uint32_t scratch_side(uint32_t map_side) {
    return 2 * map_side <= MAX_SCRATCH_SIDE ? 2 * map_side : map_side;
}

/// Begins a view of those texels in a free part of the scratch target.
static void begin_apart(mapping *whole, rk_area texels) {
    rk_render_frame *frame = whole->painting->frame;
    const rk_viewport *map = &whole->map.viewport;
    const uint32_t width = (uint32_t)(texels.max.x - texels.min.x);
    const uint32_t height = (uint32_t)(texels.max.y - texels.min.y);
    if (whole->scratch == NULL) {
        whole->scratch = rk_render_frame_add_target(frame, scratch_side(map->width), scratch_side(map->height));
    }
    if (whole->shelf_left + width > whole->scratch->width) {
        whole->shelf_top += whole->shelf_height;
        whole->shelf_left = whole->shelf_height = 0;
    }
    if (whole->shelf_top + height > whole->scratch->height) {
        copy_to_map(whole);
    }
    const rk_viewport viewport = {rk_area_center(world_of(whole, texels)), map->zoom, width, height};
    rk_render_frame_begin_view(frame,
                               (rk_render_view){viewport, whole->shelf_left, whole->shelf_top, whole->scratch, true});
    const rk_quad copy = {{(float)texels.min.x, (float)texels.min.y},
                          {(float)width, 0},
                          {0, (float)height},
                          (uint16_t)whole->shelf_left,
                          (uint16_t)whole->shelf_top,
                          (uint16_t)width,
                          (uint16_t)height,
                          RK_WHITE};
    rk_array_push(&whole->lighting->copies, copy);
    whole->shelf_left += width;
    whole->shelf_height = height > whole->shelf_height ? height : whole->shelf_height;
}

static void draw_one(mapping *whole, const rk_placed_light *light, bool has_shadows) {
    rk_lighting *lighting = whole->lighting;
    rk_render_frame *frame = whole->painting->frame;
    const rk_area texels = texels_of(whole, light);
    const rk_area area = world_of(whole, texels);
    lighting->occluders.count = 0;
    if (has_shadows) {
        const rk_rect reach = {{(float)area.min.x, (float)area.min.y}, {(float)area.max.x, (float)area.max.y}};
        rk_find_occluders(lighting, light, lighting->ambient.tiles_cast_shadows ? whole->painting->tiles : NULL, reach);
    }
    for (size_t i = 0; lighting->preview == RK_PREVIEW_SHADOWS && i < lighting->occluders.count; i++) {
        rk_array_push(&lighting->outlines, lighting->occluders.items[i]);
    }
    if (lighting->occluders.count > 0 || light->light.kind == RK_LIGHT_SPOT) {
        begin_apart(whole, texels);
    } else if (frame->views.items[frame->views.count - 1].target != whole->map.target) {
        rk_render_frame_begin_view(frame, (rk_render_view){whole->map.viewport, .target = whole->map.target});
    }
    rk_draw_light(lighting, light, light->light.intensity, frame);
    rk_draw_shadows(lighting, light, whole->level.has_soft_shadows, frame);
    if (light->light.kind == RK_LIGHT_SPOT) {
        rk_draw_cone(lighting, light, frame);
    }
}

/// Even and dim, so that one light's shadows show in another's light.
static void make_plain(rk_light *light, bool has_shadows) {
    light->color = has_shadows ? RK_WHITE : (rk_color){255, 0, 0, 255};
    light->intensity = light->casts_shadows ? 0.3f : 0;
    light->falloff = RK_FALLOFF_FLAT;
}

/// Plain lights come first, so that they share one view. Then come the others, from the middle of the view outward.
static void sort_lights(const mapping *whole) {
    rk_lighting *lighting = whole->lighting;
    const rk_vec2 middle = {(float)whole->map.viewport.center.x, (float)whole->map.viewport.center.y};
    lighting->order.entries.count = 0;
    for (uint32_t i = 0; i < lighting->lights.count; i++) {
        const rk_placed_light *light = &lighting->lights.items[i];
        const bool is_plain = !light->light.casts_shadows && light->light.kind != RK_LIGHT_SPOT;
        const float distance =
            light->light.kind == RK_LIGHT_DIRECTIONAL ? 0 : rk_vec2_distance(light->position, middle);
        if (!rk_area_is_empty(texels_of(whole, light))) {
            rk_array_push(&lighting->order.entries, (rk_sort_entry){is_plain ? 0 : rk_sort_key_of_float(distance), i});
        }
    }
    rk_sorter_sort(&lighting->order);
}

/// Its texels keep their places in the world, so that the edges of shadows do not crawl as the camera moves.
static rk_viewport viewport_for(rk_viewport view, uint32_t pixels_per_texel) {
    enum { MARGIN = 2 };
    const double zoom = view.zoom / pixels_per_texel;
    const rk_area visible = rk_viewport_area(&view);
    const uint32_t width = view.width / pixels_per_texel + 2 * MARGIN;
    const uint32_t height = view.height / pixels_per_texel + 2 * MARGIN;
    const rk_point corner = {floor(visible.min.x * zoom) - 1, floor(visible.min.y * zoom) - 1};
    return (rk_viewport){{(corner.x + width / 2.0) / zoom, (corner.y + height / 2.0) / zoom}, zoom, width, height};
}

rk_light_map rk_draw_light_map(rk_lighting *lighting, const rk_painting *painting, rk_viewport view,
                               rk_light_quality quality) {
    const rk_viewport viewport = viewport_for(view, rk_quality_levels[quality].pixels_per_texel);
    const rk_light_map map = {rk_render_frame_add_target(painting->frame, viewport.width, viewport.height), viewport};
    mapping whole = {lighting, painting, map, rk_viewport_area(&viewport), rk_quality_levels[quality]};
    const bool shows_shadows = lighting->preview == RK_PREVIEW_SHADOWS;
    const rk_color ambient = shows_shadows ? (rk_color){80, 80, 80, 255} : lighting->ambient.color;
    rk_render_frame_begin_view(
        painting->frame, (rk_render_view){viewport, .target = map.target, .clears = true, .clear_color = ambient});
    sort_lights(&whole);
    lighting->outlines.count = 0;
    uint32_t shadowed = 0;
    for (size_t i = 0; i < lighting->order.entries.count; i++) {
        rk_placed_light light = lighting->lights.items[lighting->order.entries.items[i].value];
        const bool has_shadows = light.light.casts_shadows && shadowed < whole.level.shadowed_lights;
        shadowed += has_shadows;
        lighting->tally.over[RK_LIMIT_SHADOWED_LIGHTS] += light.light.casts_shadows && !has_shadows;
        if (shows_shadows) {
            make_plain(&light.light, has_shadows);
        }
        draw_one(&whole, &light, has_shadows);
    }
    lighting->tally.in_view += (uint32_t)lighting->order.entries.count;
    lighting->tally.with_shadows += shadowed;
    copy_to_map(&whole);
    return map;
}
