#pragma once
#include <jansson.h>
#include <retick/editor/undo.h>

// A document is an open JSON file: a scene, a prefab, a data asset or game.json. Its tree is never changed in place. An
// edit gives it a new one, which shares all that is the same, so a value that has not changed keeps its address.

/// Opens it unless it is open. `path` starts from the project's folder, and may not leave it.
RK_API rk_document *rk_editor_open_document(rk_editor *editor, const char *path, rk_error *err);
/// Drops any unsaved edits.
RK_API void rk_document_close(rk_document *document);
/// The open ones, in the order of their opening. NULL after the last.
RK_API rk_document *rk_editor_document_at(const rk_editor *editor, size_t index);
/// The scene or prefab that the viewport shows, or NULL.
RK_API rk_document *rk_editor_active_document(const rk_editor *editor);
RK_API void rk_document_activate(rk_document *document);

RK_API const char *rk_document_path(const rk_document *document);
/// It lasts until the next edit. Take a reference to keep it.
RK_API json_t *rk_document_root(const rk_document *document);
/// By a path such as `window.title` or `entities[3].name`. NULL if nothing is there.
RK_API json_t *rk_document_get(const rk_document *document, const char *path);
/// An undoable edit that takes `value`, or removes the member or item for NULL. Objects on the way are made. Fails if
/// the path leads through anything else, or more than one past the end of a list.
RK_API bool rk_document_set(rk_document *document, const char *path, json_t *value, rk_error *err);
/// Any undoable edit. It takes `root`. The other two are as for `rk_editor_do`.
RK_API void rk_document_replace(rk_document *document, json_t *root, const char *label, const char *merge_key);

RK_API bool rk_document_has_unsaved_edits(const rk_document *document);
/// Rewrites only what has changed, and atomically. Fails if the file has been changed by someone else since it was
/// read.
RK_API bool rk_document_save(rk_document *document, rk_error *err);

RK_EVENT(rk_document_opened, { rk_document *document; });
RK_EVENT(rk_document_closing, { rk_document *document; });
/// `document` is NULL once none is left.
RK_EVENT(rk_document_activated, { rk_document *document; });
/// By an edit, an undo or a reload from disk.
RK_EVENT(rk_document_changed, {
    rk_document *document;
    json_t *before;
});
RK_EVENT(rk_document_saved, { rk_document *document; });
