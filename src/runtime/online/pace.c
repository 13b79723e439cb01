// Sets the speed of the game's clock, so that this machine's turns reach the authority just in time.
#include "runtime/online/online.h"

/// In seconds. A greater lag is made up for at once, and a greater lead at half speed.
#define MOST_GENTLE_LAG 0.15
/// As many times the usual cap of ticks run in one frame to catch up.
#define HASTE 4
/// In seconds: what a spectator stays behind, beside the jitter.
#define SPECTATOR_MARGIN 0.02

double rk_online_speed(const rk_game *game) {
    return game->online->speed;
}

/// By one tick in a frame, which the clock follows without a jolt.
static void adapt_delay(rk_online *online) {
    const rk_options *options = online->game->options;
    const uint64_t threshold = (uint64_t)rk_options_integer(options, "net.delay_above_ms");
    const uint64_t ping = (uint64_t)(online->news.sync.round_trip.mean * 1000);
    const uint64_t added =
        rk_earlier(rk_since(ping, threshold), (uint64_t)rk_options_integer(options, "net.max_input_delay_ms"));
    const uint64_t wanted = rk_online_ticks_in_ms(online, (uint64_t)rk_options_integer(options, "net.input_delay_ms") +
                                                              (threshold > 0 ? added : 0));
    uint32_t *delay = &online->own.delay;
    *delay = online->has_begun ? *delay + (wanted > *delay) - (wanted < *delay) : (uint32_t)wanted;
}

/// The tick that it should be at. Below 0 until the match has begun.
static double target_of(rk_online *online) {
    const double rate = online->match->rules.tick_rate;
    const double now = (double)online->now_ns * 1e-9;
    if (online->is_dedicated || online->news.is_over) {
        return online->confirmed > 0 ? (double)online->confirmed : -1;
    }
    if (online->news.welcome.seats != 0) {
        adapt_delay(online);
        const rk_clock_sync *sync = &online->news.sync;
        return rk_clock_sync_is_known(sync) ? rk_clock_sync_target(sync, online->now_ns) * rate + 1 - online->own.delay
                                            : -1;
    }
    if (online->confirmed == 0) {
        return -1;
    }
    rk_drifting_mean *confirmation = &online->confirmation;
    rk_drifting_mean_add(confirmation, (double)online->confirmed / rate - now);
    return (now + confirmation->mean - 3 * confirmation->spread - SPECTATOR_MARGIN) * rate;
}

void rk_online_pace(rk_online *online) {
    rk_game *game = online->game;
    rk_game_clock *clock = &game->clock;
    const double target = target_of(online);
    const double lag_ticks = target - ((double)rk_online_sim(online)->now + clock->ticks_owed);
    const double lag = lag_ticks / online->match->rules.tick_rate;
    online->has_begun |= target >= 0;
    if (!online->has_begun) {
        // Its players join in the first tick, and the match waits for that.
        if (online->own.next_tick <= online->news.welcome.own_from) {
            rk_online_take_turns(online);
        }
        online->speed = 0;
        clock->ticks_owed = 0;
        return;
    }
    online->speed = lag < -MOST_GENTLE_LAG ? 0.5 : rk_clock_sync_speed(lag);
    const bool hurries = online->must_catch_up || online->is_dedicated || online->news.is_over || lag > MOST_GENTLE_LAG;
    if (hurries && lag_ticks > 0) {
        const double most = HASTE * (double)game->settings.max_catch_up_ticks;
        const double owed = clock->ticks_owed + lag_ticks;
        clock->ticks_owed = owed < most ? owed : most;
        online->speed = 1;
    }
    online->must_catch_up = hurries && lag > MOST_GENTLE_LAG;
}
