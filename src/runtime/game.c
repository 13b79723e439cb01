#include "runtime/game.h"

#include "assets/manager.h"
#include "base/check.h"
#include "ecs/world.h"
#include "runtime/codes.h"
#include "runtime/game_assets.h"
#include "runtime/game_services.h"
#include "runtime/options.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"

#define FASTEST_TIME_SCALE 64.0f

bool rk_game_fail(rk_game *game, rk_status status, const rk_error *err) {
    rk_game_quit(game, (int)status);
    return rk_report_add(game->report, err);
}

static bool read_options(rk_game *game, const rk_game_desc *desc) {
    const rk_tape *replay = game->session.desc.replay;
    const rk_options_desc options = {.declarations = game->parts->options.items,
                                     .declaration_count = game->parts->options.count,
                                     .project = &game->parts->project,
                                     .ignores_user_file = desc->ignores_user,
                                     .ignores_environment = desc->ignores_user,
                                     .settings = desc->settings,
                                     .recorded =
                                         replay != NULL ? replay->segments.items[0]->terms.billing.settings : NULL};
    game->options = rk_options_create(&options, game->report);
    if (game->options != NULL) {
        game->settings = rk_engine_settings_from(game->options);
    }
    return game->options != NULL;
}

static bool connect_parts(rk_game *game) {
    rk_error err;
    if (!rk_game_start_services(game, &err)) {
        return rk_report_add(game->report, &err);
    }
    if (!rk_frame_systems_build(game, &err)) {
        rk_builder_locate_problem(game->parts, &err);
        return rk_report_add(game->report, &err);
    }
    return true;
}

static void name_steps(rk_game *game) {
    static const char *const names[RK_STEP_COUNT] = {"frame",        "posted work", "input",   "events",
                                                     "timers",       "ticks",       "effects", "scene change",
                                                     "scene update", "scene render"};
    for (size_t i = 0; i < RK_STEP_COUNT; i++) {
        game->step_markers[i] = rk_profiler_marker(game->profiler, names[i]);
    }
}

rk_game *rk_builder_assemble(rk_builder *builder, const rk_game_desc *desc, const rk_session_desc *session) {
    rk_builder_settle_plugins(builder);
    rk_builder_prepare_assets(builder);
    rk_game *game = RK_NEW(rk_game, 1);
    game->parts = builder;
    game->report = builder->report;
    game->desc = *desc;
    game->session.desc = *session;
    if (session->replay != NULL) {
        game->desc.seed = session->replay->segments.items[0]->terms.seed;
    }
    rk_timeline_init(&game->timeline, session->replay);
    game->clock.scale = 1;
    game->frame = (rk_frame){.game = game, .mode = desc->mode != 0 ? desc->mode : RK_MODE_PLAY};
    rk_frame_input_init(&game->input, game);

    if (!read_options(game, desc) || !connect_parts(game)) {
        rk_game_destroy(game);
        return NULL;
    }
    rk_session_seat_players(game);
    rk_frame_input_configure(&game->input);
    name_steps(game);
    return game;
}

bool rk_game_start(rk_game *game, const rk_scene_request *first_scene) {
    for (size_t i = 0; i < game->parts->plugins.count; i++) {
        const rk_loaded_plugin *plugin = &game->parts->plugins.items[i];
        RK_QUEUE(game->events, rk_plugin_loaded, &(rk_plugin_loaded){plugin->id, plugin->version});
    }
    if (first_scene == NULL) {
        return true;
    }
    rk_scene_changes_start(game, first_scene->name != NULL ? first_scene : &game->parts->project.start_scene);
    if (game->scene == NULL) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
    }
    return game->scene != NULL;
}

rk_game *rk_builder_build(rk_builder *builder, const rk_game_desc *desc) {
    rk_game *game = rk_builder_assemble(builder, desc, &(rk_session_desc){0});
    if (game != NULL && !rk_game_start(game, &desc->scene)) {
        rk_game_destroy(game);
        return NULL;
    }
    return game;
}

