#include "ring.h"

RK_ON(joined)
void open_a_record(Match *self, rk_player player, rk_commands *commands) {
    rk_add(commands, player.soul, RK_VALUE(Record));
}

RK_ON(spawn)
void send_to_a_corner(Match *self, rk_player player, const rk_tick *tick, rk_commands *commands) {
    const bool is_left = player.index == 0;
    const rk_color color = is_left ? (rk_color){90, 170, 255, 255} : (rk_color){255, 140, 80, 255};
    rk_despawn(commands, rk_player_body(tick, player.index));
    if (player.index < CORNERS) {
        const rk_entity body =
            rk_spawn(commands, RK_VALUE(rk_transform, .position = {is_left ? -25.0f : 25.0f, 0}),
                     RK_VALUE(rk_sprite, .size = {BODY_WIDTH, 48}, .pivot = {0.5f, 1}, .color = color),
                     RK_VALUE(Fighter, .facing = is_left ? 1.0f : -1.0f));
        rk_possess(commands, player.index, body);
    }
}

RK_ON(event)
void count_blow(Match *self, const Landed *landed) {
    self->blows++;
}

// Of two who fall in one tick, the first to be counted out loses.
RK_ON(event)
void count_out(Match *self, const Knockout *knockout) {
    self->victor = self->victor < 0 ? CORNERS - 1 - (int32_t)knockout->loser : self->victor;
}

static void award_round(uint32_t victor, const rk_tick *tick, rk_commands *commands) {
    Record *record = RK_MUST_EDIT(tick, rk_player_soul(tick, victor), Record);
    if (++record->rounds < ROUNDS_TO_WIN) {
        return;
    }
    record->matches++;
    rk_emit(commands, RK_VALUE(Won, .player = victor));
    RK_EACH(tick, soul, Record) {
        RK_MUST_EDIT(tick, soul, Record)->rounds = 0;
    }
}

RK_ON(tick)
void referee(Match *self, const rk_tick *tick, rk_commands *commands) {
    RK_SEQUENCE(&self->script) {
        for (;;) {
            rk_freeze_group(commands, RK_TYPE(Fighter), 0.5f);
            RK_WAIT_UNTIL(self->victor >= 0);
            rk_slow_world(commands, 0.4f, 1);
            RK_WAIT(1);
            award_round((uint32_t)self->victor, tick, commands);
            self->victor = -1;
            for (uint32_t player = 0; player < CORNERS; player++) {
                rk_respawn(commands, player, 0);
            }
        }
    }
}
