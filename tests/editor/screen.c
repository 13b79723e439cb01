#include "screen.h"

#include "background.h"
#include "base/os/process.h"
#include <gdk/x11/gdkx.h>
#include <signal.h>

#define WIDTH 1400
#define HEIGHT 900

enum { NAP_US = 5000, MOST_NAPS = 6000, MOST_TURNS = 200, DRAG_STEPS = 3 };

typedef struct display {
    test_background server, manager;
} display;

int screen_start(void **state) {
    static const char *const environment[][2] = {
        {"GDK_BACKEND", "x11"},          {"GSK_RENDERER", "cairo"},   {"GTK_A11Y", "none"},
        {"GDK_DEBUG", "gl-disable"},     {"GIO_USE_VFS", "local"},    {"GTK_IM_MODULE", "gtk-im-context-simple"},
        {"GSETTINGS_BACKEND", "memory"}, {"ADW_DISABLE_PORTAL", "1"}, {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
    };
    for (size_t i = 0; i < RK_COUNT(environment); i++) {
        setenv(environment[i][0], environment[i][1], 1);
    }
    rk_arena arena = {0};
    display *started = RK_NEW(display, 1);
    started->server = test_background_start((const char *const[]){"/usr/bin/env", "Xvfb", "-displayfd", "1", "-screen",
                                                                  "0", G_STRINGIFY(WIDTH) "x" G_STRINGIFY(HEIGHT) "x24",
                                                                  "-nolisten", "tcp", "-noreset", NULL});
    const char *line = "";
    while (!rk_ascii_is_digit(line[0])) {
        line = test_background_read_line(&started->server, &arena);
    }
    setenv("DISPLAY", rk_arena_format(&arena, ":%s", line), 1);
    const char *unbound = TEST_SOURCE_DIR "/tests/editor/openbox.xml";
    started->manager = test_background_start((const char *const[]){
        "/usr/bin/env", "openbox", "--sm-disable", "--config-file", unbound, "--startup", "echo ready", NULL});
    while (strcmp(line, "ready") != 0) {
        line = test_background_read_line(&started->manager, &arena);
    }
    rk_arena_free(&arena);
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    gtk_init();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", false, "gtk-cursor-blink", false, NULL);
    *state = started;
    return 0;
}

int screen_stop(void **state) {
    display *started = *state;
    test_background_stop(&started->manager, SIGKILL, NULL);
    test_background_stop(&started->server, SIGTERM, NULL);
    free(started);
    return 0;
}

int screen_create(void **state) {
    const int status = desk_create(state);
    screen *s = RK_NEW(screen, 1);
    *s = (screen){*state, rk_app_create(NULL)};
    assert_non_null(s->app);
    *state = s;
    return status;
}

int screen_destroy(void **state) {
    screen *s = *state;
    rk_app_destroy(s->app);
    s->desk->editor = NULL;
    *state = s->desk;
    free(s);
    return desk_destroy(state);
}

static Display *x_display(void) {
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static void handle_waiting(screen *s) {
    XSync(x_display(), False);
    for (int turn = 0; turn < MOST_TURNS && g_main_context_pending(NULL); turn++) {
        g_main_context_iteration(NULL, false);
    }
    s->desk->editor = s->app->editor;
}

bool screen_nap(screen *s, uint32_t *waits, const char *awaited) {
    if (++*waits == MOST_NAPS) {
        screen_shoot(s, "failure");
        fail_msg("waited in vain for %s", awaited);
    }
    g_usleep(NAP_US);
    handle_waiting(s);
    return true;
}

static void note_frame(bool *has_drawn) {
    *has_drawn = true;
}

void screen_settle(screen *s) {
    handle_waiting(s);
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        // Not held, or one that is closed meanwhile would outlive its project.
        GtkWidget *window = g_list_model_get_item(windows, i);
        g_object_unref(window);
        if (!gtk_widget_get_mapped(window)) {
            continue;
        }
        g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
        bool has_drawn = false;
        const gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(note_frame), &has_drawn);
        g_object_add_weak_pointer(G_OBJECT(window), (void **)&window);
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        SCREEN_AWAIT(s, has_drawn || window == NULL || !gtk_widget_get_mapped(window));
        g_clear_weak_pointer(&window);
        if (g_signal_handler_is_connected(clock, handler)) {
            g_signal_handler_disconnect(clock, handler);
        }
    }
}

rk_editor *screen_open(screen *s, bool is_trusted) {
    assert_true(rk_app_open(s->app, s->desk->space->folder, is_trusted, NULL));
    SCREEN_AWAIT(s, gtk_window_is_active(GTK_WINDOW(rk_editor_window(s->app->editor))));
    screen_settle(s);
    return s->app->editor;
}

static GtkWidget *search(GtkWidget *widget, const char *what, bool by_text) {
    if (!gtk_widget_get_mapped(widget)) {
        return NULL;
    }
    const char *next = strstr(what, " > ");
    const size_t length = next != NULL ? (size_t)(next - what) : strlen(what);
    const bool is_text = by_text && next == NULL && GTK_IS_LABEL(widget);
    const char *own = is_text ? gtk_label_get_text(GTK_LABEL(widget)) : gtk_widget_get_name(widget);
    if (strlen(own) == length && strncmp(own, what, length) == 0) {
        return next != NULL ? search(widget, next + strlen(" > "), by_text) : widget;
    }
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child)) {
        found = search(child, what, by_text);
    }
    return found;
}

