#include "modules/tilemap/images.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "modules/tilemap/codes.h"

/// A tileset with the wrong image could otherwise give a message for every tile.
#define MAX_BAD_TILES_REPORTED 8

void rk_map_images_free(rk_map_images *images) {
    for (size_t i = 0; i < images->own_textures.count; i++) {
        free(images->own_textures.items[i]);
    }
    for (size_t i = 0; i < images->held.count; i++) {
        rk_asset_release(images->held.items[i]);
    }
    rk_array_free(&images->own_textures);
    rk_array_free(&images->held);
    rk_map_free(&images->asked);
    rk_array_free(&images->textures);
    rk_map_free(&images->index);
    rk_map_free(&images->checked);
    free(images->placeholder);
}

static bool load(const rk_map_image *source, rk_image *image, rk_error *err) {
    if (source->file == NULL) {
        const bool decoded = rk_image_decode(image, source->place.file, source->embedded, source->embedded_size, err);
        err->line = source->place.line;
        err->column = source->place.column;
        return decoded;
    }
    if (rk_path_kind_of(source->file) == RK_PATH_MISSING) {
        return rk_fail(err, RK_CODE_MAP_MISSING_FILE, source->place,
                       "there is no image at \"%s\"; put it there, or correct the path, which is relative to this file",
                       source->file);
    }
    return rk_image_load(image, source->file, err);
}

static uint64_t key_of(const rk_map_image *source) {
    const uint64_t bytes = source->file != NULL ? rk_hash_name(source->file) : (uintptr_t)source->embedded;
    return rk_hash_combine(bytes, rk_pixel_of(source->key));
}

static const rk_texture *own(rk_map_images *images, rk_texture *texture) {
    rk_array_push(&images->own_textures, texture);
    return texture;
}

static const rk_texture *load_own(rk_map_images *images, const rk_map_image *source, rk_report *report) {
    rk_image image = {0};
    rk_error err = {0};
    if (!load(source, &image, &err)) {
        rk_report_add(report, &err);
        return NULL;
    }
    rk_texture *texture = rk_texture_create(&image, source->has_key ? &source->key : NULL);
    rk_image_free(&image);
    return own(images, texture);
}

/// So that the map is drawn anew if the file turns up.
static void note_missing(rk_map_images *images, const char *file) {
    rk_arena arena = {0};
    const char *path = rk_catalog_path_of_file(rk_assets_catalog(images->assets), &arena, file);
    if (path != NULL) {
        rk_map_put(&images->asked, rk_hash_name(path), 0);
    }
    rk_arena_free(&arena);
}

static const rk_texture *load_texture(rk_map_images *images, const rk_map_image *source, rk_report *report) {
    const rk_asset *asset = NULL;
    if (images->assets != NULL && source->file != NULL) {
        asset = rk_catalog_resolve_file(rk_assets_catalog(images->assets), source->file, source->place, report);
        if (asset == NULL) {
            note_missing(images, source->file);
        }
    }
    if (asset == NULL) {
        return load_own(images, source, report);
    }
    rk_map_put(&images->asked, asset->id, 0);
    if (asset->kind == NULL || strcmp(asset->kind, "image") != 0) {
        // An Aseprite file is held only so that a change of it is announced.
        const bool is_sheet = rk_asset_has_kind(asset, "sheet");
        rk_array_push(&images->held,
                      is_sheet ? rk_assets_load_id(images->assets, asset->id, NULL, &(rk_report){0}) : NULL);
        return load_own(images, source, report);
    }
    const rk_loaded_asset *loaded = rk_assets_load_id(images->assets, asset->id, "image", report);
    if (loaded == NULL) {
        return NULL;
    }
    rk_array_push(&images->held, loaded);
    return source->has_key ? own(images, rk_texture_create_keyed(loaded->value, source->key)) : loaded->value;
}

