#pragma once
#include "modules/ui/ui.h"

// Whose input goes where, and what keys and gamepads do.

void rk_ui_listen_to_buttons(rk_ui *ui);
/// Once a frame, before any widget is called for: has the directions that gamepads hold act again.
void rk_ui_repeat_held(rk_ui *ui);
/// Takes from the game the input of players who have a menu shown, and returns that of the others.
void rk_ui_claim_input(rk_ui *ui);

/// Whether a menu of the same player lies over this outermost widget.
bool rk_ui_is_covered(const rk_ui *ui, const rk_widget *root);
/// The entry that typing goes to, or NULL.
rk_widget *rk_ui_typing_entry(const rk_ui *ui);
void rk_ui_note_deed(rk_ui *ui, const rk_widget *widget, rk_ui_deed_kind kind, float amount);
