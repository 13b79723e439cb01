#include "editor/sprites/sheet_json.h"

#include "base/map.h"
#include "editor/documents/json_tree.h"
#include "modules/sprite/sheet_file.h"
#include <math.h>

/// An item of "frames", of which it has a reference.
typedef struct entry {
    uint32_t number;
    json_t *object;
} entry;

typedef RK_ARRAY(entry) entries;

json_t *rk_numbers_to_json(const float *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        const bool is_whole = numbers[i] == roundf(numbers[i]) && fabsf(numbers[i]) < 1e9f;
        json_array_append_new(list, is_whole ? json_integer((json_int_t)numbers[i]) : rk_json_of_float(numbers[i]));
    }
    return list;
}

/// `object` may be NULL.
static json_t *with_member(json_t *object, const char *key, json_t *value) {
    if (rk_json_is_same(json_object_get(object, key), value) && object != NULL) {
        json_decref(value);
        return object;
    }
    json_t *copy = json_is_object(object) ? json_copy(object) : json_object();
    json_decref(object);
    if (value != NULL) {
        json_object_set_new(copy, key, value);
    } else {
        json_object_del(copy, key);
    }
    return copy;
}

/// Takes it, and returns NULL if it is empty.
static json_t *unless_empty(json_t *group) {
    if (json_object_size(group) + json_array_size(group) > 0) {
        return group;
    }
    json_decref(group);
    return NULL;
}

json_t *rk_sheet_json_set(json_t *root, rk_sheet_part part, json_t *value) {
    if (part.name != NULL) {
        value = unless_empty(with_member(json_incref(json_object_get(root, part.key)), part.name, value));
    }
    return with_member(root, part.key, value);
}

static entries read_entries(const json_t *root) {
    const json_t *list = json_object_get(root, "frames");
    entries all = {0};
    uint32_t number = 0;
    for (size_t i = 0; i < json_array_size(list); i++, number++) {
        json_t *object = json_array_get(list, i);
        const json_t *given = json_object_get(object, "number");
        number = json_is_number(given) ? (uint32_t)json_number_value(given) : number;
        rk_array_push(&all, (entry){number, json_incref(object)});
    }
    return all;
}

/// Takes `all`. Those that say nothing are left out.
static json_t *write_entries(json_t *root, entries all) {
    json_t *list = json_array();
    uint32_t implied = 0;
    for (size_t i = 0; i < all.count; i++) {
        entry next = all.items[i];
        const bool is_numbered = json_object_get(next.object, "number") != NULL;
        if (next.number == RK_NO_FRAME || json_object_size(next.object) == (size_t)is_numbered) {
            json_decref(next.object);
            continue;
        }
        if (is_numbered) {
            next.object = with_member(next.object, "number", json_integer(next.number));
        } else if (next.number != implied) {
            json_t *numbered = json_pack("{si}", "number", (int)next.number);
            json_object_update_new(numbered, next.object);
            next.object = numbered;
        }
        json_array_append_new(list, next.object);
        implied = next.number + 1;
    }
    rk_array_free(&all);
    return with_member(root, "frames", unless_empty(list));
}

