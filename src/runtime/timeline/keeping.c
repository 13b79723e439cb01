// Keeps the tape up with the game, and within its budget.
#include "runtime/timeline/inside.h"

#include "base/os/clock.h"
#include "runtime/options.h"
#include "sim/codes.h"
#include "sim/tape/budget.h"

enum {
    SECONDS_BETWEEN_MILESTONES = 30,
    STEPS_BETWEEN_RECORDED_HASHES = 64,
    /// Reading the clock would show in the cheapest ticks. A prime, so that it meets every phase of `every = N`.
    TICKS_BETWEEN_TIMINGS = 17,
    /// A seek then runs no more than this, until keyframes are thinned out.
    WORK_BETWEEN_KEYFRAMES_NS = 20000000,
    /// So that taking them slows a game by 3% at most.
    LEAST_WORK_FOR_KEYFRAME_COST = 32,
    /// A keyframe that costs less goes unnoticed in a frame.
    CHEAP_KEYFRAME_NS = 2000000,
    /// One part in so many is left for the steps until the tape is next thinned out.
    SPARE_SHARE = 64,
    FEWEST_KEYFRAMES_IN_BUDGET = 4,
};

void rk_timeline_init(rk_timeline_state *timeline, rk_tape *replay) {
    timeline->owns_tape = replay == NULL;
    timeline->tape = replay != NULL ? replay : RK_NEW(rk_tape, 1);
    timeline->is_replay = replay != NULL;
    timeline->is_playing_back = replay != NULL;
    timeline->file_bytes = rk_tape_bytes(timeline->tape);
}

void rk_timeline_free(rk_timeline_state *timeline) {
    if (timeline->owns_tape) {
        rk_tape_free(timeline->tape);
        free(timeline->tape);
    }
    rk_array_free(&timeline->orders);
}

rk_billing rk_timeline_billing(const rk_game *game) {
    const rk_scene *scene = game->scene;
    return (rk_billing){scene->request.name, scene->request.parameters, rk_options_of_simulation(game->options, NULL),
                        scene->content_hash};
}

static size_t budget_of(const rk_game *game) {
    return game->settings.history.enabled ? (size_t)game->settings.history.memory_mb << 20 : 0;
}

static bool is_recording(const rk_game *game) {
    return game->timeline.recording.stream != NULL || game->session.desc.record != NULL;
}

static bool has_room_for_keyframes(const rk_game *game) {
    return rk_sim_state_size(game->scene->sim) < budget_of(game) / FEWEST_KEYFRAMES_IN_BUDGET;
}

static void take_keyframe(rk_game *game, bool is_milestone) {
    rk_timeline_state *timeline = &game->timeline;
    const uint64_t start = rk_clock_ns();
    rk_segment_take_keyframe(rk_timeline_segment(game), timeline->at.position, game->scene->sim, is_milestone);
    timeline->keyframe_ns = rk_clock_ns() - start;
}

/// Online, keyframes are only for whoever copies the tape.
static void take_milestone(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    const bool has_room = has_room_for_keyframes(game);
    timeline->keeps_keyframes = has_room && !rk_online_is_in_match(game);
    if (timeline->keeps_keyframes || is_recording(game) || (has_room && timeline->watch != NULL)) {
        take_keyframe(game, true);
    }
}

static void forget_everything(rk_game *game) {
    rk_tape_forget_before(game->timeline.tape, game->timeline.at);
    if (rk_timeline_segment(game)->keyframes.count > 0) {
        rk_segment_remove_keyframe(rk_timeline_segment(game), 0);
    }
}

