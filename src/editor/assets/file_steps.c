#include "editor/assets/file_steps.h"

#include "assets/retarget.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/entries.h"
#include "base/os/path.h"
#include "base/os/random.h"
#include "base/unicode.h"
#include "editor/assets/codes.h"
#include "editor/core/codes.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "runtime/game.h"
#include <time.h>

/// Among a step's `known`, for a text that it leaves as it is.
#define UNCHANGED UINT64_MAX
#define TRASH "../.retick/editor/trash"

enum { DAYS_IN_TRASH = 30, SECONDS_A_DAY = 86400 };

/// A service.
typedef struct rk_file_steps {
    rk_editor *editor;
} rk_file_steps;

/// Its arrays go by direction: 0 is doing, and 1 undoing.
typedef struct step {
    rk_editor *editor;
    rk_file_step_kind kind;
    rk_path_changes changes[2];
    bool is_done;
    /// What each text that it has made was before, so that going back gives the very same bytes.
    rk_map known[2];
    RK_ARRAY(rk_text) texts;
} step;

typedef struct rewrite {
    const char *path; ///< After the moves.
    rk_text before, after;
} rewrite;

typedef struct follower {
    rk_document *document;
    const char *path;    ///< From the project, after the moves.
    const char *unsaved; ///< May be NULL.
} follower;

/// One doing or undoing.
typedef struct run {
    step *step;
    bool is_back;
    const rk_path_changes *changes, *moves;
    rk_retargeting retargeting;
    RK_ARRAY(rewrite) rewrites;
    RK_ARRAY(follower) followers;
    rk_strings written;
    size_t renamed_count, written_count;
    rk_arena arena;
} run;

const char *rk_new_trash_folder(rk_arena *arena) {
    char date[RK_DATE_TEXT_SIZE];
    rk_clock_date(date);
    return rk_arena_format(arena, TRASH "/%s-%08x", date, (uint32_t)rk_random_bits());
}

const char *rk_project_path(const char *path, rk_arena *arena) {
    return rk_path_collapse(arena, rk_path_join(arena, "assets", path));
}

const char *rk_asset_file(const rk_editor *editor, const char *path, rk_arena *arena) {
    return rk_editor_file(editor, arena, rk_project_path(path, arena));
}

bool rk_file_is_within(const char *path, const char *outer) {
    const size_t length = strlen(outer);
    return length == 0 || (strncmp(path, outer, length) == 0 && (path[length] == '\0' || path[length] == '/'));
}

static bool is_same_text(const rk_text *a, const rk_text *b) {
    return a->count == b->count && memcmp(rk_text_string(a), rk_text_string(b), a->count) == 0;
}

static uint64_t key_of(const char *path, const rk_text *text) {
    return rk_hash_combine(rk_hash_name(path), rk_hash_bytes(rk_text_string(text), text->count));
}

static void remember(run *work, const char *path, const rk_text *before, const rk_text *after) {
    step *self = work->step;
    const uint64_t key = key_of(rk_path_after(work->moves, path, &work->arena), after);
    const bool is_same = is_same_text(before, after);
    rk_map_put(&self->known[!work->is_back], key, is_same ? UNCHANGED : self->texts.count);
    if (!is_same) {
        rk_text copy = {0};
        rk_text_append_bytes(&copy, before->items, before->count);
        rk_array_push(&self->texts, copy);
    }
}

/// Only UTF-8 is rewritten, so a reference in UTF-16 would be left behind.
static bool check_encoding(run *work, const char *path, const rk_text *before, rk_error *err) {
    rk_text decoded = {0};
    rk_text changed = {0};
    rk_text_append_bytes(&decoded, before->items, before->count);
    bool ok = !rk_decode_text(&decoded, path, NULL);
    ok = ok || (rk_retarget(&work->retargeting, path, &decoded, &changed, NULL) && is_same_text(&decoded, &changed));
    rk_array_free(&decoded);
    rk_array_free(&changed);
    return ok || rk_fail(err, RK_CODE_CANNOT_REWRITE, (rk_place){rk_project_path(path, &work->arena)},
                         "%s has to change, but is saved as UTF-16; save it as UTF-8 first", path);
}

