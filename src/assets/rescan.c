// Keeps a manager's catalog and entries in step with its folder.
#include "assets/versions.h"

rk_asset_entry *rk_assets_entry(const rk_assets *assets, uint64_t id) {
    uint64_t index = 0;
    rk_mutex_lock(assets->mutex);
    rk_asset_entry *entry = rk_map_get(&assets->entry_by_id, id, &index) ? assets->entries.items[index] : NULL;
    rk_mutex_unlock(assets->mutex);
    return entry;
}

static void enter(rk_assets *assets, const rk_asset *asset) {
    rk_asset_entry *entry = rk_assets_entry(assets, asset->id);
    if (!entry) {
        entry = RK_NEW(rk_asset_entry, 1);
        entry->assets = assets;
        rk_map_put(&assets->entry_by_id, asset->id, assets->entries.count);
        rk_array_push(&assets->entries, entry);
    }
    if (!entry->importer) {
        const rk_importer *importer = rk_asset_importer(asset, assets->importers, assets->importer_count);
        entry->importer = importer && importer->import ? importer : NULL;
    }
    if (!entry->asset || (!entry->asset->kind && asset->kind)) {
        entry->asset = asset;
    }
}

/// Locks for one file at a time, so that no frame waits for the whole folder.
static void enter_all(rk_assets *assets, const rk_catalog *catalog) {
    for (size_t i = 0; i < catalog->assets.count; i++) {
        rk_mutex_lock(assets->mutex);
        enter(assets, &catalog->assets.items[i]);
        rk_mutex_unlock(assets->mutex);
    }
}

void rk_assets_use_catalog(rk_assets *assets, const rk_catalog *catalog) {
    enter_all(assets, catalog);
    assets->catalog = catalog;
}

/// References were checked against a file's kind, so it keeps the first that it had.
static void settle_kinds(const rk_assets *assets, rk_catalog *catalog) {
    rk_catalog_add_kinds(catalog, assets->importers, assets->importer_count);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        rk_asset *asset = &catalog->assets.items[i];
        const rk_asset_entry *entry = rk_assets_entry(assets, asset->id);
        if (entry && entry->asset->kind) {
            asset->kind = entry->asset->kind;
        }
    }
}

static bool lists_the_same(const rk_catalog *old, const rk_catalog *found) {
    bool is_same = old->assets.count == found->assets.count;
    for (size_t i = 0; is_same && i < old->assets.count; i++) {
        const rk_asset *before = &old->assets.items[i];
        const rk_asset *now = &found->assets.items[i];
        is_same =
            before->id == now->id && !before->kind == !now->kind && rk_guid_equal(before->meta.guid, now->meta.guid);
    }
    return is_same;
}

static void adopt(rk_assets *assets, rk_catalog *found) {
    rk_array_push(&assets->own_catalogs, found);
    enter_all(assets, found);
    rk_asset_ids added = {0};
    for (size_t i = 0; i < found->assets.count; i++) {
        if (!rk_catalog_find(assets->catalog, found->assets.items[i].id)) {
            rk_array_push(&added, found->assets.items[i].id);
        }
    }
    rk_mutex_lock(assets->mutex);
    assets->catalog = found;
    for (size_t i = 0; i < added.count; i++) {
        rk_array_push(&assets->added, added.items[i]);
    }
    for (size_t i = 0; i < assets->entries.count; i++) {
        const rk_asset_entry *entry = assets->entries.items[i];
        // It may have failed for want of a file that is there now.
        if (entry->has_failed && rk_catalog_find(found, entry->asset->id)) {
            rk_array_push(&assets->changed, entry->asset->id);
        }
    }
    rk_mutex_unlock(assets->mutex);
    rk_array_free(&added);
}

void rk_assets_rescan(rk_assets *assets, rk_report *report) {
    rk_mutex_lock(assets->scan_lock);
    rk_catalog *found = RK_NEW(rk_catalog, 1);
    rk_error err;
    const bool is_scanned = rk_catalog_scan(found, assets->catalog->folder, &err);
    settle_kinds(assets, found);
    if (is_scanned && !lists_the_same(assets->catalog, found)) {
        adopt(assets, found);
    } else {
        rk_catalog_free(found);
        free(found);
    }
    rk_mutex_unlock(assets->scan_lock);
    if (!is_scanned) {
        rk_report_add(report, &err);
    }
}

static void scan_in_background(void *argument) {
    rk_assets *assets = argument;
    rk_thread_drop_priority();
    rk_report report = rk_problems_collect(&assets->scan_problems);
    rk_assets_rescan(assets, &report);
    assets->is_scanning = false;
}

void rk_assets_begin_rescan(rk_assets *assets, rk_report *report) {
    assets->is_scanning = true;
    assets->scanner = rk_thread_start("rk-asset-scan", scan_in_background, assets);
    if (!assets->scanner) {
        assets->is_scanning = false;
        rk_assets_rescan(assets, report);
    }
}

void rk_assets_end_rescan(rk_assets *assets, rk_report *report) {
    if (assets->scanner) {
        rk_thread_join(assets->scanner);
        assets->scanner = NULL;
        rk_problems_pass_on(&assets->scan_problems, report);
        rk_problems_free(&assets->scan_problems);
    }
}

const rk_asset *rk_assets_take_added(rk_assets *assets) {
    const rk_asset *asset = NULL;
    rk_mutex_lock(assets->mutex);
    while (!asset && assets->announced_count < assets->added.count) {
        asset = rk_catalog_find(assets->catalog, assets->added.items[assets->announced_count++]);
    }
    if (assets->announced_count == assets->added.count) {
        assets->announced_count = assets->added.count = 0;
    }
    rk_mutex_unlock(assets->mutex);
    return asset;
}