static void pass_on_as_warning(void *report, const rk_error *problem) {
    rk_error warning = *problem;
    warning.severity = RK_SEVERITY_WARNING;
    rk_report_add(report, &warning);
}

static const rk_texture *find_texture(rk_map_images *images, const rk_map_image *source, rk_severity severity) {
    uint64_t index = images->textures.count;
    if (!rk_map_get(&images->index, key_of(source), &index)) {
        rk_report lenient = {.receive = pass_on_as_warning, .user = images->report};
        const rk_texture *texture =
            load_texture(images, source, severity == RK_SEVERITY_ERROR ? images->report : &lenient);
        rk_map_put(&images->index, key_of(source), index);
        rk_array_push(&images->textures, texture);
    }
    return images->textures.items[index];
}

static rk_map_cutout whole(const rk_texture *texture) {
    return (rk_map_cutout){texture, 0, 0, texture->width, texture->height};
}

static rk_map_cutout placeholder(rk_map_images *images) {
    if (images->placeholder == NULL) {
        images->placeholder = rk_texture_create_placeholder();
    }
    return whole(images->placeholder);
}

rk_map_cutout rk_map_images_whole(rk_map_images *images, const rk_map_image *image) {
    const rk_texture *texture = find_texture(images, image, RK_SEVERITY_ERROR);
    return texture != NULL ? whole(texture) : placeholder(images);
}

/// True the first time for each tile of a tileset. The id UINT32_MAX stands for the tileset itself.
static bool is_unchecked(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id) {
    const size_t before = images->checked.count;
    rk_map_put(&images->checked, (uint64_t)tileset->index << 32 | tile_id, 0);
    return images->checked.count > before;
}

static bool should_report(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id) {
    return is_unchecked(images, tileset, tile_id) && images->bad_tile_count++ < MAX_BAD_TILES_REPORTED;
}

// As in Tiled, the last tile needs no margin after it, and pixels that are left over make no tile.
uint32_t rk_tiles_along(const rk_map_tileset *tileset, uint32_t image_size, uint32_t tile_size) {
    const uint32_t first_end = tileset->margin + tile_size;
    return image_size < first_end ? 0 : (image_size - first_end) / (tile_size + tileset->spacing) + 1;
}

/// Has no texture if the tile starts outside it.
static rk_map_cutout cut_by_columns(const rk_texture *texture, const rk_map_tileset *tileset, uint32_t tile_id) {
    const uint64_t x =
        tileset->margin + (uint64_t)(tile_id % tileset->columns) * (tileset->tile_width + tileset->spacing);
    const uint64_t y =
        tileset->margin + (uint64_t)(tile_id / tileset->columns) * (tileset->tile_height + tileset->spacing);
    if (x >= texture->width || y >= texture->height) {
        return (rk_map_cutout){0};
    }
    return (rk_map_cutout){texture, (uint32_t)x, (uint32_t)y,
                           (uint32_t)rk_min_int((int32_t)tileset->tile_width, (int32_t)(texture->width - x)),
                           (uint32_t)rk_min_int((int32_t)tileset->tile_height, (int32_t)(texture->height - y))};
}

static rk_map_cutout plain_color(rk_map_images *images, rk_color color) {
    const uint64_t key = rk_pixel_of(color);
    uint64_t index = images->textures.count;
    if (!rk_map_get(&images->index, key, &index)) {
        uint8_t pixel[] = {color.r, color.g, color.b, color.a};
        const rk_texture *texture =
            own(images, rk_texture_create(&(rk_image){.width = 1, .height = 1, .pixels = pixel}, NULL));
        rk_map_put(&images->index, key, index);
        rk_array_push(&images->textures, texture);
    }
    return whole(images->textures.items[index]);
}

