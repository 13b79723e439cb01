#include "modules/tilemap/ldtk/reader.h"

#include "assets/image.h"
#include "assets/manager.h"
#include "base/os/path.h"
#include <math.h>

enum { FREE, GRID_VANIA, LINEAR_HORIZONTAL, LINEAR_VERTICAL };
enum { DEFAULT_GRID = 16, MOST_BACKGROUND_COPIES = 1 << 16 };

/// A background is tile objects. Its tiles are the image, and for one that repeats the image cut short at the right, at
/// the bottom, and at both.
static const rk_map_tileset *add_background_tiles(rk_ldtk_reader *reader, rk_tiled_node node, const double crop[4]) {
    rk_map_model *level = reader->level;
    rk_map_image *image = RK_ARENA_NEW(&level->arena, rk_map_image, 1);
    *image =
        (rk_map_image){.file = rk_ldtk_path(reader, node, "bgRelPath"), .place = rk_tiled_place(node, "bgRelPath")};
    rk_map_tile *tiles = RK_ARENA_NEW(&level->arena, rk_map_tile, 4);
    for (uint32_t id = 0; id < 4; id++) {
        tiles[id] = (rk_map_tile){.id = id,
                                  .place = image->place,
                                  .class_name = "",
                                  .image = image,
                                  .x = (uint32_t)crop[0],
                                  .y = (uint32_t)crop[1],
                                  .width = (uint32_t)(id & 1 ? fmod(level->level_size.x, floor(crop[2])) : crop[2]),
                                  .height = (uint32_t)(id & 2 ? fmod(level->level_size.y, floor(crop[3])) : crop[3])};
    }
    rk_map_tileset *tileset = RK_ARENA_NEW(&level->arena, rk_map_tileset, 1);
    *tileset = (rk_map_tileset){
        .name = "", .index = (uint32_t)level->tilesets.count, .has_alignment = true, .tiles = tiles, .tile_count = 4};
    rk_array_push(&level->tilesets, tileset);
    return tileset;
}

static void repeat_background(rk_ldtk_reader *reader, const rk_map_tileset *tileset, rk_map_layer *layer,
                              rk_map_object copy) {
    const rk_point area = reader->level->level_size;
    const rk_point size = {tileset->tiles[0].width, tileset->tiles[0].height};
    const size_t columns = (size_t)ceil(area.x / size.x);
    const size_t count = columns * (size_t)ceil(area.y / size.y);
    if (count > MOST_BACKGROUND_COPIES) {
        rk_tiled_fail(reader->status, RK_CODE_MAP_LIMIT, copy.place,
                      "the background repeats more than %d times; use a larger image", MOST_BACKGROUND_COPIES);
        return;
    }
    rk_map_object *copies = RK_ARENA_NEW(&reader->level->arena, rk_map_object, count);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        copy.position = (rk_point){(double)(i % columns) * size.x, (double)row * size.y};
        const uint32_t id = (copy.position.x + size.x > area.x ? 1 : 0) | (copy.position.y + size.y > area.y ? 2 : 0);
        copy.brush = rk_ldtk_brush(reader, (rk_map_brush){tileset, id, 0, copy.place});
        copies[i] = copy;
    }
    layer->objects = (rk_map_objects){copies, count};
}

static void read_background(rk_ldtk_reader *reader, rk_tiled_node node) {
    const rk_tiled_node placing = rk_tiled_child(node, "__bgPos");
    if (!rk_tiled_exists(placing) || rk_ldtk_path(reader, node, "bgRelPath") == NULL) {
        return;
    }
    double crop[4];
    rk_ldtk_read_numbers(placing, "cropRect", crop, RK_COUNT(crop));
    if (fmin(crop[0], crop[1]) < 0 || fmin(crop[2], crop[3]) <= 0 ||
        fmax(crop[0] + crop[2], crop[1] + crop[3]) > RK_MAX_IMAGE_SIDE) {
        rk_tiled_refuse(placing, "cropRect", "a rectangle inside the image");
        return;
    }
    const rk_point scale = rk_ldtk_read_pair(placing, "scale");
    const rk_point size = {round(crop[2] * scale.x), round(crop[3] * scale.y)};
    crop[2] = fmax(crop[2], 1);
    crop[3] = fmax(crop[3], 1);
    const rk_map_tileset *tileset = add_background_tiles(reader, node, crop);
    rk_map_layer *layer = rk_map_model_add_layer(reader->level, RK_LAYER_OBJECTS, "");
    rk_map_object *object = RK_ARENA_NEW(&reader->level->arena, rk_map_object, 1);
    *object =
        (rk_map_object){.name = "", .class_name = "", .place = tileset->tiles[0].place, .opacity = 1, .visible = true};
    if (strcmp(rk_tiled_string(node, "bgPos", ""), "Repeat") == 0) {
        repeat_background(reader, tileset, layer, *object);
        return;
    }
    object->brush = rk_ldtk_brush(reader, (rk_map_brush){tileset, 0, 0, object->place});
    object->position = rk_ldtk_read_pair(placing, "topLeftPx");
    object->size = size;
    layer->objects = (rk_map_objects){object, 1};
}

