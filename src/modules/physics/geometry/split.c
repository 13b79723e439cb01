#include "modules/physics/geometry/split.h"

// Cuts the polygon into triangles, then joins neighbours while they stay convex.

/// Positive if the path turns clockwise at `b`.
static double turn_at(rk_vec2 a, rk_vec2 b, rk_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool is_needless(rk_vec2 before, rk_vec2 point, rk_vec2 after, float slop) {
    const double width = (double)slop * rk_vec2_distance(before, after);
    return rk_vec2_distance(before, point) <= slop || __builtin_fabs(turn_at(before, point, after)) <= width;
}

static void drop_needless_points(rk_splitter *splitter, float slop) {
    const rk_vec2 *points = splitter->points.items;
    size_t kept_in_a_row = 0;
    for (size_t i = 0; splitter->points.count >= 3 && kept_in_a_row < splitter->points.count;) {
        const size_t count = splitter->points.count;
        i %= count;
        if (is_needless(points[(i + count - 1) % count], points[i], points[(i + 1) % count], slop)) {
            rk_array_remove(&splitter->points, i, 1);
            kept_in_a_row = 0;
        } else {
            kept_in_a_row++;
        }
        // Stepping on after a drop too thins a fine curve evenly.
        i++;
    }
}

static bool spans_overlap(float a, float b, float c, float d) {
    return rk_min(a, b) <= rk_max(c, d) && rk_min(c, d) <= rk_max(a, b);
}

static bool sides_meet(rk_vec2 a, rk_vec2 b, rk_vec2 c, rk_vec2 d) {
    return spans_overlap(a.x, b.x, c.x, d.x) && spans_overlap(a.y, b.y, c.y, d.y) &&
           turn_at(a, b, c) * turn_at(a, b, d) <= 0 && turn_at(c, d, a) * turn_at(c, d, b) <= 0;
}

static bool crosses_itself(const rk_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 2; j < count - (i == 0); j++) {
            if (sides_meet(points[i], points[i + 1], points[j], points[(j + 1) % count])) {
                return true;
            }
        }
    }
    return false;
}

static bool is_clockwise(const rk_vec2 *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += turn_at(points[0], points[i - 1], points[i]);
    }
    return area > 0;
}

static rk_split_piece triangle_at(const rk_splitter *splitter, size_t at) {
    const uint32_t *uncut = splitter->uncut.items;
    const size_t count = splitter->uncut.count;
    return (rk_split_piece){3, {uncut[(at + count - 1) % count], uncut[at], uncut[(at + 1) % count]}};
}

static bool holds_another_point(const rk_splitter *splitter, const uint32_t corners[3]) {
    const rk_vec2 *points = splitter->points.items;
    for (size_t i = 0; i < splitter->uncut.count; i++) {
        const uint32_t other = splitter->uncut.items[i];
        bool is_inside = true;
        for (uint32_t side = 0; side < 3 && is_inside; side++) {
            is_inside = other != corners[side] &&
                        turn_at(points[corners[side]], points[corners[(side + 1) % 3]], points[other]) >= 0;
        }
        if (is_inside) {
            return true;
        }
    }
    return false;
}

/// Cuts off the corner with the shortest cut, which leaves the fewest slivers. False if none can go.
static bool cut_corner(rk_splitter *splitter) {
    const rk_vec2 *points = splitter->points.items;
    size_t best = SIZE_MAX;
    float shortest = RK_INFINITY;
    for (size_t i = 0; i < splitter->uncut.count; i++) {
        const rk_split_piece triangle = triangle_at(splitter, i);
        const rk_vec2 before = points[triangle.corners[0]];
        const rk_vec2 after = points[triangle.corners[2]];
        const float cut = rk_vec2_distance(before, after);
        if (cut < shortest && turn_at(before, points[triangle.corners[1]], after) > 0 &&
            !holds_another_point(splitter, triangle.corners)) {
            best = i;
            shortest = cut;
        }
    }
    if (best == SIZE_MAX) {
        return false;
    }
    const rk_split_piece triangle = triangle_at(splitter, best);
    rk_array_push(&splitter->pieces, triangle);
    rk_array_remove(&splitter->uncut, best, 1);
    return true;
}

