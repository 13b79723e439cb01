#include "modules/tilemap/live.h"

#include "base/hash.h"
#include "modules/tilemap/ground.h"
#include "modules/tilemap/placement.h"

static bool is_true(const rk_property *property) {
    return property != NULL && property->kind == RK_PROPERTY_BOOL && property->flag;
}

static bool is_solid_tile(const rk_map_tile *tile) {
    return tile != NULL && (tile->shapes.count > 0 || is_true(rk_properties_find(tile->properties, "solid")));
}

static bool has_solid_tiles(const rk_map_model *model) {
    for (size_t i = 0; i < model->tilesets.count; i++) {
        for (size_t tile = 0; tile < model->tilesets.items[i]->tile_count; tile++) {
            if (is_solid_tile(&model->tilesets.items[i]->tiles[tile])) {
                return true;
            }
        }
    }
    return false;
}

static void add_brush(rk_live_maps *live, rk_live_map *map, rk_map_brush brush) {
    static const rk_outline none = {.class_name = ""};
    rk_live_brush added = {brush, .outlines = &none};
    if (brush.tileset != NULL) {
        const rk_map_layout layout = rk_map_layout_of(map->model);
        added.tile = (rk_tile){rk_tileset_key(map->model, brush.tileset), brush.tile_id, brush.flips};
        added.data = rk_tileset_find_tile(brush.tileset, brush.tile_id);
        added.cost = rk_tile_cost(added.data);
        added.is_solid = is_solid_tile(added.data);
        added.outlines = added.is_solid ? rk_place_outlines(&live->arena, &layout, &brush) : &none;
    }
    rk_map_put(&map->brush_by_tile, rk_hash_bytes(&added.tile, sizeof added.tile), map->brushes.count);
    rk_array_push(&map->brushes, added);
}

bool rk_live_find_brush(rk_live_maps *live, rk_live_map *map, rk_tile tile, uint32_t *brush) {
    uint64_t index = tile.tileset != 0 ? map->brushes.count : 0;
    if (tile.tileset != 0 && !rk_map_get(&map->brush_by_tile, rk_hash_bytes(&tile, sizeof tile), &index)) {
        const rk_map_tileset *tileset = rk_map_find_tileset(map->model, tile.tileset);
        if (tileset == NULL) {
            return false;
        }
        add_brush(live, map, (rk_map_brush){tileset, tile.id, tile.flips});
    }
    *brush = (uint32_t)index;
    return true;
}

static bool holds_cells(const rk_map_layer *layer) {
    return layer->kind == RK_LAYER_TILES && layer->base == NULL;
}

uint32_t rk_layer_key(const rk_map_model *model, const rk_map_layer *layer) {
    uint32_t namesakes = 0;
    for (size_t i = 0; model->layers.items[i] != layer; i++) {
        namesakes += holds_cells(model->layers.items[i]) && strcmp(model->layers.items[i]->name, layer->name) == 0;
    }
    return rk_key_of_name(layer->name, namesakes);
}

static uint32_t take_key(rk_live_maps *live, const char *name) {
    uint32_t namesakes = 0;
    while (rk_live_find_layer(live, rk_key_of_name(name, namesakes)) != NULL) {
        namesakes++;
    }
    rk_map_put(&live->layer_by_key, rk_key_of_name(name, namesakes), live->layer_count);
    return rk_key_of_name(name, namesakes);
}

static void add_map(rk_live_maps *live, rk_placed_map placed) {
    const rk_map_model *model = placed.model;
    rk_live_map *map = &live->maps[live->map_count++];
    *map = (rk_live_map){.model = model, .layers = live->layers + live->layer_count};
    for (size_t i = 0; i < model->brushes.count; i++) {
        add_brush(live, map, model->brushes.items[i]);
    }
    const bool has_solid = has_solid_tiles(model);
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        if (!holds_cells(layer)) {
            continue;
        }
        const bool is_all_solid = is_true(rk_layer_find_property(layer, "solid"));
        map->layers[map->layer_count++] =
            (rk_live_layer){.owner = live,
                            .map = map,
                            .layer = layer,
                            .key = take_key(live, layer->name),
                            .key_in_map = rk_layer_key(model, layer),
                            .layout = rk_layer_layout(model, layer),
                            .origin = {placed.origin.x + layer->offset.x, placed.origin.y + layer->offset.y},
                            .extent = rk_cell_range_union(rk_layer_extent(model, layer), layer->used),
                            .is_all_solid = is_all_solid,
                            .can_be_solid = is_all_solid || has_solid};
        live->layer_count++;
    }
}

