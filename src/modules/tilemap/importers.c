#include "modules/tilemap/importers.h"

#include "assets/manager.h"
#include "modules/tilemap/model.h"
#include "modules/tilemap/tiled/node.h"

static void *import_map(rk_import *import, void *user) {
    (void)user;
    return rk_map_model_import(import);
}

static void destroy_map(void *value, void *user) {
    (void)user;
    rk_map_model_destroy(value);
}

static void depend_on_path(rk_import *import, rk_tiled_node node, const char *key) {
    const bool is_text = node.element != NULL || json_is_string(json_object_get(node.object, key));
    const char *file = is_text ? rk_tiled_path(node, key) : NULL;
    if (file != NULL) {
        rk_import_depend_on_file(import, file);
    }
}

static void list_own_paths(rk_import *import, rk_tiled_node node) {
    depend_on_path(import, node, "source");
    depend_on_path(import, node, "image");
    depend_on_path(import, node, "template");
    const char *type = node.element != NULL ? rk_xml_attribute(node.element, "type")
                                            : json_string_value(json_object_get(node.object, "type"));
    if (type != NULL && strcmp(type, "file") == 0) {
        depend_on_path(import, node, "value");
    }
}

static void list_xml(rk_import *import, rk_tiled_file *file, const rk_xml_element *element) {
    list_own_paths(import, (rk_tiled_node){.file = file, .element = element});
    for (const rk_xml_element *child = element->first_child; child != NULL; child = child->next) {
        list_xml(import, file, child);
    }
}

static void list_json(rk_import *import, rk_tiled_file *file, json_t *value) {
    if (json_is_object(value)) {
        list_own_paths(import, (rk_tiled_node){.file = file, .object = value});
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        // The members of a class property have names of the maker's choosing.
        if (strcmp(json_object_iter_key(at), "value") != 0) {
            list_json(import, file, json_object_iter_value(at));
        }
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        list_json(import, file, json_array_get(value, i));
    }
}

static void list_dependencies(rk_import *import, void *user) {
    (void)user;
    rk_tiled_status status = {.report = import->report, .arena = rk_import_arena(import)};
    rk_tiled_file file;
    const rk_tiled_node root = rk_tiled_open(&file, &status, import->file, NULL);
    if (root.element != NULL) {
        list_xml(import, &file, root.element);
    } else {
        list_json(import, &file, root.object);
    }
    rk_tiled_close(&file);
}

const rk_importer rk_map_importer = {
    .name = "map",
    .extensions = (const char *const[]){".tmx", ".tmj", NULL},
    .import = import_map,
    .destroy = destroy_map,
    .list_dependencies = list_dependencies,
};

const rk_importer rk_map_part_importer = {
    .name = "map part",
    .extensions = (const char *const[]){".tsx", ".tsj", ".tx", ".tj", NULL},
    .list_dependencies = list_dependencies,
};
