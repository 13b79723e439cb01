#include "arena.h"

#include "assets/image.h"
#include "cli/cli.h"

/// Goals wander, dig and are replaced; chasers come, jostle, hit and go.
#define CHASE_SCRIPT                                                                                                   \
    "RK_COMPONENT(Prey) { rk_path path; rk_grid grid; };\n"                                                            \
    "RK_COMPONENT(Chaser) { uint32_t field; };\n"                                                                      \
    "RK_BEHAVIOUR(Den) { uint32_t caught, crowding; };\n"                                                              \
    "RK_TICK_EVENT(Caught) { rk_vec2 at; };\n"                                                                         \
    "static uint32_t wade(const void *user, rk_map_cell cell, uint32_t cost) { return cost > 1 ? 2 : cost; }\n"        \
    "RK_SYSTEM(every = 2) void flee(Prey *prey, rk_transform *t, const rk_tiles *tiles, rk_rng *rng,\n"                \
    "                               rk_entity entity, rk_commands *commands) {\n"                                      \
    "    prey->grid = rk_tiles_grid(tiles, \"ground\");\n"                                                             \
    "    const rk_map_cell here = rk_grid_cell_at(&prey->grid, t->position);\n"                                        \
    "    const rk_map_cell there = rk_grid_ring(&prey->grid, here, 3, rk_rng_bits(rng));\n"                            \
    "    if (prey->path.passed == prey->path.cells.count) {\n"                                                         \
    "        prey->path = rk_find_path(&(rk_ground){prey->grid, .tiles = tiles, .rule = wade}, here, there);\n"        \
    "        rk_set_tile(commands, there, rk_tile_of(\"land\", rk_rng_bits(rng) % 3));\n"                              \
    "    }\n"                                                                                                          \
    "    t->position = rk_path_follow(&prey->path, &prey->grid, t->position, 12);\n"                                   \
    "    if (rk_rng_chance(rng, 0.03f)) { rk_despawn(commands, entity); }\n"                                           \
    "}\n"                                                                                                              \
    "RK_SYSTEM() void chase(const Chaser *chaser, rk_transform *t, const rk_flow_fields *fields, rk_entity entity,\n"  \
    "                       const rk_neighbours *neighbours, rk_commands *commands) {\n"                               \
    "    const rk_vec2 way = rk_flow_field_at(fields, chaser->field, t->position).direction;\n"                        \
    "    const rk_vec2 to = rk_vec2_add(t->position, rk_vec2_scale(way, 6));\n"                                        \
    "    const rk_neighbour_filter prey = {.layers = 2};\n"                                                            \
    "    if (!rk_entity_is_none(rk_neighbours_first_along(neighbours, t->position, to, 2, prey).entity)) {\n"          \
    "        rk_broadcast(commands, RK_VALUE(Caught, .at = to));\n"                                                    \
    "        rk_despawn(commands, entity);\n"                                                                          \
    "    }\n"                                                                                                          \
    "    t->position = to;\n"                                                                                          \
    "}\n"                                                                                                              \
    "RK_ON(event) void count(Den *self, const Caught *caught, const rk_neighbours *neighbours) {\n"                    \
    "    self->caught++;\n"                                                                                            \
    "    RK_EACH_NEAR(neighbours, other, caught->at, 60) { self->crowding = self->crowding * 3 + other.entity.index; " \
    "}\n"                                                                                                              \
    "}\n"                                                                                                              \
    "RK_ON(tick) void breed(Den *self, const rk_tick *tick, rk_rng *rng, rk_commands *commands) {\n"                   \
    "    const rk_vec2 at = {rk_rng_range(rng, 100, 300), 200};\n"                                                     \
    "    const uint32_t field = rk_rng_bits(rng) % 2;\n"                                                               \
    "    if (rk_rng_chance(rng, 0.06f)) {\n"                                                                           \
    "        rk_spawn(commands, RK_VALUE(rk_transform, .position = at), RK_VALUE(Prey), RK_VALUE(rk_neighbour, "       \
    ".radius = 8, .layer = 1),\n"                                                                                      \
    "                 RK_VALUE(rk_goal, .field = field, .range = 14, .every = 7));\n"                                  \
    "    } else {\n"                                                                                                   \
    "        rk_spawn(commands, RK_VALUE(rk_transform, .position = at), RK_VALUE(Chaser, .field = field), "            \
    "RK_VALUE(rk_neighbour));\n"                                                                                       \
    "    }\n"                                                                                                          \
    "    rk_assert(tick, tick->number != 149 || self->caught > 10, \"too few were caught\");\n"                        \
    "}\n"                                                                                                              \
    "RK_ON(frame) void peek(const Den *self, const rk_neighbours *neighbours) {\n"                                     \
    "    rk_neighbours_nearest(neighbours, (rk_vec2){0}, 500, (rk_neighbour_filter){0});\n"                            \
    "}\n"

