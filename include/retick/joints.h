#pragma once
#include <retick/physics.h>

/// Each leaves its body one way to move. Limits, the motor and the spring act on that, in pixels or radians.
typedef enum rk_joint_kind {
    RK_JOINT_REVOLUTE, ///< A hinge.
    /// A rod between two anchors. With a spring it stretches, and with limits alone it is a rope.
    RK_JOINT_DISTANCE,
    RK_JOINT_PRISMATIC, ///< A slide along `axis`.
    RK_JOINT_WELD,      ///< Leaves none, unless a spring lets it bend.
    RK_JOINT_WHEEL,     ///< Turns freely or by its motor, and slides along `axis` on its spring.
} rk_joint_kind;

/// Ties a body to another, or to the world. It is idle while either is gone. For more than one on a body, put them on
/// entities of their own.
RK_COMPONENT(rk_joint) {
    rk_joint_kind kind;
    /// With none, this entity.
    rk_entity body;
    /// A body or a static collider. With none, the world.
    rk_entity other;
    /// From `body`'s position, turning with it.
    RK_FIELD(unit = "px") rk_vec2 anchor;
    /// The same on `other`.
    RK_FIELD(unit = "px") rk_vec2 other_anchor;
    /// Turns with `other`.
    RK_FIELD(default = {1, 0}) rk_vec2 axis;
    /// How far `body` is turned from `other` when the joint's angle is 0.
    RK_FIELD(unit = "rad") float base_angle;
    /// A distance joint's length, or where another's spring pulls to.
    float rest;
    /// Has the next step join the bodies as they stand, and clear this. That sets `base_angle` and `other_anchor`, or
    /// for a distance joint a `rest` that is 0.
    RK_FIELD(default = true) bool fits_itself;
    /// Lets the two bodies' colliders meet.
    bool collides;

    RK_FIELD(header = "Limits") bool has_limits;
    float lower, upper;

    RK_FIELD(header = "Motor") float motor_speed;
    /// The most force or torque that it may use. With 0 it is off, and with no speed it is friction.
    RK_FIELD(min = 0) float motor_strength;

    /// How often it would swing in a second. With 0 there is no spring.
    RK_FIELD(header = "Spring", min = 0, unit = "Hz") float spring_hertz;
    /// With 1 it comes to rest soonest, and below that it swings.
    RK_FIELD(min = 0) float spring_damping;

    /// The length, slide or angle after the last step. A hinge counts whole turns.
    RK_FIELD(header = "Written by each step") float position;
    /// The force that it bore, in kg px/s². Remove the joint when that is too much, and it has broken.
    float load;
    /// The engine's own.
    float impulses_[7];
};
