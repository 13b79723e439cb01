#pragma once
#include "assets/image.h"
#include "base/array.h"
#include "base/memory.h"
#include <retick/color.h>

// An Aseprite file, checked and indexed. Its pixels stay packed until a frame is drawn, so a server never unpacks them.

#define RK_MAX_ASEPRITE_DEPTH 64
/// Also of tilesets, and of the cels in one frame.
#define RK_MAX_ASEPRITE_LAYERS 4096
/// Of all cels together, counting a linked one each time that it shows, and a flattened group as the whole canvas.
#define RK_MAX_ASEPRITE_PIXELS (1ull << 31)
#define RK_ASEPRITE_NO_PARENT UINT32_MAX

typedef struct rk_aseprite_layer {
    const char *name;
    uint32_t parent, depth;
    uint32_t tileset; ///< Its id, in a tilemap layer.
    uint16_t blend_mode;
    uint8_t opacity;
    bool is_visible, is_background, is_reference, is_group;
} rk_aseprite_layer;

/// Pixels or tiles as the file holds them.
typedef struct rk_aseprite_packed {
    const uint8_t *bytes;
    size_t size, unpacked_size;
    size_t offset; ///< Of its chunk, for messages.
    bool is_deflated;
} rk_aseprite_packed;

typedef struct rk_aseprite_cel {
    uint32_t layer;
    int32_t x, y, z_index;
    uint32_t width, height; ///< In tiles, for a tilemap.
    uint8_t opacity;
    uint32_t tile_size; ///< In bytes. 0 unless it is a tilemap.
    uint32_t id_mask, flip_x_mask, flip_y_mask, diagonal_mask;
    rk_aseprite_packed data;
    const char *text; ///< Its user data, or NULL.
} rk_aseprite_cel;

typedef struct rk_aseprite_palette {
    rk_color colors[256];
} rk_aseprite_palette;

typedef struct rk_aseprite_frame {
    uint32_t milliseconds;
    uint32_t first_cel, cel_count;
    const rk_aseprite_palette *palette;
} rk_aseprite_frame;

typedef struct rk_aseprite_tag {
    const char *name;
    uint32_t from, to;
    uint32_t passes; ///< 0 for ever.
    bool is_reversed, is_ping_pong;
} rk_aseprite_tag;

/// How a slice is from one frame until the next key's.
typedef struct rk_aseprite_key {
    uint32_t frame;
    int32_t x, y;
    uint32_t width, height;   ///< 0 while it is hidden.
    int32_t pivot_x, pivot_y; ///< From its corner.
} rk_aseprite_key;

typedef struct rk_aseprite_slice {
    const char *name;
    bool has_pivot;
    const rk_aseprite_key *keys;
    uint32_t key_count;
} rk_aseprite_slice;

typedef struct rk_aseprite_tileset {
    uint32_t id, count, width, height;
    bool zero_is_empty;
    rk_aseprite_packed data;
} rk_aseprite_tileset;

typedef struct rk_aseprite {
    const char *path;
    uint32_t width, height;
    uint32_t pixel_size; ///< 1 for indexed, 2 for grey, 4 for RGBA.
    uint8_t transparent_index;
    bool composes_groups; ///< Each group is flattened by itself, and has an opacity and a blend mode.
    RK_ARRAY(rk_aseprite_layer) layers;
    RK_ARRAY(rk_aseprite_frame) frames;
    RK_ARRAY(rk_aseprite_cel) cels;
    RK_ARRAY(rk_aseprite_tag) tags;
    RK_ARRAY(rk_aseprite_slice) slices;
    RK_ARRAY(rk_aseprite_tileset) tilesets;
    rk_arena arena;
} rk_aseprite;

bool rk_is_aseprite(const uint8_t *bytes, size_t size);
/// Copies what it needs of `path` and `bytes`. Free `sprite` even if this fails.
bool rk_aseprite_read(rk_aseprite *sprite, const char *path, const uint8_t *bytes, size_t size, rk_error *err);
void rk_aseprite_free(rk_aseprite *sprite);
/// Returns NULL if there is none of that id.
const rk_aseprite_tileset *rk_aseprite_find_tileset(const rk_aseprite *sprite, uint32_t id);

/// Flattens a frame into a new image, which needs no freeing on failure. `shown` has a flag for each layer, or is NULL
/// for those that Aseprite shows.
bool rk_aseprite_draw(const rk_aseprite *sprite, uint32_t frame, const bool *shown, rk_image *image, rk_error *err);
