#include "editor/maps/object_shapes.h"

#include <math.h>

enum { ELLIPSE_POINTS = 32, EDGE_REACH = 5, POINT_RADIUS = 4 };

static rk_point unproject(const rk_map_layout *layout, rk_point point) {
    if (layout->orientation != RK_ORIENTATION_ISOMETRIC) {
        return point;
    }
    const double across = (point.x - layout->left - floor(layout->pitch.x)) / layout->pitch.x;
    const double down = point.y / layout->pitch.y;
    return (rk_point){(down + across) / 2 * layout->cell_size.y, (down - across) / 2 * layout->cell_size.y};
}

rk_point rk_board_position(const rk_object_board *board, rk_vec2 at) {
    return unproject(&board->layout, (rk_point){at.x - board->origin.x, at.y - board->origin.y});
}

rk_vec2 rk_board_point(const rk_object_board *board, rk_point position) {
    const rk_point point = rk_layout_object_point(&board->layout, position);
    return (rk_vec2){(float)(point.x + board->origin.x), (float)(point.y + board->origin.y)};
}

rk_point rk_board_snap(const rk_object_board *board, rk_point position) {
    return (rk_point){round(position.x / board->snap.x) * board->snap.x,
                      round(position.y / board->snap.y) * board->snap.y};
}

static rk_vec2 turned_about(rk_vec2 point, rk_vec2 pivot, double degrees) {
    const double radians = degrees / 180 * (double)RK_PI;
    const rk_point way = {point.x - pivot.x, point.y - pivot.y};
    return (rk_vec2){(float)(pivot.x + way.x * cos(radians) - way.y * sin(radians)),
                     (float)(pivot.y + way.x * sin(radians) + way.y * cos(radians))};
}

// A tile stands upright on an isometric map, where any other shape lies along the grid.
rk_vec2 rk_object_to_world(const rk_object_board *board, const rk_map_object *object, rk_point own) {
    const rk_vec2 pivot = rk_board_point(board, object->position);
    const rk_vec2 unturned =
        object->brush != 0 ? (rk_vec2){pivot.x + (float)own.x, pivot.y + (float)own.y}
                           : rk_board_point(board, (rk_point){object->position.x + own.x, object->position.y + own.y});
    return turned_about(unturned, pivot, object->degrees);
}

rk_point rk_object_from_world(const rk_object_board *board, const rk_map_object *object, rk_vec2 at) {
    const rk_vec2 pivot = rk_board_point(board, object->position);
    const rk_vec2 unturned = turned_about(at, pivot, -object->degrees);
    const rk_point position = rk_board_position(board, unturned);
    return object->brush != 0 ? (rk_point){unturned.x - pivot.x, unturned.y - pivot.y}
                              : (rk_point){position.x - object->position.x, position.y - object->position.y};
}

rk_area rk_object_box(const rk_object_board *board, const rk_map_object *object) {
    if (object->brush != 0) {
        const rk_map_brush *brush = &board->model->brushes.items[object->brush];
        const rk_point natural =
            rk_tileset_tile_size(brush->tileset, rk_tileset_find_tile(brush->tileset, brush->tile_id));
        const rk_point size = {object->size.x != 0 ? object->size.x : natural.x,
                               object->size.y != 0 ? object->size.y : natural.y};
        const rk_point alignment = rk_layout_object_alignment(&board->layout, brush->tileset);
        return rk_area_moved((rk_area){.max = size}, (rk_point){-alignment.x * size.x, -alignment.y * size.y});
    }
    rk_area box = {.max = object->point_count > 0 ? (rk_point){0} : object->size};
    for (const rk_point *point = object->points; point != NULL && point < object->points + object->point_count;
         point++) {
        box = (rk_area){{fmin(box.min.x, point->x), fmin(box.min.y, point->y)},
                        {fmax(box.max.x, point->x), fmax(box.max.y, point->y)}};
    }
    return box;
}

