// The Collision page: the tile, large, with the same tools for its shapes as a map has for its objects.
#include "editor/maps/form_view.h"

#include "editor/commands/commands_view.h"
#include "editor/maps/tileset_editing.h"
#include "editor/viewport/canvas_view.h"
#include <math.h>

/// In screen pixels.
enum { MARGIN = 30, CLICK_SLACK = 3 };

typedef struct shapes_view {
    rk_tileset_editing *model;
    GtkWidget *tools, *canvas, *form;
    rk_viewport_pointer pointer;
    bool has_pointer, is_dragging;
} shapes_view;

static rk_viewport camera_of(const shapes_view *view, const rk_object_board *board) {
    const rk_point size = board->layout.cell_size;
    const int width = gtk_widget_get_width(view->canvas);
    const int height = gtk_widget_get_height(view->canvas);
    const double fitted = fmax(fmin((width - 2 * MARGIN) / size.x, (height - 2 * MARGIN) / size.y), RK_MIN_ZOOM);
    return (rk_viewport){
        {size.x / 2, size.y / 2}, fitted >= 1 ? floor(fitted) : fitted, (uint32_t)width, (uint32_t)height};
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    const shapes_view *view = user;
    const rk_tileset_editing *model = view->model;
    const rk_object_board board = rk_edited_shapes(model);
    cairo_set_source_rgb(cairo, 0.12, 0.12, 0.14);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_fill(cairo);
    if (board.model == NULL) {
        return;
    }
    rk_sketch sketch = {0};
    rk_sketch_begin(&sketch, camera_of(view, &board));
    const rk_vec2 from = rk_panel_point(&sketch.camera, (rk_vec2){0});
    const rk_vec2 to =
        rk_panel_point(&sketch.camera, (rk_vec2){(float)board.layout.cell_size.x, (float)board.layout.cell_size.y});
    rk_paint_backdrop(cairo, (rk_area){{from.x, from.y}, {to.x, to.y}});
    rk_paint_tile(cairo, model->editor, rk_tileset_model(&model->tileset), model->tile_id,
                  (rk_area){{from.x, from.y}, {to.x, to.y}});
    rk_object_hand_draw(&model->shapes, &board, &sketch, view->has_pointer ? &view->pointer : NULL);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    rk_sketch_paint(&sketch, snapshot, GTK_WIDGET(area), NULL);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node != NULL) {
        gsk_render_node_draw(node, cairo);
    }
    rk_sketch_free(&sketch);
}

/// Returns the board, which has no `model` if there is no tile.
static rk_object_board note_pointer(shapes_view *view, double x, double y, void *controller) {
    const rk_object_board board = rk_edited_shapes(view->model);
    if (board.model != NULL) {
        const rk_viewport camera = camera_of(view, &board);
        rk_viewport_pointer *pointer = &view->pointer;
        pointer->at = rk_world_point(&camera, (rk_vec2){(float)x, (float)y});
        pointer->zoom = (float)camera.zoom;
        pointer->has_shift = (gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK) != 0;
        pointer->has_moved |= rk_vec2_distance(pointer->at, pointer->from) * pointer->zoom >= CLICK_SLACK;
        view->has_pointer = true;
    }
    gtk_widget_queue_draw(view->canvas);
    return board;
}

static void on_press(shapes_view *view, double x, double y, GtkGesture *gesture) {
    gtk_widget_grab_focus(view->canvas);
    const rk_object_board board = note_pointer(view, x, y, gesture);
    view->pointer.from = view->pointer.at;
    view->pointer.has_moved = false;
    if (board.model != NULL) {
        view->is_dragging = true;
        rk_editor_begin(view->model->editor, "Edit Collision");
        rk_object_hand_press(&view->model->shapes, &board, &view->pointer);
        rk_tileset_editing_announce(view->model);
    }
}

static void on_motion(shapes_view *view, double x, double y, GtkEventController *controller) {
    const rk_object_board board = note_pointer(view, x, y, controller);
    if (view->is_dragging && board.model != NULL) {
        rk_object_hand_drag(&view->model->shapes, &board, &view->pointer);
    }
}

static void end_drag(shapes_view *view, bool is_kept) {
    if (view->is_dragging) {
        const rk_object_board board = rk_edited_shapes(view->model);
        view->is_dragging = false;
        rk_object_hand_end(&view->model->shapes, &board, is_kept && board.model != NULL ? &view->pointer : NULL);
        (is_kept ? rk_editor_commit : rk_editor_cancel)(view->model->editor);
        rk_tileset_editing_announce(view->model);
    }
}