/// Joins `b` to `a`, whose sides `side_a` and `side_b` are the same, if the result is convex.
static bool join_along(const rk_vec2 *points, rk_split_piece *a, uint32_t side_a, const rk_split_piece *b,
                       uint32_t side_b) {
    rk_split_piece both = {0};
    for (uint32_t i = 1; i < a->count; i++) {
        both.corners[both.count++] = a->corners[(side_a + i) % a->count];
    }
    for (uint32_t i = 1; i < b->count; i++) {
        both.corners[both.count++] = b->corners[(side_b + i) % b->count];
    }
    for (uint32_t i = 0; i < both.count; i++) {
        if (turn_at(points[both.corners[i]], points[both.corners[(i + 1) % both.count]],
                    points[both.corners[(i + 2) % both.count]]) < 0) {
            return false;
        }
    }
    *a = both;
    return true;
}

static bool join(const rk_vec2 *points, rk_split_piece *a, const rk_split_piece *b) {
    if (a->count + b->count - 2 > RK_CONVEX_POINTS) {
        return false;
    }
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t j = 0; j < b->count; j++) {
            if (a->corners[i] == b->corners[(j + 1) % b->count] && b->corners[j] == a->corners[(i + 1) % a->count]) {
                return join_along(points, a, i, b, j);
            }
        }
    }
    return false;
}

static void join_pieces(rk_splitter *splitter) {
    rk_split_piece *pieces = splitter->pieces.items;
    for (size_t i = 0; i < splitter->pieces.count; i++) {
        for (size_t j = i + 1; j < splitter->pieces.count;) {
            if (join(splitter->points.items, &pieces[i], &pieces[j])) {
                rk_array_remove(&splitter->pieces, j, 1);
                j = i + 1;
            } else {
                j++;
            }
        }
    }
}

/// Leaves out the corners that joining has made straight, since each side must have a normal of its own.
static void append_piece(const rk_vec2 *points, const rk_split_piece *piece, rk_convexes *pieces) {
    const double straight = 1e-5;
    rk_vec2 corners[RK_CONVEX_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < piece->count; i++) {
        const rk_vec2 before = points[piece->corners[(i + piece->count - 1) % piece->count]];
        const rk_vec2 point = points[piece->corners[i]];
        const rk_vec2 after = points[piece->corners[(i + 1) % piece->count]];
        const double onward = rk_vec2_dot(rk_vec2_sub(point, before), rk_vec2_sub(after, point));
        if (turn_at(before, point, after) > straight * onward) {
            corners[count++] = point;
        }
    }
    if (count >= 3) {
        rk_array_push(pieces, rk_convex_of(corners, count, 0));
    }
}

rk_split_outcome rk_split_polygon(rk_splitter *splitter, const rk_vec2 *points, uint32_t count, float slop,
                                  rk_convexes *pieces) {
    splitter->points.count = splitter->uncut.count = splitter->pieces.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        rk_array_push(&splitter->points, points[i]);
    }
    drop_needless_points(splitter, slop);
    const uint32_t kept = (uint32_t)splitter->points.count;
    if (kept < 3) {
        return RK_SPLIT_NO_AREA;
    }
    if (crosses_itself(splitter->points.items, kept)) {
        return RK_SPLIT_CROSSES_ITSELF;
    }
    const bool keeps_order = is_clockwise(splitter->points.items, kept);
    for (uint32_t i = 0; i < kept; i++) {
        rk_array_push(&splitter->uncut, keeps_order ? i : kept - 1 - i);
    }
    while (splitter->uncut.count >= 3) {
        if (!cut_corner(splitter)) {
            return RK_SPLIT_CROSSES_ITSELF;
        }
    }
    join_pieces(splitter);
    const size_t before = pieces->count;
    for (size_t i = 0; i < splitter->pieces.count; i++) {
        append_piece(splitter->points.items, &splitter->pieces.items[i], pieces);
    }
    return pieces->count > before ? RK_SPLIT_DONE : RK_SPLIT_NO_AREA;
}

void rk_splitter_free(rk_splitter *splitter) {
    rk_array_free(&splitter->points);
    rk_array_free(&splitter->uncut);
    rk_array_free(&splitter->pieces);
}
