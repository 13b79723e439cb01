#pragma once
#include <retick/asset_manager.h>
#include <retick/reflect.h>

/// The `user` of the importers that need a game's types.
typedef struct rk_game_types {
    const rk_type *const *types; ///< Of every role, from every module.
    size_t count;
} rk_game_types;

typedef struct rk_runtime_importers {
    rk_importer items[4];
    size_t count;
} rk_runtime_importers;

/// The importers of data assets and prefabs. `types` must outlive the manager.
rk_runtime_importers rk_runtime_importers_for(rk_game_types *types);
/// Returns NULL if the game has no type of that name.
const rk_type *rk_game_types_find(const rk_game_types *types, const char *name);
