#include "host/view_map.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "host/backend.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/layout.h"
#include <math.h>

#define TICKS_PER_SECOND 512
/// In screen pixels a second.
#define PAN_SPEED 720
/// Where the zoom starts. All of a huge map at once would be slow to draw, and too small to read.
#define MIN_FITTED_ZOOM 0.25
#define MAX_FITTED_ZOOM 4

typedef struct viewer {
    const rk_map_model *model;
    rk_map_art *art;
    rk_area bounds;
    rk_viewport viewport;
    rk_render_frame frame;
    rk_drawing drawing;
    double seconds;
    bool held[RK_KEY_COUNT];
    bool tapped[RK_KEY_COUNT]; ///< Went down since the last frame, so that a press shorter than one still pans.
    bool quit;
} viewer;

static void build_frame(viewer *view) {
    rk_render_frame_begin(&view->frame, view->viewport, rk_backdrop(view->model->background), view->seconds);
    rk_map_art_draw(view->art, &view->frame, (rk_point){0}, true);
    rk_render_frame_end(&view->frame);
}

/// Zooms step between powers of two, at which pixel art stays even.
static void press(viewer *view, rk_key key) {
    view->held[key] = true;
    view->tapped[key] = true;
    const double level = log2(view->viewport.zoom);
    if (key == RK_KEY_EQUALS || key == RK_KEY_KEYPAD_PLUS) {
        rk_viewport_set_zoom(&view->viewport, exp2(floor(level) + 1));
    } else if (key == RK_KEY_MINUS || key == RK_KEY_KEYPAD_MINUS) {
        rk_viewport_set_zoom(&view->viewport, exp2(ceil(level) - 1));
    } else if (key == RK_KEY_ESCAPE) {
        view->quit = true;
    }
}

static void take_events(viewer *view, const rk_display *display) {
    memset(view->tapped, 0, sizeof view->tapped);
    for (rk_window_event event; display->backend->poll(display->window, &event);) {
        if (event.kind == RK_WINDOW_KEY_DOWN) {
            press(view, event.key);
        } else if (event.kind == RK_WINDOW_KEY_UP) {
            view->held[event.key] = false;
        } else if (event.kind == RK_WINDOW_FOCUS_LOST) {
            memset(view->held, 0, sizeof view->held);
        } else if (event.kind == RK_WINDOW_QUIT) {
            view->quit = true;
        }
    }
    display->backend->size(display->window, &view->viewport.width, &view->viewport.height);
}

static double strength(const viewer *view, rk_key arrow, rk_key letter) {
    return view->held[arrow] || view->held[letter] || view->tapped[arrow] || view->tapped[letter];
}

static void pan(viewer *view, double seconds) {
    const double distance = PAN_SPEED * seconds / view->viewport.zoom;
    rk_point *center = &view->viewport.center;
    center->x += distance * (strength(view, RK_KEY_RIGHT, RK_KEY_D) - strength(view, RK_KEY_LEFT, RK_KEY_A));
    center->y += distance * (strength(view, RK_KEY_DOWN, RK_KEY_S) - strength(view, RK_KEY_UP, RK_KEY_W));
    // The map cannot be lost from sight.
    center->x = fmin(fmax(center->x, view->bounds.min.x), view->bounds.max.x);
    center->y = fmin(fmax(center->y, view->bounds.min.y), view->bounds.max.y);
}

static void show(viewer *view, rk_display *display, double last_second, rk_report *report) {
    const uint64_t start = rk_clock_ns();
    do {
        take_events(view, display);
        const double now = fmin((double)(rk_clock_ns() - start) * 1e-9, last_second);
        pan(view, now - view->seconds);
        view->seconds = now;
        build_frame(view);
        rk_error err = {0};
        if (!rk_display_present(display, &view->frame, &err)) {
            rk_report_add(report, &err);
            return;
        }
    } while (!view->quit && view->seconds < last_second);
}

static void run(viewer *view, const char *title, const rk_view_map_options *options, rk_report *report) {
    const double last_second = (double)options->ticks / TICKS_PER_SECOND;
    rk_display display;
    rk_error err = {0};
    if (!options->headless) {
        const rk_window_desc desc = {.title = title, .resizable = true, .vsync = true};
        if (rk_display_open(&display, &desc, &view->drawing, &err)) {
            show(view, &display, options->has_ticks ? last_second : INFINITY, report);
            view->drawing = display.drawing;
            rk_display_close(&display);
            return;
        }
        err.severity = options->has_ticks || options->screenshot != NULL ? RK_SEVERITY_WARNING : RK_SEVERITY_ERROR;
        rk_report_add(report, &err);
    }
    view->seconds = options->has_ticks ? last_second : 0;
    build_frame(view);
}

bool rk_view_map(const char *map_path, const rk_view_map_options *options, rk_report *report) {
    const uint32_t errors_before = report->error_count;
    rk_map_model *model = rk_map_model_load(map_path, report);
    if (model == NULL) {
        return false;
    }
    viewer view = {.model = model,
                   .art = rk_map_art_create(model, report),
                   .drawing = {options->renderer, .logger = rk_logger_create()},
                   .bounds = rk_map_bounds(model),
                   .viewport = {.width = RK_DEFAULT_WINDOW_WIDTH, .height = RK_DEFAULT_WINDOW_HEIGHT}};
    rk_viewport_fit(&view.viewport, view.bounds, MAX_FITTED_ZOOM);
    view.viewport.zoom = fmax(view.viewport.zoom, MIN_FITTED_ZOOM);
    run(&view, rk_path_name(map_path), options, report);
    rk_error err = {0};
    if (options->screenshot != NULL && !rk_drawing_save_png(&view.drawing, &view.frame, options->screenshot, &err)) {
        rk_report_add(report, &err);
    }
    rk_logger_destroy(view.drawing.logger);
    rk_render_frame_free(&view.frame);
    rk_map_art_destroy(view.art);
    rk_map_model_destroy(model);
    return report->error_count == errors_before;
}
