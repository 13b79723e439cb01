#include "editor/viewport/canvas_view.h"

#include "editor/commands/commands_view.h"
#include "editor/viewport/transform_tools.h"
#include "editor/widgets/parts.h"
#include <math.h>

/// Four notches of the wheel double the zoom.
#define ZOOM_PER_NOTCH 0.25
#define ZOOM_PER_SWIPED_PIXEL 0.01
#define KEY_PAN_PIXELS 48

G_DECLARE_FINAL_TYPE(RkSceneCanvas, rk_scene_canvas, RK, SCENE_CANVAS, GtkWidget)

struct _RkSceneCanvas {
    GtkWidget parent;
    rk_viewport_model *model; ///< NULL once the project has closed, which GTK may not be done with the widget by.
    GdkTexture *picture;
    GHashTable *icons;
    guint tick;
    rk_vec2 place; ///< Of the pointer.
    bool has_space, is_panning;
};

G_DEFINE_FINAL_TYPE(RkSceneCanvas, rk_scene_canvas, GTK_TYPE_WIDGET) // NOLINT: GObject's own code.

static void render(RkSceneCanvas *self) {
    const rk_canvas canvas = rk_viewport_render(self->model);
    const size_t stride = canvas.stride * sizeof *canvas.pixels;
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(canvas.pixels, stride * canvas.height, free, canvas.pixels);
    g_clear_object(&self->picture);
    self->picture = gdk_memory_texture_new((int)canvas.width, (int)canvas.height, GDK_MEMORY_DEFAULT, bytes, stride);
}

/// The project's code runs here rather than while painting, when no widget may change.
static gboolean update(GtkWidget *widget, GdkFrameClock *clock, void *user) {
    (void)clock;
    (void)user;
    RkSceneCanvas *self = RK_SCENE_CANVAS(widget);
    rk_viewport_model *model = self->model;
    const bool shows = model != NULL && gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) > 0 &&
                       gtk_widget_get_height(widget) > 0;
    if (shows) {
        rk_viewport_resize(model, (uint32_t)gtk_widget_get_width(widget), (uint32_t)gtk_widget_get_height(widget),
                           (uint32_t)gtk_widget_get_scale_factor(widget));
        if (model->is_picture_stale || self->picture == NULL) {
            render(self);
        }
        rk_viewport_draw(model);
        gtk_widget_queue_draw(widget);
    }
    if (shows && model->is_picture_stale) {
        return G_SOURCE_CONTINUE;
    }
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    RkSceneCanvas *self = user;
    rk_widget_schedule(GTK_WIDGET(self), &self->tick, update, NULL);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
    (void)width;
    (void)height;
    (void)baseline;
    schedule(widget);
}

static void paint(GtkWidget *widget, GtkSnapshot *snapshot) {
    const RkSceneCanvas *self = RK_SCENE_CANVAS(widget);
    if (self->model != NULL && self->picture != NULL) {
        const rk_sketch *sketch = &self->model->sketch;
        gtk_snapshot_append_texture(
            snapshot, self->picture,
            &GRAPHENE_RECT_INIT(0, 0, (float)sketch->camera.width, (float)sketch->camera.height));
        rk_sketch_paint(sketch, snapshot, widget, self->icons);
    }
}

static void set_panning(RkSceneCanvas *self, bool is_panning) {
    self->is_panning = is_panning;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_panning ? "grabbing" : NULL);
}

static rk_viewport_input input_of(const RkSceneCanvas *self, void *controller) {
    const GdkModifierType held = gtk_event_controller_get_current_event_state(controller);
    return (rk_viewport_input){self->place, (held & GDK_SHIFT_MASK) != 0, (held & GDK_CONTROL_MASK) != 0};
}

static void on_press(RkSceneCanvas *self, double x, double y, GtkGestureSingle *gesture) {
    self->place = (rk_vec2){(float)x, (float)y};
    gtk_widget_grab_focus(GTK_WIDGET(self));
    set_panning(self, self->has_space || gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY);
    if (self->model != NULL && !self->is_panning) {
        rk_viewport_press(self->model, input_of(self, gesture));
    }
}

static void on_motion(RkSceneCanvas *self, double x, double y, GtkEventController *controller) {
    const rk_vec2 way = rk_vec2_sub((rk_vec2){(float)x, (float)y}, self->place);
    self->place = (rk_vec2){(float)x, (float)y};
    // GTK repeats the last motion after a layout, and answering that would never let the panel rest.
    if (self->model == NULL || (way.x == 0 && way.y == 0)) {
        return;
    }
    if (self->is_panning) {
        rk_viewport_pan(self->model, way);
    } else {
        rk_viewport_move(self->model, input_of(self, controller));
    }
}

static void on_release(RkSceneCanvas *self, double across, double down, GtkGestureDrag *gesture) {
    (void)across;
    (void)down;
    set_panning(self, false);
    if (self->model != NULL) {
        rk_viewport_release(self->model, input_of(self, gesture));
    }
}

static void let_go(RkSceneCanvas *self) {
    self->has_space = false;
    set_panning(self, false);
    if (self->model != NULL) {
        rk_viewport_cancel(self->model);
    }
}

