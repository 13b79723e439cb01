// What players' presses and pointers do in the tests of sound.
#include <retick/retick.h>

/// Plays `sound` at a press. With `otherwise`, it plays that in tick 2 unless the button is held.
RK_COMPONENT(Drum) {
    rk_sound_ref sound, otherwise;
    rk_vec2 at;
};

/// A press changes the music or the loop that its entity has.
RK_COMPONENT(Switch) {
    rk_sound_ref to;
};

RK_SYSTEM()
static void beat(const Drum *drum, const rk_tick *tick, rk_commands *commands) {
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        rk_play_sound(commands, drum->sound, drum->at);
        rk_rumble(commands, 0, 0.5f, 2);
    } else if (tick->number == 2 && drum->otherwise.id != 0) {
        rk_play_sound(commands, drum->otherwise, drum->at);
    }
}

RK_SYSTEM()
static void switch_music(rk_music *music, const Switch *choice, const rk_tick *tick) {
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        music->sound = choice->to;
    }
}

RK_SYSTEM()
static void switch_loop(rk_sound_loop *loop, const Switch *choice, const rk_tick *tick) {
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        loop->sound = choice->to;
    }
}
