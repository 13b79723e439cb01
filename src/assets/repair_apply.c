#include "assets/repair.h"

#include "assets/codes.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "base/os/random.h"

/// Under the cache folder: metas that were removed or overwritten.
#define ATTIC "old-metas"

static const char *meta_file(rk_repair_plan *plan, const char *path) {
    return rk_catalog_meta_file(plan->catalog, &plan->arena, path);
}

static const char *attic_file(rk_repair_plan *plan, const char *path) {
    return rk_arena_format(&plan->arena, "%s/" ATTIC "/%s" RK_META_ENDING, plan->cache_folder, path);
}

static void warn_of(rk_repair_plan *plan, const rk_repair *repair, rk_report *report) {
    const rk_place place = {meta_file(plan, repair->path)};
    rk_error problem;
    rk_meta meta;
    switch (repair->kind) {
    case RK_REPAIR_BROKEN:
        if (!rk_meta_read(&meta, &plan->arena, place.file, &problem)) {
            problem.severity = RK_SEVERITY_WARNING;
            rk_report_add(report, &problem);
        }
        break;
    case RK_REPAIR_LOST:
        rk_report_warning(report, RK_CODE_META_LOST, place, "this meta has been lost; " RK_META_REMEDY);
        break;
    case RK_REPAIR_MOVED:
        rk_report_warning(report, RK_CODE_META_LEFT_BEHIND, (rk_place){meta_file(plan, repair->other)},
                          "'%s' has moved to '%s' without this meta; " RK_META_REMEDY, repair->other, repair->path);
        break;
    case RK_REPAIR_DUPLICATE:
        rk_report_warning(report, RK_CODE_META_DUPLICATE, place, "this meta has the guid of '%s'; " RK_META_REMEDY,
                          repair->other);
        break;
    case RK_REPAIR_ORPHAN:
        rk_report_warning(report, RK_CODE_META_ORPHAN, place, "there is no asset '%s'; " RK_META_REMEDY, repair->path);
        break;
    default:
        break;
    }
}

void rk_repairs_warn(rk_repair_plan *plan, rk_report *report) {
    for (size_t i = 0; i < plan->repairs.count; i++) {
        warn_of(plan, &plan->repairs.items[i], report);
    }
}

/// A meta may hold settings that only the maker can write again.
static bool copy_to_attic(rk_repair_plan *plan, const char *path, rk_error *err) {
    const char *copy = attic_file(plan, path);
    rk_text bytes = {0};
    const bool is_copied = rk_read_file(meta_file(plan, path), &bytes, err) &&
                           rk_make_folder(rk_path_folder(&plan->arena, copy), err) &&
                           rk_write_file(copy, rk_text_string(&bytes), bytes.count, err);
    rk_array_free(&bytes);
    return is_copied;
}

static bool apply(rk_repair_plan *plan, rk_content_hashes *hashes, rk_repair *repair, rk_error *err) {
    const char *file = meta_file(plan, repair->path);
    if (repair->kind == RK_REPAIR_ORPHAN) {
        return copy_to_attic(plan, repair->path, err) && rk_remove_tree(file, err);
    }
    const rk_asset *asset = rk_catalog_find(plan->catalog, rk_hash_name(repair->path));
    if (asset->meta_problem != 0 && !copy_to_attic(plan, repair->path, err)) {
        return false;
    }
    if (rk_guid_is_zero(repair->guid)) {
        repair->guid = (rk_guid){rk_random_bits(), rk_random_bits()};
    }
    const rk_meta meta = {repair->guid, rk_content_hash(hashes, asset), asset->path};
    if (repair->kind == RK_REPAIR_MOVED) {
        const char *old_file = meta_file(plan, repair->other);
        return rk_meta_write(&meta, file, old_file, err) && rk_remove_tree(old_file, err);
    }
    return rk_meta_write(&meta, file, repair->kind == RK_REPAIR_LOST ? attic_file(plan, repair->other) : file, err);
}

/// The ledger has the spare guids so far. One that a failed repair was to restore is still worth keeping.
static void note_guids(rk_repair_plan *plan, rk_content_hashes *hashes) {
    rk_map repair_by_id = {0};
    for (size_t i = 0; i < plan->repairs.count; i++) {
        rk_map_put(&repair_by_id, rk_hash_name(plan->repairs.items[i].path), i);
    }
    for (size_t i = 0; i < plan->catalog->assets.count; i++) {
        const rk_asset *asset = &plan->catalog->assets.items[i];
        uint64_t at = 0;
        const rk_guid guid =
            rk_map_get(&repair_by_id, asset->id, &at) ? plan->repairs.items[at].guid : asset->meta.guid;
        rk_array_push(&plan->ledger, (rk_meta){guid, rk_content_hash(hashes, asset), asset->path});
    }
    rk_map_free(&repair_by_id);
}

void rk_repairs_apply(rk_repair_plan *plan, rk_content_hashes *hashes, rk_report *report) {
    rk_error err;
    bool *is_done = RK_ARENA_NEW(&plan->arena, bool, plan->repairs.count);
    for (size_t i = 0; i < plan->repairs.count; i++) {
        is_done[i] = apply(plan, hashes, &plan->repairs.items[i], &err) || rk_report_add(report, &err);
    }
    note_guids(plan, hashes);
    if (!rk_ledger_write(&plan->ledger, plan->cache_folder, &err)) {
        rk_report_add(report, &err);
    }
    size_t done_count = 0;
    for (size_t i = 0; i < plan->repairs.count; i++) {
        plan->repairs.items[done_count] = plan->repairs.items[i];
        done_count += is_done[i];
    }
    plan->repairs.count = done_count;
}
