#include "game.h"

RK_TICK_EVENT(Restart){};

RK_ON(added)
void count_coin(Coin *self, Coins *coins) {
    coins->total++;
}

// A coin's collider is a trigger: it stops nothing, and gets an event when something comes into it.
RK_ON(event)
void collect_coin(Coin *self, const rk_trigger_enter *touch, const rk_transform *transform, Coins *coins,
                  rk_entity entity, const rk_tick *tick, rk_commands *commands) {
    if (!RK_HAS(tick, touch->other, Hero)) {
        return;
    }
    rk_despawn(commands, entity);
    rk_play_sound(commands, ASSET_COIN_WAV, transform->position);
    rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .preset = RK_PARTICLES_SPARKS, .scale = 0.4f));
    coins->collected++;
    if (coins->collected == coins->total) {
        rk_broadcast_after(commands, 3, RK_VALUE(Restart));
    }
}

// For a second level, ask for another scene here.
RK_ON(event)
void start_again(const Restart *restart, rk_commands *commands) {
    rk_request_scene(commands, ASSET_MAIN_SCENE);
}
