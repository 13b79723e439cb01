#pragma once
#include <retick/editor/documents.h>

// What the File and Edit menus do, and which documents a project opens with.

void rk_editor_add_editing_commands(rk_editor *editor);
/// Opens the scenes and prefabs that were open last time, or else the start scene, and keeps note of them from now on.
void rk_editor_restore_documents(rk_editor *editor);

/// Opens a scene or a prefab, and activates it. A failure is told to the maker.
bool rk_editor_show_document(rk_editor *editor, const char *path);
/// Each publishes `rk_save_failed` for a document that it cannot save.
bool rk_editor_save(rk_document *document);
bool rk_editor_save_all(rk_editor *editor);

RK_EVENT(rk_save_failed, {
    rk_document *document;
    const rk_error *problem;
});