static void on_leave(const RkSceneCanvas *self) {
    if (self->model != NULL) {
        rk_viewport_leave(self->model);
    }
}

/// A wheel zooms. A touchpad pans, or with Ctrl zooms.
static gboolean on_scroll(RkSceneCanvas *self, double across, double down, GtkEventControllerScroll *controller) {
    if (self->model == NULL) {
        return false;
    }
    const bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    if (is_wheel || input_of(self, controller).has_ctrl) {
        rk_viewport_zoom(self->model, exp2(-down * (is_wheel ? ZOOM_PER_NOTCH : ZOOM_PER_SWIPED_PIXEL)), self->place);
    } else {
        rk_viewport_pan(self->model, (rk_vec2){(float)-across, (float)-down});
    }
    rk_viewport_move(self->model, input_of(self, controller));
    return true;
}

static gboolean on_key(RkSceneCanvas *self, guint key, guint code, GdkModifierType held,
                       GtkEventController *controller) {
    (void)code;
    rk_viewport_model *model = self->model;
    if (model == NULL) {
        return false;
    }
    g_autofree char *shortcut = rk_shortcut_of_event(controller);
    if (rk_viewport_press_key(model, shortcut)) {
        return true;
    }
    if (key == GDK_KEY_Escape && !rk_viewport_cancel(model)) {
        rk_select_entities(rk_editor_active_document(model->editor), NULL, 0);
    }
    // A command's edits would join the drag's step.
    if (key == GDK_KEY_Escape || model->gesture != RK_GESTURE_NONE) {
        return true;
    }
    if ((held & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0) {
        return false;
    }
    const rk_vec2 direction = {(float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                               (float)((key == GDK_KEY_Down) - (key == GDK_KEY_Up))};
    const bool is_arrow = direction.x != 0 || direction.y != 0;
    if (is_arrow && !rk_transform_nudge(model->editor, direction, (held & GDK_SHIFT_MASK) != 0)) {
        rk_viewport_pan(model, rk_vec2_scale(direction, -KEY_PAN_PIXELS));
    }
    self->has_space |= key == GDK_KEY_space;
    return is_arrow || key == GDK_KEY_space;
}

static void on_key_up(RkSceneCanvas *self, guint key) {
    self->has_space &= key != GDK_KEY_space;
}

static gboolean on_drop(const RkSceneCanvas *self, const GValue *value, double x, double y) {
    const char *lines = g_value_get_string(value);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    return self->model != NULL && lines != NULL &&
           rk_viewport_place_assets(self->model->editor, lines, &(rk_vec2){(float)x, (float)y});
}

/// Returns `controller`.
static void *listen_to(RkSceneCanvas *self, void *controller, const char *signal, GCallback handler) {
    if (gtk_event_controller_get_widget(controller) == NULL) {
        gtk_widget_add_controller(GTK_WIDGET(self), controller);
    }
    g_signal_connect_swapped(controller, signal, handler, self);
    return controller;
}

static void rk_scene_canvas_init(RkSceneCanvas *self) {
    self->icons = rk_sketch_icons_new();
    gtk_widget_set_focusable(GTK_WIDGET(self), true);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    GtkGestureSingle *drag = listen_to(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press));
    gtk_gesture_single_set_button(drag, 0);
    listen_to(self, drag, "drag-end", G_CALLBACK(on_release));
    listen_to(self, drag, "cancel", G_CALLBACK(let_go));
    GtkEventController *motion = listen_to(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen_to(self, motion, "leave", G_CALLBACK(on_leave));
    GtkEventController *keys = listen_to(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen_to(self, keys, "key-released", G_CALLBACK(on_key_up));
    listen_to(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(let_go));
    listen_to(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
              G_CALLBACK(on_scroll));
    listen_to(self, gtk_drop_target_new(G_TYPE_STRING, GDK_ACTION_COPY), "drop", G_CALLBACK(on_drop));
    g_signal_connect(self, "unmap", G_CALLBACK(let_go), NULL);
}

static void finalize(GObject *object) {
    RkSceneCanvas *self = RK_SCENE_CANVAS(object);
    g_clear_object(&self->picture);
    g_hash_table_unref(self->icons);
    G_OBJECT_CLASS(rk_scene_canvas_parent_class)->finalize(object);
}

static void rk_scene_canvas_class_init(RkSceneCanvasClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = allocate;
    GTK_WIDGET_CLASS(class)->snapshot = paint;
}

/// The window goes before the model does.
static void forget_model(RkSceneCanvas *self) {
    let_go(self);
    self->model = NULL;
}

GtkWidget *rk_scene_canvas_new(rk_editor *editor) {
    RkSceneCanvas *self = g_object_new(rk_scene_canvas_get_type(), NULL);
    self->model = rk_viewport_of(editor);
    g_signal_connect(self, "map", G_CALLBACK(schedule), NULL);
    g_signal_connect_object(rk_editor_window(editor), "unrealize", G_CALLBACK(forget_model), self, G_CONNECT_SWAPPED);
    RK_WIDGET_WATCH(GTK_WIDGET(self), editor, rk_viewport_changed, schedule, self);
    return rk_named(GTK_WIDGET(self), "scene-canvas");
}
