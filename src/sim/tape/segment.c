#include "sim/tape/segment.h"

#include "base/numbers.h"
#include "sim/sim.h"

size_t rk_index_at_(const void *items, size_t count, size_t item_size, uint64_t position) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * item_size) < position) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

rk_segment *rk_segment_create(uint64_t position, uint64_t tick) {
    rk_segment *segment = RK_NEW(rk_segment, 1);
    segment->first = position;
    segment->end = position;
    segment->first_tick = tick;
    segment->first_age = tick;
    segment->start_tick = tick;
    segment->forgotten_highest = tick;
    return segment;
}

static void remove_detours(rk_segment *segment, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        char *edit = segment->detours.items[i].edit;
        segment->held_bytes -= edit != NULL ? strlen(edit) : 0;
        free(edit);
    }
    rk_array_remove(&segment->detours, first, end - first);
}

static void remove_keyframes(rk_segment *segment, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        segment->held_bytes -= segment->keyframes.items[i].size;
        free(segment->keyframes.items[i].snapshot);
    }
    rk_array_remove(&segment->keyframes, first, end - first);
}

void rk_segment_remove_keyframe(rk_segment *segment, size_t index) {
    remove_keyframes(segment, index, index + 1);
}

void rk_segment_destroy(rk_segment *segment) {
    remove_detours(segment, 0, segment->detours.count);
    remove_keyframes(segment, 0, segment->keyframes.count);
    rk_array_free(&segment->inputs);
    rk_array_free(&segment->entries);
    rk_array_free(&segment->values);
    rk_array_free(&segment->detours);
    rk_array_free(&segment->hashes);
    rk_array_free(&segment->keyframes);
    rk_arena_free(&segment->arena);
    free(segment);
}

#define BYTES_OF(list) ((list).count * sizeof *(list).items)

size_t rk_segment_bytes(const rk_segment *segment) {
    // The terms are there twice: as bytes, and taken apart.
    return sizeof *segment + 2 * segment->terms.size + segment->held_bytes + BYTES_OF(segment->inputs) +
           BYTES_OF(segment->entries) + BYTES_OF(segment->values) + BYTES_OF(segment->detours) +
           BYTES_OF(segment->hashes) + BYTES_OF(segment->keyframes);
}

static const rk_detour *detour_before(const rk_segment *segment, uint64_t position) {
    const size_t next = RK_INDEX_AT(&segment->detours, position);
    return next > 0 ? &segment->detours.items[next - 1] : NULL;
}

uint64_t rk_segment_tick_at(const rk_segment *segment, uint64_t position) {
    const rk_detour *last = detour_before(segment, position);
    return last != NULL ? last->tick + (position - last->position - 1)
                        : segment->first_tick + (position - segment->first);
}

uint64_t rk_segment_highest_tick_at(const rk_segment *segment, uint64_t position) {
    const rk_detour *last = detour_before(segment, position);
    const uint64_t before = last != NULL ? last->highest_tick : segment->forgotten_highest;
    return rk_later(before, rk_segment_tick_at(segment, position));
}

#define ITEM_AT(list, index, wanted)                                                                                   \
    ((index) < (list).count && (list).items[index].position == (wanted) ? &(list).items[index] : NULL)

const rk_detour *rk_segment_detour_at(const rk_segment *segment, uint64_t position) {
    const size_t index = RK_INDEX_AT(&segment->detours, position);
    return ITEM_AT(segment->detours, index, position);
}

const rk_hash_mark *rk_segment_hash_at(const rk_segment *segment, uint64_t position) {
    const size_t index = RK_INDEX_AT(&segment->hashes, position);
    return ITEM_AT(segment->hashes, index, position);
}

const rk_keyframe *rk_segment_keyframe_at(const rk_segment *segment, uint64_t position) {
    const size_t index = RK_INDEX_AT(&segment->keyframes, position);
    return ITEM_AT(segment->keyframes, index, position);
}

const rk_keyframe *rk_segment_find_start(const rk_segment *segment, uint64_t position, uint64_t tick) {
    size_t detour = RK_INDEX_AT(&segment->detours, position);
    for (size_t i = RK_INDEX_AT(&segment->keyframes, position + 1); i-- > 0;) {
        const rk_keyframe *keyframe = &segment->keyframes.items[i];
        for (; detour > 0 && segment->detours.items[detour - 1].position >= keyframe->position; detour--) {
            tick = rk_earlier(tick, segment->detours.items[detour - 1].tick);
        }
        if (rk_segment_tick_at(segment, keyframe->position) <= tick) {
            return keyframe;
        }
    }
    return NULL;
}

static void add_detour(rk_segment *segment, rk_detour detour) {
    detour.position = segment->end;
    detour.highest_tick = rk_segment_highest_tick_at(segment, segment->end);
    rk_array_push(&segment->detours, detour);
    segment->end++;
}

