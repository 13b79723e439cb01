#include "arena.h"

#define CELL(x, y) ((rk_map_cell){0, (x), (y)})

static int32_t cost_of_walking(const arena *self, rk_map_cell at, const rk_path *path) {
    int32_t total = 0;
    for (uint32_t i = 0; i < path->cells.count; at = path->cells.items[i++]) {
        uint32_t way = 0;
        while (!rk_cell_equal(rk_grid_neighbour(&self->grid, at, way), path->cells.items[i])) {
            assert_true(++way < 8);
        }
        assert_int_not_equal(arena_step_cost(self, at, way), FAR);
        total += arena_step_cost(self, at, way);
    }
    return total;
}

static rk_path_outcome check_path(arena *self, rk_map_cell from, const int32_t *least) {
    const rk_map_cell to = arena_any_cell(self);
    const rk_path path = rk_find_path(&(rk_ground){self->grid, .tiles = &self->tiles}, from, to);
    const rk_path by_array = rk_find_path(&(rk_ground){self->grid, .costs = self->costs}, from, to);
    assert_memory_equal(&path.cells, &by_array.cells, sizeof path.cells);
    assert_int_equal(path.outcome == RK_PATH_REACHED, least[index_of(to)] != FAR);
    assert_false(path.hit_limit);
    if (path.length > RK_PATH_CAPACITY) {
        return path.outcome;
    }
    const rk_map_cell end = path.length > 0 ? path.cells.items[path.length - 1] : from;
    assert_int_equal(path.outcome == RK_PATH_REACHED, rk_cell_equal(end, to));
    assert_int_equal(path.cost, least[index_of(end)]);
    assert_int_equal(path.cost, cost_of_walking(self, from, &path));
    for (int32_t i = 0; rk_grid_neighbour_count(&self->grid) < 8 && i < CELLS; i++) {
        assert_true(least[i] == FAR ||
                    rk_grid_distance(&self->grid, arena_cell(self, i), to) >= rk_grid_distance(&self->grid, end, to));
    }
    return path.outcome;
}

static void paths_are_the_cheapest_on_every_layout(void **state) {
    arena *self = *state;
    uint32_t outcomes[RK_PATH_REACHED + 1] = {0};
    for (uint32_t round = 0; round < 8 * LAYOUT_COUNT; round++) {
        arena_open(self, round / 8, 10 + (int32_t)round % 8 * 5, (rk_sim_desc){0});
        self->grid.diagonals = round % 2 == 0;
        const rk_map_cell from = arena_open_cell(self);
        int32_t least[CELLS];
        for (int32_t i = 0; i < CELLS; i++) {
            least[i] = i == index_of(from) ? 0 : FAR;
        }
        arena_relax(self, least, true);
        for (int i = 0; i < 40; i++) {
            outcomes[check_path(self, from, least)]++;
        }
    }
    assert_true(outcomes[RK_PATH_NO_WAY] > 10 && outcomes[RK_PATH_NEAREST] > 100 && outcomes[RK_PATH_REACHED] > 100);
}

static uint32_t wall_at_ten(const void *user, rk_map_cell cell, uint32_t cost) {
    return cell.x == 10 && __builtin_abs(cell.y) <= *(const int32_t *)user ? RK_BLOCKED : cost;
}

static void a_search_stops_at_its_limit_and_says_so(void **state) {
    (void)state;
    const int32_t half_length = 100;
    rk_ground ground = {{.cell_size = {8, 8}}, .rule = wall_at_ten, .user = &half_length};
    rk_path path = rk_find_path(&ground, CELL(0, 0), CELL(20, 0));
    assert_true(path.outcome == RK_PATH_NEAREST && path.hit_limit && path.length == 9);

    ground.search_limit = UINT32_MAX;
    path = rk_find_path(&ground, CELL(0, 0), CELL(20, 0));
    assert_true(path.outcome == RK_PATH_REACHED && !path.hit_limit);
    assert_int_equal(path.length, 20 + 2 * (half_length + 1));
    assert_int_equal(path.cells.count, RK_PATH_CAPACITY);

    path = rk_find_path(&ground, CELL(0, 0), CELL(INT32_MIN, INT32_MAX));
    assert_true(path.outcome == RK_PATH_NEAREST && path.hit_limit);
    ground.search_limit = 1;
    assert_int_equal(rk_find_path(&ground, CELL(0, 0), CELL(2, 0)).outcome, RK_PATH_NO_WAY);
}

// Recordings depend on which of equal ways is taken.
static void ties_go_to_the_nearest_to_the_goal_and_then_to_the_first_met(void **state) {
    (void)state;
    const rk_path straight = rk_find_path(&(rk_ground){0}, CELL(0, 0), CELL(2, 2));
    assert_true(rk_cell_equal(straight.cells.items[1], CELL(2, 0)));
    const rk_path slanted = rk_find_path(&(rk_ground){{.diagonals = true}}, CELL(0, 0), CELL(3, 1));
    assert_true(rk_cell_equal(slanted.cells.items[0], CELL(1, 1)));
    const rk_ground dear_goal = {{.columns = 2, .rows = 2}, .costs = (const uint8_t[]){1, 1, 1, 5}};
    assert_true(rk_cell_equal(rk_find_path(&dear_goal, CELL(0, 0), CELL(1, 1)).cells.items[0], CELL(1, 0)));
}

