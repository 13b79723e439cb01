// Follows the rk_joint components, and takes the joints of awake bodies through a step.
#include "modules/physics/joints.h"

#include "base/sort.h"
#include "ecs/watch.h"
#include "modules/physics/collider_pieces.h"
#include "modules/physics/islands.h"
#include "modules/physics/joint_solver.h"

#define LOCK_HERTZ 60.0f
#define MOST_CYCLES_IN_A_SUBSTEP 0.25f
#define LOCK_DAMPING_RATIO 2.0f
#define MOST_STRENGTH 1e30f

/// A joint whose two sides are there.
typedef struct whole_joint {
    rk_entity entity;
    uint32_t member_a, member_b;
} whole_joint;

struct rk_joints {
    const rk_layout *layout;
    uint32_t setting_columns; ///< The rest are written by steps.
    rk_carriers tables;
    RK_ARRAY(rk_known_joint) found;
    RK_ARRAY(whole_joint) whole;
    RK_ARRAY(rk_live_joint) live;
    rk_map passing;
};

rk_joints *rk_joints_create(rk_space *space) {
    rk_joints *joints = RK_NEW(rk_joints, 1);
    joints->layout = rk_registry_find_component(&space->world->registry, RK_TYPE(rk_joint));
    while (joints->layout->columns[joints->setting_columns].offset < offsetof(rk_joint, position)) {
        joints->setting_columns++;
    }
    return joints;
}

void rk_joints_destroy(rk_joints *joints) {
    rk_array_free(&joints->tables.tables);
    rk_array_free(&joints->found);
    rk_array_free(&joints->whole);
    rk_array_free(&joints->live);
    rk_map_free(&joints->passing);
    free(joints);
}

/// Returns what is wrong, or NULL.
static const char *check(const rk_joint *joint) {
    const float lengths[] = {joint->anchor.x,    joint->anchor.y,     joint->other_anchor.x, joint->other_anchor.y,
                             joint->axis.x,      joint->axis.y,       joint->base_angle,     joint->rest,
                             joint->motor_speed, joint->spring_hertz, joint->spring_damping};
    for (size_t i = 0; i < RK_COUNT(lengths); i++) {
        if (!(rk_abs(lengths[i]) <= (float)RK_MAX_PHYSICS_LENGTH)) {
            return "one of its joint's numbers is beyond 100,000,000 or is not a number; correct it";
        }
    }
    if (!(joint->motor_strength >= 0) || joint->spring_hertz < 0 || joint->spring_damping < 0) {
        return "its joint's motor_strength, spring_hertz or spring_damping is negative; make it 0 or more";
    }
    if (joint->has_limits &&
        !(joint->lower <= joint->upper && joint->lower < RK_INFINITY && joint->upper > -RK_INFINITY)) {
        return "its joint's lower limit is not below its upper one; correct them";
    }
    const bool slides = joint->kind == RK_JOINT_PRISMATIC || joint->kind == RK_JOINT_WHEEL;
    const bool has_axis = rk_vec2_length_squared(rk_vec2_normalize(joint->axis)) > 0;
    return slides && !has_axis ? "its joint's axis is zero; give it a direction" : NULL;
}

static rk_known_joint know(const rk_joint *joint, rk_entity entity) {
    const uint64_t flags = (uint64_t)joint->kind << 3 | (uint64_t)joint->fits_itself << 2 |
                           (uint64_t)joint->collides << 1 | joint->has_limits;
    const uint64_t seen =
        RK_HASH_FLOATS(flags, joint->anchor.x, joint->anchor.y, joint->other_anchor.x, joint->other_anchor.y,
                       joint->axis.x, joint->axis.y, joint->base_angle, joint->rest, joint->lower, joint->upper,
                       joint->motor_speed, joint->motor_strength, joint->spring_hertz, joint->spring_damping);
    return (rk_known_joint){entity, rk_entity_is_none(joint->body) ? entity : joint->body, joint->other, seen,
                            .collides = joint->collides};
}

static bool is_before(const rk_known_joint *a, const rk_known_joint *b) {
    return a->entity.index < b->entity.index;
}

RK_DEFINE_SORT(sort_joints, rk_known_joint, is_before)

