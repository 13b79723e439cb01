#include "assets/aseprite/aseprite.h"

#include "assets/aseprite/blend.h"
#include "assets/image/codes.h"
#include <zlib.h>

/// A cel, or a group that is flattened by itself.
typedef struct piece {
    uint32_t layer;
    int32_t z_index;
    const rk_aseprite_cel *cel;
} piece;

typedef struct drawing {
    const rk_aseprite *sprite;
    const rk_aseprite_frame *frame;
    RK_ARRAY(piece) pieces; ///< From back to front.
    rk_error *err;
} drawing;

/// How one layer's pixels are laid on.
typedef struct brush {
    const drawing *whole;
    const rk_aseprite_layer *layer;
    uint8_t opacity;
    rk_image *image;
} brush;

static bool is_shown(const rk_aseprite *sprite, uint32_t layer, const bool *shown) {
    bool is_visible = true;
    for (uint32_t at = layer; at != RK_ASEPRITE_NO_PARENT; at = sprite->layers.items[at].parent) {
        is_visible = is_visible && sprite->layers.items[at].is_visible && !sprite->layers.items[at].is_reference;
    }
    return shown != NULL ? shown[layer] : is_visible;
}

static int compare_pieces(const void *first, const void *second) {
    const piece *a = first;
    const piece *b = second;
    const int64_t difference = ((int64_t)a->layer + a->z_index) - ((int64_t)b->layer + b->z_index);
    return difference != 0 ? (difference > 0) - (difference < 0) : a->z_index - b->z_index;
}

static void list_pieces(drawing *whole, const bool *shown) {
    const rk_aseprite *sprite = whole->sprite;
    bool *has_content = RK_NEW(bool, sprite->layers.count + 1);
    for (uint32_t i = 0; i < whole->frame->cel_count; i++) {
        const rk_aseprite_cel *cel = &sprite->cels.items[whole->frame->first_cel + i];
        if (!is_shown(sprite, cel->layer, shown)) {
            continue;
        }
        rk_array_push(&whole->pieces, (piece){cel->layer, cel->z_index, cel});
        uint32_t group = sprite->composes_groups ? sprite->layers.items[cel->layer].parent : RK_ASEPRITE_NO_PARENT;
        for (; group != RK_ASEPRITE_NO_PARENT && !has_content[group]; group = sprite->layers.items[group].parent) {
            has_content[group] = true;
            rk_array_push(&whole->pieces, (piece){group});
        }
    }
    free(has_content);
    if (whole->pieces.count > 0) {
        qsort(whole->pieces.items, whole->pieces.count, sizeof(piece), compare_pieces);
    }
}

/// Returns NULL after an error. Release the result with `free`.
static uint8_t *unpack(const drawing *whole, const rk_aseprite_packed *packed) {
    uint8_t *bytes = rk_alloc(packed->unpacked_size + 1, 1);
    if (!packed->is_deflated) {
        return memcpy(bytes, packed->bytes, packed->unpacked_size);
    }
    uLongf size = (uLongf)packed->unpacked_size;
    if (size > 0 &&
        (uncompress(bytes, &size, packed->bytes, (uLong)packed->size) != Z_OK || size != packed->unpacked_size)) {
        free(bytes);
        rk_fail(whole->err, RK_CODE_ASEPRITE_DAMAGED, (rk_place){whole->sprite->path},
                "at byte %zu, the compressed pixels are damaged; restore the file, or save it again from Aseprite",
                packed->offset);
        return NULL;
    }
    return bytes;
}

