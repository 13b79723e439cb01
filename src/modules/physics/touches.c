#include "modules/physics/touches.h"

#include "modules/physics/islands.h"
#include "modules/physics/joints.h"
#include "modules/physics/meetings.h"
#include "modules/physics/pairs.h"

static bool is_stirred(const rk_step *step, uint32_t piece) {
    return step->laid.items[piece].stirred_in == step->serial;
}

static bool are_kept_apart(const rk_step *step, const rk_piece *a, const rk_piece *b) {
    return rk_pieces_press(a, b) && !rk_pieces_ride(step->space, a, b) && !rk_joints_let_pass(step, a->body, b->body);
}

static bool do_pieces_touch(const rk_step *step, const rk_piece *a, const rk_piece *b) {
    const rk_stance *stance_a = rk_stance_at(step->space, a->body);
    const rk_stance *stance_b = rk_stance_at(step->space, b->body);
    rk_convex turned_a;
    rk_convex turned_b;
    rk_convex_turn(&a->convex, stance_a->turn, &turned_a);
    rk_convex_turn(&b->convex, stance_b->turn, &turned_b);
    rk_manifold manifold;
    rk_collide(&turned_a, &turned_b, rk_vec2_sub(stance_b->now.position, stance_a->now.position), step->tolerances,
               &manifold);
    return manifold.count > 0;
}

bool rk_touches_wake_sleepers(rk_step *step) {
    rk_space *space = step->space;
    bool has_woken = false;
    for (size_t i = 0; i < step->pairs.count && rk_space_state(space)->sleeper_count > 0; i++) {
        const rk_pair *pair = &step->pairs.items[i].pair;
        if (rk_pair_is_with_terrain(pair)) {
            continue;
        }
        const rk_piece *a = rk_piece_at(space, pair->a);
        const rk_piece *b = rk_piece_at(space, pair->b);
        const rk_member *body_a = rk_member_at(space, a->body);
        const rk_member *body_b = rk_member_at(space, b->body);
        const bool is_disturbed =
            body_a->is_awake || body_b->is_awake || is_stirred(step, pair->a) || is_stirred(step, pair->b);
        if ((body_a->island | body_b->island) != 0 && is_disturbed && rk_piece_is_live(a) && rk_piece_is_live(b) &&
            rk_pieces_may_pair(space, a, b) && are_kept_apart(step, a, b) && do_pieces_touch(step, a, b)) {
            const uint32_t islands[] = {body_a->island, body_b->island};
            rk_wake(space, islands[0]);
            rk_wake(space, islands[1]);
            has_woken = true;
        }
    }
    return has_woken;
}

static void lay_afresh(rk_step *step, uint32_t number, rk_laid_piece *laid) {
    const rk_piece *piece = rk_piece_at(step->space, number);
    const rk_stance *stance = rk_stance_at(step->space, piece->body);
    laid->laid_in = step->serial;
    laid->piece = piece;
    laid->convex = &piece->convex;
    laid->origin = stance->now.position;
    laid->actor = step->actor_of.items[piece->body];
    laid->arm = step->actors.items[laid->actor].arm;
    laid->listens = rk_meetings_listening(step, piece);
    const bool is_centred_circle = piece->convex.count == 1 && piece->convex.x[0] == 0 && piece->convex.y[0] == 0;
    if (stance->now.rotation != 0 && !is_centred_circle) {
        rk_convex *turned = &step->turned.items[step->turned.count++];
        rk_convex_turn(&piece->convex, stance->turn, turned);
        laid->convex = turned;
    }
}

RK_INLINE const rk_laid_piece *lay(rk_step *step, uint32_t number) {
    rk_laid_piece *laid = &step->laid.items[number];
    if (laid->laid_in != step->serial) {
        lay_afresh(step, number, laid);
    }
    return laid;
}

/// One pair, as it is being looked at.
typedef struct encounter {
    const rk_laid_piece *a, *b;
    rk_live_pair *live;
    rk_vec2 offset;
    rk_manifold manifold;
} encounter;

static float least_separation(const rk_manifold *manifold) {
    return rk_min(manifold->points[0].separation, manifold->points[manifold->count - 1].separation);
}

static rk_vec2 top_of(const rk_step *step, const rk_laid_piece *laid) {
    return rk_vec2_turn(laid->piece->up, rk_stance_at(step->space, laid->piece->body)->turn);
}

