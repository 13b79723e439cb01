#include "editor/widgets/choices.h"

#define CHOICES_KEY "rk-choices"
enum { TITLE_LETTERS = 10 };

typedef struct choices_view {
    void (*chosen)(void *user, size_t index);
    void *user;
    guint count;
} choices_view;

/// The box's own arrow keys go only to cells that can have the focus.
static gboolean on_key(GtkWidget *box, guint key) {
    const bool is_back = key == GDK_KEY_Left || key == GDK_KEY_Up;
    GtkWidget *cell = gtk_widget_get_focus_child(box);
    if (cell == NULL || (!is_back && key != GDK_KEY_Right && key != GDK_KEY_Down)) {
        return false;
    }
    cell = is_back ? gtk_widget_get_prev_sibling(cell) : gtk_widget_get_next_sibling(cell);
    if (cell != NULL) {
        gtk_widget_grab_focus(gtk_widget_get_first_child(cell));
    }
    return true;
}

GtkWidget *rk_choices_new(void (*chosen)(void *user, size_t index), void *user) {
    GtkWidget *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", true,
                                  "valign", GTK_ALIGN_START, NULL);
    choices_view *view = RK_WIDGET_STATE(box, choices_view);
    *view = (choices_view){chosen, user};
    g_object_set_data(G_OBJECT(box), CHOICES_KEY, view);
    gtk_widget_add_css_class(box, "choices");
    rk_widget_on_key(box, G_CALLBACK(on_key), box);
    return box;
}

static void choose(const choices_view *view, GtkWidget *button) {
    view->chosen(view->user, (size_t)gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(gtk_widget_get_parent(button))));
}

void rk_choices_add(GtkWidget *choices, const char *title, GtkWidget *picture) {
    choices_view *view = g_object_get_data(G_OBJECT(choices), CHOICES_KEY);
    GtkWidget *content = rk_column_new(2, NULL);
    gtk_widget_set_valign(content, GTK_ALIGN_CENTER);
    if (picture != NULL) {
        rk_box_add(content, picture);
    }
    const bool is_long = g_utf8_strlen(title, -1) > TITLE_LETTERS;
    g_object_set(rk_box_add(content, rk_label_new(title, NULL)), "xalign", 0.5, "max-width-chars",
                 is_long ? TITLE_LETTERS / 2 : -1, "ellipsize", is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
                 NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", false, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(choose), view);
    if (is_long) {
        g_autofree char *whole = g_utf8_make_valid(title, -1);
        gtk_widget_set_tooltip_text(button, whole);
    }
    gtk_flow_box_append(GTK_FLOW_BOX(choices), button);
    gtk_flow_box_set_max_children_per_line(GTK_FLOW_BOX(choices), ++view->count);
    // Or Tab would stop twice at each.
    gtk_widget_set_focusable(gtk_widget_get_parent(button), false);
}

void rk_choices_clear(GtkWidget *choices) {
    choices_view *view = g_object_get_data(G_OBJECT(choices), CHOICES_KEY);
    for (; view->count > 0; view->count--) {
        gtk_flow_box_remove(GTK_FLOW_BOX(choices), gtk_widget_get_first_child(choices));
    }
}

void rk_choices_mark(GtkWidget *choices, size_t index) {
    size_t at = 0;
    for (GtkWidget *cell = gtk_widget_get_first_child(choices); cell != NULL;
         cell = gtk_widget_get_next_sibling(cell)) {
        rk_widget_set_style(gtk_widget_get_first_child(cell), "in-use", at++ == index);
    }
}

GtkWidget *rk_note_new(const char *text, const char *style) {
    GtkWidget *label = rk_label_new(text, style);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    return label;
}
