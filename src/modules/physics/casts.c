// The queries that have one answer. The trees are searched in an order that peers do not share, and a branch is passed
// over once something nearer is known. So nothing may count as nearer than its own envelope, even by rounding.
#include "modules/physics/probes.h"
#include "modules/physics/touches.h"

/// In slops. Tiles are looked at in stretches of this length at first, so that a near hit builds few outlines.
#define FIRST_STRETCH 512.0f
/// Each later one is longer by this part of the way gone so far.
#define STRETCH_GROWTH 0.125f
/// In slops.
#define CAST_GAP 0.5f

typedef struct contest {
    rk_question question;
    rk_vec2 way;    ///< Casts.
    rk_rect extent; ///< Of the question's shape about its origin, with room for the gap.
    bool is_ray;
    // The best so far. For casts `measure` is a part of the way.
    float measure;
    bool is_found;
    uint32_t piece;
    const rk_terrain_edge *edge;
    rk_vec2 point, normal;
} contest;

static void enter(contest *best, const rk_target *target, float measure, rk_vec2 point, rk_vec2 normal) {
    const rk_space *space = best->question.space;
    const bool wins_a_tie = !best->is_found || rk_piece_rank(space, target->piece) < rk_piece_rank(space, best->piece);
    if (measure < best->measure || (measure == best->measure && wins_a_tie)) {
        best->is_found = true;
        best->measure = measure;
        best->piece = target->piece;
        best->edge = target->edge;
        best->point = rk_vec2_add(target->origin, point);
        best->normal = normal;
    }
}

static rk_hit winner(const contest *best, float distance) {
    if (!best->is_found) {
        return (rk_hit){0};
    }
    rk_hit hit = rk_hit_on(best->question.space, best->piece, best->edge, best->point);
    hit.normal = best->normal;
    hit.distance = distance;
    return hit;
}

static void search_pieces(contest *best, rk_bounds_test *test, rk_piece_visitor *visitor) {
    for (rk_tree_kind kind = 0; kind < RK_TREE_COUNT; kind++) {
        rk_tree_search(rk_space_trees(best->question.space), kind, best->question.origin, test, visitor, best);
    }
}

typedef struct span {
    float first, last;
} span;

static span narrowed(span within, float low, float high, float way) {
    if (way == 0) {
        return low <= 0 && high >= 0 ? within : (span){1, 0};
    }
    return (span){rk_max(within.first, (way > 0 ? low : high) / way),
                  rk_min(within.last, (way > 0 ? high : low) / way)};
}

/// The part of the way after which the shape meets `bounds`. Infinite if it never does.
static float entry_into(const contest *cast, rk_rect bounds) {
    const rk_vec2 low = rk_vec2_sub(rk_vec2_sub(bounds.min, cast->question.origin), cast->extent.max);
    const rk_vec2 high = rk_vec2_sub(rk_vec2_sub(bounds.max, cast->question.origin), cast->extent.min);
    const span inside = narrowed(narrowed((span){0, 1}, low.x, high.x, cast->way.x), low.y, high.y, cast->way.y);
    return inside.first <= inside.last ? inside.first : RK_INFINITY;
}

static bool is_on_the_way(void *user, rk_rect bounds) {
    const contest *cast = user;
    return entry_into(cast, bounds) <= cast->measure;
}

static void cast_at(contest *cast, const rk_target *target, float least) {
    const rk_question *question = &cast->question;
    const rk_vec2 offset = rk_vec2_sub(question->origin, target->origin);
    const rk_impact impact = cast->is_ray ? rk_convex_cast_ray(&target->convex, offset, cast->way)
                                          : rk_convex_cast(&target->convex, &question->convex, offset, cast->way,
                                                           CAST_GAP * question->slop, question->slop);
    if (impact.is_hit && (!target->is_one_way || rk_is_on_top(impact.normal, target->top))) {
        enter(cast, target, rk_max(least, impact.fraction), impact.point, impact.normal);
    }
}

static bool cast_at_piece(void *user, uint32_t piece) {
    contest *cast = user;
    const rk_space *space = cast->question.space;
    if (rk_question_is_about(&cast->question, rk_piece_at(space, piece))) {
        rk_target target;
        rk_target_of_piece_now(&target, space, piece);
        cast_at(cast, &target, entry_into(cast, rk_envelope_at(space, piece)->bounds));
    }
    return true;
}

static bool cast_at_edge(void *user, const rk_terrain_edge *edge) {
    contest *cast = user;
    if (rk_question_has_layer(&cast->question, edge->layer)) {
        rk_target target;
        rk_target_of_edge(&target, edge);
        cast_at(cast, &target, 0);
    }
    return true;
}

