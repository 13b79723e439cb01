#include "arena.h"

#include "modules/grid/field.h"
#include "sim/sim.h"

static rk_heading heading_in(const arena *self, uint32_t field, rk_map_cell cell) {
    return rk_flow_field_at(self->fields, field, rk_grid_center(&self->grid, cell));
}

static void assert_unreached(rk_heading heading) {
    assert_true(heading.distance == RK_INFINITY && heading.direction.x == 0 && heading.direction.y == 0);
}

static void check_against_the_model(arena *self, uint32_t field, const rk_map_cell goals[2], int32_t range) {
    int32_t least[CELLS];
    for (int32_t i = 0; i < CELLS; i++) {
        least[i] = i == index_of(goals[0]) || i == index_of(goals[1]) ? 0 : FAR;
    }
    arena_relax(self, least, false);
    for (int32_t i = 0; i < CELLS; i++) {
        const rk_map_cell cell = arena_cell(self, i);
        const rk_heading heading = heading_in(self, field, cell);
        if (least[i] > range * RK_STEP_COST) {
            assert_unreached(heading);
            continue;
        }
        assert_true(heading.distance == (float)least[i] / RK_STEP_COST);
        bool leads_on = least[i] == 0 && rk_vec2_length(heading.direction) == 0;
        for (uint32_t way = 0; way < rk_grid_neighbour_count(&self->grid); way++) {
            const rk_map_cell next = rk_grid_neighbour(&self->grid, cell, way);
            const rk_vec2 step = rk_vec2_sub(rk_grid_center(&self->grid, next), rk_grid_center(&self->grid, cell));
            leads_on |= rk_vec2_distance(rk_vec2_normalize(step), heading.direction) < 1e-3f &&
                        arena_step_cost(self, cell, way) == least[i] - least[index_of(next)];
        }
        assert_true(leads_on);
    }
}

static void fields_match_dijkstra_on_every_layout_as_tiles_change(void **state) {
    arena *self = *state;
    for (uint32_t round = 0; round < 3 * LAYOUT_COUNT; round++) {
        arena_open(self, round / 3, (int32_t)round % 3 * 14, (rk_sim_desc){0});
        self->grid.diagonals = true;
        const uint32_t field = round % RK_FLOW_FIELD_COUNT;
        const int32_t range = rk_rng_int(&self->rng, 5, 60);
        rk_map_cell goals[2];
        for (uint32_t i = 0; i < 2; i++) {
            goals[i] = arena_open_cell(self);
            SPAWN_AT(self, rk_grid_center(&self->grid, goals[i]),
                     RK_VALUE(rk_goal, .field = field, .range = i * (uint32_t)range, .every = 4 + 100 * i));
        }
        arena_tick(self, 1);
        check_against_the_model(self, field, goals, range);
        assert_unreached(heading_in(self, (field + 1) % RK_FLOW_FIELD_COUNT, goals[0]));
        for (uint32_t i = 0; i < 40; i++) {
            const rk_map_cell cell = arena_any_cell(self);
            if (!rk_cell_equal(cell, goals[0]) && !rk_cell_equal(cell, goals[1])) {
                arena_order(self, cell, i % 2 == 0 ? WALL : SWAMP);
                self->costs[index_of(cell)] = i % 2 == 0 ? RK_BLOCKED : SWAMP_COST;
            }
        }
        arena_tick(self, 5);
        check_against_the_model(self, field, goals, range);
    }
}

