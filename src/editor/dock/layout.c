#include "editor/dock/layout.h"

#include "base/memory.h"

#define LEAST_SHARE 0.05

static const char *const side_names[] = {"centre", "left", "right", "bottom"};

void rk_layout_free(rk_dock_node *node) {
    if (node == NULL) {
        return;
    }
    rk_layout_free(node->parts[0]);
    rk_layout_free(node->parts[1]);
    for (size_t i = 0; i < node->tabs.count; i++) {
        free(node->tabs.items[i].panel);
    }
    rk_array_free(&node->tabs);
    free(node);
}

typedef struct reader {
    uint32_t homes; ///< A bit for each side.
    json_t *panels; ///< Their ids are its keys.
} reader;

static void read_group(reader *from, const json_t *json, rk_dock_node *group) {
    const char *home = json_string_value(json_object_get(json, "home"));
    for (size_t i = 0; home != NULL && i < RK_COUNT(side_names); i++) {
        if (strcmp(home, side_names[i]) == 0 && !(from->homes & 1u << i)) {
            from->homes |= 1u << i;
            group->is_home = true;
            group->side = (rk_dock_side)i;
        }
    }
    const json_t *tabs = json_object_get(json, "tabs");
    for (size_t i = 0; i < json_array_size(tabs); i++) {
        const json_t *tab = json_array_get(tabs, i);
        const char *panel = json_string_value(json_object_get(tab, "panel"));
        if (panel != NULL && json_object_get(from->panels, panel) == NULL) {
            json_object_set_new(from->panels, panel, json_true());
            group->front = json_is_true(json_object_get(tab, "front")) ? group->tabs.count : group->front;
            rk_array_push(&group->tabs,
                          (rk_dock_tab){rk_copy_string(panel), json_is_true(json_object_get(tab, "closed"))});
        }
    }
}

static rk_dock_node *read_node(reader *from, const json_t *json, rk_dock_node *parent) {
    rk_dock_node *node = RK_NEW(rk_dock_node, 1);
    node->parent = parent;
    const json_t *parts = json_object_get(json, "parts");
    if (json_array_size(parts) != 2) {
        read_group(from, json, node);
        return node;
    }
    const double share = json_number_value(json_object_get(json, "share"));
    node->share = share < LEAST_SHARE ? LEAST_SHARE : share > 1 - LEAST_SHARE ? 1 - LEAST_SHARE : share;
    node->is_vertical = json_is_true(json_object_get(json, "vertical"));
    for (size_t i = 0; i < 2; i++) {
        node->parts[i] = read_node(from, json_array_get(parts, i), node);
    }
    return node;
}

rk_dock_node *rk_layout_read(const json_t *json) {
    reader from = {.panels = json_object()};
    rk_dock_node *root = read_node(&from, json, NULL);
    json_decref(from.panels);
    if (from.homes != (1u << RK_COUNT(side_names)) - 1) {
        rk_layout_free(root);
        return NULL;
    }
    return root;
}

json_t *rk_layout_write(const rk_dock_node *node) {
    if (node->parts[0] != NULL) {
        return json_pack("{s:b, s:f, s:[o, o]}", "vertical", node->is_vertical, "share", node->share, "parts",
                         rk_layout_write(node->parts[0]), rk_layout_write(node->parts[1]));
    }
    json_t *tabs = json_array();
    for (size_t i = 0; i < node->tabs.count; i++) {
        const rk_dock_tab tab = node->tabs.items[i];
        json_array_append_new(
            tabs, json_pack("{s:s, s:b, s:b}", "panel", tab.panel, "closed", tab.is_closed, "front", i == node->front));
    }
    return json_pack("{s:s*, s:o}", "home", node->is_home ? side_names[node->side] : NULL, "tabs", tabs);
}

rk_dock_node *rk_layout_first_group(rk_dock_node *node) {
    return node->parts[0] != NULL ? rk_layout_first_group(node->parts[0]) : node;
}

rk_dock_node *rk_layout_next_group(rk_dock_node *group) {
    while (group->parent != NULL && group->parent->parts[1] == group) {
        group = group->parent;
    }
    return group->parent != NULL ? rk_layout_first_group(group->parent->parts[1]) : NULL;
}

rk_dock_node *rk_layout_home(rk_dock_node *root, rk_dock_side side) {
    rk_dock_node *group = rk_layout_first_group(root);
    while (group != NULL && !(group->is_home && group->side == side)) {
        group = rk_layout_next_group(group);
    }
    return group;
}

rk_dock_node *rk_layout_find(rk_dock_node *root, const char *panel, size_t *index) {
    for (rk_dock_node *group = rk_layout_first_group(root); group != NULL; group = rk_layout_next_group(group)) {
        for (*index = 0; *index < group->tabs.count; ++*index) {
            if (strcmp(group->tabs.items[*index].panel, panel) == 0) {
                return group;
            }
        }
    }
    return NULL;
}

static void take_place_of(rk_dock_node **root, const rk_dock_node *old, rk_dock_node *node) {
    node->parent = old->parent;
    *(old->parent != NULL ? &old->parent->parts[old->parent->parts[1] == old] : root) = node;
}

static rk_dock_node *split(rk_dock_node **root, rk_dock_node *target, rk_dock_edge edge) {
    const bool is_second = edge == RK_EDGE_RIGHT || edge == RK_EDGE_BOTTOM;
    rk_dock_node *both = RK_NEW(rk_dock_node, 1);
    rk_dock_node *group = RK_NEW(rk_dock_node, 1);
    take_place_of(root, target, both);
    both->is_vertical = edge == RK_EDGE_TOP || edge == RK_EDGE_BOTTOM;
    both->share = 0.5;
    both->parts[is_second] = group;
    both->parts[!is_second] = target;
    group->parent = both;
    target->parent = both;
    return group;
}

static void remove_group(rk_dock_node **root, const rk_dock_node *group) {
    rk_dock_node *both = group->parent;
    rk_dock_node **other = &both->parts[both->parts[0] == group];
    take_place_of(root, both, *other);
    *other = NULL;
    rk_layout_free(both);
}

void rk_layout_move(rk_dock_node **root, const char *panel, rk_dock_node *target, rk_dock_edge edge, size_t index) {
    size_t from = 0;
    rk_dock_node *source = rk_layout_find(*root, panel, &from);
    if (source == NULL) {
        return;
    }
    const rk_dock_tab tab = {source->tabs.items[from].panel};
    rk_array_remove(&source->tabs, from, (size_t)1);
    source->front -= source->front > 0 && source->front >= from;
    target = edge != RK_EDGE_NONE ? split(root, target, edge) : target;
    target->front = index < target->tabs.count ? index : target->tabs.count;
    rk_array_insert(&target->tabs, target->front, tab);
    if (source->tabs.count == 0 && !source->is_home) {
        remove_group(root, source);
    }
}
