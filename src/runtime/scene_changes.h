#pragma once
#include <retick/scene.h>
#include <retick/tasks.h>

/// The way from one scene to the next: request, loading, fade and switch.
typedef struct rk_scene_changes {
    rk_scene *next; ///< Loading or loaded, or NULL.
    rk_work_id work;
    bool is_ready; ///< `next` has loaded.
    float fade, fade_seconds;

    // Following what ticks ask for. Ticks here are as in `rk_scene_row.requested_at`.
    uint64_t seen_request;
    uint64_t next_asked_at; ///< 0 if it was not a tick that asked for `next`.
    uint64_t failed_request, failed_at;

    size_t recorded_scenes_started; ///< In a replay.
} rk_scene_changes;

/// Loads the first scene on this thread and starts it, if it can. A replay has its own.
void rk_scene_changes_start(rk_game *game, const rk_scene_request *request);
void rk_scene_changes_stop(rk_game *game);

/// After ticks have run or been rewound: takes up their request, or drops one that they no longer make.
void rk_scene_changes_follow_ticks(rk_game *game);
void rk_scene_changes_fade(rk_scene_changes *changes, float seconds);
/// Between two ticks: switches to the next scene if its time has come.
void rk_scene_changes_settle(rk_game *game);
