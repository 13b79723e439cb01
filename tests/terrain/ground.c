#include "terrain/ground.h"

#include "base/hash.h"
#include "ecs/world.h"

#define SOLID PROPERTY("solid", "bool", "true")
#define TILE(id, body) "<tile id='" id "'>" body "</tile>"
#define SHAPED(id, shapes) TILE(id, "<objectgroup>" shapes "</objectgroup>")
#define POLYGON(points) "<object><polygon points='" points "'/></object>"

static const char *const tiles[] = {
    TILE("0", PROPERTIES(SOLID)),
    SHAPED("1", "<object y='8' width='16' height='8'/>"),
    SHAPED("2", POLYGON("0,0 12,0 0,6")),
    SHAPED("3", POLYGON("0,0 0,16 16,16 16,11 5,11 5,0")),
    SHAPED("4", "<object x='1' y='3' width='14' height='10'><ellipse/></object>"),
    SHAPED("5", POLYGON("-7,3 25,-6 13,27")),
    SHAPED("6", "<object width='16' height='16'>" PROPERTIES(PROPERTY("friction", "float", "0.125")) "</object>"),
    TILE("7", PROPERTIES(SOLID PROPERTY("one_way", "bool", "true"))),
    SHAPED("8", POLYGON("0.2,8.2 15.7,8.1 16.3,15.8 -0.1,16.2")),
    SHAPED("9", POLYGON("0.3,7.9 15.8,8.3 15.9,16.1 0.1,15.7")),
    SHAPED("10", "<object><polyline points='0,4 16,4'/></object>"),
    TILE("11", PROPERTIES(SOLID PROPERTY("physics_layer", "int", "3"))),
    SHAPED("12", "<object width='4' height='16'/><object x='8' y='8' width='8' height='8'><ellipse/></object>"),
};

const char *const orientations[ORIENTATION_COUNT] = {
    ORTHOGONAL,
    "orientation='isometric'",
    "orientation='staggered' staggeraxis='y' staggerindex='odd'",
    "orientation='staggered' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='7' staggeraxis='x' staggerindex='odd'",
};

void ground_write(project *self, const char *orientation, int width, int height, const char *layers) {
    rk_text text = {0};
    rk_text_printf(&text, "<map %s width='%d' height='%d' tilewidth='16' tileheight='16'>", orientation, width, height);
    rk_text_printf(&text, "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='16' columns='4'>"
                          "<image source='t.png' width='64' height='64'/>");
    for (size_t i = 0; i < RK_COUNT(tiles); i++) {
        rk_text_printf(&text, "%s", tiles[i]);
    }
    rk_text_printf(&text, "</tileset>\n%s</map>", layers);
    project_write(self, "a.tmx", rk_text_string(&text));
    rk_array_free(&text);
    self->more_scripts = &miners_module;
}

void ground_open(project *self, const char *orientation, int width, int height, const char *layers) {
    ground_write(self, orientation, width, height, layers);
    project_open(self, LEVEL);
}

const char *ground_random_layer(project *self, const char *attributes, int count, uint32_t last, uint64_t seed) {
    rk_text ids = {0};
    for (int i = 0; i < count; i++) {
        const uint64_t key[] = {seed, (uint64_t)i};
        const uint32_t bits = (uint32_t)rk_hash_bytes(key, sizeof key);
        rk_text_printf(&ids, "%s%u", i > 0 ? "," : "",
                       bits & 1 ? 0 : (bits & 0xe0000000) | (1 + (bits >> 8 & 255) % last));
    }
    const char *layer = rk_arena_format(&self->space->arena, "<layer %s><data encoding='csv'>%s</data></layer>",
                                        attributes, rk_text_string(&ids));
    rk_array_free(&ids);
    return layer;
}

void ground_set(project *self, int32_t x, int32_t y, uint32_t id) {
    const Miner miner = {.x = x, .y = y, .tile = id == 0 ? RK_NO_TILE : rk_tile_of("t", id - 1)};
    rk_world_spawn(self->world, &(rk_value){RK_TYPE(Miner), &miner}, 1, NULL);
    project_tick(self, 1);
}

const rk_terrain *ground_terrain(const project *self) {
    return rk_world_shared(self->world, RK_TYPE(rk_terrain), NULL);
}

static bool keep(void *user, const rk_terrain_edge *edge) {
    rk_terrain_edge kept = *edge;
    kept.before = rk_vec2_add(edge->origin, edge->before);
    kept.from = rk_vec2_add(edge->origin, edge->from);
    kept.to = rk_vec2_add(edge->origin, edge->to);
    kept.after = rk_vec2_add(edge->origin, edge->after);
    kept.origin = (rk_vec2){0};
    rk_array_push((edge_list *)user, kept);
    return true;
}

edge_list edges_in(const rk_terrain *terrain, rk_rect area) {
    edge_list edges = {0};
    if (terrain->visit != NULL) {
        terrain->visit(terrain->source, area, keep, &edges);
    }
    return edges;
}

static bool add_to_hash(void *user, const rk_terrain_edge *edge) {
    uint64_t *hash = user;
    *hash = rk_hash_combine(*hash, rk_hash_bytes(edge, offsetof(rk_terrain_edge, is_one_way) + 1));
    return true;
}

uint64_t hash_of_edges(const rk_terrain *terrain) {
    uint64_t hash = 0;
    terrain->visit(terrain->source, EVERYWHERE, add_to_hash, &hash);
    return hash;
}

static bool goes_the_same_way(rk_vec2 from, rk_vec2 to, const rk_terrain_edge *edge) {
    const rk_vec2 way = rk_vec2_sub(edge->to, edge->from);
    const rk_vec2 expected = rk_vec2_scale(rk_vec2_normalize(rk_vec2_sub(to, from)), rk_vec2_length(way));
    return rk_vec2_distance(expected, way) < 0.01f;
}

void assert_closed(const edge_list *edges, const char *what) {
    for (size_t i = 0; i < edges->count; i++) {
        const rk_terrain_edge *edge = &edges->items[i];
        bool has_next = edge->is_one_way;
        bool has_previous = edge->is_one_way;
        for (size_t j = 0; j < edges->count; j++) {
            const rk_terrain_edge *other = &edges->items[j];
            has_next |=
                rk_vec2_distance(edge->to, other->from) < 0.06f && goes_the_same_way(edge->to, edge->after, other);
            has_previous |=
                rk_vec2_distance(other->to, edge->from) < 0.06f && goes_the_same_way(edge->before, edge->from, other);
        }
        if (!has_next || !has_previous) {
            fail_msg("%s: the edge from (%g, %g) to (%g, %g) has a loose %s", what, edge->from.x, edge->from.y,
                     edge->to.x, edge->to.y, has_next ? "start" : "end");
        }
    }
}
