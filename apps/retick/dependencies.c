#include "dependencies.h"

#include "assets/codes.h"
#include "assets/database.h"
#include "host/stage.h"
#include "runtime/builder.h"
#include "toolchain/workshop.h"
#include <stdio.h>

static void print_edges(rk_database *database, const char *name, bool backwards, rk_report *report) {
    const rk_catalog *catalog = rk_database_catalog(database);
    const rk_asset_graph *graph = rk_database_graph(database, report);
    // Who still names a file that is gone is a fair question.
    const char *path = name;
    if (!backwards || rk_catalog_find_name(catalog, name) != NULL ||
        rk_asset_graph_dependants(graph, name).count == 0) {
        const rk_asset *asset = rk_catalog_resolve(catalog, name, NULL, (rk_place){catalog->folder}, report);
        if (asset == NULL) {
            return;
        }
        path = asset->path;
    }
    const rk_path_list list = (backwards ? rk_asset_graph_dependants : rk_asset_graph_dependencies)(graph, path);
    for (size_t i = 0; i < list.count; i++) {
        printf("%s%s\n", list.items[i], rk_catalog_find_name(catalog, list.items[i]) != NULL ? "" : " (missing)");
    }
}

void print_dependencies(const char *project_folder, const char *name, bool backwards, rk_report *report) {
    const rk_stage_importers built_in = rk_stage_list_importers();
    rk_database_desc desc = {project_folder, built_in.items, built_in.count};

    // The project's code is only wanted for its importers, and the question still has an answer while that is broken.
    rk_report quiet = {0};
    rk_project_code code = {0};
    rk_builder *builder = rk_open_project(project_folder, &quiet);
    if (builder != NULL) {
        rk_builder_load_code(builder, &code, &quiet);
        desc.importers = builder->importers.items;
        desc.importer_count = builder->importers.count;
    }
    if (quiet.error_count > 0) {
        rk_report_warning(report, RK_CODE_IMPORTERS_NOT_LOADED, (rk_place){project_folder},
                          "not all of the project loads, so files that its own importers read may be left out; run "
                          "`retick check` to see why");
    }
    rk_database *database = rk_database_open(&desc, report);
    if (database != NULL) {
        print_edges(database, name, backwards, report);
    }
    rk_database_close(database);
    rk_builder_destroy(builder);
    rk_project_code_unload(&code);
}
