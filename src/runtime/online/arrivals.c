// A match's scenes, and the states from which a client goes on.
#include "runtime/online/online.h"

#include "base/hash.h"
#include "net/codes.h"

bool rk_online_owns_scenes(const rk_game *game) {
    return game->online != NULL && game->online->owns_scenes;
}

bool rk_online_lets_load(const rk_game *game) {
    const rk_online *online = game->online;
    return !rk_online_owns_scenes(game) || (online->is_host && online->is_in_match && !online->has_ordered_switch);
}

void rk_online_adjust_sim(const rk_game *game, rk_sim_desc *desc) {
    if (rk_online_owns_scenes(game)) {
        const rk_online *online = game->online;
        desc->seed = online->news.welcome.seed;
        desc->player_count = online->news.welcome.seat_count;
        desc->empty_seats = desc->player_count;
        // History thins out to every eighth checkpoint, and those must be the marks.
        desc->history = (rk_history_desc){.checkpoint_interval = RK_TICKS_BETWEEN_MARKS / 8,
                                          .rollback_ticks = (uint32_t)online->window,
                                          .rewind_ticks = (uint32_t)rk_online_ticks_in_ms(online, RK_MARK_HISTORY_MS) +
                                                          2 * RK_TICKS_BETWEEN_MARKS};
    }
}

// These two go by the rules of every platform at once.

static bool is_absolute(const char *path) {
    const char *root = path[0] != '\0' && path[1] == ':' ? path + 2 : path;
    return root[0] == '/' || root[0] == '\\';
}

static bool climbs(const char *path) {
    for (const char *at = path; *at != '\0'; at += strspn(at, "/\\")) {
        const size_t length = strcspn(at, "/\\");
        if (length == 2 && rk_starts_with(at, "..")) {
            return true;
        }
        at += length;
    }
    return false;
}

/// A host must not have a client read whatever file it likes.
static bool leaves_the_project(const rk_scene_request *request) {
    bool leaves = false;
    for (const char *const *parameter = request->parameters; *parameter != NULL; parameter++) {
        const char *equals = strchr(*parameter, '=');
        const char *value = equals != NULL ? equals + 1 : *parameter;
        leaves |= is_absolute(value) || climbs(value);
    }
    return leaves;
}

/// Sets out to load it, once. Returns false if that has failed.
static bool load(rk_online *online, const rk_scene_order *order, rk_error *err) {
    rk_game *game = online->game;
    const uint64_t key = rk_hash_combine(rk_hash_bytes(order->text, order->size), order->serial);
    rk_arena arena = {0};
    const rk_scene_request request = rk_scene_order_request(order, &arena);
    const bool is_allowed = online->is_host || !leaves_the_project(&request);
    if (key != online->loading) {
        online->loading = key;
        rk_scene_changes_expect(game, is_allowed && order->size > 0 ? &request : NULL);
    }
    rk_arena_free(&arena);
    rk_scene_changes_wait(game);
    return game->changes.next != NULL ||
           rk_fail(err, RK_CODE_MATCH_SCENE, (rk_place){0}, "%s",
                   is_allowed ? "the match's scene could not be loaded; mend what is reported above, or use the host's "
                                "version of the game"
                              : "the host's scene names a file outside the project; have it use one under assets/");
}

static bool check_content(const rk_online *online, const rk_scene_order *order, rk_error *err) {
    return online->game->changes.next->content_hash == order->content_hash ||
           rk_fail(
               err, RK_CODE_OTHER_CONTENT, (rk_place){0},
               "the host's scenes, maps, prefabs or data assets differ from these; use the same version of the game");
}

/// The sim stands at the start of a scene or of a state.
static void start_afresh(rk_online *online, const rk_scene_order *order) {
    const uint64_t now = rk_online_sim(online)->now;
    online->scene = *order;
    online->next_scene.size = 0;
    online->has_ordered_switch = false;
    online->announced = 0;
    online->confirmed = now;
    online->settled = now;
    online->compared = now;
    online->agreed = now;
    online->must_catch_up = true;
}

/// `--record` comes first.
static void record_in_folder(rk_online *online) {
    rk_game *game = online->game;
    if (game->session.desc.record != NULL || game->timeline.recording.stream != NULL) {
        rk_array_free(&online->record_path);
    } else if (online->record_path.count > 0) {
        game->session.desc.record = online->record_path.items;
        RK_LOG(game->logger, RK_LOG_INFO, "net", "recording into %s", online->record_path.items);
    }
}

static void enter(rk_online *online, const rk_scene_order *order) {
    rk_game *game = online->game;
    const rk_welcome *welcome = &online->news.welcome;
    const bool is_first = !online->is_in_match;
    if (is_first) {
        online->offline = game->session.seating;
        rk_game_hold(game, false);
        rk_game_set_time_scale(game, 1);
        rk_session_reseat(game, &(rk_seating){welcome->seat_count, welcome->seat_count, rk_player_count(welcome->seats),
                                              welcome->seats});
        online->own.next_tick = welcome->own_from;
        record_in_folder(online);
    }
    online->is_in_match = true;
    rk_scene_changes_switch(game, false);
    start_afresh(online, order);
    if (is_first) {
        RK_LOG(game->logger, online->is_host ? RK_LOG_DEBUG : RK_LOG_INFO, "net", "in the match from tick %llu",
               (unsigned long long)online->settled);
        RK_PUBLISH(game->events, rk_online_started, &(rk_online_started){online->is_host});
    }
}

