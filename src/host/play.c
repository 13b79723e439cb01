#include "host/play.h"

#include "assets/manager.h"
#include "base/check.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/text.h"
#include "host/codes.h"
#include "host/headless.h"
#include "host/results.h"
#include "host/screen.h"
#include "host/server/json_log.h"
#include "host/sound.h"
#include "host/threads.h"
#include "runtime/game.h"
#include "runtime/tasks.h"
#include <retick/host.h>
#include <stdio.h>

enum { DEMONSTRATION_SECONDS = 5, CONNECTING_NAP_NS = 2000000 };
/// How long, over a whole headless run, frames wait for background work. Some never ends until it is cancelled.
#define HEADLESS_PATIENCE_NS UINT64_C(5000000000)

typedef struct player {
    rk_play_desc desc;
    rk_game *game;
    rk_drawing drawing;
    rk_display display;
    rk_inspector *inspector;
    rk_server *server; ///< NULL unless it is dedicated.
    bool is_demonstration;
    const char *const *settings;
    rk_arena arena;
} player;

static const char *const *end_list(rk_arena *arena, const rk_strings *list) {
    const char **ended = RK_ARENA_NEW(arena, const char *, list->count + 1);
    for (size_t i = 0; i < list->count; i++) {
        ended[i] = list->items[i];
    }
    return ended;
}

/// Some flags are short for options.
static const char *const *list_settings(rk_arena *arena, const rk_run_options *run) {
    rk_strings settings = {0};
    if (run->headless && !run->watches) {
        rk_array_push(&settings, "assets.watch=false");
    }
    for (size_t i = 0; i < run->settings.count; i++) {
        rk_array_push(&settings, run->settings.items[i]);
    }
    if (run->threads != 0) {
        rk_array_push(&settings, rk_arena_format(arena, "threads=%u", (uint32_t)run->threads));
    }
    if (run->checkpoint_interval != 0) {
        rk_array_push(&settings,
                      rk_arena_format(arena, "history.checkpoint_interval=%u", (uint32_t)run->checkpoint_interval));
    }
    if (run->renderer != NULL) {
        rk_array_push(&settings, rk_arena_format(arena, "render.renderer=%s", run->renderer));
    }
    for (size_t i = 0; i < RK_COUNT(run->net_conditions); i++) {
        if (run->net_conditions[i] != NULL) {
            rk_array_push(&settings,
                          rk_arena_format(arena, "%s=%s", rk_net_condition_flags[i].option, run->net_conditions[i]));
        }
    }
    if (run->no_history) {
        rk_array_push(&settings, "history.enabled=false");
    }
    if (run->profile != NULL || run->trace != NULL) {
        rk_array_push(&settings, "profiler.enabled=true");
    }
    const char *const *ended = end_list(arena, &settings);
    rk_array_free(&settings);
    return ended;
}

/// A recording must find the file from anywhere: by its whole path if it lies outside the project, as a dump may, and
/// otherwise by its path from `assets/`, since the project may move.
static const char *lasting_path(rk_arena *arena, const rk_catalog *catalog, const char *file) {
    const char *whole = rk_path_absolute(arena, file);
    const char *folder = rk_arena_format(arena, "%s/", rk_path_absolute(arena, catalog->folder));
    return rk_starts_with(whole, folder) ? whole + strlen(folder) : whole;
}

static rk_scene_request choose_scene(rk_arena *arena, const rk_game *game, const rk_run_options *run) {
    const rk_builder *parts = game->parts;
    const rk_catalog *catalog = rk_assets_catalog(game->assets);
    const rk_project *project = &parts->project;
    if (run->scene == NULL) {
        return run->bots > 0 || rk_run_is_online(run) ? project->play_scene : project->start_scene;
    }
    const bool is_asset = rk_path_kind_of(rk_path_join(arena, catalog->folder, run->scene)) == RK_PATH_FILE;
    const bool is_file = rk_path_kind_of(run->scene) == RK_PATH_FILE;
    bool is_named = run->parameters.count > 0 || (rk_is_scene_name(run->scene) && !is_asset && !is_file);
    for (size_t i = 0; i < parts->scenes.count; i++) {
        is_named |= strcmp(parts->scenes.items[i].name, run->scene) == 0;
    }
    if (is_named) {
        return (rk_scene_request){.name = run->scene, .parameters = end_list(arena, &run->parameters)};
    }
    const bool is_from_assets = !is_file || (is_asset && !rk_path_is_absolute(run->scene));
    return rk_request_for_document(arena, is_from_assets ? run->scene : lasting_path(arena, catalog, run->scene));
}

