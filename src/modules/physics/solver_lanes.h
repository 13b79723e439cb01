#pragma once
#include "modules/physics/joints.h"
#include "modules/physics/lanes.h"
#include "modules/physics/solver_plan.h"

// The solver's loops, compiled once for each width. A quad's `z` is its turn. A separation changes with each body's
// turn in a straight line, which is exact for a circle and saves every rotation.

enum { BOUNCE_ROUNDS = 4 };

typedef struct lane_point {
    rk_lanes normal_arm_a, normal_arm_b; ///< How far the point moves along the normal for each radian.
    rk_lanes normal_mass, normal_impulse;
    rk_lanes separation;
    rk_lanes tangent_arm_a, tangent_arm_b;
    rk_lanes tangent_mass, tangent_impulse;
    rk_lanes first_separation, whole_impulse;
} lane_point;

/// Up to RK_LANES touches of one group.
typedef struct batch {
    // In bytes. An actor that does not yield may be in several lanes, so what would be written to it is discarded.
    uint32_t reads_a[RK_LANES], reads_b[RK_LANES], writes_a[RK_LANES], writes_b[RK_LANES];
    rk_lanes mass_a, mass_b, inertia_a, inertia_b; ///< Inverses.
    rk_lanes normal_x, normal_y, friction;
    const rk_touch_group *group;
    lane_point points[2];
} batch;

/// What a batch needs only at the start and the end.
typedef struct batch_notes {
    uint32_t touches[RK_LANES]; ///< In bytes.
    bool can_bounce;
    rk_lanes restitution;
    rk_lanes first_speeds[2], bounces[2];
} batch_notes;

/// Both sides' velocities while a batch is worked on, and the impulses that it has added up.
typedef struct pairing {
    rk_lane_quad a, b;
    rk_lanes parting, sliding; ///< Of the centres, along the normal and the tangent.
    rk_lanes pushed, dragged;
} pairing;

RK_LANE_INLINE pairing open_pairing(const rk_quad *velocities, const batch *work) {
    pairing both = {rk_lanes_gather(velocities, work->reads_a), rk_lanes_gather(velocities, work->reads_b)};
    const rk_lanes x = both.b.x - both.a.x;
    const rk_lanes y = both.b.y - both.a.y;
    both.parting = x * work->normal_x + y * work->normal_y;
    both.sliding = y * work->normal_x - x * work->normal_y;
    return both;
}

RK_LANE_INLINE void close_pairing(rk_quad *velocities, const batch *work, const pairing *both) {
    const rk_lanes x = both->pushed * work->normal_x - both->dragged * work->normal_y;
    const rk_lanes y = both->pushed * work->normal_y + both->dragged * work->normal_x;
    rk_lanes_scatter(velocities, work->writes_a,
                     (rk_lane_quad){both->a.x - work->mass_a * x, both->a.y - work->mass_a * y, both->a.z});
    rk_lanes_scatter(velocities, work->writes_b,
                     (rk_lane_quad){both->b.x + work->mass_b * x, both->b.y + work->mass_b * y, both->b.z});
}

RK_LANE_INLINE rk_lanes parting_speed(const pairing *both, const lane_point *point) {
    return both->parting + (both->b.z * point->normal_arm_b - both->a.z * point->normal_arm_a);
}

RK_LANE_INLINE void push(pairing *both, const batch *work, const lane_point *point, rk_lanes impulse) {
    both->pushed += impulse;
    both->parting += (work->mass_a + work->mass_b) * impulse;
    both->a.z -= work->inertia_a * point->normal_arm_a * impulse;
    both->b.z += work->inertia_b * point->normal_arm_b * impulse;
}

RK_LANE_INLINE void drag(pairing *both, const batch *work, const lane_point *point, rk_lanes impulse) {
    both->dragged += impulse;
    both->sliding += (work->mass_a + work->mass_b) * impulse;
    both->a.z -= work->inertia_a * point->tangent_arm_a * impulse;
    both->b.z += work->inertia_b * point->tangent_arm_b * impulse;
}

/// Makes a point's impulse `wanted`, unless that would pull.
RK_LANE_INLINE void press(pairing *both, const batch *work, lane_point *point, rk_lanes wanted) {
    const rk_lanes impulse = rk_lanes_max(wanted, rk_lanes_of(0));
    push(both, work, point, impulse - point->normal_impulse);
    point->normal_impulse = impulse;
}

RK_LANE_INLINE void rub(pairing *both, const batch *work, lane_point *point) {
    const rk_lanes speed = both->sliding + (both->b.z * point->tangent_arm_b - both->a.z * point->tangent_arm_a);
    const rk_lanes most = work->friction * point->normal_impulse;
    const rk_lanes impulse =
        rk_lanes_max(rk_lanes_min(point->tangent_impulse - point->tangent_mass * speed, most), -most);
    drag(both, work, point, impulse - point->tangent_impulse);
    point->tangent_impulse = impulse;
}

