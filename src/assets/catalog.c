#include "assets/catalog.h"

#include "assets/codes.h"
#include "assets/guid_index.h"
#include "assets/kinds.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "base/pack.h"
#include "base/text.h"

static bool add_asset(rk_catalog *catalog, const char *path, rk_error *err) {
    rk_asset asset = {
        .id = rk_hash_name(path), .path = path, .file = rk_path_join(&catalog->arena, catalog->folder, path)};
    const rk_asset *other = rk_catalog_find(catalog, asset.id);
    if (other) {
        return rk_fail(err, RK_CODE_ASSET_ID_CLASH, (rk_place){asset.file},
                       "this path hashes to the same id as '%s'; rename one of them", other->path);
    }
    asset.kind = rk_kind_of_file(&catalog->arena, asset.file);
    asset.meta.path = "";
    rk_map_put(&catalog->index_by_id, asset.id, catalog->assets.count);
    rk_array_push(&catalog->assets, asset);
    return true;
}

/// `path` sorts after its asset's, so that is already known. What is wrong with a meta is for the database to say.
static void add_meta(rk_catalog *catalog, const char *path) {
    const int length = (int)(strlen(path) - strlen(RK_META_ENDING));
    const char *owner = rk_arena_format(&catalog->arena, "%.*s", length, path);
    uint64_t index = 0;
    if (!rk_map_get(&catalog->index_by_id, rk_hash_name(owner), &index)) {
        rk_array_push(&catalog->orphans, owner);
        return;
    }
    rk_asset *asset = &catalog->assets.items[index];
    asset->has_meta = true;
    rk_error err;
    if (!rk_meta_read(&asset->meta, &catalog->arena, rk_catalog_meta_file(catalog, &catalog->arena, owner), &err)) {
        asset->meta_problem = err.code;
    }
    const rk_asset *rival = rk_catalog_find_guid(catalog, asset->meta.guid);
    if (!rk_guid_is_zero(asset->meta.guid) &&
        (!rival || rk_meta_outranks(&asset->meta, asset->path, &rival->meta, rival->path))) {
        rk_map_put(&catalog->index_by_guid, rk_guid_key(asset->meta.guid), index);
    }
}

static bool is_meta(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, RK_META_ENDING) == 0;
}

bool rk_catalog_scan(rk_catalog *catalog, const char *assets_folder, rk_error *err) {
    *catalog = (rk_catalog){0};
    catalog->folder = rk_path_join(&catalog->arena, "", assets_folder);
    rk_strings paths = {0};
    bool succeeded = rk_list_files(&catalog->arena, assets_folder, &paths, err);
    for (size_t i = 0; succeeded && i < paths.count; i++) {
        if (is_meta(paths.items[i])) {
            add_meta(catalog, paths.items[i]);
        } else {
            succeeded = add_asset(catalog, paths.items[i], err);
        }
    }
    rk_array_free(&paths);
    succeeded = succeeded && (!rk_path_is_packed(assets_folder) || rk_guid_index_read(catalog, err));
    if (!succeeded) {
        rk_catalog_free(catalog);
    }
    return succeeded;
}

void rk_catalog_copy(rk_catalog *copy, const rk_catalog *catalog) {
    *copy = (rk_catalog){0};
    rk_arena *arena = &copy->arena;
    copy->folder = catalog->folder ? rk_arena_string(arena, catalog->folder) : NULL;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        rk_asset asset = catalog->assets.items[i];
        if (rk_catalog_find_guid(catalog, asset.meta.guid) == &catalog->assets.items[i]) {
            rk_map_put(&copy->index_by_guid, rk_guid_key(asset.meta.guid), i);
        }
        asset.path = rk_arena_string(arena, asset.path);
        asset.file = rk_arena_string(arena, asset.file);
        asset.kind = asset.kind ? rk_arena_string(arena, asset.kind) : NULL;
        asset.meta.path = rk_arena_string(arena, asset.meta.path);
        rk_map_put(&copy->index_by_id, asset.id, i);
        rk_array_push(&copy->assets, asset);
    }
    for (size_t i = 0; i < catalog->orphans.count; i++) {
        rk_array_push(&copy->orphans, rk_arena_string(arena, catalog->orphans.items[i]));
    }
}

