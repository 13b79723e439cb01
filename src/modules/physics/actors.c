#include "modules/physics/actors.h"

#include "modules/physics/columns.h"
#include "modules/physics/follow_row.h"
#include "modules/physics/members.h"

/// In m/s. A kinematic body whose transform moves faster has jumped, and carries nothing along.
#define MOST_CARRYING_SPEED 30.0f
/// In radians.
#define MOST_TURN_IN_A_SUBSTEP (RK_PI / 2)

static uint32_t add_actor(rk_step *step, rk_actor actor) {
    const uint32_t number = (uint32_t)step->actors.count;
    rk_quads *const columns[] = {&step->velocities, &step->shifts, &step->gains, &step->keeps, &step->masses};
    for (size_t i = 0; i < RK_COUNT(columns); i++) {
        rk_array_reserve(columns[i], (size_t)number + 2);
        columns[i]->items[number] = (rk_quad){0};
    }
    step->keeps.items[number] = (rk_quad){1, 1, 1};
    actor.fraction = 1;
    actor.leader = number;
    rk_array_push(&step->actors, actor);
    step->actor_of.items[actor.member] = number;
    return number;
}

void rk_actors_begin(rk_step *step) {
    while (step->actor_of.count < step->space->banks[RK_BANK_MEMBERS]->count) {
        rk_array_push(&step->actor_of, 0);
    }
    step->actors.count = 0;
    add_actor(step, (rk_actor){0});
}

static rk_strip *body_columns(const rk_step *step, const rk_actor *actor) {
    return rk_table_strips_of(actor->table, step->space->layouts.body);
}

/// Reads three columns of floats.
static rk_quad quad_at(const rk_strip *x, const rk_strip *turn, uint32_t row) {
    return (rk_quad){*RK_ROW(&x[0], float, row), *RK_ROW(&x[1], float, row), *RK_ROW(turn, float, row)};
}

static bool is_finite(rk_quad quad) {
    return rk_is_finite(quad[RK_QUAD_X]) && rk_is_finite(quad[RK_QUAD_Y]) && rk_is_finite(quad[RK_QUAD_TURN]);
}

static bool is_zero(rk_quad quad) {
    return (quad[RK_QUAD_X] == 0) & (quad[RK_QUAD_Y] == 0) & (quad[RK_QUAD_TURN] == 0);
}

static rk_quad usable(const rk_step *step, const rk_actor *actor, rk_quad quad, const char *what) {
    if (is_finite(quad)) {
        return quad;
    }
    rk_space_warn(step->space, step->space->layouts.body, rk_member_at(step->space, actor->member)->entity,
                  "%s is infinite or not a number, so it counts as 0; look for a division by zero in what sets it",
                  what);
    return (rk_quad){0};
}

static rk_quad limited(const rk_step *step, rk_quad velocity) {
    const float most = rk_metres(step->space, RK_MOST_SPEED);
    const float most_spin = MOST_TURN_IN_A_SUBSTEP / step->substep_seconds;
    rk_vec2 linear = rk_quad_vector(velocity);
    if (!(rk_vec2_length_squared(linear) <= most * most)) {
        const float greater = rk_max(rk_abs(linear.x), rk_abs(linear.y));
        linear = rk_vec2_scale(rk_vec2_normalize((rk_vec2){linear.x / greater, linear.y / greater}), most);
    }
    return (rk_quad){linear.x, linear.y, rk_clamp(velocity[RK_QUAD_TURN], -most_spin, most_spin)};
}

static rk_quad own_velocity(const rk_step *step, const rk_actor *actor) {
    const rk_strip *columns = body_columns(step, actor);
    const rk_quad velocity = quad_at(columns + RK_COLUMN_VELOCITY_X, columns + RK_COLUMN_SPIN, actor->row);
    return usable(step, actor, velocity, "its velocity or spin");
}

