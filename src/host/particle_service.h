#pragma once
#include <retick/builder.h>

/// Adds `rk_emitter`, `rk_burst`, the service `rk_particles` and their options.
void rk_builder_add_particles(rk_builder *builder);
