// A save is the end of the tape: the present state, and as much before it as the game can rewind.
#include "runtime/timeline/inside.h"

#include "runtime/codes.h"
#include "runtime/tasks.h"

/// Beyond what the game can rewind. A true save comes near it only by going over the same seconds for that long.
enum { MOST_EXTRA_SECONDS_OF_PAST = 3600 };

static bool check_is_live(const rk_game *game, const char *path, rk_error *err) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (game->online != NULL) {
        return rk_fail(err, RK_CODE_NOT_OFFLINE, (rk_place){.file = path},
                       "a match cannot be saved or loaded; leave it first");
    }
    // Or a replay of a game that saves by itself would write over the player's save.
    return !game->timeline.is_playing_back ||
           rk_fail(err, RK_CODE_PLAYING_BACK, (rk_place){.file = path},
                   "the game cannot be saved or loaded while a tape is playing back; take control first");
}

static bool save_present_alone(rk_game *game, const char *path, rk_error *err) {
    const rk_billing billing = rk_timeline_billing(game);
    rk_tape tape = {0};
    rk_segment *segment = rk_tape_begin_segment(&tape, game->scene->sim, RK_ORIGIN_STATE, &billing);
    segment->first_age = rk_timeline_age(game);
    rk_segment_take_keyframe(segment, segment->first, game->scene->sim, true);
    const bool ok = rk_tape_save(&tape, RK_TAPE_SAVE, rk_tape_start(&tape), rk_tape_end(&tape), path, err);
    rk_tape_free(&tape);
    return ok;
}

bool rk_timeline_save(rk_game *game, const char *path, rk_error *err) {
    if (!check_is_live(game, path, err)) {
        return false;
    }
    if (game->scene == NULL || game->timeline.entering != NULL) {
        return rk_fail(err, RK_CODE_PLAYING_BACK, (rk_place){.file = path},
                       "the game is between two states; save it once a frame has begun");
    }
    rk_timeline_catch_up(game);
    const rk_tape_place here = game->timeline.at;
    rk_segment *segment = rk_timeline_segment(game);
    const uint64_t limit = rk_timeline_rewind_limit(game);
    const bool has_past = limit < rk_segment_highest_tick_at(segment, here.position);
    const rk_keyframe *start = has_past ? rk_segment_find_start(segment, here.position, limit) : NULL;
    if (start == NULL) {
        return save_present_alone(game, path, err);
    }
    const rk_tape_place first = {here.serial, start->position};
    rk_segment_take_keyframe(segment, here.position, game->scene->sim, true);
    return rk_tape_save(game->timeline.tape, RK_TAPE_SAVE, first, here, path, err);
}

void rk_timeline_drop_arrival(rk_timeline_state *timeline) {
    rk_scene_destroy(timeline->arrival.scene);
    rk_tape_free(&timeline->arrival.tape);
    timeline->arrival.scene = NULL;
}

bool rk_timeline_load(rk_game *game, const char *path, rk_error *err) {
    rk_tape tape;
    if (!check_is_live(game, path, err) || !rk_tape_load(&tape, RK_TAPE_SAVE, path, err)) {
        return false;
    }
    const rk_segment *segment = tape.segments.items[0];
    rk_scene *scene = rk_timeline_load_scene(game, &segment->terms, NULL);
    if (!scene->is_loaded ||
        !rk_timeline_restore(scene->sim, rk_segment_keyframe_at(segment, segment->end), path, &scene->report)) {
        // A player's broken save is the caller's to tell of, and no error of the game's.
        rk_scene_first_error(scene, err);
        rk_scene_destroy(scene);
        rk_tape_free(&tape);
        return false;
    }
    rk_timeline_drop_arrival(&game->timeline);
    game->timeline.arrival = (rk_arrival){tape, scene};
    if (game->scene == NULL) {
        rk_timeline_arrive(game);
    } else {
        rk_timeline_order(game, (rk_time_order){RK_ORDER_ARRIVE});
    }
    return true;
}

/// A rewind may have to run all of a save's past again, and a few bytes can claim years of it.
static bool has_likely_past(const rk_segment *saved, const rk_game *game) {
    const uint32_t rate = game->settings.tick_rate;
    const uint64_t longest =
        rk_history_rewind_ticks(&game->settings.history, rate) + (uint64_t)MOST_EXTRA_SECONDS_OF_PAST * rate;
    return saved->end - saved->first <= longest;
}

/// The saved past only leads to the saved state under the code and data that it was played with.
static rk_segment *take_segment(rk_arrival *arrival) {
    rk_segment *saved = arrival->tape.segments.items[0];
    const rk_scene *scene = arrival->scene;
    if (saved->terms.revision == RK_SIMULATION_REVISION && saved->terms.billing.content_hash == scene->content_hash &&
        rk_segment_keyframe_at(saved, saved->end)->hash == rk_sim_hash(scene->sim) &&
        has_likely_past(saved, scene->game)) {
        arrival->tape.segments.count = 0;
        return saved;
    }
    rk_billing billing = saved->terms.billing;
    billing.content_hash = scene->content_hash;
    rk_segment *fresh = rk_segment_create(0, scene->sim->now);
    fresh->terms = rk_terms_of(scene->sim, &billing, &fresh->arena);
    fresh->first_age = rk_segment_age_at(saved, saved->end);
    rk_segment_take_keyframe(fresh, fresh->first, scene->sim, true);
    return fresh;
}

void rk_timeline_arrive(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    rk_scene *scene = timeline->arrival.scene;
    if (scene == NULL) {
        return;
    }
    if (game->scene != NULL) {
        rk_timeline_take_control(game);
        rk_scene_changes_forget(game, true);
    }
    rk_segment *segment = take_segment(&timeline->arrival);
    segment->origin = RK_ORIGIN_STATE;
    timeline->arrival.scene = NULL;
    rk_tape_free(&timeline->arrival.tape);
    rk_tape_append(timeline->tape, segment);
    timeline->at = rk_tape_end(timeline->tape);
    timeline->is_astray = false;
    rk_timeline_switch_scene(game, scene, false);
    rk_timeline_adopt_players(game);
    rk_timeline_keep_segment(game);
    rk_scene_changes_follow_ticks(game);
    rk_session_end_if_time_is_up(game);
}
