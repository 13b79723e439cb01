#pragma once
#include "modules/sprite/sheet_file.h"
#include "render/texture.h"

// Where a sheet's frames are in its texture.

/// Draws an Aseprite sheet's frames into a grid. Returns NULL after an error. Release the result with `free`.
rk_texture *rk_sheet_draw_frames(const rk_sheet_file *file, rk_error *err);
/// Whether both are of Aseprite's, and that would draw the same. Either may be NULL.
bool rk_sheets_draw_alike(const rk_sheet_file *a, const rk_sheet_file *b);
/// Returns an empty region if the sheet has no such frame, or it does not lie wholly in the texture.
rk_region rk_sheet_source(const rk_sheet_file *file, const rk_texture *texture, uint32_t number);
/// Says that a frame has no such source.
void rk_sheet_fail_for_frame(const rk_sheet_file *file, const rk_texture *texture, uint32_t number, rk_error *err);
/// Fails unless every frame that the sheet describes or plays has a source.
bool rk_sheet_check_sources(const rk_sheet_file *file, const rk_texture *texture, rk_error *err);
