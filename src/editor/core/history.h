#pragma once
#include "base/array.h"
#include <retick/editor/undo.h>

/// Beyond this, the oldest steps go.
#define RK_MAX_UNDO_STEPS 1000

typedef struct rk_undo_step {
    char *label;
    char *subject;   ///< What it is about, such as an entity's name. May be NULL.
    char *merge_key; ///< NULL once nothing more may join it.
    uint64_t changed_at_ns;
    bool is_a_plugins; ///< It may hold a plugin's functions.
    RK_ARRAY(rk_undoable) changes;
} rk_undo_step;

/// A service.
typedef struct rk_undo_history {
    rk_editor *editor;
    RK_ARRAY(rk_undo_step) steps; ///< The oldest first.
    size_t done_count;            ///< The rest have been undone.
    rk_undo_step open;            ///< That of the outermost transaction.
    RK_ARRAY(size_t) starts;      ///< For each open transaction, where its changes start.
    bool is_moving;               ///< It is undoing or redoing.
} rk_undo_history;

void rk_editor_add_history(rk_editor *editor);
/// Undoes or redoes until that many steps are done.
void rk_history_go_to(rk_editor *editor, size_t done_count);
/// Gives the open step, if there is one, a subject unless it has one.
void rk_history_name_subject(rk_editor *editor, const char *subject);
/// Keeps the next change from merging with the last step.
void rk_history_seal(rk_editor *editor);
bool rk_history_can_redo_in(const rk_editor *editor, const rk_document *document);
/// Forgets a document's changes, without reverting them.
void rk_history_forget(rk_editor *editor, const rk_document *document);
/// Before a plugin's code is unloaded: forgets each step that may need it, and all that lie beyond such a step.
void rk_history_forget_plugins(rk_editor *editor);

/// A step that changes it is about to be undone or redone.
RK_EVENT(rk_history_visiting, { rk_document *document; });
