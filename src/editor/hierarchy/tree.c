#include "editor/hierarchy/tree.h"

#include "base/hash.h"
#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/selection.h"
#include <retick/editor/commands.h>
#include <retick/editor/panels.h>
#include <retick/hierarchy.h>
#include <strings.h>

rk_document *rk_editor_edited_document(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_live)->is_active ? NULL : rk_editor_active_document(editor);
}

const char *rk_entity_title(const rk_outline_node *node, rk_arena *arena) {
    if (node->name != NULL) {
        return node->name;
    }
    const char *const *components = rk_outline_components(node, arena);
    const char *telling = components[components[0] != NULL && strcmp(components[0], "rk_transform") == 0];
    telling = node->prefab != NULL ? node->prefab : telling;
    return rk_arena_format(arena, "(%s)", telling != NULL ? telling : "entity");
}

const char *rk_live_title(const rk_live *live, uint32_t id, rk_arena *arena) {
    const rk_live_entity *entity = rk_live_find(live, id);
    return entity != NULL && entity->name != NULL ? entity->name : rk_arena_format(arena, "#%u", id);
}

static bool has_text(const char *text, const char *wanted) {
    const size_t length = strlen(wanted);
    while (text != NULL && *text != '\0' && strncasecmp(text, wanted, length) != 0) {
        text++;
    }
    return length == 0 || (text != NULL && *text != '\0');
}

static bool matches(const rk_outline_node *node, const char *query) {
    if (!rk_starts_with(query, "t:")) {
        return has_text(node->name != NULL ? node->name : node->prefab, query);
    }
    bool is_found = false;
    for (uint32_t i = 0; i < node->value_count; i++) {
        is_found |= has_text(node->values[i].type->name, query + 2);
    }
    return is_found;
}

static bool live_matches(const rk_live_entity *entity, const char *query) {
    return query[0] == '#' ? strtoull(query + 1, NULL, 10) == entity->id : has_text(entity->name, query);
}

static uint64_t fold_key(const rk_entity_tree *tree, uint64_t key) {
    return key ^ (tree->document != NULL ? rk_hash_name(rk_document_path(tree->document)) : 0);
}

/// `row.is_open` is how it starts out. Returns whether its children are to follow.
static bool begin_row(rk_entity_tree *tree, rk_tree_row row) {
    uint64_t is_open = row.is_open;
    if (row.has_children) {
        rk_map_get(&tree->folds, fold_key(tree, row.key), &is_open);
    }
    row.is_open = row.has_children && (is_open != 0 || tree->query[0] != '\0');
    rk_array_push(&tree->rows, row);
    return row.is_open;
}

/// Takes the row back if the search has found neither it nor anything below it.
static void end_row(rk_entity_tree *tree, size_t index) {
    tree->rows.count -= tree->rows.count == index + 1 && !tree->rows.items[index].is_match;
}

static void list_children(rk_entity_tree *tree, const rk_outline_node *parent, uint32_t depth) {
    for (uint32_t i = 0; parent != NULL && i < parent->child_count; i++) {
        const rk_outline_node *node = parent->children[i];
        const size_t index = tree->rows.count;
        if (begin_row(tree, (rk_tree_row){node->handle, depth, node->child_count > 0, node->prefab == NULL,
                                          matches(node, tree->query)})) {
            list_children(tree, node, depth + 1);
        }
        end_row(tree, index);
    }
}

/// Places among the live entities, counted from 1. Place 0 is the top.
typedef struct family {
    size_t first_child, next_sibling;
} family;

static void list_live_children(rk_entity_tree *tree, const family *links, size_t parent, uint32_t depth) {
    for (size_t at = links[parent].first_child; at != 0; at = links[at].next_sibling) {
        const rk_live_entity *entity = &tree->live->entities.items[at - 1];
        const size_t index = tree->rows.count;
        if (begin_row(tree, (rk_tree_row){(uint64_t)entity->id + 1, depth, links[at].first_child != 0, false,
                                          live_matches(entity, tree->query)})) {
            list_live_children(tree, links, at, depth + 1);
        }
        end_row(tree, index);
    }
}

static void list_live(rk_entity_tree *tree) {
    const rk_live *live = tree->live;
    family *links = RK_NEW(family, live->entities.count + 1);
    for (size_t at = live->entities.count; at > 0; at--) {
        const rk_live_entity *parent = rk_live_find(live, live->entities.items[at - 1].parent);
        family *above = &links[parent != NULL ? parent - live->entities.items + 1 : 0];
        links[at].next_sibling = above->first_child;
        above->first_child = at;
    }
    list_live_children(tree, links, 0, 0);
    free(links);
}

rk_entity_tree *rk_editor_tree(const rk_editor *editor) {
    rk_entity_tree *tree = RK_EDITOR_SERVICE(editor, rk_entity_tree);
    if (tree->is_stale) {
        tree->is_stale = false;
        tree->document = rk_editor_edited_document(editor);
        tree->rows.count = 0;
        if (tree->live->is_active) {
            list_live(tree);
        } else if (tree->document != NULL) {
            list_children(tree, rk_outline_find(tree->document, 0), 0);
        }
    }
    return tree;
}

static void mark_stale(rk_entity_tree *tree) {
    tree->is_stale = true;
    RK_PUBLISH(tree->editor->events, rk_tree_changed, &(rk_tree_changed){0});
}

size_t rk_tree_row_of(const rk_entity_tree *tree, uint64_t key) {
    for (size_t i = 0; i < tree->rows.count; i++) {
        if (tree->rows.items[i].key == key) {
            return i;
        }
    }
    return RK_NO_ROW;
}

