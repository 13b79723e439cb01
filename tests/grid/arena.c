#include "arena.h"

#include "ecs/world.h"
#include "modules/tilemap/changes.h"
#include "modules/tilemap/solid.h"
#include "rk_tilemap_module.h"

#define STAGGERED "orientation='staggered' tilewidth='32' tileheight='16' "
#define HEX "orientation='hexagonal' tilewidth='28' tileheight='28' hexsidelength='16' "

static const char *const layouts[LAYOUT_COUNT] = {
    "orientation='orthogonal' tilewidth='16' tileheight='12'",
    "orientation='isometric' tilewidth='32' tileheight='16'",
    STAGGERED "staggeraxis='y' staggerindex='odd'",
    STAGGERED "staggeraxis='y' staggerindex='even'",
    STAGGERED "staggeraxis='x' staggerindex='odd'",
    STAGGERED "staggeraxis='x' staggerindex='even'",
    HEX "staggeraxis='y' staggerindex='odd'",
    HEX "staggeraxis='y' staggerindex='even'",
    HEX "staggeraxis='x' staggerindex='odd'",
    HEX "staggeraxis='x' staggerindex='even'",
};

int arena_create(void **state) {
    test_space_create(state);
    arena *self = RK_NEW(arena, 1);
    self->space = *state;
    self->rng = rk_rng_for(6, (rk_entity){0});
    *state = self;
    return 0;
}

static void close_all(arena *self) {
    rk_sim_destroy(self->sim);
    rk_tiles_free(&self->tiles);
    if (self->model != NULL) {
        rk_map_model_destroy(self->model);
    }
}

int arena_destroy(void **state) {
    arena *self = *state;
    close_all(self);
    rk_array_free(&self->warnings);
    *state = self->space;
    free(self);
    return test_space_destroy(state);
}

const char *arena_write_map(arena *self, const char *name, uint32_t layout, int32_t percent) {
    static const uint8_t costs[] = {[GRASS] = 1, [WALL] = RK_BLOCKED, [SWAMP] = SWAMP_COST};
    rk_text text = {0};
    rk_text_printf(&text,
                   "<map %s width='%d' height='%d'><tileset firstgid='1' name='land' tilewidth='4' tileheight='4'>"
                   "<image source='land.png'/>"
                   "<tile id='1'><properties><property name='solid' type='bool' value='true'/></properties></tile>"
                   "<tile id='2'><properties><property name='cost' type='int' value='%d'/></properties></tile>"
                   "</tileset><layer name='ground'><data encoding='csv'>",
                   layouts[layout], SIDE, SIDE, SWAMP_COST);
    for (int32_t i = 0; i < CELLS; i++) {
        const int32_t roll = rk_rng_int(&self->rng, 0, 99);
        const int32_t id = roll < 2 * percent ? WALL + roll % 2 : GRASS;
        self->costs[i] = costs[id];
        rk_text_printf(&text, "%d,", id + 1);
    }
    rk_text_append(&text, "</data></layer></map>");
    const char *path = test_write(self->space, name, text.items);
    rk_array_free(&text);
    return path;
}

static void note_message(void *user, const rk_message *message) {
    rk_text_printf(&((arena *)user)->warnings, "%s\n", message->text);
}

void arena_open_file(arena *self, const char *path, rk_sim_desc desc) {
    close_all(self);
    rk_report report = rk_report_to_stderr();
    self->model = rk_map_model_load(path, &report);
    assert_non_null(self->model);
    assert_true(rk_tiles_build(&self->tiles, &(rk_placed_map){self->model, {-100, 37}}, 1, &report));
    self->grid = rk_tiles_grid(&self->tiles, "ground");
    const rk_module *const modules[] = {&arena_module, &rk_tilemap_module, &rk_flow_field_module, &rk_neighbour_module,
                                        NULL};
    desc.modules = modules;
    desc.on_message = note_message;
    desc.user = self;
    self->sim = rk_sim_create(&desc, NULL);
    self->world = rk_sim_world(self->sim);
    assert_true(rk_sim_lend(self->sim, (rk_value){RK_TYPE(rk_tiles), &self->tiles}, NULL));
    rk_tiles_follow(&self->tiles, self->world);
    self->fields = rk_world_shared(self->world, RK_TYPE(rk_flow_fields), NULL);
    self->neighbours = rk_world_shared(self->world, RK_TYPE(rk_neighbours), NULL);
}