RK_LANE_INLINE rk_lanes mass_along(const batch *work, rk_lanes arm_a, rk_lanes arm_b) {
    const rk_lanes inverse =
        work->mass_a + work->mass_b + work->inertia_a * arm_a * arm_a + work->inertia_b * arm_b * arm_b;
    return rk_lanes_select(inverse > 0, 1 / inverse, rk_lanes_of(0));
}

RK_LANE_INLINE void prepare_point(const rk_touch_point *first, const uint32_t *touches, const batch *work,
                                  lane_point *point) {
    const rk_lane_quad arms = rk_lanes_gather(&first->arm_a, touches);
    const rk_lane_quad state = rk_lanes_gather(&first->separation, touches);
    point->normal_arm_a = arms.x * work->normal_y - arms.y * work->normal_x;
    point->normal_arm_b = arms.z * work->normal_y - arms.w * work->normal_x;
    point->tangent_arm_a = arms.x * work->normal_x + arms.y * work->normal_y;
    point->tangent_arm_b = arms.z * work->normal_x + arms.w * work->normal_y;
    point->normal_mass = mass_along(work, point->normal_arm_a, point->normal_arm_b);
    point->tangent_mass = mass_along(work, point->tangent_arm_a, point->tangent_arm_b);
    point->separation = state.x;
    point->first_separation = state.x;
    point->normal_impulse = state.y;
    point->tangent_impulse = state.z;
    point->whole_impulse = state.w;
}

RK_LANE_INLINE void prepare(const rk_step *step, const uint32_t *order, uint32_t count, batch *work,
                            batch_notes *notes) {
    const uint32_t discarded = (uint32_t)step->actors.count;
    notes->can_bounce = false;
    for (uint32_t lane = 0; lane < RK_LANES; lane++) {
        const uint32_t number = lane < count ? order[lane] : 0;
        const rk_touch *touch = &step->touches.items[number];
        const uint32_t size = sizeof(rk_quad);
        notes->touches[lane] = number * (uint32_t)sizeof(rk_touch);
        notes->can_bounce |= touch->restitution > 0;
        work->reads_a[lane] = touch->actor_a * size;
        work->reads_b[lane] = touch->actor_b * size;
        work->writes_a[lane] = (rk_actor_yields(step, touch->actor_a) ? touch->actor_a : discarded) * size;
        work->writes_b[lane] = (rk_actor_yields(step, touch->actor_b) ? touch->actor_b : discarded) * size;
    }
    const rk_lane_quad masses_a = rk_lanes_gather(step->masses.items, work->reads_a);
    const rk_lane_quad masses_b = rk_lanes_gather(step->masses.items, work->reads_b);
    const rk_lane_quad surface = rk_lanes_gather(&step->touches.items->normal, notes->touches);
    work->mass_a = masses_a.x;
    work->mass_b = masses_b.x;
    work->inertia_a = masses_a.z;
    work->inertia_b = masses_b.z;
    work->normal_x = surface.x;
    work->normal_y = surface.y;
    work->friction = surface.z;
    for (uint32_t i = 0; i <= work->group->has_two_points; i++) {
        prepare_point(&step->touches.items->points[i], notes->touches, work, &work->points[i]);
    }
    if (notes->can_bounce) {
        const pairing both = open_pairing(step->velocities.items, work);
        notes->restitution = surface.w;
        for (uint32_t i = 0; i <= work->group->has_two_points; i++) {
            notes->first_speeds[i] = parting_speed(&both, &work->points[i]);
            notes->bounces[i] = rk_lanes_of(0);
        }
    }
}

// Each pass takes the number of points as a constant, so that its loops unroll.

RK_LANE_INLINE void warm_start(const rk_step *step, batch *work, uint32_t point_count) {
    pairing both = open_pairing(step->velocities.items, work);
    for (uint32_t i = 0; i < point_count; i++) {
        push(&both, work, &work->points[i], work->points[i].normal_impulse);
        drag(&both, work, &work->points[i], work->points[i].tangent_impulse);
    }
    close_pairing(step->velocities.items, work, &both);
}

// A point that is still apart may close its gap in this substep, and no more.
RK_LANE_INLINE void solve_softly(const rk_step *step, batch *work, uint32_t point_count) {
    const rk_softness soft = step->solver->softness[work->group->is_against_fixed];
    const rk_lanes least_bias = rk_lanes_of(-step->solver->most_push_speed);
    const float rate = 1 / step->substep_seconds;
    pairing both = open_pairing(step->velocities.items, work);
    for (uint32_t i = 0; i < point_count; i++) {
        lane_point *point = &work->points[i];
        const rk_lane_mask is_apart = point->separation > 0;
        const rk_lanes bias = rk_lanes_select(is_apart, point->separation * rate,
                                              rk_lanes_max(point->separation * soft.bias_rate, least_bias));
        const rk_lanes scale = rk_lanes_select(is_apart, rk_lanes_of(1), rk_lanes_of(soft.mass_scale));
        press(&both, work, point,
              scale * point->normal_impulse - scale * point->normal_mass * (parting_speed(&both, point) + bias));
    }
    for (uint32_t i = 0; i < point_count; i++) {
        rub(&both, work, &work->points[i]);
    }
    close_pairing(step->velocities.items, work, &both);
}

