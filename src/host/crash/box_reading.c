// From a black box to tapes, once the program that filled it has gone.
#include "host/crash/black_box.h"

#include "base/os/shared_file.h"

static void add_recent_keyframe(const rk_box_index *index, rk_segment *segment) {
    const uint64_t position = segment->first + index->keyframe_steps;
    rk_text snapshot = {0};
    if (index->keyframe_steps > index->steps ||
        !rk_shared_file_read(index->keyframe_file, index->keyframe_size, &snapshot)) {
        rk_array_free(&snapshot);
        return;
    }
    if (index->is_astray) {
        rk_segment_forget_before(segment, position);
        segment->origin = RK_ORIGIN_STATE;
        segment->hashes.count = 0;
        while (segment->keyframes.count > 0) {
            rk_segment_remove_keyframe(segment, 0);
        }
    }
    rk_segment_put_keyframe(segment, (rk_keyframe){position, index->keyframe_hash, (uint8_t *)snapshot.items,
                                                   snapshot.count, .is_milestone = true});
}

bool rk_black_box_read(const rk_box_index *index, rk_tape *tape) {
    rk_text reel = {0};
    const bool is_read =
        rk_shared_file_read(index->reel_file, index->reel_size, &reel) &&
        rk_tape_read(tape, RK_TAPE_RECORDING, (rk_reader){(const uint8_t *)reel.items, reel.count}, "black box", NULL);
    rk_array_free(&reel);
    if (!is_read) {
        return false;
    }
    rk_segment *segment = tape->segments.items[0];
    // That also lengthens it, by ticks without input.
    rk_segment_cut(segment, segment->first + index->steps);
    add_recent_keyframe(index, segment);
    tape->is_cut_off = false;
    return true;
}

/// The file is written once a second, and so reaches at least to where the reel starts.
static bool splice(const rk_box_index *index, rk_tape *recording) {
    const rk_tape_place start = rk_tape_start(recording);
    const rk_tape_place joint = {index->recorded_start.serial, start.position + index->recorded_start.position};
    const rk_segment *there =
        joint.serial < recording->segments.count ? rk_tape_segment(recording, joint.serial) : NULL;
    rk_tape reel;
    if (there == NULL || joint.position < there->first || joint.position > there->end ||
        !rk_black_box_read(index, &reel)) {
        return false;
    }
    if (rk_tape_place_is_before(start, joint)) {
        rk_tape_cut(recording, joint);
        reel.segments.items[0]->origin = RK_ORIGIN_STATE;
        rk_tape_append(recording, reel.segments.items[0]);
        reel.segments.count = 0;
        rk_tape_free(&reel);
    } else {
        rk_tape_free(recording);
        *recording = reel;
    }
    return true;
}

bool rk_black_box_complete_recording(const rk_box_index *index, const char *path, rk_report *report) {
    rk_tape recording;
    rk_error err;
    if (!rk_tape_load(&recording, RK_TAPE_RECORDING, path, &err)) {
        return rk_report_add(report, &err);
    }
    const bool is_spliced = recording.is_cut_off && index->is_recorded && splice(index, &recording);
    const bool is_saved =
        rk_tape_save(&recording, RK_TAPE_RECORDING, rk_tape_start(&recording), rk_tape_end(&recording), path, &err) ||
        rk_report_add(report, &err);
    rk_tape_free(&recording);
    return is_spliced && is_saved;
}
