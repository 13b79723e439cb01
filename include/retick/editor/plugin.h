#pragma once
#include <retick/editor/editor.h>

/// Starts a plugin's editor part, in one of its files: `RK_EDITOR_PLUGIN(editor) { ...; return true; }`. It runs when
/// the project opens, and again after each rebuild. After false, or `rk_editor_fail`, nothing that it added is kept.
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in parentheses.
#define RK_EDITOR_PLUGIN(editor)                                                                                       \
    static bool rk_editor_plugin_start_(rk_editor *editor);                                                            \
    RK_API const rk_editor_plugin_ rk_editor_plugin_entry_ = {rk_editor_plugin_start_};                                \
    static bool rk_editor_plugin_start_(rk_editor *editor)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct rk_editor_plugin_ {
    bool (*start)(rk_editor *editor);
} rk_editor_plugin_;
