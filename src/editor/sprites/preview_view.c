#include "editor/sprites/sprites_view.h"

#include <math.h>

enum { HEIGHT = 120, MARGIN = 8 };

typedef struct preview_view {
    rk_sprites *sprites;
    GtkWidget *area;
    guint tick;
    gint64 started_at_us;
    uint32_t step; ///< RK_NO_FRAME unless it plays.
} preview_view;

/// With its pivot at zero, in its own pixels.
static rk_rect about_pivot(const rk_sprites *sprites, uint32_t number) {
    const rk_sheet_frame *frame = rk_sheet_frame_at(&sprites->file->sheet, number);
    const rk_vec2 share = frame->has_pivot ? frame->pivot : (rk_vec2){0.5f, 0.5f};
    const rk_vec2 size = {frame->source.width, frame->source.height};
    const rk_vec2 corner = {-share.x * size.x, -share.y * size.y};
    return (rk_rect){corner, rk_vec2_add(corner, size)};
}

static void paint_boxes(cairo_t *cairo, const rk_sheet_frame *frame, rk_vec2 corner, float scale) {
    cairo_set_source_rgb(cairo, 1, 0.31, 0.31);
    cairo_set_line_width(cairo, 1);
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        const rk_sheet_mark *mark = &frame->marks[i];
        const rk_vec2 at = rk_vec2_add(corner, rk_vec2_scale(mark->area.min, scale));
        const rk_vec2 size = rk_vec2_scale(rk_vec2_sub(mark->area.max, mark->area.min), scale);
        if (rk_frame_mark(frame, mark->name.text, false) == mark) {
            cairo_rectangle(cairo, roundf(at.x) + 0.5f, roundf(at.y) + 0.5f, size.x - 1, size.y - 1);
            cairo_stroke(cairo);
        }
    }
}

/// The pivot stays in one place through a whole clip, as it does in a game.
static void paint_frame(cairo_t *cairo, const rk_sprites *sprites, uint32_t number, const rk_clip *clip, rk_vec2 room) {
    const rk_rect own = about_pivot(sprites, number);
    rk_rect all = own;
    for (uint32_t i = 0; clip != NULL && i < clip->step_count; i++) {
        const rk_rect other = about_pivot(sprites, clip->steps[i].frame);
        all = (rk_rect){{rk_min(all.min.x, other.min.x), rk_min(all.min.y, other.min.y)},
                        {rk_max(all.max.x, other.max.x), rk_max(all.max.y, other.max.y)}};
    }
    const float scale = rk_fitting_scale(rk_vec2_sub(all.max, all.min), rk_vec2_sub(room, (rk_vec2){MARGIN, MARGIN}));
    const rk_vec2 pivot = {roundf((room.x - (all.min.x + all.max.x) * scale) / 2),
                           roundf((room.y - (all.min.y + all.max.y) * scale) / 2)};
    const rk_rect place = {rk_vec2_add(pivot, rk_vec2_scale(own.min, scale)),
                           rk_vec2_add(pivot, rk_vec2_scale(own.max, scale))};
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.25);
    cairo_rectangle(cairo, 0, pivot.y, room.x, 1);
    cairo_rectangle(cairo, pivot.x, 0, 1, room.y);
    cairo_fill(cairo);
    rk_paint_texture(cairo, sprites->texture, rk_sprites_area(sprites, number), place);
    if (sprites->tool == RK_SPRITE_BOXES) {
        paint_boxes(cairo, rk_sheet_frame_at(&sprites->file->sheet, number), place.min, scale);
    }
}

/// The edges of the three parts of one side.
static void split(float edges[4], float start, float end, float first, float last) {
    edges[0] = start;
    edges[1] = rk_min(start + first, end);
    edges[2] = rk_max(end - last, edges[1]);
    edges[3] = end;
}

