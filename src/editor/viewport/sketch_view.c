// Paints a sketch.
#include "editor/viewport/canvas_view.h"

#include <math.h>

enum { ICON_SIDE = 16, BADGE_SIDE = 22, NOTE_GAP = 14 };

GHashTable *rk_sketch_icons_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cairo_surface_destroy);
}

static void use_color(cairo_t *cairo, rk_color color) {
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
}

static cairo_surface_t *make_badge(GtkWidget *widget, const rk_stroke *stroke) {
    const int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *badge = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, BADGE_SIDE * scale, BADGE_SIDE * scale);
    cairo_surface_set_device_scale(badge, scale, scale);
    cairo_t *cairo = cairo_create(badge);
    cairo_arc(cairo, BADGE_SIDE / 2.0, BADGE_SIDE / 2.0, BADGE_SIDE / 2.0, 0, 2 * G_PI);
    use_color(cairo, (rk_color){24, 24, 30, 190});
    cairo_fill(cairo);
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gtk_widget_get_display(widget));
    g_autoptr(GtkIconPaintable) icon =
        gtk_icon_theme_lookup_icon(theme, stroke->text, NULL, ICON_SIDE, scale, GTK_TEXT_DIR_LTR, 0);
    const rk_color line = stroke->pen.line;
    const GdkRGBA color = {(float)line.r / 255, (float)line.g / 255, (float)line.b / 255, 1};
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, ICON_SIDE, ICON_SIDE, &color, 1);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    cairo_translate(cairo, (BADGE_SIDE - ICON_SIDE) / 2.0, (BADGE_SIDE - ICON_SIDE) / 2.0);
    if (node != NULL) {
        gsk_render_node_draw(node, cairo);
    }
    cairo_destroy(cairo);
    return badge;
}

static void paint_icon(cairo_t *cairo, const rk_stroke *stroke, GtkWidget *widget, GHashTable *icons) {
    if (!g_hash_table_contains(icons, stroke->text)) {
        g_hash_table_insert(icons, g_strdup(stroke->text), make_badge(widget, stroke));
    }
    const double left = round(stroke->points[0].x - BADGE_SIDE / 2.0);
    const double top = round(stroke->points[0].y - BADGE_SIDE / 2.0);
    cairo_set_source_surface(cairo, g_hash_table_lookup(icons, stroke->text), left, top);
    cairo_rectangle(cairo, left, top, BADGE_SIDE, BADGE_SIDE);
    cairo_fill(cairo);
}

static void paint_text(cairo_t *cairo, const rk_stroke *stroke, GtkWidget *widget) {
    g_autofree char *text = g_utf8_make_valid(stroke->text, -1);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const double left = fmin(round(stroke->points[0].x + (double)NOTE_GAP), gtk_widget_get_width(widget) - width - 4);
    const double top = fmin(round(stroke->points[0].y + (double)NOTE_GAP), gtk_widget_get_height(widget) - height - 2);
    use_color(cairo, (rk_color){24, 24, 30, 210});
    cairo_rectangle(cairo, left - 4, top - 2, width + 8, height + 4);
    cairo_fill(cairo);
    use_color(cairo, RK_WHITE);
    cairo_move_to(cairo, left, top);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
}

static void paint_shape(cairo_t *cairo, const rk_stroke *stroke) {
    // Lines of an odd width are crisp through the middles of pixels.
    const double shift = lroundf(stroke->pen.width) % 2 != 0 ? 0.5 : 0;
    for (size_t i = 0; i < stroke->count; i++) {
        const double x = round(stroke->points[i].x - shift) + shift;
        const double y = round(stroke->points[i].y - shift) + shift;
        if (stroke->kind == RK_STROKE_CIRCLE) {
            cairo_arc(cairo, x, y, stroke->radius, 0, 2 * G_PI);
        } else {
            cairo_line_to(cairo, x, y);
        }
    }
    if (stroke->kind != RK_STROKE_LINE) {
        cairo_close_path(cairo);
    }
    if (stroke->pen.fill.a != 0) {
        use_color(cairo, stroke->pen.fill);
        cairo_fill_preserve(cairo);
    }
    use_color(cairo, stroke->pen.line);
    cairo_set_line_width(cairo, stroke->pen.width);
    cairo_stroke(cairo);
}

void rk_sketch_paint(const rk_sketch *sketch, GtkSnapshot *snapshot, GtkWidget *widget, GHashTable *icons) {
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)sketch->camera.width, (float)sketch->camera.height);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &bounds);
    for (size_t i = 0; i < sketch->strokes.count; i++) {
        const rk_stroke *stroke = &sketch->strokes.items[i];
        if (stroke->kind == RK_STROKE_BAR) {
            const rk_vec2 size = rk_vec2_sub(stroke->points[1], stroke->points[0]);
            use_color(cairo, stroke->pen.fill);
            cairo_rectangle(cairo, stroke->points[0].x, stroke->points[0].y, size.x, size.y);
            cairo_fill(cairo);
        } else if (stroke->kind == RK_STROKE_ICON) {
            paint_icon(cairo, stroke, widget, icons);
        } else if (stroke->kind == RK_STROKE_TEXT) {
            paint_text(cairo, stroke, widget);
        } else {
            paint_shape(cairo, stroke);
        }
    }
    cairo_destroy(cairo);
}
