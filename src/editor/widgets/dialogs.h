#pragma once
#include "editor/widgets/parts.h"

/// A modal question. `answers` ends with NULL, and starts with the one that Escape gives. Enter gives the last.
/// `answered` is called with `user`, the answer and the dialog. It may be NULL.
GtkWidget *rk_ask(GtkWidget *parent, const char *heading, const char *body, const char *const *answers,
                  GCallback answered, void *user);
/// Asks for a name until `accept` takes it. Returns the entry.
GtkWidget *rk_ask_name(rk_editor *editor, const char *heading, const char *body,
                       bool (*accept)(rk_editor *editor, const char *name, rk_error *err));
/// A window for `parent` that Escape closes. Returns the column for its content.
GtkWidget *rk_dialog_new(GtkWidget *parent, const char *title, int width, int height);
void rk_dialog_show(GtkWidget *content);
/// Lets the maker choose a folder, and puts its path into the GtkEntry `field`.
GtkWidget *rk_browse_button_new(GtkWidget *field);
