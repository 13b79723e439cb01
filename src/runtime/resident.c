#include "runtime/resident.h"

#include "assets/problems.h"
#include "base/hash.h"

/// Returns the kind to load the file as, or NULL if ticks cannot read it. A data file without a type has no kind in
/// the catalog, but must still be reported.
static const char *resident_kind(const rk_assets *assets, const rk_asset *asset) {
    if (!rk_assets_can_import(assets, asset)) {
        return NULL;
    }
    if (asset->kind != NULL && strcmp(asset->kind, "sheet") == 0) {
        return "sheet";
    }
    return rk_asset_has_extension(asset, ".data") ? "data" : rk_asset_has_extension(asset, ".prefab") ? "prefab" : NULL;
}

static void build_table(rk_resident_set *set) {
    size_t slot_count = 1;
    while (slot_count <= 2 * set->held.count) {
        slot_count *= 2;
    }
    set->slots = RK_NEW(rk_resident_asset, slot_count);
    set->resident = (rk_resident){set->slots, slot_count - 1};
    for (size_t i = 0; i < set->held.count; i++) {
        const rk_loaded_asset *asset = set->held.items[i];
        const rk_asset_summary summary = rk_asset_summary_of(asset);
        const ptrdiff_t slot = rk_resident_find_(&set->resident, asset->id) - set->slots;
        set->slots[slot] = (rk_resident_asset){asset->id, summary.type, asset->value};
        set->hash = rk_hash_combine(rk_hash_combine(set->hash, asset->id), summary.hash);
    }
}

static void release_all(rk_resident_set *set) {
    while (set->held.count > 0) {
        rk_asset_release(set->held.items[--set->held.count]);
    }
}

bool rk_resident_load(rk_resident_set *set, rk_assets *assets, rk_report *report) {
    *set = (rk_resident_set){0};
    const rk_catalog *catalog = rk_assets_catalog(assets);
    RK_ARRAY(rk_asset_request *) requests = {0};
    RK_ARRAY(bool) are_needed = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const char *kind = resident_kind(assets, &catalog->assets.items[i]);
        if (kind) {
            rk_array_push(&requests, rk_assets_request_id(assets, catalog->assets.items[i].id, kind));
            rk_array_push(&are_needed, strcmp(kind, "sheet") != 0);
        }
    }
    // A prefab repeats the problems of those inside it.
    rk_problems problems = {0};
    rk_report collected = rk_problems_collect(&problems);
    bool is_whole = true;
    for (size_t i = 0; i < requests.count; i++) {
        const rk_loaded_asset *asset = rk_asset_request_finish(requests.items[i], &collected);
        if (asset != NULL) {
            rk_array_push(&set->held, asset);
        }
        is_whole = is_whole && (asset != NULL || !are_needed.items[i]);
    }
    rk_problems_pass_on(&problems, report);
    rk_problems_free(&problems);
    rk_array_free(&requests);
    rk_array_free(&are_needed);
    if (!is_whole) {
        release_all(set);
    }
    build_table(set);
    return is_whole;
}

void rk_resident_free(rk_resident_set *set) {
    release_all(set);
    rk_array_free(&set->held);
    free(set->slots);
    *set = (rk_resident_set){0};
}
