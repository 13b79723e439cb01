// From the tape to files.
#include "runtime/timeline/inside.h"

#include "runtime/tasks.h"
#include "sim/codes.h"

/// A replay is copied only as far as it has been played.
static rk_tape_place end_to_write(const rk_timeline_state *timeline) {
    return timeline->is_replay ? timeline->at : rk_tape_end(timeline->tape);
}

static bool flush(rk_recording *recording, rk_error *err) {
    const bool ok = rk_stream_write(recording->stream, recording->bytes.items, recording->bytes.count, err);
    recording->bytes.count = 0;
    return ok;
}

/// `problem` is NULL if there has been none. After one the file may end inside a block, where nothing more can be read.
static void close_recording(rk_game *game, const rk_error *problem) {
    rk_recording *recording = &game->timeline.recording;
    rk_error err;
    const bool is_closed = recording->stream == NULL || rk_stream_close(recording->stream, &err);
    if (problem != NULL || !is_closed) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, problem != NULL ? problem : &err);
    }
    rk_array_free(&recording->bytes);
    recording->stream = NULL;
}

static bool open_recording(rk_game *game, rk_error *err) {
    rk_timeline_state *timeline = &game->timeline;
    rk_recording *recording = &timeline->recording;
    const rk_tape_place start = {timeline->at.serial, rk_timeline_segment(game)->first};
    recording->stream = rk_stream_create(game->session.desc.record, err);
    game->session.desc.record = NULL;
    return recording->stream != NULL &&
           rk_recorder_begin(&recording->recorder, timeline->tape, RK_TAPE_RECORDING, start, &recording->bytes, err);
}

void rk_timeline_write_recording(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    rk_recording *recording = &timeline->recording;
    const bool is_new = game->session.desc.record != NULL;
    if (!is_new && recording->stream == NULL) {
        return;
    }
    rk_error err;
    if ((is_new && !open_recording(game, &err)) ||
        !rk_recorder_follow(&recording->recorder, timeline->tape, end_to_write(timeline), &recording->bytes, &err) ||
        !flush(recording, &err)) {
        close_recording(game, &err);
    }
}

/// So that the last ticks are checked too.
static void add_last_hash(rk_game *game) {
    rk_segment *segment = rk_timeline_segment(game);
    rk_sim *sim = game->scene->sim;
    const bool is_edited = rk_online_is_in_match(game) ? sim->world->is_edited : rk_sim_is_off_course(sim);
    if (!game->timeline.is_playing_back && !is_edited && sim->now == rk_segment_tick_at(segment, segment->end)) {
        rk_segment_add_hash(segment, rk_sim_hash(sim));
    }
}

void rk_timeline_stop_recording(rk_game *game) {
    rk_recording *recording = &game->timeline.recording;
    game->session.desc.record = NULL;
    if (recording->stream != NULL) {
        add_last_hash(game);
        rk_timeline_write_recording(game);
    }
    if (recording->stream != NULL) {
        rk_error err;
        rk_recorder_end(&recording->bytes);
        close_recording(game, flush(recording, &err) ? NULL : &err);
    }
}

bool rk_game_write_replay(rk_game *game, const char *path, rk_error *err) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_tape *tape = game->timeline.tape;
    if (!rk_timeline_is_free(game)) {
        return rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){.file = path},
                       "only a running offline game has a tape; use --record or net.record_folder for a match");
    }
    rk_timeline_catch_up(game);
    add_last_hash(game);
    return rk_tape_save(tape, RK_TAPE_RECORDING, rk_tape_start(tape), rk_tape_end(tape), path, err);
}
