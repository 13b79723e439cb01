// What <retick/tilemap.h> tells of cells. Any thread may ask while systems run.
#include "modules/tilemap/live.h"

rk_map_cell rk_tiles_cell(const rk_tiles *tiles, const char *layer, int32_t x, int32_t y) {
    const rk_live_layer *found = rk_live_find_layer(tiles->maps, rk_key_of_name(layer, 0));
    return (rk_map_cell){found != NULL ? found->key : 0, x, y};
}

rk_map_cell rk_tiles_cell_at(const rk_tiles *tiles, const char *layer, rk_vec2 position) {
    rk_map_cell first = {0};
    for (uint32_t namesakes = 0;; namesakes++) {
        const rk_live_layer *found = rk_live_find_layer(tiles->maps, rk_key_of_name(layer, namesakes));
        if (found == NULL) {
            return first;
        }
        const rk_map_cell cell = rk_live_cell_at(found, (rk_point){position.x, position.y});
        if (rk_cell_range_holds(found->extent, cell.x, cell.y)) {
            return cell;
        }
        first = namesakes == 0 ? cell : first;
    }
}

/// Far enough out to be in no map, and near enough for sums.
static int32_t within_reach(int32_t coordinate) {
    return rk_min_int(rk_max_int(coordinate, INT32_MIN / 4), INT32_MAX / 4);
}

static rk_point corner_of(const rk_live_layer *layer, rk_map_cell cell) {
    return rk_live_cell_corner(layer, within_reach(cell.x), within_reach(cell.y));
}

rk_vec2 rk_tiles_center(const rk_tiles *tiles, rk_map_cell cell) {
    const rk_live_layer *layer = rk_live_find_layer(tiles->maps, cell.layer);
    if (layer == NULL) {
        return (rk_vec2){0};
    }
    const rk_point corner = corner_of(layer, cell);
    return (rk_vec2){(float)(corner.x + layer->layout.cell_size.x / 2),
                     (float)(corner.y + layer->layout.cell_size.y / 2)};
}

rk_tile rk_tiles_get(const rk_tiles *tiles, rk_map_cell cell) {
    const rk_live_layer *layer = rk_live_find_layer(tiles->maps, cell.layer);
    return layer != NULL ? rk_live_cell(layer, cell.x, cell.y)->tile : RK_NO_TILE;
}

static rk_tile find_in_map(const rk_map_model *model, const char *class_name) {
    for (size_t i = 0; i < model->tilesets.count; i++) {
        const rk_map_tileset *tileset = model->tilesets.items[i];
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            if (strcmp(tileset->tiles[tile].class_name, class_name) == 0) {
                return (rk_tile){rk_tileset_key(model, tileset), tileset->tiles[tile].id};
            }
        }
    }
    return RK_NO_TILE;
}

rk_tile rk_tiles_find(const rk_tiles *tiles, const char *class_name) {
    rk_tile found = RK_NO_TILE;
    for (size_t i = 0; tiles->maps != NULL && i < tiles->maps->map_count && found.tileset == 0; i++) {
        found = find_in_map(tiles->maps->maps[i].model, class_name);
    }
    return found;
}

rk_tile rk_tile_of(const char *tileset, uint32_t id) {
    return (rk_tile){rk_key_of_name(tileset, 0), id};
}

const char *rk_tiles_class(const rk_tiles *tiles, rk_map_cell cell) {
    const rk_live_layer *layer = rk_live_find_layer(tiles->maps, cell.layer);
    const rk_map_tile *tile = layer != NULL ? rk_live_cell(layer, cell.x, cell.y)->data : NULL;
    return tile != NULL ? tile->class_name : "";
}

bool rk_tiles_is(const rk_tiles *tiles, rk_map_cell cell, const char *class_name) {
    return strcmp(rk_tiles_class(tiles, cell), class_name) == 0;
}

rk_map_value rk_tiles_property(const rk_tiles *tiles, rk_map_cell cell, const char *path) {
    const rk_live_layer *layer = rk_live_find_layer(tiles->maps, cell.layer);
    if (layer == NULL) {
        return rk_property_value(NULL);
    }
    return rk_property_value(rk_live_find_property(layer, rk_live_cell(layer, cell.x, cell.y), path));
}

rk_outline rk_tiles_outline(const rk_tiles *tiles, rk_map_cell cell, uint32_t index) {
    const rk_live_layer *layer = rk_live_find_layer(tiles->maps, cell.layer);
    const rk_live_brush *brush = layer != NULL ? rk_live_cell(layer, cell.x, cell.y) : NULL;
    if (brush == NULL || brush->data == NULL || index >= brush->data->shapes.count) {
        return (rk_outline){.class_name = ""};
    }
    const rk_point corner = corner_of(layer, cell);
    rk_outline outline = brush->outlines[index];
    outline.origin = (rk_vec2){(float)corner.x, (float)corner.y};
    return outline;
}
