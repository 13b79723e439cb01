#pragma once
#include <retick/paths.h>

// The way to the nearest goal from every cell around it, for any number of followers at one price.

enum { RK_FLOW_FIELD_COUNT = 8, RK_MAX_GOAL_RANGE = 4096 };

/// Makes a flow field lead to this entity's `rk_transform`. A field takes the greatest `range` and the least `every`
/// among its goals.
RK_COMPONENT(rk_goal) {
    RK_FIELD(max = RK_FLOW_FIELD_COUNT - 1) uint32_t field;
    /// How far the field spreads, in steps over cells that cost 1.
    RK_FIELD(default = 32, max = RK_MAX_GOAL_RANGE) uint32_t range;
    /// Ticks from one refresh to the next.
    RK_FIELD(default = 32, min = 1) uint32_t every;
};

/// Take it as `const rk_flow_fields *fields`, and read it through the function below; the members are the engine's.
RK_VIEW(rk_flow_fields) {
    /// A block of unreached cells, and then for each field a table of where its blocks start, and those blocks.
    const int32_t *words;
    rk_vec2 origin, cell_size; ///< These five are as in `rk_tiles`.
    float shift, tip;
    uint32_t is_transposed;
    float aim; ///< How much of the way to the next cell's middle a follower makes for.
    /// By field: where its table starts, and the blocks that it spans.
    int32_t table[RK_FLOW_FIELD_COUNT], left[RK_FLOW_FIELD_COUNT], top[RK_FLOW_FIELD_COUNT],
        columns[RK_FLOW_FIELD_COUNT], rows[RK_FLOW_FIELD_COUNT];
};

typedef struct rk_heading {
    /// Of length 1, straight into the next cell. Zero in a goal's own cell, and where the field does not reach.
    rk_vec2 direction;
    /// From this cell to the goal's, in steps over cells that cost 1. Infinity where the field does not reach.
    float distance;
} rk_heading;

// A cell's word is 0 if it is unreached. Otherwise its low half is one more than its cost to the goal, and the two
// signed bytes above are the step to take: half cells across, then rows down.
enum { RK_FLOW_BLOCK_SHIFT_ = 4, RK_FLOW_BLOCK_MASK_ = 15, RK_FLOW_REACH_ = 1 << 22 };

/// The whole part of `cells`. It is beyond RK_FLOW_REACH_, or at it, for NaN and for whatever is out that far.
RK_INLINE int32_t rk_flow_index_(float cells) {
    const uint32_t bits = rk_float_bits_(cells);
    const uint32_t is_near = (uint32_t)((int32_t)((bits & ~RK_SIGN_BIT_) - rk_float_bits_(RK_FLOW_REACH_)) >> 31);
    const float near = rk_float_from_bits_((bits & is_near) | (rk_float_bits_(2 * RK_FLOW_REACH_) & ~is_near));
    const int32_t whole = (int32_t)near;
    return whole + ((int32_t)rk_float_bits_(near - (float)whole + 0.0f) >> 31);
}

RK_INLINE rk_vec2 rk_flow_transposed_(rk_vec2 v, uint32_t is_transposed) {
    const uint32_t swap = (rk_float_bits_(v.x) ^ rk_float_bits_(v.y)) & is_transposed;
    return (rk_vec2){rk_float_from_bits_(rk_float_bits_(v.x) ^ swap), rk_float_from_bits_(rk_float_bits_(v.y) ^ swap)};
}

/// A position among the cells, whose axes are transposed if the view's are.
typedef struct rk_flow_spot_ {
    int32_t column, row;
    float across, down;
} rk_flow_spot_;

