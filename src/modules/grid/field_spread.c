// Dijkstra's search from all of a field's goals at once, with a bucket for each cost in place of a heap. It opens
// blocks as it comes to them, so its work depends on the range and not on the map.
#include "modules/grid/field.h"
#include "modules/grid/ground.h"
#include "modules/grid/lattice.h"

_Static_assert(RK_FIELD_BLOCK == RK_BLOCK_ROWS, "a block is a page");
_Static_assert(RK_FIELD_BUCKETS > RK_DIAGONAL_COST * RK_MAX_CELL_COST, "no step goes round the buckets");
_Static_assert(RK_MAX_GOAL_RANGE *RK_STEP_COST < UINT16_MAX, "a cost fits half a word");

typedef struct step {
    int32_t columns, rows;
    int32_t places; ///< Within a block.
    uint32_t cost;
    uint32_t way_back; ///< The high half of a word.
} step;

typedef struct spread {
    rk_field_scratch *scratch;
    const rk_flow_fields *view;
    const rk_tiles *tiles;
    const rk_lattice *lattice;
    step steps[2][RK_MOST_STEPS]; ///< From even rows, and from odd ones.
    int32_t left, top;
    uint32_t columns, rows;
    uint32_t most_spent, waiting;
} spread;

static void list_steps(spread *self) {
    rk_grid grid = {.diagonals = true};
    if (self->view->shift != 0) {
        grid.shape = self->view->tip < 1 ? RK_GRID_HEX : RK_GRID_STAGGERED;
    }
    self->lattice = rk_lattice_of(&grid);
    for (int32_t row = 0; row < 2; row++) {
        for (uint32_t i = 0; i < self->lattice->step_count; i++) {
            const rk_map_cell to = rk_grid_neighbour(&grid, (rk_map_cell){.y = row}, i);
            const int32_t halves = 2 * to.x + (rk_grid_has_shifts(&grid) ? (to.y & 1) - row : 0);
            const int32_t rows = to.y - row;
            self->steps[row][i] =
                (step){to.x, rows, rows * RK_FIELD_SIDE + to.x, rk_lattice_step_cost(self->lattice, i),
                       (uint32_t)(uint8_t)-halves << 16 | (uint32_t)(uint8_t)-rows << 24};
        }
    }
}

static rk_block_box box_with(const spread *self, rk_block_box box, rk_vec2 point) {
    const rk_flow_spot_ spot = rk_flow_locate_(self->view, point);
    return rk_block_box_with(box, spot.column >> RK_FLOW_BLOCK_SHIFT_, spot.row >> RK_FLOW_BLOCK_SHIFT_);
}

