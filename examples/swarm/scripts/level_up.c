#include "swarm.h"

RK_ON(added)
void deal(LevelUp *self, rk_rng *rng, rk_commands *commands) {
    rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_LEVEL_UP_WAV, .priority = 1));
    const int32_t left_out = rk_rng_int(rng, UPGRADE_SPEED, UPGRADE_VIGOUR);
    for (int32_t upgrade = UPGRADE_SPEED; upgrade <= UPGRADE_VIGOUR; upgrade++) {
        if (upgrade != left_out) {
            RK_LIST_PUSH(&self->cards, (Upgrade)upgrade);
        }
    }
    rk_cooldown_start(&self->patience, SECONDS_TO_CHOOSE);
}

static void improve(Talents *talents, Upgrade upgrade) {
    talents->speed += upgrade == UPGRADE_SPEED ? 20.0f : 0.0f;
    talents->reach += upgrade == UPGRADE_REACH ? 14.0f : 0.0f;
    talents->pulse_seconds *= upgrade == UPGRADE_PULSE ? 0.8f : 1.0f;
    talents->vigour += upgrade == UPGRADE_VIGOUR ? 5.0f : 0.0f;
}

RK_ON(command)
void take_card(LevelUp *self, const Pick *pick, rk_player player, const rk_tick *tick) {
    const uint64_t bit = (uint64_t)1 << player.index;
    if ((self->have_picked & bit) == 0) {
        self->have_picked |= bit;
        improve(RK_MUST_EDIT(tick, player.soul, Talents), self->cards.items[pick->card]);
    }
}

RK_ON(tick)
void go_on_when_all_have_picked(LevelUp *self, const rk_tick *tick, rk_commands *commands) {
    const bool all_have = (uint32_t)__builtin_popcountll(self->have_picked) >= rk_players_present(tick);
    if (all_have || rk_cooldown_is_ready(&self->patience)) {
        rk_flow_pop(commands);
    }
}
