#include "modules/physics/tree.h"

#include "modules/physics/bounds.h"

// Row 0's `parent` starts the list of free nodes. The next rows each hold one tree as their first child, so that a root
// is placed like any other node.
enum { FIRST_HOLDER = 1, FIRST_NODE = FIRST_HOLDER + RK_TREE_COUNT };
/// Beyond this, branches are turned for height rather than for size. It bounds the depth of every recursion here.
enum { MOST_IMBALANCE = 4 };

typedef struct branch {
    uint32_t child;
    rk_rect bounds;
} branch;

static const rk_tree_node *node_at(rk_trees trees, uint32_t node) {
    return RK_ROW(trees.nodes, rk_tree_node, node);
}

static rk_tree_node *edit_node(rk_trees trees, uint32_t node) {
    return (rk_tree_node *)rk_strip_write(trees.nodes, node);
}

static bool is_leaf(uint32_t child) {
    return (child & RK_TREE_LEAF) != 0;
}

static uint32_t height_of(rk_trees trees, uint32_t child) {
    return is_leaf(child) ? 0 : node_at(trees, child)->height;
}

static branch branch_of(const rk_tree_node *node, uint32_t side) {
    return (branch){node->children[side], node->bounds[side]};
}

static void hang(rk_trees trees, uint32_t parent, uint32_t side, branch hung) {
    rk_tree_node *node = edit_node(trees, parent);
    node->children[side] = hung.child;
    node->bounds[side] = hung.bounds;
    if (is_leaf(hung.child)) {
        *(uint32_t *)rk_strip_reach(trees.parents, hung.child ^ RK_TREE_LEAF) = parent;
    } else if (hung.child != 0) {
        edit_node(trees, hung.child)->parent = parent;
    }
}

static uint32_t side_of(rk_trees trees, uint32_t parent, uint32_t child) {
    return node_at(trees, parent)->children[1] == child;
}

/// Brings a node's height, and its bounds in its parent, up to date. Returns whether either changed.
static bool refit(rk_trees trees, uint32_t number) {
    const rk_tree_node *node = node_at(trees, number);
    const uint32_t left = height_of(trees, node->children[0]);
    const uint32_t right = height_of(trees, node->children[1]);
    const uint32_t height = 1 + (left > right ? left : right);
    const rk_rect bounds = rk_bounds_join(node->bounds[0], node->bounds[1]);
    const uint32_t side = side_of(trees, node->parent, number);
    const rk_rect before = node_at(trees, node->parent)->bounds[side];
    if (height == node->height && rk_bounds_hold(before, bounds) && rk_bounds_hold(bounds, before)) {
        return false;
    }
    edit_node(trees, number)->height = height;
    edit_node(trees, node->parent)->bounds[side] = bounds;
    return true;
}

/// Exchanges one of the children on `side` with the branch on the other side.
static void rotate(rk_trees trees, uint32_t number, uint32_t side, uint32_t lower_side) {
    const uint32_t lower = node_at(trees, number)->children[side];
    const branch rising = branch_of(node_at(trees, lower), lower_side);
    hang(trees, lower, lower_side, branch_of(node_at(trees, number), !side));
    hang(trees, number, !side, rising);
    refit(trees, lower);
}

static void improve(rk_trees trees, uint32_t number) {
    const rk_tree_node *node = node_at(trees, number);
    const uint32_t heights[] = {height_of(trees, node->children[0]), height_of(trees, node->children[1])};
    const uint32_t taller = heights[1] > heights[0];
    if (heights[taller] > heights[!taller] + MOST_IMBALANCE) {
        const rk_tree_node *lower = node_at(trees, node->children[taller]);
        rotate(trees, number, taller, height_of(trees, lower->children[1]) > height_of(trees, lower->children[0]));
        return;
    }
    float best_saving = 0;
    uint32_t best = 0;
    for (uint32_t choice = 0; choice < 4; choice++) {
        const uint32_t side = choice / 2;
        if (heights[side] == 0 || heights[!side] + 2 > heights[side] + MOST_IMBALANCE) {
            continue;
        }
        const rk_rect staying = node_at(trees, node->children[side])->bounds[!(choice % 2)];
        const float saving =
            rk_bounds_girth(node->bounds[side]) - rk_bounds_girth(rk_bounds_join(staying, node->bounds[!side]));
        if (saving > best_saving) {
            best_saving = saving;
            best = choice;
        }
    }
    if (best_saving > 0) {
        rotate(trees, number, best / 2, best % 2);
    }
}

static void mend_upward(rk_trees trees, uint32_t node) {
    for (; node >= FIRST_NODE; node = node_at(trees, node)->parent) {
        improve(trees, node);
        if (!refit(trees, node)) {
            return;
        }
    }
}

static uint32_t take_node(rk_trees trees) {
    const uint32_t node = node_at(trees, 0)->parent;
    if (node == 0) {
        rk_strip_reach(trees.nodes, trees.nodes->count);
        return trees.nodes->count - 1;
    }
    edit_node(trees, 0)->parent = node_at(trees, node)->parent;
    return node;
}

/// The side that grows least. Where neither grows, the smaller, and of two alike the lower.
static uint32_t better_side(rk_trees trees, const rk_tree_node *node, rk_rect bounds) {
    float costs[2];
    for (uint32_t side = 0; side < 2; side++) {
        const float joined = rk_bounds_girth(rk_bounds_join(node->bounds[side], bounds));
        const float share_of_size = 1.0f / 16;
        costs[side] = joined - rk_bounds_girth(node->bounds[side]) + joined * share_of_size;
    }
    return costs[0] != costs[1] ? costs[1] < costs[0]
                                : height_of(trees, node->children[1]) < height_of(trees, node->children[0]);
}

