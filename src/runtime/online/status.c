// The figures that menus and the overlay show.
#include "runtime/online/online.h"

#include "base/os/clock.h"

/// The cost of a tick is a mean over about so many.
#define TICKS_IN_A_MEAN 512.0
#define FRAME_MS (1000.0 / 60)
/// What a rollback goes back beyond the ping: the waits for a packet each way, and for a frame.
#define PREDICTION_OVERHEAD_MS 40.0

void rk_online_time_ticks(rk_online *online, uint64_t start_ns, uint64_t ticks) {
    rk_online_meters *meters = &online->meters;
    if (ticks > 0) {
        const double cost = (double)(rk_clock_ns() - start_ns) / (double)ticks;
        const double share = meters->tick_ns > 0 ? (double)ticks / (TICKS_IN_A_MEAN + (double)ticks) : 1;
        meters->tick_ns += (cost - meters->tick_ns) * share;
    }
}

static float ms_of_ticks(const rk_online *online, double ticks) {
    return (float)(ticks * 1000 / online->match->rules.tick_rate);
}

static float affordable_ping(const rk_online *online) {
    const double ticks_in_half_a_frame = FRAME_MS / 2 * 1e6 / (online->meters.tick_ns + 1);
    const float by_cost = ms_of_ticks(online, ticks_in_half_a_frame) - (float)FRAME_MS;
    return rk_max(rk_min(by_cost, ms_of_ticks(online, (double)online->window)) - (float)PREDICTION_OVERHEAD_MS, 0);
}

static uint32_t rate_of(uint64_t amount, uint64_t ns) {
    return (uint32_t)((double)amount * 1e9 / (double)ns + 0.5);
}

void rk_online_read_meters(rk_online *online) {
    rk_online_meters *meters = &online->meters;
    const rk_traffic traffic = online->news.traffic;
    const uint64_t passed = rk_since(online->now_ns, meters->since_ns);
    if (passed < RK_SECOND_NS) {
        return;
    }
    rk_online_status shown = meters->shown;
    shown.rollbacks_per_second = rate_of(meters->rollbacks, passed);
    shown.rollback_depth = ms_of_ticks(online, (double)meters->deepest);
    shown.bytes_sent_per_second = rate_of(traffic.bytes_sent - meters->traffic.bytes_sent, passed);
    shown.bytes_received_per_second = rate_of(traffic.bytes_received - meters->traffic.bytes_received, passed);
    *meters = (rk_online_meters){shown, online->now_ns, traffic, .tick_ns = meters->tick_ns};
}

static rk_online_state state_of(const rk_online *online) {
    if (online->is_in_match) {
        return online->has_begun ? RK_ONLINE_PLAYING : RK_ONLINE_WAITING;
    }
    return online->news.is_welcome ? RK_ONLINE_LOADING : RK_ONLINE_CONNECTING;
}

static float progress_of(const rk_online *online) {
    const rk_online_news *news = &online->news;
    float scene = 0;
    rk_game_is_loading(online->game, &scene);
    const float state = news->state_count > 0 ? (float)news->state_received / (float)news->state_header.size : 0;
    return online->is_in_match ? 1 : online->is_host ? scene : (scene + state) / 2;
}

rk_online_status rk_game_online_status(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_online *online = game->online;
    if (game->lobby.wish == RK_WISH_TO_HOST || game->lobby.wish == RK_WISH_TO_JOIN) {
        return (rk_online_status){RK_ONLINE_CONNECTING, game->lobby.wish == RK_WISH_TO_HOST};
    }
    if (online == NULL) {
        return (rk_online_status){0};
    }
    rk_online_status status = online->meters.shown;
    status.state = state_of(online);
    status.is_host = online->is_host;
    memcpy(status.address, online->news.address, sizeof status.address);
    status.progress = progress_of(online);
    status.ping = (float)(online->news.sync.round_trip.mean * 1000);
    status.jitter = (float)(online->news.sync.round_trip.spread * 1000);
    status.input_delay = ms_of_ticks(online, online->own.delay);
    status.speed = (float)online->speed;
    status.spectators = online->news.roster.spectators;
    if (online->is_in_match) {
        status.prediction = ms_of_ticks(online, (double)rk_since(rk_online_sim(online)->now, online->confirmed));
        status.backlog = ms_of_ticks(online, (double)rk_since(online->confirmed, rk_online_sim(online)->now));
        status.affordable_ping = affordable_ping(online);
    }
    return status;
}
