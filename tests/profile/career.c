#include "career.h"

RK_SYSTEM()
void note_jumps(const Athlete *athlete, const rk_tick *tick, rk_commands *commands) {
    if (rk_button_pressed(tick, 0, ACTION_JUMP)) {
        RK_PROFILE_ADD(commands, athlete->player, Career, jumps, 1);
        RK_PROFILE_ADD(commands, athlete->player, Career, stamina, 4);
        RK_PROFILE_RAISE(commands, athlete->player, Career, latest, (int64_t)tick->number);
        RK_PROFILE_LOWER(commands, athlete->player, Career, earliest, (int32_t)tick->number);
        RK_PROFILE_SET(commands, athlete->player, Career, stars[athlete->star], true);
    }
}

RK_FRAME_SYSTEM(phase = game_start)
void count_session(Career *career) {
    career->sessions++;
}
