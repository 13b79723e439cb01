// Every kind of joint is made of the same few parts, each of which acts on one measure of the two bodies.
#include "modules/physics/joint_solver.h"

/// The places in `impulses_`. The two locks are solved as one.
enum { LOCK_FIRST, LOCK_SECOND, LOCK_ANGLE, MOTOR, SPRING, LOWER, UPPER, PART_COUNT };

_Static_assert(PART_COUNT == RK_COUNT(((rk_joint *)0)->impulses_), "each part has an impulse");

/// A length or an angle, and how each body's motion changes it.
typedef struct measure {
    float value;
    rk_quad by_a, by_b;
} measure;

/// A joint's measures as the bodies now stand. One that is zeroed has no effect.
typedef struct measures {
    measure locks[2], locked_angle;
    measure free, driven;
} measures;

typedef struct bodies {
    rk_quad velocity_a, velocity_b;
    rk_quad mass_a, mass_b; ///< Inverses, for x, y and the turn.
} bodies;

static measure along(rk_vec2 direction, rk_vec2 arm_a, rk_vec2 arm_b, float value) {
    return (measure){value,
                     {-direction.x, -direction.y, -rk_vec2_cross(arm_a, direction)},
                     {direction.x, direction.y, rk_vec2_cross(arm_b, direction)}};
}

static rk_vec2 turn_of(rk_quad shift) {
    return shift[RK_QUAD_TURN] != 0 ? rk_vec2_from_angle(shift[RK_QUAD_TURN]) : (rk_vec2){1, 0};
}

static bool is_springy(const rk_joint *joint) {
    return joint->spring_hertz > 0;
}

static measures measures_of(const rk_step *step, const rk_live_joint *live) {
    const rk_joint *joint = &live->joint;
    const rk_quad shift_a = step->shifts.items[live->actor_a];
    const rk_quad shift_b = step->shifts.items[live->actor_b];
    const rk_vec2 turn_a = turn_of(shift_a);
    const rk_vec2 arm_a = rk_vec2_turn(live->arm_a, turn_a);
    const rk_vec2 arm_b = rk_vec2_turn(live->arm_b, turn_of(shift_b));
    const rk_vec2 gap =
        rk_vec2_add(rk_vec2_add(live->gap, rk_quad_vector(shift_b - shift_a)), rk_vec2_sub(arm_b, arm_a));
    const measure angle = {live->angle + (shift_b - shift_a)[RK_QUAD_TURN], {0, 0, -1}, {0, 0, 1}};
    measures all = {0};
    if (joint->kind == RK_JOINT_DISTANCE) {
        all.free = along(rk_vec2_normalize(gap), arm_a, arm_b, rk_vec2_length(gap));
        if (!is_springy(joint) && !joint->has_limits) {
            all.locks[0] = all.free;
            all.locks[0].value -= joint->rest;
        }
    } else if (joint->kind == RK_JOINT_PRISMATIC || joint->kind == RK_JOINT_WHEEL) {
        const rk_vec2 axis = rk_vec2_turn(live->axis, turn_a);
        const rk_vec2 across = rk_vec2_perpendicular(axis);
        all.free = along(axis, rk_vec2_add(arm_a, gap), arm_b, rk_vec2_dot(axis, gap));
        all.locks[0] = along(across, rk_vec2_add(arm_a, gap), arm_b, rk_vec2_dot(across, gap));
        all.locks[1] = joint->kind == RK_JOINT_PRISMATIC ? angle : (measure){0};
    } else {
        all.free = angle;
        all.locks[0] = along((rk_vec2){1, 0}, arm_a, arm_b, gap.x);
        all.locks[1] = along((rk_vec2){0, 1}, arm_a, arm_b, gap.y);
        all.locked_angle = joint->kind == RK_JOINT_WELD && !is_springy(joint) ? angle : (measure){0};
    }
    all.driven = joint->kind == RK_JOINT_WHEEL ? angle : all.free;
    return all;
}

static rk_quad masses_of(const rk_step *step, uint32_t actor) {
    const rk_quad masses = step->masses.items[actor];
    return (rk_quad){masses[RK_QUAD_X], masses[RK_QUAD_X], masses[RK_QUAD_TURN]};
}

static bodies open_bodies(const rk_step *step, const rk_live_joint *live) {
    return (bodies){step->velocities.items[live->actor_a], step->velocities.items[live->actor_b],
                    masses_of(step, live->actor_a), masses_of(step, live->actor_b)};
}

static void close_bodies(rk_step *step, const rk_live_joint *live, const bodies *both) {
    if (rk_actor_yields(step, live->actor_a)) {
        step->velocities.items[live->actor_a] = both->velocity_a;
    }
    if (rk_actor_yields(step, live->actor_b)) {
        step->velocities.items[live->actor_b] = both->velocity_b;
    }
}

static float sum_of(rk_quad quad) {
    return quad[RK_QUAD_X] + quad[RK_QUAD_Y] + quad[RK_QUAD_TURN];
}

static float rate_of(const bodies *both, const measure *of) {
    return sum_of(of->by_a * both->velocity_a + of->by_b * both->velocity_b);
}

/// How much an impulse of 1 on one measure changes the rate of another.
static float response(const bodies *both, const measure *of, const measure *to) {
    return sum_of(of->by_a * both->mass_a * to->by_a + of->by_b * both->mass_b * to->by_b);
}

static float mass_of(const bodies *both, const measure *of) {
    const float inverse = response(both, of, of);
    return inverse > 0 ? 1 / inverse : 0;
}

