// Which plugins a builder keeps.
#include "base/hash.h"
#include "runtime/builder_checks.h"
#include "runtime/codes.h"

static bool has_plugin(const rk_builder *builder, const char *id) {
    for (size_t i = 0; i < builder->plugins.count; i++) {
        if (strcmp(builder->plugins.items[i].id, id) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_dependencies(const rk_builder *builder, const rk_loaded_plugin *plugin) {
    for (const char *const *needed = plugin->dependencies; needed != NULL && *needed != NULL; needed++) {
        if (!has_plugin(builder, *needed)) {
            return rk_report_error(builder->report, RK_CODE_PLUGIN_NOT_ADDED, (rk_place){.file = plugin->file},
                                   "plugin %s is left out, as is %s, which it needs; mend that one", plugin->id,
                                   *needed);
        }
    }
    return true;
}

static bool report_left_out(const rk_builder *builder, const rk_loaded_plugin *plugin) {
    return rk_report_error(builder->report, RK_CODE_PLUGIN_NOT_ADDED, (rk_place){.file = plugin->file},
                           "plugin %s is left out, with all that it had registered; mend the problem above",
                           plugin->id);
}

bool rk_builder_add_plugin(rk_builder *builder, const rk_loaded_plugin *plugin) {
    if (!check_dependencies(builder, plugin)) {
        return false;
    }
    const rk_registration_mark before = rk_builder_mark(builder);
    if (plugin->module != NULL && !rk_builder_add_module(builder, plugin->module)) {
        return report_left_out(builder, plugin);
    }
    rk_array_push(&builder->plugins, *plugin);
    rk_array_push(&builder->plugin_shares, (rk_plugin_share){before, rk_builder_mark(builder)});
    return true;
}

static void remove_plugin(rk_builder *builder, size_t index) {
    const rk_plugin_share gone = builder->plugin_shares.items[index];
    rk_builder_take_back(builder, gone.from, gone.to);
    rk_array_remove(&builder->plugins, index, 1);
    rk_array_remove(&builder->plugin_shares, index, 1);
    for (size_t later = index; later < builder->plugin_shares.count; later++) {
        rk_plugin_share *share = &builder->plugin_shares.items[later];
        for (rk_registration_kind kind = 0; kind < RK_REGISTRATION_KINDS; kind++) {
            const size_t count = gone.to.counts[kind] - gone.from.counts[kind];
            share->from.counts[kind] -= count;
            share->to.counts[kind] -= count;
        }
    }
}

static void remove_with_dependants(rk_builder *builder, size_t index) {
    remove_plugin(builder, index);
    while (index < builder->plugins.count) {
        if (check_dependencies(builder, &builder->plugins.items[index])) {
            index++;
        } else {
            remove_plugin(builder, index);
        }
    }
}

/// The game's own constraints count first, and then each plugin's in turn: the one with which the order breaks is at
/// fault. Returns false if none is.
static bool find_misordered(const rk_builder *builder, size_t *index, rk_error *err) {
    if (builder->plugins.count == 0 || rk_builder_check_order(builder, builder->plugins.count, err) ||
        !rk_builder_check_order(builder, 0, err)) {
        return false;
    }
    *index = 0;
    while (rk_builder_check_order(builder, *index + 1, err)) {
        ++*index;
    }
    return true;
}

void rk_builder_settle_plugins(rk_builder *builder) {
    rk_error err;
    // Again after each, since another plugin may have named a system that has now gone.
    for (size_t index = 0; find_misordered(builder, &index, &err);) {
        rk_builder_locate_problem(builder, &err);
        rk_report_add(builder->report, &err);
        report_left_out(builder, &builder->plugins.items[index]);
        remove_with_dependants(builder, index);
    }
    for (size_t i = 0; i < builder->plugins.count; i++) {
        builder->source_hash = rk_hash_combine(builder->source_hash, builder->plugins.items[i].source_hash);
    }
}
