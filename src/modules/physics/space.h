#pragma once
#include "modules/physics/bits.h"
#include "modules/physics/bounds.h"
#include "modules/physics/geometry/manifold.h"
#include "modules/physics/geometry/split.h"
#include "modules/physics/terrain.h"
#include "modules/physics/tree.h"
#include "sim/sim.h"
#include <retick/character.h>
#include <retick/colliders.h>

// One sim's physics. It mirrors the components in banks of its own, so that what is at rest is never looked at.
// docs/architecture.md gives the plan.

// In metres and seconds.
#define RK_SLOP 0.005f
#define RK_CONTACT_MARGIN (4 * RK_SLOP)
#define RK_ENVELOPE_MARGIN 0.06f
#define RK_MOST_SPEED 4000.0f

/// What is slower than this stands still, as far as physics goes.
#define RK_LEAST_PACE 1e-6f

typedef enum rk_space_bank {
    RK_BANK_SPACE,
    RK_BANK_MEMBERS,
    RK_BANK_STANCES,
    RK_BANK_PIECES,
    RK_BANK_ENVELOPES,
    RK_BANK_PAIRS, ///< In the order of `rk_pair_key`, but for a few at the end.
    RK_BANK_RESTS,
    RK_BANK_JOINTS,

    RK_FIRST_DERIVED_BANK,
    RK_BANK_MEMBER_OF = RK_FIRST_DERIVED_BANK, ///< By entity index.
    RK_BANK_DEPARTURES,
    RK_BANK_MEMBER_LINKS,
    RK_BANK_NEXT_PIECE,
    RK_BANK_NEXT_REST,
    RK_BANK_NODES,
    RK_BANK_LEAF_PARENTS,
    // Sets.
    RK_BANK_USED_MEMBERS,
    RK_BANK_USED_PIECES,
    RK_BANK_USED_RESTS,
    RK_BANK_AWAKE,
    RK_BANK_SEEKING,
    RK_BANK_RETIRED,
    RK_BANK_WOKEN_RESTS,
    RK_SPACE_BANK_COUNT,
} rk_space_bank;

typedef RK_ARRAY(uint32_t) rk_numbers;

void rk_numbers_sort(rk_numbers *numbers);

typedef struct rk_space {
    rk_sim *sim;
    rk_world *world;
    rk_strip *banks[RK_SPACE_BANK_COUNT];
    struct {
        const rk_layout *settings, *terrain, *transform, *parent, *body, *collider, *polygon, *chain, *character;
    } layouts;
    rk_colliders view;
    rk_carriers tables; ///< Those whose entities are members.

    // Read at the start of each tick.
    rk_physics settings;
    uint64_t settings_hash;
    uint32_t meeting_layers[RK_LAYER_COUNT]; ///< For each layer, a bit for each that it meets.

    // Memory that is kept only to be used again.
    rk_numbers departed, strays, unweighed;
    rk_entities family;
    rk_convexes convexes;
    rk_splitter splitter;
    struct rk_step *step;
    struct rk_characters *characters;
} rk_space;

extern const rk_stepper rk_physics_stepper;

/// NULL if the sim has no physics.
RK_INLINE rk_space *rk_space_of(const rk_sim *sim) {
    return rk_steppers_find(&sim->steppers, &rk_physics_stepper);
}

/// False until there has been a member. Every bank is empty till then.
RK_INLINE bool rk_space_is_used(const rk_space *space) {
    return space->banks[RK_BANK_SPACE]->count > 0;
}

RK_INLINE const rk_space_row *rk_space_state(const rk_space *space) {
    return RK_ROW(space->banks[RK_BANK_SPACE], rk_space_row, 0);
}

RK_INLINE rk_space_row *rk_space_edit_state(rk_space *space) {
    return (rk_space_row *)rk_strip_write(space->banks[RK_BANK_SPACE], 0);
}

/// In pixels. The space must be used.
RK_INLINE float rk_metres(const rk_space *space, float metres) {
    return metres * rk_space_state(space)->pixels_per_metre;
}

RK_INLINE rk_tolerances rk_space_tolerances(const rk_space *space) {
    return (rk_tolerances){rk_metres(space, RK_SLOP), rk_metres(space, RK_CONTACT_MARGIN)};
}

RK_INLINE rk_trees rk_space_trees(const rk_space *space) {
    return (rk_trees){space->banks[RK_BANK_NODES], space->banks[RK_BANK_LEAF_PARENTS]};
}

RK_INLINE const rk_terrain *rk_space_terrain(const rk_space *space) {
    return space->world->views[space->layouts.terrain->index];
}

// A pointer to a row lasts until its bank grows, and shows what is written to that row meanwhile.

