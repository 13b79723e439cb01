#include "modules/sprite/codes.h"
#include "modules/sprite/sheet_file.h"
#include "runtime/values.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define USUAL_SECONDS 0.1f

static const rk_node_codes codes = {RK_CODE_SHEET_FORMAT, RK_CODE_SHEET_VALUE, RK_CODE_SHEET_VALUE,
                                    RK_CODE_SHEET_UNKNOWN_KEY};

typedef struct reading {
    rk_sheet_file *file;
    rk_import *import;
    rk_arena *arena;
    RK_ARRAY(rk_sheet_frame) frames;
    RK_ARRAY(rk_clip) clips;
    size_t item_count;
} reading;

/// A range for the numbers of a list.
typedef struct numbers {
    size_t count;
    double least, most;
    bool are_whole;
    const char *form; ///< For messages.
    bool has_no_size; ///< Otherwise the third and the fourth are one.
} numbers;

static const numbers a_size = {2, 1, RK_MAX_IMAGE_SIDE, true, "[width, height], in whole pixels from 1 up"};
static const numbers a_source = {4, 0, RK_MAX_IMAGE_SIDE, true, "[x, y, width, height], in whole pixels, with a size"};
static const numbers a_box = {4, -1e9, 1e9, false, "[x, y, width, height], with a size"};
static const numbers a_point = {2, -1e9, 1e9, false, "[x, y]"};
static const numbers some_borders = {4,   0, RK_MAX_IMAGE_SIDE, true, "[left, top, right, bottom], in whole pixels",
                                     true};

/// For a value of the right type that is wrong as a whole. Always returns false.
static bool object_to(const rk_node *node, const char *fault) {
    return rk_report_error(node->reader->report, RK_CODE_SHEET_VALUE, rk_node_place(node), "%s %s",
                           rk_node_name(node).text, fault);
}

static bool read_numbers(const rk_node *node, const numbers *wanted, float *result) {
    if (!rk_node_is_given(node)) {
        return false;
    }
    bool fits = json_is_array(node->value) && json_array_size(node->value) == wanted->count;
    for (size_t i = 0; fits && i < wanted->count; i++) {
        const json_t *item = json_array_get(node->value, i);
        const double number = json_number_value(item);
        fits = json_is_number(item) && number >= wanted->least && number <= wanted->most &&
               (i < 2 || number > 0 || wanted->has_no_size) && (!wanted->are_whole || number == (int32_t)number);
        result[i] = fits ? (float)number : 0;
    }
    return fits || rk_node_refuse(node, wanted->form);
}

static bool has_room(reading *sheet, const rk_node *node, size_t count) {
    sheet->item_count += count;
    return sheet->item_count <= RK_MAX_SHEET_ITEMS ||
           rk_report_error(sheet->import->report, RK_CODE_SHEET_TOO_LARGE, rk_node_place(node),
                           "the sheet has over %u boxes, points and frames of clips; split it", RK_MAX_SHEET_ITEMS);
}

static bool read_name(const rk_node *member, rk_sheet_name *name) {
    return (RK_STRING_SET(name, member->key) && *member->key != '\0') ||
           rk_report_error(member->reader->report, RK_CODE_SHEET_NAME, rk_node_key_place(member),
                           "a name takes from 1 to %d bytes; rename it", RK_MAX_SHEET_NAME);
}

static void read_marks(const rk_node *object, bool are_points, rk_sheet_mark *marks, uint32_t *count) {
    for (rk_node member = {0}; rk_node_is_object(object) && rk_node_next_member(object, &member);) {
        rk_sheet_mark mark = {.is_point = are_points};
        float at[4] = {0};
        if (read_name(&member, &mark.name) && read_numbers(&member, are_points ? &a_point : &a_box, at)) {
            mark.area = (rk_rect){{at[0], at[1]}, {at[0] + at[2], at[1] + at[3]}};
            marks[(*count)++] = mark;
        }
    }
}

/// Reads what a frame and the whole sheet may both say. Its marks go before those that it had, and so win.
static void amend_frame(reading *sheet, const rk_node *node, rk_sheet_frame *frame) {
    const rk_node pivot = rk_node_member(node, "pivot");
    const rk_node boxes = rk_node_member(node, "boxes");
    const rk_node points = rk_node_member(node, "points");
    const rk_node borders = rk_node_member(node, "borders");
    float at[4] = {0};
    if (read_numbers(&borders, &some_borders, at)) {
        for (size_t i = 0; i < RK_COUNT(at); i++) {
            frame->borders[i] = (uint16_t)at[i];
        }
    }
    if (read_numbers(&pivot, &a_point, at)) {
        frame->has_pivot = true;
        frame->pivot = (rk_vec2){at[0], at[1]};
    }
    const size_t most = json_object_size(boxes.value) + json_object_size(points.value) + frame->mark_count;
    if ((boxes.value == NULL && points.value == NULL) || !has_room(sheet, node, most)) {
        return;
    }
    rk_sheet_mark *marks = RK_ARENA_NEW(sheet->arena, rk_sheet_mark, most);
    uint32_t count = 0;
    read_marks(&boxes, false, marks, &count);
    read_marks(&points, true, marks, &count);
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        marks[count++] = frame->marks[i];
    }
    frame->marks = marks;
    frame->mark_count = count;
}

