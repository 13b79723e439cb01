#include "editor/sprites/sprites_view.h"

#include "editor/viewport/canvas_view.h"
#include <math.h>

#define ZOOM_PER_NOTCH 0.25
#define ZOOM_PER_SWIPED_PIXEL 0.01
/// In the panel's pixels.
enum { LEAST_NUMBERED = 40 };

typedef struct canvas_view {
    rk_sprites *sprites;
    GtkWidget *area;
    rk_vec2 place; ///< Of the pointer.
    bool is_panning;
} canvas_view;

static rk_rect on_panel(const rk_viewport *camera, rk_rect area) {
    return (rk_rect){rk_panel_point(camera, area.min), rk_panel_point(camera, area.max)};
}

static void paint_picture(cairo_t *cairo, const rk_sprites *sprites) {
    const rk_viewport *camera = &sprites->camera;
    const rk_vec2 least = rk_world_point(camera, (rk_vec2){0});
    const rk_vec2 most = rk_world_point(camera, (rk_vec2){(float)camera->width, (float)camera->height});
    const rk_rect seen = {{rk_max(floorf(least.x), 0), rk_max(floorf(least.y), 0)},
                          {rk_min(ceilf(most.x), (float)sprites->texture->width),
                           rk_min(ceilf(most.y), (float)sprites->texture->height)}};
    if (seen.max.x > seen.min.x && seen.max.y > seen.min.y) {
        rk_paint_checks(cairo, on_panel(camera, seen));
        rk_paint_texture(cairo, sprites->texture, seen, on_panel(camera, seen));
    }
}

static void paint_numbers(cairo_t *cairo, const canvas_view *view) {
    const rk_sprites *sprites = view->sprites;
    const rk_viewport *camera = &sprites->camera;
    for (uint32_t i = 0; sprites->tool == RK_SPRITE_FRAMES && i < sprites->frame_count; i++) {
        const rk_rect place = on_panel(camera, rk_sprites_area(sprites, i));
        if (rk_min(place.max.x - place.min.x, place.max.y - place.min.y) >= LEAST_NUMBERED && place.max.x > 0 &&
            place.max.y > 0 && place.min.x < (float)camera->width && place.min.y < (float)camera->height) {
            char text[16];
            g_snprintf(text, sizeof text, "%u", i);
            rk_paint_tag(cairo, view->area, place.min, text);
        }
    }
}

static void paint_names(cairo_t *cairo, const canvas_view *view) {
    const rk_sprites *sprites = view->sprites;
    const uint32_t current = rk_sprites_current(sprites);
    const rk_sheet_frame *frame = rk_sheet_frame_at(&sprites->file->sheet, current);
    for (uint32_t i = 0; sprites->tool >= RK_SPRITE_BOXES && i < frame->mark_count; i++) {
        const rk_sheet_mark *mark = &frame->marks[i];
        const rk_vec2 corner = rk_vec2_add(rk_sprites_area(sprites, current).min, mark->area.min);
        if (rk_frame_mark(frame, mark->name.text, sprites->tool == RK_SPRITE_POINTS) == mark) {
            g_autofree char *name = g_utf8_make_valid(mark->name.text, -1);
            rk_paint_tag(cairo, view->area, rk_vec2_add(rk_panel_point(&sprites->camera, corner), (rk_vec2){5, -16}),
                         name);
        }
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    const canvas_view *view = user;
    if (view->sprites->file == NULL) {
        return;
    }
    rk_sprites_resize(view->sprites, (uint32_t)width, (uint32_t)height);
    paint_picture(cairo, view->sprites);
    paint_numbers(cairo, view);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    rk_sketch_paint(rk_sprites_sketch(view->sprites), snapshot, GTK_WIDGET(area), NULL);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node != NULL) {
        gsk_render_node_draw(node, cairo);
    }
    paint_names(cairo, view);
}

static void redraw(void *user) {
    gtk_widget_queue_draw(((const canvas_view *)user)->area);
}

static const char *cursor_for(uint32_t edges) {
    static const char *const names[RK_EDGE_OF_ALL + 1] = {
        [RK_EDGE_OF_LEFT] = "ew-resize",
        [RK_EDGE_OF_RIGHT] = "ew-resize",
        [RK_EDGE_OF_TOP] = "ns-resize",
        [RK_EDGE_OF_BOTTOM] = "ns-resize",
        [RK_EDGE_OF_LEFT | RK_EDGE_OF_TOP] = "nwse-resize",
        [RK_EDGE_OF_RIGHT | RK_EDGE_OF_BOTTOM] = "nwse-resize",
        [RK_EDGE_OF_RIGHT | RK_EDGE_OF_TOP] = "nesw-resize",
        [RK_EDGE_OF_LEFT | RK_EDGE_OF_BOTTOM] = "nesw-resize",
        [RK_EDGE_OF_ALL] = "move",
    };
    return names[edges];
}

static void on_press(canvas_view *view, double x, double y, GtkGestureSingle *gesture) {
    const GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    gtk_widget_grab_focus(view->area);
    view->place = (rk_vec2){(float)x, (float)y};
    view->is_panning = gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY;
    if (view->sprites->file != NULL && !view->is_panning) {
        rk_sprites_press(view->sprites, view->place, held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK);
    }
}

static void on_motion(canvas_view *view, double x, double y) {
    rk_sprites *sprites = view->sprites;
    const rk_vec2 way = rk_vec2_sub((rk_vec2){(float)x, (float)y}, view->place);
    view->place = (rk_vec2){(float)x, (float)y};
    // GTK repeats the last motion after a layout.
    if (sprites->file == NULL || (way.x == 0 && way.y == 0)) {
        return;
    }
    if (view->is_panning) {
        rk_sprites_pan(sprites, way);
        redraw(view);
    } else if (sprites->gesture.kind != RK_SPRITE_AT_REST) {
        rk_sprites_drag(sprites, view->place);
    } else {
        gtk_widget_set_cursor_from_name(view->area, cursor_for(rk_sprites_edges_at(sprites, view->place)));
    }
}

