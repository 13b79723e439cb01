#pragma once
#include <retick/assets.h>
#include <retick/bounded.h>
#include <retick/others.h>
#include <retick/sprite.h>
#include <retick/tick_events.h>
#include <retick/transform.h>

/// The most bytes in the name of a clip, an event, a box or a point.
#define RK_MAX_SHEET_NAME 31

typedef RK_BOUNDED_STRING(RK_MAX_SHEET_NAME) rk_sheet_name;

/// Has the entity's `rk_sprite` show a frame of a sheet in place of its image, and plays the sheet's clips.
RK_COMPONENT(rk_animation) {
    rk_sheet_ref sheet;
    /// The clip that plays. Change it with `rk_play_clip`. With none, `frame` stays as it is set.
    rk_sheet_name clip;
    /// 2 plays twice as fast, and 0 holds.
    RK_FIELD(default = 1, min = 0) float speed;
    /// The sheet's frame that shows, from 0.
    uint32_t frame;
    /// Which of the clip's frames that is, from 1. 0 until the clip has begun.
    uint32_t step;
    /// Until the next one, at a speed of 1.
    RK_FIELD(unit = "s") float left;
    /// The clip does not loop, and its last frame has had its time. That frame goes on showing.
    bool is_done;
};

/// Sent to the entity when its clip comes to a frame that has an event.
RK_TICK_EVENT(rk_clip_event) {
    rk_sheet_name clip, name;
};

/// Sent to the entity when a clip that does not loop is done.
RK_TICK_EVENT(rk_clip_ended) {
    rk_sheet_name clip;
};

/// Compares a name, such as an event's, with a text.
RK_INLINE bool rk_name_is(const rk_sheet_name *name, const char *text) {
    size_t at = 0;
    while (at < RK_MAX_SHEET_NAME && text[at] != '\0' && name->text[at] == text[at]) {
        at++;
    }
    return name->text[at] == text[at];
}

/// Starts a clip from its first frame. "" stops at the present one.
RK_INLINE void rk_restart_clip(rk_animation *animation, const char *clip) {
    RK_STRING_SET(&animation->clip, clip);
    animation->step = 0;
    animation->left = 0;
    animation->is_done = false;
}

/// The same, unless it is the present clip. So it can be called in every tick.
RK_INLINE void rk_play_clip(rk_animation *animation, const char *clip) {
    if (!rk_name_is(&animation->clip, clip)) {
        rk_restart_clip(animation, clip);
    }
}

/// Returns false if the frame has no such box or point. Any pointer but the first and last may be NULL.
RK_API RK_TICK_SAFE bool rk_clip_mark_(const rk_resident *resident, const rk_animation *animation,
                                       const rk_sprite *sprite, const rk_transform *transform, const char *name,
                                       bool is_point, rk_rect *found);

RK_INLINE bool rk_clip_mark_of_(const rk_tick *tick, rk_entity entity, const char *name, bool is_point,
                                rk_rect *found) {
    return rk_clip_mark_(tick->engine.resident, RK_GET(tick, entity, rk_animation), RK_GET(tick, entity, rk_sprite),
                         RK_GET(tick, entity, rk_transform), name, is_point, found);
}

// These two give world positions: moved, turned, scaled and mirrored with the sprite. A system that calls one declares
// a `lookup` of `rk_animation`, `rk_sprite` and `rk_transform`.

/// A named box of the entity's present frame, or the upright box around it if it is turned. Empty if there is none.
RK_INLINE rk_rect rk_clip_box(const rk_tick *tick, rk_entity entity, const char *name) {
    rk_rect box = {0};
    rk_clip_mark_of_(tick, entity, name, false, &box);
    return box;
}

/// A named point of that frame. Returns false, and leaves `point` alone, if there is none.
RK_INLINE bool rk_clip_point(const rk_tick *tick, rk_entity entity, const char *name, rk_vec2 *point) {
    rk_rect box = {*point, *point};
    const bool is_there = rk_clip_mark_of_(tick, entity, name, true, &box);
    *point = box.min;
    return is_there;
}
