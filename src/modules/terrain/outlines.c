#include "modules/terrain/outlines.h"

#include "modules/terrain/plane.h"
#include "modules/tilemap/placement.h"

#define HALF_TURN_SIDES 16
#define FLIP_COUNT 16

_Static_assert(2 * (HALF_TURN_SIDES + 1) <= RK_MOST_MADE_POINTS, "a capsule has room");

/// Exact at the quarters, where the shape touches its box.
static rk_vec2 on_half_circle(int32_t step) {
    const rk_vec2 turn = rk_vec2_from_angle(RK_PI * (float)step / HALF_TURN_SIDES);
    return step % (HALF_TURN_SIDES / 2) == 0 ? (rk_vec2){rk_round(turn.x), rk_round(turn.y)} : turn;
}

rk_outline rk_outline_straightened(rk_outline outline, rk_made_points *made) {
    if (outline.kind != RK_OUTLINE_ELLIPSE && outline.kind != RK_OUTLINE_CAPSULE) {
        return outline;
    }
    const rk_vec2 *box = outline.points;
    const rk_vec2 center = rk_vec2_lerp(box[0], box[2], 0.5f);
    const rk_vec2 across = rk_vec2_scale(rk_vec2_sub(box[1], box[0]), 0.5f);
    const rk_vec2 down = rk_vec2_scale(rk_vec2_sub(box[3], box[0]), 0.5f);
    const bool is_wide = rk_vec2_length(across) > rk_vec2_length(down);
    const rk_vec2 longer = is_wide ? across : down;
    const rk_vec2 shorter = is_wide ? down : across;
    const bool is_capsule = outline.kind == RK_OUTLINE_CAPSULE && rk_vec2_length(longer) > rk_vec2_length(shorter);
    const float round_part = is_capsule ? rk_vec2_length(shorter) / rk_vec2_length(longer) : 1;
    const int32_t half_count = HALF_TURN_SIDES + is_capsule;
    for (int32_t i = 0; i < half_count; i++) {
        const rk_vec2 turn = on_half_circle(i);
        const rk_vec2 way =
            rk_vec2_add(rk_vec2_scale(shorter, turn.x), rk_vec2_scale(longer, 1 - round_part + round_part * turn.y));
        made->items[i] = rk_vec2_add(center, way);
        made->items[half_count + i] = rk_vec2_sub(center, way);
    }
    outline.kind = RK_OUTLINE_POLYGON;
    outline.points = made->items;
    outline.point_count = 2 * (uint32_t)half_count;
    return outline;
}

bool rk_outline_has_sides(const rk_outline *outline) {
    for (uint32_t i = 1; i < outline->point_count; i++) {
        if (outline->points[i].x != outline->points[0].x || outline->points[i].y != outline->points[0].y) {
            return true;
        }
    }
    return false;
}

static rk_outline whole_cell(const rk_map_layout *layout, rk_made_points *made) {
    const bool swaps = layout->stagger_x && layout->orientation != RK_ORIENTATION_ISOMETRIC;
    const float width = (float)(swaps ? layout->cell_size.y : layout->cell_size.x);
    const float height = (float)(swaps ? layout->cell_size.x : layout->cell_size.y);
    const float pitch = (float)(swaps ? layout->pitch.x : layout->pitch.y);
    const float tip = height - pitch;
    const rk_vec2 square[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    // A diamond is a hexagon of which two sides have no length.
    const rk_vec2 hexagon[] = {{width / 2, 0}, {width, tip}, {width, pitch}, {width / 2, height}, {0, pitch}, {0, tip}};
    const uint32_t count = tip == 0 ? RK_COUNT(square) : RK_COUNT(hexagon);
    for (uint32_t i = 0; i < count; i++) {
        const rk_vec2 point = tip == 0 ? square[i] : hexagon[i];
        made->items[i] = swaps ? (rk_vec2){point.y, point.x} : point;
    }
    return (rk_outline){RK_OUTLINE_POLYGON, "", .points = made->items, .point_count = count};
}

static bool has_own_sides(const rk_live_brush *brush) {
    for (const rk_outline *outline = brush->outlines; outline->kind != RK_OUTLINE_NONE; outline++) {
        if (rk_outline_has_sides(outline)) {
            return true;
        }
    }
    return false;
}

uint32_t rk_cell_shape_count(const rk_live_layer *layer, const rk_live_brush *brush) {
    if (!rk_live_is_solid(layer, brush)) {
        return 0;
    }
    if (has_own_sides(brush)) {
        return (uint32_t)brush->data->shapes.count;
    }
    return layer->is_all_solid || rk_property_value(rk_properties_find(brush->data->properties, "solid")).flag;
}

rk_cell_shape rk_cell_shape_at(const rk_live_layer *layer, const rk_live_brush *brush, uint32_t index,
                               rk_made_points *made) {
    if (!has_own_sides(brush)) {
        return (rk_cell_shape){whole_cell(&layer->layout, made), .is_whole_cell = true};
    }
    const rk_outline *outline = &brush->outlines[index];
    if (!rk_outline_has_sides(outline)) {
        return (rk_cell_shape){0};
    }
    return (rk_cell_shape){rk_outline_straightened(*outline, made), brush->data->shapes.items[index].properties,
                           .is_round = outline->kind == RK_OUTLINE_ELLIPSE || outline->kind == RK_OUTLINE_CAPSULE};
}

rk_area rk_map_shapes_cover(const rk_map_model *model) {
    const rk_map_layout layout = rk_map_layout_of(model);
    rk_arena scratch = {0};
    rk_area cover = {0};
    for (size_t i = 0; i < model->tilesets.count; i++) {
        const rk_map_tileset *tileset = model->tilesets.items[i];
        for (size_t tile = 0; tile < tileset->tile_count; tile++) {
            for (uint32_t flips = 0; flips < FLIP_COUNT && tileset->tiles[tile].shapes.count > 0; flips++) {
                const rk_map_brush brush = {tileset, tileset->tiles[tile].id, flips};
                cover = rk_area_with_outlines(cover, rk_place_outlines(&scratch, &layout, &brush));
            }
            rk_arena_reset(&scratch);
        }
    }
    rk_arena_free(&scratch);
    return cover;
}

static int32_t within(double coordinate, int32_t low, int32_t high) {
    return (int32_t)fmin(fmax(coordinate, low), high);
}

rk_cell_range rk_cells_cornered_in(const rk_live_layer *layer, rk_area area) {
    const rk_map_layout *layout = &layer->layout;
    const rk_point origin = {layer->origin.x + layout->left, layer->origin.y};
    rk_point min = {(area.min.x - origin.x - layout->stagger.x) / layout->pitch.x,
                    (area.min.y - origin.y - layout->stagger.y) / layout->pitch.y};
    rk_point max = {(area.max.x - origin.x) / layout->pitch.x, (area.max.y - origin.y) / layout->pitch.y};
    if (layout->orientation == RK_ORIENTATION_ISOMETRIC) {
        const rk_area steps = {min, max};
        min = (rk_point){(steps.min.y + steps.min.x) / 2, (steps.min.y - steps.max.x) / 2};
        max = (rk_point){(steps.max.y + steps.max.x) / 2, (steps.max.y - steps.min.x) / 2};
    }
    const rk_cell_range extent = layer->extent;
    return (rk_cell_range){
        within(floor(min.x), extent.left, extent.right), within(floor(min.y), extent.top, extent.bottom),
        within(floor(max.x) + 2, extent.left, extent.right), within(floor(max.y) + 2, extent.top, extent.bottom)};
}
