// Paths, flow fields and neighbours, each beside its textbook form. docs/grids.md gives the method and the figures.
#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/text.h"
#include "ecs/world.h"
#include "horde.h"
#include "median.h"
#include "modules/tilemap/solid.h"
#include "textbook.h"
#include <horde_module.h>
#include <retick/sim.h>
#include <rk_core_module.h>
#include <rk_flow_field_module.h>
#include <rk_neighbour_module.h>
#include <rk_tilemap_module.h>
#include <stdio.h>

enum { ROUNDS = 21, TRIPS = 16, SWAMP_COST = 4, MIDDLE = MAP_CELLS / 2 + MAP_SIDE / 2, RADIUS = 6 };
/// A field is refreshed when it gains its first goal, and then not again within a run.
#define SELDOM 1000000u

typedef struct bench {
    rk_rng rng;
    textbook_map map;
    textbook_horde horde;
    rk_tiles tiles;
    rk_ground ground;
    int32_t starts[TRIPS], ends[TRIPS];
    uint32_t range;
    rk_sim *sim;
    rk_entity goal, members[HORDE];
    bool differs; ///< From the peer, in some answer.
} bench;

/// The work to time. `turn` counts the calls, from 0 in each round.
typedef void work(bench *self, uint32_t turn);

static double microseconds_of(bench *self, work *run, uint32_t turns) {
    const uint64_t start = rk_clock_ns();
    for (uint32_t turn = 0; turn < turns; turn++) {
        run(self, turn);
    }
    return (double)(rk_clock_ns() - start) / 1000 / turns;
}

/// The two take turns, so that whatever else the machine does slows both alike.
static void compare(bench *self, const char *label, work *ours, work *theirs, uint32_t turns) {
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        times[0][round] = microseconds_of(self, ours, turns);
        times[1][round] = microseconds_of(self, theirs, turns);
    }
    const double our_time = median(times[0], ROUNDS);
    const double their_time = median(times[1], ROUNDS);
    printf("  %-52s %8.1f us %8.1f us %7.2f\n", label, our_time, their_time, our_time / their_time);
}

/// A sixth of the cells are walls, and a sixth may be swamp. Those in the middle are open, for the goal.
static bool write_map(bench *self, const char *path, bool has_swamp) {
    const uint8_t costs[] = {RK_BLOCKED, has_swamp ? SWAMP_COST : 1, 1};
    rk_text text = {0};
    rk_text_printf(&text,
                   "<map tilewidth='%d' tileheight='%d' width='%d' height='%d'>"
                   "<tileset firstgid='1' name='land' tilewidth='4' tileheight='4'><image source='land.png'/>"
                   "<tile id='0'><properties><property name='solid' type='bool' value='true'/></properties></tile>"
                   "<tile id='1'><properties><property name='%s' type='int' value='%d'/></properties></tile>"
                   "</tileset><layer name='ground'><data encoding='csv'>",
                   CELL_PIXELS, CELL_PIXELS, MAP_SIDE, MAP_SIDE, has_swamp ? "cost" : "unused", SWAMP_COST);
    for (int32_t i = 0; i < MAP_CELLS; i++) {
        const bool is_border = i % MAP_SIDE % (MAP_SIDE - 1) == 0 || i / MAP_SIDE % (MAP_SIDE - 1) == 0;
        const int32_t roll = abs(i - MIDDLE) < 4 ? 2 : rk_rng_int(&self->rng, 0, 5);
        const int32_t id = is_border ? 0 : rk_min_int(roll, 2);
        self->map.costs[i] = costs[id];
        rk_text_printf(&text, "%d,", id + 1);
    }
    rk_text_append(&text, "</data></layer></map>");
    const bool is_written = rk_write_file(path, text.items, text.count, NULL);
    rk_array_free(&text);
    return is_written;
}

static rk_map_cell cell_of(int32_t index) {
    return (rk_map_cell){.x = index % MAP_SIDE, .y = index / MAP_SIDE};
}

static rk_vec2 middle_of(const bench *self, int32_t index) {
    return rk_grid_center(&self->ground.grid, cell_of(index));
}

static rk_path path_of(const bench *self, uint32_t trip) {
    return rk_find_path(&self->ground, cell_of(self->starts[trip]), cell_of(self->ends[trip]));
}

