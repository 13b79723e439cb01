#pragma once
// All that differs between SDL3 and SDL2. The rest of Retick is written for SDL3. This gives SDL2 those of SDL3's names
// that Retick uses, and gives both an `rk_sdl_` function where a name is not enough.
#include <stdbool.h>

#if RETICK_SDL_VERSION == 3
#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

static inline Uint32 rk_sdl_event_type(const SDL_Event *event) {
    return event->type;
}

static inline SDL_Scancode rk_sdl_scancode(const SDL_KeyboardEvent *event) {
    return event->scancode;
}

static inline SDL_FPoint rk_sdl_notches(const SDL_MouseWheelEvent *event) {
    return (SDL_FPoint){event->x, event->y};
}

static inline SDL_JoystickID rk_sdl_id_of_added(const SDL_GamepadDeviceEvent *event) {
    return event->which;
}

/// Buttons are named by their position, even on pads whose A is to the east.
static inline bool rk_sdl_start_gamepads(void) {
    return SDL_InitSubSystem(SDL_INIT_GAMEPAD);
}

/// In frames a second, or 0 if it is not known.
static inline double rk_sdl_refresh_rate(SDL_Window *window) {
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    return mode != NULL ? mode->refresh_rate : 0;
}

/// How much larger the desktop wants things to be, or 0 if only the window's pixels per point can tell.
static inline double rk_sdl_desktop_scale(SDL_Window *window) {
    return SDL_GetWindowDisplayScale(window);
}

/// One that waits for the display, and queues its commands until they are flushed. May return NULL.
static inline SDL_Renderer *rk_sdl_create_synced_renderer(SDL_Window *window) {
    SDL_Renderer *renderer = SDL_CreateRenderer(window, NULL);
    if (renderer != NULL) {
        SDL_SetRenderVSync(renderer, 1);
    }
    return renderer;
}

// For tests: what a virtual gamepad's callbacks return, and one that has every button and axis.
typedef bool rk_sdl_status;
#define RK_SDL_SUCCESS true

static inline SDL_Joystick *rk_sdl_attach_gamepad(rk_sdl_status (*rumble)(void *, Uint16, Uint16), void *user) {
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&(SDL_VirtualJoystickDesc){
        .version = sizeof(SDL_VirtualJoystickDesc),
        .type = SDL_JOYSTICK_TYPE_GAMEPAD,
        .naxes = SDL_GAMEPAD_AXIS_COUNT,
        .nbuttons = SDL_GAMEPAD_BUTTON_COUNT,
        .userdata = user,
        .Rumble = rumble,
    }));
}

#else
#include <SDL.h>
#include <SDL_syswm.h>
#include <SDL_vulkan.h>

// Where SDL3 returns true, SDL2 returns 0. A macro does not expand its own name again.
#define SDL_HINT_VIDEO_DRIVER SDL_HINT_VIDEODRIVER
#define SDL_InitSubSystem(...) (SDL_InitSubSystem(__VA_ARGS__) == 0)

// Windows.
#define SDL_WINDOW_HIGH_PIXEL_DENSITY SDL_WINDOW_ALLOW_HIGHDPI
#define SDL_CreateWindow(title, ...)                                                                                   \
    SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, __VA_ARGS__)
#define SDL_SetWindowFullscreen(window, is_on)                                                                         \
    SDL_SetWindowFullscreen(window, (is_on) ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0)
/// Each request has waited for the window manager already.
#define SDL_SyncWindow(window) ((void)(window))
#define SDL_GetDisplayForWindow SDL_GetWindowDisplayIndex
#define SDL_GetDisplayUsableBounds(...) (SDL_GetDisplayUsableBounds(__VA_ARGS__) == 0)
#define SDL_StartTextInput(window) SDL_StartTextInput()
#define SDL_StopTextInput(window) SDL_StopTextInput()
#define SDL_Vulkan_CreateSurface(window, instance, allocator, surface)                                                 \
    SDL_Vulkan_CreateSurface(window, instance, surface)

static inline double rk_sdl_refresh_rate(SDL_Window *window) {
    SDL_DisplayMode mode;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 ? mode.refresh_rate : 0;
}

