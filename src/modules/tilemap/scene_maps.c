#include "modules/tilemap/scene_maps.h"

#include "ecs/world.h"
#include "modules/tilemap/changes.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/layout.h"
#include <math.h>
#include <retick/query.h>
#include <retick/transform.h>

static size_t find_file(rk_scene_maps *maps, uint64_t id, const rk_loaded_asset *asset, const rk_map_model *model) {
    size_t index = 0;
    while (index < maps->files.count &&
           (maps->files.items[index].id != id || maps->files.items[index].model != model)) {
        index++;
    }
    if (index == maps->files.count) {
        rk_array_push(&maps->files, (rk_scene_map_file){id, asset != NULL ? rk_asset_retain(asset) : NULL, model});
    }
    return index;
}

const rk_map_model *rk_scene_maps_shown(const rk_scene_maps *maps, const rk_scene_map *map) {
    const rk_scene_map_file *file = &maps->files.items[map->file];
    return file->stand_in.model != NULL ? file->stand_in.model : file->model;
}

static void take_in(rk_scene_maps *maps, rk_scene_map map) {
    const rk_map_model *model = rk_scene_maps_shown(maps, &map);
    maps->bounds = rk_area_union(maps->bounds, rk_area_moved(rk_map_bounds(model), map.origin));
    maps->background = maps->background.a == 0 ? model->background : maps->background;
}

static bool has_failed(const rk_scene_maps *maps, uint64_t id) {
    for (size_t i = 0; i < maps->files.count; i++) {
        if (maps->files.items[i].id == id && maps->files.items[i].asset == NULL) {
            return true;
        }
    }
    return false;
}

static bool add_levels(rk_scene_maps *maps, rk_entity entity, const rk_tilemap *tilemap, rk_point origin,
                       rk_report *report) {
    const uint64_t id = tilemap->map.id;
    const rk_loaded_asset *asset = has_failed(maps, id) ? NULL : rk_assets_load_id(maps->assets, id, "map", report);
    rk_placed_maps levels = {0};
    if (asset != NULL) {
        rk_map_choose_levels(asset->value, tilemap->level.text, origin, &levels, report);
    } else {
        maps->placeholder = maps->placeholder != NULL ? maps->placeholder : rk_map_model_create_placeholder();
        rk_array_push(&levels, (rk_placed_map){maps->placeholder, origin});
    }
    for (size_t i = 0; i < levels.count; i++) {
        const rk_scene_map map = {find_file(maps, id, asset, levels.items[i].model), levels.items[i].origin, entity};
        rk_array_push(&maps->maps, map);
        take_in(maps, map);
    }
    const bool added = levels.count > 0;
    rk_array_free(&levels);
    rk_asset_release(asset);
    return added;
}

static bool add_map(rk_scene_maps *maps, const rk_world *world, rk_entity entity, rk_report *report) {
    rk_tilemap tilemap = {0};
    if (!rk_world_get(world, entity, RK_TYPE(rk_tilemap), &tilemap) || tilemap.map.id == 0) {
        return true;
    }
    const char *name = rk_world_name(world, entity) != NULL ? rk_world_name(world, entity) : "an entity";
    const rk_asset *asset = rk_catalog_find(rk_assets_catalog(maps->assets), tilemap.map.id);
    if (asset == NULL) {
        return rk_report_error(
            report, RK_CODE_MAP_MISSING_FILE, (rk_place){0},
            "the map of %s is not among the project's assets; restore the file, or choose another map", name);
    }
    rk_transform transform = {.scale = {1, 1}};
    rk_world_get(world, entity, RK_TYPE(rk_transform), &transform);
    const rk_point origin = {transform.position.x, transform.position.y};
    if (!(fabs(origin.x) <= RK_MAP_MAX_PIXELS && fabs(origin.y) <= RK_MAP_MAX_PIXELS)) {
        return rk_report_error(report, RK_CODE_MAP_PLACEMENT, (rk_place){asset->file},
                               "%s places this map too far out; keep its position within %.0f pixels of (0, 0)", name,
                               RK_MAP_MAX_PIXELS);
    }
    if (transform.rotation != 0 || transform.scale.x != 1 || transform.scale.y != 1) {
        rk_report_warning(report, RK_CODE_MAP_PLACEMENT, (rk_place){asset->file},
                          "%s turns or scales this map, which has no effect; remove that, and zoom the camera instead",
                          name);
    }
    return add_levels(maps, entity, &tilemap, origin, report);
}