static void followers_arrive_without_touching_a_wall(void **state) {
    arena *self = *state;
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        arena_open(self, layout, 20, (rk_sim_desc){0});
        SPAWN_AT(self, rk_grid_center(&self->grid, arena_open_cell(self)), RK_VALUE(rk_goal, .range = 500));
        arena_tick(self, 1);
        uint32_t arrived = 0;
        for (int i = 0; i < 600; i++) {
            rk_vec2 at = rk_grid_center(&self->grid, arena_open_cell(self));
            at.x += rk_rng_range(&self->rng, -14, 14);
            at.y += rk_rng_range(&self->rng, -14, 14);
            rk_heading heading = rk_flow_field_at(self->fields, 0, at);
            for (int steps = 0; heading.distance > 0 && heading.distance < RK_INFINITY; steps++) {
                at = rk_vec2_add(at, heading.direction);
                heading = rk_flow_field_at(self->fields, 0, at);
                assert_true(!rk_tiles_solid_at(&self->tiles, at) && heading.distance < RK_INFINITY && steps < 5000);
            }
            arrived += heading.distance == 0;
        }
        assert_true(arrived > 150);
    }
    assert_string_equal(rk_text_string(&self->warnings), "");
}

static void a_field_rolls_back_and_goes_with_its_last_goal(void **state) {
    arena *self = *state;
    arena_open(self, 0, 0, (rk_sim_desc){0});
    const rk_map_cell corner = arena_cell(self, 0);
    const rk_entity goal = SPAWN_AT(self, rk_grid_center(&self->grid, arena_cell(self, 5)), RK_VALUE(rk_goal));
    arena_tick(self, 10);
    const rk_vec2 moved = rk_grid_center(&self->grid, arena_cell(self, 9));
    rk_world_set(self->world, goal, RK_VALUE(rk_transform, .position = moved), NULL);
    arena_tick(self, 22);
    assert_true(heading_in(self, 0, corner).distance == 5);
    arena_tick(self, 1);
    assert_true(heading_in(self, 0, corner).distance == 9);
    assert_true(rk_sim_rollback(self->sim, 16, NULL));
    assert_true(heading_in(self, 0, corner).distance == 5);
    rk_world_despawn(self->world, goal, NULL);
    arena_tick(self, 1);
    assert_unreached(heading_in(self, 0, corner));
}

static rk_strip *bank(const arena *self, const char *name) {
    return &rk_state_find_bank(self->world->state, name)->strip;
}

static void a_field_that_stays_the_same_writes_no_page(void **state) {
    arena *self = *state;
    arena_open(self, 0, 10, (rk_sim_desc){0});
    SPAWN_AT(self, rk_grid_center(&self->grid, arena_open_cell(self)), RK_VALUE(rk_goal, .every = 1));
    arena_tick(self, 1);
    const rk_page *root = bank(self, "flow field 0 cells")->root;
    arena_tick(self, 20);
    assert_non_null(root);
    assert_ptr_equal(bank(self, "flow field 0 cells")->root, root);
}

static void a_field_on_a_vast_map_with_no_walls_stops_at_its_limit(void **state) {
    arena *self = *state;
    const char *map = "<map tilewidth='8' tileheight='8' width='4000' height='4000' infinite='1'>"
                      "<tileset firstgid='1' name='land' tilewidth='4' tileheight='4'><image source='a.png'/></tileset>"
                      "<layer name='ground'><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
                      "<chunk x='3999' y='3999' width='1' height='1'>1</chunk></data></layer></map>";
    arena_open_file(self, test_write(self->space, "vast.tmx", map), (rk_sim_desc){0});
    SPAWN_AT(self, rk_grid_center(&self->grid, (rk_map_cell){0, 1000, 1000}), RK_VALUE(rk_goal, .range = UINT32_MAX));
    SPAWN_AT(self, rk_grid_center(&self->grid, (rk_map_cell){0, 3000, 3000}), RK_VALUE(rk_goal));
    arena_tick(self, 1);
    assert_int_equal(bank(self, "flow field 0 blocks")->count, RK_FIELD_MOST_BLOCKS);
    assert_true(heading_in(self, 0, (rk_map_cell){0, 1100, 1000}).distance == 100);
    assert_true(heading_in(self, 0, (rk_map_cell){0, 2900, 2900}).distance == 140);
    assert_unreached(heading_in(self, 0, (rk_map_cell){0, 2000, 2000}));
    assert_contains(rk_text_string(&self->warnings), "flow field 0 stops at its limit");
}

