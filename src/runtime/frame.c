// The order of a frame, and of the ticks inside and between frames.
#include "base/check.h"
#include "base/numbers.h"
#include "runtime/events.h"
#include "runtime/game.h"
#include "runtime/game_assets.h"
#include "runtime/options.h"
#include "runtime/profiler.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "runtime/timers.h"
#include "sim/sim.h"

#define REWIND_SPEED 2.0
/// After a longer gap, as under a debugger, a frame's `dt` is this much.
#define LONGEST_DT_SECONDS 0.25

static rk_marker_span begin_step(rk_game *game, rk_frame_step step) {
    return rk_profiler_begin(game->profiler, game->step_markers[step]);
}

static double ticks_per_ns(const rk_game *game) {
    const rk_game_clock *clock = &game->clock;
    if (game->frame.mode == RK_MODE_PLAY && rk_online_is_in_match(game)) {
        return game->settings.tick_rate * 1e-9 * rk_online_speed(game);
    }
    if (game->frame.mode != RK_MODE_PLAY || (clock->is_paused && !clock->is_rewinding)) {
        return 0;
    }
    return game->settings.tick_rate * 1e-9 * (clock->is_rewinding ? REWIND_SPEED : clock->scale);
}

static void count_time(rk_game *game, uint64_t now) {
    rk_game_clock *clock = &game->clock;
    if (!clock->has_started) {
        clock->has_started = true;
        clock->counted_to = now;
        clock->last_frame = now;
    }
    if (now <= clock->counted_to) {
        return;
    }
    clock->ticks_owed += (double)(now - clock->counted_to) * ticks_per_ns(game);
    clock->counted_to = now;
    // Past the cap the game slows down, rather than falling ever further behind.
    const double cap = game->settings.max_catch_up_ticks * (double)rk_max(clock->scale, 1);
    clock->ticks_owed = clock->ticks_owed >= cap + 1 ? cap : clock->ticks_owed;
}

// A host's nanoseconds do not divide into ticks exactly, and a tick that is all but due should not wait a frame.
static bool owes_a_tick(double ticks_owed) {
    return ticks_owed >= 1 - 1e-6;
}

static bool must_wait(const rk_game *game) {
    return rk_online_is_in_match(game) && !rk_online_may_tick(game);
}

uint64_t rk_game_next_tick_at(const rk_game *game) {
    const double rate = game->clock.is_rewinding || must_wait(game) ? 0 : ticks_per_ns(game);
    const double wait = rate > 0 ? (1 - game->clock.ticks_owed) / rate : 1e18;
    return wait >= 1e18 ? UINT64_MAX : game->clock.counted_to + (uint64_t)(wait > 0 ? wait + 1 : 0);
}

static void time_system(void *user, const rk_system *system, uint64_t start_ns, uint64_t duration_ns) {
    rk_game *game = user;
    uint64_t marker = 0;
    if (!rk_map_get(&game->system_markers, (uintptr_t)system, &marker)) {
        rk_text name = {0};
        rk_text_printf(&name, "system %s", system->name);
        marker = rk_profiler_marker(game->profiler, name.items).id;
        rk_map_put(&game->system_markers, (uintptr_t)system, marker);
        rk_array_free(&name);
    }
    rk_profiler_record(game->profiler, (rk_marker){(uint32_t)marker}, start_ns, start_ns + duration_ns);
}

static void tell_of_tick(const rk_scene *scene, bool has_run) {
    if (scene->around_tick != NULL) {
        scene->around_tick(scene->around_tick_user, scene->sim->world, has_run);
    }
}

