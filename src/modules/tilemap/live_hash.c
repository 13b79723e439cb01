#include "modules/tilemap/live.h"

#include "base/hash.h"

static uint64_t with_text(uint64_t hash, const char *text) {
    return rk_hash_combine(hash, rk_hash_name(text));
}

static uint64_t with_numbers(uint64_t hash, const double *numbers, size_t count) {
    return rk_hash_combine(hash, rk_hash_bytes(numbers, count * sizeof *numbers));
}

#define WITH_NUMBERS(hash, ...)                                                                                        \
    with_numbers((hash), (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static uint64_t with_properties(uint64_t hash, rk_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const rk_property *property = &properties.items[i];
        const rk_map_value value = rk_property_value(property);
        const rk_color color = value.color;
        hash = with_text(with_text(rk_hash_combine(hash, (uint64_t)value.integer), property->name), value.text);
        hash = WITH_NUMBERS(hash, value.flag, value.number, color.r, color.g, color.b, color.a);
        if (property->kind == RK_PROPERTY_CLASS || property->kind == RK_PROPERTY_LIST) {
            hash = with_properties(hash, property->members);
        }
    }
    return rk_hash_combine(hash, properties.count);
}

static uint64_t with_shape(uint64_t hash, const rk_map_object *shape) {
    hash = WITH_NUMBERS(with_text(hash, shape->class_name), shape->shape, shape->position.x, shape->position.y,
                        shape->size.x, shape->size.y, shape->degrees);
    for (size_t i = 0; i < shape->point_count; i++) {
        hash = WITH_NUMBERS(hash, shape->points[i].x, shape->points[i].y);
    }
    return shape->properties.count > 0 ? with_properties(hash, shape->properties) : hash;
}

static uint64_t with_tileset(uint64_t hash, const rk_map_tileset *tileset) {
    hash = WITH_NUMBERS(with_properties(with_text(hash, tileset->name), tileset->properties), tileset->offset.x,
                        tileset->offset.y, tileset->fills_cell, tileset->keeps_aspect);
    for (size_t i = 0; i < tileset->tile_count; i++) {
        const rk_map_tile *tile = &tileset->tiles[i];
        const rk_point size = rk_tileset_tile_size(tileset, tile);
        hash = WITH_NUMBERS(with_properties(with_text(hash, tile->class_name), tile->properties), tile->id, size.x,
                            size.y);
        for (size_t shape = 0; shape < tile->shapes.count; shape++) {
            hash = with_shape(hash, &tile->shapes.items[shape]);
        }
    }
    return hash;
}

static uint64_t with_layer(uint64_t hash, const rk_live_layer *live) {
    const rk_map_layout *layout = &live->layout;
    const rk_cell_range extent = live->extent;
    hash = WITH_NUMBERS(hash, live->key, live->origin.x, live->origin.y, extent.left, extent.top, extent.right,
                        extent.bottom, layout->orientation, layout->stagger_x, layout->stagger_even,
                        layout->cell_size.x, layout->cell_size.y, layout->pitch.x, layout->pitch.y, layout->left);
    for (size_t i = 0; i < live->layer->blocks.count; i++) {
        hash = rk_hash_combine(hash, rk_hash_bytes(live->layer->blocks.items[i], sizeof(rk_map_block)));
    }
    for (const rk_map_layer *layer = live->layer; layer != NULL; layer = layer->group) {
        hash = with_properties(hash, layer->properties);
    }
    return hash;
}

uint64_t rk_live_maps_hash(const rk_live_maps *live) {
    uint64_t hash = 0;
    for (const rk_live_map *map = live->maps; map < live->maps + live->map_count; map++) {
        hash = with_properties(hash, map->model->properties);
        for (size_t i = 0; i < map->model->tilesets.count; i++) {
            hash = with_tileset(hash, map->model->tilesets.items[i]);
        }
        for (size_t i = 0; i < map->model->brushes.count; i++) {
            hash = rk_hash_combine(hash, rk_hash_bytes(&map->brushes.items[i].tile, sizeof(rk_tile)));
        }
        for (size_t i = 0; i < map->layer_count; i++) {
            hash = with_layer(hash, &map->layers[i]);
        }
    }
    return hash;
}
