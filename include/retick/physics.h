#pragma once
#include <retick/bounded.h>
#include <retick/tick.h>
#include <retick/tilemap.h>
#include <retick/transform.h>

// Rigid bodies. Lengths are pixels and masses kilograms, so a force is in kg px/s² and an impulse in kg px/s.

#define RK_LAYER_COUNT 32
#define RK_MAX_POLYGON_POINTS 64
#define RK_MAX_CHAIN_POINTS 256
/// The most that a coordinate or a size may be, in pixels.
#define RK_MAX_PHYSICS_LENGTH 1e8

RK_RESOURCE(rk_physics) {
    RK_FIELD(default = {0, 320}, unit = "px/s²") rk_vec2 gravity;
    /// Sets masses and every tolerance. Moving bodies behave best between 0.1 m and 10 m.
    RK_FIELD(default = 32, min = 0.001, max = 100000) float pixels_per_metre;
    /// Bodies that have come to rest cost nothing until something disturbs them.
    RK_FIELD(default = true) bool sleep;
    /// Ticks between steps.
    RK_FIELD(default = 8, min = 1, max = 512) uint32_t every;
    /// More make tall stacks and long chains stiffer.
    RK_FIELD(default = 4, min = 1, max = 64) uint32_t substeps;
    /// For each layer, a bit for each layer that it passes through. It is enough that one of the two says so.
    uint32_t ignored_layers[RK_LAYER_COUNT];
};

typedef enum rk_body_kind {
    RK_BODY_DYNAMIC,   ///< Moved by gravity, forces and contacts.
    RK_BODY_KINEMATIC, ///< Moved only by its velocity, or by its transform. It pushes and carries dynamic ones.
    RK_BODY_STATIC,    ///< As if it had no body.
} rk_body_kind;

/// What has been added to a body since the last step.
typedef struct rk_body_pushes_ {
    rk_vec2 sudden, steady;
    float sudden_turn, steady_turn;
} rk_body_pushes_;

/// Has physics move its entity's `rk_transform`. Writing either wakes it.
RK_COMPONENT(rk_body) {
    rk_body_kind kind;
    /// Of its centre of mass.
    RK_FIELD(unit = "px/s") rk_vec2 velocity;
    /// Clockwise.
    RK_FIELD(unit = "rad/s") float spin;
    /// With 0 it comes from the colliders' areas and densities.
    RK_FIELD(min = 0, unit = "kg") float mass;
    RK_FIELD(default = 1) float gravity_scale;
    /// The rate at which its velocity dies away.
    RK_FIELD(min = 0, unit = "1/s") float damping;
    RK_FIELD(min = 0, unit = "1/s") float spin_damping;
    bool fixed_rotation;
    bool never_sleeps;
    /// The engine's own.
    rk_body_pushes_ pushes_;
};

/// A shape that belongs to the body of its entity or of the nearest ancestor that has one. Without either it is static.
/// It follows the scale of its `rk_transform`. An `rk_polygon` or `rk_chain` beside it takes the place of `box`.
RK_COMPONENT(rk_collider) {
    /// The whole size, about the position.
    RK_FIELD(min = 0, unit = "px") rk_vec2 box;
    /// Alone, a circle. It rounds the corners of a box, so half its shorter side makes a capsule.
    RK_FIELD(min = 0, unit = "px") float radius;
    RK_FIELD(unit = "px") rk_vec2 offset;
    RK_FIELD(default = 1, min = 0, unit = "kg/m²") float density;
    /// Two combine as the square root of their product.
    RK_FIELD(default = 0.6, min = 0) float friction;
    /// 1 bounces back as fast as it came. Of two, the greater counts.
    RK_FIELD(min = 0) float restitution;
    RK_FIELD(max = 31) uint8_t layer;
    /// Reports what overlaps it, stops nothing and weighs nothing.
    bool is_trigger;
    /// Stops only what lands on its top.
    bool is_one_way;
};

