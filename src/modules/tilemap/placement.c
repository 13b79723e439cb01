#include "modules/tilemap/placement.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define SINE_OF_60 0.86602540378443864676

static rk_point turned_by(rk_point point, double cosine, double sine) {
    return (rk_point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/// Quarter turns are exact, so that a turned tile still meets its neighbours.
static rk_point turn(rk_point point, double degrees) {
    static const double sines[] = {0, 0.5, SINE_OF_60, 1, SINE_OF_60, 0.5, 0, -0.5, -SINE_OF_60, -1, -SINE_OF_60, -0.5};
    if (fmod(degrees, 30) != 0) {
        return turned_by(point, cos(degrees * RADIANS_PER_DEGREE), sin(degrees * RADIANS_PER_DEGREE));
    }
    const int32_t twelfths = (int32_t)(fmod(degrees, 360) / 30) + 12;
    return turned_by(point, sines[(twelfths + 3) % 12], sines[twelfths % 12]);
}

/// With the engine's sine, because the C library's differs between machines.
static rk_point turn_portably(rk_point point, double degrees) {
    const rk_vec2 direction = rk_vec2_from_angle((float)(fmod(degrees, 360) / 180) * RK_PI);
    return fmod(degrees, 30) == 0 ? turn(point, degrees) : turned_by(point, direction.x, direction.y);
}

rk_tile_box rk_box_in_cell(const rk_map_layout *layout, const rk_map_tileset *tileset, rk_point natural) {
    const rk_point size = tileset->fills_cell ? layout->cell_size : natural;
    return (rk_tile_box){{0, tileset->hangs_from_top ? 0 : layout->cell_size.y - size.y}, size};
}

rk_placement rk_place_tile(const rk_map_layout *layout, const rk_map_brush *brush, rk_point natural, rk_tile_box box) {
    const rk_map_tileset *tileset = brush->tileset;
    rk_point size = box.size;
    if (tileset->keeps_aspect) {
        const double scale = fmin(size.x / natural.x, size.y / natural.y);
        size = (rk_point){natural.x * scale, natural.y * scale};
    }
    rk_point center = {box.corner.x + box.size.x / 2 + tileset->offset.x * size.x / natural.x,
                       box.corner.y + box.size.y / 2 + tileset->offset.y * size.y / natural.y};
    const bool is_hexagonal = layout->orientation == RK_ORIENTATION_HEXAGONAL;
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
    return (rk_placement){{center.x - (across.x + down.x) / 2, center.y - (across.y + down.y) / 2}, across, down};
}

rk_outline_kind rk_outline_kind_of(rk_map_shape shape) {
    static const rk_outline_kind kinds[] = {
        [RK_SHAPE_RECTANGLE] = RK_OUTLINE_POLYGON, [RK_SHAPE_ELLIPSE] = RK_OUTLINE_ELLIPSE,
        [RK_SHAPE_CAPSULE] = RK_OUTLINE_CAPSULE,   [RK_SHAPE_POINT] = RK_OUTLINE_POINT,
        [RK_SHAPE_POLYGON] = RK_OUTLINE_POLYGON,   [RK_SHAPE_POLYLINE] = RK_OUTLINE_POLYLINE,
        [RK_SHAPE_TEXT] = RK_OUTLINE_POLYGON};
    return kinds[shape];
}

static rk_outline place_outline(rk_arena *arena, const rk_map_object *shape, rk_placement tile, rk_point natural) {
    const rk_point box[] = {{0, 0}, {shape->size.x, 0}, shape->size, {0, shape->size.y}};
    const rk_point *own = shape->point_count > 0 ? shape->points : box;
    const size_t box_count = shape->shape == RK_SHAPE_POINT ? 1 : RK_COUNT(box);
    const size_t count = shape->point_count > 0 ? shape->point_count : box_count;
    rk_vec2 *points = RK_ARENA_NEW(arena, rk_vec2, count);
    for (size_t i = 0; i < count; i++) {
        const rk_point turned = turn_portably(own[i], shape->degrees);
        const double x = (shape->position.x + turned.x) / natural.x;
        const double y = (shape->position.y + turned.y) / natural.y;
        points[i] = (rk_vec2){(float)(tile.corner.x + x * tile.across.x + y * tile.down.x),
                              (float)(tile.corner.y + x * tile.across.y + y * tile.down.y)};
    }
    return (rk_outline){rk_outline_kind_of(shape->shape), shape->class_name, .points = points,
                        .point_count = (uint32_t)count};
}

rk_area rk_area_with_outlines(rk_area area, const rk_outline *outlines) {
    for (const rk_outline *outline = outlines; outline->kind != RK_OUTLINE_NONE; outline++) {
        for (const rk_vec2 *point = outline->points; point < outline->points + outline->point_count; point++) {
            area = (rk_area){{fmin(area.min.x, point->x), fmin(area.min.y, point->y)},
                             {fmax(area.max.x, point->x), fmax(area.max.y, point->y)}};
        }
    }
    return area;
}

const rk_outline *rk_place_outlines_in(rk_arena *arena, const rk_map_layout *layout, const rk_map_brush *brush,
                                       rk_tile_box box) {
    const rk_map_tile *tile = rk_tileset_find_tile(brush->tileset, brush->tile_id);
    const size_t count = tile != NULL ? tile->shapes.count : 0;
    const rk_point natural = rk_tileset_tile_size(brush->tileset, tile);
    const rk_placement placed = rk_place_tile(layout, brush, natural, box);
    rk_outline *outlines = RK_ARENA_NEW(arena, rk_outline, count + 1);
    for (size_t i = 0; i < count; i++) {
        outlines[i] = place_outline(arena, &tile->shapes.items[i], placed, natural);
    }
    return outlines;
}

const rk_outline *rk_place_outlines(rk_arena *arena, const rk_map_layout *layout, const rk_map_brush *brush) {
    const rk_point natural = rk_tileset_tile_size(brush->tileset, rk_tileset_find_tile(brush->tileset, brush->tile_id));
    return rk_place_outlines_in(arena, layout, brush, rk_box_in_cell(layout, brush->tileset, natural));
}
