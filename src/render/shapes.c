// Shapes are cut into rows of whole screen pixels: the renderers know only quads, and a long slanted one would cost
// the software renderer its whole bounding box.
#include "render/shapes.h"

#include <math.h>

/// A circle can take two quads for each row of the screen, so the limit on shapes does not bound these.
enum { MOST_QUADS_IN_FRAME = 1 << 20 };

typedef struct brush {
    rk_render_frame *frame;
    rk_color color;
    rk_depth depth;
} brush;

/// The first pixel whose centre is past `edge`, kept on the screen.
static int32_t first_pixel_after(double edge, uint32_t size) {
    return (int32_t)floor(fmin(fmax(edge, 0), size) + 0.5);
}

/// Fills the pixels whose centres are in `area`, which is on the screen.
static void fill(const brush *with, rk_area area) {
    rk_render_frame *frame = with->frame;
    const rk_viewport *view = &frame->viewport;
    const int32_t left = first_pixel_after(area.min.x, view->width);
    const int32_t top = first_pixel_after(area.min.y, view->height);
    const int32_t columns = first_pixel_after(area.max.x, view->width) - left;
    const int32_t rows = first_pixel_after(area.max.y, view->height) - top;
    if (columns <= 0 || rows <= 0 || frame->added_quads.count >= MOST_QUADS_IN_FRAME) {
        return;
    }
    const rk_quad quad = {
        .corner = {(float)(frame->visible.min.x + left / view->zoom), (float)(frame->visible.min.y + top / view->zoom)},
        .across = {(float)(columns / view->zoom), 0},
        .down = {0, (float)(rows / view->zoom)},
        .color = with->color};
    rk_render_frame_add_sprite(frame, NULL, &quad, with->depth);
}

static void fill_row(const brush *with, int32_t row, double left, double right) {
    fill(with, (rk_area){{left, row}, {right, row + 1}});
}

static void paint_box(const brush *with, rk_point center, rk_point size, double outline) {
    const rk_area outer = rk_area_moved((rk_area){{-size.x / 2, -size.y / 2}, {size.x / 2, size.y / 2}}, center);
    const rk_area inner = {{outer.min.x + outline, outer.min.y + outline},
                           {outer.max.x - outline, outer.max.y - outline}};
    if (outline == 0 || rk_area_is_empty(inner)) {
        fill(with, outer);
        return;
    }
    fill(with, (rk_area){outer.min, {outer.max.x, inner.min.y}});
    fill(with, (rk_area){{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}});
    fill(with, (rk_area){{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}});
    fill(with, (rk_area){{outer.min.x, inner.max.y}, outer.max});
}

static double half_chord(double radius, double from_center) {
    return fabs(from_center) < radius ? sqrt(radius * radius - from_center * from_center) : 0;
}

static void paint_circle(const brush *with, rk_point center, double radius, double outline) {
    const rk_viewport *view = &with->frame->viewport;
    if (center.x + radius < 0 || center.x - radius > view->width) {
        return;
    }
    const int32_t end = first_pixel_after(center.y + radius, view->height);
    for (int32_t row = first_pixel_after(center.y - radius, view->height); row < end; row++) {
        const double outer = half_chord(radius, row + 0.5 - center.y);
        const double inner = outline > 0 ? half_chord(radius - outline, row + 0.5 - center.y) : 0;
        if (inner > 0) {
            fill_row(with, row, center.x - outer, center.x - inner);
            fill_row(with, row, center.x + inner, center.x + outer);
        } else {
            fill_row(with, row, center.x - outer, center.x + outer);
        }
    }
}

static void paint_line(const brush *with, rk_point from, rk_point to, double width) {
    const rk_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (from.x == to.x || from.y == to.y) {
        paint_box(with, middle, from.x == to.x ? (rk_point){width, length} : (rk_point){length, width}, 0);
        return;
    }
    const rk_point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double reach = (fabs(along.y) * length + fabs(along.x) * width) / 2;
    // The line is where two bands cross: one between its ends, and one between its sides.
    const double ends_reach = length / 2 / fabs(along.x);
    const double sides_reach = width / 2 / fabs(along.y);
    const uint32_t height = with->frame->viewport.height;
    const int32_t end = first_pixel_after(middle.y + reach, height);
    for (int32_t row = first_pixel_after(middle.y - reach, height); row < end; row++) {
        const double down = row + 0.5 - middle.y;
        const double ends_middle = middle.x - down * along.y / along.x;
        const double sides_middle = middle.x + down * along.x / along.y;
        fill_row(with, row, fmax(ends_middle - ends_reach, sides_middle - sides_reach),
                 fmin(ends_middle + ends_reach, sides_middle + sides_reach));
    }
}

void rk_render_frame_add_shape(rk_render_frame *frame, const rk_shape *shape) {
    const rk_pen *pen = &shape->pen;
    if (!isfinite((double)shape->a.x + shape->a.y + shape->b.x + shape->b.y + pen->width) ||
        frame->added_quads.count >= MOST_QUADS_IN_FRAME) {
        return;
    }
    const brush with = {frame, pen->color, {.layer = pen->layer}};
    const double zoom = frame->viewport.zoom;
    const rk_point origin = frame->visible.min;
    const rk_point start = {(shape->a.x - origin.x) * zoom, (shape->a.y - origin.y) * zoom};
    const double width = fmax(pen->width * zoom, 1);
    const double outline = pen->width > 0 ? width : 0;
    if (shape->kind == RK_SHAPE_LINE_) {
        paint_line(&with, start, (rk_point){(shape->b.x - origin.x) * zoom, (shape->b.y - origin.y) * zoom}, width);
    } else if (shape->kind == RK_SHAPE_BOX_) {
        paint_box(&with, start, (rk_point){shape->b.x * zoom, shape->b.y * zoom}, outline);
    } else {
        paint_circle(&with, start, shape->b.x * zoom, outline);
    }
}
