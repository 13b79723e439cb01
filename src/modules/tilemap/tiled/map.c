#include "modules/tilemap/tiled/reader.h"

#include "assets/image.h"
#include "modules/tilemap/ldtk/reader.h"

static void read_orientation(rk_map_model *model, rk_tiled_node root) {
    if (strcmp(rk_tiled_string(root, "orientation", ""), "oblique") == 0) {
        rk_tiled_fail(root.file->status, RK_CODE_MAP_UNSUPPORTED, rk_tiled_place(root, "orientation"),
                      "oblique maps are not supported; make the map orthogonal, isometric, staggered or hexagonal");
    }
    model->orientation = (rk_orientation)rk_tiled_choice(
        root, "orientation", RK_STRINGS("orthogonal", "isometric", "staggered", "hexagonal"));
    const uint32_t order =
        rk_tiled_choice(root, "renderorder", RK_STRINGS("right-down", "right-up", "left-down", "left-up"));
    model->draws_leftward = order >= 2;
    model->draws_upward = order % 2 == 1;
    if (model->orientation == RK_ORIENTATION_STAGGERED || model->orientation == RK_ORIENTATION_HEXAGONAL) {
        model->stagger_x = rk_tiled_choice(root, "staggeraxis", RK_STRINGS("y", "x")) == 1;
        model->stagger_even = rk_tiled_choice(root, "staggerindex", RK_STRINGS("odd", "even")) == 1;
    }
    if (model->orientation == RK_ORIENTATION_HEXAGONAL) {
        model->hex_side = (int32_t)rk_tiled_int(root, "hexsidelength", 0, RK_MAX_IMAGE_SIDE, 0);
    }
}

static int32_t read_size(rk_tiled_node root, const char *key, int64_t min, int64_t max) {
    rk_tiled_require(root, key, "the map");
    return (int32_t)rk_tiled_int(root, key, min, max, min);
}

static void read_header(rk_map_model *model, rk_tiled_node root) {
    model->place = rk_tiled_place(root, NULL);
    model->class_name = rk_tiled_string(root, "class", "");
    read_orientation(model, root);
    model->infinite = rk_tiled_bool(root, "infinite", false);
    model->width = read_size(root, "width", model->infinite ? 0 : 1, RK_MAP_MAX_COORDINATE);
    model->height = read_size(root, "height", model->infinite ? 0 : 1, RK_MAP_MAX_COORDINATE);
    // Staggered cells are laid out by their halves.
    const int64_t least = model->orientation >= RK_ORIENTATION_STAGGERED ? 2 : 1;
    model->cell_width = read_size(root, "tilewidth", least, RK_MAX_IMAGE_SIDE);
    model->cell_height = read_size(root, "tileheight", least, RK_MAX_IMAGE_SIDE);
    model->parallax_origin.x = rk_tiled_number(root, "parallaxoriginx", RK_MAP_MAX_PIXELS, 0);
    model->parallax_origin.y = rk_tiled_number(root, "parallaxoriginy", RK_MAP_MAX_PIXELS, 0);
    model->background = rk_tiled_color(root, "backgroundcolor", (rk_color){0});
    model->properties = rk_tiled_read_properties(root);
}

/// Retick gives some properties a meaning, which one of another type would silently lack.
static void check_property(rk_report *report, rk_properties properties, const char *name, rk_property_kind kind) {
    const rk_property *property = rk_properties_find(properties, name);
    if (property != NULL && property->kind != kind) {
        const char *type = kind == RK_PROPERTY_BOOL ? "bool" : "int";
        rk_report_warning(report, RK_CODE_MAP_PROPERTY_TYPE, property->place,
                          "the property \"%s\" is ignored because its type is not %s; give it that type in Tiled", name,
                          type);
    }
}

static void check_properties(const rk_map_model *model, rk_report *report) {
    for (size_t i = 0; i < model->tilesets.count; i++) {
        const rk_map_tileset *tileset = model->tilesets.items[i];
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            check_property(report, tileset->tiles[tile].properties, "solid", RK_PROPERTY_BOOL);
        }
    }
    for (size_t i = 0; i < model->layers.count; i++) {
        check_property(report, model->layers.items[i]->properties, "solid", RK_PROPERTY_BOOL);
        check_property(report, model->layers.items[i]->properties, "layer", RK_PROPERTY_INT);
    }
}

void rk_tiled_read_map(rk_tiled_reader *reader, rk_tiled_node root) {
    read_header(reader->model, root);
    for (rk_tiled_nodes tilesets = rk_tiled_children(root, "tileset", "tilesets"); rk_tiled_next(&tilesets);) {
        rk_tiled_read_tileset(reader, tilesets.node, &reader->gids);
    }
    rk_tiled_read_layers(reader, root, NULL);
}

void rk_tiled_reader_free(rk_tiled_reader *reader) {
    rk_array_free(&reader->gids);
    rk_array_free(&reader->sources);
    rk_map_free(&reader->brush_index);
}

static rk_map_model *load(const char *path, rk_import *import, rk_report *report) {
    rk_map_model *model = rk_map_model_create();
    rk_tiled_reader reader = {.status = {.report = report, .arena = &model->arena}, .model = model, .import = import};
    rk_tiled_file file;
    const rk_tiled_node root = rk_tiled_open(&file, &reader.status, path, "map");
    if (rk_tiled_has(root, "jsonVersion")) {
        rk_ldtk_read_project(model, root, import);
    } else {
        rk_tiled_read_map(&reader, root);
    }

    rk_tiled_close(&file);
    rk_tiled_reader_free(&reader);
    if (reader.status.failed) {
        rk_map_model_destroy(model);
        return NULL;
    }
    check_properties(model, report);
    return model;
}

rk_map_model *rk_map_model_load(const char *path, rk_report *report) {
    return load(path, NULL, report);
}

rk_map_model *rk_map_model_import(rk_import *import) {
    return load(import->file, import, import->report);
}
