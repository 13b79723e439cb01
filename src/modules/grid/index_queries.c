// What <retick/neighbours.h> asks of the index.
#include "modules/grid/index.h"

/// Covers the rounding of a sum of a few floats, as a part of their size.
#define SLACK 0x1p-20f
enum { LAYER_MASK = 31, CELLS_IN_A_PIECE = 4 };

typedef struct cell_run {
    uint32_t first, count;
} cell_run;

/// The columns or rows, of `count` in all, whose entries can come within `reach` of `middle`.
static cell_run cells_near(const rk_neighbour_index *index, float middle, float reach, uint32_t count) {
    const float padded = reach + index->padding;
    const float wide = padded + (padded + rk_abs(middle)) * SLACK;
    const uint32_t first = rk_index_cell(middle - wide, index->cells_per_pixel);
    const uint32_t spanned = rk_index_cell(middle + wide, index->cells_per_pixel) - first + 1;
    return spanned < count ? (cell_run){first & (count - 1), spanned} : (cell_run){0, count};
}

rk_neighbour_search_ rk_neighbours_search_(const rk_neighbours *neighbours, rk_vec2 center, rk_vec2 size, float radius,
                                           rk_neighbour_filter filter) {
    rk_neighbour_index *index = neighbours->index;
    if (index == NULL || !rk_is_finite(center.x) || !rk_is_finite(center.y) ||
        !(radius >= 0 && size.x >= 0 && size.y >= 0)) {
        return (rk_neighbour_search_){.is_over = true};
    }
    rk_index_prepare(index);
    const rk_vec2 half_size = rk_vec2_scale(size, 0.5f);
    const cell_run columns = cells_near(index, center.x, half_size.x + radius, index->columns);
    const cell_run rows = cells_near(index, center.y, half_size.y + radius, index->rows);
    const uint32_t *large = &index->starts.items[(size_t)index->columns * index->rows];
    filter.layers = filter.layers != 0 ? filter.layers : UINT32_MAX;
    return (rk_neighbour_search_){index,      center,        half_size,  radius,         filter,         columns.first,
                                  rows.first, columns.count, rows.count, .at = large[0], .end = large[1]};
}

/// Each row has two spans of entries, of which the second is empty unless the columns wrap.
RK_INLINE bool take_next_span(rk_neighbour_search_ *search) {
    const rk_neighbour_index *index = search->index;
    const uint32_t span = search->next_span;
    if (span >= 2 * search->rows) {
        return false;
    }
    const uint32_t *row = &index->starts.items[(size_t)((search->top + span / 2) & (index->rows - 1)) * index->columns];
    const uint32_t right = search->left + search->columns;
    const bool wraps = right > index->columns;
    if (span % 2 == 0) {
        search->at = row[search->left];
        search->end = row[wraps ? index->columns : right];
    } else {
        search->at = row[0];
        search->end = row[right - index->columns];
    }
    search->next_span += wraps ? 1 : 2;
    return true;
}

/// From the search's box to an entry's middle.
RK_INLINE float squared_gap(rk_vec2 center, rk_vec2 half_size, const rk_index_entry *entry) {
    const float x = rk_abs(entry->position.x - center.x) - half_size.x;
    const float y = rk_abs(entry->position.y - center.y) - half_size.y;
    return rk_vec2_length_squared((rk_vec2){rk_max(0, x), rk_max(0, y)});
}

/// Lists the next entries that touch, with no branch on whether one does: in a crowd that is a coin's toss.
static bool fill_batch(rk_neighbour_search_ *search) {
    const rk_index_entry *entries = search->index->entries.items;
    const rk_vec2 center = search->center;
    const rk_vec2 half_size = search->half_size;
    const float radius = search->radius;
    uint32_t count = 0;
    while (count < RK_NEIGHBOUR_BATCH_ && (search->at < search->end || take_next_span(search))) {
        const uint32_t end = search->end;
        uint32_t at = search->at;
        for (; at < end && count < RK_NEIGHBOUR_BATCH_; at++) {
            const float reach = radius + entries[at].radius;
            search->batch[count] = at;
            count += squared_gap(center, half_size, &entries[at]) <= reach * reach;
        }
        search->at = at;
    }
    search->batch_count = count;
    search->taken = 0;
    return count > 0;
}

/// `rk_max` would become a branch, which no processor could foretell. `x` must not be NaN.
RK_INLINE float at_least_zero(float x) {
    const uint32_t bits = rk_float_bits_(x);
    return rk_float_from_bits_(bits & ~(uint32_t)((int32_t)bits >> 31));
}

