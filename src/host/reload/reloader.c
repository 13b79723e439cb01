#include "host/reload/reloader.h"

#include "assets/manager.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "host/reload/codes.h"
#include "host/reload/handover.h"
#include "host/reload/lookout.h"
#include "host/reload/notices.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "runtime/timeline/succession.h"

#define COMPARING_NS_PER_FRAME 3000000u
#define COMPARING_NS_PER_PAUSED_FRAME 12000000u

/// Why a reload is wanted. A zeroed one says that none is.
typedef struct occasion {
    rk_saved_kind kind;
    uint64_t since_ns;
} occasion;

struct rk_reloader {
    rk_reloader_desc desc;
    rk_assembler *assemble;
    void *assemble_user;
    rk_lookout *lookout; ///< NULL unless it watches.
    RK_ARRAY(rk_reload_listener_desc) listeners;

    rk_edition *running;
    rk_edition *coming;  ///< The builder thread's, until `is_prepared`.
    rk_edition *retired; ///< Kept for the comparison.
    rk_thread *builder_thread;
    atomic_bool is_prepared;
    rk_comparison *comparison;

    occasion waiting, under_way;
    _Atomic uint64_t last_ticket;
    uint64_t taken_ticket; ///< The last that `waiting` or `under_way` stands for.
    rk_reload_outcome outcome;
    rk_error crash;
};

rk_reloader *rk_reloader_create(const rk_reloader_desc *desc) {
    rk_reloader *reloader = RK_NEW(rk_reloader, 1);
    reloader->desc = *desc;
    reloader->running = rk_edition_create(desc->report, RK_EDITION_HEARD);
    rk_arena arena = {0};
    // Already now, as a file may be saved during the first build.
    const char *folder = desc->watches ? rk_project_locate(&arena, desc->project, NULL) : NULL;
    reloader->lookout = folder != NULL ? rk_lookout_create(folder) : NULL;
    rk_arena_free(&arena);
    return reloader;
}

rk_report *rk_reloader_settle_report(rk_reloader *reloader) {
    rk_report *own = &reloader->running->report;
    reloader->desc.report->error_count += own->error_count;
    reloader->desc.report->warning_count += own->warning_count;
    own->error_count = own->warning_count = 0;
    return reloader->desc.report;
}

void rk_reloader_destroy(rk_reloader *reloader) {
    rk_reloader_settle_report(reloader);
    rk_edition_destroy(reloader->running, reloader->desc.workshop);
    rk_lookout_destroy(reloader->lookout);
    rk_array_free(&reloader->listeners);
    rk_problems_free(&reloader->outcome.problems);
    free(reloader);
}

uint64_t rk_reloader_ask(rk_reloader *reloader) {
    return atomic_fetch_add(&reloader->last_ticket, 1) + 1;
}

const rk_reload_outcome *rk_reloader_outcome(const rk_reloader *reloader) {
    return &reloader->outcome;
}

uint64_t rk_reloader_busy_ns(const rk_reloader *reloader) {
    return reloader->coming != NULL ? rk_clock_ns() - reloader->under_way.since_ns : 0;
}

void rk_reloader_listen(rk_reloader *reloader, const rk_reload_listener_desc *listener) {
    rk_array_push(&reloader->listeners, *listener);
}

const rk_error *rk_reloader_crash(const rk_reloader *reloader) {
    return reloader->running->game->clock.waits_for_reload ? &reloader->crash : NULL;
}

void rk_reloader_await_mending(rk_reloader *reloader, const rk_error *crash) {
    reloader->crash = *crash;
    rk_game_hold(reloader->running->game, true);
    reloader->running->game->clock.waits_for_reload = true;
}

static void watch_inputs(rk_reloader *reloader, const rk_edition *edition) {
    if (reloader->lookout != NULL) {
        rk_lookout_add(reloader->lookout, &edition->build.inputs);
    }
}

rk_builder *rk_reloader_build_first(rk_reloader *reloader, bool strict) {
    rk_edition *first = reloader->running;
    first->build = reloader->desc.workshop->build(reloader->desc.project, strict, &first->report);
    watch_inputs(reloader, first);
    return first->build.builder;
}

static void take_charge_of(rk_reloader *reloader, rk_game *game) {
    game->reloader = reloader;
    game->is_reloaded_on_saving = reloader->lookout != NULL && game->settings.watches_assets;
}

void rk_reloader_adopt(rk_reloader *reloader, rk_game *game, rk_assembler *assemble, void *user) {
    reloader->running->game = game;
    reloader->assemble = assemble;
    reloader->assemble_user = user;
    take_charge_of(reloader, game);
}

static void announce(rk_reloader *reloader) {
    reloader->outcome.changed_at_ns = rk_clock_ns();
    for (size_t i = 0; i < reloader->listeners.count; i++) {
        if (reloader->listeners.items[i].ended != NULL) {
            reloader->listeners.items[i].ended(reloader->listeners.items[i].user, &reloader->outcome);
        }
    }
}

