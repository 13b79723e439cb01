#include "terrain/ground.h"

#include "base/hash.h"
#include "ecs/world.h"
#include "modules/terrain/source.h"
#include "modules/tilemap/solid.h"

static rk_terrain_edge edge_between(const edge_list *edges, float x0, float y0, float x1, float y1) {
    for (size_t i = 0; i < edges->count; i++) {
        const rk_terrain_edge edge = edges->items[i];
        if (rk_vec2_distance(edge.from, (rk_vec2){x0, y0}) + rk_vec2_distance(edge.to, (rk_vec2){x1, y1}) < 1e-3f) {
            return edge;
        }
    }
    fail_msg("no edge goes from (%g, %g) to (%g, %g)", x0, y0, x1, y1);
    return (rk_terrain_edge){0};
}

/// How many times the edges go clockwise round a point.
static int windings_about(const edge_list *edges, rk_vec2 point) {
    int windings = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const rk_vec2 from = rk_vec2_sub(edges->items[i].from, point);
        const rk_vec2 to = rk_vec2_sub(edges->items[i].to, point);
        if ((from.y > 0) != (to.y > 0) && (rk_vec2_cross(from, to) > 0) == (to.y > 0)) {
            windings += to.y > 0 ? 1 : -1;
        }
    }
    return windings;
}

static void a_row_is_one_surface_with_no_sides_within(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 12, 1, GROUND("1,1,1,1,1,1,1,1,1,7,2,2"));
    edge_list edges = edges_in(ground_terrain(self), EVERYWHERE);
    assert_closed(&edges, "row");
    assert_int_equal(edges.count, 11);
    const rk_terrain_edge top = edge_between(&edges, 0, 0, 128, 0);
    assert_true(top.after.x > 128 && top.after.y == 0 && top.before.y > 0 && top.friction == 0.6f);
    assert_true(edge_between(&edges, 160, 0, 160, 8).friction == 0.125f);
    edge_between(&edges, 160, 8, 192, 8);
    const rk_terrain *terrain = ground_terrain(self);
    assert_int_equal(terrain->cell_behind(terrain->source, &top, (rk_vec2){50, -0.3f}).x, 3);
    assert_int_equal(terrain->cell_behind(terrain->source, &top, (rk_vec2){128, 0}).x, 7);
    assert_int_equal(terrain->cell_holding(terrain->source, (rk_vec2){170, 12}, 1).x, 10);
    assert_int_equal(terrain->cell_holding(terrain->source, (rk_vec2){170, 4}, 1).layer, 0);
    assert_int_equal(terrain->cell_holding(terrain->source, (rk_vec2){170, 12}, 2).layer, 0);
    rk_array_free(&edges);
    assert_int_equal(edges_in(terrain, (rk_rect){{RK_NAN_, 0}, {9, 9}}).count, 0);
}

static void maps_side_by_side_and_rough_shapes_leave_no_seam(void **state) {
    project *self = *state;
    ground_write(self, ORTHOGONAL, 5, 2, GROUND("9,10,9,2,10,1,1,1,1,1"));
    project_open(self,
                 LEVEL ", {'components': {'rk_tilemap': {'map': 'a.tmx'}, 'rk_transform': {'position': [80, 0]}}}");
    edge_list edges = edges_in(ground_terrain(self), (rk_rect){{1, -9}, {159, 31}});
    assert_int_equal(edges.count, 10);
    for (size_t i = 0; i < edges.count; i++) {
        assert_true(rk_vec2_normalize(rk_vec2_sub(edges.items[i].to, edges.items[i].from)).x > 0.999f);
    }
    rk_array_free(&edges);
    edges = edges_in(ground_terrain(self), EVERYWHERE);
    assert_closed(&edges, "rough");
    rk_array_free(&edges);
}

static void one_way_solids_lines_and_other_layers_hide_nothing(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 7, 1, GROUND("8,8,1,12,0,11,11") PROPERTIES(PROPERTY("restitution", "float", "0.5")));
    edge_list edges = edges_in(ground_terrain(self), EVERYWHERE);
    assert_closed(&edges, "mixed");
    assert_int_equal(edges.count, 11);
    const rk_terrain_edge platform = edge_between(&edges, 0, 0, 32, 0);
    assert_true(platform.is_one_way && platform.before.x == 0 && platform.after.x > 32 && platform.restitution == 0.5f);
    assert_int_equal(edge_between(&edges, 48, 0, 48, 16).layer, 0);
    assert_int_equal(edge_between(&edges, 48, 16, 48, 0).layer, 3);
    edge_between(&edges, 80, 4, 112, 4);
    edge_between(&edges, 112, 4, 80, 4);
    rk_array_free(&edges);
}

static void materials_are_checked_and_hashed(void **state) {
    project *self = *state;
    ground_write(self, ORTHOGONAL, 1, 1, GROUND("1") PROPERTIES(PROPERTY("physics_layer", "int", "32")));
    assert_true(project_try(self, LEVEL));
    assert_contains(project_problems(self), "a.tmx:2:");
    assert_contains(project_problems(self),
                    "RK1940: physics ignores this property 'physics_layer'; make it an int from 0 to 31");

    const uint64_t hash = rk_tiles_hash(rk_world_shared(self->world, RK_TYPE(rk_tiles), NULL));
    char *text = rk_arena_string(&self->space->arena, test_read(self->space, "assets/a.tmx"));
    strstr(text, "0.125")[2] = '9';
    project_write(self, "a.tmx", text);
    assert_true(project_try(self, LEVEL));
    assert_true(hash != rk_tiles_hash(rk_world_shared(self->world, RK_TYPE(rk_tiles), NULL)));
}

