#include "editor/widgets/parts.h"

static GtkWidget *styled(GtkWidget *widget, const char *style) {
    if (style != NULL) {
        gtk_widget_add_css_class(widget, style);
    }
    return widget;
}

GtkWidget *rk_row_new(int spacing, const char *style) {
    return styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spacing), style);
}

GtkWidget *rk_column_new(int spacing, const char *style) {
    return styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing), style);
}

GtkWidget *rk_box_add(GtkWidget *box, GtkWidget *child) {
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

GtkWidget *rk_box_fill(GtkWidget *box, GtkWidget *child) {
    if (gtk_orientable_get_orientation(GTK_ORIENTABLE(box)) == GTK_ORIENTATION_HORIZONTAL) {
        gtk_widget_set_hexpand(child, true);
    } else {
        gtk_widget_set_vexpand(child, true);
    }
    return rk_box_add(box, child);
}

void rk_box_clear(GtkWidget *box) {
    // GTK 4.8 leaves the focus inside a child that is removed, where no shortcut reaches the window.
    if (gtk_widget_get_focus_child(box) != NULL && gtk_widget_get_root(box) != NULL) {
        gtk_root_set_focus(gtk_widget_get_root(box), NULL);
    }
    while (gtk_widget_get_first_child(box) != NULL) {
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
    }
}

GtkWidget *rk_named(GtkWidget *widget, const char *name) {
    gtk_widget_set_name(widget, name);
    return widget;
}

void rk_widget_schedule(GtkWidget *widget, guint *tick, GtkTickCallback run, void *user) {
    if (*tick == 0 && gtk_widget_get_mapped(widget)) {
        *tick = gtk_widget_add_tick_callback(widget, run, user, NULL);
    }
}

void rk_widget_set_style(GtkWidget *widget, const char *style, bool is_on) {
    if (is_on) {
        gtk_widget_add_css_class(widget, style);
    } else {
        gtk_widget_remove_css_class(widget, style);
    }
}

GtkWidget *rk_label_new(const char *text, const char *style) {
    GtkWidget *label = gtk_label_new(NULL);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    rk_label_set(label, text);
    return styled(label, style);
}

void rk_label_set(GtkWidget *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    if (strcmp(valid, gtk_label_get_text(GTK_LABEL(label))) != 0) {
        gtk_label_set_text(GTK_LABEL(label), valid);
    }
}

GtkWidget *rk_button_new(const char *label, GCallback clicked, void *user) {
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(button, "clicked", clicked, user);
    return button;
}

GtkWidget *rk_icon_button_new(const char *icon, const char *tooltip, GCallback clicked, void *user) {
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
    g_signal_connect_swapped(button, "clicked", clicked, user);
    return styled(button, "flat");
}

GtkWidget *rk_scroller_new(GtkWidget *child) {
    GtkWidget *scroller = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scroller), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), child);
    GtkWidget *inner = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));
    if (GTK_IS_VIEWPORT(inner)) {
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(inner), true);
    }
    gtk_widget_set_vexpand(scroller, true);
    return scroller;
}

void rk_widget_commit_typing(GtkWidget *focus) {
    GtkWidget *field = focus != NULL ? gtk_widget_get_parent(focus) : NULL;
    if (GTK_IS_ENTRY(field) && gtk_widget_has_css_class(field, RK_STYLE_COMMITS)) {
        g_signal_emit_by_name(field, "activate");
    }
}

void rk_widget_on_key(GtkWidget *widget, GCallback pressed, void *user) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", pressed, user);
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *rk_list_new(GCallback setup, GCallback bind, void *user) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", setup, user);
    g_signal_connect_swapped(factory, "bind", bind, user);
    GtkSingleSelection *selection = gtk_single_selection_new(G_LIST_MODEL(g_list_store_new(G_TYPE_OBJECT)));
    gtk_single_selection_set_autoselect(selection, false);
    return gtk_list_view_new(GTK_SELECTION_MODEL(selection), factory);
}

static GtkSingleSelection *selection_of(GtkWidget *list) {
    return GTK_SINGLE_SELECTION(gtk_list_view_get_model(GTK_LIST_VIEW(list)));
}

void rk_list_splice(GtkWidget *list, size_t at, size_t removed, size_t added) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);
    while (rows->len < added) {
        g_ptr_array_add(rows, g_object_new(G_TYPE_OBJECT, NULL));
    }
    g_list_store_splice(G_LIST_STORE(gtk_single_selection_get_model(selection_of(list))), (guint)at, (guint)removed,
                        rows->pdata, rows->len);
}

size_t rk_list_count(GtkWidget *list) {
    return g_list_model_get_n_items(G_LIST_MODEL(selection_of(list)));
}

void rk_list_select(GtkWidget *list, size_t index) {
    if (index < rk_list_count(list)) {
        gtk_single_selection_set_selected(selection_of(list), (guint)index);
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", (guint)index);
    }
}

size_t rk_list_selected(GtkWidget *list) {
    return gtk_single_selection_get_selected(selection_of(list));
}