void arena_open(arena *self, uint32_t layout, int32_t percent, rk_sim_desc desc) {
    arena_open_file(self, arena_write_map(self, "map.tmx", layout, percent), desc);
}

void arena_populate(arena *self) {
    for (uint32_t i = 0; i < 600; i++) {
        const rk_vec2 place = rk_grid_center(&self->grid, arena_open_cell(self));
        if (i < 3) {
            SPAWN_AT(self, place, RK_VALUE(Scout), RK_VALUE(rk_goal, .field = i % 2, .range = 12, .every = 5));
        } else if (i % 2 == 0) {
            SPAWN_AT(self, place, RK_VALUE(Scout), RK_VALUE(rk_neighbour, .radius = 3));
        } else {
            SPAWN_AT(self, place, RK_VALUE(Follower, .field = i % 3), RK_VALUE(rk_neighbour), RK_VALUE(Census));
        }
    }
}

void arena_tick(arena *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_sim_tick(self->sim);
    }
}

void arena_order(arena *self, rk_map_cell cell, uint32_t id) {
    rk_world_spawn(self->world, VALUES(RK_VALUE(Order, .cell = cell, .tile = rk_tile_of("land", id))), NULL);
}

rk_map_cell arena_cell(const arena *self, int32_t index) {
    return (rk_map_cell){self->grid.layer, index % SIDE, index / SIDE};
}

rk_map_cell arena_any_cell(arena *self) {
    return arena_cell(self, rk_rng_int(&self->rng, 0, CELLS - 1));
}

rk_map_cell arena_open_cell(arena *self) {
    rk_map_cell cell = arena_any_cell(self);
    while (arena_cost(self, cell) == RK_BLOCKED) {
        cell = arena_any_cell(self);
    }
    return cell;
}

uint32_t arena_cost(const arena *self, rk_map_cell cell) {
    return cell.x >= 0 && cell.x < SIDE && cell.y >= 0 && cell.y < SIDE ? self->costs[index_of(cell)] : RK_BLOCKED;
}

int32_t arena_step_cost(const arena *self, rk_map_cell from, uint32_t direction) {
    const rk_grid *grid = &self->grid;
    const int32_t cost = (int32_t)arena_cost(self, rk_grid_neighbour(grid, from, direction));
    if (cost == RK_BLOCKED) {
        return FAR;
    }
    if (rk_grid_neighbour_count(grid) < 8 || direction % 2 == 0) {
        return RK_STEP_COST * cost;
    }
    const bool cuts_corner = arena_cost(self, rk_grid_neighbour(grid, from, direction - 1)) == RK_BLOCKED ||
                             arena_cost(self, rk_grid_neighbour(grid, from, direction + 1)) == RK_BLOCKED;
    return cuts_corner ? FAR : RK_DIAGONAL_COST * cost;
}

void arena_relax(const arena *self, int32_t least[CELLS], bool is_outward) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t from = 0; from < CELLS; from++) {
            for (uint32_t way = 0; self->costs[from] != RK_BLOCKED && way < rk_grid_neighbour_count(&self->grid);
                 way++) {
                const int32_t cost = arena_step_cost(self, arena_cell(self, from), way);
                const int32_t to = index_of(rk_grid_neighbour(&self->grid, arena_cell(self, from), way));
                const int32_t known = is_outward ? from : to;
                const int32_t sought = is_outward ? to : from;
                if (cost != FAR && least[known] != FAR && least[known] + cost < least[sought]) {
                    least[sought] = least[known] + cost;
                    has_changed = true;
                }
            }
        }
    }
}
