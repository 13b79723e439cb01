// Takes each rk_character through its stride, and tells the component, the bodies and the hooks what came of it.
#include "modules/physics/character/characters.h"

#include "modules/physics/character/stride.h"
#include "modules/physics/follow_row.h"
#include "modules/physics/meetings.h"
#include "modules/physics/members.h"
#include "modules/physics/pushes.h"

/// In metres. Ground that goes farther in one tick has jumped, and leaves its riders behind.
#define MOST_RIDE 1.0f
/// The ground's velocity is a mean over about so many seconds, since a system may move it only now and then.
#define RIDE_SMOOTHING 0.03f
#define STEEPEST 1.5f
#define MOST_REACH 1000.0f
#define MOST_SETTING 1e15f

struct rk_characters {
    rk_space *space;
    const rk_layout *bump;
    rk_carriers tables;
    rk_surroundings around;
};

/// One character, as it is being moved.
typedef struct mover {
    rk_space *space;
    rk_entity entity;
    uint32_t member;
    rk_character own;
    rk_stride stride;
    rk_vec2 first_velocity;
} mover;

rk_characters *rk_characters_create(rk_space *space) {
    rk_characters *characters = RK_NEW(rk_characters, 1);
    characters->space = space;
    characters->bump = rk_registry_find_id(&space->world->registry, RK_TYPE(rk_bump)->id);
    return characters;
}

void rk_characters_destroy(rk_characters *characters) {
    rk_array_free(&characters->tables.tables);
    rk_surroundings_free(&characters->around);
    free(characters);
}

static const rk_tables *tables_of(rk_characters *characters) {
    const rk_space *space = characters->space;
    return rk_world_tables_where(space->world, &characters->tables, rk_table_is_active_with, space->layouts.character);
}

bool rk_characters_exist(rk_characters *characters) {
    return rk_tables_have_rows(tables_of(characters));
}

static float within(float value, float most) {
    return value > 0 ? rk_min(value, most) : 0;
}

static rk_vec2 usable_velocity(const mover *work, rk_vec2 velocity) {
    if (rk_is_finite(rk_vec2_length_squared(velocity))) {
        return rk_vec2_limit_length(velocity, rk_metres(work->space, RK_MOST_SPEED));
    }
    rk_space_warn(work->space, work->space->layouts.character, work->entity,
                  "its velocity or gravity_scale is huge or not a number, so it counts as 0; look for a division by "
                  "zero in what sets it");
    return (rk_vec2){0};
}

static rk_vec2 direction_or(rk_vec2 vector, rk_vec2 fallback) {
    const rk_vec2 direction = rk_vec2_normalize(vector);
    return rk_vec2_length_squared(direction) > 0 ? direction : fallback;
}

static void begin(mover *work, rk_surroundings *around, float seconds) {
    const rk_character *own = &work->own;
    const rk_vec2 fall = rk_vec2_scale(work->space->settings.gravity, own->gravity_scale * seconds);
    around->up = own->is_top_down ? (rk_vec2){0} : direction_or(own->up, (rk_vec2){0, -1});
    // So that ground of exactly the steepest angle counts.
    around->least_rise = own->is_top_down ? 0 : rk_cos(within(own->steepest, STEEPEST)) - 1e-4f;
    around->passes_one_way = own->drops_through;
    work->first_velocity = usable_velocity(work, own->velocity);
    work->stride = (rk_stride){.around = around,
                               .seconds = seconds,
                               .step_height = own->is_top_down ? 0 : within(own->step_height, MOST_REACH),
                               .snap_distance =
                                   own->is_top_down || own->drops_through ? 0 : within(own->snap_distance, MOST_REACH),
                               .fall = own->is_top_down ? (rk_vec2){0} : usable_velocity(work, fall),
                               .was_on_ground = own->is_on_ground && !own->is_top_down,
                               .was_on_wall = own->is_on_wall,
                               .ground_normal = direction_or(own->ground_normal, around->up),
                               .velocity = work->first_velocity};
}

/// How far the ground has carried its foothold since its last move.
static rk_vec2 ride_of(const mover *work, uint32_t ground) {
    if (ground == 0) {
        return (rk_vec2){0};
    }
    const rk_body_pose pose = rk_shown_pose(work->space, ground);
    const rk_vec2 foothold = rk_vec2_add(pose.position, rk_vec2_rotate(work->own.foothold_, pose.rotation));
    const rk_vec2 way = rk_vec2_sub(foothold, work->own.last_foothold_);
    return rk_vec2_length(way) <= rk_metres(work->space, MOST_RIDE) ? way : (rk_vec2){0};
}

