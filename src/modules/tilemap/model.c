#include "modules/tilemap/model.h"

#include "base/check.h"
#include "base/hash.h"
#include <math.h>

enum { PLACEHOLDER_CELLS = 16, PLACEHOLDER_CELL_SIDE = 16 };

rk_map_model *rk_map_model_create(void) {
    rk_map_model *model = RK_NEW(rk_map_model, 1);
    model->class_name = "";
    rk_array_push(&model->brushes, (rk_map_brush){0});
    return model;
}

rk_map_layer *rk_map_model_add_layer(rk_map_model *model, rk_layer_kind kind, const char *name) {
    rk_map_layer *layer = RK_ARENA_NEW(&model->arena, rk_map_layer, 1);
    *layer = (rk_map_layer){.kind = kind,
                            .name = name,
                            .class_name = "",
                            .place = model->place,
                            .visible = true,
                            .opacity = 1,
                            .tint = {1, 1, 1, 1},
                            .parallax = {1, 1}};
    rk_array_push(&model->layers, layer);
    return layer;
}

rk_map_model *rk_map_model_create_placeholder(void) {
    static const rk_map_tile squares[] = {{.id = 0, .class_name = "", .color = {255, 0, 255, 255}},
                                          {.id = 1, .class_name = "", .color = {0, 0, 0, 255}}};
    static const rk_map_tileset palette = {.name = "",
                                           .tile_width = PLACEHOLDER_CELL_SIDE,
                                           .tile_height = PLACEHOLDER_CELL_SIDE,
                                           .is_palette = true,
                                           .tiles = squares,
                                           .tile_count = RK_COUNT(squares)};
    rk_map_model *model = rk_map_model_create();
    model->width = model->height = PLACEHOLDER_CELLS;
    model->cell_width = model->cell_height = PLACEHOLDER_CELL_SIDE;
    rk_array_push(&model->tilesets, &palette);
    rk_array_push(&model->brushes, (rk_map_brush){&palette, 0});
    rk_array_push(&model->brushes, (rk_map_brush){&palette, 1});
    rk_map_layer *layer = rk_map_model_add_layer(model, RK_LAYER_TILES, "");
    for (int32_t y = 0; y < PLACEHOLDER_CELLS; y++) {
        for (int32_t x = 0; x < PLACEHOLDER_CELLS; x++) {
            rk_layer_set_cell(model, layer, x, y, 1 + (uint32_t)(x + y) % 2);
        }
    }
    return model;
}

void rk_map_model_destroy(rk_map_model *model) {
    if (model == NULL) {
        return;
    }
    for (size_t i = 0; i < model->layers.count; i++) {
        rk_array_free(&model->layers.items[i]->blocks);
        rk_map_free(&model->layers.items[i]->block_index);
    }
    for (size_t i = 0; i < model->other_levels.count; i++) {
        rk_map_model_destroy(model->other_levels.items[i]);
    }
    rk_array_free(&model->other_levels);
    rk_array_free(&model->layers);
    rk_array_free(&model->brushes);
    rk_array_free(&model->tilesets);
    rk_arena_free(&model->arena);
    free(model);
}

uint32_t rk_key_of_name(const char *name, uint32_t namesakes) {
    return (uint32_t)rk_hash_combine(rk_hash_name(name), namesakes) | 1;
}

uint32_t rk_tileset_key(const rk_map_model *model, const rk_map_tileset *tileset) {
    uint32_t namesakes = 0;
    for (size_t i = 0; i < model->tilesets.count && model->tilesets.items[i] != tileset; i++) {
        namesakes += strcmp(model->tilesets.items[i]->name, tileset->name) == 0;
    }
    return rk_key_of_name(tileset->name, namesakes);
}

const rk_map_tileset *rk_map_find_tileset(const rk_map_model *model, uint32_t key) {
    for (size_t i = 0; i < model->tilesets.count; i++) {
        if (rk_tileset_key(model, model->tilesets.items[i]) == key) {
            return model->tilesets.items[i];
        }
    }
    return NULL;
}

