// A block's shapes are worked out in vectorised loops, and then written out as quads.
#include "modules/particles/cloud.h"

#include "base/os/cpu.h"
#include <math.h>

/// A multiple of 4, and no power of two, or the arrays would share sets in the cache.
enum { BLOCK = 208 };

typedef float four_floats __attribute__((vector_size(16)));

typedef struct shapes {
    int32_t steps[BLOCK]; ///< Of life.
    int32_t lots[BLOCK];  ///< Steps that are picked at random.
    float widths[BLOCK], heights[BLOCK];
    float cosines[BLOCK], sines[BLOCK];
    float numbers[6][BLOCK]; ///< The quad's corner and two edges.
    uint32_t are_seen[BLOCK];
} shapes;

typedef struct painting {
    const rk_cloud *cloud;
    const rk_particle_art *art;
    const rk_color *colors;
    rk_rect visible;
} painting;

RK_INLINE void measure(shapes *restrict out, const float *restrict ages, const float *restrict sizes,
                       const float *restrict factors, size_t count, float aspect) {
    for (size_t i = 0; i < count; i++) {
        out->steps[i] = rk_life_step(ages[i]);
    }
    // By itself, since its look-up would keep the others scalar.
    for (size_t i = 0; i < count; i++) {
        out->widths[i] = factors[out->steps[i]];
    }
    for (size_t i = 0; i < count; i++) {
        out->widths[i] *= sizes[i];
        out->heights[i] = out->widths[i] * aspect;
    }
}

RK_INLINE void stand_upright(shapes *restrict out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out->cosines[i] = 1;
        out->sines[i] = 0;
    }
}

RK_INLINE void turn(shapes *restrict out, const float *restrict angles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float turns = angles[i] * (0.5f / RK_PI);
        out->cosines[i] = rk_rough_sine(turns + 0.25f);
        out->sines[i] = rk_rough_sine(turns);
    }
}

RK_INLINE void streak(shapes *restrict out, const float *restrict across, const float *restrict down, size_t count,
                      float seconds) {
    for (size_t i = 0; i < count; i++) {
        // The nudge gives one that stands still a direction.
        const float ahead = across[i] + 1e-3f;
        const float speed = sqrtf(ahead * ahead + down[i] * down[i]);
        out->cosines[i] = ahead / speed;
        out->sines[i] = down[i] / speed;
        out->widths[i] += speed * seconds;
    }
}

// A NaN or an infinity anywhere fails one of the comparisons.
RK_INLINE void place(shapes *restrict out, const float *restrict x, const float *restrict y, const float *restrict ages,
                     size_t count, rk_vec2 origin, rk_rect visible) {
    for (size_t i = 0; i < count; i++) {
        const rk_vec2 at = {origin.x + x[i], origin.y + y[i]};
        const rk_vec2 across = {out->widths[i] * out->cosines[i], out->widths[i] * out->sines[i]};
        const rk_vec2 down = {-out->heights[i] * out->sines[i], out->heights[i] * out->cosines[i]};
        out->numbers[0][i] = at.x - (across.x + down.x) / 2;
        out->numbers[1][i] = at.y - (across.y + down.y) / 2;
        out->numbers[2][i] = across.x;
        out->numbers[3][i] = across.y;
        out->numbers[4][i] = down.x;
        out->numbers[5][i] = down.y;
        const float reach = (rk_abs(across.x + down.x) + rk_abs(across.y + down.y)) / 2;
        out->are_seen[i] = (uint32_t)(ages[i] < 1) & (reach < 1e9f) & (at.x + reach > visible.min.x) &
                           (at.x - reach < visible.max.x) & (at.y + reach > visible.min.y) &
                           (at.y - reach < visible.max.y);
    }
}

/// Makes up the last four with particles that are not seen.
RK_INLINE void pad(shapes *block, size_t count) {
    for (size_t i = count; i % 4 != 0; i++) {
        block->steps[i] = 0;
        block->lots[i] = 0;
        block->are_seen[i] = 0;
        for (size_t number = 0; number < RK_COUNT(block->numbers); number++) {
            block->numbers[number][i] = 0;
        }
    }
}

/// The points of four particles: those of the first two, then of the last two.
RK_INLINE void pair_up(const float *xs, const float *ys, four_floats points[2]) {
    four_floats x;
    four_floats y;
    memcpy(&x, xs, sizeof x);
    memcpy(&y, ys, sizeof y);
    points[0] = __builtin_shufflevector(x, y, 0, 4, 1, 5);
    points[1] = __builtin_shufflevector(x, y, 2, 6, 3, 7);
}