static void apply(bodies *both, const measure *on, float impulse) {
    both->velocity_a += on->by_a * both->mass_a * impulse;
    both->velocity_b += on->by_b * both->mass_b * impulse;
}

static void change_impulse(bodies *both, const measure *on, float *kept, float impulse) {
    apply(both, on, impulse - *kept);
    *kept = impulse;
}

/// The impulse that, in place of `kept`, takes the measure's rate towards minus `bias`.
static float impulse_for(const bodies *both, const measure *on, float kept, rk_softness soft, float bias) {
    return soft.mass_scale * (kept - mass_of(both, on) * (rate_of(both, on) + bias));
}

static void hold(bodies *both, const measure *on, float error, rk_softness soft, float *kept) {
    change_impulse(both, on, kept, impulse_for(both, on, *kept, soft, soft.bias_rate * error));
}

static void hold_both(bodies *both, const measure locks[2], rk_softness soft, float kept[2]) {
    const float first = response(both, &locks[0], &locks[0]);
    const float shared = response(both, &locks[0], &locks[1]);
    const float second = response(both, &locks[1], &locks[1]);
    // Divided through, since the product of two responses can overflow.
    const float coupling = first > 0 ? shared / first : 0;
    const float left_for_second = second - coupling * shared;
    if (!(first > 0 && left_for_second > 0)) {
        hold(both, &locks[0], locks[0].value, soft, &kept[0]);
        hold(both, &locks[1], locks[1].value, soft, &kept[1]);
        return;
    }
    const float lacks[] = {rate_of(both, &locks[0]) + soft.bias_rate * locks[0].value,
                           rate_of(both, &locks[1]) + soft.bias_rate * locks[1].value};
    const float for_second = (lacks[1] - coupling * lacks[0]) / left_for_second;
    const float for_first = lacks[0] / first - coupling * for_second;
    change_impulse(both, &locks[0], &kept[0], soft.mass_scale * (kept[0] - for_first));
    change_impulse(both, &locks[1], &kept[1], soft.mass_scale * (kept[1] - for_second));
}

/// Keeps `room`, which grows with the measure, from going below 0.
static void stop_at_limit(bodies *both, const measure *on, float room, rk_softness soft, float seconds, float *kept) {
    const float impulse = room > 0 ? impulse_for(both, on, *kept, RK_RIGID, room / seconds)
                                   : impulse_for(both, on, *kept, soft, soft.bias_rate * room);
    change_impulse(both, on, kept, rk_max(0, impulse));
}

static measure reversed(measure of) {
    return (measure){-of.value, -of.by_a, -of.by_b};
}

void rk_joint_warm_start(rk_step *step, rk_live_joint *live) {
    const measures all = measures_of(step, live);
    const float *kept = live->joint.impulses_;
    bodies both = open_bodies(step, live);
    apply(&both, &all.locks[0], kept[LOCK_FIRST]);
    apply(&both, &all.locks[1], kept[LOCK_SECOND]);
    apply(&both, &all.locked_angle, kept[LOCK_ANGLE]);
    apply(&both, &all.driven, kept[MOTOR]);
    apply(&both, &all.free, kept[SPRING] + kept[LOWER] - kept[UPPER]);
    close_bodies(step, live, &both);
}

// What matters most comes last. A part that is switched off takes back its impulse.
void rk_joint_solve(rk_step *step, rk_live_joint *live, bool corrects) {
    const rk_joint *joint = &live->joint;
    const measures all = measures_of(step, live);
    const rk_softness lock = corrects ? live->lock : RK_RIGID;
    float *kept = live->joint.impulses_;
    bodies both = open_bodies(step, live);
    if (!is_springy(joint)) {
        change_impulse(&both, &all.free, &kept[SPRING], 0);
    } else if (corrects) {
        hold(&both, &all.free, all.free.value - joint->rest, live->spring, &kept[SPRING]);
    }
    const float drive = impulse_for(&both, &all.driven, kept[MOTOR], RK_RIGID, -live->motor_speed);
    change_impulse(&both, &all.driven, &kept[MOTOR], rk_clamp(drive, -live->motor_impulse, live->motor_impulse));
    const measure backward = reversed(all.free);
    if (joint->has_limits) {
        stop_at_limit(&both, &all.free, all.free.value - joint->lower, lock, step->substep_seconds, &kept[LOWER]);
        stop_at_limit(&both, &backward, joint->upper - all.free.value, lock, step->substep_seconds, &kept[UPPER]);
    } else {
        change_impulse(&both, &all.free, &kept[LOWER], 0);
        change_impulse(&both, &backward, &kept[UPPER], 0);
    }
    hold(&both, &all.locked_angle, all.locked_angle.value, lock, &kept[LOCK_ANGLE]);
    hold_both(&both, all.locks, lock, &kept[LOCK_FIRST]);
    close_bodies(step, live, &both);
}

void rk_joint_measure(const rk_step *step, rk_live_joint *live) {
    const measures all = measures_of(step, live);
    const float *kept = live->joint.impulses_;
    const rk_quad impulse = all.locks[0].by_b * kept[LOCK_FIRST] + all.locks[1].by_b * kept[LOCK_SECOND] +
                            all.driven.by_b * kept[MOTOR] + all.free.by_b * (kept[SPRING] + kept[LOWER] - kept[UPPER]);
    live->joint.position = all.free.value;
    live->joint.load = rk_vec2_length(rk_quad_vector(impulse)) / step->substep_seconds;
}
