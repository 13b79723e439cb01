#pragma once
#include "editor/sprites/slicing.h"
#include "sim/sheet.h"
#include <jansson.h>

// Edits of a .sheet document's tree. Each takes `root` and any value, and returns a new tree that shares the rest.

#define RK_NO_FRAME UINT32_MAX

/// What a sheet or a frame can say: "pivot", say, or "boxes" and a name.
typedef struct rk_sheet_part {
    const char *key;
    const char *name; ///< May be NULL.
} rk_sheet_part;

/// For the whole sheet. A NULL `value` removes it, here and in the next.
json_t *rk_sheet_json_set(json_t *root, rk_sheet_part part, json_t *value);
json_t *rk_sheet_json_set_for_frames(json_t *root, const uint32_t *frames, size_t count, rk_sheet_part part,
                                     json_t *value);
/// In the sheet and in every frame, keeping its place.
json_t *rk_sheet_json_rename(json_t *root, rk_sheet_part part, const char *name);

/// Frame N gets the number `numbers[N]`, or for RK_NO_FRAME goes, from the clips of `sheet` too. A clip with no frame
/// left goes as well. There must be a number for each that a sheet can have.
json_t *rk_sheet_json_renumber(json_t *root, const rk_sheet *sheet, const uint32_t *numbers);
/// Cuts it anew. The frames keep all else that they have, by number, and there must be none beyond `frames`.
json_t *rk_sheet_json_cut(json_t *root, const rk_slicing *slicing, const rk_regions *frames);

/// `says_loop` writes that even where it is the default, which a tag of Aseprite's may not share.
json_t *rk_clip_to_json(const rk_clip *clip, bool says_loop);
/// Whole numbers get no point.
json_t *rk_numbers_to_json(const float *numbers, size_t count);
