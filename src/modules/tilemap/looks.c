#include "modules/tilemap/looks.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/// The upright box that a tile fills, and a clockwise turn about (0, 0) that follows.
typedef struct placement {
    rk_point corner, size;
    double degrees;
} placement;

/// Quarter turns are exact, so that a turned tile still meets its neighbours.
static rk_point turn(rk_point point, double degrees) {
    double sine = sin(degrees * RADIANS_PER_DEGREE);
    double cosine = cos(degrees * RADIANS_PER_DEGREE);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (rk_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

static rk_vec2 narrow(rk_point point) {
    return (rk_vec2){(float)point.x, (float)point.y};
}

static rk_quad quad_of(rk_map_cutout cutout, rk_point corner, rk_point across, rk_point down) {
    return (rk_quad){
        narrow(corner),         narrow(across),          narrow(down), (uint16_t)cutout.x, (uint16_t)cutout.y,
        (uint16_t)cutout.width, (uint16_t)cutout.height, RK_WHITE};
}

static rk_quad place_tile(const rk_look_maker *maker, const rk_map_brush *brush, rk_map_cutout cutout, placement box) {
    const rk_map_tileset *tileset = brush->tileset;
    rk_point size = box.size;
    if (tileset->keeps_aspect) {
        const double scale = fmin(size.x / cutout.width, size.y / cutout.height);
        size = (rk_point){cutout.width * scale, cutout.height * scale};
    }
    rk_point center = {box.corner.x + box.size.x / 2 + tileset->offset.x * size.x / cutout.width,
                       box.corner.y + box.size.y / 2 + tileset->offset.y * size.y / cutout.height};
    const bool is_hexagonal = maker->layout->orientation == RK_ORIENTATION_HEXAGONAL;
    rk_point across = {size.x, 0};
    rk_point down = {0, size.y};
    if (!is_hexagonal && (brush->flips & RK_FLIP_DIAGONAL)) {
        // The axes are swapped before either is mirrored, and the bottom-left corner stays where it is.
        across = (rk_point){0, size.x};
        down = (rk_point){size.y, 0};
        const double shift = (box.size.y - box.size.x) / 2;
        center = (rk_point){center.x + shift, center.y + shift};
    }
    const rk_point mirror = {brush->flips & RK_FLIP_X ? -1 : 1, brush->flips & RK_FLIP_Y ? -1 : 1};
    double degrees = box.degrees;
    if (is_hexagonal) {
        degrees += (brush->flips & RK_FLIP_DIAGONAL ? 60 : 0) + (brush->flips & RK_FLIP_TURN_120 ? 120 : 0);
    }
    across = turn((rk_point){across.x * mirror.x, across.y * mirror.y}, degrees);
    down = turn((rk_point){down.x * mirror.x, down.y * mirror.y}, degrees);
    center = turn(center, box.degrees);
    const rk_point corner = {center.x - (across.x + down.x) / 2, center.y - (across.y + down.y) / 2};
    return quad_of(cutout, corner, across, down);
}

static rk_tile_look look_of(const rk_look_maker *maker, const rk_map_brush *brush, placement box) {
    const rk_map_tile *tile = rk_tileset_find_tile(brush->tileset, brush->tile_id);
    const bool is_animated = tile != NULL && tile->frame_count > 0;
    const rk_tile_frame only = {brush->tile_id, 0};
    const rk_tile_frame *frames = is_animated ? tile->frames : &only;
    const size_t count = is_animated ? tile->frame_count : 1;
    rk_tile_still *stills = RK_ARENA_NEW(maker->arena, rk_tile_still, count);
    uint64_t elapsed = 0;
    for (size_t i = 0; i < count; i++) {
        const rk_map_cutout cutout = rk_map_images_tile(maker->images, brush->tileset, frames[i].tile_id,
                                                        is_animated ? tile->place : brush->place);
        elapsed += frames[i].milliseconds;
        stills[i] = (rk_tile_still){cutout.texture, place_tile(maker, brush, cutout, box), elapsed};
    }
    return (rk_tile_look){stills, (uint32_t)count};
}

/// A placeholder takes the size of a cell, so that it shows where the tile belongs.
static rk_point natural_size(const rk_look_maker *maker, const rk_map_brush *brush) {
    const rk_map_cutout cutout = rk_map_images_tile(maker->images, brush->tileset, brush->tile_id, brush->place);
    return cutout.texture == maker->images->placeholder ? maker->layout->cell_size
                                                        : (rk_point){cutout.width, cutout.height};
}

rk_tile_look rk_look_of_cell(const rk_look_maker *maker, const rk_map_brush *brush) {
    const rk_point size = brush->tileset->fills_cell ? maker->layout->cell_size : natural_size(maker, brush);
    return look_of(maker, brush, (placement){{0, maker->layout->cell_size.y - size.y}, size});
}

rk_tile_look rk_look_of_object(const rk_look_maker *maker, const rk_map_brush *brush, const rk_map_object *object) {
    const rk_point natural = natural_size(maker, brush);
    const rk_point size = {object->size.x != 0 ? object->size.x : natural.x,
                           object->size.y != 0 ? object->size.y : natural.y};
    const rk_point alignment = rk_layout_object_alignment(maker->layout, brush->tileset);
    return look_of(maker, brush, (placement){{-alignment.x * size.x, -alignment.y * size.y}, size, object->degrees});
}

rk_tile_look rk_look_of_image(const rk_look_maker *maker, const rk_map_image *image) {
    const rk_map_cutout cutout = rk_map_images_whole(maker->images, image);
    rk_tile_still *still = RK_ARENA_NEW(maker->arena, rk_tile_still, 1);
    still->texture = cutout.texture;
    still->quad = quad_of(cutout, (rk_point){0}, (rk_point){cutout.width, 0}, (rk_point){0, cutout.height});
    return (rk_tile_look){still, 1};
}

rk_area rk_look_bounds(const rk_tile_look *look) {
    rk_area bounds = {0};
    for (uint32_t i = 0; i < look->count; i++) {
        bounds = rk_area_union(bounds, rk_quad_bounds(&look->stills[i].quad));
    }
    return bounds;
}

rk_tile_chunk rk_chunk_of_look(const rk_tile_look *look, rk_point origin, rk_color color) {
    static const uint32_t only_cell = 0;
    return (rk_tile_chunk){
        .looks = look, .cells = &only_cell, .columns = 1, .rows = 1, .origin = origin, .color = color};
}
