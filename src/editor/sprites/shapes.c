// Frames' rectangles, pivots, borders, boxes and points, all as one kind of thing.
#include "editor/sprites/sprites.h"

#include "base/text.h"
#include "editor/documents/documents.h"
#include "editor/documents/json_tree.h"
#include <math.h>

static const struct {
    const char *key, *noun;
    size_t number_count;
} shapes[RK_SPRITE_TOOL_COUNT] = {
    [RK_SPRITE_FRAMES] = {"source", "a frame", 4},       [RK_SPRITE_PIVOT] = {"pivot", "the pivot", 2},
    [RK_SPRITE_BORDERS] = {"borders", "the borders", 4}, [RK_SPRITE_BOXES] = {"boxes", "a box", 4},
    [RK_SPRITE_POINTS] = {"points", "a point", 2},
};

static const rk_sheet_frame *current_frame(const rk_sprites *self) {
    return rk_sheet_frame_at(&self->file->sheet, rk_sprites_current(self));
}

static rk_vec2 size_of(const rk_sheet_frame *frame) {
    return (rk_vec2){rk_max(frame->source.width, 1), rk_max(frame->source.height, 1)};
}

static rk_sheet_part part_of(const rk_sprites *self) {
    return (rk_sheet_part){shapes[self->tool].key, self->tool >= RK_SPRITE_BOXES ? self->mark.text : NULL};
}

const rk_sheet_mark *rk_frame_mark(const rk_sheet_frame *frame, const char *name, bool is_point) {
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        if (frame->marks[i].is_point == is_point && rk_name_is(&frame->marks[i].name, name)) {
            return &frame->marks[i];
        }
    }
    return NULL;
}

static const rk_sheet_mark *mark_in_hand(const rk_sprites *self) {
    return rk_frame_mark(current_frame(self), self->mark.text, self->tool == RK_SPRITE_POINTS);
}

bool rk_sprites_shape(const rk_sprites *sprites, rk_rect *shape) {
    const rk_sheet_frame *frame = current_frame(sprites);
    const rk_vec2 size = size_of(frame);
    const rk_vec2 share = frame->has_pivot ? frame->pivot : (rk_vec2){0.5f, 0.5f};
    // A share of a side seldom gives the very pixel back.
    const rk_vec2 pivot = {roundf(share.x * size.x * 256) / 256, roundf(share.y * size.y * 256) / 256};
    const uint16_t *borders = frame->borders;
    const rk_sheet_mark *mark = mark_in_hand(sprites);
    switch (sprites->tool) {
    case RK_SPRITE_FRAMES:
        *shape = frame->is_in_grid ? rk_sprites_area(sprites, rk_sprites_current(sprites))
                                   : (rk_rect){{frame->source.x, frame->source.y},
                                               rk_vec2_add((rk_vec2){frame->source.x, frame->source.y}, size)};
        return true;
    case RK_SPRITE_SLICE:
        return false;
    case RK_SPRITE_PIVOT:
        *shape = (rk_rect){pivot, pivot};
        return true;
    case RK_SPRITE_BORDERS:
        *shape = (rk_rect){{borders[0], borders[1]}, rk_vec2_sub(size, (rk_vec2){borders[2], borders[3]})};
        return true;
    default:
        *shape = mark != NULL ? mark->area : (rk_rect){0};
        return mark != NULL;
    }
}

static void to_numbers(const rk_sprites *self, rk_rect shape, float numbers[4]) {
    const rk_vec2 rest = self->tool == RK_SPRITE_BORDERS ? rk_vec2_sub(size_of(current_frame(self)), shape.max)
                                                         : rk_vec2_sub(shape.max, shape.min);
    memcpy(numbers, (const float[]){shape.min.x, shape.min.y, rest.x, rest.y}, 4 * sizeof(float));
}

size_t rk_sprites_numbers(const rk_sprites *sprites, float numbers[4]) {
    rk_rect shape = {0};
    const bool is_there = rk_sprites_shape(sprites, &shape);
    to_numbers(sprites, shape, numbers);
    return is_there ? shapes[sprites->tool].number_count : 0;
}

/// Turns pixels into what the file may say.
static void fit_numbers(const rk_sprites *self, float numbers[4]) {
    const rk_vec2 size = size_of(current_frame(self));
    const float sides[] = {size.x, size.y};
    const float room[] = {(float)self->texture->width, (float)self->texture->height};
    for (size_t i = 0; i < 2; i++) {
        if (self->tool == RK_SPRITE_FRAMES) {
            numbers[i + 2] = rk_clamp(roundf(numbers[i + 2]), 1, room[i]);
            numbers[i] = rk_clamp(roundf(numbers[i]), 0, room[i] - numbers[i + 2]);
        } else if (self->tool == RK_SPRITE_BORDERS) {
            numbers[i] = rk_clamp(roundf(numbers[i]), 0, sides[i]);
            numbers[i + 2] = rk_clamp(roundf(numbers[i + 2]), 0, sides[i] - numbers[i]);
        } else if (self->tool == RK_SPRITE_PIVOT) {
            numbers[i] /= sides[i];
        } else if (!(numbers[i + 2] > 0)) {
            numbers[i + 2] = 1;
        }
    }
}

