#include "host/map_objects.h"

#include "assets/manager.h"
#include "ecs/world.h"
#include "host/map_colliders.h"
#include "host/map_overrides.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/levels.h"
#include "modules/tilemap/object_prefabs.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include <retick/physics.h>

typedef struct spawned_object {
    const rk_map_model *model;
    const rk_map_object *object;
    rk_point origin; ///< Of its layer.
    uint32_t root;
    rk_transform own; ///< What its prefab gave the root.
} spawned_object;

/// The work on one map entity.
typedef struct spawning {
    rk_scene_plan plan;
    rk_prefab_classes *classes;
    rk_placed_maps levels;
    bool is_local;
    RK_ARRAY(spawned_object) spawned;
} spawning;

/// The object gives the place. The prefab's own rotation and scale count as well, and are returned.
static rk_transform place_root(spawning *work, uint32_t root, rk_transform pose) {
    rk_value *value = rk_plan_add_value(&work->plan, root, RK_TYPE(rk_transform));
    rk_transform *transform = rk_plan_edit_value(&work->plan, value);
    const rk_transform own = *transform;
    *transform = (rk_transform){pose.position, own.rotation + pose.rotation, rk_vec2_mul(own.scale, pose.scale)};
    return own;
}

/// A class may be for something else, but overrides show that it was meant to name a prefab.
static void warn_of_idle_overrides(const rk_scene_plan *plan, const rk_map_object *object) {
    const rk_property *override = rk_map_find_override(plan->registry, object->properties);
    if (override != NULL) {
        rk_report_warning(plan->report, RK_CODE_CLASS_NAMES_NO_PREFAB, object->place,
                          "the object has the override '%s', but its class '%s' spawns nothing; make the class the "
                          "name of a .prefab file",
                          override->name, object->class_name);
    }
}

/// Returns RK_NO_POSITION if the object stands for nothing.
static uint32_t add_root(spawning *work, const rk_map_model *model, const rk_map_object *object) {
    rk_scene_plan *plan = &work->plan;
    const rk_scene_label id = {.number = object->id};
    const rk_asset *asset = rk_object_prefab(work->classes, model, object, plan->report);
    if (asset != NULL) {
        const rk_prefab *prefab = rk_prefab_find(plan->world, (rk_prefab_ref){asset->id});
        const bool fits =
            prefab != NULL && rk_plan_has_room_at(plan, prefab->part_count, prefab->value_bytes, object->place);
        return fits ? rk_plan_add_instance(plan, prefab, work->is_local, id, object->place.line) : RK_NO_POSITION;
    }
    if (!rk_class_is_collider(rk_object_class(model, object))) {
        warn_of_idle_overrides(plan, object);
        return RK_NO_POSITION;
    }
    if (!rk_plan_has_room_at(plan, 1, sizeof(rk_transform) + sizeof(rk_collider), object->place)) {
        return RK_NO_POSITION;
    }
    const uint32_t root = rk_plan_add_entity(plan, work->is_local, id, object->place.line);
    rk_map_add_collider(plan, root, model, object);
    return root;
}

static void plan_object(spawning *work, rk_placed_map level, const rk_map_layer *layer, const rk_map_object *object) {
    rk_scene_plan *plan = &work->plan;
    const uint32_t root = add_root(work, level.model, object);
    if (root == RK_NO_POSITION) {
        return;
    }
    rk_scene_add_id(plan, root, (rk_scene_label){.number = object->id}, NULL);
    if (object->name[0] != '\0') {
        plan->entities.items[root].name = object->name;
    }
    const rk_transform own = place_root(work, root, rk_object_pose(level.model, layer, object, level.origin));
    const rk_point origin = {level.origin.x + layer->offset.x, level.origin.y + layer->offset.y};
    rk_array_push(&work->spawned, (spawned_object){level.model, object, origin, root, own});
}

static void plan_level(spawning *work, rk_placed_map level) {
    for (size_t i = 0; i < level.model->layers.count; i++) {
        const rk_map_layer *layer = level.model->layers.items[i];
        for (size_t j = 0; layer->base == NULL && j < layer->objects.count; j++) {
            plan_object(work, level, layer, &layer->objects.items[j]);
        }
    }
}

