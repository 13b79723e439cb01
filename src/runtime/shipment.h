#pragma once
#include "base/memory.h"
#include "base/text.h"
#include "runtime/plugin.h"
#include <retick/error.h>

/// In an exported project's folder.
#define RK_SHIPMENT_FILE "shipment"

/// How the names of its libraries of code start.
#define RK_SHIPPED_SCRIPTS "scripts."
#define RK_SHIPPED_PLUGIN "plugin-"

RK_INLINE bool rk_is_shipped_code(const char *file_name) {
    return rk_starts_with(file_name, RK_SHIPPED_SCRIPTS) || rk_starts_with(file_name, RK_SHIPPED_PLUGIN);
}

typedef struct rk_shipped_plugin {
    rk_loaded_plugin plugin; ///< Without its module.
    const char *library;     ///< A file's name, or "" if it has no code.
} rk_shipped_plugin;

/// What an export knows of its project, and could not work out without the sources.
typedef struct rk_shipment {
    const char *name; ///< The game's. NULL if the project is no export.
    bool is_server;
    uint64_t source_hash;
    /// The share that the assets which were left out had in the content hash, which so stays the project's own.
    uint64_t left_out_hash;
    const char *scripts; ///< As a plugin's `library`.
    rk_shipped_plugin *plugins;
    uint32_t plugin_count;
} rk_shipment;

void rk_shipment_write(const rk_shipment *shipment, rk_text *bytes);
/// `arena` owns what it points to.
bool rk_shipment_read(rk_shipment *shipment, rk_arena *arena, const char *project_folder, rk_error *err);
