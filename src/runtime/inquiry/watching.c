#include "runtime/inquiry/watching.h"

#include "runtime/codes.h"
#include "runtime/inquiry/condition.h"
#include "runtime/inquiry/walker.h"
#include "runtime/timeline/inside.h"

struct rk_game_watcher {
    rk_watch_desc desc;
    rk_condition *condition;
    // What its fields were found in. A new scene may lie where an old one did, but not in the same segment.
    const rk_world *world;
    uint64_t serial;
    bool has_made_sense; ///< Its paths have been found once, so only a reload can have spoilt them.

    rk_game *game;
    rk_watch_stop stop;
    rk_arena arena;
};

static void destroy(rk_game_watcher *watcher) {
    if (watcher != NULL) {
        rk_condition_destroy(watcher->condition);
        rk_arena_free(&watcher->arena);
        free(watcher);
    }
}

static bool aim(rk_game_watcher *watcher, rk_game *game, rk_error *err) {
    rk_world *world = game->scene->sim->world;
    const bool is_new = watcher->game != game || watcher->world != world || watcher->serial != game->timeline.at.serial;
    watcher->game = game;
    watcher->world = world;
    watcher->serial = game->timeline.at.serial;
    const bool ok = rk_condition_aim(watcher->condition, world, is_new, err);
    watcher->has_made_sense |= ok;
    return ok;
}

bool rk_game_watch(rk_game *game, const rk_watch_desc *desc, rk_error *err) {
    rk_game_watcher *watcher = NULL;
    if (desc->condition != NULL) {
        if (game->online != NULL) {
            return rk_fail(err, RK_CODE_NOT_OFFLINE, (rk_place){0}, "a match cannot be stopped; watch its recording");
        }
        watcher = RK_NEW(rk_game_watcher, 1);
        watcher->desc = *desc;
        watcher->condition = rk_condition_parse(desc->condition, err);
        if (watcher->condition == NULL || (game->scene != NULL && !aim(watcher, game, err))) {
            destroy(watcher);
            return false;
        }
    }
    destroy(game->session.watcher);
    game->session.watcher = watcher;
    return true;
}

static void after_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    rk_game_watcher *watcher = user;
    if (watcher->stop.who == NULL && rk_condition_holds(watcher->condition, sim->world, NULL)) {
        watcher->stop.who = rk_step_words(&watcher->arena, sim->world, step);
        watcher->stop.source = rk_step_place(&watcher->arena, watcher->game, step);
    }
}

/// Runs the last tick again, as a rollback would.
static void find_step(rk_game_watcher *watcher, rk_sim *sim) {
    const rk_trace own = sim->trace;
    watcher->stop.tick = sim->now - 1;
    if (rk_sim_rollback(sim, sim->now - 1, NULL)) {
        rk_sim_trace(sim, &(rk_tracer){.after = after_step, .user = watcher});
        rk_sim_tick(sim);
        rk_sim_trace(sim, own.is_on ? &own.tracer : NULL);
    }
}

static bool stop_if_it_holds(rk_game *game, bool follows_tick) {
    rk_game_watcher *watcher = game->session.watcher;
    rk_sim *sim = game->scene->sim;
    rk_text values = {0};
    if (!rk_condition_holds(watcher->condition, sim->world, &values)) {
        return false;
    }
    watcher->stop = (rk_watch_stop){.tick = sim->now, .values = values.items};
    if (follows_tick) {
        find_step(watcher, sim);
    }
    game->session.watcher = NULL;
    // The frame counts off the step that it is in.
    game->clock.steps_owed = game->clock.steps_owed > 0;
    const bool was_guarded = rk_game_guard_world(game, true);
    rk_game_hold(game, true);
    if (watcher->desc.on_stop != NULL) {
        watcher->desc.on_stop(watcher->desc.user, game, &watcher->stop);
    }
    rk_game_guard_world(game, was_guarded);
    rk_array_free(&values);
    destroy(watcher);
    return true;
}

bool rk_watcher_before_step(rk_game *game) {
    rk_error err;
    if (aim(game->session.watcher, game, &err)) {
        return stop_if_it_holds(game, false);
    }
    const bool is_outdated = game->session.watcher->has_made_sense;
    rk_game_watch(game, &(rk_watch_desc){0}, NULL);
    if (is_outdated) {
        rk_report_warning(game->report, err.code, (rk_place){0}, "the watch is dropped, since after the reload %s",
                          err.message);
    } else {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    return !is_outdated;
}

void rk_watcher_after_step(rk_game *game) {
    stop_if_it_holds(game, rk_timeline_steady_ticks(game) > 0);
}

void rk_watcher_leave_game(rk_game_watcher *watcher) {
    watcher->game = NULL;
}

void rk_watcher_finish(rk_game *game) {
    const rk_error *stranger = rk_condition_stranger(game->session.watcher->condition);
    if (stranger != NULL) {
        rk_report_warning(game->report, stranger->code, (rk_place){0}, "%s", stranger->message);
    }
    RK_LOG(game->logger, RK_LOG_INFO, "watch", "the condition never held");
    rk_game_watch(game, &(rk_watch_desc){0}, NULL);
}

void rk_watch_stop_describe(rk_text *text, const rk_watch_stop *stop) {
    rk_text_printf(text, "tick %llu: %s", (unsigned long long)stop->tick, stop->values);
    if (stop->who != NULL) {
        rk_text_printf(text, ", after %s", stop->who);
    }
    if (stop->source.file != NULL) {
        rk_text_printf(text, " (%s:%u)", stop->source.file, stop->source.line);
    }
}
