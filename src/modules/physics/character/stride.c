#include "modules/physics/character/stride.h"

#define MOST_SLIDES 4
#define MOST_PUSHES 4
/// The least part along `up` of a normal that bears any weight.
#define LEAST_BEARING 0.02f

// In slops.
/// A shorter move is not made, so that one that stands still does so exactly.
#define LEAST_MOVE (1.0f / 32)
/// How far onto a step it must get to find a footing there, and how far from a corner its top is looked at.
#define TOEHOLD 2.0f
#define CRUSHING_DEPTH 8.0f
/// How far beyond its next move a wall that it was on still counts.
#define WALL_REACH 4.0f

static float slops(const rk_stride *stride, float count) {
    return count * stride->around->tolerances.slop;
}

static float rise_of(const rk_stride *stride, rk_vec2 vector) {
    return rk_vec2_dot(vector, stride->around->up);
}

/// Without its part along `direction`, which is of length 1 or zero.
static rk_vec2 without(rk_vec2 vector, rk_vec2 direction) {
    return rk_vec2_sub(vector, rk_vec2_scale(direction, rk_vec2_dot(vector, direction)));
}

/// Without what goes into a surface.
static rk_vec2 clipped(rk_vec2 vector, rk_vec2 normal) {
    return rk_vec2_dot(vector, normal) < 0 ? without(vector, normal) : vector;
}

static rk_vec2 level(const rk_stride *stride, rk_vec2 vector) {
    return without(vector, stride->around->up);
}

static rk_vec2 upward(const rk_stride *stride, float length) {
    return rk_vec2_scale(stride->around->up, length);
}

/// A level way, bent to follow the ground. It keeps its length.
static rk_vec2 along_ground(rk_vec2 way, rk_vec2 normal) {
    return rk_vec2_scale(rk_vec2_normalize(without(way, normal)), rk_vec2_length(way));
}

/// Goes until it is blocked, and leaves the rest in `way`.
static rk_block advance(const rk_stride *stride, rk_vec2 *at, rk_vec2 *way) {
    if (rk_vec2_length_squared(*way) == 0) {
        return (rk_block){0};
    }
    const rk_block block = rk_surroundings_cast(stride->around, *at, *way);
    const rk_vec2 gone = rk_vec2_scale(*way, block.fraction);
    if (block.obstacle == NULL || rk_vec2_length(gone) >= slops(stride, LEAST_MOVE)) {
        *at = rk_vec2_add(*at, gone);
    }
    *way = rk_vec2_sub(*way, gone);
    return block;
}

static rk_block advance_by(const rk_stride *stride, rk_vec2 *at, rk_vec2 way) {
    return advance(stride, at, &way);
}

/// Slides as if every surface were a wall without friction. Returns the last that it met.
static rk_block glide(rk_stride *stride, rk_vec2 way) {
    const rk_vec2 wish = way;
    rk_block last = {0};
    for (uint32_t i = 0; i < MOST_SLIDES; i++) {
        const rk_block block = advance(stride, &stride->at, &way);
        if (block.obstacle == NULL) {
            break;
        }
        way = clipped(way, block.normal);
        stride->is_cornered = rk_vec2_dot(way, last.normal) < 0 || rk_vec2_dot(way, wish) <= 0;
        last = block;
        if (stride->is_cornered) {
            break;
        }
    }
    return last;
}

void rk_stride_ride(rk_stride *stride, uint32_t body, rk_vec2 way) {
    stride->around->passed_body = body;
    glide(stride, way);
    stride->around->passed_body = 0;
}

// It is pushed out by moving, so that one obstacle never pushes it through another. Dynamic bodies are left to the
// solver, or a crate on its head would press it through a lift.
static void get_clear(rk_stride *stride) {
    float allowance = rk_metres(stride->around->space, RK_MOST_PUSH_OUT);
    for (uint32_t i = 0;; i++) {
        const rk_block deepest = rk_surroundings_deepest(stride->around, stride->at, rk_stride_is_rising(stride));
        const float lack = deepest.depth + rk_surroundings_skin(stride->around);
        if (deepest.obstacle == NULL || lack < rk_surroundings_skin(stride->around) / 2 || allowance <= 0) {
            return;
        }
        if (i == MOST_PUSHES) {
            stride->is_crushed = deepest.depth > slops(stride, CRUSHING_DEPTH);
            return;
        }
        const rk_vec2 before = stride->at;
        const float length = rk_min(lack, allowance);
        stride->around->passes_dynamic = !deepest.obstacle->is_dynamic;
        const bool is_held_back = glide(stride, rk_vec2_scale(deepest.normal, length)).obstacle != NULL;
        stride->around->passes_dynamic = false;
        allowance -= is_held_back ? rk_vec2_distance(before, stride->at) : length;
    }
}

