#include "arena.h"

static void cells_are_numbered_as_the_maps_number_them(void **state) {
    arena *self = *state;
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        arena_open(self, layout, 0, (rk_sim_desc){0});
        for (int i = 0; i < 4000; i++) {
            // Whole pixels, since many of those lie on edges.
            const float x = (float)rk_rng_int(&self->rng, -300, 900);
            const rk_vec2 point = {x, (float)rk_rng_int(&self->rng, -300, 900)};
            const rk_map_cell expected = rk_tiles_cell_at(&self->tiles, "ground", point);
            const rk_map_cell cell = rk_grid_cell_at(&self->grid, point);
            assert_memory_equal(&cell, &expected, sizeof cell);
            const rk_vec2 middle = rk_grid_center(&self->grid, cell);
            assert_true(rk_vec2_distance(middle, rk_tiles_center(&self->tiles, cell)) == 0);
            assert_true(rk_cell_equal(rk_grid_cell_at(&self->grid, middle), cell));
            assert_int_equal(rk_grid_holds(&self->grid, cell), arena_cost(self, cell) != RK_BLOCKED);
        }
    }
    const rk_grid none = rk_tiles_grid(&self->tiles, "sky");
    assert_false(rk_grid_holds(&none, (rk_map_cell){0}));
}

static void a_hex_grid_by_hand_has_rows_three_quarters_apart(void **state) {
    (void)state;
    const rk_grid grid = {RK_GRID_HEX, {28, 32}};
    const rk_vec2 middle = rk_grid_center(&grid, (rk_map_cell){.x = 2, .y = 1});
    assert_true(middle.x == 84 && middle.y == 40);
    assert_true(rk_grid_holds(&grid, (rk_map_cell){.x = -5000}));
}

typedef void grid_check(arena *self, rk_map_cell a, rk_map_cell b);

static void on_every_grid(arena *self, grid_check *check) {
    for (uint32_t layout = 0; layout < 2 * LAYOUT_COUNT; layout++) {
        arena_open(self, layout / 2, 0, (rk_sim_desc){0});
        self->grid.diagonals = layout % 2 == 1;
        for (int i = 0; i < 200; i++) {
            const rk_map_cell a = arena_any_cell(self);
            const rk_map_cell b = arena_any_cell(self);
            check(self, (rk_map_cell){a.layer, a.x - SIDE / 2, a.y - SIDE / 2}, b);
        }
    }
}

static rk_vec2 way_to_neighbour(const rk_grid *grid, rk_map_cell cell, uint32_t direction) {
    return rk_vec2_sub(rk_grid_center(grid, rk_grid_neighbour(grid, cell, direction)), rk_grid_center(grid, cell));
}

static void check_neighbours(arena *self, rk_map_cell a, rk_map_cell b) {
    const rk_grid *grid = &self->grid;
    uint32_t least = UINT32_MAX;
    for (uint32_t direction = 0; direction < rk_grid_neighbour_count(grid); direction++) {
        const rk_map_cell next = rk_grid_neighbour(grid, a, direction);
        const rk_vec2 way = way_to_neighbour(grid, a, direction);
        assert_true(rk_vec2_distance(way, way_to_neighbour(grid, b, direction)) == 0);
        // The two cells touch halfway.
        const rk_vec2 middle = rk_grid_center(grid, a);
        assert_true(rk_cell_equal(rk_grid_cell_at(grid, rk_vec2_add(middle, rk_vec2_scale(way, 0.49f))), a));
        assert_true(rk_cell_equal(rk_grid_cell_at(grid, rk_vec2_add(middle, rk_vec2_scale(way, 0.51f))), next));
        least = rk_grid_distance(grid, next, b) < least ? rk_grid_distance(grid, next, b) : least;
    }
    assert_int_equal(rk_grid_distance(grid, a, b), rk_cell_equal(a, b) ? 0 : least + 1);
}

static void neighbours_touch_and_distance_counts_steps(void **state) {
    on_every_grid(*state, check_neighbours);
}