static void read_contents(rk_ldtk_reader *reader, rk_tiled_node node) {
    rk_map_model *level = reader->level;
    level->level_size.x = rk_ldtk_read_int(node, "pxWid", 1, (int64_t)RK_MAP_MAX_PIXELS);
    level->level_size.y = rk_ldtk_read_int(node, "pxHei", 1, (int64_t)RK_MAP_MAX_PIXELS);
    // Layers line up while the middle of the level is in the middle of the view.
    level->parallax_origin = (rk_point){-level->level_size.x / 2, -level->level_size.y / 2};
    level->background = rk_tiled_color(node, "__bgColor", (rk_color){0});
    level->properties = rk_ldtk_read_fields(reader, node, level->cell_width);
    read_background(reader, node);
    rk_ldtk_read_layers(reader, node);
}

/// That file's own "externalRelPath" is not followed, so files cannot lead in a circle.
static void read_level_file(rk_ldtk_reader *reader, rk_tiled_node node) {
    const char *path = rk_ldtk_path(reader, node, "externalRelPath");
    const rk_place place = rk_tiled_place(node, "externalRelPath");
    if (path != NULL && reader->import != NULL) {
        rk_import_depend_on_file(reader->import, path);
        const rk_asset *asset =
            rk_catalog_resolve_file(rk_import_catalog(reader->import), path, place, reader->status->report);
        path = asset != NULL ? asset->file : path;
    }
    if (path == NULL || rk_path_kind_of(path) != RK_PATH_FILE) {
        rk_tiled_fail(reader->status, RK_CODE_MAP_MISSING_FILE, place,
                      "there is no level at \"%s\"; put it there, or correct the path, which is relative to this file",
                      path != NULL ? path : "");
        return;
    }
    rk_tiled_file file;
    read_contents(reader, rk_tiled_open(&file, reader->status, path, NULL));
    rk_tiled_close(&file);
}

static void start_level(rk_ldtk_reader *reader, rk_tiled_node node, const char *world_name, int32_t grid) {
    rk_map_model *level = reader->level == NULL ? reader->project : rk_map_model_create();
    if (level != reader->project) {
        rk_array_push(&reader->project->other_levels, level);
    }
    reader->level = level;
    rk_map_clear(&reader->brush_index);
    level->place = rk_tiled_place(node, NULL);
    level->level_name = rk_tiled_string(node, "identifier", "");
    level->world_name = world_name;
    level->cell_width = level->cell_height = grid;
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        rk_array_push(&level->tilesets, reader->tilesets.items[i]);
    }
}

static void read_world(rk_ldtk_reader *reader, rk_tiled_node world, int32_t grid) {
    const char *name = rk_tiled_string(world, "identifier", "World");
    const uint32_t layout =
        rk_tiled_choice(world, "worldLayout", RK_STRINGS("Free", "GridVania", "LinearHorizontal", "LinearVertical"));
    rk_point next = {0};
    for (rk_tiled_nodes at = rk_tiled_children(world, NULL, "levels"); rk_tiled_next(&at);) {
        start_level(reader, at.node, name, grid);
        const bool is_apart = rk_tiled_has(at.node, "externalRelPath") && !rk_tiled_has(at.node, "layerInstances");
        (is_apart ? read_level_file : read_contents)(reader, at.node);
        rk_map_model *level = reader->level;
        level->world_position = next;
        if (layout == LINEAR_HORIZONTAL) {
            next.x += level->level_size.x;
        } else if (layout == LINEAR_VERTICAL) {
            next.y += level->level_size.y;
        } else {
            level->world_position.x = rk_tiled_number(at.node, "worldX", RK_MAP_MAX_PIXELS, 0);
            level->world_position.y = rk_tiled_number(at.node, "worldY", RK_MAP_MAX_PIXELS, 0);
        }
    }
}

void rk_ldtk_read_project(rk_map_model *model, rk_tiled_node root, rk_import *import) {
    rk_ldtk_reader reader = {
        .status = root.file->status, .project = model, .project_file = root.file, .import = import};
    const int32_t grid = (int32_t)rk_tiled_int(root, "defaultGridSize", 1, RK_MAX_IMAGE_SIDE, DEFAULT_GRID);
    rk_tiled_require(root, "defs", "the project");
    rk_ldtk_read_definitions(&reader, rk_tiled_child(root, "defs"));
    read_world(&reader, root, grid);
    for (rk_tiled_nodes at = rk_tiled_children(root, NULL, "worlds"); rk_tiled_next(&at);) {
        read_world(&reader, at.node, grid);
    }
    if (reader.level == NULL) {
        rk_tiled_fail(reader.status, RK_CODE_MAP_MISSING_VALUE, rk_tiled_place(root, "levels"),
                      "the project has no level; add one in LDtk");
    }
    rk_array_free(&reader.layer_kinds);
    rk_array_free(&reader.tilesets);
    rk_map_free(&reader.tileset_by_uid);
    rk_map_free(&reader.id_by_iid);
    rk_map_free(&reader.brush_index);
}
