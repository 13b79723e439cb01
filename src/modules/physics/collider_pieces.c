#include "modules/physics/collider_pieces.h"

#include "modules/physics/members.h"

#define MOST_DENSITY 1e9f
#define MOST_FRICTION 1e6f
#define MOST_RESTITUTION 1e3f

static const void *whole_struct(const rk_table *table, uint32_t row, const rk_layout *layout) {
    return rk_table_has_enabled(table, layout) ? rk_strip_read(rk_table_strips_of(table, layout), row) : NULL;
}

rk_collider_parts rk_collider_parts_at(const rk_space *space, const rk_table *table, uint32_t row) {
    rk_collider_parts parts = {.has_collider = rk_table_has_enabled(table, space->layouts.collider)};
    if (parts.has_collider) {
        rk_table_get(table, row, space->layouts.collider, (uint8_t *)&parts.collider);
        parts.polygon = whole_struct(table, row, space->layouts.polygon);
        parts.chain = whole_struct(table, row, space->layouts.chain);
    }
    return parts;
}

uint64_t rk_hash_floats(uint64_t hash, const float *floats, size_t count) {
    for (size_t i = 0; i < count; i += 2) {
        const float second = i + 1 < count ? floats[i + 1] : 0;
        const uint64_t low = rk_is_nan(floats[i]) ? UINT32_MAX : rk_float_bits_(floats[i]);
        const uint64_t high = rk_is_nan(second) ? UINT32_MAX : rk_float_bits_(second);
        hash = rk_hash_combine(hash, high << 32 | low);
    }
    return hash;
}

/// Game code can set a list's count to anything.
#define COUNT_OF_LIST(list) ((list).count < RK_COUNT((list).items) ? (list).count : (uint32_t)RK_COUNT((list).items))

static uint64_t with_points(uint64_t hash, const rk_vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hash = RK_HASH_FLOATS(hash, points[i].x, points[i].y);
    }
    return rk_hash_combine(hash, count);
}

uint64_t rk_collider_parts_hash(const rk_collider_parts *parts) {
    const rk_collider *collider = &parts->collider;
    const uint64_t flags = (uint64_t)collider->layer << 8 | (uint64_t)collider->is_trigger << 2 |
                           (uint64_t)collider->is_one_way << 1 | parts->has_collider;
    uint64_t hash = RK_HASH_FLOATS(flags, collider->box.x, collider->box.y, collider->radius, collider->offset.x,
                                   collider->offset.y, collider->density, collider->friction, collider->restitution);
    if (parts->polygon != NULL) {
        hash = with_points(hash, parts->polygon->points.items, COUNT_OF_LIST(parts->polygon->points));
    }
    if (parts->chain != NULL) {
        hash = rk_hash_combine(hash, parts->chain->is_loop);
        hash = with_points(hash, parts->chain->points.items, COUNT_OF_LIST(parts->chain->points));
    }
    return hash;
}

static bool is_within(float value, float most) {
    return value >= 0 && value <= most;
}

static bool is_in_reach(rk_vec2 point) {
    return is_within(rk_abs(point.x), (float)RK_MAX_PHYSICS_LENGTH) &&
           is_within(rk_abs(point.y), (float)RK_MAX_PHYSICS_LENGTH);
}

static const char out_of_reach[] =
    "a size or a point of its collider is not a number, is a negative size, or is beyond "
    "100,000,000 px; correct it, or the entity's scale";

static const char *check_material(const rk_collider *collider) {
    if (!is_within(collider->density, MOST_DENSITY) || !is_within(collider->friction, MOST_FRICTION) ||
        !is_within(collider->restitution, MOST_RESTITUTION)) {
        return "its collider's density, friction or restitution is negative, huge or not a number; correct it";
    }
    return collider->layer < RK_LAYER_COUNT ? NULL : "its collider's layer is above 31; choose one from 0 to 31";
}

/// The work on one collider. Its convexes are first made upright and at scale, about its entity's position.
typedef struct building {
    rk_space *space;
    const rk_collider *collider;
    rk_vec2 scale;
    float slop;
} building;

static rk_vec2 scaled(const building *work, rk_vec2 point) {
    return rk_vec2_mul(rk_vec2_add(point, work->collider->offset), work->scale);
}

// Each of these returns what is wrong, or NULL.

static const char *make_box_or_circle(const building *work) {
    const rk_collider *collider = work->collider;
    const rk_vec2 stretch = {rk_abs(work->scale.x), rk_abs(work->scale.y)};
    const bool is_circle = collider->box.x == 0 && collider->box.y == 0;
    const float radius = collider->radius * (is_circle ? rk_max(stretch.x, stretch.y) : rk_min(stretch.x, stretch.y));
    const rk_vec2 size = is_circle ? (rk_vec2){2 * radius, 2 * radius} : rk_vec2_mul(collider->box, stretch);
    const rk_vec2 center = scaled(work, (rk_vec2){0});
    if (!is_in_reach(size) || !is_in_reach(center) || size.x < 0 || size.y < 0 ||
        !is_within(radius, (float)RK_MAX_PHYSICS_LENGTH)) {
        return out_of_reach;
    }
    if (rk_min(size.x, size.y) < work->slop) {
        return "its collider has no area, being under 5 mm across; give it a box, a radius or an rk_polygon, and a "
               "scale that is not 0";
    }
    rk_array_push(&work->space->convexes,
                  is_circle ? rk_convex_of(&center, 1, radius) : rk_convex_box(center, size, radius));
    return NULL;
}

