#pragma once
#include "sim/banks.h"
#include "sim/tape/segment.h"
#include <retick/scene.h>
#include <retick/tasks.h>

/// The way from one scene to the next: request, loading, fade and switch.
typedef struct rk_scene_changes {
    rk_scene *next; ///< Loading or loaded, or NULL.
    rk_work_id work;
    bool is_ready; ///< `next` has loaded.
    bool is_held;  ///< It waits for more than that, so the screen does not fade yet.
    float fade, fade_seconds;

    // Following what ticks ask for. Ticks here are as in `rk_scene_row.requested_at`.
    uint64_t seen_request;
    uint64_t next_asked_at; ///< 0 if it was not a tick that asked for `next`.
    uint64_t failed_request, failed_at;
} rk_scene_changes;

/// Loads a scene on this thread and starts it afresh, if it can. A replay has its own.
void rk_scene_changes_start(rk_game *game, const rk_scene_request *request);
void rk_scene_changes_stop(rk_game *game);
/// The same, but gives the scene to the caller to destroy. NULL if there was none.
rk_scene *rk_scene_changes_retire(rk_game *game);

/// After ticks have run or been rewound: takes up their request, or drops one that they no longer make.
void rk_scene_changes_follow_ticks(rk_game *game);
void rk_scene_changes_fade(rk_scene_changes *changes, float seconds);
/// Between two ticks: switches to the next scene if its time has come.
void rk_scene_changes_settle(rk_game *game);

// For a match, which chooses both the scenes and the ticks at which they start.

/// Takes up the request of a state that is confirmed.
void rk_scene_changes_follow_request(rk_game *game, const rk_scene_row *row);
/// Starts loading a scene unless that is `next` already, with no listener's leave. NULL drops `next`.
void rk_scene_changes_expect(rk_game *game, const rk_scene_request *request);
/// Waits for `next` to load, in a game that waits for scenes.
void rk_scene_changes_wait(rk_game *game);
/// Whether `next` has loaded and the screen has faded.
bool rk_scene_changes_can_switch(const rk_game *game);
/// Starts `next`, which has loaded. Unless it `goes_on`, it takes nothing over from the running scene.
void rk_scene_changes_switch(rk_game *game, bool goes_on);

// For a tape, which does so too. Their scenes are never NULL, may not have loaded, and hold back their problems.

/// Loads it on this thread. `stand_in`, unless it is NULL, takes the place of what the request names.
rk_scene *rk_scene_changes_load_now(rk_game *game, const rk_scene_request *request, const rk_keyframe *stand_in);
/// Waits for `next` and takes it, if a tape has had that scene loaded ahead. Otherwise it loads it now.
rk_scene *rk_scene_changes_take(rk_game *game, const rk_scene_request *request);
void rk_scene_changes_switch_to(rk_game *game, rk_scene *scene, bool goes_on);
/// Drops `next`, and what ticks have asked for so far.
void rk_scene_changes_forget(rk_game *game, bool announces);