/// A solid shape for its entity's `rk_collider`. It may be concave and go either way round, but not cross itself.
RK_COMPONENT(rk_polygon, tier = cold) {
    RK_FIELD(unit = "px") RK_BOUNDED_LIST(rk_vec2, RK_MAX_POLYGON_POINTS) points;
};

/// A line for its entity's `rk_collider`, whose joins never catch what slides along it. It has no mass, and only one
/// side: a line from left to right is a floor, and a clockwise loop keeps things out.
RK_COMPONENT(rk_chain, tier = cold) {
    RK_FIELD(unit = "px") RK_BOUNDED_LIST(rk_vec2, RK_MAX_CHAIN_POINTS) points;
    bool is_loop;
};

/// Changes a body's velocity at the next step, by `impulse` divided by its mass.
RK_INLINE void rk_body_add_impulse(rk_body *body, rk_vec2 impulse) {
    body->pushes_.sudden = rk_vec2_add(body->pushes_.sudden, impulse);
}

/// Pushes its centre of mass for the caller's `dt`, so the result is the same however often that runs.
RK_INLINE void rk_body_add_force(rk_body *body, const rk_tick *tick, rk_vec2 force) {
    body->pushes_.steady = rk_vec2_add(body->pushes_.steady, rk_vec2_scale(force, tick->dt));
}

/// The same for a clockwise turn, in kg px²/s².
RK_INLINE void rk_body_add_torque(rk_body *body, const rk_tick *tick, float torque) {
    body->pushes_.steady_turn += torque * tick->dt;
}

RK_API RK_TICK_SAFE void rk_outbox_push_(rk_outbox *outbox, rk_entity entity, rk_vec2 impulse, rk_vec2 point,
                                         bool is_steady);

/// An impulse at a point of the world, which also turns the body. Does nothing if `entity` has no dynamic body.
RK_ORDERED RK_INLINE void rk_add_impulse_at(rk_commands *commands, rk_entity entity, rk_vec2 impulse, rk_vec2 point) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_push_(commands->outbox, entity, impulse, point, false);
    }
}

/// The same for a force, which lasts for the caller's `dt`.
RK_ORDERED RK_INLINE void rk_add_force_at(rk_commands *commands, const rk_tick *tick, rk_entity entity, rk_vec2 force,
                                          rk_vec2 point) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_push_(commands->outbox, entity, rk_vec2_scale(force, tick->dt), point, true);
    }
}

// Events. Each side gets its own, on the entity with the collider and, if that is another, on the one with the body.
// `other` is the other side's body, or its collider if that has none, or the zero id for tiles. `collider` and
// `other_collider` are the entities with the two colliders.

/// Two colliders have begun to touch.
RK_TICK_EVENT(rk_contact_enter) {
    rk_entity other, collider, other_collider;
    rk_map_cell cell; ///< For tiles.
    rk_vec2 point;
    rk_vec2 normal; ///< Out of the other side: up, for what has landed on a floor.
    float speed;    ///< At which they met, in px/s.
    float impulse;  ///< With which they pushed each other in this step.
};

/// They still touch. It comes in each later step while either is awake. A character that does not move is not.
RK_TICK_EVENT(rk_contact_stay) {
    rk_entity other, collider, other_collider;
    rk_map_cell cell;
    rk_vec2 point, normal;
    float speed, impulse;
};

/// They have parted, or the other is gone.
RK_TICK_EVENT(rk_contact_exit) {
    rk_entity other, collider, other_collider;
};

/// Two colliders have begun to overlap, and one or both are triggers.
RK_TICK_EVENT(rk_trigger_enter) {
    rk_entity other, collider, other_collider;
};

/// It comes in each later step, asleep or not.
RK_TICK_EVENT(rk_trigger_stay) {
    rk_entity other, collider, other_collider;
};

RK_TICK_EVENT(rk_trigger_exit) {
    rk_entity other, collider, other_collider;
};
