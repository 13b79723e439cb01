#include "modules/tilemap/tiled/node.h"

#include "base/os/file.h"
#include "modules/tilemap/codes.h"
#include <stdarg.h>
#include <stdio.h>

bool rk_tiled_fail(rk_tiled_status *status, uint32_t code, rk_place place, const char *format, ...) {
    if (status->failed) {
        return false;
    }
    status->failed = true;
    char message[RK_ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return rk_report_error(status->report, code, place, "%s", message);
}

/// Early versions of Tiled wrote no "type", so a member that only that kind of file has will do instead.
static const char *kind_of_json(const json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (type != NULL) {
        return type;
    }
    if (json_object_get(root, "layers") != NULL || json_object_get(root, "jsonVersion") != NULL) {
        return "map";
    }
    if (json_object_get(root, "object") != NULL) {
        return "template";
    }
    return json_object_get(root, "tilewidth") != NULL ? "tileset" : "";
}

const char *rk_tiled_kind(rk_tiled_node root) {
    return root.element != NULL ? root.element->name : kind_of_json(root.object);
}

static bool check_kind(rk_tiled_node root, const char *kind) {
    const char *found = rk_tiled_kind(root);
    if (kind == NULL || strcmp(found, kind) == 0) {
        return true;
    }
    rk_tiled_status *status = root.file->status;
    const rk_place place = rk_tiled_place(root, NULL);
    if (strcmp(found, "map") == 0 || strcmp(found, "tileset") == 0 || strcmp(found, "template") == 0) {
        return rk_tiled_fail(status, RK_CODE_MAP_WRONG_FILE, place, "this is a Tiled %s, not a %s; name a %s instead",
                             found, kind, kind);
    }
    if (json_object_get(root.object, "layerInstances") != NULL) {
        return rk_tiled_fail(status, RK_CODE_MAP_WRONG_FILE, place,
                             "this is one level of an LDtk project; name the project's .ldtk file instead");
    }
    return rk_tiled_fail(status, RK_CODE_MAP_WRONG_FILE, place, "this is not a Tiled %s; name one that Tiled saved",
                         kind);
}

static bool parse(rk_tiled_node *root, const rk_text *source, const char *kind, rk_error *err) {
    rk_tiled_file *file = root->file;
    const char *text = rk_text_string(source);
    const char first = text[strspn(text, " \t\r\n")];
    if (first == '<') {
        root->element = rk_xml_parse(&file->xml, file->path, source, err);
        return root->element != NULL;
    }
    if (first != '{') {
        return rk_fail(err, RK_CODE_MAP_WRONG_FILE, (rk_place){file->path, 1, 1},
                       "the file is %s; name a %s that Tiled or LDtk saved",
                       source->count == 0 ? "empty" : "neither XML nor a JSON object", kind != NULL ? kind : "file");
    }
    const bool parsed = rk_json_parse(&file->json, file->path, text, source->count, err);
    root->object = parsed ? file->json.root : NULL;
    return parsed;
}

static rk_tiled_node start(rk_tiled_file *file, rk_tiled_status *status, const char *path) {
    *file = (rk_tiled_file){.status = status, .path = rk_arena_string(status->arena, path)};
    return (rk_tiled_node){.file = file};
}

static rk_tiled_node refuse(rk_tiled_file *file, const rk_error *err) {
    file->status->failed = true;
    rk_report_add(file->status->report, err);
    return (rk_tiled_node){.file = file};
}

rk_tiled_node rk_tiled_open_text(rk_tiled_file *file, rk_tiled_status *status, const char *path, const rk_text *source,
                                 const char *kind) {
    rk_tiled_node root = start(file, status, path);
    rk_error err = {0};
    if (!parse(&root, source, kind, &err)) {
        return refuse(file, &err);
    }
    return check_kind(root, kind) ? root : (rk_tiled_node){.file = file};
}

rk_tiled_node rk_tiled_open(rk_tiled_file *file, rk_tiled_status *status, const char *path, const char *kind) {
    rk_tiled_node root = start(file, status, path);
    rk_text source = {0};
    rk_error err = {0};
    if (!status->failed) {
        root = rk_read_text_file(path, &source, &err) ? rk_tiled_open_text(file, status, path, &source, kind)
                                                      : refuse(file, &err);
    }
    rk_array_free(&source);
    return root;
}

rk_tiled_node rk_tiled_open_tree(rk_tiled_file *file, rk_tiled_status *status, const char *path, json_t *root) {
    rk_tiled_node node = start(file, status, path);
    file->is_tree = true;
    node.object = root;
    return node;
}

void rk_tiled_close(rk_tiled_file *file) {
    rk_arena_free(&file->xml);
    rk_json_free(&file->json);
}
