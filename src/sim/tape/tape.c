#include "sim/tape/tape.h"

#include "base/numbers.h"
#include "sim/sim.h"

static void remove_segments(rk_tape *tape, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        rk_segment_destroy(tape->segments.items[i]);
    }
    rk_array_remove(&tape->segments, first, end - first);
}

void rk_tape_free(rk_tape *tape) {
    remove_segments(tape, 0, tape->segments.count);
    rk_array_free(&tape->segments);
    rk_array_free(&tape->cuts);
    free(tape->path);
    *tape = (rk_tape){0};
}

rk_tape_place rk_tape_find(const rk_tape *tape, uint64_t position) {
    size_t index = tape->segments.count - 1;
    while (index > 0 && tape->segments.items[index]->first > position) {
        index--;
    }
    const rk_segment *segment = tape->segments.items[index];
    return (rk_tape_place){tape->first_serial + index, rk_earlier(rk_later(position, segment->first), segment->end)};
}

void rk_tape_append(rk_tape *tape, rk_segment *segment) {
    rk_segment_move(segment, tape->segments.count > 0 ? rk_tape_end(tape).position : segment->first_tick);
    rk_array_push(&tape->segments, segment);
}

rk_segment *rk_tape_begin_segment(rk_tape *tape, const rk_sim *sim, rk_origin origin, const rk_billing *billing) {
    rk_segment *segment = rk_segment_create(0, sim->now);
    segment->origin = origin;
    segment->terms = rk_terms_of(sim, billing, &segment->arena);
    rk_tape_append(tape, segment);
    return segment;
}

void rk_tape_cut(rk_tape *tape, rk_tape_place place) {
    if (rk_tape_place_is_before(place, rk_tape_end(tape))) {
        remove_segments(tape, place.serial - tape->first_serial + 1, tape->segments.count);
        rk_segment_cut(rk_tape_segment(tape, place.serial), place.position);
        rk_array_push(&tape->cuts, place);
    }
}

void rk_tape_forget_before(rk_tape *tape, rk_tape_place place) {
    remove_segments(tape, 0, place.serial - tape->first_serial);
    tape->first_serial = place.serial;
    rk_segment_forget_before(tape->segments.items[0], place.position);
}

size_t rk_tape_bytes(const rk_tape *tape) {
    size_t bytes = 0;
    for (size_t i = 0; i < tape->segments.count; i++) {
        bytes += rk_segment_bytes(tape->segments.items[i]);
    }
    return bytes;
}
