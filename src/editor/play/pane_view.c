#include "editor/play/play_view.h"

#include "editor/widgets/keys.h"

// A widget of its own, since a GtkPicture would ask for its picture's size, and here the picture follows the widget.
G_DECLARE_FINAL_TYPE(RkPaneView, rk_pane_view, RK, PANE_VIEW, GtkWidget)

struct _RkPaneView { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GObject's name for it.
    GtkWidget parent;
    rk_playing *playing; ///< Only for use while it is mapped, as it may outlast the project.
    guint ticker;
    uint32_t index;
    GdkTexture *texture;
    GtkIMContext *typing;
    rk_vec2 pointer;
};

G_DEFINE_FINAL_TYPE(RkPaneView, rk_pane_view, GTK_TYPE_WIDGET) // NOLINT

static rk_play_client *client_of(const RkPaneView *self) {
    return gtk_widget_get_mapped(GTK_WIDGET(self)) ? self->playing->clients[self->index] : NULL;
}

static void send_event(const RkPaneView *self, rk_window_event event) {
    if (client_of(self) != NULL) {
        rk_play_client_send(client_of(self), event);
    }
}

static gboolean take_frame(GtkWidget *widget, GdkFrameClock *clock, void *user) {
    (void)clock;
    (void)user;
    RkPaneView *self = RK_PANE_VIEW(widget);
    const int scale = gtk_widget_get_scale_factor(widget);
    const rk_play_size size = {(uint32_t)(gtk_widget_get_width(widget) * scale),
                               (uint32_t)(gtk_widget_get_height(widget) * scale)};
    if (client_of(self) == NULL || size.width == 0 || size.height == 0) {
        return G_SOURCE_CONTINUE;
    }
    self->playing->size = size;
    const rk_play_picture picture = rk_play_client_show(client_of(self), size, (uint32_t)scale);
    if (picture.pixels != NULL) {
        const size_t stride = picture.width * sizeof *picture.pixels;
        // A copy, as GTK may keep a texture for longer than the game leaves its memory alone.
        g_autoptr(GBytes) bytes = g_bytes_new(picture.pixels, stride * picture.height);
        g_clear_object(&self->texture);
        self->texture =
            gdk_memory_texture_new((int)picture.width, (int)picture.height, GDK_MEMORY_DEFAULT, bytes, stride);
        gtk_widget_queue_draw(widget);
    }
    return G_SOURCE_CONTINUE;
}

static void draw(GtkWidget *widget, GtkSnapshot *snapshot) {
    GdkTexture *texture = RK_PANE_VIEW(widget)->texture;
    if (texture != NULL) {
        const float scale = (float)gtk_widget_get_scale_factor(widget);
        gtk_snapshot_append_texture(snapshot, texture,
                                    &GRAPHENE_RECT_INIT(0, 0, (float)gdk_texture_get_width(texture) / scale,
                                                        (float)gdk_texture_get_height(texture) / scale));
    }
}

static void on_key(RkPaneView *self, GdkEvent *event, bool is_down) {
    const rk_key key = rk_key_of_keycode(gdk_key_event_get_keycode(event));
    if (key != RK_KEY_NONE) {
        send_event(self, (rk_window_event){is_down ? RK_WINDOW_KEY_DOWN : RK_WINDOW_KEY_UP, key});
    }
    if (client_of(self) != NULL && client_of(self)->pane->is_typing) {
        gtk_im_context_filter_keypress(self->typing, event);
    }
}

static void on_text(RkPaneView *self, const char *text) {
    for (const char *letter = text; *letter != '\0'; letter = g_utf8_next_char(letter)) {
        rk_window_event event = {RK_WINDOW_TEXT};
        g_unichar_to_utf8(g_utf8_get_char(letter), event.text);
        send_event(self, event);
    }
}

static void on_motion(RkPaneView *self, double x, double y) {
    const double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    self->pointer = (rk_vec2){(float)(x * scale), (float)(y * scale)};
    send_event(self, (rk_window_event){RK_WINDOW_MOUSE_MOVED, .position = self->pointer});
}