/// `due_at` is when the tick came due, which decides the key presses that it sees.
static void run_tick(rk_game *game, uint64_t due_at, bool is_last_shown) {
    rk_scene_changes_settle(game);
    if (rk_game_is_over(game) || game->frame.mode != RK_MODE_PLAY) {
        return;
    }
    if (is_last_shown) {
        rk_frame_systems_run(game, RK_PHASE_CAPTURE);
    }
    rk_frame_input_reach(&game->input, due_at);
    rk_schedule_time(game->scene->sim->schedule, rk_profiler_is_enabled(game->profiler) ? time_system : NULL, game);
    rk_game_guard_world(game, false);
    tell_of_tick(game->scene, false);
    if (rk_online_is_in_match(game)) {
        rk_online_tick(game);
    } else {
        rk_session_tick(game);
    }
    tell_of_tick(game->scene, true);
    rk_game_guard_world(game, true);
    rk_scene_changes_follow_ticks(game);
}

static void run_owed_ticks(rk_game *game, uint64_t next_frame_ns) {
    rk_game_clock *clock = &game->clock;
    const double rate = ticks_per_ns(game);
    const double owed_by_next_frame =
        next_frame_ns > clock->counted_to ? (double)(next_frame_ns - clock->counted_to) * rate : 0;
    while (rate > 0 && !clock->is_paused && owes_a_tick(clock->ticks_owed) && !rk_game_is_over(game)) {
        if (must_wait(game)) {
            clock->ticks_owed = 1;
            return;
        }
        clock->ticks_owed -= 1;
        const double lateness = clock->ticks_owed > 0 ? clock->ticks_owed / rate : 0;
        const uint64_t due_at = lateness < (double)clock->counted_to ? clock->counted_to - (uint64_t)lateness : 0;
        run_tick(game, due_at, !owes_a_tick(clock->ticks_owed + owed_by_next_frame));
    }
}

void rk_game_run_ticks(rk_game *game, uint64_t now_ns, uint64_t next_frame_ns) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (!game->clock.is_rewinding) {
        const rk_marker_span span = begin_step(game, RK_STEP_TICKS);
        rk_game_guard_world(game, true);
        count_time(game, now_ns);
        run_owed_ticks(game, next_frame_ns);
        rk_online_flush(game, now_ns);
        rk_game_guard_world(game, false);
        rk_profiler_end(game->profiler, span);
    }
}

static void rewind_owed_ticks(rk_game *game) {
    const uint64_t count = game->clock.ticks_owed > 0 ? (uint64_t)game->clock.ticks_owed : 0;
    game->clock.ticks_owed -= (double)count;
    if (game->timeline.is_playing_back) {
        rk_timeline_seek(game, rk_tape_find(game->timeline.tape, rk_since(game->timeline.at.position, count)));
    } else {
        rk_timeline_rewind(game, count, (uint32_t)((double)count / REWIND_SPEED + 0.5));
    }
    rk_scene_changes_follow_ticks(game);
}

static void run_frames_ticks(rk_game *game, uint64_t now) {
    rk_game_clock *clock = &game->clock;
    rk_online_update(game, now);
    rk_scene_changes_settle(game);
    clock->is_rewinding = game->frame.mode == RK_MODE_PLAY && !rk_online_is_in_match(game) &&
                          rk_devices_hold(&game->input.frames, game->settings.history.rewind_key);
    if (clock->is_rewinding) {
        rewind_owed_ticks(game);
    } else {
        run_owed_ticks(game, now);
    }
    for (; clock->steps_owed > 0; clock->steps_owed--) {
        run_tick(game, now, false);
    }
    rk_online_flush(game, now);
    if (clock->is_rewinding || game->timeline.is_playing_back || ticks_per_ns(game) == 0) {
        rk_frame_input_skip_to(&game->input, now);
    }
    game->frame.blend = clock->is_paused ? 1 : rk_clamp((float)clock->ticks_owed, 0, 1);
}

static void start_frame(rk_game *game, uint64_t now) {
    rk_frame *frame = &game->frame;
    const uint64_t elapsed = game->clock.has_started && now > game->clock.last_frame ? now - game->clock.last_frame : 0;
    const double seconds = (double)elapsed * 1e-9 < LONGEST_DT_SECONDS ? (double)elapsed * 1e-9 : LONGEST_DT_SECONDS;
    const double scaled_seconds = game->clock.is_paused ? 0 : seconds * game->clock.scale;
    // Before any frame code can change the scale or pause, which must not reach back in time.
    count_time(game, now);
    game->clock.last_frame = now;
    frame->unscaled_dt = (float)seconds;
    frame->dt = (float)scaled_seconds;
    frame->unscaled_time += seconds;
    frame->time += scaled_seconds;
}

