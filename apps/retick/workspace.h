#pragma once
#include "runtime/builder.h"
#include "toolchain/code.h"

/// Builds and loads the project's plugins and scripts into `code`, and adds them to its builder. `strict` makes an
/// error of whatever would break determinism. A plugin that is left out is no failure. Unload `code` either way, once
/// the builder or its game is gone.
bool add_project_code(rk_builder *builder, rk_project_code *code, bool strict, rk_report *report);
/// A builder with the engine's modules, or NULL.
rk_builder *open_project(const char *path, rk_report *report);
