// What the pointer and the arrow keys do on the picture.
#include "editor/sprites/sprites.h"

#include <math.h>

/// In the panel's pixels.
#define REACH 5.0f
#define DRAG_THRESHOLD 3.0f

/// Where the tool's shape counts from, in the picture.
static rk_vec2 origin_of(const rk_sprites *self) {
    return self->tool == RK_SPRITE_FRAMES ? (rk_vec2){0} : rk_sprites_area(self, rk_sprites_current(self)).min;
}

static rk_vec2 rounded(rk_vec2 at) {
    return (rk_vec2){roundf(at.x), roundf(at.y)};
}

static bool is_near(rk_rect shape, rk_vec2 at, float reach) {
    return at.x >= shape.min.x - reach && at.y >= shape.min.y - reach && at.x <= shape.max.x + reach &&
           at.y <= shape.max.y + reach;
}

static uint32_t nearer_edge(float at, float low, float high, float reach, uint32_t low_edge, uint32_t high_edge) {
    const bool is_low = at < (low + high) / 2;
    return fabsf(at - (is_low ? low : high)) > reach ? 0 : is_low ? low_edge : high_edge;
}

static uint32_t edges_of(rk_rect shape, rk_vec2 at, float reach) {
    return nearer_edge(at.x, shape.min.x, shape.max.x, reach, RK_EDGE_OF_LEFT, RK_EDGE_OF_RIGHT) |
           nearer_edge(at.y, shape.min.y, shape.max.y, reach, RK_EDGE_OF_TOP, RK_EDGE_OF_BOTTOM);
}

uint32_t rk_sprites_edges_at(const rk_sprites *sprites, rk_vec2 at) {
    const rk_vec2 point = rk_world_point(&sprites->camera, at);
    const rk_vec2 local = rk_vec2_sub(point, origin_of(sprites));
    const float reach = REACH / (float)sprites->camera.zoom;
    const bool is_fixed =
        sprites->tool == RK_SPRITE_FRAMES && (!rk_sprites_are_listed(sprites) || sprites->selected.count > 1);
    rk_rect shape;
    if (is_fixed || !rk_sprites_shape(sprites, &shape)) {
        return 0;
    }
    // Borders are lines across the whole frame.
    if (sprites->tool == RK_SPRITE_BORDERS) {
        const bool is_on_frame = is_near(rk_sprites_area(sprites, rk_sprites_current(sprites)), point, reach);
        return is_on_frame ? edges_of(shape, local, reach) : 0;
    }
    const bool has_size = shape.max.x > shape.min.x;
    const uint32_t edges = has_size ? edges_of(shape, local, reach) : 0;
    return !is_near(shape, local, reach) ? 0 : edges != 0 ? edges : RK_EDGE_OF_ALL;
}

static void start_shaping(rk_sprites *self, rk_rect shape, uint32_t edges) {
    static const char *const labels[] = {"Shape a frame", "", "Set the pivot", "Set the borders", "Shape a box",
                                         "Place a point"};
    self->gesture.kind = RK_SPRITE_SHAPING;
    self->gesture.start = shape;
    self->gesture.edges = edges;
    rk_editor_begin(self->editor, labels[self->tool]);
}

/// Takes up the smallest box or the point of the current frame that lies there, if any does.
static void take_mark_at(rk_sprites *self, rk_vec2 local) {
    const rk_sheet_frame *frame = rk_sheet_frame_at(&self->file->sheet, rk_sprites_current(self));
    const bool is_point = self->tool == RK_SPRITE_POINTS;
    float least = RK_INFINITY;
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        const rk_sheet_mark *mark = &frame->marks[i];
        const rk_vec2 size = rk_vec2_sub(mark->area.max, mark->area.min);
        if (rk_frame_mark(frame, mark->name.text, is_point) == mark && size.x * size.y < least &&
            is_near(mark->area, local, REACH / (float)self->camera.zoom)) {
            least = size.x * size.y;
            self->mark = mark->name;
        }
    }
}

