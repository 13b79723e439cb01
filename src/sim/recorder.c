#include "sim/recorder.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/os/file.h"
#include "sim/codes.h"
#include "sim/replay.h"
#include "sim/sim.h"
#include "sim/snapshot.h"

enum { TICKS_BETWEEN_HASHES = 64, SECONDS_BETWEEN_KEYFRAMES = 30, BLOCK_HEADER_SIZE = 12 };

struct rk_recorder {
    rk_stream *stream;
    rk_sim *sim;
    rk_text block;
    bool has_failed;
    uint64_t scene_hash; ///< As the scene started.
    // The ticks that have been followed but not yet written.
    uint64_t first, end;
    rk_input_log inputs;
    rk_command_log commands;
    RK_ARRAY(rk_hash_mark) hashes;
};

static rk_text *begin_block(rk_recorder *recorder) {
    const uint8_t header[BLOCK_HEADER_SIZE] = {0};
    recorder->block.count = 0;
    rk_text_append_bytes(&recorder->block, header, sizeof header);
    return &recorder->block;
}

static bool end_block(rk_recorder *recorder, rk_replay_block kind, rk_error *err) {
    rk_text *block = &recorder->block;
    const size_t size = block->count - BLOCK_HEADER_SIZE;
    if (size > RK_MAX_FILE_SIZE) {
        recorder->has_failed = true;
        return rk_fail(err, RK_CODE_WORLD_LIMIT, (rk_place){0},
                       "the world takes %zu bytes, too many for a recording; record a smaller one", size);
    }
    const uint32_t header[] = {kind, (uint32_t)size, rk_replay_header_check(kind, (uint32_t)size)};
    memcpy(block->items, header, sizeof header);
    rk_put_uint(block, rk_hash_bytes(block->items + BLOCK_HEADER_SIZE, size), 8);
    recorder->has_failed = !rk_stream_write(recorder->stream, block->items, block->count, err);
    return !recorder->has_failed;
}

static void put_strings(rk_text *block, const char *const *strings) {
    size_t count = 0;
    while (strings != NULL && strings[count] != NULL) {
        count++;
    }
    rk_put_uint(block, count, 4);
    for (size_t i = 0; i < count; i++) {
        rk_put_string(block, strings[i]);
    }
}

static bool write_session(rk_recorder *recorder, const rk_sim *sim, const char *const *settings, rk_error *err) {
    const rk_sim_desc *desc = &sim->desc;
    rk_text_append(&recorder->block, RK_REPLAY_MAGIC);
    rk_put_uint(&recorder->block, RK_REPLAY_FORMAT, 4);
    if (!rk_stream_write(recorder->stream, recorder->block.items, recorder->block.count, err)) {
        return false;
    }
    rk_text *block = begin_block(recorder);
    rk_put_uint(block, RK_SIMULATION_REVISION, 4);
    rk_put_uint(block, desc->seed, 8);
    rk_put_uint(block, desc->tick_rate, 4);
    rk_put_uint(block, desc->player_count, 4);
    rk_put_uint(block, desc->action_count, 4);
    for (size_t i = 0; i < desc->action_count; i++) {
        rk_put_string(block, desc->actions[i].name);
        rk_put_uint(block, desc->actions[i].axis_steps, 2);
    }
    put_strings(block, settings);
    rk_put_uint(block, desc->empty_seats, 4);
    rk_recorded_commands_write_schemas(&sim->world->registry, block);
    rk_put_uint(block, sim->now, 8);
    return end_block(recorder, RK_BLOCK_SESSION, err);
}

static bool write_ticks(rk_recorder *recorder, rk_error *err) {
    rk_text *block = begin_block(recorder);
    rk_put_uint(block, recorder->first, 8);
    rk_put_uint(block, recorder->end - recorder->first, 4);
    rk_put_uint(block, recorder->inputs.count, 4);
    for (size_t i = 0; i < recorder->inputs.count; i++) {
        const rk_input_change *change = &recorder->inputs.items[i];
        rk_put_uint(block, change->tick - recorder->first, 4);
        rk_put_uint(block, change->player, 1);
        rk_put_uint(block, change->action, 1);
        rk_put_uint(block, (uint16_t)change->level, 2);
    }
    rk_put_uint(block, recorder->hashes.count, 4);
    for (size_t i = 0; i < recorder->hashes.count; i++) {
        rk_put_uint(block, recorder->hashes.items[i].tick - recorder->first, 4);
        rk_put_uint(block, recorder->hashes.items[i].hash, 8);
    }
    rk_recorded_commands_write(&recorder->commands, &recorder->sim->world->registry, recorder->first, block);
    rk_command_log_forget_from(&recorder->commands, 0);
    recorder->first = recorder->end;
    recorder->inputs.count = 0;
    recorder->hashes.count = 0;
    return end_block(recorder, RK_BLOCK_TICKS, err);
}

