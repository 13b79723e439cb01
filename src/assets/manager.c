// Turns names into entries, and makes and ends the manager.
#include "assets/manager.h"

#include "assets/codes.h"
#include "assets/versions.h"
#include "base/hash.h"
#include "base/os/cpu.h"
#include "base/os/path.h"
#include "base/text.h"
#include <inttypes.h>

#define MOST_WORKERS_BY_DEFAULT 8

struct rk_asset_request {
    rk_asset_version *version; ///< NULL if there is no such asset.
    rk_problems problems;      ///< With its name.
};

rk_assets *rk_assets_open(const rk_manager_desc *desc) {
    const rk_catalog *catalog = desc->catalog;
    const uint32_t cores = rk_cpu_count() < MOST_WORKERS_BY_DEFAULT ? rk_cpu_count() : MOST_WORKERS_BY_DEFAULT;
    rk_assets *assets = RK_NEW(rk_assets, 1);
    *assets = (rk_assets){
        .importers = RK_NEW(rk_importer, desc->importer_count + 1),
        .importer_count = desc->importer_count,
        .game = desc->game,
        .report = desc->report,
        .scan_lock = rk_mutex_create(),
        .mutex = rk_mutex_create(),
        .worker_limit = desc->worker_count > 0 ? desc->worker_count : cores,
        .work = rk_semaphore_create(),
        .watcher = desc->watch && catalog->folder ? rk_watcher_create(catalog->folder) : NULL,
    };
    for (size_t i = 0; i < desc->importer_count; i++) {
        assets->importers[i] = desc->importers[i];
    }
    rk_assets_use_catalog(assets, catalog);
    return assets;
}

rk_assets *rk_assets_open_folder(const char *folder, rk_manager_desc desc, rk_error *err) {
    if (rk_path_kind_of(folder) != RK_PATH_FOLDER) {
        rk_fail(err, RK_CODE_ASSET_MISSING, (rk_place){folder}, "there is no such folder of assets; correct the path");
        return NULL;
    }
    rk_catalog *catalog = RK_NEW(rk_catalog, 1);
    if (!rk_catalog_scan(catalog, folder, err)) {
        free(catalog);
        return NULL;
    }
    rk_catalog_add_kinds(catalog, desc.importers, desc.importer_count);
    desc.catalog = catalog;
    rk_assets *assets = rk_assets_open(&desc);
    rk_array_push(&assets->own_catalogs, catalog);
    return assets;
}

