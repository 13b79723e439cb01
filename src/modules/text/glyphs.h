#pragma once
#include "modules/text/atlas.h"
#include "modules/text/shaping.h"

/// Where and how a layout is drawn.
typedef struct rk_inking {
    rk_vec2 corner;       ///< Where its top-left corner goes.
    rk_vec2 across, down; ///< Where one em leads, along its lines and across them.
    rk_color color, outline;
    bool thickens; ///< To make up for a font that has no bold.
    rk_depth depth;
} rk_inking;

/// Adds the glyphs to the atlas's frame, rasterised for the pixels of the view that is being added to.
void rk_paint_glyphs(rk_atlas *atlas, const rk_text_layout *layout, const rk_inking *inking);
