#include "modules/physics/follow_row.h"

#include "modules/physics/collider_pieces.h"
#include "modules/physics/columns.h"
#include "modules/physics/islands.h"
#include "modules/physics/members.h"

#define MOST_SETTING 1e15f

/// One entity, as it is being followed.
typedef struct followed {
    rk_space *space;
    rk_table *table;
    uint32_t row;
    rk_entity entity;
    uint32_t member;
} followed;

static rk_transform transform_of(const rk_space *space, const rk_table *table, uint32_t row) {
    rk_transform transform = {.scale = {1, 1}};
    if (rk_table_has(table, space->layouts.transform)) {
        rk_table_get(table, row, space->layouts.transform, (uint8_t *)&transform);
    }
    return transform;
}

static rk_parent parent_of(const rk_space *space, const rk_table *table, uint32_t row) {
    rk_parent parent = {0};
    if (rk_table_has_enabled(table, space->layouts.parent)) {
        rk_table_get(table, row, space->layouts.parent, (uint8_t *)&parent);
    }
    return parent;
}

void rk_write_pose(const rk_space *space, const rk_table *table, uint32_t row, rk_body_pose pose) {
    const float numbers[RK_POSE_COLUMN_COUNT] = {pose.position.x, pose.position.y, pose.rotation};
    rk_strip *columns = rk_table_strips_of(table, space->layouts.transform);
    for (size_t i = 0; i < RK_POSE_COLUMN_COUNT; i++) {
        if (*RK_ROW(&columns[i], float, row) != numbers[i]) {
            *(float *)rk_strip_write(&columns[i], row) = numbers[i];
        }
    }
}

/// A pose that physics cannot use is replaced, in the transform too.
static rk_body_pose usable_pose(const followed *at, rk_body_pose fallback) {
    if (!rk_table_has(at->table, at->space->layouts.transform)) {
        return (rk_body_pose){0};
    }
    const rk_strip *columns = rk_table_strips_of(at->table, at->space->layouts.transform);
    const rk_body_pose pose = {
        {*RK_ROW(&columns[RK_COLUMN_X], float, at->row), *RK_ROW(&columns[RK_COLUMN_Y], float, at->row)},
        *RK_ROW(&columns[RK_COLUMN_ROTATION], float, at->row)};
    if (rk_body_pose_is_in_reach(pose)) {
        return pose;
    }
    rk_space_warn(at->space, at->space->layouts.transform, at->entity,
                  "its position or rotation is not a number, or is beyond 100,000,000 px, so it goes back to (%g, %g); "
                  "look for a division by zero in what moves it",
                  (double)fallback.position.x, (double)fallback.position.y);
    rk_write_pose(at->space, at->table, at->row, fallback);
    return fallback;
}

static bool follow_pose(const followed *at) {
    const rk_body_pose known = rk_stance_at(at->space, at->member)->now;
    const rk_body_pose pose = usable_pose(at, known);
    if (rk_body_pose_equal(pose, known)) {
        return false;
    }
    rk_member_place(at->space, at->member, pose);
    return true;
}

static float usable_setting(const followed *at, const char *name, float value, float least, float fallback) {
    if (value >= least && value <= MOST_SETTING) {
        return value;
    }
    rk_space_warn(at->space, at->space->layouts.body, at->entity,
                  "its body's %s is %s or not a number, so it counts as %g; correct it", name,
                  least == 0 ? "negative, huge" : "huge", (double)fallback);
    return fallback;
}

/// What an entity's components make of it.
typedef struct nature {
    uint8_t kind;
    bool has_body, is_character;
} nature;

static nature nature_of(const followed *at, rk_body_kind kind) {
    const rk_space *space = at->space;
    const bool can_move = rk_table_has(at->table, space->layouts.transform);
    const bool moves = can_move && (kind == RK_BODY_DYNAMIC || kind == RK_BODY_KINEMATIC);
    return (nature){(uint8_t)(moves ? kind : RK_BODY_STATIC), rk_table_has_mover(space, at->table),
                    can_move && rk_table_has_enabled(at->table, space->layouts.character)};
}

/// Has the colliders below an entity that has gained a body look for theirs again.
static void claim_descendants(const followed *at) {
    rk_space *space = at->space;
    rk_entities *family = &space->family;
    family->count = 0;
    rk_array_push(family, at->entity);
    for (size_t i = 0; i < family->count; i++) {
        const uint32_t member = i > 0 ? rk_member_of(space, family->items[i]) : 0;
        if (rk_member_at(space, member)->has_body) {
            continue;
        }
        if (member != 0) {
            rk_array_push(&space->strays, member);
        }
        const size_t count = rk_world_children(space->world, family->items[i], NULL, 0);
        rk_array_reserve(family, family->count + count);
        family->count += rk_world_children(space->world, family->items[i], family->items + family->count, count);
    }
}

