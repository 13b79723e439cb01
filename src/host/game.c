#include "host/game.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "host/rerun.h"
#include "render/canvas.h"
#include "runtime/scene.h"
#include "sim/bots.h"
#include "sim/messages.h"
#include "sim/sync_test.h"
#include <retick/math.h>
#include <stdio.h>

rk_sim *rk_content_create_sim(const rk_content *content, rk_sim_desc desc, rk_error *err) {
    const rk_module *const modules[] = {&rk_tilemap_module, &rk_sprite_module, &rk_camera_module, content->scripts,
                                        NULL};
    desc.modules = modules;
    desc.actions = content->project->actions;
    desc.action_count = content->project->action_count;
    return rk_sim_create(&desc, err);
}

bool rk_game_fail(rk_game *game, rk_status status, const rk_error *err) {
    game->status = game->status == RK_STATUS_OK ? status : game->status;
    return rk_report_add(game->desc.report, err);
}

static void show_message(void *user, const rk_message *message) {
    rk_game *game = user;
    game->failure_count += message->kind == RK_MESSAGE_FAILED_ASSERTION || message->kind == RK_MESSAGE_FAILED_COMMAND;
    rk_message_print(rk_sim_world(game->sim), message);
}

static rk_history_desc choose_history(const rk_history_settings *wanted, const rk_run_options *options, uint32_t rate) {
    const uint64_t rollback_ticks = ((uint64_t)wanted->rollback_ms * rate + 999) / 1000;
    const uint64_t least_ticks = options->sync_test > 0 ? options->sync_test : 1;
    return (rk_history_desc){
        .off = options->sync_test == 0 && (options->no_history || !wanted->enabled),
        .checkpoint_interval =
            options->checkpoint_interval != 0 ? (uint32_t)options->checkpoint_interval : wanted->checkpoint_interval,
        .rollback_ticks = (uint32_t)(rollback_ticks > least_ticks ? rollback_ticks : least_ticks),
        .rewind_ticks = rk_to_uint32(wanted->rewind_seconds * (float)rate),
    };
}

/// All but the content hash, which needs the scene loaded.
static rk_session choose_session(const rk_game_desc *desc) {
    if (desc->replay != NULL) {
        return desc->replay->session;
    }
    const rk_project *project = desc->content.project;
    const rk_run_options *options = &desc->options;
    const rk_asset *scene =
        options->bots > 0 && project->play_scene != NULL ? project->play_scene : project->start_scene;
    return (rk_session){
        .scene = options->scene != NULL ? options->scene : scene->path,
        .seed = options->has_seed || options->headless ? options->seed : rk_hash_combine(rk_clock_ns(), 0),
        .tick_rate = desc->content.settings.tick_rate,
        .player_count = options->bots > 0 ? (uint32_t)options->bots : 1,
    };
}

static bool create_sim(rk_game *game, const rk_session *session) {
    const rk_run_options *options = &game->desc.options;
    const rk_sim_desc desc = {
        .tick_rate = session->tick_rate,
        .seed = session->seed,
        .player_count = session->player_count,
        .on_message = show_message,
        .user = game,
        .history = choose_history(&game->desc.content.settings.history, options, session->tick_rate),
        .thread_count = (uint32_t)options->threads,
        .no_simd = options->no_simd,
        // A sync test is looking for trouble, so it uses the workers even where they do not pay.
        .always_parallel = options->chaos && options->threads > 1,
    };
    rk_error err;
    game->sim = rk_content_create_sim(&game->desc.content, desc, &err);
    game->tick_rate = session->tick_rate;
    return game->sim != NULL || rk_report_add(game->desc.report, &err);
}

/// A scene is named from `assets/`, or else is any file, such as a dump. Returns NULL if there is none.
static const char *find_scene_file(rk_arena *arena, const rk_project *project, const char *scene) {
    const char *in_assets = rk_path_join(arena, rk_path_join(arena, project->folder, "assets"), scene);
    if (rk_path_kind_of(in_assets) == RK_PATH_FILE) {
        return in_assets;
    }
    return rk_path_kind_of(scene) == RK_PATH_FILE ? scene : NULL;
}

static bool load_scene(rk_game *game, const char *scene) {
    const rk_project *project = game->desc.content.project;
    rk_report *report = game->desc.report;
    const char *file = find_scene_file(&game->arena, project, scene);
    if (file == NULL && game->desc.replay != NULL && !game->desc.verify) {
        return rk_rerun_load_keyframe(game);
    }
    if (file == NULL) {
        const rk_asset *asset =
            rk_catalog_resolve(&project->catalog, scene, "scene", (rk_place){project->folder}, report);
        file = asset != NULL ? asset->file : NULL;
    }
    return file != NULL && rk_scene_load(rk_sim_world(game->sim), file, &project->catalog, report);
}

static bool create_stage(rk_game *game) {
    game->assets = rk_stage_create_assets(&game->desc.content.project->catalog);
    const rk_stage_desc desc = {.assets = game->assets,
                                .report = game->desc.report,
                                .without_images = game->desc.options.headless && game->desc.options.screenshot == NULL};
    game->stage = rk_stage_create(rk_sim_world(game->sim), &desc);
    return game->stage != NULL &&
           rk_sim_lend(game->sim, (rk_value){RK_TYPE(rk_tiles), rk_stage_tiles(game->stage)}, NULL);
}

