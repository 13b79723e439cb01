#pragma once
#include "assets/catalog.h"
#include "runtime/plugin.h"
#include "runtime/plugin_manifest.h"
#include <retick/sim.h>

/// Starts the name of each of the tools that build for Windows.
#define RK_WINDOWS_TOOL "x86_64-w64-mingw32-"
#define RK_WINDOWS_COMPILER RK_WINDOWS_TOOL "gcc-posix"

typedef struct rk_scripts_desc {
    const char *project_folder;    ///< Holds `scripts/`, which may be missing or empty.
    const rk_action_desc *actions; ///< An action's number is its position here.
    size_t action_count;
    const rk_catalog *catalog;
    bool strict; ///< Whatever would break determinism is an error rather than a warning.
    /// For an export: optimised whatever CFLAGS say, and with nothing in it of where or when it was built.
    bool is_release;
    const char *windows_engine; ///< For a release on Windows: the folder of the engine for that. Otherwise NULL.

    const rk_plugin_manifest *plugin; ///< Builds this rather than the game's scripts. May be NULL.
    rk_outside_code outside;          ///< The game's, or the plugin's.
    rk_strings borrowed_folders;      ///< The include folders of the plugins that it may use, relative to the project.
    /// Gathers the entries of compile_commands.json from several builds. With NULL, the build writes that file itself.
    rk_text *editor_commands;
    /// Gets the absolute path of each file that it is built from, and a NUL after each. May be NULL.
    rk_text *inputs;
} rk_scripts_desc;

typedef struct rk_built_scripts {
    const char *library;       ///< Exports RK_SCRIPT_MODULE or RK_PLUGIN_MODULE. NULL if there are no sources.
    const char *const *needed; ///< With a library: the .so files to load before it. Ends with NULL.
    uint64_t source_hash;    ///< Of the scripts' relative paths and text, line ends normalised: equal on every machine.
    bool breaks_determinism; ///< A warning says so.
    bool compiled;           ///< False if the cache already held the library.
} rk_built_scripts;

/// Builds a project's scripts into a shared library, unless the cache holds one for these sources, this engine and
/// this compiler. Warnings are reported either way. `arena` owns the result's strings.
bool rk_scripts_build(rk_arena *arena, const rk_scripts_desc *desc, rk_built_scripts *built, rk_report *report);

/// Writes what builds have gathered in `editor_commands`.
void rk_scripts_write_editor_commands(const char *project_folder, const rk_text *commands);

/// Writes a `.clangd` and a `.gitignore` into a new project, leaving any that it has. They point at `.retick/`, where
/// each build leaves a compile_commands.json.
bool rk_scripts_write_editor_files(const char *project_folder, rk_error *err);
