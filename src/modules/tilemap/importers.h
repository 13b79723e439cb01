#pragma once
#include <retick/asset_manager.h>

/// Of the kind "map". Its value is an `rk_map_model`.
extern const rk_importer rk_map_importer;
/// Only lists the dependencies of tilesets and templates, which are read as parts of a map.
extern const rk_importer rk_map_part_importer;