static float feet_at(const rk_stride *stride, rk_vec2 at) {
    return rise_of(stride, at) + rk_surroundings_feet(stride->around);
}

static bool is_within_a_step(const rk_stride *stride, const rk_block *block, float feet) {
    return rise_of(stride, block->point) - feet <= stride->step_height + slops(stride, 1);
}

// A round foot meets the corner of a step with a steep normal, so it is the top of the step that must be looked at.
static bool is_a_ledge(const rk_stride *stride, const rk_block *block, rk_vec2 at) {
    const float feet = feet_at(stride, at);
    // What its lowest point touches is a steep side, and no corner.
    const bool is_underfoot = rise_of(stride, block->point) - feet < slops(stride, 1);
    if (rise_of(stride, block->normal) < LEAST_BEARING || is_underfoot || !is_within_a_step(stride, block, feet)) {
        return false;
    }
    const float toehold = slops(stride, TOEHOLD);
    const rk_vec2 inward = rk_vec2_scale(rk_vec2_normalize(level(stride, block->normal)), -toehold);
    const rk_vec2 above = rk_vec2_add(rk_vec2_add(block->point, inward), upward(stride, 2 * toehold));
    const rk_vec2 top = rk_surroundings_surface(stride->around, above, upward(stride, -4 * toehold));
    return rise_of(stride, top) >= stride->around->least_rise;
}

static rk_side side_of(const rk_stride *stride, const rk_block *block, rk_vec2 at) {
    const float rise = rise_of(stride, block->normal);
    if (rise >= stride->around->least_rise || is_a_ledge(stride, block, at)) {
        return RK_SIDE_GROUND;
    }
    return rise <= -stride->around->least_rise ? RK_SIDE_CEILING : RK_SIDE_WALL;
}

static bool is_ground(const rk_stride *stride, const rk_block *block, rk_vec2 at) {
    return block->obstacle != NULL && side_of(stride, block, at) == RK_SIDE_GROUND;
}

/// Tries to go up, on and down again.
static bool step_up(rk_stride *stride, rk_vec2 way) {
    const rk_vec2 forward = level(stride, way);
    const float toehold = slops(stride, TOEHOLD);
    rk_vec2 at = stride->at;
    advance_by(stride, &at, upward(stride, stride->step_height + slops(stride, 1)));
    const rk_vec2 raised = at;
    advance_by(stride, &at, rk_vec2_scale(rk_vec2_normalize(forward), rk_max(rk_vec2_length(forward), toehold)));
    if (rk_vec2_distance(raised, at) < toehold / 2) {
        return false;
    }
    const rk_block below = advance_by(stride, &at, upward(stride, -rise_of(stride, rk_vec2_sub(raised, stride->at))));
    if (!is_ground(stride, &below, at) || !is_within_a_step(stride, &below, feet_at(stride, stride->at))) {
        return false;
    }
    stride->at = at;
    return true;
}

/// A dynamic body takes nothing from the velocity, which is what it is then pushed up to.
static void stop_at_wall(rk_stride *stride, const rk_block *wall) {
    stride->met[RK_SIDE_WALL] = *wall;
    if (!wall->obstacle->is_dynamic) {
        stride->velocity = clipped(stride->velocity, rk_vec2_normalize(level(stride, wall->normal)));
    }
}

static void walk(rk_stride *stride) {
    stride->velocity = level(stride, stride->velocity);
    rk_vec2 way = along_ground(rk_vec2_scale(stride->velocity, stride->seconds), stride->ground_normal);
    for (uint32_t i = 0; i < MOST_SLIDES; i++) {
        const rk_block block = advance(stride, &stride->at, &way);
        if (!is_ground(stride, &block, stride->at)) {
            if (block.obstacle != NULL && !(stride->step_height > 0 && step_up(stride, way))) {
                stop_at_wall(stride, &block);
            }
            return;
        }
        way = along_ground(rk_vec2_scale(rk_vec2_normalize(stride->velocity), rk_vec2_length(way)), block.normal);
    }
}

