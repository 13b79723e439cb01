#include "editor/sprites/slicing.h"

#include "base/check.h"
#include "base/memory.h"
#include "modules/sprite/sheet_file.h"

enum { LEAST_GUESS = 8, USUAL_CELL = 16, USUAL_LEAST_SIDE = 2 };

/// Its right and bottom lie just outside it. One that has joined another has a `right` of 0.
typedef struct piece {
    uint32_t left, top, right, bottom;
} piece;

typedef RK_ARRAY(piece) pieces;
typedef RK_ARRAY(uint32_t) pixel_stack;

static uint32_t cells_along(uint32_t room, uint32_t side, const rk_slicing *grid) {
    return room > grid->margin && side > 0 ? (room - grid->margin + grid->spacing) / (side + grid->spacing) : 0;
}

uint64_t rk_grid_cell_count(const rk_texture *texture, const rk_slicing *grid) {
    return (uint64_t)cells_along(texture->width, grid->width, grid) * cells_along(texture->height, grid->height, grid);
}

static bool slice_by_grid(const rk_texture *texture, const rk_slicing *grid, rk_regions *frames) {
    const uint64_t count = rk_grid_cell_count(texture, grid);
    const uint32_t columns = cells_along(texture->width, grid->width, grid);
    for (uint32_t i = 0; count <= RK_MAX_SHEET_FRAMES && columns > 0 && i < count; i++) {
        rk_array_push(frames, (rk_region){(uint16_t)(grid->margin + i % columns * (grid->width + grid->spacing)),
                                          (uint16_t)(grid->margin + i / columns * (grid->height + grid->spacing)),
                                          (uint16_t)grid->width, (uint16_t)grid->height});
    }
    return count <= RK_MAX_SHEET_FRAMES;
}

/// Along one axis, whose pixels lie `step` apart. The lines across it are `line_step` apart.
static uint32_t guess_side(const rk_texture *texture, uint32_t length, size_t step, uint32_t lines, size_t line_step) {
    for (uint32_t side = LEAST_GUESS; side < length; side++) {
        bool is_clean = length % side == 0;
        for (size_t cut = side; is_clean && cut < length; cut += side) {
            for (size_t line = 0; is_clean && line < lines; line++) {
                const size_t at = cut * step + line * line_step;
                is_clean = texture->pixels[at] >> 24 == 0 || texture->pixels[at - step] >> 24 == 0;
            }
        }
        if (is_clean) {
            return side;
        }
    }
    return length;
}

rk_slicing rk_guess_grid(const rk_texture *texture) {
    const uint32_t width = texture->width;
    const uint32_t height = texture->height;
    rk_slicing grid = {false, guess_side(texture, width, 1, height, width),
                       guess_side(texture, height, width, width, 1), .least_side = USUAL_LEAST_SIDE};
    if (grid.width == width && grid.height == height) {
        const uint32_t shorter = width < height ? width : height;
        const bool is_strip = width > height && width % height == 0;
        grid.width = is_strip || shorter < USUAL_CELL ? shorter : USUAL_CELL;
        grid.height = grid.width;
    }
    return grid;
}

static piece joined(piece a, piece b) {
    return (piece){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                   a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static void visit(const rk_texture *texture, uint32_t at, bool *is_seen, pixel_stack *waiting) {
    if (!is_seen[at] && texture->pixels[at] >> 24 != 0) {
        is_seen[at] = true;
        rk_array_push(waiting, at);
    }
}

/// Empties `waiting`, and returns the bounds of all that touches what it held, by a side or a corner.
static piece flood(const rk_texture *texture, bool *is_seen, pixel_stack *waiting) {
    piece bounds = {UINT32_MAX, UINT32_MAX, 0, 0};
    while (waiting->count > 0) {
        RK_ASSERT(texture->width > 0);
        const uint32_t at = waiting->items[--waiting->count];
        const uint32_t x = at % texture->width;
        const uint32_t y = at / texture->width;
        bounds = joined(bounds, (piece){x, y, x + 1, y + 1});
        for (uint32_t row = y - (y > 0); row <= y + 1 && row < texture->height; row++) {
            for (uint32_t column = x - (x > 0); column <= x + 1 && column < texture->width; column++) {
                visit(texture, row * texture->width + column, is_seen, waiting);
            }
        }
    }
    return bounds;
}

/// In the order of their tops. It gives up once there are too many.
static pieces find_pieces(const rk_texture *texture) {
    const uint32_t count = texture->width * texture->height;
    bool *is_seen = RK_NEW(bool, count);
    pixel_stack waiting = {0};
    pieces found = {0};
    for (uint32_t at = 0; at < count && found.count <= RK_MAX_SHEET_FRAMES; at++) {
        visit(texture, at, is_seen, &waiting);
        if (waiting.count > 0) {
            rk_array_push(&found, flood(texture, is_seen, &waiting));
        }
    }
    rk_array_free(&waiting);
    free(is_seen);
    return found;
}

/// Returns whether any were joined, after which more may be. With no gap, only those whose bounds overlap are.
static bool join_near(pieces *all, uint32_t gap) {
    const uint32_t reach = gap > 0 ? gap + 1 : 0;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        piece grown = all->items[i];
        for (size_t at = i + 1; grown.right > 0 && at < all->count && all->items[at].top < grown.bottom + reach; at++) {
            piece *other = &all->items[at];
            if (other->right > 0 && other->left < grown.right + reach && grown.left < other->right + reach) {
                grown = joined(grown, *other);
                other->right = 0;
            }
        }
        all->items[kept] = grown;
        kept += grown.right > 0;
    }
    const bool has_joined = kept < all->count;
    all->count = kept;
    return has_joined;
}

static int compare_lefts(const void *a, const void *b) {
    const rk_region *one = a;
    const rk_region *other = b;
    return one->x != other->x ? one->x - other->x : one->y - other->y;
}

/// A row is of the frames that start above the end of all before them in it.
static void sort_rows(rk_region *frames, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (uint32_t bottom = UINT32_MAX; end < count && frames[end].y < bottom; end++) {
            const uint32_t own = (uint32_t)frames[end].y + frames[end].height;
            bottom = own < bottom ? own : bottom;
        }
        qsort(frames + first, end - first, sizeof *frames, compare_lefts);
    }
}

bool rk_slice(const rk_texture *texture, const rk_slicing *slicing, rk_regions *frames) {
    if (!slicing->is_by_transparency) {
        return slice_by_grid(texture, slicing, frames);
    }
    pieces found = find_pieces(texture);
    const bool fits = found.count <= RK_MAX_SHEET_FRAMES;
    for (bool has_joined = fits; has_joined;) {
        has_joined = join_near(&found, slicing->gap);
    }
    const size_t first = frames->count;
    for (size_t i = 0; fits && i < found.count; i++) {
        const piece *next = &found.items[i];
        const rk_region frame = {(uint16_t)next->left, (uint16_t)next->top, (uint16_t)(next->right - next->left),
                                 (uint16_t)(next->bottom - next->top)};
        if (frame.width >= slicing->least_side || frame.height >= slicing->least_side) {
            rk_array_push(frames, frame);
        }
    }
    if (frames->count > first) {
        sort_rows(frames->items + first, frames->count - first);
    }
    rk_array_free(&found);
    return fits;
}
