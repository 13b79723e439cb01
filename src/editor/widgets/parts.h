#pragma once
#include <adwaita.h>
#include <retick/editor/widgets.h>

// Small pieces that the editor's own views share. A `style` is a class of shell/style.css, and may be NULL.

void rk_editor_add_widget_owners(rk_editor *editor);
/// Ends what `root` and the widgets in it own, even if GTK holds on to them for a moment.
void rk_widget_disown(GtkWidget *root, rk_editor *editor);

GtkWidget *rk_row_new(int spacing, const char *style);
GtkWidget *rk_column_new(int spacing, const char *style);
/// Both return `child`. The second lets it take the space that is left.
GtkWidget *rk_box_add(GtkWidget *box, GtkWidget *child);
GtkWidget *rk_box_fill(GtkWidget *box, GtkWidget *child);
void rk_box_clear(GtkWidget *box);
/// Tests find a widget by its name. Returns `widget`.
GtkWidget *rk_named(GtkWidget *widget, const char *name);
void rk_widget_set_style(GtkWidget *widget, const char *style, bool is_on);
/// Has `run` called before the next frame, unless the widget is hidden or a call is due. `*tick` is 0 while none is.
void rk_widget_schedule(GtkWidget *widget, guint *tick, GtkTickCallback run, void *user);

/// At the left, and cut short where it does not fit. `text` need not be UTF-8.
GtkWidget *rk_label_new(const char *text, const char *style);
void rk_label_set(GtkWidget *label, const char *text);
/// `clicked` is called with `user` first and the button second.
GtkWidget *rk_button_new(const char *label, GCallback clicked, void *user);
GtkWidget *rk_icon_button_new(const char *icon, const char *tooltip, GCallback clicked, void *user);
/// Scrolls up and down, and fills its box.
GtkWidget *rk_scroller_new(GtkWidget *child);

/// Has a field take in what has been typed into it, so that a command sees that.
void rk_widget_commit_typing(GtkWidget *focus);
/// For a GtkEditable that does so on "activate".
#define RK_STYLE_COMMITS "commits"

/// Calls `gboolean pressed(user, guint key)` before the widgets inside hear of the key.
void rk_widget_on_key(GtkWidget *widget, GCallback pressed, void *user);
/// A virtual list, whose rows `setup` makes and `bind` fills. Each is called with `user` and a GtkListItem.
GtkWidget *rk_list_new(GCallback setup, GCallback bind, void *user);
/// Replaces `removed` rows, from `at` on, with `added` new ones.
void rk_list_splice(GtkWidget *list, size_t at, size_t removed, size_t added);
size_t rk_list_count(GtkWidget *list);
/// And scrolls to it.
void rk_list_select(GtkWidget *list, size_t index);
size_t rk_list_selected(GtkWidget *list);
