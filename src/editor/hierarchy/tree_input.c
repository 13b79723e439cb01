// What clicks, keys and drags in the tree mean.
#include "editor/hierarchy/tree.h"

#include "editor/documents/documents.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/marks.h"
#include "editor/scenes/selection.h"

bool rk_tree_is_selected(const rk_entity_tree *tree, uint64_t key) {
    if (tree->document != NULL) {
        return rk_is_selected(tree->document, key);
    }
    bool is_found = false;
    for (size_t i = 0; !is_found && i < tree->live->selection.count; i++) {
        is_found = tree->live->selection.items[i] == key - 1;
    }
    return is_found;
}

void rk_tree_select(rk_entity_tree *tree, const uint64_t *keys, size_t count) {
    if (!tree->live->is_active) {
        rk_select_entities(tree->document, keys, count);
        return;
    }
    uint32_t *ids = RK_NEW(uint32_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        ids[i] = (uint32_t)(keys[i] - 1);
    }
    rk_live_select(tree->live, ids, count);
    free(ids);
}

static void list_toggled(const rk_entity_tree *tree, uint64_t toggled, rk_handles *keys) {
    size_t count = tree->live->selection.count;
    const rk_handle *selected = tree->document != NULL ? rk_selected_entities(tree->document, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = selected != NULL ? selected[i] : (uint64_t)tree->live->selection.items[i] + 1;
        if (key != toggled) {
            rk_array_push(keys, key);
        }
    }
    if (keys->count == count) {
        rk_array_push(keys, toggled);
    }
}

void rk_tree_pick_row(rk_entity_tree *tree, size_t row, rk_tree_pick pick) {
    if (row >= tree->rows.count) {
        if (pick == RK_PICK_ONLY) {
            rk_tree_select(tree, NULL, 0);
        }
        return;
    }
    size_t from = pick == RK_PICK_RANGE ? rk_tree_row_of(tree, tree->anchor) : row;
    from = from != RK_NO_ROW ? from : row;
    tree->anchor = tree->rows.items[from].key;
    tree->cursor = tree->rows.items[row].key;
    rk_handles keys = {0};
    if (pick == RK_PICK_TOGGLE) {
        list_toggled(tree, tree->cursor, &keys);
    } else {
        for (size_t i = from < row ? from : row; i <= from || i <= row; i++) {
            rk_array_push(&keys, tree->rows.items[i].key);
        }
    }
    tree->is_picking = true;
    tree->wants_scrolling = true;
    rk_tree_select(tree, keys.items, keys.count);
    tree->is_picking = false;
    rk_array_free(&keys);
}

void rk_tree_select_all(rk_entity_tree *tree) {
    rk_handles keys = {0};
    for (size_t i = 0; i < tree->rows.count; i++) {
        if (tree->rows.items[i].is_match) {
            rk_array_push(&keys, tree->rows.items[i].key);
        }
    }
    tree->is_picking = true;
    rk_tree_select(tree, keys.items, keys.count);
    tree->is_picking = false;
    rk_array_free(&keys);
}

void rk_tree_step(rk_entity_tree *tree, ptrdiff_t rows, rk_tree_pick pick) {
    const size_t from = rk_tree_row_of(tree, tree->cursor);
    const ptrdiff_t last = (ptrdiff_t)tree->rows.count - 1;
    const ptrdiff_t wanted = (from != RK_NO_ROW ? (ptrdiff_t)from : -1) + rows;
    const ptrdiff_t to = wanted < last ? wanted : last;
    rk_tree_pick_row(tree, to > 0 ? (size_t)to : 0, pick);
}

void rk_tree_step_sideways(rk_entity_tree *tree, bool is_inward) {
    size_t at = rk_tree_row_of(tree, tree->cursor);
    if (at == RK_NO_ROW) {
        return;
    }
    const rk_tree_row row = tree->rows.items[at];
    if (row.has_children && row.is_open != is_inward) {
        rk_tree_fold(tree, row.key, is_inward);
    } else if (is_inward && row.has_children) {
        rk_tree_step(tree, 1, RK_PICK_ONLY);
    } else if (!is_inward && row.depth > 0) {
        while (tree->rows.items[at].depth >= row.depth) {
            at--;
        }
        rk_tree_pick_row(tree, at, RK_PICK_ONLY);
    }
}

static rk_entity_mark mark_of(rk_tree_switch which) {
    return which == RK_SWITCH_HIDDEN ? RK_ENTITY_HIDDEN : RK_ENTITY_LOCKED;
}

bool rk_tree_switch_is_on(rk_document *document, rk_handle entity, rk_tree_switch which) {
    const rk_outline_node *node = rk_outline_find(document, entity);
    return node != NULL &&
           (which == RK_SWITCH_ACTIVE ? node->is_active : rk_outline_has_mark(document, entity, mark_of(which)));
}

void rk_tree_flip(rk_document *document, rk_handle entity, rk_tree_switch which) {
    size_t count = 1;
    const rk_handle *entities = rk_is_selected(document, entity) ? rk_selected_entities(document, &count) : &entity;
    const bool is_on = !rk_tree_switch_is_on(document, entity, which);
    rk_error err;
    if (which != RK_SWITCH_ACTIVE) {
        rk_outline_mark(document, entities, count, mark_of(which), is_on);
    } else if (!rk_outline_set_active(document, entities, count, is_on, &err)) {
        rk_editor_tell(document->editor, &err);
    }
}

/// The first child from `index` on that stays where it is, or 0.
static rk_handle next_unmoved(rk_document *document, const rk_outline_node *parent, size_t index) {
    for (; index < parent->child_count; index++) {
        const rk_outline_node *child = parent->children[index];
        if (!rk_is_selected(document, child->handle) && !rk_outline_is_part(child)) {
            return child->handle;
        }
    }
    return 0;
}

bool rk_tree_drop(rk_entity_tree *tree, size_t row, rk_drop_place place, rk_error *err) {
    rk_document *document = tree->document;
    const bool is_on_row = row < tree->rows.count;
    const rk_outline_node *target = rk_outline_find(document, is_on_row ? tree->rows.items[row].key : 0);
    if (is_on_row && rk_is_selected(document, target->handle)) {
        return true;
    }
    const rk_outline_node *parent = target;
    size_t index = target->child_count;
    if (is_on_row && place == RK_DROP_AFTER && tree->rows.items[row].is_open) {
        // That line is drawn above its first child.
        index = 0;
    } else if (is_on_row && place != RK_DROP_INTO) {
        parent = target->parent;
        index = 0;
        while (parent->children[index] != target) {
            index++;
        }
        index += place == RK_DROP_AFTER;
    }
    const rk_handle holder = parent->handle;
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    const bool ok = rk_outline_move(document, selected, count, holder, next_unmoved(document, parent, index), err);
    if (ok) {
        rk_tree_fold(tree, holder, true);
    }
    return ok;
}
