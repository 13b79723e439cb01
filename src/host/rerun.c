#include "host/rerun.h"

#include "sim/codes.h"
#include <stdio.h>

static void warn_of_ignored_options(const rk_game *game) {
    const rk_run_options *options = &game->desc.options;
    const rk_replay *replay = game->desc.replay;
    const rk_place place = {.file = replay->path};
    if ((options->has_seed && options->seed != replay->session.seed) ||
        (options->bots != 0 && options->bots != replay->session.player_count) ||
        (options->scene != NULL && strcmp(options->scene, replay->session.scene) != 0)) {
        rk_report_warning(game->desc.report, RK_CODE_OPTION_IGNORED, place,
                          "a recording has its own seed, players and scene; leave out --seed, --bots and --scene");
    }
    if (options->has_ticks && options->ticks > replay->end) {
        rk_report_warning(game->desc.report, RK_CODE_OPTION_IGNORED, place,
                          "the recording ends at tick %llu, and play stops there; lower --ticks",
                          (unsigned long long)replay->end);
    }
}

void rk_rerun_start(rk_game *game, uint64_t content_hash) {
    const rk_replay *replay = game->desc.replay;
    const rk_place place = {.file = replay->path};
    warn_of_ignored_options(game);
    if (replay->session.revision != RK_SIMULATION_REVISION) {
        rk_report_warning(game->desc.report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "it was recorded on simulation revision %u and this is %d, so it may not play bit for bit; "
                          "use the engine that recorded it if that matters",
                          replay->session.revision, RK_SIMULATION_REVISION);
    } else if (replay->session.content_hash != content_hash) {
        rk_report_warning(game->desc.report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "the game's scripts, scene, maps or settings have changed since the recording, so it may "
                          "not play bit for bit; use the version that recorded it if that matters");
    }
    rk_rerun_compare(game);
}

bool rk_rerun_load_keyframe(rk_game *game) {
    const rk_replay *replay = game->desc.replay;
    const rk_keyframe *keyframe = rk_replay_keyframe_at(replay, rk_sim_now(game->sim));
    if (!rk_sim_load(game->sim, keyframe->snapshot, keyframe->size, replay->path, game->desc.report)) {
        return false;
    }
    return rk_sim_now(game->sim) == keyframe->tick ||
           rk_report_error(game->desc.report, RK_CODE_REPLAY_DAMAGED, (rk_place){.file = replay->path},
                           "the keyframe of tick %llu holds another tick; use another copy, or record it again",
                           (unsigned long long)keyframe->tick);
}

void rk_rerun_compare(rk_game *game) {
    const rk_replay *replay = game->desc.replay;
    const unsigned long long now = rk_sim_now(game->sim);
    const rk_hash_mark *mark = rk_replay_hash_at(replay, now);
    if (mark == NULL || mark->hash == rk_sim_hash(game->sim)) {
        return;
    }
    const rk_place place = {.file = replay->path};
    if (game->desc.verify) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_DIVERGED, place,
                "at tick %llu the hash is %016llx, and was %016llx when recorded; if the game has not changed since, "
                "run `retick check` and --sync-test to find what is not deterministic",
                now, (unsigned long long)rk_sim_hash(game->sim), (unsigned long long)mark->hash);
        rk_game_fail(game, RK_STATUS_NOT_DETERMINISTIC, &err);
        return;
    }
    if (!game->has_diverged) {
        rk_report_warning(game->desc.report, RK_CODE_REPLAY_DIVERGED, place,
                          "by tick %llu the game differs from the recording; it will go on from each keyframe in turn",
                          now);
    }
    game->has_diverged = true;
    if (rk_replay_keyframe_at(replay, now) != NULL) {
        game->status = rk_rerun_load_keyframe(game) ? game->status : RK_STATUS_BAD_INPUT;
        rk_stage_forget_capture(game->stage);
    }
}

void rk_rerun_finish(rk_game *game) {
    const rk_replay *replay = game->desc.replay;
    if (replay->is_cut_off) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_CUT_OFF, (rk_place){.file = replay->path},
                "the recording is cut off after tick %llu, and plays only that far; use a whole copy if there is one",
                (unsigned long long)replay->end);
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    } else if (game->desc.verify && game->status == RK_STATUS_OK) {
        (void)fprintf(stderr, "Every hash matches the recording, up to tick %llu.\n",
                      (unsigned long long)rk_sim_now(game->sim));
    }
}
