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

/// Ticks must go on reading what the scene began with. Unless the host reloads the game, a maker should hear of that.
static void log_change(const rk_game *game, const rk_asset *asset, bool is_new) {
    const bool is_map_or_sheet = asset->kind != NULL && rk_is_among(asset->kind, RK_STRINGS("map", "sheet"));
    const bool is_for_ticks = rk_asset_has_extension(asset, ".data") || rk_asset_has_extension(asset, ".prefab") ||
                              (is_map_or_sheet && !is_new);
    const bool must_wait = is_for_ticks && !game->is_reloaded_on_saving;
    RK_LOG(game->logger, must_wait ? RK_LOG_INFO : RK_LOG_DEBUG, "assets", "%s %s%s", asset->path,
           is_new ? "is new" : "is reloaded", must_wait ? "; ticks get it when a scene is next loaded" : "");
}

static void announce_reload(void *user, const rk_loaded_asset *loaded) {
    rk_game *game = user;
    const rk_asset *asset = rk_catalog_find(rk_assets_catalog(game->assets), loaded->id);
    if (asset != NULL) {
        log_change(game, asset, false);
        RK_PUBLISH(game->events, rk_asset_reloaded, &(rk_asset_reloaded){asset->id, asset->path});
    }
}

bool rk_game_pump_assets(rk_game *game) {
    // A slip in a file that is being edited is shown at once, but only counts if it is still there at the end.
    rk_report uncounted = {game->report->receive, game->report->user};
    const bool is_busy = rk_assets_pump(game->assets, announce_reload, game, &uncounted);
    for (const rk_asset *asset; (asset = rk_assets_take_added(game->assets)) != NULL;) {
        log_change(game, asset, true);
        RK_PUBLISH(game->events, rk_asset_added, &(rk_asset_added){asset->id, asset->path});
    }
    return is_busy;
}
