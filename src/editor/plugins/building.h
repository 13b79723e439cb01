#pragma once
#include "base/os/file.h"
#include "runtime/plugin_manifest.h"

/// Under the project. Each plugin has a folder there, with its id for a name.
#define RK_EDITOR_PARTS_FOLDER ".retick/editor/plugins"

/// Any thread. Compiles a plugin's editor part, unless it is as it was, and returns the library. Its name changes with
/// its sources. NULL if the plugin has no such part, or after reporting why it does not build.
const char *rk_editor_part_build(rk_arena *arena, const char *project_folder, const rk_plugin_manifest *plugin,
                                 rk_report *report);
