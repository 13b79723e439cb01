#include "assets/catalog.h"

#include "base/hash.h"
#include "base/os/path.h"

/// Explained in docs/diagnostics/project.md.
enum {
    RK_CODE_ASSET_MISSING = 150,
    RK_CODE_ASSET_WRONG_KIND = 151,
    RK_CODE_ASSET_PATH_SPELLING = 152,
    RK_CODE_ASSET_ID_CLASH = 153,
};

static const struct {
    const char *ending, *kind;
} kinds_by_ending[] = {
    {".png", "image"}, {".jpg", "image"}, {".jpeg", "image"}, {".tmx", "map"}, {".tmj", "map"}, {".scene", "scene"},
};

/// Tiled also saves maps as .json. Among its files only maps have "layers" beside "tilesets" and an "orientation".
/// Nothing is parsed, so a damaged map is still a map, and loading it says what is wrong.
static bool is_tiled_map(const char *file) {
    rk_text text = {0};
    const bool is_map = rk_read_text_file(file, &text, NULL) && strstr(text.items, "\"orientation\"") &&
                        strstr(text.items, "\"layers\"") && strstr(text.items, "\"tilesets\"");
    rk_array_free(&text);
    return is_map;
}

static const char *kind_of(const char *file) {
    for (size_t i = 0; i < RK_COUNT(kinds_by_ending); i++) {
        if (rk_ends_with_ignoring_case(file, kinds_by_ending[i].ending)) {
            return kinds_by_ending[i].kind;
        }
    }
    return rk_ends_with_ignoring_case(file, ".json") && is_tiled_map(file) ? "map" : NULL;
}

static bool add_asset(rk_catalog *catalog, const char *folder, const char *path, rk_error *err) {
    rk_asset asset = {.id = rk_hash_name(path), .path = path, .file = rk_path_join(&catalog->arena, folder, path)};
    const rk_asset *other = rk_catalog_find(catalog, asset.id);
    if (other) {
        return rk_fail(err, RK_CODE_ASSET_ID_CLASH, (rk_place){asset.file},
                       "this path hashes to the same id as '%s'; rename one of them", other->path);
    }
    asset.kind = kind_of(asset.file);
    rk_map_put(&catalog->index_by_id, asset.id, catalog->assets.count);
    rk_array_push(&catalog->assets, asset);
    return true;
}

bool rk_catalog_scan(rk_catalog *catalog, const char *assets_folder, rk_error *err) {
    *catalog = (rk_catalog){0};
    rk_strings paths = {0};
    bool succeeded = rk_list_files(&catalog->arena, assets_folder, &paths, err);
    for (size_t i = 0; succeeded && i < paths.count; i++) {
        succeeded = add_asset(catalog, assets_folder, paths.items[i], err);
    }
    rk_array_free(&paths);
    if (!succeeded) {
        rk_catalog_free(catalog);
    }
    return succeeded;
}

void rk_catalog_free(rk_catalog *catalog) {
    rk_array_free(&catalog->assets);
    rk_map_free(&catalog->index_by_id);
    rk_arena_free(&catalog->arena);
}

const rk_asset *rk_catalog_find(const rk_catalog *catalog, uint64_t id) {
    uint64_t index = 0;
    return rk_map_get(&catalog->index_by_id, id, &index) ? &catalog->assets.items[index] : NULL;
}

static const rk_asset *find_path(const rk_catalog *catalog, const char *path) {
    const rk_asset *asset = rk_catalog_find(catalog, rk_hash_name(path));
    return asset && strcmp(asset->path, path) == 0 ? asset : NULL;
}

/// Finds the one file that `path` would open on Windows.
static const rk_asset *find_loosely(const rk_catalog *catalog, rk_arena *arena, const char *path) {
    char *slashed = rk_arena_string(arena, path);
    for (char *backslash = strchr(slashed, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    const char *tidy = rk_path_join(arena, "", slashed);
    const rk_asset *found = find_path(catalog, tidy);
    if (found) {
        return found;
    }
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (rk_equal_ignoring_case(catalog->assets.items[i].path, tidy)) {
            if (found) {
                return NULL;
            }
            found = &catalog->assets.items[i];
        }
    }
    return found;
}

static bool has_kind(const rk_asset *asset, const char *kind) {
    return !kind || (asset->kind && strcmp(asset->kind, kind) == 0);
}

static void report_missing(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                           rk_report *report) {
    rk_nearest nearest = {.wanted = path};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (has_kind(&catalog->assets.items[i], kind)) {
            rk_nearest_offer(&nearest, catalog->assets.items[i].path);
        }
    }
    if (nearest.best) {
        rk_report_error(report, RK_CODE_ASSET_MISSING, place, "the assets folder has no file '%s'; did you mean '%s'?",
                        path, nearest.best);
    } else {
        rk_report_error(report, RK_CODE_ASSET_MISSING, place,
                        "the assets folder has no file '%s'; add it, or give its path relative to that folder", path);
    }
}

const rk_asset *rk_catalog_resolve(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                                   rk_report *report) {
    const rk_asset *asset = find_path(catalog, path);
    if (!asset) {
        rk_arena arena = {0};
        asset = find_loosely(catalog, &arena, path);
        if (asset && strcmp(asset->path, rk_path_join(&arena, "", path)) != 0) {
            rk_report_warning(report, RK_CODE_ASSET_PATH_SPELLING, place,
                              "'%s' differs from the file's path in slashes or letter case; write '%s'", path,
                              asset->path);
        }
        rk_arena_free(&arena);
    }
    if (!asset) {
        report_missing(catalog, path, kind, place, report);
        return NULL;
    }
    if (!has_kind(asset, kind)) {
        rk_report_error(report, RK_CODE_ASSET_WRONG_KIND, place, "'%s' is no %s file; name one that is", path, kind);
        return NULL;
    }
    return asset;
}
