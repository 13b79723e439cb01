#include "runtime/builder.h"

#include "base/check.h"
#include "base/hash.h"
#include "runtime/builder_checks.h"
#include "runtime/builtin.h"
#include "runtime/codes.h"
#include <retick/world.h>
#include <stdio.h>

static void end_module_list(rk_builder *builder) {
    rk_array_reserve(&builder->modules, builder->modules.count + 1);
    builder->modules.items[builder->modules.count] = NULL;
}

rk_builder *rk_builder_create(const rk_builder_desc *desc) {
    rk_builder *builder = RK_NEW(rk_builder, 1);
    builder->default_report = rk_report_to_stderr();
    builder->report = desc->report != NULL ? desc->report : &builder->default_report;
    if (!rk_project_load(&builder->project, desc->project, builder->report)) {
        free(builder);
        return NULL;
    }
    end_module_list(builder);
    rk_builder_add_builtins(builder);
    return builder;
}

void rk_builder_destroy(rk_builder *builder) {
    if (builder == NULL) {
        return;
    }
    rk_array_free(&builder->modules);
    rk_array_free(&builder->services);
    rk_array_free(&builder->options);
    rk_array_free(&builder->importers);
    rk_array_free(&builder->scenes);
    rk_array_free(&builder->listeners);
    rk_array_free(&builder->sources);
    rk_array_free(&builder->hooks);
    rk_array_free(&builder->plugins);
    rk_array_free(&builder->types);
    rk_project_free(&builder->project);
    free(builder);
}

void rk_builder_add_service(rk_builder *builder, const rk_service_desc *desc) {
    rk_array_push(&builder->services, *desc);
}

void rk_builder_add_option(rk_builder *builder, const rk_option_desc *desc) {
    rk_array_push(&builder->options, *desc);
}

void rk_builder_add_importer(rk_builder *builder, const rk_importer *importer) {
    rk_array_push(&builder->importers, *importer);
}

void rk_builder_add_scene(rk_builder *builder, const rk_scene_desc *desc) {
    RK_ASSERT(desc->name != NULL);
    rk_array_push(&builder->scenes, *desc);
}

void rk_builder_add_scene_listener(rk_builder *builder, const rk_scene_listener *listener) {
    rk_array_push(&builder->listeners, *listener);
}

void rk_builder_add_document_source(rk_builder *builder, const rk_document_source *source) {
    RK_ASSERT(source->read != NULL);
    rk_array_push(&builder->sources, *source);
}

void rk_builder_add_hook(rk_builder *builder, const rk_hook_desc *desc) {
    RK_ASSERT(desc->name != NULL && desc->run != NULL);
    rk_array_push(&builder->hooks, *desc);
}

void rk_builder_locate(const rk_builder *builder, const char *file, rk_text *path) {
    // A script library holds relative paths, so that it stays good when its project moves.
    if (file != NULL && file[0] != '/' && strcmp(builder->project.folder, ".") != 0) {
        rk_text_printf(path, "%s/", builder->project.folder);
    }
    rk_text_append(path, file != NULL ? file : "");
}

void rk_builder_locate_problem(const rk_builder *builder, rk_error *problem) {
    if (problem->file[0] != '\0') {
        rk_text path = {0};
        rk_builder_locate(builder, problem->file, &path);
        (void)snprintf(problem->file, sizeof problem->file, "%s", path.items);
        rk_array_free(&path);
    }
}

enum { LIST_COUNT = 8 };

static void registration_counts(rk_builder *builder, size_t *counts[LIST_COUNT]) {
    size_t *const lists[LIST_COUNT] = {&builder->modules.count,   &builder->services.count, &builder->options.count,
                                       &builder->importers.count, &builder->scenes.count,   &builder->listeners.count,
                                       &builder->sources.count,   &builder->hooks.count};
    memcpy(counts, lists, sizeof lists);
}

static bool register_module(rk_builder *builder, const rk_module *module, rk_error *err) {
    if (!rk_builder_check_module(builder, module, err)) {
        return false;
    }
    rk_array_push(&builder->modules, module);
    end_module_list(builder);
    rk_world *trial = rk_world_create(&(rk_world_desc){.modules = builder->modules.items}, err);
    rk_world_destroy(trial);
    bool ok = trial != NULL;
    for (rk_setup *const *setup = module->setups; ok && setup != NULL && *setup != NULL; setup++) {
        rk_fail(err, RK_CODE_SETUP_FAILED, (rk_place){0},
                "an RK_SETUP function returned false; have it say why with rk_fail");
        ok = (*setup)(builder, err);
    }
    return ok && rk_builder_check_registrations(builder, err);
}

bool rk_builder_add_module(rk_builder *builder, const rk_module *module) {
    size_t *counts[LIST_COUNT];
    size_t before[LIST_COUNT];
    registration_counts(builder, counts);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        before[i] = *counts[i];
    }
    rk_error err;
    if (register_module(builder, module, &err)) {
        return true;
    }
    for (size_t i = 0; i < LIST_COUNT; i++) {
        *counts[i] = before[i];
    }
    end_module_list(builder);
    rk_builder_locate_problem(builder, &err);
    return rk_report_add(builder->report, &err);
}

static bool has_plugin(const rk_builder *builder, const char *id) {
    for (size_t i = 0; i < builder->plugins.count; i++) {
        if (strcmp(builder->plugins.items[i].id, id) == 0) {
            return true;
        }
    }
    return false;
}

bool rk_builder_add_plugin(rk_builder *builder, const rk_loaded_plugin *plugin) {
    const rk_place place = {.file = plugin->file};
    for (const char *const *needed = plugin->dependencies; needed != NULL && *needed != NULL; needed++) {
        if (!has_plugin(builder, *needed)) {
            return rk_report_error(builder->report, RK_CODE_PLUGIN_NOT_ADDED, place,
                                   "plugin %s is left out, as is %s, which it needs; mend that one", plugin->id,
                                   *needed);
        }
    }
    if (plugin->module != NULL && !rk_builder_add_module(builder, plugin->module)) {
        return rk_report_error(builder->report, RK_CODE_PLUGIN_NOT_ADDED, place,
                               "plugin %s is left out, with all that it had registered; mend the problem above",
                               plugin->id);
    }
    rk_array_push(&builder->plugins, *plugin);
    builder->source_hash = rk_hash_combine(builder->source_hash, plugin->source_hash);
    return true;
}