static void fit(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = rk_timeline_segment(game);
    rk_tape_budget budget = {.bytes = budget_of(game) - budget_of(game) / SPARE_SHARE + timeline->file_bytes,
                             .focus = timeline->at.position,
                             .anchor = timeline->loop.is_on ? timeline->loop.first : timeline->at.position,
                             .kept = rk_tape_start(timeline->tape)};
    if (!timeline->is_playing_back && !timeline->keeps_keyframes) {
        forget_everything(game);
        return;
    }
    if (!timeline->is_playing_back) {
        const rk_keyframe *needed = rk_segment_find_start(segment, segment->end, rk_timeline_rewind_limit(game));
        budget.kept = (rk_tape_place){timeline->at.serial, needed != NULL ? needed->position : segment->first};
        // Steps from before there was room for keyframes are of no use.
        const rk_segment *oldest = timeline->tape->segments.items[0];
        if (rk_segment_keyframe_at(oldest, oldest->first) == NULL) {
            const uint64_t first = segment->keyframes.items[0].position;
            budget.kept.position = rk_later(budget.kept.position, first);
            rk_tape_forget_before(timeline->tape, (rk_tape_place){timeline->at.serial, first});
        }
    }
    rk_tape_fit(timeline->tape, &budget);
}

static void write_and_fit(rk_game *game) {
    rk_timeline_write_recording(game);
    if (game->timeline.watch != NULL) {
        game->timeline.watch(game->timeline.watch_user, game);
    }
    fit(game);
}

void rk_timeline_keep_segment(rk_game *game) {
    game->timeline.keeps_keyframes = has_room_for_keyframes(game);
    game->timeline.work_ns = 0;
    write_and_fit(game);
}

void rk_timeline_begin_segment(rk_game *game, rk_origin origin) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_billing billing = rk_timeline_billing(game);
    rk_sim_accept_state(game->scene->sim);
    rk_tape_begin_segment(timeline->tape, game->scene->sim, origin, &billing);
    timeline->at = rk_tape_end(timeline->tape);
    timeline->is_astray = false;
    timeline->work_ns = 0;
    take_milestone(game);
    write_and_fit(game);
}

void rk_timeline_start_scene(rk_game *game, bool goes_on) {
    if (game->timeline.entering == NULL) {
        const bool is_very_start = game->timeline.tape->segments.count == 0 && game->scene->sim->now == 0;
        rk_timeline_begin_segment(game, goes_on || is_very_start ? RK_ORIGIN_SCENE : RK_ORIGIN_STATE);
        if (!rk_online_is_in_match(game)) {
            rk_session_end_if_time_is_up(game);
        }
    }
}

static bool is_behind(const rk_game *game) {
    const rk_sim *sim = game->scene->sim;
    return rk_sim_is_off_course(sim) ||
           sim->now != rk_segment_tick_at(rk_timeline_segment(game), game->timeline.at.position);
}

void rk_timeline_catch_up(rk_game *game) {
    if (!game->timeline.is_playing_back && !rk_online_is_in_match(game) && is_behind(game)) {
        rk_timeline_begin_segment(game, RK_ORIGIN_STATE);
    }
}

void rk_timeline_run_tick(rk_game *game, bool is_quiet) {
    rk_timeline_state *timeline = &game->timeline;
    timeline->at.position++;
    if (timeline->watch != NULL) {
        timeline->watch(timeline->watch_user, game);
    }
    const bool is_timed = timeline->at.position % TICKS_BETWEEN_TIMINGS == 0;
    const uint64_t start = is_timed ? rk_clock_ns() : 0;
    (is_quiet ? rk_sim_tick_quietly : rk_sim_tick)(game->scene->sim);
    timeline->work_ns += is_timed ? (rk_clock_ns() - start) * TICKS_BETWEEN_TIMINGS : 0;
}

void rk_timeline_tick(rk_game *game) {
    rk_segment_add_ticks(rk_timeline_segment(game), game->scene->sim, game->scene->sim->now + 1);
    rk_timeline_run_tick(game, false);
    rk_timeline_keep_up(game, game->timeline.at.position - 1);
}

/// Whether a multiple of `interval` lies after `from`, up to `to`.
static bool passes(uint64_t from, uint64_t to, uint64_t interval) {
    return to % interval < to - from;
}

void rk_timeline_mark(rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = rk_timeline_segment(game);
    if (!timeline->is_astray && segment->keyframes.count > 0 &&
        rk_segment_keyframe_at(segment, timeline->at.position) == NULL && has_room_for_keyframes(game)) {
        take_keyframe(game, false);
    }
}

