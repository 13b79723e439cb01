#include "editor/documents/documents.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/codes.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/documents/entity_keys.h"
#include "editor/documents/json_tree.h"
#include "modules/tilemap/tree/tree.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct rk_documents {
    RK_ARRAY(rk_document *) open;
    rk_document *active;
} rk_documents;

static rk_documents *documents_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_documents);
}

rk_document *rk_editor_document_at(const rk_editor *editor, size_t index) {
    return index < documents_of(editor)->open.count ? documents_of(editor)->open.items[index] : NULL;
}

rk_document *rk_editor_find_document(const rk_editor *editor, const char *path) {
    size_t index = 0;
    while (rk_editor_document_at(editor, index) != NULL &&
           strcmp(rk_editor_document_at(editor, index)->path, path) != 0) {
        index++;
    }
    return rk_editor_document_at(editor, index);
}

rk_document *rk_editor_active_document(const rk_editor *editor) {
    return documents_of(editor)->active;
}

static void set_active(rk_editor *editor, rk_document *document) {
    if (documents_of(editor)->active != document) {
        documents_of(editor)->active = document;
        RK_PUBLISH(editor->events, rk_document_activated, &(rk_document_activated){document});
    }
}

void rk_document_activate(rk_document *document) {
    if (document->kind != RK_DOCUMENT_OTHER) {
        set_active(document->editor, document);
    }
}

const char *rk_document_path(const rk_document *document) {
    return document->path;
}

json_t *rk_document_root(const rk_document *document) {
    return document->root;
}

bool rk_document_has_unsaved_edits(const rk_document *document) {
    return !rk_json_is_same(document->root, document->saved);
}

void rk_document_text(const rk_document *document, rk_text *text) {
    if (document->is_text) {
        rk_text_append(text, json_string_value(json_object_get(document->root, "text")));
    } else if (document->is_tiled && rk_json_is_same(document->root, document->source.root)) {
        rk_text_append(text, document->source.text.items);
    } else if (document->is_tiled) {
        rk_tiled_tree_write(document->root, text);
    } else {
        rk_source_write(&document->source, document->root, text);
    }
}

typedef struct replacement {
    rk_document *document;
    json_t *before, *after;
} replacement;

static void set_root(rk_document *document, json_t *root) {
    json_t *before = document->root;
    document->root = json_incref(root);
    RK_PUBLISH(document->editor->events, rk_document_changed, &(rk_document_changed){document, before});
    json_decref(before);
    rk_editor_wake(document->editor);
}

static void apply_replacement(void *user) {
    const replacement *change = user;
    set_root(change->document, change->after);
}

static void revert_replacement(void *user) {
    const replacement *change = user;
    set_root(change->document, change->before);
}

static void destroy_replacement(void *user) {
    replacement *change = user;
    json_decref(change->before);
    json_decref(change->after);
    free(change);
}

static bool merge_replacements(void *user, void *later) {
    replacement *change = user;
    const replacement *next = later;
    if (next->document == change->document) {
        json_decref(change->after);
        change->after = json_incref(next->after);
    }
    return next->document == change->document;
}

void rk_document_replace(rk_document *document, json_t *root, const char *label, const char *merge_key) {
    if (!json_is_object(root) || rk_json_is_same(root, document->root)) {
        json_decref(root);
        return;
    }
    if (document->is_text) {
        if (json_is_string(json_object_get(root, "text"))) {
            set_root(document, root);
        }
        json_decref(root);
        return;
    }
    root = document->kind != RK_DOCUMENT_OTHER ? rk_document_mend_keys(root, &document->last_key) : root;
    replacement *change = RK_NEW(replacement, 1);
    *change = (replacement){document, json_incref(document->root), root};
    // The step holds nothing of a plugin that may have asked for it, and listeners do not act for one.
    const char *caller = rk_editor_act_as(document->editor, NULL);
    rk_editor_do(document->editor, label, merge_key,
                 &(rk_undoable){change, apply_replacement, revert_replacement, destroy_replacement, merge_replacements,
                                document});
    rk_editor_act_as(document->editor, caller);
}

json_t *rk_document_get(const rk_document *document, const char *path) {
    rk_arena arena = {0};
    rk_json_path steps = {0};
    json_t *value =
        rk_json_path_parse(&steps, path, &arena, NULL) ? rk_json_at(document->root, steps.items, steps.count) : NULL;
    rk_array_free(&steps);
    rk_arena_free(&arena);
    return value;
}