static void on_release(canvas_view *view) {
    view->is_panning = false;
    rk_sprites_release(view->sprites);
}

static void let_go(canvas_view *view) {
    view->is_panning = false;
    rk_sprites_cancel(view->sprites);
}

/// A wheel zooms. A touchpad pans, or with Ctrl zooms.
static gboolean on_scroll(canvas_view *view, double across, double down, GtkEventControllerScroll *controller) {
    const bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    if (is_wheel ||
        (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller)) & GDK_CONTROL_MASK)) {
        rk_sprites_zoom(view->sprites, exp2(-down * (is_wheel ? ZOOM_PER_NOTCH : ZOOM_PER_SWIPED_PIXEL)), view->place);
    } else {
        rk_sprites_pan(view->sprites, (rk_vec2){(float)-across, (float)-down});
    }
    redraw(view);
    return true;
}

static void press_arrow(rk_sprites *sprites, rk_vec2 direction, bool has_shift, bool has_ctrl) {
    const rk_rect area = rk_sprites_area(sprites, rk_sprites_current(sprites));
    if (sprites->tool != RK_SPRITE_FRAMES || has_ctrl) {
        rk_sprites_nudge(sprites, direction, has_shift);
    } else if (direction.x != 0) {
        rk_sprites_select_next(sprites, (int32_t)direction.x, has_shift);
    } else {
        const rk_vec2 beyond = {(area.min.x + area.max.x) / 2,
                                (area.min.y + area.max.y) / 2 + direction.y * (area.max.y - area.min.y)};
        const uint32_t frame = rk_sprites_frame_at(sprites, beyond);
        rk_sprites_select(sprites, has_shift ? sprites->selected.items[0] : frame, frame);
    }
}

static bool press_plain_key(rk_sprites *sprites, guint key, bool has_shift) {
    if (key >= GDK_KEY_1 && key < GDK_KEY_1 + RK_SPRITE_TOOL_COUNT) {
        rk_sprites_use_tool(sprites, (rk_sprite_tool)(key - GDK_KEY_1));
    } else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) {
        rk_sprites_select_next(sprites, key == GDK_KEY_Page_Up ? -1 : 1, has_shift);
    } else if (key == GDK_KEY_f) {
        rk_sprites_fit(sprites, has_shift);
    } else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace) {
        rk_sprites_remove_shape(sprites);
    } else if (key == GDK_KEY_Insert && sprites->tool >= RK_SPRITE_BOXES) {
        rk_sprites_add_mark(sprites);
    } else if (key == GDK_KEY_Return && sprites->tool == RK_SPRITE_SLICE) {
        rk_sprites_slice(sprites);
    } else if (key == GDK_KEY_space) {
        RK_PUBLISH(rk_editor_events(sprites->editor), rk_sprite_playing_wanted, &(rk_sprite_playing_wanted){0});
    } else {
        return false;
    }
    return true;
}

static gboolean on_key(canvas_view *view, guint key, guint code, GdkModifierType held) {
    (void)code;
    rk_sprites *sprites = view->sprites;
    const bool has_ctrl = held & GDK_CONTROL_MASK;
    const rk_vec2 middle = {(float)sprites->camera.width / 2, (float)sprites->camera.height / 2};
    const rk_vec2 direction = {(float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                               (float)((key == GDK_KEY_Down) - (key == GDK_KEY_Up))};
    if (key == GDK_KEY_Escape) {
        let_go(view);
    }
    // A command's edits would join the drag's step.
    if (key == GDK_KEY_Escape || sprites->gesture.kind != RK_SPRITE_AT_REST) {
        return true;
    }
    if (sprites->file == NULL || (held & GDK_ALT_MASK)) {
        return false;
    }
    redraw(view);
    if (direction.x != 0 || direction.y != 0) {
        press_arrow(sprites, direction, held & GDK_SHIFT_MASK, has_ctrl);
    } else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus) {
        rk_sprites_zoom(sprites, key == GDK_KEY_minus ? 0.5 : 2, middle);
    } else if (has_ctrl && key == GDK_KEY_a) {
        rk_sprites_select(sprites, 0, sprites->frame_count - 1);
    } else {
        return !has_ctrl && press_plain_key(sprites, gdk_keyval_to_lower(key), held & GDK_SHIFT_MASK);
    }
    return true;
}

static void *listen_to(canvas_view *view, void *controller, const char *signal, GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, view);
    gtk_widget_add_controller(view->area, controller);
    return controller;
}

GtkWidget *rk_sprite_canvas_new(rk_sprites *sprites) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "sprite-canvas", "focusable", true, NULL);
    canvas_view *view = RK_WIDGET_STATE(area, canvas_view);
    *view = (canvas_view){sprites, area};
    gtk_widget_add_css_class(area, "sprite-canvas");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    GtkGestureSingle *drag = listen_to(view, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press));
    gtk_gesture_single_set_button(drag, 0);
    g_object_connect(drag, "swapped-signal::drag-end", on_release, view, "swapped-signal::cancel", let_go, view, NULL);
    listen_to(view, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen_to(view, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen_to(view, gtk_event_controller_focus_new(), "leave", G_CALLBACK(let_go));
    listen_to(view, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
              G_CALLBACK(on_scroll));
    g_signal_connect_swapped(area, "unmap", G_CALLBACK(let_go), view);
    RK_WIDGET_WATCH(area, sprites->editor, rk_sprites_changed, redraw, view);
    return area;
}
