#pragma once
#include "base/memory.h"
#include <retick/editor/commands.h>

typedef struct rk_command_state {
    const char *title; ///< NULL while it is hidden.
    bool is_enabled, is_checked;
} rk_command_state;

void rk_editor_add_commands(rk_editor *editor, const rk_editor_command_desc *descs, size_t count);
/// `arena` owns the title.
rk_command_state rk_command_state_of(rk_editor *editor, const rk_editor_command_desc *command, rk_arena *arena);

/// The maker's own, or else its default. "" if it has none.
const char *rk_command_shortcut(const rk_editor *editor, const rk_editor_command_desc *command);
/// "" leaves it with none, and NULL gives it its default again.
void rk_command_rebind(rk_editor *editor, const char *id, const char *shortcut);
/// Whether two lists of shortcuts have one in common, in any letter case and order of modifiers.
bool rk_shortcuts_overlap(const char *a, const char *b);
/// Another command with one of its shortcuts, or NULL.
const rk_editor_command_desc *rk_command_conflict(const rk_editor *editor, const rk_editor_command_desc *command);
/// Runs an enabled command that has it, one that the maker has bound before any other. False if there is none.
bool rk_editor_press_shortcut(rk_editor *editor, const char *shortcut, bool only_global);
/// With the name of its menu, as in "Layout: Default".
const char *rk_command_full_title(const rk_editor_command_desc *command, const char *title, rk_arena *arena);
