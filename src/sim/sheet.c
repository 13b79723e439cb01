#include "sim/sheet.h"

#include "base/hash.h"
#include "base/text.h"
#include "sim/codes.h"
#include <retick/time.h>

const rk_sheet *rk_resident_sheet(const rk_resident *resident, rk_sheet_ref reference) {
    const rk_resident_asset *asset = rk_resident_find_(resident, reference.id);
    return asset->type != NULL && asset->type->id == RK_TYPE(rk_animation)->id ? asset->value : NULL;
}

const rk_clip *rk_sheet_find_clip(const rk_sheet *sheet, const rk_sheet_name *name) {
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        if (rk_name_is(name, sheet->clips[i].name.text)) {
            return &sheet->clips[i];
        }
    }
    return NULL;
}

void rk_sheet_fail_for_clip(const rk_sheet *sheet, const rk_sheet_name *name, rk_error *err) {
    rk_sheet_name wanted = *name;
    wanted.text[RK_MAX_SHEET_NAME] = '\0';
    rk_nearest nearest = {.wanted = wanted.text};
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        rk_nearest_offer(&nearest, sheet->clips[i].name.text);
    }
    const char *other = nearest.best != NULL ? nearest.best : sheet->clip_count > 0 ? sheet->clips[0].name.text : NULL;
    rk_fail(err, RK_CODE_NO_SUCH_CLIP, (rk_place){0},
            "%s has no clip '%s', so the animation stands still; add it%s%s%s", sheet->path, wanted.text,
            other != NULL ? ", or play another, such as '" : "", other != NULL ? other : "", other != NULL ? "'" : "");
}

static uint64_t hash_frame(uint64_t hash, const rk_sheet_frame *frame) {
    const float numbers[] = {frame->source.width, frame->source.height, frame->has_pivot,
                             frame->pivot.x,      frame->pivot.y,       (float)frame->mark_count};
    hash = rk_hash_combine(hash, rk_hash_bytes(numbers, sizeof numbers));
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        const rk_sheet_mark *mark = &frame->marks[i];
        hash = rk_hash_combine(hash, rk_hash_name(mark->name.text) + mark->is_point);
        hash = rk_hash_combine(hash, rk_hash_bytes(&mark->area, sizeof mark->area));
    }
    return hash;
}

static uint64_t hash_clip(uint64_t hash, const rk_clip *clip) {
    hash = rk_hash_combine(hash, rk_hash_name(clip->name.text) + clip->loops);
    for (const rk_clip_step *step = clip->steps; step < clip->steps + clip->step_count; step++) {
        hash = rk_hash_combine(rk_hash_combine(hash, step->frame), rk_hash_bytes(&step->seconds, sizeof step->seconds));
        for (uint32_t i = 0; i < step->event_count; i++) {
            hash = rk_hash_combine(hash, rk_hash_name(step->events[i].text));
        }
    }
    return hash;
}

uint64_t rk_sheet_hash(const rk_sheet *sheet) {
    uint64_t hash = hash_frame(0, &sheet->usual);
    for (uint32_t i = 0; i < sheet->frame_count; i++) {
        hash = hash_frame(hash, &sheet->frames[i]);
    }
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        hash = hash_clip(hash, &sheet->clips[i]);
    }
    return hash;
}

bool rk_animation_move_on(rk_animation *animation, const rk_sheet *sheet, float seconds, rk_clip_listener *listener,
                          void *user) {
    const rk_clip *clip = sheet != NULL && !animation->is_done ? rk_sheet_find_clip(sheet, &animation->clip) : NULL;
    if (clip == NULL) {
        animation->left = RK_FOREVER;
        return sheet == NULL || animation->is_done || animation->clip.text[0] == '\0';
    }
    // At an absurd speed it goes round once a tick.
    for (uint32_t taken = 0; taken <= clip->step_count && animation->left < seconds / 2; taken++) {
        animation->is_done = animation->step >= clip->step_count && !clip->loops;
        const rk_clip_step *next = NULL;
        if (!animation->is_done) {
            animation->step = animation->step < clip->step_count ? animation->step + 1 : 1;
            next = &clip->steps[animation->step - 1];
            animation->frame = next->frame;
        }
        animation->left = next != NULL ? animation->left + next->seconds : RK_FOREVER;
        if (listener != NULL) {
            listener(user, clip, next);
        }
    }
    animation->left = rk_max(animation->left, 0);
    return true;
}

static const rk_sheet_mark *find_mark(const rk_sheet_frame *frame, const char *name, bool is_point) {
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        if (frame->marks[i].is_point == is_point && rk_name_is(&frame->marks[i].name, name)) {
            return &frame->marks[i];
        }
    }
    return NULL;
}

/// Where a pixel of the frame is drawn.
static rk_vec2 place(const rk_sheet_frame *frame, const rk_sprite *sprite, const rk_transform *transform,
                     rk_vec2 pixel) {
    const rk_vec2 size = {frame->source.width, frame->source.height};
    const rk_vec2 arm = rk_vec2_sub(pixel, rk_vec2_mul(frame->has_pivot ? frame->pivot : sprite->pivot, size));
    const rk_vec2 stretch = {sprite->size.x != 0 ? sprite->size.x / size.x : 1,
                             sprite->size.y != 0 ? sprite->size.y / size.y : 1};
    const rk_vec2 mirror = {sprite->flip_x ? -1.0f : 1.0f, sprite->flip_y ? -1.0f : 1.0f};
    const rk_vec2 scaled = rk_vec2_mul(arm, rk_vec2_mul(rk_vec2_mul(stretch, mirror), transform->scale));
    return rk_vec2_add(transform->position,
                       transform->rotation != 0 ? rk_vec2_rotate(scaled, transform->rotation) : scaled);
}

bool rk_clip_mark_(const rk_resident *resident, const rk_animation *animation, const rk_sprite *sprite,
                   const rk_transform *transform, const char *name, bool is_point, rk_rect *found) {
    const rk_sheet *sheet =
        animation != NULL && sprite != NULL && transform != NULL ? rk_resident_sheet(resident, animation->sheet) : NULL;
    if (sheet == NULL) {
        return false;
    }
    const rk_sheet_frame *frame =
        rk_sheet_frame_at(sheet, rk_frame_shown(sheet, &animation->clip, animation->step, animation->frame));
    const rk_sheet_mark *mark = find_mark(frame, name, is_point);
    if (mark == NULL) {
        return false;
    }
    const rk_rect area = mark->area;
    const rk_vec2 corners[] = {area.min, {area.max.x, area.min.y}, {area.min.x, area.max.y}, area.max};
    for (size_t i = 0; i < RK_COUNT(corners); i++) {
        const rk_vec2 at = place(frame, sprite, transform, corners[i]);
        const rk_rect before = i > 0 ? *found : (rk_rect){at, at};
        *found = (rk_rect){{rk_min(before.min.x, at.x), rk_min(before.min.y, at.y)},
                           {rk_max(before.max.x, at.x), rk_max(before.max.y, at.y)}};
    }
    return true;
}
