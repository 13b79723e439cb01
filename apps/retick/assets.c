#include "assets/database.h"
#include "commands.h"
#include "runtime/project.h"
#include <stdio.h>

static void print_repair(const rk_repair *repair) {
    static const char *const deeds[] = {
        [RK_REPAIR_NEW] = "wrote a meta",
        [RK_REPAIR_UPDATE] = "updated its meta",
        [RK_REPAIR_BROKEN] = "rewrote its broken meta",
        [RK_REPAIR_LOST] = "restored its lost meta",
        [RK_REPAIR_MOVED] = "moved its meta from ",
        [RK_REPAIR_DUPLICATE] = "gave it a new guid, as it had that of ",
        [RK_REPAIR_ORPHAN] = "removed its meta, as the asset is gone",
    };
    const bool names_another = repair->kind == RK_REPAIR_MOVED || repair->kind == RK_REPAIR_DUPLICATE;
    printf("%s: %s%s (" RK_GUID_PREFIX "%s)\n", repair->path, deeds[repair->kind], names_another ? repair->other : "",
           rk_guid_format(repair->guid).text);
}

rk_status command_assets(const char *const *arguments, rk_report *report) {
    const char *path = read_command_line(arguments, &(rk_flags){0}, "assets PROJECT", report);
    if (path == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    // game.json is not read: it may name its start scene by a guid that only a repair brings back.
    rk_arena arena = {0};
    rk_error err;
    const char *folder = rk_project_locate(&arena, path, &err);
    rk_database *database = NULL;
    if (folder == NULL) {
        rk_report_add(report, &err);
    } else {
        database = rk_database_open(&(rk_database_desc){.project_folder = folder, .writes = true}, report);
    }
    if (database != NULL) {
        size_t count = 0;
        const rk_repair *repairs = rk_database_repairs(database, &count);
        for (size_t i = 0; i < count; i++) {
            print_repair(&repairs[i]);
        }
        printf("Assets: %zu. Metas changed: %zu.\n", rk_database_catalog(database)->assets.count, count);
    }
    rk_database_close(database);
    rk_arena_free(&arena);
    return report->error_count == 0 ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
