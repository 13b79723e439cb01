// SDL's virtual gamepads and real key presses, through a window to the ticks.
#include "base/os/clock.h"
#include "desk.h"
#include "host/devices.h"
#include <SDL.h>

typedef struct motors {
    uint16_t heavy, light;
} motors;

static int note_rumble(void *user, Uint16 heavy, Uint16 light) {
    *(motors *)user = (motors){heavy, light};
    return 0;
}

static SDL_Joystick *plug_in(motors *felt) {
    const SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          .naxes = SDL_CONTROLLER_AXIS_MAX,
                                          .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                          .userdata = felt,
                                          .Rumble = note_rumble};
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    assert_non_null(pad);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    const SDL_JoystickID id = SDL_JoystickInstanceID(pad);
    SDL_JoystickClose(pad);
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == id) {
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
        }
    }
}

static void pump(desk *d, const rk_display *display) {
    rk_serve_devices(d->game, display);
    // SDL may stop at the end of an earlier batch of events, without looking for more.
    for (int batch = 0; batch < 2; batch++) {
        for (rk_window_event event; display->backend->poll(display->window, &event);) {
            if (event.kind != RK_WINDOW_FOCUS_LOST) {
                rk_pass_on_input(d->game, &event, d->now);
            }
        }
    }
    desk_tick(d);
}

static void open_window(desk *d, rk_display *display) {
    // With no window manager, nothing gives the window the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Nor should the real gamepads of whoever runs this take part.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    desk_start(d, NULL);
    assert_true(rk_display_open(display, &(rk_window_desc){.width = 64, .height = 48}, NULL, NULL));
}

static void gamepads_come_and_go_and_each_player_has_their_own(void **state) {
    desk *d = *state;
    rk_display display;
    open_window(d, &display);
    motors felt[2] = {0};
    SDL_Joystick *first = plug_in(&felt[0]);
    SDL_Joystick *second = plug_in(&felt[1]);
    pump(d, &display);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    pump(d, &display);
    assert_contains(desk_take_notes(d), "+pad0:0 +pad1:1 ");
    assert_true(desk_level(d, 0, FIRE) == 1 && desk_level(d, 0, MOVE) == 0);
    assert_true(desk_level(d, 1, FIRE) == 0 && desk_level(d, 1, MOVE) == -100);

    rk_game_rumble(d->game, 1, 1, 0.5f, 10);
    pump(d, &display);
    assert_true(felt[0].heavy == 0 && felt[1].heavy == UINT16_MAX && felt[1].light == UINT16_MAX / 2);
    rk_game_rumble(d->game, 1, 1, 1, 0);
    pump(d, &display);
    assert_int_equal(felt[1].heavy, 0);

    unplug(first);
    pump(d, &display);
    assert_contains(desk_take_notes(d), "-PadSouth:0 ");
    assert_true(desk_level(d, 0, FIRE) == 0 && desk_level(d, 1, MOVE) == -100);
    assert_false(rk_game_has_gamepad(d->game, 0));
    first = plug_in(&felt[0]);
    pump(d, &display);
    assert_contains(desk_take_notes(d), "+pad0:0 ");
    unplug(first);
    unplug(second);
    rk_display_close(&display);
}

static void type(desk *d, const rk_display *display, const char *command, const char *last_note) {
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c): a fixed command
    for (int waits = 0; strstr(rk_text_string(&d->notes), last_note) == NULL && waits < 20000; waits++) {
        pump(d, display);
        rk_sleep_ns(1000000);
    }
}

static void text_is_typed_only_while_it_is_wanted(void **state) {
    desk *d = *state;
    rk_display display;
    open_window(d, &display);
    pump(d, &display);
    type(d, &display, "xdotool search --sync --name Retick windowfocus --sync", "");
    type(d, &display, "xdotool key a", "-A");
    assert_notes(d, "+A -A ");
    rk_game_set_typing(d->game, true);
    pump(d, &display);
    type(d, &display, "xdotool key shift+b", "-B");
    assert_contains(desk_take_notes(d), "+B 'B' ");
    rk_display_close(&display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(gamepads_come_and_go_and_each_player_has_their_own),
        TEST_AT_DESK(text_is_typed_only_while_it_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
