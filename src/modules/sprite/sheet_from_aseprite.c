#include "modules/sprite/codes.h"
#include "modules/sprite/sheet_file.h"

/// The slice that says where the pivot is.
#define PIVOT_SLICE "pivot"
/// The one clip of a file without tags.
#define WHOLE_CLIP "all"

typedef struct conversion {
    const rk_aseprite *sprite;
    rk_arena *arena;
    rk_report *report;
    rk_clip_step *steps; ///< For each frame, what it is in a clip.
} conversion;

static bool take_name(const conversion *from, const char *what, const char *text, rk_sheet_name *name) {
    if (RK_STRING_SET(name, text)) {
        return true;
    }
    rk_report_warning(from->report, RK_CODE_SHEET_NAME, (rk_place){from->sprite->path},
                      "the %s '%.80s' is left out, as it is over %d bytes long; shorten it", what, text,
                      RK_MAX_SHEET_NAME);
    return false;
}

static const rk_aseprite_key *key_at(const rk_aseprite_slice *slice, uint32_t frame) {
    const rk_aseprite_key *latest = NULL;
    for (const rk_aseprite_key *key = slice->keys; key < slice->keys + slice->key_count; key++) {
        latest = key->frame <= frame && (latest == NULL || key->frame >= latest->frame) ? key : latest;
    }
    return latest != NULL && latest->width > 0 && latest->height > 0 ? latest : NULL;
}

static void mark_frame(const conversion *from, const rk_sheet_name *names, uint32_t number, rk_sheet_frame *frame) {
    const rk_aseprite *sprite = from->sprite;
    rk_sheet_mark *marks = RK_ARENA_NEW(from->arena, rk_sheet_mark, 2 * sprite->slices.count);
    frame->marks = marks;
    for (size_t i = 0; i < sprite->slices.count; i++) {
        const rk_aseprite_slice *slice = &sprite->slices.items[i];
        const rk_aseprite_key *key = key_at(slice, number);
        if (key == NULL || !rk_name_is(&names[i], slice->name)) {
            continue;
        }
        const rk_vec2 corner = {(float)key->x, (float)key->y};
        const rk_rect area = {corner, rk_vec2_add(corner, (rk_vec2){(float)key->width, (float)key->height})};
        const rk_vec2 point = slice->has_pivot
                                  ? rk_vec2_add(corner, (rk_vec2){(float)key->pivot_x, (float)key->pivot_y})
                                  : rk_rect_center(area);
        marks[frame->mark_count++] = (rk_sheet_mark){names[i], area};
        marks[frame->mark_count++] = (rk_sheet_mark){names[i], {point, point}, true};
        if (strcmp(slice->name, PIVOT_SLICE) == 0) {
            frame->has_pivot = true;
            frame->pivot = (rk_vec2){point.x / (float)sprite->width, point.y / (float)sprite->height};
        }
    }
}

static void make_frames(const conversion *from, rk_sheet *sheet) {
    const rk_aseprite *sprite = from->sprite;
    rk_sheet_name *names = RK_ARENA_NEW(from->arena, rk_sheet_name, sprite->slices.count);
    for (size_t i = 0; i < sprite->slices.count; i++) {
        take_name(from, "slice", sprite->slices.items[i].name, &names[i]);
    }
    rk_sheet_frame *frames = RK_ARENA_NEW(from->arena, rk_sheet_frame, sprite->frames.count);
    for (uint32_t i = 0; i < sprite->frames.count; i++) {
        frames[i] = (rk_sheet_frame){{0, 0, (uint16_t)sprite->width, (uint16_t)sprite->height}, .is_in_grid = true};
        mark_frame(from, names, i, &frames[i]);
    }
    sheet->frames = frames;
    sheet->frame_count = (uint32_t)sprite->frames.count;
}

static rk_clip_step step_of(const conversion *from, uint32_t number) {
    const rk_aseprite_frame *frame = &from->sprite->frames.items[number];
    rk_sheet_name *events = RK_ARENA_NEW(from->arena, rk_sheet_name, frame->cel_count);
    rk_clip_step step = {number, (float)frame->milliseconds / 1000, events};
    for (uint32_t i = 0; i < frame->cel_count; i++) {
        const char *text = from->sprite->cels.items[frame->first_cel + i].text;
        step.event_count +=
            text != NULL && *text != '\0' && take_name(from, "cel's user data", text, &events[step.event_count]);
    }
    return step;
}

/// Aseprite keeps a tag whose frames are gone at the last one.
static rk_aseprite_tag tag_within(const rk_aseprite *sprite, rk_aseprite_tag tag) {
    tag.to = tag.to < sprite->frames.count ? tag.to : (uint32_t)sprite->frames.count - 1;
    tag.from = tag.from < tag.to ? tag.from : tag.to;
    tag.is_ping_pong = tag.is_ping_pong && tag.from < tag.to;
    return tag;
}

