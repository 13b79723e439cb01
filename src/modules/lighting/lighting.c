// Cuts a view's sorted batches into those behind the lit layers, the lit ones and those in front, with light between.
#include "modules/lighting/parts.h"

#include "render/shapes.h"

typedef struct batch_range {
    uint32_t first, count;
} batch_range;

/// The view's batches whose layers are from `least` to `most`.
static batch_range batches_in(const rk_render_frame *frame, const rk_render_view *view, int64_t least, int64_t most) {
    const uint32_t end = view->first_batch + view->batch_count;
    batch_range range = {view->first_batch};
    while (range.first < end && frame->batches.items[range.first].layer < least) {
        range.first++;
    }
    while (range.first + range.count < end && frame->batches.items[range.first + range.count].layer <= most) {
        range.count++;
    }
    return range;
}

/// Draws again those batches whose blend mode has its bit in `blends`, in a view of their own.
static void repeat_some(rk_render_frame *frame, rk_render_view view, batch_range range, uint32_t blends) {
    if (range.count == 0) {
        return;
    }
    rk_render_frame_begin_view(frame, view);
    for (uint32_t i = 0; i < range.count; i++) {
        const rk_draw_batch batch = frame->batches.items[range.first + i];
        if (blends >> batch.finish.blend & 1) {
            rk_array_push(&frame->batches, batch);
            frame->views.items[frame->views.count - 1].batch_count++;
        }
    }
}

static void repeat(rk_render_frame *frame, rk_render_view view, batch_range range) {
    repeat_some(frame, view, range, UINT32_MAX);
}

/// The same look at the world, drawn into a new target.
static rk_render_view view_apart(rk_render_frame *frame, rk_render_view view) {
    return (rk_render_view){view.viewport,
                            .target = rk_render_frame_add_target(frame, view.viewport.width, view.viewport.height)};
}

static void lay_on(rk_render_frame *frame, rk_render_view view, const rk_texture *target, const rk_viewport *covered,
                   rk_color tint, rk_finish finish) {
    // Measured from the middle of the view, so that floats place it exactly however far out that is.
    const rk_area area =
        rk_area_moved(rk_viewport_area(covered), (rk_point){-view.viewport.center.x, -view.viewport.center.y});
    const rk_quad quad = rk_quad_of_area(area, target, tint);
    view.viewport.center = (rk_point){0};
    rk_render_frame_begin_view(frame, view);
    rk_render_frame_add_sprite(frame, target, &quad, (rk_depth){.finish = finish});
}

/// Hides and darkens a view as the batches would, but adds none of their colours.
static void add_silhouettes(rk_render_frame *frame, rk_render_view view, batch_range range) {
    if (range.count == 0) {
        return;
    }
    const rk_render_view shapes = view_apart(frame, view);
    repeat_some(frame, shapes, range, 1u << RK_BLEND_NORMAL);
    lay_on(frame, view, shapes.target, &view.viewport, (rk_color){0, 0, 0, 255}, (rk_finish){0});
    repeat_some(frame, view, range, 1u << RK_BLEND_MULTIPLY);
}

/// Adds the colours of emissive batches, where those of `covering` let them show.
static void add_emission(rk_render_frame *frame, rk_render_view view, batch_range emissive, batch_range covering) {
    if (emissive.count == 0) {
        return;
    }
    const rk_render_view colors = view_apart(frame, view);
    repeat(frame, colors, emissive);
    add_silhouettes(frame, colors, covering);
    lay_on(frame, view, colors.target, &view.viewport, RK_WHITE, (rk_finish){RK_BLEND_ADD});
}

static void add_glows(rk_lighting *lighting, rk_render_frame *frame, rk_render_view view) {
    bool has_begun = false;
    for (size_t i = 0; i < lighting->lights.count; i++) {
        rk_placed_light haze = lighting->lights.items[i];
        if (haze.light.glow == 0) {
            continue;
        }
        if (!has_begun) {
            rk_render_frame_begin_view(frame, view);
            has_begun = true;
        }
        // It has no shadows, so it keeps close to its source.
        haze.light.radius /= 2;
        haze.light.falloff = RK_FALLOFF_STEEP;
        rk_draw_light(lighting, &haze, haze.light.glow * haze.light.intensity, frame);
    }
}

