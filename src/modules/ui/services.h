#pragma once
#include <retick/builder.h>

/// Adds the importer, options, service and hooks behind <retick/ui.h>. They need the service `rk_typesetter`.
void rk_builder_add_ui(rk_builder *builder);