/// A ping-pong shows the frame at which it turns once.
static uint64_t length_of(rk_aseprite_tag tag) {
    const uint64_t span = tag.to - tag.from;
    if (tag.is_ping_pong) {
        return tag.passes == 0 ? 2 * span : tag.passes * span + 1;
    }
    return (tag.passes == 0 ? 1 : tag.passes) * (span + 1);
}

static void fill_clip(const conversion *from, rk_aseprite_tag tag, rk_clip *clip) {
    const uint32_t span = tag.to - tag.from;
    clip->step_count = (uint32_t)length_of(tag);
    clip->loops = tag.passes == 0;
    rk_clip_step *steps = RK_ARENA_NEW(from->arena, rk_clip_step, clip->step_count);
    for (uint32_t i = 0; i < clip->step_count; i++) {
        const uint32_t phase = i % (tag.is_ping_pong ? 2 * span : span + 1);
        const uint32_t along = phase <= span ? phase : 2 * span - phase;
        steps[i] = from->steps[tag.is_reversed ? tag.to - along : tag.from + along];
    }
    clip->steps = steps;
}

static void make_clips(const conversion *from, const rk_aseprite_tag *tags, size_t count, rk_sheet *sheet) {
    rk_clip *clips = RK_ARENA_NEW(from->arena, rk_clip, count);
    sheet->clips = clips;
    for (size_t i = 0; i < count; i++) {
        rk_clip clip = {0};
        if (!take_name(from, "tag", tags[i].name, &clip.name)) {
            continue;
        }
        if (clip.name.text[0] == '\0' || rk_sheet_find_clip(sheet, &clip.name) != NULL) {
            rk_report_warning(from->report, RK_CODE_SHEET_NAME, (rk_place){from->sprite->path},
                              "tag %zu, '%s', is left out, as it has no name of its own; rename it", i + 1,
                              tags[i].name);
            continue;
        }
        fill_clip(from, tag_within(from->sprite, tags[i]), &clip);
        clips[sheet->clip_count++] = clip;
    }
}

static uint64_t most_events_in_a_frame(const rk_aseprite *sprite) {
    uint64_t most = 0;
    for (size_t i = 0; i < sprite->frames.count; i++) {
        const rk_aseprite_frame *frame = &sprite->frames.items[i];
        uint64_t count = 0;
        for (uint32_t cel = 0; cel < frame->cel_count; cel++) {
            count += sprite->cels.items[frame->first_cel + cel].text != NULL;
        }
        most = count > most ? count : most;
    }
    return most;
}

static bool is_within_limits(const rk_aseprite *sprite) {
    enum { MOST_SEARCHES = 1 << 28 };
    uint64_t steps = 0;
    for (size_t i = 0; i < sprite->tags.count; i++) {
        steps += length_of(tag_within(sprite, sprite->tags.items[i]));
    }
    uint64_t keys = 0;
    for (size_t i = 0; i < sprite->slices.count; i++) {
        keys += sprite->slices.items[i].key_count;
    }
    return sprite->tags.count <= RK_MAX_SHEET_CLIPS && steps <= RK_MAX_SHEET_ITEMS &&
           steps * most_events_in_a_frame(sprite) <= RK_MAX_SHEET_ITEMS &&
           2 * (uint64_t)sprite->slices.count * sprite->frames.count <= RK_MAX_SHEET_ITEMS &&
           keys * sprite->frames.count <= MOST_SEARCHES;
}

bool rk_sheet_from_aseprite(rk_sheet_file *file, rk_arena *arena, rk_report *report) {
    const rk_aseprite *sprite = file->aseprite;
    if (!is_within_limits(sprite)) {
        return rk_report_error(
            report, RK_CODE_SHEET_TOO_LARGE, (rk_place){sprite->path},
            "it has over %d tags, or its tags' frames or events or its frames' slices number over %u; split "
            "it into several files",
            RK_MAX_SHEET_CLIPS, RK_MAX_SHEET_ITEMS);
    }
    const conversion from = {sprite, arena, report, RK_ARENA_NEW(arena, rk_clip_step, sprite->frames.count)};
    make_frames(&from, &file->sheet);
    for (uint32_t i = 0; i < sprite->frames.count; i++) {
        from.steps[i] = step_of(&from, i);
    }
    const rk_aseprite_tag whole = {WHOLE_CLIP, 0, (uint32_t)sprite->frames.count - 1};
    make_clips(&from, sprite->tags.count > 0 ? sprite->tags.items : &whole,
               sprite->tags.count > 0 ? sprite->tags.count : 1, &file->sheet);
    return true;
}
