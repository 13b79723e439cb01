#include "assets/aseprite/aseprite.h"

#include "assets/aseprite/blend.h"
#include "assets/image/codes.h"
#include "base/bytes.h"

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { HAS_LAYER_OPACITY = 1, COMPOSES_GROUPS = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_DEFLATED, CEL_TILEMAP };
enum { SLICE_NINE_PATCH = 1, SLICE_PIVOT = 2 };
enum { TILESET_EXTERNAL = 1, TILESET_EMBEDDED = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};
/// The best that deflate can do.
enum { MOST_COMPRESSION = 1032 };

typedef struct reading {
    rk_aseprite *sprite;
    const uint8_t *start;
    size_t offset; ///< Of the frame or chunk that is being read.
    uint32_t flags, usual_milliseconds;
    rk_aseprite_palette *palette;
    bool palette_is_shared; ///< With an earlier frame.
    bool has_new_palette;
    bool follows_cel;
    uint64_t pixel_count;
    rk_error *err;
} reading;

static bool refuse(const reading *file, const char *cause) {
    return rk_fail(file->err, RK_CODE_ASEPRITE_DAMAGED, (rk_place){file->sprite->path},
                   "at byte %zu, %s; restore the file, or save it again from Aseprite", file->offset, cause);
}

static uint8_t take_byte(rk_reader *from) {
    return (uint8_t)rk_take_uint(from, 1);
}

static uint16_t take_word(rk_reader *from) {
    return (uint16_t)rk_take_uint(from, 2);
}

static uint32_t take_dword(rk_reader *from) {
    return (uint32_t)rk_take_uint(from, 4);
}

static const char *take_name(reading *file, rk_reader *from) {
    const uint16_t length = take_word(from);
    const uint8_t *bytes = rk_take_bytes(from, length);
    return bytes != NULL ? rk_arena_format(&file->sprite->arena, "%.*s", (int)length, (const char *)bytes) : "";
}

/// Takes a block that starts with its own size, and gives what follows that.
static rk_reader take_block(reading *file, rk_reader *from) {
    file->offset = (size_t)(from->at - file->start);
    const uint32_t size = take_dword(from);
    const uint8_t *bytes = rk_reader_expect(from, size >= 6) ? rk_take_bytes(from, size - 4) : NULL;
    return bytes != NULL ? (rk_reader){bytes, size - 4} : (rk_reader){.is_spoilt = true};
}

static rk_aseprite_palette *palette_to_change(reading *file) {
    if (file->palette_is_shared) {
        rk_aseprite_palette *copy = RK_ARENA_NEW(&file->sprite->arena, rk_aseprite_palette, 1);
        *copy = *file->palette;
        file->palette = copy;
        file->palette_is_shared = false;
    }
    return file->palette;
}

static uint8_t take_channel(rk_reader *from, bool has_six_bits) {
    const uint8_t value = take_byte(from);
    return has_six_bits ? (uint8_t)(value << 2 | value >> 4) : value;
}

static void read_old_palette(reading *file, rk_reader *from, bool has_six_bits) {
    rk_aseprite_palette *palette = palette_to_change(file);
    uint32_t index = 0;
    for (uint32_t packets = take_word(from); packets > 0 && !from->is_spoilt; packets--) {
        index += take_byte(from);
        const uint8_t count = take_byte(from);
        for (uint32_t left = count != 0 ? count : 256; left > 0; left--, index++) {
            rk_color color = {.a = 255};
            color.r = take_channel(from, has_six_bits);
            color.g = take_channel(from, has_six_bits);
            color.b = take_channel(from, has_six_bits);
            if (index < RK_COUNT(palette->colors)) {
                palette->colors[index] = color;
            }
        }
    }
}

static void read_palette(reading *file, rk_reader *from) {
    rk_aseprite_palette *palette = palette_to_change(file);
    file->has_new_palette = true;
    take_dword(from);
    const uint32_t first = take_dword(from);
    const uint32_t last = take_dword(from);
    rk_take_bytes(from, 8);
    for (uint32_t index = first; index <= last && index < RK_COUNT(palette->colors) && !from->is_spoilt; index++) {
        const bool has_name = take_word(from) & 1;
        const uint8_t *color = rk_take_bytes(from, sizeof(rk_color));
        if (color != NULL) {
            memcpy(&palette->colors[index], color, sizeof(rk_color));
        }
        rk_take_bytes(from, has_name ? take_word(from) : 0);
    }
}

