#include "editor/shell/shell.h"

#include "base/os/path.h"
#include "editor/commands/commands_view.h"
#include "editor/core/editor.h"
#include "editor/dock/dock_view.h"
#include "editor/shell/editing.h"
#include "editor/views.h"

enum { WIDTH = 1360, HEIGHT = 820, BARS_HEIGHT = 64 };

GtkWidget *rk_editor_window(const rk_editor *editor) {
    const rk_shell *shell = RK_EDITOR_SERVICE(editor, rk_shell);
    return shell != NULL ? shell->window : NULL;
}

static gboolean on_close_request(rk_editor *editor) {
    rk_editor_run_command(editor, "file.quit");
    return true;
}

static void use_settings(void *user) {
    const rk_shell *shell = user;
    rk_app_use_settings(shell->app, RK_EDITOR_SERVICE(shell->editor, rk_user_settings));
}

/// A focus that is left in a removed widget would swallow every shortcut.
static uint32_t poll_focus(void *instance) {
    const rk_shell *shell = instance;
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(shell->window));
    if (focus != NULL && gtk_widget_get_root(focus) == NULL) {
        gtk_window_set_focus(GTK_WINDOW(shell->window), NULL);
    }
    return RK_POLL_IDLE;
}

static GtkWidget *build_header(rk_shell *shell) {
    GtkWidget *header = adw_header_bar_new();
    GtkWidget *app_bar = rk_row_new(2, "app-bar");
    GtkWidget *menus = rk_menu_bar_new(shell->editor, shell->window, app_bar);
    gtk_widget_set_valign(menus, GTK_ALIGN_CENTER);
    adw_header_bar_pack_start(ADW_HEADER_BAR(header), menus);
    shell->palette_anchor = rk_row_new(0, NULL);
    rk_box_add(shell->palette_anchor, app_bar);
    adw_header_bar_set_title_widget(ADW_HEADER_BAR(header), shell->palette_anchor);
    adw_header_bar_pack_end(ADW_HEADER_BAR(header),
                            rk_label_new(rk_path_name(rk_editor_folder(shell->editor)), "dim-label"));
    return header;
}

void rk_shell_open(rk_editor *editor, rk_app *app) {
    rk_shell *shell = RK_NEW(rk_shell, 1);
    *shell = (rk_shell){editor, app, rk_named(adw_window_new(), "editor"), gtk_overlay_new(), rk_column_new(0, NULL)};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_shell", shell, poll_focus, free});
    rk_editor_add_widget_owners(editor);
    rk_editor_add_views(editor);

    g_autofree char *name = g_filename_display_basename(rk_editor_folder(editor));
    g_autofree char *title = g_strconcat(name, " - Retick", NULL);
    gtk_window_set_title(GTK_WINDOW(shell->window), title);
    gtk_window_set_default_size(GTK_WINDOW(shell->window), WIDTH, HEIGHT);
    GtkWidget *content = rk_column_new(0, NULL);
    rk_box_add(content, build_header(shell));
    rk_box_add(content, shell->banners);
    rk_box_fill(content, shell->overlay);
    gtk_overlay_set_child(GTK_OVERLAY(shell->overlay),
                          rk_dock_view_new(editor, rk_document_tabs_new(shell), WIDTH, HEIGHT - BARS_HEIGHT));
    rk_box_add(content, rk_status_bar_new(shell));
    adw_window_set_content(ADW_WINDOW(shell->window), content);
    rk_window_add_shortcuts(shell->window, editor);
    g_signal_connect_swapped(shell->window, "close-request", G_CALLBACK(on_close_request), editor);
    RK_WIDGET_WATCH(shell->window, editor, rk_user_settings_changed, use_settings, shell);
    use_settings(shell);
    rk_editor_restore_documents(editor);
    gtk_window_present(GTK_WINDOW(shell->window));
    rk_shell_greet(shell);
}

/// With the windows that are transient for it, which GTK would only destroy once nothing holds the parent.
static void destroy_window(rk_editor *editor, GtkWindow *window) {
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
        if (other != NULL && gtk_window_get_transient_for(other) == window) {
            destroy_window(editor, other);
        }
    }
    gtk_window_set_focus(window, NULL);
    rk_widget_disown(GTK_WIDGET(window), editor);
    gtk_window_destroy(window);
}

void rk_shell_close(rk_editor *editor) {
    rk_shell *shell = RK_EDITOR_SERVICE(editor, rk_shell);
    destroy_window(editor, GTK_WINDOW(shell->window));
    shell->window = NULL;
}
