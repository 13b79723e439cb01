#pragma once
#include "modules/camera/framing.h"
#include "modules/lighting/lighting.h"
#include <retick/builder.h>

/// Adds the `view` options, and the services `rk_cameras` and `rk_painters`.
void rk_builder_add_views(rk_builder *builder);
rk_framing_desc rk_framing_from_options(const rk_options *options);
rk_light_quality rk_light_quality_from_options(const rk_options *options);
/// The words of that option, by quality. Ends with NULL.
extern const char *const rk_light_quality_names[];
