#pragma once
#include "base/os/fault.h"
#include "editor/core/editor.h"

// A project's code runs in the editor's process, and can crash it. The next start then leaves that code out.

/// For the program: from now on a crash with a project's library on the stack leaves a note in that project. `fault`
/// must last as long as the process.
void rk_editor_note_crashes(rk_fault *fault);

/// Reads any note, removes it, and tells the maker. Call it before any of the project's code is built.
void rk_editor_take_crash_note(rk_editor *editor);
/// Whether the game's scripts or plugins crashed the editor last time.
bool rk_game_code_has_crashed(const rk_editor *editor);
/// Whether this build of a plugin's editor part did.
bool rk_editor_part_has_crashed(const rk_editor *editor, const char *library);
/// If either did: what the maker is told.
rk_error rk_editor_crash_warning(rk_editor *editor);
/// Lets that part be loaded again.
void rk_editor_forget_crash(rk_editor *editor);
