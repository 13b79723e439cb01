#include "editor/curves/graph_view.h"

#include "base/memory.h"
#include <math.h>
#include <retick/editor/undo.h>

#define GRAPH_KEY "rk-graph"
enum { HEIGHT = 64, MARGIN = 7, CHECK = 6, KEY_STEPS = 20, LEAST_DRAG = 3 };

typedef struct graph_view {
    rk_editor *editor;
    rk_graph_desc desc;
    GtkWidget *area;
    json_t *stops; ///< Never empty.
    size_t chosen;
    double low, high; ///< The heights that show. They stay as they are during a drag.
    double start;     ///< The chosen stop's height at the press.
    bool is_pressed, is_dragging;
} graph_view;

static graph_view *view_of(GtkWidget *graph) {
    return g_object_get_data(G_OBJECT(graph), GRAPH_KEY);
}

static size_t count_of(const graph_view *view) {
    return json_array_size(view->stops);
}

static void fit(graph_view *view) {
    view->low = 0;
    view->high = view->desc.kind == RK_STOPS_GRADIENT ? 1 : fmax(fmin(view->desc.max, 2), 1);
    for (size_t i = 0; i < count_of(view); i++) {
        view->low = fmin(view->low, floor(rk_stop_height(view->stops, i)));
        view->high = fmax(view->high, ceil(rk_stop_height(view->stops, i)));
    }
}

static void show(graph_view *view, json_t *stops) {
    json_t *shown = rk_stops_or_usual(view->desc.kind, stops);
    json_decref(view->stops);
    view->stops = shown;
    view->chosen = MIN(view->chosen, count_of(view) - 1);
    if (!view->is_dragging) {
        fit(view);
    }
    gtk_widget_queue_draw(view->area);
}

void rk_graph_set(GtkWidget *graph, json_t *stops) {
    show(view_of(graph), stops);
}

size_t rk_graph_chosen(GtkWidget *graph) {
    return view_of(graph)->chosen;
}

static double inner_width(const graph_view *view) {
    return MAX(gtk_widget_get_width(view->area) - 2 * MARGIN, 1);
}

static double x_of(const graph_view *view, size_t index) {
    return MARGIN + inner_width(view) * (count_of(view) > 1 ? (double)index / (double)(count_of(view) - 1) : 0.5);
}

static double height_per_pixel(const graph_view *view) {
    return (view->high - view->low) / (HEIGHT - 2 * MARGIN);
}

static double y_of(const graph_view *view, double height) {
    return MARGIN + (view->high - CLAMP(height, view->low, view->high)) / height_per_pixel(view);
}

static void draw_gradient(const graph_view *view, cairo_t *cairo) {
    cairo_save(cairo);
    cairo_rectangle(cairo, MARGIN, MARGIN, inner_width(view), HEIGHT - 2 * MARGIN);
    cairo_clip(cairo);
    cairo_set_source_rgb(cairo, 0.2, 0.2, 0.2);
    cairo_paint(cairo);
    for (int row = 0; row * CHECK < HEIGHT; row++) {
        for (int column = row % 2; column * CHECK < inner_width(view); column += 2) {
            cairo_rectangle(cairo, MARGIN + column * CHECK, MARGIN + row * CHECK, CHECK, CHECK);
        }
    }
    cairo_set_source_rgb(cairo, 0.32, 0.32, 0.32);
    cairo_fill(cairo);
    cairo_pattern_t *colors = cairo_pattern_create_linear(MARGIN, 0, MARGIN + inner_width(view), 0);
    for (size_t i = 0; i < count_of(view); i++) {
        const rk_color color = rk_stop_color(view->stops, i);
        cairo_pattern_add_color_stop_rgba(colors, (x_of(view, i) - MARGIN) / inner_width(view), color.r / 255.0,
                                          color.g / 255.0, color.b / 255.0, color.a / 255.0);
    }
    cairo_set_source(cairo, colors);
    cairo_paint(cairo);
    cairo_pattern_destroy(colors);
    cairo_restore(cairo);
}

/// At 0 and at 1.
static void draw_rules(const graph_view *view, cairo_t *cairo, GdkRGBA ink) {
    for (int height = 0; height <= 1; height++) {
        cairo_rectangle(cairo, MARGIN, floor(y_of(view, height)), inner_width(view), 1);
    }
    ink.alpha = 0.18f;
    gdk_cairo_set_source_rgba(cairo, &ink);
    cairo_fill(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)height;
    const graph_view *view = user;
    const bool is_gradient = view->desc.kind == RK_STOPS_GRADIENT;
    GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(area));
    GdkRGBA ink;
    GdkRGBA accent;
    gtk_style_context_get_color(style, &ink);
    gtk_style_context_lookup_color(style, "accent_color", &accent);
    if (is_gradient) {
        draw_gradient(view, cairo);
    } else {
        draw_rules(view, cairo, ink);
    }
    cairo_move_to(cairo, MARGIN, y_of(view, rk_stop_height(view->stops, 0)));
    for (size_t i = 0; i < count_of(view); i++) {
        cairo_line_to(cairo, x_of(view, i), y_of(view, rk_stop_height(view->stops, i)));
    }
    cairo_line_to(cairo, width - MARGIN, y_of(view, rk_stop_height(view->stops, count_of(view) - 1)));
    cairo_set_line_width(cairo, 1.5);
    gdk_cairo_set_source_rgba(cairo, is_gradient ? &(GdkRGBA){1, 1, 1, 0.7f} : &accent);
    cairo_stroke(cairo);
    for (size_t i = 0; i < count_of(view); i++) {
        const rk_color color = rk_stop_color(view->stops, i);
        const GdkRGBA own = {color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, 1};
        const bool is_chosen = i == view->chosen;
        cairo_arc(cairo, x_of(view, i), y_of(view, rk_stop_height(view->stops, i)), is_chosen ? 5 : 3.5, 0, 2 * G_PI);
        gdk_cairo_set_source_rgba(cairo, is_gradient ? &own : &accent);
        cairo_fill_preserve(cairo);
        cairo_set_line_width(cairo, is_chosen ? 2 : 1);
        gdk_cairo_set_source_rgba(cairo, &ink);
        cairo_stroke(cairo);
    }
}

