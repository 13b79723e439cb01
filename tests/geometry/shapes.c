#include "geometry/shapes.h"

void check_failed(const char *condition, int trial, const char *file, int line) {
    print_error("trial %d: %s\n", trial, condition);
    _fail(file, line);
}

float between(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(*seed >> 40) / 0x1p24f;
}

rk_vec2 any_vector(uint64_t *seed, float most) {
    const float x = between(seed, -most, most);
    return (rk_vec2){x, between(seed, -most, most)};
}

rk_convex turned(rk_convex convex, float angle) {
    rk_convex result;
    rk_convex_turn(&convex, rk_vec2_from_angle(angle), &result);
    return result;
}

rk_convex any_shape(uint64_t *seed) {
    const uint32_t count = (uint32_t)between(seed, 1, RK_CONVEX_POINTS + 1);
    const float radius = count <= 2 || between(seed, 0, 1) < 0.3f ? between(seed, 1, 10) : 0;
    const float angle = between(seed, 0, 1) < 0.3f ? 0 : between(seed, -4, 4);
    const rk_vec2 half = rk_vec2_add((rk_vec2){11, 11}, any_vector(seed, 9));
    if (count == 4) {
        return turned(rk_convex_box((rk_vec2){0}, rk_vec2_scale(half, 2), radius), angle);
    }
    rk_vec2 points[RK_CONVEX_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        const float jitter = count > 2 ? between(seed, 0, 0.6f) : 0;
        points[i] = rk_vec2_mul(half, rk_vec2_from_angle(RK_TAU * ((float)i + jitter) / (float)count));
    }
    return turned(rk_convex_of(points, count, radius), angle);
}

rk_convex edge_of(const rk_vec2 *points, int count, int index) {
    return rk_convex_edge(points[index > 0 ? index - 1 : 0], points[index], points[index + 1],
                          points[index + 2 < count ? index + 2 : count - 1]);
}

static double lowest(const rk_convex *convex, double x, double y) {
    double least = INFINITY;
    for (uint32_t i = 0; i < convex->count; i++) {
        least = fmin(least, convex->x[i] * x + convex->y[i] * y);
    }
    return least - convex->radius;
}

static double separation_along(const rk_convex *a, const rk_convex *b, rk_vec2 offset, double x, double y) {
    const double length = sqrt(x * x + y * y);
    if (length == 0) {
        return -INFINITY;
    }
    return lowest(a, -x / length, -y / length) + lowest(b, x / length, y / length) +
           (offset.x * x + offset.y * y) / length;
}

double model_separation(const rk_convex *a, const rk_convex *b, rk_vec2 offset, rk_vec2 normal) {
    return separation_along(a, b, offset, normal.x, normal.y);
}

// The best direction is a side's normal, or leads from a corner to a corner.
double model_distance(const rk_convex *a, const rk_convex *b, rk_vec2 offset) {
    double best = separation_along(a, b, offset, 1, 0);
    for (uint32_t i = 0; i < a->count; i++) {
        const uint32_t after_i = (i + 1) % a->count;
        best = fmax(best,
                    separation_along(a, b, offset, (double)a->y[after_i] - a->y[i], (double)a->x[i] - a->x[after_i]));
        for (uint32_t j = 0; j < b->count; j++) {
            const uint32_t after_j = (j + 1) % b->count;
            best = fmax(
                best, separation_along(a, b, offset, (double)b->y[j] - b->y[after_j], (double)b->x[after_j] - b->x[j]));
            best = fmax(best, separation_along(a, b, offset, (double)offset.x + b->x[j] - a->x[i],
                                               (double)offset.y + b->y[j] - a->y[i]));
        }
    }
    return best;
}

double model_point_distance(const rk_convex *a, rk_vec2 point) {
    return model_distance(a, &(rk_convex){.count = 1}, point);
}