/// The group that a new layer of that depth lies in.
static uint32_t parent_for(const rk_aseprite *sprite, uint32_t depth) {
    uint32_t parent = sprite->layers.count > 0 ? (uint32_t)sprite->layers.count - 1 : RK_ASEPRITE_NO_PARENT;
    while (parent != RK_ASEPRITE_NO_PARENT &&
           (sprite->layers.items[parent].depth >= depth || !sprite->layers.items[parent].is_group)) {
        parent = sprite->layers.items[parent].parent;
    }
    return parent;
}

static bool read_layer(reading *file, rk_reader *from) {
    rk_aseprite *sprite = file->sprite;
    const uint16_t flags = take_word(from);
    const uint16_t type = take_word(from);
    rk_aseprite_layer layer = {.parent = parent_for(sprite, take_word(from)),
                               .is_visible = flags & LAYER_VISIBLE,
                               .is_background = flags & LAYER_BACKGROUND,
                               .is_reference = flags & LAYER_REFERENCE,
                               .is_group = type == LAYER_GROUP};
    layer.depth = layer.parent != RK_ASEPRITE_NO_PARENT ? sprite->layers.items[layer.parent].depth + 1 : 0;
    take_dword(from);
    layer.blend_mode = take_word(from);
    layer.opacity = take_byte(from);
    rk_take_bytes(from, 3);
    layer.name = take_name(file, from);
    layer.tileset = type == LAYER_TILEMAP ? take_dword(from) : 0;
    if (layer.is_background || !(file->flags & (layer.is_group ? COMPOSES_GROUPS : HAS_LAYER_OPACITY))) {
        layer.opacity = 255;
    }
    if (layer.is_background || (layer.is_group && !sprite->composes_groups)) {
        layer.blend_mode = 0;
    }
    if (type > LAYER_TILEMAP || layer.blend_mode >= RK_ASEPRITE_BLEND_MODE_COUNT) {
        return refuse(file, "a layer has a type or a blend mode that Aseprite 1.3 does not have");
    }
    if (layer.depth >= RK_MAX_ASEPRITE_DEPTH) {
        return rk_fail(file->err, RK_CODE_ASEPRITE_TOO_LARGE, (rk_place){sprite->path},
                       "its groups lie over %d deep; flatten some", RK_MAX_ASEPRITE_DEPTH);
    }
    rk_array_push(&sprite->layers, layer);
    return true;
}

/// Takes the rest of a chunk as `count` items, having checked that so few bytes could hold them.
static bool take_packed(reading *file, rk_reader *from, uint64_t count, uint32_t item_size,
                        rk_aseprite_packed *packed) {
    if (count > RK_MAX_IMAGE_PIXELS) {
        return rk_fail(file->err, RK_CODE_ASEPRITE_TOO_LARGE, (rk_place){file->sprite->path},
                       "the cel or tileset at byte %zu has over %u pixels; make it smaller", file->offset,
                       RK_MAX_IMAGE_PIXELS);
    }
    *packed = (rk_aseprite_packed){from->at, from->left, (size_t)count * item_size, file->offset, packed->is_deflated};
    return packed->unpacked_size <= packed->size * (packed->is_deflated ? MOST_COMPRESSION : 1) ||
           refuse(file, "there are too few bytes for the pixels that it promises");
}

static bool link_cel(reading *file, uint32_t frame, rk_aseprite_cel *cel) {
    const rk_aseprite *sprite = file->sprite;
    for (uint32_t i = 0; frame < sprite->frames.count && i < sprite->frames.items[frame].cel_count; i++) {
        const rk_aseprite_cel *original = &sprite->cels.items[sprite->frames.items[frame].first_cel + i];
        if (original->layer == cel->layer) {
            // Old versions let a link have a place and an opacity of its own.
            const rk_aseprite_cel link = *cel;
            *cel = *original;
            cel->x = link.x;
            cel->y = link.y;
            cel->opacity = link.opacity;
            cel->z_index = link.z_index;
            return true;
        }
    }
    return refuse(file, "a cel is linked to one that does not come before it");
}

