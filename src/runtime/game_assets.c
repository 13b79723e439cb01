#include "runtime/game_assets.h"

#include "assets/manager.h"
#include "base/os/path.h"
#include <rk_core_module.h>

static void list_types(rk_builder *parts, const rk_module *module) {
    for (const rk_type *const *type = module->types; type != NULL && *type != NULL; type++) {
        rk_array_push(&parts->types, *type);
    }
}

void rk_builder_prepare_assets(rk_builder *builder) {
    list_types(builder, &rk_core_module);
    for (size_t i = 0; i < builder->modules.count; i++) {
        list_types(builder, builder->modules.items[i]);
    }
    builder->game_types = (rk_game_types){.types = builder->types.items, .count = builder->types.count};
    rk_catalog_add_kinds(&builder->project.catalog, builder->importers.items, builder->importers.count);
}

rk_assets *rk_assets_create(rk_services *services, const rk_assets_desc *desc, rk_error *err) {
    const rk_game *game = RK_SERVICE(services, rk_game, err);
    const rk_builder *parts = game->parts;
    const rk_manager_desc manager = {.catalog = &parts->project.catalog,
                                     .importers = parts->importers.items,
                                     .importer_count = parts->importers.count,
                                     .worker_count = desc->worker_count,
                                     .watch = game->settings.watches_assets,
                                     .game = game,
                                     .report = game->report};
    if (desc->folder == NULL) {
        return rk_assets_open(&manager);
    }
    rk_arena arena = {0};
    rk_assets *assets = rk_assets_open_folder(rk_path_join(&arena, parts->project.folder, desc->folder), manager, err);
    rk_arena_free(&arena);
    return assets;
}

/// Ticks must go on reading what the scene began with, and a maker who sees no change should hear why.
static void log_change(const rk_game *game, const rk_asset *asset, bool is_new) {
    const char *change = is_new ? "is new" : "is reloaded";
    if (rk_asset_has_extension(asset, ".data") || rk_asset_has_extension(asset, ".prefab")) {
        RK_LOG(game->logger, RK_LOG_INFO, "assets", "%s %s; ticks get it when a scene is next loaded", asset->path,
               change);
    } else if (!is_new && asset->kind != NULL && strcmp(asset->kind, "map") == 0) {
        RK_LOG(game->logger, RK_LOG_INFO, "assets",
               "%s %s and drawn anew; its solid tiles and spawned objects change when a scene is next loaded",
               asset->path, change);
    } else if (!is_new && asset->kind != NULL && strcmp(asset->kind, "sheet") == 0) {
        RK_LOG(game->logger, RK_LOG_INFO, "assets",
               "%s %s and drawn anew; its clips and boxes change when a scene is next loaded", asset->path, change);
    } else {
        RK_LOG(game->logger, RK_LOG_DEBUG, "assets", "%s %s", asset->path, change);
    }
}

static void announce_reload(void *user, const rk_loaded_asset *loaded) {
    rk_game *game = user;
    const rk_asset *asset = rk_catalog_find(rk_assets_catalog(game->assets), loaded->id);
    if (asset != NULL) {
        log_change(game, asset, false);
        RK_PUBLISH(game->events, rk_asset_reloaded, &(rk_asset_reloaded){asset->id, asset->path});
    }
}

void rk_game_pump_assets(rk_game *game) {
    // A slip in a file that is being edited is shown at once, but only counts if it is still there at the end.
    rk_report uncounted = {game->report->receive, game->report->user};
    rk_assets_pump(game->assets, announce_reload, game, &uncounted);
    for (const rk_asset *asset; (asset = rk_assets_take_added(game->assets)) != NULL;) {
        log_change(game, asset, true);
        RK_PUBLISH(game->events, rk_asset_added, &(rk_asset_added){asset->id, asset->path});
    }
}
