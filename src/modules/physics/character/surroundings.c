#include "modules/physics/character/surroundings.h"

#include "modules/physics/touches.h"

// In metres.
/// How far outside its envelope a body may be shown.
#define MOST_LAG 0.5f
/// A character that is no deeper in a one-way obstacle is on top of it. So one that rises catches it.
#define ONE_WAY_DEPTH 0.06f
/// The same for a kinematic one, which a script may move only now and then.
#define LIFT_DEPTH 0.25f

/// In radians. A way that sinks by less goes along a surface.
#define PARALLEL 1e-3f

rk_body_pose rk_shown_pose(const rk_space *space, uint32_t body) {
    const rk_stance *stance = rk_stance_at(space, body);
    const uint64_t ticks = space->sim->now - rk_space_state(space)->stepped_at + 1;
    if (ticks >= space->settings.every) {
        return stance->now;
    }
    const float ahead = 1 - (float)ticks / (float)space->settings.every;
    const rk_vec2 way = rk_vec2_sub(stance->now.position, stance->from.position);
    return (rk_body_pose){rk_vec2_sub(stance->now.position, rk_vec2_scale(way, ahead)),
                          stance->now.rotation - rk_wrap_angle(stance->now.rotation - stance->from.rotation) * ahead};
}

static bool meets_layer(const rk_surroundings *around, uint32_t own_piece, uint8_t layer) {
    return rk_layers_meet(around->space, rk_piece_at(around->space, own_piece)->layer, layer);
}

typedef struct gathering {
    rk_surroundings *around;
    rk_rect area; ///< From the character.
    rk_rect world_area;
} gathering;

static void add_obstacle(const gathering *work, rk_obstacle *obstacle) {
    obstacle->target.origin = rk_vec2_sub(obstacle->target.origin, work->around->origin);
    obstacle->bounds = rk_bounds_shift(rk_convex_bounds(&obstacle->target.convex), obstacle->target.origin);
    if (rk_bounds_meet(obstacle->bounds, work->area)) {
        rk_array_push(&work->around->obstacles, *obstacle);
    }
}

static bool add_edge(void *user, const rk_terrain_edge *edge) {
    rk_obstacle obstacle = {0};
    rk_target_of_edge(&obstacle.target, edge);
    add_obstacle(user, &obstacle);
    return true;
}

static bool note_piece(void *user, uint32_t number) {
    const gathering *work = user;
    rk_surroundings *around = work->around;
    const rk_piece *piece = rk_piece_at(around->space, number);
    const rk_stance *stance = rk_stance_at(around->space, piece->body);
    const bool may_be_near = rk_bounds_meet(rk_envelope_at(around->space, number)->bounds, work->world_area) ||
                             !rk_body_pose_equal(stance->from, stance->now);
    if (may_be_near && !piece->is_trigger && piece->body != around->member) {
        rk_array_push(&around->found, number);
    }
    return true;
}

static void add_piece(const gathering *work, uint32_t number) {
    const rk_space *space = work->around->space;
    const rk_piece *piece = rk_piece_at(space, number);
    const rk_stance *stance = rk_stance_at(space, piece->body);
    const rk_body_pose pose = rk_shown_pose(space, piece->body);
    const rk_vec2 turn = pose.rotation == stance->now.rotation ? stance->turn : rk_vec2_from_angle(pose.rotation);
    rk_obstacle obstacle = {.body = piece->body,
                            .is_dynamic = piece->kind == RK_BODY_DYNAMIC,
                            .is_kinematic = piece->kind == RK_BODY_KINEMATIC};
    rk_target_of_piece(&obstacle.target, space, number, pose.position, turn);
    add_obstacle(work, &obstacle);
}

/// Returns their bounds.
static rk_rect list_own_shapes(rk_surroundings *around) {
    const rk_space *space = around->space;
    rk_rect bounds = {0};
    around->own.count = 0;
    RK_EACH_PIECE(number, space, around->member) {
        const rk_piece *piece = rk_piece_at(space, number);
        if (!piece->is_trigger && !piece->convex.is_edge) {
            rk_own_shape own = {.piece = number};
            rk_convex_turn(&piece->convex, rk_stance_at(space, around->member)->turn, &own.convex);
            own.bounds = rk_bounds_grow(rk_convex_bounds(&own.convex), around->tolerances.margin);
            bounds = around->own.count > 0 ? rk_bounds_join(bounds, own.bounds) : own.bounds;
            rk_array_push(&around->own, own);
        }
    }
    return bounds;
}

