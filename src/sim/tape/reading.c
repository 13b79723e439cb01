// From a recording or a save to a tape.
#include "base/os/file.h"
#include "sim/codes.h"
#include "sim/snapshot.h"
#include "sim/tape/blocks.h"

enum { CHECKSUM_SIZE = 8, SMALLEST_DETOUR = 9, INPUT_SIZE = 8, SMALLEST_ENTRY = 6, HASH_SIZE = 12 };
/// Leaves room for all the steps that a file can hold.
#define LATEST_TICK (UINT64_C(1) << 62)

static rk_segment *last_segment(const rk_tape *tape) {
    return tape->segments.items[tape->segments.count - 1];
}

/// The rest of the block. It still points into that.
static rk_reader take_snapshot(rk_reader *block, uint64_t *hash, uint64_t *tick) {
    *hash = rk_take_uint(block, 8);
    const size_t size = block->left;
    const rk_reader snapshot = {.at = rk_take_bytes(block, size), .left = size};
    *tick = block->is_spoilt ? UINT64_MAX : rk_snapshot_tick(snapshot);
    rk_reader_expect(block, *tick <= LATEST_TICK);
    return snapshot;
}

static void add_keyframe(rk_segment *segment, rk_reader snapshot, uint64_t hash) {
    uint8_t *copy = memcpy(rk_realloc(NULL, 1, snapshot.left), snapshot.at, snapshot.left);
    rk_segment_put_keyframe(segment, (rk_keyframe){segment->end, hash, copy, snapshot.left, .is_milestone = true});
}

static void read_keyframe(rk_segment *segment, rk_reader *block) {
    uint64_t hash = 0;
    uint64_t tick = 0;
    const rk_reader snapshot = take_snapshot(block, &hash, &tick);
    if (rk_reader_expect(block, tick == rk_segment_tick_at(segment, segment->end))) {
        add_keyframe(segment, snapshot, hash);
    }
}

static bool may_start(const rk_tape *tape, uint64_t origin, uint64_t tick) {
    if (origin != RK_ORIGIN_SCENE) {
        return origin == RK_ORIGIN_STATE || origin == RK_ORIGIN_RELOAD;
    }
    return tick == (tape->segments.count > 0 ? rk_segment_tick_at(last_segment(tape), last_segment(tape)->end) : 0);
}

static void read_segment(rk_tape *tape, rk_reader *block) {
    const uint64_t origin = rk_take_uint(block, 1);
    const uint64_t age = rk_take_uint(block, 8);
    rk_arena arena = {0};
    const rk_terms terms = rk_terms_read(block, &arena);
    uint64_t hash = 0;
    uint64_t tick = 0;
    const rk_reader snapshot = take_snapshot(block, &hash, &tick);
    if (!rk_reader_expect(block, may_start(tape, origin, tick))) {
        rk_arena_free(&arena);
        return;
    }
    rk_segment *segment = rk_segment_create(0, tick);
    segment->origin = (rk_origin)origin;
    segment->first_age = age;
    segment->terms = terms;
    segment->arena = arena;
    rk_tape_append(tape, segment);
    add_keyframe(segment, snapshot, hash);
}

static void read_detour(rk_segment *segment, rk_reader *block, rk_arena *scratch) {
    const uint64_t kind = rk_take_uint(block, 1);
    if (kind == RK_DETOUR_EDIT) {
        const char *edit = rk_take_string(block, scratch);
        rk_segment_add_edit(segment, block->is_spoilt ? "" : edit);
        return;
    }
    const uint64_t tick = rk_take_uint(block, 8);
    const uint32_t duration = (uint32_t)rk_take_uint(block, 4);
    if (rk_reader_expect(block, kind == RK_DETOUR_REWIND && tick >= segment->start_tick &&
                                    tick < rk_segment_tick_at(segment, segment->end))) {
        rk_segment_add_rewind(segment, tick, duration);
    }
}

static void read_detours(rk_segment *segment, rk_reader *block, uint64_t end) {
    const uint64_t first = segment->end;
    rk_arena scratch = {0};
    for (uint32_t left = rk_take_count(block, SMALLEST_DETOUR); left > 0; left--) {
        const uint64_t position = first + rk_take_uint(block, 4);
        if (!rk_reader_expect(block, position >= segment->end && position < end)) {
            break;
        }
        segment->end = position;
        read_detour(segment, block, &scratch);
    }
    segment->end = end;
    rk_arena_free(&scratch);
}

