#include "modules/tilemap/model.h"

void rk_map_model_destroy(rk_map_model *model) {
    if (model == NULL) {
        return;
    }
    for (size_t i = 0; i < model->layers.count; i++) {
        rk_array_free(&model->layers.items[i]->blocks);
        rk_map_free(&model->layers.items[i]->block_index);
    }
    rk_array_free(&model->layers);
    rk_array_free(&model->brushes);
    rk_array_free(&model->tilesets);
    rk_arena_free(&model->arena);
    free(model);
}

const rk_map_tile *rk_tileset_find_tile(const rk_map_tileset *tileset, uint32_t id) {
    size_t low = 0;
    size_t high = tileset->tile_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (tileset->tiles[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < tileset->tile_count && tileset->tiles[low].id == id ? &tileset->tiles[low] : NULL;
}

const rk_property *rk_properties_find(rk_properties properties, const char *name) {
    // Backwards, because an object's own properties follow its template's.
    for (size_t i = properties.count; i > 0; i--) {
        if (strcmp(properties.items[i - 1].name, name) == 0) {
            return &properties.items[i - 1];
        }
    }
    return NULL;
}

const rk_property *rk_layer_find_property(const rk_map_layer *layer, const char *name) {
    const rk_property *found = NULL;
    for (; layer != NULL && found == NULL; layer = layer->group) {
        found = rk_properties_find(layer->properties, name);
    }
    return found;
}

static uint64_t block_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)rk_block_start(y) << 32 | (uint32_t)rk_block_start(x);
}

const rk_map_block *rk_layer_find_block(const rk_map_layer *layer, int32_t x, int32_t y) {
    uint64_t index;
    return rk_map_get(&layer->block_index, block_key(x, y), &index) ? layer->blocks.items[index] : NULL;
}

void rk_layer_set_cell(rk_map_model *model, rk_map_layer *layer, int32_t x, int32_t y, uint32_t brush) {
    uint64_t index = layer->blocks.count;
    if (!rk_map_get(&layer->block_index, block_key(x, y), &index)) {
        rk_map_block *block = RK_ARENA_NEW(&model->arena, rk_map_block, 1);
        block->x = rk_block_start(x);
        block->y = rk_block_start(y);
        rk_array_push(&layer->blocks, block);
        rk_map_put(&layer->block_index, block_key(x, y), index);
    }
    layer->blocks.items[index]->cells[rk_block_offset(x, y)] = brush;
    layer->used = rk_cell_range_union(layer->used, (rk_cell_range){x, y, x + 1, y + 1});
}

rk_cell_range rk_cell_range_union(rk_cell_range a, rk_cell_range b) {
    if (rk_cell_range_is_empty(a)) {
        return b;
    }
    if (rk_cell_range_is_empty(b)) {
        return a;
    }
    return (rk_cell_range){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                           a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

rk_cell_range rk_cell_range_in_blocks(rk_cell_range range) {
    return (rk_cell_range){rk_block_start(range.left), rk_block_start(range.top),
                           rk_block_start(range.right + RK_BLOCK_SIDE - 1),
                           rk_block_start(range.bottom + RK_BLOCK_SIDE - 1)};
}

bool rk_map_parse_color(const char *text, rk_color *color) {
    text += text[0] == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 6 && digits != 8)) {
        return false;
    }
    const unsigned long bits = strtoul(text, NULL, 16);
    *color = (rk_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        digits == 8 ? (uint8_t)(bits >> 24) : UINT8_MAX};
    return true;
}