rk_point rk_tileset_tile_size(const rk_map_tileset *tileset, const rk_map_tile *tile) {
    rk_point size = {tileset->tile_width, tileset->tile_height};
    if (tile != NULL && tile->image != NULL) {
        size = (rk_point){tile->width != 0 ? tile->width : tile->image->width,
                          tile->height != 0 ? tile->height : tile->image->height};
    }
    return (rk_point){fmax(size.x, 1), fmax(size.y, 1)};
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

static const rk_property *find_inside(const rk_property *owner, const char *path) {
    if (owner->kind == RK_PROPERTY_LIST && path[0] >= '0' && path[0] <= '9') {
        char *end = NULL;
        const unsigned long index = strtoul(path, &end, 10);
        const rk_property *item = index < owner->members.count ? &owner->members.items[index] : NULL;
        if (item != NULL && *end == '.') {
            return find_inside(item, end + 1);
        }
        return *end == '\0' ? item : NULL;
    }
    const bool has_members = owner->kind == RK_PROPERTY_CLASS || owner->kind == RK_PROPERTY_LIST;
    return has_members ? rk_properties_find_path(owner->members, path) : NULL;
}

const rk_property *rk_properties_find_path(rk_properties properties, const char *path) {
    const rk_property *found = rk_properties_find(properties, path);
    for (size_t i = properties.count; found == NULL && i > 0; i--) {
        const rk_property *owner = &properties.items[i - 1];
        const size_t length = strlen(owner->name);
        if (strncmp(path, owner->name, length) == 0 && path[length] == '.') {
            found = find_inside(owner, path + length + 1);
        }
    }
    return found;
}

rk_map_value rk_property_value(const rk_property *property) {
    rk_map_value value = {.exists = property != NULL, .text = ""};
    switch (property != NULL ? property->kind : RK_PROPERTY_CLASS) {
    case RK_PROPERTY_STRING:
        value.text = property->text;
        break;
    case RK_PROPERTY_FILE:
        value.text = property->written;
        break;
    case RK_PROPERTY_INT:
    case RK_PROPERTY_OBJECT:
        value.integer = property->integer;
        value.number = (float)property->integer;
        break;
    case RK_PROPERTY_FLOAT:
        value.number = (float)property->number;
        break;
    case RK_PROPERTY_BOOL:
        value.flag = property->flag;
        break;
    case RK_PROPERTY_COLOR:
        value.color = property->color;
        break;
    case RK_PROPERTY_LIST:
        value.integer = (int64_t)property->members.count;
        break;
    case RK_PROPERTY_CLASS:
        break;
    }
    return value;
}

const rk_property *rk_layer_find_property(const rk_map_layer *layer, const char *name) {
    const rk_property *found = NULL;
    for (; layer != NULL && found == NULL; layer = layer->group) {
        found = rk_properties_find(layer->properties, name);
    }
    return found;
}

const rk_map_block *rk_layer_find_block(const rk_map_layer *layer, int32_t x, int32_t y) {
    uint64_t index;
    return rk_map_get(&layer->block_index, rk_block_key(x, y), &index) ? layer->blocks.items[index] : NULL;
}

rk_map_block *rk_layer_make_block(rk_map_model *model, rk_map_layer *layer, int32_t x, int32_t y) {
    uint64_t index = layer->blocks.count;
    if (!rk_map_get(&layer->block_index, rk_block_key(x, y), &index)) {
        rk_map_block *block = RK_ARENA_NEW(&model->arena, rk_map_block, 1);
        block->x = rk_block_start(x);
        block->y = rk_block_start(y);
        rk_array_push(&layer->blocks, block);
        rk_map_put(&layer->block_index, rk_block_key(x, y), index);
    }
    RK_ASSERT(layer->blocks.items != NULL);
    return layer->blocks.items[index];
}

void rk_layer_set_cell(rk_map_model *model, rk_map_layer *layer, int32_t x, int32_t y, uint32_t brush) {
    rk_layer_make_block(model, layer, x, y)->cells[rk_block_offset(x, y)] = brush;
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
