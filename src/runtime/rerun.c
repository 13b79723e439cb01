#include "runtime/rerun.h"

#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "sim/codes.h"

static void load_keyframe(rk_game *game, const rk_keyframe *keyframe) {
    const rk_replay *replay = game->session.desc.replay;
    rk_sim *sim = game->scene->sim;
    if (!rk_sim_load(sim, keyframe->snapshot, keyframe->size, replay->path, game->report)) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
    } else if (rk_sim_now(sim) != keyframe->tick) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_DAMAGED, (rk_place){.file = replay->path},
                "the keyframe of tick %llu holds another tick; use another copy, or record it again",
                (unsigned long long)keyframe->tick);
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
}

/// `keyframe` may be NULL.
static void compare(rk_game *game, uint64_t recorded_hash, const rk_keyframe *keyframe) {
    rk_session_state *session = &game->session;
    const unsigned long long now = rk_sim_now(game->scene->sim);
    const unsigned long long hash = rk_sim_hash(game->scene->sim);
    const rk_place place = {.file = session->desc.replay->path};
    if (hash == recorded_hash) {
        return;
    }
    if (session->desc.verify) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_DIVERGED, place,
                "at tick %llu the hash is %016llx, and was %016llx when recorded; if the game has not changed since, "
                "run `retick check` and --sync-test to find what is not deterministic",
                now, hash, (unsigned long long)recorded_hash);
        rk_game_fail(game, RK_STATUS_NOT_DETERMINISTIC, &err);
        return;
    }
    if (!session->has_diverged) {
        const bool records = session->recorder != NULL || session->desc.record != NULL;
        rk_report_warning(
            game->report, RK_CODE_REPLAY_DIVERGED, place,
            "by tick %llu the game differs from the recording; it will go on from each keyframe in turn%s", now,
            records ? ", which a new recording cannot hold, so that ends here" : "");
        rk_session_stop_recording(game);
    }
    session->has_diverged = true;
    if (keyframe != NULL) {
        load_keyframe(game, keyframe);
    }
}

void rk_rerun_start_scene(rk_game *game) {
    rk_session_state *session = &game->session;
    const rk_replay *replay = session->desc.replay;
    const rk_scene_start *recorded = &replay->scenes.items[game->changes.recorded_scenes_started - 1];
    const rk_place place = {.file = replay->path};
    const bool is_other_engine = replay->session.revision != RK_SIMULATION_REVISION;
    const bool is_other_game = recorded->content_hash != game->scene->content_hash;
    if (is_other_engine && !session->has_warned_of_content) {
        rk_report_warning(game->report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "it was recorded on simulation revision %u and this is %d, so it may not play bit for bit; "
                          "use the engine that recorded it if that matters",
                          replay->session.revision, RK_SIMULATION_REVISION);
    } else if (is_other_game && !session->has_warned_of_content) {
        rk_report_warning(game->report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "the game's code, scenes, maps or data have changed since the recording, so it may not play "
                          "bit for bit; use the version that recorded it if that matters");
    }
    session->has_warned_of_content |= is_other_engine || is_other_game;
    if (recorded->keyframe.tick != rk_sim_now(game->scene->sim)) {
        load_keyframe(game, &recorded->keyframe);
    }
    compare(game, recorded->hash, &recorded->keyframe);
}

void rk_rerun_compare(rk_game *game) {
    const rk_replay *replay = game->session.desc.replay;
    const uint64_t now = rk_sim_now(game->scene->sim);
    const rk_hash_mark *mark = rk_replay_hash_at(replay, now);
    if (mark != NULL) {
        compare(game, mark->hash, rk_replay_keyframe_at(replay, now));
    }
}

void rk_rerun_finish(rk_game *game) {
    const rk_replay *replay = game->session.desc.replay;
    if (replay->is_cut_off) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_CUT_OFF, (rk_place){.file = replay->path},
                "the recording is cut off after tick %llu, and plays only that far; use a whole copy if there is one",
                (unsigned long long)replay->end);
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    } else if (game->session.desc.verify && atomic_load(&game->status) != RK_STATUS_NOT_DETERMINISTIC) {
        RK_LOG(game->logger, RK_LOG_INFO, "replay", "every hash matches the recording, up to tick %llu",
               (unsigned long long)rk_sim_now(game->scene->sim));
    }
}
