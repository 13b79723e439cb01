#include "sim/tape/recorder.h"

#include "base/numbers.h"
#include "base/os/file.h"
#include "sim/codes.h"
#include "sim/tape/blocks.h"

enum { BLOCK_HEADER_SIZE = 12 };

/// Returns where it starts.
static size_t begin_block(rk_text *out) {
    const uint8_t header[BLOCK_HEADER_SIZE] = {0};
    rk_text_append_bytes(out, header, sizeof header);
    return out->count - sizeof header;
}

static void end_block(rk_text *out, size_t start, rk_block_kind kind) {
    const uint32_t size = (uint32_t)(out->count - start - BLOCK_HEADER_SIZE);
    const uint32_t header[] = {kind, size, rk_block_header_check(kind, size)};
    memcpy(out->items + start, header, sizeof header);
    rk_put_uint(out, rk_hash_bytes(out->items + start + BLOCK_HEADER_SIZE, size), 8);
}

static bool check_keyframe(const rk_keyframe *keyframe, rk_error *err) {
    return (keyframe != NULL && keyframe->size < RK_MAX_FILE_SIZE) ||
           rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){0}, "%s",
                   keyframe != NULL ? "the world is too large for a recording or a save; keep it under 1 GiB"
                                    : "the game has kept no state to start from; raise history.memory_mb");
}

static void put_keyframe(rk_recorder *recorder, const rk_keyframe *keyframe, rk_text *out) {
    rk_put_uint(out, keyframe->hash, 8);
    rk_text_append_bytes(out, keyframe->snapshot, keyframe->size);
    recorder->keyframed = keyframe->position;
}

static bool write_segment(rk_recorder *recorder, const rk_tape *tape, rk_tape_place start, rk_text *out,
                          rk_error *err) {
    const rk_segment *segment = rk_tape_segment(tape, start.serial);
    const rk_keyframe *keyframe = rk_segment_keyframe_at(segment, start.position);
    if (!check_keyframe(keyframe, err)) {
        return false;
    }
    // What an earlier scene handed over is only in the keyframe, once that scene is left out.
    const bool needs_keyframe =
        start.position > segment->first || (start.serial == recorder->start.serial && start.serial > 0);
    const size_t block = begin_block(out);
    rk_put_uint(out, needs_keyframe ? RK_ORIGIN_STATE : segment->origin, 1);
    rk_put_uint(out, rk_segment_age_at(segment, start.position), 8);
    rk_text_append_bytes(out, segment->terms.bytes, segment->terms.size);
    put_keyframe(recorder, keyframe, out);
    end_block(out, block, RK_BLOCK_SEGMENT);
    recorder->written = start;
    recorder->hashed = start.position;
    return true;
}

