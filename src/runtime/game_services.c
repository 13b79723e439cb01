#include "runtime/game_services.h"

#include "assets/manager.h"
#include "runtime/codes.h"
#include "runtime/events.h"
#include "runtime/services.h"
#include "runtime/tasks.h"
#include "runtime/timers.h"

static bool fail_as_taken(const char *name, rk_error *err) {
    return rk_fail(err, RK_CODE_SERVICE_TAKEN, (rk_place){0},
                   "the service '%s' belongs to another game; give each game its own", name);
}

// The game only keeps what it has attached, so that it never stops what another game is using.

static bool find_tasks(rk_game *game, rk_error *err) {
    rk_tasks *tasks = RK_SERVICE(game->services, rk_tasks, err);
    if (tasks != NULL && (rk_tasks_attach(tasks) || fail_as_taken("rk_tasks", err))) {
        game->tasks = tasks;
    }
    return game->tasks != NULL;
}

static bool find_events(rk_game *game, rk_error *err) {
    rk_events *events = RK_SERVICE(game->services, rk_events, err);
    if (events != NULL && (rk_events_attach(events, game->tasks) || fail_as_taken("rk_events", err))) {
        game->events = events;
    }
    return game->events != NULL;
}

static bool find_timers(rk_game *game, rk_error *err) {
    rk_timers *timers = RK_SERVICE(game->services, rk_timers, err);
    if (timers != NULL && (rk_timers_attach(timers, game->tasks) || fail_as_taken("rk_timers", err))) {
        game->timers = timers;
    }
    return game->timers != NULL;
}

static bool find_assets(rk_game *game, rk_error *err) {
    rk_assets *assets = RK_SERVICE(game->services, rk_assets, err);
    if (assets != NULL && (rk_assets_game(assets) == game || fail_as_taken("rk_assets", err))) {
        game->assets = assets;
    }
    return game->assets != NULL;
}

static bool find_logger_and_profiler(rk_game *game, rk_error *err) {
    game->logger = RK_SERVICE(game->services, rk_logger, err);
    game->profiler = game->logger != NULL ? RK_SERVICE(game->services, rk_profiler, err) : NULL;
    if (game->settings.profiles) {
        rk_profiler_set_enabled(game->profiler, true);
    }
    return game->profiler != NULL;
}

bool rk_game_start_services(rk_game *game, rk_error *err) {
    rk_profiles_declare(game);
    game->services = rk_services_create(game->parts->services.items, game->parts->services.count, err);
    if (game->services == NULL) {
        return false;
    }
    rk_services_provide(game->services, "rk_game", game);
    rk_services_provide(game->services, "rk_options", game->options);
    // In this order, so that each outlasts those after it, and every service of a plugin's.
    if (find_tasks(game, err) && find_logger_and_profiler(game, err) && find_events(game, err) &&
        find_timers(game, err) && find_assets(game, err)) {
        rk_profiles_load(game);
        game->input_source = RK_SERVICE(game->services, rk_input_source, err);
    }
    return game->input_source != NULL;
}

void rk_game_end_services(rk_game *game) {
    const bool returns_tasks = game->tasks != NULL && !rk_services_destroys(game->services, "rk_tasks");
    const bool returns_events = game->events != NULL && !rk_services_destroys(game->services, "rk_events");
    const bool returns_timers = game->timers != NULL && !rk_services_destroys(game->services, "rk_timers");
    if (returns_events) {
        // While the services that they may use are still there.
        rk_events_end_completions(game->events);
    }
    rk_profiles_save(game);
    rk_services_destroy(game->services);
    rk_profiles_free(&game->profiles);
    if (returns_timers) {
        rk_timers_detach(game->timers);
    }
    if (returns_events) {
        rk_events_detach(game->events);
    }
    if (returns_tasks) {
        rk_tasks_detach(game->tasks);
    }
}