/// What the pushes that start at one column do to the velocity.
static rk_quad change_by_pushes(const rk_step *step, const rk_actor *actor, uint32_t linear, uint32_t turn) {
    const rk_strip *pushes = body_columns(step, actor) + RK_COLUMN_FIRST_PUSH;
    const rk_quad push = quad_at(pushes + linear, pushes + turn, actor->row);
    if (is_zero(push)) {
        return (rk_quad){0};
    }
    const rk_member *member = rk_member_at(step->space, actor->member);
    const rk_quad change = push * (rk_quad){member->inverse_mass, member->inverse_mass, member->inverse_inertia};
    return limited(step, usable(step, actor, change, "a force or impulse on it"));
}

static void start_dynamic(rk_step *step, uint32_t number) {
    rk_actor *actor = &step->actors.items[number];
    const rk_member *member = rk_member_at(step->space, actor->member);
    const rk_quad sudden = change_by_pushes(step, actor, RK_PUSH_SUDDEN, RK_PUSH_SUDDEN_TURN);
    const rk_quad steady = change_by_pushes(step, actor, RK_PUSH_STEADY, RK_PUSH_STEADY_TURN);
    const rk_quad turning = {1, 1, member->fixed_rotation ? 0.0f : 1.0f};
    const float own_seconds = step->substep_seconds * actor->pace;
    const rk_vec2 fall = rk_vec2_scale(step->space->settings.gravity, member->gravity_scale * own_seconds);
    const rk_quad gain = limited(step, (rk_quad){fall.x, fall.y}) + steady / (float)step->substeps;

    actor->first_velocity = limited(step, (limited(step, own_velocity(step, actor)) + sudden) * turning * actor->pace);
    step->velocities.items[number] = actor->first_velocity;
    step->gains.items[number] = gain * actor->pace;
    step->keeps.items[number] =
        1 / (1 + (rk_quad){member->damping, member->damping, member->spin_damping} * own_seconds);
    step->masses.items[number] = (rk_quad){member->inverse_mass, 0, member->inverse_inertia};
}

static void cover_pieces(rk_step *step, uint32_t member, rk_vec2 way, bool covers_the_way) {
    rk_space *space = step->space;
    const rk_stance *stance = rk_stance_at(space, member);
    RK_EACH_PIECE(piece, space, member) {
        const rk_rect bounds = rk_piece_bounds(rk_piece_at(space, piece), stance->now.position, stance->turn);
        // Room for the next two steps saves most new envelopes, and more would make too many pairs.
        const rk_vec2 lead = rk_vec2_scale(way, covers_the_way ? 0 : 2);
        rk_piece_cover(space, piece, covers_the_way ? rk_bounds_sweep(bounds, rk_vec2_negate(way)) : bounds, lead);
    }
}

// One that the game has moved is taken back, and moved again by the solver, so that it pushes and carries others.
static void start_kinematic(rk_step *step, uint32_t number) {
    rk_actor *actor = &step->actors.items[number];
    rk_stance *stance = rk_edit_stance(step->space, actor->member);
    const rk_vec2 way = rk_vec2_sub(stance->now.position, stance->left.position);
    rk_quad carried = {0};
    actor->is_restless = !rk_body_pose_equal(stance->now, stance->left);
    if (actor->is_restless && rk_vec2_length(way) <= rk_metres(step->space, MOST_CARRYING_SPEED) * step->seconds) {
        carried = (rk_quad){way.x, way.y, rk_wrap_angle(stance->now.rotation - stance->left.rotation)} / step->seconds;
        stance->now = stance->left;
        stance->turn = rk_vec2_from_angle(stance->now.rotation);
        cover_pieces(step, actor->member, way, false);
    }
    actor->first_velocity = actor->pace > 0 ? limited(step, own_velocity(step, actor) * actor->pace) : (rk_quad){0};
    actor->is_restless |= actor->pace == 0 || !is_zero(actor->first_velocity);
    step->velocities.items[number] = actor->first_velocity + carried;
    RK_EACH_PIECE(piece, step->space, actor->member) {
        rk_piece_seek(step->space, piece);
    }
}

