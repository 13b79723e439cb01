#pragma once
#include "render/sort.h"
#include "render/texture.h"
#include "render/view.h"
#include <retick/math.h>

// A frame is all that a renderer needs for one picture. It points only at data that never changes (textures, tile
// looks and cells), so another thread can draw it while the world moves on. A zeroed frame is ready to begin, and
// one that is used again allocates only when it holds more than it ever has.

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
} rk_tile_chunk;

/// Items that are drawn one after the other: tile chunks, or sprites that share a texture.
typedef struct rk_draw_batch {
    bool is_tiles;
    const rk_texture *texture; ///< NULL for tiles and for plain rectangles.
    uint32_t first, count;     ///< In the frame's `chunks` or `sprites`.
} rk_draw_batch;

/// Where an item comes in the drawing. Items that compare equal are drawn in the order in which they were added.
typedef struct rk_depth {
    int32_t layer;
    bool y_sort; ///< Puts it after the layer's unsorted items, in order of `y`.
    float y;
} rk_depth;

typedef struct rk_render_frame_sprite {
    const rk_texture *texture;
    rk_quad quad;
} rk_render_frame_sprite;

typedef struct rk_render_frame {
    rk_viewport viewport;
    rk_color clear_color;
    uint64_t milliseconds; ///< The clock for animated tiles.

    // What a renderer reads, once the frame has ended.
    RK_ARRAY(rk_draw_batch) batches; ///< From back to front.
    RK_ARRAY(rk_quad) sprites;
    RK_ARRAY(rk_tile_chunk) chunks;

    // Used while it is being built.
    rk_area visible;
    RK_ARRAY(rk_render_frame_sprite) added_sprites;
    rk_sorter order;
} rk_render_frame;

/// Empties the frame. `seconds` is the clock for animated tiles.
void rk_render_frame_begin(rk_render_frame *frame, rk_viewport viewport, rk_color clear_color, double seconds);
/// With no texture the quad is a plain one of its colour. One that is off screen or not finite is dropped.
void rk_render_frame_add_sprite(rk_render_frame *frame, const rk_texture *texture, const rk_quad *quad, rk_depth depth);
void rk_render_frame_add_chunk(rk_render_frame *frame, const rk_tile_chunk *chunk, int32_t layer);
/// Sorts and batches what was added.
void rk_render_frame_end(rk_render_frame *frame);
void rk_render_frame_free(rk_render_frame *frame);

/// An opaque colour to clear a window with: `wanted` laid over Retick's dark grey.
rk_color rk_backdrop(rk_color wanted);
rk_area rk_quad_bounds(const rk_quad *quad);
/// Returns NULL if the look has no stills.
const rk_tile_still *rk_tile_look_at(const rk_tile_look *look, uint64_t milliseconds);
