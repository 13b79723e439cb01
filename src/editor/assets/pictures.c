// The thumbnails of the engine's own kinds.
#include "editor/assets/assets.h"

#include "assets/kinds.h"
#include "assets/settings.h"
#include "assets/targets.h"
#include "audio/reader.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/os/entries.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "host/sound.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/layout.h"
#include "render/canvas.h"
#include <math.h>
#include <retick/sprite.h>

enum { MOST_DEPTH = 6, MOST_FILES = 256, MOST_MAP_PIXELS = 4096, SAMPLES_AT_ONCE = 4096 };

/// By the nearest pixel, since most of a 2D game's art is drawn that way. A `part` with no size reaches to the edge.
static void fit(const rk_image *image, rk_region part, const rk_color *key, const rk_thumbnail *thumbnail) {
    if (part.x >= image->width || part.y >= image->height) {
        return;
    }
    const size_t across = part.width != 0 && part.width < image->width - part.x ? part.width : image->width - part.x;
    const size_t down = part.height != 0 && part.height < image->height - part.y ? part.height : image->height - part.y;
    const size_t side = thumbnail->side;
    const size_t longest = across > down ? across : down;
    const size_t width = (across * side + longest - 1) / longest;
    const size_t height = (down * side + longest - 1) / longest;
    const rk_color *from = (const rk_color *)image->pixels + (size_t)part.y * image->width + part.x;
    rk_color *corner = (rk_color *)thumbnail->pixels + (side - height) / 2 * side + (side - width) / 2;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const rk_color color = from[y * longest / side * image->width + x * longest / side];
            const bool is_keyed = key != NULL && color.r == key->r && color.g == key->g && color.b == key->b;
            corner[y * side + x] = is_keyed ? (rk_color){0} : color;
        }
    }
}

/// A rectangle, or with `is_cell` a cell of a grid, of which `region` is the first.
typedef struct picture_part {
    rk_region region;
    bool is_cell;
    uint32_t cell, spacing;
} picture_part;

static rk_region region_of(picture_part part, const rk_image *image) {
    const rk_region first = part.region;
    if (!part.is_cell || first.width == 0 || first.x + first.width > image->width) {
        return first;
    }
    const uint32_t columns = (image->width - first.x + part.spacing) / (first.width + part.spacing);
    const uint64_t y = first.y + (uint64_t)(part.cell / columns) * (first.height + part.spacing);
    return (rk_region){(uint16_t)(first.x + part.cell % columns * (first.width + part.spacing)),
                       (uint16_t)(y < image->height ? y : image->height), first.width, first.height};
}

static bool draw_part(const char *file, picture_part part, const rk_thumbnail *thumbnail, rk_error *err) {
    rk_image image;
    if (!rk_image_load(&image, file, err)) {
        return false;
    }
    json_t *settings = rk_import_settings(file);
    rk_color key;
    const bool has_key = rk_setting_parse_color(json_string_value(json_object_get(settings, "transparent")), &key);
    fit(&image, region_of(part, &image), has_key ? &key : NULL, thumbnail);
    json_decref(settings);
    rk_image_free(&image);
    return true;
}

static bool render_image(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)user;
    return draw_part(file, (picture_part){0}, thumbnail, err);
}

static bool render_map(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)user;
    (void)err;
    rk_report quiet = {0};
    rk_map_model *model = rk_map_model_load(file, &quiet);
    if (model == NULL) {
        return false;
    }
    const rk_area area = rk_map_picture_area(model);
    const double longest = fmin(fmax(fmax(area.max.x - area.min.x, area.max.y - area.min.y), 1), MOST_MAP_PIXELS);
    const double zoom = fmin(fmax(thumbnail->side / longest, RK_MIN_ZOOM), RK_MAX_ZOOM);
    rk_map_art *art = rk_map_art_create(model, &quiet);
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, (rk_viewport){rk_area_center(area), zoom, thumbnail->side, thumbnail->side},
                          (rk_color){0}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    rk_image image = rk_render_frame_to_image(&frame);
    fit(&image, (rk_region){0}, NULL, thumbnail);
    rk_image_free(&image);
    rk_render_frame_free(&frame);
    rk_map_art_destroy(art);
    rk_map_model_destroy(model);
    return true;
}

