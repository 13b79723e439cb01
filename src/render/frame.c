#include "render/frame.h"

#include <math.h>

/// Set in the value of a sort entry that stands for a chunk rather than a sprite.
#define CHUNK_BIT 0x80000000u
/// Far beyond any game, and small enough to count in milliseconds.
#define MAX_SECONDS 1e15

void rk_render_frame_begin(rk_render_frame *frame, rk_viewport viewport, rk_color clear_color, double seconds) {
    frame->viewport = viewport;
    frame->clear_color = clear_color;
    frame->milliseconds = seconds > 0 && seconds < MAX_SECONDS ? (uint64_t)(seconds * 1000) : 0;
    frame->visible = rk_viewport_area(&viewport);
    frame->batches.count = 0;
    frame->sprites.count = 0;
    frame->chunks.count = 0;
    frame->added_sprites.count = 0;
    frame->order.entries.count = 0;
}

static uint8_t mix(uint8_t below, uint8_t above, uint8_t alpha) {
    return (uint8_t)(rk_multiply_bytes(above, alpha) + rk_multiply_bytes(below, 255u - alpha));
}

rk_color rk_backdrop(rk_color wanted) {
    return (rk_color){mix(24, wanted.r, wanted.a), mix(26, wanted.g, wanted.a), mix(32, wanted.b, wanted.a), 255};
}

static void add_to_order(rk_render_frame *frame, rk_depth depth, uint32_t item) {
    const uint64_t layer = (uint32_t)depth.layer ^ 0x80000000u;
    const uint64_t key = layer << 32 | (depth.y_sort ? rk_sort_key_of_float(depth.y) : 0);
    rk_array_push(&frame->order.entries, (rk_sort_entry){key, item});
}

rk_area rk_quad_bounds(const rk_quad *quad) {
    const double half_width = (fabs((double)quad->across.x) + fabs((double)quad->down.x)) / 2;
    const double half_height = (fabs((double)quad->across.y) + fabs((double)quad->down.y)) / 2;
    const rk_point center = {quad->corner.x + ((double)quad->across.x + quad->down.x) / 2,
                             quad->corner.y + ((double)quad->across.y + quad->down.y) / 2};
    return rk_area_moved((rk_area){{-half_width, -half_height}, {half_width, half_height}}, center);
}

void rk_render_frame_add_sprite(rk_render_frame *frame, const rk_texture *texture, const rk_quad *quad,
                                rk_depth depth) {
    // An infinite edge leaves a NaN in the bounds, which then overlap nothing.
    if (quad->color.a == 0 || !rk_area_overlaps(rk_quad_bounds(quad), frame->visible)) {
        return;
    }
    add_to_order(frame, depth, (uint32_t)frame->added_sprites.count);
    rk_array_push(&frame->added_sprites, (rk_render_frame_sprite){texture, *quad});
}

void rk_render_frame_add_chunk(rk_render_frame *frame, const rk_tile_chunk *chunk, int32_t layer) {
    add_to_order(frame, (rk_depth){.layer = layer}, (uint32_t)frame->chunks.count | CHUNK_BIT);
    rk_array_push(&frame->chunks, *chunk);
}

static void add_to_batches(rk_render_frame *frame, bool is_tiles, const rk_texture *texture, uint32_t item) {
    if (frame->batches.count > 0) {
        rk_draw_batch *last = &frame->batches.items[frame->batches.count - 1];
        if (last->is_tiles == is_tiles && last->texture == texture && last->first + last->count == item) {
            last->count++;
            return;
        }
    }
    rk_array_push(&frame->batches, (rk_draw_batch){is_tiles, texture, item, 1});
}

void rk_render_frame_end(rk_render_frame *frame) {
    rk_sorter_sort(&frame->order);
    for (size_t i = 0; i < frame->order.entries.count; i++) {
        const uint32_t item = frame->order.entries.items[i].value;
        if (item & CHUNK_BIT) {
            add_to_batches(frame, true, NULL, item & ~CHUNK_BIT);
            continue;
        }
        const rk_render_frame_sprite *sprite = &frame->added_sprites.items[item];
        add_to_batches(frame, false, sprite->texture, (uint32_t)frame->sprites.count);
        rk_array_push(&frame->sprites, sprite->quad);
    }
}

void rk_render_frame_free(rk_render_frame *frame) {
    rk_array_free(&frame->batches);
    rk_array_free(&frame->sprites);
    rk_array_free(&frame->chunks);
    rk_array_free(&frame->added_sprites);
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
