// The clock, the tape and saves.
#include "host/inspect/request.h"

#include "base/numbers.h"
#include "host/codes.h"
#include "host/reload/reloader.h"
#include "runtime/scene_instance.h"

/// No frame is shown while they run.
#define MOST_STEPS 10000000

void rk_request_answer_status(rk_request *request) {
    rk_game *game = request->game;
    rk_text *answer = request->answer;
    const rk_timeline line = rk_game_timeline(game);
    char speed[RK_FLOAT_TEXT_SIZE];
    rk_format_float(rk_game_time_scale(game), speed);

    rk_answer_number(answer, "tick", rk_sim_now(rk_game_sim(game)));
    rk_text_printf(answer, ", \"hash\": \"%016llx\"", (unsigned long long)rk_sim_hash(rk_game_sim(game)));
    rk_answer_number(answer, "position", line.position);
    rk_answer_number(answer, "first", line.first);
    rk_answer_number(answer, "end", line.end);
    rk_answer_bool(answer, "paused", rk_game_is_paused(game));
    rk_answer_bool(answer, "playing_back", line.is_playing_back);
    rk_text_printf(answer, ", \"speed\": %s, \"loop\": ", speed);
    if (line.loop_first < line.loop_end) {
        rk_text_printf(answer, "[%llu, %llu]", (unsigned long long)line.loop_first, (unsigned long long)line.loop_end);
    } else {
        rk_text_append(answer, "null");
    }
    const char *document = rk_scene_parameter(game->scene, "path");
    rk_answer_text(answer, "scene", document != NULL ? document : rk_scene_name(game->scene));
    rk_answer_bool(answer, "online", game->online != NULL);
    rk_answer_bool(answer, "crashed", game->clock.waits_for_reload);
    const rk_error *crash = game->reloader != NULL ? rk_reloader_crash(game->reloader) : NULL;
    if (crash != NULL) {
        rk_text_append(answer, ", \"crash\": ");
        rk_answer_problem(answer, crash);
    }
    rk_answer_number(answer, "tick_rate", game->settings.tick_rate);
    rk_text_printf(answer, ", \"content\": \"%016llx\"", (unsigned long long)game->scene->content_hash);
    rk_answer_text(answer, "stop", request->last_stop->count > 0 ? request->last_stop->items : NULL);
}

bool rk_request_resume(rk_request *request) {
    const rk_game *game = request->game;
    if (request->awaited == RK_AWAITS_RELOAD) {
        const rk_reload_outcome *outcome = rk_reloader_outcome(game->reloader);
        if (outcome->ticket < request->reload_number || outcome->finding.kind == RK_FINDING_PENDING) {
            return false;
        }
        rk_request_answer_reload(request);
        return true;
    }
    const bool is_over = game->clock.steps_owed == 0 && (request->awaited == RK_AWAITS_STEPS || game->clock.is_paused);
    if (is_over || rk_game_is_over(game)) {
        rk_request_answer_status(request);
    }
    return is_over || rk_game_is_over(game);
}

static void answer_pause(rk_request *request) {
    rk_game_set_paused(request->game, true);
    rk_request_answer_status(request);
}

static void answer_play(rk_request *request) {
    const rk_node speed = rk_node_member(&request->root, "speed");
    if (speed.value != NULL && json_number_value(speed.value) <= 0) {
        rk_node_refuse(&speed, "a number above 0");
        return;
    }
    if (speed.value != NULL) {
        rk_game_set_time_scale(request->game, (float)json_number_value(speed.value));
    }
    rk_game_set_paused(request->game, false);
    rk_request_answer_status(request);
}

static void answer_wait(rk_request *request) {
    request->awaited = RK_AWAITS_PAUSE;
}

static void go_to(rk_request *request, uint64_t position) {
    rk_game_set_paused(request->game, true);
    rk_game_seek(request->game, position);
    rk_request_answer_status(request);
}

