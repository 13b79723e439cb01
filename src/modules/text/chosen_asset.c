#include "modules/text/chosen_asset.h"

#include "assets/manager.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"

static void hear_of_reload(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rk_chosen_asset *chosen = user;
    chosen->has_tried = chosen->has_tried && event->id != chosen->id;
}

void rk_chosen_asset_start(rk_chosen_asset *chosen, rk_game *game, const char *kind, const char *option) {
    const char *name = rk_options_text(game->options, option);
    rk_report quiet = {0};
    const rk_asset *asset =
        name[0] != '\0' ? rk_catalog_resolve(rk_assets_catalog(game->assets), name, kind, (rk_place){0}, &quiet) : NULL;
    *chosen = (rk_chosen_asset){game, kind, asset != NULL ? asset->id : 0};
    RK_SUBSCRIBE(game->events, rk_asset_reloaded, hear_of_reload, .user = chosen, .owner = chosen);
}

void rk_chosen_asset_set(rk_chosen_asset *chosen, uint64_t id) {
    chosen->has_tried = chosen->has_tried && id == chosen->id;
    chosen->id = id;
}

const void *rk_chosen_asset_value(rk_chosen_asset *chosen) {
    if (!chosen->has_tried) {
        const rk_loaded_asset *before = chosen->loaded;
        rk_game *game = chosen->game;
        chosen->has_tried = true;
        chosen->loaded =
            chosen->id != 0 ? rk_assets_load_id(game->assets, chosen->id, chosen->kind, game->report) : NULL;
        rk_asset_release(before);
    }
    return chosen->loaded != NULL ? chosen->loaded->value : NULL;
}

void rk_chosen_asset_end(rk_chosen_asset *chosen) {
    rk_events_drop_owner(chosen->game->events, chosen);
    rk_asset_release(chosen->loaded);
}

void rk_check_asset_option(const rk_scene *scene, const char *kind, const char *option, rk_report *report) {
    const rk_game *game = scene->game;
    const char *name = rk_options_text(game->options, option);
    if (name[0] != '\0') {
        rk_catalog_resolve(rk_assets_catalog(game->assets), name, kind, rk_options_origin(game->options, option).place,
                           report);
    }
}
