#pragma once
#include <retick/editor/scenes.h>

/// The Entity menu, and Duplicate and Delete.
void rk_editor_add_entity_commands(rk_editor *editor);

// For a command's `is_enabled`. Both are false while a game is playing.

bool rk_can_edit_entities(rk_editor *editor, void *user);
bool rk_can_edit_selection(rk_editor *editor, void *user);
/// For the Edit menu, which may be a tool's.
bool rk_can_cut(rk_editor *editor, void *user);
bool rk_can_paste(rk_editor *editor, void *user);

/// The one that was selected last, or 0.
rk_handle rk_leading_entity(const rk_editor *editor);
/// Pastes beside that one, and selects what is new. A failure is told to the maker.
void rk_paste_entities(rk_editor *editor, const char *text);
