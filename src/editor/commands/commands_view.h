#pragma once
#include <gtk/gtk.h>
#include <retick/editor/commands.h>

/// Returns the menu bar, fills `app_bar` with buttons, and keeps both up to date. Each command becomes the action
/// "command.NAME" of `window`. A button is named after its command's id.
GtkWidget *rk_menu_bar_new(rk_editor *editor, GtkWidget *window, GtkWidget *app_bar);
/// Adds a command to a context menu, with its title and its shortcut.
void rk_menu_append_command(GMenu *menu, rk_editor *editor, const char *id);
/// Makes a button run a command, and follow its state. Returns the button.
GtkWidget *rk_button_for_command(GtkWidget *button, const char *id);
/// The action's name without its group. The caller frees it, as for the rest.
char *rk_command_action_name(const char *id);

/// Has key presses in `window` run commands.
void rk_window_add_shortcuts(GtkWidget *window, rk_editor *editor);
/// The key press that a controller is handling, as "Ctrl+Shift+P". NULL for a modifier alone.
char *rk_shortcut_of_event(GtkEventController *controller);
/// The first of some shortcuts as GTK writes it, or NULL if there is none that it knows.
char *rk_shortcut_accelerator(const char *shortcuts);
/// The same for people to read, or "".
char *rk_shortcut_label(const char *shortcuts);
