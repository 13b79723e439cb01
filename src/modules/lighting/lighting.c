// Cuts a view's sorted batches into those behind the lit layers, the lit ones and those in front, with light between.
#include "modules/lighting/parts.h"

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

/// Draws batches again, in a view of their own.
static void repeat(rk_render_frame *frame, rk_render_view view, batch_range range, bool adds_up) {
    if (range.count == 0) {
        return;
    }
    rk_render_frame_begin_view(frame, view);
    for (uint32_t i = 0; i < range.count; i++) {
        rk_draw_batch batch = frame->batches.items[range.first + i];
        batch.finish.blend = adds_up ? RK_BLEND_ADD : batch.finish.blend;
        rk_array_push(&frame->batches, batch);
    }
    frame->views.items[frame->views.count - 1].batch_count = range.count;
}

static void lay_on(rk_render_frame *frame, rk_render_view view, const rk_texture *target, const rk_viewport *covered,
                   rk_finish finish) {
    // Measured from the middle of the view, so that floats place it exactly however far out that is.
    const rk_area area =
        rk_area_moved(rk_viewport_area(covered), (rk_point){-view.viewport.center.x, -view.viewport.center.y});
    const rk_quad quad = rk_quad_of_area(area, target, RK_WHITE);
    view.viewport.center = (rk_point){0};
    rk_render_frame_begin_view(frame, view);
    rk_render_frame_add_sprite(frame, target, &quad, (rk_depth){.finish = finish});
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

void rk_lighting_apply(rk_lighting *lighting, const rk_painting *painting, rk_light_quality quality) {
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
    const rk_ambient *ambient = &lighting->ambient;
    const batch_range lit = batches_in(frame, &view, ambient->first_lit_layer, ambient->last_lit_layer);
    const batch_range in_front = {lit.first + lit.count, view.first_batch + view.batch_count - lit.first - lit.count};
    const batch_range emissive = batches_in(frame, &view, ambient->first_emissive_layer, ambient->last_emissive_layer);
    // What lies behind keeps its colours only if the lit layers are put together apart from it.
    const bool is_apart = lit.first > view.first_batch;
    frame->views.items[place].batch_count = is_apart ? lit.first - view.first_batch : lit.count;

    const rk_light_map map = rk_draw_light_map(lighting, painting, view.viewport, quality);
    // Twice, so that a colour of half strength is fully lit.
    repeat(frame, (rk_render_view){map.viewport, .target = map.target}, emissive, true);
    repeat(frame, (rk_render_view){map.viewport, .target = map.target}, emissive, true);
    rk_render_view lit_view = view;
    if (is_apart) {
        lit_view = (rk_render_view){
            view.viewport, .target = rk_render_frame_add_target(frame, view.viewport.width, view.viewport.height)};
        repeat(frame, lit_view, lit, false);
    }
    lay_on(frame, lit_view, map.target, &map.viewport, (rk_finish){RK_BLEND_MULTIPLY, .is_smooth = true});
    if (is_apart) {
        lay_on(frame, view, lit_view.target, &view.viewport, (rk_finish){0});
    }
    add_glows(lighting, frame, view);
    repeat(frame, view, in_front, false);
}

void rk_lighting_free(rk_lighting *lighting) {
    for (size_t i = 0; i < RK_COUNT(lighting->falloffs); i++) {
        free(lighting->falloffs[i]);
    }
    free(lighting->fringe);
    rk_array_free(&lighting->lights);
    rk_array_free(&lighting->casters);
    rk_array_free(&lighting->occluders);
    rk_array_free(&lighting->copies);
    rk_sorter_free(&lighting->order);
}