bool rk_document_set(rk_document *document, const char *path, json_t *value, rk_error *err) {
    rk_arena arena = {0};
    rk_json_path steps = {0};
    bool ok = rk_json_path_parse(&steps, path, &arena, err);
    json_t *root = ok ? rk_json_with(document->root, steps.items, steps.count, json_incref(value)) : NULL;
    if (root != NULL) {
        rk_document_replace(document, root, rk_arena_format(&arena, "%s %s", value != NULL ? "Set" : "Reset", path),
                            rk_arena_format(&arena, "%s\n%s", document->path, path));
    } else if (ok) {
        ok = rk_fail(err, RK_CODE_BAD_PROPERTY_PATH, (rk_place){.file = document->path},
                     "'%s' leads through a value of another kind, or past the end of a list; set that value whole",
                     path);
    }
    json_decref(value);
    rk_array_free(&steps);
    rk_arena_free(&arena);
    return ok;
}

const char *const rk_text_extensions[] = {".c", ".h", ".glsl", ".frag", ".txt", ".md", NULL};

bool rk_is_text_file(const char *path) {
    bool is_text = false;
    for (size_t i = 0; rk_text_extensions[i] != NULL; i++) {
        is_text |= rk_ends_with_ignoring_case(path, rk_text_extensions[i]);
    }
    return is_text;
}

static json_t *wrap_text(const char *file, const char *text, size_t size, rk_error *err) {
    json_t *root = strlen(text) == size ? json_pack("{ss}", "text", text) : NULL;
    if (root == NULL) {
        rk_fail(err, RK_CODE_DOCUMENT_KIND, (rk_place){file}, "the file is not UTF-8 text; save it as that elsewhere");
    }
    return root;
}

/// Returns a new reference, or NULL.
static json_t *parse(rk_document *document, const char *file, const char *text, size_t size, rk_error *err) {
    if (document->is_text) {
        return wrap_text(file, text, size, err);
    }
    document->is_tiled = rk_is_tiled_file(file, text);
    if (document->is_tiled) {
        // It only reads the text.
        return rk_tiled_tree_read(file, &(rk_text){(char *)text, size}, err);
    }
    rk_json_document json;
    if (!rk_json_parse(&json, file, text, size, err)) {
        return NULL;
    }
    json_t *root = json_is_object(json.root) ? json_incref(json.root) : NULL;
    if (root == NULL) {
        rk_fail(err, RK_CODE_DOCUMENT_KIND, (rk_place){file, 1, 1}, "the file holds %s; make it an object, in braces",
                rk_json_describe(json.root));
    } else if (document->kind != RK_DOCUMENT_OTHER) {
        rk_document_take_keys(root, document->root, &document->last_key);
    }
    rk_json_free(&json);
    return root;
}

bool rk_document_replace_text(rk_document *document, const char *text, const char *label, rk_error *err) {
    json_t *root = parse(document, document->path, text, strlen(text), err);
    if (root != NULL) {
        rk_document_replace(document, root, label, NULL);
    }
    return root != NULL;
}

/// 0 if it cannot be read.
static uint64_t hash_on_disk(const rk_document *document, bool *has_byte_order_mark) {
    rk_arena arena = {0};
    rk_text bytes = {0};
    const bool is_read = rk_read_file(rk_editor_file(document->editor, &arena, document->path), &bytes, NULL);
    const uint64_t hash = is_read ? rk_hash_bytes(rk_text_string(&bytes), bytes.count) : 0;
    *has_byte_order_mark = rk_starts_with(rk_text_string(&bytes), BYTE_ORDER_MARK);
    rk_array_free(&bytes);
    rk_arena_free(&arena);
    return hash;
}

static void set_conflict(rk_document *document, bool is_in_conflict) {
    if (document->is_in_conflict != is_in_conflict) {
        document->is_in_conflict = is_in_conflict;
        RK_PUBLISH(document->editor->events, rk_document_conflict_changed, &(rk_document_conflict_changed){document});
    }
}

/// Such XML cannot be written back as it stands, since all is saved as UTF-8.
static bool declares_another_encoding(const char *text) {
    const char *end = rk_starts_with(text, "<?xml") ? strchr(text, '>') : NULL;
    const char *name = end != NULL ? strstr(text, "encoding") : NULL;
    return name != NULL && name < end && !rk_starts_with(name + strcspn(name, "-"), "-8\"") &&
           !rk_starts_with(name + strcspn(name, "-"), "-8'");
}

