#include "runtime/scene_changes.h"

#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "sim/sim.h"

static void fill_in_background(void *user, const rk_work *work) {
    rk_scene_fill(user, work);
}

static void announce_failure(rk_game *game, const rk_scene *scene, bool was_cancelled) {
    RK_LOG(game->logger, RK_LOG_DEBUG, "scenes", "%s %s", was_cancelled ? "cancelled" : "could not load",
           rk_scene_name(scene));
    RK_PUBLISH(game->events, rk_scene_load_failed, &(rk_scene_load_failed){&scene->request, was_cancelled});
}

static void finish_loading(void *user, bool cancelled) {
    rk_scene *scene = user;
    rk_game *game = scene->game;
    rk_scene_changes *changes = &game->changes;
    if (scene != changes->next) {
        rk_scene_destroy(scene);
        return;
    }
    // A replay loads ahead, and looks at how that went only when it gets there.
    changes->is_ready = game->timeline.is_playing_back || (scene->is_loaded && !cancelled);
    if (changes->is_ready) {
        return;
    }
    changes->next = NULL;
    changes->failed_request = rk_scene_request_hash(&scene->request);
    changes->failed_at = game->scene != NULL ? rk_sim_now(game->scene->sim) : 0;
    rk_scene_release_problems(scene, false);
    announce_failure(game, scene, cancelled);
    rk_scene_destroy(scene);
}

static void drop_next(rk_game *game, bool announces) {
    rk_scene_changes *changes = &game->changes;
    rk_scene *scene = changes->next;
    const bool is_ready = changes->is_ready;
    const rk_work_id work = changes->work;
    changes->next = NULL;
    changes->is_ready = false;
    changes->is_held = false;
    if (scene == NULL) {
        return;
    }
    if (announces) {
        announce_failure(game, scene, true);
    }
    if (is_ready) {
        rk_scene_destroy(scene);
    } else {
        // It is destroyed when its work resumes.
        rk_tasks_cancel(game->tasks, work);
    }
}

static void start_loading(rk_game *game, const rk_scene_request *request) {
    rk_scene *scene = rk_scene_create(game, request, NULL);
    drop_next(game, true);
    // A listener may have answered that with yet another scene, and would answer again if it heard of this.
    drop_next(game, false);
    RK_LOG(game->logger, RK_LOG_DEBUG, "scenes", "loading %s", rk_scene_name(scene));
    game->changes.next = scene;
    game->changes.next_asked_at = 0;
    game->changes.work = rk_tasks_start(game->tasks, &(rk_work_desc){fill_in_background, finish_loading, scene});
}

void rk_game_load_scene(rk_game *game, const rk_scene_request *request) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (!game->timeline.is_playing_back && !rk_game_is_over(game) && rk_online_lets_load(game) &&
        RK_PUBLISH(game->events, rk_scene_loading, &(rk_scene_loading){request})) {
        start_loading(game, request);
    }
}

void rk_game_cancel_loading(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (!game->timeline.is_playing_back && rk_online_lets_load(game)) {
        drop_next(game, true);
    }
}

void rk_scene_changes_expect(rk_game *game, const rk_scene_request *request) {
    const rk_scene *next = game->changes.next;
    if (request == NULL) {
        drop_next(game, true);
    } else if (next == NULL || rk_scene_request_hash(&next->request) != rk_scene_request_hash(request)) {
        start_loading(game, request);
    }
}

bool rk_game_is_loading(const rk_game *game, float *progress) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_scene *next = !game->timeline.is_playing_back ? game->changes.next : NULL;
    if (next != NULL && progress != NULL) {
        *progress = atomic_load(&next->progress);
    }
    return next != NULL;
}

float rk_game_fade(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->changes.fade;
}

static float fade_seconds_of(const rk_scene *scene) {
    const rk_game *game = scene->game;
    if (game->desc.waits_for_scenes || game->timeline.is_playing_back) {
        return 0;
    }
    return scene->request.fade_seconds != 0 ? rk_max(scene->request.fade_seconds, 0) : game->settings.fade_seconds;
}

void rk_scene_changes_fade(rk_scene_changes *changes, float seconds) {
    if (changes->is_ready) {
        changes->fade_seconds = fade_seconds_of(changes->next);
    }
    changes->fade = changes->fade_seconds > 0
                        ? rk_move_toward(changes->fade, changes->is_ready && !changes->is_held ? 1 : 0,
                                         seconds / changes->fade_seconds)
                        : 0;
}

