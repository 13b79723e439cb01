#include "runtime/timeline/comparison.h"

#include "base/os/clock.h"
#include "runtime/tasks.h"
#include "runtime/timeline/inside.h"
#include "runtime/timeline/succession.h"
#include "sim/parting.h"
#include <stdio.h>

/// Spread over frames, this keeps a maker waiting for some ten seconds.
#define MOST_WORK_NS UINT64_C(2000000000)

struct rk_comparison {
    rk_game *game;
    rk_scene *before, *after;
    rk_work_id loading; ///< Of `after`. Zero once that has ended.
    rk_tape_place at, first, end;
    bool has_begun; ///< `before` has come from its keyframe to `first`, and `after` has its state.
    size_t cuts_seen;
    uint64_t work_ns;
    rk_finding finding;
};

static rk_tape_place find_end(const rk_timeline_state *timeline) {
    rk_tape_place end = timeline->at;
    const uint64_t wanted = timeline->loop.is_on ? timeline->loop.end : end.position;
    while (rk_tape_segment(timeline->tape, end.serial)->end < wanted &&
           end.serial < rk_tape_end(timeline->tape).serial &&
           rk_tape_segment(timeline->tape, end.serial + 1)->origin == RK_ORIGIN_RELOAD) {
        end.serial++;
    }
    end.position = rk_earlier(wanted, rk_tape_segment(timeline->tape, end.serial)->end);
    return end;
}

static rk_tape_place find_first(const rk_tape *tape, rk_tape_place end, uint64_t wanted) {
    for (uint64_t serial = end.serial;; serial--) {
        const rk_segment *segment = rk_tape_segment(tape, serial);
        for (size_t i = RK_INDEX_AT(&segment->detours, end.position); i-- > 0;) {
            const rk_detour *detour = &segment->detours.items[i];
            if (detour->kind == RK_DETOUR_REWIND && detour->position >= wanted) {
                return (rk_tape_place){serial, detour->position + 1};
            }
        }
        if (segment->first <= wanted || segment->origin != RK_ORIGIN_RELOAD || serial == tape->first_serial) {
            return (rk_tape_place){serial, rk_later(wanted, segment->first)};
        }
    }
}

static void fill_in_background(void *user, const rk_work *work) {
    rk_scene_fill(((rk_comparison *)user)->after, work);
}

static void finish_loading(void *user, bool cancelled) {
    (void)cancelled;
    ((rk_comparison *)user)->loading = (rk_work_id){0};
}

static void start_loading(rk_comparison *c) {
    rk_game *game = c->game;
    game->timeline.entering = &rk_timeline_segment(game)->terms;
    c->after = rk_scene_create(game, &game->scene->request, NULL);
    game->timeline.entering = NULL;
    c->loading = rk_tasks_start(game->tasks, &(rk_work_desc){fill_in_background, finish_loading, c, c});
}

static uint64_t tick_at(const rk_tape *tape, rk_tape_place place) {
    return rk_segment_tick_at(rk_tape_segment(tape, place.serial), place.position);
}

rk_comparison *rk_comparison_start(rk_game *game, rk_scene *retired, uint64_t ticks) {
    const rk_timeline_state *timeline = &game->timeline;
    const rk_tape *tape = timeline->tape;
    rk_comparison *c = RK_NEW(rk_comparison, 1);
    *c = (rk_comparison){.game = game, .before = retired, .end = find_end(timeline), .cuts_seen = tape->cuts.count};
    c->first = find_first(tape, c->end, timeline->loop.is_on ? timeline->loop.first : rk_since(c->end.position, ticks));
    const rk_segment *segment = rk_tape_segment(tape, c->first.serial);
    const rk_keyframe *keyframe = rk_segment_find_start(segment, c->first.position, UINT64_MAX);
    retired->sim->pulse = NULL;
    rk_sim_widen_history(retired->sim, rk_later(segment->deepest_rewind, 1));
    if (ticks > 0 && c->first.position < c->end.position && keyframe != NULL &&
        rk_timeline_restore(retired->sim, keyframe, NULL, &(rk_report){0})) {
        c->at = (rk_tape_place){c->first.serial, keyframe->position};
        const uint64_t first_tick = tick_at(tape, c->first);
        c->finding = (rk_finding){RK_FINDING_PENDING, first_tick, tick_at(tape, c->end), first_tick};
        start_loading(c);
    }
    return c;
}

void rk_comparison_destroy(rk_comparison *comparison) {
    if (comparison != NULL) {
        rk_tasks_drop_owner(comparison->game->tasks, comparison);
        rk_scene_destroy(comparison->after);
        free(comparison);
    }
}