void rk_surroundings_gather(rk_surroundings *around, const rk_space *space, uint32_t member, float reach) {
    around->space = space;
    around->tolerances = rk_space_tolerances(space);
    around->member = member;
    around->origin = rk_stance_at(space, member)->now.position;
    around->obstacles.count = 0;
    around->found.count = 0;
    gathering work = {around, rk_bounds_grow(list_own_shapes(around), reach)};
    if (around->own.count == 0) {
        return;
    }
    work.world_area = rk_bounds_shift(work.area, around->origin);
    const rk_terrain *terrain = rk_space_terrain(space);
    if (terrain->source != NULL) {
        terrain->visit(terrain->source, work.world_area, add_edge, &work);
    }
    const rk_rect with_lag = rk_bounds_grow(work.world_area, rk_metres(space, MOST_LAG));
    for (rk_tree_kind kind = 0; kind < RK_TREE_COUNT; kind++) {
        rk_tree_visit(rk_space_trees(space), kind, with_lag, note_piece, &work);
    }
    rk_numbers_sort(&around->found);
    for (size_t i = 0; i < around->found.count; i++) {
        add_piece(&work, around->found.items[i]);
    }
}

void rk_surroundings_free(rk_surroundings *around) {
    rk_array_free(&around->own);
    rk_array_free(&around->obstacles);
    rk_array_free(&around->found);
}

static bool may_meet(const rk_surroundings *around, const rk_own_shape *own, rk_rect bounds,
                     const rk_obstacle *obstacle) {
    const bool is_passed = (obstacle->body != 0 && obstacle->body == around->passed_body) ||
                           (obstacle->is_dynamic && around->passes_dynamic);
    if (is_passed || !rk_bounds_meet(bounds, obstacle->bounds)) {
        return false;
    }
    const rk_target *target = &obstacle->target;
    return meets_layer(around, own->piece,
                       target->edge != NULL ? target->edge->layer : rk_piece_at(around->space, target->piece)->layer);
}

static bool is_on_top(const rk_surroundings *around, const rk_block *block) {
    return rk_is_on_top(block->normal, block->obstacle->target.top) &&
           rk_vec2_dot(block->normal, around->up) >= around->least_rise;
}

static bool is_barely_in(const rk_surroundings *around, const rk_block *block) {
    return block->depth <= rk_metres(around->space, block->obstacle->is_kinematic ? LIFT_DEPTH : ONE_WAY_DEPTH);
}

/// Finds them if they are within the margin. The point is the middle of where they are nearest.
static rk_block touch(const rk_surroundings *around, const rk_own_shape *own, rk_vec2 at, const rk_obstacle *obstacle) {
    const rk_target *target = &obstacle->target;
    rk_manifold manifold;
    rk_collide(&target->convex, &own->convex, rk_vec2_sub(at, target->origin), around->tolerances, &manifold);
    if (manifold.count == 0) {
        return (rk_block){0};
    }
    const rk_manifold_point first = manifold.points[0];
    const rk_manifold_point last = manifold.points[manifold.count - 1];
    const float share = rk_clamp(0.5f + (first.separation - last.separation) / around->tolerances.margin, 0, 1);
    return (rk_block){obstacle, own->piece, .depth = -rk_min(first.separation, last.separation),
                      .point = rk_vec2_add(target->origin, rk_vec2_lerp(first.at, last.at, share)),
                      .normal = manifold.normal};
}

static rk_block cast_at(const rk_surroundings *around, const rk_own_shape *own, rk_vec2 from, rk_vec2 way,
                        const rk_obstacle *obstacle) {
    const rk_target *target = &obstacle->target;
    const rk_impact impact = rk_convex_cast(&target->convex, &own->convex, rk_vec2_sub(from, target->origin), way,
                                            rk_surroundings_skin(around), around->tolerances.slop);
    if (!impact.is_hit) {
        return (rk_block){0};
    }
    rk_block block = {obstacle,     own->piece, impact.fraction, 0, rk_vec2_add(target->origin, impact.point),
                      impact.normal};
    if (rk_vec2_length_squared(impact.normal) == 0) {
        block = touch(around, own, from, obstacle);
        if (block.obstacle == NULL || !(-rk_vec2_dot(block.normal, way) > PARALLEL * rk_vec2_length(way))) {
            return (rk_block){0};
        }
    } else if (obstacle->is_dynamic) {
        // A push at a corner of two flat sides would spin the body.
        const rk_block flat = touch(around, own, rk_vec2_add(from, rk_vec2_scale(way, impact.fraction)), obstacle);
        block.point = flat.obstacle != NULL ? flat.point : block.point;
    }
    const bool passes =
        target->is_one_way && (around->passes_one_way || !is_on_top(around, &block) || !is_barely_in(around, &block));
    return passes ? (rk_block){0} : block;
}

