#pragma once
#include "runtime/outside_code.h"

/// The newest plugin.json that this engine reads.
#define RK_PLUGIN_FORMAT 1
#define RK_MAX_PLUGINS 1024

typedef struct rk_plugin_dependency {
    const char *id;
    const char *version; ///< The oldest that will do.
    rk_place place;
} rk_plugin_dependency;

/// One plugin.json, which docs/plugins.md describes.
typedef struct rk_plugin_manifest {
    const char *id, *version;
    const char *folder, *file;
    rk_place place;                           ///< Of its id.
    const rk_plugin_dependency *dependencies; ///< Sorted by id.
    size_t dependency_count;
    rk_outside_code code;
    rk_code_entry library; ///< `text` is NULL if it is built from sources.
    const char *editor;    ///< The folder of its editor part, relative to `folder`. It need not exist.
} rk_plugin_manifest;

/// The plugins of a project that can be loaded. A zeroed set is empty.
typedef struct rk_plugin_set {
    /// In the order of their ids, except that each is preceded by those that it depends on.
    RK_ARRAY(rk_plugin_manifest) plugins;
    uint32_t left_out_count; ///< Enabled plugins that are not among them. Each is an error in the report.
    rk_arena arena;
} rk_plugin_set;

/// Reads the manifests under the project's plugins/, which may be missing. Overwrites `set`.
void rk_plugin_set_read(rk_plugin_set *set, const char *project_folder, rk_report *report);
void rk_plugin_set_free(rk_plugin_set *set);

/// Reports that a plugin is left out because `dependency` is. Always returns false.
bool rk_plugin_report_lost_dependency(const rk_plugin_manifest *plugin, const rk_plugin_dependency *dependency,
                                      rk_report *report);

/// Whether `version` has the same first number as `oldest`, and is not older.
bool rk_version_satisfies(const char *version, const char *oldest);

typedef enum rk_manifest_state { RK_MANIFEST_USABLE, RK_MANIFEST_DISABLED, RK_MANIFEST_REFUSED } rk_manifest_state;

/// Reads the plugin in `folder` and checks it against this engine. `arena` owns the strings. Whatever the result, `id`
/// is the folder's name.
rk_manifest_state rk_plugin_manifest_read(rk_plugin_manifest *plugin, rk_arena *arena, const char *folder,
                                          rk_report *report);