/// The highest number that a frame may have.
static uint32_t last_frame(const reading *sheet) {
    return sheet->file->aseprite != NULL ? (uint32_t)sheet->file->aseprite->frames.count - 1 : RK_MAX_SHEET_FRAMES - 1;
}

static void read_source(const reading *sheet, const rk_node *item, rk_sheet_frame *frame) {
    const rk_node source = rk_node_member(item, "source");
    float at[4];
    if (sheet->file->aseprite != NULL && source.value != NULL) {
        object_to(&source, "cannot cut a frame of Aseprite's; remove it");
    } else if (read_numbers(&source, &a_source, at)) {
        frame->source = (rk_region){(uint16_t)at[0], (uint16_t)at[1], (uint16_t)at[2], (uint16_t)at[3]};
        frame->is_in_grid = false;
    } else if (frame->source.width == 0 && !rk_node_is_given(&source)) {
        object_to(item, "has no place in the image; give it a \"source\", or the sheet a \"grid\"");
    }
}

static void read_frames(reading *sheet, const rk_node *list) {
    uint32_t number = 0;
    for (size_t i = 0;
         rk_node_is_list(list) && i < json_array_size(list->value) && sheet->import->report->error_count == 0;
         i++, number++) {
        const rk_node item = rk_node_item(list, i);
        if (!rk_node_is_object(&item)) {
            return;
        }
        rk_node_check_keys(&item, KEYS("number", "source", "pivot", "borders", "boxes", "points"));
        const rk_node given = rk_node_member(&item, "number");
        rk_node_read_count(&given, 0, last_frame(sheet), &number);
        if (number > last_frame(sheet)) {
            object_to(&item, "comes after the last frame; remove it, or give it a \"number\"");
            return;
        }
        while (sheet->frames.count <= number) {
            rk_array_push(&sheet->frames, sheet->file->sheet.usual);
        }
        read_source(sheet, &item, &sheet->frames.items[number]);
        amend_frame(sheet, &item, &sheet->frames.items[number]);
    }
}

static void read_steps(const reading *sheet, const rk_node *list, rk_clip_step *steps) {
    const rk_aseprite *aseprite = sheet->file->aseprite;
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        const rk_node item = rk_node_item(list, i);
        uint32_t number = 0;
        const bool is_number = rk_node_read_count(&item, 0, last_frame(sheet), &number);
        if (is_number &&
            (number < sheet->frames.count ? sheet->frames.items[number] : sheet->file->sheet.usual).source.width == 0) {
            rk_node_refuse(&item, "the number of one of the sheet's \"frames\", which count from 0");
        }
        steps[i] = (rk_clip_step){number, aseprite != NULL ? (float)aseprite->frames.items[number].milliseconds / 1000
                                                           : USUAL_SECONDS};
    }
}

static void read_seconds(const rk_node *node, rk_clip_step *steps, uint32_t count) {
    const bool is_list = json_is_array(node->value) && json_array_size(node->value) == count;
    for (uint32_t i = 0; rk_node_is_given(node) && i < count; i++) {
        const double seconds = json_number_value(is_list ? json_array_get(node->value, i) : node->value);
        if (!(seconds >= 0.001 && seconds <= 3600)) {
            rk_node_refuse(node, "a number from 0.001 to 3600, or a list with one for each of the clip's frames");
            return;
        }
        steps[i].seconds = (float)seconds;
    }
}

static void add_event(reading *sheet, const rk_node *place, rk_sheet_name name, rk_clip_step *steps, uint32_t count) {
    uint32_t at = 0;
    if (rk_node_read_count(place, 0, count - 1, &at) && has_room(sheet, place, steps[at].event_count + 1)) {
        rk_sheet_name *events = RK_ARENA_NEW(sheet->arena, rk_sheet_name, steps[at].event_count + 1);
        for (uint32_t i = 0; i < steps[at].event_count; i++) {
            events[i] = steps[at].events[i];
        }
        events[steps[at].event_count++] = name;
        steps[at].events = events;
    }
}

static void read_events(reading *sheet, const rk_node *object, rk_clip_step *steps, uint32_t count) {
    rk_sheet_name name;
    for (rk_node member = {0};
         rk_node_is_object(object) && rk_node_next_member(object, &member) && read_name(&member, &name);) {
        const bool is_list = json_is_array(member.value);
        for (size_t i = 0; i < (is_list ? json_array_size(member.value) : 1) && sheet->item_count <= RK_MAX_SHEET_ITEMS;
             i++) {
            const rk_node place = is_list ? rk_node_item(&member, i) : member;
            add_event(sheet, &place, name, steps, count);
        }
    }
}

