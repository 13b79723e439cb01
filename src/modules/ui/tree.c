#include "modules/ui/tree.h"

#include "base/hash.h"

/// Overlays and tooltips lie over all the rest, whatever its order.
static int64_t height_of(const rk_widget *root) {
    const int64_t tier = root->kind == RK_WIDGET_TOOLTIP ? 2 : root->kind == RK_WIDGET_OVERLAY;
    return (tier << 40) + (int64_t)root->desc.order * 2 + (root->kind == RK_WIDGET_MENU);
}

static void add_root(rk_widget_tree *tree, uint32_t index) {
    const rk_widget *widgets = tree->widgets.items;
    size_t at = tree->roots.count;
    while (at > 0 && height_of(&widgets[tree->roots.items[at - 1]]) > height_of(&widgets[index])) {
        at--;
    }
    rk_array_insert(&tree->roots, at, index);
}

/// Widgets that are alike in all else are told apart by their order.
static uint64_t unique_id(rk_widget_tree *tree, uint64_t id) {
    uint64_t twins = 0;
    rk_map_get(&tree->twins_by_id, id, &twins);
    rk_map_put(&tree->twins_by_id, id, twins + 1);
    return rk_hash_combine(id, twins);
}

rk_widget *rk_tree_add(rk_widget_tree *tree, const rk_widget *parent, rk_widget_kind kind, const char *name,
                       const rk_ui_desc *desc) {
    const uint32_t index = (uint32_t)tree->widgets.count;
    const uint64_t place = rk_hash_combine(parent != NULL ? parent->id : desc->player, kind);
    const uint64_t id = unique_id(tree, rk_hash_combine(place, desc->id != 0 ? desc->id : rk_hash_name(name)));
    rk_widget widget = {kind, id, index, index, 1, *desc};
    if (parent != NULL) {
        widget.parent = (uint32_t)(parent - tree->widgets.items);
        widget.root = parent->root;
        widget.is_on_panel = parent->is_on_panel || rk_widget_has_panel(parent);
        widget.desc.is_disabled = desc->is_disabled || parent->desc.is_disabled;
    }
    widget.takes_focus = (kind >= RK_WIDGET_BUTTON || kind == RK_WIDGET_CARD) && !widget.desc.is_disabled;
    rk_array_push(&tree->widgets, widget);
    rk_map_put(&tree->index_by_id, id, index);
    if (widget.root == index) {
        add_root(tree, index);
    }
    return &tree->widgets.items[index];
}

rk_widget *rk_tree_find(const rk_widget_tree *tree, uint64_t id) {
    uint64_t index = 0;
    return rk_map_get(&tree->index_by_id, id, &index) ? &tree->widgets.items[index] : NULL;
}

rk_widget *rk_tree_parent(const rk_widget_tree *tree, const rk_widget *widget) {
    rk_widget *parent = &tree->widgets.items[widget->parent];
    return parent != widget ? parent : NULL;
}

rk_widget *rk_tree_list_around(const rk_widget_tree *tree, const rk_widget *widget) {
    rk_widget *outer = rk_tree_parent(tree, widget);
    while (outer != NULL && outer->kind != RK_WIDGET_LIST) {
        outer = rk_tree_parent(tree, outer);
    }
    return outer;
}

void rk_tree_clear(rk_widget_tree *tree) {
    if (tree->widgets.count > 0) {
        rk_map_clear(&tree->index_by_id);
        rk_map_clear(&tree->twins_by_id);
    }
    tree->widgets.count = 0;
    tree->roots.count = 0;
    rk_arena_reset(&tree->texts);
}

void rk_tree_free(rk_widget_tree *tree) {
    rk_array_free(&tree->widgets);
    rk_array_free(&tree->roots);
    rk_map_free(&tree->index_by_id);
    rk_map_free(&tree->twins_by_id);
    rk_arena_free(&tree->texts);
}
