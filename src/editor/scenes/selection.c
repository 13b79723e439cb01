#include "editor/scenes/selection.h"

#include "base/hash.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/scenes/outline.h"

#define PRIORITY 50

/// Handles, or the hashes of paths.
typedef struct chosen {
    const rk_document *document;
    rk_handles order;
    rk_map members;
} chosen;

typedef struct rk_selection {
    RK_ARRAY(chosen) of_documents;
    chosen assets;
    rk_map paths; ///< From a hash to a string in `arena`.
    bool is_of_assets;
    rk_arena arena;
} rk_selection;

static rk_selection *selection_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_selection);
}

static chosen *chosen_in(const rk_document *document) {
    rk_selection *selection = selection_of(document->editor);
    size_t index = 0;
    while (index < selection->of_documents.count && selection->of_documents.items[index].document != document) {
        index++;
    }
    if (index == selection->of_documents.count) {
        rk_array_push(&selection->of_documents, (chosen){document});
    }
    return &selection->of_documents.items[index];
}

static void free_chosen(chosen *set) {
    rk_array_free(&set->order);
    rk_map_free(&set->members);
}

static void add(chosen *set, uint64_t item) {
    if (!rk_map_get(&set->members, item, NULL)) {
        rk_map_put(&set->members, item, 0);
        rk_array_push(&set->order, item);
    }
}

/// Takes `named`. Returns whether anything has changed.
static bool choose(chosen *set, chosen named, rk_select_mode mode) {
    chosen next = {set->document};
    for (size_t i = 0; mode != RK_SELECT_ONLY && i < set->order.count; i++) {
        if (mode == RK_SELECT_ADD || !rk_map_get(&named.members, set->order.items[i], NULL)) {
            add(&next, set->order.items[i]);
        }
    }
    for (size_t i = 0; mode != RK_SELECT_REMOVE && i < named.order.count; i++) {
        if (mode != RK_SELECT_TOGGLE || !rk_map_get(&set->members, named.order.items[i], NULL)) {
            add(&next, named.order.items[i]);
        }
    }
    const size_t count = next.order.count;
    const bool differs = count != set->order.count ||
                         (count > 0 && memcmp(next.order.items, set->order.items, count * sizeof(rk_handle)) != 0);
    free_chosen(&named);
    free_chosen(differs ? set : &next);
    *set = differs ? next : *set;
    return differs;
}

void rk_select(rk_document *document, const rk_handle *entities, size_t count, rk_select_mode mode) {
    chosen named = {0};
    for (size_t i = 0; i < count; i++) {
        if (mode == RK_SELECT_REMOVE || (entities[i] != 0 && rk_outline_find(document, entities[i]) != NULL)) {
            add(&named, entities[i]);
        }
    }
    rk_selection *selection = selection_of(document->editor);
    const bool takes_over = selection->is_of_assets && mode != RK_SELECT_REMOVE;
    selection->is_of_assets &= !takes_over;
    if (choose(chosen_in(document), named, mode) || takes_over) {
        RK_PUBLISH(document->editor->events, rk_selection_changed, &(rk_selection_changed){document});
    }
}

void rk_select_entities(rk_document *document, const rk_handle *entities, size_t count) {
    if (document != NULL) {
        rk_select(document, entities, count, RK_SELECT_ONLY);
    }
}

const rk_handle *rk_selected_entities(rk_document *document, size_t *count) {
    const chosen *set = document != NULL ? chosen_in(document) : NULL;
    *count = set != NULL ? set->order.count : 0;
    return set != NULL ? set->order.items : NULL;
}

bool rk_is_selected(rk_document *document, rk_handle entity) {
    return rk_map_get(&chosen_in(document)->members, entity, NULL);
}

void rk_select_assets(rk_editor *editor, const char *const *paths, size_t count, rk_select_mode mode) {
    rk_selection *selection = selection_of(editor);
    chosen named = {0};
    for (size_t i = 0; i < count; i++) {
        const uint64_t hash = rk_hash_name(paths[i]);
        if (!rk_map_get(&selection->paths, hash, NULL)) {
            rk_map_put(&selection->paths, hash, (uintptr_t)rk_arena_string(&selection->arena, paths[i]));
        }
        add(&named, hash);
    }
    const bool was_of_assets = selection->is_of_assets;
    const bool differs = choose(&selection->assets, named, mode);
    selection->is_of_assets = selection->assets.order.count > 0 && (was_of_assets || mode != RK_SELECT_REMOVE);
    if (differs || was_of_assets != selection->is_of_assets) {
        RK_PUBLISH(editor->events, rk_selection_changed, &(rk_selection_changed){NULL});
    }
}

const char *rk_selected_asset_at(const rk_editor *editor, size_t index) {
    const rk_selection *selection = selection_of(editor);
    uint64_t address = 0;
    if (index < selection->assets.order.count) {
        rk_map_get(&selection->paths, selection->assets.order.items[index], &address);
    }
    return (const char *)(uintptr_t)address;
}

bool rk_selection_is_of_assets(const rk_editor *editor) {
    return selection_of(editor)->is_of_assets;
}

static void drop_removed(void *user, const rk_outline_changed *event, rk_delivery *delivery) {
    (void)user;
    (void)delivery;
    rk_handles removed = {0};
    for (size_t i = 0; i < event->count && event->changes[i].flags == RK_OUTLINE_REMOVED; i++) {
        rk_array_push(&removed, event->changes[i].entity);
    }
    if (removed.count > 0) {
        rk_select(event->document, removed.items, removed.count, RK_SELECT_REMOVE);
    }
    rk_array_free(&removed);
}

static void drop_document(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_selection *selection = user;
    chosen *set = chosen_in(event->document);
    free_chosen(set);
    *set = selection->of_documents.items[--selection->of_documents.count];
}

static void destroy_selection(void *instance) {
    rk_selection *selection = instance;
    rk_array_free(&selection->of_documents);
    free_chosen(&selection->assets);
    rk_map_free(&selection->paths);
    rk_arena_free(&selection->arena);
    free(selection);
}

void rk_editor_add_selection(rk_editor *editor) {
    rk_selection *self = RK_NEW(rk_selection, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_selection", self, .destroy = destroy_selection});
    RK_SUBSCRIBE(editor->events, rk_outline_changed, drop_removed, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, drop_document, .user = self, .priority = -1000, .owner = self);
}
