#pragma once
#include "modules/physics/geometry/convex.h"
#include <retick/entity.h>
#include <retick/marks.h>

// The rows of physics' banks. They are marked only to be described: no world holds them as resources. Rows name each
// other by number. Row 0 of the members is the ground, and the number 0 otherwise names nothing.
//
// These are the state, and point only upward: from a pair to its pieces, and from a piece to its body.

RK_RESOURCE(rk_space_row) {
    uint64_t steps;
    uint64_t stepped_at; ///< The last step's tick.
    uint32_t sleeper_count;
    uint64_t settings; ///< A hash of those whose change wakes every body.
    float pixels_per_metre;
    float last_substep; ///< In seconds. Kept impulses are for so long.
};

/// An entity with a body or a collider. A free row is zeroed.
RK_RESOURCE(rk_member) {
    rk_entity entity;
    // Hashes of its components as they were last seen, and of all that its pieces were made from.
    uint64_t body_seen, collider_seen, pieces_seen;
    uint64_t moved_for; ///< If it is static: the first step after the game last moved it.
    uint32_t body;      ///< That has its pieces: itself, or an ancestor.
    uint32_t island;    ///< While it sleeps, the lowest member that it fell asleep with.
    uint32_t ground;    ///< What a character stands on.
    uint8_t kind;       ///< An `rk_body_kind`.
    bool is_character;  ///< It then counts as having a kinematic body, whatever its `rk_body` says.
    bool has_body, is_awake, fixed_rotation, never_sleeps;
    float given_mass, gravity_scale, damping, spin_damping;
    float inverse_mass, inverse_inertia;
    rk_vec2 center;
    float thickness; ///< The least of its pieces'.
    float reach;     ///< From `center` to its farthest part.
};

typedef struct rk_body_pose {
    rk_vec2 position;
    float rotation;
} rk_body_pose;

/// Where the member of the same number is. It is apart from the rest, which changes rarely.
RK_RESOURCE(rk_stance) {
    rk_body_pose now;
    rk_vec2 turn;
    rk_body_pose from; ///< Where the last step took it from: `now`, unless that step moved it.
    rk_body_pose left; ///< Where the last step left it.
    float still_seconds;
};

/// One convex part of a collider, about its body's position. A free row is zeroed.
RK_RESOURCE(rk_piece) {
    rk_convex convex;
    rk_entity collider, owner; ///< `owner` has the body.
    uint32_t member, body;
    float mass, friction, restitution;
    float thickness;
    rk_vec2 center, up;
    uint8_t layer;
    uint8_t kind; ///< Its body's.
    bool is_trigger, is_one_way, is_of_character;
    bool is_new;     ///< No step has met it, so no pair names it.
    bool is_retired; ///< Gone, but kept until the next step has ended its pairs.
};

/// A box that holds the piece of the same number, with room to move.
RK_RESOURCE(rk_envelope) {
    rk_rect bounds;
    uint32_t seeks; ///< Not 0 if the next step must look for its pairs.
};

/// Set in a pair's `b` if that is the id of an edge of the terrain.
#define RK_PAIR_TERRAIN 0x80000000u

enum {
    RK_PAIR_PRESSES = 1,  ///< The solver had it in the last step.
    RK_PAIR_REPORTED = 2, ///< Hooks know that it touches.
};

/// Two pieces whose envelopes overlap. `a` is the lower.
typedef struct rk_pair {
    uint32_t a, b;
    uint32_t flags;
    uint16_t features[2];
    float normal_impulses[2], tangent_impulses[2];
} rk_pair;

RK_RESOURCE(rk_pair_row) {
    rk_pair pair;
};

/// A pair that sleeps, out of the way of steps. A free row is zeroed.
RK_RESOURCE(rk_rest) {
    rk_pair pair;
    uint32_t island; ///< 0 once it has been woken, until the next step takes it.
};

typedef enum rk_joint_standing {
    RK_JOINT_IS_NEW,
    RK_JOINT_IS_WHOLE,
    RK_JOINT_IS_IDLE, ///< A side is missing.
    RK_JOINT_IS_FAULTY,
} rk_joint_standing;

/// An `rk_joint` as it was last seen, so that a change can wake its bodies. They are in the order of their entities.
RK_RESOURCE(rk_known_joint) {
    rk_entity entity, body, other;
    uint64_t seen;
    uint8_t standing; ///< An `rk_joint_standing`.
    bool collides;
};

// These are derived.

RK_RESOURCE(rk_number_row) {
    uint32_t number;
};

RK_RESOURCE(rk_word_row) {
    uint64_t word;
};

RK_RESOURCE(rk_entity_row) {
    rk_entity entity;
};

RK_RESOURCE(rk_member_links) {
    uint32_t first_piece;    ///< A body's pieces are in ascending order.
    uint32_t next_in_island; ///< The list starts at the member whose number the island has.
    uint32_t first_rest;     ///< Of the island that has this number.
};

/// Set in a node's child if that is a piece.
#define RK_TREE_LEAF 0x80000000u

RK_RESOURCE(rk_tree_node) {
    rk_rect bounds[2];
    uint32_t children[2];
    uint32_t parent, height;
};
