#pragma once
#include <retick/editor/editor.h>

/// The templates of new scripts, and the command that builds.
void rk_editor_add_scripts(rk_editor *editor);
/// The Code panel, which opens source files.
void rk_editor_add_code_view(rk_editor *editor);
/// Has the maker's own editor open them instead, if the settings name one.
void rk_editor_add_outside_editor(rk_editor *editor);