rk_block rk_surroundings_cast(const rk_surroundings *around, rk_vec2 from, rk_vec2 way) {
    const float near_tie = rk_surroundings_skin(around) / 4 / rk_vec2_length(way);
    rk_block first = {.fraction = 1};
    for (const rk_own_shape *own = around->own.items; own < around->own.items + around->own.count; own++) {
        const rk_rect swept = rk_bounds_sweep(rk_bounds_shift(own->bounds, from), way);
        for (size_t i = 0; i < around->obstacles.count; i++) {
            const rk_obstacle *obstacle = &around->obstacles.items[i];
            const rk_block block =
                may_meet(around, own, swept, obstacle) ? cast_at(around, own, from, way, obstacle) : (rk_block){0};
            if (block.obstacle == NULL) {
                continue;
            }
            const float fraction = rk_min(first.fraction, block.fraction);
            const bool is_tie = rk_abs(block.fraction - first.fraction) <= near_tie;
            const bool faces_more = rk_vec2_dot(block.normal, way) < rk_vec2_dot(first.normal, way);
            if (first.obstacle == NULL || (is_tie ? faces_more : block.fraction < first.fraction)) {
                first = block;
            }
            first.fraction = fraction;
        }
    }
    return first;
}

typedef bool block_test(const rk_surroundings *around, const rk_block *block);

static rk_block deepest_where(const rk_surroundings *around, rk_vec2 at, block_test *counts) {
    rk_block deepest = {0};
    for (const rk_own_shape *own = around->own.items; own < around->own.items + around->own.count; own++) {
        const rk_rect bounds = rk_bounds_shift(own->bounds, at);
        for (size_t i = 0; i < around->obstacles.count; i++) {
            const rk_obstacle *obstacle = &around->obstacles.items[i];
            const rk_block block =
                may_meet(around, own, bounds, obstacle) ? touch(around, own, at, obstacle) : (rk_block){0};
            if (block.obstacle != NULL && (deepest.obstacle == NULL || block.depth > deepest.depth) &&
                counts(around, &block)) {
                deepest = block;
            }
        }
    }
    return deepest;
}

static bool is_one_way_support(const rk_surroundings *around, const rk_block *block) {
    return block->obstacle->target.is_one_way && is_on_top(around, block) && is_barely_in(around, block);
}

// A dynamic body is pushed out by the solver instead, unless the character stands on it.
static bool is_solid_and_firm(const rk_surroundings *around, const rk_block *block) {
    const bool is_below = rk_vec2_dot(block->normal, around->up) >= rk_max(around->least_rise, PARALLEL);
    return !block->obstacle->target.is_one_way && (!block->obstacle->is_dynamic || is_below);
}

static bool pushes_out(const rk_surroundings *around, const rk_block *block) {
    return is_solid_and_firm(around, block) || is_one_way_support(around, block);
}

rk_block rk_surroundings_deepest(const rk_surroundings *around, rk_vec2 at, bool is_rising) {
    return deepest_where(around, at, is_rising || around->passes_one_way ? is_solid_and_firm : pushes_out);
}

bool rk_surroundings_hold_one_way(const rk_surroundings *around, rk_vec2 at) {
    return deepest_where(around, at, is_one_way_support).obstacle != NULL;
}

rk_vec2 rk_surroundings_surface(const rk_surroundings *around, rk_vec2 from, rk_vec2 way) {
    const rk_rect swept = rk_bounds_sweep((rk_rect){from, from}, way);
    rk_impact first = {0};
    for (size_t i = 0; i < around->obstacles.count; i++) {
        const rk_obstacle *obstacle = &around->obstacles.items[i];
        if (may_meet(around, around->own.items, swept, obstacle)) {
            const rk_target *target = &obstacle->target;
            const rk_impact impact = rk_convex_cast_ray(&target->convex, rk_vec2_sub(from, target->origin), way);
            first = impact.is_hit && (!first.is_hit || impact.fraction < first.fraction) ? impact : first;
        }
    }
    return first.normal;
}

float rk_surroundings_feet(const rk_surroundings *around) {
    float lowest = RK_INFINITY;
    for (const rk_own_shape *own = around->own.items; own < around->own.items + around->own.count; own++) {
        lowest = rk_min(lowest, rk_convex_lowest(&own->convex, around->up) - own->convex.radius);
    }
    return lowest;
}
