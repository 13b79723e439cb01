#include "editor/assets/assets.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/assets/operations.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"
#include "editor/shell/codes.h"
#include <retick/editor/commands.h>

#define ASSETS "assets/"

void rk_editor_add_asset_factory(rk_editor *editor, const rk_asset_factory_desc *desc) {
    RK_EXTEND(editor, rk_asset_factory_desc, desc);
}

/// From the project. NULL if the name will not do.
static const char *choose_path(rk_editor *editor, const rk_asset_factory_desc *factory, const char *name,
                               rk_arena *arena, rk_error *err) {
    const char *folder = rk_arena_format(arena, "%s/", factory->folder != NULL ? factory->folder : "assets");
    const char *extension = rk_ends_with_ignoring_case(name, factory->extension) ? "" : factory->extension;
    const char *path = rk_path_collapse(arena, rk_arena_format(arena, "%s%s%s", folder, name, extension));
    if (!rk_starts_with(path, folder) || strstr(path, "/.") != NULL) {
        rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                "that names no file in %s; write a name such as bat or foes/bat", folder);
        return NULL;
    }
    if (rk_path_kind_of(rk_editor_file(editor, arena, path)) != RK_PATH_MISSING) {
        rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "%s exists already; choose another name", path);
        return NULL;
    }
    return path;
}

static char *ask_for_text(rk_editor *editor, const rk_asset_factory_desc *factory, const char *path, rk_arena *arena,
                          rk_error *err) {
    char *name = rk_arena_string(arena, rk_path_name(path));
    name[strlen(name) - strlen(factory->extension)] = '\0';
    rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "%s cannot be made; see the Console", path);
    const rk_extension_call call = rk_extension_enter(editor, factory);
    char *text = factory->create(editor, factory->user, name, err);
    if (!rk_extension_leave(editor, call)) {
        free(text);
        return NULL;
    }
    return text;
}

/// Only an asset's making is a step: scripts keep their own histories.
static bool write_new(rk_editor *editor, const char *path, const char *text, rk_arena *arena, rk_error *err) {
    if (rk_starts_with(path, ASSETS)) {
        return rk_asset_add(editor, path + strlen(ASSETS), text, err);
    }
    const char *file = rk_editor_file(editor, arena, path);
    const bool ok = rk_make_folder(rk_path_folder(arena, file), err) && rk_write_file(file, text, strlen(text), err);
    if (ok) {
        rk_editor_scan_assets(editor);
    }
    return ok;
}

bool rk_asset_create(rk_editor *editor, const rk_asset_factory_desc *factory, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *path = choose_path(editor, factory, name, &arena, err);
    char *text = path != NULL ? ask_for_text(editor, factory, path, &arena, err) : NULL;
    const bool ok = text != NULL && write_new(editor, path, text, &arena, err);
    if (ok) {
        RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){{path}});
    }
    free(text);
    rk_arena_free(&arena);
    return ok;
}

bool rk_data_asset_create(rk_editor *editor, const char *type, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *path = choose_path(editor, &(rk_asset_factory_desc){.extension = ".data"}, name, &arena, err);
    const char *text = rk_arena_format(&arena, "{\n  \"format\": 1,\n  \"type\": \"%s\",\n  \"fields\": {}\n}\n", type);
    const bool ok = path != NULL && write_new(editor, path, text, &arena, err);
    if (ok) {
        RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){{path}});
    }
    rk_arena_free(&arena);
    return ok;
}

static char *create_prefab(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)editor;
    (void)user;
    (void)err;
    rk_text text = {0};
    rk_text_append(&text, "{\n  \"format\": 1,\n  \"root\": {\n    \"name\": ");
    rk_text_append_json_string(&text, name);
    rk_text_append(&text, ",\n    \"components\": {\n      \"rk_transform\": {}\n    }\n  }\n}\n");
    return text.items;
}

static char *create_scene(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)editor;
    (void)user;
    (void)name;
    (void)err;
    return rk_copy_string("{\n  \"format\": 1,\n  \"entities\": []\n}\n");
}

void rk_editor_add_own_factories(rk_editor *editor) {
    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){"scene", NULL, "Scene", ".scene", create_scene});
    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){"prefab", NULL, "Prefab", ".prefab", create_prefab});
}
