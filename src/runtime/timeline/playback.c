// Plays the tape forward, and holds the game to it.
#include "runtime/timeline/inside.h"

#include "runtime/live_edit.h"
#include "sim/codes.h"

static void warn_of_content(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_terms *terms = &rk_timeline_segment(game)->terms;
    const rk_place place = {.file = timeline->tape->path};
    if (rk_timeline_has_same_content(game) || timeline->has_warned_of_content || !timeline->is_replay) {
        return;
    }
    timeline->has_warned_of_content = true;
    if (terms->revision != RK_SIMULATION_REVISION) {
        rk_report_warning(game->report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "it was recorded on simulation revision %u and this is %d, so it may not play bit for bit; "
                          "use the engine that recorded it if that matters",
                          terms->revision, RK_SIMULATION_REVISION);
    } else {
        rk_report_warning(game->report, RK_CODE_REPLAY_OTHER_CONTENT, place,
                          "the game's code, scenes, maps or data have changed since the recording, so it may not play "
                          "bit for bit; use the version that recorded it if that matters");
    }
}

static void warn_of_hash(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    // After a reload, the game's own tape is known to differ.
    if (!timeline->has_warned_of_hash && (timeline->is_replay || rk_timeline_has_same_content(game))) {
        timeline->has_warned_of_hash = true;
        rk_report_warning(game->report, RK_CODE_REPLAY_DIVERGED, (rk_place){.file = timeline->tape->path},
                          "by tick %llu the game differs from the recording; it will go on from each keyframe in turn",
                          (unsigned long long)game->scene->sim->now);
    }
}

static void compare(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = rk_timeline_segment(game);
    const rk_keyframe *keyframe = rk_segment_keyframe_at(segment, timeline->at.position);
    const rk_hash_mark *mark = rk_segment_hash_at(segment, timeline->at.position);
    if (timeline->loop.is_on || (keyframe == NULL && mark == NULL)) {
        return;
    }
    const uint64_t recorded = keyframe != NULL ? keyframe->hash : mark->hash;
    const uint64_t hash = rk_sim_hash(game->scene->sim);
    if (hash == recorded) {
        return;
    }
    timeline->is_astray = true;
    if (game->session.desc.verify) {
        rk_error err;
        rk_fail(&err, RK_CODE_REPLAY_DIVERGED, (rk_place){.file = timeline->tape->path},
                "at tick %llu the hash is %016llx, and was %016llx when recorded; if the game has not changed since, "
                "run `retick check` and --sync-test to find what is not deterministic",
                (unsigned long long)game->scene->sim->now, (unsigned long long)hash, (unsigned long long)recorded);
        rk_game_fail(game, RK_STATUS_NOT_DETERMINISTIC, &err);
        return;
    }
    warn_of_hash(game);
    if (keyframe != NULL && !rk_timeline_enter(game, timeline->at.serial, keyframe, !timeline->is_replay)) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
    }
}

static void take_detour(rk_game *game, const rk_detour *detour) {
    if (detour->kind == RK_DETOUR_REWIND) {
        const uint64_t tick = rk_timeline_reach_back(game, detour->tick);
        rk_sim_turn_back(game->scene->sim, rk_earlier(tick, game->scene->sim->now));
    } else {
        // One that no longer fits the game's types shows in the next hash.
        rk_live_edit_apply(game->frame.world, rk_assets_catalog(game->assets), detour->edit, &(rk_report){0});
        rk_sim_accept_state(game->scene->sim);
    }
    game->timeline.at.position++;
}

void rk_timeline_take_step(rk_game *game, bool is_quiet) {
    const rk_segment *segment = rk_timeline_segment(game);
    const uint64_t position = game->timeline.at.position;
    const rk_detour *detour = rk_segment_detour_at(segment, position);
    // Whatever a host has changed meanwhile is not on the tape.
    game->timeline.is_astray |= rk_sim_is_off_course(game->scene->sim);
    if (detour != NULL) {
        take_detour(game, detour);
    } else {
        rk_segment_feed(segment, position, game->scene->sim);
        rk_timeline_run_tick(game, is_quiet);
    }
}

