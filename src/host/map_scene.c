#include "host/map_scene.h"

#include "assets/manager.h"
#include "base/text.h"
#include "host/map_objects.h"
#include "modules/tilemap/layout.h"
#include "modules/tilemap/levels.h"
#include "runtime/codes.h"
#include "runtime/node.h"
#include "runtime/scene_instance.h"
#include <retick/camera.h>
#include <retick/services.h>
#include <retick/tilemap.h>
#include <retick/transform.h>
#include <retick/world.h>
#include <rk_camera_module.h>
#include <rk_core_module.h>
#include <rk_tilemap_module.h>

typedef struct focus {
    const char *name; ///< NULL for the middle of the first map.
    bool is_found;
    rk_point point;
    rk_nearest nearest;
} focus;

static rk_point centre_of(const rk_map_model *model, const rk_map_layer *layer, const rk_map_object *object) {
    // A tile object hangs from its bottom edge, and any other from its top.
    const double down = object->brush != 0 ? -object->size.y : object->size.y;
    const rk_map_layout layout = rk_map_layout_of(model);
    const rk_point centre = rk_layout_object_point(
        &layout, (rk_point){object->position.x + object->size.x / 2, object->position.y + down / 2});
    return (rk_point){centre.x + layer->offset.x, centre.y + layer->offset.y};
}

static void look_for_focus(focus *wanted, rk_placed_map level) {
    const rk_map_model *model = level.model;
    if (wanted->name == NULL && !wanted->is_found) {
        const rk_area bounds = rk_area_moved(rk_map_bounds(model), level.origin);
        wanted->point = (rk_point){(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
        wanted->is_found = true;
    }
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        for (size_t j = 0; j < layer->objects.count && !wanted->is_found; j++) {
            const rk_map_object *object = &layer->objects.items[j];
            wanted->is_found = strcmp(object->name, wanted->name) == 0;
            const rk_point centre = centre_of(model, layer, object);
            wanted->point = (rk_point){level.origin.x + centre.x, level.origin.y + centre.y};
            rk_nearest_offer(&wanted->nearest, object->name);
        }
    }
}

static bool add_camera(rk_scene *scene, const focus *wanted, rk_report *report) {
    const char *zoom_text = rk_scene_parameter(scene, "zoom");
    double zoom = 1;
    if (zoom_text != NULL && !(rk_parse_double(zoom_text, &zoom) && zoom >= 1.0 / 64 && zoom <= 256)) {
        return rk_report_error(
            report, RK_CODE_SCENE_PARAMETER, (rk_place){0},
            "the scene \"map\" cannot have the zoom \"%s\"; give a number from 1/64 to 256, such as 1.5", zoom_text);
    }
    if (!wanted->is_found) {
        return rk_report_error(report, RK_CODE_SCENE_PARAMETER, (rk_place){.file = rk_scene_parameter(scene, "map")},
                               "there is no object named \"%s\" to focus on; %s", wanted->name,
                               rk_suggest(wanted->nearest.best, "name one in Tiled").text);
    }
    if (zoom_text != NULL || wanted->name != NULL) {
        const rk_value camera[] = {RK_VALUE(rk_transform, .position = {(float)wanted->point.x, (float)wanted->point.y}),
                                   RK_VALUE(rk_camera, .zoom = (float)zoom)};
        rk_world *world = rk_scene_world(scene);
        rk_world_set_name(world, rk_world_spawn_local(world, camera, RK_COUNT(camera), NULL), "camera");
    }
    return true;
}

/// The scene holds its maps, so that the stage finds them loaded.
static bool add_map(rk_scene *scene, const char *path, focus *wanted, rk_report *report) {
    const rk_catalog *catalog = rk_assets_catalog(RK_SERVICE(rk_scene_services(scene), rk_assets, NULL));
    const rk_asset *map = rk_catalog_resolve(catalog, path, "map", (rk_place){0}, report);
    if (map == NULL) {
        return false;
    }
    rk_world *world = rk_scene_world(scene);
    const char *level = rk_scene_parameter(scene, "level");
    rk_tilemap tilemap = {.map = {map->id}};
    RK_STRING_SET(&tilemap.level, level != NULL ? level : "");
    rk_world_set_name(world, rk_world_spawn(world, &(rk_value){RK_TYPE(rk_tilemap), &tilemap}, 1, NULL), map->path);
    const rk_map_model *file = rk_scene_hold_map(scene, map->id, report);
    if (file == NULL) {
        // The object to focus on may be in it, so the camera goes to its placeholder.
        wanted->point = wanted->is_found ? wanted->point : (rk_point){0};
        wanted->is_found = true;
        return true;
    }
    rk_placed_maps levels = {0};
    const bool is_chosen = rk_map_choose_levels(file, tilemap.level.text, (rk_point){0}, &levels, report);
    for (size_t i = 0; i < levels.count; i++) {
        look_for_focus(wanted, levels.items[i]);
    }
    rk_array_free(&levels);
    return is_chosen;
}

bool rk_map_scene_load(rk_scene *scene, rk_report *report) {
    rk_scene_check_parameters(scene, RK_STRINGS("map", "focus", "zoom", "level"), report);
    const char *paths = rk_scene_parameter(scene, "map");
    if (paths == NULL || paths[strspn(paths, ";")] == '\0') {
        return rk_report_error(report, RK_CODE_SCENE_PARAMETER, (rk_place){0},
                               "the scene \"map\" was not told which map to show; give it \"map=FILE\"");
    }
    focus wanted = {.name = rk_scene_parameter(scene, "focus")};
    wanted.nearest.wanted = wanted.name;
    rk_text path = {0};
    bool ok = true;
    for (paths += strspn(paths, ";"); ok && *paths != '\0'; paths += strspn(paths, ";")) {
        path.count = 0;
        rk_text_append_bytes(&path, paths, strcspn(paths, ";"));
        paths += path.count;
        ok = add_map(scene, path.items, &wanted, report);
    }
    rk_array_free(&path);
    return ok && add_camera(scene, &wanted, report);
}