/// A press that has taken hold of nothing, and is in a selected frame or in none.
static void start_anew(rk_sprites *self, bool is_in_frame) {
    const rk_vec2 corner = rounded(rk_vec2_sub(self->gesture.from, origin_of(self)));
    const rk_rect spot = {corner, corner};
    if (self->tool == RK_SPRITE_BOXES || (self->tool == RK_SPRITE_FRAMES && rk_sprites_are_listed(self))) {
        self->gesture.adds = true;
        start_shaping(self, spot, RK_EDGE_OF_RIGHT | RK_EDGE_OF_BOTTOM);
    } else if (is_in_frame && (self->tool == RK_SPRITE_PIVOT || self->tool == RK_SPRITE_POINTS)) {
        start_shaping(self, spot, RK_EDGE_OF_ALL);
        if (self->tool == RK_SPRITE_POINTS) {
            rk_sprites_name_next_mark(self);
        }
        rk_sprites_set_shape(self, spot);
    }
}

/// It becomes the current one, and the others stay selected.
static void lead_with(rk_sprites *self, uint32_t frame) {
    if (frame != rk_sprites_current(self)) {
        rk_sprites_toggle(self, frame);
        rk_sprites_toggle(self, frame);
    }
}

void rk_sprites_press(rk_sprites *sprites, rk_vec2 at, bool has_shift, bool has_ctrl) {
    rk_sprites_cancel(sprites);
    const rk_vec2 point = rk_world_point(&sprites->camera, at);
    const uint32_t frame = rk_sprites_frame_at(sprites, point);
    const bool is_selected = frame != RK_NO_FRAME && rk_sprites_is_selected(sprites, frame);
    const bool forces_box = has_shift && sprites->tool == RK_SPRITE_BOXES && (is_selected || frame == RK_NO_FRAME);
    sprites->gesture = (rk_sprite_gesture){.from = point, .at = point};
    if (sprites->tool == RK_SPRITE_SLICE) {
        return;
    }
    if (frame != RK_NO_FRAME && !forces_box && (has_ctrl || has_shift)) {
        if (has_ctrl) {
            rk_sprites_toggle(sprites, frame);
        } else {
            rk_sprites_select(sprites, sprites->selected.items[0], frame);
        }
        return;
    }
    uint32_t edges = forces_box ? 0 : rk_sprites_edges_at(sprites, at);
    if (edges == 0 && is_selected) {
        lead_with(sprites, frame);
    }
    const bool is_on_edge = edges != 0 && edges != RK_EDGE_OF_ALL;
    if (sprites->tool >= RK_SPRITE_BOXES && !forces_box && !is_on_edge && (is_selected || frame == RK_NO_FRAME)) {
        take_mark_at(sprites, rk_vec2_sub(point, origin_of(sprites)));
        edges = rk_sprites_edges_at(sprites, at);
    }
    rk_rect shape;
    if (edges != 0 && rk_sprites_shape(sprites, &shape)) {
        start_shaping(sprites, shape, edges);
    } else if (frame != RK_NO_FRAME && (!is_selected || sprites->tool == RK_SPRITE_FRAMES)) {
        sprites->gesture.kind = RK_SPRITE_SWEEPING;
        rk_sprites_select(sprites, frame, frame);
    } else {
        start_anew(sprites, is_selected);
    }
    rk_sprites_announce(sprites);
}

static rk_rect between(rk_vec2 a, rk_vec2 b) {
    return (rk_rect){{rk_min(a.x, b.x), rk_min(a.y, b.y)}, {rk_max(a.x, b.x), rk_max(a.y, b.y)}};
}

static void sweep(rk_sprites *self) {
    const rk_rect swept = between(self->gesture.from, self->gesture.at);
    const uint32_t current = rk_sprites_current(self);
    self->selected.count = 0;
    for (uint32_t i = 0; i < self->frame_count; i++) {
        const rk_rect area = rk_sprites_area(self, i);
        if (area.min.x <= swept.max.x && area.min.y <= swept.max.y && area.max.x > swept.min.x &&
            area.max.y > swept.min.y) {
            rk_array_push(&self->selected, i);
        }
    }
    if (self->selected.count == 0) {
        rk_array_push(&self->selected, current);
    }
    rk_sprites_announce(self);
}

