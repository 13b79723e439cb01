#pragma once
#include "editor/project_settings/game_settings.h"
#include "editor/widgets/parts.h"

// Shared by the pages of Project Settings.

/// Opens it if need be. NULL, having told the maker, if it cannot be read.
rk_document *rk_game_document(rk_editor *editor);
/// A string, or the strings of a list parted by commas. The caller frees it.
char *rk_joined_strings(const json_t *value);
GtkWidget *rk_actions_page_new(rk_editor *editor);
