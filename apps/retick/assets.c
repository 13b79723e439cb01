#include "assets/database.h"
#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "commands.h"
#include "dependencies.h"
#include "runtime/project.h"
#include <stdio.h>

#define POLL_INTERVAL_NS 20000000u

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

static size_t print_repairs(const rk_database *database) {
    size_t count = 0;
    const rk_repair *repairs = rk_database_repairs(database, &count);
    for (size_t i = 0; i < count; i++) {
        print_repair(&repairs[i]);
    }
    return count;
}

static void keep_repairing(rk_database *database, rk_report *report) {
    const volatile sig_atomic_t *interrupted = rk_catch_interrupts(1);
    printf("Watching for changes. Ctrl+C ends it.\n");
    while (!*interrupted && fflush(stdout) == 0) {
        rk_sleep_ns(POLL_INTERVAL_NS);
        if (rk_database_poll(database, report)) {
            print_repairs(database);
        }
    }
}

// game.json is not read: it may name its start scene by a guid that only a repair brings back.
static void repair_metas(const char *folder, bool watches, rk_report *report) {
    rk_database *database =
        rk_database_open(&(rk_database_desc){.project_folder = folder, .writes = true, .watch = watches}, report);
    if (database == NULL) {
        return;
    }
    const size_t count = print_repairs(database);
    printf("Assets: %zu. Metas changed: %zu.\n", rk_database_catalog(database)->assets.count, count);
    if (watches) {
        keep_repairing(database, report);
    }
    rk_database_close(database);
}

rk_status command_assets(const char *const *arguments, rk_report *report) {
    const char *uses = NULL;
    const char *used_by = NULL;
    bool watches = false;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--dependencies", .text = &uses});
    rk_array_push(&options, (rk_flag){"--dependants", .text = &used_by});
    rk_array_push(&options, (rk_flag){"--watch", .is_given = &watches});
    const char *path = read_command_line(arguments, &options, "assets PROJECT", report);
    if (path == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    if ((uses != NULL) + (used_by != NULL) + watches > 1) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                        "--dependencies, --dependants and --watch do not go together; give one of them");
        return RK_STATUS_BAD_USAGE;
    }
    rk_arena arena = {0};
    rk_error err;
    const char *folder = rk_project_locate(&arena, path, &err);
    if (folder == NULL) {
        rk_report_add(report, &err);
    } else if (uses != NULL || used_by != NULL) {
        print_dependencies(folder, uses != NULL ? uses : used_by, used_by != NULL, report);
    } else {
        repair_metas(folder, watches, report);
    }
    rk_arena_free(&arena);
    return report->error_count == 0 ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
