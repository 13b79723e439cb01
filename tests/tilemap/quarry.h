#pragma once
#include "sprite/theatre.h"

#include "diggers_module.h"
#include "tilemap/diggers.h"

/// Starts the theatre afresh on one map file, with the diggers' scripts. Returns what systems see of it.
const rk_tiles *quarry_open(theatre *self, const char *file, const char *level);
/// Sets a cell in one tick.
void quarry_set(theatre *self, rk_map_cell cell, rk_tile tile);
/// Has frames show the 64 by 64 pixels from `corner` on.
void quarry_look_at(theatre *self, rk_vec2 corner);
