#pragma once
#include "assets/catalog.h"
#include "assets/ledger.h"

// Works out what a project's metas need, and then either says it or does it.

typedef enum rk_repair_kind {
    RK_REPAIR_NEW,       ///< An asset gets its first meta.
    RK_REPAIR_UPDATE,    ///< The meta's path or hash is out of date.
    RK_REPAIR_BROKEN,    ///< It is written anew, with the same guid if that is known.
    RK_REPAIR_LOST,      ///< It is restored with the guid of the asset that was at `other`.
    RK_REPAIR_MOVED,     ///< It follows its asset, which was at `other`.
    RK_REPAIR_DUPLICATE, ///< It gets a new guid, and `other` keeps the old.
    RK_REPAIR_ORPHAN,    ///< It has no asset, and moves into the cache.
} rk_repair_kind;

typedef struct rk_repair {
    rk_repair_kind kind;
    const char *path, *other; ///< Of assets.
    rk_guid guid;             ///< That the asset ends up with. Zero for a new one.
} rk_repair;

/// Start with the first two, and zero the rest.
typedef struct rk_repair_plan {
    const rk_catalog *catalog;
    const char *cache_folder;
    RK_ARRAY(rk_repair) repairs;
    rk_ledger ledger; ///< The guids that no asset has or is going to get.
    rk_arena arena;
} rk_repair_plan;

/// The content hashes that have been worked out, by asset id.
typedef rk_map rk_content_hashes;
/// In a file without a NUL byte, CRLF counts as LF, as Git converts those. 0 if the file cannot be read.
uint64_t rk_content_hash(rk_content_hashes *known, const rk_asset *asset);

/// Lists the repairs of what is wrong. With `all`, also RK_REPAIR_NEW and RK_REPAIR_UPDATE, for which every asset is
/// read. Warns of metas that it must leave alone.
void rk_repairs_find(rk_repair_plan *plan, rk_content_hashes *hashes, bool all, rk_report *report);
void rk_repairs_warn(rk_repair_plan *plan, rk_report *report);
/// Carries out a plan that was found with `all`. Reports each repair that fails, and takes it off the list.
void rk_repairs_apply(rk_repair_plan *plan, rk_content_hashes *hashes, rk_report *report);
void rk_repairs_free(rk_repair_plan *plan);