static void check_line(arena *self, rk_map_cell a, rk_map_cell b) {
    const rk_grid *grid = &self->grid;
    const uint32_t steps = rk_grid_distance(grid, a, b);
    const rk_vec2 start = rk_grid_center(grid, a);
    const rk_vec2 along = rk_vec2_normalize(rk_vec2_sub(rk_grid_center(grid, b), start));
    assert_true(rk_cell_equal(rk_grid_line(grid, a, b, 0), a));
    assert_true(rk_cell_equal(rk_grid_line(grid, a, b, UINT32_MAX), b));
    for (uint32_t step = 1; step <= steps; step++) {
        const rk_map_cell cell = rk_grid_line(grid, a, b, step);
        assert_int_equal(rk_grid_distance(grid, rk_grid_line(grid, a, b, step - 1), cell), 1);
        assert_true(rk_cell_equal(cell, rk_grid_line(grid, b, a, steps - step)));
        const float aside = rk_vec2_cross(along, rk_vec2_sub(rk_grid_center(grid, cell), start));
        assert_true(rk_abs(aside) <= rk_vec2_length(grid->cell_size) / 2);
    }
}

static void lines_are_straight_unbroken_and_the_same_both_ways(void **state) {
    on_every_grid(*state, check_line);
}

static void check_range(arena *self, rk_map_cell center, rk_map_cell other) {
    enum { REACH = 12, ACROSS = 2 * REACH + 1 };
    const rk_grid *grid = &self->grid;
    const uint32_t radius = (uint32_t)other.x % (REACH / 2);
    uint8_t times[ACROSS][ACROSS] = {0};
    for (uint32_t i = 0; i < rk_grid_range_size(grid, radius); i++) {
        const rk_map_cell cell = rk_grid_range(grid, center, i);
        times[cell.y - center.y + REACH][cell.x - center.x + REACH]++;
    }
    for (uint32_t i = 0; i < rk_grid_ring_size(grid, radius); i++) {
        const rk_map_cell cell = rk_grid_ring(grid, center, radius, i);
        times[cell.y - center.y + REACH][cell.x - center.x + REACH]++;
    }
    for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
        const rk_map_cell cell = {0, center.x + i % ACROSS - REACH, center.y + i / ACROSS - REACH};
        const uint32_t distance = rk_grid_distance(grid, center, cell);
        assert_int_equal(times[i / ACROSS][i % ACROSS], (distance <= radius) + (distance == radius));
    }
}

static void rings_and_ranges_hold_each_of_their_cells_once(void **state) {
    on_every_grid(*state, check_range);
}

static void what_is_out_of_reach_counts_as_the_farthest(void **state) {
    (void)state;
    for (rk_grid_shape shape = RK_GRID_SQUARE; shape <= RK_GRID_HEX; shape++) {
        const rk_grid grid = {shape, {16, 16}};
        const rk_map_cell least = {0, -RK_GRID_REACH, -RK_GRID_REACH};
        const rk_map_cell most = {0, RK_GRID_REACH, RK_GRID_REACH};
        assert_true(rk_cell_equal(rk_grid_cell_at(&grid, (rk_vec2){RK_NAN_, RK_NAN_}), least));
        assert_int_equal(rk_grid_cell_at(&grid, (rk_vec2){0, RK_INFINITY}).y, RK_GRID_REACH);
        assert_true(
            rk_cell_equal(rk_grid_line(&grid, least, (rk_map_cell){0, INT32_MAX, INT32_MAX}, UINT32_MAX), most));
        const uint32_t last = rk_grid_range_size(&grid, UINT32_MAX) - 1;
        assert_int_equal(rk_grid_distance(&grid, (rk_map_cell){0}, rk_grid_range(&grid, (rk_map_cell){0}, last)),
                         RK_GRID_MAX_RADIUS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(cells_are_numbered_as_the_maps_number_them),
        cmocka_unit_test(a_hex_grid_by_hand_has_rows_three_quarters_apart),
        TEST_IN_ARENA(neighbours_touch_and_distance_counts_steps),
        TEST_IN_ARENA(lines_are_straight_unbroken_and_the_same_both_ways),
        TEST_IN_ARENA(rings_and_ranges_hold_each_of_their_cells_once),
        cmocka_unit_test(what_is_out_of_reach_counts_as_the_farthest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
