// New files are first written into the trash, so that bringing them in is a step like any other.
#include "editor/assets/operations.h"

#include "assets/kinds.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "editor/assets/codes.h"
#include "editor/assets/file_steps.h"
#include "editor/core/editor.h"
#include "editor/scenes/selection.h"
#include "editor/viewport/asset_drop.h"

typedef struct arrival {
    rk_editor *editor;
    const char *trash;
    rk_path_changes changes;
    rk_map taken;  ///< The paths that are going to be filled.
    rk_map copied; ///< The files that have come along with another.
    rk_strings selected;
    rk_arena arena;
} arrival;

static arrival begin(rk_editor *editor) {
    arrival work = {editor};
    work.trash = rk_new_trash_folder(&work.arena);
    return work;
}

static bool finish(arrival *work, bool ok, const char *label, rk_error *err) {
    if (!ok) {
        rk_remove_tree(rk_asset_file(work->editor, work->trash, &work->arena), NULL);
    }
    ok = ok && rk_file_step(work->editor, label, RK_FILES_SWAP, &work->changes, err);
    if (ok && work->selected.count > 0) {
        rk_select_assets(work->editor, work->selected.items, work->selected.count, RK_SELECT_ONLY);
    }
    rk_path_changes_free(&work->changes);
    rk_map_free(&work->taken);
    rk_map_free(&work->copied);
    rk_array_free(&work->selected);
    rk_arena_free(&work->arena);
    return ok;
}

static bool is_free(arrival *work, const char *path) {
    return !rk_map_get(&work->taken, rk_hash_name(path), NULL) &&
           rk_path_kind_of(rk_asset_file(work->editor, path, &work->arena)) == RK_PATH_MISSING;
}

static int stem_length(const char *path) {
    const char *ending = strrchr(rk_path_name(path), '.');
    return (int)(ending != NULL ? (size_t)(ending - path) : strlen(path));
}

static const char *free_path(arrival *work, const char *wanted) {
    const char *path = wanted;
    for (unsigned number = 2; !is_free(work, path); number++) {
        path = rk_arena_format(&work->arena, "%.*s_%u%s", stem_length(wanted), wanted, number,
                               wanted + stem_length(wanted));
    }
    return path;
}

/// Returns the file to write, which is going to be at `path`.
static const char *stage(arrival *work, const char *path) {
    const char *staged = rk_path_join(&work->arena, work->trash, path);
    rk_map_put(&work->taken, rk_hash_name(path), 0);
    rk_path_changes_add(&work->changes, staged, path);
    return rk_asset_file(work->editor, staged, &work->arena);
}

static bool put(arrival *work, const char *file, const char *bytes, size_t size, rk_error *err) {
    return rk_make_folder(rk_path_folder(&work->arena, file), err) && rk_write_file(file, bytes, size, err);
}

static bool copy_file(arrival *work, const char *from, const char *to, rk_error *err) {
    rk_text bytes = {0};
    const bool ok = rk_read_file(from, &bytes, err) && put(work, to, rk_text_string(&bytes), bytes.count, err);
    rk_array_free(&bytes);
    return ok;
}

/// Metas stay behind, since a copy is another asset.
static bool copy(arrival *work, const char *from, const char *path, rk_error *err) {
    const char *to = stage(work, path);
    if (rk_path_kind_of(from) != RK_PATH_FOLDER) {
        return copy_file(work, from, to, err);
    }
    rk_strings files = {0};
    bool ok = rk_list_files(&work->arena, from, &files, err) && rk_make_folder(to, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        ok = rk_ends_with_ignoring_case(files.items[i], RK_META_ENDING) ||
             copy_file(work, rk_path_join(&work->arena, from, files.items[i]),
                       rk_path_join(&work->arena, to, files.items[i]), err);
    }
    rk_array_free(&files);
    return ok;
}

static bool copy_alone(arrival *work, const char *from, const char *wanted, rk_error *err) {
    const char *path = free_path(work, wanted);
    rk_array_push(&work->selected, path);
    return copy(work, from, path, err);
}

/// Extends `files` by all that they name. Only assets count: a file property might name any file of the maker's.
static void add_named_files(rk_strings *files, rk_arena *arena) {
    rk_map seen = {0};
    rk_text text = {0};
    rk_map_put(&seen, rk_hash_name(files->items[0]), 0);
    for (size_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        rk_mentions found = {0};
        if (rk_may_mention(file) && rk_read_text_file(file, &text, NULL)) {
            rk_find_mentions(file, &text, arena, &found);
        }
        for (size_t at = 0; at < found.count; at++) {
            const char *written = rk_path_with_slashes(arena, found.items[at].text);
            const char *named = rk_path_collapse(arena, rk_path_join(arena, rk_relative_base(file, arena), written));
            if (found.items[at].form == RK_MENTION_RELATIVE && !found.items[at].is_output && written[0] != '/' &&
                (rk_has_built_in_ending(named) || rk_may_mention(named)) && rk_path_kind_of(named) == RK_PATH_FILE &&
                !rk_map_get(&seen, rk_hash_name(named), NULL)) {
                rk_map_put(&seen, rk_hash_name(named), 0);
                rk_array_push(files, named);
            }
        }
        rk_array_free(&found);
    }
    rk_array_free(&text);
    rk_map_free(&seen);
}

/// The length of the folder that holds them all, with its slash.
static size_t shared_length(const rk_strings *files, rk_arena *arena) {
    const char *folder = rk_path_folder(arena, files->items[0]);
    for (size_t i = 1; i < files->count; i++) {
        while (folder[1] != '\0' && !rk_file_is_within(files->items[i], folder)) {
            folder = rk_path_folder(arena, folder);
        }
    }
    return strlen(folder) + (folder[1] != '\0');
}

