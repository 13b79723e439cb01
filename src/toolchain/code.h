#pragma once
#include "base/os/library.h"
#include "runtime/plugin.h"
#include "runtime/project.h"
#include "toolchain/scripts.h"

/// All of a project's code, loaded into this process. A zeroed one holds none.
typedef struct rk_project_code {
    RK_ARRAY(rk_loaded_plugin) plugins; ///< Each comes after those that it depends on.
    uint32_t left_out_count;            ///< Enabled plugins that are not among them. Each is an error in the report.
    const rk_module *scripts;           ///< NULL if the project has none.
    uint64_t source_hash;               ///< Of the scripts and game.json's "sources": equal on every machine.
    bool breaks_determinism;            ///< A warning says so.

    RK_ARRAY(rk_library *) libraries;
    rk_arena arena;
} rk_project_code;

/// Builds what is not in the cache, and loads it. With `strict`, whatever would break determinism is an error. A plugin
/// that is left out is no failure; scripts that do not build or load are, and leave `code` zeroed.
bool rk_project_code_load(rk_project_code *code, const rk_project *project, bool strict, rk_report *report);
/// The same, and appends to `inputs` as `rk_scripts_desc` has it, after a failure too.
bool rk_project_code_load_noting(rk_project_code *code, const rk_project *project, bool strict, rk_text *inputs,
                                 rk_report *report);
/// Builds loaded code again, for an export. Returns a build for each plugin and then the scripts', which last as long
/// as `code`, or NULL. `windows_engine` is as in `rk_scripts_desc`.
const rk_built_scripts *rk_project_code_build_release(rk_project_code *code, const rk_project *project,
                                                      const char *windows_engine, rk_report *report);
/// Whatever was made from the modules must be gone first.
void rk_project_code_unload(rk_project_code *code);
