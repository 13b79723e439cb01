#include "backends/sdl/gamepads.h"

_Static_assert((int)RK_PAD_RIGHT == SDL_GAMEPAD_BUTTON_DPAD_RIGHT && (int)RK_PAD_START == SDL_GAMEPAD_BUTTON_START &&
                   (int)RK_PAD_AXIS_COUNT == SDL_GAMEPAD_AXIS_COUNT,
               "buttons and axes are in SDL's order");

void rk_sdl_gamepads_start(rk_sdl_gamepads *pads) {
    pads->has_started = rk_sdl_start_gamepads();
}

void rk_sdl_gamepads_stop(rk_sdl_gamepads *pads) {
    for (size_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        if (pads->open[i] != NULL) {
            SDL_CloseGamepad(pads->open[i]);
        }
    }
    if (pads->has_started) {
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    }
    *pads = (rk_sdl_gamepads){0};
}

static bool find(const rk_sdl_gamepads *pads, SDL_JoystickID id, uint32_t *gamepad) {
    for (*gamepad = 0; *gamepad < RK_MAX_GAMEPADS; ++*gamepad) {
        SDL_Gamepad *pad = pads->open[*gamepad];
        if (pad != NULL && SDL_GetGamepadID(pad) == id) {
            return true;
        }
    }
    return false;
}

static bool plug_in(rk_sdl_gamepads *pads, SDL_JoystickID id, uint32_t *gamepad) {
    if (find(pads, id, gamepad)) {
        return false;
    }
    for (*gamepad = 0; *gamepad < RK_MAX_GAMEPADS; ++*gamepad) {
        if (pads->open[*gamepad] == NULL) {
            pads->open[*gamepad] = SDL_OpenGamepad(id);
            return pads->open[*gamepad] != NULL;
        }
    }
    return false;
}

static bool unplug(rk_sdl_gamepads *pads, SDL_JoystickID id, uint32_t *gamepad) {
    if (!find(pads, id, gamepad)) {
        return false;
    }
    SDL_CloseGamepad(pads->open[*gamepad]);
    pads->open[*gamepad] = NULL;
    return true;
}

bool rk_sdl_gamepads_translate(rk_sdl_gamepads *pads, const SDL_Event *from, rk_window_event *event) {
    switch (from->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        event->kind = RK_WINDOW_GAMEPAD_ADDED;
        return plug_in(pads, rk_sdl_id_of_added(&from->gdevice), &event->gamepad);
    case SDL_EVENT_GAMEPAD_REMOVED:
        event->kind = RK_WINDOW_GAMEPAD_REMOVED;
        return unplug(pads, from->gdevice.which, &event->gamepad);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        event->kind = from->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN ? RK_WINDOW_GAMEPAD_DOWN : RK_WINDOW_GAMEPAD_UP;
        event->pad_button = (rk_gamepad_button)from->gbutton.button;
        return event->pad_button <= RK_PAD_RIGHT && find(pads, from->gbutton.which, &event->gamepad);
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        event->kind = RK_WINDOW_GAMEPAD_AXIS;
        event->axis = (rk_gamepad_axis)from->gaxis.axis;
        event->tilt = (float)from->gaxis.value / SDL_JOYSTICK_AXIS_MAX;
        return find(pads, from->gaxis.which, &event->gamepad);
    default:
        return false;
    }
}

void rk_sdl_gamepads_rumble(rk_sdl_gamepads *pads, uint32_t gamepad, float heavy, float light, float seconds) {
    // To SDL, no time means for ever.
    const uint32_t milliseconds = (uint32_t)(seconds * 1000);
    const float full = milliseconds > 0 ? UINT16_MAX : 0;
    if (pads->open[gamepad] != NULL) {
        SDL_RumbleGamepad(pads->open[gamepad], (uint16_t)(heavy * full), (uint16_t)(light * full), milliseconds);
    }
}
