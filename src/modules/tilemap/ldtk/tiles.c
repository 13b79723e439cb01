// LDtk lists tiles from back to front, any number to a cell and at any pixel. Those that fill a cell go into a few
// layers of cells, and the rest into one of tile objects above those. None ends up behind one that it came after.
#include "modules/tilemap/ldtk/reader.h"

#include "assets/image.h"
#include <math.h>

enum { MOST_STACKED = 6 };

typedef struct tile_stacker {
    rk_ldtk_reader *reader;
    const rk_map_tileset *tileset;
    rk_map_layer *base;
    rk_point pivot_shift;
    rk_place place;
    rk_map_layer *stack[MOST_STACKED];
    uint8_t *heights; ///< For each cell, the first of `stack` that is in front of all its tiles.
    rk_map_object *loose;
    size_t loose_count, loose_room;
} tile_stacker;

uint32_t rk_ldtk_brush(rk_ldtk_reader *reader, rk_map_brush brush) {
    const uint64_t key = (uint64_t)brush.tileset->index << 36 | (uint64_t)brush.tile_id << 4 | brush.flips;
    uint64_t index = reader->level->brushes.count;
    if (!rk_map_get(&reader->brush_index, key, &index)) {
        rk_map_put(&reader->brush_index, key, index);
        rk_array_push(&reader->level->brushes, brush);
    }
    return (uint32_t)index;
}

static rk_map_layer *add_cover(const tile_stacker *stacker, rk_layer_kind kind) {
    const rk_map_layer *base = stacker->base;
    rk_map_layer *cover = rk_map_model_add_layer(stacker->reader->level, kind, base->name);
    *cover = (rk_map_layer){.kind = kind,
                            .name = base->name,
                            .class_name = "",
                            .place = base->place,
                            .properties = base->properties,
                            .visible = base->visible,
                            .opacity = base->opacity,
                            .tint = {1, 1, 1, 1},
                            .offset = base->offset,
                            .parallax = base->parallax,
                            .cell_side = base->cell_side,
                            .cells = base->cells,
                            .base = base};
    return cover;
}

static uint32_t read_brush(const tile_stacker *stacker, rk_tiled_node node) {
    const rk_map_tileset *tileset = stacker->tileset;
    const rk_point source = rk_ldtk_read_pair(node, "src");
    const double column = (source.x - tileset->margin) / (tileset->tile_width + tileset->spacing);
    const double row = (source.y - tileset->margin) / (tileset->tile_height + tileset->spacing);
    if (column < 0 || column >= tileset->columns || row < 0 || row >= RK_MAX_IMAGE_SIDE || column != floor(column) ||
        row != floor(row)) {
        rk_tiled_fail(stacker->reader->status, RK_CODE_MAP_BAD_GID, rk_tiled_place(node, "src"),
                      "no tile of tileset \"%s\" starts at %.0f, %.0f; open the project in LDtk, and save it again",
                      tileset->name, source.x, source.y);
        return 0;
    }
    const int64_t flips = rk_tiled_int(node, "f", 0, 3, 0);
    return rk_ldtk_brush(stacker->reader,
                         (rk_map_brush){tileset, (uint32_t)row * tileset->columns + (uint32_t)column,
                                        (flips & 1 ? RK_FLIP_X : 0) | (flips & 2 ? RK_FLIP_Y : 0), stacker->place});
}

/// The cells of the layer that a tile at `corner` touches.
static rk_cell_range cells_under(const tile_stacker *stacker, rk_point corner) {
    const rk_cell_range cells = stacker->base->cells;
    const double side = stacker->base->cell_side;
    const double size = stacker->tileset->tile_width;
    return (rk_cell_range){(int32_t)fmax(floor(corner.x / side), 0), (int32_t)fmax(floor(corner.y / side), 0),
                           (int32_t)fmin(ceil((corner.x + size) / side), cells.right),
                           (int32_t)fmin(ceil((corner.y + size) / side), cells.bottom)};
}

static uint8_t *height_at(const tile_stacker *stacker, int32_t x, int32_t y) {
    return &stacker->heights[(size_t)y * (size_t)stacker->base->cells.right + (size_t)x];
}