/// Whether `path` has the same bytes, or is about to.
static bool is_there(arrival *work, const char *file, const char *path) {
    const bool is_staged = rk_map_get(&work->taken, rk_hash_name(path), NULL);
    const char *other = is_staged ? rk_path_join(&work->arena, work->trash, path) : path;
    rk_text a = {0};
    rk_text b = {0};
    const bool is_same = rk_read_file(rk_asset_file(work->editor, other, &work->arena), &a, NULL) &&
                         rk_read_file(file, &b, NULL) && a.count == b.count &&
                         memcmp(rk_text_string(&a), rk_text_string(&b), a.count) == 0;
    rk_array_free(&a);
    rk_array_free(&b);
    return is_same;
}

/// They keep their places among themselves, so that no path in them need change.
static bool copy_together(arrival *work, const rk_strings *files, const char *folder, rk_error *err) {
    const size_t skipped = shared_length(files, &work->arena);
    bool fits = true;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = rk_path_join(&work->arena, folder, files->items[i] + skipped);
        fits &= is_free(work, path) || is_there(work, files->items[i], path);
    }
    if (!fits) {
        const char *name = rk_path_name(files->items[0]);
        const char *stem = rk_arena_format(&work->arena, "%.*s", stem_length(name), name);
        folder = free_path(work, rk_path_join(&work->arena, folder, stem));
        rk_map_put(&work->taken, rk_hash_name(folder), 0);
    }
    rk_array_push(&work->selected, rk_path_join(&work->arena, folder, files->items[0] + skipped));
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        const char *path = rk_path_join(&work->arena, folder, files->items[i] + skipped);
        rk_map_put(&work->copied, rk_hash_name(files->items[i]), 0);
        ok = !is_free(work, path) || copy(work, files->items[i], path, err);
    }
    return ok;
}

/// Imports it only if `names_others` says of it what is so.
static bool import(arrival *work, const char *file, const char *folder, bool names_others, rk_error *err) {
    const char *name = rk_path_name(file);
    if (name[0] == '.' || name[0] == '\0' || rk_file_is_within(rk_editor_folder(work->editor), file)) {
        return rk_fail(err, RK_CODE_BAD_ASSET_NAME, (rk_place){file},
                       "%s is hidden, or holds the project itself; import other files", file);
    }
    rk_strings files = {0};
    rk_array_push(&files, file);
    add_named_files(&files, &work->arena);
    const bool is_due = (files.count > 1) == names_others && !rk_map_get(&work->copied, rk_hash_name(file), NULL) &&
                        !rk_ends_with_ignoring_case(name, RK_META_ENDING);
    const bool ok = !is_due || (names_others ? copy_together(work, &files, folder, err)
                                             : copy_alone(work, file, rk_path_join(&work->arena, folder, name), err));
    rk_array_free(&files);
    return ok;
}

bool rk_assets_import(rk_editor *editor, rk_path_list files, const char *folder, rk_error *err) {
    arrival work = begin(editor);
    bool ok = true;
    // Maps first, so that an image that is dropped with its map does not come twice.
    for (size_t i = 0; ok && i < 2 * files.count; i++) {
        ok = import(&work, rk_path_collapse(&work.arena, files.items[i % files.count]), folder, i < files.count, err);
    }
    return finish(&work, ok, "Import", err);
}

bool rk_assets_duplicate(rk_editor *editor, rk_path_list paths, rk_error *err) {
    arrival work = begin(editor);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = rk_arena_string(&work.arena, paths.items[i]);
        ok = copy_alone(&work, rk_asset_file(editor, path, &work.arena), path, err);
    }
    return finish(&work, ok, "Duplicate", err);
}

const char *rk_free_asset_path(rk_editor *editor, const char *wanted, rk_arena *arena) {
    arrival work = {editor};
    const char *path = rk_arena_string(arena, free_path(&work, wanted));
    rk_arena_free(&work.arena);
    return path;
}

bool rk_asset_add(rk_editor *editor, const char *path, const char *text, rk_error *err) {
    arrival work = begin(editor);
    const char *label = rk_arena_format(&work.arena, "Create %s", rk_path_name(path));
    return finish(&work, put(&work, stage(&work, path), text, strlen(text), err), label, err);
}

bool rk_assets_take_drop(rk_editor *editor, const char *lines, const char *folder, rk_error *err) {
    rk_arena arena = {0};
    rk_strings paths = {0};
    rk_strings own = {0};
    rk_strings foreign = {0};
    folder = rk_arena_string(&arena, folder);
    rk_dropped_paths(editor, lines, &arena, &paths);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = rk_path_collapse(&arena, paths.items[i]);
        rk_strings *list = path[0] == '/' ? &foreign : &own;
        rk_array_push(list, path);
        ok = (path[0] != '.' && rk_path_kind_of(rk_asset_file(editor, path, &arena)) != RK_PATH_MISSING) ||
             rk_fail(err, RK_CODE_ASSET_NOT_THERE, (rk_place){0},
                     "'%s' is no file on this computer; drop files or folders", paths.items[i]);
    }
    const bool is_mixed = own.count > 0 && foreign.count > 0;
    if (is_mixed) {
        rk_editor_begin(editor, "Move and import");
    }
    ok = ok && rk_assets_move(editor, (rk_path_list){own.items, own.count}, folder, err) &&
         rk_assets_import(editor, (rk_path_list){foreign.items, foreign.count}, folder, err);
    if (is_mixed) {
        (ok ? rk_editor_commit : rk_editor_cancel)(editor);
    }
    rk_array_free(&paths);
    rk_array_free(&own);
    rk_array_free(&foreign);
    rk_arena_free(&arena);
    return ok;
}