static rk_color color_at(const brush *with, const uint8_t *pixels, size_t index) {
    const rk_aseprite *sprite = with->whole->sprite;
    const uint8_t *pixel = pixels + index * sprite->pixel_size;
    if (sprite->pixel_size > 1) {
        return sprite->pixel_size == 4 ? (rk_color){pixel[0], pixel[1], pixel[2], pixel[3]}
                                       : (rk_color){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    const bool is_clear = *pixel == sprite->transparent_index && !with->layer->is_background;
    return is_clear ? (rk_color){0} : with->whole->frame->palette->colors[*pixel];
}

static void dab(const brush *with, int64_t x, int64_t y, rk_color color) {
    if (color.a != 0 && x >= 0 && y >= 0 && x < with->image->width && y < with->image->height) {
        rk_color *pixel = (rk_color *)with->image->pixels + y * with->image->width + x;
        *pixel = rk_aseprite_blend(*pixel, color, with->opacity, with->layer->blend_mode);
    }
}

static void draw_tile(const brush *with, const rk_aseprite_cel *cel, const rk_aseprite_tileset *tileset,
                      const uint8_t *pixels, uint32_t cell, uint32_t tile) {
    const uint32_t id = tile & cel->id_mask;
    if (id >= tileset->count || (id == 0 && tileset->zero_is_empty)) {
        return;
    }
    const int64_t left = cel->x + (int64_t)(cell % cel->width) * tileset->width;
    const int64_t top = cel->y + (int64_t)(cell / cel->width) * tileset->height;
    for (uint32_t y = 0; y < tileset->height; y++) {
        for (uint32_t x = 0; x < tileset->width; x++) {
            const uint32_t across = tile & cel->flip_x_mask ? tileset->width - 1 - x : x;
            const uint32_t down = tile & cel->flip_y_mask ? tileset->height - 1 - y : y;
            const uint32_t column = tile & cel->diagonal_mask ? down : across;
            const uint32_t row = tile & cel->diagonal_mask ? across : down;
            if (column < tileset->width && row < tileset->height) {
                dab(with, left + x, top + y,
                    color_at(with, pixels, ((size_t)id * tileset->height + row) * tileset->width + column));
            }
        }
    }
}

static bool draw_tiles(const brush *with, const rk_aseprite_cel *cel, const uint8_t *tiles) {
    const rk_aseprite_tileset *tileset = rk_aseprite_find_tileset(with->whole->sprite, with->layer->tileset);
    uint8_t *pixels = unpack(with->whole, &tileset->data);
    if (pixels == NULL) {
        return false;
    }
    for (uint32_t cell = 0; cell < cel->width * cel->height; cell++) {
        uint32_t tile = 0;
        memcpy(&tile, tiles + (size_t)cell * cel->tile_size, cel->tile_size);
        draw_tile(with, cel, tileset, pixels, cell, tile);
    }
    free(pixels);
    return true;
}

static bool draw_cel(const drawing *whole, const rk_aseprite_cel *cel, rk_image *image) {
    const rk_aseprite_layer *layer = &whole->sprite->layers.items[cel->layer];
    const brush with = {whole, layer, rk_aseprite_multiply(cel->opacity, layer->opacity), image};
    uint8_t *content = unpack(whole, &cel->data);
    if (content == NULL) {
        return false;
    }
    for (uint32_t y = 0; cel->tile_size == 0 && y < cel->height; y++) {
        for (uint32_t x = 0; x < cel->width; x++) {
            dab(&with, (int64_t)cel->x + x, (int64_t)cel->y + y, color_at(&with, content, (size_t)y * cel->width + x));
        }
    }
    const bool is_drawn = cel->tile_size == 0 || draw_tiles(&with, cel, content);
    free(content);
    return is_drawn;
}

static bool draw_members(const drawing *whole, uint32_t group, rk_image *image);

static bool draw_group(const drawing *whole, uint32_t group, rk_image *image) {
    const rk_aseprite_layer *layer = &whole->sprite->layers.items[group];
    const brush with = {whole, layer, layer->opacity, image};
    rk_image flat = rk_image_create(image->width, image->height);
    const bool is_drawn = draw_members(whole, group, &flat);
    for (uint32_t i = 0; is_drawn && i < flat.width * flat.height; i++) {
        dab(&with, i % flat.width, i / flat.width, ((const rk_color *)flat.pixels)[i]);
    }
    rk_image_free(&flat);
    return is_drawn;
}

static bool draw_members(const drawing *whole, uint32_t group, rk_image *image) {
    bool is_drawn = true;
    for (size_t i = 0; is_drawn && i < whole->pieces.count; i++) {
        const piece *next = &whole->pieces.items[i];
        if (!whole->sprite->composes_groups || whole->sprite->layers.items[next->layer].parent == group) {
            is_drawn = next->cel != NULL ? draw_cel(whole, next->cel, image) : draw_group(whole, next->layer, image);
        }
    }
    return is_drawn;
}

bool rk_aseprite_draw(const rk_aseprite *sprite, uint32_t frame, const bool *shown, rk_image *image, rk_error *err) {
    *image = (rk_image){0};
    if (frame >= sprite->frames.count) {
        return rk_fail(err, RK_CODE_ASEPRITE_NO_FRAME, (rk_place){sprite->path},
                       "there is no frame %u; they count from 0 to %zu", frame, sprite->frames.count - 1);
    }
    drawing whole = {sprite, &sprite->frames.items[frame], .err = err};
    list_pieces(&whole, shown);
    *image = rk_image_create(sprite->width, sprite->height);
    const bool is_drawn = draw_members(&whole, RK_ASEPRITE_NO_PARENT, image);
    if (!is_drawn) {
        rk_image_free(image);
    }
    rk_array_free(&whole.pieces);
    return is_drawn;
}