static void insert_below(rk_trees trees, uint32_t parent, uint32_t side, branch leaf) {
    while (!is_leaf(node_at(trees, parent)->children[side])) {
        parent = node_at(trees, parent)->children[side];
        side = better_side(trees, node_at(trees, parent), leaf.bounds);
    }
    const uint32_t node = take_node(trees);
    const branch sibling = branch_of(node_at(trees, parent), side);
    edit_node(trees, node)->height = 1;
    hang(trees, node, 0, sibling);
    hang(trees, node, 1, leaf);
    hang(trees, parent, side, (branch){node, rk_bounds_join(sibling.bounds, leaf.bounds)});
    mend_upward(trees, parent);
}

void rk_tree_insert(rk_trees trees, rk_tree_kind kind, uint32_t piece, rk_rect bounds) {
    if (trees.nodes->count == 0) {
        rk_strip_reach(trees.nodes, FIRST_NODE - 1);
    }
    const branch leaf = {piece | RK_TREE_LEAF, bounds};
    if (node_at(trees, FIRST_HOLDER + kind)->children[0] == 0) {
        hang(trees, FIRST_HOLDER + kind, 0, leaf);
    } else {
        insert_below(trees, FIRST_HOLDER + kind, 0, leaf);
    }
}

void rk_tree_remove(rk_trees trees, uint32_t piece) {
    const uint32_t parent = rk_strip_get_uint32(trees.parents, piece);
    if (parent < FIRST_NODE) {
        hang(trees, parent, 0, (branch){0});
        return;
    }
    const uint32_t grandparent = node_at(trees, parent)->parent;
    const branch sibling = branch_of(node_at(trees, parent), !side_of(trees, parent, piece | RK_TREE_LEAF));
    hang(trees, grandparent, side_of(trees, grandparent, parent), sibling);
    edit_node(trees, parent)->parent = node_at(trees, 0)->parent;
    edit_node(trees, 0)->parent = parent;
    mend_upward(trees, grandparent);
}

// Most moves are short, and a piece that is still beside its sibling can keep its place.
void rk_tree_move(rk_trees trees, rk_tree_kind kind, uint32_t piece, rk_rect bounds) {
    const uint32_t parent = rk_strip_get_uint32(trees.parents, piece);
    const uint32_t side = side_of(trees, parent, piece | RK_TREE_LEAF);
    if (parent < FIRST_NODE || rk_bounds_meet(bounds, node_at(trees, parent)->bounds[!side])) {
        edit_node(trees, parent)->bounds[side] = bounds;
        mend_upward(trees, parent);
    } else {
        rk_tree_remove(trees, piece);
        rk_tree_insert(trees, kind, piece, bounds);
    }
}

static bool visit_below(rk_trees trees, uint32_t child, rk_rect area, rk_piece_visitor *visitor, void *user) {
    while (!is_leaf(child)) {
        const rk_tree_node *node = node_at(trees, child);
        const bool meets_first = rk_bounds_meet(node->bounds[0], area);
        const bool meets_second = rk_bounds_meet(node->bounds[1], area);
        if (!meets_first && !meets_second) {
            return true;
        }
        if (meets_first && meets_second && !visit_below(trees, node->children[0], area, visitor, user)) {
            return false;
        }
        child = node->children[meets_second];
    }
    return visitor(user, child ^ RK_TREE_LEAF);
}

static branch root_of(rk_trees trees, rk_tree_kind kind) {
    return trees.nodes->count > 0 ? branch_of(node_at(trees, FIRST_HOLDER + kind), 0) : (branch){0};
}

bool rk_tree_visit(rk_trees trees, rk_tree_kind kind, rk_rect area, rk_piece_visitor *visitor, void *user) {
    const branch root = root_of(trees, kind);
    return root.child == 0 || !rk_bounds_meet(root.bounds, area) || visit_below(trees, root.child, area, visitor, user);
}

typedef struct search {
    rk_trees trees;
    rk_vec2 start;
    rk_bounds_test *test;
    rk_piece_visitor *visitor;
    void *user;
} search;

static float remoteness(const search *asked, rk_rect bounds) {
    return rk_vec2_length_squared(rk_vec2_sub(rk_rect_center(bounds), asked->start));
}

static bool search_branch(const search *asked, branch searched) {
    if (!asked->test(asked->user, searched.bounds)) {
        return true;
    }
    if (is_leaf(searched.child)) {
        return asked->visitor(asked->user, searched.child ^ RK_TREE_LEAF);
    }
    const rk_tree_node *node = node_at(asked->trees, searched.child);
    const uint32_t nearer = remoteness(asked, node->bounds[1]) < remoteness(asked, node->bounds[0]);
    return search_branch(asked, branch_of(node, nearer)) && search_branch(asked, branch_of(node, !nearer));
}

bool rk_tree_search(rk_trees trees, rk_tree_kind kind, rk_vec2 start, rk_bounds_test *test, rk_piece_visitor *visitor,
                    void *user) {
    const branch root = root_of(trees, kind);
    return root.child == 0 || search_branch(&(search){trees, start, test, visitor, user}, root);
}