json_t *rk_sheet_json_set_for_frames(json_t *root, const uint32_t *frames, size_t count, rk_sheet_part part,
                                     json_t *value) {
    entries all = read_entries(root);
    const bool is_listed = json_object_get(root, "grid") == NULL && json_object_get(root, "aseprite") == NULL;
    rk_map has_entry = {0};
    for (size_t i = 0; i < all.count; i++) {
        rk_map_put(&has_entry, all.items[i].number, 0);
    }
    rk_map wanted = {0};
    for (size_t i = 0; i < count; i++) {
        rk_map_put(&wanted, frames[i], 0);
        if (!rk_map_get(&has_entry, frames[i], NULL)) {
            rk_array_push(&all, (entry){frames[i], is_listed ? json_object() : json_pack("{si}", "number", 0)});
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        if (rk_map_get(&wanted, all.items[i].number, NULL)) {
            all.items[i].object = rk_sheet_json_set(all.items[i].object, part, json_incref(value));
        }
    }
    rk_map_free(&wanted);
    rk_map_free(&has_entry);
    json_decref(value);
    return write_entries(root, all);
}

static json_t *rename_in(json_t *holder, rk_sheet_part part, const char *name) {
    json_t *old = json_object_get(holder, part.key);
    json_t *renamed = json_object();
    for (void *at = json_object_iter(old); at != NULL; at = json_object_iter_next(old, at)) {
        const char *key = json_object_iter_key(at);
        json_object_set(renamed, strcmp(key, part.name) == 0 ? name : key, json_object_iter_value(at));
    }
    return with_member(holder, part.key, unless_empty(renamed));
}

json_t *rk_sheet_json_rename(json_t *root, rk_sheet_part part, const char *name) {
    entries all = read_entries(root);
    for (size_t i = 0; i < all.count; i++) {
        all.items[i].object = rename_in(all.items[i].object, part, name);
    }
    return rename_in(write_entries(root, all), part, name);
}

static json_t *events_of(const rk_clip *clip) {
    json_t *events = json_object();
    for (uint32_t i = 0; i < clip->step_count; i++) {
        for (uint32_t at = 0; at < clip->steps[i].event_count; at++) {
            const char *name = clip->steps[i].events[at].text;
            if (json_object_get(events, name) == NULL) {
                json_object_set_new(events, name, json_array());
            }
            json_array_append_new(json_object_get(events, name), json_integer(i));
        }
    }
    return unless_empty(events);
}

json_t *rk_clip_to_json(const rk_clip *clip, bool says_loop) {
    json_t *frames = json_array();
    json_t *seconds = json_array();
    bool is_even = true;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        json_array_append_new(frames, json_integer(clip->steps[i].frame));
        json_array_append_new(seconds, rk_json_of_float(clip->steps[i].seconds));
        is_even &= clip->steps[i].seconds == clip->steps[0].seconds;
    }
    json_t *result =
        json_pack("{so sO so* so*}", "frames", frames, "seconds", is_even ? json_array_get(seconds, 0) : seconds,
                  "loop", says_loop || !clip->loops ? json_boolean(clip->loops) : NULL, "events", events_of(clip));
    json_decref(seconds);
    return result;
}

static json_t *renumber_clip(json_t *root, const rk_clip *clip, const uint32_t *numbers) {
    rk_clip_step *steps = RK_NEW(rk_clip_step, clip->step_count);
    rk_clip kept = {clip->name, steps, 0, clip->loops};
    bool differs = false;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        const uint32_t number = numbers[clip->steps[i].frame];
        steps[kept.step_count] = clip->steps[i];
        steps[kept.step_count].frame = number;
        kept.step_count += number != RK_NO_FRAME;
        differs |= number != clip->steps[i].frame;
    }
    if (differs) {
        root = rk_sheet_json_set(root, (rk_sheet_part){"clips", clip->name.text},
                                 kept.step_count > 0 ? rk_clip_to_json(&kept, false) : NULL);
    }
    free(steps);
    return root;
}

json_t *rk_sheet_json_renumber(json_t *root, const rk_sheet *sheet, const uint32_t *numbers) {
    entries all = read_entries(root);
    for (size_t i = 0; i < all.count; i++) {
        all.items[i].number = numbers[all.items[i].number];
    }
    root = write_entries(root, all);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        root = renumber_clip(root, &sheet->clips[i], numbers);
    }
    return root;
}

static json_t *grid_of(const rk_slicing *grid) {
    return json_pack("{s[ii] so* so*}", "size", (int)grid->width, (int)grid->height, "margin",
                     grid->margin > 0 ? json_integer(grid->margin) : NULL, "spacing",
                     grid->spacing > 0 ? json_integer(grid->spacing) : NULL);
}

/// Takes `old`, and gives each frame one entry, in order.
static entries with_sources(entries old, const rk_regions *frames) {
    entries all = {0};
    for (uint32_t i = 0; i < frames->count; i++) {
        const rk_region at = frames->items[i];
        rk_array_push(&all, (entry){i, json_pack("{s[iiii]}", "source", at.x, at.y, at.width, at.height)});
    }
    for (size_t i = 0; i < old.count; i++) {
        json_t *rest = with_member(old.items[i].object, "number", NULL);
        if (old.items[i].number < all.count) {
            json_object_update(all.items[old.items[i].number].object, rest);
        }
        json_decref(rest);
    }
    rk_array_free(&old);
    return all;
}

json_t *rk_sheet_json_cut(json_t *root, const rk_slicing *slicing, const rk_regions *frames) {
    entries all = read_entries(root);
    for (size_t i = 0; i < all.count; i++) {
        all.items[i].object = with_member(all.items[i].object, "source", NULL);
    }
    if (slicing->is_by_transparency) {
        return write_entries(with_member(root, "grid", NULL), with_sources(all, frames));
    }
    return write_entries(with_member(root, "grid", grid_of(slicing)), all);
}
