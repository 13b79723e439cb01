#include "host/stage.h"

#include "modules/camera/aim.h"
#include "modules/sprite/sprites.h"
#include "modules/tilemap/importers.h"
#include "modules/tilemap/scene_maps.h"
#include "render/image_importer.h"
#include <float.h>
#include <retick/sprite.h>

/// With no camera, how much a small map is enlarged at most.
#define MAX_FITTED_ZOOM 8
/// With no camera and no map, the room that is left around the sprites, in world pixels.
#define SPRITE_MARGIN 32

struct rk_stage {
    bool without_images;
    bool captures_all; ///< Rather than only what has a sprite.
    rk_scene_maps maps;
    rk_sprite_images images;
    rk_motion motion;
    rk_camera_memory camera;
    rk_area first_sprites; ///< Where sprites were when there first were any. Chasing them would make the view wander.
};

void rk_stage_list_importers(rk_importer importers[RK_STAGE_IMPORTER_COUNT]) {
    importers[0] = rk_image_importer;
    importers[1] = rk_map_importer;
    importers[2] = rk_map_part_importer;
}

rk_assets *rk_stage_create_assets(const rk_catalog *catalog) {
    rk_importer importers[RK_STAGE_IMPORTER_COUNT];
    rk_stage_list_importers(importers);
    return rk_assets_open(&(rk_manager_desc){catalog, importers, RK_COUNT(importers)});
}

rk_stage *rk_stage_create(rk_world *world, const rk_stage_desc *desc) {
    rk_stage *stage = RK_NEW(rk_stage, 1);
    stage->without_images = desc->without_images;
    stage->images = (rk_sprite_images){.assets = desc->assets, .report = desc->report};
    if (!rk_scene_maps_load(&stage->maps, world, desc->assets, desc->report)) {
        rk_stage_destroy(stage);
        return NULL;
    }
    if (!stage->without_images) {
        rk_scene_maps_load_art(&stage->maps, desc->report);
        rk_sprites_load_images(&stage->images, world);
    }
    return stage;
}

void rk_stage_destroy(rk_stage *stage) {
    if (stage == NULL) {
        return;
    }
    rk_scene_maps_free(&stage->maps);
    rk_sprite_images_free(&stage->images);
    rk_motion_free(&stage->motion);
    free(stage);
}

void rk_stage_reload(rk_stage *stage, uint64_t id) {
    if (!stage->without_images) {
        rk_sprite_images_reload(&stage->images, id);
        rk_scene_maps_reload(&stage->maps, id, stage->images.report);
    }
}

const rk_tiles *rk_stage_tiles(const rk_stage *stage) {
    return &stage->maps.tiles;
}

uint64_t rk_stage_tiles_hash(const rk_stage *stage) {
    return rk_tiles_hash(&stage->maps.tiles);
}

void rk_stage_capture(rk_stage *stage, rk_world *world, float tick_seconds) {
    if (stage->without_images) {
        return;
    }
    rk_motion_begin(&stage->motion, tick_seconds);
    rk_motion_note_all(&stage->motion, world, stage->captures_all ? RK_TYPE(rk_transform) : RK_TYPE(rk_sprite));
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

static void aim(rk_stage *stage, rk_world *world, float blend, rk_viewport *viewport) {
    if (rk_camera_aim(&stage->camera, world, &stage->motion, blend, stage->maps.bounds, viewport)) {
        return;
    }
    if (!rk_area_is_empty(stage->maps.bounds)) {
        rk_viewport_fit(viewport, stage->maps.bounds, MAX_FITTED_ZOOM);
        return;
    }
    if (rk_area_is_empty(stage->first_sprites)) {
        stage->first_sprites = rk_sprites_bounds(&stage->images, world);
    }
    const rk_area sprites = stage->first_sprites;
    const rk_area with_margin = {{sprites.min.x - SPRITE_MARGIN, sprites.min.y - SPRITE_MARGIN},
                                 {sprites.max.x + SPRITE_MARGIN, sprites.max.y + SPRITE_MARGIN}};
    rk_viewport_fit(viewport, with_margin, 1);
}

static void cover(rk_render_frame *frame, float fade) {
    // A little larger than the view, so that rounding leaves no edge uncovered.
    const rk_area view = frame->visible;
    const rk_vec2 size = {(float)(view.max.x - view.min.x), (float)(view.max.y - view.min.y)};
    const rk_quad quad = {.corner = {(float)view.min.x - size.x / 8, (float)view.min.y - size.y / 8},
                          .across = {size.x * 1.25f, 0},
                          .down = {0, size.y * 1.25f},
                          .color = {0, 0, 0, rk_to_uint8(fade * 255)}};
    rk_render_frame_add_sprite(frame, NULL, &quad, (rk_depth){.layer = INT32_MAX, .y_sort = true, .y = FLT_MAX});
}

static void add_shapes(rk_render_frame *frame, const rk_stage_shot *shot) {
    for (size_t i = 0; i < shot->shape_count; i++) {
        rk_render_frame_add_shape(frame, &shot->shapes[i]);
    }
    for (size_t i = 0; shot->debug_shapes != NULL && i < shot->debug_shapes->shown.count; i++) {
        rk_render_frame_add_shape(frame, &shot->debug_shapes->shown.items[i].shape);
    }
}

void rk_stage_build_frame(rk_stage *stage, rk_world *world, const rk_stage_shot *shot, rk_render_frame *frame) {
    rk_viewport viewport = {.zoom = 1, .width = shot->width, .height = shot->height};
    if (stage->without_images) {
        rk_render_frame_begin(frame, viewport, rk_backdrop(stage->maps.background), shot->seconds);
        return;
    }
    rk_motion_carry_local_children(&stage->motion, world, shot->blend);
    aim(stage, world, shot->blend, &viewport);
    rk_render_frame_begin(frame, viewport, rk_backdrop(stage->maps.background), shot->seconds);
    rk_scene_maps_draw(&stage->maps, frame);
    rk_sprites_draw(&stage->images, world, &stage->motion, shot->blend, frame);
    add_shapes(frame, shot);
    if (shot->fade > 0) {
        cover(frame, shot->fade);
    }
    rk_render_frame_end(frame);
}

bool rk_stage_check_asset(rk_assets *assets, const rk_asset *asset, rk_report *report) {
    if (!rk_assets_can_import(assets, asset)) {
        return true;
    }
    const uint32_t errors_before = report->error_count;
    const bool is_map = asset->kind != NULL && strcmp(asset->kind, "map") == 0;
    const rk_loaded_asset *loaded = rk_assets_load_id(assets, asset->id, is_map ? "map" : NULL, report);
    if (loaded != NULL && is_map) {
        rk_map_art *art = rk_map_art_create_shared(loaded->value, assets, report);
        rk_map_art_check_unused(art);
        rk_map_art_destroy(art);
    }
    rk_asset_release(loaded);
    return report->error_count == errors_before;
}