int rk_game_destroy(rk_game *game) {
    if (game == NULL) {
        return RK_STATUS_OK;
    }
    RK_ASSERT(!game->is_in_frame);
    atomic_store(&game->is_over, true);
    if (game->tasks != NULL) {
        rk_tasks_take_over(game->tasks);
        // First of all, since a stop hook may wait for a thread that is waiting for the game thread.
        rk_tasks_close(game->tasks);
        rk_online_finish(game);
        rk_session_finish(game);
        rk_scene_changes_stop(game);
        rk_tasks_stop(game->tasks);
    }
    for (size_t i = game->parts->plugins.count; game->events != NULL && i-- > 0;) {
        const rk_loaded_plugin *plugin = &game->parts->plugins.items[i];
        RK_PUBLISH(game->events, rk_plugin_unloading, &(rk_plugin_unloading){plugin->id, plugin->version});
    }
    if (game->assets != NULL) {
        rk_assets_report_unmended(game->assets, game->report);
    }
    rk_game_end_services(game);
    if (game->options != NULL) {
        rk_options_report_misreads(game->options, game->report);
    }
    rk_options_destroy(game->options);
    rk_frame_systems_free(&game->frame_systems);
    rk_frame_input_free(&game->input);
    rk_local_players_free(&game->session.local_players);
    rk_timeline_free(&game->timeline);
    rk_lobby_free(&game->lobby);
    rk_map_free(&game->system_markers);
    rk_builder_destroy(game->parts);
    const int status = atomic_load(&game->status);
    free(game);
    return status;
}

void rk_game_quit(rk_game *game, int status) {
    int none_yet = RK_STATUS_OK;
    atomic_compare_exchange_strong(&game->status, &none_yet, status);
    atomic_store(&game->is_over, true);
}

bool rk_game_is_over(const rk_game *game) {
    return atomic_load(&game->is_over);
}

rk_services *rk_game_services(rk_game *game) {
    return game->services;
}

rk_report *rk_game_report(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->report;
}

rk_scene *rk_game_scene(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->scene;
}

rk_sim *rk_game_sim(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->scene != NULL ? game->scene->sim : NULL;
}

void rk_game_aim_frame(rk_game *game) {
    game->frame.scene = game->scene;
    game->frame.world = rk_scene_world(game->scene);
    game->frame.services = game->scene->services;
    game->frame.engine.resident = game->frame.world->resident;
}

bool rk_game_guard_world(rk_game *game, bool is_guarded) {
    const bool was_guarded = game->is_guarded;
    game->is_guarded = is_guarded;
    if (game->scene != NULL) {
        rk_scene_world(game->scene)->is_in_frame = is_guarded && game->frame.mode == RK_MODE_PLAY;
    }
    return was_guarded;
}

void rk_game_set_mode(rk_game *game, rk_mode mode) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_mode_changed event = {.from = game->frame.mode, .to = mode};
    if (event.from != event.to) {
        game->frame.mode = mode;
        rk_game_guard_world(game, game->is_guarded);
        RK_PUBLISH(game->events, rk_mode_changed, &event);
    }
}

void rk_game_set_time_scale(rk_game *game, float scale) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (!rk_online_is_in_match(game)) {
        game->clock.scale = scale > 0 ? rk_min(scale, FASTEST_TIME_SCALE) : 0;
    }
}

float rk_game_time_scale(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->clock.scale;
}

static void change_pause(rk_game *game, bool is_paused) {
    if (game->clock.is_paused != is_paused && !rk_online_is_in_match(game)) {
        game->clock.is_paused = is_paused;
        RK_PUBLISH(game->events, rk_pause_changed, &(rk_pause_changed){is_paused});
    }
}

void rk_game_hold(rk_game *game, bool is_held) {
    game->clock.is_held = is_held && !rk_online_is_in_match(game);
    game->clock.waits_for_reload &= is_held;
    change_pause(game, is_held);
}

void rk_game_set_paused(rk_game *game, bool is_paused) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (game->is_guarded) {
        // A game may well say in every frame whether its pause menu is open.
        change_pause(game, is_paused || game->clock.is_held);
    } else {
        rk_game_hold(game, is_paused);
    }
}

bool rk_game_is_paused(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->clock.is_paused;
}

bool rk_game_is_held(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return game->clock.is_held;
}

void rk_game_step(rk_game *game, uint32_t ticks) {
    rk_game_set_paused(game, true);
    game->clock.steps_owed += game->clock.is_paused ? ticks : 0;
}