static rk_point point_of_round_shape(const rk_map_object *object, int index) {
    const double radians = (index + 0.5) * 2 * (double)RK_PI / ELLIPSE_POINTS;
    const rk_point half = {object->size.x / 2, object->size.y / 2};
    const double least = fmin(half.x, half.y);
    const rk_point radius = object->shape == RK_SHAPE_CAPSULE ? (rk_point){least, least} : half;
    return (rk_point){half.x + copysign(half.x - radius.x, cos(radians)) + radius.x * cos(radians),
                      half.y + copysign(half.y - radius.y, sin(radians)) + radius.y * sin(radians)};
}

void rk_object_outline(const rk_object_board *board, const rk_map_object *object, rk_points *outline) {
    const rk_area box = rk_object_box(board, object);
    const rk_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    const bool is_round = object->shape == RK_SHAPE_ELLIPSE || object->shape == RK_SHAPE_CAPSULE;
    const bool is_point = object->shape == RK_SHAPE_POINT || (box.min.x == box.max.x && box.min.y == box.max.y);
    const size_t count = is_point                  ? 1
                         : object->point_count > 0 ? object->point_count
                         : is_round                ? ELLIPSE_POINTS
                                                   : RK_COUNT(corners);
    outline->count = 0;
    for (size_t i = 0; i < count; i++) {
        const rk_point own = object->point_count > 0 ? object->points[i]
                             : is_round              ? point_of_round_shape(object, (int)i)
                                                     : corners[i];
        rk_array_push(outline, rk_object_to_world(board, object, own));
    }
}

static float distance_to_edge(rk_vec2 at, rk_vec2 from, rk_vec2 to) {
    const rk_vec2 way = rk_vec2_sub(to, from);
    const float share = rk_vec2_dot(rk_vec2_sub(at, from), way) / rk_max(rk_vec2_dot(way, way), 1e-12f);
    return rk_vec2_distance(at, rk_vec2_add(from, rk_vec2_scale(way, rk_min(rk_max(share, 0), 1))));
}

size_t rk_board_pick(const rk_object_board *board, rk_vec2 at, float zoom) {
    rk_points outline = {0};
    size_t found = SIZE_MAX;
    double least = INFINITY;
    for (size_t index = 0; index < board->objects.count; index++) {
        const rk_map_object *object = &board->objects.items[index];
        const bool is_open = object->shape == RK_SHAPE_POLYLINE;
        rk_object_outline(board, object, &outline);
        bool is_near = false;
        bool is_inside = false;
        for (size_t i = 0; i < outline.count; i++) {
            const rk_vec2 a = outline.items[i];
            const rk_vec2 b = outline.items[is_open && i + 1 == outline.count ? i : (i + 1) % outline.count];
            is_near |= object->brush == 0 && distance_to_edge(at, a, b) * zoom <= EDGE_REACH;
            is_inside ^=
                !is_open && (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        const rk_area box = rk_object_box(board, object);
        const double size = is_near ? 0 : (box.max.x - box.min.x) * (box.max.y - box.min.y);
        if ((is_near || is_inside) && size <= least) {
            least = size;
            found = index;
        }
    }
    rk_array_free(&outline);
    return found;
}

void rk_object_draw(const rk_object_board *board, const rk_map_object *object, rk_sketch *sketch, rk_sketch_pen pen) {
    rk_points outline = {0};
    rk_object_outline(board, object, &outline);
    if (outline.count == 1) {
        rk_sketch_circle(sketch, outline.items[0], POINT_RADIUS / rk_sketch_zoom(sketch),
                         (rk_sketch_pen){{20, 20, 24, pen.line.a}, pen.line});
    } else if (object->shape == RK_SHAPE_POLYLINE) {
        for (size_t i = 1; i < outline.count; i++) {
            rk_sketch_line(sketch, outline.items[i - 1], outline.items[i], pen);
        }
    } else {
        pen.fill.a = object->brush != 0 ? 0 : pen.fill.a;
        rk_sketch_polygon(sketch, outline.items, outline.count, pen);
    }
    rk_array_free(&outline);
}
