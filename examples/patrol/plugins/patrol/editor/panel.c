// A panel that lists the scene's patrols.
#include "part.h"

typedef struct patrol_list {
    rk_editor *editor;
    GtkWidget *rows;
    GtkWidget *spare; ///< During a refresh, the next row to use again. That keeps the focus where it is.
} patrol_list;

typedef struct patrol_row {
    rk_document *scene;
    rk_handle entity;
} patrol_row;

static void select_patrol(const patrol_row *row) {
    rk_select_entities(row->scene, &row->entity, 1);
}

static GtkWidget *take_row(patrol_list *list) {
    GtkWidget *button = list->spare;
    if (button == NULL) {
        button = g_object_new(GTK_TYPE_BUTTON, "has-frame", false, "halign", GTK_ALIGN_START, NULL);
        patrol_row *row = RK_WIDGET_STATE(button, patrol_row);
        g_object_set_data(G_OBJECT(button), "patrol", row);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(select_patrol), row);
        gtk_box_append(GTK_BOX(list->rows), button);
    }
    list->spare = gtk_widget_get_next_sibling(button);
    return button;
}

static void add_row(patrol_list *list, patrol_row patrol, const json_t *stops) {
    json_t *speed = rk_property_get(patrol.scene, patrol.entity, "Patrol.speed");
    const double seconds = json_number_value(speed) > 0 ? lap_length(stops) / json_number_value(speed) : 0;
    json_decref(speed);
    const char *name = rk_outline_name(patrol.scene, patrol.entity);
    g_autofree char *text = g_strdup_printf("%s: %zu stops, %.0f s a lap", name != NULL ? name : "unnamed",
                                            json_array_size(stops), seconds);
    GtkWidget *button = take_row(list);
    gtk_button_set_label(GTK_BUTTON(button), text);
    *(patrol_row *)g_object_get_data(G_OBJECT(button), "patrol") = patrol;
}

static void add_rows(patrol_list *list, rk_document *scene, rk_handle parent) {
    rk_handle entity = 0;
    for (size_t i = 0; (entity = rk_outline_child_at(scene, parent, i)) != 0; i++) {
        json_t *stops = rk_property_get(scene, entity, STOPS);
        if (stops != NULL) {
            add_row(list, (patrol_row){scene, entity}, stops);
        }
        json_decref(stops);
        add_rows(list, scene, entity);
    }
}

static void refresh(void *user) {
    patrol_list *list = user;
    list->spare = gtk_widget_get_first_child(list->rows);
    rk_document *scene = rk_editor_active_document(list->editor);
    if (scene != NULL) {
        add_rows(list, scene, 0);
    }
    while (list->spare != NULL) {
        gtk_box_remove(GTK_BOX(list->rows), take_row(list));
    }
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *panel = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, NULL);
    patrol_list *list = RK_WIDGET_STATE(panel, patrol_list);
    *list = (patrol_list){editor, rows};
    refresh(list);
    RK_WIDGET_WATCH(panel, editor, rk_document_activated, refresh, list);
    RK_WIDGET_WATCH(panel, editor, rk_document_changed, refresh, list);
    RK_WIDGET_WATCH(panel, editor, rk_types_changed, refresh, list);
    return panel;
}

void add_panel(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"patrol.list", .title = "Patrols", .create = create,
                                                 .side = RK_DOCK_BOTTOM, .icon = ICON});
}