static void on_release(shapes_view *view) {
    end_drag(view, true);
}

static void let_go(shapes_view *view) {
    end_drag(view, false);
}

static void on_leave(shapes_view *view) {
    view->has_pointer = false;
    gtk_widget_queue_draw(view->canvas);
}

static gboolean on_key(shapes_view *view, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    (void)held;
    if (view->is_dragging) {
        if (key == GDK_KEY_Escape) {
            let_go(view);
        }
        return true;
    }
    g_autofree char *shortcut = rk_shortcut_of_event(keys);
    rk_object_board board = rk_edited_shapes(view->model);
    // What is pasted into another tile is to lie just as it did.
    board.layout.cell_size = (rk_point){0};
    const bool takes =
        shortcut != NULL && board.model != NULL && rk_object_hand_key(&view->model->shapes, &board, shortcut);
    rk_tileset_editing_announce(view->model);
    return takes;
}

static void use_tool(const shapes_view *view, GtkWidget *button) {
    rk_object_hand *hand = &view->model->shapes;
    hand->draft.count = 0;
    hand->tool = RK_OBJECT_SELECT;
    while ((button = gtk_widget_get_prev_sibling(button)) != NULL) {
        hand->tool++;
    }
    rk_tileset_editing_announce(view->model);
}

static void refresh(void *user) {
    const shapes_view *view = user;
    const rk_object_hand *hand = &view->model->shapes;
    rk_object_tool tool = RK_OBJECT_SELECT;
    for (GtkWidget *button = gtk_widget_get_first_child(view->tools); button != NULL;
         button = gtk_widget_get_next_sibling(button)) {
        rk_widget_set_style(button, "in-use", tool++ == hand->tool);
    }
    const rk_object_board board = rk_edited_shapes(view->model);
    const bool has_one = board.model != NULL && hand->selected.count == 1;
    const rk_node_ref shape =
        has_one ? rk_node_child(&board.group, "objects", (int64_t)hand->selected.items[0]) : (rk_node_ref){0};
    rk_node_form_show(view->form, &shape, NULL);
    gtk_widget_queue_draw(view->canvas);
}

GtkWidget *rk_shapes_view_new(rk_editor *editor) {
    static const char *const tools[][3] = {
        [RK_OBJECT_SELECT] = {"shape.select", "rk-map-objects-symbolic", "Edit Shapes"},
        [RK_OBJECT_RECTANGLE] = {"shape.rectangle", "rk-map-box-symbolic", "Add Rectangle: click for the whole tile"},
        [RK_OBJECT_ELLIPSE] = {"shape.ellipse", "rk-map-ellipse-symbolic", "Add Ellipse"},
        [RK_OBJECT_POINT] = {"shape.point", "rk-map-point-symbolic", "Add Point"},
        [RK_OBJECT_POLYGON] = {"shape.polygon", "rk-map-polygon-symbolic", "Add Polygon"}};
    GtkWidget *column = rk_column_new(0, NULL);
    shapes_view *view = RK_WIDGET_STATE(column, shapes_view);
    view->model = rk_tileset_editing_of(editor);
    view->tools = rk_box_add(column, rk_row_new(2, "tool-row"));
    for (size_t i = 0; i < RK_COUNT(tools); i++) {
        rk_box_add(view->tools,
                   rk_named(rk_icon_button_new(tools[i][1], tools[i][2], G_CALLBACK(use_tool), view), tools[i][0]));
    }
    view->canvas = rk_box_add(
        column, g_object_new(GTK_TYPE_DRAWING_AREA, "name", "shapes", "focusable", true, "content-height", 256, NULL));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view->canvas), draw, view, NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_object_connect(drag, "swapped-signal::drag-begin", on_press, view, "swapped-signal::drag-end", on_release, view,
                     NULL);
    gtk_widget_add_controller(view->canvas, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_object_connect(motion, "swapped-signal::motion", on_motion, view, "swapped-signal::leave", on_leave, view, NULL);
    gtk_widget_add_controller(view->canvas, motion);
    g_signal_connect_swapped(view->canvas, "unmap", G_CALLBACK(let_go), view);
    rk_widget_on_key(view->canvas, G_CALLBACK(on_key), view);
    view->form = rk_node_form_new(editor, "shape", rk_object_members, true);
    rk_box_fill(column, rk_scroller_new(view->form));
    RK_WIDGET_WATCH(column, editor, rk_tileset_editing_changed, rk_refresh_soon,
                    rk_refresher_new(column, refresh, view));
    return column;
}
