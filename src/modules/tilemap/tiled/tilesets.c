#include "modules/tilemap/tiled/reader.h"

#include "assets/image.h"
#include "modules/tilemap/tiled/packing.h"
#include "modules/tilemap/tree/tree.h"

static uint32_t read_length(rk_tiled_node node, const char *key, int64_t min) {
    return (uint32_t)rk_tiled_int(node, key, min, RK_MAX_IMAGE_SIDE, 0);
}

static void read_embedded_image(rk_map_image *image, rk_tiled_status *status, const char *text, rk_place place) {
    rk_text bytes = {0};
    if (rk_base64_decode(text, &bytes) != NULL) {
        rk_tiled_fail(status, RK_CODE_MAP_BAD_DATA, place,
                      "the embedded image is not base64; restore the file, or name an image with \"source\"");
    }
    image->embedded = memcpy(RK_ARENA_NEW(status->arena, uint8_t, bytes.count + 1), bytes.items, bytes.count);
    image->embedded_size = bytes.count;
    rk_array_free(&bytes);
}

const rk_map_image *rk_tiled_read_image(rk_tiled_node owner) {
    const bool is_xml = owner.element != NULL;
    const rk_tiled_node node = is_xml ? rk_tiled_child(owner, "image") : owner;
    const char *source_key = is_xml ? "source" : "image";
    const char *file = rk_tiled_path(node, source_key);
    const rk_tiled_node data = is_xml ? rk_tiled_child(node, "data") : node;
    const char *embedded = data.element != NULL ? data.element->text
                                                : json_string_value(json_object_get(data.object, RK_TILED_IMAGE_DATA));
    const bool is_embedded = file == NULL && embedded != NULL;
    if (file == NULL && !is_embedded) {
        return NULL;
    }
    rk_map_image *image = RK_ARENA_NEW(owner.file->status->arena, rk_map_image, 1);
    image->file = file;
    image->place = rk_tiled_place(node, source_key);
    image->width = read_length(node, is_xml ? "width" : "imagewidth", 0);
    image->height = read_length(node, is_xml ? "height" : "imageheight", 0);
    image->key = rk_tiled_color(node, is_xml ? "trans" : "transparentcolor", (rk_color){0});
    image->has_key = image->key.a != 0;
    if (is_embedded) {
        read_embedded_image(image, owner.file->status, embedded, rk_tiled_place(data, NULL));
    }
    return image;
}

static void read_animation(rk_map_tile *tile, rk_tiled_node node) {
    const rk_tiled_node list = node.element != NULL ? rk_tiled_child(node, "animation") : node;
    rk_tiled_nodes nodes = rk_tiled_children(list, "frame", "animation");
    rk_tile_frame *frames = RK_ARENA_NEW(node.file->status->arena, rk_tile_frame, nodes.count);
    while (rk_tiled_next(&nodes) && rk_tiled_require(nodes.node, "tileid", "the animation frame")) {
        rk_tile_frame *frame = &frames[tile->frame_count++];
        frame->tile_id = (uint32_t)rk_tiled_int(nodes.node, "tileid", 0, RK_TILED_MAX_ID, 0);
        frame->milliseconds = (uint32_t)rk_tiled_int(nodes.node, "duration", 0, INT32_MAX, 0);
    }
    tile->frames = frames;
}

/// Before Tiled 1.2, JSON kept tiles in objects, under their ids.
static uint32_t read_tile_id(const rk_tiled_nodes *at) {
    if (at->key == NULL) {
        rk_tiled_require(at->node, "id", "the tile");
        return (uint32_t)rk_tiled_int(at->node, "id", 0, RK_TILED_MAX_ID, 0);
    }
    uint64_t id = 0;
    if (!rk_parse_uint(at->key, &id) || id > RK_TILED_MAX_ID) {
        rk_tiled_fail(at->node.file->status, RK_CODE_MAP_WRONG_VALUE, rk_tiled_place(at->node, NULL),
                      "\"%.80s\" is not a tile's id; make it a whole number from 0 to %d", at->key, RK_TILED_MAX_ID);
    }
    return (uint32_t)id;
}

