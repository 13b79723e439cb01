#include "editor/maps/parts_view.h"

#include "editor/maps/lattice.h"
#include <math.h>

#define GRID_KEY "rk-tile-grid"
/// In screen pixels.
enum { LEAST_FITTED_SIDE = 14, MOST_FITTED_SIDE = 64, LEAST_SIDE = 4, MOST_SIDE = 256, MOST_EXTENT = 1 << 22 };

typedef struct tile_grid {
    rk_editor *editor;
    rk_tile_grid_desc desc;
    GtkWidget *area;
    GtkAdjustment *across, *down;
    rk_refresher *refresher;
    double zoom;
    rk_coords side;           ///< Of a cell on the screen.
    rk_coords anchor, cursor; ///< The corners of what was last chosen here.
    rk_cell_range shown;      ///< What was last scrolled to.
    bool is_touching;
} tile_grid;

static int32_t rows_of(const rk_tile_sheet *sheet) {
    return (int32_t)((sheet->count + sheet->columns - 1) / sheet->columns);
}

static rk_area box_of(const tile_grid *self, rk_cell_range range) {
    return (rk_area){{(double)range.left * self->side.x, (double)range.top * self->side.y},
                     {(double)range.right * self->side.x, (double)range.bottom * self->side.y}};
}

static void refresh(void *user) {
    tile_grid *self = user;
    const rk_tile_sheet sheet = self->desc.sheet(self->desc.user);
    const bool is_sheet = sheet.tileset != NULL && sheet.tileset->image != NULL;
    const double fitted =
        fmin(fmax(gtk_adjustment_get_page_size(self->across) / sheet.columns, LEAST_FITTED_SIDE), MOST_FITTED_SIDE);
    const double width = floor(fmin(fmax(fitted * self->zoom, LEAST_SIDE), MOST_SIDE));
    self->side = (rk_coords){
        (int32_t)width,
        (int32_t)fmax(is_sheet ? round(width * sheet.tileset->tile_height / sheet.tileset->tile_width) : width,
                      LEAST_SIDE)};
    gtk_drawing_area_set_content_width(GTK_DRAWING_AREA(self->area), (int)fmin(width * sheet.columns, MOST_EXTENT));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->area),
                                        (int)fmin((double)self->side.y * rows_of(&sheet), MOST_EXTENT));
    const rk_cell_range marked = self->desc.marked(self->desc.user);
    if (memcmp(&marked, &self->shown, sizeof marked) != 0 && !rk_cell_range_is_empty(marked)) {
        if (!rk_cell_range_holds(marked, self->cursor.x, self->cursor.y)) {
            self->anchor = self->cursor = (rk_coords){marked.left, marked.top};
        }
        const rk_area box = box_of(self, rk_range_between(self->cursor, self->cursor));
        gtk_adjustment_clamp_page(self->across, box.min.x, box.max.x);
        gtk_adjustment_clamp_page(self->down, box.min.y, box.max.y);
    }
    self->shown = marked;
    gtk_widget_queue_draw(self->area);
}

static void outline(cairo_t *cairo, rk_area box, double inset) {
    cairo_rectangle(cairo, box.min.x + inset, box.min.y + inset, box.max.x - box.min.x - 2 * inset,
                    box.max.y - box.min.y - 2 * inset);
    cairo_stroke(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    (void)width;
    (void)height;
    const tile_grid *self = user;
    const rk_tile_sheet sheet = self->desc.sheet(self->desc.user);
    const rk_point start = {gtk_adjustment_get_value(self->across), gtk_adjustment_get_value(self->down)};
    const rk_cell_range seen = {(int32_t)(start.x / self->side.x), (int32_t)(start.y / self->side.y),
                                (int32_t)((start.x + gtk_adjustment_get_page_size(self->across)) / self->side.x) + 1,
                                (int32_t)((start.y + gtk_adjustment_get_page_size(self->down)) / self->side.y) + 1};
    cairo_set_line_width(cairo, 1);
    for (int32_t y = seen.top; y < seen.bottom; y++) {
        for (int32_t x = seen.left; x < seen.right && (uint32_t)x < sheet.columns; x++) {
            const uint64_t place = (uint64_t)y * sheet.columns + (uint32_t)x;
            const rk_area box = box_of(self, (rk_cell_range){x, y, x + 1, y + 1});
            if (place >= sheet.count) {
                continue;
            }
            rk_paint_backdrop(cairo, box);
            rk_paint_tile(cairo, self->editor, sheet.tileset, rk_tile_sheet_id(&sheet, (uint32_t)place), box);
            cairo_set_source_rgba(cairo, 0, 0, 0, 0.12);
            outline(cairo, box, 0.5);
            if (self->desc.decorate != NULL) {
                self->desc.decorate(self->desc.user, cairo, rk_tile_sheet_id(&sheet, (uint32_t)place), box);
            }
        }
    }
    const rk_cell_range marked = self->desc.marked(self->desc.user);
    if (!rk_cell_range_is_empty(marked) && sheet.count > 0) {
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.7);
        outline(cairo, box_of(self, marked), -0.5);
        cairo_set_line_width(cairo, 2);
        cairo_set_source_rgb(cairo, 1, 0.63, 0.16);
        outline(cairo, box_of(self, marked), 1);
    }
}