static void wild_goals_questions_and_snapshots_do_no_harm(void **state) {
    arena *self = *state;
    arena_open(self, LAYOUT_COUNT - 1, 0, (rk_sim_desc){0});
    const rk_map_cell cell = arena_cell(self, 100);
    const rk_vec2 middle = rk_grid_center(&self->grid, cell);
    const float wild[] = {RK_NAN_, -RK_NAN_, RK_INFINITY, -RK_INFINITY, 3e38f, -1e9f};
    for (size_t i = 0; i < RK_COUNT(wild); i++) {
        SPAWN_AT(self, ((rk_vec2){wild[i], middle.y}), RK_VALUE(rk_goal, .every = 0));
    }
    SPAWN_AT(self, middle, RK_VALUE(rk_goal));
    SPAWN_AT(self, middle, RK_VALUE(rk_goal, .field = UINT32_MAX));
    arena_tick(self, 1);
    for (size_t i = 0; i < RK_COUNT(wild); i++) {
        assert_unreached(rk_flow_field_at(self->fields, 0, (rk_vec2){wild[i], middle.y}));
        assert_unreached(rk_flow_field_at(self->fields, 0, (rk_vec2){middle.x, wild[i]}));
    }
    assert_unreached(heading_in(self, RK_FLOW_FIELD_COUNT, cell));
    assert_contains(rk_text_string(&self->warnings), "field 4294967295 is ignored");
    assert_unreached(rk_flow_field_at(&(rk_flow_fields){0}, 0, middle));

    *(rk_field_block_row *)rk_strip_write(bank(self, "flow field 0 blocks"), 0) = (rk_field_block_row){INT32_MIN, 9};
    rk_strip_push_uint32(bank(self, "flow field 3 cells"), 7);
    size_t size = 0;
    uint8_t *snapshot = rk_sim_save(self->sim, &size);
    assert_true(rk_sim_load(self->sim, snapshot, size, NULL, &(rk_report){0}));
    free(snapshot);
    assert_unreached(heading_in(self, 0, cell));
    arena_tick(self, 1);
    assert_true(heading_in(self, 0, cell).distance == 0);
    assert_int_equal(bank(self, "flow field 3 cells")->count, 0);
}

static void debug_drawing_shows_each_cell_of_a_field_and_each_step_of_a_path(void **state) {
    arena *self = *state;
    arena_open(self, LAYOUT_COUNT - 1, 0, (rk_sim_desc){.draws_debug = true});
    SPAWN_AT(self, rk_grid_center(&self->grid, (rk_map_cell){0, 12, 12}), RK_VALUE(rk_goal, .range = 3),
             RK_VALUE(Scout), RK_VALUE(Painter));
    arena_tick(self, 2);
    uint32_t of_field = 0;
    uint32_t of_path = 0;
    for (size_t i = 0; i < self->sim->debug_shapes.shown.count; i++) {
        of_field += self->sim->debug_shapes.shown.items[i].shape.pen.color.r > 0;
        of_path += self->sim->debug_shapes.shown.items[i].shape.pen.color.g > 0;
    }
    // A circle for the goal, and an arrow of three lines for each other cell.
    assert_int_equal(of_field, 1 + 3 * (rk_grid_range_size(&self->grid, 3) - 1));
    // Four lines join its five cells, and six outline the last.
    assert_int_equal(of_path, 4 + 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(fields_match_dijkstra_on_every_layout_as_tiles_change),
        TEST_IN_ARENA(followers_arrive_without_touching_a_wall),
        TEST_IN_ARENA(a_field_rolls_back_and_goes_with_its_last_goal),
        TEST_IN_ARENA(a_field_that_stays_the_same_writes_no_page),
        TEST_IN_ARENA(a_field_on_a_vast_map_with_no_walls_stops_at_its_limit),
        TEST_IN_ARENA(wild_goals_questions_and_snapshots_do_no_harm),
        TEST_IN_ARENA(debug_drawing_shows_each_cell_of_a_field_and_each_step_of_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
