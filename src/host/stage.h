#pragma once
#include "assets/manager.h"
#include "modules/camera/painters.h"
#include "modules/lighting/lighting.h"
#include "modules/physics/terrain.h"
#include "modules/sprite/smoothing.h"
#include "render/shapes.h"
#include <retick/module.h>
#include <retick/tilemap.h>
#include <retick/world.h>

/// A loaded scene's maps and images, and the way from its world to a frame. It never keeps a world: each call may be
/// given another that holds the same entities.
typedef struct rk_stage rk_stage;

/// The types that a world needs for a stage to show anything.
extern const rk_module rk_tilemap_module, rk_sprite_module, rk_camera_module, rk_lighting_module;

typedef struct rk_stage_importers {
    rk_importer items[8];
    size_t count;
} rk_stage_importers;

/// The importers of images, sheets, maps and shaders, which a stage's manager must have.
rk_stage_importers rk_stage_list_importers(void);

/// A manager with only those.
rk_assets *rk_stage_create_assets(const rk_catalog *catalog);

typedef struct rk_stage_desc {
    rk_assets *assets;   ///< Must outlive the stage.
    rk_report *report;   ///< Must outlive the stage, which also reports images that fail on first use.
    bool without_images; ///< For a run that draws nothing: no image is read, and frames stay empty.
    bool forgives;       ///< A map that cannot be placed is left out, rather than a failure.
    rk_cameras *cameras; ///< Must last for as long as frames are built. NULL gives the stage its own.
    rk_smoothing_desc smoothing;
} rk_stage_desc;

/// Loads the maps and images that the world's entities refer to. A file that cannot be loaded is reported once, as
/// an error, and drawn as a placeholder. Returns NULL if the scene asks for a map or a level that does not exist.
rk_stage *rk_stage_create(rk_world *world, const rk_stage_desc *desc);
/// The frames that it built must not be drawn afterwards.
void rk_stage_destroy(rk_stage *stage);

/// Tells it of an asset that is reloaded or new. An image or a map shows from the next frame on, and frames that were
/// built before can still be drawn. What ticks read of a map stays as it is.
void rk_stage_reload(rk_stage *stage, uint64_t id);

/// Draws an entity's maps that much further on, for a drag in the editor. Their cells stay where they were.
void rk_stage_shift_maps(rk_stage *stage, rk_entity entity, rk_vec2 distance);

/// The view for systems. It lasts as long as the stage.
const rk_tiles *rk_stage_tiles(const rk_stage *stage);
/// Their outline, which is lent likewise.
const rk_terrain *rk_stage_terrain(const rk_stage *stage);
/// Covers all that ticks can read of the maps, and is the same on every machine.
uint64_t rk_stage_tiles_hash(const rk_stage *stage);

/// For an editor, which sets its preview and reads its tally.
rk_lighting *rk_stage_lighting(rk_stage *stage);

/// Notes where things are. Call it just before the last tick of a frame, which lasts `tick_seconds`.
void rk_stage_capture(rk_stage *stage, rk_world *world, float tick_seconds);
/// Call these two around every new tick, so that what moves only every Nth tick is drawn on its way.
void rk_stage_before_tick(rk_stage *stage, const rk_world *world);
void rk_stage_after_tick(rk_stage *stage, const rk_world *world);
/// Call these two around every correction, so that what it moves eases to its new place. They nest.
void rk_stage_before_correction(rk_stage *stage, rk_world *world);
void rk_stage_after_correction(rk_stage *stage, rk_world *world);
/// Drops the capture, so that frames show the world as it is until the next one. Call it after a rewind.
void rk_stage_forget_capture(rk_stage *stage);
/// Where an entity is drawn. From the first call on, captures cover entities without a sprite too.
rk_transform rk_stage_pose(rk_stage *stage, const rk_world *world, rk_entity entity, float blend);

typedef struct rk_stage_shot {
    uint32_t width, height; ///< The target's size in pixels.
    float blend;            ///< From 0, the world as it was captured, to 1, the world as it is.
    float fade;             ///< How far black covers the picture, from 0 to 1.
    double seconds;         ///< The clock for animated tiles and flicker.
    const rk_shape *shapes;
    size_t shape_count;
    const rk_debug_shapes *debug_shapes; ///< May be NULL, as may the next.
    const rk_painters *painters;
    float dt; ///< Seconds since the last frame, for the cameras and for smoothing.
    rk_framing_desc framing;
    rk_color background; ///< If it is transparent, the maps' is used.
    rk_light_quality light_quality;
    /// If it has a zoom, the world alone is shown from there: no camera, framing, post-process or overlay counts.
    rk_gaze free_gaze;
} rk_stage_shot;

/// Builds a whole frame, for a window's `present` or for `rk_render_frame_save_png`. Keep `frame` for the next call, so
/// that it need not allocate, and release it with `rk_render_frame_free`.
void rk_stage_build_frame(rk_stage *stage, rk_world *world, const rk_stage_shot *shot, rk_render_frame *frame);

/// Loads one file through the manager, a map with all its images, and reports its problems. A file that no importer
/// takes passes unread. Returns false if there was an error.
bool rk_stage_check_asset(rk_assets *assets, const rk_asset *asset, rk_report *report);