static bool read_cel_content(reading *file, rk_reader *from, uint16_t type, rk_aseprite_cel *cel) {
    if (type == CEL_LINKED) {
        return link_cel(file, take_word(from), cel);
    }
    cel->width = take_word(from);
    cel->height = take_word(from);
    cel->data.is_deflated = type != CEL_RAW;
    if (type != CEL_TILEMAP) {
        return take_packed(file, from, (uint64_t)cel->width * cel->height, file->sprite->pixel_size, &cel->data);
    }
    const uint16_t bits = take_word(from);
    cel->tile_size = bits / 8u;
    cel->id_mask = take_dword(from);
    cel->flip_x_mask = take_dword(from);
    cel->flip_y_mask = take_dword(from);
    cel->diagonal_mask = take_dword(from);
    rk_take_bytes(from, 10);
    if ((bits != 8 && bits != 16 && bits != 32) ||
        rk_aseprite_find_tileset(file->sprite, file->sprite->layers.items[cel->layer].tileset) == NULL) {
        return refuse(file, "a tilemap has no tileset, or tiles of an unknown size");
    }
    return take_packed(file, from, (uint64_t)cel->width * cel->height, cel->tile_size, &cel->data);
}

/// A small file could otherwise ask for hours of drawing.
static bool spend_pixels(reading *file, uint64_t count) {
    file->pixel_count += count;
    return file->pixel_count <= RK_MAX_ASEPRITE_PIXELS ||
           rk_fail(file->err, RK_CODE_ASEPRITE_TOO_LARGE, (rk_place){file->sprite->path},
                   "its cels and groups have over %llu pixels in all; split it into several files",
                   RK_MAX_ASEPRITE_PIXELS);
}

/// Each group that has a cel in the frame is flattened on a canvas of its own.
static bool count_groups(reading *file, const rk_aseprite_frame *frame) {
    const rk_aseprite *sprite = file->sprite;
    bool is_counted[RK_MAX_ASEPRITE_LAYERS] = {0};
    uint64_t count = 0;
    for (uint32_t i = 0; i < frame->cel_count; i++) {
        uint32_t group = sprite->layers.items[sprite->cels.items[frame->first_cel + i].layer].parent;
        for (; group != RK_ASEPRITE_NO_PARENT && !is_counted[group]; group = sprite->layers.items[group].parent) {
            is_counted[group] = true;
            count++;
        }
    }
    return spend_pixels(file, count * sprite->width * sprite->height);
}

static bool count_pixels(reading *file, const rk_aseprite_cel *cel) {
    const rk_aseprite *sprite = file->sprite;
    const rk_aseprite_tileset *tileset =
        cel->tile_size > 0 ? rk_aseprite_find_tileset(sprite, sprite->layers.items[cel->layer].tileset) : NULL;
    const uint64_t each = tileset != NULL ? (uint64_t)tileset->width * tileset->height : 1;
    return spend_pixels(file,
                        (uint64_t)cel->width * cel->height * each + (tileset != NULL ? tileset->count * each : 0));
}

static bool read_cel(reading *file, rk_reader *from) {
    rk_aseprite_cel cel = {.layer = take_word(from)};
    cel.x = (int16_t)take_word(from);
    cel.y = (int16_t)take_word(from);
    cel.opacity = take_byte(from);
    const uint16_t type = take_word(from);
    cel.z_index = (int16_t)take_word(from);
    rk_take_bytes(from, 5);
    if (cel.layer >= file->sprite->layers.count || type > CEL_TILEMAP) {
        return refuse(file, "a cel has no layer, or is of an unknown type");
    }
    if (!read_cel_content(file, from, type, &cel) || !count_pixels(file, &cel)) {
        return false;
    }
    rk_array_push(&file->sprite->cels, cel);
    return true;
}

static void read_tags(reading *file, rk_reader *from) {
    const uint16_t count = take_word(from);
    rk_take_bytes(from, 8);
    for (uint32_t i = 0; i < count && !from->is_spoilt; i++) {
        rk_aseprite_tag tag = {.from = take_word(from)};
        tag.to = take_word(from);
        const uint8_t direction = take_byte(from);
        tag.is_reversed = direction == 1 || direction == 3;
        tag.is_ping_pong = direction == 2 || direction == 3;
        tag.passes = take_word(from);
        rk_take_bytes(from, 10);
        tag.name = take_name(file, from);
        rk_array_push(&file->sprite->tags, tag);
    }
}

