// Each body is swept against the others' whole motions, and is stopped only afterwards, so their order does not count.
#include "modules/physics/sweeps.h"

#include "modules/physics/actors.h"
#include "modules/physics/geometry/distance.h"
#include "modules/physics/joints.h"
#include "modules/physics/meetings.h"
#include "modules/physics/members.h"
#include "modules/physics/pairs.h"
#include "modules/physics/touches.h"

// As parts of a piece's thickness.
/// A move that the solver may be left to undo. Against other dynamic bodies it is the whole thickness.
#define HARMLESS_MOVE 0.5f
/// A hit that would go no deeper is only a graze.
#define HARMLESS_DEPTH 0.25f
/// The radius of the circle that is swept for a piece that is touching from the start.
#define CORE_RADIUS 0.25f

typedef struct sweeper {
    rk_step *step;
    rk_actor *actor;
    uint32_t number;
    const rk_piece *piece;
    rk_sweep sweep; ///< From the actor's start, as the others' are.
    float reach, travel;
    bool seeks_triggers; ///< Otherwise what stops it.
    bool listens_to_triggers;
} sweeper;

/// What a sweep may run into.
typedef struct obstacle {
    const rk_convex *convex;
    rk_sweep sweep;
    rk_vec2 up;
    bool is_one_way, is_bouncy, yields;
} obstacle;

static rk_sweep sweep_of(const rk_step *step, uint32_t number, rk_vec2 origin) {
    const rk_actor *actor = &step->actors.items[number];
    const rk_quad shift = step->shifts.items[number];
    return (rk_sweep){rk_member_at(step->space, actor->member)->center,
                      rk_vec2_add(rk_vec2_sub(actor->start.position, origin), actor->arm), rk_quad_vector(shift),
                      actor->start.rotation, shift[RK_QUAD_TURN]};
}

/// A circle that turns about its centre sweeps nothing more for that.
static float travel_of(const rk_step *step, uint32_t actor, const rk_piece *piece) {
    const rk_member *member = rk_member_at(step->space, piece->body);
    const rk_quad shift = step->shifts.items[actor];
    return rk_vec2_length(rk_quad_vector(shift)) + rk_abs(shift[RK_QUAD_TURN]) * (member->reach - piece->convex.radius);
}

static bool is_a_graze(const sweeper *work, const obstacle *met, rk_impact impact) {
    const float closing = rk_vec2_dot(rk_vec2_sub(met->sweep.way, work->sweep.way), impact.normal) +
                          (work->travel - rk_vec2_length(work->sweep.way));
    const float harmless = met->is_bouncy ? work->step->tolerances.slop : HARMLESS_DEPTH * work->piece->thickness;
    return closing * (1 - impact.fraction) < harmless;
}

// A plank that strikes end first swings round and drives on, and can be through a thin wall before the solver has
// stopped it. Once its middle is past, it would be pushed out on the far side.
static void keep_middle_out(sweeper *work, const obstacle *met) {
    const rk_convex middle = rk_convex_of(&work->piece->center, 1, 0);
    const rk_impact impact =
        rk_convex_sweep(met->convex, met->sweep, &middle, work->sweep, work->step->tolerances.slop);
    if (impact.is_hit && rk_vec2_length_squared(impact.normal) > 0) {
        work->actor->fraction = rk_min(work->actor->fraction, impact.fraction);
    }
}

static void run_into(sweeper *work, const obstacle *met) {
    const rk_piece *piece = work->piece;
    const float slop = work->step->tolerances.slop;
    rk_impact impact = rk_convex_sweep(met->convex, met->sweep, &piece->convex, work->sweep, slop);
    if (impact.is_hit && impact.fraction == 0) {
        const rk_convex core = rk_convex_of(&piece->center, 1, CORE_RADIUS * piece->thickness);
        impact = rk_convex_sweep(met->convex, met->sweep, &core, work->sweep, slop);
        if (impact.is_hit && impact.fraction == 0 && !met->yields && !met->is_one_way && !piece->is_one_way) {
            keep_middle_out(work, met);
        }
    } else if (impact.is_hit && is_a_graze(work, met, impact)) {
        return;
    }
    const rk_vec2 own_up = rk_vec2_rotate(piece->up, work->sweep.angle);
    const bool passes = (met->is_one_way && !rk_is_on_top(impact.normal, met->up)) ||
                        (piece->is_one_way && !rk_is_on_top(rk_vec2_negate(impact.normal), own_up));
    if (impact.is_hit && impact.fraction > 0 && !passes) {
        work->actor->fraction = rk_min(work->actor->fraction, impact.fraction);
    }
}

static void cross(sweeper *work, const obstacle *met, rk_pair pair) {
    const rk_impact impact =
        rk_convex_sweep(met->convex, met->sweep, &work->piece->convex, work->sweep, work->step->tolerances.slop);
    if (impact.is_hit && impact.fraction > 0 && impact.fraction < work->actor->fraction &&
        !is_a_graze(work, met, impact)) {
        pair.flags = RK_PAIR_REPORTED;
        rk_array_push(&work->step->fresh_pairs, (rk_live_pair){pair});
    }
}

