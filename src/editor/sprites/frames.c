// Which frames there are, and which are selected.
#include "editor/sprites/sprites.h"

#include "modules/sprite/sheet_art.h"

uint32_t rk_sprites_current(const rk_sprites *sprites) {
    return sprites->selected.items[sprites->selected.count - 1];
}

rk_rect rk_sprites_area(const rk_sprites *sprites, uint32_t frame) {
    const rk_region source = rk_sheet_source(sprites->file, sprites->texture, frame);
    return (rk_rect){{source.x, source.y}, {(float)(source.x + source.width), (float)(source.y + source.height)}};
}

static bool holds(rk_rect area, rk_vec2 at) {
    return at.x >= area.min.x && at.y >= area.min.y && at.x < area.max.x && at.y < area.max.y;
}

uint32_t rk_sprites_frame_at(const rk_sprites *sprites, rk_vec2 at) {
    uint32_t found = RK_NO_FRAME;
    for (uint32_t i = 0; i < sprites->frame_count && found != rk_sprites_current(sprites); i++) {
        found = holds(rk_sprites_area(sprites, i), at) ? i : found;
    }
    return found;
}

bool rk_sprites_is_selected(const rk_sprites *sprites, uint32_t frame) {
    for (size_t i = 0; i < sprites->selected.count; i++) {
        if (sprites->selected.items[i] == frame) {
            return true;
        }
    }
    return false;
}

bool rk_sprites_are_listed(const rk_sprites *sprites) {
    return sprites->file->aseprite == NULL && !sprites->file->sheet.usual.is_in_grid;
}

void rk_sprites_select(rk_sprites *sprites, uint32_t first, uint32_t last) {
    if (first >= sprites->frame_count || last >= sprites->frame_count) {
        return;
    }
    sprites->selected.count = 0;
    for (uint32_t frame = first; frame != last; frame = frame < last ? frame + 1 : frame - 1) {
        rk_array_push(&sprites->selected, frame);
    }
    rk_array_push(&sprites->selected, last);
    rk_sprites_announce(sprites);
}

void rk_sprites_toggle(rk_sprites *sprites, uint32_t frame) {
    const size_t count = sprites->selected.count;
    for (size_t i = count; i-- > 0;) {
        rk_array_remove(&sprites->selected, i, (size_t)(sprites->selected.items[i] == frame));
    }
    if (sprites->selected.count == count || sprites->selected.count == 0) {
        rk_array_push(&sprites->selected, frame);
    }
    rk_sprites_announce(sprites);
}

void rk_sprites_select_next(rk_sprites *sprites, int32_t frames, bool is_range) {
    const int64_t wanted = (int64_t)rk_sprites_current(sprites) + frames;
    const uint32_t next = wanted < 0 ? 0 : wanted < sprites->frame_count ? (uint32_t)wanted : sprites->frame_count - 1;
    rk_sprites_select(sprites, is_range ? sprites->selected.items[0] : next, next);
}

bool rk_sprites_delete_frames(rk_sprites *sprites) {
    if (!rk_sprites_are_listed(sprites)) {
        return rk_sprites_refuse(sprites,
                                 "a grid and an Aseprite file keep all their frames; leave it out of the clips");
    }
    if (sprites->selected.count >= sprites->frame_count) {
        return rk_sprites_refuse(sprites, "a sheet needs a frame; keep one");
    }
    uint32_t *numbers = RK_NEW(uint32_t, RK_MAX_SHEET_FRAMES);
    for (size_t i = 0; i < sprites->selected.count; i++) {
        numbers[sprites->selected.items[i]] = RK_NO_FRAME;
    }
    for (uint32_t i = 0, next = 0; i < RK_MAX_SHEET_FRAMES; i++) {
        numbers[i] = numbers[i] == RK_NO_FRAME ? RK_NO_FRAME : next++;
    }
    json_t *root = rk_sheet_json_renumber(rk_sprites_root(sprites), &sprites->file->sheet, numbers);
    free(numbers);
    sprites->selected.count = 1;
    sprites->selected.items[0] -= sprites->selected.items[0] > 0;
    return rk_sprites_edit(sprites, root, "Delete frames", NULL);
}

void rk_sprites_use_tool(rk_sprites *sprites, rk_sprite_tool tool) {
    rk_sprites_cancel(sprites);
    sprites->tool = tool;
    if (tool >= RK_SPRITE_BOXES && sprites->file != NULL) {
        const bool is_point = tool == RK_SPRITE_POINTS;
        const rk_sheet_frame *frame = rk_sheet_frame_at(&sprites->file->sheet, rk_sprites_current(sprites));
        RK_STRING_SET(&sprites->mark, is_point ? "point" : "hit");
        for (uint32_t i = frame->mark_count; i-- > 0;) {
            sprites->mark = frame->marks[i].is_point == is_point ? frame->marks[i].name : sprites->mark;
        }
    }
    rk_sprites_plan_cuts(sprites);
}

void rk_sprites_plan_cuts(rk_sprites *sprites) {
    sprites->cuts.count = 0;
    if (sprites->tool == RK_SPRITE_SLICE && sprites->file != NULL && sprites->file->aseprite == NULL) {
        rk_slice(sprites->texture, &sprites->slicing, &sprites->cuts);
    }
    rk_sprites_announce(sprites);
}

static uint32_t count_steps(const rk_sheet *sheet) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        count += sheet->clips[i].step_count;
    }
    return count;
}

bool rk_sprites_slice(rk_sprites *sprites) {
    if (sprites->cuts.count == 0) {
        return rk_sprites_refuse(sprites, sprites->file->aseprite != NULL
                                              ? "an Aseprite file has its own frames; change them in Aseprite"
                                              : "that gives no frame, or over 65,536; choose other sizes");
    }
    uint32_t *numbers = RK_NEW(uint32_t, RK_MAX_SHEET_FRAMES);
    for (uint32_t i = 0; i < RK_MAX_SHEET_FRAMES; i++) {
        numbers[i] = i < sprites->cuts.count ? i : RK_NO_FRAME;
    }
    const uint32_t steps = count_steps(&sprites->file->sheet);
    json_t *root = rk_sheet_json_renumber(rk_sprites_root(sprites), &sprites->file->sheet, numbers);
    free(numbers);
    if (!rk_sprites_edit(sprites, rk_sheet_json_cut(root, &sprites->slicing, &sprites->cuts), "Slice", NULL)) {
        return false;
    }
    if (sprites->file != NULL && count_steps(&sprites->file->sheet) < steps) {
        rk_editor_toast(sprites->editor, RK_LOG_WARNING, "Clips have lost the frames that are no longer there");
    }
    rk_sprites_use_tool(sprites, RK_SPRITE_FRAMES);
    return true;
}
