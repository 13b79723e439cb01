#include "host/crash/black_box.h"

#include "base/numbers.h"
#include "base/os/clock.h"
#include "base/os/shared_file.h"
#include "runtime/scene_instance.h"
#include "sim/sim.h"

enum {
    /// The reel starts again, from this far back, once it holds twice as much.
    SECONDS_KEPT = 30,
    NS_BETWEEN_KEYFRAMES = 250000000,
    /// Only `--record` has the tape take larger ones. The box would hold four.
    LARGEST_KEYFRAME = 256 << 20,
    LARGEST_BUFFER_KEPT = 64 << 10,
};

void rk_black_box_init(rk_black_box *box, rk_box_index *index) {
    *box = (rk_black_box){.index = index};
    index->reel_file = rk_shared_file_create("retick-reel", 0);
    index->keyframe_file = rk_shared_file_create("retick-keyframe", 0);
}

void rk_box_index_close(const rk_box_index *index) {
    rk_shared_file_close(index->reel_file);
    rk_shared_file_close(index->keyframe_file);
}

void rk_black_box_free(rk_black_box *box) {
    rk_box_index_close(box->index);
    rk_array_free(&box->bytes);
    rk_array_free(&box->forecast);
}

static rk_segment *segment_of(const rk_game *game) {
    return rk_tape_segment(game->timeline.tape, game->timeline.at.serial);
}

/// The position of the sim's state, which is one behind the timeline's just before a tick.
static uint64_t settled_position(const rk_game *game) {
    const rk_segment *segment = segment_of(game);
    const uint64_t position = game->timeline.at.position;
    const bool is_before_tick = !rk_online_is_in_match(game) && position > segment->first &&
                                game->scene->sim->now != rk_segment_tick_at(segment, position);
    return position - is_before_tick;
}

static const rk_keyframe *choose_start(const rk_game *game) {
    const rk_segment *segment = segment_of(game);
    const uint64_t position = settled_position(game);
    const uint64_t wanted =
        rk_since(rk_segment_tick_at(segment, position), (uint64_t)SECONDS_KEPT * game->settings.tick_rate);
    const rk_keyframe *start = rk_segment_find_start(segment, position, rk_later(wanted, segment->first_tick));
    start = start != NULL ? start : rk_segment_find_start(segment, position, UINT64_MAX);
    return start != NULL && start->size <= LARGEST_KEYFRAME ? start : NULL;
}

static bool rewinds_past_start(const rk_black_box *box, const rk_segment *segment, uint64_t position) {
    for (size_t i = RK_INDEX_AT(&segment->detours, box->recorder.written.position);
         i < RK_INDEX_AT(&segment->detours, position); i++) {
        if (segment->detours.items[i].tick < box->start_tick) {
            return true;
        }
    }
    return false;
}

static bool must_start_again(const rk_black_box *box, const rk_game *game) {
    const rk_tape_place at = game->timeline.at;
    const rk_tape_place start = box->recorder.start;
    if (!box->has_reel || at.serial != start.serial || settled_position(game) < start.position ||
        game->timeline.tape->cuts.count != box->recorder.cuts_seen ||
        rewinds_past_start(box, segment_of(game), at.position)) {
        return true;
    }
    const bool is_long = at.position - start.position >= 2 * (uint64_t)SECONDS_KEPT * game->settings.tick_rate;
    const rk_keyframe *later = is_long ? choose_start(game) : NULL;
    return later != NULL && later->position > start.position;
}

static bool start_again(rk_black_box *box, const rk_game *game) {
    const rk_keyframe *start = choose_start(game);
    box->written_size = 0;
    box->start_tick = start != NULL ? rk_segment_tick_at(segment_of(game), start->position) : 0;
    return start != NULL &&
           rk_recorder_begin(&box->recorder, game->timeline.tape, RK_TAPE_RECORDING,
                             (rk_tape_place){game->timeline.at.serial, start->position}, &box->bytes, NULL);
}

/// A second ahead, but in playback not past a step that may lead out of the reel, or put another state in place.
static uint64_t next_due(const rk_game *game) {
    const rk_segment *segment = segment_of(game);
    const uint64_t position = game->timeline.at.position;
    const size_t detour = RK_INDEX_AT(&segment->detours, position);
    const size_t keyframe = RK_INDEX_AT(&segment->keyframes, position);
    uint64_t due = position + game->settings.tick_rate;
    if (detour < segment->detours.count) {
        due = rk_earlier(due, segment->detours.items[detour].position);
    }
    if (game->timeline.is_astray && keyframe < segment->keyframes.count) {
        due = rk_earlier(due, segment->keyframes.items[keyframe].position);
    }
    return due;
}

static void write_keyframe(rk_black_box *box, const rk_keyframe *keyframe, bool is_astray) {
    rk_box_index *index = box->index;
    index->keyframe_size = 0;
    index->is_astray = is_astray;
    index->keyframe_steps = keyframe->position - box->recorder.start.position;
    index->keyframe_hash = keyframe->hash;
    if (rk_shared_file_write(index->keyframe_file, 0, keyframe->snapshot, keyframe->size)) {
        index->keyframe_size = keyframe->size;
    }
    box->keyframe_written_ns = rk_clock_ns();
}