static rk_block_box widened(rk_block_box box, int32_t by) {
    return (rk_block_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static rk_block_box overlap(rk_block_box a, rk_block_box b) {
    return (rk_block_box){rk_max_int(a.left, b.left), rk_max_int(a.top, b.top), rk_min_int(a.right, b.right),
                          rk_min_int(a.bottom, b.bottom)};
}

/// Leaves out the goals that are outside the maps, and sizes the table for all that the others could reach.
static void choose_blocks(spread *self, uint32_t range) {
    rk_field_scratch *scratch = self->scratch;
    const size_t given = scratch->goals.count;
    rk_block_box box = RK_NO_BLOCKS;
    scratch->goals.count = 0;
    for (size_t i = 0; i < given; i++) {
        if (rk_tiles_open_cost(self->tiles, scratch->goals.items[i]) != RK_BLOCKED) {
            box = box_with(self, box, scratch->goals.items[i]);
            scratch->goals.items[scratch->goals.count++] = scratch->goals.items[i];
        }
    }
    if (scratch->goals.count == 0) {
        return;
    }
    // A step between diamonds can pass two rows.
    box = widened(box, 2 * (int32_t)range / RK_FIELD_SIDE + 1);
    box = overlap(box, widened(box_with(self, RK_NO_BLOCKS, scratch->goals.items[0]), RK_FIELD_MOST_SPAN / 2 - 1));
    box = overlap(box, widened((rk_block_box){0}, RK_FIELD_REACH));
    const rk_block_box maps = box_with(self, box_with(self, RK_NO_BLOCKS, self->tiles->min), self->tiles->max);
    box = overlap(box, widened(maps, 1));
    self->left = box.left;
    self->top = box.top;
    self->columns = (uint32_t)rk_max_int(box.right - box.left + 1, 0);
    self->rows = (uint32_t)rk_max_int(box.bottom - box.top + 1, 0);
}

static bool is_solid(const rk_tiles *tiles, int32_t column, int32_t row) {
    if (column < 0 || column >= tiles->columns || row < 0 || row >= tiles->rows) {
        return false;
    }
    const uint32_t bit = (uint32_t)(row * tiles->columns + column);
    return (tiles->bits[bit / 32] >> bit % 32 & 1) != 0;
}

/// Returns where its cells start. They are all blocked and unreached.
static uint32_t add_block(rk_field_scratch *scratch) {
    const size_t start = scratch->words.count;
    scratch->words.count += RK_FIELD_BLOCK;
    rk_array_reserve(&scratch->words, scratch->words.count);
    rk_array_reserve(&scratch->costs, scratch->words.count);
    memset(scratch->words.items + start, 0, RK_FIELD_BLOCK * sizeof(int32_t));
    memset(scratch->costs.items + start, RK_BLOCKED, RK_FIELD_BLOCK);
    return (uint32_t)start;
}

static uint32_t open_block(const spread *self, int32_t left, int32_t top) {
    const uint32_t start = add_block(self->scratch);
    uint8_t *costs = self->scratch->costs.items + start;
    for (int32_t i = 0; i < RK_FIELD_BLOCK; i++) {
        const int32_t column = left + i % RK_FIELD_SIDE;
        const int32_t row = top + i / RK_FIELD_SIDE;
        if (!is_solid(self->tiles, column, row)) {
            costs[i] = (uint8_t)rk_tiles_open_cost(self->tiles, rk_field_middle(self->view, column, row));
        }
    }
    return start;
}

/// Where a cell is among the costs and words. Beyond the field's limits, that is in the first block, which is blocked.
RK_INLINE uint32_t place_of(const spread *self, int32_t column, int32_t row) {
    const uint32_t x = (uint32_t)((column >> RK_FLOW_BLOCK_SHIFT_) - self->left);
    const uint32_t y = (uint32_t)((row >> RK_FLOW_BLOCK_SHIFT_) - self->top);
    if (x >= self->columns || y >= self->rows) {
        return 0;
    }
    uint32_t *start = &self->scratch->table.items[y * self->columns + x];
    if (*start == 0 && self->scratch->words.count <= (size_t)RK_FIELD_MOST_BLOCKS * RK_FIELD_BLOCK) {
        *start = open_block(self, column & ~RK_FLOW_BLOCK_MASK_, row & ~RK_FLOW_BLOCK_MASK_);
    }
    return *start + (uint32_t)((row & RK_FLOW_BLOCK_MASK_) * RK_FIELD_SIDE + (column & RK_FLOW_BLOCK_MASK_));
}

/// The greatest number there is, for a cell that is unreached.
static uint32_t spent_at(const spread *self, uint32_t place) {
    return ((uint32_t)self->scratch->words.items[place] & UINT16_MAX) - 1;
}

RK_INLINE void reach(spread *self, rk_field_visit cell, uint32_t place, uint32_t spent, uint32_t way_back) {
    rk_field_scratch *scratch = self->scratch;
    if (spent > self->most_spent || spent >= spent_at(self, place)) {
        return;
    }
    scratch->words.items[place] = (int32_t)(way_back | (spent + 1));
    cell.next = scratch->buckets[spent % RK_FIELD_BUCKETS];
    scratch->buckets[spent % RK_FIELD_BUCKETS] = (uint32_t)scratch->visits.count;
    rk_array_push(&scratch->visits, cell);
    self->waiting++;
}

static bool is_well_inside_block(int32_t column, int32_t row) {
    const int32_t x = column & RK_FLOW_BLOCK_MASK_;
    const int32_t y = row & RK_FLOW_BLOCK_MASK_;
    return x >= 1 && x < RK_FIELD_SIDE - 1 && y >= 2 && y < RK_FIELD_SIDE - 2;
}

static void expand(spread *self, rk_field_visit from, uint32_t spent) {
    const uint32_t place = place_of(self, from.column, from.row);
    if (spent_at(self, place) != spent) {
        return;
    }
    const step *steps = self->steps[from.row & 1];
    const bool is_inside = is_well_inside_block(from.column, from.row);
    uint32_t around[RK_MOST_STEPS] = {0};
    uint32_t open = 0;
    uint32_t farther = 0;
    for (uint32_t i = 0; i < self->lattice->step_count; i++) {
        around[i] = is_inside ? place + (uint32_t)steps[i].places
                              : place_of(self, from.column + steps[i].columns, from.row + steps[i].rows);
        open |= (uint32_t)(self->scratch->costs.items[around[i]] != RK_BLOCKED) << i;
        farther |= (uint32_t)(spent_at(self, around[i]) > spent + steps[i].cost) << i;
    }
    // Followers come the other way, so they pay for this cell. A goal in a wall is reached all the same.
    const uint32_t cost = (uint32_t)rk_max_int(self->scratch->costs.items[place], 1);
    for (uint32_t left = rk_lattice_allowed_steps(self->lattice, open) & farther; left != 0; left &= left - 1) {
        const step *taken = &steps[__builtin_ctz(left)];
        reach(self, (rk_field_visit){from.column + taken->columns, from.row + taken->rows}, around[__builtin_ctz(left)],
              spent + taken->cost * cost, taken->way_back);
    }
}

static void search(spread *self) {
    rk_field_scratch *scratch = self->scratch;
    for (size_t i = 0; i < scratch->goals.count; i++) {
        const rk_flow_spot_ spot = rk_flow_locate_(self->view, scratch->goals.items[i]);
        const uint32_t place = place_of(self, spot.column, spot.row);
        if (place >= RK_FIELD_BLOCK) {
            reach(self, (rk_field_visit){spot.column, spot.row}, place, 0, 0);
        }
    }
    // It ends with every bucket empty, as the next search needs them.
    for (uint32_t spent = 0; self->waiting > 0; spent++) {
        uint32_t *bucket = &scratch->buckets[spent % RK_FIELD_BUCKETS];
        while (*bucket != 0) {
            const rk_field_visit visit = scratch->visits.items[*bucket];
            *bucket = visit.next;
            self->waiting--;
            expand(self, visit, spent);
        }
    }
}

/// Writes rows that lie in one page, unless it has them already. Returns whether it did.
static bool put_rows(rk_strip *strip, uint32_t first, const void *rows, uint32_t count) {
    const size_t size = (size_t)count * strip->row_size;
    if (first + count <= strip->count && memcmp(rk_strip_read(strip, first), rows, size) == 0) {
        return false;
    }
    while (strip->count < first + count) {
        rk_strip_push(strip);
    }
    memcpy(rk_strip_write(strip, first), rows, size);
    return true;
}

static bool cut_to(rk_strip *strip, uint32_t count) {
    const bool is_longer = strip->count > count;
    while (strip->count > count) {
        rk_strip_pop(strip);
    }
    return is_longer;
}

static bool store(const spread *self, rk_field_banks banks) {
    bool has_changed = false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->columns * self->rows; i++) {
        const uint32_t start = self->scratch->table.items[i];
        if (start != 0) {
            const rk_field_block_row block = {self->left + (int32_t)(i % self->columns),
                                              self->top + (int32_t)(i / self->columns)};
            has_changed |= put_rows(banks.blocks, count, &block, 1);
            has_changed |=
                put_rows(banks.cells, count * RK_FIELD_BLOCK, self->scratch->words.items + start, RK_FIELD_BLOCK);
            count++;
        }
    }
    has_changed |= cut_to(banks.blocks, count);
    has_changed |= cut_to(banks.cells, count * RK_FIELD_BLOCK);
    return has_changed;
}

bool rk_field_spread(rk_field_scratch *scratch, const rk_flow_fields *view, const rk_tiles *tiles, uint32_t range,
                     rk_field_banks banks) {
    const uint32_t steps = range < RK_MAX_GOAL_RANGE ? range : RK_MAX_GOAL_RANGE;
    spread self = {scratch, view, tiles, .most_spent = steps * RK_STEP_COST};
    choose_blocks(&self, steps);
    const size_t table_size = (size_t)self.columns * self.rows;
    if (table_size > 0) {
        rk_array_reserve(&scratch->table, table_size);
        memset(scratch->table.items, 0, table_size * sizeof(uint32_t));
        scratch->words.count = 0;
        add_block(scratch);
        scratch->visits.count = 0;
        rk_array_push(&scratch->visits, (rk_field_visit){0});
        list_steps(&self);
        search(&self);
    }
    return store(&self, banks);
}

void rk_field_scratch_free(rk_field_scratch *scratch) {
    rk_array_free(&scratch->goals);
    rk_array_free(&scratch->table);
    rk_array_free(&scratch->costs);
    rk_array_free(&scratch->words);
    rk_array_free(&scratch->visits);
}
