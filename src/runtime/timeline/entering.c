// Puts the game into a segment that exists: its scene, its seats and one of its states.
#include "runtime/timeline/inside.h"

static rk_scene_request request_of(const rk_terms *terms) {
    return (rk_scene_request){.name = terms->billing.scene, .parameters = terms->billing.parameters};
}

rk_scene *rk_timeline_load_scene(rk_game *game, const rk_terms *terms, const rk_keyframe *stand_in) {
    const rk_scene_request request = request_of(terms);
    const rk_terms *outer = game->timeline.entering;
    game->timeline.entering = terms;
    rk_scene *scene = rk_scene_changes_take(game, &request);
    if (!scene->is_loaded && scene->sim != NULL && stand_in != NULL) {
        rk_scene_release_problems(scene, true);
        rk_scene_destroy(scene);
        scene = rk_scene_changes_load_now(game, &request, stand_in);
    }
    game->timeline.entering = outer;
    return scene;
}

void rk_timeline_adopt_players(rk_game *game) {
    const rk_sim *sim = game->scene->sim;
    rk_local_players *local = &game->session.local_players;
    local->wanted = 0;
    for (uint32_t player = 0; player < sim->desc.player_count; player++) {
        local->wanted |= rk_player_bit(player) & ~rk_players_read(&sim->players)->empty;
    }
    local->managed = local->wanted;
    rk_command_log_forget_from(&local->waiting, 0);
}

static void adopt_terms(rk_game *game) {
    const rk_segment *segment = rk_timeline_segment(game);
    game->desc.seed = segment->terms.seed;
    rk_sim_widen_history(game->scene->sim, segment->deepest_rewind);
    rk_sim_accept_state(game->scene->sim);
}

void rk_timeline_switch_scene(rk_game *game, rk_scene *scene, bool goes_on) {
    const rk_terms *terms = &rk_timeline_segment(game)->terms;
    const bool has_other_seats = terms->player_count != game->session.seating.seat_count;
    if (has_other_seats) {
        rk_session_reseat(game, &(rk_seating){terms->player_count, terms->empty_seats,
                                              terms->player_count - terms->empty_seats, UINT64_MAX});
    }
    game->timeline.entering = terms;
    rk_scene_changes_switch_to(game, scene, goes_on);
    game->timeline.entering = NULL;
    adopt_terms(game);
    if (has_other_seats) {
        rk_timeline_adopt_players(game);
    }
}

bool rk_timeline_restore(rk_sim *sim, const rk_keyframe *keyframe, const char *file, rk_report *report) {
    const bool was_in_frame = sim->world->is_in_frame;
    sim->world->is_in_frame = false;
    const bool ok = rk_sim_load(sim, keyframe->snapshot, keyframe->size, file, report);
    sim->world->is_in_frame = was_in_frame;
    if (ok) {
        rk_sim_accept_state(sim);
    }
    return ok;
}

bool rk_timeline_has_same_content(const rk_game *game) {
    const rk_terms *terms = &rk_timeline_segment(game)->terms;
    return terms->revision == RK_SIMULATION_REVISION && terms->billing.content_hash == game->scene->content_hash;
}

static void pass_on_errors(void *user, const rk_error *problem) {
    if (problem->severity == RK_SEVERITY_ERROR) {
        rk_report_add(user, problem);
    }
}

static bool is_running(const rk_game *game, const rk_terms *terms) {
    const rk_scene_request request = request_of(terms);
    return game->scene != NULL && game->scene->sim->desc.player_count == terms->player_count &&
           rk_scene_request_hash(&game->scene->request) == rk_scene_request_hash(&request);
}

bool rk_timeline_enter(rk_game *game, uint64_t serial, const rk_keyframe *keyframe, bool is_quiet) {
    rk_timeline_state *timeline = &game->timeline;
    const rk_terms *terms = &rk_tape_segment(timeline->tape, serial)->terms;
    rk_report errors = {.receive = pass_on_errors, .user = game->report};
    rk_scene *scene = is_running(game, terms)
                          ? game->scene
                          : rk_timeline_load_scene(game, terms, game->session.desc.verify ? NULL : keyframe);
    if (!scene->is_loaded ||
        !rk_timeline_restore(scene->sim, keyframe, timeline->tape->path, is_quiet ? &errors : game->report)) {
        rk_scene_release_problems(scene, false);
        rk_scene_destroy(scene != game->scene ? scene : NULL);
        return false;
    }
    timeline->at = (rk_tape_place){serial, keyframe->position};
    timeline->work_ns = 0;
    if (scene != game->scene) {
        rk_timeline_switch_scene(game, scene, false);
    } else {
        adopt_terms(game);
    }
    timeline->is_astray = !rk_timeline_has_same_content(game);
    return true;
}
