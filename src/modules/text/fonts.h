#pragma once
#include "base/map.h"
#include "base/text.h"
#include <retick/asset_manager.h>
#include <retick/assets.h>

/// A font that is open for shaping and drawing.
typedef struct rk_face {
    uint64_t id; ///< Another for each version of each font.
    struct FT_FaceRec_ *outlines;
    struct hb_font_t *shaper;
    float em_per_unit;
    float ascent, line_height; ///< In ems.
    const rk_loaded_asset *asset;
    rk_text own_bytes; ///< For a default font, which is no asset.
} rk_face;

/// Opens fonts as they are first needed. Start with `assets` and `report`, which must outlive it, and zero the rest.
typedef struct rk_fonts {
    rk_assets *assets;
    rk_report *report;
    struct FT_LibraryRec_ *library;
    RK_ARRAY(rk_face *) faces; ///< NULL for one that failed.
    rk_map index_by_id;
    uint64_t opened_count;
} rk_fonts;

/// NULL if it is not installed, which is reported once.
const rk_face *rk_fonts_default(rk_fonts *fonts, bool bold);
/// NULL for the zero reference, and for a font that cannot be loaded, which is reported once.
const rk_face *rk_fonts_find(rk_fonts *fonts, rk_font_ref font);
/// Closes an asset's face, so that its next use opens the new version. False if it was never asked for.
bool rk_fonts_forget(rk_fonts *fonts, uint64_t id);
void rk_fonts_free(rk_fonts *fonts);
