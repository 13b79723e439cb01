#include "modules/physics/geometry/convex.h"

#include "modules/physics/geometry/sides.h"

static const rk_vec2 UP = {0, -1};

static rk_vec2 side_normal(rk_vec2 from, rk_vec2 to) {
    const rk_vec2 normal = rk_vec2_normalize((rk_vec2){to.y - from.y, from.x - to.x});
    return rk_vec2_length_squared(normal) > 0 ? normal : UP;
}

rk_convex rk_convex_of(const rk_vec2 *points, uint32_t count, float radius) {
    rk_convex convex = {.radius = radius, .count = count};
    convex.count = rk_convex_count(&convex);
    rk_vec2 point = {0};
    rk_vec2 normal = UP;
    for (uint32_t i = 0; i < RK_CONVEX_POINTS; i++) {
        if (i < convex.count) {
            point = points[i];
            normal = side_normal(point, points[rk_convex_next(&convex, i)]);
        }
        convex.x[i] = point.x;
        convex.y[i] = point.y;
        convex.normal_x[i] = normal.x;
        convex.normal_y[i] = normal.y;
    }
    return convex;
}

rk_convex rk_convex_box(rk_vec2 center, rk_vec2 size, float radius) {
    // A core thinner than this part of the radius is what rounding left of none.
    const float sliver = 1e-5f;
    const rk_vec2 half = {rk_max(0, size.x / 2), rk_max(0, size.y / 2)};
    const bool has_size = half.x > 0 || half.y > 0;
    const float rounding = has_size ? rk_min(rk_max(0, radius), rk_min(half.x, half.y)) : rk_max(0, radius);
    const rk_vec2 core = {half.x - rounding > rounding * sliver ? half.x - rounding : 0,
                          half.y - rounding > rounding * sliver ? half.y - rounding : 0};
    const rk_vec2 low = rk_vec2_sub(center, core);
    const rk_vec2 high = rk_vec2_add(center, core);
    const bool is_wide = low.x < high.x;
    const bool is_tall = low.y < high.y;
    if (is_wide && is_tall) {
        return rk_convex_of((rk_vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, rounding);
    }
    return rk_convex_of((rk_vec2[]){low, high}, is_wide || is_tall ? 2 : 1, rounding);
}

rk_convex rk_convex_edge(rk_vec2 before, rk_vec2 from, rk_vec2 to, rk_vec2 after) {
    const rk_vec2 normal = side_normal(from, to);
    rk_convex edge = {.count = 2, .is_edge = 1, .before = before, .after = after};
    for (uint32_t i = 0; i < RK_CONVEX_POINTS; i++) {
        edge.x[i] = i == 0 ? from.x : to.x;
        edge.y[i] = i == 0 ? from.y : to.y;
        edge.normal_x[i] = i == 0 ? normal.x : -normal.x;
        edge.normal_y[i] = i == 0 ? normal.y : -normal.y;
    }
    return edge;
}

RK_INLINE void turn_eight(const float *x, const float *y, rk_vec2 turn, float *turned_x, float *turned_y) {
    for (uint32_t i = 0; i < RK_CONVEX_POINTS; i += 4) {
        const rk_four old_x = rk_four_load(x + i);
        const rk_four old_y = rk_four_load(y + i);
        rk_four_store(turned_x + i, old_x * turn.x - old_y * turn.y);
        rk_four_store(turned_y + i, old_x * turn.y + old_y * turn.x);
    }
}

void rk_convex_turn(const rk_convex *convex, rk_vec2 turn, rk_convex *turned) {
    turn_eight(convex->x, convex->y, turn, turned->x, turned->y);
    turn_eight(convex->normal_x, convex->normal_y, turn, turned->normal_x, turned->normal_y);
    turned->radius = convex->radius;
    turned->count = convex->count;
    turned->is_edge = convex->is_edge;
    turned->before = rk_vec2_turn(convex->before, turn);
    turned->after = rk_vec2_turn(convex->after, turn);
}

void rk_convex_shift(rk_convex *convex, rk_vec2 shift) {
    for (uint32_t i = 0; i < RK_CONVEX_POINTS; i++) {
        convex->x[i] += shift.x;
        convex->y[i] += shift.y;
    }
    convex->before = rk_vec2_add(convex->before, shift);
    convex->after = rk_vec2_add(convex->after, shift);
}

RK_INLINE float least_of_eight(const float *numbers, float sign) {
    return rk_four_least(rk_four_min(rk_four_load(numbers) * sign, rk_four_load(numbers + 4) * sign)).value;
}

rk_rect rk_convex_bounds(const rk_convex *convex) {
    const float radius = convex->radius;
    return (rk_rect){{least_of_eight(convex->x, 1) - radius, least_of_eight(convex->y, 1) - radius},
                     {radius - least_of_eight(convex->x, -1), radius - least_of_eight(convex->y, -1)}};
}

/// The integrals over a region of 1, of the position, and of its square.
typedef struct moments {
    double area, x, y, square;
} moments;

/// Adds a part whose own moments are about `at`.
static void add_part(moments *sum, rk_vec2 at, moments part) {
    const double x = at.x;
    const double y = at.y;
    sum->area += part.area;
    sum->x += part.x + part.area * x;
    sum->y += part.y + part.area * y;
    sum->square += part.square + 2 * (part.x * x + part.y * y) + part.area * (x * x + y * y);
}

/// About its third corner.
static moments triangle(rk_vec2 a, rk_vec2 b) {
    const double area = ((double)a.x * b.y - (double)a.y * b.x) / 2;
    const double squares = (double)rk_vec2_dot(a, a) + rk_vec2_dot(a, b) + rk_vec2_dot(b, b);
    return (moments){area, area * (a.x + b.x) / 3, area * (a.y + b.y) / 3, area * squares / 6};
}

/// About its centre.
static moments rectangle(double length, double width) {
    const double area = length * width;
    return (moments){.area = area, .square = area * (length * length + width * width) / 12};
}

/// The slice of a disc between two normals, about the disc's centre.
static moments sector(rk_vec2 from, rk_vec2 to, double angle, double radius) {
    const double area = angle * radius * radius / 2;
    const double cube = radius * radius * radius / 3;
    return (moments){area, cube * (to.y - from.y), cube * (from.x - to.x), area * radius * radius / 2};
}

rk_convex_bulk rk_convex_measure(const rk_convex *convex) {
    const rk_vec2 origin = rk_convex_point(convex, 0);
    const float radius = convex->radius;
    moments sum = {0};
    for (uint32_t i = 0; i < rk_convex_count(convex); i++) {
        const uint32_t next = rk_convex_next(convex, i);
        const rk_vec2 from = rk_vec2_sub(rk_convex_point(convex, i), origin);
        const rk_vec2 to = rk_vec2_sub(rk_convex_point(convex, next), origin);
        add_part(&sum, (rk_vec2){0}, triangle(from, to));
        if (radius > 0) {
            const rk_vec2 normal = rk_convex_normal(convex, i);
            const rk_vec2 after = rk_convex_normal(convex, next);
            const rk_vec2 middle = rk_vec2_add(rk_vec2_lerp(from, to, 0.5f), rk_vec2_scale(normal, radius / 2));
            const float bend = rk_atan2(rk_abs(rk_vec2_cross(normal, after)), rk_vec2_dot(normal, after));
            add_part(&sum, middle, rectangle(rk_vec2_distance(from, to), radius));
            add_part(&sum, to, sector(normal, after, next == i ? RK_TAU : bend, radius));
        }
    }
    if (!(sum.area > 0)) {
        return (rk_convex_bulk){.center = rk_vec2_lerp(origin, rk_convex_point(convex, 1), 0.5f)};
    }
    const double x = sum.x / sum.area;
    const double y = sum.y / sum.area;
    const rk_vec2 center = rk_vec2_add(origin, (rk_vec2){(float)x, (float)y});
    return (rk_convex_bulk){.area = (float)sum.area,
                            .center = center,
                            .spread = (float)(sum.square / sum.area - (x * x + y * y)),
                            .thickness = rk_shallowest_side_for_point(convex, center).value + radius};
}

float rk_convex_reach(const rk_convex *convex, rk_vec2 point) {
    float farthest = 0;
    for (uint32_t i = 0; i < rk_convex_count(convex); i++) {
        farthest = rk_max(farthest, rk_vec2_length_squared(rk_vec2_sub(rk_convex_point(convex, i), point)));
    }
    return rk_sqrt(farthest) + convex->radius;
}