static bool translate(run *work, const char *path, const rk_text *before, rk_text *after, rk_error *err) {
    step *self = work->step;
    uint64_t index = UNCHANGED;
    const bool is_known = rk_map_get(&self->known[work->is_back], key_of(path, before), &index);
    // Which references led to the other file all along can no longer be told.
    if (is_known || (self->kind == RK_FILES_REPOINT && work->is_back)) {
        const rk_text *result = index != UNCHANGED ? &self->texts.items[index] : before;
        rk_text_append_bytes(after, rk_text_string(result), result->count);
        return true;
    }
    const bool ok = (strlen(rk_text_string(before)) == before->count || check_encoding(work, path, before, err)) &&
                    rk_retarget(&work->retargeting, path, before, after, err);
    if (ok) {
        remember(work, path, before, after);
    }
    return ok;
}

static bool plan_document(run *work, const char *path, bool is_rewritten, rk_error *err) {
    rk_document *document = rk_editor_find_document(work->step->editor, rk_project_path(path, &work->arena));
    if (document == NULL) {
        return true;
    }
    const char *moved = rk_path_after(work->moves, path, &work->arena);
    follower next = {document, rk_project_path(moved, &work->arena)};
    rk_text before = {0};
    rk_text after = {0};
    bool ok = true;
    if (rk_document_has_unsaved_edits(document)) {
        rk_document_text(document, &before);
        ok = translate(work, path, &before, &after, err);
        next.unsaved = rk_arena_string(&work->arena, rk_text_string(&after));
    }
    if (ok && (is_rewritten || moved != path || !is_same_text(&before, &after))) {
        rk_array_push(&work->followers, next);
        ok = !rk_document_is_outdated(document) ||
             rk_fail(err, RK_CODE_CHANGED_ON_DISK, (rk_place){document->path},
                     "%s has been changed outside the editor; reload or overwrite it first", document->path);
    }
    rk_array_free(&before);
    rk_array_free(&after);
    return ok;
}

static bool plan_file(run *work, const char *path, rk_error *err) {
    rewrite next = {rk_path_after(work->moves, path, &work->arena)};
    const char *file = rk_asset_file(work->step->editor, path, &work->arena);
    const bool ok = rk_read_file(file, &next.before, err) && translate(work, path, &next.before, &next.after, err);
    const bool is_rewritten = ok && !is_same_text(&next.before, &next.after);
    if (is_rewritten) {
        rk_array_push(&work->rewrites, next);
        rk_array_push(&work->written, next.path);
    } else {
        rk_array_free(&next.before);
        rk_array_free(&next.after);
    }
    return ok && plan_document(work, path, is_rewritten, err);
}

static bool plan(run *work, const rk_catalog *catalog, rk_error *err) {
    const rk_builder *parts = rk_editor_game(work->step->editor)->parts;
    rk_strings sources = {0};
    rk_list_sources(catalog, parts->importers.items, parts->importers.count, &work->arena, &sources);
    rk_map listed = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sources.count; i++) {
        rk_map_put(&listed, rk_hash_name(sources.items[i]), 0);
        ok = plan_file(work, sources.items[i], err);
    }
    for (size_t i = 0; ok && i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (rk_path_after(work->moves, asset->path, &work->arena) != asset->path) {
            // A meta says where its asset is.
            ok = (!asset->has_meta ||
                  plan_file(work, rk_arena_format(&work->arena, "%s" RK_META_ENDING, asset->path), err)) &&
                 (rk_map_get(&listed, asset->id, NULL) || plan_document(work, asset->path, false, err));
        }
    }
    rk_map_free(&listed);
    rk_array_free(&sources);
    return ok;
}

