#pragma once
#include "modules/sprite/sheet_file.h"
#include "render/texture.h"
#include <retick/frame.h>

struct rk_sprite_images;

/// A sheet as frames draw it: in its newest version, which ticks may not have yet.
typedef struct rk_drawn_sheet {
    const rk_sheet_file *file; ///< NULL if it could not be loaded.
    const rk_texture *texture; ///< NULL if that is its image's, or could not be drawn.
    bool has_warned;           ///< Of a frame that is not there.
} rk_drawn_sheet;

/// A zeroed one is empty.
typedef struct rk_drawn_sheets {
    RK_ARRAY(rk_drawn_sheet) sheets;
    rk_map index_by_id;
    RK_ARRAY(rk_texture *) textures; ///< Of every version, as older frames may still be drawn.
} rk_drawn_sheets;

/// What a sprite shows in place of its own image.
typedef struct rk_sheet_look {
    const rk_texture *texture; ///< A placeholder if the frame cannot be shown.
    rk_region source;
    const rk_sheet_frame *frame; ///< May be NULL.
} rk_sheet_look;

/// Loads the sheet on first use. The result lasts until the next call.
rk_drawn_sheet *rk_sheets_find(struct rk_sprite_images *images, rk_sheet_ref reference);
rk_sheet_look rk_sheet_look_of(struct rk_sprite_images *images, rk_drawn_sheet *sheet, uint32_t number);
/// Takes up the new version of a sheet, if it is one that sprites have used.
void rk_sheets_reload(struct rk_sprite_images *images, uint64_t id);
void rk_drawn_sheets_free(rk_drawn_sheets *sheets);

/// Draws all of a sheet, to report what is wrong with it.
void rk_sheet_check_art(const rk_sheet_file *file, rk_assets *assets, rk_report *report);
/// Plays the clips of local entities for one frame.
void rk_local_animations_advance(const rk_frame *frame, rk_report *report);
