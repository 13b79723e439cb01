// The camera, and what lies over the picture.
#include "editor/sprites/sprites.h"

#include <math.h>

#define SELECTED ((rk_color){255, 160, 40, 255})
#define PLAIN ((rk_color){120, 190, 255, 150})
#define CUT ((rk_color){255, 90, 200, 255})
#define BORDER ((rk_color){90, 220, 120, 255})
#define MARK ((rk_color){255, 80, 80, 255})
#define SHADE ((rk_color){20, 20, 24, 255})
/// In the panel's pixels.
enum { FIT_MARGIN = 32, LEAST_OUTLINED = 5, GRIP = 3, CROSS = 7 };

void rk_sprites_fit(rk_sprites *sprites, bool is_whole) {
    const rk_rect frame = rk_sprites_area(sprites, rk_sprites_current(sprites));
    const rk_rect whole = {{0}, {(float)sprites->texture->width, (float)sprites->texture->height}};
    const rk_rect area = is_whole || frame.max.x == frame.min.x ? whole : frame;
    rk_viewport *camera = &sprites->camera;
    const double zoom = fmin(((double)camera->width - FIT_MARGIN) / (double)(area.max.x - area.min.x),
                             ((double)camera->height - FIT_MARGIN) / (double)(area.max.y - area.min.y));
    camera->zoom = fmin(fmax(zoom >= 1 ? floor(zoom) : zoom, RK_MIN_ZOOM), RK_MAX_ZOOM);
    camera->center = (rk_point){(double)(area.min.x + area.max.x) / 2, (double)(area.min.y + area.max.y) / 2};
    sprites->wants_fitting = is_whole;
}

void rk_sprites_resize(rk_sprites *sprites, uint32_t width, uint32_t height) {
    sprites->camera.width = width;
    sprites->camera.height = height;
    if (sprites->wants_fitting && sprites->gesture.kind == RK_SPRITE_AT_REST) {
        rk_sprites_fit(sprites, true);
    }
}

void rk_sprites_pan(rk_sprites *sprites, rk_vec2 by) {
    sprites->camera.center.x -= (double)by.x / sprites->camera.zoom;
    sprites->camera.center.y -= (double)by.y / sprites->camera.zoom;
    sprites->wants_fitting = false;
}

void rk_sprites_zoom(rk_sprites *sprites, double factor, rk_vec2 about) {
    const rk_vec2 fixed = rk_world_point(&sprites->camera, about);
    sprites->camera.zoom = fmin(fmax(sprites->camera.zoom * factor, RK_MIN_ZOOM), RK_MAX_ZOOM);
    rk_sprites_pan(sprites, rk_vec2_sub(about, rk_panel_point(&sprites->camera, fixed)));
}

static rk_color faint(rk_color color, uint8_t alpha) {
    color.a = alpha;
    return color;
}

static void outline(rk_sketch *sketch, rk_rect area, rk_sketch_pen pen) {
    if (rk_max(area.max.x - area.min.x, area.max.y - area.min.y) * rk_sketch_zoom(sketch) >= LEAST_OUTLINED) {
        rk_sketch_box(sketch, area.min, area.max, pen);
    }
}

static void draw_grips(rk_sketch *sketch, rk_rect area, rk_color color) {
    const rk_vec2 half = {GRIP / rk_sketch_zoom(sketch), GRIP / rk_sketch_zoom(sketch)};
    for (uint32_t i = 0; i < 4; i++) {
        const rk_vec2 corner = {i & 1 ? area.max.x : area.min.x, i & 2 ? area.max.y : area.min.y};
        rk_sketch_box(sketch, rk_vec2_sub(corner, half), rk_vec2_add(corner, half), (rk_sketch_pen){SHADE, color});
    }
}

static void draw_cross(rk_sketch *sketch, rk_vec2 at, rk_color color, bool is_in_hand) {
    const float reach = (is_in_hand ? CROSS : GRIP) / rk_sketch_zoom(sketch);
    const rk_sketch_pen pens[] = {{SHADE, .width = 3}, {color}};
    for (size_t i = 0; i < RK_COUNT(pens); i++) {
        rk_sketch_line(sketch, (rk_vec2){at.x - reach, at.y}, (rk_vec2){at.x + reach, at.y}, pens[i]);
        rk_sketch_line(sketch, (rk_vec2){at.x, at.y - reach}, (rk_vec2){at.x, at.y + reach}, pens[i]);
    }
    if (is_in_hand) {
        rk_sketch_circle(sketch, at, reach * 0.6f, pens[1]);
    }
}

