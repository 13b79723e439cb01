#include "game.h"

RK_TICK_EVENT(NextRound){};

// Runs for each player as they join, at any time. The body goes by itself when they leave.
RK_ON(spawn)
void give_a_body(Match *self, const rk_transform *transform, rk_player player, const rk_tick *tick,
                 rk_commands *commands) {
    const float angle = 2 * RK_PI * (float)player.index / (float)tick->player_count;
    const rk_vec2 place = rk_vec2_add(transform->position, rk_vec2_scale(rk_vec2_from_angle(angle), 56));
    rk_possess(commands, player.index, rk_instantiate(commands, ASSET_RUNNER_PREFAB, place));
}

// An rk_rng gives the same numbers on every machine.
RK_ON(tick, every = 256)
void scatter_coins(Match *self, const rk_tiles *tiles, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    rk_vec2 place;
    place.x = rk_rng_range(rng, rk_tiles_min(tiles).x, rk_tiles_max(tiles).x - 1);
    place.y = rk_rng_range(rng, rk_tiles_min(tiles).y, rk_tiles_max(tiles).y - 1);
    place = rk_tiles_center(tiles, rk_tiles_cell_at(tiles, "lawn", place));
    if (!self->has_winner && RK_COUNT_OF(tick, Coin) < self->coins_at_once && !rk_tiles_solid_at(tiles, place)) {
        rk_instantiate(commands, ASSET_COIN_PREFAB, place);
    }
}

RK_ON(event)
void look_for_a_winner(Match *self, const Scored *scored, rk_commands *commands) {
    if (!self->has_winner && scored->coins >= self->coins_to_win) {
        self->has_winner = true;
        self->winner = scored->player;
        rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_WIN_WAV));
        rk_broadcast_after(commands, 3, RK_VALUE(NextRound));
    }
}

RK_ON(event)
void start_again(Match *self, const NextRound *next, const rk_tick *tick) {
    self->has_winner = false;
    RK_EACH(tick, runner, Runner) {
        RK_MUST_EDIT(tick, runner, Runner)->coins = 0;
    }
}

// `retick test` has bots play, and shows the shortest way that they find to break this.
RK_SYSTEM(with = Runner, every = 8)
void check_walls(const rk_transform *transform, const rk_tiles *tiles, const rk_tick *tick) {
    rk_assert(tick, !rk_tiles_solid_at(tiles, transform->position), "a runner is inside a wall");
}
