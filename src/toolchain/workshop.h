#pragma once
#include "host/reload/workshop.h"
#include "runtime/builder.h"
#include "toolchain/code.h"

/// Builds a project from its sources, for `rk_reloader_create`.
extern const rk_workshop rk_source_workshop;

/// A builder with the engine's modules, or NULL.
rk_builder *rk_open_project(const char *path, rk_report *report);
/// Adds code that has been loaded to its project's builder. A plugin that is left out is no failure.
bool rk_builder_add_code(rk_builder *builder, const rk_project_code *code);
/// Builds and loads the project's code first. Unload `code` either way, once the builder or its game is gone.
bool rk_builder_load_code(rk_builder *builder, rk_project_code *code, rk_report *report);
