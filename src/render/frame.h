#pragma once
#include "render/shader.h"
#include "render/sort.h"
#include "render/texture.h"
#include "render/view.h"
#include <retick/math.h>

// A frame is all that a renderer needs for one picture. It points only at data that never changes (textures, tile
// looks and cells), so another thread can draw it while the world moves on. A zeroed frame is ready to begin, and
// one that is used again allocates only when it holds more than it ever has.
//
// It is drawn view by view. Colours are premultiplied, and blend as they are stored, with no gamma.

/// A part of a texture, stretched over a parallelogram. Flips and turns are directions of its edges.
typedef struct rk_quad {
    rk_vec2 corner;                       ///< Where the source's top-left corner goes.
    rk_vec2 across;                       ///< Where its top edge leads from there.
    rk_vec2 down;                         ///< Where its left edge leads from there.
    uint16_t source_x, source_y;          ///< The source lies inside the texture,
    uint16_t source_width, source_height; ///< and is not empty.
    rk_color color;                       ///< Multiplies the texture.
} rk_quad;

/// How a tile looks for a while.
typedef struct rk_tile_still {
    const rk_texture *texture;
    rk_quad quad;     ///< Relative to the tile's cell. The chunk's colour takes the place of its own.
    uint64_t ends_at; ///< In milliseconds from the start of the animation.
} rk_tile_still;

/// A tile's stills, shown in a loop. With none, nothing is drawn.
typedef struct rk_tile_look {
    const rk_tile_still *stills;
    uint32_t count;
} rk_tile_look;

/// A block of a map's cells, drawn row by row. Each cell is an index into `looks`.
typedef struct rk_tile_chunk {
    const rk_tile_look *looks;
    const uint32_t *cells; ///< The one that is drawn first.
    uint32_t columns, rows;
    int32_t column_stride, row_stride; ///< From one cell to the next in `cells`. May be negative or 0.
    rk_point first;                    ///< Where the first cell is, from `origin`. In whole or half pixels.
    rk_vec2 step;                      ///< How far apart columns and rows are.
    rk_point origin;                   ///< The same for a whole layer, so that its chunks round alike and never part.
    rk_color color;
    /// While this is the same, so are the cells and looks at these addresses, and a renderer may keep what it makes of
    /// them. 0 promises nothing.
    uint64_t edition;
} rk_tile_chunk;

/// How items are laid on, beyond their texture. A zeroed one is the usual.
typedef struct rk_finish {
    rk_blend blend;
    bool is_smooth;   ///< Mixes the four nearest texels inside the source, rather than taking the nearest.
    uint32_t shading; ///< From `rk_render_frame_add_shading`, or 0 for none.
} rk_finish;

/// Items that are drawn one after the other: tile chunks, or sprites that share a texture.
typedef struct rk_draw_batch {
    bool is_tiles;
    const rk_texture *texture; ///< NULL for tiles and for plain rectangles.
    uint32_t first, count;     ///< In the frame's `chunks` or `sprites`.
    rk_finish finish;
    int32_t layer; ///< Of all its items.
} rk_draw_batch;

/// One look at the world, or at the screen's own pixels, drawn into a part of the picture or of a target.
typedef struct rk_render_view {
    rk_viewport viewport; ///< Its size is that of the part. Nothing is drawn outside it.
    uint32_t left, top;   ///< Where the part is. It lies wholly inside.
    /// NULL for the picture itself. A later view can draw a target, but this one cannot. It starts each frame
    /// transparent.
    rk_texture *target;
    bool clears; ///< The part is first filled with `clear_color`.
    rk_color clear_color;
    uint32_t first_batch, batch_count;
} rk_render_view;

/// Where an item comes in the drawing, and how it is laid on. Items that compare equal are drawn in the order in which
/// they were added.
typedef struct rk_depth {
    int32_t layer;
    bool y_sort; ///< Puts it after the layer's unsorted items, in order of `y`.
    float y;
    rk_finish finish;
} rk_depth;

/// What was added at one go: sprites, or one chunk. An entry of `order` has its item as its `value`, and as its
/// `detail` the place in `added_quads` or `chunks`. So single sprites that are alike share one item.
typedef struct rk_render_item {
    const rk_texture *texture;
    uint32_t count;   ///< 0 for a chunk.
    bool is_in_place; ///< A long run lies in `sprites` from the start, and is never copied.
    rk_finish finish;
} rk_render_item;

/// Something that a frame points into, and lets go of when it is next begun.
typedef struct rk_render_hold {
    void (*release)(void *held);
    void *held;
} rk_render_hold;

typedef struct rk_render_frame {
    uint32_t width, height; ///< Of the picture, in pixels.
    rk_color clear_color;   ///< Fills it before any view is drawn.
    uint64_t milliseconds;  ///< The clock for animated tiles.

    // What a renderer reads, once the frame has ended.
    RK_ARRAY(rk_render_view) views;  ///< In the order of drawing.
    RK_ARRAY(rk_draw_batch) batches; ///< Each view's, from back to front.
    RK_ARRAY(rk_quad) sprites;
    RK_ARRAY(rk_tile_chunk) chunks;
    RK_ARRAY(rk_shading) shadings;  ///< A finish counts them from 1.
    RK_ARRAY(rk_texture *) targets; ///< The first `target_count` are in use, and the rest are kept for their memory.
    uint32_t target_count;

    // Used while it is being built.
    rk_viewport viewport; ///< Of the view that is being added to.
    rk_area visible;
    RK_ARRAY(rk_quad) added_quads;
    RK_ARRAY(rk_render_item) added_items;
    bool run_is_in_place;
    rk_sorter order;
    RK_ARRAY(rk_render_hold) holds;
} rk_render_frame;

