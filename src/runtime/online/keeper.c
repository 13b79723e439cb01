#include "runtime/online/keeper.h"

#include "runtime/online/online.h"

static bool hosts(const rk_game *game) {
    return game->online != NULL && game->online->is_host;
}

rk_census rk_online_take_census(const rk_game *game) {
    if (!hosts(game)) {
        return (rk_census){0};
    }
    const rk_online *online = game->online;
    rk_census census = {.is_open = online->is_in_match && online->news.address[0] != '\0',
                        .bytes_sent = online->news.traffic.bytes_sent,
                        .bytes_received = online->news.traffic.bytes_received,
                        .spectators = online->news.roster.spectators,
                        .tick_seconds = online->meters.tick_ns / 1e9};
    rk_mutex_lock(online->match->lock);
    const rk_seats *seats = &online->match->authority.seats;
    census.seats = seats->count;
    for (uint32_t i = 0; i < seats->count; i++) {
        census.players += seats->items[i].is_taken && seats->items[i].kept_until_ns == 0;
        census.kept_seats += seats->items[i].is_taken && seats->items[i].kept_until_ns != 0;
    }
    rk_mutex_unlock(online->match->lock);
    return census;
}

void rk_online_close_doors(rk_game *game) {
    if (hosts(game)) {
        rk_mutex_lock(game->online->match->lock);
        game->online->match->authority.has_closed_doors = true;
        rk_mutex_unlock(game->online->match->lock);
    }
}

void rk_online_conclude(rk_game *game) {
    rk_online *online = game->online;
    if (hosts(game) && online->is_in_match) {
        online->last_tick = rk_earlier(online->last_tick, rk_earlier(rk_online_sim(online)->now, online->confirmed));
        online->ends_game = true;
    }
}