static void wake_sides(rk_space *space, const rk_known_joint *known) {
    rk_wake(space, rk_member_of(space, known->body));
    rk_wake(space, rk_member_of(space, known->other));
}

static bool are_alike(const rk_known_joint *a, const rk_known_joint *b) {
    return rk_entity_equal(a->entity, b->entity) && rk_entity_equal(a->body, b->body) &&
           rk_entity_equal(a->other, b->other) && a->seen == b->seen;
}

static void list_found(rk_joints *joints, const rk_tables *tables) {
    joints->found.count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t row = 0; row < rk_table_count(tables->items[i]); row++) {
            rk_joint joint;
            rk_table_get(tables->items[i], row, joints->layout, (uint8_t *)&joint);
            rk_array_push(&joints->found, know(&joint, rk_table_entity(tables->items[i], row)));
        }
    }
    sort_joints(joints->found.items, joints->found.count);
}

/// A joint that is as it was keeps its standing. Any other, old or new, wakes its bodies.
static void replace_known(rk_space *space, rk_joints *joints) {
    rk_strip *bank = space->banks[RK_BANK_JOINTS];
    size_t next = 0;
    for (uint32_t row = 0; row < bank->count; row++) {
        const rk_known_joint *old = RK_ROW(bank, rk_known_joint, row);
        while (next < joints->found.count && is_before(&joints->found.items[next], old)) {
            next++;
        }
        if (next < joints->found.count && are_alike(&joints->found.items[next], old)) {
            joints->found.items[next].standing = old->standing;
        } else {
            wake_sides(space, old);
        }
    }
    rk_strip_renew(bank, (uint32_t)joints->found.count);
    for (uint32_t row = 0; row < bank->count; row++) {
        *(rk_known_joint *)rk_strip_write(bank, row) = joints->found.items[row];
    }
}

static void follow_components(rk_space *space, rk_joints *joints) {
    const rk_tables *tables =
        rk_world_tables_where(space->world, &joints->tables, rk_table_is_active_with, joints->layout);
    const uint64_t round = rk_space_state(space)->steps;
    uint32_t count = 0;
    bool has_news = false;
    for (size_t i = 0; i < tables->count; i++) {
        rk_strip *columns = rk_table_strips_of(tables->items[i], joints->layout);
        count += columns->count;
        for (uint32_t column = 0; column < joints->setting_columns; column++) {
            has_news |= !rk_strip_is_seen(&columns[column], round);
            rk_strip_mark_seen(&columns[column], round);
        }
    }
    if (has_news || count != space->banks[RK_BANK_JOINTS]->count) {
        list_found(joints, tables);
        replace_known(space, joints);
    }
}

static rk_vec2 anchor_of(const rk_stance *stance, rk_vec2 anchor) {
    return rk_vec2_add(stance->now.position, rk_vec2_turn(anchor, stance->turn));
}

static void fit(const rk_space *space, rk_joint *joint, whole_joint sides) {
    const rk_stance *a = rk_stance_at(space, sides.member_a);
    const rk_stance *b = rk_stance_at(space, sides.member_b);
    const rk_vec2 anchor = anchor_of(b, joint->anchor);
    if (joint->kind != RK_JOINT_DISTANCE) {
        joint->other_anchor = rk_vec2_turn_back(rk_vec2_sub(anchor, a->now.position), a->turn);
        joint->base_angle = b->now.rotation - a->now.rotation;
    } else if (joint->rest == 0) {
        joint->rest = rk_vec2_distance(anchor_of(a, joint->other_anchor), anchor);
    }
    joint->fits_itself = false;
    joint->position = 0;
}

/// 0 for a child's collider, which is only a part of a body.
static uint32_t side_of(const rk_space *space, rk_entity entity) {
    const uint32_t member = rk_member_of(space, entity);
    return rk_member_at(space, member)->body == member ? member : 0;
}

static bool lacks_physics(const rk_space *space, rk_entity entity) {
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(space->world, entity, &row);
    return table != NULL && rk_table_is_active(space->world, table) && side_of(space, entity) == 0;
}