static void read_tile(rk_tiled_reader *reader, rk_map_tile *tile, const rk_tiled_nodes *at) {
    const rk_tiled_node node = at->node;
    tile->id = read_tile_id(at);
    tile->place = rk_tiled_place(node, NULL);
    tile->class_name = rk_tiled_read_class(node, "");
    tile->image = rk_tiled_read_image(node);
    tile->x = read_length(node, "x", 0);
    tile->y = read_length(node, "y", 0);
    tile->width = read_length(node, "width", 0);
    tile->height = read_length(node, "height", 0);
    tile->shapes = rk_tiled_read_objects(reader, rk_tiled_child(node, "objectgroup"));
    tile->properties = rk_tiled_read_properties(node);
    read_animation(tile, node);
}

static int compare_tiles(const void *left, const void *right) {
    const rk_map_tile *a = left;
    const rk_map_tile *b = right;
    if (a->id != b->id) {
        return a->id < b->id ? -1 : 1;
    }
    return (a->place.line > b->place.line) - (a->place.line < b->place.line);
}

static void sort_tiles(rk_tiled_reader *reader, rk_map_tile *tiles, size_t count) {
    qsort(tiles, count, sizeof *tiles, compare_tiles);
    for (size_t i = 1; i < count; i++) {
        if (tiles[i].id == tiles[i - 1].id) {
            rk_tiled_fail(&reader->status, RK_CODE_MAP_REPEATED_ID, tiles[i].place,
                          "tile %u is also described on line %u; merge the two", tiles[i].id, tiles[i - 1].place.line);
        }
    }
}

static void read_tiles(rk_tiled_reader *reader, rk_map_tileset *tileset, rk_tiled_node node) {
    rk_tiled_nodes nodes = rk_tiled_children(node, "tile", "tiles");
    // Before Tiled 1.2, JSON kept the tiles' properties apart.
    rk_tiled_nodes old_properties = rk_tiled_children(node, "tileproperties", "tileproperties");
    rk_map_tile *tiles = RK_ARENA_NEW(reader->status.arena, rk_map_tile, nodes.count + old_properties.count);
    size_t count = 0;
    while (rk_tiled_next(&nodes)) {
        read_tile(reader, &tiles[count++], &nodes);
    }
    sort_tiles(reader, tiles, count);
    tileset->tiles = tiles;
    tileset->tile_count = count;
    while (rk_tiled_next(&old_properties)) {
        const uint32_t id = read_tile_id(&old_properties);
        const rk_map_tile *known = rk_tileset_find_tile(tileset, id);
        if (known == NULL) {
            tiles[count++] =
                (rk_map_tile){.id = id, .place = rk_tiled_place(old_properties.node, NULL), .class_name = ""};
        }
        tiles[known != NULL ? (size_t)(known - tiles) : count - 1].properties =
            rk_tiled_read_members(old_properties.node);
    }
    sort_tiles(reader, tiles, count);
    tileset->tile_count = count;
}

static void read_drawing_options(rk_map_tileset *tileset, rk_tiled_node node) {
    const rk_tiled_node offset = rk_tiled_child(node, "tileoffset");
    tileset->offset.x = rk_tiled_number(offset, "x", RK_MAX_IMAGE_SIDE, 0);
    tileset->offset.y = rk_tiled_number(offset, "y", RK_MAX_IMAGE_SIDE, 0);
    const uint32_t alignment = rk_tiled_choice(node, "objectalignment",
                                               RK_STRINGS("unspecified", "topleft", "top", "topright", "left", "center",
                                                          "right", "bottomleft", "bottom", "bottomright"));
    tileset->has_alignment = alignment > 0;
    if (tileset->has_alignment) {
        const uint32_t row = (alignment - 1) / 3;
        tileset->alignment = (rk_point){((alignment - 1) % 3) / 2.0, row / 2.0};
    }
    tileset->fills_cell = rk_tiled_choice(node, "tilerendersize", RK_STRINGS("tile", "grid")) == 1;
    tileset->keeps_aspect = rk_tiled_choice(node, "fillmode", RK_STRINGS("stretch", "preserve-aspect-fit")) == 1;
}

