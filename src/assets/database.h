#pragma once
#include "assets/graph.h"
#include "assets/repair.h"

/// A project's assets as tools see them: guids kept in repair, content hashes and dependencies. It belongs to one
/// thread at a time. What it returns lasts until its next scan.
typedef struct rk_database rk_database;

typedef struct rk_database_desc {
    const char *project_folder;
    const rk_importer *importers; ///< For kinds and dependencies. Must outlive the database.
    size_t importer_count;
    bool writes; ///< Write and repair metas. Otherwise nothing is written, and what needs repair is a warning.
    bool watch;  ///< For `rk_database_poll`.
} rk_database_desc;

/// Scans the project. Returns NULL if its assets cannot be listed.
rk_database *rk_database_open(const rk_database_desc *desc, rk_report *report);
/// `database` may be NULL.
void rk_database_close(rk_database *database);
/// Reads everything again. After a failure the database is as it was.
bool rk_database_scan(rk_database *database, rk_report *report);
/// Never waits for a change. If files have changed and settled, scans, hashing only those again, and returns true.
bool rk_database_poll(rk_database *database, rk_report *report);

const rk_catalog *rk_database_catalog(const rk_database *database);
/// What the last scan did, or without `writes` would have done.
const rk_repair *rk_database_repairs(const rk_database *database, size_t *count);
/// As `rk_content_hash`.
uint64_t rk_database_hash(rk_database *database, const rk_asset *asset);
/// The first call after a scan builds it, and reports the files that cannot be read.
const rk_asset_graph *rk_database_graph(rk_database *database, rk_report *report);

/// Warns of what a database would repair, for a catalog that is scanned already. It writes nothing, and reads nothing
/// in a project without metas.
void rk_check_metas(const rk_catalog *catalog, const char *project_folder, rk_report *report);