void rk_tree_fold(rk_entity_tree *tree, uint64_t key, bool is_open) {
    rk_map_put(&tree->folds, fold_key(tree, key), is_open);
    mark_stale(tree);
}

static uint64_t parent_of(const rk_entity_tree *tree, uint64_t key) {
    if (tree->document != NULL) {
        return rk_outline_parent(tree->document, key);
    }
    const rk_live_entity *entity = rk_live_find(tree->live, (uint32_t)(key - 1));
    return entity != NULL && entity->parent != RK_LIVE_NO_ENTITY ? (uint64_t)entity->parent + 1 : 0;
}

static void reveal_cursor(rk_entity_tree *tree) {
    tree->document = rk_editor_edited_document(tree->editor);
    uint64_t key = tree->cursor;
    for (int depth = 0; key != 0 && depth < RK_MAX_HIERARCHY_DEPTH && (key = parent_of(tree, key)) != 0; depth++) {
        rk_map_put(&tree->folds, fold_key(tree, key), true);
    }
    tree->wants_scrolling = true;
}

void rk_tree_filter(rk_entity_tree *tree, const char *query) {
    free(tree->query);
    tree->query = rk_copy_string(query);
    reveal_cursor(tree);
    mark_stale(tree);
}

static void follow_selection(void *user) {
    rk_entity_tree *tree = user;
    if (!tree->is_picking) {
        const rk_live *live = tree->live;
        size_t count = 0;
        const rk_handle *selected = rk_selected_entities(rk_editor_edited_document(tree->editor), &count);
        tree->cursor = count > 0 ? selected[count - 1] : 0;
        if (live->is_active && live->selection.count > 0) {
            tree->cursor = (uint64_t)live->selection.items[live->selection.count - 1] + 1;
        }
        tree->anchor = tree->cursor;
        reveal_cursor(tree);
    }
    mark_stale(tree);
}

static void follow_entities(void *user) {
    mark_stale(user);
}

static void list_entities(rk_editor *editor, void *user, rk_palette *palette) {
    const rk_entity_tree *tree = user;
    rk_document *document = rk_editor_edited_document(editor);
    size_t count = tree->live->is_active ? tree->live->entities.count : 0;
    const rk_outline_node *nodes = document != NULL ? rk_outline_nodes(document, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const rk_live_entity *live = nodes == NULL ? &tree->live->entities.items[i] : NULL;
        const char *name = nodes != NULL ? nodes[i].name : live->name;
        name = name == NULL && nodes != NULL ? nodes[i].prefab : name;
        if (name != NULL) {
            char key[24];
            (void)snprintf(key, sizeof key, "%llu", nodes != NULL ? nodes[i].handle : live->id + 1ull);
            rk_palette_offer(palette, &(rk_palette_item){key, name, nodes != NULL ? nodes[i].parent->name : NULL,
                                                         "rk-entity-symbolic"});
        }
    }
}

static void show_entity(rk_editor *editor, uint64_t key) {
    rk_tree_select(rk_editor_tree(editor), &key, 1);
    rk_editor_show_panel(editor, "hierarchy", false);
}

static void choose_entity(rk_editor *editor, void *user, const char *key) {
    (void)user;
    show_entity(editor, strtoull(key, NULL, 10));
}

static uint64_t key_of_name(const rk_entity_tree *tree, const char *name) {
    size_t count = 0;
    const rk_outline_node *nodes = tree->document != NULL ? rk_outline_nodes(tree->document, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].name != NULL && strcmp(nodes[i].name, name) == 0) {
            return nodes[i].handle;
        }
    }
    for (size_t i = 0; i < tree->live->entities.count; i++) {
        const rk_live_entity *entity = &tree->live->entities.items[i];
        if (entity->name != NULL && strcmp(entity->name, name) == 0) {
            return (uint64_t)entity->id + 1;
        }
    }
    char *end = NULL;
    const uint64_t id = strtoull(name, &end, 10);
    return tree->live->is_active && end != name && *end == '\0' && id < RK_LIVE_NO_ENTITY ? id + 1 : 0;
}

static void show_wanted(void *user, const rk_entity_wanted *event, rk_delivery *delivery) {
    const uint64_t key = key_of_name(rk_editor_tree(user), event->entity);
    if (key != 0) {
        show_entity(user, key);
        rk_delivery_cancel(delivery);
    }
}

static void destroy_tree(void *instance) {
    rk_entity_tree *tree = instance;
    rk_array_free(&tree->rows);
    rk_map_free(&tree->folds);
    free(tree->query);
    free(tree);
}

void rk_editor_add_entity_tree(rk_editor *editor) {
    rk_entity_tree *tree = RK_NEW(rk_entity_tree, 1);
    *tree = (rk_entity_tree){editor, RK_EDITOR_SERVICE(editor, rk_live), .query = rk_copy_string(""), .is_stale = true};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_entity_tree", tree, .destroy = destroy_tree});
    RK_EDITOR_WATCH(editor, rk_selection_changed, follow_selection, tree);
    RK_EDITOR_WATCH(editor, rk_live_selection_changed, follow_selection, tree);
    RK_EDITOR_WATCH(editor, rk_document_activated, follow_selection, tree);
    RK_EDITOR_WATCH(editor, rk_live_activity_changed, follow_selection, tree);
    RK_EDITOR_WATCH(editor, rk_outline_changed, follow_entities, tree);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, follow_entities, tree);
    RK_EDITOR_WATCH(editor, rk_live_entities_changed, follow_entities, tree);
    RK_SUBSCRIBE(editor->events, rk_entity_wanted, show_wanted, .user = editor, .owner = tree);
    rk_editor_add_palette_provider(editor,
                                   &(rk_palette_provider_desc){"entities", tree, list_entities, choose_entity, '@'});
}