static void paint_stretched(cairo_t *cairo, const rk_sprites *sprites, uint32_t number, rk_vec2 room) {
    const uint16_t *widths = rk_sheet_frame_at(&sprites->file->sheet, number)->borders;
    const rk_rect area = rk_sprites_area(sprites, number);
    const float scale = rk_fitting_scale(rk_vec2_sub(area.max, area.min), rk_vec2_scale(room, 0.5f));
    float from[2][4];
    float to[2][4];
    split(from[0], area.min.x, area.max.x, widths[0], widths[2]);
    split(from[1], area.min.y, area.max.y, widths[1], widths[3]);
    split(to[0], MARGIN, room.x - MARGIN, (float)widths[0] * scale, (float)widths[2] * scale);
    split(to[1], MARGIN, room.y - MARGIN, (float)widths[1] * scale, (float)widths[3] * scale);
    for (size_t y = 0; y < 3; y++) {
        for (size_t x = 0; x < 3; x++) {
            rk_paint_texture(cairo, sprites->texture,
                             (rk_rect){{from[0][x], from[1][y]}, {from[0][x + 1], from[1][y + 1]}},
                             (rk_rect){{to[0][x], to[1][y]}, {to[0][x + 1], to[1][y + 1]}});
        }
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const preview_view *view = user;
    const rk_sprites *sprites = view->sprites;
    const rk_vec2 room = {(float)width, (float)height};
    if (sprites->file == NULL) {
        return;
    }
    const rk_clip *clip = rk_sprites_clip(sprites);
    const bool plays = clip != NULL && view->step < clip->step_count;
    const uint32_t number = plays ? clip->steps[view->step].frame : rk_sprites_current(sprites);
    rk_paint_checks(cairo, (rk_rect){{0}, room});
    if (sprites->tool == RK_SPRITE_BORDERS) {
        paint_stretched(cairo, sprites, number, room);
    } else {
        paint_frame(cairo, sprites, number, plays ? clip : NULL, room);
    }
}

static void redraw(void *user) {
    gtk_widget_queue_draw(((const preview_view *)user)->area);
}

static void show_step(preview_view *view, uint32_t step) {
    if (step != view->step) {
        view->step = step;
        redraw(view);
        RK_PUBLISH(rk_editor_events(view->sprites->editor), rk_sprite_played, &(rk_sprite_played){step});
    }
}

static void stop(preview_view *view) {
    if (view->tick != 0) {
        gtk_widget_remove_tick_callback(view->area, view->tick);
        view->tick = 0;
        show_step(view, RK_NO_FRAME);
    }
}

static gboolean play_on(GtkWidget *area, GdkFrameClock *clock, void *user) {
    (void)area;
    (void)clock;
    preview_view *view = user;
    const rk_clip *clip = view->sprites->file != NULL ? rk_sprites_clip(view->sprites) : NULL;
    const double seconds = (double)(g_get_monotonic_time() - view->started_at_us) / G_USEC_PER_SEC;
    const uint32_t step = clip != NULL ? rk_clip_step_at(clip, seconds) : 0;
    if (clip != NULL && step < clip->step_count) {
        show_step(view, step);
    } else {
        stop(view);
    }
    return G_SOURCE_CONTINUE;
}

static void play_or_stop(void *user) {
    preview_view *view = user;
    if (view->tick != 0) {
        stop(view);
    } else {
        view->started_at_us = g_get_monotonic_time();
        view->tick = gtk_widget_add_tick_callback(view->area, play_on, view, NULL);
    }
}

GtkWidget *rk_sprite_preview_new(rk_sprites *sprites) {
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "sprite-preview", "content-height", HEIGHT, NULL);
    preview_view *view = RK_WIDGET_STATE(area, preview_view);
    *view = (preview_view){sprites, area, .step = RK_NO_FRAME};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, view, NULL);
    g_signal_connect_swapped(area, "unmap", G_CALLBACK(stop), view);
    RK_WIDGET_WATCH(area, sprites->editor, rk_sprites_changed, redraw, view);
    RK_WIDGET_WATCH(area, sprites->editor, rk_sprite_playing_wanted, play_or_stop, view);
    return area;
}