void rk_timeline_step_aside(rk_scene *scene, const rk_segment *segment, uint64_t position) {
    rk_sim *sim = scene->sim;
    const rk_detour *detour = rk_segment_detour_at(segment, position);
    if (detour == NULL) {
        rk_segment_feed(segment, position, sim);
        rk_sim_tick_quietly(sim);
    } else if (detour->kind == RK_DETOUR_REWIND) {
        rk_sim_turn_back(sim, rk_earlier(rk_later(detour->tick, rk_sim_oldest(sim)), sim->now));
    } else {
        rk_live_edit_apply(sim->world, rk_assets_catalog(scene->game->assets), detour->edit, &(rk_report){0});
        rk_sim_accept_state(sim);
    }
}

void rk_timeline_play_step(rk_game *game) {
    const rk_segment *segment = rk_timeline_segment(game);
    const uint64_t position = game->timeline.at.position;
    const rk_detour *detour = rk_segment_detour_at(segment, position);
    if (detour != NULL && !game->clock.is_paused) {
        // It takes as long as it did, and not the tick that has been paid for it.
        game->clock.ticks_owed += 1.0 - (double)rk_earlier(detour->duration, game->settings.tick_rate);
    }
    rk_timeline_take_step(game, false);
    compare(game);
    rk_timeline_keep_up(game, position);
}

bool rk_timeline_is_played_out(const rk_game *game) {
    return game->timeline.is_replay && !game->timeline.loop.is_on && rk_timeline_is_at_end(&game->timeline);
}

bool rk_timeline_is_about_to_rewind(const rk_game *game) {
    const rk_detour *detour = rk_segment_detour_at(rk_timeline_segment(game), game->timeline.at.position);
    return detour != NULL && detour->kind == RK_DETOUR_REWIND && detour->duration == 0;
}

// However long loading takes, the switch comes at the taped position: time waits for it.
static bool change_scene(rk_game *game, uint64_t serial) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = rk_tape_segment(timeline->tape, serial);
    const rk_keyframe *first = &segment->keyframes.items[0];
    rk_scene *scene = rk_timeline_load_scene(game, &segment->terms, game->session.desc.verify ? NULL : first);
    if (!scene->is_loaded) {
        rk_scene_release_problems(scene, false);
        rk_scene_destroy(scene);
        return false;
    }
    timeline->at = (rk_tape_place){serial, segment->first};
    rk_timeline_switch_scene(game, scene, true);
    timeline->is_astray |= !rk_timeline_has_same_content(game);
    return true;
}

static bool can_take_over(const rk_game *game, const rk_segment *segment) {
    const rk_sim *sim = game->scene != NULL ? game->scene->sim : NULL;
    return sim == NULL || (sim->now == segment->first_tick && sim->desc.player_count == segment->terms.player_count);
}

static void load_ahead(rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    const bool is_last = timeline->at.serial == rk_tape_end(timeline->tape).serial;
    const rk_segment *next = is_last ? NULL : rk_tape_segment(timeline->tape, timeline->at.serial + 1);
    if (next != NULL && next->origin == RK_ORIGIN_SCENE && !rk_game_is_over(game)) {
        const rk_billing *billing = &next->terms.billing;
        rk_scene_changes_expect(game, &(rk_scene_request){.name = billing->scene, .parameters = billing->parameters});
    }
}

static void start_segment(rk_game *game, uint64_t serial) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_segment *segment = rk_tape_segment(timeline->tape, serial);
    bool ok = true;
    if (segment->origin == RK_ORIGIN_RELOAD && timeline->loop.is_on && can_take_over(game, segment)) {
        // A loop is there to show what the present code makes of the whole stretch.
        timeline->at.serial = serial;
        timeline->is_astray = true;
        rk_sim_widen_history(game->scene->sim, segment->deepest_rewind);
    } else if (segment->origin == RK_ORIGIN_SCENE && can_take_over(game, segment)) {
        ok = change_scene(game, serial);
    } else {
        ok = rk_timeline_enter(game, serial, &segment->keyframes.items[0], !timeline->is_replay);
    }
    if (!ok) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
        return;
    }
    warn_of_content(game);
    compare(game);
    rk_timeline_write_recording(game);
    rk_session_end_if_time_is_up(game);
    load_ahead(game);
}

void rk_timeline_start_replay(rk_game *game) {
    start_segment(game, game->timeline.tape->first_serial);
}

void rk_timeline_play_on(rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    while (timeline->at.position == rk_timeline_segment(game)->end && !rk_timeline_is_at_end(timeline) &&
           !rk_game_is_over(game)) {
        start_segment(game, timeline->at.serial + 1);
    }
}