bool rk_neighbours_next_(rk_neighbour_search_ *search, rk_neighbour_hit *hit) {
    const rk_neighbour_index *index = search->index;
    while (search->taken < search->batch_count || fill_batch(search)) {
        const rk_index_entry *entry = &index->entries.items[search->batch[search->taken++]];
        const rk_entity entity = {index->indices.items[entry->source], index->generations.items[entry->source]};
        if ((search->filter.layers >> (index->layers.items[entry->source] & LAYER_MASK) & 1) != 0 &&
            !rk_entity_equal(entity, search->filter.except)) {
            const float gap = rk_sqrt(squared_gap(search->center, search->half_size, entry));
            *hit = (rk_neighbour_hit){entity, entry->position, entry->radius, at_least_zero(gap - entry->radius)};
            return true;
        }
    }
    return false;
}

static void keep_nearer(rk_neighbour_hit *best, rk_neighbour_hit hit) {
    if (rk_entity_is_none(best->entity) || hit.distance < best->distance ||
        (hit.distance == best->distance && hit.entity.index < best->entity.index)) {
        *best = hit;
    }
}

static bool covers_every_cell(const rk_neighbour_index *index, float reach) {
    return 2 * reach >= index->cell_size * (float)index->columns;
}

// In circles that double, so that the work depends on how far the nearest is and not on the range.
rk_neighbour_hit rk_neighbours_nearest(const rk_neighbours *neighbours, rk_vec2 position, float range,
                                       rk_neighbour_filter filter) {
    rk_neighbour_hit best = {0};
    if (neighbours->index == NULL || !(range >= 0)) {
        return best;
    }
    rk_index_prepare(neighbours->index);
    float reach = neighbours->index->cell_size / 2;
    for (bool is_last = false; !is_last && rk_entity_is_none(best.entity);) {
        reach *= 2;
        is_last = reach >= range || covers_every_cell(neighbours->index, reach);
        RK_EACH_NEAR(neighbours, hit, position, is_last ? range : reach, filter.layers, filter.except) {
            keep_nearer(&best, hit);
        }
    }
    return best;
}

/// In doubles, whose squares of any floats are finite.
typedef struct sweep {
    rk_vec2 from;
    double x, y; ///< Its direction. Zero if it has no length.
    double length, radius;
} sweep;

/// How far a sweep goes before it touches a circle. Negative if it never does.
static double distance_to_touch(const sweep *swept, rk_neighbour_hit circle) {
    const double x = (double)circle.position.x - swept->from.x;
    const double y = (double)circle.position.y - swept->from.y;
    const double reach = swept->radius + circle.radius;
    if (x * x + y * y <= reach * reach) {
        return 0;
    }
    const double ahead = x * swept->x + y * swept->y;
    const double aside = x * swept->y - y * swept->x;
    const double depth = reach * reach - aside * aside;
    if (ahead <= 0 || depth < 0) {
        return -1;
    }
    const double distance = ahead - __builtin_sqrt(depth);
    if (distance > swept->length) {
        return -1;
    }
    return distance > 0 ? distance : 0;
}

// Piece by piece, since the box around a long slanted segment holds far more than the segment meets.
rk_neighbour_hit rk_neighbours_first_along(const rk_neighbours *neighbours, rk_vec2 from, rk_vec2 to, float radius,
                                           rk_neighbour_filter filter) {
    const double x = (double)to.x - from.x;
    const double y = (double)to.y - from.y;
    const double length = __builtin_sqrt(x * x + y * y);
    rk_neighbour_hit best = {0};
    if (neighbours->index == NULL || !(length < (double)RK_INFINITY && radius >= 0)) {
        return best;
    }
    rk_index_prepare(neighbours->index);
    const sweep swept = {from, length > 0 ? x / length : 0, length > 0 ? y / length : 0, length, radius};
    const double wanted = length / (CELLS_IN_A_PIECE * (double)neighbours->index->cell_size + radius);
    const uint32_t pieces = wanted < neighbours->index->columns ? (uint32_t)wanted + 1 : 1;
    const float slack = (rk_abs(from.x) + rk_abs(from.y) + (float)length + radius) * SLACK;
    const rk_vec2 size = {(float)__builtin_fabs(x / pieces), (float)__builtin_fabs(y / pieces)};
    for (uint32_t piece = 0; piece < pieces; piece++) {
        const rk_vec2 middle = {(float)(from.x + x * (piece + 0.5) / pieces),
                                (float)(from.y + y * (piece + 0.5) / pieces)};
        RK_EACH_HIT_(hit, neighbours, middle, size, radius + slack, filter) {
            hit.distance = (float)distance_to_touch(&swept, hit);
            if (hit.distance >= 0) {
                keep_nearer(&best, hit);
            }
        }
        if (!rk_entity_is_none(best.entity) && best.distance <= length * (piece + 1) / pieces) {
            break;
        }
    }
    return best;
}
