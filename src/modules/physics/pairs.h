#pragma once
#include "modules/physics/step.h"

// Which pieces are near each other. A step's pairs are in the order of their keys, which depends on the state alone.

/// Takes the pairs that the last step left.
void rk_pairs_load(rk_step *step);
/// Adds the pairs of islands that have been woken, and the new ones of pieces that seek.
void rk_pairs_find(rk_step *step);
/// Pairs the actors' pieces with the edges of the terrain that are near them.
void rk_pairs_find_terrain(rk_step *step);
/// Keeps the pairs for the next step, but for those whose `a` has been set to 0, and then `fresh_pairs`.
void rk_pairs_store(rk_step *step);

bool rk_pieces_may_pair(const rk_space *space, const rk_piece *a, const rk_piece *b);
bool rk_piece_may_meet_terrain(const rk_piece *piece);

/// A pair with no history.
RK_INLINE rk_pair rk_pair_of(uint32_t piece, uint32_t other) {
    return (rk_pair){.a = piece < other ? piece : other, .b = piece < other ? other : piece};
}

/// Whether the solver can keep them apart.
RK_INLINE bool rk_pieces_press(const rk_piece *a, const rk_piece *b) {
    return !a->is_trigger && !b->is_trigger && (a->kind == RK_BODY_DYNAMIC || b->kind == RK_BODY_DYNAMIC);
}

/// Whether one is of a character that stands on the other. The solver leaves those alone: it cannot move a character,
/// so the ground could never lift it.
RK_INLINE bool rk_pieces_ride(const rk_space *space, const rk_piece *a, const rk_piece *b) {
    return (a->is_of_character && rk_member_at(space, a->body)->ground == b->body) ||
           (b->is_of_character && rk_member_at(space, b->body)->ground == a->body);
}