// It is moved in each tick instead. For the solver it goes only with its ground: with no speed it would stop the crates
// beside it on a train, and with its own it would have any strength.
static void start_character(rk_step *step, uint32_t number) {
    rk_actor *actor = &step->actors.items[number];
    const rk_stance *stance = rk_stance_at(step->space, actor->member);
    actor->is_restless = !rk_body_pose_equal(stance->now, stance->left);
    rk_character character = {0};
    rk_world_get(step->space->world, rk_member_at(step->space, actor->member)->entity, RK_TYPE(rk_character),
                 &character);
    const rk_quad carried = (rk_quad){character.ground_velocity.x, character.ground_velocity.y} * actor->pace;
    step->velocities.items[number] = is_finite(carried) ? limited(step, carried) : (rk_quad){0};
    // So that no velocity is written back: it need not have an `rk_body`.
    actor->pace = 0;
}

void rk_actors_gather(rk_step *step) {
    rk_space *space = step->space;
    const float world_pace = rk_pace_of_world(space->world);
    const rk_table *paced_table = NULL;
    float table_pace = 1;
    RK_EACH_BIT(number, space->banks[RK_BANK_AWAKE]) {
        if (step->actor_of.items[number] != 0) {
            continue;
        }
        const rk_member *member = rk_member_at(space, number);
        const rk_stance *stance = rk_stance_at(space, number);
        rk_actor actor = {.member = number,
                          .is_dynamic = member->kind == RK_BODY_DYNAMIC,
                          .arm = rk_vec2_turn(member->center, stance->turn),
                          .start = stance->now};
        actor.table = rk_world_table_of(space->world, member->entity, &actor.row);
        if (actor.table != paced_table) {
            paced_table = rk_table_has_own_paces(space->world, actor.table) ? NULL : actor.table;
            table_pace = rk_pace_of_row(space->world, actor.table, actor.row) / world_pace;
        }
        actor.pace = table_pace > 0 ? rk_min(table_pace, RK_MAX_SLOW_SCALE) : 0;
        actor.is_restless = actor.pace == 0 || member->never_sleeps;
        const uint32_t added = add_actor(step, actor);
        if (member->is_character) {
            start_character(step, added);
        } else if (!actor.is_dynamic) {
            start_kinematic(step, added);
        } else if (actor.pace > 0) {
            start_dynamic(step, added);
        }
    }
}

float rk_actor_travel(const rk_step *step, uint32_t actor) {
    const rk_quad shift = step->shifts.items[actor];
    const float reach = rk_member_at(step->space, step->actors.items[actor].member)->reach;
    return rk_vec2_length(rk_quad_vector(shift)) + rk_abs(shift[RK_QUAD_TURN]) * reach;
}

static void stop(rk_step *step, uint32_t number) {
    step->velocities.items[number] = (rk_quad){0};
    step->shifts.items[number] = (rk_quad){0};
}

static void move(rk_step *step, uint32_t number) {
    const rk_actor *actor = &step->actors.items[number];
    rk_stance *stance = rk_edit_stance(step->space, actor->member);
    const rk_quad shift = step->shifts.items[number] * actor->fraction;
    rk_body_pose pose = actor->start;
    if (shift[RK_QUAD_TURN] != 0) {
        pose.rotation += shift[RK_QUAD_TURN];
        pose.rotation = rk_abs(pose.rotation) > RK_PI ? rk_wrap_angle(pose.rotation) : pose.rotation;
    }
    if (pose.rotation != stance->now.rotation) {
        stance->turn = rk_vec2_from_angle(pose.rotation);
    }
    const rk_vec2 arm = rk_vec2_turn(rk_member_at(step->space, actor->member)->center, stance->turn);
    pose.position = rk_vec2_add(pose.position, rk_vec2_add(rk_quad_vector(shift), rk_vec2_sub(actor->arm, arm)));
    stance->from = actor->start;
    stance->now = pose;
    stance->left = pose;
}