/// Over the whole view, which has been drawn unlit.
static void add_preview(rk_lighting *lighting, const rk_painting *painting, rk_render_view view,
                        rk_light_quality quality) {
    const rk_light_map map = rk_draw_light_map(lighting, painting, view.viewport, quality);
    const rk_finish finish = {lighting->preview == RK_PREVIEW_SHADOWS ? RK_BLEND_MULTIPLY : RK_BLEND_NORMAL};
    lay_on(painting->frame, view, map.target, &map.viewport, RK_WHITE, finish);
    rk_render_frame_begin_view(painting->frame, view);
    const rk_pen pen = {{255, 200, 0, 255}, .width = (float)(2 / view.viewport.zoom)};
    for (size_t i = 0; i < lighting->outlines.count; i++) {
        const rk_occluder side = lighting->outlines.items[i];
        rk_render_frame_add_shape(painting->frame, &(rk_shape){RK_SHAPE_LINE_, side.from, side.to, pen});
    }
}

static void light_view(rk_lighting *lighting, const rk_painting *painting, rk_light_quality quality) {
    rk_render_frame *frame = painting->frame;
    const size_t place = frame->views.count - 1;
    rk_render_frame_end(frame);
    if (quality == RK_LIGHTING_OFF || frame->views.count <= place || frame->viewport.width == 0 ||
        frame->viewport.height == 0) {
        return;
    }
    rk_render_view view = frame->views.items[place];
    view.clears = false;
    if (!lighting->has_ambient) {
        add_glows(lighting, frame, view);
        return;
    }
    if (lighting->preview != RK_PREVIEW_NOTHING) {
        add_preview(lighting, painting, view, quality);
        return;
    }
    const rk_ambient *ambient = &lighting->ambient;
    const batch_range lit = batches_in(frame, &view, ambient->first_lit_layer, ambient->last_lit_layer);
    const batch_range in_front = {lit.first + lit.count, view.first_batch + view.batch_count - lit.first - lit.count};
    const rk_render_view lit_part = {.first_batch = lit.first, .batch_count = lit.count};
    const batch_range emissive =
        batches_in(frame, &lit_part, ambient->first_emissive_layer, ambient->last_emissive_layer);
    const batch_range under = {lit.first, emissive.count > 0 ? emissive.first - lit.first : lit.count};
    const uint32_t over_count = lit.count - under.count - emissive.count;
    const batch_range over = {in_front.first - over_count, over_count};
    // What lies behind keeps its colours only if the lit layers are put together apart from it.
    const bool is_apart = lit.first > view.first_batch;
    frame->views.items[place].batch_count = is_apart ? lit.first - view.first_batch : under.count;

    const rk_light_map map = rk_draw_light_map(lighting, painting, view.viewport, quality);
    const rk_render_view lit_view = is_apart ? view_apart(frame, view) : view;
    if (is_apart) {
        repeat(frame, lit_view, under);
    }
    // What is emissive stays black until the light has been laid on.
    add_silhouettes(frame, lit_view, emissive);
    repeat(frame, lit_view, over);
    lay_on(frame, lit_view, map.target, &map.viewport, RK_WHITE, (rk_finish){RK_BLEND_MULTIPLY, .is_smooth = true});
    if (is_apart) {
        lay_on(frame, view, lit_view.target, &view.viewport, RK_WHITE, (rk_finish){0});
    }
    add_emission(frame, view, emissive, over);
    add_glows(lighting, frame, view);
    repeat(frame, view, in_front);
}

void rk_lighting_apply(rk_lighting *lighting, const rk_painting *painting, rk_light_quality quality) {
    light_view(lighting, painting, quality);
    rk_warn_of_limits(lighting, quality, painting->images->report);
}

void rk_lighting_free(rk_lighting *lighting) {
    for (size_t i = 0; i < RK_COUNT(lighting->falloffs); i++) {
        free(lighting->falloffs[i]);
    }
    free(lighting->fringe);
    rk_array_free(&lighting->lights);
    rk_array_free(&lighting->casters);
    rk_array_free(&lighting->occluders);
    rk_array_free(&lighting->outlines);
    rk_array_free(&lighting->copies);
    rk_sorter_free(&lighting->order);
}
