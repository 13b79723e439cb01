#include "modules/tilemap/layout.h"

#include <math.h>

rk_map_layout rk_map_layout_of(const rk_map_model *model) {
    const rk_point size = {model->cell_width, model->cell_height};
    rk_map_layout layout = {model->orientation, model->stagger_x, model->stagger_even, size, size};
    if (model->orientation == RK_ORIENTATION_ISOMETRIC) {
        layout.pitch = (rk_point){size.x / 2, size.y / 2};
        layout.left = floor(model->height * size.x / 2) - floor(size.x / 2);
    } else if (model->orientation != RK_ORIENTATION_ORTHOGONAL) {
        layout.cell_size = (rk_point){model->cell_width & ~1, model->cell_height & ~1};
        layout.pitch = layout.cell_size;
        if (model->stagger_x) {
            layout.pitch.x = trunc((layout.cell_size.x - model->hex_side) / 2) + model->hex_side;
            layout.stagger.y = layout.cell_size.y / 2;
        } else {
            layout.pitch.y = trunc((layout.cell_size.y - model->hex_side) / 2) + model->hex_side;
            layout.stagger.x = layout.cell_size.x / 2;
        }
    }
    return layout;
}

rk_map_layout rk_layer_layout(const rk_map_model *model, const rk_map_layer *layer) {
    const rk_point size = {layer->cell_side, layer->cell_side};
    return layer->cell_side != 0 ? (rk_map_layout){.cell_size = size, .pitch = size} : rk_map_layout_of(model);
}

bool rk_layout_is_shifted(const rk_map_layout *layout, int32_t index) {
    return (index & 1) != layout->stagger_even;
}

rk_point rk_layout_cell_corner(const rk_map_layout *layout, int32_t x, int32_t y) {
    if (layout->orientation == RK_ORIENTATION_ISOMETRIC) {
        return (rk_point){(x - y) * layout->pitch.x + layout->left, (x + y) * layout->pitch.y};
    }
    const double shifts = rk_layout_is_shifted(layout, layout->stagger_x ? x : y);
    return (rk_point){x * layout->pitch.x + shifts * layout->stagger.x,
                      y * layout->pitch.y + shifts * layout->stagger.y};
}

rk_point rk_layout_cell_center(const rk_map_layout *layout, int32_t x, int32_t y) {
    const rk_point corner = rk_layout_cell_corner(layout, x, y);
    return (rk_point){corner.x + layout->cell_size.x / 2, corner.y + layout->cell_size.y / 2};
}

/// Without libm, whose calls would take much of a path's time. NaN counts as the least.
static int32_t whole_part(double cells) {
    const double reach = 4.0 * RK_MAP_MAX_COORDINATE;
    const double at_least = cells > -reach ? cells : -reach;
    const double within = at_least < reach ? at_least : reach;
    const int32_t whole = (int32_t)within;
    return whole - (within < whole);
}

static rk_point transposed(rk_point point, bool swaps) {
    return swaps ? (rk_point){point.y, point.x} : point;
}

static rk_map_cell staggered_cell_at(const rk_map_layout *layout, rk_point point) {
    const rk_point at = transposed(point, layout->stagger_x);
    const rk_point pitch = transposed(layout->pitch, layout->stagger_x);
    const double tip = transposed(layout->cell_size, layout->stagger_x).y - pitch.y;
    int32_t row = whole_part(at.y / pitch.y);
    const double along = at.x / pitch.x - 0.5 * rk_layout_is_shifted(layout, row);
    // Beside a cell's tip lie the cells of the row above.
    row -= at.y - row * pitch.y < tip * fabs(2 * (along - floor(along)) - 1);
    const int32_t column = whole_part(at.x / pitch.x - 0.5 * rk_layout_is_shifted(layout, row));
    return layout->stagger_x ? (rk_map_cell){0, row, column} : (rk_map_cell){0, column, row};
}

rk_map_cell rk_layout_cell_at(const rk_map_layout *layout, rk_point point) {
    if (layout->orientation == RK_ORIENTATION_ORTHOGONAL) {
        return (rk_map_cell){0, whole_part(point.x / layout->pitch.x), whole_part(point.y / layout->pitch.y)};
    }
    if (layout->orientation != RK_ORIENTATION_ISOMETRIC) {
        return staggered_cell_at(layout, point);
    }
    const double across = (point.x - layout->left - layout->pitch.x) / layout->cell_size.x;
    const double down = point.y / layout->cell_size.y;
    return (rk_map_cell){0, whole_part(down + across), whole_part(down - across)};
}

rk_area rk_layout_area(const rk_map_layout *layout, rk_cell_range cells) {
    rk_area area = {0};
    // The cells at the corners, and their inner neighbours, which may be the shifted ones.
    const int32_t columns[] = {cells.left, rk_min_int(cells.left + 1, cells.right - 1), cells.right - 1};
    const int32_t rows[] = {cells.top, rk_min_int(cells.top + 1, cells.bottom - 1), cells.bottom - 1};
    for (size_t i = 0; i < 9 && !rk_cell_range_is_empty(cells); i++) {
        const rk_point corner = rk_layout_cell_corner(layout, columns[i % 3], rows[i / 3]);
        area = rk_area_union(area, rk_area_moved((rk_area){.max = layout->cell_size}, corner));
    }
    return area;
}

