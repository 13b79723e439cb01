#include "modules/sprite/sheet_art.h"

#include "modules/sprite/codes.h"
#include <math.h>

static void paste(rk_texture *texture, const rk_image *image, uint32_t left, uint32_t top) {
    const rk_color *colors = (const rk_color *)image->pixels;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            texture->pixels[(top + y) * texture->width + left + x] = rk_pixel_of(colors[y * image->width + x]);
        }
    }
}

rk_texture *rk_sheet_draw_frames(const rk_sheet_file *file, rk_error *err) {
    const rk_aseprite *sprite = file->aseprite;
    const uint32_t count = (uint32_t)sprite->frames.count;
    // As square as can be, since a card limits a texture's sides.
    const uint32_t columns = (uint32_t)fmin(ceil(sqrt((double)count * sprite->height / sprite->width)), count);
    const uint32_t rows = (count + columns - 1) / columns;
    if (!rk_image_check_size((uint64_t)columns * sprite->width, (uint64_t)rows * sprite->height, sprite->path, NULL)) {
        rk_fail(err, RK_CODE_SHEET_TOO_LARGE, (rk_place){sprite->path},
                "its %u frames do not fit in one picture of %u pixels; split it, or make it smaller", count,
                RK_MAX_IMAGE_PIXELS);
        return NULL;
    }
    rk_texture *texture = rk_texture_create_blank(columns * sprite->width, rows * sprite->height);
    for (uint32_t i = 0; i < count; i++) {
        rk_image image;
        if (!rk_aseprite_draw(sprite, i, file->shown_layers, &image, err)) {
            free(texture);
            return NULL;
        }
        paste(texture, &image, i % columns * sprite->width, i / columns * sprite->height);
        rk_image_free(&image);
    }
    return rk_texture_seal(texture);
}

bool rk_sheets_draw_alike(const rk_sheet_file *a, const rk_sheet_file *b) {
    if (a == NULL || b == NULL || a->aseprite == NULL || a->aseprite != b->aseprite) {
        return false;
    }
    return a->shown_layers == NULL || b->shown_layers == NULL
               ? a->shown_layers == b->shown_layers
               : memcmp(a->shown_layers, b->shown_layers, a->aseprite->layers.count * sizeof(bool)) == 0;
}

rk_region rk_sheet_source(const rk_sheet_file *file, const rk_texture *texture, uint32_t number) {
    const rk_sheet_frame *frame = rk_sheet_frame_at(&file->sheet, number);
    const rk_region source = frame->source;
    uint64_t x = source.x;
    uint64_t y = source.y;
    if (frame->is_in_grid) {
        const uint32_t room = texture->width > file->margin ? texture->width - file->margin : 0;
        const uint32_t fitting = (room + file->spacing) / (source.width + file->spacing);
        const uint32_t columns = fitting > 0 ? fitting : 1;
        x = file->margin + (uint64_t)(number % columns) * (source.width + file->spacing);
        y = file->margin + (uint64_t)(number / columns) * (source.height + file->spacing);
    }
    const bool fits = x + source.width <= texture->width && y + source.height <= texture->height;
    return fits ? (rk_region){(uint16_t)x, (uint16_t)y, source.width, source.height} : (rk_region){0};
}

void rk_sheet_fail_for_frame(const rk_sheet_file *file, const rk_texture *texture, uint32_t number, rk_error *err) {
    if (rk_sheet_frame_at(&file->sheet, number)->source.width == 0) {
        rk_fail(err, RK_CODE_SHEET_FRAME_OUTSIDE, (rk_place){file->file},
                "there is no frame %u; show another, counting from 0", number);
    } else {
        rk_fail(err, RK_CODE_SHEET_FRAME_OUTSIDE, (rk_place){file->file},
                "frame %u lies outside the image of %u by %u pixels; correct its number, its source or the grid",
                number, texture->width, texture->height);
    }
}

static bool check_source(const rk_sheet_file *file, const rk_texture *texture, uint32_t number, rk_error *err) {
    if (rk_sheet_frame_at(&file->sheet, number)->source.width == 0 ||
        rk_sheet_source(file, texture, number).width > 0) {
        return true;
    }
    rk_sheet_fail_for_frame(file, texture, number, err);
    return false;
}

bool rk_sheet_check_sources(const rk_sheet_file *file, const rk_texture *texture, rk_error *err) {
    bool fit = true;
    for (uint32_t i = 0; fit && i < file->sheet.frame_count; i++) {
        fit = check_source(file, texture, i, err);
    }
    for (uint32_t i = 0; i < file->sheet.clip_count; i++) {
        for (uint32_t step = 0; fit && step < file->sheet.clips[i].step_count; step++) {
            fit = check_source(file, texture, file->sheet.clips[i].steps[step].frame, err);
        }
    }
    return fit;
}