static void stop_scene(rk_game *game) {
    const rk_builder *parts = game->parts;
    rk_session_deliver_effects(game, true);
    RK_PUBLISH(game->events, rk_scene_stopping, &(rk_scene_stopping){game->scene});
    rk_frame_systems_run(game, RK_PHASE_SCENE_STOP);
    for (size_t i = parts->listeners.count; i-- > 0;) {
        if (parts->listeners.items[i].stop != NULL) {
            parts->listeners.items[i].stop(parts->listeners.items[i].user, game->scene);
        }
    }
}

static void start_scene(rk_game *game, bool is_first) {
    const rk_builder *parts = game->parts;
    RK_LOG(game->logger, RK_LOG_DEBUG, "scenes", "started %s at tick %llu", rk_scene_name(game->scene),
           (unsigned long long)rk_sim_now(game->scene->sim));
    if (is_first) {
        rk_frame_systems_run(game, RK_PHASE_GAME_START);
    }
    for (size_t i = 0; i < parts->listeners.count; i++) {
        if (parts->listeners.items[i].start != NULL) {
            parts->listeners.items[i].start(parts->listeners.items[i].user, game->scene);
        }
    }
    rk_frame_systems_run(game, RK_PHASE_SCENE_START);
    RK_PUBLISH(game->events, rk_scene_started, &(rk_scene_started){game->scene});
}

void rk_scene_changes_switch_to(rk_game *game, rk_scene *scene, bool goes_on) {
    const rk_marker_span span = rk_profiler_begin(game->profiler, game->step_markers[RK_STEP_SCENE_CHANGE]);
    rk_scene *old = game->scene;
    const bool was_guarded = rk_game_guard_world(game, true);
    rk_scene_release_problems(scene, false);
    if (old != NULL) {
        stop_scene(game);
        rk_session_hand_over(game, scene, goes_on);
    }
    game->scene = scene;
    game->changes.seen_request = 0;
    game->changes.next_asked_at = 0;
    game->changes.failed_request = 0;
    rk_game_aim_frame(game);
    rk_timeline_start_scene(game, old != NULL && goes_on);
    rk_game_guard_world(game, true);
    rk_scene_destroy(old);
    rk_frame_systems_forgive(&game->frame_systems);
    start_scene(game, old == NULL);
    rk_world_events_follow_listeners(&scene->world_events, game->frame.world, game->events);
    rk_game_guard_world(game, was_guarded);
    rk_profiler_end(game->profiler, span);
}

static rk_scene *take_next(rk_game *game) {
    rk_scene *scene = game->changes.next;
    game->changes.next = NULL;
    game->changes.is_ready = false;
    game->changes.is_held = false;
    return scene;
}

void rk_scene_changes_switch(rk_game *game, bool goes_on) {
    game->changes.fade_seconds = fade_seconds_of(game->changes.next);
    game->changes.fade = game->changes.fade_seconds > 0 && game->scene != NULL ? 1 : 0;
    rk_scene_changes_switch_to(game, take_next(game), goes_on);
}

rk_scene *rk_scene_changes_load_now(rk_game *game, const rk_scene_request *request, const rk_keyframe *stand_in) {
    rk_scene *scene = rk_scene_create(game, request, stand_in);
    rk_scene_fill(scene, NULL);
    return scene;
}

rk_scene *rk_scene_changes_take(rk_game *game, const rk_scene_request *request) {
    const rk_scene *next = game->changes.next;
    const rk_terms *terms = game->timeline.entering;
    if (!game->timeline.is_playing_back || next == NULL || next->sim == NULL ||
        rk_scene_request_hash(&next->request) != rk_scene_request_hash(request) ||
        next->sim->desc.seed != terms->seed || next->sim->desc.player_count != terms->player_count) {
        return rk_scene_changes_load_now(game, request, NULL);
    }
    rk_tasks_wait(game->tasks, game->changes.work);
    return take_next(game);
}

void rk_scene_changes_forget(rk_game *game, bool announces) {
    drop_next(game, announces);
    game->changes.seen_request = 0;
    game->changes.next_asked_at = 0;
    game->changes.failed_request = 0;
}

void rk_scene_changes_start(rk_game *game, const rk_scene_request *request) {
    if (game->timeline.is_replay) {
        rk_timeline_start_replay(game);
        return;
    }
    rk_scene *scene = rk_scene_create(game, request, NULL);
    // Nothing else is printing meanwhile, so the problems need not wait.
    rk_scene_release_problems(scene, false);
    rk_scene_fill(scene, NULL);
    if (scene->is_loaded) {
        rk_scene_changes_switch_to(game, scene, false);
    } else {
        rk_scene_destroy(scene);
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
    }
}

