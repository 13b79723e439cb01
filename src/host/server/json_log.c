#include "host/server/json_log.h"

#include "base/os/clock.h"
#include "base/text.h"
#include <stdio.h>

static void append_member(rk_text *line, const char *key, const char *value) {
    rk_text_printf(line, "%s\"%s\":", line->count > 0 ? "," : "{", key);
    rk_text_append_json_string(line, value);
}

static rk_text begin_line(rk_log_level level, const char *category, const char *message) {
    char now[RK_TIMESTAMP_SIZE];
    rk_clock_timestamp(now);
    rk_text line = {0};
    append_member(&line, "time", now);
    append_member(&line, "level", rk_log_level_name(level));
    append_member(&line, "category", category);
    append_member(&line, "message", message);
    return line;
}

/// In one write, so that the lines of two threads do not mix.
static void end_line(rk_text *line) {
    rk_text_append(line, "}\n");
    (void)fputs(line->items, stderr);
    rk_array_free(line);
}

static void write_entry(void *user, rk_log_level level, const char *category, const char *text) {
    (void)user;
    rk_text line = begin_line(level, category, text);
    end_line(&line);
}

void rk_logger_use_json(rk_logger *logger) {
    rk_logger_set_sink(logger, write_entry, NULL);
}

static void write_problem(void *user, const rk_error *problem) {
    (void)user;
    rk_text line = begin_line(problem->severity == RK_SEVERITY_WARNING ? RK_LOG_WARNING : RK_LOG_ERROR, "problem",
                              problem->message);
    rk_text_printf(&line, ",\"code\":\"RK%04u\"", problem->code);
    if (problem->file[0] != '\0') {
        append_member(&line, "file", problem->file);
    }
    if (problem->line > 0) {
        rk_text_printf(&line, ",\"line\":%u,\"column\":%u", problem->line, problem->column);
    }
    end_line(&line);
}

rk_report rk_report_to_json_log(void) {
    return (rk_report){.receive = write_problem};
}
