#pragma once
#include "render/frame.h"

// Tiled's rasteriser finds texels in coarser numbers than Retick does, so the two can take different texels for a pixel
// whose centre all but lies on the border between them. This tells such pixels from wrong ones.

/// What blending in 8 bits may differ by, in a channel that is weighted by its alpha.
#define ROUNDING 3

/// The most that two RGBA pixels differ by in a channel that is weighted by its alpha.
int gap_between(const uint8_t *a, const uint8_t *b);

/// True if the pixel's centre is within the rasteriser's rounding of a texel's border, with `ours` on one side of that
/// border and `tileds` on the other. `frame` has one view, of a map at zoom 1.
bool is_split_by_a_border(const rk_render_frame *frame, uint32_t x, uint32_t y, const uint8_t *ours,
                          const uint8_t *tileds);
