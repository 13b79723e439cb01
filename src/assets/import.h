#pragma once
#include "assets/manager.h"

/// What stands behind the `rk_import` that an importer is given.
typedef struct rk_import_call {
    rk_import import;
    const rk_catalog *catalog;
    struct rk_asset_version *version; ///< NULL while dependencies are only listed.
    rk_strings dependencies;          ///< Paths, or for what does not exist, the names as written. May repeat.
    rk_text contents;
    rk_arena scratch; ///< Owns the names.
} rk_import_call;

rk_import_call rk_import_call_begin(const rk_catalog *catalog, const rk_asset *asset, rk_report *report);
void rk_import_call_end(rk_import_call *call);