/// Every other cell of `row` has the triangle (0, 0), (12, 0), (0, 6), in each of its flips.
static void assert_flipped_as_drawn(const rk_terrain *terrain, float row) {
    edge_list edges = edges_in(terrain, EVERYWHERE);
    assert_int_equal(edges.count, 24);
    for (int flips = 0; flips < 8; flips++) {
        const bool is_diagonal = flips & 4;
        rk_vec2 corners[] = {{0, 0}, {12, 0}, {0, 6}};
        for (size_t i = 0; i < RK_COUNT(corners); i++) {
            const rk_vec2 at = is_diagonal ? (rk_vec2){corners[i].y, corners[i].x} : corners[i];
            corners[i] = (rk_vec2){32 * (float)flips + (flips & 1 ? 16 - at.x : at.x),
                                   16 * row + (flips & 2 ? 16 - at.y : at.y)};
        }
        const size_t step = __builtin_parity((unsigned)flips) ? 2 : 1;
        for (size_t i = 0; i < RK_COUNT(corners); i++) {
            edge_between(&edges, corners[i].x, corners[i].y, corners[(i + step) % 3].x, corners[(i + step) % 3].y);
        }
    }
    rk_array_free(&edges);
}

static void a_shape_is_flipped_with_its_tile(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 15, 1,
                GROUND("3,0,2147483651,0,1073741827,0,3221225475,0,536870915,0,2684354563,0,1610612739,0,3758096387"));
    assert_flipped_as_drawn(ground_terrain(self), 0);
}

static void edges_go_once_round_all_that_is_solid(void **state) {
    project *self = *state;
    for (uint64_t trial = 0; trial < 3 * ORIENTATION_COUNT; trial++) {
        const bool is_plain = trial < ORIENTATION_COUNT;
        const char *orientation = orientations[trial % ORIENTATION_COUNT];
        const char *more =
            is_plain ? "" : ground_random_layer(self, "name='more' offsetx='5' offsety='-3'", 144, BALL, ~trial);
        const char *ground = ground_random_layer(self, "name='ground'", 144, is_plain ? FULL : LARGE, trial);
        ground_write(self, orientation, 12, 12, rk_arena_format(&self->space->arena, "%s%s", ground, more));
        assert_true(project_try(self, LEVEL));
        const rk_tiles *tiles = rk_world_shared(self->world, RK_TYPE(rk_tiles), NULL);
        const rk_terrain *terrain = ground_terrain(self);
        edge_list edges = edges_in(terrain, EVERYWHERE);
        assert_closed(&edges, orientation);
        for (int i = 0; i < 1500; i++) {
            const rk_vec2 point = {rk_mod((float)i * 75.4877f + 0.13f, 230) - 15,
                                   rk_mod((float)i * 56.984f + 0.37f, 230) - 15};
            edge_list near = edges_in(terrain, rk_rect_around(point, (rk_vec2){2, 2}));
            const bool is_held = terrain->cell_holding(terrain->source, point, 1).layer != 0;
            const int windings = windings_about(&edges, point);
            // Welding moves edges a little.
            assert_true(windings == is_held || (!is_plain && near.count > 0 && windings == !is_held));
            assert_true(!is_plain || is_held == rk_tiles_solid_at(tiles, point));
            rk_array_free(&near);
        }
        rk_array_free(&edges);
    }
}

static void the_outlines_of_the_corpus_close(void **state) {
    project *self = *state;
    const char *folder = test_shared_path(self->space, "corpus");
    rk_strings paths = {0};
    assert_true(rk_list_files(&self->space->arena, folder, &paths, NULL));
    size_t edge_count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = paths.items[i];
        const bool is_map = rk_ends_with_ignoring_case(name, ".json") || rk_ends_with_ignoring_case(name, ".tmx") ||
                            rk_ends_with_ignoring_case(name, ".tmj") || rk_ends_with_ignoring_case(name, ".ldtk");
        rk_map_model *file =
            is_map ? rk_map_model_load(rk_arena_format(&self->space->arena, "%s/%s", folder, name), &(rk_report){0})
                   : NULL;
        for (size_t level = 0; file != NULL && level < rk_map_level_count(file); level++) {
            rk_tiles tiles;
            assert_true(rk_tiles_build(&tiles, &(rk_placed_map){rk_map_level(file, level)}, 1, &(rk_report){0}));
            rk_terrain terrain = rk_terrain_create(&tiles, &(rk_report){0});
            edge_list edges = edges_in(&terrain, EVERYWHERE);
            assert_closed(&edges, name);
            if (rk_ends_with_ignoring_case(name, "cases/flips/flips.tmx")) {
                assert_flipped_as_drawn(&terrain, 1);
            }
            edge_count += edges.count;
            rk_array_free(&edges);
            rk_terrain_free(&terrain);
            rk_tiles_free(&tiles);
        }
        rk_map_model_destroy(file);
    }
    print_message("%zu edges\n", edge_count);
    assert_true(edge_count > 1000);
    rk_array_free(&paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(a_row_is_one_surface_with_no_sides_within),
        TEST_IN_PROJECT(maps_side_by_side_and_rough_shapes_leave_no_seam),
        TEST_IN_PROJECT(one_way_solids_lines_and_other_layers_hide_nothing),
        TEST_IN_PROJECT(materials_are_checked_and_hashed),
        TEST_IN_PROJECT(a_shape_is_flipped_with_its_tile),
        TEST_IN_PROJECT(edges_go_once_round_all_that_is_solid),
        TEST_IN_PROJECT(the_outlines_of_the_corpus_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
