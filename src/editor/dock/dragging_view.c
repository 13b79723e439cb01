// A plain gesture, not drag and drop, which would offer the tab to each drop target inside the panels.
#include "editor/dock/dock_view.h"

/// How much of a group, from each edge, splits it.
#define EDGE_SHARE 0.25

typedef struct dragging {
    rk_dock *dock;
    GtkWidget *overlay, *highlight;
    char panel[128]; ///< Empty unless a tab is held.
    bool has_moved;
} dragging;

typedef struct landing {
    rk_dock_node *group; ///< May be NULL.
    rk_dock_edge edge;
    size_t index;
    graphene_rect_t area;
} landing;

/// The id of the panel whose tab is there, or NULL.
static const char *tab_at(const dragging *drag, double x, double y) {
    GtkWidget *widget = gtk_widget_pick(drag->overlay, x, y, GTK_PICK_DEFAULT);
    for (; widget != NULL && !GTK_IS_BUTTON(widget); widget = gtk_widget_get_parent(widget)) {
        if (strcmp(gtk_widget_get_css_name(widget), "tab") == 0) {
            return g_object_get_data(G_OBJECT(gtk_widget_get_first_child(widget)), RK_DOCK_PANEL_KEY);
        }
    }
    return NULL;
}

static rk_dock_edge nearest_edge(graphene_rect_t *area, double x, double y) {
    const double across = (x - area->origin.x) / area->size.width;
    const double down = (y - area->origin.y) / area->size.height;
    const double distances[] = {EDGE_SHARE, across, 1 - across, down, 1 - down};
    rk_dock_edge edge = RK_EDGE_NONE;
    for (size_t i = 0; i < RK_COUNT(distances); i++) {
        edge = distances[i] < distances[edge] ? (rk_dock_edge)i : edge;
    }
    area->size.width /= edge == RK_EDGE_LEFT || edge == RK_EDGE_RIGHT ? 2.0f : 1.0f;
    area->size.height /= edge == RK_EDGE_TOP || edge == RK_EDGE_BOTTOM ? 2.0f : 1.0f;
    area->origin.x += edge == RK_EDGE_RIGHT ? area->size.width : 0;
    area->origin.y += edge == RK_EDGE_BOTTOM ? area->size.height : 0;
    return edge;
}

static landing landing_of(const dragging *drag, GtkGestureDrag *gesture, double dx, double dy) {
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    x += dx;
    y += dy;
    landing place = {.index = SIZE_MAX};
    bool is_on_tabs = false;
    GtkWidget *widget = gtk_widget_pick(drag->overlay, x, y, GTK_PICK_INSENSITIVE);
    while (widget != NULL && !(GTK_IS_NOTEBOOK(widget) && g_object_get_data(G_OBJECT(widget), RK_DOCK_NODE_KEY))) {
        is_on_tabs = strcmp(gtk_widget_get_css_name(widget), "header") == 0;
        widget = gtk_widget_get_parent(widget);
    }
    if (widget == NULL || !gtk_widget_compute_bounds(widget, drag->overlay, &place.area)) {
        return place;
    }
    place.group = g_object_get_data(G_OBJECT(widget), RK_DOCK_NODE_KEY);
    const bool is_empty = gtk_notebook_get_n_pages(GTK_NOTEBOOK(widget)) == 0;
    place.edge = is_on_tabs || is_empty ? RK_EDGE_NONE : nearest_edge(&place.area, x, y);
    if (tab_at(drag, x, y) != NULL) {
        rk_layout_find(drag->dock->root, tab_at(drag, x, y), &place.index);
    }
    return place;
}

static void on_begin(dragging *drag, double x, double y) {
    const char *panel = tab_at(drag, x, y);
    g_strlcpy(drag->panel, panel != NULL ? panel : "", sizeof drag->panel);
    drag->has_moved = false;
}

static void on_update(GtkGestureDrag *gesture, double dx, double dy, dragging *drag) {
    drag->has_moved |= drag->panel[0] != '\0' && gtk_drag_check_threshold(drag->overlay, 0, 0, (int)dx, (int)dy);
    if (!drag->has_moved) {
        return;
    }
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    const landing place = landing_of(drag, gesture, dx, dy);
    gtk_widget_set_visible(drag->highlight, place.group != NULL);
    gtk_widget_set_margin_start(drag->highlight, (int)place.area.origin.x);
    gtk_widget_set_margin_top(drag->highlight, (int)place.area.origin.y);
    gtk_widget_set_size_request(drag->highlight, (int)place.area.size.width, (int)place.area.size.height);
}

static void on_end(GtkGestureDrag *gesture, double dx, double dy, dragging *drag) {
    gtk_widget_set_visible(drag->highlight, false);
    const landing place = drag->has_moved ? landing_of(drag, gesture, dx, dy) : (landing){0};
    if (place.group != NULL) {
        rk_dock_move_panel(drag->dock, drag->panel, place.group, place.edge, place.index);
        rk_editor_show_panel(drag->dock->editor, drag->panel, true);
    }
}

static void on_released(dragging *drag, int count, double x, double y) {
    const char *panel = tab_at(drag, x, y);
    if (count == 2 && panel != NULL) {
        rk_dock_note_focus(drag->dock, panel);
        rk_dock_set_maximised(drag->dock, !drag->dock->is_maximised);
    }
}

void rk_dock_view_add_dragging(GtkWidget *overlay, rk_dock *dock) {
    dragging *drag = RK_WIDGET_STATE(overlay, dragging);
    *drag = (dragging){dock, overlay, rk_row_new(0, "drop-area")};
    g_object_set(drag->highlight, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "can-target", false, "visible",
                 false, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), drag->highlight);
    GtkGesture *gestures[] = {gtk_gesture_drag_new(), gtk_gesture_click_new()};
    g_signal_connect_swapped(gestures[0], "drag-begin", G_CALLBACK(on_begin), drag);
    g_signal_connect(gestures[0], "drag-update", G_CALLBACK(on_update), drag);
    g_signal_connect(gestures[0], "drag-end", G_CALLBACK(on_end), drag);
    g_signal_connect_swapped(gestures[1], "released", G_CALLBACK(on_released), drag);
    for (size_t i = 0; i < RK_COUNT(gestures); i++) {
        gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(gestures[i]), GTK_PHASE_CAPTURE);
        gtk_widget_add_controller(overlay, GTK_EVENT_CONTROLLER(gestures[i]));
    }
}
