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

void rk_assets_use_catalog(rk_assets *assets, const rk_catalog *catalog) {
    rk_mutex_lock(assets->mutex);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        enter(assets, &catalog->assets.items[i]);
    }
    assets->catalog = catalog;
    rk_mutex_unlock(assets->mutex);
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
    const rk_catalog *old = assets->catalog;
    rk_array_push(&assets->own_catalogs, found);
    rk_mutex_lock(assets->mutex);
    rk_assets_use_catalog(assets, found);
    for (size_t i = 0; i < found->assets.count; i++) {
        const uint64_t id = found->assets.items[i].id;
        if (!rk_catalog_find(old, id)) {
            rk_array_push(&assets->added, id);
        }
        // It may have failed for want of a file that is there now.
        if (rk_assets_entry(assets, id)->has_failed) {
            rk_array_push(&assets->changed, id);
        }
    }
    rk_mutex_unlock(assets->mutex);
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

const rk_asset *rk_assets_take_added(rk_assets *assets) {
    const rk_asset *asset = NULL;
    rk_mutex_lock(assets->mutex);
    while (!asset && assets->added.count > 0) {
        asset = rk_catalog_find(assets->catalog, assets->added.items[0]);
        rk_array_remove(&assets->added, 0, 1);
    }
    rk_mutex_unlock(assets->mutex);
    return asset;
}
