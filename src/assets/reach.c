#include "assets/reach.h"

#include "assets/targets.h"
#include "base/hash.h"

static void add_mentions(rk_asset_graph *graph, const rk_targets *targets, const char *source, const rk_text *text) {
    rk_arena arena = {0};
    rk_mentions found = {0};
    rk_find_mentions(source, text, &arena, &found);
    for (size_t i = 0; i < found.count; i++) {
        const char *target = rk_mention_target(targets, source, &found.items[i], &arena);
        if (target && !rk_starts_with(target, "..") && !found.items[i].is_output) {
            rk_asset_graph_add(graph, source, target);
        }
    }
    rk_array_free(&found);
    rk_arena_free(&arena);
}

/// Whatever their endings, they are read as C.
static void add_built_files(rk_asset_graph *graph, const rk_targets *targets, const rk_text *paths) {
    for (size_t at = 0; at < paths->count; at += strlen(paths->items + at) + 1) {
        rk_text text = {0};
        if (rk_read_text_file(paths->items + at, &text, NULL)) {
            add_mentions(graph, targets, "../scripts.c", &text);
        }
        rk_array_free(&text);
    }
}

static bool is_code(const char *source) {
    return rk_starts_with(source, "../") && strcmp(source, "../game.json") != 0;
}

void rk_usage_build(rk_asset_graph *graph, const rk_usage_desc *desc) {
    const rk_catalog *catalog = desc->catalog;
    rk_arena arena = {0};
    rk_strings sources = {0};
    rk_text text = {0};
    rk_targets targets;
    rk_targets_init(&targets, catalog, NULL);
    rk_list_sources(catalog, desc->importers, desc->importer_count, &arena, &sources);
    for (size_t i = 0; catalog->folder && i < sources.count; i++) {
        const char *source = sources.items[i];
        if (desc->built_from && is_code(source)) {
            continue;
        }
        if (!rk_may_mention(source)) {
            const rk_asset *asset = rk_catalog_find(catalog, rk_hash_name(source));
            rk_asset_graph_add_file(graph, catalog, asset,
                                    rk_asset_importer(asset, desc->importers, desc->importer_count), &(rk_report){0});
        } else if (rk_read_text_file(rk_catalog_file(catalog, source, &arena), &text, NULL)) {
            add_mentions(graph, &targets, source, &text);
        }
        text.count = 0;
        rk_text_append(&text, "");
        if (desc->unsaved) {
            desc->unsaved(desc->user, source, &text);
            add_mentions(graph, &targets, source, &text);
        }
    }
    if (desc->built_from) {
        add_built_files(graph, &targets, desc->built_from);
    }
    rk_targets_free(&targets);
    rk_array_free(&text);
    rk_array_free(&sources);
    rk_arena_free(&arena);
}

static bool is_root(const rk_asset_graph *graph, const rk_asset *asset) {
    const rk_path_list users = rk_asset_graph_dependants(graph, asset->path);
    bool is_named = false;
    for (size_t i = 0; i < users.count; i++) {
        is_named |= rk_starts_with(users.items[i], "../");
    }
    return is_named || rk_asset_has_extension(asset, ".scene");
}

void rk_usage_reach(const rk_asset_graph *graph, const rk_catalog *catalog, rk_map *reached) {
    rk_strings waiting = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (is_root(graph, &catalog->assets.items[i])) {
            rk_array_push(&waiting, catalog->assets.items[i].path);
        }
    }
    while (waiting.count > 0) {
        const char *path = waiting.items[--waiting.count];
        const uint64_t id = rk_hash_name(path);
        const rk_path_list named = rk_asset_graph_dependencies(graph, path);
        for (size_t i = 0; i < named.count && !rk_map_get(reached, id, NULL); i++) {
            rk_array_push(&waiting, named.items[i]);
        }
        rk_map_put(reached, id, 0);
    }
    rk_array_free(&waiting);
}
