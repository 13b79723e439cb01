#include "host/stage.h"

#include "modules/camera/aim.h"
#include "modules/sprite/sprites.h"
#include "modules/tilemap/scene_maps.h"
#include <retick/sprite.h>

/// With no camera, how much a small map is enlarged at most.
#define MAX_FITTED_ZOOM 8
/// With no camera and no map, the room that is left around the sprites, in world pixels.
#define SPRITE_MARGIN 32

struct rk_stage {
    bool without_images;
    rk_scene_maps maps;
    rk_sprite_images images;
    rk_motion motion;
    rk_camera_memory camera;
    rk_area first_sprites; ///< Where sprites were when there first were any. Chasing them would make the view wander.
};

rk_stage *rk_stage_create(rk_world *world, const rk_stage_desc *desc) {
    rk_stage *stage = RK_NEW(rk_stage, 1);
    stage->without_images = desc->without_images;
    stage->images = (rk_sprite_images){.catalog = desc->catalog, .report = desc->report};
    if (!rk_scene_maps_load(&stage->maps, world, desc->catalog, desc->report)) {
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
    rk_motion_note_all(&stage->motion, world, RK_TYPE(rk_sprite));
    rk_camera_capture(&stage->motion, world);
}

void rk_stage_forget_capture(rk_stage *stage) {
    rk_motion_forget(&stage->motion);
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

void rk_stage_build_frame(rk_stage *stage, rk_world *world, const rk_stage_shot *shot, rk_render_frame *frame) {
    rk_viewport viewport = {.zoom = 1, .width = shot->width, .height = shot->height};
    if (stage->without_images) {
        rk_render_frame_begin(frame, viewport, rk_backdrop(stage->maps.background), shot->seconds);
        return;
    }
    aim(stage, world, shot->blend, &viewport);
    rk_render_frame_begin(frame, viewport, rk_backdrop(stage->maps.background), shot->seconds);
    rk_scene_maps_draw(&stage->maps, frame);
    rk_sprites_draw(&stage->images, world, &stage->motion, shot->blend, frame);
    rk_render_frame_end(frame);
}

static void check_map(const char *file, rk_report *report) {
    rk_map_model *model = rk_map_model_load(file, report);
    if (model == NULL) {
        return;
    }
    rk_map_art *art = rk_map_art_create(model, report);
    rk_map_art_check_unused(art);
    rk_map_art_destroy(art);
    rk_map_model_destroy(model);
}

static void check_image(const char *file, rk_report *report) {
    rk_image image;
    rk_error err = {0};
    if (!rk_image_load(&image, file, &err)) {
        rk_report_add(report, &err);
    }
    rk_image_free(&image);
}

bool rk_stage_check_asset(const char *file, const char *kind, rk_report *report) {
    const uint32_t errors_before = report->error_count;
    if (kind != NULL && strcmp(kind, "map") == 0) {
        check_map(file, report);
    } else if (kind != NULL && strcmp(kind, "image") == 0) {
        check_image(file, report);
    }
    return report->error_count == errors_before;
}
