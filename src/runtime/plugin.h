#pragma once
#include <retick/module.h>

/// The names under which libraries export their `rk_module`.
#define RK_SCRIPT_MODULE "rk_game_module"
#define RK_PLUGIN_MODULE "rk_plugin_module"

/// What a plugin without sources has.
extern const rk_module rk_codeless_module;

/// A plugin whose code is loaded, ready for a builder.
typedef struct rk_loaded_plugin {
    const char *id, *version;
    const char *file;                ///< Its plugin.json, for messages.
    const char *const *dependencies; ///< Ids, each of an earlier plugin. Ends with NULL.
    const rk_module *module;
    uint64_t source_hash; ///< Of its id, version and sources: equal on every machine.
} rk_loaded_plugin;
