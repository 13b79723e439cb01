#include "editor/widgets/choices.h"

#define CHOICES_KEY "rk-choices"

typedef struct choices_view {
    void (*chosen)(void *user, size_t index);
    void *user;
    guint count;
} choices_view;

GtkWidget *rk_choices_new(void (*chosen)(void *user, size_t index), void *user) {
    GtkWidget *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", true,
                                  "valign", GTK_ALIGN_START, NULL);
    choices_view *view = RK_WIDGET_STATE(box, choices_view);
    *view = (choices_view){chosen, user};
    g_object_set_data(G_OBJECT(box), CHOICES_KEY, view);
    gtk_widget_add_css_class(box, "choices");
    return box;
}

static void choose(const choices_view *view, GtkWidget *button) {
    view->chosen(view->user, (size_t)gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(gtk_widget_get_parent(button))));
}

void rk_choices_add(GtkWidget *choices, const char *title, GtkWidget *picture) {
    choices_view *view = g_object_get_data(G_OBJECT(choices), CHOICES_KEY);
    GtkWidget *content = rk_column_new(2, NULL);
    if (picture != NULL) {
        rk_box_add(content, picture);
    }
    rk_box_add(content, gtk_label_new(title));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", false, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(choose), view);
    gtk_flow_box_append(GTK_FLOW_BOX(choices), button);
    gtk_flow_box_set_max_children_per_line(GTK_FLOW_BOX(choices), ++view->count);
    // Or Tab would stop twice at each.
    gtk_widget_set_focusable(gtk_widget_get_parent(button), false);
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
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                 "max-width-chars", 20, NULL);
    return label;
}
