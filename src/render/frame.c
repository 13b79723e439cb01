#include "render/frame.h"

#include <math.h>

/// A run of this many is worth a batch of its own, to spare copying it.
#define LONG_RUN 256
/// Sorted quads lie all over their array, so each is asked of the cache this many entries before it is copied.
#define LOOK_AHEAD 16
/// Far beyond any game, and small enough to count in milliseconds.
#define MAX_SECONDS 1e15

static void let_go(rk_render_frame *frame) {
    for (size_t i = 0; i < frame->holds.count; i++) {
        frame->holds.items[i].release(frame->holds.items[i].held);
    }
    frame->holds.count = 0;
}

void rk_render_frame_hold(rk_render_frame *frame, rk_render_hold hold) {
    rk_array_push(&frame->holds, hold);
}

static void start_view(rk_render_frame *frame, rk_render_view view) {
    view.first_batch = (uint32_t)frame->batches.count;
    view.batch_count = 0;
    rk_array_push(&frame->views, view);
    frame->viewport = view.viewport;
    frame->visible = rk_viewport_area(&view.viewport);
    frame->added_quads.count = 0;
    frame->added_items.count = 0;
    frame->order.entries.count = 0;
}

void rk_render_frame_begin(rk_render_frame *frame, rk_viewport viewport, rk_color clear_color, double seconds) {
    let_go(frame);
    frame->width = viewport.width;
    frame->height = viewport.height;
    frame->clear_color = clear_color;
    frame->milliseconds = seconds > 0 && seconds < MAX_SECONDS ? (uint64_t)(seconds * 1000) : 0;
    frame->views.count = 0;
    frame->batches.count = 0;
    frame->sprites.count = 0;
    frame->chunks.count = 0;
    frame->shadings.count = 0;
    frame->target_count = 0;
    start_view(frame, (rk_render_view){.viewport = viewport});
}

rk_texture *rk_render_frame_add_target(rk_render_frame *frame, uint32_t width, uint32_t height) {
    if (frame->target_count == frame->targets.count) {
        rk_array_push(&frame->targets, NULL);
    }
    rk_texture **target = &frame->targets.items[frame->target_count];
    if (*target == NULL || (*target)->width != width || (*target)->height != height) {
        free(*target);
        *target = rk_texture_create_blank(width, height);
        (*target)->id = frame->target_count;
        (*target)->is_target = true;
    }
    frame->target_count++;
    return *target;
}

static uint8_t mix(uint8_t below, uint8_t above, uint8_t alpha) {
    return (uint8_t)(rk_multiply_bytes(above, alpha) + rk_multiply_bytes(below, 255u - alpha));
}

rk_color rk_backdrop(rk_color wanted) {
    return (rk_color){mix(24, wanted.r, wanted.a), mix(26, wanted.g, wanted.a), mix(32, wanted.b, wanted.a), 255};
}

rk_quad *rk_render_frame_begin_run(rk_render_frame *frame, uint32_t most) {
    frame->run_is_in_place = most >= LONG_RUN;
    if (frame->run_is_in_place) {
        rk_array_reserve(&frame->sprites, frame->sprites.count + most);
        return &frame->sprites.items[frame->sprites.count];
    }
    rk_array_reserve(&frame->added_quads, frame->added_quads.count + most + 1);
    return &frame->added_quads.items[frame->added_quads.count];
}

void rk_render_frame_end_run(rk_render_frame *frame, const rk_texture *texture, uint32_t count, rk_depth depth) {
    size_t *total = frame->run_is_in_place ? &frame->sprites.count : &frame->added_quads.count;
    if (count > 0) {
        rk_array_push(&frame->added_items, (rk_render_item){texture, count, frame->run_is_in_place, depth.finish});
        rk_render_frame_add_entry(frame, *total, depth);
        *total += count;
    }
}

void rk_render_frame_add_chunk(rk_render_frame *frame, const rk_tile_chunk *chunk, rk_depth depth) {
    rk_array_push(&frame->added_items, (rk_render_item){.finish = depth.finish});
    rk_render_frame_add_entry(frame, frame->chunks.count, depth);
    rk_array_push(&frame->chunks, *chunk);
}

static bool shades_alike(const rk_shading *a, const rk_shading *b) {
    bool is_alike = a->shader == b->shader;
    for (size_t i = 0; i < RK_SHADER_PARAMETERS; i++) {
        is_alike &= a->parameters[i] == b->parameters[i];
    }
    return is_alike;
}

uint32_t rk_render_frame_add_shading(rk_render_frame *frame, const rk_shading *shading) {
    if (frame->shadings.count == 0 || !shades_alike(&frame->shadings.items[frame->shadings.count - 1], shading)) {
        rk_array_push(&frame->shadings, *shading);
    }
    return (uint32_t)frame->shadings.count;
}

static bool carries_on(const rk_draw_batch *last, const rk_draw_batch *next) {
    return last->is_tiles == next->is_tiles && last->texture == next->texture && last->layer == next->layer &&
           rk_finishes_are_equal(last->finish, next->finish) && last->first + last->count == next->first;
}

static void add_to_batches(rk_render_frame *frame, rk_render_view *view, const rk_draw_batch *batch) {
    if (view->batch_count > 0 && carries_on(&frame->batches.items[frame->batches.count - 1], batch)) {
        frame->batches.items[frame->batches.count - 1].count += batch->count;
        return;
    }
    rk_array_push(&frame->batches, *batch);
    view->batch_count++;
}

