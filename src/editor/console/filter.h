#pragma once
#include "editor/core/console.h"

typedef struct rk_console_filter {
    uint32_t hidden_levels; ///< A bit for each.
    const char *source;     ///< NULL for any.
    const char *text;       ///< Sought in any letter case.
} rk_console_filter;

bool rk_console_filter_passes(const rk_console_filter *filter, const rk_console_entry *entry);
/// Publishes `rk_entity_wanted`, and unless that is met `rk_file_wanted`, for what the entry names.
void rk_console_jump(rk_editor *editor, const rk_console_entry *entry);
void rk_editor_add_console_view(rk_editor *editor);