static bool is_sought(const sweeper *work, const rk_piece *other) {
    const rk_piece *piece = work->piece;
    if (!rk_pieces_may_pair(work->step->space, piece, other) ||
        work->seeks_triggers != (piece->is_trigger || other->is_trigger)) {
        return false;
    }
    if (work->seeks_triggers) {
        return work->listens_to_triggers || (rk_meetings_listening(work->step, other) & RK_TO_TRIGGERS) != 0;
    }
    return !rk_pieces_ride(work->step->space, piece, other) &&
           !rk_joints_let_pass(work->step, piece->body, other->body);
}

static bool meet_piece(void *user, uint32_t number) {
    sweeper *work = user;
    const rk_step *step = work->step;
    const rk_piece *other = rk_piece_at(step->space, number);
    if (!is_sought(work, other)) {
        return true;
    }
    const rk_stance *stance = rk_stance_at(step->space, other->body);
    const rk_vec2 origin = work->actor->start.position;
    const uint32_t actor = step->actor_of.items[other->body];
    obstacle met = {&other->convex,
                    {.from = rk_vec2_sub(stance->now.position, origin), .angle = stance->now.rotation},
                    rk_vec2_turn(other->up, stance->turn),
                    other->is_one_way,
                    other->restitution > 0 || work->piece->restitution > 0,
                    other->kind == RK_BODY_DYNAMIC};
    // A slow one counts as being where it ends, or what is stopped behind it would never catch it up.
    if (actor != 0 && other->kind == RK_BODY_DYNAMIC && travel_of(step, actor, other) > other->thickness) {
        met.sweep = sweep_of(step, actor, origin);
        const float closing = rk_vec2_distance(met.sweep.way, work->sweep.way);
        if (!work->seeks_triggers && closing < other->thickness + work->piece->thickness) {
            return true;
        }
    }
    if (work->seeks_triggers) {
        cross(work, &met, rk_pair_of(work->number, number));
    } else {
        run_into(work, &met);
    }
    return true;
}

static bool meet_edge(void *user, const rk_terrain_edge *edge) {
    sweeper *work = user;
    if (!rk_layers_meet(work->step->space, work->piece->layer, edge->layer)) {
        return true;
    }
    const rk_convex convex = rk_convex_of_edge(edge);
    const obstacle met = {&convex,
                          {.from = rk_vec2_sub(edge->origin, work->actor->start.position)},
                          rk_convex_normal(&convex, 0),
                          edge->is_one_way,
                          edge->restitution > 0 || work->piece->restitution > 0};
    if (work->seeks_triggers) {
        cross(work, &met, (rk_pair){work->number, edge->id | RK_PAIR_TERRAIN});
    } else {
        run_into(work, &met);
    }
    return true;
}

static void sweep_piece(sweeper *work) {
    const rk_space *space = work->step->space;
    const rk_piece *piece = work->piece;
    const rk_body_pose start = work->actor->start;
    const rk_rect at_start = rk_piece_bounds(piece, start.position, rk_vec2_from_angle(start.rotation));
    const float by_turning = rk_min(work->travel - rk_vec2_length(work->sweep.way), 2 * work->reach);
    const rk_rect area =
        rk_bounds_grow(rk_bounds_sweep(at_start, work->sweep.way), by_turning + work->step->tolerances.slop);
    rk_tree_visit(rk_space_trees(space), RK_TREE_FIXED, area, meet_piece, work);
    if (work->travel > piece->thickness) {
        rk_tree_visit(rk_space_trees(space), RK_TREE_DYNAMIC, area, meet_piece, work);
    }
    const rk_terrain *terrain = rk_space_terrain(space);
    const bool meets_terrain = work->seeks_triggers ? piece->is_trigger && work->listens_to_triggers : true;
    if (terrain->source != NULL && meets_terrain) {
        terrain->visit(terrain->source, area, meet_edge, work);
    }
}

static void sweep_actor(rk_step *step, uint32_t number, bool seeks_triggers) {
    rk_actor *actor = &step->actors.items[number];
    sweeper work = {step, actor, .sweep = sweep_of(step, number, actor->start.position),
                    .reach = rk_member_at(step->space, actor->member)->reach, .seeks_triggers = seeks_triggers};
    RK_EACH_PIECE(piece, step->space, actor->member) {
        work.number = piece;
        work.piece = rk_piece_at(step->space, piece);
        work.travel = travel_of(step, number, work.piece);
        // A bounce from inside a wall would gain the height that it is pushed out by.
        const float harmless =
            work.piece->restitution > 0 ? step->tolerances.margin : HARMLESS_MOVE * work.piece->thickness;
        if (work.travel > harmless && !work.piece->convex.is_edge && (seeks_triggers || !work.piece->is_trigger)) {
            work.listens_to_triggers = seeks_triggers && (rk_meetings_listening(step, work.piece) & RK_TO_TRIGGERS);
            sweep_piece(&work);
        }
    }
}

void rk_sweeps_run(rk_step *step) {
    const bool are_triggers_heard = rk_meetings_are_triggers_heard(step);
    for (uint32_t number = 1; number < step->actors.count; number++) {
        if (rk_actor_travel(step, number) <= step->tolerances.margin) {
            continue;
        }
        if (rk_actor_yields(step, number)) {
            sweep_actor(step, number, false);
        }
        if (are_triggers_heard) {
            sweep_actor(step, number, true);
        }
    }
    for (uint32_t number = 1; number < step->actors.count; number++) {
        if (step->actors.items[number].fraction < 1) {
            rk_actor_cut_short(step, number);
        }
    }
}
