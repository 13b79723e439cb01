#include "host/crash/tracing.h"

#include "runtime/scene_instance.h"
#include "sim/sim.h"
#include <stdio.h>

typedef struct announcer {
    rk_crash_notes *notes;
    const rk_world *world;
    rk_text step;
} announcer;

static void announce_entity(void *user, const rk_trace_step *step, rk_entity entity) {
    (void)step;
    const announcer *a = user;
    const char *name = rk_entity_is_none(entity) ? NULL : rk_world_name(a->world, entity);
    a->notes->pulse.entity = entity;
    (void)snprintf(a->notes->entity_name, sizeof a->notes->entity_name, "%s", name != NULL ? name : "");
}

static void announce_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    announcer *a = user;
    rk_crash_notes *notes = a->notes;
    const bool runs_function = step->system != NULL && step->kind != RK_TRACE_COMMANDS;
    a->world = sim->world;
    a->step.count = 0;
    rk_trace_step_describe(&a->step, step);
    (void)snprintf(notes->step, sizeof notes->step, "%s", a->step.items);
    (void)snprintf(notes->step_file, sizeof notes->step_file, "%s", runs_function ? step->system->file : "");
    notes->step_line = runs_function ? step->system->line : 0;
    announce_entity(a, step, step->entity);
}

static void before_tick(void *user, rk_game *game) {
    announcer *a = user;
    rk_crash_notes *notes = a->notes;
    rk_sim *sim = game->scene->sim;
    sim->pulse = &notes->pulse;
    notes->probe.position = game->timeline.at.position;
    notes->probe.is_tracing = notes->probe.position >= notes->probe.traced_from;
    if (notes->probe.is_tracing && !sim->trace.is_on) {
        rk_sim_trace(sim, &(rk_tracer){.before = announce_step, .by_entity = announce_entity, .user = a});
    }
}

/// Returns false if there is nothing to skip.
static bool skip_to_last_keyframe(rk_game *game) {
    const rk_tape *tape = game->timeline.tape;
    rk_tape_place place = rk_tape_find(tape, rk_tape_end(tape).position - 1);
    const rk_keyframe *last = rk_segment_find_start(rk_tape_segment(tape, place.serial), place.position, UINT64_MAX);
    place.position = last != NULL ? last->position : 0;
    return place.position > game->timeline.at.position && rk_timeline_seek(game, place);
}

void rk_trace_replay(rk_game *game, rk_crash_notes *notes) {
    announcer a = {.notes = notes};
    game->timeline.watch = before_tick;
    game->timeline.watch_user = &a;
    if (notes->probe.traced_from == 0) {
        notes->probe.traced_from = rk_tape_end(game->timeline.tape).position;
    }
    notes->probe.skips_ahead = notes->probe.skips_ahead && !rk_game_is_over(game) && skip_to_last_keyframe(game);
    for (rk_timeline_settle(game); !rk_game_is_over(game); rk_timeline_settle(game)) {
        rk_session_tick(game);
    }
    notes->probe.has_ended = rk_timeline_is_played_out(game);
    rk_sim_trace(game->scene->sim, NULL);
    game->timeline.watch = NULL;
    rk_array_free(&a.step);
}
