#include "sim/replay.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/os/file.h"
#include "sim/codes.h"
#include "sim/sim.h"

enum { CHECKSUM_SIZE = 8 };

uint32_t rk_replay_header_check(uint32_t kind, uint32_t size) {
    return (uint32_t)rk_hash_combine(kind, size);
}

static const char *const *read_strings(rk_replay *replay, rk_reader *block) {
    const uint32_t count = rk_take_count(block, 4);
    const char **strings = RK_ARENA_NEW(&replay->arena, const char *, (size_t)count + 1);
    for (uint32_t i = 0; i < count && !block->is_spoilt; i++) {
        strings[i] = rk_take_string(block, &replay->arena);
    }
    return strings;
}

static rk_keyframe read_keyframe(const rk_replay *replay, rk_reader *block) {
    const size_t size = block->left;
    return (rk_keyframe){.tick = replay->end, .snapshot = rk_take_bytes(block, size), .size = size};
}

static void read_scene(rk_replay *replay, rk_reader *block) {
    rk_scene_start start = {.name = rk_take_string(block, &replay->arena)};
    start.parameters = read_strings(replay, block);
    start.content_hash = rk_take_uint(block, 8);
    start.hash = rk_take_uint(block, 8);
    start.keyframe = read_keyframe(replay, block);
    rk_array_push(&replay->scenes, start);
}

static void read_session(rk_replay *replay, rk_reader *block) {
    rk_session *session = &replay->session;
    session->revision = (uint32_t)rk_take_uint(block, 4);
    session->seed = rk_take_uint(block, 8);
    session->tick_rate = (uint32_t)rk_take_uint(block, 4);
    session->player_count = (uint32_t)rk_take_uint(block, 4);
    const uint32_t action_count = rk_take_count(block, 6);
    if (!rk_reader_expect(block, session->tick_rate >= 1 && session->tick_rate <= RK_MAX_TICK_RATE &&
                                     session->player_count <= RK_MAX_PLAYERS && action_count <= RK_MAX_ACTIONS)) {
        return;
    }
    rk_action_desc *actions = RK_ARENA_NEW(&replay->arena, rk_action_desc, action_count);
    for (uint32_t i = 0; i < action_count; i++) {
        actions[i].name = rk_take_string(block, &replay->arena);
        actions[i].axis_steps = (uint16_t)rk_take_uint(block, 2);
    }
    session->actions = actions;
    session->action_count = action_count;
    session->settings = read_strings(replay, block);
    session->empty_seats = (uint32_t)rk_take_uint(block, 4);
    rk_reader_expect(block, session->empty_seats <= session->player_count);
    rk_recorded_commands_read_schemas(&replay->commands, block, &replay->arena);
    replay->end = rk_take_uint(block, 8);
    rk_reader_expect(block, replay->end <= INT64_MAX);
}

// A block that starts before the end is a rewind: it replaces all that came after its start.
static void cut_back_to(rk_replay *replay, uint64_t tick) {
    replay->inputs.count = rk_input_log_find(&replay->inputs, tick);
    replay->commands.entries.count = rk_recorded_commands_find(&replay->commands, tick);
    while (replay->hashes.count > 0 && replay->hashes.items[replay->hashes.count - 1].tick > tick) {
        replay->hashes.count--;
    }
    while (replay->keyframes.count > 0 && replay->keyframes.items[replay->keyframes.count - 1].tick > tick) {
        replay->keyframes.count--;
    }
}

static void read_inputs(rk_replay *replay, rk_reader *block, uint64_t first) {
    const rk_session *session = &replay->session;
    uint64_t previous = first;
    for (uint32_t left = rk_take_count(block, 8); left > 0; left--) {
        rk_input_change change = {.tick = first + rk_take_uint(block, 4)};
        change.player = (uint8_t)rk_take_uint(block, 1);
        change.action = (uint8_t)rk_take_uint(block, 1);
        change.level = (int16_t)rk_take_uint(block, 2);
        if (!rk_reader_expect(block, change.tick >= previous && change.tick < replay->end &&
                                         change.player < session->player_count &&
                                         change.action < session->action_count &&
                                         rk_action_accepts(session->actions[change.action], change.level))) {
            return;
        }
        previous = change.tick;
        rk_array_push(&replay->inputs, change);
    }
}

