#pragma once
#include "base/os/library.h"
#include "host/game.h"

/// A project on disk, with its scripts built and loaded. It must not move once loaded.
typedef struct workspace {
    rk_project project;
    rk_options *options;
    rk_content content;
    rk_library *library;
    rk_arena arena;
} workspace;

/// Reads game.json. Call `workspace_close` whatever this returns.
bool workspace_open(workspace *space, const char *path, rk_report *report);
/// `strict` makes an error of whatever would break determinism.
bool workspace_load_scripts(workspace *space, bool strict, rk_report *report);
/// Every game made from it must have ended.
void workspace_close(workspace *space);