static float closing_speed(const rk_step *step, const encounter *met, uint32_t point) {
    const rk_vec2 at = met->manifold.points[point].at;
    const rk_vec2 of_a = rk_velocity_at(step->velocities.items[met->a->actor], rk_vec2_sub(at, met->a->arm));
    const rk_vec2 of_b =
        rk_velocity_at(step->velocities.items[met->b->actor], rk_vec2_sub(rk_vec2_sub(at, met->offset), met->b->arm));
    return rk_vec2_dot(rk_vec2_sub(of_a, of_b), met->manifold.normal);
}

// What was not already resting on a one-way piece must be no deeper than it can have fallen in the last step.
static bool passes_through(const rk_step *step, const encounter *met) {
    const rk_manifold *manifold = &met->manifold;
    if ((met->a->piece->is_one_way && !rk_is_on_top(manifold->normal, top_of(step, met->a))) ||
        (met->b->piece->is_one_way && !rk_is_on_top(rk_vec2_negate(manifold->normal), top_of(step, met->b)))) {
        return true;
    }
    const float speed = rk_max(0, rk_max(closing_speed(step, met, 0), closing_speed(step, met, manifold->count - 1)));
    return (met->live->pair.flags & RK_PAIR_PRESSES) == 0 &&
           least_separation(manifold) < -(step->tolerances.margin + speed * step->seconds);
}

RK_INLINE void add_touch(rk_step *step, const encounter *met) {
    rk_pair *pair = &met->live->pair;
    const rk_pair old = *pair;
    const rk_piece *a = met->a->piece;
    const rk_piece *b = met->b->piece;
    rk_touch *touch = &step->touches.items[step->touches.count++];
    touch->normal = met->manifold.normal;
    touch->friction = a->friction == b->friction ? a->friction : rk_sqrt(a->friction * b->friction);
    touch->restitution = rk_max(a->restitution, b->restitution);
    touch->actor_a = met->a->actor;
    touch->actor_b = met->b->actor;
    touch->pair = (uint32_t)(met->live - step->pairs.items);
    touch->point_count = met->manifold.count;
    touch->points[1] = (rk_touch_point){0};
    pair->flags |= RK_PAIR_PRESSES;
    pair->features[1] = 0;
    for (uint32_t i = 0; i < met->manifold.count; i++) {
        const rk_manifold_point *point = &met->manifold.points[i];
        const uint32_t before = old.features[1] == point->feature;
        const float share = old.features[before] == point->feature ? step->warm_share : 0;
        touch->points[i] = (rk_touch_point){
            rk_vec2_sub(point->at, met->a->arm), rk_vec2_sub(rk_vec2_sub(point->at, met->offset), met->b->arm),
            point->separation, old.normal_impulses[before] * share, old.tangent_impulses[before] * share};
        pair->features[i] = (uint16_t)point->feature;
    }
}

static void tell_meetings(rk_step *step, const encounter *met, bool is_trigger, uint32_t touch) {
    const rk_manifold *manifold = &met->manifold;
    const rk_vec2 middle = rk_vec2_lerp(manifold->points[0].at, manifold->points[manifold->count - 1].at, 0.5f);
    rk_sighting seen = {.pair = (uint32_t)(met->live - step->pairs.items), .touch = touch};
    seen.is_certain = is_trigger || least_separation(manifold) < step->tolerances.slop;
    seen.point = rk_vec2_add(met->a->origin, middle);
    seen.normal = manifold->normal;
    seen.speed = rk_max(0, rk_max(closing_speed(step, met, 0), closing_speed(step, met, manifold->count - 1)));
    rk_meetings_sight(step, seen);
}

/// Returns whether they touch, in a way that matters to the solver or to a hook.
RK_INLINE bool collide(rk_step *step, encounter *met) {
    const rk_piece *a = met->a->piece;
    const rk_piece *b = met->b->piece;
    const bool is_trigger = a->is_trigger | b->is_trigger;
    const bool is_heard = ((met->a->listens | met->b->listens) & (is_trigger ? RK_TO_TRIGGERS : RK_TO_CONTACTS)) != 0;
    const bool presses = rk_pieces_press(a, b) && !rk_pieces_ride(step->space, a, b);
    if ((!presses && !is_heard) || (!is_trigger && rk_joints_let_pass(step, a->body, b->body))) {
        return false;
    }
    met->offset = rk_vec2_sub(met->b->origin, met->a->origin);
    rk_collide(met->a->convex, met->b->convex, met->offset, step->tolerances, &met->manifold);
    if (met->manifold.count == 0) {
        return false;
    }
    if (is_trigger ? !(least_separation(&met->manifold) < 0)
                   : (a->is_one_way | b->is_one_way) && passes_through(step, met)) {
        return false;
    }
    if (is_heard) {
        tell_meetings(step, met, is_trigger, presses ? (uint32_t)step->touches.count : 0);
    } else {
        met->live->pair.flags &= ~(uint32_t)RK_PAIR_REPORTED;
    }
    if (presses) {
        add_touch(step, met);
    } else {
        met->live->pair = (rk_pair){met->live->pair.a, met->live->pair.b, met->live->pair.flags & RK_PAIR_REPORTED};
    }
    return true;
}