static void read_inputs(rk_segment *segment, rk_reader *block, uint64_t first) {
    const rk_terms *terms = &segment->terms;
    uint64_t previous = first;
    for (uint32_t left = rk_take_count(block, INPUT_SIZE); left > 0; left--) {
        rk_input_change change = {.tick = first + rk_take_uint(block, 4)};
        change.player = (uint8_t)rk_take_uint(block, 1);
        change.action = (uint8_t)rk_take_uint(block, 1);
        change.level = (int16_t)rk_take_uint(block, 2);
        if (!rk_reader_expect(block, change.tick >= previous && change.tick < segment->end &&
                                         change.player < terms->player_count && change.action < terms->action_count &&
                                         rk_action_accepts(terms->actions[change.action], change.level))) {
            return;
        }
        previous = change.tick;
        rk_array_push(&segment->inputs, change);
    }
}

static void read_value(rk_segment *segment, rk_reader *block, rk_taped_entry *entry) {
    entry->schema = (uint32_t)rk_take_uint(block, 4);
    if (!rk_reader_expect(block, entry->schema < segment->terms.schema_count)) {
        return;
    }
    const size_t size = rk_schema_packed_size(&segment->terms.schemas[entry->schema]);
    const uint8_t *value = rk_take_bytes(block, size);
    // One more, so that even a value of no size has an address.
    rk_array_reserve(&segment->values, segment->values.count + size + 1);
    if (value != NULL) {
        memcpy(segment->values.items + segment->values.count, value, size);
        segment->values.count += size;
    }
}

static void read_entries(rk_segment *segment, rk_reader *block, uint64_t first) {
    rk_entry_tally so_far = {.most_join_data = segment->terms.schema_count};
    for (uint32_t left = rk_take_count(block, SMALLEST_ENTRY); left > 0; left--) {
        rk_taped_entry entry = {.position = first + rk_take_uint(block, 4), .offset = segment->values.count};
        entry.player = (uint32_t)rk_take_uint(block, 1);
        entry.kind = (rk_entry_kind)rk_take_uint(block, 1);
        if (rk_entry_has_value(entry.kind)) {
            read_value(segment, block, &entry);
        }
        const rk_log_entry logged = {entry.position, entry.player, entry.kind};
        if (!rk_reader_expect(block, entry.position < segment->end && entry.player < segment->terms.player_count &&
                                         rk_entry_may_follow(&so_far, logged))) {
            return;
        }
        rk_array_push(&segment->entries, entry);
    }
}

static void read_hashes(rk_segment *segment, rk_reader *block, uint64_t first) {
    for (uint32_t left = rk_take_count(block, HASH_SIZE); left > 0; left--) {
        rk_hash_mark mark = {.position = first + rk_take_uint(block, 4)};
        mark.hash = rk_take_uint(block, 8);
        const size_t count = segment->hashes.count;
        const uint64_t previous = count > 0 ? segment->hashes.items[count - 1].position : segment->first;
        if (!rk_reader_expect(block, mark.position > previous && mark.position <= segment->end)) {
            return;
        }
        rk_array_push(&segment->hashes, mark);
    }
}

static void read_steps(rk_segment *segment, rk_reader *block) {
    const uint64_t first = segment->end;
    read_detours(segment, block, first + rk_take_uint(block, 4));
    read_inputs(segment, block, first);
    read_entries(segment, block, first);
    read_hashes(segment, block, first);
}

static void read_cut(rk_tape *tape, rk_reader *block) {
    rk_tape_place place = {.serial = rk_take_uint(block, 4)};
    place.position = rk_tape_start(tape).position + rk_take_uint(block, 8);
    const rk_segment *segment = place.serial < tape->segments.count ? tape->segments.items[place.serial] : NULL;
    if (rk_reader_expect(block,
                         segment != NULL && place.position >= segment->first && place.position <= segment->end)) {
        rk_tape_cut(tape, place);
    }
}

static void read_block(rk_tape *tape, uint32_t kind, rk_reader *block) {
    if (!rk_reader_expect(block, tape->is_cut_off && (kind == RK_BLOCK_SEGMENT || tape->segments.count > 0))) {
        return;
    }
    switch (kind) {
    case RK_BLOCK_SEGMENT:
        read_segment(tape, block);
        break;
    case RK_BLOCK_STEPS:
        read_steps(last_segment(tape), block);
        break;
    case RK_BLOCK_KEYFRAME:
        read_keyframe(last_segment(tape), block);
        break;
    case RK_BLOCK_CUT:
        read_cut(tape, block);
        break;
    default:
        rk_reader_expect(block, kind == RK_BLOCK_END);
        tape->is_cut_off = false;
        break;
    }
    rk_reader_expect(block, block->left == 0);
}

