#include "editor/documents/recovery.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/os/file.h"
#include "base/os/lock.h"
#include "base/os/path.h"
#include "base/os/random.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "modules/tilemap/tree/tree.h"
#include "runtime/tasks.h"

#define FOLDER ".retick/editor/unsaved"
#define LOCK_NAME "lock"
enum { FORMAT = 1, WRITING_POLL_MS = 20 };

typedef struct offer {
    const char *file, *path, *text;
    uint64_t disk_hash;
} offer;

/// Each run of the editor has a folder of its own, which it holds a lock on while it lives.
typedef struct rk_recovery {
    rk_editor *editor;
    const char *folder;
    rk_lock *lock;
    RK_ARRAY(rk_document *) changed;
    RK_ARRAY(offer) offers;
    rk_arena arena;

    bool is_writing, has_warned;
    rk_work_id work;
    // The worker's, while it is writing.
    rk_text file, bytes;
    json_t *tiled; ///< Its text is yet to be added to `bytes`, which for a large map takes longer than a frame.
    bool has_failed;
    rk_error problem;
} rk_recovery;

static void name_copy(const rk_recovery *recovery, const rk_document *document, rk_text *file) {
    file->count = 0;
    rk_text_printf(file, "%s/%016llx.json", recovery->folder, (unsigned long long)rk_hash_name(document->path));
}

static void finish_copy(rk_recovery *recovery, const rk_document *document) {
    rk_text text = {0};
    if (document != NULL) {
        rk_document_text(document, &text);
    } else {
        rk_tiled_tree_write(recovery->tiled, &text);
    }
    rk_text_append_json_string(&recovery->bytes, text.items);
    rk_text_append(&recovery->bytes, "}\n");
    rk_array_free(&text);
}

/// With no bytes, there is to be no copy.
static void write_copy(void *user, const rk_work *work) {
    (void)work;
    rk_recovery *recovery = user;
    const char *file = recovery->file.items;
    if (recovery->tiled != NULL) {
        finish_copy(recovery, NULL);
    }
    recovery->has_failed = recovery->bytes.count > 0 ? !rk_make_folder(recovery->folder, &recovery->problem) ||
                                                           !rk_write_file(file, recovery->bytes.items,
                                                                          recovery->bytes.count, &recovery->problem)
                                                     : !rk_remove_tree(file, &recovery->problem);
}

static void finish_writing(void *user, bool cancelled) {
    rk_recovery *recovery = user;
    recovery->is_writing = false;
    if (!cancelled && recovery->has_failed && !recovery->has_warned) {
        recovery->has_warned = true;
        rk_editor_toast(recovery->editor, RK_LOG_WARNING, "Unsaved edits would not outlast a crash: %s",
                        recovery->problem.message);
    }
}

static void prepare_copy(rk_recovery *recovery, const rk_document *document) {
    name_copy(recovery, document, &recovery->file);
    recovery->bytes.count = 0;
    json_decref(recovery->tiled);
    recovery->tiled = NULL;
    if (!rk_document_has_unsaved_edits(document)) {
        return;
    }
    if (recovery->lock == NULL && rk_make_folder(recovery->folder, NULL)) {
        recovery->lock = rk_lock_acquire(rk_path_join(&recovery->arena, recovery->folder, LOCK_NAME));
    }
    rk_text_printf(&recovery->bytes, "{\"format\": %d, \"disk_hash\": %lld, \"path\": ", FORMAT,
                   (long long)document->disk_hash);
    rk_text_append_json_string(&recovery->bytes, document->path);
    rk_text_append(&recovery->bytes, ", \"text\": ");
    if (document->is_tiled) {
        recovery->tiled = json_incref(document->root);
    } else {
        finish_copy(recovery, document);
    }
}

static uint32_t poll_recovery(void *instance) {
    rk_recovery *recovery = instance;
    if (!recovery->is_writing && recovery->changed.count > 0) {
        prepare_copy(recovery, recovery->changed.items[0]);
        rk_array_remove(&recovery->changed, 0, (size_t)1);
        recovery->is_writing = true;
        recovery->work =
            rk_tasks_start(recovery->editor->tasks, &(rk_work_desc){write_copy, finish_writing, recovery, recovery});
    }
    return recovery->is_writing ? WRITING_POLL_MS : RK_POLL_IDLE;
}

static void pass_over(rk_recovery *recovery, const rk_document *document) {
    for (size_t i = recovery->changed.count; i-- > 0;) {
        rk_array_remove(&recovery->changed, i, (size_t)(recovery->changed.items[i] == document));
    }
}

static void note(rk_recovery *recovery, rk_document *document) {
    pass_over(recovery, document);
    rk_array_push(&recovery->changed, document);
}

static void note_change(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    note(user, event->document);
}

static void note_save(void *user, const rk_document_saved *event, rk_delivery *delivery) {
    (void)delivery;
    note(user, event->document);
}

static void wait_for_writing(rk_recovery *recovery) {
    if (recovery->is_writing) {
        rk_tasks_wait(recovery->editor->tasks, recovery->work);
    }
}

static void drop_copy(rk_recovery *recovery, const rk_document *document) {
    pass_over(recovery, document);
    wait_for_writing(recovery);
    name_copy(recovery, document, &recovery->file);
    rk_remove_tree(recovery->file.items, NULL);
}