static void answer_step(rk_request *request) {
    const rk_node member = rk_node_member(&request->root, "ticks");
    int64_t ticks = 1;
    if (member.value != NULL && !rk_node_read_integer(&member, -MOST_STEPS, MOST_STEPS, &ticks)) {
        return;
    }
    if (ticks < 0) {
        go_to(request, rk_since(rk_game_timeline(request->game).position, (uint64_t)-ticks));
    } else {
        rk_game_step(request->game, (uint32_t)ticks);
        request->awaited = RK_AWAITS_STEPS;
    }
}

static void answer_seek(rk_request *request) {
    int64_t position = 0;
    if (rk_request_number(request, "position", 0, INT64_MAX, &position)) {
        go_to(request, (uint64_t)position);
    }
}

static void answer_take_control(rk_request *request) {
    rk_game_take_control(request->game);
    rk_request_answer_status(request);
}

static void answer_loop(rk_request *request) {
    int64_t first = 0;
    int64_t end = 0;
    if (rk_request_number(request, "first", 0, INT64_MAX, &first) &&
        rk_request_number(request, "end", 0, INT64_MAX, &end)) {
        rk_game_loop(request->game, (uint64_t)first, (uint64_t)end);
        rk_request_answer_status(request);
    }
}

static void answer_rerun(rk_request *request) {
    int64_t first = 0;
    if (rk_request_number(request, "first", 0, INT64_MAX, &first)) {
        rk_game_rerun(request->game, (uint64_t)first);
        rk_request_answer_status(request);
    }
}

static void answer_rewind(rk_request *request) {
    int64_t ticks = 0;
    if (rk_game_timeline(request->game).is_playing_back) {
        rk_report_error(request->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                        "a rewind is a new step, and the tape is playing back; ask for 'take_control' first");
    } else if (rk_request_number(request, "ticks", 0, UINT32_MAX, &ticks)) {
        rk_game_rewind(request->game, (uint32_t)ticks);
        rk_request_answer_status(request);
    }
}

static void answer_with_file(rk_request *request, bool (*use)(rk_game *game, const char *path, rk_error *err)) {
    const char *file = NULL;
    rk_error err;
    if (rk_request_text(request, "file", &file) && rk_request_check(request, use(request->game, file, &err), &err)) {
        rk_request_answer_status(request);
    }
}

static void answer_save(rk_request *request) {
    answer_with_file(request, rk_timeline_save);
}

static void answer_load(rk_request *request) {
    answer_with_file(request, rk_timeline_load);
}

static void answer_write_replay(rk_request *request) {
    answer_with_file(request, rk_game_write_replay);
}

static void answer_key(rk_request *request) {
    const rk_node down = rk_node_member(&request->root, "down");
    const char *name = NULL;
    bool is_down = true;
    if (!rk_request_text(request, "key", &name) || (down.value != NULL && !rk_node_read_bool(&down, &is_down))) {
        return;
    }
    const rk_key key = rk_key_named(name);
    if (key == RK_KEY_NONE) {
        rk_report_error(request->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                        "'%s' is not a key; name one as in game.json, such as Space", name);
    } else {
        // At the earliest time, so that the very next tick sees it.
        rk_game_send_key(request->game, key, is_down, 0);
    }
}

static void answer_quit(rk_request *request) {
    rk_game_quit(request->game, RK_STATUS_OK);
}

const rk_request_kind rk_time_requests[] = {
    {"status", rk_request_answer_status},
    {"pause", answer_pause, .needs_offline = true},
    {"play", answer_play, {"speed"}, .needs_offline = true},
    {"wait", answer_wait, .needs_offline = true},
    {"step", answer_step, {"ticks"}, .needs_offline = true},
    {"seek", answer_seek, {"position"}, .needs_offline = true},
    {"take_control", answer_take_control, .needs_offline = true},
    {"loop", answer_loop, {"first", "end"}, .needs_offline = true},
    {"rerun", answer_rerun, {"first"}, .needs_offline = true},
    {"rewind", answer_rewind, {"ticks"}, .needs_offline = true},
    {"save", answer_save, {"file"}, .needs_offline = true},
    {"load", answer_load, {"file"}, .needs_offline = true},
    {"write_replay", answer_write_replay, {"file"}, .needs_offline = true},
    {"key", answer_key, {"key", "down"}},
    {"quit", answer_quit},
    {NULL},
};
