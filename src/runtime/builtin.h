#pragma once
#include <retick/builder.h>

/// Adds the services that every game has, as defaults, and the scene "scene".
void rk_builder_add_builtins(rk_builder *builder);
