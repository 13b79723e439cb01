#include "host/stage.h"

#include "host/shader_importer.h"
#include "host/stage_parts.h"
#include "modules/terrain/source.h"
#include "modules/tilemap/importers.h"
#include "render/image_importer.h"
#include <math.h>
#include <retick/sprite.h>
#include <retick/text.h>

rk_stage_importers rk_stage_list_importers(void) {
    const rk_importer table[] = {rk_image_importer, rk_map_importer, rk_map_part_importer, rk_shader_importer,
                                 rk_sheet_importer};
    rk_stage_importers importers = {.count = RK_COUNT(table)};
    _Static_assert(sizeof table <= sizeof importers.items, "the list has room for the table");
    memcpy(importers.items, table, sizeof table);
    return importers;
}

rk_assets *rk_stage_create_assets(const rk_catalog *catalog) {
    const rk_stage_importers importers = rk_stage_list_importers();
    return rk_assets_open(&(rk_manager_desc){catalog, importers.items, importers.count});
}

rk_stage *rk_stage_create(rk_world *world, const rk_stage_desc *desc) {
    rk_stage *stage = RK_NEW(rk_stage, 1);
    stage->without_images = desc->without_images;
    stage->motion.smoothing.desc = desc->without_images ? (rk_smoothing_desc){0} : desc->smoothing;
    stage->cameras = desc->cameras != NULL ? desc->cameras : &stage->own_cameras;
    stage->images = (rk_sprite_images){.assets = desc->assets, .report = desc->report};
    if (!rk_scene_maps_load(&stage->maps, world, desc->assets, desc->report) && !desc->forgives) {
        rk_stage_destroy(stage);
        return NULL;
    }
    stage->terrain = rk_terrain_create(&stage->maps.tiles, desc->report);
    if (!stage->without_images) {
        rk_scene_maps_load_art(&stage->maps, desc->report);
        rk_sprites_load_images(&stage->images, world);
        rk_materials_load(&stage->images, world);
    }
    return stage;
}

void rk_stage_destroy(rk_stage *stage) {
    if (stage == NULL) {
        return;
    }
    rk_terrain_free(&stage->terrain);
    rk_scene_maps_free(&stage->maps);
    rk_sprite_images_free(&stage->images);
    rk_motion_free(&stage->motion);
    rk_lighting_free(&stage->lighting);
    free(stage);
}

void rk_stage_reload(rk_stage *stage, uint64_t id) {
    if (!stage->without_images) {
        rk_sprite_images_reload(&stage->images, id);
        rk_materials_reload(&stage->images, id);
        rk_scene_maps_reload(&stage->maps, id, stage->images.report);
    }
}

void rk_stage_shift_maps(rk_stage *stage, rk_entity entity, rk_vec2 distance) {
    for (size_t i = 0; i < stage->maps.maps.count; i++) {
        rk_scene_map *map = &stage->maps.maps.items[i];
        const rk_point origin = {map->origin.x + distance.x, map->origin.y + distance.y};
        if (rk_entity_equal(map->entity, entity) && fabs(origin.x) <= RK_MAP_MAX_PIXELS &&
            fabs(origin.y) <= RK_MAP_MAX_PIXELS) {
            map->origin = origin;
        }
    }
}

rk_lighting *rk_stage_lighting(rk_stage *stage) {
    return &stage->lighting;
}

const rk_tiles *rk_stage_tiles(const rk_stage *stage) {
    return &stage->maps.tiles;
}

const rk_terrain *rk_stage_terrain(const rk_stage *stage) {
    return &stage->terrain;
}

uint64_t rk_stage_tiles_hash(const rk_stage *stage) {
    return rk_tiles_hash(&stage->maps.tiles);
}

void rk_stage_capture(rk_stage *stage, rk_world *world, float tick_seconds) {
    if (stage->without_images) {
        return;
    }
    rk_motion_begin(&stage->motion, tick_seconds);
    if (stage->captures_all) {
        rk_motion_note_all(&stage->motion, world, RK_TYPE(rk_transform));
    } else {
        rk_motion_note_all(&stage->motion, world, RK_TYPE(rk_sprite));
        rk_motion_note_all(&stage->motion, world, RK_TYPE(rk_label));
        rk_lighting_capture(&stage->motion, world);
    }
    // These can be inactive, which a query passes over.
    rk_motion_note_anchors(&stage->motion, world);
    rk_camera_capture(&stage->motion, world);
}

void rk_stage_before_tick(rk_stage *stage, const rk_world *world) {
    if (!stage->without_images) {
        rk_glides_before_tick(&stage->motion.glides, world);
    }
}

void rk_stage_after_tick(rk_stage *stage, const rk_world *world) {
    rk_glides_after_tick(&stage->motion.glides, world);
}

void rk_stage_before_correction(rk_stage *stage, rk_world *world) {
    rk_smoothing_before_correction(&stage->motion, world);
}

void rk_stage_after_correction(rk_stage *stage, rk_world *world) {
    rk_smoothing_after_correction(&stage->motion, world);
}

void rk_stage_forget_capture(rk_stage *stage) {
    rk_motion_forget(&stage->motion);
}

rk_transform rk_stage_pose(rk_stage *stage, const rk_world *world, rk_entity entity, float blend) {
    rk_transform now = {.scale = {1, 1}};
    if (!rk_world_get(world, entity, RK_TYPE(rk_transform), &now)) {
        return now;
    }
    stage->captures_all = stage->captures_all || !rk_world_has(world, entity, RK_TYPE(rk_sprite));
    return rk_motion_blend(&stage->motion, world, entity, now, blend);
}

bool rk_stage_check_asset(rk_assets *assets, const rk_asset *asset, rk_report *report) {
    if (!rk_assets_can_import(assets, asset)) {
        return true;
    }
    const uint32_t errors_before = report->error_count;
    const bool is_map = rk_asset_has_kind(asset, "map");
    const rk_loaded_asset *loaded = rk_assets_load_id(assets, asset->id, is_map ? "map" : NULL, report);
    for (size_t i = 0; loaded != NULL && is_map && i < rk_map_level_count(loaded->value); i++) {
        rk_map_art *art = rk_map_art_create_shared(rk_map_level(loaded->value, i), assets, report);
        // Levels share their tilesets.
        if (i == 0) {
            rk_map_art_check_unused(art);
        }
        rk_map_art_destroy(art);
    }
    if (loaded != NULL && rk_asset_has_kind(asset, "sheet")) {
        rk_sheet_check_art(loaded->value, assets, report);
    }
    rk_asset_release(loaded);
    return report->error_count == errors_before;
}