/// No step has taken the forces on a body that could not move, so they have piled up.
static void forget_forces(const followed *at) {
    rk_body body;
    rk_table_get(at->table, at->row, at->space->layouts.body, (uint8_t *)&body);
    body.pushes_.steady = (rk_vec2){0};
    body.pushes_.steady_turn = 0;
    rk_table_update(at->table, at->row, at->space->layouts.body, (const uint8_t *)&body);
}

/// Returns whether its pieces must be made again.
static bool change_nature(const followed *at, nature wanted) {
    rk_space *space = at->space;
    const rk_member *known = rk_member_at(space, at->member);
    if (known->kind == wanted.kind && known->has_body == wanted.has_body &&
        known->is_character == wanted.is_character) {
        return false;
    }
    if (known->has_body && wanted.kind == RK_BODY_DYNAMIC) {
        forget_forces(at);
    }
    // What joins with a body and a collider has just been spawned, or switched on, and so have its children.
    const bool may_have_older_children =
        !known->has_body && (known->collider_seen != 0 || !rk_table_has(at->table, space->layouts.collider));
    rk_member_withdraw_pieces(space, at->member);
    rk_member_shed_pieces(space, at->member);
    rk_member *member = rk_edit_member(space, at->member);
    member->pieces_seen = 0;
    member->has_body = wanted.has_body;
    member->kind = wanted.kind;
    member->is_character = wanted.is_character;
    member->ground = 0;
    member->is_awake = false;
    rk_bits_remove(space->banks[RK_BANK_AWAKE], at->member);
    rk_stance *stance = rk_edit_stance(space, at->member);
    stance->from = stance->now;
    stance->left = stance->now;
    if (wanted.has_body && may_have_older_children) {
        claim_descendants(at);
    }
    return true;
}

static rk_body body_of(const followed *at) {
    rk_body body = {.kind = RK_BODY_STATIC};
    if (rk_table_has_enabled(at->table, at->space->layouts.character)) {
        body.kind = RK_BODY_KINEMATIC;
    } else if (rk_table_has_enabled(at->table, at->space->layouts.body)) {
        rk_table_get(at->table, at->row, at->space->layouts.body, (uint8_t *)&body);
    }
    return body;
}

/// Returns whether its pieces must be made again.
static bool follow_body(const followed *at) {
    rk_space *space = at->space;
    const rk_body body = body_of(at);
    const bool has_transform = rk_table_has(at->table, space->layouts.transform);
    const uint64_t flags = (uint64_t)body.kind << 3 | (uint64_t)has_transform << 2 |
                           (uint64_t)body.fixed_rotation << 1 | body.never_sleeps;
    const uint64_t seen = RK_HASH_FLOATS(flags, body.mass, body.gravity_scale, body.damping, body.spin_damping);
    const bool is_remade = change_nature(at, nature_of(at, body.kind));
    if (!is_remade && seen == rk_member_at(space, at->member)->body_seen) {
        return false;
    }
    if (body.kind != RK_BODY_STATIC && !has_transform) {
        rk_space_warn(space, space->layouts.body, at->entity,
                      "it has a body or a character but no rk_transform, so it cannot move; give it one");
    }
    rk_member *member = rk_edit_member(space, at->member);
    member->body_seen = seen;
    member->fixed_rotation = body.fixed_rotation;
    member->never_sleeps = body.never_sleeps;
    member->given_mass = usable_setting(at, "mass", body.mass, 0, 0);
    member->gravity_scale = usable_setting(at, "gravity_scale", body.gravity_scale, -MOST_SETTING, 1);
    member->damping = usable_setting(at, "damping", body.damping, 0, 0);
    member->spin_damping = usable_setting(at, "spin_damping", body.spin_damping, 0, 0);
    rk_wake(space, at->member);
    rk_array_push(&space->unweighed, at->member);
    return is_remade;
}

/// The body that a collider belongs to, and where it lies on that.
typedef struct mount {
    uint32_t body; ///< 0 if an ancestor is gone, as the entity soon will be.
    rk_transform offset;
} mount;

