#include "runtime/data.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "runtime/codes.h"
#include "runtime/values.h"

static const rk_node_codes codes = {
    .format = RK_CODE_DATA_FORMAT,
    .wrong_type = RK_CODE_SCENE_WRONG_TYPE,
    .out_of_range = RK_CODE_SCENE_OUT_OF_RANGE,
    .unknown_key = RK_CODE_SCENE_UNKNOWN_KEY,
};

static void report_unknown_type(const rk_game_types *types, const rk_node *node, const char *name) {
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < types->count; i++) {
        if (types->types[i]->role == RK_ROLE_DATA) {
            rk_nearest_offer(&nearest, types->types[i]->name);
        }
    }
    rk_report_error(node->reader->report, RK_CODE_DATA_UNKNOWN_TYPE, rk_node_place(node),
                    "the game has no data type '%s'; %s", name,
                    rk_suggest(nearest.best, "declare it in a script with RK_DATA").text);
}

static const rk_type *read_type(const rk_import *import, const rk_game_types *types, const rk_node *root) {
    const rk_node node = rk_node_member(root, "type");
    const char *name = json_string_value(node.value);
    if (!name) {
        rk_report_error(import->report, RK_CODE_DATA_NO_TYPE, rk_node_place(&node),
                        "this file names no type; give the name of its RK_DATA struct, as in \"type\": \"Weapon\"");
        return NULL;
    }
    const rk_type *type = rk_game_types_find(types, name);
    if (!type || type->role != RK_ROLE_DATA) {
        report_unknown_type(types, &node, name);
        return NULL;
    }
    const rk_asset *asset = rk_catalog_find(rk_import_catalog(import), rk_hash_name(import->path));
    const char *kind = asset ? asset->kind : NULL;
    if (!kind || strcmp(kind + strlen(RK_DATA_KIND_PREFIX), name) != 0) {
        rk_report_error(import->report, RK_CODE_DATA_TYPE_CHANGED, rk_node_place(&node),
                        "this file did not plainly say \"type\": \"%s\" when the game started; write it so, and start "
                        "the game again",
                        name);
        return NULL;
    }
    return type;
}

static void *read_document(rk_import *import, const rk_game_types *types, const rk_node *root) {
    if (!rk_node_check_format(root, RK_DATA_FORMAT)) {
        return NULL;
    }
    rk_node_check_keys(root, (const char *const[]){"format", "type", "fields", NULL});
    const rk_type *type = read_type(import, types, root);
    if (!type) {
        return NULL;
    }
    void *value = rk_import_alloc(import, 1, type->size);
    rk_value_set_defaults(type, value);
    const rk_node fields = rk_node_member(root, "fields");
    if (fields.value) {
        rk_value_reader reader = {.catalog = rk_import_catalog(import), .arena = rk_import_arena(import)};
        rk_read_value(&reader, &fields, type, value);
    }
    rk_import_summarise(import, (rk_asset_summary){type, rk_value_hash(type->id, type, value)});
    return value;
}

static void *import_data(rk_import *import, void *user) {
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, import->file, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    const rk_node_reader reader = {&document, import->report, &codes, "the data file"};
    const rk_node root = rk_node_root(&reader);
    void *value = read_document(import, user, &root);
    rk_json_free(&document);
    return value;
}

rk_importer rk_data_importer(rk_game_types *types) {
    static const char *const extensions[] = {".data", NULL};
    return (rk_importer){.name = "data", .extensions = extensions, .import = import_data, .user = types};
}
