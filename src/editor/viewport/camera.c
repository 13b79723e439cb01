// The editor's free camera, and snapping.
#include "editor/viewport/viewport.h"

#include <math.h>

/// The share of the panel that what is framed takes at most.
#define FRAMED_SHARE 0.9
#define MOST_FRAMED_ZOOM 4
/// Floats tell no pixels apart beyond this.
#define FURTHEST 1e8

static void look_at(rk_viewport_model *self, rk_point center, double zoom) {
    rk_viewport_set_zoom(&self->camera, zoom);
    self->camera.center =
        (rk_point){fmax(fmin(center.x, FURTHEST), -FURTHEST), fmax(fmin(center.y, FURTHEST), -FURTHEST)};
    self->wants_framing = false;
    rk_viewport_refresh(self, true);
}

void rk_viewport_resize(rk_viewport_model *self, uint32_t width, uint32_t height, uint32_t pixel_scale) {
    const uint32_t most = RK_MAX_IMAGE_SIDE / pixel_scale;
    width = width < most ? width : most;
    height = height < most ? height : most;
    if (width == 0 || height == 0 ||
        (width == self->camera.width && height == self->camera.height && pixel_scale == self->pixel_scale)) {
        return;
    }
    self->camera.width = width;
    self->camera.height = height;
    self->pixel_scale = pixel_scale;
    if (self->wants_framing) {
        rk_viewport_frame(self, false);
    }
    rk_viewport_refresh(self, true);
}

void rk_viewport_pan(rk_viewport_model *self, rk_vec2 distance) {
    const rk_viewport *camera = &self->camera;
    look_at(self,
            (rk_point){camera->center.x - distance.x / camera->zoom, camera->center.y - distance.y / camera->zoom},
            camera->zoom);
}

void rk_viewport_zoom(rk_viewport_model *self, double factor, rk_vec2 place) {
    rk_viewport next = self->camera;
    rk_viewport_set_zoom(&next, next.zoom * factor);
    const double change = 1 / self->camera.zoom - 1 / next.zoom;
    look_at(self,
            (rk_point){next.center.x + (place.x - next.width / 2.0) * change,
                       next.center.y + (place.y - next.height / 2.0) * change},
            next.zoom);
}

void rk_viewport_frame(rk_viewport_model *self, bool only_selection) {
    const rk_visuals *visuals = rk_viewport_visuals(self);
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(visuals->document, &count);
    rk_area area = {0};
    for (size_t i = 0; only_selection && i < count; i++) {
        area = rk_area_union(area, rk_visuals_bounds(visuals, selected[i]));
    }
    area = self->guest != NULL ? self->guest->bounds(self->guest->user) : area;
    const bool has_selection = !rk_area_is_empty(area);
    rk_viewport fitted = {.width = (uint32_t)(self->camera.width * FRAMED_SHARE),
                          .height = (uint32_t)(self->camera.height * FRAMED_SHARE)};
    rk_viewport_fit(&fitted, has_selection ? area : rk_visuals_bounds(visuals, 0),
                    has_selection ? MOST_FRAMED_ZOOM : 1);
    look_at(self, fitted.center, fitted.zoom);
}

void rk_viewport_switch_camera(rk_viewport_model *self) {
    if (self->camera_of != NULL && !self->wants_framing) {
        json_object_set_new(self->cameras, self->camera_of,
                            json_pack("[fff]", self->camera.center.x, self->camera.center.y, self->camera.zoom));
    }
    const rk_document *document = rk_editor_active_document(self->editor);
    const char *path = self->guest != NULL ? self->guest->path : document != NULL ? rk_document_path(document) : NULL;
    free(self->camera_of);
    self->camera_of = path != NULL ? rk_copy_string(path) : NULL;
    rk_point center = {0};
    double zoom = 1;
    json_t *kept = path != NULL ? json_object_get(self->cameras, self->camera_of) : NULL;
    const bool is_known = kept != NULL && json_unpack(kept, "[FFF]", &center.x, &center.y, &zoom) == 0;
    look_at(self, center, zoom);
    self->wants_framing = !is_known;
    if (self->wants_framing && self->camera.width > 0) {
        rk_viewport_frame(self, false);
    }
}

bool rk_viewport_is_snapping(const rk_viewport_model *self) {
    return self->settings.snaps != (self->gesture != RK_GESTURE_NONE && self->pointer.has_ctrl);
}

float rk_viewport_fine_step(const rk_viewport_model *self) {
    return self->camera.zoom >= 16 ? 0.125f : 1;
}

float rk_nearest_multiple(float value, double step) {
    // Adding 0 turns -0.0, which would be written as such, into 0.
    return (float)(round(value / step) * step) + 0.0f;
}

rk_vec2 rk_viewport_snap(const rk_viewport_model *self, rk_vec2 point) {
    const float step = rk_viewport_is_snapping(self) ? self->settings.grid_step : rk_viewport_fine_step(self);
    return (rk_vec2){rk_nearest_multiple(point.x, step), rk_nearest_multiple(point.y, step)};
}
