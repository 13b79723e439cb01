#include "editor/particles/preview_view.h"

#include "render/canvas.h"
#include <math.h>

/// Four notches of the wheel double the zoom.
#define ZOOM_PER_NOTCH 0.25
#define MOST_ZOOM 16.0
#define LONGEST_STEP 0.1

typedef struct preview_view {
    rk_particle_preview *preview;
    GtkWidget *stage, *picture, *pause, *count;
    guint tick;
    gint64 last_time; ///< In microseconds. 0 before the first frame of a run.
    bool is_paused;
    rk_vec2 pressed_at;
} preview_view;

GdkTexture *rk_texture_of_image(rk_image image) {
    const size_t stride = (size_t)image.width * 4;
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(image.pixels, stride * image.height, free, image.pixels);
    return gdk_memory_texture_new((int)image.width, (int)image.height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

static uint32_t side_of(const preview_view *view, GtkOrientation orientation) {
    return (uint32_t)MAX(gtk_widget_get_size(view->stage, orientation), 1);
}

static void draw(const preview_view *view) {
    const rk_render_frame *frame = rk_particle_preview_draw(view->preview, side_of(view, GTK_ORIENTATION_HORIZONTAL),
                                                            side_of(view, GTK_ORIENTATION_VERTICAL));
    g_autoptr(GdkTexture) texture = rk_texture_of_image(rk_render_frame_to_image(frame));
    gtk_picture_set_paintable(GTK_PICTURE(view->picture), GDK_PAINTABLE(texture));
    g_autofree char *count = g_strdup_printf("%u alive", rk_particle_preview_count(view->preview));
    gtk_inscription_set_text(GTK_INSCRIPTION(view->count), count);
}

static gboolean run_frame(GtkWidget *stage, GdkFrameClock *clock, void *user) {
    (void)stage;
    preview_view *view = user;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const double seconds = view->last_time != 0 && !view->is_paused ? (double)(now - view->last_time) / 1e6 : 0;
    // The first moment of an effect has nothing to see.
    if (view->is_paused && view->preview->particles == NULL) {
        rk_particle_preview_warm_up(view->preview);
    }
    rk_particle_preview_advance(view->preview, (float)fmin(seconds, LONGEST_STEP));
    draw(view);
    view->last_time = view->is_paused ? 0 : now;
    view->tick = view->is_paused ? 0 : view->tick;
    return !view->is_paused;
}

static void wake(void *user) {
    preview_view *view = user;
    rk_widget_schedule(view->stage, &view->tick, run_frame, view);
}

// GTK would go on calling a widget that is hidden.
static void rest(preview_view *view) {
    if (view->tick != 0) {
        gtk_widget_remove_tick_callback(view->stage, view->tick);
    }
    view->tick = 0;
    view->last_time = 0;
}

static void toggle_pause(preview_view *view) {
    view->is_paused = !view->is_paused;
    rk_widget_set_style(view->pause, "in-use", view->is_paused);
    wake(view);
}

static void restart(preview_view *view) {
    rk_particle_preview_restart(view->preview, true);
    wake(view);
}

static void toggle_backdrop(preview_view *view, GtkWidget *button) {
    view->preview->is_light = !view->preview->is_light;
    rk_widget_set_style(button, "in-use", view->preview->is_light);
    wake(view);
}

static void hold(preview_view *view, double across, double down) {
    const rk_viewport camera = rk_particle_preview_camera(view->preview, side_of(view, GTK_ORIENTATION_HORIZONTAL),
                                                          side_of(view, GTK_ORIENTATION_VERTICAL));
    const rk_point corner = rk_viewport_area(&camera).min;
    view->preview->is_held = true;
    view->preview->position = (rk_vec2){(float)(corner.x + (view->pressed_at.x + across) / camera.zoom),
                                        (float)(corner.y + (view->pressed_at.y + down) / camera.zoom)};
}

static void on_press(preview_view *view, double x, double y) {
    view->pressed_at = (rk_vec2){(float)x, (float)y};
    hold(view, 0, 0);
}

static void on_release(const preview_view *view) {
    view->preview->is_held = false;
}

static gboolean on_scroll(preview_view *view, double across, double down) {
    (void)across;
    view->preview->zoom = CLAMP(view->preview->zoom * exp2(-down * ZOOM_PER_NOTCH), 1 / MOST_ZOOM, MOST_ZOOM);
    wake(view);
    return true;
}

static GtkWidget *stage_new(preview_view *view) {
    // The drawing area sets the size and tells of its changes, so that the picture's own size counts for nothing.
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 120, "content-height", 90, NULL);
    view->stage = g_object_new(GTK_TYPE_OVERLAY, "child", area, "name", "particle-preview", NULL);
    view->picture = g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_FILL, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(view->stage), view->picture);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_object_connect(drag, "swapped-signal::drag-begin", on_press, view, "swapped-signal::drag-update", hold, view,
                     "swapped-signal::drag-end", on_release, view, NULL);
    gtk_widget_add_controller(view->stage, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scroll), view);
    gtk_widget_add_controller(view->stage, wheel);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(wake), view);
    g_object_connect(view->stage, "swapped-signal::map", wake, view, "swapped-signal::unmap", rest, view, NULL);
    return view->stage;
}

GtkWidget *rk_particle_preview_view_new(rk_particle_editing *model) {
    GtkWidget *column = rk_column_new(0, NULL);
    preview_view *view = RK_WIDGET_STATE(column, preview_view);
    view->preview = &model->preview;
    rk_box_fill(column, stage_new(view));
    GtkWidget *bar = rk_box_add(column, rk_row_new(2, "tool-row"));
    view->pause = rk_icon_button_new("media-playback-pause-symbolic", "Pause", G_CALLBACK(toggle_pause), view);
    rk_box_add(bar, rk_named(view->pause, "pause-preview"));
    rk_box_add(bar, rk_icon_button_new("view-refresh-symbolic", "Restart and frame", G_CALLBACK(restart), view));
    rk_box_add(bar, rk_icon_button_new("weather-clear-symbolic", "Light backdrop", G_CALLBACK(toggle_backdrop), view));
    // An inscription, since a label would have the window laid out in each frame.
    view->count = rk_box_fill(bar, g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "margin-end", 4, NULL));
    gtk_widget_add_css_class(view->count, "dim-label");
    RK_WIDGET_WATCH(column, model->editor, rk_particle_editing_changed, wake, view);
    return column;
}
