#include "modules/sprite/smoothing.h"

#include "ecs/store.h"
#include "ecs/world.h"
#include "modules/sprite/body_glides.h"
#include "modules/sprite/motion.h"

/// The rows of one chunk, with all that it takes to sight them.
typedef struct chunk {
    rk_transform_columns columns;
    rk_row_ids ids;
    rk_strip slots;
    rk_body_glides bodies; ///< Zeroed if none of the rows can be gliding.
    uint32_t correction;
} chunk;

static chunk chunk_of(const rk_rows *rows, uint32_t correction) {
    const rk_body_glides bodies = rk_body_glides_at(rows->world, 1);
    return (chunk){rk_transform_columns_of(rows), rk_rows_ids(rows), rows->world->state->store.slots,
                   rk_body_glides_are_in(bodies, rows) ? bodies : (rk_body_glides){0}, correction};
}

RK_INLINE rk_sighting sight(const chunk *rows, uint32_t row) {
    const rk_entity entity = {rows->ids.indices[row], rows->ids.generations[row]};
    const rk_vec2 position = {rows->columns.x[row], rows->columns.y[row]};
    const float rotation = rows->columns.rotation[row];
    const uint32_t stamp = ((const rk_slot *)rk_strip_read(&rows->slots, entity.index))->stamp;
    rk_sighting seen = {position, position, rotation, rotation, entity.generation, stamp, rows->correction};
    if (rows->bodies.space != NULL) {
        const rk_transform now = {position, rotation, {1, 1}};
        rk_transform drawn = now;
        rk_body_glides_apply(rows->bodies, entity, &now, &drawn);
        seen.drawn_position = drawn.position;
        seen.drawn_rotation = drawn.rotation;
    }
    return seen;
}

static void make_room_for_all(rk_smoothing *smoothing, const rk_world *world) {
    while (smoothing->slips.count < world->state->store.slots.count) {
        rk_array_push(&smoothing->slips, (rk_slip){0});
        rk_array_push(&smoothing->sightings, (rk_sighting){0});
    }
}

void rk_smoothing_before_correction(rk_motion *motion, rk_world *world) {
    rk_smoothing *smoothing = &motion->smoothing;
    if (smoothing->depth++ > 0 || !(smoothing->desc.seconds > 0)) {
        return;
    }
    smoothing->correction++;
    make_room_for_all(smoothing, world);
    rk_sighting *sightings = smoothing->sightings.items;
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform)), .scope = RK_SCOPE_SIMULATED};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const chunk own = chunk_of(&rows, smoothing->correction);
        for (uint32_t row = 0, count = rows.count; row < count; row++) {
            sightings[own.ids.indices[row]] = sight(&own, row);
        }
    }
}

RK_INLINE bool same_place(rk_vec2 a, rk_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

RK_INLINE bool is_gliding(const rk_sighting *seen) {
    return !same_place(seen->position, seen->drawn_position) || seen->rotation != seen->drawn_rotation;
}

RK_INLINE void shift(rk_transform *transform, const rk_sighting *before, const rk_sighting *after) {
    transform->position = rk_vec2_add(after->position, rk_vec2_sub(transform->position, before->position));
    transform->rotation = after->rotation + (transform->rotation - before->rotation);
}

/// The capture and the glide are of the old timeline, and a frame would blend from there to the new one.
RK_INLINE void shift_notes(rk_motion *motion, uint32_t index, const rk_sighting *before, const rk_sighting *after) {
    if (index < motion->poses.count && is_gliding(before)) {
        // Its last tick may hold a whole step of physics.
        motion->poses.items[index].capture = motion->capture - 1;
    } else if (index < motion->poses.count) {
        shift(&motion->poses.items[index].transform, before, after);
    }
    if (index < motion->glides.by_index.count) {
        shift(&motion->glides.by_index.items[index].from, before, after);
        shift(&motion->glides.by_index.items[index].to, before, after);
    }
}

RK_INLINE void add_slip(rk_smoothing *smoothing, uint32_t index, const rk_sighting *before, const rk_sighting *after) {
    rk_slip slip = {rk_vec2_sub(before->drawn_position, after->drawn_position),
                    before->drawn_rotation - after->drawn_rotation, after->generation, after->stamp,
                    smoothing->now + smoothing->desc.seconds};
    const rk_slip *last = rk_smoothing_find(smoothing, (rk_entity){index, after->generation});
    if (last != NULL && last->stamp == after->stamp) {
        const float share = rk_smoothing_share(smoothing, last);
        slip.offset = rk_vec2_add(slip.offset, rk_vec2_scale(last->offset, share));
        slip.turn += last->turn * share;
    }
    slip.turn = rk_abs(slip.turn) <= RK_PI ? slip.turn : rk_wrap_angle(slip.turn);
    const float longest = smoothing->desc.longest_slip;
    if (rk_vec2_length_squared(slip.offset) <= longest * longest && rk_is_finite(slip.turn)) {
        smoothing->slips.items[index] = slip;
        smoothing->ends_at = slip.ends_at;
    } else {
        smoothing->slips.items[index] = (rk_slip){0};
    }
}

RK_INLINE bool has_moved(const rk_sighting *before, const rk_sighting *after) {
    return !same_place(before->position, after->position) || before->rotation != after->rotation ||
           !same_place(before->drawn_position, after->drawn_position) ||
           before->drawn_rotation != after->drawn_rotation;
}

void rk_smoothing_after_correction(rk_motion *motion, rk_world *world) {
    rk_smoothing *smoothing = &motion->smoothing;
    if (--smoothing->depth > 0) {
        return;
    }
    if (!(smoothing->desc.seconds > 0)) {
        rk_motion_forget(motion);
        return;
    }
    make_room_for_all(smoothing, world);
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform)), .scope = RK_SCOPE_SIMULATED};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const chunk own = chunk_of(&rows, smoothing->correction);
        for (uint32_t row = 0, count = rows.count; row < count; row++) {
            const uint32_t index = own.ids.indices[row];
            const rk_sighting *before = &smoothing->sightings.items[index];
            const rk_sighting after = sight(&own, row);
            if (before->correction == after.correction && before->generation == after.generation &&
                before->stamp == after.stamp && has_moved(before, &after)) {
                shift_notes(motion, index, before, &after);
                add_slip(smoothing, index, before, &after);
            }
        }
    }
}

void rk_smoothing_free(rk_smoothing *smoothing) {
    rk_array_free(&smoothing->slips);
    rk_array_free(&smoothing->sightings);
}

bool rk_smoothing_apply(const rk_smoothing *smoothing, const rk_world *world, rk_entity entity, rk_transform *drawn) {
    const rk_slip *slip = rk_smoothing_find(smoothing, entity);
    if (slip == NULL || slip->stamp != rk_store_stamp(&world->state->store, entity)) {
        return false;
    }
    const float share = rk_smoothing_share(smoothing, slip);
    drawn->position = rk_vec2_add(drawn->position, rk_vec2_scale(slip->offset, share));
    drawn->rotation += slip->turn * share;
    return true;
}