// Walls take only from the level part of the velocity. If they turned it, one that holds toward a steep slope would
// climb it, and one whose level speed is set in every tick would all but stick to it.
static void fly(rk_stride *stride) {
    rk_vec2 way = rk_vec2_scale(rk_vec2_add(stride->velocity, rk_vec2_scale(stride->fall, 0.5f)), stride->seconds);
    stride->velocity = rk_vec2_add(stride->velocity, stride->fall);
    const rk_vec2 drop = rk_vec2_sub(way, level(stride, way));
    rk_vec2 last_wall = {0};
    bool is_climbing_a_ledge = false;
    for (uint32_t i = 0; i < MOST_SLIDES; i++) {
        const rk_block block = advance(stride, &stride->at, &way);
        if (block.obstacle == NULL) {
            return;
        }
        const rk_side side = side_of(stride, &block, stride->at);
        if (side == RK_SIDE_GROUND && !rk_stride_is_rising(stride)) {
            way = along_ground(level(stride, way), block.normal);
            is_climbing_a_ledge = rise_of(stride, block.normal) < stride->around->least_rise;
        } else if (is_climbing_a_ledge && rise_of(stride, block.normal) < 0) {
            // The opening is too low for it, and it would hang there.
            glide(stride, drop);
            return;
        } else if (side == RK_SIDE_GROUND) {
            way = clipped(way, block.normal);
        } else if (side == RK_SIDE_CEILING) {
            stride->met[side] = block;
            stride->velocity = clipped(stride->velocity, upward(stride, -1));
            way = clipped(level(stride, way), block.normal);
        } else if (rk_vec2_dot(level(stride, last_wall), block.normal) < 0) {
            // Between two walls it sinks until they bear it.
            stride->velocity = clipped(stride->velocity, upward(stride, -1));
            glide(stride, clipped(drop, upward(stride, -1)));
            return;
        } else {
            stop_at_wall(stride, &block);
            last_wall = block.normal;
            way = clipped(clipped(way, rk_vec2_normalize(level(stride, block.normal))), block.normal);
        }
    }
}

static bool is_wedged(const rk_stride *stride, const rk_block *below, rk_vec2 at) {
    const rk_vec2 downhill = rk_vec2_normalize(without(upward(stride, -1), below->normal));
    const rk_block other = advance_by(stride, &at, rk_vec2_scale(downhill, slops(stride, 1)));
    return other.obstacle != NULL && rk_vec2_dot(level(stride, below->normal), other.normal) < 0;
}

static void find_ground(rk_stride *stride, float reach) {
    rk_vec2 at = stride->at;
    rk_block below = advance_by(stride, &at, upward(stride, -reach));
    if (below.obstacle != NULL && !is_ground(stride, &below, at)) {
        below.obstacle = is_wedged(stride, &below, at) ? below.obstacle : NULL;
        below.normal = stride->around->up;
    }
    if (below.obstacle != NULL) {
        stride->at = at;
        stride->met[RK_SIDE_GROUND] = below;
        stride->velocity = level(stride, stride->velocity);
    }
}

static bool is_seen_from_above(const rk_stride *stride) {
    return rk_vec2_length_squared(stride->around->up) == 0;
}

static void go_from_above(rk_stride *stride) {
    const rk_block wall = glide(stride, rk_vec2_scale(stride->velocity, stride->seconds));
    if (wall.obstacle == NULL) {
        return;
    }
    stop_at_wall(stride, &wall);
    // What one wall of a corner leaves of the velocity runs into the other.
    if (stride->is_cornered && !wall.obstacle->is_dynamic) {
        stride->velocity = (rk_vec2){0};
    }
}

static void go_from_the_side(rk_stride *stride) {
    const bool walks = stride->was_on_ground && !rk_stride_is_rising(stride) && rise_of(stride, stride->fall) <= 0;
    const rk_vec2 start = stride->at;
    if (walks) {
        walk(stride);
    } else {
        fly(stride);
    }
    if (!rk_stride_is_rising(stride)) {
        // Over a crest it has gone on up, and the ground may fall away as steeply as it can stand on.
        const float over_a_crest = 2 * rk_vec2_distance(start, stride->at);
        find_ground(stride, slops(stride, 1) + (walks ? rk_max(stride->snap_distance, over_a_crest) : 0));
    }
}

// An overhang, or a crate that gives way, is reached only in some ticks. Each of those would be a new bump.
static void keep_to_wall(rk_stride *stride) {
    const rk_vec2 way = level(stride, rk_vec2_scale(stride->velocity, stride->seconds));
    rk_vec2 at = stride->at;
    const rk_block ahead =
        advance_by(stride, &at, rk_vec2_add(way, rk_vec2_scale(rk_vec2_normalize(way), slops(stride, WALL_REACH))));
    if (ahead.obstacle != NULL && (is_seen_from_above(stride) || side_of(stride, &ahead, at) == RK_SIDE_WALL)) {
        stride->met[RK_SIDE_WALL] = ahead;
    }
}

void rk_stride_go(rk_stride *stride) {
    get_clear(stride);
    if (is_seen_from_above(stride)) {
        go_from_above(stride);
    } else {
        go_from_the_side(stride);
    }
    if (stride->was_on_wall && stride->met[RK_SIDE_WALL].obstacle == NULL) {
        keep_to_wall(stride);
    }
}