static void on_button(RkPaneView *self, GdkEvent *event, bool is_down) {
    static const guint numbers[RK_MOUSE_BUTTON_COUNT] = {GDK_BUTTON_PRIMARY, GDK_BUTTON_SECONDARY, GDK_BUTTON_MIDDLE, 8,
                                                         9};
    if (is_down) {
        gtk_widget_grab_focus(GTK_WIDGET(self));
    }
    for (rk_mouse_button button = 0; button < RK_MOUSE_BUTTON_COUNT; button++) {
        if (numbers[button] == gdk_button_event_get_button(event)) {
            send_event(self, (rk_window_event){is_down ? RK_WINDOW_MOUSE_DOWN : RK_WINDOW_MOUSE_UP, .button = button,
                                               .position = self->pointer});
        }
    }
}

/// Not through gestures, which follow one button at a time.
static gboolean on_event(RkPaneView *self, GdkEvent *event) {
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE) {
        on_key(self, event, type == GDK_KEY_PRESS);
        return true;
    }
    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE) {
        on_button(self, event, type == GDK_BUTTON_PRESS);
        return true;
    }
    return false;
}

static gboolean on_scroll(RkPaneView *self, double right, double down) {
    send_event(self, (rk_window_event){RK_WINDOW_MOUSE_SCROLLED, .notches = {(float)right, (float)down}});
    return true;
}

static void on_focus_gained(RkPaneView *self) {
    gtk_im_context_focus_in(self->typing);
    send_event(self, (rk_window_event){RK_WINDOW_FOCUS_GAINED});
    if (client_of(self) != NULL) {
        rk_playing_choose(self->playing, self->index);
    }
}

static void on_focus_lost(RkPaneView *self) {
    gtk_im_context_focus_out(self->typing);
    send_event(self, (rk_window_event){RK_WINDOW_FOCUS_LOST});
}

static void on_window_activity(RkPaneView *self, GParamSpec *property, GtkWindow *window) {
    (void)property;
    if (gtk_widget_is_focus(GTK_WIDGET(self))) {
        send_event(self,
                   (rk_window_event){gtk_window_is_active(window) ? RK_WINDOW_FOCUS_GAINED : RK_WINDOW_FOCUS_LOST});
    }
}

static void map(GtkWidget *widget) {
    RkPaneView *self = RK_PANE_VIEW(widget);
    GTK_WIDGET_CLASS(rk_pane_view_parent_class)->map(widget);
    self->ticker = gtk_widget_add_tick_callback(widget, take_frame, NULL, NULL);
    gtk_im_context_set_client_widget(self->typing, widget);
    g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::is-active", G_CALLBACK(on_window_activity), self);
}

static void unmap(GtkWidget *widget) {
    RkPaneView *self = RK_PANE_VIEW(widget);
    on_focus_lost(self);
    g_signal_handlers_disconnect_by_data(gtk_widget_get_root(widget), self);
    gtk_im_context_set_client_widget(self->typing, NULL);
    gtk_widget_remove_tick_callback(widget, self->ticker);
    GTK_WIDGET_CLASS(rk_pane_view_parent_class)->unmap(widget);
}

static void finalize(GObject *object) {
    g_clear_object(&RK_PANE_VIEW(object)->texture);
    g_clear_object(&RK_PANE_VIEW(object)->typing);
    G_OBJECT_CLASS(rk_pane_view_parent_class)->finalize(object);
}

static void rk_pane_view_class_init(RkPaneViewClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = draw;
    GTK_WIDGET_CLASS(class)->map = map;
    GTK_WIDGET_CLASS(class)->unmap = unmap;
}

static GtkEventController *add_listener(RkPaneView *self, GtkEventController *controller, const char *signal,
                                        GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void rk_pane_view_init(RkPaneView *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_focusable(widget, true);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(widget, "game-pane");
    rk_widget_keep_keys(widget);
    self->typing = gtk_im_multicontext_new();
    g_signal_connect_swapped(self->typing, "commit", G_CALLBACK(on_text), self);
    add_listener(self, gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event));
    add_listener(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                 G_CALLBACK(on_scroll));
    GtkEventController *motion = add_listener(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    GtkEventController *focus =
        add_listener(self, gtk_event_controller_focus_new(), "enter", G_CALLBACK(on_focus_gained));
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_lost), self);
}

GtkWidget *rk_pane_view_new(rk_playing *playing, uint32_t client) {
    RkPaneView *self = g_object_new(rk_pane_view_get_type(), NULL);
    self->playing = playing;
    self->index = client;
    return GTK_WIDGET(self);
}
