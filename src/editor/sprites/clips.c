#include "editor/sprites/sprites.h"

#include "base/text.h"
#include "editor/documents/documents.h"
#include <math.h>

#define USUAL_SECONDS 0.1f

/// A clip that is being changed.
typedef struct draft {
    rk_sheet_name name;
    RK_ARRAY(rk_clip_step) steps;
    bool loops;
} draft;

const rk_clip *rk_sprites_clip(const rk_sprites *sprites) {
    const rk_sheet *sheet = &sprites->file->sheet;
    return sprites->clip < sheet->clip_count ? &sheet->clips[sprites->clip] : NULL;
}

void rk_sprites_choose_step(rk_sprites *sprites, uint32_t clip, uint32_t step) {
    const rk_sheet *sheet = &sprites->file->sheet;
    if (clip < sheet->clip_count && step < sheet->clips[clip].step_count) {
        sprites->clip = clip;
        sprites->step = step;
        rk_sprites_select(sprites, sheet->clips[clip].steps[step].frame, sheet->clips[clip].steps[step].frame);
    }
}

static draft begin(const rk_sprites *self) {
    const rk_clip *clip = rk_sprites_clip(self);
    draft work = {clip->name, .loops = clip->loops};
    for (uint32_t i = 0; i < clip->step_count; i++) {
        rk_array_push(&work.steps, clip->steps[i]);
    }
    return work;
}

static bool finish(rk_sprites *self, draft *work, const char *label, bool merges) {
    const rk_clip clip = {work->name, work->steps.items, (uint32_t)work->steps.count, work->loops};
    json_t *root = rk_sheet_json_set(rk_sprites_root(self), (rk_sheet_part){"clips", work->name.text},
                                     rk_clip_to_json(&clip, self->file->aseprite != NULL));
    rk_array_free(&work->steps);
    rk_arena arena = {0};
    const bool ok =
        rk_sprites_edit(self, root, label, merges ? rk_arena_format(&arena, "%u %u", self->clip, self->step) : NULL);
    rk_arena_free(&arena);
    return ok;
}

static void insert_selected(const rk_sprites *self, draft *work, size_t at, float seconds) {
    for (size_t i = 0; i < self->selected.count; i++) {
        rk_array_insert(&work->steps, at + i, (rk_clip_step){self->selected.items[i], seconds});
    }
}

bool rk_sprites_add_clip(rk_sprites *sprites) {
    draft work = {.loops = true};
    rk_arena arena = {0};
    RK_STRING_SET(&work.name, "clip");
    for (unsigned number = 2; rk_sheet_find_clip(&sprites->file->sheet, &work.name) != NULL; number++) {
        RK_STRING_SET(&work.name, rk_arena_format(&arena, "clip%u", number));
    }
    rk_arena_free(&arena);
    insert_selected(sprites, &work, 0, USUAL_SECONDS);
    sprites->clip = sprites->file->sheet.clip_count;
    sprites->step = (uint32_t)work.steps.count - 1;
    return finish(sprites, &work, "Add a clip", false);
}

/// A tag's clip would be back at once, whatever the sheet says.
static bool is_tag(const rk_sprites *self) {
    const rk_aseprite *source = self->file->aseprite;
    const rk_sheet_name *name = &rk_sprites_clip(self)->name;
    bool is_found = source != NULL && source->tags.count == 0 && rk_name_is(name, "all");
    for (size_t i = 0; source != NULL && i < source->tags.count; i++) {
        is_found |= rk_name_is(name, source->tags.items[i].name);
    }
    return is_found;
}

bool rk_sprites_rename_clip(rk_sprites *sprites, const char *name) {
    const rk_clip *clip = rk_sprites_clip(sprites);
    rk_sheet_name wanted;
    if (is_tag(sprites)) {
        return rk_sprites_refuse(sprites, "that clip is a tag of the Aseprite file; rename it there");
    }
    if (RK_STRING_SET(&wanted, name) && !rk_name_is(&clip->name, name) &&
        rk_sheet_find_clip(&sprites->file->sheet, &wanted) != NULL) {
        return rk_sprites_refuse(sprites, "the sheet has a clip of that name already; choose another");
    }
    json_t *root = rk_sheet_json_rename(rk_sprites_root(sprites), (rk_sheet_part){"clips", clip->name.text}, name);
    return rk_sprites_edit(sprites, root, "Rename a clip", NULL);
}

