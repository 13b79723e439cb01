// Gives each stretch of the boundary its neighbours, and merges those that run straight on.
#include "modules/terrain/chunk.h"

#include "base/hash.h"

/// In pixels. Ends that are nearer than this are joined, since a sliver between them may have been lost to rounding.
#define JOIN 0.05
/// In radians.
#define STRAIGHT 1e-6
#define ID_BITS 0x7fffffffu

typedef struct links {
    const rk_stretch *before, *after; ///< NULL at a free end.
} links;

/// Orders the turns from `in` to `out`, from the sharpest hollow to doubling back.
static double jut_of(const rk_stretch *in, const rk_stretch *out) {
    const double sharpness = 1 - rk_point_dot(in->direction, out->direction);
    return rk_point_cross(in->direction, out->direction) < -STRAIGHT ? -sharpness : sharpness;
}

/// Where several meet, the hollowest turn is the one that a body can reach.
static const rk_stretch *neighbour_of(const rk_chunk_work *work, const rk_stretch *own, bool is_after) {
    const rk_tile_material *material = &own->solid->material;
    const rk_stretch *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < work->stretches.count; i++) {
        const rk_stretch *other = &work->stretches.items[i];
        const rk_stretch *in = is_after ? own : other;
        const rk_stretch *out = is_after ? other : own;
        const double gap_squared = rk_point_gap_squared(in->to, out->from);
        if (gap_squared > JOIN * JOIN || other == own || other->solid->material.layer != material->layer ||
            (other->solid->material.is_one_way && !material->is_one_way)) {
            continue;
        }
        // Any that meets it exactly comes before any that does not.
        const double score = jut_of(in, out) + (gap_squared > 4 * RK_HAIR * RK_HAIR ? 5 : 0);
        if (score < least) {
            best = other;
            least = score;
        }
    }
    return best;
}

static bool are_alike(const rk_solid *a, const rk_solid *b) {
    return a->map_layer == b->map_layer && a->material.friction == b->material.friction &&
           a->material.restitution == b->material.restitution && a->material.is_one_way == b->material.is_one_way;
}

/// The stretch that carries `own` straight on within the chunk, or NULL.
static const rk_stretch *continuation(const rk_chunk_work *work, const links *all, const rk_stretch *own) {
    const rk_stretch *next = all[own - work->stretches.items].after;
    const bool carries_on = next != NULL && all[next - work->stretches.items].before == own &&
                            are_alike(own->solid, next->solid) && rk_point_dot(own->direction, next->direction) > 0 &&
                            fabs(rk_point_cross(own->direction, next->direction)) < STRAIGHT &&
                            rk_point_dot(own->direction, rk_point_sub(next->from, own->from)) > 0;
    return carries_on ? next : NULL;
}

static rk_vec2 from_origin(rk_point point, rk_point origin) {
    return (rk_vec2){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

static rk_chunk_edge edge_of(const rk_chunk_work *work, const rk_stretch *first, const rk_stretch *last, links ends) {
    const rk_point from = rk_point_along(work->origin, first->from, 1);
    const rk_point to = rk_point_along(work->origin, last->to, 1);
    const rk_vec2 start = from_origin(from, (rk_point){0});
    const rk_vec2 end = from_origin(to, (rk_point){0});
    const rk_point origin = {start.x, start.y};
    // Only their directions count, and a sliver's own ends would give those poorly.
    const double reach = 16;
    const rk_point before = ends.before != NULL ? rk_point_along(from, ends.before->direction, -reach) : from;
    const rk_point after = ends.after != NULL ? rk_point_along(to, ends.after->direction, reach) : to;
    const rk_point place[] = {from, to};
    const rk_tile_material material = first->solid->material;
    return (rk_chunk_edge){
        {{rk_min(start.x, end.x), rk_min(start.y, end.y)}, {rk_max(start.x, end.x), rk_max(start.y, end.y)}},
        {.origin = start,
         .before = from_origin(before, origin),
         .from = from_origin(from, origin),
         .to = from_origin(to, origin),
         .after = from_origin(after, origin),
         .id = (uint32_t)rk_hash_combine(first->solid->identity, rk_hash_bytes(place, sizeof place)) & ID_BITS,
         .map_layer = first->solid->map_layer,
         .friction = material.friction,
         .restitution = material.restitution,
         .layer = material.layer,
         .is_one_way = material.is_one_way}};
}

rk_terrain_chunk *rk_chunk_link(const rk_chunk_work *work) {
    const rk_stretch *stretches = work->stretches.items;
    const size_t count = work->stretches.count;
    links *all = RK_NEW(links, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (stretches[i].solid->is_owned) {
            all[i] = (links){neighbour_of(work, &stretches[i], false), neighbour_of(work, &stretches[i], true)};
        }
    }
    rk_terrain_chunk *chunk = rk_alloc(1, sizeof *chunk + count * sizeof(rk_chunk_edge));
    for (size_t i = 0; i < count; i++) {
        const rk_stretch *first = &stretches[i];
        if (!first->solid->is_owned || (all[i].before != NULL && continuation(work, all, all[i].before) == first)) {
            continue;
        }
        const rk_stretch *last = first;
        for (const rk_stretch *next = first; next != NULL; next = continuation(work, all, next)) {
            last = next;
        }
        chunk->edges[chunk->count++] = edge_of(work, first, last, (links){all[i].before, all[last - stretches].after});
    }
    free(all);
    return rk_realloc(chunk, 1, sizeof *chunk + chunk->count * sizeof(rk_chunk_edge));
}
