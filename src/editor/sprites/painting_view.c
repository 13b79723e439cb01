#include "editor/sprites/sprites_view.h"

#include <math.h>

enum { CHECK_SIDE = 8 };

void rk_paint_texture(cairo_t *cairo, const rk_texture *texture, rk_rect part, rk_rect place) {
    const rk_vec2 size = rk_vec2_sub(part.max, part.min);
    const rk_vec2 room = rk_vec2_sub(place.max, place.min);
    if (!(size.x >= 1 && size.y >= 1 && room.x > 0 && room.y > 0)) {
        return;
    }
    // Sampled here, since GTK keeps a copy of whatever is painted, and a picture may be far larger than the screen.
    const int width = (int)ceilf(rk_min(size.x, 2 * room.x));
    const int height = (int)ceilf(rk_min(size.y, 2 * room.y));
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(surface);
    for (size_t y = 0; pixels != NULL && y < (size_t)height; y++) {
        const size_t row = (size_t)part.min.y + y * (size_t)size.y / (size_t)height;
        const uint32_t *from = texture->pixels + row * texture->width + (size_t)part.min.x;
        for (size_t x = 0; x < (size_t)width; x++) {
            pixels[y * (size_t)width + x] = from[x * (size_t)size.x / (size_t)width];
        }
    }
    cairo_surface_mark_dirty(surface);
    cairo_save(cairo);
    cairo_translate(cairo, place.min.x, place.min.y);
    cairo_scale(cairo, (double)room.x / width, (double)room.y / height);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), room.x >= size.x ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(surface);
}

void rk_paint_checks(cairo_t *cairo, rk_rect place) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * CHECK_SIDE, 2 * CHECK_SIDE);
    cairo_t *checks = cairo_create(surface);
    cairo_set_source_rgb(checks, 0.36, 0.36, 0.39);
    cairo_paint(checks);
    cairo_set_source_rgb(checks, 0.42, 0.42, 0.45);
    cairo_rectangle(checks, 0, 0, CHECK_SIDE, CHECK_SIDE);
    cairo_rectangle(checks, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE, CHECK_SIDE);
    cairo_fill(checks);
    cairo_destroy(checks);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_REPEAT);
    cairo_rectangle(cairo, place.min.x, place.min.y, place.max.x - place.min.x, place.max.y - place.min.y);
    cairo_fill(cairo);
    cairo_surface_destroy(surface);
}

void rk_paint_tag(cairo_t *cairo, GtkWidget *widget, rk_vec2 at, const char *text) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(0.75));
    pango_layout_set_attributes(layout, attributes);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_set_source_rgba(cairo, 0.09, 0.09, 0.12, 0.7);
    cairo_rectangle(cairo, roundf(at.x), roundf(at.y), width + 4, height);
    cairo_fill(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, roundf(at.x) + 2, roundf(at.y));
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
}

float rk_fitting_scale(rk_vec2 size, rk_vec2 room) {
    const float scale = rk_min(room.x / rk_max(size.x, 1), room.y / rk_max(size.y, 1));
    return scale >= 1 ? floorf(scale) : scale;
}
