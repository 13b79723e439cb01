#pragma once
#include "prefab/project.h"

#include "miners_module.h"
#include "modules/physics/terrain.h"
#include "rk_physics_module.h"
#include "terrain/miners.h"

// Projects with one map of 16 by 16 tiles.

/// What a layer's data calls the tiles.
enum { FULL = 1, SLAB, RAMP, ELL, BALL, LARGE, ICE, PLATFORM, ROUGH, ROUGHER, ROPE, GHOST, PAIR };

#define ORTHOGONAL "orientation='orthogonal'"
#define ORIENTATION_COUNT 6
extern const char *const orientations[ORIENTATION_COUNT];

#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define GROUND(ids) "<layer name='ground'><data encoding='csv'>" ids "</data></layer>"
#define LEVEL "{'components': {'rk_tilemap': {'map': 'a.tmx'}}}"
#define EVERYWHERE ((rk_rect){{-RK_INFINITY, -RK_INFINITY}, {RK_INFINITY, RK_INFINITY}})

/// Writes a.tmx, whose `layers` start on line 2.
void ground_write(project *self, const char *orientation, int width, int height, const char *layers);
/// The same, and opens a scene with it alone.
void ground_open(project *self, const char *orientation, int width, int height, const char *layers);
/// A layer of `count` cells, of which half are flipped tiles up to `last`.
const char *ground_random_layer(project *self, const char *attributes, int count, uint32_t last, uint64_t seed);
/// Sets a cell in one tick. `id` is as in a layer's data.
void ground_set(project *self, int32_t x, int32_t y, uint32_t id);
const rk_terrain *ground_terrain(const project *self);

typedef RK_ARRAY(rk_terrain_edge) edge_list;

/// In the world: their origins are zero. Free the result.
edge_list edges_in(const rk_terrain *terrain, rk_rect area);
uint64_t hash_of_edges(const rk_terrain *terrain);
/// Fails unless an edge starts where each ends, in the direction that it names. One-way edges are left out.
void assert_closed(const edge_list *edges, const char *what);