static const char *make_polygon(const building *work, const rk_polygon *polygon) {
    rk_vec2 points[RK_MAX_POLYGON_POINTS];
    const uint32_t count = COUNT_OF_LIST(polygon->points);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = scaled(work, polygon->points.items[i]);
        if (!is_in_reach(points[i])) {
            return out_of_reach;
        }
    }
    switch (rk_split_polygon(&work->space->splitter, points, count, work->slop, &work->space->convexes)) {
    case RK_SPLIT_NO_AREA:
        return "its rk_polygon has no area; give it three or more points that are not in a line";
    case RK_SPLIT_CROSSES_ITSELF:
        return "its rk_polygon crosses itself; give the points in their order round the outline";
    default:
        return NULL;
    }
}

static const char *make_chain(const building *work, const rk_chain *chain) {
    rk_vec2 points[RK_MAX_CHAIN_POINTS];
    const uint32_t given = COUNT_OF_LIST(chain->points);
    // A mirror would turn it inside out.
    const bool is_reversed = (work->scale.x < 0) != (work->scale.y < 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < given; i++) {
        points[count] = scaled(work, chain->points.items[is_reversed ? given - 1 - i : i]);
        if (!is_in_reach(points[count])) {
            return out_of_reach;
        }
        count += count == 0 || rk_vec2_distance(points[count - 1], points[count]) >= work->slop;
    }
    while (chain->is_loop && count > 1 && rk_vec2_distance(points[count - 1], points[0]) < work->slop) {
        count--;
    }
    if (count < (chain->is_loop ? 3 : 2)) {
        return "its rk_chain has too few distinct points; give it two, or three for a loop";
    }
    for (uint32_t i = 0; i < (chain->is_loop ? count : count - 1); i++) {
        const rk_vec2 to = points[(i + 1) % count];
        const rk_vec2 before = chain->is_loop || i > 0 ? points[(i + count - 1) % count] : points[i];
        const rk_vec2 after = chain->is_loop || i + 2 < count ? points[(i + 2) % count] : to;
        rk_array_push(&work->space->convexes, rk_convex_edge(before, points[i], to, after));
    }
    return NULL;
}

static const char *make_convexes(rk_space *space, const rk_collider_parts *parts, rk_transform offset) {
    const building work = {space, &parts->collider, offset.scale, rk_metres(space, RK_SLOP)};
    space->convexes.count = 0;
    if (!is_in_reach(offset.position) || !rk_is_finite(offset.rotation)) {
        return out_of_reach;
    }
    if (parts->polygon != NULL && parts->chain != NULL) {
        return "it has both an rk_polygon and an rk_chain; move one to a child with a collider of its own";
    }
    if (parts->polygon != NULL) {
        return make_polygon(&work, parts->polygon);
    }
    return parts->chain != NULL ? make_chain(&work, parts->chain) : make_box_or_circle(&work);
}

void rk_collider_build(rk_space *space, uint32_t member, const rk_collider_parts *parts, rk_transform offset) {
    const rk_collider *collider = &parts->collider;
    const rk_member *own = rk_member_at(space, member);
    const char *problem = check_material(collider);
    problem = problem != NULL ? problem : make_convexes(space, parts, offset);
    if (problem != NULL) {
        rk_space_warn(space, space->layouts.collider, own->entity, "%s. Till then the collider is left out", problem);
        return;
    }
    const rk_vec2 turn = rk_vec2_from_angle(offset.rotation);
    const float square_metre = rk_metres(space, rk_metres(space, 1));
    rk_piece piece = {.collider = own->entity,
                      .owner = rk_member_at(space, own->body)->entity,
                      .member = member,
                      .body = own->body,
                      .friction = collider->friction,
                      .restitution = collider->restitution,
                      .up = rk_vec2_turn((rk_vec2){0, offset.scale.y < 0 ? 1.0f : -1.0f}, turn),
                      .layer = collider->layer,
                      .kind = rk_member_at(space, own->body)->kind,
                      .is_trigger = collider->is_trigger,
                      .is_one_way = collider->is_one_way,
                      .is_of_character = rk_member_at(space, own->body)->is_character,
                      .is_new = true};
    for (size_t i = 0; i < space->convexes.count; i++) {
        rk_convex_turn(&space->convexes.items[i], turn, &piece.convex);
        rk_convex_shift(&piece.convex, offset.position);
        const rk_convex_bulk bulk = rk_convex_measure(&piece.convex);
        piece.mass = bulk.area / square_metre * collider->density;
        piece.center = bulk.center;
        piece.thickness = rk_max(bulk.thickness, rk_metres(space, RK_SLOP));
        rk_member_add_piece(space, &piece);
    }
}
