#pragma once
#include "runtime/resident.h"
#include "runtime/world_events.h"
#include "sim/tape/segment.h"
#include <retick/scene.h>
#include <retick/tasks.h>
#include <stdatomic.h>

/// One loading or running scene.
struct rk_scene {
    rk_game *game;
    rk_scene_desc desc;
    rk_scene_request request; ///< With strings of its own.
    rk_sim *sim;
    rk_services *services;
    void *state;
    rk_world_events world_events;
    /// Called before and after each new tick, by whatever draws the scene. May be NULL.
    void (*around_tick)(void *user, const rk_world *world, bool has_run);
    /// The same around a correction: a rollback or a repair, online. It has the same user, and may be NULL.
    void (*around_correction)(void *user, rk_world *world, bool has_run);
    void *around_tick_user;
    rk_resident_set resident;
    RK_ARRAY(const rk_loaded_asset *) held_assets;
    uint64_t content_hash;                 ///< Of all that its ticks can read. Complete once it has loaded.
    uint64_t first_state_hash, tiles_hash; ///< Parts of that: of the world as it was loaded, and of its maps.
    const rk_keyframe *stand_in;           ///< To load in place of what the request names, or NULL.

    /// The game's report is for the game thread, so this one holds problems back until the scene has loaded.
    rk_report report;
    RK_ARRAY(rk_error) held_problems;
    bool holds_problems;

    const rk_work *work; ///< While `load` runs.
    _Atomic float progress;
    bool has_reported_depth; ///< Of local entities.
    bool forgives;           ///< The editor's: it loads whatever fails, with all that can be shown. It never ticks.
    bool is_initialised, is_loaded;
    rk_arena arena;
};

/// On the game thread: runs `initialise`. Never NULL. `is_initialised` and its report tell how that went.
rk_scene *rk_scene_create(rk_game *game, const rk_scene_request *request, const rk_keyframe *stand_in);
/// On any thread: fills the world, and sets `is_loaded` if that went well. `work` may be NULL.
void rk_scene_fill(rk_scene *scene, const rk_work *work);
/// On the game thread: passes on the problems so far, and all later ones at once. `as_warnings` is for those so far.
void rk_scene_release_problems(rk_scene *scene, bool as_warnings);
/// Copies the first error that it holds back, if it has one and `err` is not NULL.
void rk_scene_first_error(const rk_scene *scene, rk_error *err);
/// On the game thread. NULL is fine.
void rk_scene_destroy(rk_scene *scene);

/// Warns of each parameter that is not among `keys`, which ends with NULL.
void rk_scene_check_parameters(const rk_scene *scene, const char *const *keys, rk_report *report);
/// For a listener's `prepare`: counts something else that ticks can read into the content hash.
void rk_scene_cover(rk_scene *scene, uint64_t hash);
/// Equal for requests of the same name and parameters.
uint64_t rk_scene_request_hash(const rk_scene_request *request);
/// `arena` owns its strings.
rk_scene_request rk_scene_request_copy(rk_arena *arena, const rk_scene_request *request);
void rk_scene_tell_of_correction(rk_scene *scene, bool has_run);
