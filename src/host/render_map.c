#include "host/render_map.h"

#include "host/card.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/layout.h"

static bool save_picture(rk_map_art *art, rk_area area, const char *png_path, rk_renderer_wish wish, rk_error *err) {
    const rk_viewport viewport = {rk_area_center(area), 1, (uint32_t)(area.max.x - area.min.x),
                                  (uint32_t)(area.max.y - area.min.y)};
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, viewport, (rk_color){0}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    const bool saved = rk_drawing_save_png(&(rk_drawing){wish}, &frame, png_path, err);
    rk_render_frame_free(&frame);
    return saved;
}

bool rk_render_map(const char *map_path, const char *png_path, rk_renderer_wish wish, rk_report *report) {
    const uint32_t errors_before = report->error_count;
    rk_map_model *model = rk_map_model_load(map_path, report);
    if (model == NULL) {
        return false;
    }
    const rk_area area = rk_map_picture_area(model);
    rk_error err = {0};
    if (rk_image_check_size((uint64_t)(area.max.x - area.min.x), (uint64_t)(area.max.y - area.min.y), map_path, &err)) {
        rk_map_art *art = rk_map_art_create(model, report);
        if (report->error_count == errors_before && !save_picture(art, area, png_path, wish, &err)) {
            rk_report_add(report, &err);
        }
        rk_map_art_destroy(art);
    } else {
        rk_report_add(report, &err);
    }
    rk_map_model_destroy(model);
    return report->error_count == errors_before;
}
