#pragma once
#include <retick/builder.h>

/// Adds the importers, options, services and hooks behind <retick/text.h>.
void rk_builder_add_text(rk_builder *builder);