static void go_to(tile_grid *self, rk_coords cell, bool extends) {
    const rk_tile_sheet sheet = self->desc.sheet(self->desc.user);
    if (sheet.count > 0) {
        self->cursor = (rk_coords){CLAMP(cell.x, 0, (int32_t)sheet.columns - 1), CLAMP(cell.y, 0, rows_of(&sheet) - 1)};
        self->anchor = extends ? self->anchor : self->cursor;
        self->desc.choose(self->desc.user, rk_range_between(self->anchor, self->cursor));
    }
}

static void point_at(tile_grid *self, GtkGestureDrag *gesture, rk_point at, bool is_press) {
    const rk_tile_sheet sheet = self->desc.sheet(self->desc.user);
    const GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const rk_point cells = {at.x / self->side.x, at.y / self->side.y};
    const rk_coords cell = {(int32_t)floor(cells.x), (int32_t)floor(cells.y)};
    const uint64_t place = (uint64_t)(uint32_t)cell.y * sheet.columns + (uint32_t)cell.x;
    const bool is_on_tile = (uint32_t)cell.x < sheet.columns && place < sheet.count;
    if (is_on_tile && self->desc.touch != NULL && (is_press || self->is_touching)) {
        if (is_press) {
            rk_editor_begin(self->editor, "Edit Tileset");
        }
        self->is_touching = self->desc.touch(self->desc.user, rk_tile_sheet_id(&sheet, (uint32_t)place),
                                             (rk_point){cells.x - cell.x, cells.y - cell.y}, held, is_press) ||
                            !is_press;
        if (!self->is_touching) {
            rk_editor_commit(self->editor);
        }
    }
    if (!self->is_touching && (is_press ? is_on_tile : cell.x != self->cursor.x || cell.y != self->cursor.y)) {
        go_to(self, cell, !is_press || (held & GDK_SHIFT_MASK) != 0);
    }
}

static void on_press(tile_grid *self, double x, double y, GtkGestureDrag *gesture) {
    gtk_widget_grab_focus(self->area);
    point_at(self, gesture, (rk_point){x, y}, true);
}

static void on_drag(tile_grid *self, double across, double down, GtkGestureDrag *gesture) {
    rk_point start = {0};
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    if (across != 0 || down != 0) {
        point_at(self, gesture, (rk_point){start.x + across, start.y + down}, false);
    }
}

static void let_go(tile_grid *self) {
    if (self->is_touching) {
        self->is_touching = false;
        rk_editor_commit(self->editor);
    }
}

static gboolean on_key(tile_grid *self, guint key, guint code, GdkModifierType held) {
    (void)code;
    const rk_coords way = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    const bool is_arrow = (way.x != 0 || way.y != 0) && (held & GDK_CONTROL_MASK) == 0;
    if (is_arrow) {
        go_to(self, (rk_coords){self->cursor.x + way.x, self->cursor.y + way.y}, (held & GDK_SHIFT_MASK) != 0);
    }
    return is_arrow;
}

static gboolean on_scroll(tile_grid *self, double across, double down, GtkEventController *controller) {
    (void)across;
    const bool zooms = (gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK) != 0;
    if (zooms) {
        self->zoom = CLAMP(self->zoom * exp2(-CLAMP(down, -1, 1) / 3), 0.25, 16);
        rk_refresh_soon(self->refresher);
    }
    return zooms;
}

GtkWidget *rk_tile_grid_new(rk_editor *editor, const rk_tile_grid_desc *desc) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", desc->name, "focusable", true, "halign",
                                   GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", area, "hexpand", true, "vexpand", true, NULL);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(area)), false);
    tile_grid *self = RK_WIDGET_STATE(area, tile_grid);
    *self = (tile_grid){editor,
                        *desc,
                        area,
                        gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(scroller)),
                        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)),
                        rk_refresher_new(area, refresh, self),
                        1,
                        {LEAST_SIDE, LEAST_SIDE}};
    g_object_set_data(G_OBJECT(scroller), GRID_KEY, self);
    g_object_set_data(G_OBJECT(area), GRID_KEY, self);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    GtkAdjustment *const adjustments[] = {self->across, self->down};
    for (size_t i = 0; i < RK_COUNT(adjustments); i++) {
        g_signal_connect_object(adjustments[i], "changed", G_CALLBACK(rk_tile_grid_refresh), area, G_CONNECT_SWAPPED);
        g_signal_connect_object(adjustments[i], "value-changed", G_CALLBACK(gtk_widget_queue_draw), area,
                                G_CONNECT_SWAPPED);
    }
    GtkGesture *drag = gtk_gesture_drag_new();
    g_object_connect(drag, "swapped-signal::drag-begin", on_press, self, "swapped-signal::drag-update", on_drag, self,
                     "swapped-signal::drag-end", let_go, self, NULL);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(area, wheel);
    g_signal_connect_swapped(area, "unmap", G_CALLBACK(let_go), self);
    rk_widget_on_key(area, G_CALLBACK(on_key), self);
    return scroller;
}

void rk_tile_grid_refresh(GtkWidget *grid) {
    const tile_grid *self = g_object_get_data(G_OBJECT(grid), GRID_KEY);
    rk_refresh_soon(self->refresher);
}