/// A clip of a tag's name changes that tag's.
static rk_clip *clip_named(reading *sheet, rk_sheet_name name) {
    for (size_t i = 0; i < sheet->clips.count; i++) {
        if (rk_name_is(&name, sheet->clips.items[i].name.text)) {
            return &sheet->clips.items[i];
        }
    }
    rk_array_push(&sheet->clips, (rk_clip){name, .loops = true});
    return &sheet->clips.items[sheet->clips.count - 1];
}

static void read_clip(reading *sheet, const rk_node *node, rk_clip *clip) {
    rk_node_check_keys(node, KEYS("frames", "seconds", "loop", "events"));
    const rk_node frames = rk_node_member(node, "frames");
    const size_t count = frames.value != NULL ? json_array_size(frames.value) : clip->step_count;
    if (count == 0) {
        object_to(node, "has no frames; give it a list, such as \"frames\": [0, 1, 2]");
    }
    if (count == 0 || !has_room(sheet, node, count)) {
        return;
    }
    rk_clip_step *steps = RK_ARENA_NEW(sheet->arena, rk_clip_step, count);
    if (frames.value != NULL) {
        read_steps(sheet, &frames, steps);
    } else {
        memcpy(steps, clip->steps, count * sizeof *steps);
    }
    clip->steps = steps;
    clip->step_count = (uint32_t)count;
    const rk_node seconds = rk_node_member(node, "seconds");
    const rk_node loop = rk_node_member(node, "loop");
    const rk_node events = rk_node_member(node, "events");
    read_seconds(&seconds, steps, clip->step_count);
    rk_node_read_bool(&loop, &clip->loops);
    read_events(sheet, &events, steps, clip->step_count);
}

static void read_clips(reading *sheet, const rk_node *object) {
    if (json_object_size(object->value) > RK_MAX_SHEET_CLIPS) {
        rk_report_error(sheet->import->report, RK_CODE_SHEET_TOO_LARGE, rk_node_place(object),
                        "the sheet has over %d clips; split it", RK_MAX_SHEET_CLIPS);
        return;
    }
    for (rk_node member = {0}; rk_node_is_object(object) && rk_node_next_member(object, &member);) {
        rk_sheet_name name;
        if (read_name(&member, &name) && rk_node_is_object(&member)) {
            read_clip(sheet, &member, clip_named(sheet, name));
        }
    }
}

static void read_grid(rk_sheet_file *file, const rk_node *grid) {
    if (!rk_node_is_object(grid)) {
        return;
    }
    rk_node_check_keys(grid, KEYS("size", "margin", "spacing"));
    const rk_node size = rk_node_member(grid, "size");
    const rk_node margin = rk_node_member(grid, "margin");
    const rk_node spacing = rk_node_member(grid, "spacing");
    float sides[2];
    if (read_numbers(&size, &a_size, sides)) {
        file->sheet.usual = (rk_sheet_frame){{0, 0, (uint16_t)sides[0], (uint16_t)sides[1]}, .is_in_grid = true};
    } else if (!rk_node_is_given(&size)) {
        object_to(grid, "has no size; give it one, such as \"size\": [16, 16]");
    }
    rk_node_read_count(&margin, 0, RK_MAX_IMAGE_SIDE, &file->margin);
    rk_node_read_count(&spacing, 0, RK_MAX_IMAGE_SIDE, &file->spacing);
}

/// A group brings the layers in it that are visible.
static void show_layer(const rk_aseprite *sprite, const rk_node *item, bool *shown) {
    rk_nearest nearest = {0};
    if (!rk_node_read_string(item, &nearest.wanted)) {
        return;
    }
    bool is_found = false;
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const rk_aseprite_layer *layer = &sprite->layers.items[i];
        const bool is_named = strcmp(layer->name, nearest.wanted) == 0;
        shown[i] = shown[i] || is_named ||
                   (layer->parent != RK_ASEPRITE_NO_PARENT && shown[layer->parent] && layer->is_visible &&
                    !layer->is_reference);
        is_found = is_found || is_named;
        rk_nearest_offer(&nearest, layer->name);
    }
    if (!is_found) {
        rk_report_error(item->reader->report, RK_CODE_SHEET_VALUE, rk_node_place(item),
                        "the Aseprite file has no layer '%s'; %s", nearest.wanted,
                        rk_suggest(nearest.best, "name one of its layers or groups").text);
    }
}