rk_live_maps *rk_live_maps_create(const rk_placed_map *maps, size_t count) {
    rk_live_maps *live = RK_NEW(rk_live_maps, 1);
    size_t most_layers = 0;
    for (size_t i = 0; i < count; i++) {
        most_layers += maps[i].model->layers.count;
    }
    live->maps = RK_ARENA_NEW(&live->arena, rk_live_map, count);
    live->layers = RK_ARENA_NEW(&live->arena, rk_live_layer, most_layers);
    for (size_t i = 0; i < count; i++) {
        add_map(live, maps[i]);
    }
    live->hash = rk_live_maps_hash(live);
    return live;
}

void rk_live_maps_destroy(rk_live_maps *live) {
    if (live == NULL) {
        return;
    }
    for (size_t i = 0; i < live->map_count; i++) {
        rk_array_free(&live->maps[i].brushes);
        rk_array_free(&live->maps[i].set_tiles);
        rk_map_free(&live->maps[i].brush_by_tile);
    }
    for (size_t i = 0; i < live->layer_count; i++) {
        rk_array_free(&live->layers[i].blocks);
        rk_map_free(&live->layers[i].block_index);
    }
    rk_map_free(&live->layer_by_key);
    rk_array_free(&live->changes);
    rk_array_free(&live->carriers.tables);
    rk_arena_free(&live->arena);
    free(live);
}

rk_live_layer *rk_live_find_layer(const rk_live_maps *live, uint32_t key) {
    uint64_t index = 0;
    return live != NULL && rk_map_get(&live->layer_by_key, key, &index) ? &live->layers[index] : NULL;
}

rk_live_block *rk_live_find_block(const rk_live_layer *layer, int32_t x, int32_t y) {
    uint64_t index = 0;
    return rk_map_get(&layer->block_index, rk_block_key(x, y), &index) ? layer->blocks.items[index] : NULL;
}

static const rk_live_brush *cell_in_file(const rk_live_layer *layer, int32_t x, int32_t y) {
    const rk_map_block *block = rk_layer_find_block(layer->layer, x, y);
    return &layer->map->brushes.items[block != NULL ? block->cells[rk_block_offset(x, y)] : 0];
}

const rk_live_brush *rk_live_cell(const rk_live_layer *layer, int32_t x, int32_t y) {
    const rk_live_block *block = rk_live_find_block(layer, x, y);
    const uint32_t change = block != NULL ? block->changes[rk_block_offset(x, y)] : 0;
    return change != 0 ? &layer->map->brushes.items[layer->owner->changes.items[change - 1].brush]
                       : cell_in_file(layer, x, y);
}

bool rk_live_cell_differs(const rk_live_layer *layer, int32_t x, int32_t y) {
    return !rk_tile_equal(rk_live_cell(layer, x, y)->tile, cell_in_file(layer, x, y)->tile);
}

rk_map_cell rk_live_cell_at(const rk_live_layer *layer, rk_point point) {
    rk_map_cell cell =
        rk_layout_cell_at(&layer->layout, (rk_point){point.x - layer->origin.x, point.y - layer->origin.y});
    cell.layer = layer->key;
    return cell;
}

rk_point rk_live_cell_corner(const rk_live_layer *layer, int32_t x, int32_t y) {
    const rk_point corner = rk_layout_cell_corner(&layer->layout, x, y);
    return (rk_point){layer->origin.x + corner.x, layer->origin.y + corner.y};
}

const rk_property *rk_live_find_property(const rk_live_layer *layer, const rk_live_brush *brush, const char *path) {
    const rk_property *found = brush->data != NULL ? rk_properties_find_path(brush->data->properties, path) : NULL;
    if (found == NULL && brush->brush.tileset != NULL) {
        found = rk_properties_find_path(brush->brush.tileset->properties, path);
    }
    for (const rk_map_layer *owner = layer->layer; found == NULL && owner != NULL; owner = owner->group) {
        found = rk_properties_find_path(owner->properties, path);
    }
    return found != NULL ? found : rk_properties_find_path(layer->map->model->properties, path);
}
