// The types that the scripts and the tests share. Scenes and prefabs use the same names.
#pragma once
#include <retick/retick.h>

/// The rules. The players start in a ring around it.
RK_BEHAVIOUR(Match) {
    RK_FIELD(min = 1, default = 10) uint32_t coins_to_win;
    RK_FIELD(default = 3) uint32_t coins_at_once;

    RK_FIELD(header = "State") bool has_winner;
    uint32_t winner;
};

/// A player's body.
RK_BEHAVIOUR(Runner) {
    RK_FIELD(unit = "kg px/s²", min = 0, default = 560) float force;
    RK_FIELD(unit = "kg px/s", min = 0, default = 260) float dash_impulse;

    RK_FIELD(header = "State") uint32_t coins;
    rk_cooldown breath;
};

RK_TAG(Coin);

/// Sent to everyone when a runner has taken a coin.
RK_TICK_EVENT(Scored) {
    uint32_t player, coins;
};

static inline rk_color color_of(uint32_t player) {
    static const rk_color colors[] = {{255, 160, 85, 255},  {120, 190, 255, 255}, {255, 225, 100, 255},
                                      {255, 150, 205, 255}, {195, 150, 255, 255}, {110, 240, 230, 255},
                                      {255, 105, 105, 255}, {255, 255, 255, 255}};
    return colors[player % (sizeof colors / sizeof colors[0])];
}
