#include "toolchain/export/export.h"
#include "base/os/interrupt.h"
#include "commands.h"
#include <stdio.h>

#define USAGE "export PROJECT -o DIR"

static void print_progress(int percent, const char *step) {
    printf("%d%% %s\n", percent, step);
    (void)fflush(stdout);
}

rk_status command_export(const char *const *arguments, rk_report *report) {
    rk_export_desc desc = {0};
    bool shows_progress = false;
    const char *target = "linux";
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--target", .text = &target});
    rk_array_push(&options, (rk_flag){"-o", .text = &desc.folder});
    rk_array_push(&options, (rk_flag){"--server", .is_given = &desc.is_server});
    rk_array_push(&options, (rk_flag){"--progress", .is_given = &shows_progress});
    desc.project = read_command_line(arguments, &options, USAGE, report);
    if (desc.project == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    if (desc.folder == NULL || desc.folder[0] == '\0') {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "an export needs a folder; write `retick " USAGE "`");
        return RK_STATUS_BAD_USAGE;
    }
    desc.is_for_windows = strcmp(target, "windows") == 0;
    if (strcmp(target, "linux") != 0 && (!desc.is_for_windows || desc.is_server)) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "%s cannot be exported for \"%s\"; use %s",
                        desc.is_server ? "a server" : "a game", target, desc.is_server ? "linux" : "linux or windows");
        return RK_STATUS_BAD_USAGE;
    }
    desc.progress = shows_progress ? print_progress : NULL;
    desc.cancelled = rk_catch_interrupts(1);
    rk_arena arena = {0};
    rk_export_summary summary;
    const bool is_done = rk_export(&desc, &arena, &summary, report);
    if (is_done) {
        const unsigned long long tenths = (summary.size * 10 + (1 << 19)) >> 20;
        printf("Assets: %zu. Left out: %zu. Size: %llu.%llu MiB.\n%s\n", summary.asset_count, summary.left_out_count,
               tenths / 10, tenths % 10, summary.program);
    }
    rk_arena_free(&arena);
    return is_done ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
