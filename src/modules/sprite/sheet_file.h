#pragma once
#include "assets/aseprite/aseprite.h"
#include "assets/manager.h"
#include "sim/sheet.h"

/// The newest .sheet file that this engine reads.
#define RK_SHEET_FORMAT 1
#define RK_MAX_SHEET_FRAMES 65536
#define RK_MAX_SHEET_CLIPS 4096
/// Of the frames of all of a sheet's clips, and of the boxes and points of all its frames.
#define RK_MAX_SHEET_ITEMS (1u << 20)

/// The value of an asset of the kind "sheet". docs/animation.md describes the files.
typedef struct rk_sheet_file {
    rk_sheet sheet;     ///< First, so that ticks can take the value for one.
    const char *file;   ///< For messages.
    rk_image_ref image; ///< Unless the pixels are those of `aseprite`.
    const rk_aseprite *aseprite;
    const bool *shown_layers; ///< As for `rk_aseprite_draw`.
    uint32_t margin, spacing; ///< Of the grid.
    rk_aseprite own_aseprite;
} rk_sheet_file;

/// For .sheet, .aseprite and .ase files.
extern const rk_importer rk_sheet_importer;

/// Makes a sheet of `file->aseprite`'s frames, tags, slices and user data.
bool rk_sheet_from_aseprite(rk_sheet_file *file, rk_arena *arena, rk_report *report);
/// Reads a .sheet document.
bool rk_sheet_from_document(rk_sheet_file *file, rk_import *import);
