// A hot reload makes a whole new game, since nothing that the old code has registered can be trusted to outlive it.
#include "runtime/timeline/inside.h"

/// The running scene, in its present state, as `next` has it.
static rk_scene *load_again(rk_game *next, rk_game *previous) {
    rk_keyframe present = {0};
    present.snapshot = rk_sim_save(previous->scene->sim, &present.size);
    rk_scene *scene = rk_timeline_load_scene(next, &rk_timeline_segment(previous)->terms, NULL);
    const bool ok = scene->is_loaded && rk_timeline_restore(scene->sim, &present, NULL, &scene->report);
    free(present.snapshot);
    if (ok) {
        return scene;
    }
    rk_scene_release_problems(scene, false);
    rk_scene_destroy(scene);
    return NULL;
}

static void move_timeline(rk_timeline_state *next, rk_timeline_state *previous) {
    rk_timeline_free(next);
    *next = *previous;
    next->arrival = (rk_arrival){0};
    next->orders.items = NULL;
    next->orders.count = 0;
    next->orders.capacity = 0;
    previous->owns_tape = false;
    previous->recording = (rk_recording){0};
    previous->watch = NULL;
    previous->loop = (rk_time_loop){0};
    // So that it never adds a step.
    previous->is_replay = true;
    previous->is_playing_back = true;
}

bool rk_game_succeed(rk_game *next, rk_game *previous) {
    rk_timeline_catch_up(previous);
    rk_scene *scene = load_again(next, previous);
    if (scene == NULL) {
        return false;
    }
    rk_scene_changes_forget(previous, false);
    move_timeline(&next->timeline, &previous->timeline);
    next->session.desc = previous->session.desc;
    previous->session.desc.replay = NULL;
    next->session.seating = previous->session.seating;
    next->session.local_players.wanted = previous->session.local_players.wanted;
    next->session.local_players.managed = previous->session.local_players.managed;
    next->session.watcher = previous->session.watcher;
    previous->session.watcher = NULL;
    next->clock = previous->clock;
    rk_game_start(next, NULL);
    // What the new code makes of the state from here on is not what the tape has.
    next->timeline.is_astray = true;
    rk_timeline_switch_scene(next, scene, false);
    if (!next->timeline.is_playing_back) {
        rk_timeline_begin_segment(next, RK_ORIGIN_RELOAD);
        rk_scene_changes_follow_ticks(next);
    }
    return true;
}