static void note_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    drop_copy(user, event->document);
}

static void note_move(void *user, const rk_document_moving *event, rk_delivery *delivery) {
    (void)delivery;
    drop_copy(user, event->document);
}

static void read_offer(rk_recovery *recovery, const char *file) {
    rk_json_document json;
    if (!rk_json_load(&json, file, NULL)) {
        return;
    }
    const char *path = json_string_value(json_object_get(json.root, "path"));
    const char *text = json_string_value(json_object_get(json.root, "text"));
    if (path != NULL && text != NULL && json_integer_value(json_object_get(json.root, "format")) <= FORMAT) {
        const offer found = {file, rk_arena_string(&recovery->arena, path), rk_arena_string(&recovery->arena, text),
                             (uint64_t)json_integer_value(json_object_get(json.root, "disk_hash"))};
        rk_array_push(&recovery->offers, found);
    }
    rk_json_free(&json);
}

static void find_offers(rk_recovery *recovery) {
    rk_arena *arena = &recovery->arena;
    const char *all = rk_path_folder(arena, recovery->folder);
    rk_strings files = {0};
    rk_list_files(arena, all, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        const char *file = rk_path_join(arena, all, files.items[i]);
        if (rk_ends_with_ignoring_case(file, ".json") &&
            !rk_lock_is_held(rk_path_join(arena, rk_path_folder(arena, file), LOCK_NAME))) {
            read_offer(recovery, file);
        }
    }
    rk_array_free(&files);
}

const char *rk_recovery_offer_at(const rk_editor *editor, size_t index) {
    const rk_recovery *recovery = RK_EDITOR_SERVICE(editor, rk_recovery);
    return index < recovery->offers.count ? recovery->offers.items[index].path : NULL;
}

/// With the last of a folder's offers, the folder goes too.
static void remove_offer(rk_recovery *recovery, const offer *gone) {
    const char *folder = rk_path_folder(&recovery->arena, gone->file);
    rk_strings left = {0};
    rk_remove_tree(gone->file, NULL);
    if (rk_list_files(&recovery->arena, folder, &left, NULL) &&
        (left.count == 0 || (left.count == 1 && strcmp(left.items[0], LOCK_NAME) == 0))) {
        rk_remove_tree(folder, NULL);
    }
    rk_array_free(&left);
}

static void take_back(rk_recovery *recovery, const offer *accepted) {
    rk_error err;
    rk_document *document = rk_editor_open_document(recovery->editor, accepted->path, &err);
    if (document == NULL || !rk_document_replace_text(document, accepted->text, "Recover unsaved edits", &err)) {
        rk_editor_tell(recovery->editor, &err);
        rk_editor_toast(recovery->editor, RK_LOG_WARNING, "The unsaved edits of %s are kept in %s", accepted->path,
                        accepted->file);
        return;
    }
    rk_document_set_base(document, accepted->disk_hash);
    rk_document_activate(document);
    // The old copy goes only once there is a new one.
    wait_for_writing(recovery);
    prepare_copy(recovery, document);
    write_copy(recovery, NULL);
    if (!recovery->has_failed) {
        remove_offer(recovery, accepted);
    }
}

void rk_recovery_accept(rk_editor *editor) {
    rk_recovery *recovery = RK_EDITOR_SERVICE(editor, rk_recovery);
    for (size_t i = 0; i < recovery->offers.count; i++) {
        take_back(recovery, &recovery->offers.items[i]);
    }
    recovery->offers.count = 0;
}

void rk_recovery_decline(rk_editor *editor) {
    rk_recovery *recovery = RK_EDITOR_SERVICE(editor, rk_recovery);
    for (size_t i = 0; i < recovery->offers.count; i++) {
        remove_offer(recovery, &recovery->offers.items[i]);
    }
    recovery->offers.count = 0;
}

static void destroy_recovery(void *instance) {
    rk_recovery *recovery = instance;
    rk_remove_tree(recovery->folder, NULL);
    json_decref(recovery->tiled);
    rk_lock_release(recovery->lock);
    rk_array_free(&recovery->changed);
    rk_array_free(&recovery->offers);
    rk_array_free(&recovery->file);
    rk_array_free(&recovery->bytes);
    rk_arena_free(&recovery->arena);
    free(recovery);
}

void rk_editor_add_recovery(rk_editor *editor) {
    rk_recovery *recovery = RK_NEW(rk_recovery, 1);
    recovery->editor = editor;
    recovery->folder = rk_arena_format(&recovery->arena, "%s/" FOLDER "/%016llx", rk_editor_folder(editor),
                                       (unsigned long long)rk_random_bits());
    find_offers(recovery);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_recovery", recovery, poll_recovery, destroy_recovery});
    RK_SUBSCRIBE(editor->events, rk_document_changed, note_change, .user = recovery, .owner = recovery);
    RK_SUBSCRIBE(editor->events, rk_document_saved, note_save, .user = recovery, .owner = recovery);
    RK_SUBSCRIBE(editor->events, rk_document_closing, note_closing, .user = recovery, .owner = recovery);
    RK_SUBSCRIBE(editor->events, rk_document_moving, note_move, .user = recovery, .owner = recovery);
}
