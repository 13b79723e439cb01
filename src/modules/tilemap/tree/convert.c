#include "modules/tilemap/tree/schema.h"

#include "base/os/file.h"
#include "base/os/path.h"

typedef struct conversion {
    const char *from, *to; ///< Absolute folders.
    bool has_embedded_image;
    rk_arena arena;
} conversion;

const char *rk_tiled_path_between(rk_arena *arena, const char *folder, const char *file) {
    const char *from = rk_arena_format(arena, "%s/", strcmp(folder, "/") != 0 ? folder : "");
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == file[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    const char *path = file + shared;
    for (const char *at = strchr(from + shared, '/'); at != NULL; at = strchr(at + 1, '/')) {
        path = rk_arena_format(arena, "../%s", path);
    }
    return path;
}

static void move_path(conversion *work, json_t *node, const char *key) {
    const char *path = rk_path_with_slashes(&work->arena, rk_tiled_text(node, key));
    // A colon makes it a URL, or a path from a drive.
    if (strcmp(work->from, work->to) != 0 && path[0] != '\0' && path[0] != '/' && strchr(path, ':') == NULL) {
        const char *file = rk_path_collapse(&work->arena, rk_path_join(&work->arena, work->from, path));
        json_object_set_new(node, key, json_string(rk_tiled_path_between(&work->arena, work->to, file)));
    }
}

static void move_paths(conversion *work, json_t *node, const char *element) {
    const bool is_file = rk_is_among(element, RK_STRINGS("property", "item")) && rk_tiled_says(node, "type", "file");
    const char *key = is_file                           ? "value"
                      : strcmp(element, "tileset") == 0 ? "source"
                      : strcmp(element, "export") == 0  ? "target"
                                                        : "template";
    move_path(work, node, key);
    move_path(work, node, "image");
    work->has_embedded_image |= json_object_get(node, RK_TILED_IMAGE_DATA) != NULL;
    for (const rk_tiled_rule *rule = rk_tiled_rules; rule->member != NULL; rule++) {
        json_t *part = rk_is_among(element, rule->owners) ? json_object_get(node, rule->member) : NULL;
        if (rule->form == RK_TILED_ONE && part != NULL) {
            move_paths(work, part, rule->element);
        }
        for (size_t i = 0; rule->form != RK_TILED_DATA && i < json_array_size(part); i++) {
            json_t *item = json_array_get(part, i);
            const char *inner = rule->form == RK_TILED_LAYERS
                                    ? rk_tiled_xml_name(rk_tiled_layer_types, rk_tiled_text(item, "type"))
                                    : rule->item;
            move_paths(work, item, inner != NULL ? inner : rule->element);
            if (strcmp(rule->member, RK_TILED_MEMBERS) == 0) {
                json_object_set(json_object_get(node, "value"), rk_tiled_text(item, "name"),
                                json_object_get(item, "value"));
            }
        }
    }
}

static bool choose_syntax(json_t *tree, const char *output, rk_error *err) {
    const char *kind = rk_tiled_text(tree, "type");
    const char *const *endings = strcmp(kind, "map") == 0       ? RK_STRINGS(".tmx", ".tmj")
                                 : strcmp(kind, "tileset") == 0 ? RK_STRINGS(".tsx", ".tsj")
                                                                : RK_STRINGS(".tx", ".tj");
    const bool is_xml = rk_ends_with_ignoring_case(output, endings[0]);
    json_object_set_new(tree, RK_TILED_IS_XML, json_boolean(is_xml));
    return is_xml || rk_ends_with_ignoring_case(output, endings[1]) || rk_ends_with_ignoring_case(output, ".json") ||
           rk_fail(err, RK_CODE_MAP_OUTPUT_FORMAT, (rk_place){output},
                   "the name says no format for a %s; end it with %s, %s or .json", kind, endings[0], endings[1]);
}

static bool save(json_t *tree, const char *input, const char *output, rk_error *err) {
    conversion work = {0};
    work.from = rk_path_absolute(&work.arena, rk_path_folder(&work.arena, input));
    work.to = rk_path_absolute(&work.arena, rk_path_folder(&work.arena, output));
    move_paths(&work, tree, rk_tiled_text(tree, "type"));
    rk_arena_free(&work.arena);
    if (work.has_embedded_image && !rk_tiled_flag(tree, RK_TILED_IS_XML)) {
        return rk_fail(err, RK_CODE_MAP_OUTPUT_FORMAT, (rk_place){input},
                       "an image is embedded here, which Tiled's JSON cannot hold; convert it to XML instead");
    }
    rk_text text = {0};
    rk_tiled_tree_write(tree, &text);
    const bool is_saved = rk_write_file(output, text.items, text.count, err);
    rk_array_free(&text);
    return is_saved;
}

/// It is loaded as a game would, so that a broken one is never passed on without a word.
static bool is_sound(const json_t *tree, const char *input, rk_report *report) {
    if (!rk_tiled_says(tree, "type", "map")) {
        return true;
    }
    rk_map_model *model = rk_map_model_load(input, report);
    const bool is_loaded = model != NULL;
    rk_map_model_destroy(model);
    return is_loaded;
}

bool rk_tiled_convert(const char *input, const char *output, rk_report *report) {
    rk_text source = {0};
    rk_error err = {0};
    json_t *tree = rk_read_text_file(input, &source, &err) ? rk_tiled_tree_read(input, &source, &err) : NULL;
    const bool ok = tree != NULL && choose_syntax(tree, output, &err) && is_sound(tree, input, report) &&
                    save(tree, input, output, &err);
    if (!ok && err.code != 0) {
        rk_report_add(report, &err);
    }
    json_decref(tree);
    rk_array_free(&source);
    return ok;
}