static rk_rect moved(const rk_sprites *self, rk_rect shape, uint32_t edges, rk_vec2 by) {
    shape.min.x += edges & RK_EDGE_OF_LEFT ? by.x : 0;
    shape.min.y += edges & RK_EDGE_OF_TOP ? by.y : 0;
    shape.max.x += edges & RK_EDGE_OF_RIGHT ? by.x : 0;
    shape.max.y += edges & RK_EDGE_OF_BOTTOM ? by.y : 0;
    if (self->tool == RK_SPRITE_BORDERS || edges == RK_EDGE_OF_ALL) {
        return shape;
    }
    shape = between(shape.min, shape.max);
    if (self->tool == RK_SPRITE_FRAMES) {
        shape.min = (rk_vec2){rk_max(shape.min.x, 0), rk_max(shape.min.y, 0)};
        shape.max = (rk_vec2){rk_min(shape.max.x, (float)self->texture->width),
                              rk_min(shape.max.y, (float)self->texture->height)};
    }
    return shape;
}

void rk_sprites_drag(rk_sprites *sprites, rk_vec2 at) {
    rk_sprite_gesture *gesture = &sprites->gesture;
    gesture->at = rk_world_point(&sprites->camera, at);
    const rk_vec2 way = rk_vec2_sub(gesture->at, gesture->from);
    gesture->has_moved |= rk_vec2_length(way) * (float)sprites->camera.zoom > DRAG_THRESHOLD;
    if (gesture->kind == RK_SPRITE_AT_REST || !gesture->has_moved) {
        return;
    }
    if (gesture->kind == RK_SPRITE_SWEEPING) {
        sweep(sprites);
        return;
    }
    const rk_rect shape = moved(sprites, gesture->start, gesture->edges, rounded(way));
    if (gesture->adds && !(shape.max.x > shape.min.x && shape.max.y > shape.min.y)) {
        return;
    }
    if (gesture->adds && sprites->tool == RK_SPRITE_BOXES) {
        rk_sprites_name_next_mark(sprites);
    }
    const uint32_t added = sprites->frame_count;
    if (rk_sprites_set_shape(sprites, shape) && gesture->adds && sprites->tool == RK_SPRITE_FRAMES) {
        rk_sprites_select(sprites, added, added);
    }
    gesture->adds = false;
}

static void end(rk_sprites *self, void (*end_step)(rk_editor *editor)) {
    const rk_sprite_gesture gesture = self->gesture;
    self->gesture = (rk_sprite_gesture){0};
    if (gesture.kind == RK_SPRITE_SHAPING) {
        end_step(self->editor);
    }
    if (gesture.kind != RK_SPRITE_AT_REST) {
        rk_sprites_announce(self);
    }
}

void rk_sprites_release(rk_sprites *sprites) {
    end(sprites, rk_editor_commit);
}

void rk_sprites_cancel(rk_sprites *sprites) {
    end(sprites, rk_editor_cancel);
}

bool rk_sprites_nudge(rk_sprites *sprites, rk_vec2 by, bool resizes) {
    rk_rect shape;
    if (!rk_sprites_shape(sprites, &shape)) {
        return false;
    }
    const uint32_t near_edges = RK_EDGE_OF_LEFT | RK_EDGE_OF_TOP;
    const bool is_spot = sprites->tool == RK_SPRITE_PIVOT || sprites->tool == RK_SPRITE_POINTS;
    const uint32_t usual = sprites->tool == RK_SPRITE_BORDERS ? near_edges : RK_EDGE_OF_ALL;
    return rk_sprites_set_shape(sprites,
                                moved(sprites, shape, resizes && !is_spot ? RK_EDGE_OF_ALL ^ near_edges : usual, by));
}
