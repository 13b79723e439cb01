#pragma once
#include "runtime/importers.h"
#include "runtime/plugin.h"
#include "runtime/project.h"
#include <retick/builder.h>

/// The builder's lists of what a module can register.
typedef enum rk_registration_kind {
    RK_REGISTERED_MODULES,
    RK_REGISTERED_SERVICES,
    RK_REGISTERED_OPTIONS,
    RK_REGISTERED_IMPORTERS,
    RK_REGISTERED_SCENES,
    RK_REGISTERED_LISTENERS,
    RK_REGISTERED_SOURCES,
    RK_REGISTERED_HOOKS,
    RK_REGISTRATION_KINDS,
} rk_registration_kind;

/// How long each of them was at some time.
typedef struct rk_registration_mark {
    size_t counts[RK_REGISTRATION_KINDS];
} rk_registration_mark;

/// What one plugin has registered.
typedef struct rk_plugin_share {
    rk_registration_mark from, to;
} rk_plugin_share;

/// The builder becomes part of the game that it builds.
struct rk_builder {
    rk_project project;
    rk_report *report;
    rk_report default_report;
    uint64_t source_hash;    ///< Of the scripts, and of the plugins too once they are settled.
    bool breaks_determinism; ///< Its code has had a warning that says so.

    struct rk_worker *test_worker; ///< Takes the RK_TESTs, under `retick test`. Otherwise NULL.

    // A list added here needs an `rk_registration_kind` too, so that a failed plugin leaves nothing in it.
    RK_ARRAY(const rk_module *) modules; ///< A NULL follows the last.
    RK_ARRAY(rk_service_desc) services;
    RK_ARRAY(rk_option_desc) options;
    RK_ARRAY(rk_importer) importers;
    RK_ARRAY(rk_scene_desc) scenes;
    RK_ARRAY(rk_scene_listener) listeners;
    RK_ARRAY(rk_document_source) sources;
    RK_ARRAY(rk_hook_desc) hooks;

    RK_ARRAY(rk_loaded_plugin) plugins;
    RK_ARRAY(rk_plugin_share) plugin_shares; ///< One for each of those.
    RK_ARRAY(const rk_type *) types;         ///< Of every module, once the game is built.
    rk_game_types game_types;
};

/// With `rk_project_load_blank`, for the editor.
rk_builder *rk_builder_create_blank(const rk_builder_desc *desc);

/// As `rk_builder_add_module`, and leaves it out if a plugin that it needs was left out.
bool rk_builder_add_plugin(rk_builder *builder, const rk_loaded_plugin *plugin);
/// Once nothing more is going to be added: leaves out the plugins whose `before` and `after` cannot be met. Any earlier
/// would be too early, since they may name a system of a later plugin, or of the game.
void rk_builder_settle_plugins(rk_builder *builder);

rk_registration_mark rk_builder_mark(rk_builder *builder);
/// Removes what was registered between two marks.
void rk_builder_take_back(rk_builder *builder, rk_registration_mark from, rk_registration_mark to);

/// Appends the path to open for a file that a module names.
void rk_builder_locate(const rk_builder *builder, const char *file, rk_text *path);
/// Does that to the file of a problem in a module.
void rk_builder_locate_problem(const rk_builder *builder, rk_error *problem);
