#include "editor/prefabs/library.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "editor/core/editor.h"
#include "editor/documents/entity_keys.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/expansion.h"

#define ASSETS "assets/"
/// Before the outlines.
#define PRIORITY 300

typedef struct shelf {
    RK_ARRAY(rk_expansion *) prefabs; ///< NULL for one that is broken, or is being read.
    rk_map by_id;
} shelf;

typedef struct rk_prefab_library {
    rk_editor *editor;
    shelf kept;
    uint32_t depth;
    const rk_document *closing;
} rk_prefab_library;

uint64_t rk_prefab_library_id(const char *path) {
    return rk_hash_name(rk_starts_with(path, ASSETS) ? path + strlen(ASSETS) : path);
}

/// Returns a new reference, or NULL. The edit game says what is wrong with a file.
static json_t *read_tree(const rk_prefab_library *library, const rk_asset *asset, const char *path) {
    const rk_document *document = rk_editor_find_document(library->editor, path);
    if (document != NULL && document != library->closing) {
        return json_incref(document->root);
    }
    rk_json_document file;
    if (!rk_json_load(&file, asset->file, NULL)) {
        return NULL;
    }
    json_t *root = json_is_object(file.root) ? json_incref(file.root) : NULL;
    // The very keys that opening it gives, so that its parts keep their handles then.
    rk_document_take_keys(root, NULL, &(uint32_t){0});
    rk_json_free(&file);
    return root;
}

const rk_expansion *rk_prefab_library_find(rk_editor *editor, const rk_asset *asset) {
    rk_prefab_library *library = RK_EDITOR_SERVICE(editor, rk_prefab_library);
    uint64_t index = library->kept.prefabs.count;
    if (rk_map_get(&library->kept.by_id, asset->id, &index)) {
        return library->kept.prefabs.items[index];
    }
    if (library->depth == RK_MAX_IMPORT_DEPTH) {
        return NULL;
    }
    rk_map_put(&library->kept.by_id, asset->id, index);
    rk_array_push(&library->kept.prefabs, NULL);
    rk_arena arena = {0};
    const char *path = rk_arena_format(&arena, ASSETS "%s", asset->path);
    json_t *root = read_tree(library, asset, path);
    library->depth++;
    rk_expansion *prefab =
        root != NULL ? rk_expand(editor, &(rk_expansion_desc){root, RK_DOCUMENT_PREFAB, path}) : NULL;
    library->depth--;
    library->kept.prefabs.items[index] = prefab;
    json_decref(root);
    rk_arena_free(&arena);
    return prefab;
}

static void free_shelf(shelf *old) {
    for (size_t i = 0; i < old->prefabs.count; i++) {
        rk_expansion_destroy(old->prefabs.items[i]);
    }
    rk_array_free(&old->prefabs);
    rk_map_free(&old->by_id);
}

static void empty(rk_prefab_library *library, bool concerns_all) {
    shelf old = library->kept;
    library->kept = (shelf){0};
    RK_PUBLISH(library->editor->events, rk_prefab_library_emptied, &(rk_prefab_library_emptied){concerns_all});
    free_shelf(&old);
}

static void forget(rk_prefab_library *library, const char *path) {
    if (path == NULL || rk_map_get(&library->kept.by_id, rk_prefab_library_id(path), NULL)) {
        empty(library, false);
    }
}

static void follow_edit(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    forget(user, event->document->path);
}

static void follow_opening(void *user, const rk_document_opened *event, rk_delivery *delivery) {
    (void)delivery;
    forget(user, event->document->path);
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_prefab_library *library = user;
    library->closing = event->document;
    if (rk_document_has_unsaved_edits(event->document)) {
        forget(library, event->document->path);
    }
    library->closing = NULL;
}

static void follow_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_prefab_library *library = user;
    if (event->path == NULL || rk_editor_find_document(library->editor, event->path) == NULL) {
        forget(library, event->path);
    }
}

static void follow_catalog(void *user, const rk_catalog_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    empty(user, true);
}

static void follow_game(void *user, const rk_edit_game_replaced *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    empty(user, true);
}

static void destroy_library(void *instance) {
    rk_prefab_library *library = instance;
    free_shelf(&library->kept);
    free(library);
}

void rk_editor_add_prefab_library(rk_editor *editor) {
    rk_prefab_library *self = RK_NEW(rk_prefab_library, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_prefab_library", self, .destroy = destroy_library});
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_document_changed, follow_edit, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_opened, follow_opening, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_closing, follow_closing, .user = self, .priority = -PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_project_file_changed, follow_file, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_catalog_changed, follow_catalog, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_game_replaced, follow_game, .user = self, .priority = PRIORITY, .owner = self);
}