// Its velocity is now relative to the ground, or each jump on a train would add the train's speed once more. It is
// never turned round, so one that drops onto a train does not slide backward.
static void match_the_ground(mover *work, rk_vec2 ground_velocity) {
    const rk_vec2 up = work->stride.around->up;
    const rk_vec2 level = rk_vec2_sub(ground_velocity, rk_vec2_scale(up, rk_vec2_dot(ground_velocity, up)));
    const rk_vec2 forward = rk_vec2_normalize(level);
    const float shared = rk_clamp(rk_vec2_dot(work->first_velocity, forward), 0, rk_vec2_length(level));
    work->own.ground_velocity = rk_vec2_scale(forward, shared);
    work->first_velocity = rk_vec2_sub(work->first_velocity, work->own.ground_velocity);
    work->stride.velocity = work->first_velocity;
}

static void take_stride(mover *work) {
    rk_stride *stride = &work->stride;
    const uint32_t ground = stride->was_on_ground ? rk_member_of(work->space, work->own.ground) : 0;
    const rk_vec2 ride = ride_of(work, ground);
    if (work->own.has_just_landed_ && ground != 0) {
        match_the_ground(work, rk_vec2_scale(ride, 1 / stride->seconds));
    }
    const float way = (rk_vec2_length(stride->velocity) + rk_vec2_length(stride->fall)) * stride->seconds;
    rk_surroundings_gather(stride->around, work->space, work->member,
                           3 * way + rk_vec2_length(ride) + rk_max(stride->step_height, stride->snap_distance) +
                               rk_metres(work->space, RK_MOST_PUSH_OUT));
    rk_stride_ride(stride, ground, ride);
    rk_stride_go(stride);

    const rk_vec2 carried = rk_vec2_lerp(work->own.ground_velocity, rk_vec2_scale(ride, 1 / stride->seconds),
                                         rk_min(stride->seconds / RIDE_SMOOTHING, 1));
    // It would otherwise die away for ever, and be written in every tick.
    const bool is_carried = stride->was_on_ground && rk_vec2_length(carried) > rk_metres(work->space, RK_SLOP);
    work->own.ground_velocity = is_carried ? usable_velocity(work, carried) : (rk_vec2){0};
}

static rk_vec2 point_of(const mover *work, const rk_block *block) {
    return rk_vec2_add(work->stride.around->origin, block->point);
}

static uint32_t body_of(const rk_block *block) {
    return block->obstacle != NULL ? block->obstacle->body : 0;
}

static rk_entity entity_of(const mover *work, const rk_block *block) {
    return rk_member_at(work->space, body_of(block))->entity;
}

static bool is_new(const mover *work, rk_side side) {
    const rk_character *own = &work->own;
    const bool was_on[] = {own->is_on_ground, own->is_on_wall, own->is_on_ceiling};
    return work->stride.met[side].obstacle != NULL && !was_on[side];
}

static void announce(const mover *work, const rk_layout *event, const rk_block *block) {
    const rk_space *space = work->space;
    const rk_target *target = &block->obstacle->target;
    const rk_hit hit = rk_hit_on(space, target->piece, target->edge, point_of(work, block));
    const rk_entity collider = rk_piece_at(space, block->own_piece)->collider;
    const float speed = rk_max(0, -rk_vec2_dot(work->first_velocity, block->normal));
    const rk_bump ours = {hit.entity, collider, hit.collider, hit.cell, hit.point, block->normal, speed};
    const rk_bump theirs = {work->entity, hit.collider, collider, hit.cell, hit.point, rk_vec2_negate(block->normal),
                            speed};
    rk_meetings_post(space, collider, work->entity, event, &ours);
    rk_meetings_post(space, hit.collider, hit.entity, event, &theirs);
}

static bool is_dynamic(const rk_block *block) {
    return block->obstacle != NULL && block->obstacle->is_dynamic;
}

static void shove(const mover *work, const rk_block *block) {
    // One that pushed the cart that it stands in would drive it along.
    if (is_dynamic(block) && body_of(block) != body_of(&work->stride.met[RK_SIDE_GROUND])) {
        const rk_vec2 inward = rk_vec2_negate(block->normal);
        const float speed = rk_vec2_dot(rk_vec2_add(work->first_velocity, work->own.ground_velocity), inward);
        rk_push_up_to(work->space, body_of(block), point_of(work, block), inward, speed,
                      within(work->own.strength, MOST_SETTING) * work->stride.seconds);
    }
}