static void refresh_keyframe(rk_black_box *box, const rk_game *game, bool has_new_keyframe) {
    const uint64_t position = settled_position(game);
    if (game->timeline.is_astray) {
        rk_keyframe present = {.position = position, .hash = rk_sim_hash(game->scene->sim)};
        present.snapshot = rk_sim_save(game->scene->sim, &present.size);
        write_keyframe(box, &present, true);
        free(present.snapshot);
        return;
    }
    if (box->index->is_astray) {
        box->index->keyframe_size = 0;
        box->index->is_astray = false;
    }
    if (has_new_keyframe && rk_clock_ns() - box->keyframe_written_ns > NS_BETWEEN_KEYFRAMES) {
        const rk_keyframe *last = rk_segment_find_start(segment_of(game), position, UINT64_MAX);
        if (last != NULL && !last->is_milestone && last->position > box->recorder.start.position) {
            write_keyframe(box, last, false);
        }
    }
}

static void note_recording(rk_black_box *box, const rk_timeline_state *timeline) {
    const rk_tape_place file = timeline->recording.recorder.start;
    const rk_tape_place reel = box->recorder.start;
    box->index->is_recorded = !timeline->is_playing_back && !rk_tape_place_is_before(reel, file);
    box->index->recorded_start = (rk_tape_place){reel.serial - file.serial, reel.position - file.position};
}

static void write_news(rk_black_box *box, const rk_game *game, bool has_new_keyframe) {
    const rk_timeline_state *timeline = &game->timeline;
    rk_box_index *index = box->index;
    box->due = next_due(game);
    box->bytes.count = 0;
    box->forecast.count = 0;
    const rk_tape_place end = {timeline->at.serial, rk_earlier(box->due, segment_of(game)->end)};
    // If this faults on a tape that game code has trampled, the box is still as it was.
    const bool is_new = must_start_again(box, game);
    const bool is_told = (!is_new || start_again(box, game)) &&
                         rk_recorder_follow(&box->recorder, timeline->tape, end, &box->bytes, NULL);
    index->reel_size = box->written_size;
    index->keyframe_size = is_new ? 0 : index->keyframe_size;
    box->has_reel =
        is_told && rk_shared_file_write(index->reel_file, box->written_size, box->bytes.items, box->bytes.count);
    box->written_size = box->has_reel ? box->written_size + box->bytes.count : 0;
    index->steps = timeline->at.position - box->recorder.start.position;
    index->reel_size = box->written_size;
    index->is_online = rk_online_is_in_match(game);
    index->has_recording = timeline->recording.stream != NULL;
    if (box->has_reel) {
        note_recording(box, timeline);
        refresh_keyframe(box, game, has_new_keyframe || is_new);
    }
    if (box->bytes.capacity > LARGEST_BUFFER_KEPT) {
        rk_array_free(&box->bytes);
    }
}

static bool has_same_counts(const rk_tape_counts *a, const rk_tape_counts *b) {
    return a->serial == b->serial && a->first == b->first && a->cuts == b->cuts && a->inputs == b->inputs &&
           a->entries == b->entries && a->detours == b->detours && a->keyframes == b->keyframes &&
           a->is_astray == b->is_astray;
}

void rk_black_box_follow(rk_black_box *box, rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = segment_of(game);
    const uint64_t position = timeline->at.position;
    const rk_tape_counts counts = {timeline->at.serial,      segment->first,         timeline->tape->cuts.count,
                                   segment->inputs.count,    segment->entries.count, segment->detours.count,
                                   segment->keyframes.count, timeline->is_astray};
    if (game == box->game && position - box->position <= 1 && position <= box->due &&
        has_same_counts(&counts, &box->counts)) {
        box->index->steps = position - box->recorder.start.position;
    } else {
        write_news(box, game, counts.keyframes != box->counts.keyframes);
        box->game = game;
        box->counts = counts;
    }
    box->position = position;
}

/// Where the steps that are not quiet end, and at least `least`.
static uint64_t end_of_news(const rk_segment *segment, uint64_t least) {
    const size_t inputs = segment->inputs.count;
    const size_t entries = segment->entries.count;
    return rk_later(least, rk_later(inputs > 0 ? segment->inputs.items[inputs - 1].tick + 1 : 0,
                                    entries > 0 ? segment->entries.items[entries - 1].position + 1 : 0));
}

void rk_black_box_forecast(void *black_box, rk_sim *sim) {
    rk_black_box *box = black_box;
    rk_game *game = box->game;
    if (!rk_online_is_in_match(game) || game->scene == NULL || sim != game->scene->sim) {
        return;
    }
    rk_black_box_follow(box, game);
    rk_segment *segment = segment_of(game);
    const uint64_t end = segment->end;
    const uint64_t end_tick = rk_segment_tick_at(segment, end);
    box->index->steps = rk_since(sim->now + 1, box->start_tick);
    if (!box->has_reel || sim->now < end_tick) {
        return;
    }
    // The tape has them only for this moment, so that the recorder can tell them.
    rk_segment_add_ticks(segment, sim, sim->now + 1);
    rk_recorder recorder = box->recorder;
    box->bytes.count = 0;
    rk_recorder_follow(&recorder, game->timeline.tape,
                       (rk_tape_place){recorder.start.serial, end_of_news(segment, end)}, &box->bytes, NULL);
    rk_segment_cut(segment, end);
    const size_t size = box->bytes.count;
    if (size != box->forecast.count || (size > 0 && memcmp(box->bytes.items, box->forecast.items, size) != 0)) {
        box->forecast.count = 0;
        rk_text_append_bytes(&box->forecast, box->bytes.items, size);
        box->index->reel_size = box->written_size;
        if (rk_shared_file_write(box->index->reel_file, box->written_size, box->bytes.items, size)) {
            box->index->reel_size += size;
        }
    }
}
