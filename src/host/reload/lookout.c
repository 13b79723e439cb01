#include "host/reload/lookout.h"

#include "assets/watcher.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include <retick/requests.h>

#define ASSETS "assets/"

typedef struct watched_folder {
    const char *path;
    rk_watcher *watcher;
} watched_folder;

struct rk_lookout {
    RK_ARRAY(watched_folder) folders; ///< The project's first, which alone is watched at any depth.
    const char *project_as_named;
    rk_map known; ///< The hashes of the paths of inputs, and of folders outside.
    rk_arena arena, scratch;
};

rk_lookout *rk_lookout_create(const char *project_folder) {
    rk_lookout *lookout = RK_NEW(rk_lookout, 1);
    const char *path = rk_path_absolute(&lookout->arena, project_folder);
    lookout->project_as_named = rk_arena_string(&lookout->arena, project_folder);
    rk_array_push(&lookout->folders, (watched_folder){path, rk_watcher_create(path)});
    return lookout;
}

void rk_lookout_destroy(rk_lookout *lookout) {
    if (lookout == NULL) {
        return;
    }
    for (size_t i = 0; i < lookout->folders.count; i++) {
        rk_watcher_destroy(lookout->folders.items[i].watcher);
    }
    rk_array_free(&lookout->folders);
    rk_map_free(&lookout->known);
    rk_arena_free(&lookout->arena);
    rk_arena_free(&lookout->scratch);
    free(lookout);
}

static bool is_known(const rk_lookout *lookout, const char *path) {
    return rk_map_get(&lookout->known, rk_hash_name(path), NULL);
}

void rk_lookout_add(rk_lookout *lookout, const rk_text *inputs) {
    const char *project = rk_arena_format(&lookout->scratch, "%s/", lookout->folders.items[0].path);
    for (size_t at = 0; at < inputs->count; at += strlen(inputs->items + at) + 1) {
        const char *path = inputs->items + at;
        const char *folder = rk_path_folder(&lookout->scratch, path);
        rk_map_put(&lookout->known, rk_hash_name(path), 0);
        if (!rk_starts_with(path, project) && !is_known(lookout, folder)) {
            rk_map_put(&lookout->known, rk_hash_name(folder), 0);
            rk_array_push(&lookout->folders, (watched_folder){rk_arena_string(&lookout->arena, folder),
                                                              rk_watcher_create_shallow(folder)});
        }
    }
}

static bool has_ending(const char *path, const char *const *endings) {
    while (*endings != NULL && !rk_ends_with_ignoring_case(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

static rk_saved_kind weigh_asset(const rk_catalog *catalog, const char *path) {
    const rk_asset *asset = rk_catalog_find(catalog, rk_hash_name(path));
    const char *kind = asset != NULL && asset->kind != NULL ? asset->kind : "";
    if (rk_is_among(kind, RK_STRINGS("image", "sound", "font", "shader", "theme", "strings"))) {
        return RK_SAVED_FOR_FRAMES;
    }
    const bool is_for_ticks = rk_is_among(kind, RK_STRINGS("scene", "map", "map part", "sheet")) ||
                              has_ending(path, RK_STRINGS(".data", ".prefab"));
    return is_for_ticks ? RK_SAVED_FOR_TICKS : RK_SAVED_OTHER_ASSET;
}

static rk_saved_kind weigh_in_project(const rk_catalog *catalog, const char *path) {
    if (rk_starts_with(path, ASSETS)) {
        return weigh_asset(catalog, path + strlen(ASSETS));
    }
    const bool is_among_code = rk_starts_with(path, "scripts/") || rk_starts_with(path, "plugins/");
    const bool is_code = is_among_code && has_ending(path, RK_STRINGS(".c", ".h", ".so", "/plugin.json"));
    return is_code || strcmp(path, "game.json") == 0 ? RK_SAVED_CODE : RK_SAVED_NOTHING;
}

static rk_saved weigh(rk_lookout *lookout, const watched_folder *folder, const rk_catalog *catalog, const char *name) {
    const char *path = rk_path_join(&lookout->scratch, folder->path, name);
    if (folder != lookout->folders.items) {
        return (rk_saved){is_known(lookout, path) ? RK_SAVED_CODE : RK_SAVED_NOTHING, path};
    }
    return (rk_saved){is_known(lookout, path) ? RK_SAVED_CODE : weigh_in_project(catalog, name),
                      rk_path_join(&lookout->scratch, lookout->project_as_named, name)};
}

rk_saved rk_lookout_poll(rk_lookout *lookout, const rk_catalog *catalog, rk_report *report) {
    rk_saved weightiest = {0};
    rk_arena_free(&lookout->scratch);
    for (size_t i = 0; i < lookout->folders.count; i++) {
        const watched_folder *folder = &lookout->folders.items[i];
        const rk_file_changes changes = rk_watcher_poll(folder->watcher, rk_clock_ns(), report);
        weightiest = changes.may_be_any ? (rk_saved){RK_SAVED_CODE, folder->path} : weightiest;
        for (size_t j = 0; j < changes.count; j++) {
            const rk_saved saved = weigh(lookout, folder, catalog, changes.paths[j]);
            weightiest = saved.kind > weightiest.kind ? saved : weightiest;
        }
    }
    return weightiest;
}