void rk_segment_add_rewind(rk_segment *segment, uint64_t tick, uint32_t duration) {
    const uint64_t depth = rk_segment_highest_tick_at(segment, segment->end) - tick;
    segment->deepest_rewind = rk_later(segment->deepest_rewind, depth);
    add_detour(segment, (rk_detour){.kind = RK_DETOUR_REWIND, .duration = duration, .tick = tick});
}

void rk_segment_add_edit(rk_segment *segment, const char *edit) {
    segment->held_bytes += strlen(edit);
    add_detour(segment, (rk_detour){.kind = RK_DETOUR_EDIT,
                                    .tick = rk_segment_tick_at(segment, segment->end),
                                    .edit = rk_copy_string(edit)});
}

void rk_segment_add_hash(rk_segment *segment, uint64_t hash) {
    if (segment->end > segment->first && rk_segment_hash_at(segment, segment->end) == NULL) {
        rk_array_push(&segment->hashes, (rk_hash_mark){segment->end, hash});
    }
}

void rk_segment_put_keyframe(rk_segment *segment, rk_keyframe keyframe) {
    const size_t index = RK_INDEX_AT(&segment->keyframes, keyframe.position);
    rk_keyframe *present = ITEM_AT(segment->keyframes, index, keyframe.position);
    if (present != NULL) {
        present->is_milestone |= keyframe.is_milestone;
        free(keyframe.snapshot);
        return;
    }
    segment->held_bytes += keyframe.size;
    rk_array_insert(&segment->keyframes, index, keyframe);
}

void rk_segment_take_keyframe(rk_segment *segment, uint64_t position, rk_sim *sim, bool is_milestone) {
    rk_keyframe keyframe = {.position = position, .hash = rk_sim_hash(sim), .is_milestone = is_milestone};
    uint8_t *snapshot = rk_sim_save(sim, &keyframe.size);
    // It has grown by doubling.
    keyframe.snapshot = rk_realloc(snapshot, 1, keyframe.size);
    rk_segment_put_keyframe(segment, keyframe);
}

/// Where the values of the entries from `index` on start.
static size_t values_from(const rk_segment *segment, size_t index) {
    return index < segment->entries.count ? segment->entries.items[index].offset : segment->values.count;
}

void rk_segment_cut(rk_segment *segment, uint64_t position) {
    const size_t entry_count = RK_INDEX_AT(&segment->entries, position);
    segment->values.count = values_from(segment, entry_count);
    segment->entries.count = entry_count;
    segment->inputs.count = RK_INDEX_AT(&segment->inputs, position);
    segment->hashes.count = RK_INDEX_AT(&segment->hashes, position + 1);
    remove_detours(segment, RK_INDEX_AT(&segment->detours, position), segment->detours.count);
    remove_keyframes(segment, RK_INDEX_AT(&segment->keyframes, position + 1), segment->keyframes.count);
    segment->end = position;
}

static void forget_entries_before(rk_segment *segment, uint64_t position) {
    const size_t count = RK_INDEX_AT(&segment->entries, position);
    const size_t bytes = values_from(segment, count);
    rk_array_remove(&segment->entries, 0, count);
    rk_array_remove(&segment->values, 0, bytes);
    for (size_t i = 0; i < segment->entries.count; i++) {
        segment->entries.items[i].offset -= bytes;
    }
}

void rk_segment_forget_before(rk_segment *segment, uint64_t position) {
    const uint64_t tick = rk_segment_tick_at(segment, position);
    segment->forgotten_highest = rk_segment_highest_tick_at(segment, position);
    segment->first_age = rk_segment_age_at(segment, position);
    segment->origin = position > segment->first ? RK_ORIGIN_STATE : segment->origin;
    segment->first = position;
    segment->first_tick = tick;

    const size_t inputs = RK_INDEX_AT(&segment->inputs, position);
    const size_t hashes = RK_INDEX_AT(&segment->hashes, position + 1);
    rk_array_remove(&segment->inputs, 0, inputs);
    rk_array_remove(&segment->hashes, 0, hashes);
    forget_entries_before(segment, position);
    remove_detours(segment, 0, RK_INDEX_AT(&segment->detours, position));
    const bool keeps_any = rk_segment_keyframe_at(segment, position) != NULL;
    remove_keyframes(segment, 0, keeps_any ? RK_INDEX_AT(&segment->keyframes, position) : segment->keyframes.count);
}

void rk_segment_move(rk_segment *segment, uint64_t first) {
    // It wraps round for a move back.
    const uint64_t distance = first - segment->first;
    segment->first += distance;
    segment->end += distance;
    for (size_t i = 0; i < segment->inputs.count; i++) {
        segment->inputs.items[i].tick += distance;
    }
    for (size_t i = 0; i < segment->entries.count; i++) {
        segment->entries.items[i].position += distance;
    }
    for (size_t i = 0; i < segment->detours.count; i++) {
        segment->detours.items[i].position += distance;
    }
    for (size_t i = 0; i < segment->hashes.count; i++) {
        segment->hashes.items[i].position += distance;
    }
    for (size_t i = 0; i < segment->keyframes.count; i++) {
        segment->keyframes.items[i].position += distance;
    }
}
