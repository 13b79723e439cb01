// Debug drawing of cells, paths and flow fields.
#include "modules/grid/field.h"
#include "modules/grid/lattice.h"

void rk_debug_cell_(const rk_tick *tick, const rk_grid *grid, rk_map_cell cell, rk_color color) {
    const rk_vec2 middle = rk_grid_center(grid, cell);
    if (grid->shape != RK_GRID_ISOMETRIC && !rk_grid_has_shifts(grid)) {
        rk_debug_box(tick, middle, grid->cell_size, color);
        return;
    }
    // A diamond is a hexagon whose upright sides have no length.
    const uint32_t is_transposed = grid->shifts_columns ? UINT32_MAX : 0;
    const rk_vec2 half = rk_flow_transposed_(rk_vec2_scale(grid->cell_size, 0.5f), is_transposed);
    const float side = (float)rk_grid_pitch(grid) - half.y;
    const rk_vec2 corners[] = {{0, -half.y},    {half.x, -side},  {half.x, side}, {0, half.y},
                               {-half.x, side}, {-half.x, -side}, {0, -half.y}};
    for (size_t i = 1; i < RK_COUNT(corners); i++) {
        if (side > 0 || corners[i - 1].x != corners[i].x) {
            rk_debug_line(tick, rk_vec2_add(middle, rk_flow_transposed_(corners[i - 1], is_transposed)),
                          rk_vec2_add(middle, rk_flow_transposed_(corners[i], is_transposed)), color);
        }
    }
}

void rk_debug_path_(const rk_tick *tick, const rk_grid *grid, const rk_path *path, rk_color color) {
    const uint32_t count = path->cells.count < RK_PATH_CAPACITY ? path->cells.count : RK_PATH_CAPACITY;
    if (path->passed >= count) {
        return;
    }
    for (uint32_t i = path->passed > 0 ? path->passed : 1; i < count; i++) {
        rk_debug_line(tick, rk_grid_center(grid, path->cells.items[i - 1]), rk_grid_center(grid, path->cells.items[i]),
                      color);
    }
    rk_debug_cell_(tick, grid, path->cells.items[count - 1], color);
}

static void draw_arrow(const rk_tick *tick, rk_vec2 middle, rk_vec2 half, rk_color color) {
    const rk_vec2 tip = rk_vec2_add(middle, half);
    const rk_vec2 neck = rk_vec2_add(middle, rk_vec2_scale(half, 0.3f));
    const rk_vec2 aside = rk_vec2_scale(rk_vec2_perpendicular(half), 0.4f);
    rk_debug_line(tick, rk_vec2_sub(middle, half), tip, color);
    rk_debug_line(tick, rk_vec2_add(neck, aside), tip, color);
    rk_debug_line(tick, rk_vec2_sub(neck, aside), tip, color);
}

static void draw_block(const rk_tick *tick, const rk_flow_fields *fields, uint32_t field, rk_field_block_row block,
                       rk_color color) {
    const float reach = 0.3f * rk_min(fields->cell_size.x, fields->cell_size.y * (1 + fields->tip));
    for (int32_t i = 0; i < RK_FIELD_BLOCK; i++) {
        const rk_vec2 middle = rk_field_middle(fields, block.x * RK_FIELD_SIDE + i % RK_FIELD_SIDE,
                                               block.y * RK_FIELD_SIDE + i / RK_FIELD_SIDE);
        const rk_heading heading = rk_flow_field_at(fields, field, middle);
        if (heading.distance == 0) {
            rk_debug_circle(tick, middle, reach, color);
        } else if (heading.distance < RK_INFINITY) {
            draw_arrow(tick, middle, rk_vec2_scale(heading.direction, reach), color);
        }
    }
}

void rk_debug_flow_field_(const rk_tick *tick, const rk_flow_fields *fields, uint32_t field, rk_color color) {
    if (field >= RK_FLOW_FIELD_COUNT) {
        return;
    }
    const int32_t columns = fields->columns[field];
    for (int32_t i = 0; i < columns * fields->rows[field]; i++) {
        if (fields->words[fields->table[field] + i] != 0) {
            const rk_field_block_row block = {fields->left[field] + i % columns, fields->top[field] + i / columns};
            draw_block(tick, fields, field, block, color);
        }
    }
}
