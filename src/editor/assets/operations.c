#include "editor/assets/operations.h"

#include "assets/reach.h"
#include "assets/repair.h"
#include "assets/settings.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/os/path.h"
#include "base/os/random.h"
#include "base/unicode.h"
#include "editor/assets/codes.h"
#include "editor/assets/file_steps.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "runtime/game.h"

const char *rk_asset_folder(const char *path, rk_arena *arena) {
    return strchr(path, '/') != NULL ? rk_path_folder(arena, path) : "";
}

static rk_path_kind kind_at(const rk_editor *editor, const char *path, rk_arena *arena) {
    return rk_path_kind_of(rk_asset_file(editor, path, arena));
}

static void add_with_meta(const rk_editor *editor, rk_path_changes *changes, const char *from, const char *to) {
    rk_arena arena = {0};
    const char *meta = rk_arena_format(&arena, "%s" RK_META_ENDING, from);
    // Unless a folder that holds it is on its way already.
    if (rk_path_after(changes, from, &arena) == from && strcmp(from, to) != 0) {
        rk_path_changes_add(changes, from, to);
        if (kind_at(editor, meta, &arena) == RK_PATH_FILE) {
            rk_path_changes_add(changes, meta, rk_arena_format(&arena, "%s" RK_META_ENDING, to));
        }
    }
    rk_arena_free(&arena);
}

static const char *label_for(const char *verb, rk_path_list paths, rk_arena *arena) {
    return paths.count == 1 ? rk_arena_format(arena, "%s %s", verb, rk_path_name(paths.items[0]))
                            : rk_arena_format(arena, "%s %zu assets", verb, paths.count);
}

bool rk_assets_move(rk_editor *editor, rk_path_list paths, const char *folder, rk_error *err) {
    for (size_t i = 0; i < paths.count; i++) {
        if (rk_file_is_within(folder, paths.items[i])) {
            return rk_fail(err, RK_CODE_ASSET_IN_THE_WAY, (rk_place){0},
                           "a folder cannot move into itself; choose another place");
        }
    }
    rk_arena arena = {0};
    rk_path_changes changes = {0};
    for (size_t i = 0; i < paths.count; i++) {
        add_with_meta(editor, &changes, paths.items[i], rk_path_join(&arena, folder, rk_path_name(paths.items[i])));
    }
    const bool ok = rk_file_step(editor, label_for("Move", paths, &arena), RK_FILES_MOVE, &changes, err);
    rk_arena_free(&arena);
    return ok;
}

static bool check_name(const char *name, rk_error *err) {
    char plain[256];
    rk_copy_plain_text(plain, sizeof plain, name, strlen(name));
    return (name[0] != '\0' && name[0] != '.' && strpbrk(name, "/\\:") == NULL && strcmp(plain, name) == 0 &&
            !rk_ends_with_ignoring_case(name, RK_META_ENDING)) ||
           rk_fail(err, RK_CODE_BAD_ASSET_NAME, (rk_place){0},
                   "an asset cannot have that name; leave out / \\ : and a dot at the start");
}

bool rk_asset_rename(rk_editor *editor, const char *path, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *ending = kind_at(editor, path, &arena) == RK_PATH_FILE ? strrchr(rk_path_name(path), '.') : NULL;
    const bool lacks_ending = ending != NULL && !rk_ends_with_ignoring_case(name, ending);
    const char *whole = rk_arena_format(&arena, "%s%s", name, lacks_ending ? ending : "");
    rk_path_changes changes = {0};
    bool ok = check_name(whole, err);
    if (ok) {
        add_with_meta(editor, &changes, path, rk_path_join(&arena, rk_asset_folder(path, &arena), whole));
        ok = rk_file_step(editor, label_for("Rename", (rk_path_list){&path, 1}, &arena), RK_FILES_MOVE, &changes, err);
    }
    rk_arena_free(&arena);
    return ok;
}

static void append_unsaved(void *user, const char *path, rk_text *text) {
    rk_arena arena = {0};
    const rk_document *document = rk_editor_find_document(user, rk_project_path(path, &arena));
    if (document != NULL && rk_document_has_unsaved_edits(document)) {
        rk_document_text(document, text);
    }
    rk_arena_free(&arena);
}

