#pragma once
#include "assets/catalog.h"
#include <retick/sim.h>

typedef struct rk_scripts_desc {
    const char *project_folder;    ///< Holds `scripts/`, which may be missing or empty.
    const rk_action_desc *actions; ///< An action's number is its position here.
    size_t action_count;
    const rk_catalog *catalog;
    bool strict; ///< Whatever would break determinism is an error rather than a warning.
} rk_scripts_desc;

typedef struct rk_built_scripts {
    const char *library;  ///< Exports `const rk_module rk_game_module`. NULL if the project has no scripts.
    uint64_t source_hash; ///< Of the scripts' relative paths and text, line ends normalised: equal on every machine.
    bool compiled;        ///< False if the cache already held the library.
} rk_built_scripts;

/// Builds a project's scripts into a shared library, unless the cache holds one for these sources, this engine and
/// this compiler. Warnings are reported either way. `arena` owns the result's strings.
bool rk_scripts_build(rk_arena *arena, const rk_scripts_desc *desc, rk_built_scripts *built, rk_report *report);

/// Writes a `.clangd` and a `.gitignore` into a new project, leaving any that it has. They point at `.retick/`, where
/// each build leaves a compile_commands.json.
bool rk_scripts_write_editor_files(const char *project_folder, rk_error *err);
