#pragma once
#include <retick/editor/editor.h>

// The editor parts of a trusted project's plugins. They build in the background, and again when one is saved.

/// They start in a later pump, and so can replace whatever is built in.
void rk_editor_add_plugins(rk_editor *editor);
/// Also gives one that has failed, or crashed the editor, another try.
void rk_editor_build_plugins(rk_editor *editor);
/// False while a build is under way or due.
bool rk_editor_plugins_are_settled(const rk_editor *editor);
/// Passes on the problems of the last build of all editor parts.
void rk_editor_parts_report_build(const rk_editor *editor, rk_report *report);
/// Passes on how one has failed since it was built.
void rk_editor_part_report_faults(const rk_editor *editor, const char *id, rk_report *report);

/// A build has begun or ended, or a part has failed. It is queued.
RK_EVENT(rk_editor_parts_changed, { char unused; });
