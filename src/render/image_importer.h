#pragma once
#include <retick/asset_manager.h>

/// Of the kind "image". Its value is an `rk_texture`.
extern const rk_importer rk_image_importer;