void rk_sound_peaks(const rk_sound_clip *clip, float *peaks, size_t count) {
    rk_sound_reader reader = rk_sound_reader_open(&(rk_excerpt){clip, .is_mono = true});
    int16_t samples[RK_MAX_SOUND_CHANNELS * SAMPLES_AT_ONCE];
    uint64_t done = 0;
    for (size_t read = 0; (read = rk_sound_reader_read(&reader, samples, SAMPLES_AT_ONCE)) > 0; done += read) {
        for (size_t i = 0; i < read && done + i < clip->facts.frames; i++) {
            float *peak = &peaks[(done + i) * count / clip->facts.frames];
            *peak = fmaxf(*peak, fabsf((float)samples[i] / -(float)INT16_MIN));
        }
    }
    rk_sound_reader_close(&reader);
}

static bool render_sound(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)user;
    (void)err;
    rk_sound_clip clip;
    if (!rk_sound_file_load(&clip, file, &(rk_report){0})) {
        return false;
    }
    const size_t side = thumbnail->side;
    float *peaks = RK_NEW(float, side);
    rk_sound_peaks(&clip, peaks, side);
    for (size_t x = 0; x < side; x++) {
        const size_t gap = (size_t)((1 - peaks[x]) * (float)(side - 1) / 2);
        for (size_t y = gap; y < side - gap; y++) {
            ((rk_color *)thumbnail->pixels)[y * side + x] = (rk_color){74, 144, 226, 255};
        }
    }
    free(peaks);
    rk_sound_clip_free(&clip);
    return true;
}

/// A walk from a document to the picture that stands for it.
typedef struct trail {
    const char *assets;
    const rk_thumbnail *thumbnail;
    uint32_t files_left;
    const char *clip; ///< The first that has been named on the way, or NULL.
    rk_arena arena;
} trail;

/// Only a guid takes a catalog. NULL if nothing has it.
static const char *file_of_name(const char *assets, const char *name, rk_arena *arena) {
    if (!rk_starts_with(name, RK_GUID_PREFIX)) {
        return rk_path_join(arena, assets, rk_path_with_slashes(arena, name));
    }
    rk_catalog catalog;
    rk_catalog_scan(&catalog, assets, NULL);
    const rk_asset *asset = rk_catalog_find_name(&catalog, name);
    const char *file = asset != NULL ? rk_arena_string(arena, asset->file) : NULL;
    rk_catalog_free(&catalog);
    return file;
}

static uint16_t count_of(const json_t *number) {
    return (uint16_t)fmin(fmax(json_number_value(number), 0), UINT16_MAX);
}

static rk_region region_in(const json_t *list) {
    return (rk_region){count_of(json_array_get(list, 0)), count_of(json_array_get(list, 1)),
                       count_of(json_array_get(list, 2)), count_of(json_array_get(list, 3))};
}

/// Of a sprite, or of the frame with which a sheet starts that clip, or else its first.
static picture_part part_of(const json_t *holder, const char *clip_name) {
    json_t *clips = json_object_get(holder, "clips");
    const json_t *clip = clip_name != NULL ? json_object_get(clips, clip_name) : NULL;
    clip = clip != NULL ? clip : json_object_iter_value(json_object_iter(clips));
    const uint32_t wanted = count_of(json_array_get(json_object_get(clip, "frames"), 0));
    const json_t *frames = json_object_get(holder, "frames");
    const json_t *source = json_object_get(holder, "source");
    uint32_t number = 0;
    for (size_t i = 0; i < json_array_size(frames); i++, number++) {
        const json_t *given = json_object_get(json_array_get(frames, i), "number");
        number = given != NULL ? count_of(given) : number;
        source = number == wanted ? json_object_get(json_array_get(frames, i), "source") : source;
    }
    const json_t *grid = json_object_get(holder, "grid");
    if (source != NULL || grid == NULL) {
        return (picture_part){region_in(source)};
    }
    const uint16_t margin = count_of(json_object_get(grid, "margin"));
    const rk_region size = region_in(json_object_get(grid, "size"));
    return (picture_part){{margin, margin, size.x, size.y}, true, wanted, count_of(json_object_get(grid, "spacing"))};
}

static bool draw_file(trail *walk, const char *file, const json_t *holder);

/// Draws the first asset that a member `key` names, at any depth.
static bool draw_first(trail *walk, json_t *value, const char *key) {
    const char *name = json_string_value(json_object_get(value, key));
    const char *outer_clip = walk->clip;
    const json_t *clip = json_object_get(json_object_get(value, "overrides"), "rk_animation.clip");
    if (name != NULL && walk->clip == NULL) {
        walk->clip = json_string_value(clip != NULL ? clip : json_object_get(value, "clip"));
    }
    bool is_drawn = name != NULL && draw_file(walk, file_of_name(walk->assets, name, &walk->arena), value);
    walk->clip = outer_clip;
    for (void *at = json_object_iter(value); !is_drawn && at != NULL; at = json_object_iter_next(value, at)) {
        is_drawn = draw_first(walk, json_object_iter_value(at), key);
    }
    for (size_t i = 0; !is_drawn && i < json_array_size(value); i++) {
        is_drawn = draw_first(walk, json_array_get(value, i), key);
    }
    return is_drawn;
}