/// For a joint that is new, or has gained or lost a side.
static rk_joint_standing judge(rk_space *space, const rk_known_joint *known, whole_joint sides, bool has_sides) {
    const rk_layout *layout = space->step->joints->layout;
    rk_joint joint = {0};
    rk_world_get(space->world, known->entity, RK_TYPE(rk_joint), &joint);
    const char *problem = check(&joint);
    if (problem == NULL && rk_entity_equal(known->body, known->other)) {
        problem = "its joint ties a body to itself; make `other` another entity";
    }
    if (problem == NULL && (lacks_physics(space, known->body) || lacks_physics(space, known->other))) {
        rk_space_warn(space, layout, known->entity,
                      "its joint names an entity that has no rk_body or static collider; give it one");
    }
    if (problem != NULL) {
        rk_space_warn(space, layout, known->entity, "%s. Till then the joint is left out", problem);
        return RK_JOINT_IS_FAULTY;
    }
    if (has_sides && joint.fits_itself) {
        fit(space, &joint, sides);
        rk_world_set(space->world, known->entity, RK_VALUE_OF(rk_joint, joint), NULL);
    }
    wake_sides(space, known);
    return has_sides ? RK_JOINT_IS_WHOLE : RK_JOINT_IS_IDLE;
}

static uint64_t key_of(uint32_t body_a, uint32_t body_b) {
    return body_a < body_b ? (uint64_t)body_a << 32 | body_b : (uint64_t)body_b << 32 | body_a;
}

static void follow_sides(rk_space *space, rk_joints *joints, uint32_t row) {
    const rk_known_joint *known = RK_ROW(space->banks[RK_BANK_JOINTS], rk_known_joint, row);
    const whole_joint sides = {known->entity, side_of(space, known->other), side_of(space, known->body)};
    const bool has_sides = sides.member_b != 0 && (sides.member_a != 0 || rk_entity_is_none(known->other));
    if (known->standing != RK_JOINT_IS_FAULTY &&
        known->standing != (has_sides ? RK_JOINT_IS_WHOLE : RK_JOINT_IS_IDLE)) {
        const rk_joint_standing standing = judge(space, known, sides, has_sides);
        ((rk_known_joint *)rk_strip_write(space->banks[RK_BANK_JOINTS], row))->standing = (uint8_t)standing;
    }
    if (known->standing != RK_JOINT_IS_WHOLE) {
        return;
    }
    rk_array_push(&joints->whole, sides);
    if (!known->collides && sides.member_a != 0) {
        rk_map_put(&joints->passing, key_of(sides.member_a, sides.member_b), 0);
    }
}

/// Whether the game has moved it since the last step, or may be about to.
static bool is_astir(const rk_space *space, uint32_t member) {
    const rk_member *body = rk_member_at(space, member);
    return body->is_awake || body->moved_for == rk_space_state(space)->steps;
}

void rk_joints_follow(rk_step *step) {
    rk_space *space = step->space;
    rk_joints *joints = step->joints;
    follow_components(space, joints);
    joints->whole.count = 0;
    if (joints->passing.count > 0) {
        rk_map_clear(&joints->passing);
    }
    for (uint32_t row = 0; row < space->banks[RK_BANK_JOINTS]->count; row++) {
        follow_sides(space, joints, row);
    }
    step->has_passing_joints = joints->passing.count > 0;
    for (size_t i = 0; i < joints->whole.count; i++) {
        const whole_joint *sides = &joints->whole.items[i];
        if (is_astir(space, sides->member_a) || is_astir(space, sides->member_b)) {
            rk_wake(space, rk_member_at(space, sides->member_a)->island);
            rk_wake(space, rk_member_at(space, sides->member_b)->island);
        }
    }
}

bool rk_joints_join(const rk_step *step, uint32_t body_a, uint32_t body_b) {
    return rk_map_get(&step->joints->passing, key_of(body_a, body_b), NULL);
}

