#include "backends/sdl/gamepads.h"

_Static_assert((int)RK_PAD_RIGHT == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
                   (int)RK_PAD_START == SDL_CONTROLLER_BUTTON_START &&
                   (int)RK_PAD_AXIS_COUNT == SDL_CONTROLLER_AXIS_MAX,
               "buttons and axes are in SDL's order");

void rk_sdl_gamepads_start(rk_sdl_gamepads *pads) {
    // By position, even on pads whose A is to the east.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    pads->has_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void rk_sdl_gamepads_stop(rk_sdl_gamepads *pads) {
    for (size_t i = 0; i < RK_MAX_GAMEPADS; i++) {
        if (pads->open[i] != NULL) {
            SDL_GameControllerClose(pads->open[i]);
        }
    }
    if (pads->has_started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    *pads = (rk_sdl_gamepads){0};
}

static bool find(const rk_sdl_gamepads *pads, SDL_JoystickID id, uint32_t *gamepad) {
    for (*gamepad = 0; *gamepad < RK_MAX_GAMEPADS; ++*gamepad) {
        SDL_GameController *pad = pads->open[*gamepad];
        if (pad != NULL && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id) {
            return true;
        }
    }
    return false;
}

static bool plug_in(rk_sdl_gamepads *pads, int device, uint32_t *gamepad) {
    if (find(pads, SDL_JoystickGetDeviceInstanceID(device), gamepad)) {
        return false;
    }
    for (*gamepad = 0; *gamepad < RK_MAX_GAMEPADS; ++*gamepad) {
        if (pads->open[*gamepad] == NULL) {
            pads->open[*gamepad] = SDL_GameControllerOpen(device);
            return pads->open[*gamepad] != NULL;
        }
    }
    return false;
}

static bool unplug(rk_sdl_gamepads *pads, SDL_JoystickID id, uint32_t *gamepad) {
    if (!find(pads, id, gamepad)) {
        return false;
    }
    SDL_GameControllerClose(pads->open[*gamepad]);
    pads->open[*gamepad] = NULL;
    return true;
}

bool rk_sdl_gamepads_translate(rk_sdl_gamepads *pads, const SDL_Event *from, rk_window_event *event) {
    switch (from->type) {
    case SDL_CONTROLLERDEVICEADDED:
        event->kind = RK_WINDOW_GAMEPAD_ADDED;
        return plug_in(pads, from->cdevice.which, &event->gamepad);
    case SDL_CONTROLLERDEVICEREMOVED:
        event->kind = RK_WINDOW_GAMEPAD_REMOVED;
        return unplug(pads, from->cdevice.which, &event->gamepad);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        event->kind = from->cbutton.state == SDL_PRESSED ? RK_WINDOW_GAMEPAD_DOWN : RK_WINDOW_GAMEPAD_UP;
        event->pad_button = (rk_gamepad_button)from->cbutton.button;
        return event->pad_button <= RK_PAD_RIGHT && find(pads, from->cbutton.which, &event->gamepad);
    case SDL_CONTROLLERAXISMOTION:
        event->kind = RK_WINDOW_GAMEPAD_AXIS;
        event->axis = (rk_gamepad_axis)from->caxis.axis;
        event->tilt = (float)from->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        return find(pads, from->caxis.which, &event->gamepad);
    default:
        return false;
    }
}

void rk_sdl_gamepads_rumble(rk_sdl_gamepads *pads, uint32_t gamepad, float heavy, float light, float seconds) {
    // To SDL, no time means for ever.
    const uint32_t milliseconds = (uint32_t)(seconds * 1000);
    const float full = milliseconds > 0 ? UINT16_MAX : 0;
    if (pads->open[gamepad] != NULL) {
        SDL_GameControllerRumble(pads->open[gamepad], (uint16_t)(heavy * full), (uint16_t)(light * full), milliseconds);
    }
}
