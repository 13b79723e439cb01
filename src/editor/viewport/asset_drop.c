#include "editor/viewport/asset_drop.h"

#include "base/os/path.h"
#include "editor/documents/documents.h"
#include "editor/documents/json_tree.h"
#include "editor/prefabs/prefabs.h"
#include "editor/project/edit_game.h"

#define ASSETS "assets/"

/// NULL unless it is placeable.
static const rk_asset *find_asset(const rk_editor *editor, const char *path) {
    const rk_catalog *catalog = rk_editor_catalog(editor);
    rk_arena arena = {0};
    const char *inside = rk_starts_with(path, ASSETS) ? path + strlen(ASSETS)
                         : path[0] == '/'             ? rk_catalog_path_of_file(catalog, &arena, path)
                                                      : NULL;
    const rk_asset *asset = rk_catalog_find_name(catalog, path);
    asset = asset == NULL && inside != NULL ? rk_catalog_find_name(catalog, inside) : asset;
    rk_arena_free(&arena);
    return asset != NULL && asset->kind != NULL && rk_is_among(asset->kind, RK_STRINGS("prefab", "image", "map"))
               ? asset
               : NULL;
}

static rk_handle place(rk_document *document, const char *path, rk_handle parent, rk_vec2 position, rk_error *err) {
    const rk_asset *asset = find_asset(document->editor, path);
    if (asset == NULL) {
        rk_fail(err, RK_CODE_NOT_PLACEABLE, (rk_place){document->path},
                "'%s' cannot be placed; choose a prefab, an image or a map under assets/", path);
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
    json_t *entity = json_pack("{ss#s{s{s[oo]}s{ss}}}", "name", name, (int)strcspn(name, "."), "components",
                               "rk_transform", "position", rk_json_of_float(offset.x), rk_json_of_float(offset.y),
                               strcmp(asset->kind, "map") == 0 ? "rk_tilemap" : "rk_sprite", asset->kind, asset->path);
    return rk_outline_insert(document, entity, parent, 0, err);
}

bool rk_drop_assets(rk_document *document, const char *lines, rk_handle parent, rk_vec2 position, rk_error *err) {
    rk_handles made = {0};
    rk_arena arena = {0};
    bool ok = true;
    rk_editor_begin(document->editor, "Place");
    for (lines += strspn(lines, "\r\n"); ok && *lines != '\0'; lines += strspn(lines, "\r\n")) {
        const size_t length = strcspn(lines, "\r\n");
        const rk_handle entity =
            place(document, rk_arena_format(&arena, "%.*s", (int)length, lines), parent, position, err);
        rk_array_push(&made, entity);
        ok = entity != 0;
        lines += length;
    }
    if (ok) {
        rk_editor_commit(document->editor);
        rk_select_entities(document, made.items, made.count);
    } else {
        rk_editor_cancel(document->editor);
    }
    rk_array_free(&made);
    rk_arena_free(&arena);
    return ok;
}