static void plan_objects(spawning *work, const char *file) {
    for (size_t i = 0; i < work->levels.count; i++) {
        plan_level(work, work->levels.items[i]);
    }
    // Only now is it known which objects a property can refer to.
    for (size_t i = 0; i < work->spawned.count; i++) {
        const spawned_object *spawned = &work->spawned.items[i];
        const rk_map_tile *tile = rk_object_tile(spawned->model, spawned->object);
        if (tile != NULL) {
            rk_map_override(&work->plan, spawned->root, tile->properties, spawned->origin);
        }
        rk_map_override(&work->plan, spawned->root, spawned->object->properties, spawned->origin);
        rk_map_shape_collider(&work->plan, spawned->root, spawned->model, spawned->object, spawned->own);
    }
    rk_scene_resolve_references(&work->plan, file);
}

static void pass_on_warning(void *report, const rk_error *problem) {
    if (problem->severity == RK_SEVERITY_WARNING) {
        rk_report_add(report, problem);
    }
}

const rk_map_model *rk_scene_hold_map(rk_scene *scene, uint64_t id, rk_report *report) {
    rk_report quiet = {.receive = pass_on_warning, .user = report};
    const rk_loaded_asset *map = rk_assets_load_id(scene->game->assets, id, "map", &quiet);
    if (map == NULL) {
        return NULL;
    }
    rk_scene_hold(scene, map);
    return map->value;
}

static bool spawn_map(rk_scene *scene, rk_prefab_classes *classes, rk_entity entity, rk_report *report) {
    rk_world *world = rk_scene_world(scene);
    rk_tilemap tilemap = {0};
    rk_transform transform = {0};
    rk_world_get(world, entity, RK_TYPE(rk_tilemap), &tilemap);
    rk_world_get(world, entity, RK_TYPE(rk_transform), &transform);
    // The stage says what is wrong with a reference to no file, with the file, and with the level.
    if (rk_catalog_find(classes->catalog, tilemap.map.id) == NULL) {
        return true;
    }
    const uint32_t errors_before = report->error_count;
    const rk_map_model *file = rk_scene_hold_map(scene, tilemap.map.id, report);
    if (file == NULL) {
        return true;
    }
    spawning work = {.plan = {.kind = RK_PLAN_ADDITION,
                              .world = world,
                              .registry = &world->registry,
                              .catalog = classes->catalog,
                              .report = report},
                     .classes = classes,
                     .is_local = rk_entity_is_local(entity)};
    rk_map_choose_levels(file, tilemap.level.text, (rk_point){transform.position.x, transform.position.y}, &work.levels,
                         &(rk_report){0});
    plan_objects(&work, file->place.file);
    bool ok = report->error_count == errors_before;
    if (ok && work.spawned.count > 0) {
        rk_world_add(world, entity, (rk_value){.type = RK_TYPE(rk_objects_spawned)}, NULL);
        ok = rk_plan_carry_out(&work.plan, file->place.file);
    }
    rk_array_free(&work.spawned);
    rk_array_free(&work.levels);
    rk_scene_plan_free(&work.plan);
    return ok;
}

rk_entities rk_list_maps(rk_world *world, const rk_type *const *without) {
    const rk_scope scopes[] = {RK_SCOPE_SIMULATED, RK_SCOPE_LOCAL};
    rk_entities maps = {0};
    for (size_t i = 0; i < RK_COUNT(scopes); i++) {
        const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_tilemap)), .without = without, .scope = scopes[i]};
        rk_query_gather(world, &query, &maps);
    }
    rk_entities_sort(&maps);
    return maps;
}

bool rk_map_objects_spawn(void *user, rk_scene *scene, rk_report *report) {
    (void)user;
    if (scene->stand_in != NULL) {
        return true;
    }
    rk_entities maps = rk_list_maps(rk_scene_world(scene), RK_TYPES(RK_TYPE(rk_objects_spawned)));
    rk_prefab_classes classes = {.catalog = rk_assets_catalog(scene->game->assets)};
    bool ok = true;
    for (size_t i = 0; ok && i < maps.count; i++) {
        ok = spawn_map(scene, &classes, maps.items[i], report);
    }
    rk_prefab_classes_free(&classes);
    rk_array_free(&maps);
    return ok;
}
