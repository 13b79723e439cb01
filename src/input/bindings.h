#pragma once
#include "input/keys.h"
#include <retick/actions.h>
#include <retick/sim.h>

/// How many actions a pointer takes, and how many pages it reaches each way. <retick/actions.h> has the layout.
#define RK_POINTER_ACTIONS 4
#define RK_POINTER_PAGES 127

/// The keys of one action. A button has only `positive` ones. An axis with both sides held rests at 0.
typedef struct rk_binding {
    rk_key_set negative, positive;
    bool follows_mouse; ///< For the first action of a pointer.
} rk_binding;

/// How one player's controls stand for one tick.
typedef struct rk_controls {
    rk_key_set down;
    rk_key_set spent;                 ///< Down, but not for buttons.
    float tilts[RK_PAD_BUTTON_COUNT]; ///< From 0 to 1, for what follows from a gamepad's axes.
    rk_vec2 pointer;                  ///< In the world.
    bool has_pointer;
} rk_controls;

/// Writes one player's `values`: 0 or 1 for a button, and -steps to steps for an axis. With no pointer in `controls`,
/// pointers stay as they are.
void rk_bindings_read(const rk_controls *controls, const rk_action_desc *actions, const rk_binding *bindings,
                      size_t count, int16_t *values);
/// Whether the action at `index` is the first of a pointer.
bool rk_action_is_pointer(const rk_action_desc *actions, size_t count, size_t index);
/// Whether it is one of the others, which makers never see.
bool rk_action_is_hidden(rk_action_desc action);
