#pragma once
#include <retick/editor/editor.h>

// A project has one history, whichever documents its steps change.

typedef struct rk_document rk_document;

/// A change that is not one of a document's JSON, for which `rk_document_replace` makes its own.
typedef struct rk_undoable {
    void *user;
    void (*apply)(void *user);
    void (*revert)(void *user);
    void (*destroy)(void *user); ///< May be NULL, as may the next two.
    /// Takes in `later`, which has the same functions and has been applied, and returns whether it could.
    bool (*merge)(void *user, void *later);
    rk_document *document; ///< The change is forgotten when that closes.
} rk_undoable;

/// Applies it, as a step named `label` or as part of the open transaction. Steps with the same `merge_key`, unless that
/// is NULL, become one if they come within a second of each other.
RK_API void rk_editor_do(rk_editor *editor, const char *label, const char *merge_key, const rk_undoable *change);

/// All changes until the matching end are one step. One that is nested joins the outer one.
RK_API void rk_editor_begin(rk_editor *editor, const char *label);
RK_API void rk_editor_commit(rk_editor *editor);
/// Ends it, and reverts what has been done since it began.
RK_API void rk_editor_cancel(rk_editor *editor);

/// Each does nothing, and returns false, if there is no such step or a transaction is open.
RK_API bool rk_editor_undo(rk_editor *editor);
RK_API bool rk_editor_redo(rk_editor *editor);

/// A step has been added, undone, redone or forgotten.
RK_EVENT(rk_history_changed, { char unused; });
