#pragma once
#include "runtime/importers.h"
#include "runtime/plugin.h"
#include "runtime/project.h"
#include <retick/builder.h>

/// The builder becomes part of the game that it builds.
struct rk_builder {
    rk_project project;
    rk_report *report;
    rk_report default_report;
    uint64_t source_hash; ///< Of the scripts and plugins.

    // A list added here must be added to `registration_counts` too, so that a failed plugin leaves nothing in it.
    RK_ARRAY(const rk_module *) modules; ///< A NULL follows the last.
    RK_ARRAY(rk_service_desc) services;
    RK_ARRAY(rk_option_desc) options;
    RK_ARRAY(rk_importer) importers;
    RK_ARRAY(rk_scene_desc) scenes;
    RK_ARRAY(rk_scene_listener) listeners;
    RK_ARRAY(rk_document_source) sources;
    RK_ARRAY(rk_hook_desc) hooks;

    RK_ARRAY(rk_loaded_plugin) plugins;
    RK_ARRAY(const rk_type *) types; ///< Of every module, once the game is built.
    rk_game_types game_types;
};

/// As `rk_builder_add_module`, and leaves it out if a plugin that it needs was left out.
bool rk_builder_add_plugin(rk_builder *builder, const rk_loaded_plugin *plugin);
/// Appends the path to open for a file that a module names.
void rk_builder_locate(const rk_builder *builder, const char *file, rk_text *path);
/// Does that to the file of a problem in a module.
void rk_builder_locate_problem(const rk_builder *builder, rk_error *problem);
