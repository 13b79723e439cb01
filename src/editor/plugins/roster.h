#pragma once
#include "assets/problems.h"
#include "base/memory.h"
#include <retick/editor/editor.h>

// The model of the Plugins panel.

typedef enum rk_plugin_state {
    RK_PLUGIN_IS_OFF,
    RK_PLUGIN_IS_UNTRUSTED,
    RK_PLUGIN_IS_BUILDING,
    RK_PLUGIN_IS_FAULTY,
    RK_PLUGIN_IS_WAITING, ///< It has no fault, but the game has not been built with it.
    RK_PLUGIN_IS_RUNNING,
} rk_plugin_state;

/// Its texts are "" where there is nothing to say, and come from the manifest however broken that is.
typedef struct rk_plugin_card {
    const char *id, *version, *description;
    const char *needs; ///< Such as "noise 2.1, wind 1".
    const char *adds;  ///< Such as "1 component, 2 panels".
    rk_plugin_state state;
    rk_problems faults; ///< Warnings too.
} rk_plugin_card;

/// Each folder under plugins/ as it is now, by id.
typedef struct rk_plugin_roster {
    RK_ARRAY(rk_plugin_card) cards;
    rk_arena arena;
} rk_plugin_roster;

rk_plugin_roster rk_plugin_roster_read(const rk_editor *editor);
void rk_plugin_roster_free(rk_plugin_roster *roster);

// switching.c

/// A step that rewrites `enabled` in the manifest on disk, where builds read it. So does undoing it.
bool rk_plugin_switch(rk_editor *editor, const char *id, bool is_on, rk_error *err);

// scaffold.c

/// Writes a plugin with a component, a system and a panel, and opens its source. This is no step.
bool rk_plugin_scaffold(rk_editor *editor, const char *id, rk_error *err);
