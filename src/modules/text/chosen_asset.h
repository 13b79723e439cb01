#pragma once
#include <retick/asset_manager.h>
#include <retick/builder.h>

/// The one asset of a kind that is in use, such as the theme. It is loaded when first needed, and follows its file.
typedef struct rk_chosen_asset {
    rk_game *game;
    const char *kind;
    uint64_t id;
    bool has_tried;
    const rk_loaded_asset *loaded;
} rk_chosen_asset;

/// Starts with the file that a text option names, if any. `chosen` must stay where it is until it is ended.
void rk_chosen_asset_start(rk_chosen_asset *chosen, rk_game *game, const char *kind, const char *option);
void rk_chosen_asset_set(rk_chosen_asset *chosen, uint64_t id);
/// NULL if there is none, or it cannot be loaded, which is reported once. It lasts until the next call or frame.
const void *rk_chosen_asset_value(rk_chosen_asset *chosen);
void rk_chosen_asset_end(rk_chosen_asset *chosen);

/// For a scene listener: reports an option that names no asset of that kind.
void rk_check_asset_option(const rk_scene *scene, const char *kind, const char *option, rk_report *report);
