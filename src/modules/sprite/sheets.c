#include "modules/sprite/sheets.h"

#include "modules/sprite/images.h"
#include "modules/sprite/sheet_art.h"
#include <retick/query.h>

static rk_drawn_sheet load(rk_sprite_images *images, uint64_t id, rk_drawn_sheet earlier) {
    // The scene has said what is wrong with the file when it loaded it for its ticks, and the manager does for a
    // reload.
    const rk_loaded_asset *loaded = rk_assets_load_id(images->assets, id, "sheet", &(rk_report){0});
    if (loaded == NULL) {
        return (rk_drawn_sheet){0};
    }
    rk_array_push(&images->held, loaded);
    const rk_sheet_file *file = loaded->value;
    if (file->aseprite == NULL) {
        rk_sprite_images_find(images, file->image);
        return (rk_drawn_sheet){file};
    }
    if (rk_sheets_draw_alike(file, earlier.file)) {
        return (rk_drawn_sheet){file, earlier.texture};
    }
    rk_error err;
    rk_texture *texture = rk_sheet_draw_frames(file, &err);
    if (texture == NULL) {
        rk_report_add(images->report, &err);
    }
    rk_array_push(&images->sheets.textures, texture);
    return (rk_drawn_sheet){file, texture};
}

rk_drawn_sheet *rk_sheets_find(rk_sprite_images *images, rk_sheet_ref reference) {
    rk_drawn_sheets *drawn = &images->sheets;
    uint64_t index = drawn->sheets.count;
    if (!rk_map_get(&drawn->index_by_id, reference.id, &index)) {
        const rk_drawn_sheet sheet = load(images, reference.id, (rk_drawn_sheet){0});
        rk_array_push(&drawn->sheets, sheet);
        rk_map_put(&drawn->index_by_id, reference.id, index);
    }
    return &drawn->sheets.items[index];
}

rk_sheet_look rk_sheet_look_of(rk_sprite_images *images, rk_drawn_sheet *sheet, uint32_t number) {
    const rk_sprite_image *image = sheet->file != NULL ? rk_sprite_images_find(images, sheet->file->image) : NULL;
    rk_sheet_look look = {image != NULL && image->file != NULL ? image->texture : sheet->texture};
    look.frame = sheet->file != NULL ? rk_sheet_frame_at(&sheet->file->sheet, number) : NULL;
    if (sheet->file != NULL && look.texture != NULL) {
        look.source = rk_sheet_source(sheet->file, look.texture, number);
        if (look.source.width == 0 && !sheet->has_warned) {
            sheet->has_warned = true;
            rk_error err;
            rk_sheet_fail_for_frame(sheet->file, look.texture, number, &err);
            rk_report_add(images->report, &err);
        }
    }
    if (look.source.width == 0) {
        look.texture = rk_sprite_images_placeholder(images);
        look.source = (rk_region){0, 0, (uint16_t)look.texture->width, (uint16_t)look.texture->height};
    }
    return look;
}

void rk_sheets_reload(rk_sprite_images *images, uint64_t id) {
    uint64_t index = 0;
    if (rk_map_get(&images->sheets.index_by_id, id, &index)) {
        images->sheets.sheets.items[index] = load(images, id, images->sheets.sheets.items[index]);
    }
}

void rk_drawn_sheets_free(rk_drawn_sheets *sheets) {
    for (size_t i = 0; i < sheets->textures.count; i++) {
        free(sheets->textures.items[i]);
    }
    rk_array_free(&sheets->textures);
    rk_array_free(&sheets->sheets);
    rk_map_free(&sheets->index_by_id);
}

void rk_sheet_check_art(const rk_sheet_file *file, rk_assets *assets, rk_report *report) {
    rk_error err;
    if (file->aseprite != NULL) {
        rk_texture *texture = rk_sheet_draw_frames(file, &err);
        if (texture == NULL) {
            rk_report_add(report, &err);
        }
        free(texture);
        return;
    }
    // What is wrong with the image is said when that is checked.
    const rk_loaded_asset *image = rk_assets_load_id(assets, file->image.id, "image", &(rk_report){0});
    if (image != NULL && !rk_sheet_check_sources(file, image->value, &err)) {
        rk_report_add(report, &err);
    }
    rk_asset_release(image);
}

static void move_on(const rk_frame *frame, rk_rows *rows, uint32_t row, float seconds, rk_report *report) {
    rk_animation animation;
    rk_rows_get(rows, row, RK_TYPE(rk_animation), &animation);
    const rk_sheet *sheet = rk_resident_sheet(frame->engine.resident, animation.sheet);
    if (!rk_animation_move_on(&animation, sheet, seconds, NULL, NULL)) {
        rk_error err;
        rk_sheet_fail_for_clip(sheet, &animation.clip, &err);
        err.severity = RK_SEVERITY_WARNING;
        rk_report_add(report, &err);
    }
    RK_WRITE_COLUMN(rows, rk_animation, frame)[row] = animation.frame;
    RK_WRITE_COLUMN(rows, rk_animation, step)[row] = animation.step;
    RK_WRITE_COLUMN(rows, rk_animation, left)[row] = animation.left;
    RK_WRITE_COLUMN(rows, rk_animation, is_done)[row] = animation.is_done;
}

void rk_local_animations_advance(const rk_frame *frame, rk_report *report) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_animation)), .scope = RK_SCOPE_LOCAL};
    for (rk_rows rows = rk_query_begin(frame->world, &query); rk_query_next(&rows);) {
        float *left = RK_WRITE_COLUMN(&rows, rk_animation, left);
        const float *speeds = RK_READ_COLUMN(&rows, rk_animation, speed);
        for (uint32_t row = 0; row < rows.count; row++) {
            const float seconds = rk_is_finite(speeds[row]) ? frame->dt * rk_max(speeds[row], 0) : 0;
            left[row] -= seconds;
            if (left[row] < seconds / 2) {
                move_on(frame, &rows, row, seconds, report);
            }
        }
    }
}
