#pragma once
#include "modules/physics/terrain.h"
#include <retick/error.h>

/// The view of `tiles`, whose maps must outlive it. Nothing is built until it is asked for. Warns of properties that
/// physics cannot use.
rk_terrain rk_terrain_create(const rk_tiles *tiles, rk_report *report);
void rk_terrain_free(rk_terrain *terrain);
