#pragma once
#include "render/raster.h"

/// Draws a chunk whose cells are a few pixels each, to the same pixels as quad by quad but far sooner. Returns false,
/// and draws nothing, for any other chunk.
bool rk_raster_small_tiles(const rk_canvas *canvas, rk_projection projection, const rk_tile_chunk *chunk,
                           uint64_t milliseconds, rk_finish finish);
