#pragma once
#include "runtime/project.h"
#include <retick/options.h>
#include <retick/world.h>

/// The newest options.json that this engine reads.
#define RK_USER_OPTIONS_FORMAT 1

typedef struct rk_options_desc {
    /// Those of plugins and the game. The engine's own, `rk_engine_options`, are always there.
    const rk_option_desc *declarations;
    size_t declaration_count;
    const rk_project *project; ///< Gives game.json, and the name of the user's folder. May be NULL.
    bool ignores_user_file, ignores_environment;
    const char *const *settings; ///< "key=value", from flags. Ends with NULL. May be NULL.
    /// What `rk_options_of_simulation` gave for a recording. Unless it is NULL, it alone decides every option that
    /// affects the simulation: those that it lacks have their defaults.
    const char *const *recorded;
} rk_options_desc;

/// Reports every problem, and returns NULL after any error. Nothing of `desc` is kept.
rk_options *rk_options_create(const rk_options_desc *desc, rk_report *report);
/// NULL is fine.
void rk_options_destroy(rk_options *options);
/// Reports, once each, the keys that code has asked for wrongly.
void rk_options_report_misreads(const rk_options *options, rk_report *report);

/// Every option that affects the simulation as "key=value", sorted by key. Ends with NULL. `count` may be NULL.
const char *const *rk_options_of_simulation(const rk_options *options, size_t *count);

/// An option `resources.TYPE.field.path`, which needs no declaration.
typedef struct rk_resource_option {
    const char *key;
    const char *json;
    rk_option_origin origin;
} rk_resource_option;

/// Sorted by key.
const rk_resource_option *rk_options_resources(const rk_options *options, size_t *count);
/// Writes those options over the resources of `world`. Returns false, changing nothing, after any error. Any thread.
bool rk_options_apply_to_world(const rk_options *options, rk_world *world, const rk_catalog *catalog,
                               rk_report *report);
/// The same for only those that `earlier` lacks, or has with another value. `earlier` may be NULL.
bool rk_options_apply_changes_to_world(const rk_options *options, const rk_options *earlier, rk_world *world,
                                       const rk_catalog *catalog, rk_report *report);

/// The user's file for the game of that name, which may not exist, or NULL if there is no home.
const char *rk_options_user_file(rk_arena *arena, const char *game_name);
/// Where a game keeps its profile and saves. NULL if the user has no home.
const char *rk_user_data_folder(rk_arena *arena, const char *game_name);
