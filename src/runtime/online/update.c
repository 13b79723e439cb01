// A match from frame to frame: its start, the order of its steps, and its end.
#include "runtime/online/online.h"

#include "base/os/clock.h"
#include "net/codes.h"

/// How long the end of a match waits for the last hash, or for the last client.
#define LONGEST_ENDING_NS (30 * RK_SECOND_NS)

bool rk_online_is_in_match(const rk_game *game) {
    return game->online != NULL && game->online->is_in_match;
}

static void stop_at_what_is_confirmed(rk_online *online) {
    if (online->is_in_match) {
        rk_online_roll_back(online, rk_earlier(rk_online_sim(online)->now, online->confirmed));
        rk_online_report_desync(online, NULL, 0);
        rk_timeline_follow_match(online->game);
    }
    if (online->is_in_match && online->record_path.count > 0) {
        rk_timeline_stop_recording(online->game);
    }
}

void rk_online_finish(rk_game *game) {
    if (game->online != NULL) {
        stop_at_what_is_confirmed(game->online);
        rk_online_close(game->online);
        game->online = NULL;
    }
}

static void announce_end(rk_game *game, const rk_error *problem, bool is_wished, bool has_run_its_course) {
    const bool is_failure = !is_wished && !has_run_its_course;
    if (is_failure && (game->scene == NULL || rk_game_is_over(game))) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, problem);
    } else {
        RK_LOG(game->logger, RK_LOG_INFO, "net", "%s", problem->message);
    }
    if (game->scene != NULL) {
        RK_PUBLISH(game->events, rk_online_ended,
                   &(rk_online_ended){is_failure ? (int)problem->code : 0, problem->message, is_wished});
    }
}

static void go_back_offline(rk_game *game, const rk_seating *offline) {
    rk_scene_changes_expect(game, NULL);
    rk_session_reseat(game, offline);
    rk_scene_changes_start(game, &game->parts->project.start_scene);
}

/// `is_wished` if this machine has chosen to leave.
static void end(rk_game *game, const rk_error *problem, bool is_wished) {
    const rk_online *online = game->online;
    const bool was_in_match = online->is_in_match;
    const bool owned_scenes = online->owns_scenes;
    const rk_seating offline = online->offline;
    const bool has_run_its_course =
        online->ended_at_ns != 0 && (online->ends_game || !game->session.desc.has_tick_limit);
    if (!is_wished && (online->is_from_flags || (has_run_its_course && online->ends_game))) {
        rk_game_quit(game, has_run_its_course ? online->end_status : RK_STATUS_OK);
    }
    rk_online_finish(game);
    if (was_in_match && !rk_game_is_over(game)) {
        go_back_offline(game, &offline);
    } else if (owned_scenes) {
        rk_scene_changes_expect(game, NULL);
    }
    announce_end(game, problem, is_wished, has_run_its_course);
}

static void follow_wish(rk_game *game, uint64_t frame_ns) {
    rk_lobby *lobby = &game->lobby;
    rk_error problem;
    if (game->online != NULL) {
        rk_fail(&problem, 0, (rk_place){0}, "this machine has left the match");
        end(game, &problem, true);
    }
    const bool opens = lobby->wish != RK_WISH_TO_LEAVE && !rk_game_is_over(game);
    if (opens && !game->timeline.is_replay) {
        rk_timeline_take_control(game);
    }
    game->online = opens ? rk_online_open(game, frame_ns, &problem) : NULL;
    lobby->wish = RK_WISH_NOTHING;
    if (opens && game->online == NULL) {
        announce_end(game, &problem, false, false);
    }
}

static void read_state(rk_online_news *news, rk_client *client) {
    if (client->state_count != news->state_count) {
        news->state_count = client->state_count;
        news->state_header = client->state_header;
        rk_array_free(&news->state);
    }
    if (client->state.count > 0) {
        news->state_received = client->state.count;
    }
    if (client->state.count > 0 && !client->state_is_arriving) {
        news->state = client->state;
        client->state = (rk_text){0};
    }
}

static void read_news(rk_online *online) {
    rk_match *match = online->match;
    rk_client *client = &match->client;
    rk_online_news *news = &online->news;
    const bool had_address = news->address[0] != '\0';
    char host_key[RK_KEY_TEXT_SIZE];
    rk_mutex_lock(match->lock);
    news->is_welcome = client->is_welcome;
    news->welcome = client->welcome;
    news->is_over = client->is_over;
    news->has_run_its_course = client->has_run_its_course;
    news->problem = client->problem;
    news->last_mark = client->last_mark;
    news->sync = client->sync;
    news->roster = client->roster;
    news->coming = client->coming;
    news->traffic = match->traffic;
    memcpy(news->marks, client->marks, sizeof news->marks);
    memcpy(news->address, match->address, sizeof news->address);
    memcpy(host_key, match->host_key, sizeof host_key);
    read_state(news, client);
    rk_mutex_unlock(match->lock);

    if (online->is_host && !had_address && news->address[0] != '\0') {
        RK_LOG(online->game->logger, RK_LOG_INFO, "net", "listening on %s with the key %s", news->address, host_key);
    }
    if (news->has_run_its_course && news->last_mark.tick < online->last_tick) {
        online->last_tick = news->last_mark.tick;
        online->ends_game = false;
    }
}

