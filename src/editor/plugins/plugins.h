#pragma once
#include <retick/editor/editor.h>

// The editor parts of a trusted project's plugins. They build in the background, and again when one is saved.

/// They start in a later pump, and so can replace whatever is built in.
void rk_editor_add_plugins(rk_editor *editor);
/// Also gives one that has crashed the editor another try.
void rk_editor_build_plugins(rk_editor *editor);
/// False while a build is under way or due.
bool rk_editor_plugins_are_settled(const rk_editor *editor);
