#include "modules/tilemap/tree/schema.h"

#include "modules/tilemap/tiled/packing.h"

enum { LEAST_CHUNK_SIDE = 4, MOST_CHUNK_SIDE = 1024, MOST_DIGITS = 10 };

bool rk_tiled_is_chunked(const json_t *map, const json_t *layer) {
    // A finite map's layer with no chunk would have no data at all.
    return rk_tiled_flag(map, "infinite") ||
           (json_object_get(layer, "chunks") != NULL && json_is_array(json_object_get(layer, RK_TILED_CELLS)));
}

typedef struct chunk_search {
    rk_coords origin, size;
    rk_map seen;
    rk_cell_ranges *chunks;
} chunk_search;

static int32_t chunk_start(int32_t coordinate, int32_t origin, int32_t side) {
    return coordinate - ((coordinate - origin) % side + side) % side;
}

static void find_chunks(void *user, rk_coords corner, const uint32_t *cells) {
    chunk_search *search = user;
    for (int32_t i = 0; i < RK_BLOCK_CELLS; i++) {
        const int32_t left = chunk_start(corner.x + i % RK_BLOCK_SIDE, search->origin.x, search->size.x);
        const int32_t top = chunk_start(corner.y + i / RK_BLOCK_SIDE, search->origin.y, search->size.y);
        const uint64_t key = (uint64_t)(uint32_t)top << 32 | (uint32_t)left;
        if (cells[i] != 0 && !rk_map_get(&search->seen, key, NULL)) {
            rk_map_put(&search->seen, key, 0);
            rk_array_push(search->chunks, (rk_cell_range){left, top, left + search->size.x, top + search->size.y});
        }
    }
}

static int compare_chunks(const void *first, const void *second) {
    const rk_cell_range *a = first;
    const rk_cell_range *b = second;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static int32_t chunk_side(const json_t *map, const char *key) {
    const int64_t side = rk_tiled_whole(json_object_get(json_object_get(map, "editorsettings"), "chunksize"), key);
    return side >= LEAST_CHUNK_SIDE && side <= MOST_CHUNK_SIDE ? (int32_t)side : RK_BLOCK_SIDE;
}

void rk_tiled_list_chunks(const json_t *map, const json_t *layer, rk_cell_ranges *chunks) {
    const rk_cell_range own = rk_tiled_layer_range(layer);
    chunk_search search = {
        {own.left, own.top}, {chunk_side(map, "width"), chunk_side(map, "height")}, .chunks = chunks};
    rk_gids_compare(NULL, json_object_get(layer, RK_TILED_CELLS), find_chunks, &search);
    rk_map_free(&search.seen);
    if (chunks->count > 0) {
        qsort(chunks->items, chunks->count, sizeof *chunks->items, compare_chunks);
    }
}

/// Returns where it ends. printf would take most of the time of saving.
static char *write_digits(char *at, uint32_t number) {
    at = number >= 10 ? write_digits(at, number / 10) : at;
    *at = (char)('0' + number % 10);
    return at + 1;
}

void rk_tiled_write_ids(const json_t *layer, rk_cell_range range, const char *line_end, rk_text *out) {
    const int32_t width = range.right - range.left;
    uint32_t *row = RK_NEW(uint32_t, (size_t)width + 1);
    char *line = RK_NEW(char, (size_t)width *(MOST_DIGITS + 1) + 1);
    for (int32_t y = range.top; width > 0 && y < range.bottom; y++) {
        rk_gids_copy_row(json_object_get(layer, RK_TILED_CELLS), (rk_coords){range.left, y}, width, row);
        char *at = line;
        for (int32_t x = 0; x < width; x++) {
            at = write_digits(at, row[x]);
            *at++ = ',';
        }
        const bool is_last = y + 1 == range.bottom;
        rk_text_append_bytes(out, line, (size_t)(at - line) - is_last);
        rk_text_append(out, is_last ? "" : line_end);
    }
    free(line);
    free(row);
}

void rk_tiled_write_packed_ids(const json_t *map, const json_t *layer, rk_cell_range range, rk_text *out) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "ids are written as they lie in memory");
    const size_t width = (size_t)(range.right - range.left);
    const size_t count = width * (size_t)(range.bottom - range.top);
    uint32_t *ids = RK_NEW(uint32_t, count + 1);
    for (int32_t y = range.top; y < range.bottom; y++) {
        rk_gids_copy_row(json_object_get(layer, RK_TILED_CELLS), (rk_coords){range.left, y}, (int32_t)width,
                         ids + (size_t)(y - range.top) * width);
    }
    rk_text bytes = {(char *)ids, count * sizeof *ids, (count + 1) * sizeof *ids};
    const rk_compression compression = rk_tiled_says(layer, "compression", "zlib")   ? RK_COMPRESSION_ZLIB
                                       : rk_tiled_says(layer, "compression", "gzip") ? RK_COMPRESSION_GZIP
                                       : rk_tiled_says(layer, "compression", "zstd") ? RK_COMPRESSION_ZSTD
                                                                                     : RK_COMPRESSION_NONE;
    const bool has_level = json_object_get(map, "compressionlevel") != NULL;
    rk_compress(compression, &bytes, has_level ? (int)rk_tiled_whole(map, "compressionlevel") : -1);
    rk_base64_encode(&bytes, out);
    rk_array_free(&bytes);
}