/// Four at a time, which takes half as many stores. One that is not seen is written too, and then written over.
RK_INLINE rk_quad *write_quads(const shapes *block, const int32_t *frames, const rk_region *sources,
                               const rk_color *colors, size_t count, rk_quad *restrict quad) {
    for (size_t i = 0; i < count; i += 4) {
        four_floats corners[2];
        four_floats acrosses[2];
        four_floats downs[2];
        pair_up(&block->numbers[0][i], &block->numbers[1][i], corners);
        pair_up(&block->numbers[2][i], &block->numbers[3][i], acrosses);
        pair_up(&block->numbers[4][i], &block->numbers[5][i], downs);
        rk_prefetch_after(quad);
        rk_prefetch_after(quad + 2);
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            const size_t x = k % 2 * 2;
            const four_floats head = x == 0 ? __builtin_shufflevector(corners[k / 2], acrosses[k / 2], 0, 1, 4, 5)
                                            : __builtin_shufflevector(corners[k / 2], acrosses[k / 2], 2, 3, 6, 7);
            memcpy(quad, &head, sizeof head);
            memcpy(&quad->down, (const float *)&downs[k / 2] + x, sizeof quad->down);
            memcpy((uint8_t *)quad + offsetof(rk_quad, source_x), &sources[frames[i + k]], sizeof(rk_region));
            quad->color = colors[block->steps[i + k]];
            quad += block->are_seen[i + k];
        }
    }
    return quad;
}

/// Returns how many quads it wrote. It needs room for one more.
RK_INLINE uint32_t draw_block(const painting *whole, size_t first, size_t count, rk_quad *restrict quads) {
    const rk_cloud *cloud = whole->cloud;
    const rk_particle_style *style = cloud->look->style;
    float *const *lanes = cloud->lanes;
    shapes block;
    measure(&block, lanes[RK_LANE_AGE] + first, lanes[RK_LANE_SIZE] + first, cloud->look->sizes, count,
            whole->art->aspect);
    const bool turns = style->angle.min != 0 || style->angle.max != 0 || style->spin.min != 0 || style->spin.max != 0;
    if (style->streak > 0) {
        streak(&block, lanes[RK_LANE_VELOCITY_X] + first, lanes[RK_LANE_VELOCITY_Y] + first, count, style->streak);
    } else if (turns || cloud->rotation != 0) {
        turn(&block, lanes[RK_LANE_ANGLE] + first, count);
    } else {
        stand_upright(&block, count);
    }
    place(&block, lanes[RK_LANE_X] + first, lanes[RK_LANE_Y] + first, lanes[RK_LANE_AGE] + first, count, cloud->origin,
          whole->visible);
    for (size_t i = 0; style->random_frame && i < count; i++) {
        block.lots[i] = rk_life_step(lanes[RK_LANE_LOT][first + i]);
    }
    pad(&block, count);
    const int32_t *frames = style->random_frame ? block.lots : block.steps;
    return (uint32_t)(write_quads(&block, frames, whole->art->sources, whole->colors, count, quads) - quads);
}

RK_WIDE static uint32_t draw_block_widely(const painting *whole, size_t first, size_t count, rk_quad *quads) {
    return draw_block(whole, first, count, quads);
}

/// Returns `colors`, or the look's own if the emitter leaves them as they are.
static const rk_color *tint(const rk_cloud *cloud, rk_color colors[RK_LIFE_STEPS]) {
    const rk_color by = cloud->emitter.color;
    const uint8_t alpha = rk_to_uint8((float)by.a * cloud->opacity);
    if ((by.r & by.g & by.b & alpha) == 255) {
        return cloud->look->colors;
    }
    for (size_t step = 0; step < RK_LIFE_STEPS; step++) {
        const rk_color color = cloud->look->colors[step];
        colors[step] = (rk_color){rk_multiply_bytes(color.r, by.r), rk_multiply_bytes(color.g, by.g),
                                  rk_multiply_bytes(color.b, by.b), rk_multiply_bytes(color.a, alpha)};
    }
    return colors;
}

void rk_cloud_draw(const rk_cloud *cloud, const rk_particle_art *art, rk_render_frame *frame) {
    rk_color tinted[RK_LIFE_STEPS];
    const rk_color *colors = tint(cloud, tinted);
    const rk_area area = frame->visible;
    const painting whole = {
        cloud, art, colors, {{(float)area.min.x, (float)area.min.y}, {(float)area.max.x, (float)area.max.y}}};
    rk_quad *quads = rk_render_frame_begin_run(frame, cloud->count + 1);
    uint32_t written = 0;
    for (size_t first = 0; first < cloud->count; first += BLOCK) {
        const size_t count = cloud->count - first < BLOCK ? cloud->count - first : BLOCK;
        written += rk_cpu_has_avx2() ? draw_block_widely(&whole, first, count, quads + written)
                                     : draw_block(&whole, first, count, quads + written);
    }
    const rk_depth depth = {
        cloud->emitter.layer, cloud->emitter.y_sort, cloud->position.y, {cloud->look->style->blend, art->is_smooth}};
    rk_render_frame_end_run(frame, art->texture, written, depth);
}
