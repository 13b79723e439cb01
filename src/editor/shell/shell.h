#pragma once
#include "editor/shell/app.h"
#include "editor/widgets/parts.h"

/// A service: the project's window.
typedef struct rk_shell {
    rk_editor *editor;
    rk_app *app;
    GtkWidget *window;
    GtkWidget *overlay; ///< Over all but the header bar.
    GtkWidget *banners; ///< A column above the dock.
} rk_shell;

void rk_shell_open(rk_editor *editor, rk_app *app);
/// Destroys the window, and those that are transient for it.
void rk_shell_close(rk_editor *editor);

void rk_editor_add_shell_commands(rk_editor *editor);