/// Writes how many items lie from `first` up to `end`, and has `i` go through them.
#define EACH_COUNTED(i, list, first, end, out)                                                                         \
    rk_put_uint((out), RK_INDEX_AT((list), (end)) - RK_INDEX_AT((list), (first)), 4);                                  \
    for (size_t i = RK_INDEX_AT((list), (first)), i##_end = RK_INDEX_AT((list), (end)); (i) < i##_end; (i)++)

static void put_detours(const rk_segment *segment, uint64_t first, uint64_t end, rk_text *out) {
    EACH_COUNTED(i, &segment->detours, first, end, out) {
        const rk_detour *detour = &segment->detours.items[i];
        rk_put_uint(out, detour->position - first, 4);
        rk_put_uint(out, detour->kind, 1);
        if (detour->kind == RK_DETOUR_REWIND) {
            rk_put_uint(out, detour->tick, 8);
            rk_put_uint(out, detour->duration, 4);
        } else {
            rk_put_string(out, detour->edit);
        }
    }
}

static void put_inputs(const rk_segment *segment, uint64_t first, uint64_t end, rk_text *out) {
    EACH_COUNTED(i, &segment->inputs, first, end, out) {
        const rk_input_change *change = &segment->inputs.items[i];
        rk_put_uint(out, change->tick - first, 4);
        rk_put_uint(out, change->player, 1);
        rk_put_uint(out, change->action, 1);
        rk_put_uint(out, (uint16_t)change->level, 2);
    }
}

static void put_entries(const rk_segment *segment, uint64_t first, uint64_t end, rk_text *out) {
    EACH_COUNTED(i, &segment->entries, first, end, out) {
        const rk_taped_entry *entry = &segment->entries.items[i];
        rk_put_uint(out, entry->position - first, 4);
        rk_put_uint(out, entry->player, 1);
        rk_put_uint(out, entry->kind, 1);
        if (rk_entry_has_value(entry->kind)) {
            rk_put_uint(out, entry->schema, 4);
            rk_text_append_bytes(out, segment->values.items + entry->offset,
                                 rk_schema_packed_size(&segment->terms.schemas[entry->schema]));
        }
    }
}

static void write_steps(rk_recorder *recorder, const rk_segment *segment, uint64_t end, rk_text *out) {
    const uint64_t first = recorder->written.position;
    // A tick is written before it runs, so its hash may come a block late.
    const uint64_t first_hash = rk_later(recorder->hashed + 1, first);
    if (end == first && (first_hash > end || rk_segment_hash_at(segment, end) == NULL)) {
        return;
    }
    const size_t block = begin_block(out);
    rk_put_uint(out, end - first, 4);
    put_detours(segment, first, end, out);
    put_inputs(segment, first, end, out);
    put_entries(segment, first, end, out);
    EACH_COUNTED(i, &segment->hashes, first_hash, end + 1, out) {
        recorder->hashed = segment->hashes.items[i].position;
        rk_put_uint(out, recorder->hashed - first, 4);
        rk_put_uint(out, segment->hashes.items[i].hash, 8);
    }
    end_block(out, block, RK_BLOCK_STEPS);
    recorder->written.position = end;
}

static bool write_up_to(rk_recorder *recorder, const rk_segment *segment, uint64_t end, rk_text *out, rk_error *err) {
    const uint64_t first_keyframe = rk_later(recorder->keyframed + 1, recorder->written.position);
    for (size_t i = RK_INDEX_AT(&segment->keyframes, first_keyframe);
         i < segment->keyframes.count && segment->keyframes.items[i].position <= end; i++) {
        const rk_keyframe *keyframe = &segment->keyframes.items[i];
        if (!keyframe->is_milestone) {
            continue;
        }
        if (!check_keyframe(keyframe, err)) {
            return false;
        }
        write_steps(recorder, segment, keyframe->position, out);
        const size_t block = begin_block(out);
        put_keyframe(recorder, keyframe, out);
        end_block(out, block, RK_BLOCK_KEYFRAME);
    }
    write_steps(recorder, segment, end, out);
    return true;
}

bool rk_recorder_begin(rk_recorder *recorder, const rk_tape *tape, rk_tape_kind kind, rk_tape_place start, rk_text *out,
                       rk_error *err) {
    *recorder = (rk_recorder){.start = start, .cuts_seen = tape->cuts.count};
    rk_text_append(out, rk_tape_magic(kind));
    rk_put_uint(out, RK_TAPE_FORMAT, 4);
    return write_segment(recorder, tape, start, out, err);
}

static bool follow_cuts(rk_recorder *recorder, const rk_tape *tape, rk_text *out, rk_error *err) {
    rk_tape_place place = recorder->written;
    for (; recorder->cuts_seen < tape->cuts.count; recorder->cuts_seen++) {
        const rk_tape_place cut = tape->cuts.items[recorder->cuts_seen];
        place = rk_tape_place_is_before(cut, place) ? cut : place;
    }
    if (rk_tape_place_is_before(place, recorder->start)) {
        return rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){0},
                       "play went on from before the start of the recording; start another");
    }
    if (rk_tape_place_is_before(place, recorder->written)) {
        const size_t block = begin_block(out);
        rk_put_uint(out, place.serial - recorder->start.serial, 4);
        rk_put_uint(out, place.position - recorder->start.position, 8);
        end_block(out, block, RK_BLOCK_CUT);
        recorder->written = place;
        recorder->hashed = place.position;
        recorder->keyframed = place.position;
    }
    return true;
}

bool rk_recorder_follow(rk_recorder *recorder, const rk_tape *tape, rk_tape_place end, rk_text *out, rk_error *err) {
    bool ok = follow_cuts(recorder, tape, out, err);
    while (ok && recorder->written.serial < end.serial) {
        const rk_segment *segment = rk_tape_segment(tape, recorder->written.serial);
        ok = write_up_to(recorder, segment, segment->end, out, err) &&
             write_segment(recorder, tape, (rk_tape_place){recorder->written.serial + 1, segment->end}, out, err);
    }
    return ok && (rk_tape_place_is_before(end, recorder->written) ||
                  write_up_to(recorder, rk_tape_segment(tape, end.serial), end.position, out, err));
}

void rk_recorder_end(rk_text *out) {
    end_block(out, begin_block(out), RK_BLOCK_END);
}

bool rk_tape_save(const rk_tape *tape, rk_tape_kind kind, rk_tape_place start, rk_tape_place end, const char *path,
                  rk_error *err) {
    rk_recorder recorder;
    rk_text out = {0};
    bool ok = rk_recorder_begin(&recorder, tape, kind, start, &out, err) &&
              rk_recorder_follow(&recorder, tape, end, &out, err);
    rk_recorder_end(&out);
    ok = ok && rk_write_file(path, out.items, out.count, err);
    rk_array_free(&out);
    return ok;
}