static void warn_of_ignored_options(const rk_run_options *run, const rk_tape *replay, rk_report *report) {
    const rk_terms *terms = &replay->segments.items[0]->terms;
    const rk_segment *last = rk_tape_segment(replay, rk_tape_end(replay).serial);
    const uint64_t last_tick = rk_segment_highest_tick_at(last, last->end);
    const rk_place place = {.file = replay->path};
    if ((run->has_seed && run->seed != terms->seed) ||
        (run->bots != 0 && run->bots != terms->player_count - terms->empty_seats) || run->scene != NULL) {
        rk_report_warning(report, RK_CODE_OPTION_IGNORED, place,
                          "a recording has its own seed, players and scenes; leave out --seed, --bots and --scene");
    }
    if (run->has_ticks && run->ticks > last_tick) {
        rk_report_warning(report, RK_CODE_OPTION_IGNORED, place,
                          "the recording ends at tick %llu, and play stops there; lower --ticks",
                          (unsigned long long)last_tick);
    }
}

/// Whether someone follows a headless game, which then keeps to real time.
static bool is_attended(const rk_run_options *run) {
    return run->watches || run->inspect != NULL;
}

static void plan_demonstration(player *p) {
    rk_run_options *run = &p->desc.options;
    p->is_demonstration = true;
    run->has_ticks = true;
    run->ticks = (uint64_t)p->game->settings.tick_rate * DEMONSTRATION_SECONDS;
    run->bots = run->bots > 0 ? run->bots : 1;
    const char *folder = run->screenshot == NULL ? rk_project_cache_folder(&p->arena, &p->game->parts->project) : NULL;
    if (folder != NULL) {
        run->screenshot = rk_path_join(&p->arena, folder, "screenshot.png");
    }
    (void)fprintf(stderr, "A bot plays %d seconds instead.\n", DEMONSTRATION_SECONDS);
}

static void open_window(player *p) {
    const rk_window_settings *window = &p->game->settings.window;
    const rk_window_desc desc = {.title = window->title,
                                 .width = window->width,
                                 .height = window->height,
                                 .resizable = rk_options_bool(p->game->options, "window.resizable"),
                                 .fullscreen = rk_game_is_fullscreen(p->game),
                                 .vsync = p->game->settings.vsync};
    rk_error err;
    if (p->desc.pane != NULL) {
        rk_display_open_pane(&p->display, p->desc.pane, &p->drawing);
    }
    if (p->desc.pane != NULL || rk_display_open(&p->display, &desc, &p->drawing, &err)) {
        p->drawing = p->display.drawing;
        p->game->window.scale = p->display.backend->scale(p->display.window);
        rk_game_want_sound(p->game);
        return;
    }
    err.severity = RK_SEVERITY_WARNING;
    rk_report_add(p->game->report, &err);
    p->desc.options.headless = true;
    if (!p->desc.options.has_ticks && p->desc.replay == NULL && !is_attended(&p->desc.options) &&
        !rk_run_is_online(&p->desc.options)) {
        plan_demonstration(p);
    }
}

static void start_drawing(player *p) {
    rk_game *game = p->game;
    p->drawing = (rk_drawing){.validates = rk_options_bool(game->options, "render.validate"), .logger = game->logger};
    rk_renderer_wish_of(rk_options_text(game->options, "render.renderer"), &p->drawing.wish);
    rk_game_set_fullscreen(game, rk_options_bool(game->options, "window.fullscreen"));
    if (!p->desc.options.headless) {
        open_window(p);
    }
    game->window.renderer = p->drawing.wish == RK_WISH_VULKAN ? RK_RENDERER_VULKAN : RK_RENDERER_SOFTWARE;
}

