// SDL's virtual gamepads and real key presses, through a window to the ticks.
#include "backends/sdl/versions.h"
#include "base/os/clock.h"
#include "desk.h"
#include "host/backend_library.h"
#include "host/devices.h"

typedef struct motors {
    uint16_t heavy, light;
} motors;

static rk_sdl_status note_rumble(void *user, Uint16 heavy, Uint16 light) {
    *(motors *)user = (motors){heavy, light};
    return RK_SDL_SUCCESS;
}

static SDL_Joystick *plug_in(motors *felt) {
    SDL_Joystick *pad = rk_sdl_attach_gamepad(note_rumble, felt);
    assert_non_null(pad);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    const SDL_JoystickID id = SDL_GetJoystickID(pad);
    SDL_CloseJoystick(pad);
    assert_true(SDL_DetachVirtualJoystick(id));
}

static void take_events(desk *d, const rk_window_backend *backend, rk_window *window) {
    // SDL may stop at the end of an earlier batch of events, without looking for more.
    for (int batch = 0; batch < 2; batch++) {
        for (rk_window_event event; backend->poll(window, &event);) {
            if (event.kind != RK_WINDOW_FOCUS_LOST) {
                rk_pass_on_input(d->game, &event, d->now);
            }
        }
    }
    desk_tick(d);
}

static void pump(desk *d, const rk_display *display) {
    rk_serve_devices(d->game, display);
    take_events(d, display->backend, display->window);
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
    SDL_SetJoystickVirtualButton(first, SDL_GAMEPAD_BUTTON_SOUTH, 1);
    SDL_SetJoystickVirtualAxis(second, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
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

static void gamepads_work_with_no_window(void **state) {
    desk *d = *state;
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    desk_start(d, NULL);
    rk_error err;
    const rk_window_backend *backend =
        rk_backend_load_for_good("librk_backend_sdl.so", RK_GAMEPAD_BACKEND_SYMBOL, RK_WINDOW_BACKEND_FORMAT, &err);
    assert_non_null(backend);
    rk_window *pads = backend->open(NULL, NULL);
    motors felt = {0};
    SDL_Joystick *pad = plug_in(&felt);
    take_events(d, backend, pads);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, 1);
    take_events(d, backend, pads);
    assert_int_equal(desk_level(d, 0, FIRE), 1);
    backend->rumble(pads, 0, 0, 1, 10);
    assert_true(felt.heavy == 0 && felt.light == UINT16_MAX);
    unplug(pad);
    backend->close(pads);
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

static void a_long_text_from_an_input_method_arrives_whole(void **state) {
    // SDL2 cuts it up itself, into events that hold their text. Those of SDL3 point to it.
    if (RETICK_SDL_VERSION == 2) {
        skip();
    }
    rk_display display;
    open_window(*state, &display);
    const char *const sentence = "あいうえおかきくけこさしすせそたちつてとなにぬねの";
    SDL_Event sent = {.type = SDL_EVENT_TEXT_INPUT};
    memcpy(&sent.text.text, &sentence, sizeof sentence);
    assert_true(SDL_PushEvent(&sent));
    rk_text heard = {0};
    for (int batch = 0; batch < 2; batch++) {
        for (rk_window_event event; display.backend->poll(display.window, &event);) {
            // Each of these characters has three bytes.
            assert_int_equal(strlen(event.text) % 3, 0);
            rk_text_append(&heard, event.text);
        }
    }
    assert_string_equal(rk_text_string(&heard), sentence);
    rk_array_free(&heard);
    rk_display_close(&display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(gamepads_come_and_go_and_each_player_has_their_own),
        TEST_AT_DESK(gamepads_work_with_no_window),
        TEST_AT_DESK(text_is_typed_only_while_it_is_wanted),
        TEST_AT_DESK(a_long_text_from_an_input_method_arrives_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