static void add_loose(tile_stacker *stacker, uint32_t brush, rk_point corner, double opacity) {
    if (stacker->loose == NULL) {
        stacker->loose = RK_ARENA_NEW(&stacker->reader->level->arena, rk_map_object, stacker->loose_room);
    }
    stacker->loose[stacker->loose_count++] = (rk_map_object){.name = "",
                                                             .class_name = "",
                                                             .place = stacker->place,
                                                             .brush = brush,
                                                             .position = corner,
                                                             .opacity = opacity,
                                                             .visible = true};
    const rk_cell_range cells = cells_under(stacker, corner);
    for (int32_t y = cells.top; y < cells.bottom && cells.left < cells.right; y++) {
        memset(height_at(stacker, cells.left, y), MOST_STACKED, (size_t)(cells.right - cells.left));
    }
}

static void add_tile(tile_stacker *stacker, rk_tiled_node node) {
    const uint32_t brush = read_brush(stacker, node);
    const rk_point written = rk_ldtk_read_pair(node, "px");
    const rk_point corner = {written.x + stacker->pivot_shift.x, written.y + stacker->pivot_shift.y};
    const double opacity = fmax(rk_tiled_number(node, "a", 1, 1), 0);
    if (stacker->reader->status->failed) {
        return;
    }
    const int32_t side = stacker->base->cell_side;
    const int32_t x = (int32_t)floor(corner.x / side);
    const int32_t y = (int32_t)floor(corner.y / side);
    const bool fits = corner.x == (double)x * side && corner.y == (double)y * side && opacity == 1 &&
                      stacker->tileset->tile_width <= (uint32_t)side && rk_cell_range_holds(stacker->base->cells, x, y);
    if (!fits || *height_at(stacker, x, y) == MOST_STACKED) {
        add_loose(stacker, brush, corner, opacity);
        return;
    }
    rk_map_layer **layer = &stacker->stack[(*height_at(stacker, x, y))++];
    if (*layer == NULL) {
        *layer = add_cover(stacker, RK_LAYER_TILES);
        rk_ldtk_take_cells(stacker->reader, *layer);
    }
    rk_layer_set_cell(stacker->reader->level, *layer, x, y, brush);
}

/// Returns NULL if the tiles cannot be shown.
static const rk_map_tileset *find_tileset(rk_ldtk_reader *reader, rk_tiled_node node, const rk_map_layer *layer) {
    uint64_t index = 0;
    const int64_t uid = rk_tiled_int(node, "__tilesetDefUid", 0, RK_LDTK_MAX_UID, -1);
    if (uid >= 0 && !rk_map_get(&reader->tileset_by_uid, (uint64_t)uid, &index)) {
        rk_tiled_refuse(node, "__tilesetDefUid", "the uid of one of the project's tilesets");
        return NULL;
    }
    if (uid >= 0 && reader->tilesets.items[index]->image != NULL) {
        return reader->tilesets.items[index];
    }
    rk_report_warning(reader->status->report, RK_CODE_MAP_UNSUPPORTED, layer->place,
                      "the tiles of layer \"%s\" are left out, as it has no tileset with an image file; give it one",
                      layer->name);
    return NULL;
}

void rk_ldtk_read_tiles(rk_ldtk_reader *reader, rk_tiled_node node, const char *key, const rk_ldtk_layer_kind *kind,
                        rk_map_layer *base) {
    rk_tiled_nodes tiles = rk_tiled_children(node, NULL, key);
    const rk_map_tileset *tileset = tiles.count > 0 ? find_tileset(reader, node, base) : NULL;
    if (tileset == NULL || reader->status->failed) {
        return;
    }
    const double spare = (double)base->cell_side - tileset->tile_width;
    tile_stacker stacker = {.reader = reader,
                            .tileset = tileset,
                            .base = base,
                            .pivot_shift = {kind->tile_pivot.x * spare, kind->tile_pivot.y * spare},
                            .place = rk_tiled_place(node, key),
                            .stack = {kind->values == NULL ? base : NULL},
                            .heights = RK_NEW(uint8_t, (size_t)base->cells.right * (size_t)base->cells.bottom),
                            .loose_room = tiles.count};
    while (rk_tiled_next(&tiles)) {
        add_tile(&stacker, tiles.node);
    }
    if (stacker.loose_count > 0) {
        add_cover(&stacker, RK_LAYER_OBJECTS)->objects = (rk_map_objects){stacker.loose, stacker.loose_count};
    }
    free(stacker.heights);
}