static bool add_scope(rk_scene_maps *maps, rk_world *world, rk_scope scope, rk_report *report) {
    rk_entities entities = {0};
    rk_query_gather(world, &(rk_query_desc){.with = RK_TYPES(RK_TYPE(rk_tilemap)), .scope = scope}, &entities);
    rk_entities_sort(&entities);
    bool added = true;
    for (size_t i = 0; i < entities.count; i++) {
        added &= add_map(maps, world, entities.items[i], report);
    }
    rk_array_free(&entities);
    return added;
}

static bool build_tiles(rk_scene_maps *maps, rk_report *report) {
    rk_placed_map *placed = RK_NEW(rk_placed_map, maps->maps.count + 1);
    for (size_t i = 0; i < maps->maps.count; i++) {
        placed[i] = (rk_placed_map){maps->files.items[maps->maps.items[i].file].model, maps->maps.items[i].origin};
    }
    const bool built = rk_tiles_build(&maps->tiles, placed, maps->maps.count, report);
    free(placed);
    return built;
}

bool rk_scene_maps_load(rk_scene_maps *maps, rk_world *world, rk_assets *assets, rk_report *report) {
    *maps = (rk_scene_maps){.assets = assets};
    // The grid comes first, because a local entity must never affect a tick.
    const bool loaded = add_scope(maps, world, RK_SCOPE_SIMULATED, report) && build_tiles(maps, report) &&
                        add_scope(maps, world, RK_SCOPE_LOCAL, report);
    if (loaded) {
        rk_tiles_follow(&maps->tiles, world);
    }
    return loaded;
}

void rk_scene_maps_load_art(rk_scene_maps *maps, rk_report *report) {
    for (size_t i = 0; i < maps->files.count; i++) {
        maps->files.items[i].art = rk_map_art_create_shared(maps->files.items[i].model, maps->assets, report);
    }
}

void rk_scene_maps_reload(rk_scene_maps *maps, uint64_t id, rk_report *report) {
    for (size_t i = 0; i < maps->files.count; i++) {
        rk_scene_map_file *file = &maps->files.items[i];
        if (file->asset != NULL && (file->id == id || rk_map_art_uses(file->art, id))) {
            rk_array_push(&maps->outdated, *file);
            rk_asset_retain(file->asset);
            rk_asset_refresh(&file->asset);
            file->model = rk_map_same_level(file->asset->value, file->model);
            report->error_count -= file->reload_errors;
            const uint32_t errors_before = report->error_count;
            file->art = rk_map_art_create_shared(file->model, maps->assets, report);
            file->reload_errors = report->error_count - errors_before;
        }
    }
    rk_scene_maps_measure(maps);
}

void rk_scene_maps_measure(rk_scene_maps *maps) {
    maps->bounds = (rk_area){0};
    maps->background = (rk_color){0};
    for (size_t i = 0; i < maps->maps.count; i++) {
        take_in(maps, maps->maps.items[i]);
    }
}

void rk_scene_maps_draw(rk_scene_maps *maps, rk_render_frame *frame) {
    const rk_live_maps *live = maps->tiles.maps;
    for (size_t i = 0; i < maps->maps.count; i++) {
        const rk_scene_map_file *file = &maps->files.items[maps->maps.items[i].file];
        if (file->stand_in.model != NULL) {
            file->stand_in.draw(file->stand_in.user, frame, maps->maps.items[i].origin);
            continue;
        }
        rk_map_art_draw_live(file->art, frame, maps->maps.items[i].origin,
                             live != NULL && i < live->map_count ? &live->maps[i] : NULL);
    }
}

static void free_files(rk_scene_map_file *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rk_map_art_destroy(files[i].art);
        rk_asset_release(files[i].asset);
    }
}

void rk_scene_maps_free(rk_scene_maps *maps) {
    free_files(maps->outdated.items, maps->outdated.count);
    free_files(maps->files.items, maps->files.count);
    rk_array_free(&maps->outdated);
    rk_array_free(&maps->files);
    rk_array_free(&maps->maps);
    rk_tiles_free(&maps->tiles);
    rk_map_model_destroy(maps->placeholder);
}
