// Reloads go in waves: the changed files and all that depends on them are queued at once, so that no importer meets
// an outdated input, and the next wave waits for the end of this one.
#include "assets/versions.h"

#include "assets/codes.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"

void rk_assets_reload(rk_assets *assets, uint64_t id) {
    rk_mutex_lock(assets->mutex);
    rk_array_push(&assets->changed, id);
    rk_mutex_unlock(assets->mutex);
}

/// Anything but an edit of a file whose kind is known may change the catalog.
static bool is_plain_edit(const rk_catalog *catalog, const char *path) {
    const rk_asset *asset = rk_catalog_find(catalog, rk_hash_name(path));
    return asset && asset->kind && rk_path_kind_of(asset->file) == RK_PATH_FILE;
}

static void ask_watcher(rk_assets *assets, rk_report *report) {
    const rk_file_changes changes = rk_watcher_poll(assets->watcher, rk_clock_ns(), report);
    const rk_catalog *catalog = assets->catalog;
    bool needs_scan = changes.may_be_any;
    for (size_t i = 0; i < changes.count; i++) {
        needs_scan = needs_scan || !is_plain_edit(catalog, changes.paths[i]);
        rk_assets_reload(assets, rk_hash_name(changes.paths[i]));
    }
    for (size_t i = 0; changes.may_be_any && i < catalog->assets.count; i++) {
        rk_assets_reload(assets, catalog->assets.items[i].id);
    }
    if (needs_scan) {
        rk_assets_begin_rescan(assets, report);
    }
}

static bool is_in_use(const rk_asset_entry *entry) {
    // Whoever was refused a file wants to hear when it is mended. Whoever holds one that has gone just keeps it.
    return (entry->current || entry->pending || entry->has_failed) &&
           rk_catalog_find(entry->assets->catalog, entry->asset->id);
}

static bool depends_on_any(const rk_asset_entry *entry, const rk_map *ids) {
    for (size_t i = 0; i < entry->dependencies.count; i++) {
        if (rk_map_get(ids, entry->dependencies.items[i], NULL)) {
            return true;
        }
    }
    return false;
}

static rk_map find_outdated(const rk_assets *assets) {
    rk_map outdated = {0};
    for (size_t i = 0; i < assets->changed.count; i++) {
        rk_map_put(&outdated, assets->changed.items[i], 0);
    }
    for (size_t known = 0; known < outdated.count;) {
        known = outdated.count;
        for (size_t i = 0; i < assets->entries.count; i++) {
            const rk_asset_entry *entry = assets->entries.items[i];
            // Also through files that are not in use now: a failed import holds none of those that it went through.
            if (depends_on_any(entry, &outdated)) {
                rk_map_put(&outdated, entry->asset->id, 0);
            }
        }
    }
    return outdated;
}

/// An import that has begun may have read the old file, so it must end before it can be done again.
static bool any_is_running(const rk_assets *assets, const rk_map *ids) {
    for (size_t i = 0; i < assets->running.count; i++) {
        if (rk_map_get(ids, assets->running.items[i]->loaded.id, NULL)) {
            return true;
        }
    }
    return false;
}

/// Returns false if nothing has changed.
static bool start_wave(rk_assets *assets) {
    rk_mutex_lock(assets->mutex);
    const bool has_changes = assets->changed.count > 0;
    rk_map outdated = find_outdated(assets);
    if (has_changes && !any_is_running(assets, &outdated)) {
        assets->changed.count = 0;
        for (size_t i = 0; i < assets->entries.count; i++) {
            rk_asset_entry *entry = assets->entries.items[i];
            if (is_in_use(entry) && rk_map_get(&outdated, entry->asset->id, NULL)) {
                rk_asset_version *version = rk_entry_acquire(entry, true, true);
                rk_array_push(&assets->reloading, version);
            }
        }
    }
    rk_mutex_unlock(assets->mutex);
    rk_map_free(&outdated);
    return has_changes;
}

static void end_wave(rk_assets *assets, rk_reload_listener *listener, void *user, rk_report *report) {
    // Every dependant repeats the problems of what it failed to load.
    rk_problems problems = {0};
    rk_report collected = rk_problems_collect(&problems);
    for (size_t i = 0; i < assets->reloading.count; i++) {
        rk_asset_entry *entry = assets->reloading.items[i]->entry;
        const rk_loaded_asset *asset = rk_version_await(assets->reloading.items[i], (rk_place){0}, &collected);
        rk_mutex_lock(assets->mutex);
        entry->has_failed_reload = entry->has_failed;
        rk_mutex_unlock(assets->mutex);
        if (asset && listener) {
            listener(user, asset);
        }
        rk_asset_release(asset);
    }
    assets->reloading.count = 0;
    rk_problems_pass_on(&problems, report);
    rk_problems_free(&problems);
}

bool rk_assets_pump(rk_assets *assets, rk_reload_listener *listener, void *user, rk_report *report) {
    if (assets->watcher && !assets->is_scanning) {
        rk_assets_end_rescan(assets, report);
        ask_watcher(assets, report);
    }
    for (size_t i = 0; i < assets->reloading.count; i++) {
        if (rk_version_would_wait(assets->reloading.items[i])) {
            return true;
        }
    }
    end_wave(assets, listener, user, report);
    // A changed file may name one that only the next catalog has.
    return assets->is_scanning || start_wave(assets);
}

void rk_assets_report_unmended(rk_assets *assets, rk_report *report) {
    RK_ARRAY(const rk_asset *) unmended = {0};
    rk_mutex_lock(assets->mutex);
    for (size_t i = 0; i < assets->entries.count; i++) {
        const rk_asset_entry *entry = assets->entries.items[i];
        if (entry->has_failed_reload && is_in_use(entry)) {
            rk_array_push(&unmended, entry->asset);
        }
    }
    rk_mutex_unlock(assets->mutex);
    for (size_t i = 0; i < unmended.count; i++) {
        rk_report_error(report, RK_CODE_ASSET_NOT_MENDED, (rk_place){unmended.items[i]->file},
                        "this file's last reload failed; mend the problem that was shown then");
    }
    rk_array_free(&unmended);
}