/// Empties the frame, and starts a view of the whole picture. `seconds` is the clock for animated tiles.
void rk_render_frame_begin(rk_render_frame *frame, rk_viewport viewport, rk_color clear_color, double seconds);
/// Ends the view that is being added to, and starts another, which is cut down to what lies inside the picture or its
/// target.
void rk_render_frame_begin_view(rk_render_frame *frame, rk_render_view view);
/// Returns a texture for views to draw into, which lasts as long as this frame. Neither side may be 0.
rk_texture *rk_render_frame_add_target(rk_render_frame *frame, uint32_t width, uint32_t height);
/// Returns room for up to `most` sprites that are sorted as one, such as an emitter's particles. Fill it with finite
/// quads, then say how many with `rk_render_frame_end_run`, before adding anything else.
rk_quad *rk_render_frame_begin_run(rk_render_frame *frame, uint32_t most);
void rk_render_frame_end_run(rk_render_frame *frame, const rk_texture *texture, uint32_t count, rk_depth depth);
void rk_render_frame_add_chunk(rk_render_frame *frame, const rk_tile_chunk *chunk, rk_depth depth);
/// Returns the number for a finish's `shading`. Items are batched together only if their numbers are equal.
uint32_t rk_render_frame_add_shading(rk_render_frame *frame, const rk_shading *shading);
/// Passes all that has been drawn on the picture so far through a shader, by moving it to a target. Begin a view before
/// adding more.
void rk_render_frame_filter(rk_render_frame *frame, const rk_shading *shading);
/// `release` runs on the thread that next begins or frees the frame.
void rk_render_frame_hold(rk_render_frame *frame, rk_render_hold hold);
/// Sorts and batches what was added.
void rk_render_frame_end(rk_render_frame *frame);
void rk_render_frame_free(rk_render_frame *frame);

/// An opaque colour to clear a window with: `wanted` laid over Retick's dark grey.
rk_color rk_backdrop(rk_color wanted);
/// Returns NULL if the look has no stills.
const rk_tile_still *rk_tile_look_at(const rk_tile_look *look, uint64_t milliseconds);

RK_INLINE rk_area rk_quad_bounds(const rk_quad *quad) {
    const double half_width = (__builtin_fabs(quad->across.x) + __builtin_fabs(quad->down.x)) / 2;
    const double half_height = (__builtin_fabs(quad->across.y) + __builtin_fabs(quad->down.y)) / 2;
    const rk_point center = {quad->corner.x + ((double)quad->across.x + quad->down.x) / 2,
                             quad->corner.y + ((double)quad->across.y + quad->down.y) / 2};
    return rk_area_moved((rk_area){{-half_width, -half_height}, {half_width, half_height}}, center);
}

RK_INLINE bool rk_finishes_are_equal(rk_finish a, rk_finish b) {
    return a.blend == b.blend && a.is_smooth == b.is_smooth && a.shading == b.shading;
}

/// Puts the newest item into the order, with the quads or the chunk at `first`.
RK_INLINE void rk_render_frame_add_entry(rk_render_frame *frame, size_t first, rk_depth depth) {
    const uint64_t layer = (uint32_t)depth.layer ^ RK_SIGN_BIT;
    const uint64_t key = layer << 32 | (rk_sort_key_of_float(depth.y) & -(uint32_t)depth.y_sort);
    rk_array_push(&frame->order.entries, (rk_sort_entry){key, (uint32_t)frame->added_items.count - 1, (uint32_t)first});
}

/// Returns room for one sprite. Fill it with a finite quad before adding anything else.
RK_INLINE rk_quad *rk_render_frame_add_quad(rk_render_frame *frame, const rk_texture *texture, rk_depth depth) {
    const rk_render_item *last =
        frame->added_items.count > 0 ? &frame->added_items.items[frame->added_items.count - 1] : NULL;
    if (last == NULL || last->texture != texture || last->count != 1 || last->is_in_place ||
        !rk_finishes_are_equal(last->finish, depth.finish)) {
        rk_array_push(&frame->added_items, (rk_render_item){texture, 1, false, depth.finish});
    }
    const size_t at = frame->added_quads.count++;
    rk_array_reserve(&frame->added_quads, at + 1);
    rk_render_frame_add_entry(frame, at, depth);
    return &frame->added_quads.items[at];
}

/// With no texture the quad is a plain one of its colour. One that is off screen or not finite is dropped.
RK_INLINE void rk_render_frame_add_sprite(rk_render_frame *frame, const rk_texture *texture, const rk_quad *quad,
                                          rk_depth depth) {
    // An infinite edge leaves a NaN in the bounds, which then overlap nothing.
    if (quad->color.a != 0 && rk_area_overlaps(rk_quad_bounds(quad), frame->visible)) {
        *rk_render_frame_add_quad(frame, texture, depth) = *quad;
    }
}