/// Nothing about it has changed, so it is worth keeping only for its events.
static void leave_alone(rk_step *step, rk_live_pair *live) {
    if ((live->pair.flags & RK_PAIR_REPORTED) != 0) {
        rk_meetings_sight(step, (rk_sighting){.pair = (uint32_t)(live - step->pairs.items), .is_at_rest = true});
    } else {
        live->pair.a = 0;
    }
}

static void look_at_terrain(rk_step *step, rk_live_pair *live, const rk_laid_piece *a) {
    const rk_terrain_edge *edge = live->edge;
    if (a->actor == 0) {
        leave_alone(step, live);
        return;
    }
    if (edge == NULL) {
        live->pair.a = 0;
        return;
    }
    rk_piece piece = {.convex = rk_convex_of_edge(edge),
                      .friction = edge->friction,
                      .restitution = edge->restitution,
                      .kind = RK_BODY_STATIC,
                      .is_one_way = edge->is_one_way};
    piece.up = rk_convex_normal(&piece.convex, 0);
    const rk_laid_piece b = {.piece = &piece, .convex = &piece.convex, .origin = edge->origin};
    if (!collide(step, &(encounter){a, &b, live})) {
        live->pair.a = 0;
    }
}

RK_INLINE void look_at_pieces(rk_step *step, rk_live_pair *live, const rk_laid_piece *a) {
    rk_pair *pair = &live->pair;
    encounter met;
    met.a = a;
    met.b = lay(step, pair->b);
    met.live = live;
    if (!rk_piece_is_live(met.b->piece) || !rk_layers_meet(step->space, a->piece->layer, met.b->piece->layer)) {
        pair->a = 0;
    } else if ((a->actor | met.b->actor) == 0 && !is_stirred(step, pair->a) && !is_stirred(step, pair->b)) {
        leave_alone(step, live);
    } else if (!collide(step, &met)) {
        const bool are_near =
            rk_bounds_meet(rk_envelope_at(step->space, pair->a)->bounds, rk_envelope_at(step->space, pair->b)->bounds);
        *pair = (rk_pair){are_near ? pair->a : 0, pair->b};
    }
}

void rk_touches_find(rk_step *step) {
    step->turned.count = 0;
    const size_t most_turned = step->laid.count < 2 * step->pairs.count ? step->laid.count : 2 * step->pairs.count;
    rk_array_reserve(&step->turned, most_turned);
    rk_array_reserve(&step->touches, step->pairs.count + 1);
    step->touches.items[0] = (rk_touch){0};
    step->touches.count = 1;
    for (size_t i = 0; i < step->pairs.count; i++) {
        rk_live_pair *live = &step->pairs.items[i];
        const rk_laid_piece *a = lay(step, live->pair.a);
        if (!rk_piece_is_live(a->piece)) {
            live->pair.a = 0;
        } else if (rk_pair_is_with_terrain(&live->pair)) {
            look_at_terrain(step, live, a);
        } else {
            look_at_pieces(step, live, a);
        }
    }
}

void rk_touches_keep_impulses(rk_step *step) {
    for (size_t i = 1; i < step->touches.count; i++) {
        const rk_touch_point *points = step->touches.items[i].points;
        rk_pair *pair = &step->pairs.items[step->touches.items[i].pair].pair;
        const float sum =
            points[0].normal_impulse + points[0].tangent_impulse + points[1].normal_impulse + points[1].tangent_impulse;
        for (size_t point = 0; point < 2; point++) {
            pair->normal_impulses[point] = rk_is_finite(sum) ? points[point].normal_impulse : 0;
            pair->tangent_impulses[point] = rk_is_finite(sum) ? points[point].tangent_impulse : 0;
        }
    }
}