/// Lists a version once for each reference to it that is not another version's.
static rk_asset_versions list_outside_references(rk_assets *assets) {
    rk_map as_input = {0};
    rk_asset_versions all = {0};
    for (size_t i = 0; i < assets->entries.count; i++) {
        for (size_t at = 0; at < assets->entries.items[i]->alive.count; at++) {
            rk_array_push(&all, assets->entries.items[i]->alive.items[at]);
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        for (size_t at = 0; at < all.items[i]->inputs.count; at++) {
            const uintptr_t input = (uintptr_t)all.items[i]->inputs.items[at];
            uint64_t count = 0;
            rk_map_get(&as_input, input, &count);
            rk_map_put(&as_input, input, count + 1);
        }
    }
    rk_asset_versions held = {0};
    for (size_t i = 0; i < all.count; i++) {
        uint64_t count = 0;
        for (rk_map_get(&as_input, (uintptr_t)all.items[i], &count); count < all.items[i]->references; count++) {
            rk_array_push(&held, all.items[i]);
        }
    }
    rk_array_free(&all);
    rk_map_free(&as_input);
    return held;
}

static void release_all(rk_asset_versions *versions) {
    for (size_t i = 0; i < versions->count; i++) {
        rk_asset_release(&versions->items[i]->loaded);
    }
    rk_array_free(versions);
}

void rk_assets_close(rk_assets *assets, rk_report *report) {
    if (!assets) {
        return;
    }
    rk_assets_end_rescan(assets, &(rk_report){0});
    rk_assets_stop_workers(assets);
    release_all(&assets->reloading);
    rk_asset_versions held = list_outside_references(assets);
    for (size_t i = 0; report && i < held.count; i++) {
        if (i == 0 || held.items[i] != held.items[i - 1]) {
            rk_report_error(report, RK_CODE_ASSET_STILL_HELD, (rk_place){held.items[i]->entry->asset->file},
                            "this asset is still held as the game ends; release each load, and finish or cancel each "
                            "request");
        }
    }
    release_all(&held);
    for (size_t i = 0; i < assets->entries.count; i++) {
        rk_array_free(&assets->entries.items[i]->alive);
        rk_array_free(&assets->entries.items[i]->dependencies);
        free(assets->entries.items[i]->stand_in);
        free(assets->entries.items[i]);
    }
    for (size_t i = 0; i < assets->own_catalogs.count; i++) {
        rk_catalog_free(assets->own_catalogs.items[i]);
        free(assets->own_catalogs.items[i]);
    }
    rk_array_free(&assets->own_catalogs);
    rk_watcher_destroy(assets->watcher);
    rk_array_free(&assets->running);
    rk_array_free(&assets->changed);
    rk_array_free(&assets->added);
    rk_semaphore_destroy(assets->work);
    rk_mutex_destroy(assets->mutex);
    rk_mutex_destroy(assets->scan_lock);
    rk_array_free(&assets->entries);
    rk_map_free(&assets->entry_by_id);
    free(assets->importers);
    free(assets);
}

void rk_assets_destroy(rk_assets *assets) {
    rk_assets_close(assets, assets ? assets->report : NULL);
}

const void *rk_assets_game(const rk_assets *assets) {
    return assets->game;
}

const rk_catalog *rk_assets_catalog(const rk_assets *assets) {
    return assets->catalog;
}

static rk_asset_entry *entry_of(const rk_assets *assets, const rk_asset *asset) {
    return rk_assets_entry(assets, asset->id);
}

bool rk_assets_can_import(const rk_assets *assets, const rk_asset *asset) {
    return entry_of(assets, asset)->importer != NULL;
}

static bool is_data_kind(const char *kind) {
    return kind && rk_starts_with(kind, RK_DATA_KIND_PREFIX);
}

/// The importer's name decides, as the caller is going to cast the value.
static bool check_kind(const rk_asset_entry *entry, const char *kind, rk_place place, rk_report *report) {
    const rk_asset *asset = entry->asset;
    if (!entry->importer) {
        return rk_report_error(report, RK_CODE_ASSET_NO_IMPORTER, place,
                               "no importer takes '%s'; register one for its extension", asset->path);
    }
    const char *name = entry->importer->name;
    const char *made = strcmp(name, "data") == 0 && is_data_kind(asset->kind) ? asset->kind : name;
    return !kind || strcmp(kind, name) == 0 || strcmp(kind, made) == 0 ||
           rk_report_error(report, RK_CODE_ASSET_WRONG_KIND, place,
                           "'%s' is of the kind '%s', not '%s'; name a file of that kind", asset->path, made, kind);
}

static rk_asset_version *acquire(rk_assets *assets, const rk_asset *asset, const char *kind, bool in_background,
                                 rk_place place, rk_report *report) {
    if (!asset || !check_kind(entry_of(assets, asset), kind, place, report)) {
        return NULL;
    }
    return rk_entry_acquire(entry_of(assets, asset), false, in_background);
}

static const rk_asset *find_id(const rk_assets *assets, uint64_t id, rk_report *report) {
    const rk_asset *asset = rk_catalog_find(assets->catalog, id);
    if (!asset) {
        rk_report_error(report, RK_CODE_ASSET_MISSING, (rk_place){0},
                        "no asset has the id %016" PRIx64 "; set the reference, or restore its file", id);
    }
    return asset;
}

/// The game may have written the file itself a moment ago, so this does not wait for the watcher to see it.
static const rk_asset *find_name(rk_assets *assets, const char *name, rk_place place, rk_report *report) {
    const rk_catalog *catalog = assets->catalog;
    if (catalog->folder && !rk_catalog_find_name(catalog, name)) {
        rk_arena arena = {0};
        if (rk_path_kind_of(rk_path_join(&arena, catalog->folder, name)) == RK_PATH_FILE) {
            rk_assets_rescan(assets, report);
        }
        rk_arena_free(&arena);
    }
    return rk_catalog_resolve(assets->catalog, name, NULL, place, report);
}

const rk_loaded_asset *rk_assets_load_at(rk_assets *assets, const char *name, const char *kind, rk_place place,
                                         rk_report *report) {
    const rk_asset *asset = find_name(assets, name, place, report);
    rk_asset_version *version = acquire(assets, asset, kind, false, place, report);
    return version ? rk_version_await(version, place, report) : NULL;
}

const rk_loaded_asset *rk_assets_load(rk_assets *assets, const char *name, const char *kind, rk_report *report) {
    return rk_assets_load_at(assets, name, kind, (rk_place){0}, report);
}

const rk_loaded_asset *rk_assets_load_id(rk_assets *assets, uint64_t id, const char *kind, rk_report *report) {
    rk_asset_version *version = acquire(assets, find_id(assets, id, report), kind, false, (rk_place){0}, report);
    return version ? rk_version_await(version, (rk_place){0}, report) : NULL;
}

/// Returns whether an import has begun, which may have read the old text.
static bool set_stand_in(rk_asset_entry *entry, const char *text) {
    rk_mutex_lock(entry->assets->mutex);
    free(entry->stand_in);
    entry->stand_in = text ? rk_copy_string(text) : NULL;
    const bool has_begun = entry->pending != NULL;
    rk_mutex_unlock(entry->assets->mutex);
    return has_begun;
}

const rk_loaded_asset *rk_assets_stand_in(rk_assets *assets, const char *path, const char *text, rk_report *report) {
    // Even if the file has gone, or the text would stand in for the next of that name.
    rk_asset_entry *entry = rk_assets_entry(assets, rk_hash_name(path));
    const bool has_begun = entry && set_stand_in(entry, text);
    if (!find_name(assets, path, (rk_place){0}, report) || !entry || !check_kind(entry, NULL, (rk_place){0}, report)) {
        return NULL;
    }
    if (has_begun) {
        // It would be taken for the new version.
        rk_asset_release(rk_version_await(rk_entry_acquire(entry, true, false), (rk_place){0}, &(rk_report){0}));
    }
    return rk_version_await(rk_entry_acquire(entry, true, false), (rk_place){0}, report);
}

rk_asset_request *rk_assets_request(rk_assets *assets, const char *name, const char *kind) {
    rk_asset_request *request = RK_NEW(rk_asset_request, 1);
    rk_report report = rk_problems_collect(&request->problems);
    const rk_asset *asset = find_name(assets, name, (rk_place){0}, &report);
    request->version = acquire(assets, asset, kind, true, (rk_place){0}, &report);
    return request;
}

rk_asset_request *rk_assets_request_id(rk_assets *assets, uint64_t id, const char *kind) {
    rk_asset_request *request = RK_NEW(rk_asset_request, 1);
    rk_report report = rk_problems_collect(&request->problems);
    request->version = acquire(assets, find_id(assets, id, &report), kind, true, (rk_place){0}, &report);
    return request;
}

bool rk_asset_request_is_ready(const rk_asset_request *request) {
    return !request->version || !rk_version_would_wait(request->version);
}

const rk_loaded_asset *rk_asset_request_finish(rk_asset_request *request, rk_report *report) {
    rk_asset_version *version = request->version;
    rk_problems_pass_on(&request->problems, report);
    rk_problems_free(&request->problems);
    free(request);
    return version ? rk_version_await(version, (rk_place){0}, report) : NULL;
}

void rk_asset_request_cancel(rk_asset_request *request) {
    if (request) {
        rk_asset_release(request->version ? &request->version->loaded : NULL);
        rk_problems_free(&request->problems);
        free(request);
    }
}