static void drop_retired(rk_reloader *reloader) {
    rk_comparison_destroy(reloader->comparison);
    rk_edition_destroy(reloader->retired, reloader->desc.workshop);
    reloader->comparison = NULL;
    reloader->retired = NULL;
}

/// Takes the outcome's problems.
static void conclude(rk_reloader *reloader, rk_reload_outcome outcome) {
    rk_problems_free(&reloader->outcome.problems);
    outcome.ticket = reloader->taken_ticket;
    outcome.duration_ns = rk_clock_ns() - reloader->under_way.since_ns;
    reloader->outcome = outcome;
    rk_reload_log_outcome(reloader->running->game->logger, &outcome);
    announce(reloader);
}

static rk_problems take_problems(rk_edition *edition) {
    const rk_problems problems = edition->held;
    edition->held = (rk_problems){0};
    return problems;
}

static void drop_coming(rk_reloader *reloader) {
    rk_edition_destroy(reloader->coming, reloader->desc.workshop);
    reloader->coming = NULL;
}

static void fail(rk_reloader *reloader) {
    drop_retired(reloader);
    rk_edition_show_problems(reloader->coming);
    conclude(reloader, (rk_reload_outcome){.state = RK_RELOAD_FAILED, .problems = take_problems(reloader->coming)});
    drop_coming(reloader);
}

static void want(rk_reloader *reloader, occasion more) {
    occasion *waiting = &reloader->waiting;
    waiting->since_ns = waiting->kind != RK_SAVED_NOTHING ? waiting->since_ns : more.since_ns;
    waiting->kind = more.kind > waiting->kind ? more.kind : waiting->kind;
}

static void refuse(rk_reloader *reloader, const char *file) {
    rk_problems problems = {0};
    rk_report collected = rk_problems_collect(&problems);
    rk_report_warning(&collected, RK_CODE_RELOAD_ONLINE, (rk_place){.file = file},
                      "the game is online, where every machine must run the same code and data, so only what frames "
                      "show is reloaded; leave the match for the rest");
    drop_retired(reloader);
    rk_problems_pass_on(&problems, &reloader->running->report);
    reloader->under_way.since_ns = rk_clock_ns();
    conclude(reloader, (rk_reload_outcome){.state = RK_RELOAD_REFUSED, .problems = problems});
}

static void hear_of_changes(rk_reloader *reloader) {
    rk_game *game = reloader->running->game;
    rk_saved saved = game->is_reloaded_on_saving
                         ? rk_lookout_poll(reloader->lookout, rk_assets_catalog(game->assets), game->report)
                         : (rk_saved){0};
    const uint64_t last_ticket = atomic_load(&reloader->last_ticket);
    if (last_ticket > reloader->taken_ticket) {
        reloader->taken_ticket = last_ticket;
        saved.kind = RK_SAVED_CODE;
    }
    // Even an image may be what the last one failed for.
    if (saved.kind != RK_SAVED_NOTHING && reloader->outcome.state == RK_RELOAD_FAILED) {
        saved.kind = RK_SAVED_CODE;
    }
    if (saved.kind <= RK_SAVED_FOR_FRAMES) {
        return;
    }
    want(reloader, (occasion){saved.kind, rk_clock_ns()});
    if (game->online != NULL && saved.kind >= RK_SAVED_FOR_TICKS) {
        refuse(reloader, saved.file);
    }
}

static void prepare(void *user) {
    rk_reloader *reloader = user;
    rk_edition_prepare(reloader->coming, reloader->desc.workshop, reloader->desc.project, reloader->assemble,
                       reloader->assemble_user);
    atomic_store(&reloader->is_prepared, true);
}

static void run_builder_thread(void *user) {
    rk_thread_drop_priority();
    prepare(user);
}

static void start_building(rk_reloader *reloader) {
    reloader->under_way = reloader->waiting;
    reloader->waiting = (occasion){0};
    reloader->coming = rk_edition_create(reloader->desc.report, RK_EDITION_HELD);
    rk_edition_aim(reloader->coming, reloader->running->game);
    atomic_store(&reloader->is_prepared, false);
    reloader->builder_thread = rk_thread_start("retick-reload", run_builder_thread, reloader);
    if (reloader->builder_thread == NULL) {
        prepare(reloader);
    }
}

static void join_builder(rk_reloader *reloader) {
    if (reloader->builder_thread != NULL) {
        rk_thread_join(reloader->builder_thread);
        reloader->builder_thread = NULL;
        watch_inputs(reloader, reloader->coming);
    }
}

/// A scene can start with a placeholder for a broken map, but one that went on so would drop all that stands on it.
static bool is_sound(const rk_edition *coming, const rk_game *running) {
    return coming->scene != NULL && coming->scene->is_loaded &&
           coming->scene->report.error_count <= running->scene->report.error_count;
}