static const void *read_tileset(rk_tiled_reader *reader, rk_tiled_node node) {
    if (rk_tiled_has(node, "source")) {
        return rk_tiled_read_source(reader, node, "source", "tileset", read_tileset);
    }
    rk_map_tileset *tileset = RK_ARENA_NEW(reader->status.arena, rk_map_tileset, 1);
    tileset->index = (uint32_t)reader->model->tilesets.count;
    rk_array_push(&reader->model->tilesets, tileset);
    tileset->name = rk_tiled_string(node, "name", "");
    tileset->image = rk_tiled_read_image(node);
    if (tileset->image != NULL && rk_tiled_require(node, "tilewidth", "the tileset") &&
        rk_tiled_require(node, "tileheight", "the tileset")) {
        tileset->tile_width = read_length(node, "tilewidth", 1);
        tileset->tile_height = read_length(node, "tileheight", 1);
        tileset->margin = read_length(node, "margin", 0);
        tileset->spacing = read_length(node, "spacing", 0);
    }
    tileset->properties = rk_tiled_read_properties(node);
    read_drawing_options(tileset, node);
    read_tiles(reader, tileset, node);
    return tileset;
}

void rk_tiled_read_tileset(rk_tiled_reader *reader, rk_tiled_node node, rk_gid_table *table) {
    rk_tiled_require(node, "firstgid", "the tileset");
    const rk_gid_range range = {(uint32_t)rk_tiled_int(node, "firstgid", 1, RK_TILED_MAX_ID, 1),
                                read_tileset(reader, node)};
    // Tiled gives an empty tileset the same firstgid as the next one, so among equals the last counts.
    size_t at = table->count;
    while (at > 0 && table->items[at - 1].first_gid > range.first_gid) {
        at--;
    }
    if (!reader->status.failed) {
        rk_array_insert(table, at, range);
    }
}

const rk_gid_range *rk_tiled_find_range(const rk_gid_table *table, uint32_t id) {
    size_t after = table->count;
    while (after > 0 && table->items[after - 1].first_gid > id) {
        after--;
    }
    return after > 0 ? &table->items[after - 1] : NULL;
}

bool rk_tiled_find_brush(rk_tiled_reader *reader, const rk_gid_table *table, uint32_t gid, uint32_t *brush) {
    const uint32_t id = gid & RK_TILED_MAX_ID;
    *brush = 0;
    if (id == 0) {
        return true;
    }
    const rk_gid_range *range = rk_tiled_find_range(table, id);
    if (range == NULL) {
        return false;
    }
    const uint64_t key = (uint64_t)range->tileset->index << 32 | (gid - range->first_gid);
    uint64_t index = reader->model->brushes.count;
    if (!rk_map_get(&reader->brush_index, key, &index)) {
        rk_map_put(&reader->brush_index, key, index);
        rk_array_push(&reader->model->brushes,
                      (rk_map_brush){range->tileset, id - range->first_gid, gid >> RK_TILED_FLIP_SHIFT});
    }
    *brush = (uint32_t)index;
    return true;
}

bool rk_tiled_refuse_gid(rk_tiled_reader *reader, uint32_t gid, rk_place place) {
    return rk_tiled_fail(&reader->status, RK_CODE_MAP_BAD_GID, place,
                         "tile id %u belongs to no tileset; add its tileset, or correct the id", gid & RK_TILED_MAX_ID);
}
