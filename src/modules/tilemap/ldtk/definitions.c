#include "modules/tilemap/ldtk/reader.h"

#include "assets/image.h"

#define MAX_TILE_ID (1 << 28)
#define MAX_TILE_PROPERTIES 256

typedef RK_ARRAY(rk_map_tile) tile_list;

static rk_property flag_property(const char *name, rk_place place) {
    return (rk_property){name, "", .place = place, .kind = RK_PROPERTY_BOOL, .flag = true};
}

static rk_map_tileset *add_tileset(rk_ldtk_reader *reader, rk_tiled_node node, const char *size_key) {
    rk_map_tileset *tileset = RK_ARENA_NEW(reader->status->arena, rk_map_tileset, 1);
    const uint32_t side = (uint32_t)rk_ldtk_read_int(node, size_key, 1, RK_MAX_IMAGE_SIDE);
    *tileset = (rk_map_tileset){.name = rk_tiled_string(node, "identifier", ""),
                                .index = (uint32_t)reader->tilesets.count,
                                .tile_width = side,
                                .tile_height = side,
                                .has_alignment = true,
                                .hangs_from_top = true};
    rk_array_push(&reader->tilesets, tileset);
    return tileset;
}

static int compare_tiles(const void *left, const void *right) {
    const rk_map_tile *a = left;
    const rk_map_tile *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void keep_tiles(rk_ldtk_reader *reader, rk_map_tileset *tileset, tile_list *tiles) {
    rk_map_tile *kept = RK_ARENA_NEW(reader->status->arena, rk_map_tile, tiles->count);
    for (size_t i = 0; i < tiles->count; i++) {
        kept[i] = tiles->items[i];
    }
    qsort(kept, tiles->count, sizeof *kept, compare_tiles);
    tileset->tiles = kept;
    tileset->tile_count = tiles->count;
    rk_array_free(tiles);
}

static rk_map_tile *tile_with_id(tile_list *tiles, rk_map *index_by_id, uint32_t id, rk_place place) {
    uint64_t index = tiles->count;
    if (!rk_map_get(index_by_id, id, &index)) {
        rk_map_put(index_by_id, id, index);
        rk_array_push(tiles, (rk_map_tile){.id = id, .place = place, .class_name = ""});
    }
    return &tiles->items[index];
}

/// The first tag is the tile's class, and each is a property that is true.
static void add_tag(rk_tiled_status *status, rk_map_tile *tile, const char *tag) {
    if (tile->properties.count >= MAX_TILE_PROPERTIES) {
        rk_tiled_fail(status, RK_CODE_MAP_LIMIT, tile->place,
                      "tile %u has more than %d tags and properties; remove some", tile->id, MAX_TILE_PROPERTIES);
        return;
    }
    rk_property *items = RK_ARENA_NEW(status->arena, rk_property, tile->properties.count + 1);
    for (size_t i = 0; i < tile->properties.count; i++) {
        items[i] = tile->properties.items[i];
    }
    items[tile->properties.count] = flag_property(rk_equal_ignoring_case(tag, "solid") ? "solid" : tag, tile->place);
    tile->properties = (rk_properties){items, tile->properties.count + 1};
    tile->class_name = tile->class_name[0] == '\0' ? tag : tile->class_name;
}

static void read_tile_data(rk_ldtk_reader *reader, rk_map_tileset *tileset, rk_tiled_node node) {
    tile_list tiles = {0};
    rk_map index_by_id = {0};
    for (rk_tiled_nodes at = rk_tiled_children(node, NULL, "customData"); rk_tiled_next(&at);) {
        const uint32_t id = (uint32_t)rk_ldtk_read_int(at.node, "tileId", 0, MAX_TILE_ID);
        rk_map_tile *tile = tile_with_id(&tiles, &index_by_id, id, rk_tiled_place(at.node, NULL));
        size_t count = 0;
        rk_property *notes = rk_ldtk_read_notes(at.node, "data", 1, &count);
        notes[count] = (rk_property){"data", "", .place = tile->place, .text = rk_tiled_string(at.node, "data", "")};
        tile->properties = (rk_properties){notes, count + 1};
    }
    for (rk_tiled_nodes at = rk_tiled_children(node, NULL, "enumTags"); rk_tiled_next(&at);) {
        const char *tag = rk_tiled_string(at.node, "enumValueId", "");
        const rk_place place = rk_tiled_place(at.node, NULL);
        const json_t *ids = json_object_get(at.node.object, "tileIds");
        for (size_t i = 0; i < json_array_size(ids) && !reader->status->failed; i++) {
            int64_t id = 0;
            if (!rk_json_whole_number(json_array_get(ids, i), &id) || id < 0 || id > MAX_TILE_ID) {
                rk_tiled_refuse(at.node, "tileIds", "a list of tile ids");
            }
            add_tag(reader->status, tile_with_id(&tiles, &index_by_id, (uint32_t)id, place), tag);
        }
    }
    rk_map_free(&index_by_id);
    keep_tiles(reader, tileset, &tiles);
}

static void read_tileset(rk_ldtk_reader *reader, rk_tiled_node node) {
    rk_map_tileset *tileset = add_tileset(reader, node, "tileGridSize");
    rk_map_put(&reader->tileset_by_uid, (uint64_t)rk_ldtk_read_int(node, "uid", 0, RK_LDTK_MAX_UID), tileset->index);
    tileset->margin = (uint32_t)rk_tiled_int(node, "padding", 0, RK_MAX_IMAGE_SIDE, 0);
    tileset->spacing = (uint32_t)rk_tiled_int(node, "spacing", 0, RK_MAX_IMAGE_SIDE, 0);
    // LDtk counts a column that the image's edge cuts short.
    const int32_t pitch = (int32_t)(tileset->tile_width + tileset->spacing);
    const int32_t width = rk_ldtk_read_int(node, "pxWid", 0, RK_MAX_IMAGE_SIDE) - 2 * (int32_t)tileset->margin;
    tileset->columns = (uint32_t)rk_max_int((width + pitch - 1) / pitch, 1);
    const char *file = rk_ldtk_path(reader, node, "relPath");
    if (file != NULL) {
        rk_map_image *image = RK_ARENA_NEW(reader->status->arena, rk_map_image, 1);
        *image = (rk_map_image){.file = file, .place = rk_tiled_place(node, "relPath")};
        tileset->image = image;
    }
    read_tile_data(reader, tileset, node);
}

static int64_t find_solid_group(rk_tiled_node layer) {
    for (rk_tiled_nodes at = rk_tiled_children(layer, NULL, "intGridValuesGroups"); rk_tiled_next(&at);) {
        if (rk_equal_ignoring_case(rk_tiled_string(at.node, "identifier", ""), "solid")) {
            return rk_ldtk_read_int(at.node, "uid", 0, RK_LDTK_MAX_UID);
        }
    }
    return -1;
}

/// Returns whether any value is singled out as solid.
static bool read_values(rk_ldtk_reader *reader, rk_ldtk_layer_kind *kind, rk_tiled_node node) {
    static const rk_property solid = {"solid", "", .kind = RK_PROPERTY_BOOL, .flag = true};
    rk_map_tileset *palette = add_tileset(reader, node, "gridSize");
    palette->is_palette = true;
    kind->values = palette;
    const int64_t solid_group = find_solid_group(node);
    bool has_solid = solid_group >= 0;
    tile_list tiles = {0};
    for (rk_tiled_nodes at = rk_tiled_children(node, NULL, "intGridValues"); rk_tiled_next(&at);) {
        rk_map_tile tile = {.id = (uint32_t)rk_tiled_int(at.node, "value", 0, MAX_TILE_ID, (int64_t)tiles.count + 1),
                            .place = rk_tiled_place(at.node, NULL),
                            .class_name = rk_tiled_string(at.node, "identifier", ""),
                            .color = rk_tiled_color(at.node, "color", (rk_color){255, 255, 255, 255})};
        if (rk_equal_ignoring_case(tile.class_name, "solid") ||
            rk_tiled_int(at.node, "groupUid", 0, RK_LDTK_MAX_UID, 0) == solid_group) {
            tile.properties = (rk_properties){&solid, 1};
            has_solid = true;
        }
        rk_array_push(&tiles, tile);
    }
    keep_tiles(reader, palette, &tiles);
    return has_solid;
}

static void read_layer_kind(rk_ldtk_reader *reader, rk_tiled_node node) {
    rk_ldtk_layer_kind kind = {.uid = rk_ldtk_read_int(node, "uid", 0, RK_LDTK_MAX_UID)};
    kind.parallax.x = 1 - rk_tiled_number(node, "parallaxFactorX", 1, 0);
    kind.parallax.y = 1 - rk_tiled_number(node, "parallaxFactorY", 1, 0);
    kind.tile_pivot.x = rk_tiled_number(node, "tilePivotX", 1, 0);
    kind.tile_pivot.y = rk_tiled_number(node, "tilePivotY", 1, 0);
    kind.has_rules = rk_tiled_has(node, "tilesetDefUid") || rk_tiled_has(node, "autoTilesetDefUid");
    if (kind.parallax.x != 1 && rk_tiled_bool(node, "parallaxScaling", true)) {
        rk_report_warning(
            reader->status->report, RK_CODE_MAP_UNSUPPORTED, rk_tiled_place(node, "parallaxScaling"),
            "this layer scrolls with parallax but keeps its size; turn off its scaling in LDtk to see it so");
    }
    size_t count = 0;
    rk_property *notes = rk_ldtk_read_notes(node, "doc", 1, &count);
    const bool is_int_grid = strcmp(rk_tiled_string(node, "__type", ""), "IntGrid") == 0;
    if (is_int_grid && !read_values(reader, &kind, node) &&
        rk_properties_find((rk_properties){notes, count}, "solid") == NULL) {
        notes[count++] = flag_property("solid", rk_tiled_place(node, NULL));
    }
    kind.properties = (rk_properties){notes, count};
    rk_array_push(&reader->layer_kinds, kind);
}

void rk_ldtk_read_definitions(rk_ldtk_reader *reader, rk_tiled_node definitions) {
    for (rk_tiled_nodes at = rk_tiled_children(definitions, NULL, "tilesets"); rk_tiled_next(&at);) {
        read_tileset(reader, at.node);
    }
    for (rk_tiled_nodes at = rk_tiled_children(definitions, NULL, "layers"); rk_tiled_next(&at);) {
        read_layer_kind(reader, at.node);
    }
}