static bool draw_file(trail *walk, const char *file, const json_t *holder) {
    static const char *const keys[] = {"map", "sheet", "aseprite", "image", "prefab"};
    const char *kind = file != NULL && walk->files_left > 0 ? rk_kind_of_file(&walk->arena, file) : NULL;
    if (kind == NULL) {
        return false;
    }
    walk->files_left--;
    if (strcmp(kind, "map") == 0) {
        return render_map(NULL, file, walk->thumbnail, NULL);
    }
    rk_json_document json;
    if (!rk_may_mention(file) || !rk_json_load(&json, file, NULL)) {
        return draw_part(file, part_of(holder, walk->clip), walk->thumbnail, NULL);
    }
    bool is_drawn = false;
    for (size_t i = 0; !is_drawn && i < RK_COUNT(keys); i++) {
        is_drawn = draw_first(walk, json.root, keys[i]);
    }
    rk_json_free(&json);
    return is_drawn;
}

/// A scene or a prefab goes by its map, or else its first sprite.
static bool render_document(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)err;
    trail walk = {user, thumbnail, MOST_DEPTH};
    const bool is_drawn = draw_file(&walk, file, NULL);
    rk_arena_free(&walk.arena);
    return is_drawn;
}

/// Appends the files that it names, whether or not they are there.
static void list_named(const char *assets, const char *file, rk_arena *arena, rk_strings *files) {
    rk_text text = {0};
    rk_mentions found = {0};
    if (rk_may_mention(file) && rk_read_text_file(file, &text, NULL)) {
        rk_find_mentions(file, &text, arena, &found);
    }
    for (size_t i = 0; i < found.count; i++) {
        const rk_mention *mention = &found.items[i];
        if (mention->form == RK_MENTION_RELATIVE || mention->form == RK_MENTION_NAME) {
            const char *base = mention->form == RK_MENTION_NAME ? assets : rk_relative_base(file, arena);
            rk_array_push(files, rk_path_join(arena, base, rk_path_with_slashes(arena, mention->text)));
        }
    }
    rk_array_free(&found);
    rk_array_free(&text);
}

static bool render_tileset(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err) {
    (void)err;
    rk_arena arena = {0};
    rk_strings files = {0};
    list_named(user, file, &arena, &files);
    bool is_drawn = false;
    for (size_t i = 0; !is_drawn && i < files.count; i++) {
        is_drawn = draw_part(files.items[i], (picture_part){0}, thumbnail, NULL);
    }
    rk_array_free(&files);
    rk_arena_free(&arena);
    return is_drawn;
}

uint64_t rk_picture_stamp(const char *assets, const char *file) {
    rk_arena arena = {0};
    rk_strings files = {0};
    rk_map seen = {0};
    uint64_t stamp = rk_hash_name(RK_VERSION);
    rk_array_push(&files, file);
    for (size_t i = 0; i < files.count && seen.count < MOST_FILES; i++) {
        const char *next = files.items[i];
        if (!rk_map_get(&seen, rk_hash_name(next), NULL)) {
            rk_map_put(&seen, rk_hash_name(next), 0);
            const rk_file_stamp stamps[] = {rk_file_stamp_of(next),
                                            rk_file_stamp_of(rk_arena_format(&arena, "%s" RK_META_ENDING, next))};
            stamp = rk_hash_combine(stamp, rk_hash_bytes(stamps, sizeof stamps));
            list_named(assets, next, &arena, &files);
        }
    }
    rk_map_free(&seen);
    rk_array_free(&files);
    rk_arena_free(&arena);
    return stamp;
}

void rk_editor_add_pictures(rk_editor *editor) {
    char *assets = rk_arena_format(&editor->arena, "%s/assets", rk_editor_folder(editor));
    const rk_thumbnail_renderer_desc renderers[] = {
        {"image", NULL, "image", render_image},      {"map", NULL, "map", render_map},
        {"sound", NULL, "sound", render_sound},      {"tileset", assets, "tileset", render_tileset},
        {"sheet", assets, "sheet", render_document}, {"prefab", assets, "prefab", render_document},
        {"scene", assets, "scene", render_document},
    };
    for (size_t i = 0; i < RK_COUNT(renderers); i++) {
        rk_editor_add_thumbnail_renderer(editor, &renderers[i]);
    }
}