RK_LANE_INLINE void relax(const rk_step *step, batch *work, uint32_t point_count) {
    const float rate = 1 / step->substep_seconds;
    const pairing moved = open_pairing(step->shifts.items, work);
    pairing both = open_pairing(step->velocities.items, work);
    for (uint32_t i = 0; i < point_count; i++) {
        lane_point *point = &work->points[i];
        point->separation = point->first_separation + parting_speed(&moved, point);
        const rk_lanes bias = rk_lanes_max(point->separation, rk_lanes_of(0)) * rate;
        press(&both, work, point, point->normal_impulse - point->normal_mass * (parting_speed(&both, point) + bias));
        point->whole_impulse += point->normal_impulse;
    }
    for (uint32_t i = 0; i < point_count; i++) {
        rub(&both, work, &work->points[i]);
    }
    close_pairing(step->velocities.items, work, &both);
}

RK_LANE_INLINE void bounce(const rk_step *step, batch *work, batch_notes *notes) {
    pairing both = open_pairing(step->velocities.items, work);
    for (uint32_t i = 0; i <= work->group->has_two_points; i++) {
        const lane_point *point = &work->points[i];
        const rk_lane_mask bounces = (notes->first_speeds[i] < -step->solver->least_bounce_speed) &
                                     (point->whole_impulse > 0) & (notes->restitution > 0);
        const rk_lanes lack = parting_speed(&both, point) + notes->restitution * notes->first_speeds[i];
        const rk_lanes wanted = rk_lanes_max(notes->bounces[i] - point->normal_mass * lack, rk_lanes_of(0));
        const rk_lanes impulse = rk_lanes_select(bounces, wanted, rk_lanes_of(0));
        push(&both, work, point, impulse - notes->bounces[i]);
        notes->bounces[i] = impulse;
    }
    close_pairing(step->velocities.items, work, &both);
}

RK_LANE_INLINE void store(const rk_step *step, const batch *work, const batch_notes *notes) {
    for (uint32_t i = 0; i <= work->group->has_two_points; i++) {
        const lane_point *point = &work->points[i];
        const rk_lanes whole = point->whole_impulse + (notes->can_bounce ? notes->bounces[i] : rk_lanes_of(0));
        rk_lanes_scatter(&step->touches.items->points[i].separation, notes->touches,
                         (rk_lane_quad){point->separation, point->normal_impulse, point->tangent_impulse, whole});
    }
}

#define FOR_EACH_BATCH(pass, step, batches, count)                                                                     \
    for (batch *work = (batches); work < (batches) + (count); work++) {                                                \
        if (work->group->has_two_points) {                                                                             \
            pass((step), work, 2);                                                                                     \
        } else {                                                                                                       \
            pass((step), work, 1);                                                                                     \
        }                                                                                                              \
    }

RK_LANE_INLINE void run_substep(rk_step *step, batch *batches, size_t count) {
    // A copy, which the compiler can see that no store changes.
    const rk_step fixed = *step;
    rk_quad *velocities = fixed.velocities.items;
    for (size_t i = 1; i < fixed.actors.count; i++) {
        velocities[i] = velocities[i] * fixed.keeps.items[i] + fixed.gains.items[i];
    }
    rk_joints_warm_start(step);
    FOR_EACH_BATCH(warm_start, &fixed, batches, count)
    rk_joints_solve(step, true);
    FOR_EACH_BATCH(solve_softly, &fixed, batches, count)
    for (size_t i = 1; i < fixed.actors.count; i++) {
        fixed.shifts.items[i] += velocities[i] * fixed.substep_seconds;
    }
    rk_joints_solve(step, false);
    FOR_EACH_BATCH(relax, &fixed, batches, count)
}

RK_LANE_INLINE void solve_in_lanes(rk_step *step) {
    rk_solver *solver = step->solver;
    size_t count = 0;
    for (size_t i = 0; i < solver->groups.count; i++) {
        count += (solver->groups.items[i].count + RK_LANES - 1) / RK_LANES;
    }
    batch *batches = rk_solver_room(solver, (count + 1) * (sizeof(batch) + sizeof(batch_notes)));
    batch_notes *notes = (batch_notes *)(batches + count);
    size_t made = 0;
    for (size_t i = 0; i < solver->groups.count; i++) {
        const rk_touch_group *group = &solver->groups.items[i];
        for (uint32_t done = 0; done < group->count; done += RK_LANES, made++) {
            batches[made].group = group;
            prepare(step, solver->order.items + group->first + done, group->count - done, &batches[made], &notes[made]);
        }
    }
    for (uint32_t substep = 0; substep < step->substeps; substep++) {
        run_substep(step, batches, count);
    }
    for (uint32_t round = 0; round < BOUNCE_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            if (notes[i].can_bounce) {
                bounce(step, &batches[i], &notes[i]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        store(step, &batches[i], &notes[i]);
    }
}