static void place(const rk_step *step, rk_live_joint *live, whole_joint sides) {
    const rk_joint *joint = &live->joint;
    const rk_stance *a = rk_stance_at(step->space, sides.member_a);
    const rk_stance *b = rk_stance_at(step->space, sides.member_b);
    // What does not move may as well have its centre at the anchor, which loses no precision far from the origin.
    const rk_vec2 to_anchor_a = rk_vec2_turn(joint->other_anchor, a->turn);
    const rk_vec2 center_a = live->actor_a != 0 ? step->actors.items[live->actor_a].arm : to_anchor_a;
    const rk_vec2 center_b = step->actors.items[live->actor_b].arm;
    live->arm_a = rk_vec2_sub(to_anchor_a, center_a);
    live->arm_b = rk_vec2_sub(rk_vec2_turn(joint->anchor, b->turn), center_b);
    live->gap = rk_vec2_add(rk_vec2_sub(rk_vec2_sub(b->now.position, a->now.position), center_a), center_b);
    live->axis = rk_vec2_turn(rk_vec2_normalize(joint->axis), a->turn);
    const float last_angle = joint->kind == RK_JOINT_REVOLUTE && rk_is_finite(joint->position) ? joint->position : 0;
    const float angle = rk_wrap_angle(b->now.rotation - a->now.rotation - joint->base_angle);
    live->angle = angle + RK_TAU * rk_round((last_angle - angle) / RK_TAU);
}

static void tune(const rk_step *step, rk_live_joint *live) {
    rk_joint *joint = &live->joint;
    const float seconds = step->substep_seconds;
    const float pace = step->actors.items[rk_actor_yields(step, live->actor_b) ? live->actor_b : live->actor_a].pace;
    live->lock = rk_softness_of(rk_min(LOCK_HERTZ, MOST_CYCLES_IN_A_SUBSTEP / seconds), LOCK_DAMPING_RATIO, seconds);
    if (joint->spring_hertz > 0) {
        live->spring = rk_softness_of(joint->spring_hertz * pace, joint->spring_damping, seconds);
    }
    live->motor_speed = joint->motor_speed * pace;
    live->motor_impulse = rk_min(joint->motor_strength, MOST_STRENGTH) * pace * pace * seconds;
    for (size_t i = 0; i < RK_COUNT(joint->impulses_); i++) {
        joint->impulses_[i] = rk_is_finite(joint->impulses_[i]) ? joint->impulses_[i] * step->warm_share : 0;
    }
}

void rk_joints_prepare(rk_step *step) {
    rk_joints *joints = step->joints;
    joints->live.count = 0;
    for (size_t i = 0; i < joints->whole.count; i++) {
        const whole_joint sides = joints->whole.items[i];
        const uint32_t actor_a = step->actor_of.items[sides.member_a];
        const uint32_t actor_b = step->actor_of.items[sides.member_b];
        if (rk_actor_yields(step, actor_a) || rk_actor_yields(step, actor_b)) {
            rk_live_joint live = {.entity = sides.entity, .actor_a = actor_a, .actor_b = actor_b};
            rk_world_get(step->space->world, sides.entity, RK_TYPE(rk_joint), &live.joint);
            place(step, &live, sides);
            tune(step, &live);
            rk_array_push(&joints->live, live);
        }
    }
}

void rk_joints_warm_start(rk_step *step) {
    for (size_t i = 0; i < step->joints->live.count; i++) {
        rk_joint_warm_start(step, &step->joints->live.items[i]);
    }
}

void rk_joints_solve(rk_step *step, bool corrects) {
    for (size_t i = 0; i < step->joints->live.count; i++) {
        rk_joint_solve(step, &step->joints->live.items[i], corrects);
    }
}

void rk_joints_finish(rk_step *step) {
    const rk_layout *layout = step->joints->layout;
    for (size_t i = 0; i < step->joints->live.count; i++) {
        rk_live_joint *live = &step->joints->live.items[i];
        rk_joint_measure(step, live);
        uint32_t row = 0;
        const rk_table *table = rk_world_table_of(step->space->world, live->entity, &row);
        if (table == NULL || !rk_table_has(table, layout)) {
            continue;
        }
        for (uint32_t column = step->joints->setting_columns; column < layout->column_count; column++) {
            rk_strip *strip = rk_table_strips_of(table, layout) + column;
            rk_copy_row(rk_strip_write(strip, row), (const uint8_t *)&live->joint + layout->columns[column].offset,
                        strip->row_size);
        }
    }
}

void rk_joints_tie_islands(rk_step *step) {
    for (size_t i = 0; i < step->joints->whole.count; i++) {
        const whole_joint *sides = &step->joints->whole.items[i];
        rk_islands_tie(step, step->actor_of.items[sides->member_a], step->actor_of.items[sides->member_b]);
    }
}