static void find_path(bench *self, uint32_t turn) {
    self->differs |= path_of(self, turn).outcome != RK_PATH_REACHED;
}

static void find_path_by_the_book(bench *self, uint32_t turn) {
    textbook_search(&self->map, self->starts[turn], self->ends[turn], NOT_REACHED);
}

static bool choose_trip(bench *self, uint32_t trip, int32_t steps) {
    const int32_t start = rk_rng_int(&self->rng, 0, MAP_CELLS - 1);
    const rk_map_cell end = rk_grid_ring(&self->ground.grid, cell_of(start), (uint32_t)steps, rk_rng_bits(&self->rng));
    if (self->map.costs[start] == RK_BLOCKED || !rk_grid_holds(&self->ground.grid, end)) {
        return false;
    }
    self->starts[trip] = start;
    self->ends[trip] = end.y * MAP_SIDE + end.x;
    find_path_by_the_book(self, trip);
    return textbook_spent(&self->map, self->ends[trip]) != NOT_REACHED;
}

static void compare_paths(bench *self, int32_t steps, uint32_t search_limit) {
    const rk_grid grid = self->ground.grid;
    self->ground = (rk_ground){grid, .costs = self->map.costs, .search_limit = search_limit};
    for (uint32_t trip = 0; trip < TRIPS; trip++) {
        while (!choose_trip(self, trip, steps)) {
        }
        self->differs |= path_of(self, trip).cost != textbook_spent(&self->map, self->ends[trip]);
    }
    char label[64];
    snprintf(label, sizeof label, "a path to %d cells away, over an array / A*", steps);
    compare(self, label, find_path, find_path_by_the_book, TRIPS);
    self->ground = (rk_ground){grid, .tiles = &self->tiles, .search_limit = search_limit};
    compare(self, "the same over the map's tiles", find_path, find_path_by_the_book, TRIPS);
}

static void start_sim(bench *self) {
    const rk_module *const modules[] = {&horde_module, &rk_tilemap_module, &rk_flow_field_module, &rk_neighbour_module,
                                        NULL};
    rk_sim_destroy(self->sim);
    self->sim = rk_sim_create(&(rk_sim_desc){.modules = modules, .thread_count = 1}, NULL);
    rk_sim_lend(self->sim, (rk_value){RK_TYPE(rk_tiles), &self->tiles}, NULL);
}

static void add_goal(bench *self, uint32_t range, uint32_t every) {
    const rk_value values[] = {RK_VALUE(rk_transform, .position = middle_of(self, MIDDLE)),
                               RK_VALUE(rk_goal, .range = range, .every = every)};
    self->goal = rk_world_spawn(rk_sim_world(self->sim), values, RK_COUNT(values), NULL);
    self->range = range;
}

static void tick(bench *self, uint32_t turn) {
    (void)turn;
    rk_sim_tick(self->sim);
}

/// The goal steps to and fro, so that each refresh writes the field's pages.
static void spread(bench *self, uint32_t turn) {
    const rk_vec2 place = middle_of(self, MIDDLE + (int32_t)turn % 2);
    rk_world_set(rk_sim_world(self->sim), self->goal, RK_VALUE(rk_transform, .position = place), NULL);
    rk_sim_tick(self->sim);
}

static void spread_by_the_book(bench *self, uint32_t turn) {
    textbook_search(&self->map, MIDDLE + (int32_t)turn % 2, NO_GOAL, self->range * RK_STEP_COST);
}

static void compare_fields(bench *self, const char *label, uint32_t range, uint32_t turns) {
    start_sim(self);
    add_goal(self, range, 1);
    compare(self, label, spread, spread_by_the_book, turns);
    const rk_flow_fields *fields = rk_world_shared(rk_sim_world(self->sim), RK_TYPE(rk_flow_fields), NULL);
    for (int32_t i = 0; i < MAP_CELLS; i++) {
        const uint32_t spent = textbook_spent(&self->map, i);
        const float distance = spent != NOT_REACHED ? (float)spent / RK_STEP_COST : RK_INFINITY;
        self->differs |= rk_flow_field_at(fields, 0, middle_of(self, i)).distance != distance;
    }
}

