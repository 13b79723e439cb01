#include "modules/physics/view/sketch.h"

#include "base/os/cpu.h"
#include "modules/physics/space.h"
#include "render/shapes.h"
#include <retick/joints.h>

// In pixels of the screen.
#define DOT_RADIUS 2.0f
#define ANCHOR_RADIUS 4.0f
#define NORMAL_LENGTH 9.0f
#define SIDE_MARK_LENGTH 4.0f
#define AXIS_REACH 20.0f
/// The most that one line of a rounded corner spans, in radians.
#define ARC_STEP (RK_PI / 12)

const rk_sketch_ink rk_sketch_inks[RK_SKETCH_PART_COUNT] = {
    [RK_SKETCH_AWAKE] = {"Awake", {255, 170, 60, 255}},         [RK_SKETCH_ASLEEP] = {"Asleep", {160, 160, 175, 255}},
    [RK_SKETCH_KINEMATIC] = {"Kinematic", {90, 160, 255, 255}}, [RK_SKETCH_STATIC] = {"Static", {90, 220, 100, 255}},
    [RK_SKETCH_TILES] = {"Tiles", {70, 230, 220, 255}},         [RK_SKETCH_ONE_WAY] = {"One-way", {255, 255, 255, 255}},
    [RK_SKETCH_TRIGGER] = {"Trigger", {250, 240, 80, 255}},     [RK_SKETCH_CONTACT] = {"Contact", {255, 70, 70, 255}},
    [RK_SKETCH_JOINT] = {"Joint", {235, 110, 255, 255}},
};

typedef struct sketch {
    const rk_painting *painting;
    const rk_space *space;
    rk_rect view;
    float pixel; ///< One of the screen's, in the world.
} sketch;

static void add_shape(const sketch *at, rk_sketch_part part, rk_shape shape) {
    shape.pen.color = rk_sketch_inks[part].color;
    shape.pen.layer = INT32_MAX;
    rk_render_frame_add_shape(at->painting->frame, &shape);
}

static void add_line(const sketch *at, rk_sketch_part part, rk_vec2 from, rk_vec2 to) {
    add_shape(at, part, (rk_shape){RK_SHAPE_LINE_, from, to, {.width = at->pixel}});
}

static void add_ring(const sketch *at, rk_sketch_part part, rk_vec2 center, float radius) {
    add_shape(at, part, (rk_shape){RK_SHAPE_CIRCLE_, center, {radius, radius}, {.width = at->pixel}});
}

static void add_dot(const sketch *at, rk_sketch_part part, rk_vec2 center) {
    add_shape(at, part, (rk_shape){RK_SHAPE_CIRCLE_, center, {DOT_RADIUS * at->pixel, DOT_RADIUS * at->pixel}});
}

static rk_vec2 along(rk_vec2 from, rk_vec2 direction, float length) {
    return rk_vec2_add(from, rk_vec2_scale(direction, length));
}

static void add_arc(const sketch *at, rk_sketch_part part, rk_vec2 center, rk_vec2 first_arm, float angle) {
    const uint32_t lines = (uint32_t)rk_ceil(angle / ARC_STEP);
    rk_vec2 from = rk_vec2_add(center, first_arm);
    for (uint32_t i = 1; i <= lines; i++) {
        const rk_vec2 to = rk_vec2_add(center, rk_vec2_rotate(first_arm, angle * (float)i / (float)lines));
        add_line(at, part, from, to);
        from = to;
    }
}

/// A mark stands on the side that stops things.
static void add_edge(const sketch *at, rk_sketch_part part, const rk_convex *edge, rk_vec2 origin) {
    const rk_vec2 from = rk_vec2_add(origin, rk_convex_point(edge, 0));
    const rk_vec2 to = rk_vec2_add(origin, rk_convex_point(edge, 1));
    const rk_vec2 middle = rk_vec2_lerp(from, to, 0.5f);
    add_line(at, part, from, to);
    add_line(at, part, middle, along(middle, rk_convex_normal(edge, 0), SIDE_MARK_LENGTH * at->pixel));
}

static void add_polygon(const sketch *at, rk_sketch_part part, const rk_convex *convex, rk_vec2 origin) {
    for (uint32_t i = 0; i < rk_convex_count(convex); i++) {
        const uint32_t next = rk_convex_next(convex, i);
        const rk_vec2 normal = rk_convex_normal(convex, i);
        const rk_vec2 corner = rk_vec2_add(origin, rk_convex_point(convex, next));
        const rk_vec2 arm = rk_vec2_scale(normal, convex->radius);
        add_line(at, part, rk_vec2_add(rk_vec2_add(origin, rk_convex_point(convex, i)), arm), rk_vec2_add(corner, arm));
        if (convex->radius > 0) {
            const float angle = rk_acos(rk_clamp(rk_vec2_dot(normal, rk_convex_normal(convex, next)), -1, 1));
            add_arc(at, part, corner, arm, angle);
        }
    }
}