/// Into `saved` and `source`.
static bool read_file(rk_document *document, rk_error *err) {
    rk_arena arena = {0};
    rk_text text = {0};
    const char *file = rk_editor_file(document->editor, &arena, document->path);
    // First, so that a change in between counts as one that has not been seen.
    bool has_byte_order_mark = false;
    const uint64_t hash = hash_on_disk(document, &has_byte_order_mark);
    json_t *root =
        rk_read_text_file(file, &text, err) ? parse(document, file, rk_text_string(&text), text.count, err) : NULL;
    rk_arena_free(&arena);
    if (root == NULL) {
        rk_array_free(&text);
        return false;
    }
    rk_source_free(&document->source);
    if (document->is_text || (document->is_tiled && declares_another_encoding(text.items))) {
        rk_array_free(&text);
    } else if (document->is_tiled) {
        document->source = (rk_source){text, json_incref(root)};
    } else {
        rk_source_init(&document->source, text, root);
    }
    json_decref(document->saved);
    document->saved = root;
    document->disk_hash = hash;
    document->has_byte_order_mark = has_byte_order_mark;
    return true;
}

bool rk_document_reload(rk_document *document, rk_error *err) {
    if (!read_file(document, err)) {
        return false;
    }
    rk_document_replace(document, json_incref(document->saved), "Reload from disk", NULL);
    set_conflict(document, false);
    return true;
}

bool rk_document_follow(rk_document *document, const char *path, const char *unsaved, rk_error *err) {
    char *old_path = document->path;
    if (strcmp(path, old_path) != 0) {
        RK_PUBLISH(document->editor->events, rk_document_moving, &(rk_document_moving){document, path});
    }
    document->path = rk_copy_string(path);
    json_t *root = !read_file(document, err) ? NULL
                   : unsaved != NULL         ? parse(document, document->path, unsaved, strlen(unsaved), err)
                                             : json_incref(document->saved);
    set_root(document, root != NULL ? root : document->root);
    set_conflict(document, root == NULL);
    json_decref(root);
    free(old_path);
    return !document->is_in_conflict;
}

bool rk_document_overwrite(rk_document *document, rk_error *err) {
    rk_arena arena = {0};
    rk_text text = {0};
    rk_text_append(&text, document->has_byte_order_mark ? BYTE_ORDER_MARK : "");
    rk_document_text(document, &text);
    const bool ok =
        rk_write_file(rk_editor_file(document->editor, &arena, document->path), text.items, text.count, err);
    if (ok) {
        document->disk_hash = rk_hash_bytes(text.items, text.count);
        json_decref(document->saved);
        document->saved = json_incref(document->root);
        rk_history_seal(document->editor);
        set_conflict(document, false);
        RK_PUBLISH(document->editor->events, rk_document_saved, &(rk_document_saved){document});
        rk_editor_wake(document->editor);
    }
    rk_array_free(&text);
    rk_arena_free(&arena);
    return ok;
}

bool rk_document_is_outdated(const rk_document *document) {
    return hash_on_disk(document, &(bool){false}) != document->disk_hash;
}

void rk_document_set_base(rk_document *document, uint64_t disk_hash) {
    if (rk_document_has_unsaved_edits(document)) {
        document->disk_hash = disk_hash;
        set_conflict(document, rk_document_is_outdated(document));
    }
}

bool rk_document_save(rk_document *document, rk_error *err) {
    set_conflict(document, rk_document_is_outdated(document));
    if (document->is_in_conflict) {
        return rk_fail(err, RK_CODE_CHANGED_ON_DISK, (rk_place){.file = document->path},
                       "%s has been changed or removed outside the editor; reload it, or choose to overwrite it",
                       document->path);
    }
    return !rk_document_has_unsaved_edits(document) || rk_document_overwrite(document, err);
}