/// Starts afresh with a horde in a square of that side. `extra` may have no type.
static void gather(bench *self, float side, rk_value role, rk_value extra) {
    start_sim(self);
    for (size_t i = 0; i < HORDE; i++) {
        rk_vec2 *position = &self->horde.positions[i];
        position->x = rk_rng_range(&self->rng, 0, side);
        position->y = rk_rng_range(&self->rng, 0, side);
        const rk_value values[] = {RK_VALUE(rk_transform, .position = *position), role, extra};
        self->members[i] = rk_world_spawn(rk_sim_world(self->sim), values, extra.type != NULL ? 3 : 2, NULL);
    }
}

/// For a component that is one count.
static void check_counts(bench *self, const rk_type *type) {
    for (size_t i = 0; i < HORDE; i++) {
        uint32_t count = 0;
        rk_world_get(rk_sim_world(self->sim), self->members[i], type, &count);
        self->differs |= count != self->horde.counts[i];
    }
}

static void jostle_by_the_book(bench *self, uint32_t turn) {
    (void)turn;
    textbook_jostle(&self->horde, RADIUS);
}

static void seek_by_the_book(bench *self, uint32_t turn) {
    (void)turn;
    textbook_seek(&self->horde, &self->map);
}

static void probe_by_the_book(bench *self, uint32_t turn) {
    (void)turn;
    textbook_probe(&self->horde, &self->map);
}

static void compare_neighbours(bench *self, const char *label, float side) {
    gather(self, side, RK_VALUE(Jostler), RK_VALUE(rk_neighbour, .radius = RADIUS));
    compare(self, label, tick, jostle_by_the_book, 8);
    check_counts(self, RK_TYPE(Jostler));
}

static void compare_readers(bench *self) {
    const float side = MAP_SIDE * CELL_PIXELS - 1;
    gather(self, side, RK_VALUE(Seeker), (rk_value){0});
    add_goal(self, RK_MAX_GOAL_RANGE, SELDOM);
    spread_by_the_book(self, 0);
    compare(self, "10,000 read a flow field / a loop over arrays", tick, seek_by_the_book, 64);
    gather(self, side, RK_VALUE(Prober), (rk_value){0});
    compare(self, "10,000 test for a wall / a loop over bytes", tick, probe_by_the_book, 64);
    check_counts(self, RK_TYPE(Prober));
}

static void compare_searches(bench *self) {
    self->ground.grid = rk_tiles_grid(&self->tiles, "ground");
    self->ground.grid.diagonals = true;
    compare_paths(self, 20, 0);
    compare_paths(self, 200, RK_MAX_SEARCH_LIMIT);
    compare_fields(self, "a flow field of range 32 / Dijkstra", 32, 64);
    compare_fields(self, "one over the whole map", RK_MAX_GOAL_RANGE, 4);
}

static void compare_hordes(bench *self) {
    compare_readers(self);
    compare_neighbours(self, "10,000 find who touches them, 0.3 each / a hash grid", MAP_SIDE * CELL_PIXELS);
    compare_neighbours(self, "the same in a crush, 7 each", 800);
}

static bool measure(bool has_swamp) {
    const char *path = BENCH_FOLDER "/marsh.tmx";
    bench *self = RK_NEW(bench, 1);
    self->rng = rk_rng_for(1, (rk_entity){0});
    rk_report report = rk_report_to_stderr();
    rk_map_model *model = write_map(self, path, has_swamp) ? rk_map_model_load(path, &report) : NULL;
    const bool is_ready = model != NULL && rk_tiles_build(&self->tiles, &(rk_placed_map){model}, 1, &report);
    if (is_ready) {
        printf("\nOn %d by %d squares with %-39s %11s %7s\n", MAP_SIDE, MAP_SIDE,
               has_swamp ? "walls and swamp" : "walls", "peer", "ratio");
        compare_searches(self);
    }
    if (is_ready && !has_swamp) {
        compare_hordes(self);
    }
    const bool is_sound = is_ready && !self->differs;
    if (!is_sound) {
        (void)fprintf(stderr, "%s\n", is_ready ? "the engine and its peer gave different answers" : "there is no map");
    }
    rk_sim_destroy(self->sim);
    rk_tiles_free(&self->tiles);
    rk_map_model_destroy(model);
    free(self);
    return is_sound;
}

int main(void) {
    return measure(false) && measure(true) ? 0 : 1;
}
