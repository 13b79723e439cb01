#include <retick/gamepad.h>

#include "base/within.h"
#include "runtime/game.h"
#include "runtime/rumble.h"
#include "sim/players.h"
#include <math.h>

#define LONGEST_RUMBLE_SECONDS 60.0f

_Static_assert(RK_MAX_GAMEPADS <= RK_MAX_KEYBOARD_PLAYERS, "a gamepad's owner has bindings");

uint32_t rk_game_gamepad_holder(const rk_game *game, uint32_t gamepad) {
    const rk_seating *seating = &game->session.seating;
    return seating->seat_count <= 1 || rk_player_count(seating->own_seats) <= 1 ? 0
                                                                                : game->input.gamepad_owners[gamepad];
}

uint32_t rk_game_gamepad_owner(const rk_game *game, uint32_t gamepad) {
    return rk_seating_player(&game->session.seating, rk_game_gamepad_holder(game, gamepad));
}

/// NULL unless it is connected and that player's.
static const rk_gamepad *if_owned(const rk_game *game, uint32_t gamepad, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_gamepad *pad = &game->input.frames.pads[gamepad];
    return pad->is_connected && rk_game_gamepad_owner(game, gamepad) == player ? pad : NULL;
}

bool rk_game_has_gamepad(const rk_game *game, uint32_t player) {
    for (uint32_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        if (if_owned(game, i, player) != NULL) {
            return true;
        }
    }
    return false;
}

bool rk_game_gamepad_is_down(const rk_game *game, uint32_t player, rk_gamepad_button button) {
    for (uint32_t i = 0; i < RK_MAX_GAMEPADS && (unsigned)button < RK_PAD_BUTTON_COUNT; i++) {
        const rk_gamepad *pad = if_owned(game, i, player);
        if (pad != NULL && rk_key_set_has(pad->buttons.held, RK_CONTROL_PAD + button)) {
            return true;
        }
    }
    return false;
}

float rk_game_gamepad_axis(const rk_game *game, uint32_t player, rk_gamepad_axis axis) {
    float furthest = 0;
    for (uint32_t i = 0; i < RK_MAX_GAMEPADS && (unsigned)axis < RK_PAD_AXIS_COUNT; i++) {
        const rk_gamepad *pad = if_owned(game, i, player);
        if (pad != NULL && fabsf(pad->axes[axis]) > fabsf(furthest)) {
            furthest = pad->axes[axis];
        }
    }
    return furthest;
}

void rk_game_assign_gamepad(rk_game *game, uint32_t gamepad, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const uint32_t holder = rk_seating_local_number(&game->session.seating, player);
    uint32_t *owners = game->input.gamepad_owners;
    for (uint32_t other = 0; other < RK_MAX_GAMEPADS && gamepad < RK_MAX_GAMEPADS; other++) {
        if (owners[other] == holder) {
            owners[other] = owners[gamepad];
            owners[gamepad] = holder;
        }
    }
}

void rk_game_rumble(rk_game *game, uint32_t player, float heavy, float light, float seconds) {
    const float strength = (float)rk_options_number(game->options, "input.rumble");
    const rk_rumble_order order = {rk_within(heavy, 0, 1) * strength, rk_within(light, 0, 1) * strength,
                                   rk_within(seconds, 0, LONGEST_RUMBLE_SECONDS), true};
    rk_mutex_lock(game->input.lock);
    for (uint32_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        if (if_owned(game, i, player) != NULL) {
            game->input.rumbles[i] = order;
        }
    }
    rk_mutex_unlock(game->input.lock);
    rk_game_note_rumble(game, player, 0);
}

void rk_game_note_rumble(rk_game *game, uint32_t player, uint64_t effect) {
    rk_player_input *own = rk_game_input_of(game, player);
    if (own != NULL) {
        own->rumble_effect = effect;
    }
}

void rk_game_cancel_rumble(rk_game *game, uint32_t player, uint64_t effect) {
    const rk_player_input *own = rk_game_input_of(game, player);
    if (own != NULL && own->rumble_effect == effect) {
        rk_game_rumble(game, player, 0, 0, 0);
    }
}

rk_rumble_order rk_game_take_rumble(rk_game *game, uint32_t gamepad) {
    rk_mutex_lock(game->input.lock);
    const rk_rumble_order order = game->input.rumbles[gamepad];
    game->input.rumbles[gamepad].is_new = false;
    rk_mutex_unlock(game->input.lock);
    return order;
}

void rk_game_send_gamepad(rk_game *game, uint32_t gamepad, bool is_connected, uint64_t at_ns) {
    if (gamepad < RK_MAX_GAMEPADS) {
        rk_frame_input_send(&game->input,
                            (rk_input_event){RK_INPUT_GAMEPAD, at_ns, .gamepad = gamepad, .is_down = is_connected});
    }
}

void rk_game_send_gamepad_button(rk_game *game, uint32_t gamepad, rk_gamepad_button button, bool is_down,
                                 uint64_t at_ns) {
    if (gamepad < RK_MAX_GAMEPADS && (unsigned)button < RK_PAD_LEFT_STICK_LEFT) {
        rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_GAMEPAD_BUTTON, at_ns, .gamepad = gamepad,
                                                           .control = RK_CONTROL_PAD + button, .is_down = is_down});
    }
}

void rk_game_send_gamepad_axis(rk_game *game, uint32_t gamepad, rk_gamepad_axis axis, float value, uint64_t at_ns) {
    if (gamepad < RK_MAX_GAMEPADS && (unsigned)axis < RK_PAD_AXIS_COUNT && isfinite(value)) {
        rk_frame_input_send(&game->input, (rk_input_event){RK_INPUT_GAMEPAD_AXIS, at_ns, .gamepad = gamepad,
                                                           .axis = axis, .vector.x = fmaxf(-1, fminf(value, 1))});
    }
}
