#pragma once
#include <retick/editor/editor.h>

// Keeps a copy of each document's unsaved edits on disk, for the start after a crash or a kill.

void rk_editor_add_recovery(rk_editor *editor);

/// The path of a document whose unsaved edits an earlier run has left. NULL after the last.
const char *rk_recovery_offer_at(const rk_editor *editor, size_t index);
/// Opens those documents and makes their edits again, each as a step that can be undone. An offer that cannot be met
/// is reported, and stays on disk.
void rk_recovery_accept(rk_editor *editor);
void rk_recovery_decline(rk_editor *editor);
