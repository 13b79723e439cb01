#pragma once
#include <retick/editor/scenes.h>

// Hiding and locking, which are the editor's own and leave the document as it is. They are kept in marks.json.

typedef enum rk_entity_mark {
    RK_ENTITY_HIDDEN = 1 << 0, ///< It is switched off in the edit world.
    RK_ENTITY_LOCKED = 1 << 1, ///< For the viewport, which must not pick or drag it.
} rk_entity_mark;

void rk_editor_add_marks(rk_editor *editor);

/// A step that can be undone. It is announced as RK_OUTLINE_STATE.
void rk_outline_mark(rk_document *document, const rk_handle *entities, size_t count, rk_entity_mark mark, bool is_on);
bool rk_outline_has_mark(rk_document *document, rk_handle entity, rk_entity_mark mark);
/// Whether it or an ancestor has it, which is what counts.
bool rk_outline_is_under_mark(rk_document *document, rk_handle entity, rk_entity_mark mark);