static bool write_keyframe(rk_recorder *recorder, rk_error *err) {
    rk_snapshot_write(recorder->sim->world->state, rk_sim_snapshot_header(recorder->sim), begin_block(recorder));
    return end_block(recorder, RK_BLOCK_KEYFRAME, err);
}

static void mark_hash(rk_recorder *recorder) {
    rk_array_push(&recorder->hashes, (rk_hash_mark){recorder->sim->now, rk_sim_hash(recorder->sim)});
}

rk_recorder *rk_recorder_start(const char *path, const rk_sim *sim, const char *const *settings, rk_error *err) {
    rk_stream *stream = rk_stream_create(path, err);
    if (stream == NULL) {
        return NULL;
    }
    rk_recorder *recorder = RK_NEW(rk_recorder, 1);
    recorder->stream = stream;
    recorder->first = sim->now;
    recorder->end = sim->now;
    if (write_session(recorder, sim, settings, err)) {
        return recorder;
    }
    rk_recorder_finish(recorder, NULL);
    return NULL;
}

bool rk_recorder_start_scene(rk_recorder *recorder, rk_sim *sim, const char *name, const char *const *parameters,
                             uint64_t content_hash, rk_error *err) {
    RK_ASSERT(sim->now == recorder->end);
    if (recorder->sim != NULL && !write_ticks(recorder, err)) {
        return false;
    }
    recorder->sim = sim;
    recorder->scene_hash = rk_sim_hash(sim);
    rk_text *block = begin_block(recorder);
    rk_put_string(block, name);
    put_strings(block, parameters);
    rk_put_uint(block, content_hash, 8);
    rk_put_uint(block, recorder->scene_hash, 8);
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), block);
    return end_block(recorder, RK_BLOCK_SCENE, err);
}

bool rk_recorder_missed_an_edit(const rk_recorder *recorder) {
    rk_sim *sim = recorder->sim;
    // Loading is an edit too, but the recording has its result.
    return sim->world->is_edited &&
           (sim->now != rk_sim_scene_row(sim)->start || rk_sim_hash(sim) != recorder->scene_hash);
}

static void follow_rewind(rk_recorder *recorder, uint64_t now) {
    recorder->first = now < recorder->first ? now : recorder->first;
    recorder->end = now;
    recorder->inputs.count = rk_input_log_find(&recorder->inputs, now);
    rk_command_log_forget_from(&recorder->commands, now);
    while (recorder->hashes.count > 0 && recorder->hashes.items[recorder->hashes.count - 1].tick > now) {
        recorder->hashes.count--;
    }
}

/// Whether a multiple of `interval` lies after `from`, up to `to`.
static bool passes(uint64_t from, uint64_t to, uint64_t interval) {
    return from / interval != to / interval;
}

bool rk_recorder_follow(rk_recorder *recorder, rk_error *err) {
    const rk_sim *sim = recorder->sim;
    const uint64_t before = recorder->end;
    if (sim->now <= before) {
        follow_rewind(recorder, sim->now);
        return true;
    }
    rk_input_log_copy_ticks(&recorder->inputs, &sim->inputs, before, sim->now);
    rk_command_log_copy_ticks(&recorder->commands, &sim->commands, before, sim->now);
    recorder->end = sim->now;

    const bool is_keyframe = passes(before, sim->now, (uint64_t)sim->desc.tick_rate * SECONDS_BETWEEN_KEYFRAMES);
    if (is_keyframe || passes(before, sim->now, TICKS_BETWEEN_HASHES)) {
        mark_hash(recorder);
    }
    if (!passes(before, sim->now, sim->desc.tick_rate)) {
        return true;
    }
    return write_ticks(recorder, err) && (!is_keyframe || write_keyframe(recorder, err));
}

static bool write_end(rk_recorder *recorder, rk_error *err) {
    // A hash of a scene's first moment would be taken for the last of the scene before.
    const bool is_scene_start = recorder->end == rk_sim_scene_row(recorder->sim)->start;
    if (recorder->sim->now == recorder->end && !is_scene_start && !rk_recorder_missed_an_edit(recorder)) {
        mark_hash(recorder);
    }
    if (!write_ticks(recorder, err)) {
        return false;
    }
    begin_block(recorder);
    return end_block(recorder, RK_BLOCK_END, err);
}

bool rk_recorder_finish(rk_recorder *recorder, rk_error *err) {
    // After a failed write the file may end inside a block, where nothing more can be read.
    bool ok = recorder->has_failed || recorder->sim == NULL || write_end(recorder, err);
    ok &= rk_stream_close(recorder->stream, ok ? err : NULL);
    rk_array_free(&recorder->block);
    rk_array_free(&recorder->inputs);
    rk_command_log_free(&recorder->commands);
    rk_array_free(&recorder->hashes);
    free(recorder);
    return ok;
}