/// Returns true if it is to take over.
static bool judge_coming(rk_reloader *reloader) {
    const rk_game *game = reloader->running->game;
    rk_edition *coming = reloader->coming;
    const bool has_loaded = coming->scene != NULL && coming->scene->is_loaded;
    if (reloader->waiting.kind != RK_SAVED_NOTHING || game->online != NULL ||
        (has_loaded && !rk_edition_fits(coming, game))) {
        want(reloader, reloader->under_way);
        if (game->online != NULL && reloader->waiting.kind >= RK_SAVED_FOR_TICKS) {
            refuse(reloader, NULL);
        }
        drop_coming(reloader);
    } else if (!is_sound(coming, game)) {
        fail(reloader);
    } else if (reloader->under_way.kind < RK_SAVED_CODE && coming->scene->content_hash == game->scene->content_hash) {
        RK_LOG(game->logger, RK_LOG_DEBUG, "reload", "nothing has changed that this scene's ticks read");
        drop_coming(reloader);
    }
    return reloader->coming != NULL;
}

static void compare(rk_reloader *reloader) {
    rk_finding *finding = &reloader->outcome.finding;
    const bool is_paused = reloader->running->game->clock.is_paused;
    *finding = *rk_comparison_advance(reloader->comparison,
                                      is_paused ? COMPARING_NS_PER_PAUSED_FRAME : COMPARING_NS_PER_FRAME);
    if (finding->kind != RK_FINDING_PENDING) {
        drop_retired(reloader);
        rk_reload_log_finding(reloader->running->game->logger, finding);
        announce(reloader);
    }
}

bool rk_reloader_poll(rk_reloader *reloader) {
    const rk_game *game = reloader->running->game;
    if (rk_game_is_over(game)) {
        return false;
    }
    // A build has more need of the processor, and will most likely make the finding old news.
    if (reloader->comparison != NULL && reloader->coming == NULL) {
        compare(reloader);
    }
    hear_of_changes(reloader);
    // A successor would not know what the frame side had asked for.
    const bool is_in_transit =
        rk_game_is_loading(game, NULL) || game->timeline.arrival.scene != NULL || game->lobby.wish != RK_WISH_NOTHING;
    if (reloader->coming != NULL && atomic_load(&reloader->is_prepared) && !is_in_transit) {
        join_builder(reloader);
        if (judge_coming(reloader)) {
            return true;
        }
    }
    if (reloader->coming == NULL && reloader->waiting.kind != RK_SAVED_NOTHING && game->online == NULL) {
        start_building(reloader);
    }
    return false;
}

static void succeed(rk_reloader *reloader) {
    rk_edition *previous = reloader->running;
    rk_edition *next = reloader->coming;
    rk_scene *scene = next->scene;
    previous->scene = rk_succession_retire(previous->game);
    previous->voice = RK_EDITION_SILENT;
    rk_edition_show_problems(next);
    next->voice = RK_EDITION_HEARD;
    next->scene = NULL;
    reloader->retired = previous;
    reloader->running = next;
    reloader->coming = NULL;
    take_charge_of(reloader, next->game);
    rk_hand_over_host(scene, previous->scene);
    rk_succession_start(scene, previous->scene);
    for (size_t i = 0; i < reloader->listeners.count; i++) {
        if (reloader->listeners.items[i].succeeded != NULL) {
            reloader->listeners.items[i].succeeded(reloader->listeners.items[i].user, next->game, previous->game);
        }
    }
}

rk_game *rk_reloader_hand_over(rk_reloader *reloader) {
    const uint64_t start = rk_clock_ns();
    rk_game *previous = reloader->running->game;
    rk_edition *next = reloader->coming;
    drop_retired(reloader);
    rk_tasks_take_over(next->game->tasks);
    // Posted work may still change the state.
    rk_game_guard_world(previous, true);
    rk_tasks_drain(previous->tasks);
    rk_game_guard_world(previous, false);
    rk_timeline_catch_up(previous);
    if (!rk_succession_restore(next->scene, previous->scene, &next->report)) {
        fail(reloader);
        return previous;
    }
    const bool starts_otherwise =
        reloader->under_way.kind < RK_SAVED_CODE && next->scene->first_state_hash != previous->scene->first_state_hash;
    succeed(reloader);
    const double ticks = rk_options_number(next->game->options, RK_COMPARE_OPTION) * previous->settings.tick_rate;
    reloader->comparison = rk_comparison_start(next->game, reloader->retired->scene, (uint64_t)ticks);
    conclude(reloader, (rk_reload_outcome){.state = RK_RELOAD_DONE,
                                           .problems = take_problems(next),
                                           .finding.kind = RK_FINDING_PENDING,
                                           .starts_otherwise = starts_otherwise,
                                           .stall_ns = rk_clock_ns() - start});
    return next->game;
}

void rk_reloader_stop(rk_reloader *reloader) {
    rk_game *game = reloader->running->game;
    join_builder(reloader);
    drop_coming(reloader);
    drop_retired(reloader);
    if (reloader->outcome.state == RK_RELOAD_FAILED) {
        rk_report_error(game->report, RK_CODE_RELOAD_UNMENDED, (rk_place){0},
                        "the last reload failed, so the game has ended on an earlier version; mend the problems above");
    }
    if (game->clock.waits_for_reload) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
    }
    game->reloader = NULL;
    reloader->running->game = NULL;
}
