#pragma once
#include "modules/sprite/motion.h"
#include "render/frame.h"
#include <retick/sprite.h>

// Turns sprites into quads a block at a time, in loops that are vectorised.

typedef struct rk_sprite_columns {
    const rk_image_ref *image;
    const uint16_t *source_x, *source_y, *source_width, *source_height;
    const float *width, *height, *pivot_x, *pivot_y;
    const uint8_t *red, *green, *blue, *alpha;
    const int32_t *layer;
    const bool *flip_x, *flip_y, *y_sort, *hidden, *smooth;
    const rk_blend *blend;
} rk_sprite_columns;

rk_sprite_columns rk_sprite_columns_of(const rk_rows *rows);

/// Some rows that follow each other, with an array for each thing about them.
typedef struct rk_sprite_block {
    uint32_t first, count;
    rk_poses poses;
    const rk_texture *textures[RK_POSES_AT_ONCE];
    rk_region sources[RK_POSES_AT_ONCE]; ///< Empty to show nothing.
    float natural_widths[RK_POSES_AT_ONCE], natural_heights[RK_POSES_AT_ONCE];
    float pivots_x[RK_POSES_AT_ONCE], pivots_y[RK_POSES_AT_ONCE];

    // What placing works out, in the order of a quad's members.
    rk_vec2 corners_and_acrosses[RK_POSES_AT_ONCE][2];
    rk_vec2 downs[RK_POSES_AT_ONCE];
    rk_color colors[RK_POSES_AT_ONCE];
    uint32_t are_seen[RK_POSES_AT_ONCE]; ///< Finite, and at least partly in view.
} rk_sprite_block;

void rk_sprite_block_place(rk_sprite_block *block, const rk_sprite_columns *sprites, rk_area visible);

RK_INLINE void rk_sprite_block_write_quad(const rk_sprite_block *block, size_t i, rk_quad *quad) {
    memcpy(quad, block->corners_and_acrosses[i], sizeof block->corners_and_acrosses[i]);
    quad->down = block->downs[i];
    memcpy((uint8_t *)quad + offsetof(rk_quad, source_x), &block->sources[i], sizeof(rk_region));
    quad->color = block->colors[i];
}