void rk_assets_list_users(rk_editor *editor, rk_path_list paths, rk_arena *arena, rk_strings *users) {
    const rk_builder *parts = rk_editor_game(editor)->parts;
    rk_catalog catalog;
    rk_catalog_scan(&catalog, rk_asset_file(editor, "", arena), NULL);
    rk_asset_graph graph = {0};
    rk_usage_build(&graph,
                   &(rk_usage_desc){&catalog, parts->importers.items, parts->importers.count, append_unsaved, editor});
    rk_path_changes concerned = {0};
    for (size_t i = 0; i < paths.count; i++) {
        rk_path_changes_add(&concerned, paths.items[i], "");
    }
    rk_map listed = {0};
    for (size_t i = 0; i < catalog.assets.count; i++) {
        const char *path = catalog.assets.items[i].path;
        const rk_path_list found = rk_asset_graph_dependants(&graph, path);
        for (size_t at = 0; at < found.count && rk_path_after(&concerned, path, arena) != path; at++) {
            const char *user = found.items[at];
            if (rk_path_after(&concerned, user, arena) == user && !rk_map_get(&listed, rk_hash_name(user), NULL)) {
                rk_map_put(&listed, rk_hash_name(user), 0);
                rk_array_push(users, rk_arena_string(arena, user));
            }
        }
    }
    rk_map_free(&listed);
    rk_path_changes_free(&concerned);
    rk_asset_graph_free(&graph);
    rk_catalog_free(&catalog);
}

rk_place rk_asset_place_of_use(rk_editor *editor, const char *user, const char *path, rk_arena *arena) {
    rk_place place = {rk_project_path(user, arena)};
    rk_text text = {0};
    rk_mentions found = {0};
    rk_targets targets;
    rk_targets_init(&targets, rk_editor_catalog(editor), NULL);
    rk_read_text_file(rk_asset_file(editor, user, arena), &text, NULL);
    rk_find_mentions(user, &text, arena, &found);
    for (size_t i = 0; place.line == 0 && i < found.count; i++) {
        const char *target = rk_mention_target(&targets, user, &found.items[i], arena);
        if (target != NULL && rk_file_is_within(target, path)) {
            place = rk_place_after((rk_place){place.file, 1, 1}, text.items, found.items[i].start);
        }
    }
    rk_targets_free(&targets);
    rk_array_free(&found);
    rk_array_free(&text);
    return place;
}

static bool check_unedited(const rk_editor *editor, rk_path_list paths, rk_arena *arena, rk_error *err) {
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        for (size_t at = 0; rk_document_has_unsaved_edits(document) && at < paths.count; at++) {
            if (rk_file_is_within(document->path, rk_project_path(paths.items[at], arena))) {
                return rk_fail(err, RK_CODE_ASSET_HAS_EDITS, (rk_place){document->path},
                               "%s has unsaved edits; save or close it first", document->path);
            }
        }
    }
    return true;
}

static bool check_unused(rk_editor *editor, rk_path_list paths, rk_arena *arena, rk_error *err) {
    rk_strings users = {0};
    rk_assets_list_users(editor, paths, arena, &users);
    const bool ok =
        users.count == 0 || rk_fail(err, RK_CODE_ASSET_IN_USE, (rk_place){rk_project_path(users.items[0], arena)},
                                    "%s still uses it; replace its uses first", rk_project_path(users.items[0], arena));
    rk_array_free(&users);
    return ok;
}

bool rk_assets_delete(rk_editor *editor, rk_path_list paths, bool is_forced, rk_error *err) {
    rk_arena arena = {0};
    bool ok = check_unedited(editor, paths, &arena, err) && (is_forced || check_unused(editor, paths, &arena, err));
    if (ok) {
        const char *trash = rk_new_trash_folder(&arena);
        rk_path_changes changes = {0};
        for (size_t i = 0; i < paths.count; i++) {
            add_with_meta(editor, &changes, paths.items[i], rk_path_join(&arena, trash, paths.items[i]));
        }
        ok = rk_file_step(editor, label_for("Delete", paths, &arena), RK_FILES_SWAP, &changes, err);
    }
    rk_arena_free(&arena);
    return ok;
}