static void weigh_on(const mover *work, const rk_block *ground) {
    // Weight alone wakes nothing, or no crate could sleep under a character.
    if (is_dynamic(ground) &&
        (rk_member_at(work->space, body_of(ground))->is_awake || rk_vec2_length_squared(work->first_velocity) > 0)) {
        rk_push_steadily(work->space, body_of(ground), point_of(work, ground),
                         rk_vec2_scale(work->stride.fall, within(work->own.mass, MOST_SETTING)));
    }
}

static void note_ground(mover *work) {
    rk_character *own = &work->own;
    const rk_block *ground = &work->stride.met[RK_SIDE_GROUND];
    const uint32_t body = body_of(ground);
    own->has_just_landed_ = is_new(work, RK_SIDE_GROUND);
    own->is_on_ground = ground->obstacle != NULL;
    own->ground = entity_of(work, ground);
    own->ground_normal = ground->normal;
    own->foothold_ = (rk_vec2){0};
    own->last_foothold_ = (rk_vec2){0};
    if (body != 0) {
        // Worked out as `ride_of` will, so that ground at rest carries it by exactly nothing.
        const rk_body_pose pose = rk_shown_pose(work->space, body);
        const rk_surroundings *around = work->stride.around;
        const rk_vec2 feet = rk_vec2_add(work->stride.at, rk_vec2_scale(around->up, rk_surroundings_feet(around)));
        own->foothold_ = rk_vec2_rotate(rk_vec2_sub(rk_vec2_add(around->origin, feet), pose.position), -pose.rotation);
        own->last_foothold_ = rk_vec2_add(pose.position, rk_vec2_rotate(own->foothold_, pose.rotation));
    }
    if (rk_member_at(work->space, work->member)->ground != body) {
        rk_edit_member(work->space, work->member)->ground = body;
    }
}

static void note_outcome(mover *work) {
    rk_character *own = &work->own;
    const rk_stride *stride = &work->stride;
    note_ground(work);
    own->velocity = stride->velocity;
    if (!own->is_on_ground) {
        const float sinking = rk_min(rk_vec2_dot(own->ground_velocity, stride->around->up), 0);
        const rk_vec2 kept = rk_vec2_sub(own->ground_velocity, rk_vec2_scale(stride->around->up, sinking));
        own->velocity = rk_vec2_add(own->velocity, kept);
        own->ground_velocity = (rk_vec2){0};
    }
    own->is_on_wall = stride->met[RK_SIDE_WALL].obstacle != NULL;
    own->wall = entity_of(work, &stride->met[RK_SIDE_WALL]);
    own->wall_normal = stride->met[RK_SIDE_WALL].normal;
    own->is_on_ceiling = stride->met[RK_SIDE_CEILING].obstacle != NULL;
    own->is_crushed = stride->is_crushed;
    own->drops_through =
        own->drops_through && !own->is_on_ground && rk_surroundings_hold_one_way(stride->around, stride->at);
}

static void place(const mover *work, const rk_table *table, uint32_t row) {
    const rk_body_pose before = rk_stance_at(work->space, work->member)->now;
    const rk_body_pose after = {rk_vec2_add(before.position, work->stride.at), before.rotation};
    if (!rk_body_pose_equal(before, after) && rk_body_pose_is_in_reach(after)) {
        rk_write_pose(work->space, table, row, after);
        rk_member_place(work->space, work->member, after);
    }
}

static void move(rk_characters *characters, rk_table *table, uint32_t row) {
    rk_space *space = characters->space;
    const rk_layout *layout = space->layouts.character;
    const float pace = rk_min(rk_pace_of_row(space->world, table, row), RK_MAX_SLOW_SCALE);
    mover work = {space, rk_table_entity(table, row)};
    work.member = rk_member_of(space, work.entity);
    if (!rk_member_at(space, work.member)->is_character || !(pace >= RK_LEAST_PACE)) {
        return;
    }
    rk_table_get(table, row, layout, (uint8_t *)&work.own);
    begin(&work, &characters->around, pace / (float)space->sim->desc.tick_rate);
    take_stride(&work);
    weigh_on(&work, &work.stride.met[RK_SIDE_GROUND]);
    shove(&work, &work.stride.met[RK_SIDE_WALL]);
    shove(&work, &work.stride.met[RK_SIDE_CEILING]);
    for (rk_side side = 0; side < RK_SIDE_COUNT; side++) {
        if (is_new(&work, side)) {
            announce(&work, characters->bump, &work.stride.met[side]);
        }
    }
    note_outcome(&work);
    rk_table_update(table, row, layout, (const uint8_t *)&work.own);
    place(&work, table, row);
}

void rk_characters_move(rk_characters *characters) {
    const rk_tables *tables = tables_of(characters);
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t row = 0; row < rk_table_count(tables->items[i]); row++) {
            move(characters, tables->items[i], row);
        }
    }
}