static void write_sheet(arena *self) {
    uint8_t pixels[12 * 4 * 4] = {0};
    const rk_image sheet = {.width = 12, .height = 4, .pixels = pixels};
    assert_true(rk_image_save_png(&sheet, test_path(self->space, "game/assets/land.png"), NULL));
}

static void a_chase_passes_the_sync_test_with_chaos(void **state) {
    arena *self = *state;
    write_game(self->space, CHASE_SCRIPT,
               "{\"components\": {\"Den\": {}}}, {\"components\": {\"rk_tilemap\": {\"map\": \"map.tmx\"}}}");
    write_sheet(self);
    const char *const depths[] = {"1", "9", "17", "52"};
    for (uint32_t i = 0; i < RK_COUNT(depths); i++) {
        arena_write_map(self, "game/assets/map.tmx", 3 * i, 10);
        const outcome plain = RETICK(self->space, "run", "game", "--headless", "--ticks=150", "--hash", "--threads=1");
        assert_status(plain, 0);
        assert_string_equal(plain.err, "");
        const outcome tested = RETICK(self->space, "run", "game", "--headless", "--ticks=150", "--hash", "--threads=2",
                                      "--chaos", "--sync-test", depths[i]);
        assert_status(tested, 0);
        assert_string_equal(tested.out, plain.out);
    }
}

static void the_generator_checks_a_cost_rule(void **state) {
    arena *self = *state;
    write_game(self->space,
               "static uint32_t calls;\n"
               "static uint32_t tire(const void *user, rk_map_cell cell, uint32_t cost) { return ++calls; }\n"
               "RK_COMPONENT(Walker) { rk_path path; };\n"
               "RK_SYSTEM() void plan(Walker *walker) {\n"
               "    walker->path = rk_find_path(&(rk_ground){.rule = tire}, (rk_map_cell){0}, (rk_map_cell){.x = 3});\n"
               "}\n",
               "");
    const outcome checked = RETICK(self->space, "check", "game");
    assert_status(checked, 1);
    assert_contains(checked.err, "calls");
}

static void a_goal_without_a_map_is_told_once(void **state) {
    arena *self = *state;
    write_game(self->space, "", "{\"components\": {\"rk_transform\": {}, \"rk_goal\": {}}}");
    const outcome played = RETICK(self->space, "run", "game", "--headless", "--ticks=100");
    assert_status(played, 0);
    assert_contains(played.err, "no tile layer");
    assert_null(strstr(strstr(played.err, "no tile layer") + 1, "no tile layer"));
}

static void a_cost_that_paths_cannot_take_as_written_is_pointed_out(void **state) {
    arena *self = *state;
    write_game(self->space, "", "{\"components\": {\"rk_tilemap\": {\"map\": \"map.tmx\"}}}");
    write_sheet(self);
    test_write(self->space, "game/assets/map.tmx",
               "<map tilewidth='4' tileheight='4' width='1' height='1'>\n"
               "<tileset firstgid='1' name='land' tilewidth='4' tileheight='4'><image source='land.png'/>\n"
               "<tile id='0'><properties>\n<property name='cost' value='dear'/></properties></tile>\n"
               "<tile id='1'><properties>\n<property name='cost' type='int' value='0'/></properties></tile>\n"
               "<tile id='2'><properties>\n<property name='cost' type='float' value='3'/></properties></tile>\n"
               "</tileset><layer name='ground'><data encoding='csv'>1</data></layer></map>");
    const outcome checked = RETICK(self->space, "check", "game");
    assert_contains(checked.err, "map.tmx:4:1: warning RK1920: paths ignore");
    assert_contains(checked.err, "map.tmx:6:1: warning RK1920: paths take this cost of 0 as 1");
    assert_contains(checked.err, "Warnings: 2.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ARENA(a_chase_passes_the_sync_test_with_chaos),
        TEST_IN_ARENA(the_generator_checks_a_cost_rule),
        TEST_IN_ARENA(a_goal_without_a_map_is_told_once),
        TEST_IN_ARENA(a_cost_that_paths_cannot_take_as_written_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