bool rk_sprites_delete_clip(rk_sprites *sprites) {
    const char *name = rk_sprites_clip(sprites)->name.text;
    if (json_object_get(json_object_get(sprites->document->root, "clips"), name) == NULL) {
        return rk_sprites_refuse(sprites, "that clip is a tag of the Aseprite file; remove it there");
    }
    json_t *root = rk_sheet_json_set(rk_sprites_root(sprites), (rk_sheet_part){"clips", name}, NULL);
    return rk_sprites_edit(sprites, root, "Delete a clip", NULL);
}

bool rk_sprites_set_loop(rk_sprites *sprites, bool loops) {
    draft work = begin(sprites);
    work.loops = loops;
    return finish(sprites, &work, "Set a clip's loop", false);
}

bool rk_sprites_set_seconds(rk_sprites *sprites, float seconds, bool is_for_every_step) {
    draft work = begin(sprites);
    for (size_t i = 0; i < work.steps.count; i++) {
        work.steps.items[i].seconds = is_for_every_step || i == sprites->step ? seconds : work.steps.items[i].seconds;
    }
    return finish(sprites, &work, is_for_every_step ? "Set a clip's rate" : "Set a step's time", true);
}

bool rk_sprites_set_events(rk_sprites *sprites, const char *names) {
    RK_ARRAY(rk_sheet_name) events = {0};
    rk_arena arena = {0};
    bool fit = true;
    for (names += strspn(names, ", "); *names != '\0'; names += strspn(names, ", ")) {
        size_t length = strcspn(names, ",");
        while (names[length - 1] == ' ') {
            length--;
        }
        rk_sheet_name name;
        fit &= RK_STRING_SET(&name, rk_arena_format(&arena, "%.*s", (int)length, names));
        rk_array_push(&events, name);
        names += length;
    }
    bool ok = fit || rk_sprites_refuse(sprites, "a name takes from 1 to 31 bytes; choose another");
    if (ok) {
        draft work = begin(sprites);
        work.steps.items[sprites->step].events = events.items;
        work.steps.items[sprites->step].event_count = (uint32_t)events.count;
        ok = finish(sprites, &work, "Set a step's events", false);
    }
    rk_array_free(&events);
    rk_arena_free(&arena);
    return ok;
}

bool rk_sprites_insert_steps(rk_sprites *sprites) {
    draft work = begin(sprites);
    insert_selected(sprites, &work, sprites->step + 1, work.steps.items[sprites->step].seconds);
    sprites->step += (uint32_t)sprites->selected.count;
    return finish(sprites, &work, "Add to a clip", false);
}

bool rk_sprites_remove_step(rk_sprites *sprites) {
    if (rk_sprites_clip(sprites)->step_count == 1) {
        return rk_sprites_refuse(sprites, "a clip needs a frame; delete the clip instead");
    }
    draft work = begin(sprites);
    rk_array_remove(&work.steps, sprites->step, (size_t)1);
    return finish(sprites, &work, "Remove from a clip", false);
}

bool rk_sprites_move_step(rk_sprites *sprites, uint32_t to) {
    if (to >= rk_sprites_clip(sprites)->step_count || to == sprites->step) {
        return false;
    }
    draft work = begin(sprites);
    const rk_clip_step moved = work.steps.items[sprites->step];
    rk_array_remove(&work.steps, sprites->step, (size_t)1);
    rk_array_insert(&work.steps, to, moved);
    sprites->step = to;
    return finish(sprites, &work, "Reorder a clip", false);
}

uint32_t rk_clip_step_at(const rk_clip *clip, double seconds) {
    double whole = 0;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        whole += (double)clip->steps[i].seconds;
    }
    seconds = clip->loops ? fmod(seconds, whole) : seconds;
    double passed = 0;
    uint32_t step = 0;
    for (; step < clip->step_count && seconds >= passed + (double)clip->steps[step].seconds; step++) {
        passed += (double)clip->steps[step].seconds;
    }
    return step;
}
