#include "sim/tape/budget.h"

#include "base/numbers.h"

enum {
    MOST_KEYFRAMES = 4096, ///< Each thinning looks at them all.
    WIDEST_GAP_SECONDS = 60,
    HALF_DENSITY_SECONDS = 1800, ///< So far from the focus, keyframes are half as dense as beside it.
    RECENT_SECONDS = 60,         ///< Nearer than this, they are denser the nearer they are.
    SPARED_AT_FOCUS = 2,
};

typedef struct census {
    size_t bytes, keyframe_bytes, keyframe_count;
    // The keyframe that would be missed least.
    rk_segment *segment;
    size_t index;
    double loss;
    bool leaves_wide_gap;
} census;

static bool is_among_last_before(const rk_segment *segment, size_t index, uint64_t position, size_t count) {
    const size_t later = index + count;
    return segment->keyframes.items[index].position <= position &&
           (later < segment->keyframes.count ? segment->keyframes.items[later].position : segment->end + 1) > position;
}

/// Unless one lasts until what must be kept can start from it, a full tape never gets to forget. In a loop nothing is
/// forgotten, and the anchor has its room.
static bool is_next_to_start_from(const rk_keyframe *keyframe, const rk_tape_budget *budget) {
    return keyframe[-1].position == budget->kept.position && budget->anchor == budget->focus;
}

static void consider(census *found, rk_segment *segment, size_t index, const rk_tape_budget *budget) {
    const rk_keyframe *keyframe = &segment->keyframes.items[index];
    if (is_among_last_before(segment, index, budget->focus, SPARED_AT_FOCUS) ||
        is_among_last_before(segment, index, budget->anchor, 1) || is_next_to_start_from(keyframe, budget)) {
        return;
    }
    const uint64_t rate = segment->terms.tick_rate;
    const uint64_t next = index + 1 < segment->keyframes.count ? keyframe[1].position : segment->end;
    const uint64_t gap = next - keyframe[-1].position;
    const uint64_t distance = rk_since(budget->focus, keyframe->position) + rk_since(keyframe->position, budget->focus);
    const uint64_t recent = RECENT_SECONDS * rate;
    const double remoteness = (double)(rk_earlier(distance, recent) + 1) / (double)recent;
    const double loss = (double)gap / ((double)(distance + HALF_DENSITY_SECONDS * rate) * remoteness);
    if (found->segment == NULL || loss < found->loss) {
        found->segment = segment;
        found->index = index;
        found->loss = loss;
        found->leaves_wide_gap = gap > WIDEST_GAP_SECONDS * rate;
    }
}

static census take_census(const rk_tape *tape, const rk_tape_budget *budget) {
    census found = {.bytes = rk_tape_bytes(tape)};
    for (size_t i = 0; i < tape->segments.count; i++) {
        rk_segment *segment = tape->segments.items[i];
        found.keyframe_count += segment->keyframes.count;
        for (size_t j = 0; j < segment->keyframes.count; j++) {
            found.keyframe_bytes += segment->keyframes.items[j].size;
            if (j > 0) {
                consider(&found, segment, j, budget);
            }
        }
    }
    return found;
}

/// The second place from which all the rest can be played, or the start of the tape if there is none before `kept`.
static rk_tape_place next_start(const rk_tape *tape, rk_tape_place kept) {
    const rk_segment *segment = tape->segments.items[0];
    const bool is_last = kept.serial == tape->first_serial;
    const uint64_t limit = is_last ? kept.position : segment->end;
    for (size_t i = 1; i < segment->keyframes.count && segment->keyframes.items[i].position <= limit; i++) {
        const uint64_t position = segment->keyframes.items[i].position;
        const uint64_t tick = rk_segment_tick_at(segment, position);
        size_t later = RK_INDEX_AT(&segment->detours, position);
        while (later < segment->detours.count && segment->detours.items[later].tick >= tick) {
            later++;
        }
        if (later == segment->detours.count) {
            return (rk_tape_place){tape->first_serial, position};
        }
    }
    return is_last ? rk_tape_start(tape) : (rk_tape_place){tape->first_serial + 1, segment->end};
}

static bool forget_oldest(rk_tape *tape, rk_tape_place kept) {
    const rk_tape_place start = next_start(tape, kept);
    const bool is_later = rk_tape_place_is_before(rk_tape_start(tape), start);
    if (is_later) {
        rk_tape_forget_before(tape, start);
    }
    return is_later;
}

void rk_tape_fit(rk_tape *tape, const rk_tape_budget *budget) {
    for (;;) {
        const census found = take_census(tape, budget);
        if (found.bytes <= budget->bytes && found.keyframe_count <= MOST_KEYFRAMES) {
            return;
        }
        const bool would_rather_forget =
            found.segment == NULL || found.leaves_wide_gap || found.bytes - found.keyframe_bytes > budget->bytes / 2;
        if (would_rather_forget && forget_oldest(tape, budget->kept)) {
            continue;
        }
        if (found.segment == NULL) {
            return;
        }
        rk_segment_remove_keyframe(found.segment, found.index);
    }
}
