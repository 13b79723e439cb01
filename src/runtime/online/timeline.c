// Keeps the sim on the authority's timeline.
#include "runtime/online/online.h"

#include "base/os/clock.h"

/// Confirmed turns are kept for so long, since a repair runs them again.
#define KEPT_TURNS_MS 8000
/// A client that falls so much further behind asks for a new state.
#define MOST_LAG_MS 20000

static bool predicts(const rk_online *online) {
    return online->news.welcome.seats != 0;
}

static uint64_t last_tick_of_scene(const rk_online *online) {
    return rk_earlier(online->last_tick, online->next_scene.size > 0 ? online->next_scene.tick : UINT64_MAX);
}

uint64_t rk_online_limit(const rk_online *online) {
    return rk_earlier(last_tick_of_scene(online), online->confirmed + (predicts(online) ? online->window : 0));
}

bool rk_online_may_tick(const rk_game *game) {
    return game->scene->sim->now < rk_online_limit(game->online);
}

/// Returns the tick that the timeline starts at.
static uint64_t fetch_timeline(rk_online *online) {
    rk_client *client = &online->match->client;
    const uint64_t first = online->confirmed;
    rk_ledger_restart(&online->timeline, first);
    rk_mutex_lock(online->match->lock);
    online->is_stranded = first < client->confirmed.first;
    // A state may be of a tick that the turns have yet to reach.
    if (!online->is_stranded && first <= client->confirmed.end) {
        online->confirmed = client->confirmed.end;
        rk_ledger_copy(&online->timeline, &client->confirmed, first, online->confirmed);
    }
    rk_ledger_copy(&online->timeline, &client->pending, online->confirmed, UINT64_MAX);
    for (size_t i = 0; i < client->switches.count && online->next_scene.size == 0; i++) {
        if (client->switches.items[i].serial == online->scene.serial + 1) {
            online->next_scene = client->switches.items[i];
        }
    }
    if (!online->awaits_state) {
        rk_client_forget_before(client, rk_since(online->settled, rk_online_ticks_in_ms(online, KEPT_TURNS_MS)));
    }
    rk_mutex_unlock(online->match->lock);
    return first;
}

void rk_online_roll_back(rk_online *online, uint64_t tick) {
    rk_game *game = online->game;
    rk_sim *sim = rk_online_sim(online);
    if (tick == sim->now && !rk_sim_has_mispredicted(sim)) {
        return;
    }
    const uint64_t from = rk_earlier(tick, sim->earliest_late_input);
    online->meters.rollbacks++;
    online->meters.deepest = rk_later(online->meters.deepest, sim->now - from);
    rk_scene_tell_of_correction(game->scene, false);
    const bool was_guarded = rk_game_guard_world(game, false);
    const uint64_t start = rk_clock_ns();
    rk_sim_rollback(sim, tick, NULL);
    rk_online_time_ticks(online, start, tick - from + from % sim->desc.history.checkpoint_interval);
    rk_game_guard_world(game, was_guarded);
    rk_scene_tell_of_correction(game->scene, true);
}

static void watch_lag(rk_online *online, bool is_fresh) {
    const uint64_t lag = rk_since(online->confirmed, rk_online_sim(online)->now);
    online->first_lag = is_fresh ? lag : rk_earlier(online->first_lag, lag);
    if (!online->is_host &&
        (online->is_stranded || lag > online->first_lag + rk_online_ticks_in_ms(online, MOST_LAG_MS))) {
        rk_online_ask_for_state(online, 0);
    }
}

void rk_online_correct(rk_online *online) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t first = fetch_timeline(online);
    rk_sim_correct(sim, first, &online->timeline.inputs, &online->timeline.entries);
    rk_online_roll_back(online, rk_earlier(sim->now, last_tick_of_scene(online)));
    rk_online_settle(online);
    // A mark may have asked to quit.
    rk_online_roll_back(online, rk_earlier(sim->now, online->last_tick));
    watch_lag(online, first == online->compared && online->must_catch_up && first == sim->now);
}

static void settle_mark(rk_online *online, uint64_t tick) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t now = sim->now;
    online->settled = tick;
    if (!rk_sim_look_back(sim, tick)) {
        return;
    }
    online->marks[rk_mark_slot(tick)] = (rk_mark){tick, rk_sim_hash(sim)};
    const rk_scene_row row = *rk_sim_scene_row(sim);
    rk_timeline_follow_match(online->game);
    rk_sim_look_ahead(sim, now);

    if (row.quits) {
        online->last_tick = tick;
        online->ends_game = true;
        online->end_status = row.status;
    } else if (online->is_host) {
        const bool was_guarded = rk_game_guard_world(online->game, true);
        rk_scene_changes_follow_request(online->game, &row);
        rk_game_guard_world(online->game, was_guarded);
    }
}

void rk_online_settle(rk_online *online) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t final = rk_earlier(online->confirmed, sim->now);
    for (uint64_t mark = (online->settled / RK_TICKS_BETWEEN_MARKS + 1) * RK_TICKS_BETWEEN_MARKS;
         mark <= rk_earlier(final, online->last_tick); mark += RK_TICKS_BETWEEN_MARKS) {
        settle_mark(online, mark);
    }
    rk_sim_confirm(sim, rk_earlier(final, online->last_tick));
}

void rk_online_tick(rk_game *game) {
    rk_online *online = game->online;
    rk_online_take_turns(online);
    const uint64_t start = rk_clock_ns();
    rk_sim_tick(rk_online_sim(online));
    rk_online_time_ticks(online, start, 1);
    rk_online_settle(online);
}
