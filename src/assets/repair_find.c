#include "assets/repair.h"

#include "assets/codes.h"
#include "base/hash.h"
#include "base/os/path.h"

/// A guid that no asset has now: an orphan's, or else one from the ledger.
typedef struct spare_guid {
    rk_meta meta;
    bool is_orphan, is_taken;
    size_t next_alike; ///< The next with the same key, plus one.
} spare_guid;

typedef struct search {
    rk_repair_plan *plan;
    rk_content_hashes *hashes;
    RK_ARRAY(spare_guid) spares;
    rk_map spare_guids;
    RK_ARRAY(const rk_asset *) unnamed; ///< Those without a guid. NULL once it has one.
} search;

/// What an asset and a spare guid must have in common, from the surest on.
typedef enum likeness { SAME_PATH, SAME_CONTENT_AND_NAME, SAME_CONTENT, LIKENESS_COUNT } likeness;

uint64_t rk_content_hash(rk_content_hashes *known, const rk_asset *asset) {
    uint64_t hash = 0;
    rk_text bytes = {0};
    if (!rk_map_get(known, asset->id, &hash) && rk_read_file(asset->file, &bytes, NULL)) {
        size_t size = bytes.count;
        if (strlen(rk_text_string(&bytes)) == bytes.count) {
            size = 0;
            for (size_t i = 0; i < bytes.count; i++) {
                bytes.items[size] = bytes.items[i];
                size += bytes.items[i] != '\r' || bytes.items[i + 1] != '\n';
            }
        }
        hash = rk_hash_bytes(rk_text_string(&bytes), size);
        rk_map_put(known, asset->id, hash);
    }
    rk_array_free(&bytes);
    return hash;
}

static void plan_repair(search *found, rk_repair_kind kind, const char *path, const char *other, rk_guid guid) {
    rk_array_push(&found->plan->repairs, (rk_repair){kind, path, other, guid});
}

static void warn(rk_report *report, rk_error *problem) {
    problem->severity = RK_SEVERITY_WARNING;
    rk_report_add(report, problem);
}

static void look_at_asset(search *found, const rk_asset *asset, bool all, rk_report *report) {
    rk_repair_plan *plan = found->plan;
    const rk_meta *meta = &asset->meta;
    const rk_asset *owner = rk_catalog_find_guid(plan->catalog, meta->guid);
    if (asset->meta_problem != 0 && asset->meta_problem != RK_CODE_META_BROKEN) {
        rk_error problem;
        rk_meta again;
        if (!rk_meta_read(&again, &plan->arena, rk_catalog_meta_file(plan->catalog, &plan->arena, asset->path),
                          &problem)) {
            warn(report, &problem);
        }
    } else if (!owner) {
        rk_array_push(&found->unnamed, asset);
    } else if (owner != asset) {
        plan_repair(found, RK_REPAIR_DUPLICATE, asset->path, owner->path, (rk_guid){0});
    } else if (asset->meta_problem != 0) {
        plan_repair(found, RK_REPAIR_BROKEN, asset->path, NULL, meta->guid);
    } else if (all && (strcmp(meta->path, rk_meta_path(asset->path)) != 0 ||
                       meta->hash != rk_content_hash(found->hashes, asset))) {
        plan_repair(found, RK_REPAIR_UPDATE, asset->path, NULL, meta->guid);
    }
}

/// Returns false if the guid is an asset's, or spare already.
static bool add_spare(search *found, rk_meta meta, bool is_orphan) {
    if (rk_catalog_find_guid(found->plan->catalog, meta.guid) ||
        rk_map_get(&found->spare_guids, rk_guid_key(meta.guid), NULL)) {
        return false;
    }
    rk_map_put(&found->spare_guids, rk_guid_key(meta.guid), 0);
    rk_array_push(&found->spares, (spare_guid){meta, is_orphan});
    return true;
}

static void look_at_orphan(search *found, const char *path, rk_report *report) {
    rk_repair_plan *plan = found->plan;
    const char *file = rk_catalog_meta_file(plan->catalog, &plan->arena, path);
    rk_meta meta;
    if (!rk_meta_read(&meta, &plan->arena, file, NULL)) {
        // It may be another program's, or the maker's own.
        rk_report_warning(report, RK_CODE_META_ORPHAN, (rk_place){file},
                          "there is no asset '%s', and this is no meta that Retick can read; remove or rename it",
                          path);
        return;
    }
    meta.path = path;
    if (!add_spare(found, meta, true)) {
        plan_repair(found, RK_REPAIR_ORPHAN, path, NULL, meta.guid);
    }
}