static bool set_numbers(rk_sprites *self, float numbers[4]) {
    if (self->tool == RK_SPRITE_FRAMES && self->file->aseprite != NULL) {
        return rk_sprites_refuse(self, "an Aseprite file has its own frames; change them in Aseprite");
    }
    fit_numbers(self, numbers);
    const rk_sheet_part part = part_of(self);
    const uint32_t current =
        self->gesture.adds && self->tool == RK_SPRITE_FRAMES ? self->frame_count : rk_sprites_current(self);
    json_t *value = rk_numbers_to_json(numbers, shapes[self->tool].number_count);
    json_t *root = rk_sprites_root(self);
    if (self->tool == RK_SPRITE_FRAMES) {
        root = rk_sheet_json_set_for_frames(root, &current, 1, part, value);
    } else if (self->is_for_all[self->tool]) {
        // Or the frames that the maker is looking at would hide the change.
        root = rk_sheet_json_set_for_frames(root, self->selected.items, self->selected.count, part, NULL);
        root = rk_sheet_json_set(root, part, value);
    } else {
        root = rk_sheet_json_set_for_frames(root, self->selected.items, self->selected.count, part, value);
    }
    rk_arena arena = {0};
    const bool ok = rk_sprites_edit(self, root, rk_arena_format(&arena, "Set %s", shapes[self->tool].noun),
                                    rk_arena_format(&arena, "%u %s", current, self->mark.text));
    rk_arena_free(&arena);
    return ok;
}

bool rk_sprites_set_shape(rk_sprites *sprites, rk_rect shape) {
    float numbers[4];
    to_numbers(sprites, shape, numbers);
    return set_numbers(sprites, numbers);
}

bool rk_sprites_set_number(rk_sprites *sprites, size_t index, float value) {
    float numbers[4];
    if (index >= rk_sprites_numbers(sprites, numbers)) {
        return false;
    }
    numbers[index] = value;
    return set_numbers(sprites, numbers);
}

bool rk_sprites_remove_shape(rk_sprites *sprites) {
    if (sprites->tool <= RK_SPRITE_SLICE) {
        return sprites->tool == RK_SPRITE_FRAMES && rk_sprites_delete_frames(sprites);
    }
    const rk_sheet_part part = part_of(sprites);
    json_t *root = rk_sheet_json_set_for_frames(rk_sprites_root(sprites), sprites->selected.items,
                                                sprites->selected.count, part, NULL);
    if (rk_json_is_same(root, sprites->document->root)) {
        root = rk_sheet_json_set(root, part, NULL);
    }
    if (rk_json_is_same(root, sprites->document->root) && part.name != NULL && mark_in_hand(sprites) != NULL) {
        json_decref(root);
        return rk_sprites_refuse(sprites, "that is a slice of the Aseprite file; remove it there");
    }
    rk_arena arena = {0};
    const bool ok =
        rk_sprites_edit(sprites, root, rk_arena_format(&arena, "Remove %s", shapes[sprites->tool].noun), NULL);
    rk_arena_free(&arena);
    return ok;
}

void rk_sprites_name_next_mark(rk_sprites *sprites) {
    const char *stem = sprites->tool == RK_SPRITE_POINTS ? "point" : "hit";
    rk_arena arena = {0};
    for (unsigned number = 1; mark_in_hand(sprites) != NULL; number++) {
        RK_STRING_SET(&sprites->mark, number > 1 ? rk_arena_format(&arena, "%s%u", stem, number) : stem);
    }
    rk_arena_free(&arena);
}

bool rk_sprites_add_mark(rk_sprites *sprites) {
    const rk_vec2 size = size_of(current_frame(sprites));
    const float share = sprites->tool == RK_SPRITE_POINTS ? 0.5f : 0.25f;
    rk_sprites_name_next_mark(sprites);
    return set_numbers(sprites,
                       (float[]){floorf(size.x * share), floorf(size.y * share), ceilf(size.x / 2), ceilf(size.y / 2)});
}

static bool has_mark_anywhere(const rk_sprites *self, const char *name) {
    const rk_sheet *sheet = &self->file->sheet;
    bool is_found = false;
    // The one after the last stands for all the rest.
    for (uint32_t i = 0; i <= sheet->frame_count && !is_found; i++) {
        is_found = rk_frame_mark(rk_sheet_frame_at(sheet, i), name, self->tool == RK_SPRITE_POINTS) != NULL;
    }
    return is_found;
}

bool rk_sprites_rename_mark(rk_sprites *sprites, const char *name) {
    rk_sheet_name wanted;
    if (name[0] == '\0' || !RK_STRING_SET(&wanted, name)) {
        return rk_sprites_refuse(sprites, "a name takes from 1 to 31 bytes; choose another");
    }
    if (mark_in_hand(sprites) == NULL || rk_name_is(&sprites->mark, name)) {
        sprites->mark = wanted;
        rk_sprites_announce(sprites);
        return true;
    }
    if (has_mark_anywhere(sprites, name)) {
        return rk_sprites_refuse(sprites, "the sheet has one of that name already; choose another");
    }
    json_t *root = rk_sheet_json_rename(rk_sprites_root(sprites), part_of(sprites), name);
    if (rk_json_is_same(root, sprites->document->root)) {
        json_decref(root);
        return rk_sprites_refuse(sprites, "that is a slice of the Aseprite file; rename it there");
    }
    sprites->mark = wanted;
    return rk_sprites_edit(sprites, root, "Rename", NULL);
}