static mount mount_of(const followed *at) {
    const rk_space *space = at->space;
    const mount own = {at->member, {.scale = transform_of(space, at->table, at->row).scale}};
    if (rk_member_at(space, at->member)->has_body) {
        return own;
    }
    rk_transform offsets[RK_MAX_HIERARCHY_DEPTH];
    rk_parent link = parent_of(space, at->table, at->row);
    for (size_t depth = 0; depth < RK_MAX_HIERARCHY_DEPTH && !rk_entity_is_none(link.entity);) {
        offsets[depth++] = (rk_transform){link.position, link.rotation, link.scale};
        uint32_t row = 0;
        const rk_table *table = rk_world_table_of(space->world, link.entity, &row);
        if (table == NULL) {
            return (mount){0};
        }
        const uint32_t ancestor = rk_member_of(space, link.entity);
        if (ancestor != 0 && rk_member_at(space, ancestor)->has_body) {
            const rk_transform root = {.scale = transform_of(space, table, row).scale};
            return (mount){ancestor, rk_hierarchy_descend(root, offsets, depth)};
        }
        link = parent_of(space, table, row);
    }
    return own;
}

static void mount_collider(const followed *at, const rk_collider_parts *parts) {
    rk_space *space = at->space;
    const mount found = parts->has_collider ? mount_of(at) : (mount){0};
    const rk_transform offset = found.offset;
    const uint64_t seen =
        RK_HASH_FLOATS(rk_hash_combine(rk_collider_parts_hash(parts), found.body), offset.position.x, offset.position.y,
                       offset.rotation, offset.scale.x, offset.scale.y, rk_metres(space, 1));
    if (seen == rk_member_at(space, at->member)->pieces_seen) {
        return;
    }
    rk_member_withdraw_pieces(space, at->member);
    rk_member *member = rk_edit_member(space, at->member);
    member->pieces_seen = seen;
    member->body = found.body != 0 ? found.body : at->member;
    if (found.body != 0) {
        rk_collider_build(space, at->member, parts, offset);
    }
}

// Where a child lies on its body also depends on its other ancestors. They are not watched: whatever changes them moves
// the child's own transform, and `must_look` is then set.
static void follow_collider(const followed *at, bool must_look) {
    rk_space *space = at->space;
    const rk_collider_parts parts = rk_collider_parts_at(space, at->table, at->row);
    const rk_parent parent = parent_of(space, at->table, at->row);
    const rk_vec2 scale = transform_of(space, at->table, at->row).scale;
    const uint64_t seen = RK_HASH_FLOATS(rk_hash_combine(rk_collider_parts_hash(&parts), rk_entity_bits(parent.entity)),
                                         scale.x, scale.y, parent.position.x, parent.position.y, parent.rotation,
                                         parent.scale.x, parent.scale.y, rk_metres(space, 1));
    if (seen != rk_member_at(space, at->member)->collider_seen) {
        rk_edit_member(space, at->member)->collider_seen = seen;
        must_look = true;
    }
    if (must_look) {
        mount_collider(at, &parts);
    }
}

static void join(followed *at) {
    // One that was spawned in this tick has yet to be put where its parent wants it, and may move by itself from now
    // on.
    if (rk_table_has_enabled(at->table, at->space->layouts.parent)) {
        rk_hierarchy_place(at->space->world, at->entity);
    }
    if (rk_table_has_shape_without_collider(at->space, at->table)) {
        rk_space_warn(at->space, at->space->layouts.collider, at->entity,
                      "it has an rk_polygon or an rk_chain but no rk_collider, so nothing meets it; give it one");
    }
    at->member = rk_member_add(at->space, at->entity, usable_pose(at, (rk_body_pose){0}));
}

void rk_follow_row(rk_space *space, rk_table *table, uint32_t row, uint32_t changes) {
    followed at = {space, table, row, rk_table_entity(table, row)};
    at.member = rk_member_of(space, at.entity);
    bool must_look = false;
    if (at.member == 0) {
        join(&at);
        changes = RK_CHANGED_ALL;
    } else if ((changes & RK_CHANGED_POSE) != 0) {
        must_look = follow_pose(&at) && rk_table_has_enabled(table, space->layouts.parent);
    }
    must_look |= (changes & RK_CHANGED_BODY) != 0 && follow_body(&at);
    if (must_look || (changes & RK_CHANGED_COLLIDER) != 0) {
        follow_collider(&at, must_look);
    }
}

void rk_follow_stray(rk_space *space, uint32_t member) {
    followed at = {.space = space, .entity = rk_member_at(space, member)->entity, .member = member};
    at.table = rk_world_table_of(space->world, at.entity, &at.row);
    if (at.table != NULL) {
        follow_collider(&at, true);
    }
}
