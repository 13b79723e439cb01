#pragma once
#include "modules/ui/tree.h"

/// The first within `widget` that can take the focus, or NULL.
rk_widget *rk_first_to_focus(rk_widget *widget);
/// Gives each menu whose focus is gone another: what now stands in its place, or for a new menu its default.
void rk_settle_focus(const rk_widget_tree *tree);
void rk_give_focus(const rk_widget_tree *tree, rk_widget *widget, bool scrolls_to_it);
/// To the next or the last that can take it, round and round.
void rk_cycle_focus(const rk_widget_tree *tree, rk_widget *from, bool goes_back);
/// To the nearest that way, in a tree that is laid out. `direction` is one step along an axis.
void rk_move_focus(const rk_widget_tree *tree, rk_widget *from, rk_vec2 direction);
