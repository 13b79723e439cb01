#include "modules/sprite/placing.h"

#include "base/os/cpu.h"

rk_sprite_columns rk_sprite_columns_of(const rk_rows *rows) {
    return (rk_sprite_columns){
        .image = RK_READ_COLUMN(rows, rk_sprite, image),
        .source_x = RK_READ_COLUMN(rows, rk_sprite, source.x),
        .source_y = RK_READ_COLUMN(rows, rk_sprite, source.y),
        .source_width = RK_READ_COLUMN(rows, rk_sprite, source.width),
        .source_height = RK_READ_COLUMN(rows, rk_sprite, source.height),
        .width = RK_READ_COLUMN(rows, rk_sprite, size.x),
        .height = RK_READ_COLUMN(rows, rk_sprite, size.y),
        .pivot_x = RK_READ_COLUMN(rows, rk_sprite, pivot.x),
        .pivot_y = RK_READ_COLUMN(rows, rk_sprite, pivot.y),
        .red = RK_READ_COLUMN(rows, rk_sprite, color.r),
        .green = RK_READ_COLUMN(rows, rk_sprite, color.g),
        .blue = RK_READ_COLUMN(rows, rk_sprite, color.b),
        .alpha = RK_READ_COLUMN(rows, rk_sprite, color.a),
        .layer = RK_READ_COLUMN(rows, rk_sprite, layer),
        .flip_x = RK_READ_COLUMN(rows, rk_sprite, flip_x),
        .flip_y = RK_READ_COLUMN(rows, rk_sprite, flip_y),
        .y_sort = RK_READ_COLUMN(rows, rk_sprite, y_sort),
        .hidden = RK_READ_COLUMN(rows, rk_sprite, hidden),
        .smooth = RK_READ_COLUMN(rows, rk_sprite, smooth),
        .blend = RK_READ_COLUMN(rows, rk_sprite, blend),
    };
}

RK_INLINE void find_directions(const float *restrict rotations, size_t count, float *restrict cosines,
                               float *restrict sines) {
    uint32_t turned = 0;
    for (size_t i = 0; i < count; i++) {
        turned += rotations[i] != 0;
        cosines[i] = 1;
        sines[i] = 0;
    }
    for (size_t i = 0; turned > 0 && i < count; i++) {
        const rk_vec2 right = rk_vec2_from_angle(rotations[i]);
        cosines[i] = right.x;
        sines[i] = right.y;
    }
}

/// Flips are read as bytes, since a loop over bools is not vectorised.
RK_INLINE void measure(const float *restrict sizes, const float *restrict natural, const float *restrict scales,
                       const uint8_t *restrict flips, size_t count, float *restrict lengths) {
    for (size_t i = 0; i < count; i++) {
        const float natural_size = natural[i];
        const float length = (sizes[i] != 0 ? sizes[i] : natural_size) * scales[i];
        lengths[i] = flips[i] != 0 ? -length : length;
    }
}

RK_INLINE void mix_colors(const uint8_t *restrict red, const uint8_t *restrict green, const uint8_t *restrict blue,
                          const uint8_t *restrict alpha, size_t count, rk_color *restrict colors) {
    for (size_t i = 0; i < count; i++) {
        colors[i].r = red[i];
        colors[i].g = green[i];
        colors[i].b = blue[i];
        colors[i].a = alpha[i];
    }
}

RK_INLINE void place(rk_sprite_block *restrict block, const rk_sprite_columns *sprites, rk_area visible) {
    const size_t first = block->first;
    const size_t count = block->count;
    float cosines[RK_POSES_AT_ONCE];
    float sines[RK_POSES_AT_ONCE];
    float widths[RK_POSES_AT_ONCE];
    float heights[RK_POSES_AT_ONCE];
    find_directions(block->poses.rotation, count, cosines, sines);
    measure(sprites->width + first, block->natural_widths, block->poses.scale_x,
            (const uint8_t *)sprites->flip_x + first, count, widths);
    measure(sprites->height + first, block->natural_heights, block->poses.scale_y,
            (const uint8_t *)sprites->flip_y + first, count, heights);
    mix_colors(sprites->red + first, sprites->green + first, sprites->blue + first, sprites->alpha + first, count,
               block->colors);
    for (size_t i = 0; i < count; i++) {
        const rk_vec2 across = {cosines[i] * widths[i], sines[i] * widths[i]};
        const rk_vec2 down = {-sines[i] * heights[i], cosines[i] * heights[i]};
        const rk_vec2 corner = {block->poses.x[i] - (across.x * block->pivots_x[i] + down.x * block->pivots_y[i]),
                                block->poses.y[i] - (across.y * block->pivots_x[i] + down.y * block->pivots_y[i])};
        block->corners_and_acrosses[i][0].x = corner.x;
        block->corners_and_acrosses[i][0].y = corner.y;
        block->corners_and_acrosses[i][1].x = across.x;
        block->corners_and_acrosses[i][1].y = across.y;
        block->downs[i].x = down.x;
        block->downs[i].y = down.y;
        block->are_seen[i] = rk_area_overlaps(rk_quad_bounds(&(rk_quad){corner, across, down}), visible);
    }
}

RK_WIDE static void place_widely(rk_sprite_block *restrict block, const rk_sprite_columns *sprites, rk_area visible) {
    place(block, sprites, visible);
}

void rk_sprite_block_place(rk_sprite_block *block, const rk_sprite_columns *sprites, rk_area visible) {
    if (rk_cpu_has_avx2()) {
        place_widely(block, sprites, visible);
    } else {
        place(block, sprites, visible);
    }
}
