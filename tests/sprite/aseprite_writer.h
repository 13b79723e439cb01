#pragma once
#include "support.h"

#include "base/text.h"
#include <retick/color.h>

/// Makes small Aseprite files, chunk by chunk. Each starts with its first frame begun.
typedef struct ase_file {
    rk_text bytes;
    size_t frame_start, chunk_start;
} ase_file;

enum { ASE_VISIBLE = 1, ASE_BACKGROUND = 8, ASE_REFERENCE = 64 };

typedef struct ase_layer {
    const char *name;
    uint16_t flags, type, depth, blend_mode;
    uint8_t fade; ///< 255 less its opacity.
} ase_layer;

typedef struct ase_cel {
    uint16_t layer;
    int16_t x, y, z_index;
    uint16_t width, height;
    const void *pixels;
    const char *text;
} ase_cel;

typedef struct ase_tag {
    const char *name;
    uint16_t from, to;
    uint8_t direction;
    uint16_t passes;
} ase_tag;

/// The transparent index is 1. `flags` are the header's.
ase_file ase_begin(uint16_t width, uint16_t height, uint16_t bits, uint32_t flags, uint16_t milliseconds);
void ase_next_frame(ase_file *file, uint16_t milliseconds);
void ase_add_layer(ase_file *file, ase_layer layer);
void ase_add_palette(ase_file *file, const rk_color *colors, uint32_t count);
void ase_add_cel(ase_file *file, ase_cel cel);
void ase_add_link(ase_file *file, uint16_t layer, uint16_t frame);
/// `cel.pixels` are 32-bit tiles, whose top three bits flip in x, in y and diagonally.
void ase_add_tilemap(ase_file *file, ase_cel cel);
void ase_add_tileset(ase_file *file, uint16_t side, uint32_t count, const rk_color *pixels);
void ase_add_tags(ase_file *file, const ase_tag *tags, uint16_t count);
/// Each key is a frame, x, y, width, height, and the pivot's x and y.
void ase_add_slice(ase_file *file, const char *name, const int32_t (*keys)[7], uint32_t count);
/// Frees the file, and returns its path.
const char *ase_save(ase_file *file, test_space *space, const char *name);
