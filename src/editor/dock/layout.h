#pragma once
#include "base/array.h"
#include <jansson.h>
#include <retick/editor/panels.h>

// Where the panels are: a tree of splits, with groups of tabs as its leaves. A panel that is closed, or whose plugin
// is not loaded, keeps its place.

typedef struct rk_dock_tab {
    char *panel;
    bool is_closed;
} rk_dock_tab;

typedef struct rk_dock_node {
    struct rk_dock_node *parent;
    struct rk_dock_node *parts[2]; ///< NULL for a group.
    bool is_vertical;
    double share; ///< Of the first part.
    RK_ARRAY(rk_dock_tab) tabs;
    size_t front;
    bool is_home; ///< New panels of `side` go here. A layout has one home for each side, which stays even when empty.
    rk_dock_side side;
} rk_dock_node;

typedef enum rk_dock_edge { RK_EDGE_NONE, RK_EDGE_LEFT, RK_EDGE_RIGHT, RK_EDGE_TOP, RK_EDGE_BOTTOM } rk_dock_edge;

/// NULL unless it is a whole layout.
rk_dock_node *rk_layout_read(const json_t *json);
json_t *rk_layout_write(const rk_dock_node *node);
void rk_layout_free(rk_dock_node *node);

/// The groups from left to right and top to bottom. Both return NULL after the last.
rk_dock_node *rk_layout_first_group(rk_dock_node *node);
rk_dock_node *rk_layout_next_group(rk_dock_node *group);
rk_dock_node *rk_layout_home(rk_dock_node *root, rk_dock_side side);
/// The panel's group, or NULL.
rk_dock_node *rk_layout_find(rk_dock_node *root, const char *panel, size_t *index);
/// Puts it in front: at `index` among the tabs of `target`, or in a new group along an edge of that. Groups keep their
/// addresses, but one that is left empty may go.
void rk_layout_move(rk_dock_node **root, const char *panel, rk_dock_node *target, rk_dock_edge edge, size_t index);
