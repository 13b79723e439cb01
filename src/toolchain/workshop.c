#include "toolchain/workshop.h"

#include "base/hash.h"
#include <retick/host.h>

rk_builder *rk_open_project(const char *path, rk_report *report) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = path, .report = report});
    if (builder != NULL) {
        rk_builder_add_standard(builder);
    }
    return builder;
}

bool rk_builder_add_code(rk_builder *builder, const rk_project_code *code) {
    for (size_t i = 0; i < code->plugins.count; i++) {
        rk_builder_add_plugin(builder, &code->plugins.items[i]);
    }
    builder->source_hash = rk_hash_combine(builder->source_hash, code->source_hash);
    builder->breaks_determinism = code->breaks_determinism;
    return code->scripts == NULL || rk_builder_add_module(builder, code->scripts);
}

bool rk_builder_load_code(rk_builder *builder, rk_project_code *code, rk_report *report) {
    return rk_project_code_load(code, &builder->project, false, report) && rk_builder_add_code(builder, code);
}

static rk_build build_project(const char *project, bool strict, rk_report *report) {
    rk_build build = {.builder = rk_open_project(project, report), .code = RK_NEW(rk_project_code, 1)};
    if (build.builder != NULL &&
        (!rk_project_code_load_noting(build.code, &build.builder->project, strict, &build.inputs, report) ||
         !rk_builder_add_code(build.builder, build.code))) {
        rk_builder_destroy(build.builder);
        build.builder = NULL;
    }
    return build;
}

static void unload(rk_project_code *code) {
    if (code != NULL) {
        rk_project_code_unload(code);
        free(code);
    }
}

const rk_workshop rk_source_workshop = {build_project, unload};