static void publish_chats(rk_online *online) {
    rk_game *game = online->game;
    rk_client *client = &online->match->client;
    rk_mutex_lock(online->match->lock);
    rk_chats chats = client->chats;
    client->chats = (rk_chats){0};
    rk_mutex_unlock(online->match->lock);
    for (size_t i = 0; i < chats.count; i++) {
        const rk_chat *chat = &chats.items[i];
        RK_LOG(game->logger, online->is_dedicated ? RK_LOG_INFO : RK_LOG_DEBUG, "chat", "%s: %s", chat->name,
               chat->text);
        RK_PUBLISH(game->events, rk_chat_received, &(rk_chat_received){chat->player, chat->name, chat->text});
    }
    rk_array_free(&chats);
}

static bool has_sent_off_guests(rk_online *online) {
    rk_authority *authority = &online->match->authority;
    rk_mutex_lock(online->match->lock);
    if (!authority->is_ending) {
        rk_authority_end(authority,
                         (rk_farewell){RK_FAREWELL_MATCH_OVER, online->last_tick, rk_sim_hash(rk_online_sim(online))});
    }
    const bool has_guests = rk_authority_has_guests(authority);
    rk_mutex_unlock(online->match->lock);
    return !has_guests;
}

/// Whether it has come to its last tick, and nobody needs more of it.
static bool is_complete(rk_online *online) {
    if (rk_online_sim(online)->now != online->last_tick || online->confirmed < online->last_tick) {
        online->ended_at_ns = 0;
        return false;
    }
    online->ended_at_ns = online->ended_at_ns != 0 ? online->ended_at_ns : online->now_ns | 1;
    const bool is_checked = online->compared >= online->settled && !online->awaits_state;
    return (online->is_host ? has_sent_off_guests(online) : is_checked || online->news.is_over) ||
           rk_since(online->now_ns, online->ended_at_ns) > LONGEST_ENDING_NS;
}

/// Whether only a new state can help, as when the host has named a tick to stop at that history no longer reaches.
static bool is_stuck(const rk_online *online) {
    return online->is_stranded || rk_online_sim(online)->now > rk_online_limit(online);
}

/// Returns false if the match ends here, and `problem` then says why.
static bool go_on(rk_online *online, rk_error *problem) {
    const rk_online_news *news = &online->news;
    if (!rk_online_arrive(online, problem)) {
        return false;
    }
    if (online->is_in_match) {
        rk_online_correct(online);
        if (!rk_online_change_scene(online, problem)) {
            return false;
        }
        rk_online_compare_marks(online);
        rk_online_pace(online);
        publish_chats(online);
    }
    if (online->is_host) {
        rk_online_serve(online);
    }
    if (online->is_in_match && is_complete(online)) {
        return rk_fail(problem, RK_CODE_MATCH_IS_OVER, (rk_place){0}, "the match is over, at tick %llu%s",
                       (unsigned long long)online->last_tick,
                       online->ends_game || !online->game->session.desc.has_tick_limit ? "" : "; lower --ticks");
    }
    *problem = news->problem;
    const bool can_reach_the_end = online->is_in_match ? !is_stuck(online) : news->state.count > 0;
    return !news->is_over || (news->has_run_its_course && can_reach_the_end);
}

void rk_online_flush(rk_game *game, uint64_t frame_ns) {
    rk_online *online = game->online;
    if (online != NULL && online->match->is_simulated) {
        online->now_ns = frame_ns;
        rk_match_step(online->match, frame_ns);
    }
}

void rk_online_update(rk_game *game, uint64_t frame_ns) {
    if (game->lobby.wish != RK_WISH_NOTHING) {
        follow_wish(game, frame_ns);
    }
    rk_online *online = game->online;
    if (online == NULL || rk_game_is_over(game)) {
        return;
    }
    online->now_ns = rk_clock_ns();
    rk_online_flush(game, frame_ns);
    read_news(online);
    rk_error problem;
    if (go_on(online, &problem)) {
        rk_online_read_meters(online);
    } else {
        end(game, &problem, false);
    }
}
