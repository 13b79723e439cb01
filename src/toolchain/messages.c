#include "base/os/path.h"
#include "base/text.h"
#include "runtime/codes.h"
#include "toolchain/build.h"

// Turns `FILE:LINE:COLUMN: error: text`, as gcc and clang print it, into numbered problems.

static const char *after(const char *text, const char *start) {
    return rk_starts_with(text, start) ? text + strlen(start) : NULL;
}

static const char *take_number(const char *text, uint32_t *number) {
    if (text[0] != ':' || text[1] < '0' || text[1] > '9') {
        return text;
    }
    char *end = NULL;
    *number = (uint32_t)strtoul(text + 1, &end, 10);
    return end;
}

static uint32_t first_column(rk_script_build *build, rk_place place) {
    rk_text text = {0};
    rk_read_text_file(rk_path_join(&build->arena, build->project, place.file), &text, NULL);
    const char *line = rk_text_string(&text);
    for (uint32_t i = 1; line && i < place.line; i++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    const uint32_t column = line ? (uint32_t)strspn(line, " \t") + 1 : 0;
    rk_array_free(&text);
    return column;
}

/// Returns the rest of a line that starts with a place in one of the project's files, or NULL. Matching the known names
/// rather than looking for colons lets a name hold anything.
static const char *take_place(rk_script_build *build, const char *line, rk_place *place) {
    // The generator's own lines go by "./" and the name of the file with the mark. Their columns mean nothing there.
    const char *in_generated = after(line, "./");
    for (size_t i = 0; i < build->outcome.inputs.count; i++) {
        const char *rest = after(in_generated ? in_generated : line, build->outcome.inputs.items[i]);
        if (rest && rest[0] == ':') {
            *place = (rk_place){.file = build->outcome.inputs.items[i]};
            rest = take_number(take_number(rest, &place->line), &place->column);
            place->column = in_generated ? first_column(build, *place) : place->column;
            return rest;
        }
    }
    return NULL;
}

static bool is_repeat(const rk_outcome *outcome, const rk_error *problem) {
    for (size_t i = 0; i < outcome->problems.count; i++) {
        const rk_error *other = &outcome->problems.items[i];
        if (other->line == problem->line && strcmp(other->file, problem->file) == 0 &&
            strcmp(other->message, problem->message) == 0) {
            return true;
        }
    }
    return false;
}

static void report_message(rk_script_build *build, rk_place place, rk_severity severity, const char *text) {
    rk_error problem = {0};
    // The generator has the compiler check marks' values, with static assertions that carry their own number.
    const char *own = strstr(text, "\"RK0");
    char *rest = NULL;
    const uint32_t own_code = own ? (uint32_t)strtoul(own + strlen("\"RK"), &rest, 10) : 0;
    const char *own_text = own ? after(rest, ": ") : NULL;
    if (own_text) {
        rk_fail(&problem, own_code, place, "%.*s", (int)strcspn(own_text, "\""), own_text);
    } else if (severity == RK_SEVERITY_ERROR) {
        rk_fail(&problem, RK_CODE_BUILD_COMPILE_ERROR, place, "%s%s", text,
                strstr(text, "; ") ? "" : "; correct the code here");
    } else {
        rk_fail(&problem, RK_CODE_BUILD_COMPILE_WARNING, place, "%s; check that this is what you mean", text);
    }
    problem.severity = severity;
    if (!is_repeat(&build->outcome, &problem)) {
        rk_report_add(&build->report, &problem);
    }
}

/// "collect2" ends with a digit too.
static bool follows_line_number(const char *line, const char *at) {
    const char *start = at;
    while (start > line && rk_ascii_is_digit(start[-1])) {
        start--;
    }
    return start < at && start > line && start[-1] == ':';
}

/// True if the line is an error.
static bool report_line(rk_script_build *build, const char *source, const char *line) {
    rk_place place = {.file = source};
    const char *rest = take_place(build, line, &place);
    const char *warning = rest ? after(rest, ": warning: ") : NULL;
    if (warning) {
        report_message(build, place, RK_SEVERITY_WARNING, warning);
        return false;
    }
    // An error with no line number is the driver's or the linker's, and about no script.
    const char *error = strstr(rest ? rest : line, ": error: ");
    error = error ? error : strstr(rest ? rest : line, ": fatal error: ");
    if (!error || !follows_line_number(line, error)) {
        return false;
    }
    report_message(build, place, RK_SEVERITY_ERROR, strstr(error, "error: ") + strlen("error: "));
    return true;
}

/// True if the linker says that it cannot find one of the listed system libraries.
static bool report_missing_libraries(rk_script_build *build, const char *output) {
    bool is_any_missing = false;
    for (size_t i = 0; i < build->libraries.count; i++) {
        const char *flag = build->libraries.items[i];
        for (const char *at = flag[0] == '-' ? strstr(output, flag) : NULL; at; at = strstr(at + 1, flag)) {
            if (strchr(": \n", at[strlen(flag)])) {
                const rk_code_entry *entry = &build->desc->outside.libraries.items[i];
                rk_report_error(&build->report, RK_CODE_OUTSIDE_MISSING, rk_entry_place(build, entry),
                                "this machine has no library '%s' (lib%s.so); install its development package, or "
                                "give a file's path",
                                entry->text, entry->text);
                is_any_missing = true;
                break;
            }
        }
    }
    return is_any_missing;
}

void rk_report_compiler_output(rk_script_build *build, const char *source, const char *output, int status) {
    bool has_error = false;
    for (const char *line = output; *line;) {
        const size_t length = strcspn(line, "\n");
        has_error = report_line(build, source, rk_arena_format(&build->arena, "%.*s", (int)length, line)) || has_error;
        line += length + (line[length] ? 1 : 0);
    }
    if (status == 0 || has_error || (!source && report_missing_libraries(build, output))) {
        return;
    }
    enum { MOST_SHOWN = 700 };
    char *said = rk_arena_format(&build->arena, "%.*s", MOST_SHOWN, output);
    for (char *end = strchr(said, '\n'); end; end = strchr(end, '\n')) {
        *end = end[1] ? ' ' : '\0';
    }
    rk_report_error(&build->report, RK_CODE_BUILD_TOOL_FAILED, (rk_place){.file = source},
                    "the %s failed with status %d (%s); check %sCC and CFLAGS", source ? "compiler" : "linker", status,
                    said, !source && build->libraries.count > 0 ? "\"libraries\", " : "");
}
