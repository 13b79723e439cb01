#include "pilots.h"

RK_ON(spawn)
static void take_off(Airfield *self, rk_player player, rk_commands *commands) {
    rk_possess(commands, player.index,
               rk_spawn(commands, RK_VALUE(rk_transform), RK_VALUE(Pilot, .player = player.index)));
}

RK_SYSTEM()
void fly(rk_transform *transform, Pilot *pilot, const rk_tick *tick) {
    transform->position.x += rk_axis_value(tick, pilot->player, ACTION_MOVE_X) * 200 * tick->dt;
    transform->position.y += rk_axis_value(tick, pilot->player, ACTION_MOVE_Y) * 200 * tick->dt;
    pilot->aim.x = rk_axis_value(tick, pilot->player, ACTION_AIM_X);
    pilot->aim.y = rk_axis_value(tick, pilot->player, ACTION_AIM_Y);
}