static bool rename_file(run *work, const char *from_path, const char *to_path, rk_error *err) {
    const char *from = rk_asset_file(work->step->editor, from_path, &work->arena);
    const char *to = rk_asset_file(work->step->editor, to_path, &work->arena);
    if (rk_path_kind_of(from) == RK_PATH_MISSING) {
        return rk_fail(err, RK_CODE_ASSET_NOT_THERE, (rk_place){from}, "%s is no longer there; put it back first",
                       rk_path_name(from));
    }
    if (rk_path_kind_of(to) != RK_PATH_MISSING) {
        return rk_fail(err, RK_CODE_ASSET_IN_THE_WAY, (rk_place){to}, "%s exists already; choose another name or place",
                       to_path);
    }
    if (!rk_make_folder(rk_path_folder(&work->arena, to), err) || !rk_rename(from, to, err)) {
        return false;
    }
    if (rk_path_kind_of(to) == RK_PATH_MISSING) {
        rk_rename(to, from, NULL);
        return rk_fail(err, RK_CODE_ASSET_NOT_THERE, (rk_place){from},
                       "%s is a link that would lead nowhere from there; move it by hand", rk_path_name(from));
    }
    return true;
}

static bool write_text(run *work, const rewrite *file, const rk_text *text, rk_error *err) {
    return rk_write_file(rk_asset_file(work->step->editor, file->path, &work->arena), text->items, text->count, err);
}

static bool carry_out(run *work, rk_error *err) {
    for (; work->step->kind != RK_FILES_REPOINT && work->renamed_count < work->changes->all.count;
         work->renamed_count++) {
        const rk_path_change change = work->changes->all.items[work->renamed_count];
        if (!rename_file(work, change.from, change.to, err)) {
            return false;
        }
        rk_array_push(&work->written, change.from);
        rk_array_push(&work->written, change.to);
    }
    for (; work->written_count < work->rewrites.count; work->written_count++) {
        const rewrite *file = &work->rewrites.items[work->written_count];
        if (!write_text(work, file, &file->after, err)) {
            return false;
        }
    }
    return true;
}

static void roll_back(run *work) {
    rk_error err;
    while (work->written_count > 0) {
        const rewrite *file = &work->rewrites.items[--work->written_count];
        if (!write_text(work, file, &file->before, &err)) {
            rk_editor_tell(work->step->editor, &err);
        }
    }
    while (work->renamed_count > 0) {
        const rk_path_change change = work->changes->all.items[--work->renamed_count];
        if (!rename_file(work, change.to, change.from, &err)) {
            rk_editor_tell(work->step->editor, &err);
        }
    }
}

static void follow(void *user) {
    const run *work = user;
    rk_editor *editor = work->step->editor;
    rk_error err;
    for (size_t i = 0; i < work->followers.count; i++) {
        const follower *next = &work->followers.items[i];
        if (!rk_document_follow(next->document, next->path, next->unsaved, &err)) {
            rk_editor_tell(editor, &err);
        }
    }
    const rk_path_changes none = {0};
    RK_PUBLISH(editor->events, rk_files_rearranged, &(rk_files_rearranged){work->moves != NULL ? work->moves : &none});
}

static void end_run(run *work) {
    for (size_t i = 0; i < work->rewrites.count; i++) {
        rk_array_free(&work->rewrites.items[i].before);
        rk_array_free(&work->rewrites.items[i].after);
    }
    rk_retargeting_free(&work->retargeting);
    rk_array_free(&work->rewrites);
    rk_array_free(&work->followers);
    rk_array_free(&work->written);
    rk_arena_free(&work->arena);
}

static void mark_trashed_documents(const rk_editor *editor, rk_arena *arena) {
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        document->is_trashed = rk_path_kind_of(rk_editor_file(editor, arena, document->path)) == RK_PATH_MISSING &&
                               !rk_document_has_unsaved_edits(document);
    }
}

