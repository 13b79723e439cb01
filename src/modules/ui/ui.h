#pragma once
#include "modules/camera/painters.h"
#include "modules/text/typesetter.h"
#include "modules/ui/theme.h"
#include "modules/ui/tree.h"
#include <retick/input.h>

// The inside of the service.

#define RK_THEME_OPTION "ui.theme"

typedef enum rk_ui_deed_kind {
    RK_DEED_PRESS,
    RK_DEED_BACK,  ///< To a menu.
    RK_DEED_STEP,  ///< A slider or a caret moves by `amount` steps.
    RK_DEED_SLIDE, ///< A slider goes to the share `amount`, or a caret to that byte.
    RK_DEED_TYPE,
    RK_DEED_ERASE, ///< The character after the caret or, if `amount` is below 0, before it.
    RK_DEED_SPIN,  ///< The character before the caret becomes the next or the last of the alphabet.
} rk_ui_deed_kind;

/// What a player did to a widget since the last frame.
typedef struct rk_ui_deed {
    uint64_t widget;
    rk_ui_deed_kind kind;
    float amount;
    rk_text_typed typed;
} rk_ui_deed;

typedef struct rk_ui_pointer {
    bool is_in_use; ///< It has moved since the last key or gamepad button.
    rk_vec2 pixels;
    uint64_t pressed; ///< The widget on which the button went down.
    float grip;       ///< How far down a list's thumb that was.
} rk_ui_pointer;

/// A gamepad's direction, which acts again while it is held.
typedef struct rk_ui_held_button {
    bool is_held;
    uint32_t player;
    rk_gamepad_button button;
    double acts_at;
} rk_ui_held_button;

struct rk_ui {
    rk_game *game;
    rk_typesetter *typesetter;
    rk_chosen_asset theme_file;
    rk_theme theme; ///< As of the last layout.

    rk_widget_tree built, shown;
    RK_ARRAY(uint32_t) open; ///< The containers of `built` that have not ended.
    bool is_laid_out, has_reported_balance;
    rk_map overlay_is_shown; ///< By the hash of its name.

    RK_ARRAY(rk_ui_deed) deeds;
    bool was_pressed[RK_KEY_COUNT];
    uint64_t wanting_menu, taken_players; ///< A bit for each player.
    rk_ui_pointer pointer;
    rk_ui_held_button held[RK_MAX_GAMEPADS];
    uint64_t clicked_entry; ///< One outside any menu, which has borrowed the keyboard.
    uint64_t spelled_entry; ///< One that a gamepad is writing in.
    bool is_typing;
    uint64_t tip_owner;
    double tip_since;
    uint64_t flashed; ///< What keys or a gamepad pressed last, which looks pressed for a moment.
    double flashed_at;
};

/// `typesetter` must outlive it.
rk_ui *rk_ui_create(rk_game *game, rk_typesetter *typesetter);
void rk_ui_destroy(rk_ui *ui);
/// Ends a frame's calls, and makes them the tree that is shown.
void rk_ui_publish(rk_ui *ui);
/// Adds a widget to the container that is open. It lasts until the next call.
rk_widget *rk_ui_add(rk_ui *ui, rk_widget_kind kind, const rk_ui_desc *desc);
/// The same for a container, which stays open until `rk_ui_end`.
rk_widget *rk_ui_open(rk_ui *ui, rk_widget_kind kind, const rk_ui_desc *desc);
/// In seconds.
double rk_ui_now(const rk_ui *ui);
