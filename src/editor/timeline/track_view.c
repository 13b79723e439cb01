#include "editor/timeline/timeline_view.h"

#include "base/numbers.h"
#include <math.h>
#include <retick/editor/commands.h>

enum { MARGIN = 8, RULER_HEIGHT = 22, LEAST_MARK_GAP = 70, LANE_PADDING = 4, TEXT_INSET = 4 };

typedef struct track {
    rk_editor_timeline *timeline;
    GtkWidget *area;
    double drag_start;
    bool marks_loop; ///< The drag does, from `loop_from` to `loop_to`.
    uint64_t loop_from, loop_to;
} track;

static double span_of(const track *view) {
    return (double)rk_later(rk_since(view->timeline->status.end, view->timeline->status.first), 1);
}

static double room_of(const track *view) {
    return MAX(gtk_widget_get_width(view->area) - 2 * MARGIN, 1);
}

static double x_of(const track *view, uint64_t position) {
    return MARGIN + ((double)position - (double)view->timeline->status.first) / span_of(view) * room_of(view);
}

static uint64_t position_at(const track *view, double x) {
    return view->timeline->status.first + (uint64_t)round(CLAMP((x - MARGIN) / room_of(view), 0, 1) * span_of(view));
}

/// `name` is one of libadwaita's colours.
static void use_colour(const track *view, cairo_t *cairo, const char *name, double alpha) {
    GdkRGBA colour = {0};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(view->area), name, &colour);
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

/// `align` is 0 for text that starts at `x`, and 1 for text that ends there.
static void draw_text(const track *view, cairo_t *cairo, const char *text, double x, double y, double align) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view->area, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    cairo_move_to(cairo, round(x - align * width), round(y));
    pango_cairo_show_layout(cairo, layout);
}

static void fill(cairo_t *cairo, double left, double top, double width, double height) {
    cairo_rectangle(cairo, round(left), round(top), round(width), round(height));
    cairo_fill(cairo);
}

static void draw_ruler(const track *view, cairo_t *cairo, int height) {
    const rk_play_status *status = &view->timeline->status;
    const double least = LEAST_MARK_GAP * span_of(view) / room_of(view) / status->tick_rate;
    const double decade = pow(10, floor(log10(least)));
    const double seconds = decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    const double ticks = seconds * status->tick_rate;
    for (uint64_t mark = (uint64_t)ceil((double)status->first / ticks); (double)mark * ticks <= (double)status->end;
         mark++) {
        const double x = x_of(view, (uint64_t)round((double)mark * ticks));
        g_autofree char *text = g_strdup_printf("%g s", (double)mark * seconds);
        use_colour(view, cairo, "view_fg_color", 0.1);
        fill(cairo, x, 0, 1, height);
        use_colour(view, cairo, "view_fg_color", 0.6);
        draw_text(view, cairo, text, x + TEXT_INSET, 3, 0);
    }
}

static void draw_curve(const track *view, cairo_t *cairo, const rk_plot *plot, double top, double height,
                       const float range[2]) {
    cairo_new_path(cairo);
    double last_y = NAN;
    for (size_t i = 0; i < plot->samples.count; i++) {
        const rk_plot_sample sample = plot->samples.items[i];
        const double share =
            range[1] > range[0] ? ((double)sample.value - range[0]) / ((double)range[1] - range[0]) : 0.5;
        const double y = isnan(sample.value) ? NAN : top + height * (1 - share);
        if (!isnan(y)) {
            (isnan(last_y) ? cairo_move_to : cairo_line_to)(cairo, x_of(view, sample.position), y);
        }
        last_y = y;
    }
    cairo_set_line_width(cairo, 1.5);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    cairo_stroke(cairo);
}

/// On a ground of its own, so that a curve does not strike it out.
static void draw_caption(const track *view, cairo_t *cairo, const char *text, double x, double y, double align) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view->area, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_save(cairo);
    use_colour(view, cairo, "view_bg_color", 0.85);
    fill(cairo, x - align * width, y, width, height);
    cairo_restore(cairo);
    draw_text(view, cairo, text, x, y, align);
}