static bool go(step *self, bool is_back, rk_error *err) {
    const rk_path_changes *changes = &self->changes[is_back];
    run work = {self, is_back, changes, self->kind == RK_FILES_MOVE ? changes : NULL};
    // The editor's catalog may not have caught up with the disk.
    rk_catalog catalog = {0};
    bool ok =
        self->kind == RK_FILES_SWAP || rk_catalog_scan(&catalog, rk_asset_file(self->editor, "", &work.arena), err);
    if (ok && self->kind != RK_FILES_SWAP) {
        rk_retargeting_init(&work.retargeting, &catalog, changes, work.moves != NULL);
        ok = plan(&work, &catalog, err);
    }
    ok = ok && carry_out(&work, err);
    if (ok) {
        self->is_done = !is_back;
        if (self->kind == RK_FILES_SWAP) {
            mark_trashed_documents(self->editor, &work.arena);
        }
        rk_editor_rearrange_assets(self->editor, &work.written, follow, &work);
        rk_editor_wake(self->editor);
    } else {
        roll_back(&work);
    }
    end_run(&work);
    rk_catalog_free(&catalog);
    return ok;
}

/// The history moves on whatever happens, so after a failure the opposite move has nothing to do.
static void go_for_history(step *self, bool is_back) {
    rk_error err;
    if (self->is_done == is_back && !go(self, is_back, &err)) {
        rk_editor_tell(self->editor, &err);
    }
}

static void apply_step(void *user) {
    go_for_history(user, false);
}

static void revert_step(void *user) {
    go_for_history(user, true);
}

static void destroy_step(void *user) {
    step *self = user;
    for (size_t i = 0; i < RK_COUNT(self->changes); i++) {
        rk_path_changes_free(&self->changes[i]);
        rk_map_free(&self->known[i]);
    }
    for (size_t i = 0; i < self->texts.count; i++) {
        rk_array_free(&self->texts.items[i]);
    }
    rk_array_free(&self->texts);
    free(self);
}

bool rk_file_step(rk_editor *editor, const char *label, rk_file_step_kind kind, rk_path_changes *changes,
                  rk_error *err) {
    step *self = RK_NEW(step, 1);
    *self = (step){editor, kind, {*changes}};
    *changes = (rk_path_changes){0};
    for (size_t i = self->changes[0].all.count; i-- > 0;) {
        rk_path_changes_add(&self->changes[1], self->changes[0].all.items[i].to, self->changes[0].all.items[i].from);
    }
    const bool is_empty = self->changes[0].all.count == 0;
    if (is_empty || !go(self, false, err)) {
        destroy_step(self);
        return is_empty;
    }
    rk_editor_do(editor, label, NULL, &(rk_undoable){self, apply_step, revert_step, destroy_step});
    return true;
}

/// Not within the step, since closing a document cuts its steps out of the history.
static uint32_t close_trashed_documents(void *instance) {
    const rk_editor *editor = ((const rk_file_steps *)instance)->editor;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL;) {
        if (document->is_trashed && !rk_document_has_unsaved_edits(document) &&
            !rk_history_can_redo_in(editor, document)) {
            rk_document_close(document);
        } else {
            i++;
        }
    }
    return RK_POLL_IDLE;
}

static bool is_trash_folder(const char *name) {
    const size_t length = sizeof "YYYYMMDD-HHMMSS-RRRRRRRR" - 1;
    return strlen(name) == length && strspn(name, "0123456789abcdef-") == length;
}

/// Only as the project opens, when no step can lead there. What the editor did not name stays.
static void empty_old_trash(const rk_editor *editor) {
    rk_arena arena = {0};
    const char *trash = rk_asset_file(editor, TRASH, &arena);
    const int64_t limit = (int64_t)time(NULL) - (int64_t)DAYS_IN_TRASH * SECONDS_A_DAY;
    rk_strings names = {0};
    rk_list_subfolders(&arena, trash, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *folder = rk_path_join(&arena, trash, names.items[i]);
        if (is_trash_folder(names.items[i]) && rk_file_changed_at(folder) < limit) {
            rk_remove_tree(folder, NULL);
        }
    }
    rk_array_free(&names);
    rk_arena_free(&arena);
}

void rk_editor_add_file_steps(rk_editor *editor) {
    empty_old_trash(editor);
    rk_file_steps *self = RK_ARENA_NEW(&editor->arena, rk_file_steps, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_file_steps", self, close_trashed_documents});
}
