#include "modules/tilemap/importers.h"

#include "assets/import.h"
#include "base/hash.h"
#include "modules/tilemap/model.h"
#include "modules/tilemap/object_prefabs.h"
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
    depend_on_path(import, node, "externalRelPath");
    depend_on_path(import, node, "bgRelPath");
    if (json_object_get(node.object, "tileGridSize") != NULL) {
        depend_on_path(import, node, "relPath");
    }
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

static void list_prefabs(rk_import *import, const rk_map_model *model) {
    rk_prefab_classes classes = {.catalog = rk_import_catalog(import)};
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            const rk_asset *prefab = rk_object_prefab(&classes, model, &layer->objects.items[j], &(rk_report){0});
            const char *name = rk_object_class(model, &layer->objects.items[j]);
            if (prefab != NULL || rk_class_is_path(name)) {
                rk_import_depend(import, prefab != NULL ? prefab->path : name);
            }
        }
    }
    rk_prefab_classes_free(&classes);
}

static void list_map_dependencies(rk_import *import, void *user) {
    list_dependencies(import, user);
    // A class may come from a template or a tile, so this takes the whole map. It is read in a call of its own, since
    // what those files name is not the map's dependency, and what is wrong with them is not for a listing to say.
    const rk_catalog *catalog = rk_import_catalog(import);
    rk_report quiet = {0};
    rk_import_call call = rk_import_call_begin(catalog, rk_catalog_find(catalog, rk_hash_name(import->path)), &quiet);
    rk_map_model *model = rk_map_model_import(&call.import);
    if (model != NULL) {
        list_prefabs(import, model);
        for (size_t i = 0; i < model->other_levels.count; i++) {
            list_prefabs(import, model->other_levels.items[i]);
        }
        rk_map_model_destroy(model);
    }
    rk_import_call_end(&call);
}

const rk_importer rk_map_importer = {
    .name = "map",
    .extensions = (const char *const[]){".tmx", ".tmj", ".ldtk", NULL},
    .import = import_map,
    .destroy = destroy_map,
    .list_dependencies = list_map_dependencies,
};

const rk_importer rk_map_part_importer = {
    .name = "map part",
    .extensions = (const char *const[]){".tsx", ".tsj", ".tx", ".tj", NULL},
    .list_dependencies = list_dependencies,
};
