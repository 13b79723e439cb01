#pragma once
#include "assets/catalog.h"
#include "input/keyboard.h"

/// The newest game.json that this engine reads.
#define RK_PROJECT_FORMAT 1

typedef struct rk_project_history {
    bool enabled;
    uint32_t checkpoint_interval; ///< In ticks.
    uint32_t rollback_ms;
    float rewind_seconds;
    rk_key_set rewind_key; ///< Empty if there is none. For `rk_keyboard_holds`.
} rk_project_history;

typedef struct rk_project_window {
    uint32_t width, height;
    const char *title;   ///< The project's name unless it gives another.
    uint32_t background; ///< 0xRRGGBB.
} rk_project_window;

/// A game's folder: its settings, with defaults filled in, and its assets. docs/projects.md describes game.json.
typedef struct rk_project {
    const char *folder;
    const char *file; ///< Its game.json.
    const char *name;
    const rk_asset *start_scene;
    const rk_asset *play_scene; ///< NULL if it has none.
    uint32_t tick_rate;
    rk_project_history history;
    rk_project_window window;

    rk_action_desc actions[RK_MAX_ACTIONS]; ///< Sorted bytewise by name. An action's number is its position.
    rk_binding bindings[RK_MAX_ACTIONS];
    uint32_t action_count;

    rk_catalog catalog;
    rk_arena arena;
} rk_project;

/// `path` is a project's folder or its game.json. Reports every problem. After any error it returns false and leaves
/// `project` zeroed.
bool rk_project_load(rk_project *project, const char *path, rk_report *report);
void rk_project_free(rk_project *project);