void rk_scene_changes_wait(rk_game *game) {
    if (game->changes.next != NULL && game->desc.waits_for_scenes && !rk_game_is_over(game)) {
        rk_tasks_wait(game->tasks, game->changes.work);
    }
}

bool rk_scene_changes_can_switch(const rk_game *game) {
    const rk_scene_changes *changes = &game->changes;
    return changes->next != NULL && changes->is_ready && !rk_game_is_over(game) &&
           (fade_seconds_of(changes->next) == 0 || changes->fade >= 1);
}

void rk_scene_changes_settle(rk_game *game) {
    rk_timeline_settle(game);
    if (!game->timeline.is_playing_back && !rk_online_owns_scenes(game)) {
        rk_scene_changes_wait(game);
        if (rk_scene_changes_can_switch(game)) {
            rk_scene_changes_switch_to(game, take_next(game), true);
        }
    }
}

/// `strings` gets the name, the parameters and a NULL. They point into `text`.
static rk_scene_request read_request(const rk_game *game, const rk_scene_row *row, rk_text *text, rk_strings *strings) {
    if (row->document.id != 0) {
        const rk_asset *asset = rk_catalog_find(rk_assets_catalog(game->assets), row->document.id);
        rk_text_append_bytes(text, "scene", sizeof "scene");
        rk_text_printf(text, "path=%s", asset != NULL ? asset->path : "(a scene that is gone)");
    } else {
        rk_text_append_bytes(text, row->request, sizeof row->request);
    }
    for (const char *at = text->items; at < text->items + text->count && (*at != '\0' || strings->count == 0);
         at += strlen(at) + 1) {
        rk_array_push(strings, at);
    }
    rk_array_push(strings, NULL);
    return (rk_scene_request){.name = strings->items[0], .parameters = strings->items + 1};
}

// A system may well ask in every tick for as long as its condition holds.
static bool is_news(const rk_game *game, const rk_scene_request *request) {
    const rk_scene_changes *changes = &game->changes;
    const uint64_t hash = rk_scene_request_hash(request);
    const uint64_t since_failure = rk_sim_now(game->scene->sim) - changes->failed_at;
    if (hash == changes->failed_request && since_failure < game->settings.tick_rate) {
        return false;
    }
    return changes->next == NULL || hash != rk_scene_request_hash(&changes->next->request);
}

void rk_scene_changes_follow_request(rk_game *game, const rk_scene_row *row) {
    rk_scene_changes *changes = &game->changes;
    uint64_t seen = changes->seen_request;
    changes->seen_request = row->requested_at;
    if (row->requested_at < changes->next_asked_at) {
        changes->next_asked_at = 0;
        rk_game_cancel_loading(game);
        // The request that this one had replaced, if there was one, stands again.
        seen = 0;
    }
    if (row->requested_at <= seen) {
        return;
    }
    rk_text text = {0};
    rk_strings strings = {0};
    const rk_scene_request request = read_request(game, row, &text, &strings);
    if (is_news(game, &request)) {
        const rk_scene *before = changes->next;
        rk_game_load_scene(game, &request);
        changes->next_asked_at = changes->next != before ? changes->seen_request : changes->next_asked_at;
    }
    rk_array_free(&strings);
    rk_array_free(&text);
}

void rk_scene_changes_follow_ticks(rk_game *game) {
    const rk_scene_row *row = rk_sim_scene_row(game->scene->sim);
    if (rk_online_is_in_match(game)) {
        return;
    }
    if (row->quits) {
        rk_game_quit(game, row->status);
    }
    if (!game->timeline.is_playing_back) {
        rk_scene_changes_follow_request(game, row);
    }
}

static void run_stop_hooks(rk_game *game) {
    drop_next(game, false);
    if (game->scene != NULL) {
        rk_game_guard_world(game, true);
        // What was posted counts on a running scene.
        rk_tasks_drain(game->tasks);
        stop_scene(game);
        rk_frame_systems_run(game, RK_PHASE_GAME_STOP);
    }
}

void rk_scene_changes_stop(rk_game *game) {
    run_stop_hooks(game);
    rk_scene_destroy(game->scene);
    game->scene = NULL;
}

rk_scene *rk_scene_changes_retire(rk_game *game) {
    run_stop_hooks(game);
    // Its work has been cancelled, and may count on a running scene as it resumes.
    rk_tasks_drop_owner(game->tasks, game->scene);
    rk_game_guard_world(game, false);
    rk_scene *scene = game->scene;
    game->scene = NULL;
    return scene;
}
