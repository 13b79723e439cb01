// Builds a stage's frame: each screen's view of the world, then the overlays, then the fade.
#include "host/stage_parts.h"
#include <math.h>

/// With no camera, how much a small map is enlarged at most.
#define MAX_FITTED_ZOOM 8
/// With no camera and no map, the room that is left around the sprites, in world pixels.
#define SPRITE_MARGIN 32

typedef struct picture {
    rk_stage *stage;
    const rk_stage_shot *shot;
    rk_framing framing;
    rk_color background;
    rk_painting painting;
} picture;

static rk_gaze gaze_without_camera(rk_stage *stage, rk_world *world) {
    const rk_point size = stage->cameras->framing.size;
    rk_viewport viewport = {.zoom = 1, .width = (uint32_t)lround(size.x), .height = (uint32_t)lround(size.y)};
    if (!rk_area_is_empty(stage->maps.bounds)) {
        rk_viewport_fit(&viewport, stage->maps.bounds, MAX_FITTED_ZOOM);
        return (rk_gaze){viewport.center, viewport.zoom};
    }
    if (rk_area_is_empty(stage->first_sprites)) {
        stage->first_sprites = rk_sprites_bounds(&stage->images, world);
    }
    const rk_area sprites = stage->first_sprites;
    const rk_area with_margin = {{sprites.min.x - SPRITE_MARGIN, sprites.min.y - SPRITE_MARGIN},
                                 {sprites.max.x + SPRITE_MARGIN, sprites.max.y + SPRITE_MARGIN}};
    rk_viewport_fit(&viewport, with_margin, 1);
    return (rk_gaze){viewport.center, viewport.zoom};
}

/// Has the edges of world pixels fall on those of the view's, so that no sprite shimmers as the camera moves.
static double snapped(double center, double zoom, uint32_t size) {
    return (round(center * zoom - size / 2.0) + size / 2.0) / zoom;
}

static rk_render_view view_of(const picture *whole, const rk_screen_memory *screen, rk_texture *target) {
    const double scale = target != NULL ? 1 : whole->framing.scale;
    const uint32_t left = (uint32_t)lround(screen->part.min.x * scale);
    const uint32_t top = (uint32_t)lround(screen->part.min.y * scale);
    rk_viewport viewport = {screen->shown.center, 1, (uint32_t)lround(screen->part.max.x * scale) - left,
                            (uint32_t)lround(screen->part.max.y * scale) - top};
    rk_viewport_set_zoom(&viewport, screen->shown.zoom * scale);
    if (whole->shot->framing.scaling == RK_SCALING_PIXEL) {
        viewport.center = (rk_point){snapped(viewport.center.x, viewport.zoom, viewport.width),
                                     snapped(viewport.center.y, viewport.zoom, viewport.height)};
    }
    return (rk_render_view){viewport,
                            left + (target != NULL ? 0 : whole->framing.left),
                            top + (target != NULL ? 0 : whole->framing.top),
                            target,
                            true,
                            whole->background};
}

static void add_shapes(const picture *whole, bool on_screen) {
    const rk_stage_shot *shot = whole->shot;
    for (size_t i = 0; i < shot->shape_count; i++) {
        if (shot->shapes[i].pen.on_screen == on_screen) {
            rk_render_frame_add_shape(whole->painting.frame, &shot->shapes[i]);
        }
    }
    for (size_t i = 0; !on_screen && shot->debug_shapes != NULL && i < shot->debug_shapes->shown.count; i++) {
        rk_render_frame_add_shape(whole->painting.frame, &shot->debug_shapes->shown.items[i].shape);
    }
}

static void paint_world(picture *whole, uint32_t screen) {
    const rk_painting *painting = &whole->painting;
    const rk_painters *painters = whole->shot->painters;
    whole->painting.screen = screen;
    rk_scene_maps_draw(&whole->stage->maps, painting->frame);
    rk_sprites_draw(painting->images, painting->world, painting->motion, painting->blend, painting->frame);
    add_shapes(whole, false);
    for (size_t i = 0; painters != NULL && i < painters->count; i++) {
        if (painters->items[i].paint_world != NULL) {
            painters->items[i].paint_world(painters->items[i].user, painting);
        }
    }
    rk_lighting_apply(&whole->stage->lighting, painting, whole->shot->light_quality);
}

static rk_quad covering(rk_point size, rk_color color) {
    return (rk_quad){.across = {(float)size.x, 0}, .down = {0, (float)size.y}, .color = color};
}

static void paint_screens(picture *whole) {
    rk_render_frame *frame = whole->painting.frame;
    const rk_point size = whole->framing.size;
    rk_texture *target =
        whole->framing.is_enlarged ? rk_render_frame_add_target(frame, (uint32_t)size.x, (uint32_t)size.y) : NULL;
    for (uint32_t screen = 0; screen < RK_MAX_SCREENS; screen++) {
        if (whole->stage->cameras->screens[screen].is_shown) {
            rk_render_frame_begin_view(frame, view_of(whole, &whole->stage->cameras->screens[screen], target));
            paint_world(whole, screen);
        }
    }
    if (target != NULL) {
        rk_quad quad = covering(size, RK_WHITE);
        quad.source_width = (uint16_t)target->width;
        quad.source_height = (uint16_t)target->height;
        rk_render_frame_begin_view(frame, whole->painting.overlay);
        rk_render_frame_add_sprite(frame, target, &quad, (rk_depth){0});
    }
}

