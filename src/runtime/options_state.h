#pragma once
#include "assets/problems.h"
#include "base/os/thread.h"
#include "runtime/node.h"
#include "runtime/options.h"

#define RK_RESOURCES_GROUP "resources"

typedef struct rk_option_entry {
    rk_option_desc desc;
    const char *variable;
    rk_option_value value;
    rk_option_origin origin;
} rk_option_entry;

/// Any thread may read an option, and only the game's may report.
typedef struct rk_option_misreads {
    rk_mutex *mutex;
    rk_problems problems;
    size_t reported_count;
} rk_option_misreads;

struct rk_options {
    rk_arena arena;
    RK_ARRAY(rk_option_entry) entries; ///< Sorted by key.
    RK_ARRAY(rk_resource_option) resources;
    rk_strings of_simulation;
    rk_option_misreads *misreads;
};

/// For every source but game.json.
extern const rk_node_codes rk_option_codes;

/// NULL if `key` is not declared.
rk_option_entry *rk_options_entry(const rk_options *options, const char *key);
/// NULL if none is near.
const char *rk_options_nearest_key(const rk_options *options, const char *key);
bool rk_option_key_is_valid(const char *key);
/// Whether `key` starts with `group` and a dot.
bool rk_option_is_in_group(const char *key, const char *group);
/// Checks `value` against the limits of `desc`, leaving the place out of `err`.
bool rk_option_check(const rk_option_desc *desc, rk_option_value value, const rk_node_codes *codes, rk_error *err);
/// The shortest JSON text of the usual lengths that reads back exactly. `arena` owns it.
const char *rk_option_json_text(rk_arena *arena, const json_t *value);

/// Reads every layer of `desc`, in order.
void rk_options_read_layers(rk_options *options, const rk_options_desc *desc, rk_report *report);
/// Takes a `resources` key, or an object of them.
void rk_options_set_resource(rk_options *options, const char *key, const rk_node *node, rk_option_origin origin);
/// Fills in and checks what the engine's options take from the project and from each other.
void rk_engine_options_settle(rk_options *options, const rk_project *project, rk_report *report);