/// Copies the quads of the entries from `at` on that share its item and its layer. Returns where those end.
static size_t copy_quads(rk_render_frame *frame, size_t at, uint32_t each) {
    const rk_sort_entry *entries = frame->order.entries.items;
    const size_t end = frame->order.entries.count;
    const rk_sort_entry first = entries[at];
    const rk_quad *added = frame->added_quads.items;
    const size_t added_count = frame->added_quads.count;
    rk_quad *sprites = frame->sprites.items;
    size_t count = frame->sprites.count;
    for (; at < end && entries[at].value == first.value && entries[at].key >> 32 == first.key >> 32; at++) {
        if (at + LOOK_AHEAD < end && entries[at + LOOK_AHEAD].detail < added_count) {
            __builtin_prefetch(&added[entries[at + LOOK_AHEAD].detail].corner);
            __builtin_prefetch(&added[entries[at + LOOK_AHEAD].detail].color);
        }
        for (uint32_t i = 0; i < each; i++) {
            sprites[count++] = added[entries[at].detail + i];
        }
    }
    frame->sprites.count = count;
    return at;
}

void rk_render_frame_end(rk_render_frame *frame) {
    rk_render_view *view = &frame->views.items[frame->views.count - 1];
    rk_sorter_sort(&frame->order);
    rk_array_reserve(&frame->sprites, frame->sprites.count + frame->added_quads.count);
    for (size_t at = 0; at < frame->order.entries.count;) {
        const rk_sort_entry entry = frame->order.entries.items[at];
        const rk_render_item *item = &frame->added_items.items[entry.value];
        const bool is_tiles = item->count == 0;
        const int32_t layer = (int32_t)((uint32_t)(entry.key >> 32) ^ RK_SIGN_BIT);
        rk_draw_batch batch = {is_tiles, item->texture, entry.detail, is_tiles ? 1 : item->count, item->finish, layer};
        if (is_tiles || item->is_in_place) {
            at++;
        } else {
            batch.first = (uint32_t)frame->sprites.count;
            at = copy_quads(frame, at, item->count);
            batch.count = (uint32_t)frame->sprites.count - batch.first;
        }
        add_to_batches(frame, view, &batch);
    }
    frame->order.entries.count = 0;
    frame->added_quads.count = 0;
    if (view->viewport.width == 0 || view->viewport.height == 0) {
        frame->batches.count -= view->batch_count;
        frame->views.count -= frame->views.count > 1;
        view->batch_count = 0;
    }
}

/// Shortens one side of a view to fit in `room`, keeping what it shows where it is.
static void cut_to_fit(uint32_t *start, uint32_t *size, double *center, double zoom, uint32_t room) {
    *start = *start < room ? *start : room;
    const uint32_t excess = *size > room - *start ? *size - (room - *start) : 0;
    *size -= excess;
    *center -= excess / (2 * zoom);
}

void rk_render_frame_begin_view(rk_render_frame *frame, rk_render_view view) {
    rk_render_frame_end(frame);
    rk_viewport *viewport = &view.viewport;
    cut_to_fit(&view.left, &viewport->width, &viewport->center.x, viewport->zoom,
               view.target != NULL ? view.target->width : frame->width);
    cut_to_fit(&view.top, &viewport->height, &viewport->center.y, viewport->zoom,
               view.target != NULL ? view.target->height : frame->height);
    start_view(frame, view);
}

void rk_render_frame_filter(rk_render_frame *frame, const rk_shading *shading) {
    if (frame->width == 0 || frame->height == 0) {
        return;
    }
    rk_texture *target = rk_render_frame_add_target(frame, frame->width, frame->height);
    for (size_t i = 0; i < frame->views.count; i++) {
        rk_render_view *view = &frame->views.items[i];
        view->target = view->target != NULL ? view->target : target;
    }
    // The first view is of the whole picture.
    frame->views.items[0].clears = true;
    frame->views.items[0].clear_color = frame->clear_color;

    const rk_viewport whole = {{frame->width / 2.0, frame->height / 2.0}, 1, frame->width, frame->height};
    const rk_quad quad = {.across.x = (float)frame->width,
                          .down.y = (float)frame->height,
                          .source_width = (uint16_t)frame->width,
                          .source_height = (uint16_t)frame->height,
                          .color = RK_WHITE};
    rk_render_frame_begin_view(frame, (rk_render_view){whole, .clears = true, .clear_color = frame->clear_color});
    rk_render_frame_add_sprite(frame, target, &quad,
                               (rk_depth){.finish.shading = rk_render_frame_add_shading(frame, shading)});
}

void rk_render_frame_free(rk_render_frame *frame) {
    let_go(frame);
    for (size_t i = 0; i < frame->targets.count; i++) {
        free(frame->targets.items[i]);
    }
    rk_array_free(&frame->targets);
    rk_array_free(&frame->holds);
    rk_array_free(&frame->views);
    rk_array_free(&frame->batches);
    rk_array_free(&frame->sprites);
    rk_array_free(&frame->chunks);
    rk_array_free(&frame->shadings);
    rk_array_free(&frame->added_quads);
    rk_array_free(&frame->added_items);
    rk_sorter_free(&frame->order);
}

const rk_tile_still *rk_tile_look_at(const rk_tile_look *look, uint64_t milliseconds) {
    if (look->count == 0) {
        return NULL;
    }
    const rk_tile_still *still = look->stills;
    const uint64_t length = look->stills[look->count - 1].ends_at;
    if (length > 0) {
        for (const uint64_t moment = milliseconds % length; still->ends_at <= moment;) {
            still++;
        }
    }
    return still;
}