/// X11's desktops give their scale as the setting Xft.dpi, which SDL2 does not read.
static inline double rk_sdl_dots_per_inch_on_x11(SDL_Window *window) {
    double dots = 0;
#ifdef SDL_VIDEO_DRIVER_X11
    typedef char *setting_reader(Display *, const char *, const char *);
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return 0;
    }
    void *xlib = SDL_LoadObject("libX11.so.6");
    setting_reader *read_setting = xlib != NULL ? (setting_reader *)SDL_LoadFunction(xlib, "XGetDefault") : NULL;
    const char *text = read_setting != NULL ? read_setting(info.info.x11.display, "Xft", "dpi") : NULL;
    // A whole number, as SDL3 takes it.
    dots = text != NULL ? SDL_atoi(text) : 0;
    SDL_UnloadObject(xlib);
#endif
    (void)window;
    return dots;
}

static inline double rk_sdl_desktop_scale(SDL_Window *window) {
    const double ordinary_dots_per_inch = 96;
    float dots = 0;
    // Only on Windows is this the user's setting. Elsewhere it comes from the size of the monitor.
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "windows") == 0 &&
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), NULL, &dots, NULL) == 0) {
        return dots / ordinary_dots_per_inch;
    }
    return rk_sdl_dots_per_inch_on_x11(window) / ordinary_dots_per_inch;
}

// Events. Those of a window have one type between them, so they get the free numbers after it.
#define RK_SDL_WINDOW_EVENT(kind) (SDL_SYSWMEVENT + 1 + (Uint32)(kind))
#define SDL_EVENT_WINDOW_FOCUS_LOST RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_FOCUS_LOST)
#define SDL_EVENT_WINDOW_FOCUS_GAINED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_FOCUS_GAINED)
#define SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_SIZE_CHANGED)
#define SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_DISPLAY_CHANGED)
#define SDL_EVENT_WINDOW_HIDDEN RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_HIDDEN)
#define SDL_EVENT_WINDOW_MINIMIZED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_MINIMIZED)
#define SDL_EVENT_WINDOW_SHOWN RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_SHOWN)
#define SDL_EVENT_WINDOW_RESTORED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_RESTORED)
#define SDL_EVENT_WINDOW_MAXIMIZED RK_SDL_WINDOW_EVENT(SDL_WINDOWEVENT_MAXIMIZED)
#define SDL_EVENT_QUIT SDL_QUIT
#define SDL_EVENT_KEY_DOWN SDL_KEYDOWN
#define SDL_EVENT_KEY_UP SDL_KEYUP
#define SDL_EVENT_TEXT_INPUT SDL_TEXTINPUT
#define SDL_EVENT_MOUSE_MOTION SDL_MOUSEMOTION
#define SDL_EVENT_MOUSE_BUTTON_DOWN SDL_MOUSEBUTTONDOWN
#define SDL_EVENT_MOUSE_BUTTON_UP SDL_MOUSEBUTTONUP
#define SDL_EVENT_MOUSE_WHEEL SDL_MOUSEWHEEL
#define SDL_EVENT_GAMEPAD_ADDED SDL_CONTROLLERDEVICEADDED
#define SDL_EVENT_GAMEPAD_REMOVED SDL_CONTROLLERDEVICEREMOVED
#define SDL_EVENT_GAMEPAD_BUTTON_DOWN SDL_CONTROLLERBUTTONDOWN
#define SDL_EVENT_GAMEPAD_BUTTON_UP SDL_CONTROLLERBUTTONUP
#define SDL_EVENT_GAMEPAD_AXIS_MOTION SDL_CONTROLLERAXISMOTION
// Members of SDL_Event.
#define gdevice cdevice
#define gbutton cbutton
#define gaxis caxis

static inline Uint32 rk_sdl_event_type(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT ? RK_SDL_WINDOW_EVENT(event->window.event) : event->type;
}

static inline SDL_Scancode rk_sdl_scancode(const SDL_KeyboardEvent *event) {
    return event->keysym.scancode;
}

static inline SDL_FPoint rk_sdl_notches(const SDL_MouseWheelEvent *event) {
    return (SDL_FPoint){event->preciseX, event->preciseY};
}