static void read_slice(reading *file, rk_reader *from) {
    enum { SMALLEST_KEY = 20 };
    rk_aseprite_slice slice = {.key_count = rk_take_count(from, SMALLEST_KEY)};
    const uint32_t flags = take_dword(from);
    take_dword(from);
    slice.name = take_name(file, from);
    slice.has_pivot = flags & SLICE_PIVOT;
    rk_aseprite_key *keys = RK_ARENA_NEW(&file->sprite->arena, rk_aseprite_key, slice.key_count);
    for (rk_aseprite_key *key = keys; key < keys + slice.key_count; key++) {
        key->frame = take_dword(from);
        key->x = (int32_t)take_dword(from);
        key->y = (int32_t)take_dword(from);
        key->width = take_dword(from);
        key->height = take_dword(from);
        rk_take_bytes(from, flags & SLICE_NINE_PATCH ? 16 : 0);
        key->pivot_x = slice.has_pivot ? (int32_t)take_dword(from) : 0;
        key->pivot_y = slice.has_pivot ? (int32_t)take_dword(from) : 0;
    }
    slice.keys = keys;
    rk_array_push(&file->sprite->slices, slice);
}

static bool read_tileset(reading *file, rk_reader *from) {
    rk_aseprite_tileset tileset = {.id = take_dword(from), .data.is_deflated = true};
    const uint32_t flags = take_dword(from);
    tileset.zero_is_empty = flags & TILESET_ZERO_IS_EMPTY;
    tileset.count = take_dword(from);
    tileset.width = take_word(from);
    tileset.height = take_word(from);
    rk_take_bytes(from, 16);
    const char *name = take_name(file, from);
    if (!(flags & TILESET_EMBEDDED) && !from->is_spoilt) {
        return rk_fail(file->err, RK_CODE_ASEPRITE_DAMAGED, (rk_place){file->sprite->path},
                       "the tileset '%s' lies in another file; have Aseprite save its tiles in this one", name);
    }
    rk_take_bytes(from, (flags & TILESET_EXTERNAL ? 8 : 0) + 4);
    if (!take_packed(file, from, (uint64_t)tileset.width * tileset.height * tileset.count, file->sprite->pixel_size,
                     &tileset.data)) {
        return false;
    }
    rk_array_push(&file->sprite->tilesets, tileset);
    return (tileset.width > 0 && tileset.height > 0) || refuse(file, "a tileset's tiles have no size");
}

/// Chunks that have no bearing on a game, and those of later versions, are passed over.
static bool read_chunk(reading *file, rk_reader *from) {
    const uint16_t type = take_word(from);
    const bool follows_cel = file->follows_cel;
    file->follows_cel = type == CHUNK_CEL || (follows_cel && type == CHUNK_CEL_EXTRA);
    switch (type) {
    case CHUNK_LAYER:
        return read_layer(file, from);
    case CHUNK_CEL:
        return read_cel(file, from);
    case CHUNK_TILESET:
        return read_tileset(file, from);
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        if (!file->has_new_palette) {
            read_old_palette(file, from, type == CHUNK_SIX_BIT_PALETTE);
        }
        return true;
    case CHUNK_PALETTE:
        read_palette(file, from);
        return true;
    case CHUNK_TAGS:
        read_tags(file, from);
        return true;
    case CHUNK_SLICE:
        read_slice(file, from);
        return true;
    case CHUNK_USER_DATA:
        if (follows_cel && take_dword(from) & 1) {
            file->sprite->cels.items[file->sprite->cels.count - 1].text = take_name(file, from);
        }
        return true;
    default:
        return true;
    }
}

/// These lists are searched from end to end, so their lengths multiply.
static bool check_counts(const reading *file, const rk_aseprite_frame *frame) {
    const rk_aseprite *sprite = file->sprite;
    return (sprite->layers.count <= RK_MAX_ASEPRITE_LAYERS && sprite->tilesets.count <= RK_MAX_ASEPRITE_LAYERS &&
            sprite->cels.count - frame->first_cel <= RK_MAX_ASEPRITE_LAYERS) ||
           rk_fail(file->err, RK_CODE_ASEPRITE_TOO_LARGE, (rk_place){sprite->path},
                   "it has over %d layers, tilesets, or cels in a frame; merge some", RK_MAX_ASEPRITE_LAYERS);
}