/// Finds the cell as `rk_tiles_solid_at` does, but on either side of the origin.
RK_INLINE rk_flow_spot_ rk_flow_locate_(const rk_flow_fields *fields, rk_vec2 position) {
    const rk_vec2 along = rk_flow_transposed_(position, fields->is_transposed);
    const float across = (along.x - fields->origin.x) / fields->cell_size.x;
    const float down = (along.y - fields->origin.y) / fields->cell_size.y;
    const int32_t is_shifted = (int32_t)(2 * fields->shift);
    const float halves = across * (1 + 2 * fields->shift);
    const int32_t half = rk_flow_index_(halves);
    const int32_t band = rk_flow_index_(down);
    const float edge = __builtin_fabsf(halves - (float)(half + (~(half ^ band) & 1))) * fields->tip;
    const int32_t row = band + ((int32_t)rk_float_bits_(down - (float)band + 0.0f - edge) >> 31);
    return (rk_flow_spot_){(half - (row & is_shifted)) >> is_shifted, row, across, down};
}

/// Where to go from `position`. It has no branches, so a loop that calls it can still be vectorised.
RK_INLINE rk_heading rk_flow_field_at(const rk_flow_fields *fields, uint32_t field, rk_vec2 position) {
    const rk_flow_spot_ spot = rk_flow_locate_(fields, position);
    const int32_t number = (int32_t)(field % RK_FLOW_FIELD_COUNT);
    const int32_t columns = fields->columns[number];
    const int32_t x = (spot.column >> RK_FLOW_BLOCK_SHIFT_) - fields->left[number];
    const int32_t y = (spot.row >> RK_FLOW_BLOCK_SHIFT_) - fields->top[number];
    const int32_t is_no_field = -(int32_t)(field / RK_FLOW_FIELD_COUNT);
    const int32_t inside = ~(x | y | (columns - 1 - x) | (fields->rows[number] - 1 - y) | is_no_field) >> 31;
    // What is outside reads word 0, which is 0. A zeroed view has no words, so it is read itself.
    const uintptr_t own = (uintptr_t)fields & -(uintptr_t)(fields->words == NULL);
    const int32_t *words = (const int32_t *)((uintptr_t)fields->words | own);
    const int32_t block = words[(fields->table[number] + y * columns + x) & inside];
    const int32_t cell = (spot.row & RK_FLOW_BLOCK_MASK_) << RK_FLOW_BLOCK_SHIFT_ | (spot.column & RK_FLOW_BLOCK_MASK_);
    const int32_t word = words[(block + cell) & inside];

    const int32_t cost = (word & 0xffff) - 1;
    const int32_t halves = (int32_t)((uint32_t)word << 8) >> 24;
    const rk_vec2 step = {(float)halves * 0.5f, (float)(word >> 24)};
    const rk_vec2 to_middle = {(float)spot.column - spot.across + 0.5f + (float)(spot.row & 1) * fields->shift,
                               (float)spot.row - spot.down + (1 + fields->tip) * 0.5f};
    const rk_vec2 way = rk_vec2_mul(rk_vec2_add(to_middle, rk_vec2_scale(step, fields->aim)), fields->cell_size);
    const float length = rk_vec2_length(way);
    const uint32_t moves = (uint32_t)(-cost >> 31);
    const uint32_t is_unreached = (uint32_t)(cost >> 31);
    const rk_vec2 direction = {rk_float_from_bits_(rk_float_bits_(way.x / length) & moves),
                               rk_float_from_bits_(rk_float_bits_(way.y / length) & moves)};
    const uint32_t distance = rk_float_bits_((float)cost / RK_STEP_COST);
    return (rk_heading){rk_flow_transposed_(direction, fields->is_transposed),
                        rk_float_from_bits_((distance & ~is_unreached) | (rk_float_bits_(RK_INFINITY) & is_unreached))};
}

RK_API RK_TICK_SAFE void rk_debug_flow_field_(const rk_tick *tick, const rk_flow_fields *fields, uint32_t field,
                                              rk_color color);

/// Draws an arrow in each cell of a field, and a circle in each goal's, on the terms of `rk_debug_line`.
RK_INLINE void rk_debug_flow_field(const rk_tick *tick, const rk_flow_fields *fields, uint32_t field, rk_color color) {
    if (tick->engine.draws_debug) {
        rk_debug_flow_field_(tick, fields, field, color);
    }
}