static void follow_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_editor *editor = user;
    const bool is_dragging = RK_EDITOR_SERVICE(editor, rk_undo_history)->starts.count > 0;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        if (event->path != NULL && strcmp(event->path, document->path) != 0) {
            continue;
        }
        document->is_trashed = document->is_trashed && hash_on_disk(document, &(bool){false}) == 0;
        if (document->is_trashed) {
            continue;
        }
        rk_error err;
        const bool has_changed = rk_document_is_outdated(document);
        const bool is_free = has_changed && !is_dragging && !rk_document_has_unsaved_edits(document);
        if (!is_free || !(rk_document_reload(document, &err) || rk_report_add(rk_editor_report(editor), &err))) {
            set_conflict(document, has_changed);
        }
    }
}

static void free_document(rk_document *document) {
    json_decref(document->root);
    json_decref(document->saved);
    rk_source_free(&document->source);
    free(document->path);
    free(document);
}

static rk_document *open_new(rk_editor *editor, const char *path, rk_error *err) {
    rk_document *document = RK_NEW(rk_document, 1);
    document->editor = editor;
    document->path = rk_copy_string(path);
    document->kind = rk_ends_with_ignoring_case(path, ".scene")    ? RK_DOCUMENT_SCENE
                     : rk_ends_with_ignoring_case(path, ".prefab") ? RK_DOCUMENT_PREFAB
                                                                   : RK_DOCUMENT_OTHER;
    document->is_text = rk_is_text_file(path);
    if (!read_file(document, err)) {
        free_document(document);
        return NULL;
    }
    document->root = json_incref(document->saved);
    rk_array_push(&documents_of(editor)->open, document);
    RK_PUBLISH(editor->events, rk_document_opened, &(rk_document_opened){document});
    return document;
}

rk_document *rk_editor_open_document(rk_editor *editor, const char *path, rk_error *err) {
    rk_arena arena = {0};
    const char *folder = rk_arena_format(&arena, "%s/", rk_editor_folder(editor));
    const char *file = rk_path_collapse(&arena, rk_editor_file(editor, &arena, path));
    rk_document *document = NULL;
    if (rk_starts_with(file, folder)) {
        document = rk_editor_find_document(editor, file + strlen(folder));
        document = document != NULL ? document : open_new(editor, file + strlen(folder), err);
    } else {
        rk_fail(err, RK_CODE_OUTSIDE_PROJECT, (rk_place){.file = path},
                "it lies outside the project; copy it into assets/");
    }
    rk_arena_free(&arena);
    return document;
}

/// The scene or prefab that was opened last before it, or else first after it.
static rk_document *neighbour_of(const rk_documents *documents, const rk_document *document) {
    rk_document *neighbour = NULL;
    bool is_past = false;
    for (size_t i = 0; i < documents->open.count && !(is_past && neighbour != NULL); i++) {
        rk_document *other = documents->open.items[i];
        is_past |= other == document;
        neighbour = other != document && other->kind != RK_DOCUMENT_OTHER ? other : neighbour;
    }
    return neighbour;
}

void rk_document_close(rk_document *document) {
    rk_editor *editor = document->editor;
    rk_documents *documents = documents_of(editor);
    if (documents->active == document) {
        set_active(editor, neighbour_of(documents, document));
    }
    RK_PUBLISH(editor->events, rk_document_closing, &(rk_document_closing){document});
    for (size_t i = documents->open.count; i-- > 0;) {
        rk_array_remove(&documents->open, i, (size_t)(documents->open.items[i] == document));
    }
    rk_history_forget(editor, document);
    free_document(document);
}

static void close_all(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    set_active(user, NULL);
    while (rk_editor_document_at(user, 0) != NULL) {
        rk_document_close(rk_editor_document_at(user, 0));
    }
}

// Or the maker would not see what is being undone.
static void show_visited(void *user, const rk_history_visiting *event, rk_delivery *delivery) {
    (void)user;
    (void)delivery;
    rk_document_activate(event->document);
}

static void destroy_documents(void *instance) {
    rk_documents *documents = instance;
    rk_array_free(&documents->open);
    free(documents);
}

void rk_editor_add_documents(rk_editor *editor) {
    rk_documents *documents = RK_NEW(rk_documents, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_documents", documents, .destroy = destroy_documents});
    RK_SUBSCRIBE(editor->events, rk_project_file_changed, follow_file, .user = editor, .owner = documents);
    RK_SUBSCRIBE(editor->events, rk_history_visiting, show_visited, .owner = documents);
    // Last, so that other features can still note which were open.
    RK_SUBSCRIBE(editor->events, rk_editor_closing, close_all, .user = editor, .priority = -1, .owner = documents);
}