static bool read_frame(reading *file, rk_reader *rest) {
    rk_aseprite *sprite = file->sprite;
    rk_reader from = take_block(file, rest);
    if (take_word(&from) != FRAME_MAGIC) {
        return refuse(file, from.is_spoilt ? "the file is cut short" : "a frame should start, and does not");
    }
    const uint16_t old_count = take_word(&from);
    const uint16_t milliseconds = take_word(&from);
    take_word(&from);
    const uint32_t count = take_dword(&from);
    rk_aseprite_frame frame = {milliseconds != 0 ? milliseconds : file->usual_milliseconds,
                               (uint32_t)sprite->cels.count};
    for (uint32_t left = count != 0 ? count : old_count; left > 0; left--) {
        rk_reader chunk = take_block(file, &from);
        const bool is_sound = read_chunk(file, &chunk) && check_counts(file, &frame);
        if (chunk.is_spoilt || !is_sound) {
            return chunk.is_spoilt && refuse(file, "a chunk is cut short");
        }
    }
    frame.cel_count = (uint32_t)sprite->cels.count - frame.first_cel;
    frame.palette = file->palette;
    file->palette_is_shared = true;
    file->has_new_palette = false;
    rk_array_push(&sprite->frames, frame);
    return !sprite->composes_groups || count_groups(file, &frame);
}

bool rk_is_aseprite(const uint8_t *bytes, size_t size) {
    return size >= 6 && (bytes[4] | bytes[5] << 8) == FILE_MAGIC;
}

/// Returns the number of frames, or 0 after an error.
static uint32_t read_header(reading *file, rk_reader *rest) {
    enum { DEFAULT_MILLISECONDS = 100 };
    rk_aseprite *sprite = file->sprite;
    rk_reader from = {rk_take_bytes(rest, HEADER_SIZE), HEADER_SIZE};
    if (from.at == NULL) {
        return refuse(file, "the file is cut short");
    }
    rk_take_bytes(&from, 6);
    const uint16_t frame_count = take_word(&from);
    sprite->width = take_word(&from);
    sprite->height = take_word(&from);
    const uint16_t bits = take_word(&from);
    sprite->pixel_size = bits / 8u;
    file->flags = take_dword(&from);
    sprite->composes_groups = file->flags & COMPOSES_GROUPS;
    const uint16_t milliseconds = take_word(&from);
    file->usual_milliseconds = milliseconds != 0 ? milliseconds : DEFAULT_MILLISECONDS;
    rk_take_bytes(&from, 8);
    sprite->transparent_index = take_byte(&from);
    if (frame_count == 0 || (bits != 8 && bits != 16 && bits != 32)) {
        return refuse(file, "the header gives no frames, or an unknown colour depth");
    }
    return rk_image_check_size(sprite->width, sprite->height, sprite->path, file->err) ? frame_count : 0;
}

bool rk_aseprite_read(rk_aseprite *sprite, const char *path, const uint8_t *bytes, size_t size, rk_error *err) {
    *sprite = (rk_aseprite){0};
    sprite->path = rk_arena_string(&sprite->arena, path);
    if (!rk_is_aseprite(bytes, size)) {
        return rk_fail(err, RK_CODE_ASEPRITE_DAMAGED, (rk_place){path},
                       "the file is %s; replace it with one that Aseprite saved",
                       size == 0 ? "empty" : "not in Aseprite's format");
    }
    const uint8_t *copy = memcpy(rk_arena_alloc(&sprite->arena, size, 1), bytes, size);
    reading file = {sprite, copy, .palette = RK_ARENA_NEW(&sprite->arena, rk_aseprite_palette, 1), .err = err};
    rk_reader rest = {copy, size};
    const uint32_t frame_count = read_header(&file, &rest);
    for (uint32_t i = 0; i < frame_count; i++) {
        if (!read_frame(&file, &rest)) {
            return false;
        }
    }
    return frame_count > 0;
}

void rk_aseprite_free(rk_aseprite *sprite) {
    rk_array_free(&sprite->layers);
    rk_array_free(&sprite->frames);
    rk_array_free(&sprite->cels);
    rk_array_free(&sprite->tags);
    rk_array_free(&sprite->slices);
    rk_array_free(&sprite->tilesets);
    rk_arena_free(&sprite->arena);
}

const rk_aseprite_tileset *rk_aseprite_find_tileset(const rk_aseprite *sprite, uint32_t id) {
    for (size_t i = 0; i < sprite->tilesets.count; i++) {
        if (sprite->tilesets.items[i].id == id) {
            return &sprite->tilesets.items[i];
        }
    }
    return NULL;
}