static void advance(rk_step *step, uint32_t number) {
    const rk_actor *actor = &step->actors.items[number];
    if (!actor->is_dynamic) {
        step->shifts.items[number] = actor->first_velocity * step->seconds;
    }
    const rk_quad shift = step->shifts.items[number];
    const rk_body_pose goal = {rk_vec2_add(actor->start.position, rk_quad_vector(shift)), shift[RK_QUAD_TURN]};
    if (!is_finite(step->velocities.items[number]) || !is_finite(shift)) {
        rk_space_warn(step->space, step->space->layouts.body, rk_member_at(step->space, actor->member)->entity,
                      "the forces on it have overflowed, so it is stopped; make masses and springs less extreme");
        stop(step, number);
    } else if (!rk_body_pose_is_in_reach(goal)) {
        // In silence, since it would come again in each step for what has fallen off the world.
        stop(step, number);
    }
    move(step, number);
    const float thickness = rk_member_at(step->space, actor->member)->thickness;
    const rk_vec2 way = rk_quad_vector(step->shifts.items[number]);
    cover_pieces(step, actor->member, way, rk_vec2_length_squared(way) > thickness * thickness);
}

void rk_actors_advance(rk_step *step) {
    for (uint32_t number = 1; number < step->actors.count; number++) {
        advance(step, number);
    }
}

void rk_actor_cut_short(rk_step *step, uint32_t number) {
    const rk_actor *actor = &step->actors.items[number];
    // It has not fallen for the whole step either, and would otherwise bounce higher each time.
    const rk_quad missed = step->gains.items[number] * ((float)step->substeps * (1 - actor->fraction));
    // One that cannot move at all is deep in a wall, where the solver might never take its speed away.
    step->velocities.items[number] = actor->fraction > 0 ? step->velocities.items[number] - missed : (rk_quad){0};
    move(step, number);
    cover_pieces(step, actor->member, (rk_vec2){0}, false);
}

static void write_float(rk_strip *column, uint32_t row, float value) {
    if (*RK_ROW(column, float, row) != value) {
        *(float *)rk_strip_write(column, row) = value;
    }
}

static void write_velocity(const rk_step *step, uint32_t number) {
    const rk_actor *actor = &step->actors.items[number];
    rk_strip *columns = body_columns(step, actor);
    // Adding 0 makes every zero positive. Its sign could depend on which touches shared the solver's lanes.
    rk_quad velocity = limited(step, step->velocities.items[number]) / actor->pace + 0.0f;
    if (!actor->is_dynamic) {
        velocity = quad_at(columns + RK_COLUMN_VELOCITY_X, columns + RK_COLUMN_SPIN, actor->row);
        velocity = is_finite(velocity) ? velocity : (rk_quad){0};
    }
    for (uint32_t i = 0; i < RK_VELOCITY_COLUMN_COUNT; i++) {
        write_float(&columns[RK_COLUMN_VELOCITY_X + i], actor->row, velocity[i]);
    }
    for (uint32_t i = 0; i < RK_PUSH_COLUMN_COUNT; i++) {
        write_float(&columns[RK_COLUMN_FIRST_PUSH + i], actor->row, 0);
    }
}

void rk_actors_write_back(rk_step *step) {
    for (uint32_t number = 1; number < step->actors.count; number++) {
        const rk_actor *actor = &step->actors.items[number];
        rk_write_pose(step->space, actor->table, actor->row, rk_stance_at(step->space, actor->member)->now);
        if (actor->pace > 0) {
            write_velocity(step, number);
        }
        step->actor_of.items[actor->member] = 0;
    }
}
