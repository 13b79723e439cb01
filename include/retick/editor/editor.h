#pragma once
#include <retick/error.h>
#include <retick/events.h>
#include <retick/log.h>
#include <retick/tasks.h>

/// One open project. Closing it ends all that was added to it. Use it, and all of the editor, on the UI thread.
typedef struct rk_editor rk_editor;

/// Absolute. Paths in the editor start from it, so an asset's starts with `assets/`.
RK_API const char *rk_editor_folder(const rk_editor *editor);
/// The project's own bus, and its background work, which resumes on the UI thread.
RK_API rk_events *rk_editor_events(rk_editor *editor);
RK_API rk_tasks *rk_editor_tasks(rk_editor *editor);

/// State that lasts as long as the project is open, or as the plugin that added it is loaded.
typedef struct rk_editor_service_desc {
    const char *name; ///< For RK_EDITOR_SERVICE, the name of its type.
    /// Subscriptions and background work that have it as their `owner` end before it does.
    void *instance;
    /// May be NULL, as may the next. Returns how many milliseconds it can do without another call. It may get one
    /// sooner.
    uint32_t (*poll)(void *instance);
    void (*destroy)(void *instance); ///< Services end in the reverse order of their adding.
} rk_editor_service_desc;

/// What `poll` returns while it has nothing to wait for.
#define RK_POLL_IDLE UINT32_MAX

RK_API void rk_editor_add_service(rk_editor *editor, const rk_editor_service_desc *desc);
/// NULL if there is none.
RK_API void *rk_editor_service(const rk_editor *editor, const char *name);
#define RK_EDITOR_SERVICE(editor, type) ((type *)rk_editor_service((editor), #type))
/// Has every service polled as soon as the present event has been handled.
RK_API void rk_editor_wake(rk_editor *editor);

/// For a plugin's contribution that cannot do its job, while the editor is calling it. It is reported under the
/// plugin's id, and never called again.
RK_API void rk_editor_fail(rk_editor *editor, const char *format, ...) RK_PRINTF(2, 3);

/// A line of the Console. Its strings are copied.
typedef struct rk_console_entry {
    rk_log_level level;
    const char *source; ///< Such as "editor", "scripts", "game" or a plugin's id. NULL means the caller.
    const char *text;
    rk_place place; ///< A file to jump to, or a line of one.
    /// An entity to jump to: its name or its index in the game that is playing. May be NULL.
    const char *entity;
    int64_t time; ///< In seconds since 1970. It is filled in.
} rk_console_entry;

RK_API void rk_editor_log(rk_editor *editor, const rk_console_entry *entry);
/// Sends problems to the Console.
RK_API rk_report *rk_editor_report(rk_editor *editor);
/// Shows a short message for a moment. A warning or an error also goes to the Console.
RK_API void rk_editor_toast(rk_editor *editor, rk_log_level level, const char *format, ...) RK_PRINTF(3, 4);
/// For a call that has failed: a toast, and an entry with the problem's place. Always returns false.
RK_API bool rk_editor_tell(rk_editor *editor, const rk_error *problem);
/// Shows a job in the status bar until it is called with NULL for `text`. `share` below 0 means unknown.
RK_API void rk_editor_show_progress(rk_editor *editor, const char *job, const char *text, float share);

/// Asked before a project closes. Like every extension, its strings must outlast it, and one with the same id is
/// replaced.
typedef struct rk_close_guard_desc {
    const char *id;
    void *user;
    /// What the maker would lose, or NULL. They may close it all the same.
    const char *(*objection)(rk_editor *editor, void *user);
} rk_close_guard_desc;

RK_API void rk_editor_add_close_guard(rk_editor *editor, const rk_close_guard_desc *desc);
