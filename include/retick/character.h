#pragma once
#include <retick/physics.h>

/// Moves its entity by `velocity` in every tick, as far as its colliders can go, and slides it along what is in the
/// way. Bodies cannot push it. It takes the place of an `rk_body`, which waits until this is removed or disabled.
RK_COMPONENT(rk_character) {
    /// Set it as you like. Gravity adds to it, and what is stopped is taken out. On the ground it is relative to that,
    /// and is level, even on a slope. Give it a part along `up` to jump.
    RK_FIELD(unit = "px/s") rk_vec2 velocity;
    /// Seen from above: it has no gravity and no ground, and all that it meets is a wall.
    bool is_top_down;
    /// Set it to fall through the one-way ground that it stands on. It is cleared when that is done.
    bool drops_through;
    RK_FIELD(default = {0, -1}) rk_vec2 up;
    RK_FIELD(default = 1) float gravity_scale;
    /// The steepest ground. It slides down what is steeper.
    RK_FIELD(default = 0.87, min = 0, max = 1.5, unit = "rad") float steepest;
    /// The highest step that it walks up.
    RK_FIELD(default = 8, min = 0, max = 1000, unit = "px") float step_height;
    /// How far it follows ground that falls away.
    RK_FIELD(default = 8, min = 0, max = 1000, unit = "px") float snap_distance;
    /// What it weighs on a dynamic body.
    RK_FIELD(default = 1, min = 0, unit = "kg") float mass;
    /// The greatest force with which it pushes a dynamic body.
    RK_FIELD(default = 2000, min = 0, unit = "kg px/s²") float strength;

    // What its last move found. An entity is the zero id for tiles.
    bool is_on_ground, is_on_wall, is_on_ceiling;
    /// It is caught in something, with no way out.
    bool is_crushed;
    rk_entity ground, wall;
    rk_vec2 ground_normal, wall_normal;
    /// How fast the ground carries it. It keeps that when it leaves, but for a part that goes down.
    RK_FIELD(unit = "px/s") rk_vec2 ground_velocity;

    // The engine's own. The footholds are a point of the ground, about that and in the world.
    rk_vec2 foothold_, last_foothold_;
    bool has_just_landed_;
};

/// A character has landed, or has run into a wall or a ceiling. It comes in that very tick, to the character and to
/// what it met, which are addressed as for `rk_contact_enter`.
RK_TICK_EVENT(rk_bump) {
    rk_entity other, collider, other_collider;
    rk_map_cell cell;
    rk_vec2 point;
    rk_vec2 normal; ///< Out of the other side.
    float speed;    ///< At which the character came, in px/s.
};
