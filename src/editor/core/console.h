#pragma once
#include "base/array.h"
#include <retick/editor/editor.h>

// What the editor tells the maker: the Console, toasts and the status bar's jobs.

/// Beyond this, the oldest entries go.
#define RK_MAX_CONSOLE_ENTRIES 10000

typedef struct rk_editor_job {
    char *name, *text;
    float share;
} rk_editor_job;

/// A service.
typedef struct rk_console {
    rk_editor *editor;
    RK_ARRAY(rk_console_entry *) entries; ///< The oldest first.
    uint64_t dropped;                     ///< How many have gone from the front, so far.
    RK_ARRAY(rk_editor_job) jobs;
    rk_report report;
} rk_console;

void rk_editor_add_console(rk_editor *editor);
/// `source` is as in an entry.
void rk_console_add_problem(rk_editor *editor, const char *source, const rk_error *problem);
void rk_console_clear(rk_editor *editor);

/// Entries have been added at the end, or dropped from the front.
RK_EVENT(rk_console_changed, { char unused; });
RK_EVENT(rk_jobs_changed, { char unused; });
RK_EVENT(rk_toast_wanted, {
    rk_log_level level;
    const char *text;
});