void rk_catalog_free(rk_catalog *catalog) {
    rk_array_free(&catalog->assets);
    rk_array_free(&catalog->orphans);
    rk_map_free(&catalog->index_by_id);
    rk_map_free(&catalog->index_by_guid);
    rk_arena_free(&catalog->arena);
    catalog->folder = NULL;
}

bool rk_asset_has_kind(const rk_asset *asset, const char *kind) {
    return asset->kind && strcmp(asset->kind, kind) == 0;
}

bool rk_asset_has_extension(const rk_asset *asset, const char *extension) {
    const bool is_json_map = rk_asset_has_kind(asset, "map") && rk_ends_with_ignoring_case(asset->path, ".json");
    return rk_ends_with_ignoring_case(is_json_map ? ".tmj" : asset->path, extension);
}

const rk_importer *rk_asset_importer(const rk_asset *asset, const rk_importer *importers, size_t count) {
    for (size_t i = count; i-- > 0;) {
        for (const char *const *extension = importers[i].extensions; extension && *extension; extension++) {
            if (rk_asset_has_extension(asset, *extension)) {
                return &importers[i];
            }
        }
    }
    return NULL;
}

void rk_catalog_add_kinds(rk_catalog *catalog, const rk_importer *importers, size_t count) {
    for (size_t i = 0; i < catalog->assets.count; i++) {
        rk_asset *asset = &catalog->assets.items[i];
        const rk_importer *importer = asset->kind ? NULL : rk_asset_importer(asset, importers, count);
        if (importer && importer->import && !rk_asset_has_extension(asset, ".data")) {
            asset->kind = rk_arena_string(&catalog->arena, importer->name);
        }
    }
}

const rk_asset *rk_catalog_find(const rk_catalog *catalog, uint64_t id) {
    uint64_t index = 0;
    return rk_map_get(&catalog->index_by_id, id, &index) ? &catalog->assets.items[index] : NULL;
}

const rk_asset *rk_catalog_find_guid(const rk_catalog *catalog, rk_guid guid) {
    uint64_t index = 0;
    const bool found = rk_map_get(&catalog->index_by_guid, rk_guid_key(guid), &index);
    return found && rk_guid_equal(catalog->assets.items[index].meta.guid, guid) ? &catalog->assets.items[index] : NULL;
}

const char *rk_catalog_meta_file(const rk_catalog *catalog, rk_arena *arena, const char *path) {
    return rk_arena_format(arena, "%s/%s" RK_META_ENDING, catalog->folder, path);
}

