#include <retick/error.h>

#include "base/unicode.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define ELLIPSIS "..."

/// Ends a full buffer with an ellipsis, without splitting a character.
static void mark_as_cut(char *text, size_t size) {
    size_t end = size - sizeof ELLIPSIS;
    while (end > 0 && rk_utf8_continues(text[end])) {
        end--;
    }
    memcpy(text + end, ELLIPSIS, sizeof ELLIPSIS);
}

RK_PRINTF(4, 0)
static rk_error describe(rk_severity severity, uint32_t code, rk_place place, const char *format, va_list arguments) {
    rk_error problem = {.code = code, .severity = severity, .line = place.line, .column = place.column};
    if (place.file && snprintf(problem.file, sizeof problem.file, "%s", place.file) >= (int)sizeof problem.file) {
        mark_as_cut(problem.file, sizeof problem.file);
    }
    if (vsnprintf(problem.message, sizeof problem.message, format, arguments) >= (int)sizeof problem.message) {
        mark_as_cut(problem.message, sizeof problem.message);
    }
    return problem;
}

bool rk_fail(rk_error *err, uint32_t code, rk_place place, const char *format, ...) {
    if (err) {
        va_list arguments;
        va_start(arguments, format);
        // Through a copy, so that the arguments may point into `err`.
        const rk_error problem = describe(RK_SEVERITY_ERROR, code, place, format, arguments);
        va_end(arguments);
        *err = problem;
    }
    return false;
}

/// Copies `source` to `text + at`, stopping short of `limit`. Returns where the text now ends.
static size_t append_escaped(char *text, size_t at, size_t limit, const char *source) {
    for (; *source; source++) {
        const unsigned char byte = (unsigned char)*source;
        char piece[8] = {*source};
        if (byte == '\n' || byte == '\r' || byte == '\t') {
            snprintf(piece, sizeof piece, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
        } else if (byte < 0x20 || byte == 0x7f) {
            snprintf(piece, sizeof piece, "\\x%02x", byte);
        }
        const size_t length = strlen(piece);
        if (at + length >= limit) {
            break;
        }
        memcpy(text + at, piece, length);
        at += length;
    }
    text[at] = '\0';
    return at;
}

void rk_error_format(const rk_error *err, char text[RK_ERROR_TEXT_SIZE]) {
    size_t at = append_escaped(text, 0, sizeof err->file, err->file);
    if (at > 0) {
        if (err->line > 0) {
            at += (size_t)snprintf(text + at, RK_ERROR_TEXT_SIZE - at, ":%u", err->line);
        }
        if (err->line > 0 && err->column > 0) {
            at += (size_t)snprintf(text + at, RK_ERROR_TEXT_SIZE - at, ":%u", err->column);
        }
        at = append_escaped(text, at, RK_ERROR_TEXT_SIZE, ": ");
    }
    const char *severity = err->severity == RK_SEVERITY_WARNING ? "warning" : "error";
    at += (size_t)snprintf(text + at, RK_ERROR_TEXT_SIZE - at, "%s RK%04u: ", severity, err->code);
    append_escaped(text, at, RK_ERROR_TEXT_SIZE, err->message);
}

static void print_problem(void *user, const rk_error *problem) {
    (void)user;
    char text[RK_ERROR_TEXT_SIZE];
    rk_error_format(problem, text);
    fprintf(stderr, "%s\n", text);
}

rk_report rk_report_to_stderr(void) {
    return (rk_report){.receive = print_problem};
}

bool rk_report_add(rk_report *report, const rk_error *problem) {
    if (problem->severity == RK_SEVERITY_WARNING) {
        report->warning_count++;
    } else {
        report->error_count++;
    }
    if (report->receive) {
        report->receive(report->user, problem);
    }
    return false;
}

bool rk_report_error(rk_report *report, uint32_t code, rk_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const rk_error problem = describe(RK_SEVERITY_ERROR, code, place, format, arguments);
    va_end(arguments);
    return rk_report_add(report, &problem);
}

void rk_report_warning(rk_report *report, uint32_t code, rk_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const rk_error problem = describe(RK_SEVERITY_WARNING, code, place, format, arguments);
    va_end(arguments);
    rk_report_add(report, &problem);
}