// Gamepads.
typedef SDL_GameController SDL_Gamepad;
typedef SDL_ControllerDeviceEvent SDL_GamepadDeviceEvent;
#define SDL_INIT_GAMEPAD SDL_INIT_GAMECONTROLLER
#define SDL_GAMEPAD_BUTTON_SOUTH SDL_CONTROLLER_BUTTON_A
#define SDL_GAMEPAD_BUTTON_START SDL_CONTROLLER_BUTTON_START
#define SDL_GAMEPAD_BUTTON_DPAD_RIGHT SDL_CONTROLLER_BUTTON_DPAD_RIGHT
#define SDL_GAMEPAD_AXIS_LEFTX SDL_CONTROLLER_AXIS_LEFTX
#define SDL_GAMEPAD_AXIS_COUNT SDL_CONTROLLER_AXIS_MAX
#define SDL_OpenGamepad(id) SDL_GameControllerOpen(rk_sdl_index_of_joystick(id))
#define SDL_CloseGamepad SDL_GameControllerClose
#define SDL_GetGamepadID(pad) SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad))
#define SDL_RumbleGamepad SDL_GameControllerRumble

/// Returns -1 for one that has gone.
static inline int rk_sdl_index_of_joystick(SDL_JoystickID id) {
    int index = SDL_NumJoysticks() - 1;
    while (index >= 0 && SDL_JoystickGetDeviceInstanceID(index) != id) {
        index--;
    }
    return index;
}

static inline SDL_JoystickID rk_sdl_id_of_added(const SDL_GamepadDeviceEvent *event) {
    return SDL_JoystickGetDeviceInstanceID(event->which);
}

static inline bool rk_sdl_start_gamepads(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    return SDL_InitSubSystem(SDL_INIT_GAMEPAD);
}

// Surfaces and renderers.
#undef SDL_BlitSurface
#define SDL_BlitSurface(...) (SDL_UpperBlit(__VA_ARGS__) == 0)
#define SDL_CreateSurface(width, height, format) SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format)
#define SDL_DestroySurface SDL_FreeSurface
#define SDL_UpdateWindowSurface(window) (SDL_UpdateWindowSurface(window) == 0)
#define SDL_UpdateTexture(...) (SDL_UpdateTexture(__VA_ARGS__) == 0)
#define SDL_RenderTexture(...) (SDL_RenderCopyF(__VA_ARGS__) == 0)

static inline bool SDL_FlushRenderer(SDL_Renderer *renderer) {
    return SDL_RenderFlush(renderer) == 0;
}

static inline const char *SDL_GetRendererName(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 ? info.name : "";
}

static inline SDL_Renderer *rk_sdl_create_synced_renderer(SDL_Window *window) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    return SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
}

// For benchmarks.
#define SDL_FillSurfaceRect(...) (SDL_FillRect(__VA_ARGS__) == 0)
#define SDL_CreateSurfaceFrom(width, height, format, pixels, pitch)                                                    \
    SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, pitch, format)
#define SDL_ConvertSurface(surface, format) SDL_ConvertSurfaceFormat(surface, format, 0)
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest

static inline bool SDL_RenderTextureRotated(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_FRect *source,
                                            const SDL_FRect *target, double degrees, const SDL_FPoint *center,
                                            SDL_RendererFlip flip) {
    const SDL_Rect texels = {(int)source->x, (int)source->y, (int)source->w, (int)source->h};
    return SDL_RenderCopyExF(renderer, texture, &texels, target, degrees, center, flip) == 0;
}

// For tests.
typedef int rk_sdl_status;
#define RK_SDL_SUCCESS 0
#define SDL_GetJoystickID SDL_JoystickInstanceID
#define SDL_CloseJoystick SDL_JoystickClose
#define SDL_SetJoystickVirtualAxis SDL_JoystickSetVirtualAxis
#define SDL_SetJoystickVirtualButton SDL_JoystickSetVirtualButton
#define SDL_DetachVirtualJoystick(id) (SDL_JoystickDetachVirtual(rk_sdl_index_of_joystick(id)) == 0)

static inline SDL_Joystick *rk_sdl_attach_gamepad(rk_sdl_status (*rumble)(void *, Uint16, Uint16), void *user) {
    return SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = user,
        .Rumble = rumble,
    }));
}
#endif
