#include "runtime/resident.h"

#include "assets/problems.h"
#include "base/hash.h"

/// A kind of asset that ticks can read.
typedef struct resident_kind {
    const char *importer;
    /// NULL to go by the catalog's kind. A data file without a type has none there, but must still be reported.
    const char *extension;
    bool has_placeholder; ///< So a scene can start though one is broken.
} resident_kind;

static const resident_kind kinds[] = {{"sheet", .has_placeholder = true}, {"data", ".data"}, {"prefab", ".prefab"}};

typedef struct resident_request {
    rk_asset_request *request;
    const resident_kind *kind;
} resident_request;

/// Returns NULL if ticks cannot read the file.
static const resident_kind *kind_of(const rk_assets *assets, const rk_asset *asset) {
    for (const resident_kind *kind = kinds; kind < kinds + RK_COUNT(kinds); kind++) {
        if (kind->extension != NULL ? rk_asset_has_extension(asset, kind->extension)
                                    : rk_asset_has_kind(asset, kind->importer)) {
            return rk_assets_can_import(assets, asset) ? kind : NULL;
        }
    }
    return NULL;
}

uint64_t rk_resident_share(const rk_loaded_asset *asset) {
    return rk_hash_combine(asset->id, rk_asset_summary_of(asset).hash);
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
        const ptrdiff_t slot = rk_resident_find_(&set->resident, asset->id) - set->slots;
        set->slots[slot] = (rk_resident_asset){asset->id, rk_asset_summary_of(asset).type, asset->value};
        set->hash += rk_resident_share(asset);
    }
}

static void release_all(rk_resident_set *set) {
    while (set->held.count > 0) {
        rk_asset_release(set->held.items[--set->held.count]);
    }
}

bool rk_resident_load_what_can_be(rk_resident_set *set, rk_assets *assets, rk_report *report) {
    *set = (rk_resident_set){0};
    const rk_catalog *catalog = rk_assets_catalog(assets);
    RK_ARRAY(resident_request) requests = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const resident_kind *kind = kind_of(assets, asset);
        if (kind != NULL) {
            rk_array_push(&requests, (resident_request){rk_assets_request_id(assets, asset->id, kind->importer), kind});
        }
    }
    // A prefab repeats the problems of those inside it.
    rk_problems problems = {0};
    rk_report collected = rk_problems_collect(&problems);
    bool is_whole = true;
    for (size_t i = 0; i < requests.count; i++) {
        const rk_loaded_asset *asset = rk_asset_request_finish(requests.items[i].request, &collected);
        if (asset != NULL) {
            rk_array_push(&set->held, asset);
        }
        is_whole = is_whole && (asset != NULL || requests.items[i].kind->has_placeholder);
    }
    rk_problems_pass_on(&problems, report);
    rk_problems_free(&problems);
    rk_array_free(&requests);
    build_table(set);
    return is_whole;
}

bool rk_resident_load(rk_resident_set *set, rk_assets *assets, rk_report *report) {
    const bool is_whole = rk_resident_load_what_can_be(set, assets, report);
    if (!is_whole) {
        rk_resident_free(set);
        build_table(set);
    }
    return is_whole;
}

void rk_resident_free(rk_resident_set *set) {
    release_all(set);
    rk_array_free(&set->held);
    free(set->slots);
    *set = (rk_resident_set){0};
}