/// Where an entity is drawn.
typedef struct placing {
    rk_vec2 origin, turn;
} placing;

static placing placing_of(const sketch *at, rk_entity entity) {
    const rk_painting *painting = at->painting;
    rk_transform pose = {0};
    if (rk_world_get(painting->world, entity, RK_TYPE(rk_transform), &pose)) {
        pose = rk_motion_blend(painting->motion, painting->world, entity, pose, painting->blend);
    }
    return (placing){pose.position, rk_vec2_from_angle(pose.rotation)};
}

/// `turned` gets its shape, about the origin of the result.
static placing lay(const sketch *at, const rk_piece *piece, rk_convex *turned) {
    const placing place = placing_of(at, piece->owner);
    rk_convex_turn(&piece->convex, place.turn, turned);
    return place;
}

static rk_sketch_part part_of(const rk_space *space, const rk_piece *piece) {
    if (piece->is_trigger) {
        return RK_SKETCH_TRIGGER;
    }
    if (piece->kind == RK_BODY_DYNAMIC) {
        return rk_member_at(space, piece->body)->is_awake ? RK_SKETCH_AWAKE : RK_SKETCH_ASLEEP;
    }
    if (piece->is_one_way) {
        return RK_SKETCH_ONE_WAY;
    }
    return piece->kind == RK_BODY_KINEMATIC ? RK_SKETCH_KINEMATIC : RK_SKETCH_STATIC;
}

static void add_piece(const sketch *at, const rk_piece *piece) {
    const rk_sketch_part part = part_of(at->space, piece);
    rk_convex convex;
    const placing place = lay(at, piece, &convex);
    if (convex.is_edge != 0) {
        add_edge(at, part, &convex, place.origin);
    } else if (convex.count > 1) {
        add_polygon(at, part, &convex, place.origin);
    } else {
        // The spoke shows it roll.
        const rk_vec2 center = rk_vec2_add(place.origin, rk_convex_point(&convex, 0));
        add_ring(at, part, center, convex.radius);
        add_line(at, part, center, along(center, place.turn, convex.radius));
    }
}

static bool is_in_view(const sketch *at, uint32_t number) {
    const rk_piece *piece = rk_piece_at(at->space, number);
    const rk_stance *stance = rk_stance_at(at->space, piece->body);
    const rk_vec2 way_back = rk_vec2_sub(stance->from.position, stance->now.position);
    return rk_piece_is_live(piece) &&
           rk_bounds_meet(rk_bounds_sweep(rk_envelope_at(at->space, number)->bounds, way_back), at->view);
}

static bool add_terrain_edge(void *user, const rk_terrain_edge *edge) {
    const rk_convex convex = rk_convex_edge(edge->before, edge->from, edge->to, edge->after);
    add_edge(user, edge->is_one_way ? RK_SKETCH_ONE_WAY : RK_SKETCH_TILES, &convex, edge->origin);
    return true;
}

/// The first piece of a pair, as it is drawn. A step keeps no points, so they are found again.
typedef struct contact {
    const sketch *at;
    rk_convex convex;
    rk_vec2 origin;
    bool is_dynamic;
    uint32_t edge; ///< The other's id, if that is of the terrain.
} contact;

static void add_points(const contact *first, const rk_convex *other, rk_vec2 origin) {
    const sketch *at = first->at;
    rk_manifold manifold;
    rk_collide(&first->convex, other, rk_vec2_sub(origin, first->origin), rk_space_tolerances(at->space), &manifold);
    for (uint32_t i = 0; i < manifold.count; i++) {
        const rk_vec2 point = rk_vec2_add(first->origin, manifold.points[i].at);
        const float length = (first->is_dynamic ? -NORMAL_LENGTH : NORMAL_LENGTH) * at->pixel;
        add_dot(at, RK_SKETCH_CONTACT, point);
        add_line(at, RK_SKETCH_CONTACT, point, along(point, manifold.normal, length));
    }
}

static bool add_points_with_edge(void *user, const rk_terrain_edge *edge) {
    const contact *first = user;
    if (edge->id == first->edge) {
        const rk_convex convex = rk_convex_edge(edge->before, edge->from, edge->to, edge->after);
        add_points(first, &convex, edge->origin);
    }
    return edge->id != first->edge;
}

