#include "assets/graph.h"

#include "assets/import.h"
#include "assets/kinds.h"
#include "base/hash.h"
#include "base/json_stream.h"

typedef struct rk_graph_node {
    const char *path;
    rk_strings dependencies, dependants;
} rk_graph_node;

static bool looks_like_a_reference(const rk_catalog *catalog, const char *text) {
    if (!rk_guid_is_zero(rk_guid_of_name(text)) || rk_has_built_in_ending(text)) {
        return true;
    }
    return rk_catalog_find(catalog, rk_hash_name(text)) != NULL;
}

/// It goes by the look of a string rather than its field's type, so that it works while the scripts do not build.
/// At worst it takes a file's name in some text for a reference, and keeps that file in an export.
static void list_strings(rk_import *import, json_t *value) {
    if (json_is_string(value) && looks_like_a_reference(rk_import_catalog(import), json_string_value(value))) {
        rk_import_depend(import, json_string_value(value));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        list_strings(import, json_object_iter_value(at));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        list_strings(import, json_array_get(value, i));
    }
}

static void list_document(rk_import *import) {
    rk_json_stream stream;
    rk_error err;
    if (!rk_json_stream_open(&stream, import->file, NULL, "entities", &err)) {
        rk_report_add(import->report, &err);
        return;
    }
    list_strings(import, stream.outline.root);
    while (rk_json_stream_next(&stream, &err)) {
        list_strings(import, stream.item.root);
    }
    if (stream.failed) {
        rk_report_add(import->report, &err);
    }
    rk_json_stream_close(&stream);
}

static size_t node_of(rk_asset_graph *graph, const char *path) {
    uint64_t index = graph->nodes.count;
    if (!rk_map_get(&graph->index_by_id, rk_hash_name(path), &index)) {
        rk_map_put(&graph->index_by_id, rk_hash_name(path), index);
        rk_array_push(&graph->nodes, (rk_graph_node){rk_arena_string(&graph->arena, path)});
    }
    return index;
}

void rk_asset_graph_add(rk_asset_graph *graph, const char *from_path, const char *to_path) {
    const size_t from_index = node_of(graph, from_path);
    const size_t to_index = node_of(graph, to_path);
    rk_graph_node *from = &graph->nodes.items[from_index];
    rk_graph_node *to = &graph->nodes.items[to_index];
    // One file's edges are added together, so a repeat is always the last.
    if (to->dependants.count == 0 || to->dependants.items[to->dependants.count - 1] != from->path) {
        rk_array_push(&to->dependants, from->path);
        rk_array_push(&from->dependencies, to->path);
    }
}

void rk_asset_graph_add_file(rk_asset_graph *graph, const rk_catalog *catalog, const rk_asset *asset,
                             const rk_importer *importer, rk_report *report) {
    rk_import_call call = rk_import_call_begin(catalog, asset, report);
    if (importer && importer->list_dependencies) {
        importer->list_dependencies(&call.import, importer->user);
    } else if (rk_asset_has_extension(asset, ".scene") || rk_asset_has_extension(asset, ".prefab") ||
               rk_asset_has_extension(asset, ".data") || rk_asset_has_extension(asset, ".sheet")) {
        list_document(&call.import);
    }
    for (size_t at = 0; at < call.dependencies.count; at++) {
        rk_asset_graph_add(graph, asset->path, call.dependencies.items[at]);
    }
    rk_import_call_end(&call);
}

void rk_asset_graph_build(rk_asset_graph *graph, const rk_catalog *catalog, const rk_importer *importers,
                          size_t importer_count, rk_report *report) {
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        rk_asset_graph_add_file(graph, catalog, asset, rk_asset_importer(asset, importers, importer_count), report);
    }
}

void rk_asset_graph_free(rk_asset_graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        rk_array_free(&graph->nodes.items[i].dependencies);
        rk_array_free(&graph->nodes.items[i].dependants);
    }
    rk_array_free(&graph->nodes);
    rk_map_free(&graph->index_by_id);
    rk_arena_free(&graph->arena);
}

static rk_graph_node find_node(const rk_asset_graph *graph, const char *path) {
    uint64_t index = 0;
    return rk_map_get(&graph->index_by_id, rk_hash_name(path), &index) ? graph->nodes.items[index] : (rk_graph_node){0};
}

rk_path_list rk_asset_graph_dependencies(const rk_asset_graph *graph, const char *path) {
    const rk_strings paths = find_node(graph, path).dependencies;
    return (rk_path_list){paths.items, paths.count};
}

rk_path_list rk_asset_graph_dependants(const rk_asset_graph *graph, const char *path) {
    const rk_strings paths = find_node(graph, path).dependants;
    return (rk_path_list){paths.items, paths.count};
}
