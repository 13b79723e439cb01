#include "editor/lighting/editing.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/prefabs/library.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/value_json.h"
#include "editor/shell/codes.h"
#include <retick/query.h>

#define ENDING ".prefab"

static const char *const titles[] = {[RK_AMBIENT_CUSTOM] = "Day",
                                     [RK_AMBIENT_DAWN] = "Dawn",
                                     [RK_AMBIENT_DUSK] = "Dusk",
                                     [RK_AMBIENT_NIGHT] = "Night",
                                     [RK_AMBIENT_CAVE] = "Cave"};

static const rk_ambient *ambient_of(const rk_outline_node *node) {
    const rk_value *value = node != NULL ? rk_outline_value(node, "rk_ambient") : NULL;
    return value != NULL ? value->data : NULL;
}

static bool may_be_preset(const rk_asset *asset) {
    return rk_starts_with(asset->path, RK_AMBIENT_PRESET_FOLDER) && rk_ends_with_ignoring_case(asset->path, ENDING);
}

const rk_ambient_choice *rk_ambient_choices(rk_editor *editor, rk_arena *arena, size_t *count) {
    RK_ARRAY(rk_ambient_choice) all = {0};
    rk_ambient usual = *(const rk_ambient *)rk_default_bytes(RK_TYPE(rk_ambient), arena);
    for (usual.preset = 0; usual.preset < RK_COUNT(titles); usual.preset++) {
        rk_array_push(&all, (rk_ambient_choice){titles[usual.preset], usual});
    }
    const rk_catalog *catalog = rk_editor_catalog(editor);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const rk_expansion *prefab = may_be_preset(asset) ? rk_prefab_library_find(editor, asset) : NULL;
        const rk_ambient *own = prefab != NULL && prefab->nodes.count > 0 ? ambient_of(prefab->nodes.items) : NULL;
        if (own != NULL) {
            char *title = rk_arena_string(arena, rk_path_name(asset->path));
            title[strlen(title) - strlen(ENDING)] = '\0';
            rk_array_push(&all, (rk_ambient_choice){title, *own, true});
        }
    }
    *count = all.count;
    rk_ambient_choice *kept = RK_ARENA_NEW(arena, rk_ambient_choice, all.count);
    memcpy(kept, all.items, all.count * sizeof *kept);
    rk_array_free(&all);
    return kept;
}

static rk_handle first_in(const rk_editor *editor, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_ambient)), .scope = scope};
    rk_rows rows = rk_query_begin(rk_edit_world(editor), &query);
    const rk_handle found = rk_query_next(&rows) ? rk_edit_world_handle(editor, rk_rows_entity(&rows, 0)) : 0;
    rk_query_end(&rows);
    return found;
}

rk_handle rk_ambient_entity(const rk_editor *editor) {
    const rk_handle local = first_in(editor, RK_SCOPE_LOCAL);
    return local != 0 ? local : first_in(editor, RK_SCOPE_SIMULATED);
}

/// NULL if there is none.
static const rk_ambient *present_ambient(const rk_editor *editor) {
    const rk_handle entity = rk_ambient_entity(editor);
    return entity != 0 ? ambient_of(rk_outline_find(rk_editor_active_document(editor), entity)) : NULL;
}

static json_t *written(const rk_ambient *ambient) {
    return rk_value_json_brief((rk_value_origin){0}, RK_TYPE(rk_ambient), (const uint8_t *)ambient);
}

/// What `present`, which may be NULL, would become.
static json_t *written_with(const rk_ambient *present, const rk_ambient_choice *choice) {
    rk_ambient result = present != NULL && !choice->is_whole ? *present : choice->ambient;
    result.color = choice->ambient.color;
    result.preset = choice->ambient.preset;
    return written(&result);
}

bool rk_ambient_is_in_use(const rk_editor *editor, const rk_ambient_choice *choice) {
    const rk_ambient *present = present_ambient(editor);
    if (present == NULL) {
        return false;
    }
    json_t *before = written(present);
    json_t *after = written_with(present, choice);
    const bool is_same = rk_json_is_same(before, after);
    json_decref(before);
    json_decref(after);
    return is_same;
}

/// Takes `ambient`. A prefab can hold nothing that is local.
static json_t *entity_with(json_t *ambient, rk_document_kind kind) {
    return json_pack("{ss so* s{so}}", "name", "ambient", "local", kind == RK_DOCUMENT_SCENE ? json_true() : NULL,
                     "components", "rk_ambient", ambient);
}

bool rk_ambient_use(rk_editor *editor, const rk_ambient_choice *choice) {
    rk_document *scene = rk_editor_active_document(editor);
    if (scene == NULL) {
        return false;
    }
    const rk_handle entity = rk_ambient_entity(editor);
    json_t *ambient = written_with(present_ambient(editor), choice);
    rk_error err;
    rk_editor_begin(editor, "Use a lighting preset");
    const bool ok = entity != 0 ? rk_property_set(scene, &entity, 1, "rk_ambient", ambient, &err)
                                : rk_outline_insert(scene, entity_with(ambient, scene->kind), 0, 0, &err) != 0;
    rk_editor_commit(editor);
    return ok || rk_editor_tell(editor, &err);
}

static bool write_preset(const char *file, const rk_ambient *ambient, rk_arena *arena, rk_error *err) {
    json_t *root = json_pack("{si so}", "format", 1, "root", entity_with(written(ambient), RK_DOCUMENT_PREFAB));
    rk_text text = {0};
    rk_source_write(&(rk_source){0}, root, &text);
    const bool ok =
        rk_make_folder(rk_path_folder(arena, file), err) && rk_write_file(file, text.items, text.count, err);
    rk_array_free(&text);
    json_decref(root);
    return ok;
}

bool rk_ambient_save(rk_editor *editor, const char *name, rk_error *err) {
    const rk_ambient *ambient = present_ambient(editor);
    if (ambient == NULL) {
        return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "the scene has no ambient; choose a preset first");
    }
    if (name[0] == '.' || strpbrk(name, "/\\") != NULL) {
        return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "that is no file's name; write one such as swamp");
    }
    rk_arena arena = {0};
    const char *path = rk_arena_format(&arena, "assets/" RK_AMBIENT_PRESET_FOLDER "%s" ENDING, name);
    const char *file = rk_editor_file(editor, &arena, path);
    const bool ok = rk_path_kind_of(file) == RK_PATH_MISSING ? write_preset(file, ambient, &arena, err)
                                                             : rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                                                                       "%s exists already; choose another name", path);
    if (ok) {
        rk_editor_scan_assets(editor);
    }
    rk_arena_free(&arena);
    return ok;
}