static void draw_lane(const track *view, cairo_t *cairo, size_t index, double top, double height) {
    static const char *const colours[] = {"accent_color", "success_color", "warning_color", "error_color"};
    const rk_plot *plot = &view->timeline->plots.items[index];
    float range[2] = {INFINITY, -INFINITY};
    for (size_t i = 0; i < plot->samples.count; i++) {
        range[0] = fminf(range[0], plot->samples.items[i].value);
        range[1] = fmaxf(range[1], plot->samples.items[i].value);
    }
    use_colour(view, cairo, "view_fg_color", 0.1);
    fill(cairo, 0, top, gtk_widget_get_width(view->area), 1);
    use_colour(view, cairo, colours[index % RK_COUNT(colours)], 1);
    draw_curve(view, cairo, plot, top + LANE_PADDING, height - 2 * LANE_PADDING, range);
    const float value = rk_plot_value_at(plot, rk_editor_timeline_position(view->timeline));
    g_autofree char *path = g_utf8_make_valid(plot->path, -1);
    g_autofree char *now = isnan(value) ? g_strdup(path) : g_strdup_printf("%s = %g", path, (double)value);
    g_autofree char *limits = g_strdup_printf("%g to %g", (double)range[0], (double)range[1]);
    use_colour(view, cairo, "view_fg_color", 1);
    draw_caption(view, cairo, now, MARGIN + TEXT_INSET, top + 2, 0);
    use_colour(view, cairo, "view_fg_color", 0.55);
    draw_caption(view, cairo, range[0] < range[1] ? limits : "", MARGIN + room_of(view) - TEXT_INSET, top + 2, 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const track *view = user;
    const rk_editor_timeline *timeline = view->timeline;
    const rk_play_status *status = &timeline->status;
    if (status->tick_rate == 0) {
        use_colour(view, cairo, "view_fg_color", 0.55);
        draw_text(view, cairo, "Play the game offline to scrub through its past", width / 2.0, height / 2.0 - 8, 0.5);
        return;
    }
    const double here = x_of(view, rk_editor_timeline_position(timeline));
    const double loop_from = x_of(view, view->marks_loop ? view->loop_from : status->loop_first);
    const double loop_to = x_of(view, view->marks_loop ? view->loop_to : status->loop_end);
    use_colour(view, cairo, "accent_bg_color", 0.22);
    fill(cairo, MARGIN, 0, here - MARGIN, RULER_HEIGHT);
    use_colour(view, cairo, "warning_bg_color", 0.25);
    fill(cairo, loop_from, 0, loop_to - loop_from, height);
    draw_ruler(view, cairo, height);
    const double lane_height = (double)(height - RULER_HEIGHT) / (double)rk_later(timeline->plots.count, 1);
    for (size_t i = 0; i < timeline->plots.count; i++) {
        draw_lane(view, cairo, i, RULER_HEIGHT + (double)i * lane_height, lane_height);
    }
    use_colour(view, cairo, "warning_color", 1);
    for (size_t i = 0; i < timeline->changes.count; i++) {
        fill(cairo, x_of(view, timeline->changes.items[i].position) - 1, RULER_HEIGHT - 6, 2, 6);
    }
    use_colour(view, cairo, status->has_crashed && status->position == status->end ? "error_color" : "accent_color", 1);
    fill(cairo, here - 1, 0, 2, height);
    fill(cairo, here - 4, 0, 8, 5);
}

static void on_drag_update(track *view, double across) {
    const uint64_t position = position_at(view, view->drag_start + across);
    view->loop_to = position;
    if (view->marks_loop) {
        gtk_widget_queue_draw(view->area);
    } else {
        rk_editor_timeline_seek(view->timeline, position);
    }
}

static void on_drag_begin(track *view, double x, double y, GtkEventController *drag) {
    (void)y;
    gtk_widget_grab_focus(view->area);
    view->drag_start = x;
    view->marks_loop = (gtk_event_controller_get_current_event_state(drag) & GDK_SHIFT_MASK) != 0;
    view->loop_from = position_at(view, x);
    on_drag_update(view, 0);
}

static void on_drag_end(track *view) {
    if (view->marks_loop) {
        rk_editor_timeline_loop(view->timeline, rk_earlier(view->loop_from, view->loop_to),
                                rk_later(view->loop_from, view->loop_to));
    }
    view->marks_loop = false;
}

static gboolean on_key(const track *view, guint key) {
    rk_editor_timeline *timeline = view->timeline;
    const int64_t second = timeline->status.tick_rate;
    const struct {
        guint key;
        int64_t steps;
    } moves[] = {{GDK_KEY_Left, -1},          {GDK_KEY_Right, 1},         {GDK_KEY_Page_Up, -second},
                 {GDK_KEY_Page_Down, second}, {GDK_KEY_Home, -INT64_MAX}, {GDK_KEY_End, INT64_MAX}};
    for (size_t i = 0; i < RK_COUNT(moves); i++) {
        if (key == moves[i].key) {
            rk_editor_timeline_move(timeline, moves[i].steps);
            return true;
        }
    }
    return key == GDK_KEY_space && rk_editor_run_command(timeline->editor, "play.pause");
}

static void redraw(void *area) {
    gtk_widget_queue_draw(area);
}

GtkWidget *rk_track_view_new(rk_editor_timeline *timeline) {
    GtkWidget *area = rk_named(gtk_drawing_area_new(), "track");
    track *view = RK_WIDGET_STATE(area, track);
    *view = (track){timeline, area};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(area), RULER_HEIGHT);
    gtk_widget_set_focusable(area, true);
    gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL, "The tape", -1);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), view);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), view);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), view);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), view);
    gtk_widget_add_controller(area, keys);
    RK_WIDGET_WATCH(area, timeline->editor, rk_timeline_moved, redraw, area);
    RK_WIDGET_WATCH(area, timeline->editor, rk_plots_changed, redraw, area);
    RK_WIDGET_WATCH(area, timeline->editor, rk_why_changed, redraw, area);
    return area;
}
