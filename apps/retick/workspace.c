#include "workspace.h"

#include "base/hash.h"
#include <retick/host.h>

rk_builder *open_project(const char *path, rk_report *report) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = path, .report = report});
    if (builder != NULL) {
        rk_builder_add_standard(builder);
    }
    return builder;
}

bool add_project_code(rk_builder *builder, rk_project_code *code, bool strict, rk_report *report) {
    if (!rk_project_code_load(code, &builder->project, strict, report)) {
        return false;
    }
    for (size_t i = 0; i < code->plugins.count; i++) {
        rk_builder_add_plugin(builder, &code->plugins.items[i]);
    }
    builder->source_hash = rk_hash_combine(builder->source_hash, code->source_hash);
    builder->breaks_determinism = code->breaks_determinism;
    return code->scripts == NULL || rk_builder_add_module(builder, code->scripts);
}