/// Runs the last tick of both again, a step at a time.
static void name_step(rk_comparison *c, const rk_segment *segment, uint64_t position) {
    rk_sim *const sims[] = {c->before->sim, c->after->sim};
    for (size_t i = 0; i < RK_COUNT(sims); i++) {
        if (!rk_sim_rewind(sims[i], sims[i]->now - 1, NULL)) {
            return;
        }
        rk_segment_feed(segment, position, sims[i]);
        sims[i]->is_silent = true;
    }
    rk_parting parting;
    if (rk_sims_find_parting(sims[0], sims[1], &parting)) {
        rk_text words = {0};
        rk_trace_step_describe(&words, &parting.step);
        (void)snprintf(c->finding.step, sizeof c->finding.step, "%s", rk_text_string(&words));
        c->finding.difference = parting.difference;
        rk_array_free(&words);
    }
}

static bool look_for_difference(rk_comparison *c) {
    const bool differs =
        rk_first_difference(c->before->sim->world->state, c->after->sim->world->state, &c->finding.difference);
    c->finding.kind = differs ? RK_FINDING_DIFFERENT : c->finding.kind;
    return differs;
}

static void begin(rk_comparison *c) {
    c->has_begun = true;
    // On both sides, so that the waking itself is no difference.
    rk_succession_wake_for_maps(c->before, c->after);
    if (c->after->is_loaded && rk_succession_restore(c->after, c->before, &(rk_report){0})) {
        rk_sim_widen_history(c->after->sim, 1);
        look_for_difference(c);
    } else {
        c->finding.kind = RK_FINDING_NONE;
    }
}

static void compare_step(rk_comparison *c, const rk_segment *segment) {
    const uint64_t position = c->at.position++;
    rk_timeline_step_aside(c->before, segment, position);
    rk_timeline_step_aside(c->after, segment, position);
    if (!look_for_difference(c)) {
        c->finding.tick = c->before->sim->now;
    } else if (rk_segment_detour_at(segment, position) == NULL) {
        name_step(c, segment, position);
    }
}

static void work(rk_comparison *c) {
    const rk_segment *segment = rk_tape_segment(c->game->timeline.tape, c->at.serial);
    if (c->at.position < c->first.position) {
        rk_timeline_step_aside(c->before, segment, c->at.position++);
    } else if (!c->has_begun) {
        begin(c);
    } else if (c->at.position == c->end.position) {
        c->finding.kind = RK_FINDING_SAME;
    } else if (c->at.position == segment->end) {
        c->at.serial++;
    } else {
        compare_step(c, segment);
    }
}

/// The game has the tape, and may have dropped either end of the stretch.
static bool is_still_taped(const rk_comparison *c) {
    const rk_tape *tape = c->game->timeline.tape;
    bool is_taped = !rk_tape_place_is_before(c->at, rk_tape_start(tape));
    for (size_t i = c->cuts_seen; i < tape->cuts.count; i++) {
        is_taped &= !rk_tape_place_is_before(tape->cuts.items[i], c->end);
    }
    return is_taped;
}

const rk_finding *rk_comparison_advance(rk_comparison *comparison, uint64_t duration_ns) {
    rk_finding *finding = &comparison->finding;
    if (finding->kind != RK_FINDING_PENDING || comparison->loading.id != 0) {
        return finding;
    }
    if (comparison->work_ns > MOST_WORK_NS || !is_still_taped(comparison)) {
        finding->kind = finding->tick > finding->first_tick ? RK_FINDING_SAME : RK_FINDING_NONE;
    }
    const uint64_t start = rk_clock_ns();
    rk_pulse unheard = {0};
    rk_pulse *pulse = comparison->game->timeline.pulse != NULL ? comparison->game->timeline.pulse : &unheard;
    rk_pulse_begin(pulse, RK_PULSE_COMPARISON);
    while (finding->kind == RK_FINDING_PENDING && rk_clock_ns() - start < duration_ns) {
        work(comparison);
    }
    rk_pulse_end(pulse);
    comparison->work_ns += rk_clock_ns() - start;
    finding->difference.in_first = (rk_field_ref){0};
    return finding;
}

void rk_finding_describe(rk_text *text, const rk_finding *finding) {
    const unsigned long long first = finding->first_tick;
    const unsigned long long tick = finding->tick;
    if (finding->kind == RK_FINDING_SAME) {
        rk_text_printf(text, "ticks %llu to %llu turn out as they did", first, tick);
        if (tick < finding->end_tick) {
            rk_text_printf(text, "; the other %llu were not tried", finding->end_tick - tick);
        }
        return;
    }
    rk_text_printf(text, "run again from tick %llu, the game first changes at tick %llu%s%s: ", first, tick,
                   finding->step[0] != '\0' ? ", in " : "", finding->step);
    rk_difference_describe(text, &finding->difference, "before", "now");
}