static void cast_at_tiles(contest *cast, float length) {
    const rk_question *question = &cast->question;
    const rk_rect start = rk_bounds_shift(cast->extent, question->origin);
    const float first_stretch = rk_min(FIRST_STRETCH * question->slop / length, 1);
    for (float gone = 0; question->terrain->source != NULL && gone < cast->measure;) {
        const float stretch = rk_min(first_stretch + STRETCH_GROWTH * gone, 1 - gone);
        const rk_rect from = rk_bounds_shift(start, rk_vec2_scale(cast->way, gone));
        question->terrain->visit(question->terrain->source, rk_bounds_sweep(from, rk_vec2_scale(cast->way, stretch)),
                                 cast_at_edge, cast);
        gone = stretch < 1 - gone ? gone + stretch : 1;
    }
}

rk_hit rk_colliders_cast_shape(const rk_colliders *colliders, rk_probe probe, rk_vec2 to, rk_collider_filter filter) {
    contest cast = {.way = rk_vec2_sub(to, probe.position), .measure = 1};
    const float length = rk_vec2_length(cast.way);
    if (!rk_question_make(&cast.question, colliders, probe, filter) || !rk_is_finite(length)) {
        return (rk_hit){0};
    }
    const rk_hit inside = rk_question_inside_tiles(&cast.question);
    if (inside.is_hit) {
        return inside;
    }
    cast.is_ray = cast.question.convex.count == 1 && cast.question.convex.radius == 0;
    cast.extent = rk_bounds_grow(rk_convex_bounds(&cast.question.convex), cast.question.slop);
    cast_at_tiles(&cast, length);
    search_pieces(&cast, is_on_the_way, cast_at_piece);
    return winner(&cast, cast.measure * length);
}

rk_hit rk_colliders_cast_ray(const rk_colliders *colliders, rk_vec2 from, rk_vec2 to, rk_collider_filter filter) {
    return rk_colliders_cast_shape(colliders, (rk_probe){.position = from}, to, filter);
}

static float distance_to(const contest *search, rk_rect bounds) {
    const rk_vec2 at = search->question.origin;
    return rk_vec2_length((rk_vec2){rk_max(rk_max(bounds.min.x - at.x, at.x - bounds.max.x), 0),
                                    rk_max(rk_max(bounds.min.y - at.y, at.y - bounds.max.y), 0)});
}

static bool is_near_enough(void *user, rk_rect bounds) {
    const contest *search = user;
    return distance_to(search, bounds) <= search->measure;
}

static void measure_to(contest *search, const rk_target *target, float least) {
    const rk_vec2 offset = rk_vec2_sub(search->question.origin, target->origin);
    const rk_gap gap = rk_convex_gap(&target->convex, &search->question.convex, offset);
    if (rk_gap_is_overlap(&gap)) {
        enter(search, target, least, offset, (rk_vec2){0});
    } else {
        enter(search, target, rk_max(least, gap.distance), gap.on_a, gap.normal);
    }
}

static bool measure_to_piece(void *user, uint32_t piece) {
    contest *search = user;
    const rk_space *space = search->question.space;
    if (rk_question_is_about(&search->question, rk_piece_at(space, piece))) {
        rk_target target;
        rk_target_of_piece_now(&target, space, piece);
        measure_to(search, &target, distance_to(search, rk_envelope_at(space, piece)->bounds));
    }
    return true;
}

static bool measure_to_edge(void *user, const rk_terrain_edge *edge) {
    contest *search = user;
    if (rk_question_has_layer(&search->question, edge->layer)) {
        rk_target target;
        rk_target_of_edge(&target, edge);
        measure_to(search, &target, 0);
    }
    return true;
}

static void measure_to_tiles(contest *search) {
    const rk_question *question = &search->question;
    float radius = FIRST_STRETCH * question->slop / 2;
    for (bool is_done = question->terrain->source == NULL; !is_done;) {
        const rk_rect area = rk_bounds_grow(rk_question_bounds(question), rk_min(radius, search->measure));
        question->terrain->visit(question->terrain->source, area, measure_to_edge, search);
        is_done = radius >= search->measure;
        radius *= 2;
    }
}

rk_hit rk_colliders_nearest(const rk_colliders *colliders, rk_vec2 position, float range, rk_collider_filter filter) {
    contest search = {.measure = rk_min(range, 4 * (float)RK_MAX_PHYSICS_LENGTH)};
    if (!(range >= 0) || !rk_question_make(&search.question, colliders, (rk_probe){.position = position}, filter)) {
        return (rk_hit){0};
    }
    const rk_hit inside = rk_question_inside_tiles(&search.question);
    if (inside.is_hit) {
        return inside;
    }
    search_pieces(&search, is_near_enough, measure_to_piece);
    measure_to_tiles(&search);
    return winner(&search, search.measure);
}
