#include "modules/physics/solver_plan.h"

// Stiffer or more damped contacts leave tall stacks trembling, and softer ones let them sink.
#define CONTACT_HERTZ 36.0f
/// Stiffer contacts than this, as a part of the substeps' rate, would ring.
#define MOST_CYCLES_IN_A_SUBSTEP 0.15f
#define CONTACT_DAMPING_RATIO 5.0f
// In m/s.
#define MOST_PUSH_SPEED 3.0f
#define LEAST_BOUNCE_SPEED 1.0f

enum {
    COLOUR_COUNT = 32,
    /// For the touches of an actor that has used every colour. Each is a group by itself.
    SPARE_COLOUR = COLOUR_COUNT,
    CLASSES_PER_COLOUR = 4,
    CLASS_TWO_POINTS = 1,
    CLASS_AGAINST_FIXED = 2,
    CLASS_COUNT = (COLOUR_COUNT + 1) * CLASSES_PER_COLOUR,
    /// Neither side yields.
    NO_CLASS = CLASS_COUNT,
    ROOM_ALIGNMENT = 64,
};

rk_solver *rk_solver_create(void) {
    return RK_NEW(rk_solver, 1);
}

void rk_solver_destroy(rk_solver *solver) {
    rk_array_free(&solver->groups);
    rk_array_free(&solver->order);
    rk_array_free(&solver->colours_of);
    rk_array_free(&solver->class_of);
    rk_free_aligned(solver->batches);
    free(solver);
}

void *rk_solver_room(rk_solver *solver, size_t size) {
    if (size > solver->batches_size) {
        rk_free_aligned(solver->batches);
        solver->batches_size = (2 * size / ROOM_ALIGNMENT + 1) * ROOM_ALIGNMENT;
        solver->batches = rk_alloc_aligned(ROOM_ALIGNMENT, solver->batches_size);
    }
    return solver->batches;
}

// Touches with what does not yield take the last colours. They then have the last word, and nothing is pushed through
// a wall.
static uint8_t classify(const rk_step *step, const rk_touch *touch, uint32_t *colours_of) {
    const uint32_t a = rk_actor_yields(step, touch->actor_a) ? touch->actor_a : 0;
    const uint32_t b = rk_actor_yields(step, touch->actor_b) ? touch->actor_b : 0;
    if ((a | b) == 0) {
        return NO_CLASS;
    }
    const bool is_against_fixed = a == 0 || b == 0;
    const uint32_t open = ~(colours_of[a] | colours_of[b]);
    uint32_t colour = SPARE_COLOUR;
    if (open != 0) {
        colour = (uint32_t)(is_against_fixed ? COLOUR_COUNT - 1 - __builtin_clz(open) : __builtin_ctz(open));
        colours_of[a] |= 1u << colour;
        colours_of[b] |= 1u << colour;
        colours_of[0] = 0;
    }
    return (uint8_t)(colour * CLASSES_PER_COLOUR + (is_against_fixed ? CLASS_AGAINST_FIXED : 0) +
                     (touch->point_count == 2 ? CLASS_TWO_POINTS : 0));
}

static void add_groups(rk_solver *solver, uint32_t kind, uint32_t first, uint32_t count) {
    const uint32_t each = kind / CLASSES_PER_COLOUR == SPARE_COLOUR ? 1 : count;
    for (uint32_t done = 0; done < count; done += each) {
        rk_array_push(&solver->groups, (rk_touch_group){first + done, each, (kind & CLASS_TWO_POINTS) != 0,
                                                        (kind & CLASS_AGAINST_FIXED) != 0});
    }
}

static void group_touches(rk_step *step) {
    rk_solver *solver = step->solver;
    rk_array_reserve(&solver->colours_of, step->actors.count);
    rk_array_reserve(&solver->class_of, step->touches.count);
    rk_array_reserve(&solver->order, step->touches.count);
    memset(solver->colours_of.items, 0, step->actors.count * sizeof *solver->colours_of.items);
    uint32_t places[CLASS_COUNT + 1] = {0};
    for (size_t i = 1; i < step->touches.count; i++) {
        solver->class_of.items[i] = classify(step, &step->touches.items[i], solver->colours_of.items);
        places[solver->class_of.items[i]]++;
    }
    solver->groups.count = 0;
    uint32_t first = 0;
    for (uint32_t kind = 0; kind <= NO_CLASS; kind++) {
        const uint32_t count = places[kind];
        add_groups(solver, kind, first, kind != NO_CLASS ? count : 0);
        places[kind] = first;
        first += count;
    }
    for (uint32_t i = 1; i < step->touches.count; i++) {
        solver->order.items[places[solver->class_of.items[i]]++] = i;
    }
}

void rk_solver_run(rk_step *step) {
    rk_solver *solver = step->solver;
    const float hertz = rk_min(CONTACT_HERTZ, MOST_CYCLES_IN_A_SUBSTEP / step->substep_seconds);
    solver->softness[0] = rk_softness_of(hertz, CONTACT_DAMPING_RATIO, step->substep_seconds);
    solver->softness[1] = rk_softness_of(2 * hertz, CONTACT_DAMPING_RATIO, step->substep_seconds);
    solver->most_push_speed = rk_metres(step->space, MOST_PUSH_SPEED);
    solver->least_bounce_speed = rk_metres(step->space, LEAST_BOUNCE_SPEED);
    group_touches(step);
    if (step->is_wide) {
        rk_solve_widely(step);
    } else {
        rk_solve_narrowly(step);
    }
}