/// The usual case, which is spared clearing the window twice. Returns RK_MAX_SCREENS for any other.
static uint32_t only_screen(const picture *whole) {
    uint32_t found = RK_MAX_SCREENS;
    uint32_t count = 0;
    for (uint32_t screen = 0; screen < RK_MAX_SCREENS; screen++) {
        const rk_screen_memory *memory = &whole->stage->cameras->screens[screen];
        const rk_viewport viewport = view_of(whole, memory, NULL).viewport;
        count += memory->is_shown;
        found = memory->is_shown && viewport.width == whole->shot->width && viewport.height == whole->shot->height
                    ? screen
                    : found;
    }
    return count == 1 && !whole->framing.is_enlarged ? found : RK_MAX_SCREENS;
}

static void paint_overlays(const picture *whole) {
    const rk_painting *painting = &whole->painting;
    const rk_painters *painters = whole->shot->painters;
    rk_render_frame_begin_view(painting->frame, painting->overlay);
    add_shapes(whole, true);
    for (size_t i = 0; painters != NULL && i < painters->count; i++) {
        if (painters->items[i].paint_overlay != NULL) {
            rk_render_frame_begin_view(painting->frame, painting->overlay);
            painters->items[i].paint_overlay(painters->items[i].user, painting);
        }
    }
    if (whole->shot->fade > 0) {
        const rk_quad cover = covering(whole->framing.size, (rk_color){0, 0, 0, rk_to_uint8(whole->shot->fade * 255)});
        rk_render_frame_begin_view(painting->frame, painting->overlay);
        rk_render_frame_add_sprite(painting->frame, NULL, &cover, (rk_depth){0});
    }
}

static void paint_freely(picture *whole) {
    const rk_stage_shot *shot = whole->shot;
    rk_stage *stage = whole->stage;
    rk_cameras_show_whole(stage->cameras, shot->free_gaze);
    rk_lighting_gather(&stage->lighting, &whole->painting, shot->seconds);
    const rk_viewport viewport = {shot->free_gaze.center, shot->free_gaze.zoom, shot->width, shot->height};
    rk_render_frame_begin(whole->painting.frame, viewport, whole->background, shot->seconds);
    paint_world(whole, 0);
    rk_render_frame_end(whole->painting.frame);
}

void rk_stage_build_frame(rk_stage *stage, rk_world *world, const rk_stage_shot *shot, rk_render_frame *frame) {
    const bool is_free = shot->free_gaze.zoom > 0;
    const rk_framing framing = rk_framing_of(is_free ? (rk_framing_desc){0} : shot->framing, shot->width, shot->height);
    const rk_viewport window = {.zoom = 1, .width = shot->width, .height = shot->height};
    const rk_viewport in_units = {
        {framing.size.x / 2, framing.size.y / 2}, framing.scale, framing.width, framing.height};
    picture whole = {stage,
                     shot,
                     framing,
                     shot->background.a != 0 ? shot->background : rk_backdrop(stage->maps.background),
                     {frame, world, &stage->motion, shot->blend, stage->cameras, &stage->images, &stage->maps.tiles,
                      .overlay = {in_units, framing.left, framing.top}}};
    stage->cameras->framing = framing;
    if (stage->without_images) {
        rk_render_frame_begin(frame, window, whole.background, shot->seconds);
        return;
    }
    rk_motion_carry_local_children(&stage->motion, world, shot->blend);
    if (is_free) {
        paint_freely(&whole);
        return;
    }
    if (!rk_cameras_aim(stage->cameras,
                        &(rk_aiming){world, &stage->motion, shot->blend, shot->dt, stage->maps.bounds})) {
        rk_cameras_show_whole(stage->cameras, gaze_without_camera(stage, world));
    }
    rk_lighting_gather(&stage->lighting, &whole.painting, shot->seconds);
    const uint32_t only = only_screen(&whole);
    if (only < RK_MAX_SCREENS) {
        rk_render_frame_begin(frame, view_of(&whole, &stage->cameras->screens[only], NULL).viewport, whole.background,
                              shot->seconds);
        paint_world(&whole, only);
    } else {
        rk_render_frame_begin(frame, window, (rk_color){0, 0, 0, 255}, shot->seconds);
        paint_screens(&whole);
    }
    rk_materials_post_process(&stage->images, world, frame);
    paint_overlays(&whole);
    rk_render_frame_end(frame);
    // Last, so that a frame's code and its picture agree on where things are.
    stage->motion.smoothing.now += shot->dt;
}