/// What depends on whether there is a window, which in turn takes the first game's options to find out.
static void settle_session(const player *p, rk_game *game) {
    const rk_run_options *run = &p->desc.options;
    game->desc.waits_for_scenes = run->headless;
    game->patience_ns = run->headless && !is_attended(run) ? HEADLESS_PATIENCE_NS : 0;
    game->session.desc.pauses_at_end = run->inspect != NULL;
    game->session.desc.has_bots = run->bots > 0;
    game->session.desc.has_tick_limit = run->has_ticks;
    game->session.desc.tick_limit = run->ticks;
    rk_screen *standard_screen = RK_SERVICE(game->services, rk_screen, NULL);
    RK_ASSERT(standard_screen != NULL);
    standard_screen->loads_images = !run->headless || run->screenshot != NULL;
}

/// Each game is made here: the first, and on another thread each that a reload brings.
static rk_game *assemble(const player *p, rk_builder *builder, rk_tape *replay, const char *record) {
    const rk_run_options *run = &p->desc.options;
    const rk_game_desc desc = {.seed = run->seed, .player_count = (uint32_t)run->bots, .settings = p->settings};
    const rk_session_desc session = {.no_simd = run->no_simd,
                                     .sync_test = {.depth = (uint32_t)run->sync_test, .chaos = run->chaos},
                                     .record = record,
                                     .replay = replay,
                                     .verify = p->desc.verify};
    rk_game *game = rk_builder_assemble(builder, &desc, &session);
    if (game != NULL && rk_run_logs_json(run)) {
        rk_logger_use_json(game->logger);
    }
    return game;
}

static rk_game *assemble_successor(void *user, rk_builder *builder, rk_tape *replay) {
    rk_game *game = assemble(user, builder, replay, NULL);
    if (game != NULL) {
        settle_session(user, game);
    }
    return game;
}

static void run_headless(player *p) {
    const uint64_t start = rk_clock_ns();
    p->game = rk_run_headless(p->game, is_attended(&p->desc.options), p->inspector, p->server, p->desc.interrupted);
    p->drawing.logger = p->game->logger;
    if (p->is_demonstration) {
        const unsigned long long ticks = rk_sim_now(rk_game_sim(p->game));
        printf("%llu ticks of %u entities at %llu ticks per second; the game needs %u\n", ticks,
               rk_world_count(p->game->frame.world), ticks * 1000000000 / (rk_clock_ns() - start + 1),
               p->game->settings.tick_rate);
    }
}

/// There is no scene to run frames in until the match has given one.
static bool start_online(const player *p, const rk_scene_request *scene) {
    const rk_run_options *run = &p->desc.options;
    rk_game *game = p->game;
    const rk_online_desc desc = {.address = run->host != NULL ? run->host : run->join,
                                 .spectates = run->spectates,
                                 .scene = *scene,
                                 .starting_players = (uint32_t)run->players};
    (run->host != NULL ? rk_game_host_online : rk_game_join_online)(game, &desc);
    game->lobby.is_from_flags = true;
    game->lobby.is_dedicated = run->is_dedicated;
    rk_game_start(game, NULL);
    while (game->scene == NULL && !rk_game_is_over(game) && !*p->desc.interrupted) {
        rk_tasks_drain(game->tasks);
        rk_online_update(game, rk_clock_ns());
        rk_sleep_ns(game->scene == NULL ? CONNECTING_NAP_NS : 0);
    }
    return game->scene != NULL;
}

static bool start(const player *p) {
    const rk_run_options *run = &p->desc.options;
    rk_arena arena = {0};
    const rk_scene_request scene = choose_scene(&arena, p->game, run);
    rk_error err;
    bool ok = false;
    if (rk_run_is_online(run)) {
        ok = start_online(p, &scene);
    } else if (run->load != NULL) {
        rk_game_start(p->game, NULL);
        ok = rk_timeline_load(p->game, run->load, &err) || rk_game_fail(p->game, RK_STATUS_BAD_INPUT, &err);
    } else {
        ok = rk_game_start(p->game, &scene);
    }
    rk_arena_free(&arena);
    return ok;
}