static void wait_for_background_work(rk_game *game) {
    // A scene that is loading is waited for where it starts.
    if (game->patience_ns > 0 && !rk_tasks_catch_up(game->tasks, game->changes.work, &game->patience_ns)) {
        RK_LOG(game->logger, RK_LOG_WARNING, "frame",
               "frames no longer wait for background work, so it may resume in another frame on each run");
    }
}

static void run_steps_before_ticks(rk_game *game) {
    rk_timers_begin_frame(game->timers);
    rk_marker_span span = begin_step(game, RK_STEP_POSTED_WORK);
    wait_for_background_work(game);
    rk_tasks_drain(game->tasks);
    rk_game_pump_assets(game);
    rk_options_report_misreads(game->options, game->report);
    rk_profiler_end(game->profiler, span);

    span = begin_step(game, RK_STEP_INPUT);
    rk_game_publish_input(game);
    rk_profiler_end(game->profiler, span);

    span = begin_step(game, RK_STEP_EVENTS);
    rk_world_events_publish(&game->scene->world_events, game->events);
    rk_events_deliver(game->events);
    rk_profiler_end(game->profiler, span);

    rk_frame_systems_run(game, RK_PHASE_AUDIO);

    span = begin_step(game, RK_STEP_TIMERS);
    rk_timers_advance(game->timers, game->frame.dt, game->frame.unscaled_dt);
    rk_scene_changes_fade(&game->changes, game->frame.unscaled_dt);
    rk_profiler_end(game->profiler, span);

    rk_frame_systems_run(game, RK_PHASE_PRE_UPDATE);
    rk_world_events_follow_listeners(&game->scene->world_events, game->frame.world, game->events);
}

static void run_scene_hook(rk_game *game, void (*hook)(rk_scene *scene, const rk_frame *frame), rk_frame_step step) {
    if (hook != NULL) {
        const rk_marker_span span = begin_step(game, step);
        hook(game->scene, &game->frame);
        rk_profiler_end(game->profiler, span);
    }
}

static void run_steps_after_ticks(rk_game *game) {
    const rk_scene_desc *scene = &game->scene->desc;
    const rk_marker_span effects = begin_step(game, RK_STEP_EFFECTS);
    rk_session_deliver_effects(game, rk_game_is_over(game));
    rk_profiler_end(game->profiler, effects);

    rk_frame_systems_run(game, RK_PHASE_UPDATE);
    if (game->frame.mode == RK_MODE_PLAY) {
        run_scene_hook(game, scene->update, RK_STEP_SCENE_UPDATE);
    }
    rk_frame_systems_run(game, RK_PHASE_LATE_UPDATE);
    rk_frame_systems_run(game, RK_PHASE_PRE_RENDER);
    run_scene_hook(game, scene->render, RK_STEP_SCENE_RENDER);
    rk_frame_systems_run(game, RK_PHASE_PUBLISH);
}

void rk_game_frame(rk_game *game, uint64_t now_ns) {
    RK_CHECK_GAME_THREAD(game->tasks);
    RK_ASSERT(!game->is_in_frame);
    const rk_marker_span whole = begin_step(game, RK_STEP_FRAME);
    game->is_in_frame = true;
    rk_game_guard_world(game, true);
    start_frame(game, now_ns);
    run_steps_before_ticks(game);

    const rk_marker_span ticks = begin_step(game, RK_STEP_TICKS);
    run_frames_ticks(game, now_ns);
    rk_profiler_end(game->profiler, ticks);

    run_steps_after_ticks(game);
    rk_game_guard_world(game, false);
    game->is_in_frame = false;
    game->frame.number++;
    rk_profiler_end(game->profiler, whole);
    rk_profiler_end_frame(game->profiler);
}
