#pragma once
#include "editor/shell/app.h"
#include "editor/widgets/parts.h"
#include <retick/editor/documents.h>

typedef enum rk_leaving { RK_LEAVE_TO_QUIT, RK_LEAVE_TO_HUB, RK_LEAVE_TO_TRUST } rk_leaving;

/// A service: the project's window.
typedef struct rk_shell {
    rk_editor *editor;
    rk_app *app;
    GtkWidget *window;
    GtkWidget *overlay; ///< Over all but the header bar.
    GtkWidget *banners; ///< A column above the dock.
    GtkWidget *palette_anchor;
    rk_leaving leaving;
    bool is_asking; ///< Whether to leave.
} rk_shell;

void rk_shell_open(rk_editor *editor, rk_app *app);
/// Destroys the window, and those that are transient for it.
void rk_shell_close(rk_editor *editor);

/// Both ask first, if anything would be lost.
void rk_shell_leave(rk_editor *editor, rk_leaving leaving);
void rk_shell_close_document(rk_document *document);
/// Offers recovery and trust, and from then on tells of failed saves.
void rk_shell_greet(const rk_shell *shell);

/// Returns the banner's row, for buttons.
GtkWidget *rk_banner_add(GtkWidget *column, const char *text);
/// It also keeps the banners for conflicts.
GtkWidget *rk_document_tabs_new(const rk_shell *shell);
/// It also shows toasts.
GtkWidget *rk_status_bar_new(const rk_shell *shell);

void rk_editor_add_shell_commands(rk_editor *editor);
