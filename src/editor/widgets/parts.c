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
    while (gtk_widget_get_first_child(box) != NULL) {
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
    }
}

GtkWidget *rk_named(GtkWidget *widget, const char *name) {
    gtk_widget_set_name(widget, name);
    return widget;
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
