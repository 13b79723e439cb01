// A kind of asset: a .route file keeps a patrol's stops, to be given to others.
#include "part.h"

#include <string.h>

static const char *const extensions[] = {".route", NULL};

static char *create_route(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)user;
    (void)name;
    const rk_handle patrol = selected_patrol(editor);
    if (patrol == 0) {
        rk_fail(err, 0, (rk_place){0}, "a route is a copy of a patrol's stops; select one first");
        return NULL;
    }
    json_t *route = json_pack("{so}", "stops", rk_property_get(rk_editor_active_document(editor), patrol, STOPS));
    char *text = json_dumps(route, 0);
    json_decref(route);
    return text;
}

typedef struct route_view {
    rk_editor *editor;
    char path[];
} route_view;

static void give_route(const route_view *view) {
    rk_editor *editor = view->editor;
    const rk_handle patrol = selected_patrol(editor);
    if (patrol == 0) {
        rk_editor_toast(editor, RK_LOG_INFO, "Select a patrol, and then the route");
        return;
    }
    rk_error err;
    const rk_document *route = rk_editor_open_document(editor, view->path, &err);
    if (route == NULL) {
        rk_editor_tell(editor, &err);
        return;
    }
    json_t *stops = rk_document_get(route, "stops");
    if (stops == NULL) {
        rk_editor_toast(editor, RK_LOG_ERROR, "%s has no \"stops\"; give it a list of points", view->path);
    } else if (!rk_property_set(rk_editor_active_document(editor), &patrol, 1, STOPS, json_incref(stops), &err)) {
        rk_editor_tell(editor, &err);
    }
}

static GtkWidget *inspect_route(rk_editor *editor, void *user, const char *path) {
    (void)user;
    GtkWidget *button = gtk_button_new_with_label("Give to the Patrol");
    route_view *view = rk_widget_alloc(button, sizeof *view + strlen(path) + 1);
    view->editor = editor;
    memcpy(view->path, path, strlen(path) + 1);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(give_route), view);
    return rk_property_row_new("Stops", NULL, button);
}

/// `at` is in shares of the side, from the middle.
static void plot(const rk_thumbnail *picture, rk_vec2 at) {
    const float side = (float)picture->side;
    const rk_vec2 pixel = {(at.x + 0.5f) * side, (at.y + 0.5f) * side};
    if (pixel.x >= 0 && pixel.x < side && pixel.y >= 0 && pixel.y < side) {
        const uint8_t green[] = {40, 180, 90, 255};
        memcpy(picture->pixels + 4 * ((size_t)pixel.y * picture->side + (size_t)pixel.x), green, sizeof green);
    }
}

static void draw_stops(const rk_thumbnail *picture, const json_t *stops) {
    rk_vec2 min = stop_at(stops, 0);
    rk_vec2 max = min;
    for (size_t i = 1; i < json_array_size(stops); i++) {
        const rk_vec2 stop = stop_at(stops, i);
        min = (rk_vec2){rk_min(min.x, stop.x), rk_min(min.y, stop.y)};
        max = (rk_vec2){rk_max(max.x, stop.x), rk_max(max.y, stop.y)};
    }
    const rk_vec2 middle = rk_vec2_lerp(min, max, 0.5f);
    const float scale = 0.8f / rk_max(rk_max(max.x - min.x, max.y - min.y), 1);
    for (size_t i = 0; i < json_array_size(stops); i++) {
        for (uint32_t step = 0; step < picture->side; step++) {
            const rk_vec2 at =
                rk_vec2_lerp(stop_at(stops, i), stop_at(stops, i + 1), (float)step / (float)picture->side);
            plot(picture, rk_vec2_scale(rk_vec2_sub(at, middle), scale));
        }
    }
}

static bool render_route(void *user, const char *file, const rk_thumbnail *picture, rk_error *err) {
    (void)user;
    json_error_t problem;
    json_t *route = json_load_file(file, 0, &problem);
    if (route == NULL) {
        return rk_fail(err, 0, (rk_place){file}, "%s; mend the route", problem.text);
    }
    draw_stops(picture, json_object_get(route, "stops"));
    json_decref(route);
    return true;
}

void add_routes(rk_editor *editor) {
    rk_editor_add_asset_kind(editor, &(rk_asset_kind_desc){"route", NULL, "Route", extensions, ICON});
    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){"route", NULL, "Route", ".route", create_route});
    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){"route", NULL, "route", inspect_route});
    rk_editor_add_thumbnail_renderer(editor, &(rk_thumbnail_renderer_desc){"route", NULL, "route", render_route});
}