const char *rk_catalog_path_of_file(const rk_catalog *catalog, rk_arena *arena, const char *file) {
    if (!catalog->folder) {
        return NULL;
    }
    const char *folder = rk_path_collapse(arena, catalog->folder);
    const char *path = rk_path_collapse(arena, file);
    if (strcmp(folder, ".") == 0) {
        return rk_path_is_absolute(path) || rk_starts_with(path, "../") ? NULL : path;
    }
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static const rk_asset *find_path(const rk_catalog *catalog, const char *path) {
    const rk_asset *asset = rk_catalog_find(catalog, rk_hash_name(path));
    return asset && strcmp(asset->path, path) == 0 ? asset : NULL;
}

/// Finds the one file that `path` would open on Windows.
static const rk_asset *find_loosely(const rk_catalog *catalog, rk_arena *arena, const char *path) {
    const char *slashed = rk_path_with_slashes(arena, path);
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

const rk_asset *rk_catalog_find_name(const rk_catalog *catalog, const char *name) {
    const rk_guid guid = rk_guid_of_name(name);
    const rk_asset *asset = rk_guid_is_zero(guid) ? find_path(catalog, name) : rk_catalog_find_guid(catalog, guid);
    if (!asset) {
        rk_arena arena = {0};
        asset = find_loosely(catalog, &arena, name);
        rk_arena_free(&arena);
    }
    return asset;
}

static bool is_guid_name(const char *name) {
    return rk_starts_with(name, RK_GUID_PREFIX);
}

static bool has_kind(const rk_asset *asset, const char *kind) {
    return !kind || rk_asset_has_kind(asset, kind);
}

/// A file of the same name has probably moved, however unlike its path now is. Returns NULL if none is near.
static const char *guess_path(const rk_catalog *catalog, const char *path, const char *kind) {
    rk_nearest nearest = {.wanted = path};
    const char *namesake = NULL;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (!has_kind(asset, kind)) {
            continue;
        }
        rk_nearest_offer(&nearest, asset->path);
        if (strcmp(rk_path_name(asset->path), rk_path_name(path)) == 0 && (!namesake || nearest.best == asset->path)) {
            namesake = asset->path;
        }
    }
    return namesake ? namesake : nearest.best;
}

static void report_missing(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                           rk_report *report) {
    if (is_guid_name(path)) {
        rk_report_error(report, RK_CODE_ASSET_UNKNOWN_GUID, place,
                        "no asset's meta has the guid '%s'; restore the file, or run 'retick assets' on the project if "
                        "it has moved",
                        path + strlen(RK_GUID_PREFIX));
        return;
    }
    const char *meant = guess_path(catalog, path, kind);
    if (meant) {
        rk_report_error(report, RK_CODE_ASSET_MISSING, place, "the assets folder has no file '%s'; did you mean '%s'?",
                        path, meant);
    } else {
        rk_report_error(report, RK_CODE_ASSET_MISSING, place,
                        "the assets folder has no file '%s'; add it, or give its path relative to that folder", path);
    }
}

static void check_spelling(const rk_asset *asset, const char *path, rk_place place, rk_report *report) {
    if (strcmp(asset->path, path) == 0 || is_guid_name(path)) {
        return;
    }
    rk_arena arena = {0};
    if (strcmp(asset->path, rk_path_join(&arena, "", path)) != 0) {
        rk_report_warning(report, RK_CODE_ASSET_PATH_SPELLING, place,
                          "'%s' differs from the file's path in slashes or letter case; write '%s'", path, asset->path);
    }
    rk_arena_free(&arena);
}

const rk_asset *rk_catalog_resolve_file(const rk_catalog *catalog, const char *file, rk_place place,
                                        rk_report *report) {
    rk_arena arena = {0};
    const char *path = rk_catalog_path_of_file(catalog, &arena, file);
    const rk_asset *asset = path ? rk_catalog_find_name(catalog, path) : NULL;
    if (asset && rk_path_kind_of(file) != RK_PATH_MISSING) {
        // After a link to a folder, ".." leads elsewhere than the path suggests.
        asset = strcmp(rk_path_absolute(&arena, file), rk_path_absolute(&arena, asset->file)) == 0 ? asset : NULL;
    } else if (asset && strcmp(asset->path, path) != 0) {
        rk_report_warning(report, RK_CODE_ASSET_PATH_SPELLING, place,
                          "this leads to '%s', but the file is '%s'; correct the letter case", path, asset->path);
    } else {
        asset = NULL;
    }
    rk_arena_free(&arena);
    return asset;
}

const rk_asset *rk_catalog_resolve(const rk_catalog *catalog, const char *path, const char *kind, rk_place place,
                                   rk_report *report) {
    const rk_asset *asset = rk_catalog_find_name(catalog, path);
    if (!asset) {
        report_missing(catalog, path, kind, place, report);
        return NULL;
    }
    check_spelling(asset, path, place, report);
    if (has_kind(asset, kind)) {
        return asset;
    }
    const size_t prefix = strlen(RK_DATA_KIND_PREFIX);
    if (strncmp(kind, RK_DATA_KIND_PREFIX, prefix) == 0) {
        rk_report_error(report, RK_CODE_ASSET_WRONG_KIND, place,
                        "'%s' holds no %s; name a .data file that has \"type\": \"%s\"", asset->path, kind + prefix,
                        kind + prefix);
    } else if (strcmp(kind, "image") == 0 && has_kind(asset, "sheet")) {
        rk_report_error(report, RK_CODE_ASSET_WRONG_KIND, place,
                        "'%s' is a sheet, not an image; give it to an rk_animation or a particle style as \"sheet\", "
                        "or name a PNG or JPEG file",
                        asset->path);
    } else if (strcmp(kind, "sheet") == 0 && has_kind(asset, "image")) {
        rk_report_error(
            report, RK_CODE_ASSET_WRONG_KIND, place,
            "'%s' is an image, not a sheet; name a .sheet file that cuts it into frames, or an Aseprite file",
            asset->path);
    } else {
        rk_report_error(report, RK_CODE_ASSET_WRONG_KIND, place, "'%s' is no %s file; name one that is", asset->path,
                        kind);
    }
    return NULL;
}