static void draw_borders(rk_sketch *sketch, const rk_sheet_frame *frame, rk_rect area, bool is_current) {
    const uint16_t *widths = frame->borders;
    const rk_rect inner = {rk_vec2_add(area.min, (rk_vec2){widths[0], widths[1]}),
                           rk_vec2_sub(area.max, (rk_vec2){widths[2], widths[3]})};
    const rk_sketch_pen pen = {faint(BORDER, is_current ? 255 : 110)};
    if (is_current || (widths[0] | widths[1] | widths[2] | widths[3]) != 0) {
        rk_sketch_box(sketch, (rk_vec2){inner.min.x, area.min.y}, (rk_vec2){inner.max.x, area.max.y}, pen);
        rk_sketch_box(sketch, (rk_vec2){area.min.x, inner.min.y}, (rk_vec2){area.max.x, inner.max.y}, pen);
    }
    if (is_current) {
        draw_grips(sketch, inner, BORDER);
    }
}

static void draw_marks(rk_sprites *self, const rk_sheet_frame *frame, rk_vec2 origin, bool is_current) {
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        const rk_sheet_mark *mark = &frame->marks[i];
        const rk_rect area = {rk_vec2_add(origin, mark->area.min), rk_vec2_add(origin, mark->area.max)};
        const bool is_named = rk_name_is(&mark->name, self->mark.text);
        const rk_color color = is_named ? MARK : BORDER;
        if (rk_frame_mark(frame, mark->name.text, self->tool == RK_SPRITE_POINTS) != mark) {
            continue;
        }
        if (mark->is_point) {
            draw_cross(&self->sketch, area.min, color, is_current && is_named);
            continue;
        }
        rk_sketch_box(&self->sketch, area.min, area.max,
                      (rk_sketch_pen){faint(color, is_current ? 255 : 150), faint(color, is_current ? 50 : 20)});
        if (is_current && is_named) {
            draw_grips(&self->sketch, area, MARK);
        }
    }
}

static void draw_shapes(rk_sprites *self, uint32_t number, bool is_current) {
    const rk_sheet_frame *frame = rk_sheet_frame_at(&self->file->sheet, number);
    const rk_rect area = rk_sprites_area(self, number);
    const rk_vec2 size = rk_vec2_sub(area.max, area.min);
    if (size.x == 0 || (!is_current && size.x * (float)self->camera.zoom < 4 * LEAST_OUTLINED)) {
        return;
    }
    if (self->tool == RK_SPRITE_PIVOT) {
        const rk_vec2 share = frame->has_pivot ? frame->pivot : (rk_vec2){0.5f, 0.5f};
        draw_cross(&self->sketch, (rk_vec2){area.min.x + share.x * size.x, area.min.y + share.y * size.y},
                   is_current ? RK_WHITE : PLAIN, is_current);
    } else if (self->tool == RK_SPRITE_BORDERS) {
        draw_borders(&self->sketch, frame, area, is_current);
    } else if (self->tool >= RK_SPRITE_BOXES) {
        draw_marks(self, frame, area.min, is_current);
    } else if (is_current && rk_sprites_are_listed(self) && self->selected.count == 1) {
        draw_grips(&self->sketch, area, SELECTED);
    }
}

const rk_sketch *rk_sprites_sketch(rk_sprites *sprites) {
    rk_sketch *sketch = &sprites->sketch;
    rk_sketch_begin(sketch, sprites->camera);
    for (size_t i = 0; i < sprites->cuts.count; i++) {
        const rk_region cut = sprites->cuts.items[i];
        outline(sketch, (rk_rect){{cut.x, cut.y}, {(float)(cut.x + cut.width), (float)(cut.y + cut.height)}},
                (rk_sketch_pen){CUT});
    }
    if (sprites->tool == RK_SPRITE_SLICE) {
        return sketch;
    }
    for (uint32_t i = 0; i < sprites->frame_count; i++) {
        outline(sketch, rk_sprites_area(sprites, i), (rk_sketch_pen){PLAIN});
        if (i != rk_sprites_current(sprites)) {
            draw_shapes(sprites, i, false);
        }
    }
    for (size_t i = 0; i < sprites->selected.count; i++) {
        outline(sketch, rk_sprites_area(sprites, sprites->selected.items[i]), (rk_sketch_pen){SELECTED, .width = 2});
    }
    draw_shapes(sprites, rk_sprites_current(sprites), true);
    if (sprites->gesture.kind == RK_SPRITE_SWEEPING && sprites->gesture.has_moved) {
        rk_sketch_box(sketch, sprites->gesture.from, sprites->gesture.at, (rk_sketch_pen){PLAIN, faint(PLAIN, 40)});
    }
    return sketch;
}
