#include "render/raster.h"

#include <math.h>

#define WHITE_PIXEL 0xffffffffu
/// Texels are gathered and blended in runs of at most this many.
#define RUN 256
/// Texel coordinates are fixed point, with this many bits after the point.
#define FRACTION_BITS 24
#define ONE ((int64_t)1 << FRACTION_BITS)
/// A quad that passes more texels than this in one pixel is too thin to see, and would overflow the fixed point.
#define MAX_TEXELS_PER_PIXEL 65536.0

// Blending, four pixels at a time. Each 16-bit lane holds one channel.

typedef uint32_t four_pixels __attribute__((vector_size(16)));
typedef uint16_t eight_channels __attribute__((vector_size(16)));

RK_INLINE eight_channels multiply(eight_channels a, eight_channels b) {
    const eight_channels product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// `even` scales blue and red, and `odd` green and alpha.
RK_INLINE four_pixels scale(four_pixels pixels, eight_channels even, eight_channels odd) {
    const eight_channels channels = (eight_channels)pixels;
    return (four_pixels)(multiply(channels & 255, even) | multiply(channels >> 8, odd) << 8);
}

RK_INLINE four_pixels scale_by_pixels(four_pixels pixels, four_pixels factors) {
    return scale(pixels, (eight_channels)factors & 255, (eight_channels)factors >> 8);
}

RK_INLINE eight_channels add_up_to_white(eight_channels a, eight_channels b) {
    const eight_channels sum = a + b;
    return (sum | -(sum >> 8)) & 255;
}

RK_INLINE four_pixels add(four_pixels a, four_pixels b) {
    const eight_channels even = add_up_to_white((eight_channels)a & 255, (eight_channels)b & 255);
    return (four_pixels)(even | add_up_to_white((eight_channels)a >> 8, (eight_channels)b >> 8) << 8);
}

// Each mode is one that a graphics card's blend factors can give, so that both renderers agree.
RK_INLINE four_pixels blend(four_pixels below, four_pixels above, uint32_t tint, rk_blend mode) {
    if (tint != WHITE_PIXEL) {
        above = scale_by_pixels(above, (four_pixels){tint, tint, tint, tint});
    }
    if (mode == RK_BLEND_ADD) {
        return add(below, above);
    }
    if (mode == RK_BLEND_SCREEN) {
        return above + scale_by_pixels(below, ~above);
    }
    const four_pixels clear = ~above >> 24;
    const eight_channels clears = (eight_channels)(clear | clear << 16);
    const four_pixels showing_through = scale(below, clears, clears);
    return mode == RK_BLEND_MULTIPLY ? add(scale_by_pixels(above, below), showing_through) : above + showing_through;
}

RK_INLINE void blend_run_as(uint32_t *pixels, const uint32_t *texels, int32_t count, uint32_t tint, rk_blend mode) {
    int32_t i = 0;
    for (; i + 4 <= count; i += 4) {
        four_pixels below;
        four_pixels above;
        memcpy(&below, pixels + i, sizeof below);
        memcpy(&above, texels + i, sizeof above);
        below = blend(below, above, tint, mode);
        memcpy(pixels + i, &below, sizeof below);
    }
    for (; i < count; i++) {
        pixels[i] = blend((four_pixels){pixels[i]}, (four_pixels){texels[i]}, tint, mode)[0];
    }
}

static void blend_run_unusually(uint32_t *pixels, const uint32_t *texels, int32_t count, uint32_t tint, rk_blend mode) {
    blend_run_as(pixels, texels, count, tint, mode);
}

RK_INLINE void blend_run(uint32_t *pixels, const uint32_t *texels, int32_t count, uint32_t tint, rk_blend mode) {
    if (mode == RK_BLEND_NORMAL) {
        blend_run_as(pixels, texels, count, tint, RK_BLEND_NORMAL);
    } else {
        blend_run_unusually(pixels, texels, count, tint, mode);
    }
}

// Finding the texel for each pixel.

/// One of a source's two coordinates, as it changes over the canvas.
typedef struct texel_axis {
    int64_t start; ///< At the centre of the first pixel of the block.
    int64_t per_column, per_row;
    int64_t size; ///< In whole texels.
    ptrdiff_t stride;
} texel_axis;

/// The pixels that a quad's bounds cover, and how to fill them.
typedef struct block {
    uint32_t *pixels;
    size_t stride;
    int32_t columns, rows;
    const uint32_t *texels; ///< The source's top-left corner.
    texel_axis u, v;
    uint32_t tint;
    rk_blend blend;
} block;

RK_INLINE ptrdiff_t nearest_texel(const texel_axis *axis, int64_t position) {
    const int64_t texel = position >> FRACTION_BITS;
    return (texel < 0 ? 0 : texel >= axis->size ? axis->size - 1 : texel) * axis->stride;
}

/// For quads whose edges are upright and level: they cover their whole block, and all rows use the same columns.
static void fill_upright(const block *area, const texel_axis *along, const texel_axis *between) {
    for (int32_t left = 0; left < area->columns; left += RUN) {
        const int32_t count = area->columns - left < RUN ? area->columns - left : RUN;
        ptrdiff_t offsets[RUN];
        bool contiguous = true;
        for (int32_t i = 0; i < count; i++) {
            offsets[i] = nearest_texel(along, along->start + (left + i) * along->per_column);
            contiguous &= offsets[i] == offsets[0] + i;
        }
        uint32_t gathered[RUN];
        const uint32_t *gathered_from = NULL;
        for (int32_t row = 0; row < area->rows; row++) {
            const uint32_t *texels = area->texels + nearest_texel(between, between->start + row * between->per_row);
            if (!contiguous && texels != gathered_from) {
                for (int32_t i = 0; i < count; i++) {
                    gathered[i] = texels[offsets[i]];
                }
                gathered_from = texels;
            }
            uint32_t *pixels = area->pixels + (size_t)row * area->stride + left;
            blend_run(pixels, contiguous ? texels + offsets[0] : gathered, count, area->tint, area->blend);
        }
    }
}

/// Some of a row's columns: from `first` up to `end`, which is left out.
typedef struct span {
    int32_t first, end;
} span;

static span narrow(span columns, const texel_axis *axis, int32_t row) {
    const double start = (double)(axis->start + row * axis->per_row);
    const double step = axis->per_column != 0 ? (double)axis->per_column : 1e-3;
    const double enters = -start / step;
    const double leaves = ((double)(axis->size * ONE) - start) / step;
    const double first = fmin(fmax(fmin(enters, leaves) - 1, columns.first), columns.end);
    return (span){(int32_t)first, (int32_t)fmax(fmin(fmax(enters, leaves) + 2, columns.end), first)};
}

/// Holds every column in which a turned quad covers that row. For a small one it is not worth working out.
RK_INLINE span span_of(const block *area, int32_t row) {
    const span whole = {0, area->columns};
    return area->columns > 32 ? narrow(narrow(whole, &area->u, row), &area->v, row) : whole;
}

static void fill_turned(const block *area) {
    const uint64_t u_end = (uint64_t)area->u.size * ONE;
    const uint64_t v_end = (uint64_t)area->v.size * ONE;
    for (int32_t row = 0; row < area->rows; row++) {
        const span columns = span_of(area, row);
        int64_t u = area->u.start + row * area->u.per_row + columns.first * area->u.per_column;
        int64_t v = area->v.start + row * area->v.per_row + columns.first * area->v.per_column;
        for (int32_t left = columns.first; left < columns.end; left += RUN) {
            const int32_t count = columns.end - left < RUN ? columns.end - left : RUN;
            uint32_t gathered[RUN];
            for (int32_t i = 0; i < count; i++) {
                // Masks rather than a branch, which would be mispredicted twice in each short row.
                const int64_t inside = -(int64_t)(((uint64_t)u < u_end) & ((uint64_t)v < v_end));
                const int64_t offset = (v >> FRACTION_BITS) * area->v.stride + (u >> FRACTION_BITS);
                gathered[i] = area->texels[offset & inside] & (uint32_t)inside;
                u += area->u.per_column;
                v += area->v.per_column;
            }
            blend_run(area->pixels + (size_t)row * area->stride + left, gathered, count, area->tint, area->blend);
        }
    }
}

/// `share` runs from 0, all of `a`, to 256.
RK_INLINE uint32_t mix_texels(uint32_t a, uint32_t b, uint32_t share) {
    const uint32_t mask = 0x00ff00ff;
    const uint32_t halves = 0x00800080;
    const uint32_t even = ((a & mask) * (256 - share) + (b & mask) * share + halves) >> 8 & mask;
    return even | (((a >> 8 & mask) * (256 - share) + (b >> 8 & mask) * share + halves) & ~mask);
}

static uint32_t smooth_texel(const block *area, int64_t u, int64_t v) {
    u -= ONE / 2;
    v -= ONE / 2;
    const ptrdiff_t left = nearest_texel(&area->u, u);
    const ptrdiff_t right = nearest_texel(&area->u, u + ONE);
    const uint32_t *upper = area->texels + nearest_texel(&area->v, v);
    const uint32_t *lower = area->texels + nearest_texel(&area->v, v + ONE);
    const uint32_t across = (uint32_t)(((u & (ONE - 1)) + ONE / 512) >> (FRACTION_BITS - 8));
    const uint32_t down = (uint32_t)(((v & (ONE - 1)) + ONE / 512) >> (FRACTION_BITS - 8));
    return mix_texels(mix_texels(upper[left], upper[right], across), mix_texels(lower[left], lower[right], across),
                      down);
}

static void fill_smoothly(const block *area) {
    for (int32_t row = 0; row < area->rows; row++) {
        const span columns = span_of(area, row);
        for (int32_t left = columns.first; left < columns.end; left += RUN) {
            const int32_t count = columns.end - left < RUN ? columns.end - left : RUN;
            uint32_t gathered[RUN];
            for (int32_t i = 0; i < count; i++) {
                const int64_t u = area->u.start + row * area->u.per_row + (left + i) * area->u.per_column;
                const int64_t v = area->v.start + row * area->v.per_row + (left + i) * area->v.per_column;
                const bool is_inside = u >= 0 && u < area->u.size * ONE && v >= 0 && v < area->v.size * ONE;
                gathered[i] = is_inside ? smooth_texel(area, u, v) : 0;
            }
            blend_run(area->pixels + (size_t)row * area->stride + left, gathered, count, area->tint, area->blend);
        }
    }
}

/// The first pixel whose centre is past `edge`, kept within the canvas.
static int32_t first_pixel_after(double edge, uint32_t size) {
    return edge > 0 ? (int32_t)(edge < size ? edge + 0.5 : size) : 0;
}

/// `slope` is in texels for each pixel, and `from` leads from the quad's corner to the centre of the first pixel.
static bool start_axis(texel_axis *axis, rk_point slope, rk_point from) {
    const double start = slope.x * from.x + slope.y * from.y;
    const bool sane = fabs(slope.x) <= MAX_TEXELS_PER_PIXEL && fabs(slope.y) <= MAX_TEXELS_PER_PIXEL &&
                      fabs(start) <= MAX_TEXELS_PER_PIXEL * RK_MAX_IMAGE_SIDE;
    if (!sane) {
        return false;
    }
    axis->per_column = (int64_t)(slope.x * (double)ONE);
    axis->per_row = (int64_t)(slope.y * (double)ONE);
    // A pixel centre that falls between two texels takes the one on its left, or above it, as it does between quads.
    axis->start = (int64_t)(slope.x + slope.y > 0 ? ceil(start * (double)ONE) - 1 : floor(start * (double)ONE));
    return true;
}

static rk_point project(const rk_projection *projection, rk_point point) {
    return (rk_point){(point.x + projection->offset.x) * projection->zoom + projection->shift.x,
                      (point.y + projection->offset.y) * projection->zoom + projection->shift.y};
}

static void set_source(block *area, const rk_texture *texture, const rk_quad *quad) {
    static const uint32_t white = WHITE_PIXEL;
    if (texture == NULL) {
        area->texels = &white;
        area->u = area->v = (texel_axis){.size = 1};
        return;
    }
    area->texels = texture->pixels + (size_t)quad->source_y * texture->width + quad->source_x;
    area->u = (texel_axis){.size = quad->source_width, .stride = 1};
    area->v = (texel_axis){.size = quad->source_height, .stride = texture->width};
}

void rk_raster_run(uint32_t *pixels, const uint32_t *texels, int32_t count, uint32_t tint, rk_blend mode) {
    blend_run(pixels, texels, count, tint, mode);
}

bool rk_raster_sample(const rk_canvas *canvas, const rk_projection *projection, const rk_quad *quad, bool is_down,
                      rk_raster_samples *samples) {
    const rk_area bounds = rk_quad_bounds(quad);
    const rk_point min = project(projection, bounds.min);
    const rk_point max = project(projection, bounds.max);
    const rk_point corner = project(projection, (rk_point){quad->corner.x, quad->corner.y});
    const uint32_t room = is_down ? canvas->height : canvas->width;
    samples->first = first_pixel_after(is_down ? min.y : min.x, room);
    samples->count = first_pixel_after(is_down ? max.y : max.x, room) - samples->first;
    if (samples->count == 0) {
        return true;
    }
    // The very sums of `rk_raster_quad`, so that both choose the same texels.
    const double determinant = (double)quad->across.x * quad->down.y * projection->zoom;
    texel_axis axis = {.size = is_down ? quad->source_height : quad->source_width, .stride = 1};
    const double slope = (is_down ? quad->across.x : quad->down.y) * (double)axis.size / determinant;
    const double from = samples->first + 0.5 - (is_down ? corner.y : corner.x);
    if (samples->count > RK_MOST_SAMPLES || !start_axis(&axis, (rk_point){slope, 0}, (rk_point){from, 0})) {
        return false;
    }
    for (int32_t i = 0; i < samples->count; i++) {
        samples->texels[i] = (uint16_t)nearest_texel(&axis, axis.start + i * axis.per_column);
    }
    return true;
}

void rk_raster_quad(const rk_canvas *canvas, const rk_projection *projection, const rk_texture *texture,
                    const rk_quad *quad, uint32_t tint, rk_finish finish) {
    const rk_area bounds = rk_quad_bounds(quad);
    const rk_point min = project(projection, bounds.min);
    const rk_point max = project(projection, bounds.max);
    const int32_t left = first_pixel_after(min.x, canvas->width);
    const int32_t top = first_pixel_after(min.y, canvas->height);
    block area = {.stride = canvas->stride,
                  .columns = first_pixel_after(max.x, canvas->width) - left,
                  .rows = first_pixel_after(max.y, canvas->height) - top,
                  .tint = tint,
                  .blend = finish.blend};
    const rk_point across = {quad->across.x, quad->across.y};
    const rk_point down = {quad->down.x, quad->down.y};
    const double determinant = (across.x * down.y - across.y * down.x) * projection->zoom;
    if (area.columns <= 0 || area.rows <= 0 || determinant == 0) {
        return;
    }
    area.pixels = canvas->pixels + (size_t)top * canvas->stride + left;
    set_source(&area, texture, quad);

    const rk_point corner = project(projection, (rk_point){quad->corner.x, quad->corner.y});
    const rk_point from = {left + 0.5 - corner.x, top + 0.5 - corner.y};
    const double u_size = (double)area.u.size;
    const double v_size = (double)area.v.size;
    if (!start_axis(&area.u, (rk_point){down.y * u_size / determinant, -down.x * u_size / determinant}, from) ||
        !start_axis(&area.v, (rk_point){-across.y * v_size / determinant, across.x * v_size / determinant}, from)) {
        return;
    }
    if (finish.is_smooth && texture != NULL) {
        fill_smoothly(&area);
    } else if (across.y == 0 && down.x == 0) {
        fill_upright(&area, &area.u, &area.v);
    } else if (across.x == 0 && down.y == 0) {
        fill_upright(&area, &area.v, &area.u);
    } else {
        fill_turned(&area);
    }
}