static void change(graph_view *view, json_t *stops) {
    show(view, stops);
    view->desc.changed(view->desc.user, stops);
}

static void set_height(graph_view *view, double height) {
    change(view, rk_stops_with_height(view->stops, view->chosen,
                                      CLAMP(round(height * 100) / 100, view->desc.min, view->desc.max)));
}

static void choose(graph_view *view, double index) {
    view->chosen = (size_t)CLAMP(round(index), 0, (double)count_of(view) - 1);
    gtk_widget_queue_draw(view->area);
    view->desc.chose(view->desc.user);
}

void rk_graph_add_stop(GtkWidget *graph) {
    graph_view *view = view_of(graph);
    if (count_of(view) < view->desc.most_stops) {
        change(view, rk_stops_with_more(view->stops));
    }
}

void rk_graph_remove_stop(GtkWidget *graph) {
    graph_view *view = view_of(graph);
    change(view, rk_stops_without(view->stops, view->chosen));
}

static void on_press(graph_view *view, double x, double y, GtkGesture *gesture) {
    (void)y;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    // The focus brings Escape here, and has another field commit before the transaction.
    gtk_widget_grab_focus(view->area);
    choose(view, (x - MARGIN) / inner_width(view) * ((double)count_of(view) - 1));
    view->start = rk_stop_height(view->stops, view->chosen);
    view->is_pressed = true;
}

static void on_drag(graph_view *view, double across, double down) {
    (void)across;
    if (view->is_pressed && !view->is_dragging && fabs(down) > LEAST_DRAG) {
        view->is_dragging = true;
        rk_editor_begin(view->editor, view->desc.undo_label);
    }
    if (view->is_dragging) {
        set_height(view, view->start - down * height_per_pixel(view));
    }
}

static void end_drag(graph_view *view, void (*end)(rk_editor *editor)) {
    const bool was_dragging = view->is_dragging;
    view->is_pressed = false;
    view->is_dragging = false;
    if (was_dragging) {
        end(view->editor);
        show(view, view->stops);
    }
}

static void on_release(graph_view *view) {
    end_drag(view, rk_editor_commit);
}

static void cancel_drag(graph_view *view) {
    end_drag(view, rk_editor_cancel);
}

static gboolean on_key(graph_view *view, guint key) {
    // Any other key's edits would join the drag's step.
    if (view->is_dragging) {
        if (key == GDK_KEY_Escape) {
            cancel_drag(view);
        }
        return true;
    }
    if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
        choose(view, (double)view->chosen + (key == GDK_KEY_Right ? 1 : -1));
    } else if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        const double step = (view->high - view->low) / (key == GDK_KEY_Up ? KEY_STEPS : -KEY_STEPS);
        set_height(view, rk_stop_height(view->stops, view->chosen) + step);
    } else if (key == GDK_KEY_plus || key == GDK_KEY_KP_Add) {
        rk_graph_add_stop(view->area);
    } else if (key == GDK_KEY_Delete) {
        rk_graph_remove_stop(view->area);
    } else {
        return false;
    }
    return true;
}

static void free_graph(void *state) {
    graph_view *view = state;
    json_decref(view->stops);
    free(view);
}

GtkWidget *rk_graph_new(rk_editor *editor, const rk_graph_desc *desc) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "focusable", true, NULL);
    graph_view *view = RK_NEW(graph_view, 1);
    *view = (graph_view){editor, *desc, area};
    g_object_set_data_full(G_OBJECT(area), GRAPH_KEY, view, free_graph);
    gtk_widget_add_css_class(area, "stops-graph");
    gtk_widget_set_cursor_from_name(area, "ns-resize");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_object_connect(drag, "swapped-signal::drag-begin", on_press, view, "swapped-signal::drag-update", on_drag, view,
                     "swapped-signal::drag-end", on_release, view, NULL);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    g_signal_connect_swapped(area, "unmap", G_CALLBACK(cancel_drag), view);
    rk_widget_on_key(area, G_CALLBACK(on_key), view);
    show(view, NULL);
    return area;
}
