// Goes to any place on the tape, and hands the game back to its players there.
#include "runtime/timeline/inside.h"

static void run_quietly_to(rk_game *game, uint64_t position) {
    while (game->timeline.at.position < position) {
        rk_timeline_take_step(game, true);
        rk_timeline_keep_up(game, game->timeline.at.position - 1);
    }
}

uint64_t rk_timeline_reach_back(rk_game *game, uint64_t tick) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_tape_place here = timeline->at;
    if (tick < rk_sim_oldest(game->scene->sim) && !timeline->is_rebuilding) {
        const rk_keyframe *start = rk_segment_find_start(rk_timeline_segment(game), here.position, tick);
        const bool was_playing_back = timeline->is_playing_back;
        timeline->is_rebuilding = true;
        timeline->is_playing_back = true;
        if (start != NULL && rk_timeline_enter(game, here.serial, start, true)) {
            run_quietly_to(game, here.position);
        }
        timeline->is_playing_back = was_playing_back;
        timeline->is_rebuilding = false;
    }
    return rk_later(tick, rk_sim_oldest(game->scene->sim));
}

/// History is quicker than any keyframe, but knows only ticks.
static bool step_back(rk_game *game, uint64_t position) {
    rk_sim *sim = game->scene->sim;
    const uint64_t steps = game->timeline.at.position - position;
    if (steps > rk_timeline_steady_ticks(game) || !rk_sim_rewind(sim, sim->now - steps, NULL)) {
        return false;
    }
    rk_sim_accept_state(sim);
    game->timeline.at.position = position;
    return true;
}

/// To `place`, or to somewhere before it in its segment.
static bool approach(rk_game *game, rk_tape_place place) {
    const rk_tape_place at = game->timeline.at;
    const rk_keyframe *start =
        rk_segment_find_start(rk_tape_segment(game->timeline.tape, place.serial), place.position, UINT64_MAX);
    const bool is_near = at.serial == place.serial && !rk_sim_is_off_course(game->scene->sim);
    if (is_near && at.position > place.position && step_back(game, place.position)) {
        return true;
    }
    if (is_near && at.position <= place.position && (start == NULL || start->position <= at.position)) {
        return true;
    }
    return start != NULL && rk_timeline_enter(game, place.serial, start, true);
}

bool rk_timeline_seek(rk_game *game, rk_tape_place place) {
    rk_timeline_state *timeline = &game->timeline;
    const bool was_live = !timeline->is_playing_back;
    const bool was_guarded = rk_game_guard_world(game, false);
    if (was_live) {
        rk_scene_changes_forget(game, true);
    }
    timeline->is_playing_back = true;
    timeline->was_sought = true;
    const bool ok = approach(game, place);
    if (ok) {
        rk_game_guard_world(game, false);
        run_quietly_to(game, place.position);
    } else if (was_live) {
        rk_timeline_go_live(game);
    }
    rk_game_guard_world(game, was_guarded);
    return ok;
}

void rk_timeline_go_live(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    if (timeline->is_replay) {
        rk_timeline_adopt_players(game);
    }
    rk_scene_changes_forget(game, false);
    timeline->is_playing_back = false;
    timeline->is_replay = false;
    timeline->loop = (rk_time_loop){0};
    if (timeline->is_astray) {
        rk_timeline_begin_segment(game, RK_ORIGIN_STATE);
    } else {
        timeline->keeps_keyframes = rk_timeline_segment(game)->keyframes.count > 0;
    }
    // The state may hold a request for a scene.
    rk_scene_changes_follow_ticks(game);
}

void rk_timeline_take_control(rk_game *game) {
    if (game->timeline.is_playing_back) {
        rk_tape_cut(game->timeline.tape, game->timeline.at);
        rk_timeline_go_live(game);
    }
}