static void add_hash(rk_replay *replay, rk_reader *block, rk_hash_mark mark) {
    const size_t count = replay->hashes.count;
    const uint64_t last_tick = count > 0 ? replay->hashes.items[count - 1].tick : 0;
    const bool is_in_order = mark.tick >= last_tick && mark.tick <= replay->end;
    if (rk_reader_expect(block, is_in_order) && (count == 0 || mark.tick > last_tick)) {
        rk_array_push(&replay->hashes, mark);
    }
}

static void read_ticks(rk_replay *replay, rk_reader *block) {
    const uint64_t first = rk_take_uint(block, 8);
    // No rewind crosses the start of a scene.
    const uint64_t scene_start = replay->scenes.items[replay->scenes.count - 1].keyframe.tick;
    if (!rk_reader_expect(block, first >= scene_start && first <= replay->end)) {
        return;
    }
    cut_back_to(replay, first);
    replay->end = first + rk_take_uint(block, 4);
    read_inputs(replay, block, first);
    for (uint32_t left = rk_take_count(block, 12); left > 0; left--) {
        rk_hash_mark mark = {.tick = first + rk_take_uint(block, 4)};
        mark.hash = rk_take_uint(block, 8);
        add_hash(replay, block, mark);
    }
    rk_recorded_commands_read(&replay->commands, block,
                              (rk_entry_bounds){first, replay->end, replay->session.player_count});
}

static void read_block(rk_replay *replay, uint32_t kind, rk_reader *block) {
    const bool has_session = replay->session.settings != NULL;
    const bool is_in_place = has_session
                                 ? kind == RK_BLOCK_SCENE || (kind != RK_BLOCK_SESSION && replay->scenes.count > 0)
                                 : kind == RK_BLOCK_SESSION;
    if (!rk_reader_expect(block, replay->is_cut_off && is_in_place)) {
        return;
    }
    if (kind == RK_BLOCK_SESSION) {
        read_session(replay, block);
    } else if (kind == RK_BLOCK_SCENE) {
        read_scene(replay, block);
    } else if (kind == RK_BLOCK_TICKS) {
        read_ticks(replay, block);
    } else if (kind == RK_BLOCK_KEYFRAME) {
        const rk_keyframe keyframe = read_keyframe(replay, block);
        rk_array_push(&replay->keyframes, keyframe);
    } else {
        rk_reader_expect(block, kind == RK_BLOCK_END);
        replay->is_cut_off = false;
    }
    rk_reader_expect(block, block->left == 0);
}

static bool read_blocks(rk_replay *replay, rk_reader *file, rk_error *err) {
    replay->is_cut_off = true;
    while (file->left > 0) {
        const size_t offset = replay->bytes.count - file->left;
        const uint32_t kind = (uint32_t)rk_take_uint(file, 4);
        const uint32_t size = (uint32_t)rk_take_uint(file, 4);
        const bool header_is_whole = rk_take_uint(file, 4) == rk_replay_header_check(kind, size);
        const bool may_be_cut = replay->is_cut_off && (file->is_spoilt || header_is_whole);
        rk_reader block = {.at = rk_take_bytes(file, size), .left = size};
        const uint64_t checksum = rk_take_uint(file, CHECKSUM_SIZE);
        if (file->is_spoilt && may_be_cut) {
            break;
        }
        if (rk_reader_expect(&block,
                             !file->is_spoilt && header_is_whole && checksum == rk_hash_bytes(block.at, size))) {
            read_block(replay, kind, &block);
        }
        if (block.is_spoilt) {
            return rk_fail(err, RK_CODE_REPLAY_DAMAGED, (rk_place){.file = replay->path},
                           "the recording is damaged in the block at byte %zu; use another copy, or record it again",
                           offset);
        }
    }
    return replay->scenes.count > 0 ||
           rk_fail(err, RK_CODE_REPLAY_CUT_OFF, (rk_place){.file = replay->path},
                   "the recording is cut off before its first tick; use a whole copy, or record it again");
}

