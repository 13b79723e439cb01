#include "editor/viewport/asset_drop.h"

#include "base/os/path.h"
#include "editor/documents/documents.h"
#include "editor/documents/json_tree.h"
#include "editor/prefabs/prefabs.h"
#include "editor/project/edit_game.h"

#define ASSETS "assets/"
#define FILE_SCHEME "file://"

/// Decodes it in place.
static const char *path_of_uri(char *uri) {
    char *path = strchr(uri + strlen(FILE_SCHEME), '/');
    if (path == NULL) {
        return uri;
    }
    char *end = path;
    for (const char *at = path; *at != '\0'; at++) {
        if (*at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
            *end++ = (char)strtoul((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    return path;
}

static const char *path_of_line(const rk_catalog *catalog, char *line, rk_arena *arena) {
    const char *path = rk_starts_with(line, FILE_SCHEME) ? path_of_uri(line) : line;
    if (path[0] != '/') {
        const bool is_from_project = rk_starts_with(path, ASSETS) && rk_catalog_find_name(catalog, path) == NULL;
        return is_from_project ? path + strlen(ASSETS) : path;
    }
    const char *inside = rk_catalog_path_of_file(catalog, arena, path);
    inside = inside != NULL ? inside : rk_catalog_path_of_file(catalog, arena, rk_path_absolute(arena, path));
    return inside != NULL ? inside : path;
}

void rk_dropped_paths(const rk_editor *editor, const char *lines, rk_arena *arena, rk_strings *paths) {
    for (lines += strspn(lines, "\r\n"); *lines != '\0'; lines += strspn(lines, "\r\n")) {
        const size_t length = strcspn(lines, "\r\n");
        char *line = rk_arena_format(arena, "%.*s", (int)length, lines);
        rk_array_push(paths, path_of_line(rk_editor_catalog(editor), line, arena));
        lines += length;
    }
}

/// NULL unless it is placeable.
static const rk_asset *find_asset(const rk_editor *editor, const char *path) {
    const rk_asset *asset = rk_catalog_find_name(rk_editor_catalog(editor), path);
    const char *const *kinds = RK_STRINGS("prefab", "image", "sheet", "map");
    return asset != NULL && asset->kind != NULL && rk_is_among(asset->kind, kinds) ? asset : NULL;
}

bool rk_asset_is_placeable(const rk_editor *editor, const char *path) {
    return find_asset(editor, path) != NULL;
}

static json_t *components_for(const rk_asset *asset, rk_vec2 position) {
    json_t *components =
        json_pack("{s{s[oo]}}", "rk_transform", "position", rk_json_of_float(position.x), rk_json_of_float(position.y));
    const bool is_sheet = strcmp(asset->kind, "sheet") == 0;
    if (is_sheet) {
        json_object_set_new(components, "rk_sprite", json_object());
    }
    const char *holder = is_sheet ? "rk_animation" : strcmp(asset->kind, "map") == 0 ? "rk_tilemap" : "rk_sprite";
    json_object_set_new(components, holder, json_pack("{ss}", asset->kind, asset->path));
    return components;
}

static rk_handle place(rk_document *document, const char *path, rk_handle parent, rk_vec2 position, rk_error *err) {
    const rk_asset *asset = find_asset(document->editor, path);
    if (asset == NULL) {
        rk_fail(err, RK_CODE_NOT_PLACEABLE, (rk_place){document->path},
                "'%s' cannot be placed; choose a prefab, an image, a sheet or a map under assets/", path);
        return 0;
    }
    if (strcmp(asset->kind, "prefab") == 0) {
        return rk_prefab_instantiate(document, asset->path, parent, position, err);
    }
    const bool is_under_root = parent == 0 && document->kind == RK_DOCUMENT_PREFAB;
    const rk_outline_node *above =
        rk_outline_find(document, is_under_root ? rk_outline_child_at(document, 0, 0) : parent);
    const rk_vec2 offset =
        above != NULL ? rk_pose_under(rk_outline_world_pose(above), (rk_transform){position}).position : position;
    const char *name = rk_path_name(asset->path);
    json_t *entity =
        json_pack("{ss#so}", "name", name, (int)strcspn(name, "."), "components", components_for(asset, offset));
    return rk_outline_insert(document, entity, parent, 0, err);
}

bool rk_drop_assets(rk_document *document, const char *lines, rk_handle parent, rk_vec2 position, rk_error *err) {
    rk_handles made = {0};
    rk_arena arena = {0};
    rk_strings paths = {0};
    rk_dropped_paths(document->editor, lines, &arena, &paths);
    bool ok = true;
    rk_editor_begin(document->editor, "Place");
    for (size_t i = 0; ok && i < paths.count; i++) {
        const rk_handle entity = place(document, paths.items[i], parent, position, err);
        rk_array_push(&made, entity);
        ok = entity != 0;
    }
    if (ok) {
        rk_editor_commit(document->editor);
        rk_select_entities(document, made.items, made.count);
    } else {
        rk_editor_cancel(document->editor);
    }
    rk_array_free(&paths);
    rk_array_free(&made);
    rk_arena_free(&arena);
    return ok;
}
