// Turns names into entries, and makes and ends the manager.
#include "assets/manager.h"

#include "assets/codes.h"
#include "assets/versions.h"
#include "base/os/cpu.h"
#include "base/text.h"
#include <inttypes.h>

#define MOST_WORKERS_BY_DEFAULT 8

struct rk_asset_request {
    rk_asset_version *version; ///< NULL if there is no such asset.
    rk_problems problems;      ///< With its name.
};

rk_assets *rk_assets_create(const rk_assets_desc *desc) {
    const rk_catalog *catalog = desc->catalog;
    const uint32_t cores = rk_cpu_count() < MOST_WORKERS_BY_DEFAULT ? rk_cpu_count() : MOST_WORKERS_BY_DEFAULT;
    rk_assets *assets = RK_NEW(rk_assets, 1);
    *assets = (rk_assets){
        .catalog = catalog,
        .importers = RK_NEW(rk_importer, desc->importer_count + 1),
        .entries = RK_NEW(rk_asset_entry, catalog->assets.count + 1),
        .mutex = rk_mutex_create(),
        .worker_limit = desc->worker_count > 0 ? desc->worker_count : cores,
        .work = rk_semaphore_create(),
        .watcher = desc->watch && catalog->folder ? rk_watcher_create(catalog->folder) : NULL,
    };
    for (size_t i = 0; i < desc->importer_count; i++) {
        assets->importers[i] = desc->importers[i];
    }
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const rk_importer *importer = rk_asset_importer(asset, assets->importers, desc->importer_count);
        assets->entries[i] = (rk_asset_entry){assets, asset, importer && importer->import ? importer : NULL};
    }
    return assets;
}

/// Lists a version once for each reference to it that is not another version's.
static rk_asset_versions list_outside_references(rk_assets *assets) {
    rk_map as_input = {0};
    rk_asset_versions all = {0};
    for (size_t i = 0; i < assets->catalog->assets.count; i++) {
        for (size_t at = 0; at < assets->entries[i].alive.count; at++) {
            rk_array_push(&all, assets->entries[i].alive.items[at]);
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

void rk_assets_destroy(rk_assets *assets, rk_report *report) {
    if (!assets) {
        return;
    }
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
    for (size_t i = 0; i < assets->catalog->assets.count; i++) {
        rk_array_free(&assets->entries[i].alive);
        rk_array_free(&assets->entries[i].dependencies);
    }
    rk_watcher_destroy(assets->watcher);
    rk_array_free(&assets->running);
    rk_array_free(&assets->changed);
    rk_semaphore_destroy(assets->work);
    rk_mutex_destroy(assets->mutex);
    free(assets->entries);
    free(assets->importers);
    free(assets);
}

const rk_catalog *rk_assets_catalog(const rk_assets *assets) {
    return assets->catalog;
}

static rk_asset_entry *entry_of(const rk_assets *assets, const rk_asset *asset) {
    return &assets->entries[asset - assets->catalog->assets.items];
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

const rk_loaded_asset *rk_assets_load_at(rk_assets *assets, const char *name, const char *kind, rk_place place,
                                         rk_report *report) {
    const rk_asset *asset = rk_catalog_resolve(assets->catalog, name, NULL, place, report);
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

rk_asset_request *rk_assets_request(rk_assets *assets, const char *name, const char *kind) {
    rk_asset_request *request = RK_NEW(rk_asset_request, 1);
    rk_report report = rk_problems_collect(&request->problems);
    const rk_asset *asset = rk_catalog_resolve(assets->catalog, name, NULL, (rk_place){0}, &report);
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