static uint64_t key_of(likeness like, const char *path, uint64_t hash) {
    if (like == SAME_PATH) {
        return rk_hash_name(path);
    }
    return like == SAME_CONTENT ? hash : rk_hash_combine(hash, rk_hash_name(rk_path_name(path)));
}

static void match_spares(search *found, likeness like) {
    rk_map first_alike = {0};
    for (size_t i = found->spares.count; i-- > 0;) {
        spare_guid *spare = &found->spares.items[i];
        const uint64_t key = key_of(like, spare->meta.path, spare->meta.hash);
        if (!spare->is_taken && (like == SAME_PATH || spare->meta.hash != 0)) {
            uint64_t next = 0;
            rk_map_get(&first_alike, key, &next);
            spare->next_alike = next;
            rk_map_put(&first_alike, key, i + 1);
        }
    }
    for (size_t i = 0; first_alike.count > 0 && i < found->unnamed.count; i++) {
        const rk_asset *asset = found->unnamed.items[i];
        if (!asset) {
            continue;
        }
        const uint64_t key = key_of(like, asset->path, like == SAME_PATH ? 0 : rk_content_hash(found->hashes, asset));
        uint64_t first = 0;
        if (rk_map_get(&first_alike, key, &first) && first > 0) {
            spare_guid *spare = &found->spares.items[first - 1];
            const rk_repair_kind kind = asset->has_meta ? RK_REPAIR_BROKEN : RK_REPAIR_LOST;
            plan_repair(found, spare->is_orphan ? RK_REPAIR_MOVED : kind, asset->path, spare->meta.path,
                        spare->meta.guid);
            rk_map_put(&first_alike, key, spare->next_alike);
            spare->is_taken = true;
            found->unnamed.items[i] = NULL;
        }
    }
    rk_map_free(&first_alike);
}

static void plan_the_rest(search *found, bool all) {
    for (size_t i = 0; i < found->unnamed.count; i++) {
        const rk_asset *asset = found->unnamed.items[i];
        if (asset && (all || asset->has_meta)) {
            plan_repair(found, asset->has_meta ? RK_REPAIR_BROKEN : RK_REPAIR_NEW, asset->path, NULL, (rk_guid){0});
        }
    }
    found->plan->ledger.count = 0;
    for (size_t i = 0; i < found->spares.count; i++) {
        const spare_guid *spare = &found->spares.items[i];
        if (!spare->is_taken && spare->is_orphan) {
            plan_repair(found, RK_REPAIR_ORPHAN, spare->meta.path, NULL, spare->meta.guid);
        }
        if (!spare->is_taken) {
            rk_array_push(&found->plan->ledger, spare->meta);
        }
    }
}

void rk_repairs_find(rk_repair_plan *plan, rk_content_hashes *hashes, bool all, rk_report *report) {
    const rk_catalog *catalog = plan->catalog;
    search found = {plan, hashes};
    bool has_metas = catalog->orphans.count > 0;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        look_at_asset(&found, &catalog->assets.items[i], all, report);
        has_metas |= catalog->assets.items[i].has_meta;
    }
    for (size_t i = 0; i < catalog->orphans.count; i++) {
        look_at_orphan(&found, catalog->orphans.items[i], report);
    }
    // A project that has given up its metas has lost nothing.
    if (all || has_metas) {
        rk_ledger_read(&plan->ledger, &plan->arena, plan->cache_folder);
    }
    for (size_t i = 0; i < plan->ledger.count; i++) {
        add_spare(&found, plan->ledger.items[i], false);
    }
    for (likeness like = SAME_PATH; like < LIKENESS_COUNT; like++) {
        match_spares(&found, like);
    }
    plan_the_rest(&found, all);
    rk_array_free(&found.spares);
    rk_array_free(&found.unnamed);
    rk_map_free(&found.spare_guids);
}

void rk_repairs_free(rk_repair_plan *plan) {
    rk_array_free(&plan->repairs);
    rk_array_free(&plan->ledger);
    rk_arena_free(&plan->arena);
}