static bool start_from_aseprite(reading *sheet, const rk_node *source, const rk_node *layers) {
    const rk_asset *asset = rk_resolve_asset_at(rk_import_catalog(sheet->import), source, "sheet");
    if (asset != NULL && rk_asset_has_extension(asset, ".sheet")) {
        return rk_node_refuse(source, "an .aseprite or .ase file");
    }
    const rk_loaded_asset *loaded =
        asset != NULL ? rk_import_load(sheet->import, asset->path, "sheet", rk_node_place(source)) : NULL;
    if (loaded == NULL) {
        return false;
    }
    const rk_sheet_file *original = loaded->value;
    sheet->file->aseprite = original->aseprite;
    for (uint32_t i = 0; i < original->sheet.frame_count; i++) {
        rk_array_push(&sheet->frames, original->sheet.frames[i]);
    }
    for (uint32_t i = 0; i < original->sheet.clip_count; i++) {
        rk_array_push(&sheet->clips, original->sheet.clips[i]);
    }
    if (rk_node_is_list(layers)) {
        bool *shown = RK_ARENA_NEW(sheet->arena, bool, original->aseprite->layers.count);
        for (size_t i = 0; i < json_array_size(layers->value); i++) {
            const rk_node item = rk_node_item(layers, i);
            show_layer(original->aseprite, &item, shown);
        }
        sheet->file->shown_layers = shown;
    }
    return true;
}

static bool read_picture(reading *sheet, const rk_node *root) {
    const rk_node image = rk_node_member(root, "image");
    const rk_node grid = rk_node_member(root, "grid");
    const rk_node aseprite = rk_node_member(root, "aseprite");
    const rk_node layers = rk_node_member(root, "layers");
    const bool has_image = json_is_string(image.value) && aseprite.value == NULL && layers.value == NULL;
    if (!has_image && !(json_is_string(aseprite.value) && image.value == NULL && grid.value == NULL)) {
        return object_to(root, "needs one picture; give it either an \"image\" and maybe a \"grid\", or an "
                               "\"aseprite\" file and maybe \"layers\"");
    }
    if (!has_image) {
        return start_from_aseprite(sheet, &aseprite, &layers);
    }
    const rk_asset *asset = rk_resolve_asset_at(rk_import_catalog(sheet->import), &image, "image");
    rk_import_depend(sheet->import, json_string_value(image.value));
    sheet->file->image.id = asset != NULL ? asset->id : 0;
    read_grid(sheet->file, &grid);
    return asset != NULL;
}

static const void *keep(rk_arena *arena, const void *items, size_t count, size_t size) {
    return count > 0 ? memcpy(rk_arena_alloc(arena, count, size), items, count * size) : NULL;
}

static void read_root(reading *sheet, const rk_node *root) {
    rk_sheet *result = &sheet->file->sheet;
    rk_node_check_keys(root, KEYS("format", "image", "grid", "aseprite", "layers", "pivot", "borders", "boxes",
                                  "points", "frames", "clips"));
    if (!read_picture(sheet, root)) {
        return;
    }
    amend_frame(sheet, root, &result->usual);
    for (size_t i = 0; i < sheet->frames.count && sheet->import->report->error_count == 0; i++) {
        amend_frame(sheet, root, &sheet->frames.items[i]);
    }
    const rk_node frames = rk_node_member(root, "frames");
    const rk_node clips = rk_node_member(root, "clips");
    read_frames(sheet, &frames);
    if (sheet->import->report->error_count == 0 && sheet->frames.count == 0 && !result->usual.is_in_grid) {
        object_to(root, "has no frames; give it a \"grid\", or \"frames\" with sources");
    }
    if (sheet->import->report->error_count == 0) {
        read_clips(sheet, &clips);
    }
    result->frames = keep(sheet->arena, sheet->frames.items, sheet->frames.count, sizeof(rk_sheet_frame));
    result->frame_count = (uint32_t)sheet->frames.count;
    result->clips = keep(sheet->arena, sheet->clips.items, sheet->clips.count, sizeof(rk_clip));
    result->clip_count = (uint32_t)sheet->clips.count;
}

bool rk_sheet_from_document(rk_sheet_file *file, rk_import *import) {
    rk_json_document document;
    rk_error err;
    size_t size = 0;
    const char *text = rk_import_read(import, true, &size);
    if (text == NULL) {
        return false;
    }
    if (!rk_json_parse(&document, import->file, text, size, &err)) {
        rk_report_add(import->report, &err);
        return false;
    }
    const rk_node_reader reader = {&document, import->report, &codes, "the sheet"};
    const rk_node root = rk_node_root(&reader);
    reading sheet = {file, import, rk_import_arena(import)};
    if (rk_node_check_format(&root, RK_SHEET_FORMAT)) {
        read_root(&sheet, &root);
    }
    rk_array_free(&sheet.frames);
    rk_array_free(&sheet.clips);
    rk_json_free(&document);
    return import->report->error_count == 0;
}
