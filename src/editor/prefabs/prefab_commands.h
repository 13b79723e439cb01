#pragma once
#include <retick/editor/commands.h>

/// Those for a selected instance.
void rk_editor_add_prefab_commands(rk_editor *editor);
/// Those that ask something first.
void rk_editor_add_prefabs_view(rk_editor *editor);

/// Of the entity that was selected last. `name` starts from assets/, and needs no ending.
bool rk_prefab_create_from_selection(rk_editor *editor, const char *name, rk_error *err);
/// Lists the project's prefabs, and adds and selects an instance of the one that is chosen.
rk_palette_provider_desc rk_prefab_choices(void);
