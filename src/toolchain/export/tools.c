// Runs the programs that an export needs, and reads what they print.
#include "toolchain/export/job.h"

#include "base/os/timed_process.h"

char *rk_export_run_tool(rk_export_job *job, const char *const *arguments) {
    rk_text output = {0};
    int status = 0;
    const bool has_run =
        rk_timed_process_run(&(rk_timed_process){arguments, RK_STRINGS("LC_ALL=C")}, &output, &status, NULL);
    char *said = rk_arena_string(&job->arena, rk_text_string(&output));
    rk_array_free(&output);
    if (!has_run) {
        rk_report_error(job->report, RK_CODE_EXPORT_TOOL_FAILED, (rk_place){0},
                        "an export needs `%s`, which cannot be started; install %s", arguments[0],
                        job->desc->is_for_windows ? "gcc-mingw-w64-x86-64-posix"
                                                  : "binutils and the C library's tools");
    } else if (status != 0) {
        rk_report_error(job->report, RK_CODE_EXPORT_TOOL_FAILED, (rk_place){0},
                        "`%s` failed (%.*s); check that the file is a library for this system, and the disk has room",
                        arguments[0], (int)strcspn(said, "\n"), said);
    }
    return has_run && status == 0 ? said : NULL;
}

char *rk_export_next_line(char **text) {
    char *line = *text + strspn(*text, " \t\n");
    char *end = line + strcspn(line, "\n");
    *text = *end != '\0' ? end + 1 : end;
    *end = '\0';
    return *line != '\0' ? line : NULL;
}

bool rk_export_read_tags(rk_export_job *job, const char *objdump, const char *file, const char *tag,
                         rk_strings *values) {
    char *output = rk_export_run_tool(job, RK_STRINGS(objdump, "-p", file));
    for (const char *line = NULL; output != NULL && (line = rk_export_next_line(&output)) != NULL;) {
        if (rk_starts_with(line, tag) && line[strlen(tag)] == ' ') {
            rk_array_push(values, line + strlen(tag) + strspn(line + strlen(tag), " "));
        }
    }
    return output != NULL;
}