static rk_map_cutout cut_from_sheet(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id,
                                    rk_place place) {
    const rk_map_image *image = tileset->image;
    const rk_texture *texture = find_texture(images, image, RK_SEVERITY_ERROR);
    if (texture == NULL) {
        return placeholder(images);
    }
    const rk_map_cutout at_edge =
        tileset->columns != 0 ? cut_by_columns(texture, tileset, tile_id) : (rk_map_cutout){0};
    if (at_edge.texture != NULL) {
        return at_edge;
    }
    const uint32_t columns = rk_tiles_along(tileset, texture->width, tileset->tile_width);
    const uint32_t count = columns * rk_tiles_along(tileset, texture->height, tileset->tile_height);
    if (image->width != 0 && rk_tiles_along(tileset, image->width, tileset->tile_width) != columns &&
        is_unchecked(images, tileset, UINT32_MAX)) {
        rk_report_warning(images->report, RK_CODE_MAP_IMAGE_RESIZED, image->place,
                          "the image is %u pixels wide, not the %u that tileset \"%s\" was made for, so its tiles have "
                          "other ids; open the map in Tiled and let it adjust them",
                          texture->width, image->width, tileset->name);
    }
    if (columns == 0 || tile_id >= count || tileset->columns != 0) {
        if (should_report(images, tileset, tile_id)) {
            rk_report_error(
                images->report, RK_CODE_MAP_BAD_GID, place,
                "there is no tile %u in tileset \"%s\", whose image holds %u; correct the id, or erase the tile",
                tile_id, tileset->name, count);
        }
        return placeholder(images);
    }
    return (rk_map_cutout){texture, tileset->margin + tile_id % columns * (tileset->tile_width + tileset->spacing),
                           tileset->margin + tile_id / columns * (tileset->tile_height + tileset->spacing),
                           tileset->tile_width, tileset->tile_height};
}

static rk_map_cutout cut_from_collection(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id,
                                         rk_place place) {
    const rk_map_tile *tile = rk_tileset_find_tile(tileset, tile_id);
    if (tile != NULL && tileset->is_palette) {
        return plain_color(images, tile->color);
    }
    if (tile == NULL || tile->image == NULL) {
        if (should_report(images, tileset, tile_id)) {
            rk_report_error(images->report, RK_CODE_MAP_BAD_GID, place,
                            "tileset \"%s\" has no image for tile %u; correct the id, or erase the tile", tileset->name,
                            tile_id);
        }
        return placeholder(images);
    }
    const rk_texture *texture = find_texture(images, tile->image, RK_SEVERITY_ERROR);
    if (texture == NULL) {
        return placeholder(images);
    }
    const rk_map_cutout cutout = {texture, tile->x, tile->y, tile->width != 0 ? tile->width : texture->width,
                                  tile->height != 0 ? tile->height : texture->height};
    if (cutout.x + cutout.width <= texture->width && cutout.y + cutout.height <= texture->height) {
        return cutout;
    }
    if (should_report(images, tileset, tile_id)) {
        rk_report_error(images->report, RK_CODE_MAP_BAD_TILE, tile->place,
                        "tile %u reaches outside its image of %u by %u pixels; correct its rectangle", tile_id,
                        texture->width, texture->height);
    }
    return placeholder(images);
}

rk_map_cutout rk_map_images_tile(rk_map_images *images, const rk_map_tileset *tileset, uint32_t tile_id,
                                 rk_place place) {
    return (tileset->image != NULL ? cut_from_sheet : cut_from_collection)(images, tileset, tile_id, place);
}

void rk_map_images_check_unused(rk_map_images *images, const rk_map_model *model) {
    for (size_t i = 0; i < model->tilesets.count; i++) {
        const rk_map_tileset *tileset = model->tilesets.items[i];
        if (tileset->image != NULL) {
            find_texture(images, tileset->image, RK_SEVERITY_WARNING);
        }
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            if (tileset->tiles[tile].image != NULL) {
                find_texture(images, tileset->tiles[tile].image, RK_SEVERITY_WARNING);
            }
        }
    }
}
