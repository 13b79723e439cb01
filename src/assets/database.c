#include "assets/database.h"

#include "assets/watcher.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/lock.h"
#include "base/os/path.h"

#define CACHE_FOLDER ".retick"

struct rk_database {
    rk_database_desc desc;
    const char *assets_folder, *cache_folder;
    rk_catalog catalog;
    rk_catalog before_repairs; ///< What `plan` points into.
    rk_repair_plan plan;
    rk_content_hashes hashes;
    rk_asset_graph graph;
    bool has_graph;
    rk_watcher *watcher;
    rk_arena arena;
};

static void forget_scan(rk_database *database) {
    rk_repairs_free(&database->plan);
    rk_catalog_free(&database->catalog);
    rk_catalog_free(&database->before_repairs);
    rk_asset_graph_free(&database->graph);
    database->has_graph = false;
}

static bool scan_and_repair(rk_database *database, rk_report *report) {
    rk_catalog found;
    rk_error err;
    if (!rk_catalog_scan(&found, database->assets_folder, &err)) {
        return rk_report_add(report, &err);
    }
    forget_scan(database);
    database->catalog = found;
    database->plan = (rk_repair_plan){&database->catalog, database->cache_folder};
    rk_repairs_find(&database->plan, &database->hashes, database->desc.writes, report);
    if (!database->desc.writes) {
        rk_repairs_warn(&database->plan, report);
        return true;
    }
    rk_repairs_apply(&database->plan, &database->hashes, report);
    if (database->plan.repairs.count > 0 && rk_catalog_scan(&found, database->assets_folder, NULL)) {
        database->before_repairs = database->catalog;
        database->catalog = found;
    }
    return true;
}

static bool scan(rk_database *database, rk_report *report) {
    // Two programs that met a new file together would each give it a guid.
    rk_arena arena = {0};
    const bool locks = database->desc.writes && rk_make_folder(database->cache_folder, NULL);
    rk_lock *lock = locks ? rk_lock_acquire(rk_path_join(&arena, database->cache_folder, "metas.lock")) : NULL;
    const bool is_scanned = scan_and_repair(database, report);
    rk_lock_release(lock);
    rk_arena_free(&arena);
    rk_catalog_add_kinds(&database->catalog, database->desc.importers, database->desc.importer_count);
    return is_scanned;
}

rk_database *rk_database_open(const rk_database_desc *desc, rk_report *report) {
    rk_database *database = RK_NEW(rk_database, 1);
    database->desc = *desc;
    database->assets_folder = rk_path_join(&database->arena, desc->project_folder, "assets");
    database->cache_folder = rk_path_join(&database->arena, desc->project_folder, CACHE_FOLDER);
    // Before the scan, so that no change falls between the two.
    database->watcher = desc->watch ? rk_watcher_create(database->assets_folder) : NULL;
    if (!scan(database, report)) {
        rk_database_close(database);
        return NULL;
    }
    return database;
}

void rk_database_close(rk_database *database) {
    if (database) {
        forget_scan(database);
        rk_map_free(&database->hashes);
        rk_watcher_destroy(database->watcher);
        rk_arena_free(&database->arena);
        free(database);
    }
}

bool rk_database_scan(rk_database *database, rk_report *report) {
    rk_map_clear(&database->hashes);
    return scan(database, report);
}

bool rk_database_poll(rk_database *database, rk_report *report) {
    if (!database->watcher) {
        return false;
    }
    const rk_file_changes changes = rk_watcher_poll(database->watcher, rk_clock_ns(), report);
    if (changes.may_be_any) {
        return rk_database_scan(database, report);
    }
    for (size_t i = 0; i < changes.count; i++) {
        rk_map_remove(&database->hashes, rk_hash_name(changes.paths[i]));
    }
    return changes.count > 0 && scan(database, report);
}

const rk_catalog *rk_database_catalog(const rk_database *database) {
    return &database->catalog;
}

const rk_repair *rk_database_repairs(const rk_database *database, size_t *count) {
    *count = database->plan.repairs.count;
    return database->plan.repairs.items;
}

uint64_t rk_database_hash(rk_database *database, const rk_asset *asset) {
    return rk_content_hash(&database->hashes, asset);
}

const rk_asset_graph *rk_database_graph(rk_database *database, rk_report *report) {
    if (!database->has_graph) {
        rk_asset_graph_build(&database->graph, &database->catalog, database->desc.importers,
                             database->desc.importer_count, report);
        database->has_graph = true;
    }
    return &database->graph;
}

void rk_check_metas(const rk_catalog *catalog, const char *project_folder, rk_report *report) {
    rk_content_hashes hashes = {0};
    rk_repair_plan plan = {catalog};
    plan.cache_folder = rk_path_join(&plan.arena, project_folder, CACHE_FOLDER);
    rk_repairs_find(&plan, &hashes, false, report);
    rk_repairs_warn(&plan, report);
    rk_repairs_free(&plan);
    rk_map_free(&hashes);
}