bool rk_asset_replace_uses(rk_editor *editor, const char *path, const char *other, rk_error *err) {
    const rk_asset *old = rk_catalog_find(rk_editor_catalog(editor), rk_hash_name(path));
    const rk_asset *next = rk_catalog_find(rk_editor_catalog(editor), rk_hash_name(other));
    if (next == NULL || next == old ||
        (old != NULL && strcmp(old->kind != NULL ? old->kind : "", next->kind != NULL ? next->kind : "") != 0)) {
        return rk_fail(err, RK_CODE_UNLIKE_ASSETS, (rk_place){0},
                       "%s cannot stand for %s; choose another asset of the same kind", other, path);
    }
    rk_arena arena = {0};
    rk_path_changes changes = {0};
    rk_path_changes_add(&changes, path, other);
    const char *label = label_for("Replace the uses of", (rk_path_list){&path, 1}, &arena);
    const bool ok = rk_file_step(editor, label, RK_FILES_REPOINT, &changes, err);
    rk_arena_free(&arena);
    return ok;
}

bool rk_asset_merge(rk_editor *editor, const char *path, const char *other, rk_error *err) {
    rk_arena arena = {0};
    // It may be the catalog's, which the first half replaces.
    const rk_path_list gone = {RK_STRINGS(rk_arena_string(&arena, path)), 1};
    rk_editor_begin(editor, label_for("Merge", gone, &arena));
    const bool ok = rk_asset_replace_uses(editor, path, other, err) && rk_assets_delete(editor, gone, false, err);
    (ok ? rk_editor_commit : rk_editor_cancel)(editor);
    rk_arena_free(&arena);
    return ok;
}

bool rk_assets_new_folder(rk_editor *editor, const char *folder, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *made = rk_path_join(&arena, rk_new_trash_folder(&arena), name);
    bool ok = check_name(name, err) && rk_make_folder(rk_asset_file(editor, made, &arena), err);
    if (ok) {
        rk_path_changes changes = {0};
        rk_path_changes_add(&changes, made, rk_path_join(&arena, folder, name));
        ok = rk_file_step(editor, label_for("Create", (rk_path_list){&name, 1}, &arena), RK_FILES_SWAP, &changes, err);
    }
    rk_arena_free(&arena);
    return ok;
}

/// Writes what the meta of the asset at `path` is to become to the file `draft`. Takes `value`.
static bool draft_meta(const rk_editor *editor, const char *path, const char *key, json_t *value, const char *draft,
                       rk_error *err) {
    rk_arena arena = {0};
    const char *file = rk_asset_file(editor, path, &arena);
    const char *old = rk_arena_format(&arena, "%s" RK_META_ENDING, file);
    rk_content_hashes hashes = {0};
    rk_meta meta = {{rk_random_bits(), rk_random_bits()}, rk_content_hash(&hashes, &(rk_asset){.file = file}), path};
    rk_json_document json = {0};
    bool ok = (rk_path_kind_of(old) == RK_PATH_MISSING || rk_meta_read(&meta, &arena, old, err)) &&
              rk_make_folder(rk_path_folder(&arena, draft), err) && rk_meta_write(&meta, draft, old, err) &&
              rk_json_load(&json, draft, err);
    if (ok) {
        json_t *settings = rk_import_settings(file);
        settings = settings != NULL ? settings : json_object();
        json_object_del(settings, key);
        json_object_set(settings, key, value);
        json_object_set_new(json.root, RK_SETTINGS_MEMBER, settings);
        char *text = json_dumps(json.root, 0);
        // Once more through the meta's own writer, for its layout.
        ok = rk_write_file(draft, text, strlen(text), err) && rk_meta_write(&meta, draft, draft, err);
        free(text);
        rk_json_free(&json);
    }
    json_decref(value);
    rk_map_free(&hashes);
    rk_arena_free(&arena);
    return ok;
}

bool rk_asset_set_setting(rk_editor *editor, const char *path, const char *key, json_t *value, rk_error *err) {
    rk_arena arena = {0};
    const char *meta = rk_arena_format(&arena, "%s" RK_META_ENDING, path);
    const char *draft = rk_path_join(&arena, rk_new_trash_folder(&arena), meta);
    bool ok = draft_meta(editor, path, key, value, rk_asset_file(editor, draft, &arena), err);
    if (ok) {
        rk_path_changes changes = {0};
        if (kind_at(editor, meta, &arena) == RK_PATH_FILE) {
            rk_path_changes_add(&changes, meta, rk_arena_format(&arena, "%s.old", draft));
        }
        rk_path_changes_add(&changes, draft, meta);
        ok = rk_file_step(editor, rk_arena_format(&arena, "Set %s", key), RK_FILES_SWAP, &changes, err);
    }
    rk_arena_free(&arena);
    return ok;
}
