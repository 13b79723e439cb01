#include "modules/tilemap/looks.h"

#include "modules/tilemap/placement.h"

static rk_vec2 narrow(rk_point point) {
    return (rk_vec2){(float)point.x, (float)point.y};
}

static rk_quad quad_of(rk_map_cutout cutout, rk_point corner, rk_point across, rk_point down) {
    return (rk_quad){
        narrow(corner),         narrow(across),          narrow(down), (uint16_t)cutout.x, (uint16_t)cutout.y,
        (uint16_t)cutout.width, (uint16_t)cutout.height, RK_WHITE};
}

static rk_quad place_tile(const rk_look_maker *maker, const rk_map_brush *brush, rk_map_cutout cutout,
                          rk_tile_box box) {
    const rk_placement placed = rk_place_tile(maker->layout, brush, (rk_point){cutout.width, cutout.height}, box);
    return quad_of(cutout, placed.corner, placed.across, placed.down);
}

static rk_tile_look look_of(const rk_look_maker *maker, const rk_map_brush *brush, rk_tile_box box) {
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
    if (brush->tileset->is_palette) {
        return rk_tileset_tile_size(brush->tileset, NULL);
    }
    const rk_map_cutout cutout = rk_map_images_tile(maker->images, brush->tileset, brush->tile_id, brush->place);
    return cutout.texture == maker->images->placeholder ? maker->layout->cell_size
                                                        : (rk_point){cutout.width, cutout.height};
}

rk_tile_look rk_look_of_cell(const rk_look_maker *maker, const rk_map_brush *brush) {
    return look_of(maker, brush, rk_box_in_cell(maker->layout, brush->tileset, natural_size(maker, brush)));
}

rk_tile_look rk_look_of_object(const rk_look_maker *maker, const rk_map_brush *brush, const rk_map_object *object) {
    const rk_point natural = natural_size(maker, brush);
    const rk_point size = {object->size.x != 0 ? object->size.x : natural.x,
                           object->size.y != 0 ? object->size.y : natural.y};
    const rk_point alignment = rk_layout_object_alignment(maker->layout, brush->tileset);
    return look_of(maker, brush, (rk_tile_box){{-alignment.x * size.x, -alignment.y * size.y}, size, object->degrees});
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
