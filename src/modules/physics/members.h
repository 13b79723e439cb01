#pragma once
#include "modules/physics/space.h"

// Members and their pieces, with all that is derived from them kept in step.

/// It is static, and has no pieces.
uint32_t rk_member_add(rk_space *space, rk_entity entity, rk_body_pose pose);
void rk_member_remove(rk_space *space, uint32_t member);
/// Takes away all the pieces of a body. The other members that they came from are added to `strays`.
void rk_member_shed_pieces(rk_space *space, uint32_t body);
/// Takes away the pieces that a member's collider has given to its body.
void rk_member_withdraw_pieces(rk_space *space, uint32_t member);
/// Gives `piece->body` a piece.
void rk_member_add_piece(rk_space *space, const rk_piece *piece);
/// Works out a body's mass and extent from its pieces. A body whose pieces change is added to `unweighed`.
void rk_member_weigh(rk_space *space, uint32_t body);
/// Puts a member somewhere else, as when its transform has been written.
void rk_member_place(rk_space *space, uint32_t member, rk_body_pose pose);

/// In the world, with its body at `position` and turned by `turn`.
rk_rect rk_piece_bounds(const rk_piece *piece, rk_vec2 position, rk_vec2 turn);
/// Sees that a piece's envelope holds `bounds`. A new one also has room for a move by `lead`.
void rk_piece_cover(rk_space *space, uint32_t piece, rk_rect bounds, rk_vec2 lead);
/// Has the next step look for its pairs.
void rk_piece_seek(rk_space *space, uint32_t piece);
/// Frees the pieces that were kept for the sake of their pairs.
void rk_pieces_free_retired(rk_space *space);
