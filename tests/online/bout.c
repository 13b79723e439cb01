#include "bout.h"

RK_ON(joined)
void open_record(Referee *self, rk_player player, const rk_tick *tick, rk_commands *commands) {
    rk_add(commands, player.soul, RK_VALUE(Record, .joined_at = tick->number));
}

RK_ON(left)
void close_record(Referee *self, rk_player player, const rk_tick *tick, Crowd *crowd) {
    crowd->leaves++;
    crowd->last_left_at = tick->number;
}

RK_ON(command)
void hear_shout(Referee *self, const Shout *shout, rk_player player, const rk_tick *tick) {
    Record *record = RK_MUST_EDIT(tick, player.soul, Record);
    record->shouts++;
    record->shouts_out_of_order += shout->number <= record->last_shout;
    record->last_shout = shout->number;
}

RK_ON(command)
void hear_appeal(Referee *self, const Appeal *appeal, rk_player player, rk_commands *commands) {
    if (appeal->ruling == RULING_QUIT) {
        rk_request_quit(commands, 7);
    } else {
        rk_request_named_scene(commands, appeal->ruling == RULING_NEXT_RING ? "ring" : "nowhere",
                               RK_STRINGS("round=2"));
    }
}

RK_SYSTEM()
void keep_record(Record *record, const rk_soul *soul, Crowd *crowd, const rk_tick *tick, rk_commands *commands) {
    const int32_t stick = rk_to_int32(rk_axis_value(tick, soul->player, ACTION_STICK) * 1000);
    record->stick_moves += stick != record->stick;
    record->stick = stick;
    record->releases += rk_button_released(tick, soul->player, ACTION_JUMP);
    if (rk_button_pressed(tick, soul->player, ACTION_JUMP)) {
        record->presses++;
        record->pressed_at = tick->number;
        rk_emit(commands, RK_VALUE(Thump, .player = soul->player));
    }
    crowd->noise = crowd->noise * 31 + (uint32_t)stick + record->presses + record->shouts;
}

RK_ON(effect_confirmed)
void hear_thump(const Thump *thump, const rk_frame *frame) {
    (*(uint32_t *)rk_services_get(frame->services, "thumps", NULL))++;
}
