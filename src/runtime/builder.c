#include "runtime/builder.h"

#include "base/check.h"
#include "base/os/path.h"
#include "runtime/builder_checks.h"
#include "runtime/builtin.h"
#include "runtime/codes.h"
#include <retick/world.h>
#include <stdio.h>

static void end_module_list(rk_builder *builder) {
    rk_array_reserve(&builder->modules, builder->modules.count + 1);
    builder->modules.items[builder->modules.count] = NULL;
}

static rk_builder *create(const rk_builder_desc *desc, bool is_blank) {
    rk_builder *builder = RK_NEW(rk_builder, 1);
    builder->default_report = rk_report_to_stderr();
    builder->report = desc->report != NULL ? desc->report : &builder->default_report;
    if (!(is_blank ? rk_project_load_blank : rk_project_load)(&builder->project, desc->project, builder->report)) {
        free(builder);
        return NULL;
    }
    end_module_list(builder);
    rk_builder_add_builtins(builder);
    return builder;
}

rk_builder *rk_builder_create(const rk_builder_desc *desc) {
    return create(desc, false);
}

rk_builder *rk_builder_create_blank(const rk_builder_desc *desc) {
    return create(desc, true);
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
    rk_array_free(&builder->plugin_shares);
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
    if (file != NULL && !rk_path_is_absolute(file) && strcmp(builder->project.folder, ".") != 0) {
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

typedef struct any_list {
    void *items;
    size_t *count;
    size_t item_size;
} any_list;

#define ANY_LIST(array) ((any_list){(void *)(array).items, &(array).count, sizeof(__typeof__(*(array).items))})

static any_list list_of(rk_builder *builder, rk_registration_kind kind) {
    const any_list lists[RK_REGISTRATION_KINDS] = {
        [RK_REGISTERED_MODULES] = ANY_LIST(builder->modules), [RK_REGISTERED_SERVICES] = ANY_LIST(builder->services),
        [RK_REGISTERED_OPTIONS] = ANY_LIST(builder->options), [RK_REGISTERED_IMPORTERS] = ANY_LIST(builder->importers),
        [RK_REGISTERED_SCENES] = ANY_LIST(builder->scenes),   [RK_REGISTERED_LISTENERS] = ANY_LIST(builder->listeners),
        [RK_REGISTERED_SOURCES] = ANY_LIST(builder->sources), [RK_REGISTERED_HOOKS] = ANY_LIST(builder->hooks)};
    return lists[kind];
}

rk_registration_mark rk_builder_mark(rk_builder *builder) {
    rk_registration_mark mark;
    for (rk_registration_kind kind = 0; kind < RK_REGISTRATION_KINDS; kind++) {
        mark.counts[kind] = *list_of(builder, kind).count;
    }
    return mark;
}

void rk_builder_take_back(rk_builder *builder, rk_registration_mark from, rk_registration_mark to) {
    for (rk_registration_kind kind = 0; kind < RK_REGISTRATION_KINDS; kind++) {
        const any_list list = list_of(builder, kind);
        const size_t later = *list.count - to.counts[kind];
        if (later > 0) {
            char *bytes = list.items;
            memmove(bytes + from.counts[kind] * list.item_size, bytes + to.counts[kind] * list.item_size,
                    later * list.item_size);
        }
        *list.count = from.counts[kind] + later;
    }
    end_module_list(builder);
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
    const rk_registration_mark before = rk_builder_mark(builder);
    rk_error err;
    if (register_module(builder, module, &err)) {
        return true;
    }
    rk_builder_take_back(builder, before, rk_builder_mark(builder));
    rk_builder_locate_problem(builder, &err);
    return rk_report_add(builder->report, &err);
}