static void add_contact(const sketch *at, const rk_pair *pair) {
    if ((pair->flags & RK_PAIR_PRESSES) == 0 || !is_in_view(at, pair->a)) {
        return;
    }
    const rk_piece *piece = rk_piece_at(at->space, pair->a);
    const rk_terrain *terrain = rk_space_terrain(at->space);
    contact first = {.at = at, .is_dynamic = piece->kind == RK_BODY_DYNAMIC, .edge = pair->b & ~RK_PAIR_TERRAIN};
    first.origin = lay(at, piece, &first.convex).origin;
    if ((pair->b & RK_PAIR_TERRAIN) != 0) {
        if (terrain->source != NULL) {
            terrain->visit(terrain->source, rk_envelope_at(at->space, pair->a)->bounds, add_points_with_edge, &first);
        }
    } else if (is_in_view(at, pair->b)) {
        rk_convex other;
        const rk_vec2 origin = lay(at, rk_piece_at(at->space, pair->b), &other).origin;
        add_points(&first, &other, origin);
    }
}

static void add_joint(const sketch *at, const rk_known_joint *known) {
    rk_joint joint;
    if (known->standing != RK_JOINT_IS_WHOLE ||
        !rk_world_get(at->painting->world, known->entity, RK_TYPE(rk_joint), &joint)) {
        return;
    }
    const placing body = placing_of(at, known->body);
    const placing other = placing_of(at, known->other);
    const rk_vec2 anchor = rk_vec2_add(body.origin, rk_vec2_turn(joint.anchor, body.turn));
    const rk_vec2 other_anchor = rk_vec2_add(other.origin, rk_vec2_turn(joint.other_anchor, other.turn));
    add_ring(at, RK_SKETCH_JOINT, anchor, ANCHOR_RADIUS * at->pixel);
    add_dot(at, RK_SKETCH_JOINT, other_anchor);
    add_line(at, RK_SKETCH_JOINT, anchor, other_anchor);
    if (joint.kind == RK_JOINT_PRISMATIC || joint.kind == RK_JOINT_WHEEL) {
        const rk_vec2 axis = rk_vec2_turn(rk_vec2_normalize(joint.axis), other.turn);
        const bool has_ends = joint.has_limits && rk_is_finite(joint.upper - joint.lower);
        add_line(at, RK_SKETCH_JOINT, along(other_anchor, axis, has_ends ? joint.lower : -AXIS_REACH * at->pixel),
                 along(other_anchor, axis, has_ends ? joint.upper : AXIS_REACH * at->pixel));
    } else if (joint.kind != RK_JOINT_DISTANCE) {
        add_line(at, RK_SKETCH_JOINT, body.origin, anchor);
        add_line(at, RK_SKETCH_JOINT, rk_entity_is_none(known->other) ? other_anchor : other.origin, other_anchor);
    }
}

static void add_members(const sketch *at) {
    rk_strip *const *banks = at->space->banks;
    RK_EACH_BIT(piece, banks[RK_BANK_USED_PIECES]) {
        if (is_in_view(at, piece)) {
            add_piece(at, rk_piece_at(at->space, piece));
        }
    }
    for (uint32_t row = 0; row < banks[RK_BANK_PAIRS]->count; row++) {
        add_contact(at, &RK_ROW(banks[RK_BANK_PAIRS], rk_pair_row, row)->pair);
    }
    RK_EACH_BIT(rest, banks[RK_BANK_USED_RESTS]) {
        add_contact(at, &RK_ROW(banks[RK_BANK_RESTS], rk_rest, rest)->pair);
    }
    for (uint32_t row = 0; row < banks[RK_BANK_JOINTS]->count; row++) {
        add_joint(at, RK_ROW(banks[RK_BANK_JOINTS], rk_known_joint, row));
    }
}

void rk_physics_sketch(const rk_painting *painting) {
    const rk_area view = painting->frame->visible;
    sketch at = {painting,
                 rk_space_of(painting->world->sim),
                 {{(float)view.min.x, (float)view.min.y}, {(float)view.max.x, (float)view.max.y}},
                 (float)(1 / painting->frame->viewport.zoom)};
    // Ticks go on to use the parts of the outline that are first built here.
    const rk_fpu_modes hosts_modes = rk_fpu_enter();
    const rk_terrain *terrain = rk_space_terrain(at.space);
    if (terrain->source != NULL) {
        terrain->visit(terrain->source, at.view, add_terrain_edge, &at);
    }
    add_members(&at);
    rk_fpu_leave(hosts_modes);
}
