#pragma once
#include <retick/asset_manager.h>

/// Of the kind "shader". Its value is an `rk_shader`, which glslc compiles unless the project's cache has it.
extern const rk_importer rk_shader_importer;
