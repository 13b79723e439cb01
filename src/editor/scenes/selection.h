#pragma once
#include <retick/editor/scenes.h>

// Each document has its own selected entities, and the project its selected assets. An entity that goes is deselected.

typedef enum rk_select_mode { RK_SELECT_ONLY, RK_SELECT_ADD, RK_SELECT_REMOVE, RK_SELECT_TOGGLE } rk_select_mode;

void rk_editor_add_selection(rk_editor *editor);

void rk_select(rk_document *document, const rk_handle *entities, size_t count, rk_select_mode mode);
bool rk_is_selected(rk_document *document, rk_handle entity);

/// Paths start from `assets/`, and are copied.
void rk_select_assets(rk_editor *editor, const char *const *paths, size_t count, rk_select_mode mode);
/// NULL after the last.
const char *rk_selected_asset_at(const rk_editor *editor, size_t index);
/// Whether some are selected, and more recently than any entity: what the inspector should show.
bool rk_selection_is_of_assets(const rk_editor *editor);