RK_INLINE const rk_member *rk_member_at(const rk_space *space, uint32_t member) {
    return RK_ROW(space->banks[RK_BANK_MEMBERS], rk_member, member);
}

RK_INLINE rk_member *rk_edit_member(rk_space *space, uint32_t member) {
    return (rk_member *)rk_strip_write(space->banks[RK_BANK_MEMBERS], member);
}

RK_INLINE const rk_stance *rk_stance_at(const rk_space *space, uint32_t member) {
    return RK_ROW(space->banks[RK_BANK_STANCES], rk_stance, member);
}

RK_INLINE rk_stance *rk_edit_stance(rk_space *space, uint32_t member) {
    return (rk_stance *)rk_strip_write(space->banks[RK_BANK_STANCES], member);
}

RK_INLINE const rk_member_links *rk_links_at(const rk_space *space, uint32_t member) {
    return RK_ROW(space->banks[RK_BANK_MEMBER_LINKS], rk_member_links, member);
}

RK_INLINE rk_member_links *rk_edit_links(rk_space *space, uint32_t member) {
    return (rk_member_links *)rk_strip_reach(space->banks[RK_BANK_MEMBER_LINKS], member);
}

RK_INLINE const rk_piece *rk_piece_at(const rk_space *space, uint32_t piece) {
    return RK_ROW(space->banks[RK_BANK_PIECES], rk_piece, piece);
}

RK_INLINE rk_piece *rk_edit_piece(rk_space *space, uint32_t piece) {
    return (rk_piece *)rk_strip_write(space->banks[RK_BANK_PIECES], piece);
}

RK_INLINE const rk_envelope *rk_envelope_at(const rk_space *space, uint32_t piece) {
    return RK_ROW(space->banks[RK_BANK_ENVELOPES], rk_envelope, piece);
}

/// For a bank of `rk_number_row`s, whose rows past its end count as 0.
RK_INLINE uint32_t rk_number_at(const rk_space *space, rk_space_bank bank, uint32_t row) {
    return row < space->banks[bank]->count ? rk_strip_get_uint32(space->banks[bank], row) : 0;
}

RK_INLINE void rk_set_number(rk_space *space, rk_space_bank bank, uint32_t row, uint32_t number) {
    *(uint32_t *)rk_strip_reach(space->banks[bank], row) = number;
}

/// 0 if the entity is none.
RK_INLINE uint32_t rk_member_of(const rk_space *space, rk_entity entity) {
    const uint32_t member = rk_number_at(space, RK_BANK_MEMBER_OF, entity.index);
    return member != 0 && rk_entity_equal(rk_member_at(space, member)->entity, entity) ? member : 0;
}

#define RK_EACH_PIECE(piece, space, body)                                                                              \
    for (uint32_t piece = rk_links_at((space), (body))->first_piece; (piece) != 0;                                     \
         (piece) = rk_number_at((space), RK_BANK_NEXT_PIECE, (piece)))

RK_INLINE bool rk_piece_is_live(const rk_piece *piece) {
    return piece->member != 0 && !piece->is_retired;
}

RK_INLINE rk_tree_kind rk_tree_of(const rk_piece *piece) {
    return piece->kind == RK_BODY_DYNAMIC ? RK_TREE_DYNAMIC : RK_TREE_FIXED;
}

RK_INLINE bool rk_layers_meet(const rk_space *space, uint8_t a, uint8_t b) {
    return (space->meeting_layers[a % RK_LAYER_COUNT] >> b % RK_LAYER_COUNT & 1) != 0;
}

RK_INLINE bool rk_body_pose_equal(rk_body_pose a, rk_body_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.rotation == b.rotation;
}

/// Whether an entity of this table moves as a body does.
RK_INLINE bool rk_table_has_mover(const rk_space *space, const rk_table *table) {
    return rk_table_has_enabled(table, space->layouts.body) || rk_table_has_enabled(table, space->layouts.character);
}

RK_INLINE bool rk_table_has_shape_without_collider(const rk_space *space, const rk_table *table) {
    return !rk_table_has(table, space->layouts.collider) &&
           (rk_table_has_enabled(table, space->layouts.polygon) || rk_table_has_enabled(table, space->layouts.chain));
}

RK_INLINE bool rk_table_is_active_with(const rk_world *world, const rk_table *table, const rk_layout *layout) {
    return rk_table_is_active(world, table) && rk_table_has_enabled(table, layout);
}

/// Logs a problem with one entity's `component`, in the manner of printf.
void rk_space_warn(const rk_space *space, const rk_layout *component, rk_entity entity, const char *format, ...)
    RK_PRINTF(4, 5);