static void a_path_is_followed_from_middle_to_middle(void **state) {
    (void)state;
    const rk_ground ground = {{.cell_size = {10, 10}, .columns = 2, .rows = 2}, .costs = (const uint8_t[]){0, 1, 0, 1}};
    rk_path path = rk_find_path(&ground, CELL(0, 0), CELL(1, 1));
    rk_vec2 at = rk_path_follow(&path, &ground.grid, (rk_vec2){5, 5}, 13);
    assert_true(at.x == 15 && at.y == 8 && path.passed == 1);
    at = rk_path_follow(&path, &ground.grid, at, RK_INFINITY);
    assert_true(at.x == 15 && at.y == 15 && path.passed == path.cells.count);
}

static void ground_follows_changed_tiles(void **state) {
    arena *self = *state;
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        arena_open(self, layout, 0, (rk_sim_desc){0});
        const rk_ground ground = {self->grid, .tiles = &self->tiles};
        arena_order(self, arena_cell(self, 30), WALL);
        arena_order(self, arena_cell(self, 31), SWAMP);
        arena_tick(self, 1);
        assert_int_equal(rk_ground_cost(&ground, arena_cell(self, 30)), RK_BLOCKED);
        assert_int_equal(rk_ground_cost(&ground, arena_cell(self, 31)), SWAMP_COST);
        assert_true(rk_sim_rollback(self->sim, 0, NULL));
        assert_int_equal(rk_ground_cost(&ground, arena_cell(self, 31)), 1);
    }
}

/// Whether a point just to one side of the segment is in a wall between its ends.
static bool is_blocked_beside(const arena *self, rk_map_cell a, rk_map_cell b, float part, float side) {
    const rk_vec2 from = rk_grid_center(&self->grid, a);
    const rk_vec2 to = rk_grid_center(&self->grid, b);
    const rk_vec2 aside = rk_vec2_scale(rk_vec2_perpendicular(rk_vec2_normalize(rk_vec2_sub(to, from))), side);
    const rk_map_cell cell = rk_grid_cell_at(&self->grid, rk_vec2_add(rk_vec2_lerp(from, to, part), aside));
    return !rk_cell_equal(cell, a) && !rk_cell_equal(cell, b) && arena_cost(self, cell) == RK_BLOCKED;
}

static void sight_is_mutual_and_agrees_with_a_ray(void **state) {
    enum { SAMPLES = 2000 };
    arena *self = *state;
    uint32_t seen = 0;
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        arena_open(self, layout, 12, (rk_sim_desc){0});
        const rk_ground ground = {self->grid, .tiles = &self->tiles};
        for (int i = 0; i < 150; i++) {
            const rk_map_cell a = arena_any_cell(self);
            const rk_map_cell b = rk_grid_range(&self->grid, a, rk_rng_bits(&self->rng) % 150);
            bool touches = false;
            bool enters = false;
            for (int sample = 0; sample < SAMPLES; sample++) {
                const bool left = is_blocked_beside(self, a, b, (float)sample / SAMPLES, -0.02f);
                const bool right = is_blocked_beside(self, a, b, (float)sample / SAMPLES, 0.02f);
                touches |= left || right;
                enters |= left && right;
            }
            const bool sees = rk_line_of_sight(&ground, a, b);
            assert_int_equal(sees, rk_line_of_sight(&ground, b, a));
            assert_true(sees || touches);
            // Between hexagons it goes by the cells of a line, which may clip the corner of another.
            assert_true(!sees || !enters || self->grid.shape == RK_GRID_HEX);
            seen += sees;
        }
    }
    assert_in_range(seen, 300, 1200);
}

static void sight_grazes_a_corner_but_passes_no_crack(void **state) {
    (void)state;
    rk_ground ground = {{.columns = 2, .rows = 2}, .costs = (const uint8_t[]){1, 0, 1, 1}};
    assert_true(rk_line_of_sight(&ground, CELL(0, 0), CELL(1, 1)));
    const uint8_t crack[] = {1, 0, 0, 1};
    ground.costs = crack;
    assert_false(rk_line_of_sight(&ground, CELL(0, 0), CELL(1, 1)));
    ground.grid.shape = RK_GRID_HEX;
    assert_false(rk_line_of_sight(&ground, CELL(0, 0), CELL(1, 1)));
    const uint8_t half_open[] = {1, 1, 0, 1};
    ground.costs = half_open;
    assert_true(rk_line_of_sight(&ground, CELL(0, 0), CELL(1, 1)));
    assert_false(rk_line_of_sight(&(rk_ground){0}, CELL(0, 0), CELL(RK_MAX_SIGHT + 1, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(paths_are_the_cheapest_on_every_layout),
        cmocka_unit_test(a_search_stops_at_its_limit_and_says_so),
        cmocka_unit_test(ties_go_to_the_nearest_to_the_goal_and_then_to_the_first_met),
        cmocka_unit_test(a_path_is_followed_from_middle_to_middle),
        TEST_IN_ARENA(ground_follows_changed_tiles),
        TEST_IN_ARENA(sight_is_mutual_and_agrees_with_a_ray),
        cmocka_unit_test(sight_grazes_a_corner_but_passes_no_crack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
