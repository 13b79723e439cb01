#include "editor/scenes/marks.h"

#include "base/hash.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/scenes/outline.h"
#include "runtime/user_file.h"

#define FILE_NAME "marks.json"
#define FORMAT 1
/// After the outlines.
#define PRIORITY 150

typedef struct rk_entity_marks {
    rk_map by_entity;
    uint64_t openings; ///< Tells apart documents that get the same address.
    rk_map opening_of; ///< By a document's address.
} rk_entity_marks;

typedef struct marking {
    rk_document *document;
    RK_ARRAY(rk_outline_change) changes; ///< Only those that it flips.
    rk_entity_mark mark;
} marking;

static rk_entity_marks *marks_of(const rk_document *document) {
    return RK_EDITOR_SERVICE(document->editor, rk_entity_marks);
}

static uint64_t key_of(const rk_entity_marks *marks, const rk_document *document, rk_handle entity) {
    uint64_t opening = 0;
    rk_map_get(&marks->opening_of, (uintptr_t)document, &opening);
    return rk_hash_combine(opening, entity);
}

static uint64_t bits_of(const rk_document *document, rk_handle entity) {
    const rk_entity_marks *marks = marks_of(document);
    uint64_t bits = 0;
    if (marks->by_entity.count > 0) {
        rk_map_get(&marks->by_entity, key_of(marks, document, entity), &bits);
    }
    return bits;
}

static void set_bits(const rk_document *document, rk_handle entity, uint64_t bits) {
    rk_map_put(&marks_of(document)->by_entity, key_of(marks_of(document), document, entity), bits);
}

bool rk_outline_has_mark(rk_document *document, rk_handle entity, rk_entity_mark mark) {
    return (bits_of(document, entity) & mark) != 0;
}

bool rk_outline_is_under_mark(rk_document *document, rk_handle entity, rk_entity_mark mark) {
    const rk_outline_node *node = marks_of(document)->by_entity.count > 0 ? rk_outline_find(document, entity) : NULL;
    while (node != NULL && !rk_outline_has_mark(document, node->handle, mark)) {
        node = node->parent;
    }
    return node != NULL;
}

static void flip(void *user) {
    const marking *change = user;
    for (size_t i = 0; i < change->changes.count; i++) {
        const rk_handle entity = change->changes.items[i].entity;
        set_bits(change->document, entity, bits_of(change->document, entity) ^ change->mark);
    }
    RK_PUBLISH(change->document->editor->events, rk_outline_changed,
               &(rk_outline_changed){change->document, change->changes.items, change->changes.count});
}

static void destroy_marking(void *user) {
    marking *change = user;
    rk_array_free(&change->changes);
    free(change);
}

void rk_outline_mark(rk_document *document, const rk_handle *entities, size_t count, rk_entity_mark mark, bool is_on) {
    static const char *const no_names[] = {NULL};
    marking *change = RK_NEW(marking, 1);
    *change = (marking){document, .mark = mark};
    rk_map seen = {0};
    for (size_t i = 0; i < count; i++) {
        if (entities[i] != 0 && rk_outline_find(document, entities[i]) != NULL &&
            !rk_map_get(&seen, entities[i], NULL) && rk_outline_has_mark(document, entities[i], mark) != is_on) {
            rk_map_put(&seen, entities[i], 0);
            rk_array_push(&change->changes, (rk_outline_change){entities[i], RK_OUTLINE_STATE, no_names});
        }
    }
    rk_map_free(&seen);
    if (change->changes.count == 0) {
        destroy_marking(change);
        return;
    }
    const char *label = mark == RK_ENTITY_HIDDEN ? (is_on ? "Hide" : "Show") : (is_on ? "Lock" : "Unlock");
    rk_editor_do(document->editor, label, NULL, &(rk_undoable){change, flip, flip, destroy_marking, NULL, document});
}

static const char *name_of(const rk_outline_node *node) {
    return node->name != NULL ? node->name : "";
}

/// The file may have been edited meanwhile, so of those with its name it is the nearest to where it was.
static void restore_one(rk_document *document, const json_t *entry) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(document, &count);
    const size_t position = (size_t)json_integer_value(json_object_get(entry, "position"));
    const char *name = json_string_value(json_object_get(entry, "name"));
    for (size_t step = 0; name != NULL && step < 2 * count; step++) {
        const size_t at = step % 2 == 0 ? position + step / 2 : position - step / 2 - 1;
        if (at < count && strcmp(name_of(&nodes[at]), name) == 0) {
            set_bits(document, nodes[at].handle, (uint64_t)json_integer_value(json_object_get(entry, "marks")));
            return;
        }
    }
}

static void restore(void *user, const rk_document_opened *event, rk_delivery *delivery) {
    (void)delivery;
    rk_entity_marks *marks = user;
    rk_document *document = event->document;
    rk_map_put(&marks->opening_of, (uintptr_t)document, ++marks->openings);
    rk_arena arena = {0};
    rk_user_file file;
    const rk_node root = rk_user_file_open_at(
        &file, rk_editor_file(document->editor, &arena, ".retick/editor/" FILE_NAME), &(rk_report){0});
    const json_t *entries = json_object_get(json_object_get(root.value, "documents"), document->path);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        restore_one(document, json_array_get(entries, i));
    }
    rk_user_file_close(&file);
    rk_arena_free(&arena);
}

static void store(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    const rk_entity_marks *marks = user;
    rk_document *document = event->document;
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(document, &count);
    if (marks->by_entity.count == 0 || nodes == NULL) {
        return;
    }
    json_t *entries = json_array();
    for (size_t i = 0; i < count; i++) {
        const json_int_t bits = (json_int_t)bits_of(document, nodes[i].handle);
        if (bits != 0) {
            json_array_append_new(
                entries, json_pack("{sssIsI}", "name", name_of(&nodes[i]), "position", (json_int_t)i, "marks", bits));
        }
    }
    rk_arena arena = {0};
    rk_user_file file;
    const rk_node root = rk_user_file_open_at(&file, rk_editor_state_file(document->editor, &arena, FILE_NAME),
                                              rk_editor_report(document->editor));
    json_object_set_new(root.value, "format", json_integer(FORMAT));
    json_object_set_new(rk_user_file_object(root.value, "documents"), document->path, entries);
    rk_user_file_save(&file);
    rk_user_file_close(&file);
    rk_arena_free(&arena);
}

static void destroy_marks(void *instance) {
    rk_entity_marks *marks = instance;
    rk_map_free(&marks->by_entity);
    rk_map_free(&marks->opening_of);
    free(marks);
}

void rk_editor_add_marks(rk_editor *editor) {
    rk_entity_marks *self = RK_NEW(rk_entity_marks, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_entity_marks", self, .destroy = destroy_marks});
    RK_SUBSCRIBE(editor->events, rk_document_opened, restore, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, store, .user = self, .owner = self);
}