/// Covers all that ticks can see: the scripts, the maps, the actions, and the scene as it was loaded.
static uint64_t hash_content(rk_game *game) {
    const rk_project *project = game->desc.content.project;
    uint64_t hash = rk_hash_combine(game->desc.content.source_hash, rk_stage_tiles_hash(game->stage));
    hash = rk_hash_combine(hash, game->desc.content.settings.tick_rate);
    for (uint32_t i = 0; i < project->action_count; i++) {
        hash = rk_hash_combine(hash, project->actions[i].axis_steps);
    }
    return rk_hash_combine(hash, rk_sim_hash(game->sim));
}

bool rk_game_start(rk_game *game, const rk_game_desc *desc) {
    *game = (rk_game){.desc = *desc};
    const rk_session session = choose_session(desc);
    if (!create_sim(game, &session) || !load_scene(game, session.scene) || !create_stage(game)) {
        game->status = RK_STATUS_BAD_INPUT;
        return false;
    }
    const uint64_t content_hash = hash_content(game);
    if (desc->replay != NULL) {
        rk_rerun_start(game, content_hash);
    }
    if (desc->options.record != NULL) {
        rk_error err;
        game->recorder = rk_recorder_start(desc->options.record, game->sim, session.scene, content_hash, &err);
        if (game->recorder == NULL) {
            return rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
        }
    }
    game->has_started = true;
    return true;
}

bool rk_game_is_over(const rk_game *game) {
    const uint64_t now = rk_sim_now(game->sim);
    return game->status != RK_STATUS_OK || (game->desc.options.has_ticks && now >= game->desc.options.ticks) ||
           (game->desc.replay != NULL && now >= game->desc.replay->end);
}

bool rk_game_takes_input(const rk_game *game) {
    return game->desc.replay == NULL && game->desc.options.bots == 0;
}

static void record(rk_game *game) {
    rk_error err;
    if (game->recorder != NULL && !rk_recorder_follow(game->recorder, &err)) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
}

void rk_game_tick(rk_game *game) {
    const rk_run_options *options = &game->desc.options;
    if (game->desc.replay != NULL) {
        rk_replay_feed(game->desc.replay, game->sim);
    }
    for (uint32_t player = 0; game->desc.replay == NULL && player < options->bots; player++) {
        rk_bot_play(game->sim, player);
    }
    rk_sim_tick(game->sim);
    record(game);

    rk_error err;
    const rk_sync_test test = {.depth = (uint32_t)options->sync_test, .chaos = options->chaos};
    if (test.depth > 0 && !rk_sync_test_run(test, game->sim, &err)) {
        rk_game_fail(game, RK_STATUS_NOT_DETERMINISTIC, &err);
    }
    if (game->desc.replay != NULL) {
        rk_rerun_compare(game);
    }
}

void rk_game_rewind(rk_game *game, uint64_t ticks) {
    const uint64_t reach = rk_sim_now(game->sim) - rk_sim_oldest(game->sim);
    rk_sim_rewind(game->sim, rk_sim_now(game->sim) - (ticks < reach ? ticks : reach), NULL);
    rk_stage_forget_capture(game->stage);
    record(game);
}

const rk_render_frame *rk_game_draw(rk_game *game, uint32_t width, uint32_t height, float blend) {
    const double seconds = (double)rk_sim_now(game->sim) / game->tick_rate;
    const rk_stage_shot shot = {.width = width, .height = height, .blend = blend, .seconds = seconds};
    rk_stage_build_frame(game->stage, rk_sim_world(game->sim), &shot, &game->frame);
    const uint32_t background = game->desc.content.settings.window.background;
    game->frame.clear_color =
        (rk_color){(uint8_t)(background >> 16), (uint8_t)(background >> 8), (uint8_t)background, 255};
    return &game->frame;
}

static bool save_screenshot(rk_game *game, rk_error *err) {
    const rk_window_settings *window = &game->desc.content.settings.window;
    const bool was_drawn = game->frame.viewport.width > 0;
    const uint32_t width = was_drawn ? game->frame.viewport.width : window->width;
    const uint32_t height = was_drawn ? game->frame.viewport.height : window->height;
    return rk_render_frame_save_png(rk_game_draw(game, width, height, 1), game->desc.options.screenshot, err);
}

// After a failed check too: the state that it stopped in is what the maker will want to look at.
static void write_results(rk_game *game) {
    const rk_run_options *options = &game->desc.options;
    const rk_catalog *catalog = &game->desc.content.project->catalog;
    rk_error err;
    if (options->prints_hash) {
        printf("tick %llu hash %016llx\n", (unsigned long long)rk_sim_now(game->sim),
               (unsigned long long)rk_sim_hash(game->sim));
        (void)fflush(stdout);
    }
    if (options->dump != NULL && !rk_scene_save(rk_sim_world(game->sim), catalog, options->dump, &err)) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (options->screenshot != NULL && !save_screenshot(game, &err)) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (game->failure_count > 0) {
        rk_fail(&err, RK_CODE_TICKS_FAILED, (rk_place){0},
                "%llu assertions or commands failed in ticks; each is logged above with its line",
                (unsigned long long)game->failure_count);
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
}

rk_status rk_game_finish(rk_game *game) {
    rk_error err;
    if (game->recorder != NULL && !rk_recorder_finish(game->recorder, &err)) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (game->has_started) {
        write_results(game);
    }
    if (game->has_started && game->desc.replay != NULL) {
        rk_rerun_finish(game);
    }
    rk_render_frame_free(&game->frame);
    rk_sim_destroy(game->sim);
    rk_stage_destroy(game->stage);
    rk_assets_destroy(game->assets, game->desc.report);
    rk_arena_free(&game->arena);
    return game->status;
}