static const char *noun_of(rk_tape_kind kind) {
    return kind == RK_TAPE_SAVE ? "save" : "recording";
}

static bool read_blocks(rk_tape *tape, rk_tape_kind tape_kind, rk_reader *file, size_t file_size, rk_error *err) {
    tape->is_cut_off = true;
    while (file->left > 0) {
        const size_t offset = file_size - file->left;
        const uint32_t kind = (uint32_t)rk_take_uint(file, 4);
        const uint32_t size = (uint32_t)rk_take_uint(file, 4);
        const bool header_is_whole = rk_take_uint(file, 4) == rk_block_header_check(kind, size);
        const bool may_be_cut = tape->is_cut_off && (file->is_spoilt || header_is_whole);
        rk_reader block = {.at = rk_take_bytes(file, size), .left = size};
        const uint64_t checksum = rk_take_uint(file, CHECKSUM_SIZE);
        if (file->is_spoilt && may_be_cut) {
            break;
        }
        if (rk_reader_expect(&block,
                             !file->is_spoilt && header_is_whole && checksum == rk_hash_bytes(block.at, size))) {
            read_block(tape, kind, &block);
        }
        if (block.is_spoilt) {
            return rk_fail(err, RK_CODE_TAPE_DAMAGED, (rk_place){.file = tape->path},
                           "the %s is damaged in the block at byte %zu; use another copy", noun_of(tape_kind), offset);
        }
    }
    return true;
}

static bool read_header(rk_tape_kind kind, rk_reader *file, rk_place place, rk_error *err) {
    const rk_tape_kind other = kind == RK_TAPE_SAVE ? RK_TAPE_RECORDING : RK_TAPE_SAVE;
    const uint8_t *magic = rk_take_bytes(file, RK_TAPE_MAGIC_SIZE);
    const uint64_t format = rk_take_uint(file, 4);
    if (file->is_spoilt || memcmp(magic, rk_tape_magic(kind), RK_TAPE_MAGIC_SIZE) != 0 || format == 0) {
        const bool is_other = !file->is_spoilt && memcmp(magic, rk_tape_magic(other), RK_TAPE_MAGIC_SIZE) == 0;
        return rk_fail(err, RK_CODE_TAPE_FOREIGN, place, "this is %s%s%snot a Retick %s; name a file that %s wrote",
                       is_other ? "a " : "", is_other ? noun_of(other) : "", is_other ? ", " : "", noun_of(kind),
                       kind == RK_TAPE_SAVE ? "rk_game_save" : "`retick run --record`");
    }
    return format <= RK_TAPE_FORMAT ||
           rk_fail(err, RK_CODE_TAPE_NEWER, place,
                   "the %s is in format %llu, and this engine reads up to %d; update Retick", noun_of(kind),
                   (unsigned long long)format, RK_TAPE_FORMAT);
}

static bool check_whole(const rk_tape *tape, rk_tape_kind kind, rk_error *err) {
    const rk_place place = {.file = tape->path};
    if (tape->segments.count == 0 || (kind == RK_TAPE_SAVE && tape->is_cut_off)) {
        return rk_fail(err, RK_CODE_TAPE_CUT_OFF, place, "the %s is cut off%s; use a whole copy", noun_of(kind),
                       kind == RK_TAPE_SAVE ? "" : " before its first tick");
    }
    const rk_segment *last = last_segment(tape);
    return kind != RK_TAPE_SAVE || (tape->segments.count == 1 && rk_segment_keyframe_at(last, last->end) != NULL) ||
           rk_fail(err, RK_CODE_TAPE_DAMAGED, place, "the save does not end with a state; use another copy");
}

bool rk_tape_read(rk_tape *tape, rk_tape_kind kind, rk_reader bytes, const char *path, rk_error *err) {
    const size_t size = bytes.left;
    *tape = (rk_tape){.path = rk_copy_string(path)};
    const bool ok = read_header(kind, &bytes, (rk_place){.file = path}, err) &&
                    read_blocks(tape, kind, &bytes, size, err) && check_whole(tape, kind, err);
    if (!ok) {
        rk_tape_free(tape);
    }
    return ok;
}

bool rk_tape_load(rk_tape *tape, rk_tape_kind kind, const char *path, rk_error *err) {
    rk_text bytes = {0};
    *tape = (rk_tape){0};
    const bool ok = rk_read_file(path, &bytes, err) &&
                    rk_tape_read(tape, kind, (rk_reader){(const uint8_t *)bytes.items, bytes.count}, path, err);
    rk_array_free(&bytes);
    return ok;
}
