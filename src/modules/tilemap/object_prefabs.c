#include "modules/tilemap/object_prefabs.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "base/text.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/layout.h"
#include <math.h>

#define PREFAB_ENDING ".prefab"

/// How well a class fits a file, from worst to best.
typedef enum fit { FIT_NONE, FIT_OTHER_CASE, FIT_EXACT } fit;

/// `file_name` is a class with the ending added. It is compared with whole paths if it has a folder.
static fit fit_of(const rk_asset *asset, const char *file_name) {
    const char *name = strchr(file_name, '/') != NULL ? asset->path : rk_path_name(asset->path);
    if (!rk_equal_ignoring_case(name, file_name)) {
        return FIT_NONE;
    }
    return strncmp(name, file_name, strlen(name) - strlen(PREFAB_ENDING)) == 0 ? FIT_EXACT : FIT_OTHER_CASE;
}

static const rk_asset *find_by_stem(const rk_catalog *catalog, const char *stem, rk_place place, rk_report *report) {
    rk_text file_name = {0};
    rk_text_printf(&file_name, "%s" PREFAB_ENDING, stem);
    const rk_asset *best = NULL;
    const rk_asset *rival = NULL;
    fit best_fit = FIT_NONE;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const fit this_fit = fit_of(&catalog->assets.items[i], file_name.items);
        if (this_fit > best_fit) {
            best_fit = this_fit;
            best = &catalog->assets.items[i];
            rival = NULL;
        } else if (this_fit == best_fit && best != NULL && rival == NULL) {
            rival = &catalog->assets.items[i];
        }
    }
    rk_array_free(&file_name);
    if (rival != NULL) {
        rk_report_error(report, RK_CODE_CLASS_AMBIGUOUS, place,
                        "the class '%s' could be the prefab '%s' or '%s'; make the class one of those paths", stem,
                        best->path, rival->path);
        return NULL;
    }
    return best;
}

bool rk_class_is_path(const char *name) {
    return rk_ends_with_ignoring_case(name, PREFAB_ENDING) || rk_starts_with(name, RK_GUID_PREFIX);
}

static const rk_asset *find_prefab(const rk_catalog *catalog, const char *name, rk_place place, rk_report *report) {
    if (rk_class_is_path(name)) {
        return rk_catalog_resolve(catalog, name, "prefab", place, report);
    }
    return find_by_stem(catalog, name, place, report);
}

const rk_map_tile *rk_object_tile(const rk_map_model *model, const rk_map_object *object) {
    if (object->brush == 0) {
        return NULL;
    }
    const rk_map_brush *brush = &model->brushes.items[object->brush];
    return rk_tileset_find_tile(brush->tileset, brush->tile_id);
}

const char *rk_object_class(const rk_map_model *model, const rk_map_object *object) {
    const rk_map_tile *tile = rk_object_tile(model, object);
    return object->class_name[0] == '\0' && tile != NULL ? tile->class_name : object->class_name;
}

const rk_asset *rk_object_prefab(rk_prefab_classes *classes, const rk_map_model *model, const rk_map_object *object,
                                 rk_report *report) {
    const char *name = rk_object_class(model, object);
    if (name[0] == '\0') {
        return NULL;
    }
    uint64_t id = 0;
    if (!rk_map_get(&classes->asset_by_class, rk_hash_name(name), &id)) {
        const rk_asset *asset = find_prefab(classes->catalog, name, object->place, report);
        id = asset != NULL ? asset->id : 0;
        rk_map_put(&classes->asset_by_class, rk_hash_name(name), id);
    }
    return rk_catalog_find(classes->catalog, id);
}

void rk_prefab_classes_free(rk_prefab_classes *classes) {
    rk_map_free(&classes->asset_by_class);
}

/// From the object's position to its centre, before it is turned.
static rk_point reach_of(const rk_map_model *model, const rk_map_layout *layout, const rk_map_object *object) {
    if (object->brush == 0) {
        const bool has_box = object->shape != RK_SHAPE_POINT && object->point_count == 0;
        const rk_point half = has_box ? (rk_point){object->size.x / 2, object->size.y / 2} : (rk_point){0};
        const rk_point corner = rk_layout_object_point(layout, (rk_point){0});
        const rk_point centre = rk_layout_object_point(layout, half);
        return (rk_point){centre.x - corner.x, centre.y - corner.y};
    }
    const rk_map_tileset *tileset = model->brushes.items[object->brush].tileset;
    const rk_point natural = rk_tileset_tile_size(tileset, rk_object_tile(model, object));
    const rk_point size = {object->size.x != 0 ? object->size.x : natural.x,
                           object->size.y != 0 ? object->size.y : natural.y};
    const rk_point alignment = rk_layout_object_alignment(layout, tileset);
    return (rk_point){(0.5 - alignment.x) * size.x + tileset->offset.x * size.x / natural.x,
                      (0.5 - alignment.y) * size.y + tileset->offset.y * size.y / natural.y};
}

rk_transform rk_object_pose(const rk_map_model *model, const rk_map_layer *layer, const rk_map_object *object,
                            rk_point origin) {
    const rk_map_layout layout = rk_map_layout_of(model);
    const rk_point point = rk_layout_object_point(&layout, object->position);
    const rk_point reach = reach_of(model, &layout, object);
    const float rotation = (float)(fmod(object->degrees, 360) / 180) * RK_PI;
    // The engine's sine, because the C library's differs between machines. Quarter turns are exact.
    rk_vec2 turn = rk_vec2_from_angle(rotation);
    if (fmod(object->degrees, 90) == 0) {
        turn = (rk_vec2){roundf(turn.x), roundf(turn.y)};
    }
    const uint32_t flips = object->brush != 0 ? model->brushes.items[object->brush].flips : 0;
    return (rk_transform){{(float)(origin.x + layer->offset.x + point.x + (reach.x * turn.x - reach.y * turn.y)),
                           (float)(origin.y + layer->offset.y + point.y + (reach.x * turn.y + reach.y * turn.x))},
                          rotation,
                          {flips & RK_FLIP_X ? -1.0f : 1.0f, flips & RK_FLIP_Y ? -1.0f : 1.0f}};
}
