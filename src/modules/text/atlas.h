#pragma once
#include "base/map.h"
#include "render/frame.h"
#include <retick/sprite.h>

// White shapes, such as glyphs, packed into textures. A texture that a frame may be drawing never changes: adding to
// its page makes a copy.

/// The longest side that a patch can have.
#define RK_ATLAS_SIDE 512

typedef struct rk_patch {
    rk_region source;  ///< Empty for a patch with nothing to draw.
    int32_t left, top; ///< The caller's: from its origin to its corner.
    uint32_t page;
} rk_patch;

/// A zeroed one is empty.
typedef struct rk_atlas {
    RK_ARRAY(struct rk_atlas_page *) pages;
    RK_ARRAY(rk_patch) patches;
    rk_map index_by_key;
    uint32_t x, y, row_height; ///< Where the last page is being filled.
    rk_render_frame *frame;
    uint64_t session;
} rk_atlas;

/// Coverage from 0 to 255, row by row.
typedef struct rk_mask {
    const uint8_t *bytes;
    uint32_t width, height;
    int32_t stride;
    int32_t left, top;
} rk_mask;

/// Call it each time that painting into a frame starts or resumes.
void rk_atlas_begin(rk_atlas *atlas, rk_render_frame *frame);
bool rk_atlas_find(const rk_atlas *atlas, uint64_t key, rk_patch *patch);
/// May forget all other patches to make room. A mask that is too large gives an empty patch.
rk_patch rk_atlas_add(rk_atlas *atlas, uint64_t key, const rk_mask *mask);
/// For a patch that was just found or added, and is not empty. The frame holds the result.
const rk_texture *rk_atlas_texture(rk_atlas *atlas, rk_patch patch);
void rk_atlas_free(rk_atlas *atlas);
