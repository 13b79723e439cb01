#include "modules/tilemap/ldtk/reader.h"

#include "assets/image.h"
#include <math.h>

enum { INT_GRID, ENTITIES, TILES, AUTO_LAYER };

bool rk_ldtk_take_cells(rk_ldtk_reader *reader, const rk_map_layer *layer) {
    const rk_cell_range blocks = rk_cell_range_in_blocks(layer->cells);
    reader->cell_count += (int64_t)blocks.right * blocks.bottom;
    if (reader->cell_count > RK_MAP_MAX_CELLS) {
        rk_tiled_fail(reader->status, RK_CODE_MAP_LIMIT, layer->place,
                      "with layer \"%s\" the project has more than %d cells; split it into several projects",
                      layer->name, RK_MAP_MAX_CELLS);
    }
    return !reader->status->failed;
}

static void read_int_grid(rk_ldtk_reader *reader, rk_tiled_node node, const rk_map_tileset *values,
                          rk_map_layer *layer) {
    const json_t *list = json_object_get(node.object, "intGridCsv");
    const size_t width = (size_t)layer->cells.right;
    if (list == NULL) {
        rk_tiled_fail(reader->status, RK_CODE_MAP_MISSING_VALUE, layer->place,
                      "layer \"%s\" has no \"intGridCsv\"; save the project with LDtk 0.8 or later", layer->name);
    } else if (json_array_size(list) != width * (size_t)layer->cells.bottom) {
        rk_tiled_fail(
            reader->status, RK_CODE_MAP_DATA_LENGTH, rk_tiled_place(node, "intGridCsv"),
            "layer \"%s\" holds %zu values, which is not one for each of %d by %d cells; correct the data or the size",
            layer->name, json_array_size(list), layer->cells.right, layer->cells.bottom);
    }
    for (size_t i = 0; i < json_array_size(list) && !reader->status->failed; i++) {
        int64_t value = 0;
        const bool is_whole = rk_json_whole_number(json_array_get(list, i), &value) && value >= 0 && value <= INT32_MAX;
        if (!is_whole || (value != 0 && rk_tileset_find_tile(values, (uint32_t)value) == NULL)) {
            rk_tiled_fail(reader->status, RK_CODE_MAP_BAD_DATA, rk_json_item_place(&node.file->json, list, i),
                          "this is none of the values of layer \"%s\"; make it 0, or one that the layer defines",
                          layer->name);
        } else if (value != 0) {
            const uint32_t brush = rk_ldtk_brush(reader, (rk_map_brush){values, (uint32_t)value, 0, layer->place});
            rk_layer_set_cell(reader->level, layer, (int32_t)(i % width), (int32_t)(i / width), brush);
        }
    }
}

static void read_entities(rk_ldtk_reader *reader, rk_tiled_node node, rk_map_layer *layer) {
    rk_tiled_nodes entities = rk_tiled_children(node, NULL, "entityInstances");
    rk_map_object *objects = RK_ARENA_NEW(&reader->level->arena, rk_map_object, entities.count);
    layer->objects.items = objects;
    while (rk_tiled_next(&entities)) {
        const rk_tiled_node entity = entities.node;
        rk_map_object *object = &objects[layer->objects.count++];
        *object = (rk_map_object){.name = "", .place = rk_tiled_place(entity, NULL), .opacity = 1, .visible = true};
        object->id = rk_ldtk_object_id(reader, entity, "iid");
        rk_tiled_require(entity, "__identifier", "the entity");
        object->class_name = rk_tiled_string(entity, "__identifier", "");
        object->size.x = rk_tiled_number(entity, "width", RK_MAP_MAX_PIXELS, 0);
        object->size.y = rk_tiled_number(entity, "height", RK_MAP_MAX_PIXELS, 0);
        const rk_point point = rk_ldtk_read_pair(entity, "px");
        const rk_point pivot = rk_tiled_has(entity, "__pivot") ? rk_ldtk_read_pair(entity, "__pivot") : (rk_point){0};
        object->position = (rk_point){point.x - pivot.x * object->size.x, point.y - pivot.y * object->size.y};
        object->properties = rk_ldtk_read_fields(reader, entity, layer->cell_side);
        const rk_property *name = rk_properties_find(object->properties, "name");
        if (name != NULL && name->kind == RK_PROPERTY_STRING) {
            object->name = name->text;
        }
    }
}

static const rk_ldtk_layer_kind *find_kind(const rk_ldtk_reader *reader, rk_tiled_node node, uint32_t type) {
    const int32_t uid = rk_ldtk_read_int(node, "layerDefUid", 0, RK_LDTK_MAX_UID);
    for (size_t i = 0; i < reader->layer_kinds.count; i++) {
        const rk_ldtk_layer_kind *kind = &reader->layer_kinds.items[i];
        if (kind->uid == uid && (kind->values != NULL) == (type == INT_GRID)) {
            return kind;
        }
    }
    rk_tiled_refuse(node, "layerDefUid", "the uid of one of the project's layers of this type");
    return NULL;
}

static void read_layer(rk_ldtk_reader *reader, rk_tiled_node node) {
    rk_tiled_require(node, "__type", "the layer");
    const uint32_t type = rk_tiled_choice(node, "__type", RK_STRINGS("IntGrid", "Entities", "Tiles", "AutoLayer"));
    const rk_ldtk_layer_kind *kind = find_kind(reader, node, type);
    if (kind == NULL) {
        return;
    }
    rk_map_layer *layer = rk_map_model_add_layer(reader->level, type == ENTITIES ? RK_LAYER_OBJECTS : RK_LAYER_TILES,
                                                 rk_tiled_string(node, "__identifier", ""));
    layer->place = rk_tiled_place(node, NULL);
    layer->properties = kind->properties;
    layer->parallax = kind->parallax;
    layer->visible = rk_tiled_bool(node, "visible", true);
    layer->opacity = fmax(rk_tiled_number(node, "__opacity", 1, 1), 0);
    layer->offset.x = rk_tiled_number(node, "__pxTotalOffsetX", RK_MAP_MAX_PIXELS, 0);
    layer->offset.y = rk_tiled_number(node, "__pxTotalOffsetY", RK_MAP_MAX_PIXELS, 0);
    layer->cell_side = rk_ldtk_read_int(node, "__gridSize", 1, RK_MAX_IMAGE_SIDE);
    layer->cells.right = rk_ldtk_read_int(node, "__cWid", 1, RK_MAP_MAX_COORDINATE);
    layer->cells.bottom = rk_ldtk_read_int(node, "__cHei", 1, RK_MAP_MAX_COORDINATE);
    if (type == ENTITIES) {
        read_entities(reader, node, layer);
        return;
    }
    if (!rk_ldtk_take_cells(reader, layer)) {
        return;
    }
    if (type == INT_GRID) {
        layer->shows_only_changes = kind->has_rules;
        read_int_grid(reader, node, kind->values, layer);
    }
    rk_ldtk_read_tiles(reader, node, type == TILES ? "gridTiles" : "autoLayerTiles", kind, layer);
}

void rk_ldtk_read_layers(rk_ldtk_reader *reader, rk_tiled_node level) {
    RK_ARRAY(rk_tiled_node) front_to_back = {0};
    rk_tiled_require(level, "layerInstances", "the level");
    for (rk_tiled_nodes at = rk_tiled_children(level, NULL, "layerInstances"); rk_tiled_next(&at);) {
        rk_array_push(&front_to_back, at.node);
    }
    while (front_to_back.count > 0 && !reader->status->failed) {
        read_layer(reader, front_to_back.items[--front_to_back.count]);
    }
    rk_array_free(&front_to_back);
}
