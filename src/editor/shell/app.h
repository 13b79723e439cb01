#pragma once
#include "editor/settings/user_settings.h"
#include <adwaita.h>

/// What outlasts projects. It shows either one project's window or the hub.
typedef struct rk_app {
    rk_editor *editor; ///< May be NULL, as may the next.
    GtkWidget *hub;
    GtkCssProvider *style, *font;
    int font_size;
    guint pump; ///< The GLib source that pumps `editor`.
    bool has_quit;

    guint change; ///< The source that will go on to `next_project`, or for NULL to the hub, or quit.
    char *next_project;
    bool trusts_next, quits_next;
} rk_app;

/// Starts GTK. Returns NULL if there is no display.
rk_app *rk_app_create(rk_error *err);
/// Drops any unsaved edits.
void rk_app_destroy(rk_app *app);
void rk_app_use_settings(rk_app *app, const rk_user_settings *settings);

/// In place of the hub, or of the open project, without asking. Not from a handler of either's widgets.
bool rk_app_open(rk_app *app, const char *project, bool is_trusted, rk_error *err);
void rk_app_close_project(rk_app *app);

// These wait until the present event has been handled.

/// For NULL, the hub.
void rk_app_go_to(rk_app *app, const char *project, bool is_trusted);
void rk_app_quit(rk_app *app);