GtkWidget *screen_peek(const char *what) {
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(windows); i-- > 0 && found == NULL;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        found = search(window, what, false);
        found = found != NULL ? found : search(window, what, true);
    }
    return found;
}

GtkWidget *screen_find(screen *s, const char *what) {
    uint32_t waits = 0;
    screen_settle(s);
    while (screen_peek(what) == NULL || gtk_widget_get_width(screen_peek(what)) == 0) {
        screen_nap(s, &waits, what);
    }
    return screen_peek(what);
}

screen_point screen_place_of(screen *s, GtkWidget *widget, double across, double down) {
    screen_settle(s);
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_rect_t bounds;
    assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(native), &bounds));
    double x = 0;
    double y = 0;
    gtk_native_get_surface_transform(native, &x, &y);
    screen_point point;
    XTranslateCoordinates(x_display(), gdk_x11_surface_get_xid(gtk_native_get_surface(native)),
                          DefaultRootWindow(x_display()), (int)(x + bounds.origin.x + across * bounds.size.width),
                          (int)(y + bounds.origin.y + down * bounds.size.height), &point.x, &point.y, &(Window){0});
    return point;
}

screen_point screen_place(screen *s, const char *what, double across, double down) {
    return screen_place_of(s, screen_find(s, what), across, down);
}

static void run(screen *s, const char *const *arguments) {
    rk_text output = {0};
    int status = 0;
    assert_true(rk_process_run(arguments, &output, &status, NULL));
    if (status != 0) {
        fail_msg("%s", rk_text_string(&output));
    }
    rk_array_free(&output);
    // GTK holds input back while a frame is under way, so only the second is sure to follow it.
    screen_settle(s);
    screen_settle(s);
}

void screen_xdotool(screen *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("timeout 30 xdotool ", words, NULL);
    g_auto(GStrv) parts = g_strsplit(line, " ", -1);
    run(s, (const char *const *)parts);
}

static void point_at(screen *s, const char *what) {
    const screen_point point = screen_place(s, what, 0.5, 0.5);
    screen_xdotool(s, "mousemove %d %d", point.x, point.y);
}

void screen_click(screen *s, const char *what) {
    point_at(s, what);
    screen_xdotool(s, "mousedown 1 mouseup 1");
}

void screen_double_click(screen *s, const char *what) {
    point_at(s, what);
    screen_xdotool(s, "click --repeat 2 --delay 20 1");
}

void screen_drag(screen *s, screen_point from, screen_point to) {
    screen_xdotool(s, "mousemove %d %d mousedown 1", from.x, from.y);
    for (int i = 1; i <= DRAG_STEPS; i++) {
        screen_xdotool(s, "mousemove %d %d", from.x + (to.x - from.x) * i / DRAG_STEPS,
                       from.y + (to.y - from.y) * i / DRAG_STEPS);
    }
    screen_xdotool(s, "mouseup 1");
}

/// Keys go astray while the window manager is still handing the focus to a new window.
static bool has_keyboard(void) {
    GListModel *windows = gtk_window_get_toplevels();
    bool is_active = false;
    for (guint i = g_list_model_get_n_items(windows); i-- > 0 && !is_active;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        is_active = gtk_window_is_active(window);
        if (gtk_widget_get_visible(GTK_WIDGET(window)) && gtk_window_get_modal(window)) {
            break;
        }
    }
    return is_active;
}

void screen_keys(screen *s, const char *keys) {
    SCREEN_AWAIT(s, has_keyboard());
    screen_xdotool(s, "key %s", keys);
}

void screen_type(screen *s, const char *text) {
    SCREEN_AWAIT(s, has_keyboard());
    // For a line feed, xdotool would press a key that no keyboard has.
    g_autofree char *typed = g_strdelimit(g_strdup(text), "\n", '\r');
    run(s, (const char *const[]){"timeout", "30", "xdotool", "type", "--delay", "2", "--", typed, NULL});
}

void screen_shoot(screen *s, const char *name) {
    const char *folder = rk_environment("RETICK_SCREENSHOTS");
    if (folder == NULL) {
        return;
    }
    screen_settle(s);
    // Not xwd, which leaves out popovers and dialogs.
    XImage *image = XGetImage(x_display(), DefaultRootWindow(x_display()), 0, 0, WIDTH, HEIGHT, AllPlanes, ZPixmap);
    g_autoptr(GBytes) bytes = g_bytes_new_static(image->data, (size_t)image->bytes_per_line * HEIGHT);
    for (size_t i = 3; i < g_bytes_get_size(bytes); i += 4) {
        image->data[i] = (char)UINT8_MAX;
    }
    g_autoptr(GdkTexture) picture =
        gdk_memory_texture_new(WIDTH, HEIGHT, GDK_MEMORY_B8G8R8A8, bytes, (size_t)image->bytes_per_line);
    assert_true(gdk_texture_save_to_png(picture, rk_arena_format(&s->desk->space->arena, "%s/%s.png", folder, name)));
    XDestroyImage(image);
}
