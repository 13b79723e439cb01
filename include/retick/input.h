#pragma once
#include <retick/gamepad.h>
#include <retick/keys.h>
#include <retick/mouse.h>

// What menus need of input: the pointer, typed text, keeping input from the ticks, and rebinding. Use it on the game
// thread. docs/input.md has the rules.

/// In the window's pixels. Zero until the mouse has first moved.
RK_API rk_vec2 rk_game_mouse_position(const rk_game *game);
RK_API bool rk_game_mouse_is_down(const rk_game *game, rk_mouse_button button);

/// Ticks see this player's actions released until each such call has had its `rk_game_return_input`. Frames go on
/// getting every event.
RK_API void rk_game_take_input(rk_game *game, uint32_t player);
/// A button that is down now stays released for ticks until it is pressed again.
RK_API void rk_game_return_input(rk_game *game, uint32_t player);

/// Has the window send `rk_text_typed`, for as long as a text field has the focus.
RK_API void rk_game_set_typing(rk_game *game, bool is_typing);
/// For hosts, from any thread. `text` is UTF-8, and is not kept.
RK_API void rk_game_send_text(rk_game *game, const char *text, uint64_t at_ns);

/// One or more whole characters in UTF-8, and no control characters. Editing keys come as `rk_key_changed`.
RK_EVENT(rk_text_typed, { char text[32]; });
/// A key has been held for long enough to act again, as Backspace does in a text field.
RK_EVENT(rk_key_repeated, { rk_key key; });

/// What controls can be bound to: one player's button, or one side of an axis.
typedef struct rk_binding_slot {
    const char *action; ///< Its name in game.json.
    uint32_t player;    ///< Counts this machine's players from 0, whatever seats they have online.
    bool is_negative;
} rk_binding_slot;

/// The name of one of the slot's controls, such as "Space" or "PadSouth", or NULL past the last.
RK_API const char *rk_game_binding(const rk_game *game, rk_binding_slot slot, uint32_t index);
/// Gives the slot these controls, which end with NULL, and saves that for this user. Reports an unknown slot or name,
/// changes nothing, and returns false.
RK_API bool rk_game_bind(rk_game *game, rk_binding_slot slot, const char *const *controls);
/// Goes back to game.json's bindings for every player, and saves that.
RK_API void rk_game_reset_bindings(rk_game *game);
/// Waits for a press, which nothing else hears of, and binds it in place of the slot's controls on the same device: the
/// keyboard and mouse, or the player's gamepad. Escape and losing the focus cancel it, as does another call.
RK_API bool rk_game_capture_binding(rk_game *game, rk_binding_slot slot);
RK_API void rk_game_cancel_capture(rk_game *game);

RK_EVENT(rk_binding_captured, {
    rk_binding_slot slot;
    const char *control; ///< NULL if it was cancelled.
});
