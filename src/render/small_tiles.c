// Most tiles of a map have one shape. So which texel of its tile a pixel shows is worked out once for each column and
// once for each row, and a row of such tiles is blended as one run.
#include "render/small_tiles.h"

enum { MOST_CELLS = 16, MOST_PIXELS = MOST_CELLS * RK_MOST_SAMPLES, REMEMBERED_LOOKS = 32 };

/// What a look comes to at this moment.
typedef struct tile {
    uint64_t look;              ///< Its index plus 1, or 0 until it is known.
    const rk_tile_still *other; ///< If it has not the usual shape.
    const uint32_t *texels;     ///< If it has: the source's top-left corner.
    size_t stride;
} tile;

typedef struct painter {
    const rk_canvas *canvas;
    const rk_tile_chunk *chunk;
    uint64_t milliseconds;
    rk_finish finish;
    uint32_t tint;
    rk_projection projection;
    const rk_quad *usual;
    int32_t left;                   ///< The first column of pixels, from which the next two count.
    int32_t starts[MOST_CELLS + 1]; ///< Where each column of cells starts, and the last ends.
    uint16_t texel_columns[MOST_PIXELS];
    rk_raster_samples lines[MOST_CELLS]; ///< For each row of cells.
    tile tiles[REMEMBERED_LOOKS];
} painter;

static uint32_t look_at(const rk_tile_chunk *chunk, uint32_t column, uint32_t row) {
    return chunk->cells[(ptrdiff_t)row * chunk->row_stride + (ptrdiff_t)column * chunk->column_stride];
}

static bool is_upright(const rk_tile_still *still) {
    return still->texture != NULL && still->quad.across.y == 0 && still->quad.down.x == 0;
}

static bool have_one_shape(const rk_quad *a, const rk_quad *b) {
    return a->corner.x == b->corner.x && a->corner.y == b->corner.y && a->across.x == b->across.x &&
           a->down.y == b->down.y && a->source_width == b->source_width && a->source_height == b->source_height;
}

/// The first that is neither flipped nor turned, or NULL.
static const rk_quad *find_usual_shape(const rk_tile_chunk *chunk, uint64_t milliseconds) {
    for (uint32_t row = 0; row < chunk->rows; row++) {
        for (uint32_t column = 0; column < chunk->columns; column++) {
            const rk_tile_still *still = rk_tile_look_at(&chunk->looks[look_at(chunk, column, row)], milliseconds);
            if (still != NULL && is_upright(still) && still->quad.across.x > 0 && still->quad.down.y > 0) {
                return &still->quad;
            }
        }
    }
    return NULL;
}

static void aim(painter *self, uint32_t column, uint32_t row) {
    const rk_tile_chunk *chunk = self->chunk;
    self->projection.offset =
        (rk_point){chunk->first.x + (double)column * chunk->step.x, chunk->first.y + (double)row * chunk->step.y};
}

/// False unless each column starts where the one before ends.
static bool sample_columns(painter *self) {
    for (uint32_t column = 0; column < self->chunk->columns; column++) {
        rk_raster_samples samples;
        aim(self, column, 0);
        if (!rk_raster_sample(self->canvas, &self->projection, self->usual, false, &samples)) {
            return false;
        }
        self->left = column == 0 ? samples.first : self->left;
        if (samples.first != self->left + self->starts[column]) {
            return false;
        }
        memcpy(&self->texel_columns[self->starts[column]], samples.texels, (size_t)samples.count * sizeof(uint16_t));
        self->starts[column + 1] = self->starts[column] + samples.count;
    }
    return true;
}

static tile tile_of(const painter *self, uint32_t look) {
    const rk_tile_still *still = rk_tile_look_at(&self->chunk->looks[look], self->milliseconds);
    if (still == NULL || !is_upright(still) || !have_one_shape(&still->quad, self->usual)) {
        return (tile){(uint64_t)look + 1, still};
    }
    const rk_texture *texture = still->texture;
    return (tile){(uint64_t)look + 1, NULL,
                  texture->pixels + (size_t)still->quad.source_y * texture->width + still->quad.source_x,
                  texture->width};
}

/// It lasts until the next call.
RK_INLINE const tile *tile_at(painter *self, uint32_t column, uint32_t row) {
    const uint32_t look = look_at(self->chunk, column, row);
    tile *known = &self->tiles[look % REMEMBERED_LOOKS];
    if (known->look != (uint64_t)look + 1) {
        *known = tile_of(self, look);
    }
    return known;
}

/// The cells from `first` up to `end` have the usual shape, or are empty.
static void draw_run(painter *self, uint32_t row, uint32_t first, uint32_t end) {
    const rk_raster_samples *lines = &self->lines[row];
    const int32_t from = self->starts[first];
    for (int32_t line = 0; line < lines->count && from < self->starts[end]; line++) {
        uint32_t gathered[MOST_PIXELS];
        for (uint32_t column = first; column < end; column++) {
            for (int32_t x = self->starts[column]; x < self->starts[column + 1]; x++) {
                const tile *here = tile_at(self, column, row);
                const size_t texel = lines->texels[line] * here->stride + self->texel_columns[x];
                gathered[x] = here->texels != NULL ? here->texels[texel] : 0;
            }
        }
        uint32_t *pixels = self->canvas->pixels + (size_t)(lines->first + line) * self->canvas->stride + self->left;
        rk_raster_run(pixels + from, gathered + from, self->starts[end] - from, self->tint, self->finish.blend);
    }
}

static bool sample_rows(painter *self) {
    bool fits = true;
    for (uint32_t row = 0; fits && row < self->chunk->rows; row++) {
        aim(self, 0, row);
        fits = rk_raster_sample(self->canvas, &self->projection, self->usual, true, &self->lines[row]);
    }
    return fits;
}

static void draw_row(painter *self, uint32_t row) {
    uint32_t first = 0;
    for (uint32_t column = 0; column < self->chunk->columns; column++) {
        const rk_tile_still *still = tile_at(self, column, row)->other;
        if (still != NULL) {
            draw_run(self, row, first, column);
            aim(self, column, row);
            rk_raster_quad(self->canvas, &self->projection, still->texture, &still->quad, self->tint, self->finish);
            first = column + 1;
        }
    }
    draw_run(self, row, first, self->chunk->columns);
}

bool rk_raster_small_tiles(const rk_canvas *canvas, rk_projection projection, const rk_tile_chunk *chunk,
                           uint64_t milliseconds, rk_finish finish) {
    if (finish.is_smooth || chunk->columns > MOST_CELLS || chunk->rows > MOST_CELLS || chunk->column_stride == 0 ||
        chunk->row_stride == 0 || chunk->step.x * projection.zoom > RK_MOST_SAMPLES - 1) {
        return false;
    }
    painter self = {canvas,
                    chunk,
                    milliseconds,
                    finish,
                    rk_pixel_of(chunk->color),
                    projection,
                    find_usual_shape(chunk, milliseconds)};
    if (self.usual == NULL || !sample_columns(&self) || !sample_rows(&self)) {
        return false;
    }
    for (uint32_t row = 0; row < chunk->rows; row++) {
        draw_row(&self, row);
    }
    return true;
}