void rk_online_ask_for_state(rk_online *online, uint64_t tick) {
    if (!online->awaits_state) {
        online->awaits_state = true;
        rk_mutex_lock(online->match->lock);
        rk_client_say(&online->match->client, &(rk_net_message){RK_SAY_STATE_WANTED, .wanted_tick = tick});
        rk_mutex_unlock(online->match->lock);
    }
}

static void drop_state(rk_online *online) {
    online->states_taken = online->news.state_count;
    online->awaits_state = false;
    rk_array_free(&online->news.state);
}

static rk_state *read_state(rk_online *online, const rk_sim *sim, rk_error *err) {
    const rk_online_news *news = &online->news;
    rk_snapshot_header header;
    rk_state *state =
        rk_snapshot_read(sim->world->state, (rk_reader){(const uint8_t *)news->state.items, news->state.count}, NULL,
                         &header, &(rk_report){0});
    drop_state(online);
    if (state != NULL && header.tick == news->state_header.mark.tick && header.seed == sim->desc.seed &&
        rk_hash_combine(rk_state_hash(state), header.tick) == news->state_header.mark.hash) {
        return state;
    }
    rk_state_destroy(state);
    rk_fail(err, RK_CODE_MATCH_STATE, (rk_place){0},
            "the host's state is damaged, or does not fit this game's types; use the same version of the game");
    return NULL;
}

static bool check_not_past_the_end(const rk_online *online, rk_error *err) {
    const uint64_t tick = online->news.state_header.mark.tick;
    return tick <= online->last_tick ||
           rk_fail(err, RK_CODE_MATCH_IS_OVER, (rk_place){0},
                   "the match is at tick %llu already, past the %llu to stop at; raise --ticks",
                   (unsigned long long)tick, (unsigned long long)online->last_tick);
}

static bool repair(rk_online *online, rk_error *err) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t tick = online->news.state_header.mark.tick;
    const uint64_t present = sim->now;
    if (tick > online->last_tick) {
        drop_state(online);
        return true;
    }
    rk_state *state = read_state(online, sim, err);
    if (state == NULL) {
        return false;
    }
    rk_online_report_desync(online, state, tick);
    rk_scene_tell_of_correction(online->game->scene, false);
    rk_game_guard_world(online->game, false);
    rk_sim_repair(sim, state, tick);
    rk_timeline_begin_segment(online->game, RK_ORIGIN_STATE);
    start_afresh(online, &online->scene);
    online->is_stranded = false;
    rk_online_correct(online);
    rk_game_guard_world(online->game, false);
    while (sim->now < rk_earlier(present, rk_online_limit(online))) {
        rk_sim_tick(sim);
        rk_online_settle(online);
    }
    rk_game_guard_world(online->game, true);
    rk_scene_tell_of_correction(online->game->scene, true);
    return true;
}

static bool enter_from_state(rk_online *online, rk_error *err) {
    rk_scene_changes *changes = &online->game->changes;
    const rk_state_header *header = &online->news.state_header;
    changes->is_held = true;
    if (!check_not_past_the_end(online, err) || !load(online, &header->scene, err) ||
        (changes->is_ready && !check_content(online, &header->scene, err))) {
        return false;
    }
    if (!changes->is_ready || online->news.state.count == 0) {
        return true;
    }
    rk_state *state = read_state(online, changes->next->sim, err);
    if (state != NULL) {
        rk_online_report_desync(online, NULL, 0);
        rk_sim_repair(changes->next->sim, state, header->mark.tick);
        online->is_stranded = false;
        enter(online, &header->scene);
    }
    return state != NULL;
}

static bool is_arriving(const rk_online *online) {
    return online->states_taken != online->news.state_count &&
           (!online->is_in_match || online->news.state_header.scene.serial > online->scene.serial);
}

static bool enter_as_host(rk_online *online, rk_error *err) {
    const rk_scene_changes *changes = &online->game->changes;
    if (!load(online, &online->scene, err)) {
        return false;
    }
    if (changes->is_ready && online->news.address[0] != '\0') {
        online->scene.content_hash = changes->next->content_hash;
        enter(online, &online->scene);
    }
    return true;
}

bool rk_online_arrive(rk_online *online, rk_error *err) {
    if (online->news.is_welcome && !online->owns_scenes) {
        // What was loading has the seats and the seed of a game offline.
        rk_scene_changes_expect(online->game, NULL);
        online->owns_scenes = true;
    }
    if (online->is_host) {
        return online->is_in_match || enter_as_host(online, err);
    }
    if (is_arriving(online)) {
        return enter_from_state(online, err);
    }
    if (online->news.state.count == 0) {
        return true;
    }
    if (online->news.state_header.scene.serial == online->scene.serial) {
        return repair(online, err);
    }
    // The scene has changed since it was asked for.
    drop_state(online);
    rk_online_ask_for_state(online, 0);
    return true;
}

bool rk_online_change_scene(rk_online *online, rk_error *err) {
    rk_game *game = online->game;
    const rk_scene_order next = online->next_scene;
    if (is_arriving(online) || (online->is_host && next.size == 0)) {
        return true;
    }
    if (next.size == 0) {
        // It may fail for the host too, which then stays where it is.
        load(online, &online->news.coming, NULL);
        return true;
    }
    if (!load(online, &next, err)) {
        return false;
    }
    if (!game->changes.is_ready || rk_online_sim(online)->now != next.tick || online->confirmed < next.tick ||
        next.tick >= online->last_tick) {
        return true;
    }
    if (!check_content(online, &next, err)) {
        return false;
    }
    rk_online_compare_marks(online);
    rk_timeline_follow_match(game);
    rk_scene_changes_switch(game, true);
    start_afresh(online, &next);
    rk_online_correct(online);
    return true;
}