rk_point rk_layout_object_point(const rk_map_layout *layout, rk_point position) {
    if (layout->orientation != RK_ORIENTATION_ISOMETRIC) {
        return position;
    }
    // Both coordinates run along the grid, and count a cell's height for each cell.
    const double x = position.x / layout->cell_size.y;
    const double y = position.y / layout->cell_size.y;
    return (rk_point){(x - y) * layout->pitch.x + layout->left + floor(layout->pitch.x), (x + y) * layout->pitch.y};
}

static rk_cell_range cells_of(const rk_map_model *model) {
    if (!model->infinite) {
        return (rk_cell_range){0, 0, model->width, model->height};
    }
    rk_cell_range cells = {0};
    for (size_t i = 0; i < model->layers.count; i++) {
        cells = rk_cell_range_union(cells, model->layers.items[i]->used);
    }
    return cells;
}

static rk_area area_of(const rk_map_model *model, rk_cell_range cells) {
    const rk_map_layout layout = rk_map_layout_of(model);
    const int32_t columns = cells.right - cells.left;
    const int32_t rows = cells.bottom - cells.top;
    rk_point corner = rk_layout_cell_corner(&layout, cells.left, cells.top);
    rk_point size = {columns * layout.pitch.x, rows * layout.pitch.y};
    if (model->orientation == RK_ORIENTATION_ISOMETRIC) {
        corner.x -= (rows - 1) * layout.pitch.x;
        size = (rk_point){(columns + rows) * layout.pitch.x, (columns + rows) * layout.pitch.y};
    } else if (model->orientation != RK_ORIENTATION_ORTHOGONAL) {
        size.x += model->stagger_x ? layout.pitch.x - model->hex_side : 0;
        size.y += model->stagger_x ? 0 : layout.pitch.y - model->hex_side;
        if ((model->stagger_x ? columns : rows) > 1) {
            corner = (rk_point){cells.left * layout.pitch.x, cells.top * layout.pitch.y};
            size = (rk_point){size.x + layout.stagger.x, size.y + layout.stagger.y};
        }
    }
    return rk_area_moved((rk_area){.max = size}, corner);
}

rk_cell_range rk_layer_extent(const rk_map_model *model, const rk_map_layer *layer) {
    if (layer->cell_side != 0) {
        return layer->cells;
    }
    return model->infinite ? rk_cell_range_in_blocks(cells_of(model)) : cells_of(model);
}

rk_area rk_map_bounds(const rk_map_model *model) {
    if (model->level_name != NULL) {
        return (rk_area){.max = model->level_size};
    }
    const rk_cell_range cells = cells_of(model);
    return rk_cell_range_is_empty(cells) ? (rk_area){0} : area_of(model, cells);
}

rk_area rk_map_picture_area(const rk_map_model *model) {
    if (model->level_name != NULL) {
        return rk_map_bounds(model);
    }
    rk_cell_range cells = cells_of(model);
    if (model->infinite) {
        cells = rk_cell_range_is_empty(cells) ? (rk_cell_range){0, 0, 1, 1} : rk_cell_range_in_blocks(cells);
    }
    const rk_area area = area_of(model, cells);
    const rk_point size = {floor(area.max.x - area.min.x), floor(area.max.y - area.min.y)};
    // Tiled's rule, although it crops some infinite isometric maps, and a staggered map of one shifted row.
    const rk_point pitch = rk_map_layout_of(model).pitch;
    rk_point corner = {cells.left * pitch.x, cells.top * pitch.y};
    if (model->orientation == RK_ORIENTATION_ISOMETRIC) {
        corner = (rk_point){floor((cells.left + cells.top) * pitch.x), floor((cells.left + cells.top) * pitch.y)};
    }
    rk_area margins = {0};
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        if (layer->kind != RK_LAYER_GROUP) {
            margins.min =
                (rk_point){fmin(margins.min.x, floor(layer->offset.x)), fmin(margins.min.y, floor(layer->offset.y))};
            margins.max =
                (rk_point){fmax(margins.max.x, ceil(layer->offset.x)), fmax(margins.max.y, ceil(layer->offset.y))};
        }
    }
    return rk_area_moved((rk_area){margins.min, {size.x + margins.max.x, size.y + margins.max.y}}, corner);
}

rk_point rk_layout_object_alignment(const rk_map_layout *layout, const rk_map_tileset *tileset) {
    if (tileset->has_alignment) {
        return tileset->alignment;
    }
    return (rk_point){layout->orientation == RK_ORIENTATION_ISOMETRIC ? 0.5 : 0, 1};
}

rk_point rk_layer_parallax_shift(const rk_map_model *model, const rk_map_layer *layer, rk_point view_center) {
    return (rk_point){(1 - layer->parallax.x) * (view_center.x + model->parallax_origin.x),
                      (1 - layer->parallax.y) * (view_center.y + model->parallax_origin.y)};
}
