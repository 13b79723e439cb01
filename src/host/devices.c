#include "host/devices.h"

#include "runtime/game.h"
#include <retick/camera.h>

static rk_vec2 through_cameras(rk_game *game, rk_vec2 pixels) {
    const rk_cameras *cameras = RK_SERVICE(game->frame.services, rk_cameras, NULL);
    return rk_cameras_to_world(cameras, rk_cameras_from_window(cameras, pixels));
}

static void aim_pointers(void *user, const rk_frame *frame) {
    (void)user;
    frame->game->input.to_world = through_cameras;
}

void rk_builder_add_devices(rk_builder *builder) {
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_pointers", .phase = RK_PHASE_GAME_START, .run = aim_pointers});
}

void rk_pass_on_input(rk_game *game, const rk_window_event *event, uint64_t at_ns) {
    switch (event->kind) {
    case RK_WINDOW_KEY_DOWN:
    case RK_WINDOW_KEY_REPEATED:
    case RK_WINDOW_KEY_UP:
        rk_game_send_key(game, event->key, event->kind != RK_WINDOW_KEY_UP, at_ns);
        break;
    case RK_WINDOW_TEXT:
        rk_game_send_text(game, event->text, at_ns);
        break;
    case RK_WINDOW_FOCUS_LOST:
        rk_game_send_focus_lost(game, at_ns);
        break;
    case RK_WINDOW_FOCUS_GAINED:
        rk_game_send_focus_gained(game, at_ns);
        break;
    case RK_WINDOW_MOUSE_MOVED:
        rk_game_send_mouse_move(game, event->position, at_ns);
        break;
    case RK_WINDOW_MOUSE_DOWN:
    case RK_WINDOW_MOUSE_UP:
        rk_game_send_mouse_move(game, event->position, at_ns);
        rk_game_send_mouse_button(game, event->button, event->kind == RK_WINDOW_MOUSE_DOWN, at_ns);
        break;
    case RK_WINDOW_MOUSE_SCROLLED:
        rk_game_send_mouse_scroll(game, event->notches, at_ns);
        break;
    case RK_WINDOW_GAMEPAD_ADDED:
    case RK_WINDOW_GAMEPAD_REMOVED:
        rk_game_send_gamepad(game, event->gamepad, event->kind == RK_WINDOW_GAMEPAD_ADDED, at_ns);
        break;
    case RK_WINDOW_GAMEPAD_DOWN:
    case RK_WINDOW_GAMEPAD_UP:
        rk_game_send_gamepad_button(game, event->gamepad, event->pad_button, event->kind == RK_WINDOW_GAMEPAD_DOWN,
                                    at_ns);
        break;
    case RK_WINDOW_GAMEPAD_AXIS:
        rk_game_send_gamepad_axis(game, event->gamepad, event->axis, event->tilt, at_ns);
        break;
    default:
        break;
    }
}

void rk_serve_devices(rk_game *game, const rk_display *display) {
    display->backend->set_typing(display->window, atomic_load(&game->input.is_typing));
    for (uint32_t gamepad = 0; gamepad < RK_MAX_GAMEPADS; gamepad++) {
        const rk_rumble_order order = rk_game_take_rumble(game, gamepad);
        if (order.is_new) {
            display->backend->rumble(display->window, gamepad, order.heavy, order.light, order.seconds);
        }
    }
}
