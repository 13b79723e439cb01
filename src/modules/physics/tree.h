#pragma once
#include "ecs/strip.h"
#include "modules/physics/rows.h"

// The broad phase: two trees of boxes. Their shape depends on what has been done to them, which peers do not share, so
// no result may depend on the order in which pieces are visited.

typedef enum rk_tree_kind {
    RK_TREE_FIXED, ///< Static and kinematic pieces.
    RK_TREE_DYNAMIC,
    RK_TREE_COUNT
} rk_tree_kind;

/// Empty strips are empty trees.
typedef struct rk_trees {
    rk_strip *nodes;
    rk_strip *parents; ///< By piece.
} rk_trees;

void rk_tree_insert(rk_trees trees, rk_tree_kind kind, uint32_t piece, rk_rect bounds);
void rk_tree_remove(rk_trees trees, uint32_t piece);
void rk_tree_move(rk_trees trees, rk_tree_kind kind, uint32_t piece, rk_rect bounds);

/// Returns false to stop.
typedef bool rk_piece_visitor(void *user, uint32_t piece);
/// Visits the pieces whose bounds meet `area`. Returns false if it was stopped.
bool rk_tree_visit(rk_trees trees, rk_tree_kind kind, rk_rect area, rk_piece_visitor *visitor, void *user);

/// Whether a search wants to look inside these bounds.
typedef bool rk_bounds_test(void *user, rk_rect bounds);
/// The same for any search. Of two branches it first takes the one nearer to `start`.
bool rk_tree_search(rk_trees trees, rk_tree_kind kind, rk_vec2 start, rk_bounds_test *test, rk_piece_visitor *visitor,
                    void *user);
