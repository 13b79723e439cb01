#pragma once
#include <retick/base.h>

/// A position in a file. `file` may be NULL. Lines and columns count from 1; 0 means unknown.
typedef struct rk_place {
    const char *file;
    uint32_t line, column;
} rk_place;

typedef enum rk_severity { RK_SEVERITY_ERROR, RK_SEVERITY_WARNING } rk_severity;

/// Why a call failed. A call that can fail on its input returns false or NULL and fills its last parameter.
typedef struct rk_error {
    uint32_t code; ///< Shown as RK0123, and explained under docs/diagnostics/.
    rk_severity severity;
    uint32_t line, column;
    char file[1024];    ///< The input to fix, or empty.
    char message[1024]; ///< The cause, a semicolon, then the remedy.
} rk_error;

/// Room for any line that `rk_error_format` writes.
#define RK_ERROR_TEXT_SIZE 2176

/// Fills `err`, which may be NULL. Always returns false, so that a caller can `return rk_fail(...)`.
RK_API bool rk_fail(rk_error *err, uint32_t code, rk_place place, const char *format, ...) RK_PRINTF(4, 5);
/// Writes `FILE:LINE:COLUMN: error RK0123: message`, leaving out what is unknown. Control characters are escaped.
RK_API void rk_error_format(const rk_error *err, char text[RK_ERROR_TEXT_SIZE]);

/// Takes the problems of a job that goes on after the first, such as loading a scene. A zeroed one only counts.
typedef struct rk_report {
    void (*receive)(void *user, const rk_error *problem);
    void *user;
    uint32_t error_count, warning_count;
} rk_report;

/// Returns a report that prints each problem to standard error.
RK_API rk_report rk_report_to_stderr(void);
/// Passes on a problem that is already filled in. Always returns false.
RK_API bool rk_report_add(rk_report *report, const rk_error *problem);
/// Reports an error. Always returns false.
RK_API bool rk_report_error(rk_report *report, uint32_t code, rk_place place, const char *format, ...) RK_PRINTF(4, 5);
RK_API void rk_report_warning(rk_report *report, uint32_t code, rk_place place, const char *format, ...)
    RK_PRINTF(4, 5);
