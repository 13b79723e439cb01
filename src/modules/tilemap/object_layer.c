#include "modules/tilemap/object_layer.h"

#include <math.h>

/// In pixels. An object is filed under the square that holds its point, if it reaches no further than this.
#define SQUARE_SIDE 512.0
#define NO_OBJECT UINT32_MAX

static uint8_t byte_of(double fraction) {
    return (uint8_t)lround(fraction * 255);
}

rk_color rk_layer_color(const rk_map_layer *layer, double opacity) {
    return (rk_color){byte_of(layer->tint[0]), byte_of(layer->tint[1]), byte_of(layer->tint[2]),
                      byte_of(layer->tint[3] * layer->opacity * opacity)};
}

/// Squares that are very far apart may share a key, which costs only time.
static uint64_t square_key(double column, double row) {
    return (uint64_t)(uint32_t)(int64_t)row << 32 | (uint32_t)(int64_t)column;
}

static void file_object(rk_object_layer *objects, rk_placed_object object) {
    const uint32_t index = (uint32_t)objects->objects.count;
    const rk_area bounds = rk_look_bounds(&object.look);
    if (fmax(fmax(-bounds.min.x, -bounds.min.y), fmax(bounds.max.x, bounds.max.y)) > SQUARE_SIDE) {
        rk_array_push(&objects->large, index);
    } else {
        const uint64_t key = square_key(floor(object.point.x / SQUARE_SIDE), floor(object.point.y / SQUARE_SIDE));
        uint64_t next = NO_OBJECT;
        rk_map_get(&objects->first_in_square, key, &next);
        rk_map_put(&objects->first_in_square, key, index);
        object.next_in_square = (uint32_t)next;
    }
    rk_array_push(&objects->objects, object);
}

/// Sorts as the number does, which a float would not for objects that are nearly level.
static uint64_t key_of_double(double number) {
    const double without_negative_zero = number + 0.0;
    uint64_t bits;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

void rk_object_layer_build(rk_object_layer *objects, const rk_look_maker *maker, const rk_map_model *model,
                           const rk_map_layer *layer, rk_prefab_classes *classes) {
    rk_report unheard = {0};
    rk_sorter *order = &objects->found;
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const rk_map_object *object = &layer->objects.items[i];
        if (object->brush != 0 && object->visible &&
            (classes == NULL || rk_object_prefab(classes, model, object, &unheard) == NULL)) {
            rk_array_push(&order->entries,
                          (rk_sort_entry){layer->objects_by_y ? key_of_double(object->position.y) : 0, i});
        }
    }
    rk_sorter_sort(order);
    for (size_t i = 0; i < order->entries.count; i++) {
        const rk_map_object *object = &layer->objects.items[order->entries.items[i].value];
        file_object(objects,
                    (rk_placed_object){.look = rk_look_of_object(maker, &model->brushes.items[object->brush], object),
                                       .point = rk_layout_object_point(maker->layout, object->position),
                                       .color = rk_layer_color(layer, object->opacity)});
    }
}

static void add_found(rk_object_layer *objects, uint32_t index) {
    rk_array_push(&objects->found.entries, (rk_sort_entry){index, index});
}

static void find_near(rk_object_layer *objects, rk_area view) {
    const rk_point first = {floor(view.min.x / SQUARE_SIDE) - 1, floor(view.min.y / SQUARE_SIDE) - 1};
    const double columns = floor(view.max.x / SQUARE_SIDE) + 2 - first.x;
    const double rows = floor(view.max.y / SQUARE_SIDE) + 2 - first.y;
    objects->found.entries.count = 0;
    if (columns * rows >= (double)objects->objects.count) {
        for (uint32_t index = 0; index < objects->objects.count; index++) {
            add_found(objects, index);
        }
        return;
    }
    for (size_t i = 0; i < objects->large.count; i++) {
        add_found(objects, objects->large.items[i]);
    }
    for (uint32_t row = 0; row < (uint32_t)rows; row++) {
        for (uint32_t column = 0; column < (uint32_t)columns; column++) {
            uint64_t index = NO_OBJECT;
            rk_map_get(&objects->first_in_square, square_key(first.x + column, first.y + row), &index);
            for (; index != NO_OBJECT; index = objects->objects.items[index].next_in_square) {
                add_found(objects, (uint32_t)index);
            }
        }
    }
    rk_sorter_sort(&objects->found);
}

static bool is_over_change(const rk_placed_object *object, const rk_live_layer *base) {
    const rk_area bounds = rk_area_moved(rk_look_bounds(&object->look), object->point);
    const rk_map_cell cell = rk_layout_cell_at(&base->layout, rk_area_center(bounds));
    return rk_live_cell_differs(base, cell.x, cell.y);
}

void rk_object_layer_draw(rk_object_layer *objects, rk_render_frame *frame, rk_point origin, int32_t depth,
                          const rk_live_layer *base) {
    find_near(objects, rk_area_moved(frame->visible, (rk_point){-origin.x, -origin.y}));
    for (size_t i = 0; i < objects->found.entries.count; i++) {
        const rk_placed_object *object = &objects->objects.items[objects->found.entries.items[i].value];
        // A chunk rather than a sprite, whose float position would now and then round to another pixel than in Tiled.
        const rk_tile_chunk chunk = rk_chunk_of_look(
            &object->look, (rk_point){origin.x + object->point.x, origin.y + object->point.y}, object->color);
        if (rk_area_overlaps(rk_area_moved(rk_look_bounds(&object->look), chunk.origin), frame->visible) &&
            (base == NULL || !is_over_change(object, base))) {
            rk_render_frame_add_chunk(frame, &chunk, (rk_depth){depth});
        }
    }
}

void rk_object_layer_free(rk_object_layer *objects) {
    rk_array_free(&objects->objects);
    rk_map_free(&objects->first_in_square);
    rk_array_free(&objects->large);
    rk_sorter_free(&objects->found);
}
