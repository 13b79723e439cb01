#pragma once
#include "support.h"

#include "modules/physics/geometry/distance.h"
#include "modules/physics/geometry/manifold.h"
#include <math.h>

// Random shapes, and slow, plain models of them in doubles.

#define SLOP 0.16f
#define TOLERANCES ((rk_tolerances){SLOP, 4 * SLOP})

/// Names the trial that failed.
#define check(condition) ((condition) ? (void)0 : check_failed(#condition, trial, __FILE__, __LINE__))
void check_failed(const char *condition, int trial, const char *file, int line);

float between(uint64_t *seed, float low, float high);
rk_vec2 any_vector(uint64_t *seed, float most);
/// A circle, capsule, box or polygon within 30 pixels of its origin. Some are rounded, and some upright.
rk_convex any_shape(uint64_t *seed);
rk_convex turned(rk_convex convex, float angle);
/// Edge `index` of an open chain.
rk_convex edge_of(const rk_vec2 *points, int count, int index);

/// The distance between two shapes, or minus the depth of their overlap.
double model_distance(const rk_convex *a, const rk_convex *b, rk_vec2 offset);
double model_point_distance(const rk_convex *a, rk_vec2 point);
/// How far apart they are along `normal`.
double model_separation(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 normal);
