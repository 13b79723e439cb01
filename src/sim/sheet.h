#pragma once
#include <retick/animation.h>
#include <retick/data.h>
#include <retick/error.h>

// What ticks know of a sprite sheet: all but its pixels.

/// A named box, or a point, whose `area` has no size. In pixels from its frame's top-left corner.
typedef struct rk_sheet_mark {
    rk_sheet_name name;
    rk_rect area;
    bool is_point;
} rk_sheet_mark;

typedef struct rk_sheet_frame {
    rk_region source; ///< Only its size counts if `is_in_grid`.
    bool is_in_grid;
    bool has_pivot; ///< Otherwise the sprite's is used.
    rk_vec2 pivot;
    uint16_t borders[4]; ///< Of a nine-slice: left, top, right and bottom. Ticks never learn of them.
    const rk_sheet_mark *marks;
    uint32_t mark_count;
} rk_sheet_frame;

typedef struct rk_clip_step {
    uint32_t frame;
    float seconds; ///< More than 0.
    const rk_sheet_name *events;
    uint32_t event_count;
} rk_clip_step;

typedef struct rk_clip {
    rk_sheet_name name;
    const rk_clip_step *steps;
    uint32_t step_count; ///< At least 1.
    bool loops;
} rk_clip;

typedef struct rk_sheet {
    const char *path;
    const rk_sheet_frame *frames;
    uint32_t frame_count;
    rk_sheet_frame usual; ///< What the frames after those are like. Its source is empty if there is no grid.
    const rk_clip *clips;
    uint32_t clip_count;
} rk_sheet;

/// Returns NULL for the zero reference, and for a sheet that could not be loaded.
const rk_sheet *rk_resident_sheet(const rk_resident *resident, rk_sheet_ref reference);
/// Returns NULL if there is none of that name.
const rk_clip *rk_sheet_find_clip(const rk_sheet *sheet, const rk_sheet_name *name);
/// Says that there is none, and suggests another.
void rk_sheet_fail_for_clip(const rk_sheet *sheet, const rk_sheet_name *name, rk_error *err);
/// Of everything that a tick can learn from it.
uint64_t rk_sheet_hash(const rk_sheet *sheet);

RK_INLINE const rk_sheet_frame *rk_sheet_frame_at(const rk_sheet *sheet, uint32_t number) {
    return number < sheet->frame_count ? &sheet->frames[number] : &sheet->usual;
}

/// The number of the frame that shows. A clip that has not begun shows its first.
RK_INLINE uint32_t rk_frame_shown(const rk_sheet *sheet, const rk_sheet_name *clip, uint32_t step, uint32_t frame) {
    const rk_clip *fresh = step == 0 && clip->text[0] != '\0' ? rk_sheet_find_clip(sheet, clip) : NULL;
    return fresh != NULL ? fresh->steps[0].frame : frame;
}

/// Gets each step that an animation comes to, and NULL when it is done.
typedef void rk_clip_listener(void *user, const rk_clip *clip, const rk_clip_step *step);
/// Moves on an animation whose `left` is under half of `seconds`, the time that has just been taken off it. Returns
/// false, having stopped it, if its clip is not in the sheet. `sheet` and `listener` may be NULL.
bool rk_animation_move_on(rk_animation *animation, const rk_sheet *sheet, float seconds, rk_clip_listener *listener,
                          void *user);