void rk_timeline_keep_up(rk_game *game, uint64_t before) {
    rk_timeline_state *timeline = &game->timeline;
    const uint64_t position = timeline->at.position;
    const uint64_t second = game->settings.tick_rate;
    const bool is_live = !timeline->is_playing_back;
    const bool is_new_second = passes(before, position, second);
    const bool is_milestone = is_live && is_new_second && passes(before, position, second * SECONDS_BETWEEN_MILESTONES);
    const bool has_worked =
        timeline->work_ns > rk_later(WORK_BETWEEN_KEYFRAMES_NS, timeline->keyframe_ns * LEAST_WORK_FOR_KEYFRAME_COST);
    if (is_live && (is_recording(game) ? passes(before, position, STEPS_BETWEEN_RECORDED_HASHES)
                                       : is_new_second && timeline->keeps_keyframes)) {
        rk_segment_add_hash(rk_timeline_segment(game), rk_sim_hash(game->scene->sim));
    }
    // After a reload, only keyframes can show the past as it was.
    const bool may_be_missed =
        is_new_second && game->is_reloaded_on_saving && timeline->keyframe_ns < CHEAP_KEYFRAME_NS;
    if (is_milestone) {
        take_milestone(game);
    } else if (has_worked || may_be_missed) {
        rk_timeline_mark(game);
    }
    timeline->work_ns = is_milestone || has_worked ? 0 : timeline->work_ns;
    // A slow game takes many keyframes in one second of its own time.
    if (is_new_second || has_worked) {
        write_and_fit(game);
    }
}

void rk_timeline_follow_match(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    rk_segment *segment = rk_timeline_segment(game);
    const rk_sim *sim = game->scene->sim;
    const uint64_t before = segment->end;
    const uint64_t tick = rk_segment_tick_at(segment, before);
    if (sim->now < tick) {
        // The host has named a last tick that lies behind.
        timeline->at.position -= rk_earlier(tick - sim->now, before - segment->first);
        rk_tape_cut(timeline->tape, timeline->at);
        return;
    }
    rk_segment_add_ticks(segment, sim, sim->now);
    timeline->at.position = segment->end;
    rk_timeline_keep_up(game, before);
}

uint64_t rk_timeline_steady_ticks(const rk_game *game) {
    const rk_segment *segment = rk_timeline_segment(game);
    const uint64_t position = game->timeline.at.position;
    const size_t next = RK_INDEX_AT(&segment->detours, position);
    const uint64_t since_start = game->scene->sim->now - rk_earlier(segment->start_tick, game->scene->sim->now);
    return next > 0 ? position - segment->detours.items[next - 1].position - 1 : since_start;
}

uint64_t rk_timeline_age(const rk_game *game) {
    return rk_segment_age_at(rk_timeline_segment(game), game->timeline.at.position);
}

static void judge_replay(rk_game *game) {
    const rk_tape *tape = game->timeline.tape;
    const rk_segment *last = rk_tape_segment(tape, rk_tape_end(tape).serial);
    if (tape->is_cut_off) {
        rk_error err;
        rk_fail(&err, RK_CODE_TAPE_CUT_OFF, (rk_place){.file = tape->path},
                "the recording is cut off after tick %llu, and plays only that far; use a whole copy if there is one",
                (unsigned long long)rk_segment_tick_at(last, last->end));
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    } else if (game->session.desc.verify && atomic_load(&game->status) != RK_STATUS_NOT_DETERMINISTIC) {
        RK_LOG(game->logger, RK_LOG_INFO, "replay", "every hash matches the recording, up to tick %llu",
               (unsigned long long)rk_sim_now(game->scene->sim));
    }
}

void rk_timeline_finish(rk_game *game) {
    rk_timeline_drop_arrival(&game->timeline);
    rk_timeline_stop_recording(game);
    if (game->session.desc.replay != NULL && game->timeline.is_replay && game->scene != NULL) {
        judge_replay(game);
    }
}