static bool read_file(rk_replay *replay, rk_error *err) {
    const rk_place place = {.file = replay->path};
    rk_reader file = {.at = (const uint8_t *)replay->bytes.items, .left = replay->bytes.count};
    const uint8_t *magic = rk_take_bytes(&file, strlen(RK_REPLAY_MAGIC));
    const uint64_t format = rk_take_uint(&file, 4);
    if (file.is_spoilt || memcmp(magic, RK_REPLAY_MAGIC, strlen(RK_REPLAY_MAGIC)) != 0 || format == 0) {
        return rk_fail(err, RK_CODE_REPLAY_FOREIGN, place,
                       "this is not a Retick recording; name a file that `retick run --record` wrote");
    }
    if (format > RK_REPLAY_FORMAT) {
        return rk_fail(err, RK_CODE_REPLAY_NEWER, place,
                       "the recording is in format %llu, and this engine reads up to %d; update Retick",
                       (unsigned long long)format, RK_REPLAY_FORMAT);
    }
    return read_blocks(replay, &file, err);
}

bool rk_replay_load(rk_replay *replay, const char *path, rk_error *err) {
    *replay = (rk_replay){0};
    replay->path = rk_arena_string(&replay->arena, path);
    const bool ok = rk_read_file(path, &replay->bytes, err) && read_file(replay, err);
    if (!ok) {
        rk_replay_free(replay);
    }
    return ok;
}

void rk_replay_free(rk_replay *replay) {
    rk_array_free(&replay->inputs);
    rk_array_free(&replay->commands.entries);
    rk_array_free(&replay->hashes);
    rk_array_free(&replay->keyframes);
    rk_array_free(&replay->scenes);
    rk_array_free(&replay->bytes);
    rk_arena_free(&replay->arena);
    *replay = (rk_replay){0};
}

/// The level nearest to the recorded one, should the game have changed an axis's steps since.
static int16_t rescale(int16_t level, rk_action_desc from, rk_action_desc to) {
    if (from.axis_steps == 0 || to.axis_steps == 0) {
        return (int16_t)(to.axis_steps == 0 ? level != 0 : level * to.axis_steps);
    }
    return (int16_t)(level * to.axis_steps / from.axis_steps);
}

void rk_replay_feed(const rk_replay *replay, rk_sim *sim) {
    rk_recorded_commands_feed(&replay->commands, sim);
    const rk_input_log *log = &replay->inputs;
    for (size_t i = rk_input_log_find(log, sim->now); i < log->count && log->items[i].tick == sim->now; i++) {
        const rk_input_change recorded = log->items[i];
        const rk_action_desc action = replay->session.actions[recorded.action];
        for (size_t match = 0; match < sim->desc.action_count; match++) {
            if (strcmp(sim->desc.actions[match].name, action.name) == 0) {
                const int16_t level = rescale(recorded.level, action, sim->desc.actions[match]);
                rk_sim_set_input(sim, (rk_input_change){recorded.tick, recorded.player, (uint8_t)match, level}, NULL);
            }
        }
    }
}

// Both kinds of item start with their tick.
static int compare_ticks(const void *wanted, const void *item) {
    const uint64_t a = *(const uint64_t *)wanted;
    const uint64_t b = *(const uint64_t *)item;
    return (a > b) - (a < b);
}

const rk_hash_mark *rk_replay_hash_at(const rk_replay *replay, uint64_t tick) {
    if (replay->hashes.count == 0) {
        return NULL;
    }
    return bsearch(&tick, replay->hashes.items, replay->hashes.count, sizeof(rk_hash_mark), compare_ticks);
}

const rk_keyframe *rk_replay_keyframe_at(const rk_replay *replay, uint64_t tick) {
    if (replay->keyframes.count == 0) {
        return NULL;
    }
    return bsearch(&tick, replay->keyframes.items, replay->keyframes.count, sizeof(rk_keyframe), compare_ticks);
}