static void play(player *p) {
    const rk_run_options *run = &p->desc.options;
    rk_error err;
    p->inspector = run->inspect != NULL ? rk_inspector_open(run->inspect, &err) : NULL;
    const bool is_open = run->inspect == NULL || p->inspector != NULL;
    p->server = is_open && run->is_dedicated ? rk_server_open(run, p->game, &err) : NULL;
    if (!is_open || (run->is_dedicated && p->server == NULL)) {
        rk_game_fail(p->game, RK_STATUS_BAD_INPUT, &err);
        return;
    }
    start_drawing(p);
    settle_session(p, p->game);
    if (p->desc.replay == NULL && !run->has_seed && !run->headless) {
        p->game->desc.seed = rk_hash_combine(rk_clock_ns(), 0);
    }
    rk_watch_until(p->game, &p->desc.options);
    const rk_overseer *overseer = &p->desc.overseer;
    if (overseer->before_start != NULL) {
        overseer->before_start(overseer->user, p->game);
    }
    if (!start(p)) {
        return;
    }
    if (overseer->after_start != NULL) {
        overseer->after_start(overseer->user, p->game);
    }
    if (run->starts_paused) {
        rk_game_set_paused(p->game, true);
    }
    if (run->headless) {
        run_headless(p);
    } else {
        p->game = rk_run_in_window(p->game, &p->display, p->inspector, p->desc.interrupted);
        p->drawing = p->display.drawing;
    }
    rk_online_finish(p->game);
    if (run->prints_hash && p->game->lobby.desyncs > 0) {
        rk_game_quit(p->game, RK_STATUS_NOT_DETERMINISTIC);
    }
    if (rk_write_results(p->game, run, &p->drawing) && p->is_demonstration && run->screenshot != NULL) {
        printf("screenshot: %s\n", run->screenshot);
    }
}

int rk_play_with(rk_builder *builder, rk_play_desc desc) {
    static const volatile sig_atomic_t never = 0;
    player p = {.desc = desc};
    const rk_run_options *run = &p.desc.options;
    p.desc.interrupted = desc.interrupted != NULL ? desc.interrupted : &never;
    // The builder's own report would be gone before its count could be read.
    rk_report own_report = builder->default_report;
    rk_report *report = builder->report != &builder->default_report ? builder->report : &own_report;
    builder->report = report;
    if (desc.replay != NULL && !desc.is_coming_back) {
        warn_of_ignored_options(run, desc.replay, report);
    }
    p.settings = list_settings(&p.arena, run);
    p.game = assemble(&p, builder, desc.replay, run->record);
    if (p.game != NULL && desc.reloader != NULL) {
        rk_reloader_adopt(desc.reloader, p.game, assemble_successor, &p);
        play(&p);
        rk_reloader_stop(desc.reloader);
    } else if (p.game != NULL) {
        play(&p);
    }
    rk_display_close(&p.display);
    const int status = rk_game_destroy(p.game);
    rk_inspector_close(p.inspector);
    rk_server_close(p.server);
    report = desc.reloader != NULL ? rk_reloader_settle_report(desc.reloader) : report;
    rk_arena_free(&p.arena);
    return status == RK_STATUS_OK && report->error_count > 0 ? RK_STATUS_BAD_INPUT : status;
}

int rk_play(rk_builder *builder, const char *const *arguments) {
    rk_play_desc desc = {0};
    rk_flags flags = {0};
    rk_run_options_list(&desc.options, &flags);
    rk_error err;
    int status = RK_STATUS_BAD_USAGE;
    if (rk_run_options_read(&desc.options, arguments, &flags, &err)) {
        status = rk_play_with(builder, desc);
    } else {
        rk_report_add(builder->report, &err);
        rk_builder_destroy(builder);
    }
    rk_run_options_free(&desc.options);
    rk_array_free(&flags);
    return status;
}
