#include "workspace.h"

#include "toolchain/workshop.h"

rk_builder *open_project(const char *path, rk_report *report) {
    return rk_open_project(path, report);
}

bool add_project_code(rk_builder *builder, rk_project_code *code, bool strict, rk_report *report) {
    return rk_project_code_load(code, &builder->project, strict, report) && rk_builder_add_code(builder, code);
}
