#pragma once
#include <retick/editor/editor.h>

/// The templates of new scripts, and the command that builds.
void rk_editor_add_scripts(rk_editor *editor);
/// The Code panel, which opens source files.
void rk_editor_add_code_view(rk_editor *editor);
/// Has the maker's own editor open them instead, if the settings name one.
void rk_editor_add_outside_editor(rk_editor *editor);

/// In `template`, @ becomes `name` as a type's, and $ the same in lower case. The caller frees the result. NULL if C
/// cannot name a type so, or the game has one.
char *rk_script_from_template(rk_editor *editor, const char *template, const char *name, rk_error *err);
