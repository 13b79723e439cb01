#include "modules/physics/step.h"

#include "base/os/cpu.h"
#include "modules/physics/actors.h"
#include "modules/physics/follow.h"
#include "modules/physics/islands.h"
#include "modules/physics/joints.h"
#include "modules/physics/meetings.h"
#include "modules/physics/members.h"
#include "modules/physics/pairs.h"
#include "modules/physics/solver.h"
#include "modules/physics/sweeps.h"
#include "modules/physics/touches.h"

/// A hastened world gets more substeps, up to so many times the usual.
#define MOST_HASTE 16.0f

rk_step *rk_step_create(rk_space *space) {
    rk_step *step = RK_NEW(rk_step, 1);
    step->space = space;
    step->is_wide = !space->sim->desc.no_simd && rk_cpu_has_avx2();
    step->solver = rk_solver_create();
    step->meetings = rk_meetings_create(space);
    step->joints = rk_joints_create(space);
    return step;
}

void rk_step_destroy(rk_step *step) {
    rk_solver_destroy(step->solver);
    rk_meetings_destroy(step->meetings);
    rk_joints_destroy(step->joints);
    rk_array_free(&step->actors);
    rk_array_free(&step->actor_of);
    rk_array_free(&step->velocities);
    rk_array_free(&step->shifts);
    rk_array_free(&step->gains);
    rk_array_free(&step->keeps);
    rk_array_free(&step->masses);
    rk_array_free(&step->pairs);
    rk_array_free(&step->fresh_pairs);
    rk_array_free(&step->spare_pairs);
    rk_array_free(&step->laid);
    rk_array_free(&step->turned);
    rk_array_free(&step->touches);
    free(step);
}

static void begin(rk_step *step, float seconds, float pace) {
    rk_space_row *state = rk_space_edit_state(step->space);
    if (++step->serial == 0) {
        step->serial = 1;
        step->laid.count = 0;
    }
    step->seconds = seconds;
    step->substeps = step->space->settings.substeps * (uint32_t)rk_clamp(rk_ceil(pace), 1, MOST_HASTE);
    step->substep_seconds = seconds / (float)step->substeps;
    step->warm_share = state->last_substep > 0 ? step->substep_seconds / state->last_substep : 0;
    step->tolerances = rk_space_tolerances(step->space);
    state->last_substep = step->substep_seconds;
    state->stepped_at = step->space->sim->now;
    state->steps++;
}

static void find_touches(rk_step *step) {
    rk_actors_begin(step);
    rk_pairs_load(step);
    do {
        rk_actors_gather(step);
        rk_pairs_find(step);
    } while (rk_touches_wake_sleepers(step));
    rk_pairs_find_terrain(step);
    rk_meetings_begin(step);
    rk_touches_find(step);
}

void rk_step_run(rk_step *step, float seconds, float pace) {
    begin(step, seconds, pace);
    rk_follow_pushes(step->space);
    rk_joints_follow(step);
    find_touches(step);

    rk_joints_prepare(step);
    rk_solver_run(step);
    rk_touches_keep_impulses(step);
    rk_joints_finish(step);

    rk_actors_advance(step);
    rk_sweeps_run(step);
    rk_meetings_announce(step);
    rk_islands_settle(step);

    rk_actors_write_back(step);
    rk_pairs_store(step);
    rk_pieces_free_retired(step->space);
}
